//! The languages that are read through tree-sitter. Each file in `fixtures/languages`, and each project in
//! `fixtures/conventions`, has what it declares listed beside it.

use std::{fmt::Write, fs, path::Path};

use entropy::extract::{
    code::Passing,
    declarations::{self, Declarations, Kind, commands, routes, schema},
};

/// A line for each declaration: `7 Function Cart.add(item, count?, *rest)`.
fn listing(declared: &Declarations) -> String {
    let mut lines = String::new();
    for it in &declared.all {
        let name = if it.kind == Kind::Import { it.name.to_string() } else { it.full_name() };
        write!(lines, "{} {:?} {name}", it.line, it.kind).unwrap();
        if let Some(parameters) = &it.parameters {
            let spelt = parameters.iter().map(|it| match (it.passing, if it.required { "" } else { "?" }) {
                (Passing::Rest, _) => format!("*{}", it.name),
                (Passing::Keywords, _) => format!("**{}", it.name),
                (Passing::Keyword, mark) => format!("{}:{mark}", it.name),
                (_, mark) => format!("{}{mark}", it.name),
            });
            write!(lines, "({})", spelt.collect::<Vec<_>>().join(", ")).unwrap();
        }
        it.bases.iter().for_each(|base| write!(lines, " <{base}").unwrap());
        it.value.iter().for_each(|value| write!(lines, " = {value}").unwrap());
        lines.push_str(if it.is_open { " open\n" } else { "\n" });
    }
    lines.push_str(if declared.is_open(Kind::Function) { "open\n" } else { "" });
    lines
}

/// The name, text and expected listing of each.
fn samples() -> Vec<(String, String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/languages");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let names = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let listed = names.filter(|name| !name.ends_with(".expected"));
    listed.map(|name| (name.clone(), read(&name), read(&format!("{name}.expected")))).collect()
}

#[test]
fn samples_declare_what_is_listed_however_they_are_saved() {
    for (name, text, expected) in samples() {
        for saved in [text.clone(), text.replace('\n', "\r\n"), text.replace('\n', "\r")] {
            let found = listing(&declarations::of(&name, &saved));
            assert!(found == expected, "{name}:\n{}", similar::TextDiff::from_lines(&expected, &found).unified_diff());
        }
    }
}

fn command_lines(command: &commands::Command, above: &str) -> Vec<String> {
    let path = format!("{above} {}", command.names.join("|"));
    let options = command.options.iter().map(|it| format!(" {}{}", it.name, default(&it.value))).collect::<String>();
    let own = format!("{path}{options}{}", if command.is_open { " open" } else { "" });
    std::iter::once(own).chain(command.subcommands.iter().flat_map(|it| command_lines(it, &path))).collect()
}

fn default(value: &Option<impl std::fmt::Display>) -> String {
    value.as_ref().map(|it| format!("={it}")).unwrap_or_default()
}

/// What the conventions of frameworks make of a project, sorted.
fn interface(files: &[(&str, &Declarations)]) -> String {
    let (routes, mut lines) = (routes::joined(files), Vec::new());
    lines.extend(routes.served.iter().map(|it| format!("Route {} {}", it.path, it.method.as_deref().unwrap_or("ANY"))));
    lines.extend(routes.computed.iter().map(|it| format!("Route {it} open")));
    lines.extend(commands::joined(files).iter().flat_map(|it| command_lines(it, "Command")));
    for (name, table) in schema::applied(files).tables.iter().filter(|it| it.1.entry.dropped.is_none()) {
        let columns = table.columns.iter().filter(|it| it.1.dropped.is_none()).map(|it| format!(" {}", it.0));
        lines.push(format!("Table {name}:{}{}", columns.collect::<String>(), if table.is_open { " open" } else { "" }));
    }
    for (_, declared) in files.iter().filter(|it| !it.0.ends_with(".yaml")) {
        let kinds = [Kind::Variable, Kind::Key, Kind::Task, Kind::Tool, Kind::Test];
        let single = declared.all.iter().filter(|it| kinds.contains(&it.kind));
        lines.extend(single.map(|it| format!("{:?} {}{}", it.kind, it.full_name(), default(&it.value))));
        lines.extend(declared.open.iter().map(|kind| format!("{kind:?} open")));
    }
    lines.sort();
    lines.join("\n") + "\n"
}

