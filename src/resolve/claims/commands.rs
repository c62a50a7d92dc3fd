//! `drift/missing-command`: scripts, targets, recipes, binaries and modules that the project does not define.

use rayon::prelude::*;
use serde_json::Value;

use super::{Engine, Judged, Ruling, Stale, Topic, doc::Doc, places::is_placeholder, recipes::Recipes};
use crate::{
    discover::{Entry, FileId, Role, Zone},
    extract::markdown::{CLAIM_RULES, Claim, Cues, Word},
    finding::Evidence,
    paths,
    resolve::project::{self, Ecosystem},
    text,
};

/// A kind of file that lists what can be run.
#[derive(Clone, Copy, PartialEq)]
pub enum Runner {
    Script,
    Make,
    Just,
    EntryPoint,
    CargoAlias,
}

impl Runner {
    fn file_names(self) -> &'static [&'static str] {
        match self {
            Self::Script => &["package.json"],
            Self::Make => &["GNUmakefile", "Makefile", "makefile"],
            Self::Just => &["justfile", "Justfile", ".justfile"],
            Self::EntryPoint => &["pyproject.toml"],
            Self::CargoAlias => &[".cargo/config.toml", ".cargo/config"],
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Script => "script",
            Self::Make => "target",
            Self::Just => "recipe",
            Self::EntryPoint => "entry point",
            Self::CargoAlias => "alias",
        }
    }

    fn read(self, text: &str) -> Recipes {
        let keys = |data: Option<Value>, pointers: &[&str]| {
            // A file that does not parse could define anything.
            let Some(data) = data else { return Recipes { names: vec!["%".into()], includes: Vec::new() } };
            let tables = pointers.iter().filter_map(|pointer| data.pointer(pointer)?.as_object());
            Recipes { names: tables.flat_map(|table| table.keys().cloned()).collect(), includes: Vec::new() }
        };
        match self {
            Self::Make => Recipes::of_makefile(text),
            Self::Just => Recipes::of_justfile(text),
            Self::Script => keys(serde_json::from_str(text).ok(), &["/scripts", "/bin"]),
            Self::EntryPoint => keys(
                toml::from_str(text).ok(),
                &["/project/scripts", "/project/gui-scripts", "/tool/poetry/scripts", "/tool/pdm/scripts"],
            ),
            Self::CargoAlias => keys(toml::from_str(text).ok(), &["/alias"]),
        }
    }
}

/// Each file that lists things to run, with what it and its includes list.
struct Catalogue(Vec<(Runner, String, FileId, Recipes)>);

impl Catalogue {
    fn new(engine: &Engine) -> Self {
        let tree = &engine.workspace.tree;
        let runners = [Runner::Script, Runner::Make, Runner::Just, Runner::EntryPoint, Runner::CargoAlias];
        let named = runners.into_iter().flat_map(|runner| runner.file_names().iter().map(move |name| (runner, *name)));
        let files = named.flat_map(|(runner, name)| engine.places.ending(name).map(move |path| (runner, name, path)));
        let read = files.filter_map(|(runner, name, path)| {
            let (file, folder) = (tree.file_id(path)?, path[..path.len() - name.len()].trim_end_matches('/'));
            let parsed =
                engine.workspace.project.manifests.iter().find(|it| it.file == file && runner == Runner::Script);
            let mut recipes = match parsed {
                Some(it) => Recipes {
                    names: it.keys("/scripts").chain(it.keys("/bin")).map(Into::into).collect(),
                    includes: Vec::new(),
                },
                None => runner.read(tree.text(file).ok()?),
            };
            for _ in 0..64 {
                let Some(include) = recipes.includes.pop() else { break };
                match paths::join(folder, &include)
                    .and_then(|it| tree.text(tree.file_id(&it)?).ok())
                    .map(|it| runner.read(it))
                {
                    Some(more) => (recipes.names.extend(more.names), recipes.includes.extend(more.includes)).0,
                    None if include.contains(".env") || include.ends_with(".d") => {}
                    None => recipes.names.push("%".into()),
                }
            }
            Some((runner, folder.to_owned(), file, recipes))
        });
        Self(read.collect())
    }
}

