//! Links, images and wiki links, and the fragments and lines that they point at.

pub mod anchors;
mod broken;
mod forge;
pub mod sites;
mod sources;
mod wiki;

use percent_encoding::percent_decode_str;

pub use self::broken::{Broken, gather};
use self::{
    forge::Lost,
    sources::{Includers, Located},
};
use super::{
    Engine,
    doc::{Doc, Subject},
    line_refs, moved, outside,
    places::is_placeholder,
};
use crate::{
    extract::page::{Cues, Link, LinkKind, Markup, words},
    paths,
    statement::{Fault, Observation, Signs, Specificity, Statement, Topic},
    tree::{Entry, FileId},
    verify::disk::{self, Presence},
};

#[derive(Default)]
pub struct Links<'a> {
    pub statements: Vec<Statement>,
    pub broken: Vec<Broken<'a>>,
    /// The files that the page points its reader to.
    pub named: Vec<FileId>,
    /// The addresses on a forge whose path the tree lacks.
    pub lost: Vec<Lost<'a>>,
    includers: Includers,
}

pub fn decode(written: &str) -> String {
    percent_decode_str(&moved::unescape(written)).decode_utf8_lossy().replace("&amp;", "&")
}

pub fn has_scheme(target: &str) -> bool {
    let scheme = target.split_once(':').map(|(scheme, _)| scheme);
    target.starts_with("//")
        || scheme.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte)))
}

pub fn read_page<'a>(engine: &'a Engine, doc: &'a Doc<'a>) -> Links<'a> {
    let (mut links, site) = (Links::default(), sites::root_of(engine, doc));
    for link in doc.page.links.iter().filter(|link| !is_index_entry(doc, link)) {
        let found = match link.kind {
            LinkKind::Url if has_scheme(link.destination()) => forge::observe(engine, doc, link, &mut links.lost),
            _ if !doc.kind.is_checked() => Some(Observation::default()),
            LinkKind::Wiki => wiki::observe(engine, doc, link),
            LinkKind::Label => Some(label(engine, link)),
            LinkKind::Document | LinkKind::Include if !doc.file.outside => links.take_in(engine, doc, link),
            _ => links.follow(engine, doc, link, site),
        };
        links.statements.extend(found.map(|found| doc.state(link, topic_of(doc, link), found)));
    }
    links
}

/// `memory/index-dangling` holds these against the entries.
fn is_index_entry(doc: &Doc, link: &Link) -> bool {
    let written = link.target.split(['#', '?']).next().unwrap_or_default();
    let is_beside =
        written.ends_with(".md") && !written.starts_with("..") && !written.starts_with('/') && !has_scheme(written);
    doc.standing.is_some_and(|it| it.index) && (is_beside || link.is_wiki())
}

/// A link to a page above the root works only where the repository is checked out inside or beside another.
fn above_the_root(engine: &Engine, doc: &Doc, written: &str, site: Option<&str>) -> Observation {
    let is_there = engine.session.root.join(doc.folder).join(written).exists();
    if is_there || site.is_some() || !doc.file.tracked || !written.ends_with(".md") || written.contains("/blob/") {
        return Observation::unknown(Signs::OUT_OF_SIGHT);
    }
    let fault = Fault::new(format!("the link's target `{written}` lies outside the repository"), written)
        .proof("it climbs above the root, and there is no such file there")
        .advice("Correct the link, or remove it.");
    Observation::missing(fault).specificity(Specificity::Distinctive)
}

fn label(engine: &Engine, link: &Link) -> Observation {
    if engine.labels().contains(&link.destination().to_lowercase()) || sources::is_in_a_docstring(engine, &link.target)
    {
        return Observation::holds();
    }
    let fault = Fault::new(format!("no page has the label `{}`", link.target), link.target.as_str());
    let fault =
        fault.proof("no page of the project defines it").advice("Name a label that exists, or remove the link.");
    let brings_labels = ["intersphinx_mapping", "autosectionlabel"].iter().any(|it| engine.has_word_in_code(it));
    Observation::missing(fault).specificity(Specificity::Distinctive).sign(Signs::OPEN_SET, brings_labels)
}

