//! Which of the project's own programs a command line starts, and with what arguments.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::{
    extract::{
        declarations::{
            Kind,
            commands::{self, Command},
        },
        page::{CLAIM_RULES, Claim, Word},
        usage,
    },
    inventory::project::Ecosystem,
    paths,
    resolve::claims::{
        Engine,
        commands::{COMMAND_RULES, script},
        doc::Doc,
        places::only,
    },
    role::Zone,
    tree::FileId,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Program<'a> {
    /// Empty where a toolchain starts it, and the page does not say which.
    pub name: &'a str,
    /// The one file that is the program.
    pub script: Option<FileId>,
    /// No manifest installs it, so only the words that it is given can show it to be the project's.
    pub is_guessed: bool,
}

pub struct Programs<'a> {
    engine: &'a Engine<'a>,
    installed: FxHashSet<&'a str>,
    trees: OnceLock<Vec<Command<'a>>>,
}

impl Program<'_> {
    /// It is a framework's, to which the project adds subcommands.
    pub fn is_extended(&self) -> bool {
        CLAIM_RULES.extended_programs.contains(self.name)
    }
}

/// The commands that installing or building the project gives.
fn installed<'a>(engine: &Engine<'a>) -> FxHashSet<&'a str> {
    let tree = &engine.inventory.tree;
    let has = |folder: &str, file: &str| paths::join(folder, file).is_some_and(|it| tree.file_id(&it).is_some());
    let manifests = engine.declared().own_files().filter(|(file, _)| !usage::is_source(&tree[*file].path));
    let listed = manifests.flat_map(|(_, it)| it.of_kind(Kind::Command)).filter(|it| it.owner.is_empty());
    let mut names: FxHashSet<&str> = listed.map(|it| paths::stem(&it.name)).collect();
    for manifest in engine.inventory.project.manifests.iter().filter(|it| tree[it.file].zone == Zone::Own) {
        let is_program = manifest.data["bin"].is_string()
            || has(&manifest.folder, "src/main.rs") && manifest.data["bin"].is_null()
            || has(&manifest.folder, "main.go");
        names.extend(manifest.name.as_deref().filter(|_| is_program).map(paths::name));
        if manifest.ecosystem == Ecosystem::Go {
            let mains = engine.places.ending("main.go").map(paths::parent);
            names.extend(mains.filter(|folder| paths::name(paths::parent(folder)) == "cmd").map(paths::name));
        }
    }
    let tools = ["ToolCommandName", "AssemblyName"].into_iter().flat_map(|it| engine.declared().named(it));
    names.extend(tools.filter(|it| it.is_own).filter_map(|it| it.declaration.value.as_deref()));
    // SwiftPM names a program after its folder.
    let targets = tree.folders().filter(|folder| paths::parent(folder) == "Sources").map(paths::name);
    names.extend(targets.filter(|name| !name.contains(char::is_uppercase)));
    names.retain(|name| !is_a_runner(name) || engine.is_project_name(name));
    names
}

/// A wrapper such as `gradlew` passes all that it is given on.
fn is_a_runner(name: &str) -> bool {
    CLAIM_RULES.runners.iter().any(|it| it.programs.iter().any(|it| it == name))
}

fn is_launcher(word: &str) -> bool {
    CLAIM_RULES.launchers.contains(word) || COMMAND_RULES.launchers.contains(word)
}

impl<'a> Programs<'a> {
    pub fn new(engine: &'a Engine<'a>) -> Self {
        Self { engine, installed: installed(engine), trees: OnceLock::new() }
    }

    pub fn trees(&self) -> &[Command<'a>] {
        self.trees.get_or_init(|| commands::joined(&self.engine.declared().by_path()))
    }