/// One thing that a command line asks a runner for.
struct Request<'a> {
    runner: Runner,
    name: &'a Word,
    /// The folder that a flag selects.
    folder: Option<&'a str>,
    /// The name could also be a built-in or another package's program, so only history can fault it.
    is_open: bool,
}

/// The first word that is no flag, and the value of any of the `selecting` flags. `valued` flags take a value too.
fn operand<'a>(words: &'a [Word], selecting: &[&str], valued: &[&str]) -> (Option<usize>, Option<&'a str>) {
    let (mut first, mut selected, mut index) = (None, None, 0);
    while let Some(word) = words.get(index).filter(|word| word.text != "--") {
        let (flag, inline) =
            word.text.split_once('=').map_or((word.text.as_str(), None), |(flag, value)| (flag, Some(value)));
        if selecting.contains(&flag) || valued.contains(&flag) {
            index += usize::from(inline.is_none());
            selected = inline
                .or(words.get(index).map(|it| it.text.as_str()))
                .filter(|_| selecting.contains(&flag))
                .or(selected);
        } else if !flag.starts_with('-') && inline.is_none() && flag.parse::<u32>().is_err() {
            first.get_or_insert(index);
        }
        index += 1;
    }
    (first, selected)
}

fn request(words: &[Word]) -> Option<Request<'_>> {
    let (program, rest) = (words[0].text.as_str(), &words[1..]);
    let ask = |runner, name, folder, is_open| Some(Request { runner, name, folder, is_open });
    match program {
        "make" | "just" if rest.iter().any(|it| matches!(it.text.as_str(), "-f" | "--file" | "--justfile" | "-g")) => {
            None
        }
        "make" | "just" => {
            let (first, folder) = operand(rest, &["-C", "--directory"], &[]);
            // "Make me a table" and "just do it" are not commands.
            let is_sentence = rest.len() > 2
                && rest.iter().all(|word| word.text.chars().all(|c| c.is_alphabetic() || ",.'".contains(c)));
            ask(if program == "make" { Runner::Make } else { Runner::Just }, &rest[first?], folder, is_sentence)
        }
        "npm" | "pnpm" | "yarn" | "bun" => {
            let selecting = [
                "--filter",
                "-F",
                "--workspace",
                "--prefix",
                "-C",
                "--dir",
                "--cwd",
                if program == "npm" { "-w" } else { "-F" },
            ];
            let (first, folder) = operand(rest, &selecting, &["--reporter", "--loglevel"]);
            let (first, after) = (&rest[first?], &rest[first? + 1..]);
            let next = |words| operand(words, &selecting, &[]).0.map(|index| &words[index]);
            let is_open = |name: &Word| {
                program != "npm" && !name.text.contains(':') && !CLAIM_RULES.common_scripts.contains(name.text.as_str())
            };
            match first.text.as_str() {
                _ if rest.iter().any(|word| word.text == "--if-present") => None,
                "run" | "run-script" => {
                    next(after).and_then(|name| ask(Runner::Script, name, folder, is_open(name) && program != "pnpm"))
                }
                "workspace" if after.len() > 1 => {
                    request(&[words[0].clone()].into_iter().chain(after[1..].iter().cloned()).collect::<Vec<_>>())
                        .and_then(|inner| after.iter().find(|word| word.start == inner.name.start))
                        .and_then(|name| ask(Runner::Script, name, Some(&after[0].text), is_open(name)))
                }
                "test" | "build" if program == "bun" => None,
                name if CLAIM_RULES.npm_builtins.contains(name) || program == "npm" && name != "test" => None,
                _ => ask(Runner::Script, first, folder, is_open(first)),
            }
        }
        "uv" | "poetry" | "pdm" if rest[0].text == "run" => ask(
            Runner::EntryPoint,
            &rest[1 + operand(&rest[1..], &[], &["--with", "--extra", "--group", "--python"]).0?],
            None,
            true,
        ),
        "cargo" => ask(Runner::CargoAlias, &rest[0], None, true),
        _ => None,
    }
}

