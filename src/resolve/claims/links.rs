//! `drift/broken-link`: links, images and wiki links with no target.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use rayon::prelude::*;

use super::{
    Engine, Judged, Ruling, Stale, Topic, anchors,
    doc::{Doc, Said},
    line_refs, moved,
    places::is_placeholder,
    sites, wiki,
};
use crate::{
    discover::{Entry, FileId},
    extract::markdown::{Cues, Link, words},
    finding::Verdict,
    paths,
    verify::{
        disk::{self, Presence},
        history::{Fate, Removal},
    },
};

/// What would end a link's target, or change its meaning.
const UNSAFE: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'"').add(b'#').add(b'?').add(b'%').add(b'|');

/// A link whose target is missing.
pub struct Broken<'a> {
    doc: &'a Doc<'a>,
    link: &'a Link,
    /// The target without its fragment, as written.
    written: &'a str,
    fragment: String,
    base: &'a str,
    pub path: String,
    in_site: bool,
}

#[derive(Default)]
pub struct Links<'a> {
    pub judged: Vec<Judged>,
    pub broken: Vec<Broken<'a>>,
    /// Each link that resolves, as `(page, file)`.
    pub named: Vec<(FileId, FileId)>,
}

pub fn decode(written: &str) -> String {
    percent_decode_str(&moved::unescape(written)).decode_utf8_lossy().replace("&amp;", "&")
}

pub fn has_scheme(target: &str) -> bool {
    let scheme = target.split_once(':').map(|(scheme, _)| scheme);
    target.starts_with("//")
        || scheme.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte)))
}

pub fn read_page<'a>(engine: &Engine, doc: &'a Doc<'a>) -> Links<'a> {
    let mut links = Links::default();
    let site = sites::root_of(engine, doc);
    let is_form = doc.file.path.to_lowercase().contains("template");
    for link in
        doc.page.links.iter().filter(|link| !doc.is_record && !is_form && (link.wiki || !has_scheme(&link.target)))
    {
        let (written, fragment) = link.target.split_once('#').unwrap_or((&link.target, ""));
        let written = written.split('?').next().unwrap_or_default();
        let rule = |ruling: Ruling| doc.rule(topic_of(doc, &link.target), link.line, link.start, &link.target, ruling);
        if doc.standing.is_some_and(|it| it.index)
            && written.ends_with(".md")
            && !written.starts_with("..")
            && !written.starts_with('/')
            || link.wiki && doc.standing.is_some_and(|it| it.index)
        {
            continue;
        }
        if link.wiki {
            links.judged.extend(wiki::judge(engine, doc, link).map(rule));
            continue;
        }
        let (plain, base) = (decode(written), if written.starts_with('/') { "" } else { doc.folder });
        let plain = words::split_citation(&plain).0;
        let target = match paths::join(base, plain) {
            _ if written.is_empty() => Entry::File(doc.id),
            _ if doc.file.outside => {
                links.judged.push(rule(outside(doc, link, plain)));
                continue;
            }
            // On a forge, `../../issues` climbs out of the files.
            None => Entry::Opaque,
            Some(path) => match engine.workspace.tree.lookup(&path) {
                found @ (Entry::File(_) | Entry::Opaque) => found,
                found => match (sites::route(engine, doc, site, plain), found) {
                    (Some(routed), _) => routed,
                    (None, found @ Entry::Folder(_)) => found,
                    _ if is_stand_in(link, plain)
                        && engine.history.removal(&path).is_none()
                        && !lacks_only_its_hash(engine, doc, plain) =>
                    {
                        continue;
                    }
                    _ => {
                        let (fragment, in_site) = (decode(fragment), site.is_some());
                        links.broken.push(Broken { doc, link, written, fragment, base, path, in_site });
                        continue;
                    }
                },
            },
        };
        if !written.is_empty() {
            links.judged.push(rule(if target == Entry::Opaque { Ruling::Unverifiable } else { Ruling::Holds }));
        }
        let Entry::File(file) = target else { continue };
        links.named.push((doc.id, file));
        let ruled = match words::split_citation(&link.target).1 {
            Some(cited) => line_refs::judge(engine, doc, &link.target, cited, file).map(|ruling| (Topic::Line, ruling)),
            None if fragment.is_empty() || !engine.wants(&[Topic::Anchor]) => None,
            None => {
                let start = link.start + (link.target.len() - fragment.len()) as u32;
                Some((Topic::Anchor, anchors::judge(engine, file, &decode(fragment), fragment, start, site.is_some())))
            }
        };
        links.judged.extend(ruled.map(|(topic, ruling)| doc.rule(topic, link.line, link.start, &link.target, ruling)));
    }
    links
}

fn topic_of(doc: &Doc, target: &str) -> Topic {
    let path = paths::join(paths::parent(&doc.file.path), target);
    let bundled = doc.skill.zip(path).is_some_and(|(skill, path)| {
        paths::below(&path, skill.trim_start_matches('/')).or(paths::below(&path, skill)).is_some()
    });
    if bundled && !target.starts_with('/') { Topic::Resource } else { Topic::Link }
}

