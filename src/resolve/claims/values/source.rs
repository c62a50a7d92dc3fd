//! The value that source text gives a name, where that is more than a plain literal: `30 * 60`, `Field(default=3)`,
//! `Duration::from_secs(30)`, a parameter's default, or another constant. Most languages spell these alike.

use std::sync::LazyLock;

use regex::Regex;

use super::vocabulary::VOCABULARY;
use crate::{
    extract::{page::words, usage},
    resolve::claims::{
        quantities::{Literal, Unit, WORDS},
        spellings,
    },
    scrub, text,
};

/// A longer expression is no value that a page quotes.
const LONGEST: usize = 400;
const DEEPEST: u8 = 4;

#[derive(Clone, Debug)]
pub struct Value {
    pub literal: Literal,
    pub spelling: String,
}

impl Value {
    /// A constant may hold the name of the variable whose value the page gives.
    pub fn names_a_variable(&self, stated: &Literal) -> bool {
        let is_a_name = |it: &Literal| matches!(it, Literal::Text(text) if spellings::is_variable(text));
        is_a_name(&self.literal) && !is_a_name(stated)
    }

    pub fn plain(spelling: &str) -> Self {
        Self { literal: Literal::parse(spelling), spelling: spelling.into() }
    }

    /// Whether it is a value at all, and no secret.
    pub fn may_be_shown(&self, name: &str) -> bool {
        let is_secret = matches!(self.literal, Literal::Text(_))
            && scrub::holds_secret(format!("{name}={}", self.spelling).as_bytes());
        !self.spelling.is_empty() && !self.spelling.contains("${") && !is_secret
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// What stands between a name and its value.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?-u)^["']?(?:"#,
        r"(?:\??[ ]*:[ ]*[\w\[\]<>|&'. ?:]+?|[ ][\w.]+|[ ]*\{[ ]*get;[ \w;]*\})?[ ]*(?::=|=>|\?\?|\|\||=)",
        r"|\(\)[ ]*->[ \w&']+\{|[ ]*:)\s*"
    ))
});
static DEFAULT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?-u)\b(?:[dD]efault(?:_value(?:_t)?|Value)?|unwrap_or|orElse)[ ]*[=:(]\s*"));

/// The characters that lie in no brackets and no quotes.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quote) = (0, None);
    text.char_indices().filter(move |&(_, c)| {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&it| it != c),
            '"' | '\'' => quote = Some(c),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => depth -= 1,
            _ => return depth == 0,
        }
        false
    })
}

/// The expression that a text starts with.
pub fn expression(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let end = outermost(text).find(|&(at, c)| ")]},;\n#".contains(c) || text[at..].starts_with(" //"));
    text[..end.map_or(text.len(), |it| it.0)].trim()
}

/// What follows the last of these marks that lies in no brackets.
fn after_last<'t>(text: &'t str, marks: &[&str]) -> Option<&'t str> {
    outermost(text).filter_map(|(at, _)| marks.iter().find_map(|mark| text[at..].strip_prefix(mark))).last()
}

/// Each value that a text gives the name.
pub fn assigned<'t>(text: &'t str, name: &'t str, file: &'t str) -> impl Iterator<Item = Value> + 't {
    assigned_within(text, name, file, 0).map(|it| it.1)
}

/// Each value that a file gives the name, by the name's offset.
pub fn places<'t>(file: &'t str, name: &'t str) -> impl Iterator<Item = (usize, Value)> + 't {
    assigned_within(file, name, file, 0)
}

fn assigned_within<'t>(
    text: &'t str,
    name: &'t str,
    file: &'t str,
    depth: u8,
) -> impl Iterator<Item = (usize, Value)> + 't {
    usage::whole_words(text, name).filter_map(move |at| {
        let line = text[..at].rsplit('\n').next().unwrap_or_default().trim_start();
        let is_macro = line.starts_with("#define");
        if !is_macro && ["//", "#", "*", "/*"].iter().any(|it| line.starts_with(it)) {
            return None;
        }
        let rest = &text[at + name.len()..];
        let start = if is_macro { 0 } else { ASSIGNMENT.find(rest)?.end() };
        Some((at, value(expression(&rest[start..]), file, depth)?))
    })
}

