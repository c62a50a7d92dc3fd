//! Which always-loaded sections could load on demand, and the edits that move each to a file of its own.

use std::{
    cmp::Reverse,
    ops::Range,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use percent_encoding::percent_decode_str;

use super::{
    Context, budget,
    sections::{self, Content, Section},
};
use crate::{
    content,
    discover::agents::{Agent, Part, Target, normalized},
    extract::{
        page::{self, Link},
        tokens,
    },
    finding::{Action, Change},
    inventory::Inventory,
    paths,
    role::Format,
    scrub,
    text::letters,
    tree::{Entry, FileId},
};

const FOLDER: &str = "references";
const NAME_LENGTH: usize = 48;
/// How the line that is left behind starts, in English and in Chinese.
const POINTERS: [&str; 2] = ["When you need this section, read ", "需要本节内容时，请阅读 "];
/// A smaller section saves little more than its pointer costs.
const WORTH_A_POINTER: u64 = 200;
const POINTER_TOKENS: u64 = 60;

pub struct Move {
    /// Its index in `Checkup::contexts`.
    pub context: usize,
    pub file: FileId,
    pub heading: String,
    pub line: u32,
    pub tokens: u64,
    /// The agent has no headroom without it.
    pub needed: bool,
    /// Empty where it cannot be moved safely.
    pub changes: Vec<Change>,
    range: Range<usize>,
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

pub(super) fn plan(inventory: &Inventory, contexts: &[Context]) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    let mut tightest_first: Vec<(usize, &Context)> = contexts.iter().enumerate().collect();
    tightest_first.sort_by_key(|(_, context)| context.budget.headroom);
    for (index, context) in tightest_first {
        for (file, section, needed) in choose(inventory, context) {
            let range = section.range();
            if moves.iter().any(|earlier| earlier.file == file && overlap(&earlier.range, &range)) {
                continue;
            }
            let (heading, line) = (section.heading.text.clone(), section.heading.line);
            let changes =
                Mover::new(inventory, file, &section, &moves).and_then(|it| it.changes(&moves)).unwrap_or_default();
            moves.push(Move { context: index, file, heading, line, tokens: section.tokens, needed, changes, range });
        }
    }
    moves
}

/// The long reference sections; and where the headroom is gone, as many of the largest others as bring it back.
/// Rules go only if nothing else is enough, and those of safety never.
fn choose<'a>(inventory: &'a Inventory, context: &Context) -> Vec<(FileId, Section<'a>, bool)> {
    let (agent, budget) = (&inventory.agents.all[context.agent], &context.budget);
    let least = inventory.settings.threshold("on_demand_tokens") as u64;
    let (mut chosen, mut others) = (Vec::new(), Vec::new());
    for (loaded, weighed) in agent.always_loaded.iter().zip(&context.load.files) {
        if loaded.part == Part::Memory || weighed.tokens < least.min(WORTH_A_POINTER) {
            continue;
        }
        let mut taken: Vec<Range<usize>> = Vec::new();
        // An imported README is laid out for people.
        let is_readme = paths::stem(inventory.path(loaded.file)).eq_ignore_ascii_case("readme");
        for section in sections::all(inventory, loaded.file, &weighed.shown).filter(|_| !is_readme) {
            let is_inside_taken = taken.last().is_some_and(|last| overlap(last, &section.range()));
            if !is_inside_taken && section.tokens >= least && section.content() == Content::Reference {
                taken.push(section.range());
                chosen.push((loaded.file, section, false));
            }
        }
        if budget.headroom <= 0 {
            for section in sections::all(inventory, loaded.file, &weighed.shown) {
                let is_free =
                    section.tokens >= WORTH_A_POINTER && !taken.iter().any(|it| overlap(it, &section.range()));
                if is_free && !section.has_section_of_rules() && section.content() != Content::Safety {
                    taken.push(section.range());
                    others.push((loaded.file, section, true));
                }
            }
        }
    }
    if budget.headroom > 0 {
        return chosen;
    }
    let saving = |(_, section, _): &(FileId, Section, bool)| section.tokens.saturating_sub(POINTER_TOKENS) as i64;
    let mut headroom = budget.headroom + chosen.iter().map(saving).sum::<i64>();
    if headroom + others.iter().map(saving).sum::<i64>() <= 0 {
        return chosen;
    }
    chosen.iter_mut().for_each(|(.., needed)| *needed = true);
    others.sort_by_cached_key(|(_, section, _)| (section.content(), Reverse(section.tokens)));
    let comfortable = if headroom > 0 { 0 } else { budget::turn(&inventory.settings, budget.threshold.tokens) as i64 };
    for other in others {
        if headroom > comfortable || headroom > 0 && other.1.content() == Content::Rules {
            break;
        }
        headroom += saving(&other);
        chosen.push(other);
    }
    chosen
}