/// `[text](url)`, `[x](<file>)` or a domain with no scheme: no file was ever meant.
fn is_stand_in(link: &Link, target: &str) -> bool {
    let is_bare_word = !target.contains(['/', '.']) && target != target.to_uppercase()
        || ["URL", "LINK", "PAGE", "PATH"].iter().any(|it| target.contains(it) && !target.contains('.'));
    let is_host = target.starts_with("www.")
        || target.contains('@')
        || [".com", ".org", ".io", ".dev"]
            .iter()
            .any(|it| target.split('/').next().is_some_and(|host| host.ends_with(it)));
    let shows_syntax = link.context.sentence.intersects(Cues::EXAMPLE | Cues::QUOTED)
        || !words::has_file_extension(target)
        || target.contains("path/to");
    is_bare_word
        || is_host
        || target.contains(['{', '$', '<', '*', '%', '[', '…'])
        || target.contains("...")
        || is_placeholder(target) && shows_syntax
}

/// `[Quick start](quick-start)`, on the page that has that heading.
fn lacks_only_its_hash(engine: &Engine, doc: &Doc, target: &str) -> bool {
    target.contains('-') && engine.anchors(doc.id).is_some_and(|anchors| anchors.has(target))
}

/// A link in a file of the user's home is followed on the disk.
fn outside(doc: &Doc, link: &Link, target: &str) -> Ruling {
    let path = doc.file.disk.with_file_name("").join(target);
    match disk::presence(&path) {
        Presence::Present => Ruling::Holds,
        Presence::Absent { deepest }
            if !super::outside::is_absolute(target)
                && !is_stand_in(link, target)
                && (doc.skill.is_some() || target.ends_with(".md") && path.parent() == Some(&deepest)) =>
        {
            Stale::new(true, format!("`{target}` does not exist"), path.to_string_lossy())
                .evidence(format!("nothing has this path beside `{}`", doc.file.path))
                .advice("Correct the link, or remove it.")
                .into()
        }
        _ => Ruling::Unverifiable,
    }
}

pub fn judge_broken(engine: &Engine, broken: &[Broken]) -> Vec<Judged> {
    let removals: Vec<Option<Removal>> = broken.par_iter().map(|it| it.removal(engine)).collect();
    let mut fates = engine.history.fates(&removals.iter().flatten().collect::<Vec<_>>()).into_iter();
    let past: Vec<_> = removals.into_iter().map(|removal| removal.and_then(|it| Some((it, fates.next()?)))).collect();
    let judge = |(broken, past): (&Broken, Option<(Removal, Fate)>)| {
        let Broken { doc, link, .. } = broken;
        let ruling = broken.judge(engine, past).map_or(Ruling::Unverifiable, Ruling::from);
        doc.rule(topic_of(doc, &link.target), link.line, link.start, &link.target, ruling)
    };
    broken.par_iter().zip(past).map(judge).collect()
}

