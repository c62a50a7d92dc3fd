//! `drift/unknown-flag`: flags and subcommands that the project's own programs do not define.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    Engine, Judged, Ruling, Stale, Topic,
    doc::{Audience, Doc},
    names::lost_name,
    places::{is_placeholder, only},
    spellings::restyled,
};
use crate::{
    discover::{FileId, Format, Zone},
    extract::markdown::{CLAIM_RULES, Claim, Cues, Kind, Word, words},
    paths,
    resolve::{
        mentions::{self, Found},
        project::Ecosystem,
    },
    verify::history::{NameRemoval, Usage, usage},
};

const GROUP_FILES: usize = 12;
const MOST_FILES_READ: usize = 100;

/// A flag or a subcommand that a page gives to a program.
struct Given<'a> {
    doc: &'a Doc<'a>,
    claim: &'a Claim,
    word: Word,
    /// `None` for a flag in a code span, which may be any program's.
    program: Option<&'a str>,
    /// The one file that is the program.
    script: Option<FileId>,
    is_first: bool,
    /// The subcommand that this one follows.
    group: Option<&'a str>,
}

/// The commands that installing the project gives.
fn programs<'a>(engine: &Engine<'a>) -> FxHashSet<&'a str> {
    let tree = &engine.workspace.tree;
    let has = |folder: &str, file: &str| paths::join(folder, file).is_some_and(|it| tree.file_id(&it).is_some());
    let mut names = FxHashSet::default();
    for manifest in engine.workspace.project.manifests.iter().filter(|it| tree[it.file].zone == Zone::Own) {
        names
            .extend(["/bin", "/project/scripts", "/tool/poetry/scripts"].iter().flat_map(|table| manifest.keys(table)));
        let binaries = manifest.data["bin"].as_array().into_iter().flatten();
        names.extend(binaries.filter_map(|binary| binary["name"].as_str()));
        let is_program = manifest.data["bin"].is_string()
            || has(&manifest.folder, "src/main.rs") && manifest.data["bin"].is_null()
            || has(&manifest.folder, "main.go");
        names.extend(manifest.name.as_deref().filter(|_| is_program).map(paths::name));
        if manifest.ecosystem == Ecosystem::Go {
            let mains = engine.places.ending("main.go").map(paths::parent);
            names.extend(mains.filter(|folder| paths::name(paths::parent(folder)) == "cmd").map(paths::name));
        }
    }
    names
}

fn given_in<'a>(
    engine: &Engine,
    programs: &FxHashSet<&str>,
    doc: &'a Doc<'a>,
    claim: &'a Claim,
    line: &'a [Word],
) -> Option<Vec<Given<'a>>> {
    let is_launcher = |word: &Word| {
        matches!(
            word.text.as_str(),
            "uv" | "poetry" | "run" | "pipx" | "python" | "python3" | "node" | "tsx" | "-y" | "-m"
        )
    };
    let at = match line[0].text.as_str() {
        "cargo" if line[1].text == "run" && !line.iter().any(|it| it.text == "--example") => {
            line.iter().position(|word| word.text == "--")?
        }
        _ => line.iter().position(|word| !is_launcher(word))?,
    };
    let program = line[at].text.split('@').next()?;
    let script = matches!(paths::extension(program), "py" | "js" | "mjs" | "ts")
        .then(|| engine.workspace.tree.file_id(only(engine.places.ending(program.trim_start_matches("./")))?))
        .flatten();
    if script.is_none() && !programs.contains(paths::name(program)) && program != "--" {
        return None;
    }
    let own = line[at + 1..].split(|word| word.text == "--").next()?;
    let is_command = |word: &&Word| {
        word.text.len() > 2
            && word.text.starts_with(char::is_lowercase)
            && words::is_identifier(&word.text.replace('-', "_"))
    };
    let commands = own.iter().take_while(is_command).take(2).cloned();
    let flags = own.iter().filter_map(|word| {
        let flag = word.text.trim_start_matches('[').split(['=', ']']).next().filter(|flag| words::is_flag(flag))?;
        Some(Word { text: flag.into(), start: word.start + u32::from(word.text.starts_with('[')) })
    });
    let program = Some(if program == "--" { "the program" } else { paths::name(program) });
    Some(
        commands
            .chain(flags)
            .map(|word| Given {
                doc,
                claim,
                is_first: word.start == own[0].start,
                group: own
                    .get(1)
                    .filter(|it| it.start == word.start && !it.text.starts_with('-'))
                    .map(|_| own[0].text.as_str()),
                word,
                program,
                script,
            })
            .collect(),
    )
}

