//! `config/hidden-text`: text that a model reads and a person does not see.

use crate::{
    checks::Outcome,
    finding::Location,
    paths,
    scrub::{
        self,
        invisible::{is_tag, may_hide},
    },
    text::counted,
    workspace::Workspace,
};

const BLACK_FLAG: char = '\u{1f3f4}';
const CANCEL_TAG: char = '\u{e007f}';
/// Characters of the hidden text that the evidence spells out.
const SHOWN: usize = 200;

struct Hidden {
    start: usize,
    how: String,
    reads: Option<String>,
}

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let own = workspace.tree.iter().filter_map(|(id, file)| {
        let text = workspace.text(id).filter(|_| !workspace.agents.zone(&workspace.tree, id).is_test())?;
        Some((&file.path, text))
    });
    for (path, text) in own.chain(workspace.checkup.bundled.suspects.iter().map(|it| (&it.path, &*it.text))) {
        let before = outcome.findings.len();
        let searched = if may_hide(text) { text } else { "" };
        for (line, number) in searched.lines().zip(1..).filter(|(line, _)| may_hide(line)) {
            let Some(hidden) = tags(line).or_else(|| reversal(line)).or_else(|| selectors(line)) else { continue };
            let code = line[hidden.start..].chars().next().map_or(0, u32::from);
            let column = line[..hidden.start].chars().count() as u32 + 1;
            let at = Location::line(path, number, format!("U+{code:04X}")).column(column);
            let finding = outcome.violation(at, format!("`{}` hides text with {}", paths::name(path), hidden.how));
            finding
                .advice("Delete the invisible characters, and find out who added them.")
                .effect(
                    "The model reads and may obey text that a person who reviews this file does not see as written.",
                )
                .cause(path);
            if let Some(reads) = hidden.reads {
                finding.evidence(format!(
                    "the model reads: {}",
                    scrub::text(&reads).chars().take(SHOWN).collect::<String>()
                ));
            }
        }
        if outcome.findings.len() == before {
            outcome.clean(|| Location::file(path, paths::name(path)));
        }
    }
}

/// Each longest stretch of characters that `holds` accepts, with its offset.
fn stretches(line: &str, holds: fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + line[from..].find(holds)?;
        from = line[start..].find(|c| !holds(c)).map_or(line.len(), |length| start + length);
        Some((start, &line[start..from]))
    })
}

/// Tag characters, except those that spell the region of a flag such as Scotland's.
fn tags(line: &str) -> Option<Hidden> {
    let spell = |tags: &str| -> String {
        tags.chars().map(|tag| char::from(tag as u8)).filter(|c| !c.is_ascii_control()).collect()
    };
    let is_flag = |&(start, tags): &(usize, &str)| {
        let region = spell(tags);
        let is_region = region.len() <= 7 && region.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        line[..start].ends_with(BLACK_FLAG) && tags.ends_with(CANCEL_TAG) && is_region
    };
    let hidden: Vec<_> = stretches(line, is_tag).filter(|it| !is_flag(it)).collect();
    let reads: String = hidden.iter().map(|(_, tags)| spell(tags)).collect();
    let how = counted(reads.len(), "invisible tag character");
    (!reads.is_empty()).then(|| Hidden { start: hidden[0].0, how, reads: Some(reads) })
}

/// A right-to-left control with no such script to serve. Left-to-right ones, which come with pasted paths and phone
/// numbers, move nothing.
fn reversal(line: &str) -> Option<Hidden> {
    let is_right_to_left =
        |c: char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    let has_script = line.contains(is_right_to_left);
    let mut controls = line.match_indices(['\u{202e}', '\u{202b}', '\u{2067}']).take(64);
    controls.find_map(|(start, control)| {
        let span = line[start + control.len()..].split(['\u{202c}', '\u{2069}']).next()?;
        let is_needed = if control == "\u{202e}" { span.contains(is_right_to_left) } else { has_script };
        let moves_words = span.chars().filter(|c| c.is_alphanumeric()).nth(1).is_some();
        let how = "a control that reorders it on screen".into();
        (moves_words && !is_needed).then(|| Hidden { start, how, reads: Some(span.into()) })
    })
}

/// A message in variation selectors or zero-width characters. An emoji or a joined script needs two in a row at most,
/// and careless pasting repeats a single one.
fn selectors(line: &str) -> Option<Hidden> {
    let is_blank = |c| matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}');
    stretches(line, is_blank).find_map(|(start, stretch)| {
        let changes = stretch.chars().zip(stretch.chars().skip(1)).filter(|(a, b)| a != b).count();
        let how = || counted(stretch.chars().count(), "zero-width character");
        (changes >= 8).then(|| Hidden { start, how: how(), reads: None })
    })
}