pub fn judge<'a>(engine: &Engine, docs: &'a [Doc<'a>]) -> Vec<Judged> {
    let catalogue = Catalogue::new(engine);
    let of_page = |doc: &'a Doc<'a>| {
        let commands = doc.commands().flat_map(|(claim, base, words)| {
            // The manual of a runner shows its readers' recipes.
            let listed = request(words)
                .filter(|_| !engine.is_project_name(&words[0].text))
                .and_then(|it| Some((it.name, judge_request(engine, &catalogue, doc, claim, base, &it)?)));
            let named = || cargo_target(engine, doc, claim, words).or_else(|| python_module(engine, doc, claim, words));
            listed.into_iter().chain(named()).map(|(word, ruling)| match ruling {
                Ruling::Stale(_) => doc.rule_on_word(word, Topic::Command, ruling),
                _ => doc.rule(Topic::Command, claim.line, word.start, &word.text, ruling),
            })
        });
        commands.chain(super::skills::judge(engine, doc)).collect::<Vec<_>>()
    };
    docs.par_iter().flat_map_iter(of_page).collect()
}

/// The folders in which a command may be meant to run, the likeliest first. Empty if its `cd` leads out of sight.
pub fn working_folders(engine: &Engine, doc: &Doc, base: &str) -> Vec<String> {
    let base = base.split_once('/').filter(|(top, _)| engine.is_project_name(top)).map_or(base, |(_, rest)| rest);
    // A docs site is about the project, not about its own package.
    let own = if super::sites::root_of(engine, doc).is_some() && paths::stem(&doc.file.path) != "README" {
        ""
    } else {
        doc.folder
    };
    let folders = std::iter::once(own).chain(paths::ancestors(own)).filter_map(|folder| paths::join(folder, base));
    folders.filter(|folder| engine.workspace.tree.is_folder(folder)).collect()
}

/// Whether a command that no history speaks for can only be meant of this project.
fn is_meant_here(doc: &Doc, claim: &Claim) -> bool {
    let is_plain = !claim.context.sentence.intersects(Cues::HEDGES - Cues::OPTIONAL - Cues::CREATE - Cues::ADD)
        && !(claim.context.lead | claim.context.headings).intersects(Cues::EXAMPLE | Cues::PAST | Cues::ELSEWHERE);
    is_plain && doc.is_about_us(claim.context)
}