pub fn judge<'a>(engine: &Engine, docs: &'a [Doc<'a>]) -> Vec<Judged> {
    let programs = programs(engine);
    let mut given = Vec::new();
    for (doc, claim) in docs
        .iter()
        .filter(|doc| doc.audience != Audience::Nobody)
        .flat_map(|doc| doc.claims().map(move |claim| (doc, claim)))
    {
        match &claim.kind {
            Kind::Command { words, .. } => {
                given.extend(given_in(engine, &programs, doc, claim, words).into_iter().flatten())
            }
            Kind::Name { .. } if words::is_flag(&claim.text) => {
                given.push(Given {
                    doc,
                    claim,
                    word: Word { text: claim.text.clone(), start: claim.start },
                    program: None,
                    script: None,
                    is_first: false,
                    group: None,
                });
            }
            _ => {}
        }
    }
    given.retain(|it| {
        !matches!(
            it.word.text.as_str(),
            "--help" | "--version" | "help" | "completion" | "--install-completion" | "--show-completion"
        )
    });
    if given.is_empty() {
        return Vec::new();
    }
    let rules = &*CLAIM_RULES;
    let markers = rules.parser_words.iter().chain(&rules.subcommand_words).chain(&rules.open_parser_words).cloned();
    let found = mentions::find(engine.workspace, given.iter().flat_map(Given::spellings).chain(markers));
    let scripts: FxHashSet<FileId> = given.iter().filter_map(|it| it.script).collect();
    let holding = |list: &[String]| -> FxHashSet<FileId> {
        list.iter()
            .flat_map(|word| &found.get(word).code)
            .copied()
            .filter(|&file| {
                (engine.is_own_code(file) || scripts.contains(&file))
                    && engine.workspace.tree[file].format == Format::Code
            })
            .collect()
    };
    let parsers = Parsers {
        files: holding(&rules.parser_words),
        open: holding(&rules.open_parser_words),
        nested: holding(&rules.subcommand_words),
    };
    let (known, unknown): (Vec<&Given>, Vec<&Given>) =
        given.iter().partition(|it| it.is_defined(engine, &found, &parsers));
    let mut names: Vec<String> = unknown.iter().flat_map(|it| it.spellings().take(3)).collect();
    names.sort_unstable();
    names.dedup();
    let removals = engine.history.name_removals(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let judge_unknown = |given: &&Given| {
        let Given { doc, claim, word, program, .. } = given;
        let (name, is_flag) = (word.text.as_str(), word.text.starts_with('-'));
        let message = format!(
            "{} has no {} `{name}`",
            program.map_or("the project".into(), |it| if it.contains(' ') { it.into() } else { format!("`{it}`") }),
            if is_flag { "flag" } else { "subcommand" }
        );
        let removal = given.spellings().take(3).find_map(|spelling| {
            // Alone, a flag is known as ours only by its own spelling.
            removals.get(spelling.as_str()).filter(|it| {
                let was_parser = || mentions_a_parser(&it.before) || is_command_file(&it.path);
                it.usage >= Usage::Quoted && (is_flag && spelling == name || program.is_some() && was_parser())
            })
        });
        let from_group = given.group.filter(|_| removal.is_none()).and_then(|group| {
            let paths = parsers.files.iter().map(|&file| engine.workspace.path(file));
            let mut paths: Vec<&str> = paths.filter(|path| path.split(['/', '.']).any(|part| part == group)).collect();
            paths.sort_unstable();
            paths.into_iter().take(GROUP_FILES).find_map(|path| engine.history.removal_from(path, name, Usage::Quoted))
        });
        let ruling = match removal.or(from_group.as_ref()).filter(|_| is_flag || given.is_first || name.contains('-')) {
            Some(removal) => doc
                .weigh_loss(
                    &removal.commit,
                    claim,
                    name,
                    program.is_some() || claim.form == crate::extract::markdown::Form::Listed,
                )
                .map(|proved| {
                    let mut stale = lost_name(engine, proved, message, name, removal);
                    match stale.successor.take().map(|new| restyled(&new)[0].clone()) {
                        Some(new) => stale.successor(format!("{}{new}", if is_flag { "--" } else { "" })),
                        None => stale,
                    }
                }),
            None if given.is_quoted_somewhere(engine, &found) => None,
            None => given.never_defined(&parsers, &known).map(|proved| {
                Stale::new(proved, message, name)
                    .evidence("no source file that parses arguments holds this name")
                    .advice("Use one that the program's `--help` lists.")
            }),
        };
        doc.rule_on_word(word, Topic::Flag, ruling.map_or(Ruling::Unverifiable, Ruling::from))
    };
    let judge_known = |given: &&Given| {
        let Given { doc, claim, word, .. } = given;
        let moved = given.left_its_group(engine, &parsers).and_then(|removal| {
            let command =
                [given.program, given.group, Some(&word.text)].into_iter().flatten().collect::<Vec<_>>().join(" ");
            let proved = doc.weigh_loss(
                &removal.commit,
                claim,
                &command,
                doc.is_about_us(claim.context) && given.group.is_some(),
            )?;
            Some(lost_name(engine, proved, format!("`{command}` is no longer a command"), &command, &removal))
        });
        match moved {
            Some(stale) => doc.rule_on_word(word, Topic::Flag, stale),
            None => doc.rule(Topic::Flag, claim.line, word.start, &word.text, Ruling::Holds),
        }
    };
    unknown.par_iter().map(judge_unknown).chain(known.par_iter().map(judge_known)).collect()
}

fn mentions_a_parser(text: &str) -> bool {
    crate::extract::mentions::identifiers(text).any(|word| CLAIM_RULES.parser_words.iter().any(|it| it == word))
}

fn is_command_file(path: &str) -> bool {
    matches!(paths::name(paths::parent(path)), "commands" | "command" | "cmd" | "cmds" | "cli")
}

/// The source files that define a command line.
struct Parsers {
    files: FxHashSet<FileId>,
    /// Those that pass on what they do not know.
    open: FxHashSet<FileId>,
    /// Those with subcommands.
    nested: FxHashSet<FileId>,
}

impl Given<'_> {
    /// As written, then as the field, function or variant from which a parser would derive it.
    fn spellings(&self) -> impl Iterator<Item = String> + use<> {
        let name = self.word.text.as_str();
        let [_, snake, pascal, camel] = restyled(name);
        let positive = name.strip_prefix("--no-").map(restyled).into_iter().flatten();
        [name.into(), snake.clone(), pascal, camel, format!("{snake}_command"), format!("{snake}_cmd")]
            .into_iter()
            .chain(positive)
    }

    fn is_defined(&self, engine: &Engine, found: &Found, parsers: &Parsers) -> bool {
        let is_one_word = !self.word.text.trim_start_matches('-').contains('-');
        let counts = |file: &FileId| match self.program {
            None => true,
            Some(_) if is_one_word && !parsers.files.is_empty() => parsers.files.contains(file),
            Some(_) => engine.is_own_code(*file) || self.script == Some(*file),
        };
        if !self.word.text.starts_with('-') && !is_one_word && !parsers.files.is_empty() {
            // Help texts and routes name commands too, so only a parser's own definition or variant counts.
            let defines = |file: &FileId, name: &str| {
                parsers.files.contains(file)
                    && engine
                        .workspace
                        .tree
                        .text(*file)
                        .is_ok_and(|it| usage(it, name) > Some(Usage::Used) || name.starts_with(char::is_uppercase))
            };
            return self.is_a_file(engine)
                || self.spellings().any(|name| found.get(&name).code.iter().any(|file| defines(file, &name)));
        }
        self.is_a_file(engine) || self.spellings().any(|spelling| found.get(&spelling).code.iter().any(counts))
    }

    /// A program that parses its own arguments may keep their names in any file.
    fn is_quoted_somewhere(&self, engine: &Engine, found: &Found) -> bool {
        let name = self.word.text.trim_start_matches('-');
        let mut files = found.get(name).code.iter().filter(|&&file| engine.is_own_code(file)).take(MOST_FILES_READ);
        files
            .any(|&file| engine.workspace.tree.with_text(file, |text| usage(text, name) > Some(Usage::Key)) == Ok(true))
    }

    /// Some frameworks make a subcommand of each file in a folder.
    fn is_a_file(&self, engine: &Engine) -> bool {
        let mut files = self.spellings().take(2).flat_map(|stem| engine.places.with_stem(&stem));
        !self.word.text.starts_with('-') && files.any(|path| is_command_file(path))
    }

    /// The removal of a subcommand from its group's file, or with its own, where the word lives on elsewhere.
    fn left_its_group(&self, engine: &Engine, parsers: &Parsers) -> Option<NameRemoval> {
        let (tree, name) = (&engine.workspace.tree, self.word.text.as_str());
        let removal = match self.group {
            Some(group) => {
                let path = only(
                    engine
                        .places
                        .with_stem(group)
                        .iter()
                        .filter(|it| tree.file_id(it).is_some_and(|it| parsers.files.contains(&it))),
                )?;
                let is_gone = tree
                    .text(tree.file_id(path)?)
                    .is_ok_and(|text| self.spellings().all(|it| usage(text, &it) < Some(Usage::Quoted)));
                is_gone.then(|| engine.history.removal_from(path, name, Usage::Quoted))??
            }
            None if self.is_first && !self.is_a_file(engine) => {
                let files = ["py", "ts", "js", "go", "rs"]
                    .iter()
                    .flat_map(|it| engine.history.removals_ending(&format!("{name}.{it}")));
                files
                    .filter(|it| is_command_file(&it.path) && tree.is_folder(paths::parent(&it.path)))
                    .find_map(|it| engine.history.removal_from(&it.path, name, Usage::Quoted))?
            }
            None => return None,
        };
        let was_moved =
            parsers.files.iter().any(|&file| tree.text(file).is_ok_and(|text| text.contains(&removal.line)));
        let was_command =
            self.group.is_none() || ["ommand", "parser", "Use:"].iter().any(|it| removal.line.contains(it));
        (was_command && !was_moved).then_some(removal)
    }

    /// Whether a name of which history knows nothing is proved wrong (`Some(true)`) or suspicious.
    fn never_defined(&self, parsers: &Parsers, known: &[&Given]) -> Option<bool> {
        let context = self.claim.context;
        let is_ours = |file: &FileId| self.script.is_none_or(|script| script == *file);
        let hedges =
            Cues::PAST | Cues::QUOTED | if self.word.text.starts_with('-') { Cues::empty() } else { Cues::EXAMPLE };
        if self.program.is_none()
            || !parsers.files.iter().any(is_ours)
            || parsers.open.iter().any(is_ours)
            || context.near().intersects(hedges)
            || is_placeholder(&self.word.text)
            || context.sentence.contains(Cues::CREATE)
        {
            return None;
        }
        let is_sentence = matches!(&self.claim.kind, Kind::Command { words, .. } if words.len() > 4 && words.iter().all(|it| !it.text.starts_with('-')));
        let has_known_commands =
            || known.iter().any(|it| it.program == self.program && it.is_first && !it.word.text.starts_with('-'));
        match self.word.text.starts_with('-') {
            true => Some(true),
            false => (self.is_first && !is_sentence && parsers.nested.iter().any(is_ours) && has_known_commands())
                .then_some(false),
        }
    }
}
