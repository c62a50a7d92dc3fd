//! Parsing within limits, and where it went wrong.

use std::{
    borrow::Cow,
    cell::Cell,
    cmp::Reverse,
    ops::{ControlFlow, Range},
    time::Duration,
};

use cpu_time::ThreadTime;
use itertools::Itertools;
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Point, Tree};

use super::language::Grammar;

/// A tree takes up to 200 times the memory of its text.
const MOST_BYTES: usize = 1 << 20;
/// A query takes time by the square of the depth. A chain of calls or of `else if` nests too.
const MOST_DEPTH: usize = 2_000;
/// The parser is given its text in pieces of this size, so that a scanner which reads ahead again and again is seen.
const PIECE: usize = 1 << 10;
/// The parser reports after each hundred operations. Valid code takes less than two a byte.
const BYTES_PER_REPORT: usize = 16;
const PIECES_PER_KILOBYTE: usize = 256;
/// What even the shortest file may use of each.
const ALLOWANCE: usize = 1_000;
/// One operation of error recovery can be slow. Only then does the clock decide.
const MOST_TIME: Duration = Duration::from_secs(2);
const REPORTS_PER_LOOK: usize = 8;
/// The lexer searches the list of jumps each time that it steps back.
const MOST_JUMPS: usize = 48;

pub struct Parsed {
    pub tree: Tree,
    pub errors: Vec<Error>,
    /// Where macros were passed over that may stand for members.
    pub generated: Vec<usize>,
}

pub struct Error {
    pub range: Range<usize>,
    /// It opens and closes the same number of braces, so what is around it has kept its place.
    pub is_balanced: bool,
}

/// `None` if the text is past a limit. What is `skipped` reads as space.
pub fn parse(grammar: &Grammar, text: &str, skipped: &[Range<usize>]) -> Option<Parsed> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let mut bytes = Cow::Borrowed(text.as_bytes());
    for at in memchr::memchr_iter(b'\r', text.as_bytes()).filter(|at| text.as_bytes().get(at + 1) != Some(&b'\n')) {
        bytes.to_mut()[at] = b'\n';
    }
    // A scanner that looks for the end of a line may never stop at the end of the text.
    if !bytes.ends_with(b"\n") {
        bytes.to_mut().push(b'\n');
    }
    skipped.iter().for_each(|range| overwrite(&mut bytes.to_mut()[range.clone()], b' '));
    repair(grammar, &mut bytes, true);
    let read = around(&bytes, skipped);
    let first = attempt(grammar, &bytes, &read, text)?;
    if first.errors.is_empty() {
        return Some(first);
    }
    let Some(generated) = repair(grammar, &mut bytes, false) else { return Some(first) };
    let damage = |it: &Parsed| it.errors.iter().map(|error| error.range.len() + 1).sum::<usize>();
    let second = attempt(grammar, &bytes, &read, text).filter(|second| damage(second) < damage(&first));
    Some(second.map_or(first, |second| Parsed { generated, ..second }))
}

/// Gives the places of the repairs that may hide members, or `None` if it changed nothing.
fn repair(grammar: &Grammar, bytes: &mut Cow<[u8]>, always: bool) -> Option<Vec<usize>> {
    let mut generated = None;
    for repair in grammar.repairs.iter().filter(|it| it.always == always) {
        let (mut groups, mut from) = (repair.pattern.capture_locations(), 0);
        while let Some(end) = repair.pattern.captures_read_at(&mut groups, bytes, from).map(|it| it.end()) {
            // What follows the last group is context, and the next match may need it too.
            let found: Vec<_> = (1..groups.len()).filter_map(|group| groups.get(group)).collect();
            from = found.last().map_or(end, |it| it.1).max(from + 1).min(bytes.len());
            for (start, end) in found {
                overwrite(&mut bytes.to_mut()[start..end], repair.fill.unwrap_or(' ') as u8);
                generated.get_or_insert_with(Vec::new).extend(repair.generates.then_some(start));
            }
            if from == bytes.len() {
                break;
            }
        }
    }
    generated
}