impl<'a> Links<'a> {
    /// `None` for a link within its page, and for a broken one, which is gathered later.
    fn follow(
        &mut self,
        engine: &Engine,
        doc: &'a Doc<'a>,
        link: &'a Link,
        site: Option<&'a str>,
    ) -> Option<Observation> {
        let target = link.destination().strip_prefix("mdc:").unwrap_or(link.destination());
        let (written, fragment) = target.split_once('#').unwrap_or((target, ""));
        let written = written.split('?').next().unwrap_or_default();
        let base = match link.kind {
            LinkKind::Root => "",
            _ if written.starts_with('/') => "",
            _ => doc.folder,
        };
        let plain = decode(written);
        let plain = words::split_citation(&plain).0;
        if written.is_empty() {
            self.point_into(engine, doc, link, doc.id, site.is_some());
            return None;
        }
        if doc.file.outside {
            return Some(on_disk(doc, link, plain));
        }
        // On a forge, `../../issues` climbs out of the files.
        let Some(path) = paths::join(base, plain) else { return Some(above_the_root(engine, doc, plain, site)) };
        let entry = match engine.inventory.tree.lookup(&path) {
            found @ (Entry::File(_) | Entry::Opaque) => found,
            found => sites::route(engine, doc, site, plain).unwrap_or(found),
        };
        match entry {
            Entry::File(file) => self.point_into(engine, doc, link, file, site.is_some()),
            Entry::Folder(_) => {}
            Entry::Opaque => return Some(Observation::unknown(Signs::OUT_OF_SIGHT)),
            // These markups name their own files with directives, so any other address is of the built site.
            _ if doc.page.markup != Markup::Markdown && (plain.ends_with(".html") || site.is_some()) => {
                return Some(Observation::unknown(Signs::ROUTED));
            }
            _ if is_stand_in(link, plain)
                && engine.history.removal(&path).is_none()
                && !lacks_only_its_hash(engine, doc, plain) =>
            {
                return Some(Observation::unknown(Signs::PLACEHOLDER));
            }
            _ => {
                let (fragment, in_site) = (decode(fragment), site.is_some() && link.kind == LinkKind::Url);
                let start = link.start + (link.destination().len() - target.len()) as u32;
                self.broken.push(Broken { doc, link, written, start, fragment, base, path, in_site });
                return None;
            }
        }
        Some(Observation::holds())
    }

    /// As `follow`, for a page or a file that the docs' build looks for.
    fn take_in(&mut self, engine: &'a Engine, doc: &'a Doc<'a>, link: &'a Link) -> Option<Observation> {
        let (base, written) = match sources::locate(engine, doc, link, &self.includers) {
            Located::Found(Entry::File(file)) => {
                self.point_into(engine, doc, link, file, true);
                return Some(Observation::holds());
            }
            Located::Found(_) | Located::Unknown => return Some(Observation::unknown(Signs::OUT_OF_SIGHT)),
            Located::Missing { base, written } => (base, written),
        };
        let Some(path) = paths::join(base, written) else { return Some(Observation::unknown(Signs::OUT_OF_SIGHT)) };
        let (whole, fragment) = link.destination().split_once('#').unwrap_or((link.destination(), ""));
        let start = link.start + (whole.len() - written.len()) as u32;
        self.broken.push(Broken { doc, link, written, start, fragment: fragment.into(), base, path, in_site: false });
        None
    }

