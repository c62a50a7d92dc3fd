//! Cargo targets, Python modules and Go programs, which files define by being there.

use serde_json::Value;

use super::working_folders;
use crate::{
    extract::page::{Claim, Word, words},
    inventory::project::{Ecosystem, Manifest},
    paths,
    resolve::claims::{Engine, doc::Doc, places::is_placeholder},
    statement::{Fault, Observation, Signs, Specificity, Statement, Topic},
};

/// A name that a command gives.
struct Target<'w> {
    word: &'w Word,
    noun: &'static str,
    exists: bool,
    /// The ends of the paths that would define it.
    files: Vec<String>,
}

pub fn gather(engine: &Engine, doc: &Doc, claim: &Claim, base: &str, words: &[Word]) -> Vec<Statement> {
    let state = |Target { word, noun, exists, files }: Target| {
        let (subject, name) = (doc.word_of(claim, word), word.text.as_str());
        let fault = Fault::new(format!("the project has no {noun} `{name}`"), format!("{noun} {name}"))
            .advice(format!("Name a {noun} that exists."));
        let removal = || files.iter().flat_map(|suffix| engine.history.removals_ending(suffix)).next();
        let found = match (!exists).then(removal) {
            None => Observation::holds(),
            Some(Some(removal)) => {
                Observation::unlisted(fault.proof(removal.commit.proves(format!("`{}` was removed", removal.path))))
                    .change(doc.change(&removal.commit, subject))
            }
            Some(None) => Observation::unlisted(fault.proof("no manifest or file of the tree defines it"))
                // A module's path names this repository.
                .specificity(if noun == "program" && !name.starts_with('.') {
                    Specificity::Exact
                } else {
                    Specificity::Distinctive
                })
                .sign(Signs::PLACEHOLDER, is_placeholder(name))
                // "Run one test" shows the form of the command.
                .sign(Signs::TRANSIENT, noun == "test"),
        };
        doc.state(subject, Topic::Command, found)
    };
    cargo_targets(engine, words)
        .chain(python_module(engine, words))
        .chain(go_program(engine, doc, base, words))
        .map(state)
        .collect()
}

/// `cargo run --bin x`, `--example x`, `--test x` and `-p x`.
fn cargo_targets<'w>(engine: &'w Engine, words: &'w [Word]) -> impl Iterator<Item = Target<'w>> {
    let crates = || engine.inventory.project.of(Ecosystem::Rust);
    let builds = words[0].text == "cargo"
        && crates().next().is_some()
        && !["update", "install", "tree", "new", "init", "clean", "doc"].contains(&words[1].text.as_str());
    let own = words.split(|word| word.text == "--").next().filter(|_| builds).unwrap_or_default();
    own.windows(2).filter(|pair| !pair[1].text.starts_with(['-', '<', '$', '{', '[', '\''])).filter_map(move |pair| {
        let name = pair[1].text.as_str();
        let (noun, table, folder) = match pair[0].text.as_str() {
            "--bin" => ("binary", "/bin", "bin"),
            "--example" => ("example", "/example", "examples"),
            "--test" => ("test", "/test", "tests"),
            "--bench" => ("benchmark", "/bench", "benches"),
            "-p" | "--package" => ("package", "/package", ""),
            _ => return None,
        };
        let declares = |it: &Manifest| {
            let mut targets = it.data.pointer(table).and_then(Value::as_array).into_iter().flatten();
            matches!(noun, "binary" | "package") && it.name.as_deref() == Some(name)
                || targets.any(|target| target["name"] == name)
                || noun == "package" && it.dependencies.iter().any(|dependency| dependency.name == name)
        };
        let files = match folder {
            "" => vec![format!("{name}/Cargo.toml")],
            _ => vec![format!("{folder}/{name}.rs"), format!("{folder}/{name}/main.rs")],
        };
        let exists = crates().any(declares)
            || !folder.is_empty() && files.iter().any(|it| engine.places.ending(it).next().is_some());
        Some(Target { word: &pair[1], noun, exists, files })
    })
}

/// `python -m app.cli`, where `app` is the project's.
fn python_module<'w>(engine: &Engine, words: &'w [Word]) -> Option<Target<'w>> {
    let word = &words.windows(3).find(|it| it[0].text.starts_with("python") && it[1].text == "-m")?[2];
    let path = word.text.replace('.', "/");
    let is_ours = ["", "src/"].iter().any(|root| {
        let package = format!("{root}{}", path.split('/').next().unwrap_or_default());
        engine.inventory.tree.files_below(&package).any(|(_, file)| file.path.ends_with(".py"))
            || path.contains('/') && engine.history.removal(&format!("{package}/__init__.py")).is_some()
    });
    let files = vec![format!("{path}.py"), format!("{path}/__main__.py")];
    let exists = files.iter().any(|it| engine.places.ending(it).next().is_some());
    (is_ours && word.text.split('.').all(words::is_identifier)).then_some(Target {
        word,
        noun: "module",
        exists,
        files,
    })
}

/// `go install example.org/app@latest` or `go run ./cmd`, which need a `main` package in that folder.
fn go_program<'w>(engine: &Engine, doc: &Doc, base: &str, words: &'w [Word]) -> Option<Target<'w>> {
    let word = words.get(2).filter(|_| words[0].text == "go" && matches!(&*words[1].text, "install" | "run"))?;
    let (module, tree) = (word.text.split('@').next()?, &engine.inventory.tree);
    let folder = match module.strip_prefix("./") {
        Some(below) => paths::join(working_folders(engine, doc, base).first()?, below)
            .filter(|it| words[1].text == "run" && tree.is_folder(it))?,
        None => {
            engine.inventory.project.of(Ecosystem::Go).find(|it| it.name.as_deref() == Some(module))?.folder.clone()
        }
    };
    let own = tree.files_below(&folder).filter(|(_, it)| paths::parent(&it.path) == folder);
    let mut sources = own.filter(|(_, it)| it.path.ends_with(".go"));
    let exists = sources.any(|(id, _)| tree.with_text(id, |text| text.contains("package main")) != Ok(false));
    Some(Target { word, noun: "program", exists, files: Vec::new() })
}
