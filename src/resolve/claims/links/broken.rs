//! The evidence on a link whose target is missing, and where it should lead.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rayon::prelude::*;

use super::{decode, has_scheme, lacks_only_its_hash, topic_of};
use crate::{
    extract::page::{CLAIM_RULES, Cues, Link, LinkKind, words},
    history::{Commit, Fate, Removal},
    paths,
    resolve::{
        claims::{
            Engine,
            doc::Doc,
            moved::{self, Successor},
            places::{is_generic, is_placeholder, is_program_text, only, without_extension},
        },
        mentions::{self, Found},
    },
    role::Role,
    statement::{Fault, Observation, Signs, Specificity, Statement, Stood},
    tree::{Entry, File},
};

/// What would end a link's target, or change its meaning.
const UNSAFE: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'"').add(b'#').add(b'?').add(b'%').add(b'|');

/// A link whose target is missing.
pub struct Broken<'a> {
    pub(super) doc: &'a Doc<'a>,
    pub(super) link: &'a Link,
    /// The target's path as written, at byte `start`.
    pub(super) written: &'a str,
    pub(super) start: u32,
    pub(super) fragment: String,
    pub(super) base: &'a str,
    pub path: String,
    pub(super) in_site: bool,
}

pub fn gather(engine: &Engine, broken: &[Broken]) -> Vec<Statement> {
    let pasts = engine.history.pasts(broken.par_iter().map(|it| it.removal(engine)).collect());
    let in_sites = broken.iter().zip(&pasts).filter(|(it, past)| it.in_site && past.is_none());
    let names = in_sites.flat_map(|(it, _)| [paths::name(&it.path), paths::stem(&it.path)]);
    let names: Vec<&str> = names.filter(|it| !it.is_empty()).collect();
    let configured = mentions::search(engine.inventory, &names, &[], is_program_text);
    let state = |(broken, past): (&Broken, Option<(Removal, Fate)>)| {
        let is_built = broken.is_built(engine, past.is_some());
        let (mut found, successor) =
            broken.by_history(engine, past).unwrap_or_else(|| broken.never_existed(engine, &configured));
        if let Some(successor) = successor {
            found.fault = found.fault.map(|fault| broken.redirect(engine, *fault, successor).into());
        }
        broken.doc.state(broken.link, topic_of(broken.doc, broken.link), found.sign(Signs::GENERATED, is_built))
    };
    broken.par_iter().zip(pasts).map(state).collect()
}

