//! The block between `---` lines at the top of a page. Much of it in the wild is not YAML, so it is read strictly
//! first, and then key by key.

use std::ops::Range;

use crate::extract::document::{self, MAX_DEPTH};
pub use crate::extract::document::{Fault, Member, Node, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Absent,
    /// A block at this byte, with blank lines, a comment, a heading or a code fence before it.
    Late(usize),
    /// An opening line and keys, with no closing line.
    Unclosed,
    Valid,
    /// Valid once one-line values are quoted, which most agents do: `description: Use when: x`, `globs: *.ts`.
    Repaired(Fault),
    /// Only a reader of `key: rest of line` gets anything from it.
    Broken(Fault),
    /// Past the limit of nesting, and not read.
    TooDeep,
}

#[derive(Clone, Debug, Default)]
pub struct Frontmatter {
    pub state: State,
    /// The bytes between the two `---` lines.
    pub inner: Range<usize>,
    /// Where the text after the block starts; 0 with no block.
    pub body: usize,
    /// The keys that could be read. Ranges are those of the whole text.
    pub fields: Node,
}

impl Frontmatter {
    /// The value of a key such as `name` or `metadata.type`, unless it is missing, blank or a collection.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.fields.at(key)?.text().map(str::trim).filter(|text| !text.is_empty())
    }
}

pub fn parse(text: &str) -> Frontmatter {
    let without_block = |state| Frontmatter { state, ..Frontmatter::default() };
    let mut lines = lines(text, 0..text.len());
    if !lines.next().is_some_and(|(_, line)| is_fence(line)) {
        return without_block(late_block(text).map_or(State::Absent, State::Late));
    }
    let start = text.find('\n').map_or(text.len(), |end| end + 1);
    let Some((end, closing)) = lines.find(|(_, line)| is_fence(line)) else {
        let has_keys = text[start..].lines().next().and_then(key_of).is_some();
        return without_block(if has_keys { State::Unclosed } else { State::Absent });
    };
    let (inner, body) = (start..end, end + closing.len());
    let (state, fields) = match document::yaml(text, inner.clone()) {
        Ok(fields) if matches!(fields.value, Value::Map(_) | Value::Null) => (State::Valid, fields),
        Err(fault) if fault.too_deep => (State::TooDeep, Node::default()),
        strict => {
            let fault = strict.err().unwrap_or_else(|| Fault::new(start, "it holds no `key: value` lines"));
            let mut broken_at = None;
            let fields = by_keys(text, inner.clone(), 0, &mut broken_at);
            match broken_at {
                // Prose between two horizontal rules.
                Some(_) if fields.members().is_empty() => return without_block(State::Absent),
                Some(fault) => (State::Broken(fault), fields),
                None => (State::Repaired(fault), fields),
            }
        }
    };
    Frontmatter { state, inner, body, fields }
}

