//! A store's index: where each of its links leads, which entries it reaches, and where the agent stops reading.

use std::{
    cell::{LazyCell, OnceCell},
    ops::Range,
    sync::LazyLock,
};

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Note, delisted, words::prose_lines};
use crate::{
    discover::{
        agents::{
            Part,
            profile::{self, IndexSpec},
        },
        memory::{Store, entry_link, entry_name},
    },
    extract::{frontmatter, page::Link},
    finding::Evidence,
    history::History,
    inventory::Inventory,
    paths,
    session::Session,
    text::{Lines, letters},
    tree::{Entry, FileId},
};

#[derive(Default)]
pub struct Index {
    pub links: Vec<IndexLink>,
    /// By their place in the store, the entries that nothing leads to. A renamed entry is not among them.
    pub unreached: Vec<usize>,
    /// Of those, the ones that the index once listed, with the change that took each out.
    pub delisted: FxHashMap<usize, Evidence>,
    pub lost: Option<Lost>,
    /// The lines and the UTF-16 units that can be added before the agent's limit.
    pub room: (usize, usize),
}

pub struct IndexLink {
    /// As the index spells it, without a fragment.
    pub written: String,
    pub start: usize,
    pub line: u32,
    pub wiki: bool,
    /// It is a file name with no link around it.
    pub bare: bool,
    pub target: Target,
    /// Its whole line, if that is about nothing else and has nothing below it.
    pub own_line: Option<Range<usize>>,
}

pub enum Target {
    Entry(usize),
    /// Some other file that exists.
    File,
    Unverifiable,
    /// Git shows the rename, or only the letter case differs.
    Renamed(usize, Evidence),
    /// It is gone, and this unlisted entry has its name, title or description.
    Resembles(usize, Evidence),
    Gone,
}

/// The part of an index that its agent drops.
pub struct Lost {
    pub from_line: u32,
    pub lines: usize,
    /// The limit that cut it: `200 lines`.
    pub limit: String,
}

/// Finds entries by the ways in which pages name them.
struct Finder<'a> {
    store: &'a Store,
    by_path: FxHashMap<&'a str, usize>,
    /// By the `letters` of the file stem and of `name`, so that `Deploy steps` is `deploy_steps`.
    by_name: FxHashMap<CompactString, Vec<usize>>,
    /// The same of every file in the store and the tree. A wiki link may mean any of them.
    every_name: OnceCell<FxHashSet<CompactString>>,
}

impl<'a> Finder<'a> {
    fn new(inventory: &Inventory, store: &'a Store, notes: &[Note]) -> Self {
        let mut by_name: FxHashMap<CompactString, Vec<usize>> = FxHashMap::default();
        for (at, ((_, path), note)) in store.entries.iter().zip(notes).enumerate() {
            let aliases = inventory.page(note.file).into_iter().flat_map(|page| &page.aliases).map(|it| it.as_str());
            let names = [paths::stem(path), note.title(inventory)].into_iter().chain(aliases);
            for name in names.map(letters).filter(|name| !name.is_empty()) {
                let named = by_name.entry(name).or_default();
                named.extend((named.last() != Some(&at)).then_some(at));
            }
        }
        Self {
            store,
            by_name,
            every_name: OnceCell::new(),
            by_path: store.entries.iter().enumerate().map(|(at, (_, path))| (&**path, at)).collect(),
        }
    }

    fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(&letters(name)).map_or(&[], Vec::as_slice)
    }

    /// The entry to which a link on a page in `folder` of the store leads.
    fn linked(&self, link: &Link, folder: &str) -> Option<usize> {
        let written = file_part(link);
        match link.is_wiki() {
            true => self.named(paths::name(written).trim_end_matches(".md")).first().copied(),
            false => self.by_path.get(&*paths::join(folder, &decode(written))?).copied(),
        }
    }

    /// The entries that a page leads an agent to: by a link, by name, or by their folder or a pattern.
    fn mentioned(&self, inventory: &Inventory, page: FileId, folder: &str) -> Vec<usize> {
        let links = inventory.page(page).into_iter().flat_map(|page| &page.links);
        let starts: FxHashSet<usize> = links.clone().map(|link| link.start as usize).collect();
        let mut found: Vec<usize> = links.filter_map(|link| self.linked(link, folder)).collect();
        let text = inventory.text(page).unwrap_or_default();
        let words = text.split(|c: char| !c.is_alphanumeric() && !"-_./*".contains(c));
        let mut seen = FxHashSet::default();
        for word in words.filter(|word| word.contains(['.', '/', '_', '-'])) {
            let is_link = starts.contains(&(word.as_ptr().addr() - text.as_ptr().addr()));
            let word =
                word.trim_start_matches("**").trim_end_matches("**").trim_end_matches('.').trim_start_matches("./");
            let prefix = word.split_once('*').map(|(prefix, _)| prefix).or(word.ends_with('/').then_some(word));
            match prefix.filter(|prefix| prefix.len() > 1 && seen.insert(*prefix)) {
                Some(prefix) => found.extend(self.starting_with(prefix)),
                None if is_link => {}
                None => found.extend(self.named(paths::stem(word)).iter().filter(|&&at| {
                    let name = paths::name(&self.store.entries[at].1);
                    name == paths::name(word) || name.strip_suffix(".md") == Some(word)
                })),
            }
        }
        // A name with spaces, or one set in Chinese text, has no word of its own.
        let folded_into_text = text.match_indices(".md").filter(|(end, _)| !text[end + 3..].starts_with(')'));
        for (end, _) in folded_into_text {
            let starts = text[..end].char_indices().rev().take(80).take_while(|(_, c)| !"\n`/[(".contains(*c));
            let is_boundary =
                |&start: &usize| !text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || "_-".contains(c));
            found.extend(
                starts
                    .map(|(start, _)| start)
                    .filter(is_boundary)
                    .filter_map(|start| self.by_path.get(&text[start..end + 3])),
            );
        }
        found
    }

    /// Marks all that these pages, each with its folder, lead to.
    fn spread(&self, inventory: &Inventory, mut waiting: Vec<(FileId, &'a str)>, reached: &mut [bool]) {
        let mut left = reached.iter().filter(|reached| !**reached).count();
        while let Some((page, folder)) = waiting.pop().filter(|_| left > 0) {
            for at in self.mentioned(inventory, page, folder) {
                if !std::mem::replace(&mut reached[at], true) {
                    waiting.push(self.page(at));
                    left -= 1;
                }
            }
        }
    }

    fn page(&self, at: usize) -> (FileId, &'a str) {
        let (file, path) = &self.store.entries[at];
        (*file, paths::parent(path))
    }

    fn starting_with(&self, prefix: &str) -> Range<usize> {
        let start = self.store.entries.partition_point(|(_, path)| path.as_str() < prefix);
        start..start + self.store.entries[start..].partition_point(|(_, path)| path.starts_with(prefix))
    }
}

fn file_part(link: &Link) -> &str {
    link.target.split(['#', '?']).next().unwrap_or_default()
}

fn decode(written: &str) -> String {
    percent_encoding::percent_decode_str(&written.replace('\\', "")).decode_utf8_lossy().into()
}

pub fn resolve(session: &Session, inventory: &Inventory, store: &Store, notes: &mut [Note]) -> Option<Index> {
    let finder = Finder::new(inventory, store, notes);
    for at in 0..notes.len() {
        let links = inventory.page(notes[at].file).into_iter().flat_map(|page| &page.links);
        links
            .filter_map(|link| finder.linked(link, finder.page(at).1))
            .for_each(|cited| notes[cited].is_cited |= cited != at);
    }
    let Some(file) = store.index else {
        let unreached = (0..notes.len()).filter(|&at| !notes[at].is_retired()).collect();
        return store.limits.map(|_| Index { unreached, ..Index::default() });
    };
    let (text, page) = (inventory.text(file)?, inventory.page(file)?);
    let mut reached = vec![false; notes.len()];
    finder.spread(inventory, vec![(file, "")], &mut reached);

    let lines = Lines::new(text);
    let mut per_line: FxHashMap<u32, usize> = FxHashMap::default();
    page.links.iter().for_each(|link| *per_line.entry(link.line).or_default() += 1);
    let is_ours = |link: &&Link| {
        let written = file_part(link);
        link.is_wiki() && !written.is_empty()
            || written.ends_with(".md")
                && !written.trim_start_matches("./").starts_with(['.', '/', '~'])
                && !written.contains(':')
    };
    let is_listed = |link: &&Link| is_ours(link) || finder.linked(link, "").is_some();
    let links = page.links.iter().filter(is_listed).map(|link| IndexLink {
        written: file_part(link).into(),
        start: link.start as usize,
        line: link.line,
        wiki: link.is_wiki(),
        bare: false,
        target: finder.linked(link, "").map_or_else(|| other_target(inventory, &finder, link), Target::Entry),
        own_line: own_line(&lines, link.line).filter(|_| per_line[&link.line] == 1),
    });
    let mut links: Vec<IndexLink> = links.collect();
    let bare = bare_names(inventory, &finder, file, &lines, &links);
    links.extend(bare.into_iter().filter(|it| !per_line.contains_key(&it.line)));
    links.sort_by_key(|link| link.start);
    find_renames(session, inventory, &finder, notes, &lines, &mut links, &mut reached);
    let (lost, room) = measure(text, store.limits.or(*USUAL_LIMITS));
    let told = LazyCell::new(|| named_by_instructions(inventory));
    let is_lost = |&at: &usize| !reached[at] && notes[at].has_text && !told.contains(paths::name(&store.entries[at].1));
    let unreached: Vec<usize> = (0..notes.len()).filter(is_lost).filter(|&at| !notes[at].is_retired()).collect();
    Some(Index { links, delisted: delisted::find(session, inventory, store, &unreached), unreached, lost, room })
}

