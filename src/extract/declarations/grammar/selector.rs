//! A path from a node to its parts. Queries name single nodes, and selectors go on from there.
//!
//! Steps are joined by `/`, and each goes down one level.
//!
//! | Step | Takes |
//! |---|---|
//! | `body:`, `block\|lambda`, `'get\|set'` | The children in that field, of those kinds, with that text. They combine |
//! | `*`, `^`, `.` | Every named child, the first named child, the node itself |
//! | `STEP[SELECTOR]`, `STEP[!SELECTOR]` | Those from which the selector finds something, or nothing |
//! | `STEP+` | The named node that follows each |

use std::num::NonZeroU16;

use tree_sitter::Language;

use super::Node;

/// Alternatives, whose results are given one after another.
#[derive(Default)]
pub struct Selector(Vec<Vec<Step>>);

#[derive(Default)]
struct Step {
    axis: Axis,
    field: Option<NonZeroU16>,
    kinds: Vec<u16>,
    texts: Vec<String>,
    /// Each with whether it must find something.
    filters: Vec<(Selector, bool)>,
    takes_next: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Axis {
    #[default]
    Children,
    Named,
    First,
    Itself,
}

impl Selector {
    /// The first step of each path is among the node's children.
    pub fn below(language: &Language, paths: &[impl AsRef<str>]) -> Result<Self, String> {
        let path = |mut rest: &str| match steps(language, &mut rest)? {
            steps if rest.is_empty() => Ok(steps),
            _ => Err(format!("`{rest}` is no step")),
        };
        paths.iter().map(|it| path(it.as_ref())).collect::<Result<_, _>>().map(Self)
    }

    /// The first step of each path tests the node itself.
    pub fn at(language: &Language, paths: &[impl AsRef<str>]) -> Result<Self, String> {
        let mut selector = Self::below(language, paths)?;
        selector.0.iter_mut().for_each(|path| path[0].axis = Axis::Itself);
        Ok(selector)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all<'t>(&self, node: Node<'t>, text: &str) -> Vec<Node<'t>> {
        let mut found = Vec::new();
        for path in &self.0 {
            follow(path, node, text, &mut |node| {
                found.push(node);
                false
            });
        }
        found
    }

    pub fn first<'t>(&self, node: Node<'t>, text: &str) -> Option<Node<'t>> {
        let mut found = None;
        self.0.iter().any(|path| follow(path, node, text, &mut |node| found.replace(node).is_none()));
        found
    }

    pub fn finds(&self, node: Node, text: &str) -> bool {
        self.first(node, text).is_some()
    }
}

/// Visits what the path leads to, until `visit` returns true. It recurses no deeper than the path is long.
fn follow<'t>(path: &[Step], node: Node<'t>, text: &str, visit: &mut dyn FnMut(Node<'t>) -> bool) -> bool {
    let Some((step, rest)) = path.split_first() else { return visit(node) };
    if step.axis == Axis::Itself {
        return step.accepts(node, text) && follow(rest, node, text, visit);
    }
    let mut follows_match = false;
    for child in node.children() {
        if !child.is_extra() && (child.is_named() || (step.axis == Axis::Children && !follows_match)) {
            let matches = step.field.is_none_or(|it| child.field() == Some(it)) && step.accepts(child, text);
            let is_taken = if step.takes_next { std::mem::replace(&mut follows_match, matches) } else { matches };
            if is_taken && follow(rest, child, text, visit) {
                return true;
            }
            if step.axis == Axis::First {
                break;
            }
        }
    }
    false
}

impl Step {
    fn accepts(&self, node: Node, text: &str) -> bool {
        (self.kinds.is_empty() || self.kinds.contains(&node.kind_id()))
            && (self.texts.is_empty() || self.texts.iter().any(|it| it == spelling(node, text)))
            && self.filters.iter().all(|(filter, wanted)| filter.finds(node, text) == *wanted)
    }
}

pub fn spelling<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// Without comments and errors.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children().filter(|it| !it.is_extra()).collect()
}

pub fn named_children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children().filter(|it| it.is_named() && !it.is_extra()).collect()
}

fn steps(language: &Language, rest: &mut &str) -> Result<Vec<Step>, String> {
    let mut path = vec![step(language, rest)?];
    while eat(rest, '/') {
        path.push(step(language, rest)?);
    }
    Ok(path)
}

fn step(language: &Language, rest: &mut &str) -> Result<Step, String> {
    let axes = [('*', Axis::Named), ('^', Axis::First), ('.', Axis::Itself)];
    let axis = axes.into_iter().find(|(sign, _)| eat(rest, *sign)).map_or(Axis::Children, |it| it.1);
    let mut step = Step { axis, ..Step::default() };
    let mut kinds = words(rest);
    if eat(rest, ':') {
        step.field = Some(language.field_id_for_name(kinds).ok_or_else(|| format!("`{kinds}` is no field"))?);
        kinds = words(rest);
    }
    for kind in kinds.split_terminator('|') {
        match language.id_for_node_kind(kind, true) {
            0 => return Err(format!("`{kind}` is no kind of node")),
            id => step.kinds.push(id),
        }
    }
    if eat(rest, '\'') {
        let (texts, after) = rest.split_once('\'').ok_or("a quote is not closed")?;
        step.texts = if texts == "||" { vec![texts.into()] } else { texts.split('|').map(String::from).collect() };
        *rest = after;
    }
    while eat(rest, '[') {
        let wanted = !eat(rest, '!');
        step.filters.push((Selector(vec![steps(language, rest)?]), wanted));
        if !eat(rest, ']') {
            return Err("a bracket is not closed".into());
        }
    }
    step.takes_next = eat(rest, '+');
    Ok(step)
}

fn eat(rest: &mut &str, sign: char) -> bool {
    rest.strip_prefix(sign).map(|after| *rest = after).is_some()
}

fn words<'a>(rest: &mut &'a str) -> &'a str {
    let end = rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '_' && it != '|').unwrap_or(rest.len());
    let (words, after) = rest.split_at(end);
    *rest = after;
    words
}
