//! Scripts, targets, recipes, services, binaries and modules that a page says to run.

mod broken;
pub mod dispatch;
mod lists;
pub mod prerequisites;
mod request;
mod rules;
mod selected;
mod skills;
mod slashed;
mod targets;

use rayon::prelude::*;

pub use self::rules::COMMAND_RULES;
use self::{
    lists::{List, Lists},
    request::{Request, request},
};
use super::{
    Engine,
    company::{self, Match},
    doc::{Doc, Subject},
    links::sites,
    places::is_placeholder,
    spellings,
};
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        page::{CLAIM_RULES, Cues, Word},
    },
    finding::Evidence,
    inventory::project::Manifest,
    paths,
    role::{Role, Zone},
    statement::{Fault, Observation, Signs, Specificity, Statement, Topic},
    text,
    tree::{Entry, FileId},
};

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let lists = Lists::new(engine);
    let of_page = |doc: &'a Doc<'a>| {
        // The manual of a runner shows its readers' recipes.
        let commands = || doc.commands().filter(|(.., words)| !engine.is_project_name(&words[0].text));
        let asked = commands().filter_map(|(claim, base, words)| {
            let request = request(words)?;
            let subject = doc.word_of(claim, request.name);
            Some((claim, subject, Asked::new(engine, doc, subject, base, request)?.observe(&lists)?))
        });
        let asked: Vec<_> = asked.collect();
        let matches: Vec<_> = asked.iter().map(|(_, subject, found)| (*subject, 0, Match::of(found))).collect();
        let listed = asked.into_iter().zip(company::of(doc, &matches));
        let listed = listed.map(|((_, subject, found), (company, _))| {
            doc.state(as_meant(subject, company.held > 1), Topic::Command, found.company(company))
        });
        let named = commands().flat_map(|(claim, base, words)| targets::gather(engine, doc, claim, base, words));
        listed.chain(named).chain(skills::gather(engine, doc)).collect::<Vec<_>>()
    };
    let mut statements: Vec<Statement> = docs.par_iter().flat_map_iter(of_page).collect();
    statements.extend(slashed::gather(engine, docs).into_iter().chain(selected::gather(engine, docs)));
    statements
}

/// The folders in which a command may be meant to run, the likeliest first. Empty if its `cd` leads out of sight.
pub fn working_folders(engine: &Engine, doc: &Doc, base: &str) -> Vec<String> {
    let is_the_clone = |top: &str| {
        let is_cloned = doc.makes(top) && !engine.inventory.tree.is_folder(top);
        engine.is_project_name(top) || is_cloned && engine.may_be_cloned_as(top)
    };
    let base = base.split_once('/').filter(|(top, _)| is_the_clone(top)).map_or(base, |(_, rest)| rest);
    // A docs site is about the project, not about its own package.
    let own = if sites::root_of(engine, doc).is_some() && !doc.is_readme() { "" } else { doc.folder };
    let from = |base: &str| -> Vec<String> {
        let folders = paths::lineage(own).filter_map(|folder| paths::join(folder, base));
        folders.filter(|folder| engine.inventory.tree.is_folder(folder)).collect()
    };
    // The lines of a block often each start from the root, after one that entered a folder of the tree.
    let restarts = base.match_indices('/').map(|(at, _)| base.split_at(at + 1));
    let restarts =
        restarts.filter(|(_, rest)| !rest.is_empty() && !from(base.split('/').next().unwrap_or_default()).is_empty());
    [base].into_iter().chain(restarts.map(|it| it.1)).map(from).find(|it| !it.is_empty()).unwrap_or_default()
}

/// An example of how to run the project's own things has to work as well.
pub fn as_meant(mut subject: Subject, is_ours: bool) -> Subject {
    if is_ours {
        let context = &mut subject.context;
        [&mut context.sentence, &mut context.lead, &mut context.headings]
            .into_iter()
            .for_each(|it| *it -= Cues::EXAMPLE);
    }
    subject
}

/// The script of a package that a command runs, with its manifest.
pub fn script<'a>(engine: &'a Engine, doc: &Doc, base: &str, words: &[Word]) -> Option<(FileId, &'a Declaration)> {
    let request = request(words).filter(|it| it.runner.owner == "npm" && it.folder.is_none())?;
    let folders = working_folders(engine, doc, base);
    let manifest = folders.iter().find_map(|it| engine.inventory.tree.file_id(&paths::join(it, "package.json")?))?;
    Some((manifest, engine.declared().of_file(manifest).of_kind(Kind::Task).find(|it| it.name == request.name.text)?))
}

/// A request, and where its page puts it.
struct Asked<'a, 'd> {
    engine: &'a Engine<'d>,
    doc: &'a Doc<'d>,
    subject: Subject<'a>,
    request: Request<'a>,
    name: &'a str,
    base: &'a str,
    folders: Vec<String>,
}