/// Each line with its ending, and where it starts.
fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    let start = range.start;
    text[range]
        .split_inclusive('\n')
        .scan(start, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

fn is_fence(line: &str) -> bool {
    line.trim_end() == "---"
}

fn key_of(line: &str) -> Option<&str> {
    let (key, rest) = line.split_once(':')?;
    let is_name = key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    (is_name && rest.chars().next().is_none_or(char::is_whitespace)).then_some(key)
}

fn late_block(text: &str) -> Option<usize> {
    let may_precede = |line: &str| line.trim().is_empty() || ["<!--", "#", "```"].iter().any(|it| line.starts_with(it));
    let mut rest = lines(text, 0..text.len()).take(12).skip_while(|(_, line)| may_precede(line));
    let (start, opening) = rest.next()?;
    let first_key = key_of(rest.next()?.1.trim_start())?;
    (opening.trim() == "---" && first_key.starts_with(char::is_lowercase)).then_some(start)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Reads each key with the lines below it on its own, so that one bad value does not cost the others.
fn by_keys(text: &str, range: Range<usize>, depth: usize, broken_at: &mut Option<Fault>) -> Node {
    let is_content = |(_, line): &(usize, &str)| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let mut content = lines(text, range.clone()).filter(is_content).peekable();
    let (mut members, mut items) = (Vec::new(), Vec::new());
    while let Some((start, line)) = content.next() {
        let indent = indent_of(line);
        let (first, head) = (start + line.len() - line.trim_start().len(), line.trim());
        let is_item = |line: &str| line.trim_start().starts_with("- ");
        let Some(key) = key_of(head) else {
            match head.strip_prefix("- ").filter(|_| depth > 0) {
                Some(item) => items.push(plain(text, first + 2..first + 2 + item.len())),
                None => drop(broken_at.get_or_insert_with(|| {
                    Fault::new(start, "this line is neither `key: value` nor indented under a key")
                })),
            }
            continue;
        };
        let (value, line_end) = (first + key.len() + 1..first + head.len(), start + line.len());
        let belongs = |(_, next): &(usize, &str)| indent_of(next) > indent || value.is_empty() && is_item(next);
        let end = std::iter::from_fn(|| content.next_if(belongs)).last().map_or(line_end, |(at, it)| at + it.len());
        let node = match document::yaml(text, start..end) {
            Ok(Node { value: Value::Map(parsed), .. }) => {
                members.extend(parsed);
                continue;
            }
            _ if end == line_end && depth == 0 && !is_quoted(text[value.clone()].trim()) => plain(text, value),
            failed => {
                if depth == 0 && broken_at.is_none() {
                    *broken_at = failed.err();
                }
                match value.is_empty() && depth < MAX_DEPTH {
                    true => by_keys(text, line_end..end, depth + 1, &mut None),
                    false => plain(text, value.start..end),
                }
            }
        };
        members.push(Member { key: key.into(), start: first, node });
    }
    let value = if members.is_empty() && !items.is_empty() { Value::List(items) } else { Value::Map(members) };
    Node { range, value }
}

fn is_quoted(value: &str) -> bool {
    ['"', '\''].iter().any(|&quote| value.len() > 1 && value.starts_with(quote) && value.ends_with(quote))
}

fn plain(text: &str, range: Range<usize>) -> Node {
    let raw = &text[range.clone()];
    let (start, trimmed) = (range.end - raw.trim_start().len(), raw.trim());
    let inner = if is_quoted(trimmed) { &trimmed[1..trimmed.len() - 1] } else { trimmed };
    let joined = inner.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    Node { range: start..start + trimmed.len(), value: Value::Text(joined) }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn ranges_point_into_the_whole_text() {
        let text = "---\r\nname: 部署\r\nmetadata:\r\n  type: project\r\n---\r\nBody\r\n";
        let block = parse(text);
        assert_eq!(block.state, State::Valid);
        assert_eq!(&text[block.fields.at("metadata.type").unwrap().range.clone()], "project");
        assert_eq!((block.text("name"), &text[block.body..]), (Some("部署"), "Body\r\n"));
    }

    #[test]
    fn unquoted_values_are_repaired() {
        let block = parse("---\ndescription: Use when: x\nglobs: *.ts\npaths:\n- a\nmetadata:\n  a: b\n---\n");
        assert!(matches!(block.state, State::Repaired(_)), "{:?}", block.state);
        assert_eq!([block.text("description"), block.text("globs")], [Some("Use when: x"), Some("*.ts")]);
        assert_eq!((block.text("metadata.a"), block.fields.at("paths").unwrap().items().len()), (Some("b"), 1));
    }

    #[test]
    fn other_faults_are_told_apart() {
        let broken = parse("---\nname: a\ndescription: one\ntwo and more\n---\n");
        assert!(matches!(&broken.state, State::Broken(fault) if fault.offset == 29), "{:?}", broken.state);
        assert_eq!(broken.text("name"), Some("a"));
        assert_eq!(parse("\n---\nname: a\n---\n").state, State::Late(1));
        assert_eq!(parse("---\nname: a\n\nBody\n").state, State::Unclosed);
        assert_eq!(parse("---\nJust a rule.\n---\n").state, State::Absent);
        assert_eq!(parse(&format!("---\na: {}\n---\n", "[".repeat(100_000))).state, State::TooDeep);
    }

    #[test]
    fn any_white_space_may_stand_before_a_key() {
        let block = parse("---\nname: a: b\n\u{3000}description: 部署: 服务\n---\n");
        assert_eq!(block.text("name"), Some("a: b"));
        for member in block.fields.members() {
            assert!(["name", "description"].contains(&member.key.trim_start()));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn any_block_gives_ranges_inside_the_text(block in r#"([ \t\x0b\u{3000}]{0,2}(- |[aé]: ?)?[a中:*&\["'|>#\u{3000} ]{0,5}\r?\n){0,6}"#) {
            let text = format!("---\n{block}---\n");
            for member in parse(&text).fields.members() {
                prop_assert!(text.get(member.node.range.clone()).is_some());
            }
        }
    }
}