    /// Adds what a link says of the inside of the file that it leads to.
    fn point_into(&mut self, engine: &Engine, doc: &Doc, link: &Link, file: FileId, in_site: bool) {
        self.named.push(file);
        let fragment = link.target.split_once('#').map_or("", |(_, fragment)| fragment);
        let found = match words::split_citation(link.target.trim_start_matches("mdc:")).1 {
            Some(cited) => line_refs::observe(engine, doc, link.into(), cited, file).map(|found| (Topic::Line, found)),
            None if fragment.is_empty() || !engine.wants(&[Topic::Anchor]) => None,
            None => {
                // A partial is shown inside other pages, and a sample on none.
                let is_partial = file == doc.id && in_site && paths::name(&doc.file.path).starts_with('_');
                let found = anchors::observe(engine, doc, link, file, in_site).sign(Signs::OPEN_SET, is_partial);
                Some((Topic::Anchor, found.sign(Signs::PLACEHOLDER, file == doc.id && is_sample(link))))
            }
        };
        self.statements.extend(found.map(|(topic, found)| doc.state(link, topic, found)));
        // `[db.py:12](src/db.py)`
        if let Some((label, cited)) = link.label.as_ref().and_then(|it| Some((it, words::split_citation(&it.text).1?)))
        {
            let subject = Subject { text: &label.text, start: label.start, ..link.into() };
            let found = line_refs::observe(engine, doc, subject, cited, file).filter(|_| fragment.is_empty());
            self.statements.extend(found.map(|found| doc.state(subject, Topic::Line, found)));
        }
    }
}

fn topic_of(doc: &Doc, link: &Link) -> Topic {
    let path = paths::join(paths::parent(&doc.file.path), &link.target);
    let is_bundled = doc.skill.zip(path).is_some_and(|(skill, path)| {
        paths::below(&path, skill.trim_start_matches('/')).or(paths::below(&path, skill)).is_some()
    });
    if is_bundled && link.kind != LinkKind::Root && !link.target.starts_with('/') {
        Topic::Resource
    } else {
        Topic::Link
    }
}

fn is_sample(link: &Link) -> bool {
    link.context.sentence.contains(Cues::EXAMPLE | Cues::QUOTED)
}

/// `[text](url)`, `[x](<file>)` or a domain with no scheme: no file was ever meant.
fn is_stand_in(link: &Link, target: &str) -> bool {
    let is_bare_word = !target.contains(['/', '.']) && target != target.to_uppercase()
        || ["URL", "LINK", "PAGE", "PATH"].iter().any(|it| target.contains(it) && !target.contains('.'));
    let host = target.split('/').next().unwrap_or_default();
    let is_host = target.starts_with("www.")
        || target.contains('@')
        || [".com", ".org", ".io", ".dev"].iter().any(|it| host.ends_with(it));
    let shows_syntax = link.context.sentence.intersects(Cues::EXAMPLE | Cues::QUOTED)
        || !words::has_file_extension(target)
        || target.contains("path/to");
    is_bare_word && link.kind != LinkKind::Document
        || is_sample(link)
        || is_host
        || target.contains(['{', '$', '<', '*', '%', '[', '…'])
        || target.contains("...")
        || target.starts_with('~')
        || is_placeholder(target) && shows_syntax
}

/// `[Quick start](quick-start)`, on the page that has that heading.
fn lacks_only_its_hash(engine: &Engine, doc: &Doc, target: &str) -> bool {
    target.contains('-') && engine.anchors(doc.id).is_some_and(|anchors| anchors.has(target))
}

/// A link in a file of the user's home is followed on the disk.
fn on_disk(doc: &Doc, link: &Link, target: &str) -> Observation {
    let path = doc.file.disk.with_file_name("").join(target);
    let is_beside = |deepest: &std::path::Path| target.ends_with(".md") && path.parent() == Some(deepest);
    match disk::presence(&path) {
        Presence::Present => Observation::holds(),
        Presence::Absent { deepest }
            if !outside::is_absolute(target) && (doc.skill.is_some() || is_beside(&deepest)) =>
        {
            let fault = Fault::new(format!("`{target}` does not exist"), path.to_string_lossy())
                .proof(format!("nothing has this path beside `{}`", doc.file.path))
                .advice("Correct the link, or remove it.");
            Observation::missing(fault).sign(Signs::PLACEHOLDER, is_stand_in(link, target))
        }
        _ => Observation::unknown(Signs::OUT_OF_SIGHT),
    }
}