impl<'a, 'd> Asked<'a, 'd> {
    fn new(
        engine: &'a Engine<'d>,
        doc: &'a Doc<'d>,
        subject: Subject<'a>,
        base: &'a str,
        request: Request<'a>,
    ) -> Option<Self> {
        let name = request.name.text.split("::").next()?.split('(').next()?;
        let is_a_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && !name.contains(['/', '[', '`', ','])
            && (!name.contains('.') || request.runner.owner == "compose")
            && !name.ends_with([':', '-']);
        let mut folders = working_folders(engine, doc, base);
        if let Some(selected) = request.folder {
            let is_selected = |it: &&Manifest| it.name.as_ref().is_some_and(|it| paths::ends_with(it, selected));
            let by_name = engine.inventory.project.manifests.iter().filter(is_selected).map(|it| it.folder.clone());
            let by_path = folders.iter().filter_map(|folder| paths::join(folder, selected));
            folders = by_path.filter(|it| engine.inventory.tree.is_folder(it)).chain(by_name).collect();
        }
        is_a_name.then_some(Self { engine, doc, subject, request, name, base, folders })
    }

    /// `None` where the name need not be the project's at all.
    fn observe(&self, lists: &Lists) -> Option<Observation> {
        let Self { engine, name, base, ref request, .. } = *self;
        let (all, tree, is_placed) = (lists.of(request.runner), &engine.inventory.tree, request.folder.is_some());
        let above = self.folders.iter().flat_map(|folder| paths::lineage(folder));
        let near: Vec<&List> = above.flat_map(|folder| all.iter().filter(move |list| list.folder == folder)).collect();
        let asked = near.iter().filter(|it| !is_placed || it.folder == near[0].folder);
        let has = |list: &List| list.has(engine, name);
        if asked.clone().any(|list| has(list)) || request.is_open && all.iter().any(has) {
            let broken = || broken::observe(engine, self.doc, self.subject, asked.clone().find(|list| has(list))?);
            let is_ours = self.doc.is_about_us(self.subject.context) || self.doc.is_readme();
            return Some(is_ours.then(broken).flatten().unwrap_or_else(Observation::holds));
        }
        if self.folders.is_empty() || request.is_open && engine.is_dependency(name) {
            return (!request.is_open).then(|| Observation::unknown(Signs::OUT_OF_SIGHT));
        }
        let may_be_meant = |other: &&List| match base {
            "" => tree[other.file].zone >= Zone::Test,
            _ => near.is_empty() || base.contains(&format!("/{}/", paths::name(&other.folder))),
        };
        let is_elsewhere = !is_placed && all.iter().filter(may_be_meant).any(has);
        // Make builds any file that it has a rule for by itself.
        let is_a_file =
            |list: &&List| paths::join(&list.folder, name).is_some_and(|it| tree.lookup(&it) != Entry::Missing);
        let found = match near.first() {
            Some(list) if request.runner.owner == "make" && is_a_file(list) => Observation::unknown(Signs::OPEN_SET),
            Some(list) => asked.clone().find_map(|it| self.removed(it)).or_else(|| self.never_listed(list))?,
            None => self.list_removed().or_else(|| self.no_list(all))?,
        };
        let is_common = CLAIM_RULES.common_scripts.contains(name) || request.is_open;
        let found = found
            .specificity(self.specificity(near.first().copied()))
            .sign(Signs::THIRD_PARTY, self.follows_another_clone() || is_elsewhere && is_common)
            .sign(Signs::ELSEWHERE_IN_TREE, is_elsewhere)
            .sign(Signs::PLACEHOLDER, is_placeholder(name) || self.is_a_setting())
            .sign(Signs::OPEN_SET, name == "start" && self.starts_by_default());
        Some(found)
    }

    fn specificity(&self, list: Option<&List>) -> Specificity {
        let (doc, context) = (self.doc, self.subject.context);
        // A published package's README shows its users' scripts too.
        let is_published = |it: &Manifest| {
            list.is_some_and(|list| list.file == it.file)
                && it.data["private"] != true
                && ["main", "exports", "bin"].iter().any(|key| !it.data[key].is_null())
        };
        let is_in_its_readme = doc.is_readme()
            && list.is_some_and(|it| it.folder == doc.folder)
            && !context.all().intersects(Cues::ELSEWHERE | Cues::EXAMPLE);
        let is_our_skill = doc.file.role == Role::Skill && doc.file.path.starts_with('.');
        let is_ours = doc.is_about_us(context) || doc.is_readme() || is_our_skill || self.request.folder.is_some();
        if list.is_none() && !doc.is_about_us(context) {
            Specificity::Common
        } else if is_in_its_readme && !self.engine.inventory.project.manifests.iter().any(is_published) {
            Specificity::Exact
        } else if is_ours || !CLAIM_RULES.common_scripts.contains(self.name) {
            Specificity::Distinctive
        } else {
            Specificity::Common
        }
    }

    /// Whether the page also gives the command in quotes, as the value of some setting.
    fn is_a_setting(&self) -> bool {
        self.request.runner.programs.iter().any(|it| self.doc.text().contains(&format!("\"{it} {}\"", self.name)))
    }

