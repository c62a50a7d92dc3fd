//! `drift/missing-symbol` and `drift/unknown-config-key`: names that the code no longer holds.

use rayon::prelude::*;

use super::{
    Engine, Judged, Ruling, Stale, Topic,
    doc::{Audience, Doc},
    places::{is_placeholder, only},
    spellings::{heads, is_test, is_variable, restyled, tails},
};
use crate::{
    discover::{FileId, Zone},
    extract::{
        markdown::{Claim, Cues, Form, Kind, words},
        mentions::Word,
    },
    paths,
    resolve::{
        mentions::{self, Found},
        project,
    },
    verify::history::{NameRemoval, Usage},
};

struct Name<'a> {
    doc: &'a Doc<'a>,
    claim: &'a Claim,
    owner: &'a str,
    is_call: bool,
}

pub fn judge<'a>(engine: &Engine, docs: &'a [Doc<'a>]) -> Vec<Judged> {
    let claims = docs
        .iter()
        .filter(|doc| doc.audience != Audience::Nobody)
        .flat_map(|doc| doc.claims().map(move |claim| (doc, claim)));
    let names = claims.filter_map(|(doc, claim)| match &claim.kind {
        Kind::Name { owner, arguments } if claim.text.len() > 3 && !claim.text.starts_with('-') => {
            Some(Name { doc, claim, owner, is_call: arguments.is_some() })
        }
        _ => None,
    });
    let names: Vec<Name> = names.collect();
    let found = mentions::find(engine.workspace, names.iter().map(|name| &name.claim.text));
    let (live, lost): (Vec<&Name>, Vec<&Name>) = names.iter().partition(|name| name.is_in(engine, &found));
    let mut texts: Vec<&str> = lost.iter().map(|name| name.claim.text.as_str()).collect();
    texts.sort_unstable();
    texts.dedup();
    let derived = mentions::find(
        engine.workspace,
        texts.iter().flat_map(|text| {
            restyled(text).into_iter().chain(tails(text)).chain(heads(text)).chain([text.to_uppercase()])
        }),
    );
    let removals = engine.history.name_removals(&texts);
    let judge_lost = |name: &&Name| {
        let text = name.claim.text.as_str();
        let in_tests = !found.get(text).code.is_empty();
        let from_file = name.file(engine).and_then(|path| engine.history.removal_from(&path, text, Usage::Field));
        let removal = from_file.as_ref().or(removals.get(text)).filter(|it| it.usage >= Usage::Variable || !in_tests);
        let ruled = match removal {
            Some(removal) if removal.usage >= Usage::Field => name.removed(engine, removal, &derived),
            None if in_tests => Some(Ruling::Holds),
            _ => (name.dropped_dependency(engine).or_else(|| name.removed(engine, removal?, &derived)))
                .or_else(|| name.never_existed(engine, &derived, &live).filter(|_| !in_tests)),
        };
        let is_variable = is_variable(text)
            && removals.get(text).is_none_or(|it| matches!(it.usage, Usage::Variable | Usage::Quoted));
        let topic = if is_variable || name.is_key() && from_file.is_none() { Topic::ConfigKey } else { Topic::Symbol };
        name.doc.rule_on(name.claim, topic, ruled.unwrap_or(Ruling::Unverifiable))
    };
    let judge_live = |name: &&Name| {
        let topic = if is_variable(&name.claim.text) { Topic::ConfigKey } else { Topic::Symbol };
        name.doc.rule_on(name.claim, topic, name.left_its_owner(engine).unwrap_or(Ruling::Holds))
    };
    lost.par_iter().map(judge_lost).chain(live.par_iter().map(judge_live)).collect()
}