fn judge_request(
    engine: &Engine,
    catalogue: &Catalogue,
    doc: &Doc,
    claim: &Claim,
    base: &str,
    request: &Request,
) -> Option<Ruling> {
    let (runner, tree) = (request.runner, &engine.workspace.tree);
    let name = request.name.text.split("::").next()?;
    if is_placeholder(name)
        || name.contains(['/', '.', '[', '`', ','])
        || !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || name.ends_with([':', '-'])
    {
        return None;
    }
    let lists = || catalogue.0.iter().filter(|(kind, ..)| *kind == runner);
    let mut folders = working_folders(engine, doc, base);
    if let Some(selected) = request.folder {
        let by_name = engine
            .workspace
            .project
            .of(Ecosystem::Node)
            .filter(|it| it.name.as_ref().is_some_and(|it| paths::ends_with(it, selected)));
        let by_path = folders.iter().filter_map(|folder| paths::join(folder, selected)).filter(|it| tree.is_folder(it));
        folders = by_path.chain(by_name.map(|manifest| manifest.folder.clone())).collect();
    }
    let above = folders.iter().flat_map(|folder| std::iter::once(folder.as_str()).chain(paths::ancestors(folder)));
    let mut near = above.filter_map(|folder| lists().find(|(_, its, ..)| its == folder));
    let Some((_, _, file, listed)) = near.next() else { return (!request.is_open).then_some(Ruling::Unverifiable) };
    let is_placed = request.folder.is_some();
    if listed.has(name) || !is_placed && near.any(|(.., other)| other.has(name)) {
        return Some(Ruling::Holds);
    }
    let is_dependency = engine
        .workspace
        .project
        .manifests
        .iter()
        .flat_map(|it| &it.dependencies)
        .any(|it| paths::name(&it.name) == name);
    if is_dependency && request.is_open {
        return Some(Ruling::Holds);
    }
    let (path, is_common) = (engine.workspace.path(*file), CLAIM_RULES.common_scripts.contains(name));
    let elsewhere = !is_placed
        && base.is_empty()
        && lists().any(|(_, _, other, it)| it.has(name) && tree[*other].zone >= Zone::Test)
        || !is_placed
            && !base.is_empty()
            && lists().any(|(_, folder, _, it)| it.has(name) && base.contains(&format!("/{}/", paths::name(folder))));
    if runner == Runner::Make
        && paths::join(paths::parent(path), name).is_some_and(|it| tree.lookup(&it) != Entry::Missing)
    {
        return Some(Ruling::Unverifiable);
    }
    let new =
        |proved| Stale::new(proved, format!("`{path}` has no {} `{name}`", runner.noun()), format!("{path} {name}"));
    let versions = engine.history.versions(path);
    let could_be_known = !request.is_open || name.len() > 3;
    let removed = could_be_known
        .then(|| versions.ended(|text| text.contains(name) && runner.read(text).names.iter().any(|it| it == name)))
        .flatten();
    let (stale, added) = if let Some((last, commit)) = removed {
        let is_ours = doc.is_about_us(claim.context)
            || !is_common
            || is_placed
            || doc.file.role == Role::Skill && doc.file.path.starts_with('.');
        if elsewhere && is_common {
            return Some(Ruling::Unverifiable);
        }
        let proved = doc.weigh_loss(commit, claim, name, is_ours).filter(|&proved| proved || doc.is_grounded())?;
        let (before, after) = (runner.read(&versions.text(last)?), runner.read(&versions.text(last - 1)?));
        let added: Vec<String> = after.names.into_iter().filter(|it| !before.has(it) && listed.has(it)).collect();
        (new(proved).evidence(commit.proves(format!("the {} was removed", runner.noun())).at(path, None)), added)
    } else if request.is_open {
        return None;
    } else if elsewhere {
        return Some(Ruling::Unverifiable);
    } else if is_meant_here(doc, claim)
        || doc.is_grounded() && !is_common && !claim.context.all().intersects(Cues::HEDGES)
    {
        let count = text::counted(listed.names.len(), runner.noun());
        // A memory that is kept in a repository often speaks of others too.
        (
            new(is_meant_here(doc, claim)
                && !(doc.is_memory()
                    && doc.file.tracked
                    && text::nearest(name, listed.names.iter().map(String::as_str)).is_none()))
            .evidence(Evidence::new(format!("it is not among the {count} there")).at(path, None)),
            Vec::new(),
        )
    } else {
        return Some(Ruling::Unverifiable);
    };
    let related: Vec<&String> = added.iter().filter(|it| it.starts_with(name) || added.len() == 1).collect();
    Some(
        match (text::nearest(name, listed.names.iter().map(String::as_str)), &related[..]) {
            (_, [only]) => {
                stale.successor(*only).advice(format!("The same commit added `{only}`; use that if it does the job."))
            }
            (_, [first, second, ..]) => {
                stale.advice(format!("The same commit added `{first}` and `{second}`; use what does the job."))
            }
            (Some(near), _) => stale.successor(near).advice(format!("It may mean `{near}`.")),
            _ => stale.advice(format!("Name a {} that exists, or add this one.", runner.noun())),
        }
        .into(),
    )
}