/// Lines stay where they are.
fn overwrite(bytes: &mut [u8], fill: u8) {
    bytes.iter_mut().for_each(|it| *it = if *it == b'\n' { b'\n' } else { fill });
}

/// The text around the longest of the skipped stretches. A lexer would step through their spaces several times.
fn around(bytes: &[u8], skipped: &[Range<usize>]) -> Vec<tree_sitter::Range> {
    let longest = skipped.iter().k_smallest_by_key(MOST_JUMPS, |it| Reverse(it.len()));
    let jumps = longest.filter(|it| !it.is_empty()).sorted_by_key(|it| it.start).flat_map(|it| [it.start, it.end]);
    let places = [0].into_iter().chain(jumps).chain([bytes.len()]).scan((0, Point::default()), |(from, point), to| {
        let passed = &bytes[std::mem::replace(from, to)..to];
        point.row += memchr::memchr_iter(b'\n', passed).count();
        point.column = memchr::memrchr(b'\n', passed).map_or(point.column + passed.len(), |at| passed.len() - at - 1);
        Some((to, *point))
    });
    let range = |((start_byte, start_point), (end_byte, end_point))| tree_sitter::Range {
        start_byte,
        end_byte,
        start_point,
        end_point,
    };
    places.tuples().map(range).collect()
}

fn attempt(grammar: &Grammar, bytes: &[u8], read: &[tree_sitter::Range], text: &str) -> Option<Parsed> {
    let mut parser = Parser::new();
    parser.set_language(&grammar.parser).ok()?;
    parser.set_included_ranges(read).ok()?;
    let most_reports = ALLOWANCE + bytes.len() / BYTES_PER_REPORT;
    let most_pieces = ALLOWANCE + bytes.len() / PIECE * PIECES_PER_KILOBYTE;
    let (start, pieces, mut reports) = (ThreadTime::now(), Cell::new(0), 0_usize);
    let mut last_break = None;
    let mut read = |at: usize, _| {
        pieces.set(pieces.get() + 1);
        if pieces.get() > most_pieces {
            // The text ends here, and again after a line break.
            return if last_break.replace(at).is_some_and(|it| it + 1 == at) { &b""[..] } else { &b"\n"[..] };
        }
        let rest = bytes.get(at..).unwrap_or_default();
        &rest[..rest.len().min(PIECE)]
    };
    let mut report = |_: &ParseState| {
        reports += 1;
        let is_late = reports.is_multiple_of(REPORTS_PER_LOOK) && start.elapsed() > MOST_TIME;
        if reports > most_reports || is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut report)))?;
    if pieces.get() > most_pieces || is_too_deep(tree.root_node()) {
        return None;
    }
    Some(Parsed { errors: errors(tree.root_node(), text), tree, generated: Vec::new() })
}

fn is_too_deep(root: Node) -> bool {
    let mut pending = vec![(root, 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth == MOST_DEPTH {
            return true;
        }
        if depth + node.descendant_count() > MOST_DEPTH {
            pending.extend(node.children(&mut node.walk()).map(|child| (child, depth + 1)));
        }
    }
    false
}

/// The outermost errors.
fn errors(root: Node, text: &str) -> Vec<Error> {
    let (mut errors, mut pending) = (Vec::new(), Vec::from_iter(root.has_error().then_some(root)));
    while let Some(node) = pending.pop() {
        let before = pending.len();
        if !node.is_error() {
            pending.extend(node.children(&mut node.walk()).filter(Node::has_error));
        }
        if pending.len() == before {
            let range = node.start_byte().min(text.len())..node.end_byte().min(text.len());
            let spelt = if node.is_missing() { node.kind() } else { text.get(range.clone()).unwrap_or_default() };
            let is_balanced = spelt.matches('{').count() == spelt.matches('}').count() && spelt != "end";
            errors.push(Error { range, is_balanced: is_balanced && node != root });
        }
    }
    errors
}