struct Mover<'a> {
    inventory: &'a Inventory,
    file: FileId,
    source: &'a Path,
    text: &'a str,
    range: Range<usize>,
    /// Where the text after the heading starts. The heading stays, so that links to it hold.
    body: usize,
    destination: PathBuf,
}

impl<'a> Mover<'a> {
    fn new(inventory: &'a Inventory, file: FileId, section: &Section, earlier: &[Move]) -> Option<Self> {
        let (tree, text, range) = (&inventory.tree, inventory.agent_text(file), section.range());
        let (source, agents) = (&*tree[file].disk, &inventory.agents.all);
        let mut imports = agents.iter().flat_map(|agent| &agent.imports);
        let holds_import = imports.any(|it| it.from == file && range.contains(&it.start) && it.target == Target::Found);
        let is_label = |end: usize| text[..end].rsplit(['\n', ']']).next().is_some_and(|label| label.starts_with('['));
        let defines_links = memchr::memmem::find_iter(text.as_bytes(), "]: ").any(is_label);
        // What git ignores is private, and the new file would not be.
        let is_private =
            !tree[file].outside && !tree[file].tracked && tree.ignores.rule_for(&tree[file].path, false).is_some();
        // No fix writes to a folder that is not being audited, such as one above the root.
        let is_in_home = agents.iter().filter_map(|agent| agent.home.as_ref()).any(|home| source.starts_with(home));
        if holds_import || defines_links || is_private || tree[file].outside && !is_in_home {
            return None;
        }
        let mut lines = text.get(range.clone())?.split_inclusive('\n');
        let heading = lines.next()?;
        let underline = lines.next().filter(|_| !heading.trim_start().starts_with('#')).unwrap_or_default();

        // Whatever stands in a folder of rules is loaded too.
        let rule = agents.iter().flat_map(|agent| &agent.rules).find(|rule| rule.file == file);
        let folder = rule.map_or(source, |rule| &rule.root).parent()?.join(FOLDER);
        let title = format!("{} {}", paths::stem(&tree[file].path), scrub::text(&section.heading.text)).to_lowercase();
        let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let whole = words.join("-");
        let name = match whole.char_indices().nth(NAME_LENGTH) {
            Some((end, _)) => whole[..end]
                .rsplit_once('-')
                .filter(|(kept, _)| kept.contains('-'))
                .map_or(&whole[..end], |(kept, _)| kept),
            None => &whole,
        };
        let is_free = |path: &PathBuf| {
            let is_absent = match path.starts_with(&tree.root) {
                true => tree.lookup(&tree.show(path)) == Entry::Missing,
                false => path.symlink_metadata().is_err(),
            };
            is_absent && !earlier.iter().flat_map(|it| &it.changes).any(|change| change.path == *path)
        };
        let numbered =
            |number| folder.join(if number == 1 { format!("{name}.md") } else { format!("{name}-{number}.md") });
        let destination = (1..100).map(numbered).find(is_free)?;
        let body = range.start + heading.len() + underline.len();
        Some(Self { inventory, file, source, text, range, body, destination })
    }

    fn changes(&self, earlier: &[Move]) -> Option<Vec<Change>> {
        let old = &self.text[self.body..self.range.end];
        let newline = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let is_chinese = old.chars().filter(|c| ('\u{4e00}'..='\u{9fff}').contains(c)).count() * 10 > old.len();
        let (shown, link) = (self.inventory.tree.show(&self.destination), link_from(self.source, &self.destination));
        let gap = if self.range.end < self.text.len() { newline } else { "" };
        let pointer = format!("{newline}{}[{shown}]({link}){newline}{gap}", POINTERS[usize::from(is_chinese)]);
        let mut changes = vec![self.inventory.edit(self.file, self.body, old, pointer)];
        changes.extend(self.inbound_links());
        let clashes = |ours: &Change, theirs: &Change| match (&ours.action, &theirs.action) {
            (Action::Edit { range: a, .. }, Action::Edit { range: b, .. }) => ours.path == theirs.path && overlap(a, b),
            _ => false,
        };
        // A link from one moved section into another is repaired by the next run, once the first has its place.
        if earlier.iter().flat_map(|it| &it.changes).any(|theirs| changes.iter().any(|ours| clashes(ours, theirs))) {
            return None;
        }
        let text = format!("{}{newline}", self.moved_text()?.trim_end());
        changes.push(Change { path: self.destination.clone(), action: Action::Create { text } });
        Some(changes)
    }