/// The default among the arguments of the call or attribute that a text starts with.
pub fn default_in(text: &str, file: &str) -> Option<Value> {
    let call = expression(text.trim_start().trim_start_matches('#'));
    value(expression(&call[DEFAULT.find(call)?.end()..]), file, 0)
}

/// `file` is searched for the constants that the expression names.
pub fn value(expression: &str, file: &str, depth: u8) -> Option<Value> {
    let endings = [".into()", ".to_string()", ".to_owned()", " as const", ".freeze"];
    let expression = endings.iter().fold(expression.trim(), |rest, ending| rest.strip_suffix(ending).unwrap_or(rest));
    let spelt = |literal| Some(Value { literal, spelling: expression.into() });
    let quoted = |quote: char| expression.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote));
    if let Some(content) = quoted('"').or_else(|| quoted('\'')) {
        return Some(Value::plain(content));
    }
    match Literal::parse(expression) {
        _ if depth > DEEPEST => return None,
        Literal::Text(_) => {}
        literal => return spelt(literal),
    }
    if let Some(fallback) = after_last(expression, &["??", "||", " or ", "?:"]) {
        return value(fallback, file, depth + 1);
    }
    if let Some(unit) = expression.strip_prefix("time.").and_then(Unit::of) {
        return spelt(Literal::Amount(1.0, Some(unit)));
    }
    if let Some((callee, arguments)) = expression.strip_suffix(')').and_then(|it| it.split_once('('))
        && !callee.contains([' ', '*'])
    {
        return called(callee, arguments, file, depth + 1);
    }
    if let Some((left, right)) = expression.split_once("<<") {
        return spelt(Literal::Amount(left.trim().parse::<f64>().ok()? * 2f64.powi(right.trim().parse().ok()?), None));
    }
    if expression.contains('*') {
        let times = |(product, unit): (f64, Option<Unit>), factor: &str| {
            let named = factor.trim().rsplit('.').next().and_then(Unit::of);
            match named
                .map(|it| Literal::Amount(1.0, Some(it)))
                .or_else(|| Some(value(factor, file, depth + 1)?.literal))?
            {
                Literal::Amount(amount, own) => Some((product * amount, unit.or(own))),
                _ => None,
            }
        };
        return expression
            .split('*')
            .try_fold((1.0, None), times)
            .and_then(|(it, unit)| spelt(Literal::Amount(it, unit)));
    }
    if let Some((amount, unit)) = expression.split_once('.').and_then(|(it, unit)| it.parse().ok().zip(Unit::of(unit)))
    {
        return spelt(Literal::Amount(amount, Some(unit)));
    }
    let name = expression.rsplit(['.', ':']).next().filter(|it| words::is_compound(it) && !expression.contains(' '))?;
    let is_constant = name.starts_with(char::is_uppercase) || name.starts_with("default");
    let values: Vec<Value> =
        is_constant.then(|| assigned_within(file, name, file, depth + 2).map(|it| it.1).take(2).collect())?;
    <[Value; 1]>::try_from(values).ok().map(|[only]| only)
}

fn called(callee: &str, arguments: &str, file: &str, depth: u8) -> Option<Value> {
    if let Some(found) = DEFAULT.find(arguments) {
        return value(expression(&arguments[found.end()..]), file, depth);
    }
    if text::name_words(callee).any(|it| VOCABULARY.getters.contains(&it))
        && let Some(last) = after_last(arguments.trim_end_matches([',', ' ', '\n']), &[","])
        && !last.trim().strip_prefix(['"', '\'']).is_some_and(spellings::is_variable)
    {
        return value(last, file, depth);
    }
    let (first, last_word) = (expression(arguments.trim_start()), text::name_words(callee).last().unwrap_or_default());
    let keyword = first.split_once(['=', ':']).filter(|(key, _)| words::is_identifier(key));
    let Some(unit) = Unit::of(keyword.map_or(&last_word, |it| it.0)) else {
        let is_wrapper = callee.is_empty() || WORDS.wrappers.contains(&last_word);
        return value(first, file, depth)
            .filter(|_| is_wrapper && (first == arguments.trim() || matches!(&*last_word, "field" | "int")));
    };
    let Literal::Amount(amount, None) = value(keyword.map_or(first, |it| it.1), file, depth)?.literal else {
        return None;
    };
    let spelling = format!("{callee}({first})");
    (first == arguments.trim()).then_some(Value { literal: Literal::Amount(amount, Some(unit)), spelling })
}