impl Broken<'_> {
    fn removal(&self, engine: &Engine) -> Option<Removal> {
        let as_page = || {
            ["md", "mdx", "rst", "adoc"].iter().find_map(|it| engine.history.removal(&format!("{}.{it}", self.path)))
        };
        let from_former_place = || self.former_paths().find_map(|(_, path)| engine.history.removal(&path));
        engine.history.removal(&self.path).or_else(as_page).or_else(from_former_place)
    }

    /// What the link would mean from the root, if that exists.
    fn as_from_root(&self, engine: &Engine) -> Option<String> {
        let path = paths::join("", &decode(self.written));
        path.filter(|it| !it.is_empty() && *it != self.path && engine.inventory.tree.lookup(it) != Entry::Missing)
    }

    /// What the link meant from each earlier place of its page.
    fn former_paths(&self) -> impl Iterator<Item = (&Commit, String)> {
        let former = self.doc.versions().former.iter().filter(|_| self.base == self.doc.folder);
        let former = former.filter(|(commit, _)| self.doc.change(commit, self.link).stood >= Stood::Subject);
        former.filter_map(|(commit, page)| Some((&**commit, paths::join(paths::parent(page), &decode(self.written))?)))
    }

    fn is_file(&self) -> bool {
        words::has_file_extension(&self.path) && !self.path.ends_with(".html")
    }

    /// Whether it is an address that a site or a server gives meaning to.
    fn is_routed(&self, engine: &Engine) -> bool {
        let has_top = self.path.split('/').next().is_some_and(|top| engine.inventory.tree.is_folder(top));
        let is_address = self.written.starts_with('/') && self.base.is_empty() && self.link.kind == LinkKind::Url;
        is_address && (self.in_site || !self.is_file() || !has_top) || self.in_site && !self.is_file()
    }

    /// A site makes pages of its own, and copies some in before it is built.
    fn is_built(&self, engine: &Engine, has_past: bool) -> bool {
        let is_generated = |path: &str| engine.places.may_be_generated(path);
        self.in_site
            && (is_generated(&self.path)
                || is_generated(&format!("{}.md", self.path))
                || !has_past && paths::join("docs", self.written).is_some_and(|it| is_generated(&it)))
    }

    fn fault(&self, engine: &Engine) -> Fault {
        let message = format!("the link's target `{}` does not exist", self.path);
        Fault::new(message, engine.places.first_missing(&self.path))
            .of_path(&self.path)
            .advice("Correct the link, or remove it.")
    }

    /// Where the tree or its history shows what the link meant.
    fn by_history(&self, engine: &Engine, past: Option<(Removal, Fate)>) -> Option<(Observation, Option<Successor>)> {
        let Self { doc, link, ref path, .. } = *self;
        if let Some(real) = engine.places.in_other_case(path) {
            let message = format!("the link's target `{path}` differs in letter case from the real path");
            let fault = Fault { message, ..self.fault(engine) }.proof(format!("the tree has `{real}`"));
            return Some((Observation::contradicted(fault), Some((real.into(), "rewrite-path"))));
        }
        let exists = |path: &str| matches!(engine.inventory.tree.lookup(path), Entry::File(_) | Entry::Folder(_));
        if let Some((commit, place)) = self.former_paths().find(|(_, path)| exists(path)) {
            let fault = self.fault(engine).proof(commit.proves("this page moved, without its links,"));
            return Some((Observation::missing(fault).change(doc.change(commit, link)), Some((place, "rewrite-path"))));
        }
        let (removal, fate) = past?;
        let (fault, successor) = moved::removed(engine, &removal, &fate);
        let is_built = removal.is_folder && engine.places.may_be_generated(path);
        let found = Observation::missing(fault).change(doc.change(&removal.commit, link));
        let is_implied = paths::extension(&removal.path) != paths::extension(path);
        let as_written = |place: String| if is_implied { without_extension(&place).into() } else { place };
        let successor = successor.map(|(place, fix)| (as_written(place), fix));
        Some((found.sign(Signs::ROUTED, self.is_routed(engine) || is_built), successor))
    }

    fn never_existed(&self, engine: &Engine, configured: &Found) -> (Observation, Option<Successor>) {
        let Self { doc, link, ref path, written, .. } = *self;
        let (fault, from_root) = (self.fault(engine), self.as_from_root(engine));
        if lacks_only_its_hash(engine, doc, written) && !self.in_site {
            let fault = fault.proof("this page has a heading with that anchor").successor(format!("#{written}"));
            return (Observation::contradicted(fault), None);
        }
        if self.is_routed(engine) {
            return (self.misrouted(engine).unwrap_or(Observation::unknown(Signs::ROUTED)), None);
        }
        if let Some(pattern) = engine.inventory.tree.ignores.rule_for(path, false) {
            let fault =
                fault.proof(format!("git ignores it (`{pattern}`), so nobody who clones the repository has it"));
            let is_made = link.context.near().intersects(Cues::CREATE | Cues::OPTIONAL) || !doc.file.tracked;
            let found = Observation::missing(fault.advice("Commit the file, or remove the link."));
            return (found.sign(Signs::GENERATED, is_made), None);
        }
        let successor = from_root.clone().map(|it| (it, "correct-fact")).or_else(|| moved::likely_place(engine, path));
        let is_promised = successor.is_none() && CLAIM_RULES.phrases.promised.is_in(&doc.words(link.passage));
        let is_plain = self.is_plain(engine, configured, from_root.is_some(), successor.is_some());
        let found = Observation::missing(fault.proof(format!("from `{}`, the link leads to nothing", doc.file.path)))
            .specificity(if is_plain { Specificity::Exact } else { Specificity::Distinctive })
            .sign(Signs::ELSEWHERE_IN_TREE, self.is_found_by_its_readers(engine, from_root.is_some()))
            .sign(Signs::GENERATED, doc.page.made.iter().any(|made| made == paths::name(path)))
            .sign(Signs::THIRD_PARTY, successor.is_none() && self.is_in_a_copied_page(engine))
            // A template's links are those of the page that it makes.
            .sign(Signs::PLACEHOLDER, is_promised || doc.page.templated && !self.in_site && successor.is_none());
        (found, successor)
    }

    /// A skill keeps another project's page as a sample, and none of the files that it links to.
    fn is_in_a_copied_page(&self, engine: &Engine) -> bool {
        const MOST_LINKS: usize = 100;
        let doc = self.doc;
        let targets = doc.page.links.iter().take(MOST_LINKS).filter_map(|it| it.destination().split('#').next());
        let mut paths = targets.filter(|it| !it.is_empty() && !has_scheme(it));
        let is_missing = |it: String| engine.inventory.tree.lookup(&it) == Entry::Missing;
        doc.skill.is_some()
            && doc.file.role == Role::Doc
            && paths::stem(&doc.file.path).to_lowercase().contains("readme")
            && doc.skill != Some(doc.folder)
            && paths.all(|it| paths::join(doc.folder, &decode(it)).is_none_or(is_missing))
    }

    /// Agents work from the root, the root's README may be a link to this one, and Obsidian finds a note by its name.
    fn is_found_by_its_readers(&self, engine: &Engine, is_from_root: bool) -> bool {
        let (doc, name) = (self.doc, paths::name(&self.path));
        let is_agents =
            doc.file.role.is_agent_file() || doc.folder.starts_with('.') && !doc.folder.starts_with(".github");
        let is_front_page =
            || doc.is_readme() && engine.inventory.tree.links().any(|it| it == paths::name(&doc.file.path));
        is_from_root && (is_agents || is_front_page())
            || !self.written.contains('/')
                && engine.is_in_a_vault(&doc.file.path)
                && engine.places.ending(name).next().is_some()
    }

    /// False where the link may work in the place where its page is published or installed.
    fn is_plain(&self, engine: &Engine, configured: &Found, is_from_root: bool, has_successor: bool) -> bool {
        let Self { doc, link, ref path, written, in_site, .. } = *self;
        let is_held = |name, is_holder: fn(&File) -> bool| {
            configured.get(name).code.iter().any(|&id| is_holder(&engine.inventory.tree[id]))
        };
        let is_configured = in_site
            && (is_held(paths::name(path), is_program_text)
                || is_held(paths::stem(path), |it| paths::name(&it.path) == "index.html"))
            && engine.places.ending(paths::name(path)).next().is_none();
        let leaves_its_skill = doc.skill.is_some_and(|skill| paths::below(path, skill).is_none());
        // A skill's references are often another project's docs.
        let is_reference = doc.skill.is_some() && doc.file.role == Role::Doc;
        // A registry shows a package's README with its links taken from the repository's root.
        let is_on_a_registry = is_from_root && doc.is_readme() && engine.is_package(doc.folder);
        let names_a_file = self.is_file()
            || written.ends_with('/')
            || is_from_root
            || path.ends_with("LICENSE")
            || link.kind != LinkKind::Url;
        names_a_file
            && !(is_configured
                || is_on_a_registry
                || link.context.sentence.contains(Cues::EXAMPLE)
                    && (is_placeholder(path)
                        || engine.places.first_missing(path) != path
                        || CLAIM_RULES.phrases.example.is_in(&doc.around(link.into()).0))
                || in_site && written.starts_with("../") && !path.ends_with(".md")
                || leaves_its_skill && !(doc.file.path.starts_with('.') && has_successor)
                || is_reference && (leaves_its_skill || is_generic(path)))
    }

    /// A relative address that no way of serving the page leads to, while one page elsewhere has its name.
    fn misrouted(&self, engine: &Engine) -> Option<Observation> {
        let name = Some(paths::name(&self.path)).filter(|it| self.written.starts_with('.') && !is_generic(it))?;
        let pages = engine.places.with_stem(name).iter().filter(|it| matches!(paths::extension(it), "md" | "mdx"));
        let fault = self.fault(engine).proof(format!("the only page of that name is `{}`", only(pages)?));
        Some(Observation::missing(fault).specificity(Specificity::Distinctive))
    }

    fn redirect(&self, engine: &Engine, fault: Fault, (place, fix): Successor) -> Fault {
        let Self { doc, link, written, .. } = *self;
        let in_brackets = doc.text()[..link.start as usize].ends_with('<');
        let keeps = |c: char| {
            link.kind == LinkKind::Include || !written.contains('%') && (!c.is_ascii() || c == ' ' && in_brackets)
        };
        let encode = |c: char| {
            if keeps(c) { c.to_string() } else { utf8_percent_encode(c.encode_utf8(&mut [0; 4]), UNSAFE).to_string() }
        };
        let fault = fault.successor(moved::respell(written, self.base, &place).chars().map(encode).collect::<String>());
        let anchors = engine.inventory.tree.file_id(&place).and_then(|file| engine.anchors(file));
        if anchors.is_some_and(|anchors| !anchors.has(&self.fragment)) {
            return fault.advice(format!("It is now at `{place}`, which has no heading for `#{}`.", self.fragment));
        }
        if link.expanded.is_some() {
            return fault.advice(format!("It is now at `{place}`."));
        }
        let mut fault = fault.repair(fix, self.start, written);
        fault.repair.iter_mut().for_each(|repair| repair.edits.extend(self.relabel(engine, &place)));
        fault
    }

    /// The edit to a label that shows the old path.
    fn relabel(&self, engine: &Engine, place: &str) -> Option<(u32, String, String)> {
        let label = self
            .link
            .label
            .as_ref()
            .filter(|it| words::is_path(&it.text) && engine.places.ending(&it.text).next().is_none())?;
        let shown = decode(&label.text);
        let mut bases = [self.base, "", paths::parent(&self.path)].into_iter();
        let base = bases.find(|base| paths::join(base, &shown).as_ref() == Some(&self.path))?;
        let is_whole = shown.contains('/') || base == self.base;
        let new = if is_whole { moved::respell(&label.text, base, place) } else { paths::name(place).into() };
        (new != label.text && words::is_path(&new)).then(|| (label.start, label.text.to_string(), new))
    }
}