    /// The section, with its links spelt from the new place.
    fn moved_text(&self) -> Option<String> {
        let links = self.inventory.page(self.file)?.links.iter().filter(|it| self.range.contains(&(it.start as usize)));
        let mut links: Vec<&Link> = links.filter(|link| is_relative(link)).collect();
        links.sort_by_key(|link| link.start);
        let (mut moved, mut from) = (String::new(), self.range.start);
        for link in links {
            let (path, fragment) = split_fragment(&link.target);
            let target =
                if path.is_empty() { self.source.into() } else { normalized(&self.source.parent()?.join(path)) };
            moved += self.text.get(from..link.start as usize)?;
            if target != self.source || !self.holds_anchor(fragment, self.range.start) {
                moved += &link_from(&self.destination, &target);
                moved += if path.ends_with('/') { "/" } else { "" };
            }
            from = link.start as usize + path.len();
        }
        Some(moved + self.text.get(from..self.range.end)?)
    }

    /// Whether a heading from this byte to the section's end has the anchor. Sites differ in all but its letters.
    fn holds_anchor(&self, fragment: &str, from: usize) -> bool {
        let wanted = letters(&percent_decode_str(fragment).decode_utf8_lossy());
        let first =
            self.inventory.page(self.file).and_then(|page| page.headings.iter().find(|it| letters(&it.text) == wanted));
        !wanted.is_empty()
            && first.is_some_and(|heading| (from..self.range.end).contains(&(heading.section.start as usize)))
    }

    /// Edits for the links, in any page, to the headings that move.
    fn inbound_links(&self) -> Vec<Change> {
        let (inventory, tree) = (self.inventory, &self.inventory.tree);
        let headings = inventory.page(self.file).map(|page| page.headings.as_slice()).unwrap_or_default();
        let has_subsections =
            headings.iter().any(|it| (self.body..self.range.end).contains(&(it.section.start as usize)));
        let cited = format!("{}#", paths::name(&tree[self.file].path));
        let mut changes = Vec::new();
        for (id, file) in tree.iter().filter(|(_, file)| has_subsections && file.format == Format::Page) {
            let parse = || page::parse(&file.path, tree.text(id).ok().filter(|text| text.contains(&cited))?).ok();
            let parsed = inventory.page(id).is_none().then(parse).flatten();
            for link in
                inventory.page(id).or(parsed.as_ref()).iter().flat_map(|page| &page.links).filter(|it| is_relative(it))
            {
                let ((path, fragment), start) = (split_fragment(&link.target), link.start as usize);
                let leads_here = match path {
                    "" => id == self.file,
                    _ => link.target.contains(&cited) && normalized(&file.disk.with_file_name(path)) == self.source,
                };
                if leads_here
                    && !(id == self.file && self.range.contains(&start))
                    && self.holds_anchor(fragment, self.body)
                {
                    let new = format!("{}#{fragment}", link_from(&file.disk, &self.destination));
                    changes.push(inventory.edit(id, start, &link.target, new));
                }
            }
        }
        changes
    }
}

fn is_relative(link: &Link) -> bool {
    link.kind == page::LinkKind::Url
        && !link.target.is_empty()
        && !link.target.starts_with(['/', '~', '$', '{'])
        && !link.target.contains(':')
}

fn split_fragment(target: &str) -> (&str, &str) {
    target.split_once('#').unwrap_or((target, ""))
}

fn link_from(page: &Path, target: &Path) -> String {
    let slashed = |path: &Path| paths::slashed(path).trim_start_matches('/').to_owned();
    paths::relative(&slashed(target), paths::parent(&slashed(page)))
}

/// The tokens of the sections that were moved out after this time, and so were part of a prompt measured then.
pub(super) fn moved_since(inventory: &Inventory, agent: &Agent, then: Timestamp) -> u64 {
    let moved = |file: FileId, line: &str| {
        let link =
            POINTERS.iter().find_map(|start| line.strip_prefix(start))?.rsplit_once("](")?.1.strip_suffix(')')?;
        let path = normalized(&inventory.tree[file].disk.with_file_name(link));
        let moved: String = match inventory.tree.file_id(&inventory.tree.show(&path)) {
            Some(id) => inventory.tree[id].modified.filter(|&at| at > then).and(inventory.tree.text(id).ok())?.into(),
            None if inventory.tree[file].outside && path.is_file() => {
                let written = Timestamp::try_from(path.metadata().ok()?.modified().ok()?).ok()?;
                (written > then).then(|| content::small_text(&path))?
            }
            None => return None,
        };
        Some(tokens::estimate(&moved).saturating_sub(tokens::estimate(line)))
    };
    let files = agent.always_loaded.iter().map(|loaded| loaded.file);
    files.flat_map(|file| inventory.agent_text(file).lines().filter_map(move |line| moved(file, line))).sum()
}
