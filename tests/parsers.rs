//! The parsers on generated input, and on pages that are built to be hard.

mod common;
#[path = "parsers/properties.rs"]
mod properties;

use common::Sandbox;
use entropy::extract::page;
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

/// Each list of pieces is parted by `¦`.
const MARKDOWN: &str = "# ¦## ¦\n- ¦\n1. ¦\n> ¦- [ ] ¦\n\n¦\n    ¦\n```\n¦\n```sh\n¦\n```py\n¦\n```mermaid\n¦`¦`¦``¦*¦**¦~~¦\
    [¦]¦](¦)¦![¦[[¦]]¦[a]: ¦[^a]¦<¦>¦|¦\n|a|b|\n|-|-|\n¦\n---\n¦\n===\n¦{#id}¦<a href=\"¦\">¦<div id='¦<!--¦-->¦&amp;¦\
    [a](docs/guide.md#¦[src/old.py](src/old.py)¦`src/old.py`¦`src/app.py:";
const RST: &str = "\n\n¦\n\n¦\n   ¦\n=====\n¦\n- ¦\n#. ¦\n   * - ¦\n     - ¦``¦`¦`_¦*¦**¦_¦|¦ <¦>¦::¦\n:a: ¦\n--all  ¦\n>>> ¦\
    \n.. ¦\n.. _a:¦\n__ ¦\n.. [1] ¦ :ref:`¦ :doc:`¦ :func:`~¦\n.. note:: ¦\n.. code:: sh\n\n   ¦\n.. toctree::\n\n   ¦\
    \n.. list-table::\n¦\n.. csv-table::\n   ¦\n.. autoclass:: ¦\n.. image:: ¦\n.. deprecated:: 1 ¦\n+--+--+\n| ¦\n== ==\n";
const ASCIIDOC: &str = "\n\n¦\n\n¦\n== ¦\n* ¦\n** ¦\n. ¦:: ¦\n+\n¦\n----\n¦\n====\n¦\n|===\n¦\n,===\n¦|¦ a|¦ .2+|¦\n[source,sh]\n¦\
    \n[cols=2]\n¦\n:a: ¦{a}¦{¦`¦+¦*¦**¦_¦[[¦]]¦[#¦[¦]¦[]\n¦<<¦>>¦,¦#¦ xref:¦ link:¦\nimage::¦\ninclude::¦\nifdef::a[]\n¦\n// ¦ <1>";
const SHELL: &str = "$ ¦cd ¦npm run ¦make ¦python ¦git clone ¦mkdir ¦export ¦A_KEY=¦ --flag¦ --out=¦ -r ¦ && ¦;¦|¦(¦)¦\
    \"¦'¦ > ¦2>¦<<EOF¦\nEOF\n¦ \\\n¦ \\\r\n¦ #¦$(¦./run.sh";
const DRAWING: &str = "\n├── ¦\n│   └── ¦\n|-- ¦\n`-- ¦│¦─¦┣¦\n  ¦📁 ¦src/¦ # ¦（¦...";
const NAMES: &str = "src/app.py¦src/old.py¦docs/guide.md¦../¦./¦~/¦/¦.md¦:12¦:3–9¦#L2¦::¦.¦load_config¦Store.open(¦\
    key=1, ¦origin/main¦ branch¦Node ¦v18.2¦https://example.com/a¦%20¦%E4¦@¦removed ¦e.g. ";
const YAML: &str =
    "\nname: ¦\ndescription: ¦\nmetadata:¦\n  ¦\n- ¦\n  - ¦: ¦? ¦[¦]¦{¦}¦,¦\"¦'¦|¦>-¦&a ¦*a¦!!¦#¦%¦\n---¦\n...";
const LOG: &str = "\n2026-03-02 10:00:00 ¦compaction ¦tokens¦ tokens=¦before ¦after ¦limit ¦threshold=¦session=¦ -> ¦→¦/¦\
    180000¦200,000¦1.5k¦2M¦99999999999999999999¦0¦%¦20¦İ¦.";