/// The pages that the instructions name, which an agent finds with no index.
fn named_by_instructions(inventory: &Inventory) -> FxHashSet<&str> {
    let loaded =
        inventory.agents.all.iter().flat_map(|agent| &agent.always_loaded).filter(|it| it.part != Part::Memory);
    let words =
        loaded.flat_map(|it| inventory.agent_text(it.file).split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)));
    words.map(|word| word.trim_end_matches('.')).filter(|word| word.ends_with(".md")).collect()
}

/// The lines such as `- deploy.md: staging first`, where the index lists its entries that way.
fn bare_names(
    inventory: &Inventory,
    finder: &Finder,
    index: FileId,
    lines: &Lines,
    links: &[IndexLink],
) -> Vec<IndexLink> {
    let file_names: LazyCell<FxHashSet<&str>, _> = LazyCell::new(|| {
        let in_tree = inventory.tree.files().iter().map(|file| &*file.path);
        in_tree.chain(finder.store.names.iter().map(String::as_str)).map(paths::name).collect()
    });
    let listed = |number: u32| {
        let line = lines.get(number);
        let name = entry_name(line).filter(|name| !name.contains(['<', '{', '[']))?;
        let target = match finder.by_path.get(name) {
            Some(&at) => Target::Entry(at),
            None if file_names.contains(name) => Target::File,
            None if finder.store.foreign => Target::Unverifiable,
            None => Target::Gone,
        };
        let start = lines.start_of(number) + line.find(name)?;
        let own_line = own_line(lines, number).filter(|_| line.matches(".md").count() == 1);
        Some(IndexLink { written: name.into(), start, line: number, wiki: false, bare: true, target, own_line })
    };
    let all: Vec<(&str, IndexLink)> =
        prose_lines(inventory, index).filter_map(|it| Some((it.heading, listed(it.number)?))).collect();
    // Under another heading, such a list may be of any files.
    let named = all.iter().map(|(_, link)| link).chain(links).filter(|it| matches!(it.target, Target::Entry(_)));
    let listing: FxHashSet<u32> = named.map(|link| link.line).collect();
    let of_entries: FxHashSet<&str> =
        prose_lines(inventory, index).filter(|it| listing.contains(&it.number)).map(|it| it.heading).collect();
    let is_of_entries = |heading: &str| of_entries.contains(heading) || listing.is_empty() && links.is_empty();
    all.into_iter().filter(|(heading, _)| is_of_entries(heading)).map(|(_, link)| link).collect()
}

/// An index whose agent is unknown is held to the limits of the agent whose convention it follows.
static USUAL_LIMITS: LazyLock<Option<&IndexSpec>> =
    LazyLock::new(|| profile::named("claude-code")?.1.memory.iter().find_map(|spec| spec.index.as_ref()));

/// For a link that leads to no entry.
fn other_target(inventory: &Inventory, finder: &Finder, link: &Link) -> Target {
    let (tree, store, path) = (&inventory.tree, finder.store, decode(file_part(link)));
    if link.is_wiki() {
        let all = || {
            let paths = store.names.iter().map(String::as_str).chain(tree.files().iter().map(|file| &*file.path));
            paths.flat_map(|path| [paths::stem(path), paths::name(path)]).map(letters).collect()
        };
        return if finder.every_name.get_or_init(all).contains(&letters(paths::name(&path))) {
            Target::File
        } else {
            Target::Gone
        };
    }
    let inside = paths::join("", &path).unwrap_or_default();
    let in_tree = store.folder.starts_with(&tree.root).then(|| paths::join(&store.path, &inside)).flatten();
    // An agent often links to a file of the project, and resolves it from the project's root.
    match (in_tree.as_ref().map(|path| tree.lookup(path)), tree.lookup(&inside)) {
        _ if store.names.contains(&inside) => Target::File,
        (Some(Entry::File(_)), _) | (_, Entry::File(_)) => Target::File,
        (Some(Entry::Opaque), _) | (_, Entry::Opaque | Entry::Ignored) => Target::Unverifiable,
        (Some(Entry::Ignored), _) if store.index.is_some_and(|index| tree[index].tracked) => Target::Unverifiable,
        _ if store.foreign && inside.contains('/') || inside.contains(['<', '{', '*']) => Target::Unverifiable,
        _ => Target::Gone,
    }
}