/// A name that is nowhere today: stale by the removal of `suffixes`, or for being meant here.
fn missing(engine: &Engine, doc: &Doc, claim: &Claim, noun: &str, name: &str, suffixes: &[String]) -> Ruling {
    let new = |proved| {
        Stale::new(proved, format!("the project has no {noun} `{name}`"), format!("{noun} {name}"))
            .advice(format!("Name a {noun} that exists."))
    };
    let removal = suffixes.iter().flat_map(|suffix| engine.history.removals_ending(suffix)).next();
    match removal.as_ref().map(|it| (it, doc.weigh_loss(&it.commit, claim, name, true))) {
        Some((removal, Some(proved))) => {
            new(proved).evidence(removal.commit.proves(format!("`{}` was removed", removal.path))).into()
        }
        None if is_meant_here(doc, claim) && !is_placeholder(name) => {
            new(true).evidence("no manifest or file of the tree defines it").into()
        }
        _ => Ruling::Unverifiable,
    }
}

/// `cargo run --bin x`, `--example x`, `--test x` and `-p x`.
fn cargo_target<'w>(engine: &Engine, doc: &Doc, claim: &Claim, words: &'w [Word]) -> Option<(&'w Word, Ruling)> {
    let crates = || engine.workspace.project.of(Ecosystem::Rust);
    if words[0].text != "cargo"
        || crates().next().is_none()
        || ["update", "install", "tree", "new", "init"].contains(&words[1].text.as_str())
    {
        return None;
    }
    let own = words.split(|word| word.text == "--").next()?;
    let ruled =
        own.windows(2).filter(|pair| !pair[1].text.starts_with(['-', '<', '$', '{', '[', '\''])).filter_map(|pair| {
            let name = pair[1].text.as_str();
            let (noun, table, folder) = match pair[0].text.as_str() {
                "--bin" => ("binary", "/bin", "bin"),
                "--example" => ("example", "/example", "examples"),
                "--test" => ("test", "/test", "tests"),
                "--bench" => ("benchmark", "/bench", "benches"),
                "-p" | "--package" => ("package", "/package", ""),
                _ => return None,
            };
            let declares = |it: &project::Manifest| {
                let mut targets = it.data.pointer(table).and_then(Value::as_array).into_iter().flatten();
                matches!(noun, "binary" | "package") && it.name.as_deref() == Some(name)
                    || targets.any(|target| target["name"] == name)
                    || noun == "package" && it.dependencies.iter().any(|dependency| dependency.name == name)
            };
            let files = if folder.is_empty() {
                vec![format!("{name}/Cargo.toml")]
            } else {
                vec![format!("{folder}/{name}.rs"), format!("{folder}/{name}/main.rs")]
            };
            let holds = crates().any(declares)
                || !folder.is_empty() && files.iter().any(|it| engine.places.ending(it).next().is_some());
            Some((&pair[1], if holds { Ruling::Holds } else { missing(engine, doc, claim, noun, name, &files) }))
        });
    ruled.max_by_key(|(_, ruling)| matches!(ruling, Ruling::Stale(_)))
}

/// `python -m app.cli`, where `app` is the project's.
fn python_module<'w>(engine: &Engine, doc: &Doc, claim: &Claim, words: &'w [Word]) -> Option<(&'w Word, Ruling)> {
    let module = &words.windows(3).find(|it| it[0].text.starts_with("python") && it[1].text == "-m")?[2];
    let path = module.text.replace('.', "/");
    let (top, _) = path.split_once('/').unwrap_or((&path, ""));
    let exists =
        |path: &str| engine.places.ending(path).chain(engine.places.ending(&format!("{path}.py"))).next().is_some();
    let is_ours = ["", "src/"].iter().any(|root| {
        let package = format!("{root}{top}");
        engine.workspace.tree.files_below(&package).any(|(_, file)| file.path.ends_with(".py"))
            || path.contains('/') && engine.history.removal(&format!("{package}/__init__.py")).is_some()
    });
    let files = [format!("{path}.py"), format!("{path}/__main__.py")];
    let is_plain = module.text.split('.').all(crate::extract::markdown::words::is_identifier);
    (is_ours && is_plain).then(|| {
        (
            module,
            if exists(&path) { Ruling::Holds } else { missing(engine, doc, claim, "module", &module.text, &files) },
        )
    })
}