const RECORDS: &str = r#"{"type":"user","timestamp":"2026-03-02T10:00:00Z","content":"a"}
¦{"type":"assistant","message":{"usage":{"input_tokens":18446744073709551615,"cache_read_input_tokens":9}}}
¦{"type":"system","subtype":"compact_boundary","compactMetadata":{"preTokens":0}}
¦{"skill":"deploy","timestamp":1e99}
¦{"undone":0}
¦{"step":{"id":0,"group":0,"fix":"a","path":"/目录/a","change":{"mode":{"old":420,"new":493}}}}
¦{¦}¦[¦"¦null"#;
const PATHS: &str = "a.rs a.go a.kt A.java a.cs a.swift a.rb a.php a.cpp a.dart a.sh a.sql a.proto a.graphql a.prisma Makefile justfile \
    Dockerfile Gemfile build.gradle go.mod .env compose.yaml";
const CODE: &str = "class A ¦fun f¦fn f¦\nfunc ¦, func¦void g¦val x = ¦def h¦\nend\n¦ {¦}¦(¦)¦=>¦->¦<¦>¦${¦/*¦*/¦//¦@A ¦catch (e) ¦getenv(\"A_B\")¦\
    CREATE TABLE t ¦message M ¦model M ¦type T ¦\nENV ¦\nall:¦gem ¦require ";
const TEXT: &str = " ¦ ¦ ¦\n¦\n¦\r\n¦\r¦\t¦\\¦a¦配置¦版本 ¦。¦：¦“¦é¦İ¦🎉¦👩‍💻¦\u{a0}¦\u{3000}¦\u{feff}¦\u{1b}[0m";

fn mix_of(lists: &[&'static str], most: usize) -> impl Strategy<Value = String> + use<> {
    let pieces: Vec<&str> = lists.iter().chain([&TEXT]).flat_map(|list| list.split('¦')).collect();
    vec(select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

fn pages() -> impl Strategy<Value = String> {
    let block = prop_oneof![
        mix_of(&[MARKDOWN, NAMES], 30),
        mix_of(&[MARKDOWN, NAMES, SHELL, DRAWING], 30),
        mix_of(&[NAMES, SHELL], 6).prop_map(|inside| format!("- `{inside}`")),
        mix_of(&[NAMES], 5).prop_map(|target| format!("[{target}]({target})")),
        mix_of(&[NAMES, SHELL], 20).prop_map(|lines| format!("```sh\n{lines}\n```")),
        mix_of(&[NAMES, DRAWING], 20).prop_map(|lines| format!("```\nsrc/\n├── app.py{lines}\n```")),
    ];
    (vec(block, 1..6), select(&["\n", "\r\n", "\n> "])).prop_map(|(blocks, end)| blocks.join("\n\n").replace('\n', end))
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn claims_and_links_stand_where_they_are_said_to(page in pages()) {
        properties::page(&page);
    }

    #[test]
    fn restructured_text_stands_where_it_is_said_to(page in mix_of(&[RST, RST, NAMES], 60)) {
        properties::rst(&page);
    }

    #[test]
    fn asciidoc_stands_where_it_is_said_to(page in mix_of(&[ASCIIDOC, ASCIIDOC, NAMES], 60)) {
        properties::asciidoc(&page);
    }

    #[test]
    fn declarations_stand_in_their_file(path in select(PATHS.split(' ').collect::<Vec<_>>()), text in mix_of(&[CODE, YAML, SHELL], 40)) {
        properties::declarations(&format!("{path}\n{text}"));
    }

    #[test]
    fn shell_words_stand_where_they_are_said_to(lines in mix_of(&[SHELL, NAMES], 30)) {
        properties::shell(&lines);
    }

    #[test]
    fn diagram_entries_stand_where_they_are_said_to(lines in mix_of(&[DRAWING, NAMES], 20)) {
        properties::diagram(&lines);
    }

    #[test]
    fn frontmatter_ranges_lie_in_the_text(block in mix_of(&[YAML], 20)) {
        properties::frontmatter(&block);
    }

    #[test]
    fn logs_read_alike_in_any_blocks(lines in mix_of(&[LOG, LOG], 40)) {
        properties::log(lines.as_bytes());
    }

    #[test]
    fn traces_read_alike_in_any_blocks(lines in mix_of(&[RECORDS, RECORDS], 8)) {
        properties::transcript(lines.as_bytes());
    }

    #[test]
    fn a_journal_survives_a_cut(lines in mix_of(&[RECORDS, RECORDS, RECORDS], 3)) {
        properties::journal(lines.as_bytes());
    }
}

#[test]
fn inputs_that_the_fuzzer_found() {
    properties::log(format!("2026-05-01 10:00:00 error\n{}", "  at frame\n".repeat(9)).as_bytes());
    properties::journal(br#"{"step":2222222222222222222e"#);
    properties::journal(br#"{"step":{"a":-1"#);
    properties::transcript(b"\xfe\xff{");
}

#[test]
fn a_journal_that_ends_in_zeros_is_undone() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "[a](A.md)\n").write("a.md", "").commit("Start");
    sandbox.shell("entropy audit --fix --yes; grep -q a.md README.md");
    sandbox.shell("for journal in ~/.local/state/entropy/fixes/*/journal.jsonl; do printf '\\0\\0' >> $journal; done");
    sandbox.shell("entropy undo --yes");
    assert_eq!(sandbox.read("README.md"), "[a](A.md)\n");
}

#[test]
fn every_check_finishes_on_generated_pages() {
    let (sandbox, mut runner) = (Sandbox::new(), TestRunner::new(seeded()));
    let files = (mix_of(&[YAML], 8), pages(), pages());
    sandbox.write("src/app.py", "def load_config(path):\n    return path\n").write("src/old.py", "OLD_KEY = 1\n");
    sandbox.write("package.json", r#"{"scripts": {"a": "./run.sh"}, "engines": {"node": "20"}}"#);
    sandbox.write("Makefile", "all:\n").write("docs/guide.md", "# Guide\n\n## 配置\n");
    for number in 0..30 {
        for path in ["docs/page#.md", "part#/CLAUDE.md", ".claude/skills/s#/SKILL.md", "memory/note#.md"] {
            let (keys, first, second) = files.new_tree(&mut runner).unwrap().current();
            let page = format!("---\nname: a{keys}\n---\n{first}\n\n{second}");
            sandbox.write(&path.replace('#', &number.to_string()), page);
        }
    }
    sandbox.commit("Start");
    sandbox.shell("git mv src/old.py src/new.py; git mv docs/guide.md docs/manual.md");
    sandbox.commit("Move");
    let report = sandbox.audit(&["--memory", "memory"]);
    assert_eq!(report["not_examined"], serde_json::json!([]));
    let checks = report["checks"].as_array().unwrap();
    assert_eq!(checks.iter().find(|check| check["status"] == "incomplete"), None);
    assert!(common::summary(&report).iter().any(|line| line.ends_with("src/old.py [rewrite-path]")));
}

#[test]
fn a_page_past_a_limit_is_not_examined() {
    let nested = |open: &str, close: &str| format!("{}a{}", open.repeat(100_000), close.repeat(100_000));
    let sandbox = Sandbox::new();
    sandbox.write("emphasis.md", nested("*a ", " a*")).write("images.md", nested("![", "](b.md)"));
    sandbox.write("lists.md", nested("- ", "")).write("quotes.md", nested(">", "\nb"));
    sandbox.write("wide.md", format!("# Links\n{}", "[a](gone.md) ".repeat(5_000)));
    let report = sandbox.audit(&[]);
    let reasons: Vec<_> = report["not_examined"].as_array().unwrap().iter().map(|it| &it["reason"]).collect();
    assert_eq!(reasons[..4], ["is nested more than 200 deep on line 1"; 4]);
    assert!(reasons[4].as_str().unwrap().contains("long lines such as line 2"), "{reasons:?}");
}

#[test]
fn a_page_of_endless_paths_and_anchors_is_audited() {
    let (sandbox, path) = (Sandbox::new(), "a/".repeat(100_000));
    let tree: String = (0..500).map(|depth| format!("{}├── d/\n", "│   ".repeat(depth))).collect();
    let anchors: String = (0..2_000).map(|number| format!("# Head {number}\n[a](#gone-{number})\n")).collect();
    sandbox.write("CLAUDE.md", format!("[a](plan.md)\n\n`{path}b.py` [a]({path}b.md)\n\n```\nsrc/\n{tree}```\n"));
    let found = common::summary(&sandbox.write("anchors.md", anchors).audit(&["--only", "drift"]));
    assert!(found.contains(&"V P1 drift/broken-link CLAUDE.md:1 plan.md".into()));
    assert_eq!(found.iter().filter(|it| it.contains("drift/broken-anchor")).count(), 2_000);
}

#[test]
fn long_lines_that_people_write_are_read() {
    let image = format!("![a](data:image/png;base64,{}) `src/app.py`", "A".repeat(1_000_000));
    let badges = r#"<a href="https://example.com/a"><img src="https://example.com/a.png"></a>"#.repeat(2_000);
    let page = page::parse("a.md", &format!("{image}\n\n{badges}\n\n```\n{}\n```\n", ">".repeat(500))).unwrap();
    assert_eq!((page.claims.len(), page.links.len()), (1, 4_001));
}

#[test]
fn other_markups_keep_to_the_limits() {
    let blocks: String = (4..400).map(|length| "=".repeat(length) + "\n\n").collect();
    for (name, text) in [("a.rst", "- ".repeat(100_000)), ("a.rst", ".. note:: ".repeat(100_000)), ("a.adoc", blocks)] {
        assert!(page::parse(name, &text).unwrap_err().contains("nested more than 200 deep"), "{name}");
    }
    for unclosed in [" *a", " `a", " ``a", " :ref:`a", " <<a", " [[a", " xref:a[", " {a"] {
        for name in ["a.rst", "a.adoc"] {
            assert_eq!(page::parse(name, &unclosed.repeat(20_000)).unwrap().links.len(), 0, "{unclosed}");
        }
    }
}

#[test]
fn subjects_are_the_same_in_each_markup_and_line_ending() {
    let markdown = "# 配置\n\n- **load_rows**: 读取`src/a.py`。\n\n| 名称 | b |\n|-|-|\n| **OldStore** | c |\n\n\
        ```mermaid\ngraph TD\n  A[JobQueue] --> B\n```\n\n```\n┌───────────┐\n│ RowWriter │\n└───────────┘\n```\n";
    let rst = "配置\n====\n\n- **load_rows**: 读取``src/a.py``。\n\n+--------------+---+\n| 名称         | b |\n\
        +==============+===+\n| **OldStore** | c |\n+--------------+---+\n\n\
        .. mermaid::\n\n   graph TD\n     A[JobQueue] --> B\n\n::\n\n  ┌───────────┐\n  │ RowWriter │\n  └───────────┘\n";
    let asciidoc = "= 配置\n\n* *load_rows*: 读取`src/a.py`。\n\n|===\n|名称 |b\n\n|*OldStore* |c\n|===\n\n\
        [mermaid]\n----\ngraph TD\n  A[JobQueue] --> B\n----\n\n....\n┌───────────┐\n│ RowWriter │\n└───────────┘\n....\n";
    for (name, text) in [("a.md", markdown), ("a.rst", rst), ("a.adoc", asciidoc)] {
        for ending in ["\n", "\r\n"] {
            let page = page::parse(name, &text.replace('\n', ending)).unwrap();
            let found: Vec<_> = page.claims.iter().map(|it| format!("{:?} {}", it.form, it.text)).collect();
            let wanted = ["Bold load_rows", "Span src/a.py", "Bold OldStore", "Chart JobQueue", "Chart RowWriter"];
            assert_eq!(found, wanted, "{name}");
            assert_eq!(page.headings[0].text, "配置");
        }
    }
}

#[test]
fn bare_carriage_returns_are_named() {
    assert!(page::parse("a.md", "```sh\rmake all\r```\r").unwrap_err().contains("carriage return"));
    assert!(page::parse("a.md", "# Title\r\n").is_ok());
}

#[test]
fn nothing_struck_out_is_claimed() {
    let page = page::parse("a.md", "~~[a](a.md), [b](b.md) and `src/old.py`~~ `src/new.py`").unwrap();
    assert_eq!(page.claims.iter().map(|claim| claim.text.as_str()).collect::<Vec<_>>(), ["src/new.py"]);
}
