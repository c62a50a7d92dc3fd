//! What an expression spells: a name, a text, a literal, or the entries of a list.

use super::Node;
use compact_str::CompactString;
use rustc_hash::FxHashSet;

use super::{
    language::Grammar,
    selector::{children, named_children, spelling},
};

/// The receiver of a call that is made on something computed.
const COMPUTED: &str = "?";

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub grammar: &'static Grammar,
}

/// An argument, or an item of a list or a map.
#[derive(Clone, Copy)]
pub struct Entry<'t> {
    pub key: Option<Node<'t>>,
    pub value: Node<'t>,
}

pub enum Piece<'t> {
    Text(CompactString),
    Name(CompactString),
    Computed(Node<'t>),
}

/// Names that are joined by dots, arrows or colons.
pub struct Path<'t> {
    /// What the first name is a member of, if that is no name.
    pub root: Option<Node<'t>>,
    pub names: CompactString,
    /// The member accesses that it was read from.
    pub accesses: Vec<Node<'t>>,
}

impl Path<'_> {
    /// The receiver and the last name.
    pub fn split(&self) -> (&str, &str) {
        self.names.rsplit_once('.').unwrap_or(("", &self.names))
    }

    pub fn mark_computed(&mut self) {
        self.names = format!("{COMPUTED}.{}", self.names).into();
    }
}

impl<'a> Source<'a> {
    pub fn spelling(self, node: Node) -> &'a str {
        spelling(node, self.text)
    }

    /// The expression inside any parentheses, casts and the like.
    pub fn bare(self, mut node: Node<'_>) -> Node<'_> {
        while let Some(inner) = self.grammar.expressions.wrappers.first(node, self.text) {
            node = inner;
        }
        node
    }

    /// Reads an expression, or an object and the names that follow it.
    pub fn path<'t>(self, mut parts: Vec<Node<'t>>) -> Path<'t> {
        let expressions = &self.grammar.expressions;
        let (mut names, mut accesses, mut root) = (Vec::new(), Vec::new(), None);
        while let Some((&object, members)) = parts.split_first() {
            names.extend(members.iter().rev().map(|it| self.spelling(*it)));
            let object = self.bare(object);
            if expressions.accesses.finds(object, self.text) {
                accesses.push(object);
                parts = named_children(object);
                continue;
            }
            if expressions.names.finds(object, self.text) {
                names.push(self.spelling(object));
            } else {
                root = Some(object);
            }
            break;
        }
        let mut joined = CompactString::default();
        names.iter().rev().for_each(|name| push_dotted(&mut joined, name));
        Path { root, names: joined, accesses }
    }

    /// The content of a string, a character or a symbol with nothing interpolated.
    pub fn text(self, node: Node) -> Option<CompactString> {
        let expressions = &self.grammar.expressions;
        if !expressions.texts.finds(node, self.text) || expressions.interpolations.finds(node, self.text) {
            return None;
        }
        match self.pieces(node)?.pop() {
            Some(Piece::Text(content)) => Some(content),
            _ => Some(CompactString::default()),
        }
    }

    /// The operands of a sum, or the parts of a text.
    pub fn pieces(self, node: Node<'_>) -> Option<Vec<Piece<'_>>> {
        let expressions = &self.grammar.expressions;
        if expressions.sums.finds(node, self.text) {
            let operands = named_children(node);
            return Some(vec![Piece::Computed(*operands.first()?), Piece::Computed(*operands.last()?)]);
        }
        let mut pending = expressions.texts.finds(node, self.text).then(|| named_children(node))?;
        if pending.is_empty() {
            return Some(vec![Piece::Text(unquoted(self.spelling(node)).into())]);
        }
        pending.reverse();
        let interpolated: FxHashSet<_> = expressions.interpolations.all(node, self.text).iter().map(Node::id).collect();
        let (mut pieces, mut content) = (Vec::new(), CompactString::default());
        while let Some(part) = pending.pop() {
            let spelt = self.spelling(part);
            if interpolated.contains(&part.id()) {
                // A grammar may leave `$name` in the text, as a `$` and a part that starts with the name.
                let is_in_text = part.children().next().is_none() && content.ends_with('$');
                let end = spelt.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(spelt.len());
                content.truncate(content.len() - usize::from(is_in_text));
                pieces.extend(Some(std::mem::take(&mut content)).filter(|it| !it.is_empty()).map(Piece::Text));
                pieces.push(if is_in_text { Piece::Name(spelt[..end].into()) } else { Piece::Computed(part) });
                content.push_str(if is_in_text { &spelt[end..] } else { "" });
            } else if part.children().any(|it| it.is_named()) {
                pending.extend(named_children(part).into_iter().rev());
            } else if expressions.texts.finds(part, self.text) {
                content.push_str(unquoted(spelt));
            } else if part.kind().contains("escape") {
                content.push_str(unescaped(spelt));
            } else if !expressions.delimiters.finds(part, self.text) {
                content.push_str(spelt);
            }
        }
        pieces.extend((!content.is_empty()).then_some(Piece::Text(content)));
        Some(pieces)
    }

    /// A number or a truth value.
    pub fn literal(self, node: Node) -> Option<CompactString> {
        self.grammar.expressions.literals.finds(node, self.text).then(|| self.spelling(node).into())
    }

    /// A text or a literal.
    pub fn constant(self, node: Node) -> Option<CompactString> {
        if self.grammar.expressions.unparsed.finds(node, self.text) {
            return lone_literal(self.spelling(node)).map(CompactString::from);
        }
        self.text(node).or_else(|| self.literal(node))
    }

    /// A text, a literal or a name, as a key is.
    pub fn label(self, node: Node) -> Option<CompactString> {
        let node = self.bare(node);
        self.constant(node).or_else(|| Some(self.path(vec![node])).filter(|it| it.root.is_none()).map(|it| it.names))
    }

    /// The entries of a list of arguments, a list or a map.
    pub fn entries<'t>(self, list: Node<'t>) -> Vec<Entry<'t>> {
        let is_entry = |it: &&Node| it.is_named() && !self.grammar.expressions.delimiters.finds(**it, self.text);
        let mut entries = Vec::new();
        for between in children(list).split(|it| !it.is_named() && self.spelling(*it) == ",") {
            let sign = between.iter().position(|it| !it.is_named() && matches!(self.spelling(*it), ":" | "="));
            let pair = sign.and_then(|at| {
                let (key, value) = (between[..at].iter().rfind(|it| it.is_named())?, between.get(at + 1)?);
                Some(Entry { key: Some(*key), value: *value })
            });
            match pair {
                Some(pair) => entries.push(pair),
                None => entries.extend(between.iter().filter(is_entry).map(|it| self.entry(*it))),
            }
        }
        entries
    }

    fn entry(self, mut value: Node<'_>) -> Entry<'_> {
        while self.grammar.expressions.entries.finds(value, self.text) {
            match named_children(value)[..] {
                [only] => value = only,
                [key, .., last] => return Entry { key: Some(key), value: last },
                [] => break,
            }
        }
        Entry { key: None, value }
    }

    /// The name inside a C declarator, and its list of parameters if it is that of a function.
    pub fn declared(self, mut node: Node<'_>) -> (Node<'_>, Option<Node<'_>>) {
        let (expressions, mut parameters) = (&self.grammar.expressions, None);
        while let Some(inner) = expressions.declarators.first(node, self.text) {
            parameters = expressions.signatures.first(node, self.text);
            node = inner;
        }
        (node, parameters)
    }
}