    /// With no such script, npm starts `server.js`.
    fn starts_by_default(&self) -> bool {
        let servers = self.folders.iter().filter_map(|it| paths::join(it, "server.js"));
        self.request.runner.owner == "npm"
            && servers.into_iter().any(|it| self.engine.inventory.tree.file_id(&it).is_some())
    }

    /// Whether a block just above has cloned some other repository, in which the reader now is.
    fn follows_another_clone(&self) -> bool {
        const REACH: u32 = 25;
        let line = self.subject.line;
        let mut above = (line.saturating_sub(REACH).max(1)..line).rev().map(|line| self.doc.lines().get(line));
        let url = above.find_map(|line| line.split_once("git clone ")?.1.split(' ').find(|word| word.contains('/')));
        let name = url.map(|url| paths::name(url.trim_end_matches(['`', '/'])).trim_end_matches(".git"));
        name.is_some_and(|name| !is_placeholder(name) && !self.engine.may_be_cloned_as(name))
    }

    fn fault(&self, path: &str) -> Fault {
        let (noun, name) = (&self.request.runner.noun, self.name);
        Fault::new(format!("`{path}` has no {noun} `{name}`"), format!("{path} {name}"))
            .advice(format!("Name a {noun} that exists, or add this one."))
    }

    fn was_in(&self, declared: &Declarations) -> bool {
        lists::names(declared, self.request.runner).any(|it| it == self.name)
    }

    fn removed(&self, list: &List) -> Option<Observation> {
        let (path, runner) = (self.engine.inventory.path(list.file), self.request.runner);
        let ending = self.doc.ending(self.subject, (path, self.name), |declared| self.was_in(declared))?;
        let is_new =
            |name: &&str| lists::names(&ending.before, runner).all(|it| it != *name) && list.has(self.engine, name);
        let added: Vec<&str> = lists::names(&ending.after, runner).filter(is_new).collect();
        let related: Vec<&str> =
            added.iter().copied().filter(|it| it.starts_with(self.name) || added.len() == 1).collect();
        let fault =
            self.fault(path).proof(ending.commit.proves(format!("the {} was removed", runner.noun)).at(path, None));
        let fault = match related[..] {
            [only] => {
                fault.successor(only).advice(format!("The same commit added `{only}`; use that if it does the job."))
            }
            [first, second, ..] => {
                fault.advice(format!("The same commit added `{first}` and `{second}`; use what does the job."))
            }
            [] => fault.maybe(self.nearest(list)),
        };
        Some(Observation::unlisted(fault).change(ending.change))
    }

    fn nearest<'l>(&self, list: &List<'l>) -> Option<&'l str> {
        spellings::near(self.name, lists::names(list.declared, list.runner))
    }

    fn never_listed(&self, list: &List) -> Option<Observation> {
        let (path, runner) = (self.engine.inventory.path(list.file), self.request.runner);
        let count = text::counted(lists::names(list.declared, runner).count(), &runner.noun);
        let near = (!self.request.is_open).then(|| self.nearest(list))?;
        let fault = self.fault(path).proof(Evidence::new(format!("it is not among the {count} there")).at(path, None));
        Some(Observation::unlisted(fault.maybe(near)).sign(Signs::NEAR_NAME, near.is_some()))
    }

    /// The file that had the name is gone.
    fn list_removed(&self) -> Option<Observation> {
        let (history, runner) = (&self.engine.history, self.request.runner);
        let places =
            self.folders.iter().flat_map(|folder| runner.files.iter().filter_map(move |it| paths::join(folder, it)));
        places.into_iter().find_map(|path| {
            let step = history.steps(&path).next().filter(|step| step.new.is_none())?;
            self.was_in(&*history.declarations(&path, step.old.as_deref()?)?).then(|| {
                let fault = self.fault(&path).proof(step.commit.proves(format!("`{path}` was removed")));
                Observation::missing(fault).change(self.doc.change(&step.commit, self.subject))
            })
        })
    }

    /// No file at or above the folder lists anything for this runner.
    fn no_list(&self, all: &[List]) -> Option<Observation> {
        let (runner, name) = (self.request.runner, self.name);
        let fault =
            Fault::new(format!("the project has no {} `{name}`", runner.noun), format!("{} {name}", runner.noun))
                .advice(format!("Name a {} that exists, or add this one.", runner.noun));
        let found = match all.iter().filter(|it| self.engine.inventory.tree[it.file].zone == Zone::Own).count() {
            0 => Observation::missing(fault.proof(format!("no file lists any {}", runner.noun)))
                .sign(Signs::TRANSIENT, true),
            count => Observation::unlisted(
                fault.proof(format!("it is in none of the {} that list them", text::counted(count, "file"))),
            ),
        };
        // CMake and Autotools write the Makefile.
        let is_made = runner.files.iter().any(|it| self.engine.places.may_be_generated(it))
            || runner.made_from.iter().any(|it| self.engine.places.ending(it).next().is_some());
        (!self.request.is_open).then(|| found.sign(Signs::GENERATED, is_made))
    }
}