fn own_line(lines: &Lines, line: u32) -> Option<Range<usize>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (own, next) = (lines.get(line), lines.get(line + 1));
    let is_continued = !next.trim().is_empty() && (indent(next) > indent(own) || next.starts_with(char::is_alphabetic));
    (entry_link(own).or(entry_name(own)).is_some() && !is_continued)
        .then(|| lines.start_of(line)..lines.start_of(line + 1))
}

/// Pairs each link that leads nowhere with the one unreached entry that it means, or may mean.
fn find_renames(
    session: &Session,
    inventory: &Inventory,
    finder: &Finder,
    notes: &[Note],
    lines: &Lines,
    links: &mut [IndexLink],
    reached: &mut [bool],
) {
    let (store, history) = (finder.store, LazyCell::new(|| History::new(session, &inventory.tree)));
    let is_tracked = store.index.is_some_and(|index| inventory.tree[index].tracked);
    let mut by_description: FxHashMap<CompactString, Vec<usize>> = FxHashMap::default();
    for at in (0..notes.len()).filter(|&at| !reached[at]) {
        by_description.entry(letters(notes[at].front.text("description").unwrap_or_default())).or_default().push(at);
    }
    by_description.remove("");
    let (was_reached, mut renamed) = (reached.to_vec(), Vec::new());
    for link in links.iter_mut().filter(|link| matches!(link.target, Target::Gone)) {
        let (path, line) = (decode(&link.written), lines.get(link.line));
        let by_git = || {
            let old = paths::join(&store.path, &path)? + if link.wiki { ".md" } else { "" };
            let fate = history.fates(&[&history.removal(&old)?]).pop()?;
            let now = fate.now.filter(|_| !fate.doubtful)?;
            let proof = fate.moves.last()?.0.proves(format!("renamed to {now}"));
            Some((*finder.by_path.get(paths::below(&now, &store.path)?)?, proof))
        };
        let only = |candidates: &[usize], shared: &str| {
            let mut free = candidates.iter().filter(|&&at| !was_reached[at]);
            let at = *free.next().filter(|_| free.next().is_none())?;
            let file = inventory.path(notes[at].file);
            Some((at, Evidence::new(format!("this entry has no index line, and the same {shared}")).at(file, None)))
        };
        let label = line.split_once('[').and_then(|(_, rest)| rest.split_once("](")).map_or("", |(label, _)| label);
        let hook = line.rsplit_once(&*link.written).map_or("", |(_, hook)| hook);
        let by_name = only(finder.named(paths::stem(&path)), "name");
        let by_case = || by_name.clone().filter(|(at, _)| store.entries[*at].1.eq_ignore_ascii_case(&path));
        let proved = is_tracked.then(by_git).flatten().or_else(by_case);
        let alike = || {
            let by_title = by_name.or_else(|| only(finder.named(label), "title"));
            by_title.or_else(|| only(by_description.get(&letters(hook))?, "description"))
        };
        let found = proved.map(|(at, proof)| (at, Target::Renamed(at, proof)));
        if let Some((at, target)) = found.or_else(|| alike().map(|(at, sign)| (at, Target::Resembles(at, sign)))) {
            (reached[at], link.target) = (true, target);
            renamed.push(finder.page(at));
        }
    }
    finder.spread(inventory, renamed, reached);
}

/// What the agent drops, and the room that is left. It counts after removing frontmatter and block comments.
fn measure(text: &str, limits: Option<&IndexSpec>) -> (Option<Lost>, (usize, usize)) {
    let limit = |pick: fn(&IndexSpec) -> Option<usize>| limits.and_then(pick).unwrap_or(usize::MAX);
    let (max_lines, max_size) = (limit(|it| it.max_lines), limit(|it| it.max_size));
    let body = text[frontmatter::parse(text).body..].trim_start();
    let first = text[..text.len() - body.len()].matches('\n').count() as u32 + 1;
    let mut in_comment = false;
    let mut counted = body.trim_end().lines().zip(first..).filter(|(line, _)| {
        let is_hidden = in_comment || line.trim_start().starts_with("<!--");
        in_comment = is_hidden && !line.contains("-->");
        !is_hidden
    });
    let (mut lines, mut size) = (0, 0);
    while let Some((line, number)) = counted.next() {
        (lines, size) = (lines + 1, size + line.encode_utf16().count() + usize::from(lines > 0));
        if lines > max_lines || size > max_size {
            let (most, unit) = if lines > max_lines { (max_lines, "line") } else { (max_size, "character") };
            return (
                Some(Lost { from_line: number, lines: 1 + counted.count(), limit: crate::text::counted(most, unit) }),
                (0, 0),
            );
        }
    }
    (None, (max_lines - lines, max_size - size))
}
