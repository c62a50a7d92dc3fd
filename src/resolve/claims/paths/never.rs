//! Judges by the text alone a path of which history knows nothing.

use super::{Weighed, doubt::Doubt};
use crate::{
    discover::{Entry, Role},
    extract::markdown::{CLAIM_RULES, Cues, Form, Kind, words},
    paths,
    resolve::claims::{
        Engine, Stale, moved, outside,
        places::{is_generic, is_placeholder},
    },
};

impl Doubt<'_> {
    /// The first reading whose top folder exists, and whether its own folder does too.
    pub fn anchored(&self, engine: &Engine) -> Option<(&(String, String), bool)> {
        let tree = &engine.workspace.tree;
        let top = self.path.split('/').next().filter(|_| !self.is_bare());
        // A folder in between is a likely base only if it is a package, or the page itself leads there.
        let is_base = |base: &str| {
            let is_package = || engine.workspace.project.manifests.iter().any(|it| it.folder == base);
            base.is_empty()
                || paths::below(self.doc.folder, base).is_none_or(str::is_empty)
                || self.doc.skill == Some(base)
                || is_package()
        };
        let has_folder =
            |(base, path): &&(String, String)| top.is_some() && is_base(base) && tree.is_folder(paths::parent(path));
        let has_top = |(base, _): &&(String, String)| {
            top.and_then(|top| paths::join(base, top)).is_some_and(|it| is_base(base) && tree.is_folder(&it))
        };
        let in_diagram = self.readings.iter().find(|(base, _)| self.in_true_diagram && tree.is_folder(base));
        let strong = self.readings.iter().find(has_folder).or(in_diagram).map(|reading| (reading, true));
        strong.or_else(|| {
            self.readings.iter().find(has_top).filter(|_| self.claim.form != Form::Tree).map(|it| (it, false))
        })
    }

    fn in_wrong_case(&self, missing: &str, real: &str) -> Option<Weighed> {
        let Self { doc, claim, path, .. } = self;
        let is_named_exactly =
            !self.is_bare() || !is_generic(path) && claim.form != Form::Prose && doc.is_about_us(claim.context);
        let is_sure =
            doc.is_grounded() && (claim.form == Form::Run || words::has_file_extension(path) && is_named_exactly);
        let is_plain = !claim.context.sentence.intersects(Cues::HEDGES)
            && !claim.context.all().contains(Cues::EXAMPLE)
            && (claim.form != Form::Tree || self.in_true_diagram);
        let stale = Stale::new(true, format!("`{missing}` differs in letter case from the real path"), missing)
            .evidence(format!("the tree has `{real}`"));
        (is_sure && is_plain).then(|| {
            Weighed::WrongCase(
                self.topic_of(missing),
                self.with_successor(stale, missing, Some((real.into(), "rewrite-path"))),
            )
        })
    }

    /// Whether some reading explains why the path is not here.
    fn is_excused(&self, engine: &Engine) -> bool {
        let (Self { doc, claim, path, .. }, tree) = (self, &engine.workspace.tree);
        let cues = if doc.is_memory() { claim.context.sentence } else { claim.context.all() };
        let is_built = path.split('/').any(|part| CLAIM_RULES.built_folders.contains(part) && !tree.is_folder(part));
        let is_diagram_top = claim.form == Form::Tree
            && matches!(&claim.kind, Kind::Path { base, .. } if base.is_empty())
            && !words::has_file_extension(path);
        let is_in_a_sibling =
            path.starts_with("../") && !self.readings.iter().any(|(_, it)| tree.is_folder(paths::parent(it)));
        let is_product = self.is_bare() && path.starts_with(char::is_uppercase) && path.ends_with(".js");
        let is_suffix = path.starts_with(['.', '_']) && self.is_bare();
        let is_just_words = !words::has_file_extension(path) && !claim.text.ends_with('/');
        // The top folder may be what the repository is called elsewhere.
        let is_below_an_alias = path.split_once('/').is_some_and(|(top, rest)| {
            rest.contains('/') && !tree.is_folder(top) && tree.lookup(rest) != Entry::Missing
        });
        // A path alone above a code block names the file that the reader is to save it as.
        let line = |offset: u32| doc.lines().get(claim.line + offset).trim();
        let is_caption = !doc.is_about_us(claim.context)
            && line(0).len() < claim.text.len() + 12
            && (line(1).starts_with("```") || line(1).is_empty() && line(2).starts_with("```"))
            && !doc.is_code(claim.line);
        // A skill gives the place at which its users will have it.
        let is_installed = doc.skill.is_some_and(|skill| {
            path.starts_with('.')
                && path
                    .split_once(paths::name(skill))
                    .is_some_and(|(_, rest)| tree.lookup(&format!("{skill}{rest}")) != Entry::Missing)
        });
        // `models/routes/views/` lists three folders.
        let is_a_list = claim.text.trim_matches('/').contains('/')
            && !words::has_file_extension(path)
            && self.readings.iter().any(|(base, _)| {
                claim.text.split('/').all(|part| paths::join(base, part).is_some_and(|it| tree.is_folder(&it)))
            });
        cues.intersects(Cues::HEDGES)
            || doc.hedges(path) && !doc.is_about_us(claim.context)
            || is_caption
            || is_a_list
            || is_installed
            || ["new-", "new_"].iter().any(|it| paths::name(path).starts_with(it))
            || claim.form == Form::Snippet
            || is_built
            || is_diagram_top
            || is_in_a_sibling
            || is_product
            || is_suffix
            || is_just_words
            || is_below_an_alias
            || is_placeholder(path)
    }

    /// The path in its skill's folder, if that is where the page means it.
    pub fn bundled(&self, engine: &Engine) -> Option<&str> {
        let is_folder = |path: &str| engine.workspace.tree.is_folder(path);
        let skill =
            self.doc.skill.filter(|skill| outside::is_bundled(&self.path, self.claim.form, is_folder, skill))?;
        self.readings.iter().find(|(base, _)| base == skill).map(|(_, path)| path.as_str())
    }

    /// The path that is meant, and whether its absence is proof.
    fn meant(&self, engine: &Engine) -> Option<(&str, bool)> {
        let Self { doc, claim, path, .. } = self;
        if let Some(missing) = self.bundled(engine) {
            // The skill's other pages teach, and show scripts that their reader is to have.
            let (is_main, has_folder) =
                (doc.file.role == Role::Skill, engine.workspace.tree.is_folder(paths::parent(missing)));
            let marks = [is_main, has_folder, path.starts_with("reference")];
            return Some((missing, marks.into_iter().filter(|&mark| mark).count() >= 2));
        }
        let (is_ours, is_run, is_file) =
            (doc.is_about_us(claim.context), claim.form == Form::Run, words::has_file_extension(path));
        let anchor = self.anchored(engine);
        let ((_, missing), has_folder) = anchor.or_else(|| Some((self.readings.last()?, false)))?;
        let has_namesake = moved::likely_place(engine, missing).is_some();
        // With no folder of this tree in it, a path is as often a dependency's, a product's name or a tool's output.
        let is_own_name = self.is_bare()
            && match paths::extension(path) {
                "toml" | "yaml" | "yml" => doc.file.role == Role::Instruction,
                extension => {
                    CLAIM_RULES.authored_extensions.contains(extension)
                        && (paths::stem(path).contains(['_', '-', '.'])
                            || extension != "js" && !doc.is_memory()
                            || path.starts_with(char::is_uppercase))
                }
            };
        let is_told = is_ours
            && !(doc.is_memory() && doc.file.tracked && !has_namesake)
            && is_file
            && matches!(claim.form, Form::Listed | Form::Span)
            && (is_own_name || has_namesake);
        if anchor.is_none()
            && (is_generic(path) && self.is_bare()
                || !(is_run && (is_ours || doc.skill.is_some() && !doc.is_shipped_skill() || !self.is_bare())
                    || is_told))
        {
            return None;
        }
        let describes_tree = match claim.form {
            Form::Tree => {
                doc.is_grounded() && (is_ours || doc.is_readme() || doc.skill.is_some() && !doc.is_shipped_skill())
            }
            Form::Argument => doc.is_grounded() && engine.places.namesake(missing).is_some(),
            _ => doc.is_grounded() || is_run && is_ours,
        };
        let is_to_be_run = is_run && (doc.skill.is_some() || doc.is_readme());
        // A diagram often shows what is intended, or what a run leaves behind.
        let is_firm = claim.form != Form::Tree && (has_namesake || is_ours || is_to_be_run);
        let is_instructed = (anchor.is_some() || is_run) && is_file && doc.file.role == Role::Instruction;
        let is_placed = has_folder || is_ours && !self.is_bare() && (has_namesake || is_instructed);
        // People write code and docs, but programs and agents make other files as they run.
        let is_state = is_file
            && !has_namesake
            && !is_run
            && !CLAIM_RULES.authored_extensions.contains(paths::extension(path))
            && !path.split('/').any(|part| part.starts_with("doc"));
        // A memory that is kept in a repository often speaks of other places too.
        let is_hearsay = doc.is_memory()
            && doc.file.tracked
            && !has_namesake
            && !(has_folder && doc.standing.is_some_and(|it| it.index));
        let is_local = is_state || path.starts_with('.') && is_generic(path);
        describes_tree.then_some((
            missing,
            is_placed
                && is_firm
                && (is_file || is_ours && has_namesake)
                && !is_local
                && !doc.hedges(path)
                && !is_hearsay,
        ))
    }

    pub fn never_existed(&self, engine: &Engine) -> Option<Weighed> {
        if let Some((missing, real)) =
            self.readings.iter().find_map(|(_, it)| Some((it, engine.places.in_other_case(it)?)))
        {
            return self.in_wrong_case(missing, real);
        }
        let (missing, proved) = self.meant(engine).filter(|_| !self.is_excused(engine))?;
        let successor = moved::likely_place(engine, missing);
        let cause = engine.places.first_missing(missing);
        let folder = if cause == missing { String::new() } else { format!(", and nor does anything in `{cause}/`") };
        let mut stale = Stale::new(proved, format!("`{missing}` does not exist{folder}"), cause)
            .evidence(match engine.history.gap() {
                None => "nothing in the tree or in its history has this path".into(),
                Some(gap) => format!("nothing in the tree has this path; whether it once did is unknown, as {gap}"),
            })
            .advice("Correct the path, or remove the mention.");
        stale.evidence.extend(successor.iter().map(|(place, _)| format!("the only file like it is `{place}`").into()));
        Some(Weighed::Never(self.topic_of(missing), self.with_successor(stale, missing, successor)))
    }
}