#[test]
fn projects_declare_what_is_listed() {
    let mut differences = String::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/conventions")).unwrap() {
        let Some(project) = Some(entry.unwrap().path()).filter(|it| it.is_dir()) else { continue };
        let paths = ignore::Walk::new(&project).map(|it| it.unwrap().into_path()).filter(|it| it.is_file());
        let read = |path: std::path::PathBuf| {
            let name = entropy::paths::slashed(path.strip_prefix(&project).unwrap());
            (declarations::of(&name, &fs::read_to_string(&path).unwrap()), name)
        };
        let files: Vec<_> = paths.map(read).collect();
        let found = interface(&files.iter().map(|(declared, name)| (name.as_str(), declared)).collect::<Vec<_>>());
        let expected = fs::read_to_string(project.with_extension("expected")).unwrap();
        if found != expected {
            let difference = similar::TextDiff::from_lines(&expected, &found);
            write!(differences, "{}:\n{}", project.display(), difference.unified_diff()).unwrap();
        }
    }
    assert!(differences.is_empty(), "\n{differences}");
}

#[test]
fn a_file_that_was_not_read_is_open() {
    assert!(declarations::unread("Cart.java").is_open(Kind::Type));
    assert!(declarations::unread("config/routes.yaml").is_open(Kind::Route));
}

#[test]
fn a_file_that_is_cut_short_is_never_taken_for_whole() {
    for (name, text, _) in samples() {
        let whole = declarations::of(&name, &text);
        for cart in whole.of_kind(Kind::Type).filter(|it| it.name == "Cart" && it.end_line > it.line) {
            for lines in cart.line..cart.end_line {
                let cut: String = text.split_inclusive('\n').take(lines as usize).collect();
                let found = declarations::of(&name, &cut);
                assert!(found.is_open(Kind::Type) && found.is_open(Kind::Function), "{name}, {lines} lines");
                assert!(found.of_kind(Kind::Type).all(|it| it.name != "Cart" || it.is_open), "{name}, {lines} lines");
            }
        }
    }
}

#[test]
fn a_last_line_without_its_break_ends_the_parse() {
    for text in ["class A {\n val a = 1\n @B", "class A {\n val a = 1\n @B(c =", "class A\n@B"] {
        let [cut, ended] = [text, &format!("{text}\n")].map(|it| declarations::of("A.kt", it));
        assert_eq!(listing(&cut), listing(&ended), "{text}");
    }
    for (name, text, _) in samples() {
        assert_eq!(listing(&declarations::of(&name, text.trim_end())), listing(&declarations::of(&name, &text)));
    }
}

#[test]
fn an_error_among_statements_hides_calls_alone() {
    let found = declarations::of("A.java", "class A { void one() { int = = 3; getenv(\"B\"); } void two() {} }");
    assert_eq!(found.all.iter().map(|it| it.full_name()).collect::<Vec<_>>(), ["A", "A.one", "A.two", "B"]);
    assert!(found.is_open(Kind::Variable) && !found.is_open(Kind::Function));
    // Where no call could declare anything, it hides nothing.
    assert!(declarations::of("A.java", "class A { void one() { int = = 3; } }").open.is_empty());
}

#[test]
fn files_past_a_limit_are_open() {
    // A file's name, its start, the piece that nests, the piece that closes, and its end.
    let shapes = [
        ["a.java", "class A { int x = ", "f(", ")", "; }"],
        ["a.kt", "val x = ", "f { ", "}", ""],
        ["a.cs", "", "class A { ", "}", ""],
        ["a.swift", "let x = ", "f(", ")", ""],
        ["a.dart", "var x = a", ".f()", "", ";"],
        ["a.rb", "", "module A\n", "end\n", ""],
        ["a.php", "<?php ", "f(", ")", ";"],
        ["a.cpp", "", "namespace a {", "}", ""],
        ["a.cpp", "int x = ", "a<(", "", ""],
        ["a.java", "", "class Repeated {}\n// A file of more than a megabyte.\n", "", ""],
    ];
    for [name, start, opener, closer, end] in shapes {
        let found =
            declarations::of(name, &format!("{start}{}{}{end}\n", opener.repeat(30_000), closer.repeat(30_000)));
        assert!(found.is_open(Kind::Type) && found.is_open(Kind::Variable), "{name}: {opener}");
    }
}

#[test]
fn blocks_of_any_depth_in_a_skipped_body_hide_nothing() {
    let found = declarations::of("a.cpp", &format!("void f() {}{}\n", "{".repeat(30_000), "}".repeat(30_000)));
    assert_eq!(Vec::from_iter(found.of_kind(Kind::Function).map(|it| it.name.as_str())), ["f"]);
    assert!(!found.is_open(Kind::Type));
}

#[test]
fn deep_values_do_not_overflow_the_stack() {
    for (opener, closer) in [("[", "]"), ("(", ")"), ("'a' + ", ""), ("a || ", "")] {
        let found = declarations::of("a.rb", &format!("X = f({}1{})\n", opener.repeat(1_900), closer.repeat(1_900)));
        assert!(found.all[0].name == "X" && !found.is_open(Kind::Constant), "{opener}");
    }
}