    pub fn started(&self, doc: &Doc, claim: &Claim, base: &str, line: &'a [Word]) -> Option<(Program<'a>, &'a [Word])> {
        let after_dashes = || Some(&line[line.iter().position(|word| word.text == "--")? + 1..]);
        let value_of = |flag: &str| line.windows(2).find(|it| it[0].text == flag).map(|it| it[1].text.as_str());
        match (line[0].text.as_str(), line[1].text.as_str()) {
            // In a tutorial these run the reader's code.
            ("cargo" | "dotnet" | "go", _) if !doc.is_about_us(claim.context) && !doc.is_readme() => None,
            ("cargo", "run") if value_of("--example").is_none() => {
                let name = value_of("--bin").or_else(|| only(self.installed.iter().copied()));
                Some((Program { name: name.unwrap_or_default(), script: None, is_guessed: false }, after_dashes()?))
            }
            ("dotnet", "run") => Some((Program { name: "", script: None, is_guessed: true }, after_dashes()?)),
            ("go", "run") => {
                let package = line.get(2).filter(|it| it.text.starts_with('.') || it.text.ends_with(".go"))?;
                let name = paths::name(package.text.trim_end_matches("main.go").trim_end_matches('/'));
                let name = self.installed.get(name).copied();
                Some((Program { name: name.unwrap_or_default(), script: None, is_guessed: name.is_none() }, &line[3..]))
            }
            ("npm" | "pnpm" | "yarn" | "bun", verb) if !usage::is_source(verb) => {
                let at = if verb == "run" { 2 } else { 1 };
                let name = line.get(at)?.text.as_str();
                let own = || Some(&line[at + 1..]).filter(|_| line[0].text != "npm");
                let arguments = after_dashes().or_else(own).filter(|it| !it.is_empty())?;
                let program =
                    if usage::is_source(name) { self.named(doc, name) } else { self.in_task(doc, base, line) };
                Some((program?, arguments))
            }
            _ => {
                let at = line.iter().position(|word| !is_launcher(&word.text))?;
                let is_a_module = at > 0 && line[at - 1].text == "-m";
                let written = line[at].text.rsplit_once('@').filter(|it| !it.0.is_empty());
                let written = written.map_or(line[at].text.as_str(), |it| it.0);
                Some((
                    is_a_module.then(|| self.module(written)).flatten().or(self.named(doc, written))?,
                    &line[at + 1..],
                ))
            }
        }
    }

    fn file(&self, suffix: &str) -> Option<FileId> {
        self.engine.inventory.tree.file_id(only(self.engine.places.ending(suffix.trim_start_matches("./")))?)
    }

    /// `python -m app.cli`
    fn module(&self, name: &'a str) -> Option<Program<'a>> {
        let path = name.replace('.', "/");
        let script = [format!("{path}.py"), format!("{path}/__main__.py")].iter().find_map(|it| self.file(it));
        let is_ours = name.contains('.') || !self.engine.is_dependency(name) && !self.installed.contains(name);
        script.filter(|_| is_ours).map(|_| Program { name, script, is_guessed: !name.contains('.') })
    }

    /// The program to which a package's script hands its arguments.
    fn in_task(&self, doc: &Doc, base: &str, line: &[Word]) -> Option<Program<'a>> {
        let (_, command) = script(self.engine, doc, base, line)?;
        let mut words = command.value.as_deref()?.rsplit(['&', ';', '|']).next()?.split_whitespace().peekable();
        words.next_if(|it| is_launcher(it))?;
        // With a subcommand of its own in the script, the page's words start further down.
        let file =
            only(words.filter(|it| !is_launcher(it) && !it.starts_with('-'))).filter(|it| usage::is_source(it))?;
        self.named(doc, file)
    }

    fn named(&self, doc: &Doc, written: &'a str) -> Option<Program<'a>> {
        let (engine, name) = (self.engine, paths::name(written));
        let sure = Program { name, script: None, is_guessed: false };
        if sure.is_extended() || self.installed.contains(name) && !usage::is_source(name) {
            return Some(sure);
        }
        if let Some(script) = usage::is_source(name).then(|| self.file(written)).flatten() {
            return Some(Program { script: Some(script), ..sure });
        }
        // `npx` runs the one program of a package, whatever that is called.
        let package = engine.inventory.project.manifests.iter().find(|it| it.name.as_deref() == Some(written));
        let bins = package.into_iter().flat_map(|it| engine.declared().of_file(it.file).of_kind(Kind::Command));
        if let Some(bin) = only(bins) {
            return Some(Program { name: &bin.name, ..sure });
        }
        let is_borrowed = written.split('/').any(|part| COMMAND_RULES.borrowed_folders.contains(part));
        if is_borrowed || is_a_runner(name) && !engine.is_project_name(name) {
            return None;
        }
        let is_a_script = |path: &&&str| usage::is_source(path) && matches!(paths::parent(path), "" | "bin" | "exe");
        let script = only(engine.places.with_stem(name).iter().filter(is_a_script));
        let script =
            script.filter(|_| engine.is_part_of_its_name(name)).and_then(|it| engine.inventory.tree.file_id(it));
        let script = script.or_else(|| written.contains('/').then(|| self.file(written)).flatten());
        let is_built = written.contains('/')
            && !written.starts_with(['/', '@'])
            && (!usage::is_source(name) || written.split('/').any(|it| CLAIM_RULES.built_folders.contains(it)));
        let calls_itself_so = || {
            engine.declared().named(name).any(|it| it.kind == Kind::Command && it.owner.is_empty())
                && self.trees().iter().any(|it| it.names.contains(&name) && paths::stem(it.file) != name)
        };
        let is_package = engine.is_package_name(written) || engine.is_project_name(name);
        (script.is_some() || is_built || is_package || doc.makes(name) || calls_itself_so()).then_some(Program {
            name,
            script,
            is_guessed: true,
        })
    }
}