impl Broken<'_> {
    fn removal(&self, engine: &Engine) -> Option<Removal> {
        let as_page = || ["md", "mdx"].iter().find_map(|it| engine.history.removal(&format!("{}.{it}", self.path)));
        let from_former_place = || self.former_paths().find_map(|(_, path)| engine.history.removal(&path));
        engine.history.removal(&self.path).or_else(as_page).or_else(from_former_place)
    }

    fn is_from_root(&self, engine: &Engine) -> bool {
        paths::join("", &decode(self.written))
            .is_some_and(|it| !it.is_empty() && it != self.path && engine.workspace.tree.lookup(&it) != Entry::Missing)
    }

    /// What the link meant from each earlier place of its page.
    fn former_paths(&self) -> impl Iterator<Item = (&crate::verify::history::Commit, String)> {
        let former = self.doc.versions().former.iter().filter(|_| !self.written.starts_with('/'));
        let former =
            former.filter(|(commit, _)| self.doc.said_before(commit, self.link.line, self.written) >= Said::Name);
        former.filter_map(|(commit, page)| Some((&**commit, paths::join(paths::parent(page), &decode(self.written))?)))
    }

    fn judge(&self, engine: &Engine, past: Option<(Removal, Fate)>) -> Option<Stale> {
        let Self { doc, link, path, .. } = self;
        let (tree, is_file) = (&engine.workspace.tree, words::has_file_extension(path) && !path.ends_with(".html"));
        let is_routed = self.written.starts_with('/')
            && (self.in_site || !is_file || !tree.is_folder(path.split('/').next()?))
            || self.in_site && !is_file;
        let plain = || {
            Stale::new(true, format!("the link's target `{path}` does not exist"), engine.places.first_missing(path))
                .advice("Correct the link, or remove it.")
        };
        // A site makes pages of its own, and copies some in before it is built.
        let is_built =
            |folder: &str| paths::join(folder, self.written).is_some_and(|it| engine.places.may_be_generated(&it));
        if self.in_site && (engine.places.may_be_generated(path) || is_built("docs") && past.is_none()) {
            return None;
        }
        let page_moved =
            self.former_paths().find(|(_, path)| matches!(tree.lookup(path), Entry::File(_) | Entry::Folder(_)));
        let (stale, successor) = if let Some(real) = engine.places.in_other_case(path) {
            let message = format!("the link's target `{path}` differs in letter case from the real path");
            (
                Stale { message, ..plain() }.evidence(format!("the tree has `{real}`")),
                Some((real.into(), "rewrite-path")),
            )
        } else if let Some((commit, place)) = page_moved {
            (plain().evidence(commit.proves("this page moved, without its links,")), Some((place, "rewrite-path")))
        } else if let Some((removal, fate)) = past {
            let (stale, successor) = moved::removed(engine, doc, &removal, &fate, !is_routed);
            let is_implied = paths::extension(&removal.path) != paths::extension(path);
            (
                stale,
                successor.map(|(place, fix)| {
                    (if is_implied { super::places::without_extension(&place).into() } else { place }, fix)
                }),
            )
        } else if self.is_from_root(engine)
            && (doc.file.role.is_agent_file() || doc.folder.starts_with('.') && !doc.folder.starts_with(".github"))
        {
            // Agents work from the root, and find a path that is written from there.
            return None;
        } else if lacks_only_its_hash(engine, doc, self.written) && !self.in_site {
            return Some(
                plain().evidence("this page has a heading with that anchor").successor(format!("#{}", self.written)),
            );
        } else if is_routed || doc.page.made.iter().any(|made| made == paths::name(path)) {
            return None;
        } else if let Some(pattern) = tree.ignores.rule_for(path, false) {
            let proved = !link.context.near().intersects(Cues::CREATE | Cues::OPTIONAL) && doc.file.tracked;
            let evidence = format!("git ignores it (`{pattern}`), so nobody who clones the repository has it");
            return proved.then(|| plain().evidence(evidence).advice("Commit the file, or remove the link."));
        } else {
            let from_root = paths::join("", &decode(self.written)).filter(|_| self.is_from_root(engine));
            let hedged = link.context.sentence.intersects(Cues::EXAMPLE | Cues::QUOTED)
                || self.in_site && self.written.starts_with("../") && !path.ends_with(".md");
            let is_sure =
                (is_file || self.written.ends_with('/') || from_root.is_some() || path.ends_with("LICENSE")) && !hedged;
            let successor =
                from_root.map(|place| (place, "correct-fact")).or_else(|| moved::likely_place(engine, path));
            let stale = Stale { verdict: if is_sure { Verdict::Violation } else { Verdict::Suspicious }, ..plain() };
            (stale.evidence(format!("from `{}`, the link leads to nothing", doc.file.path)), successor)
        };
        Some(match successor {
            Some((place, fix)) => self.redirect(engine, stale, &place, fix),
            None => stale,
        })
    }

    fn redirect(&self, engine: &Engine, stale: Stale, place: &str, fix: &'static str) -> Stale {
        let Self { doc, link, written, .. } = self;
        let spelled = moved::respell(written, self.base, place);
        let in_brackets = doc.lines().get(link.line).contains(&format!("<{}", link.target));
        let keeps = |c: char| !written.contains('%') && (!c.is_ascii() || c == ' ' && in_brackets);
        let encode = |c: char| {
            if keeps(c) { c.to_string() } else { utf8_percent_encode(c.encode_utf8(&mut [0; 4]), UNSAFE).to_string() }
        };
        let stale = stale.successor(spelled.chars().map(encode).collect::<String>());
        let anchors = engine.workspace.tree.file_id(place).and_then(|file| engine.anchors(file));
        if anchors.is_some_and(|anchors| !anchors.has(&self.fragment)) {
            return stale.advice(format!("It is now at `{place}`, which has no heading for `#{}`.", self.fragment));
        }
        let mut stale = stale.repair(fix, link.start, written);
        if let Some((label, repair)) =
            link.label.as_ref().filter(|it| engine.places.ending(&it.text).next().is_none()).zip(stale.repair.as_mut())
        {
            let shown = decode(&label.text);
            let base = [self.base, "", paths::parent(&self.path)]
                .into_iter()
                .find(|base| paths::join(base, &shown).as_ref() == Some(&self.path));
            let new = base.map(|base| {
                if shown.contains('/') || base == self.base {
                    moved::respell(&label.text, base, place)
                } else {
                    paths::name(place).into()
                }
            });
            repair.edits.extend(
                new.filter(|new| *new != label.text && words::is_path(new))
                    .map(|new| (label.start, label.text.to_string(), new)),
            );
        }
        stale
    }
}