impl Name<'_> {
    fn is_in(&self, engine: &Engine, found: &Found) -> bool {
        let counts = |&file: &FileId| {
            engine.is_own_code(file)
                || engine.workspace.tree[file].zone == self.doc.file.zone && self.doc.file.zone != Zone::Own
                || is_test(&self.claim.text) && engine.workspace.tree[file].zone == Zone::Test
        };
        found.get(&self.claim.text).code.iter().any(counts)
    }

    /// Whether it opens a line of settings: `name = 1` or `name: 1`.
    fn is_key(&self) -> bool {
        let rest = || {
            self.doc
                .lines()
                .get(self.claim.line)
                .trim_start()
                .trim_start_matches('"')
                .strip_prefix(self.claim.text.as_str())
        };
        self.claim.form == Form::Snippet
            && self.config_file().is_some()
            && rest().is_some_and(|rest| rest.trim_start_matches([' ', '"']).starts_with(['=', ':']))
    }

    /// The closest path that the page gives in the lines just above.
    fn path_above(&self, lines: u32) -> Option<&Claim> {
        let claims = &self.doc.page.claims;
        let above = claims[..claims.partition_point(|it| it.line <= self.claim.line)].iter().rev().take(60);
        above
            .take_while(|it| it.line + lines >= self.claim.line)
            .find(|it| matches!(it.kind, Kind::Path { .. }) && words::has_file_extension(&it.text))
    }

    fn config_file(&self) -> Option<&Claim> {
        self.path_above(12).filter(|it| matches!(paths::extension(&it.text), "toml" | "yaml" | "yml" | "json" | "ini"))
    }

    /// The file that the page says holds it: `tests/a.py::name`, or for a test the file last named.
    fn file(&self, engine: &Engine) -> Option<String> {
        let written = match words::has_file_extension(self.owner) {
            true => self.owner,
            false => &self.path_above(10).filter(|_| is_test(&self.claim.text))?.text,
        };
        only(engine.places.ending(written))
            .map(Into::into)
            .or_else(|| Some(engine.history.removals_ending(written).into_iter().next()?.path))
    }

    /// Whether code builds the name from a prefix and a field, or by changing its style.
    fn is_derived(&self, engine: &Engine, derived: &Found, by_style: bool) -> bool {
        let name = self.claim.text.as_str();
        let is_known = |word: &String| derived.get(word).code.iter().any(|&file| engine.is_own_code(file));
        // One plain word is in any code base, so it counts only as all that follows a one-word prefix.
        tails(name)
            .filter(|it| words::is_compound(it) || name.matches('_').count() == 1 || name.contains("__"))
            .any(|it| is_known(&it))
            || by_style && restyled(name).iter().chain([&name.to_uppercase()]).any(is_known)
    }

    fn line(&self) -> &str {
        self.doc.lines().get(self.claim.line).trim_start()
    }

    /// Whether the old code's use shows the name to be the project's (`Some(true)`), or only may.
    fn was_ours(&self, engine: &Engine, usage: Usage) -> Option<bool> {
        let Self { doc, claim, .. } = self;
        let (name, about_us) = (claim.text.as_str(), doc.is_about_us(claim.context));
        let (is_listed, in_snippet) = (claim.form == Form::Listed, claim.form == Form::Snippet);
        let is_prefixed = has_own_prefix(engine, name);
        match usage {
            Usage::Defined => {
                let is_type = name.starts_with(char::is_uppercase) && about_us;
                Some(words::is_compound(name) || self.is_call && !in_snippet || is_listed || is_type)
            }
            // Libraries read some variables by themselves once the project stops doing so.
            Usage::Variable if !is_prefixed && ["_PROXY", "_API_KEY"].iter().any(|it| name.ends_with(it)) => {
                about_us.then_some(false)
            }
            Usage::Variable => {
                let is_ours = about_us || doc.is_readme() || is_listed || is_prefixed;
                (is_ours || !in_snippet).then_some(is_ours)
            }
            _ if !words::is_compound(name) => None,
            Usage::Field => {
                let is_declared = !in_snippet || self.line().trim_start_matches("pub ").starts_with(name);
                is_declared.then(|| about_us || doc.is_grounded() || doc.is_readme() || is_listed)
            }
            Usage::Quoted | Usage::Key if is_listed => about_us.then(|| usage == Usage::Quoted || is_variable(name)),
            Usage::Quoted | Usage::Key => (is_prefixed || about_us && !in_snippet).then(|| is_variable(name)),
            Usage::Local => (about_us && !in_snippet).then_some(false),
            Usage::Used => (self.is_call && claim.form == Form::Span && doc.file.role.is_agent_file()).then_some(false),
        }
    }

    /// A code block invents names freely, and one may match by chance what the project once had. `Some(true)` if this
    /// one is surely meant as the project's.
    fn is_meant(&self, engine: &Engine, removal: &NameRemoval) -> Option<bool> {
        let Self { doc, claim, .. } = self;
        let (name, line, about_us) = (claim.text.as_str(), self.line(), doc.is_about_us(claim.context));
        if ["import ", "from ", "use "].iter().any(|it| line.starts_with(it)) {
            return imports_from_us(engine, line, &removal.path).then_some(true);
        }
        let is_own_example = doc.is_readme() && self.is_call && paths::below(&removal.path, doc.folder).is_some();
        if claim.form != Form::Snippet
            || removal.usage == Usage::Variable
            || has_own_prefix(engine, name)
            || is_own_example
        {
            return Some(true);
        }
        let is_its_own =
            ["const ", "let ", "var ", "function "].iter().any(|it| line.starts_with(&format!("{it}{name}")));
        (!is_its_own && about_us).then(|| !claim.context.all().contains(Cues::EXAMPLE))
    }

    /// Whether the code stopped spelling the name because it now derives it.
    fn is_now_derived(&self, engine: &Engine, removal: &NameRemoval, derived: &Found) -> bool {
        let name = self.claim.text.as_str();
        match is_variable(name) {
            _ if removal.renamed.is_some() => false,
            true => {
                removal.usage < Usage::Field
                    && has_own_prefix(engine, name)
                    && engine.builds_variables()
                    && self.is_derived(engine, derived, false)
            }
            false => removal.usage < Usage::Defined && self.is_derived(engine, derived, true),
        }
    }

    fn removed(&self, engine: &Engine, removal: &NameRemoval, derived: &Found) -> Option<Ruling> {
        let name = self.claim.text.as_str();
        let is_ours = self.was_ours(engine, removal.usage)? & self.is_meant(engine, removal)?;
        if !is_ours && !words::is_compound(name) || self.is_now_derived(engine, removal, derived) {
            return None;
        }
        let proved = self.doc.weigh_loss(&removal.commit, self.claim, name, is_ours)?;
        Some(lost_name(engine, proved, format!("`{name}` is no longer in the code"), name, removal).into())
    }

    /// A package that instructions name, and that the manifest has dropped since.
    fn dropped_dependency(&self, engine: &Engine) -> Option<Ruling> {
        let Self { doc, claim, .. } = self;
        let name = claim.text.as_str();
        let is_plain = matches!(claim.form, Form::Span | Form::Listed)
            && self.owner.is_empty()
            && !name.contains(char::is_uppercase)
            && engine.places.with_stem(name).is_empty();
        let roots = engine
            .workspace
            .project
            .manifests
            .iter()
            .filter(|it| is_plain && doc.file.role.is_agent_file() && it.folder.is_empty());
        roots.into_iter().find_map(|manifest| {
            let path = engine.workspace.path(manifest.file);
            let lists = |text: &str| {
                let old = text.contains(name).then(|| project::read(manifest.file, path, manifest.ecosystem, text));
                old.and_then(Result::ok).is_some_and(|old| old.dependencies.iter().any(|it| it.name == name))
            };
            let versions = engine.history.versions(path);
            let (_, commit) = versions.ended(lists)?;
            let proved = doc.weigh_loss(
                commit,
                claim,
                name,
                doc.skill.is_none() || doc.is_grounded() || doc.file.path.starts_with('.'),
            )?;
            let stale = Stale::new(proved, format!("`{name}` is no longer a dependency"), name)
                .evidence(commit.proves(format!("removed from {path}")));
            Some(stale.advice("Name what replaced it, or remove the mention.").into())
        })
    }

    /// Whether it is a member in a code block's copy of one of the project's types.
    fn is_in_copied_type(&self, engine: &Engine) -> bool {
        let (lines, name) = (self.doc.lines(), self.claim.text.as_str());
        let is_member = lines
            .get(self.claim.line)
            .trim_start()
            .strip_prefix(name)
            .is_some_and(|rest| rest.starts_with([':', '?']) || rest.starts_with(" = "));
        let opener = (self.claim.line.saturating_sub(20)..self.claim.line)
            .rev()
            .map(|line| lines.get(line))
            .find(|line| line.starts_with(char::is_alphabetic));
        let mut declared = opener
            .unwrap_or_default()
            .split([' ', '(', ':', '<'])
            .skip_while(|it| !matches!(*it, "class" | "interface" | "struct" | "enum"));
        self.claim.form == Form::Snippet
            && is_member
            && declared.nth(1).is_some_and(|it| engine.definitions().types(it).count() == 1)
    }

    /// `Type.member` or `file.py::name`, where the name lives on but not there.
    fn left_its_owner(&self, engine: &Engine) -> Option<Ruling> {
        let (name, owner) = (self.claim.text.as_str(), self.owner.rsplit(['.', ':']).next()?);
        let file = match words::has_file_extension(self.owner) {
            true => engine.workspace.tree.file_id(only(engine.places.ending(self.owner))?)?,
            false if owner.starts_with(char::is_uppercase) && !engine.definitions().has_member(owner, name) => {
                only(engine.definitions().types(owner))?.0
            }
            false => return None,
        };
        if engine.workspace.facts(file).mentions.in_code(Word::of(name)) {
            return None;
        }
        let (path, is_type) = (engine.workspace.path(file), !words::has_file_extension(self.owner));
        let inherits = is_type && engine.definitions().types(owner).any(|(_, it)| !it.bases.is_empty());
        let removal = engine.history.removal_from(path, name, Usage::Field)?;
        let proved = self.doc.weigh_loss(&removal.commit, self.claim, name, !inherits)?;
        Some(lost_name(engine, proved, format!("`{}` no longer has `{name}`", self.owner), name, &removal).into())
    }

    fn never_existed(&self, engine: &Engine, derived: &Found, live: &[&Name]) -> Option<Ruling> {
        let Self { doc, claim, .. } = self;
        let name = claim.text.as_str();
        if !words::is_compound(name)
            || is_placeholder(name)
            || claim.context.near().intersects(Cues::HEDGES - Cues::OPTIONAL)
            || claim.context.headings.intersects(Cues::HEDGES - Cues::OPTIONAL)
        {
            return None;
        }
        let new = |proved, message| {
            Some(
                Stale::new(proved, message, name)
                    .evidence("no code or configuration in the tree holds this name")
                    .advice("Correct the name, or remove the mention.")
                    .into(),
            )
        };
        if doc.is_about_us(claim.context) && self.is_in_copied_type(engine) {
            return new(false, format!("the real type has no member `{name}`"));
        }
        if self.is_derived(engine, derived, !self.is_call) {
            return None;
        }
        if is_variable(name) && has_own_prefix(engine, name) {
            let text = engine.workspace.tree.text(doc.id).ok()?;
            let is_local = text.contains(&format!("${name}"))
                || text.contains(&format!("${{{name}"))
                || text.contains(&format!("\"{name}\""))
                || text.contains(&format!(".{name}"));
            // Code may fill one part in: `f"APP_MAX_{mode}_MS"`.
            let is_built = heads(name).any(|head| !derived.get(&head).code.is_empty());
            let is_built = is_built || name.ends_with("_FILE");
            return new(claim.form == Form::Listed && !engine.builds_variables(), format!("nothing reads `{name}`"))
                .filter(|_| !is_local && !is_built);
        }
        if self.is_key() {
            let file = self.config_file()?;
            let is_ours = file.text.split(['/', '.']).any(|part| engine.is_project_name(part));
            return new(doc.is_about_us(claim.context), format!("nothing reads the key `{name}`")).filter(|_| is_ours);
        }

        // In a list of the project's own names, one that is not in the code stands out.
        let at = live.partition_point(|it| (it.doc.id, it.claim.line + 4) < (doc.id, claim.line));
        let beside = live[at..].iter().take_while(|it| it.doc.id == doc.id && it.claim.line <= claim.line + 4);
        let neighbours = beside
            .filter(|it| {
                it.claim.form == Form::Listed
                    && !engine.definitions().named(&it.claim.text).is_empty()
                    && words::is_compound(&it.claim.text)
            })
            .count();
        let is_ours = doc.is_about_us(claim.context) && self.owner.is_empty() && claim.form == Form::Listed;
        new(false, format!("`{name}` is not in the code"))
            .filter(|_| is_ours && neighbours >= if self.is_call { 1 } else { 3 })
    }
}

