//! What each parser owes for any input. The property tests and the fuzzer both hold it to these.

use entropy::{
    extract::{
        self, Wanted,
        document::Node,
        frontmatter,
        page::{self, Kind},
        transcripts::{self, Dialect, Fields, Log, Plain, Pressure, Reader, Transcript},
    },
    fix::Run,
};

const JOURNAL_HEADER: &str = r#"{"version":1,"root":"/project","started":"2026-01-01T00:00:00Z"}"#;

/// Whatever is taken from a page stands where it is said to, since a fix replaces those bytes.
pub fn page(text: &str) {
    page_named("a.md", text);
}

pub fn rst(text: &str) {
    page_named("a.rst", text);
}

pub fn asciidoc(text: &str) {
    page_named("a.adoc", text);
}

/// The first line is the file's path, which picks its readers.
pub fn declarations(input: &str) {
    let Some((path, text)) = input.split_once('\n') else { return };
    let code = extract::code::Language::of(path).is_some();
    extract::series::of(path, text);
    extract::declarations::without_idle(path, text);
    let wanted = Wanted { page: false, code, mentions: true, declarations: true };
    let Ok(facts) = extract::facts_of(path, text, wanted) else { return };
    let (all, lines) = (&facts.declarations.all, 1 + text.matches(['\n', '\r']).count() as u32);
    for it in all {
        assert!(it.line <= lines && it.parent.is_none_or(|it| (it as usize) < all.len()), "{it:?} in {input:?}");
    }
}

fn page_named(name: &str, text: &str) {
    let Ok(page) = page::parse(name, text) else { return };
    let passages = page.claims.iter().map(|it| it.passage).chain(page.links.iter().map(|it| it.passage));
    assert!(passages.into_iter().all(|index| (index as usize) < page.passages.len()), "{text:?}");
    page.passages.iter().for_each(|passage| drop(passage.text(text)));
    let stands = |found: &str, start: u32| {
        let there = text.get(start as usize..start as usize + found.len());
        assert_eq!(there, Some(found), "at byte {start} of {text:?}");
    };
    let line_of = |start: u32| 1 + text[..start as usize].matches('\n').count() as u32;
    for claim in &page.claims {
        stands(&claim.text, claim.start);
        assert_eq!(claim.line, line_of(claim.start), "{claim:?} in {text:?}");
        match &claim.kind {
            Kind::Command { words, .. } | Kind::Name { arguments: Some(words), .. } => {
                words.iter().for_each(|word| stands(&word.text, word.start));
            }
            Kind::Path { lines: Some(lines), .. } => {
                let end = claim.start as usize + claim.text.len();
                let citation = text.get(end..end + usize::from(lines.length));
                assert!(citation.is_some_and(|it| it.starts_with([':', '#'])), "{claim:?} in {text:?}");
            }
            _ => {}
        }
    }
    for link in &page.links {
        stands(&link.target, link.start);
        assert_eq!(link.line, line_of(link.start), "{link:?} in {text:?}");
        link.label.iter().for_each(|label| stands(&label.text, label.start));
    }
    for heading in &page.headings {
        assert_eq!(heading.line, line_of(heading.section.start), "{heading:?} in {text:?}");
    }
    for range in page.headings.iter().map(|heading| &heading.section).chain(&page.code) {
        assert!(text.get(range.start as usize..range.end as usize).is_some(), "{range:?} of {text:?}");
    }
}

pub fn shell(lines: &str) {
    page(&format!("```sh\n{lines}\n```\n"));
}

pub fn diagram(lines: &str) {
    page(&format!("```\nsrc/\n├── main.rs\n{lines}\n```\n"));
}

/// Every range and fault lies in the text, between characters.
pub fn frontmatter(block: &str) {
    fn lies_in(node: &Node, text: &str) {
        assert!(text.get(node.range.clone()).is_some(), "{node:?} in {text:?}");
        for member in node.members() {
            assert!(text.is_char_boundary(member.start), "{member:?} in {text:?}");
            lies_in(&member.node, text);
        }
        node.items().iter().for_each(|item| lies_in(item, text));
    }
    for text in [block, &format!("---\n{block}\n---\nBody\n")] {
        let parsed = frontmatter::parse(text);
        assert!(text.get(parsed.inner).is_some() && text.is_char_boundary(parsed.body), "{text:?}");
        if let frontmatter::State::Repaired(fault) | frontmatter::State::Broken(fault) = &parsed.state {
            assert!(text.is_char_boundary(fault.offset), "{fault:?} in {text:?}");
        }
        lies_in(&parsed.fields, text);
    }
}

pub fn log(bytes: &[u8]) {
    reads_alike_in_blocks(Log::new(pressure()), bytes);
}

/// Also, compacting a trace keeps every line that is not a record.
pub fn transcript(bytes: &[u8]) {
    let plain = || Plain::new(Fields::default(), pressure());
    let before = reads_alike_in_blocks(plain(), bytes);
    let mut compacted = Vec::new();
    match transcripts::compact(bytes, &mut compacted) {
        Ok(()) => assert_eq!(reads_alike_in_blocks(plain(), &compacted).corrupt, before.corrupt),
        Err(error) => assert!(matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]), "{error}"),
    }
    for dialect in
        [Dialect::Claude, Dialect::Codex, Dialect::OpenClaw, Dialect::Gemini, Dialect::Copilot, Dialect::CodeBuddy]
    {
        reads_alike_in_blocks(Transcript::new(dialect, pressure()), bytes);
        Transcript::new(dialect, pressure()).read_document(bytes);
    }
}

fn pressure() -> Pressure {
    Pressure::new(10.0)
}

/// Where the blocks of a file end changes nothing, and every line is counted.
fn reads_alike_in_blocks<R: Reader>(blank: R, bytes: &[u8]) -> R {
    let bytes = [bytes, b"\n"].concat();
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let (mut whole, mut by_line) = (blank.clone(), blank);
    let next = lines().fold(1, |number, line| by_line.read(line, number));
    assert_eq!([whole.read(&bytes, 1), next], [lines().count() as u64 + 1; 2]);
    let [first, second] = [&mut whole, &mut by_line].map(|reader| {
        reader.pause();
        serde_json::to_string(reader).unwrap()
    });
    assert_eq!(first, second, "{:?}", String::from_utf8_lossy(&bytes));
    whole
}

/// A journal is read or refused. One that is read still is when a crash has cut its last line short.
pub fn journal(lines: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let open = |lines: &[u8]| {
        std::fs::write(folder.path().join("journal.jsonl"), [JOURNAL_HEADER.as_bytes(), b"\n", lines].concat())
            .unwrap();
        Run::open(folder.path())
    };
    let Ok(run) = open(lines) else { return };
    assert!(run.pending.len() <= run.steps);
    // Only objects are ever written, and a part of another value, such as `1` of `1e`, can be whole.
    if lines.split(|&byte| byte == b'\n').any(|line| line.first().is_some_and(|&first| first != b'{')) {
        return;
    }
    for cut in (0..lines.len()).rev().step_by(7).take(8) {
        let torn = open(&lines[..cut]).map(|torn| torn.steps);
        assert!(torn.is_ok_and(|steps| steps <= run.steps), "{:?}", String::from_utf8_lossy(&lines[..cut]));
    }
}
