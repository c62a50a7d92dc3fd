//! A path of which history knows nothing.

use super::Missing;
use crate::{
    extract::{
        page::{CLAIM_RULES, Cues, Form, Kind, words},
        usage,
    },
    paths,
    resolve::claims::{
        Engine, moved, outside,
        places::{is_generic, is_placeholder},
    },
    role::{self, Role, Zone},
    statement::{Fault, Observation, Signs, Specificity},
    text,
    tree::Entry,
};

impl Missing<'_> {
    /// The first reading whose top folder exists, and whether its own folder does too.
    pub(super) fn anchored(&self, engine: &Engine) -> Option<(&str, bool)> {
        let (tree, is_drawn) = (&engine.inventory.tree, self.claim.form == Form::Tree);
        let top = self.path.split('/').next().filter(|_| !self.is_bare());
        // A folder in between is a likely base only if it is a package, or the page itself leads there.
        let is_base = |base: &str| {
            base.is_empty()
                || paths::below(self.doc.folder, base).is_none_or(str::is_empty)
                || self.doc.skill == Some(base)
                || engine.is_package(base)
        };
        let has_folder = |(base, path): &&(String, String)| {
            (top.is_some() && is_base(base) || self.is_set_out() && self.company.held > 0)
                && tree.is_folder(paths::parent(path))
        };
        let has_top = |(base, _): &&(String, String)| {
            !is_drawn
                && is_base(base)
                && top.and_then(|top| paths::join(base, top)).is_some_and(|it| tree.is_folder(&it))
        };
        let with_folder = self.readings.iter().find(has_folder).map(|(_, path)| (path.as_str(), true));
        with_folder.or_else(|| self.readings.iter().find(has_top).map(|(_, path)| (path.as_str(), false)))
    }

    /// The path in its skill's folder, if that is where the page means it.
    pub(super) fn bundled(&self, engine: &Engine) -> Option<&str> {
        let is_folder = |path: &str| engine.inventory.tree.is_folder(path);
        let skill =
            self.doc.skill.filter(|skill| outside::is_bundled(&self.path, self.claim.form, is_folder, skill))?;
        self.readings.iter().find(|(base, _)| base == skill).map(|(_, path)| path.as_str())
    }

    /// Whether ignore rules or the page's own commands account for it.
    pub(super) fn is_made(&self, engine: &Engine) -> bool {
        let base = if let Kind::Path { base, .. } = &self.claim.kind { base.as_str() } else { "" };
        // A built program bears the name of the folder of its source.
        let is_source_folder =
            |part: &str| self.is_source() && engine.places.ending(part).any(|it| engine.inventory.tree.is_folder(it));
        let is_made = |part: &str| self.doc.makes(part) && !engine.is_project_name(part) && !is_source_folder(part);
        // A diagram's top is in one reading a folder that is not there, and that reading is not meant.
        let drawn = self.anchored(engine).filter(|_| self.claim.form == Form::Tree).map(|(path, _)| path);
        let mut meant = self.readings.iter().map(|(_, path)| path).filter(|path| drawn.is_none_or(|it| it == *path));
        self.path.split('/').chain(base.split('/')).any(|part| !part.is_empty() && is_made(part))
            || meant.any(|path| engine.places.may_be_generated(path))
    }

    /// Whether the word is something else that only looks like a path.
    pub(super) fn is_no_path(&self, engine: &Engine) -> bool {
        let (tree, path) = (&engine.inventory.tree, &self.path);
        let top = path.split('/').next().filter(|_| !self.is_bare()).unwrap_or_default();
        if matches!(paths::extension(top), "com" | "org" | "net" | "io" | "dev" | "ai" | "app")
            || self.written.starts_with('/') && self.claim.text.ends_with('*')
            || self.is_bare()
                && self.claim.form != Form::Tree
                && CLAIM_RULES.working_branches.iter().any(|it| *path == it.trim_end_matches('/'))
        {
            return true;
        }
        if words::has_file_extension(path) {
            let is_product = path.ends_with(".js")
                && (path.starts_with(char::is_uppercase) || engine.is_dependency(paths::stem(path)));
            return self.is_bare()
                && (is_product || path.starts_with(['.', '_']) && !matches!(self.claim.form, Form::Tree | Form::Run));
        }
        // The top of a diagram is what the project is called, and `models/routes/views/` lists three folders.
        let is_top =
            self.claim.form == Form::Tree && matches!(&self.claim.kind, Kind::Path { base, .. } if base.is_empty());
        let lists = |base: &str| path.split('/').all(|it| paths::join(base, it).is_some_and(|it| tree.is_folder(&it)));
        let is_marked = self.written.ends_with('/') || self.claim.form == Form::Tree || path.matches('/').count() > 1;
        let is_marked = is_marked || self.is_a_missing_licence(engine);
        !is_marked || is_top && self.company.held == 0 || self.readings.iter().any(|(base, _)| lists(base))
    }

    /// A README's "see the LICENSE file", where the tree has none under any name.
    fn is_a_missing_licence(&self, engine: &Engine) -> bool {
        self.path == "LICENSE"
            && self.doc.is_readme()
            && self.doc.around(self.claim.into()).1.trim_start().starts_with("file")
            && ["license", "licence", "license-mit", "copying"].iter().all(|it| engine.places.with_stem(it).is_empty())
    }

    /// Whether it is right from some base that the page does not give.
    fn has_another_base(&self, engine: &Engine) -> bool {
        let (tree, path) = (&engine.inventory.tree, &self.path);
        let exists = |path: &str| tree.lookup(path) != Entry::Missing;
        // The top folder may be what the repository is called elsewhere.
        let is_below_an_alias =
            path.split_once('/').is_some_and(|(top, rest)| rest.contains('/') && !tree.is_folder(top) && exists(rest));
        // A skill gives the place at which its users will have it.
        let in_skill = |skill: &str| {
            path.split_once(paths::name(skill)).is_some_and(|(_, rest)| exists(&format!("{skill}{rest}")))
        };
        is_below_an_alias || path.starts_with('.') && self.doc.skill.is_some_and(in_skill)
    }

    /// Whether the page anywhere offers this path as an example, or tells its reader to make it.
    fn is_introduced(&self) -> bool {
        const MOST_COMPARED: usize = 2000;
        let mut same = self
            .doc
            .page
            .claims
            .iter()
            .take(MOST_COMPARED)
            .filter(|it| it.text == self.claim.text && it.start != self.claim.start);
        same.any(|it| it.context.sentence.intersects(Cues::CREATE | Cues::ADD | Cues::EXAMPLE))
    }

    /// The path that is meant, and how surely.
    fn meant(&self, engine: &Engine) -> (&str, Specificity) {
        let (form, is_file) = (self.claim.form, words::has_file_extension(&self.path));
        if let Some(path) = self.bundled(engine) {
            let has_folder = engine.inventory.tree.is_folder(paths::parent(path));
            let is_sure = has_folder || self.path.starts_with("reference");
            return (path, if is_sure { Specificity::Exact } else { Specificity::Distinctive });
        }
        if self.is_a_missing_licence(engine) {
            return (&self.path, Specificity::Exact);
        }
        let anchor = self.anchored(engine);
        let path =
            anchor.map(|(path, _)| path).or(self.readings.last().map(|(_, path)| path.as_str())).unwrap_or_default();
        let has_namesake = is_file && moved::likely_place(engine, path).is_some();
        // Two unknown folders in a row lead into another project.
        let is_far = path[engine.places.first_missing(path).len()..].matches('/').count() > 1;
        let is_marked = matches!(form, Form::Span | Form::Listed | Form::Bold | Form::Run);
        let specificity = match anchor {
            _ if form == Form::Snippet || form == Form::Argument && !has_namesake => Specificity::Common,
            Some((_, true)) if self.is_set_out() && self.company.held < self.company.missing => {
                Specificity::Distinctive
            }
            Some((_, true)) => Specificity::Exact,
            Some(_) if is_file && (!is_far || has_namesake) => Specificity::Exact,
            Some(_) => Specificity::Distinctive,
            None if form == Form::Run && CLAIM_RULES.template_marks.iter().any(|it| self.path.ends_with(it)) => {
                Specificity::Exact
            }
            None if is_marked && engine.places.converted(path).is_some() && paths::extension(path).starts_with('y') => {
                Specificity::Exact
            }
            None if is_far || self.is_bare() && is_generic(&self.path) => Specificity::Common,
            None if form == Form::Run && self.is_source() && self.is_bare() => Specificity::Distinctive,
            None if !self.is_bare() && (form == Form::Run && is_file || has_namesake && is_marked) => {
                Specificity::Exact
            }
            None if is_marked && (self.is_source() || has_namesake) => Specificity::Distinctive,
            None if is_marked && self.written.ends_with('/') && !is_generic(&self.path) => Specificity::Distinctive,
            None if self.written.starts_with("@/") && paths::extension(path) == "md" => Specificity::Distinctive,
            None if self.company.held > 0 => Specificity::Distinctive,
            None => Specificity::Common,
        };
        (path, specificity)
    }

    /// The file beside it whose name is nearly this one, unless the page knows the two apart.
    fn respelled<'e>(&self, engine: &Engine<'e>, path: &str) -> Option<&'e str> {
        let near = self.is_source().then(|| engine.places.resembling(path)).flatten();
        near.filter(|near| !self.doc.text().contains(paths::name(near)))
    }

    pub(super) fn never_existed(&self, engine: &Engine, is_in_code: bool) -> (String, Observation) {
        let tree = &engine.inventory.tree;
        if self.is_short_form {
            return (String::new(), Observation::holds());
        }
        if let Some((path, real)) =
            self.readings.iter().find_map(|(_, it)| Some((it, engine.places.in_other_case(it)?)))
        {
            return (path.clone(), self.in_other_case(path, real));
        }
        let (path, specificity) = self.meant(engine);
        let successor = moved::likely_place(engine, path).filter(|_| specificity > Specificity::Common);
        let cause = engine.places.first_missing(path);
        let folder = if cause == path { String::new() } else { format!(", and nor does anything in `{cause}/`") };
        let mut fault = Fault::new(format!("`{path}` does not exist{folder}"), cause)
            .of_path(&self.path)
            .proof(match engine.history.gap() {
                None => "nothing in the tree or in its history has this path".into(),
                Some(gap) => format!("nothing in the tree has this path; whether it once did is unknown, as {gap}"),
            })
            .advice("Correct the path, or remove the mention.");
        fault.proof.extend(successor.iter().map(|(place, _)| format!("the only file like it is `{place}`").into()));
        let is_built =
            self.path.split('/').any(|part| CLAIM_RULES.built_folders.contains(part) && !tree.is_folder(part));
        // People write code and docs, but programs and agents make other files as they run.
        let is_laid_out = self.claim.form == Form::Tree
            || self.claim.form == Form::Listed && self.written.ends_with('/') && self.company.held > 2;
        let is_written = self.is_source()
            || self.claim.form == Form::Run
            || self.path.starts_with("doc")
            || self.bundled(engine).is_some()
            || is_laid_out && !self.path.contains("/.") && !self.path.starts_with('.');
        // "Run one test" shows the form of the command.
        let is_any_test = self.claim.form == Form::Run && role::zone_of(&self.path) == Zone::Test;
        let is_in_a_sibling =
            self.path.starts_with("../") && !tree.is_folder(paths::parent(path)) && successor.is_none();
        let near = self.respelled(engine, path).filter(|_| successor.is_none());
        let is_near = successor.is_some() || near.is_some();
        let fault = fault.maybe(near.map(paths::name));
        // Two folders may each want a file that is called by one plain word.
        let is_a_guess = text::name_words(paths::stem(path)).nth(1).is_none()
            && !paths::parent(path).is_empty()
            && successor
                .as_ref()
                .is_some_and(|(place, _)| paths::name(paths::parent(place)) != paths::name(paths::parent(path)));
        let mut fault = self.with_successor(fault, path, successor);
        fault.repair.take_if(|_| is_a_guess);
        let found = Observation::missing(fault)
            .specificity(if self.is_no_path(engine) { Specificity::Common } else { specificity })
            .company(self.company)
            .sign(Signs::OUT_OF_SIGHT, is_in_a_sibling)
            .sign(Signs::GENERATED, is_built || self.is_made(engine))
            .sign(
                Signs::PLACEHOLDER,
                is_placeholder(&self.path) || self.doc.file.role != Role::Memory && self.is_introduced(),
            )
            .sign(Signs::MENTIONED, is_in_code)
            .sign(Signs::ELSEWHERE_IN_TREE, self.has_another_base(engine))
            .sign(Signs::NEAR_NAME, is_near)
            .sign(Signs::TRANSIENT, (!is_written || is_any_test) && !is_near);
        (path.into(), found)
    }

    fn in_other_case(&self, path: &str, real: &str) -> Observation {
        let fault = Fault::new(format!("`{path}` differs in letter case from the real path"), path)
            .proof(format!("the tree has `{real}`"));
        let is_file = words::has_file_extension(path);
        let specificity = match self.is_bare() {
            _ if self.claim.form == Form::Prose && (self.is_bare() || !is_file) => Specificity::Common,
            true if is_generic(path) || !is_file => Specificity::Common,
            _ => Specificity::Distinctive,
        };
        let is_run = self.claim.form == Form::Run;
        // `SCRIPTS/run.sh`, where the page says what `SCRIPTS` stands for.
        let top = self.path.split_once('/').map_or("", |(top, _)| top);
        let is_a_variable = top.contains(char::is_uppercase)
            && !top.contains(char::is_lowercase)
            && usage::whole_words(self.doc.text(), top).any(|at| !self.doc.text()[at + top.len()..].starts_with('/'));
        Observation::contradicted(self.with_successor(fault.of_path(path), path, Some((real.into(), "rewrite-path"))))
            .sign(Signs::PLACEHOLDER, is_a_variable)
            .specificity(if is_run { Specificity::Exact } else { specificity })
            .company(self.company)
    }
}