/// Whether an import line names one of the project's packages, or a folder of the file that had the name.
fn imports_from_us(engine: &Engine, line: &str, path: &str) -> bool {
    let module = line
        .rsplit_once("from ")
        .map_or(line, |(_, module)| module)
        .trim_start_matches("use ")
        .trim_start_matches("import ");
    let module = module.trim_start_matches(['"', '\'']).split([' ', '"', '\'', ':']).next().unwrap_or_default();
    let top = module.split(['.', '/']).next().unwrap_or_default();
    let packages = engine.workspace.project.manifests.iter().filter_map(|it| it.name.as_deref());
    matches!(top, "" | "@" | "~" | "crate")
        || path.split(['/', '.']).any(|part| part == top)
        || packages.into_iter().any(|it| paths::below(module, it).is_some() || it.replace('-', "_") == top)
}

/// `ACME_TOKEN` in a project called acme.
fn has_own_prefix(engine: &Engine, name: &str) -> bool {
    let prefixes = name.match_indices('_').map(|(at, _)| name[..at].to_lowercase());
    is_variable(name)
        && prefixes.into_iter().any(|it| engine.is_project_name(&it) || engine.is_project_name(&it.replace('_', "-")))
}

/// The finding for a name that a commit took out of the code.
pub fn lost_name(engine: &Engine, proved: bool, message: String, name: &str, removal: &NameRemoval) -> Stale {
    let in_file = |new: &&String| {
        engine
            .workspace
            .tree
            .file_id(&removal.path)
            .is_some_and(|it| engine.workspace.facts(it).mentions.in_code(Word::of(new)))
    };
    let stale = Stale::new(proved, message, name);
    match removal.renamed.as_ref().filter(in_file) {
        Some(new) => {
            stale.evidence(removal.commit.proves(format!("renamed to `{new}` in {}", removal.path))).successor(new)
        }
        None => stale
            .evidence(removal.commit.proves(format!("removed from {}", removal.path)))
            .advice("Describe what replaced it, or remove the mention."),
    }
}