/// `a::B<T>::c` and `$a->b` become `a.B.c` and `a.b`.
pub fn dotted(spelt: &str) -> CompactString {
    let mut joined = CompactString::default();
    push_dotted(&mut joined, spelt);
    joined
}

fn push_dotted(joined: &mut CompactString, spelt: &str) {
    let (mut depth, mut starts_name) = (0_usize, true);
    for letter in spelt.chars() {
        match letter {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            '(' | '{' | '[' => break,
            '!' | '?' if !starts_name => joined.push(letter),
            _ if letter.is_alphanumeric() || letter == '_' => {
                if std::mem::take(&mut starts_name) && !joined.is_empty() {
                    joined.push('.');
                }
                joined.push(letter);
            }
            _ => starts_name = true,
        }
    }
}

/// Without a prefix such as `r`, `#` or `:`, and without its quotes.
fn unquoted(spelt: &str) -> &str {
    let Some(open) = spelt.find(['"', '\'']) else { return spelt.strip_prefix(':').unwrap_or(spelt) };
    spelt[open..].trim_end_matches('#').trim_matches(char::from(spelt.as_bytes()[open]))
}

/// An escaped sign stands for itself. `\n` and its like stay as they are written, as a page would show them.
fn unescaped(spelt: &str) -> &str {
    spelt.strip_prefix('\\').filter(|rest| !rest.starts_with(char::is_alphanumeric)).unwrap_or(spelt)
}

/// The literal that some unparsed text holds, if all else in it is parentheses and a comment.
fn lone_literal(spelt: &str) -> Option<&str> {
    let spelt = spelt.trim_start_matches(['(', ' ']);
    let (literal, rest) = match spelt.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => {
            let (word, rest) = spelt.split_at(spelt.find([' ', '\t', '\r', ')', '/']).unwrap_or(spelt.len()));
            let digits = word.strip_prefix('-').unwrap_or(word);
            let is_number = digits.starts_with(|it: char| it.is_ascii_digit())
                && digits.chars().all(|it| it.is_ascii_alphanumeric() || it == '.');
            (is_number || matches!(word, "true" | "false")).then_some((word, rest))?
        }
    };
    let rest = rest.trim_start_matches([')', ' ', '\t', '\r']);
    (rest.is_empty() || rest.starts_with("//") || rest.starts_with("/*")).then_some(literal)
}
