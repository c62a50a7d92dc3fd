//! Finds copies of functions by their fingerprints. No two are compared unless an index puts them side by side.

use std::cell::OnceCell;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    CopySigns, Item, Program, Source, js,
    likeness::{self, INTERFACE_TYPES},
    liveness::Liveness,
    places::{self, PLACES},
    programs::Programs,
};
use crate::{
    extract::code::{Body, Definition, Flags},
    paths, text,
};

pub struct Copies {
    /// In the order of the tree.
    pub functions: Vec<Item>,
    /// For near copies, the share of token runs that the least alike have in common.
    pub similarity: Option<f64>,
    pub signs: CopySigns,
}

#[derive(Default)]
pub struct Duplicates {
    pub copies: Vec<Copies>,
    pub unique: Vec<Item>,
}

pub struct Function<'a> {
    pub item: Item,
    pub source: &'a Source<'a>,
    pub definition: &'a Definition,
    pub body: &'a Body,
    /// Code in two packages cannot simply be shared.
    package: &'a str,
}

const RUN: usize = 3;
/// Each band holds the two least hashes of its share of a body's runs. Bodies that agree in a band are compared.
const BANDS: usize = 10;
/// In a crowded band, each body is compared with this many that are nearest in length.
const NEIGHBOURS: usize = 6;

pub fn find(program: &Program, programs: &Programs, liveness: &Liveness, packages: &[String]) -> Duplicates {
    let threshold = |name| program.inventory.settings.threshold(name);
    let functions = candidates(program, packages, threshold("duplicate_min_tokens") as usize);
    let mut by_text: FxHashMap<_, Vec<&Function>> = FxHashMap::default();
    for function in &functions {
        by_text.entry((function.package, function.body.exact)).or_default().push(function);
    }
    let mut groups: Vec<Vec<&Function>> = by_text.into_values().collect();
    groups.sort_unstable_by_key(|group| group[0].item);

    let (mut copies, spelt) = (Vec::new(), OnceCell::new());
    for group in groups.iter().filter(|group| group.len() > 1) {
        let mut rivals = group[1..].iter().filter(|other| may_be_copies(group[0], other)).peekable();
        let signs = if rivals.peek().is_none() {
            CopySigns::TWINS
        } else if rivals.all(|other| are_shipped_apart(group[0], other, programs)) {
            CopySigns::SHIPPED_APART
        } else {
            likeness::signs(group, program, programs, liveness, &spelt)
        };
        copies.push(Copies { functions: group.iter().map(|it| it.item).collect(), similarity: None, signs });
    }
    let fewest = threshold("near_duplicate_min_tokens") as usize;
    let distinct: Vec<&Function> =
        groups.iter().map(|group| group[0]).filter(|it| it.body.tokens.len() >= fewest).collect();
    copies.extend(near_copies(&distinct, programs, threshold("near_duplicate_similarity")));

    let mut copied: Vec<Item> = copies.iter().flat_map(|copies| &copies.functions).copied().collect();
    copied.sort_unstable();
    let unique = functions.iter().map(|it| it.item).filter(|item| copied.binary_search(item).is_err()).collect();
    Duplicates { copies, unique }
}

fn candidates<'a>(program: &'a Program, packages: &[String], fewest_tokens: usize) -> Vec<Function<'a>> {
    let manifests = program.inventory.project.manifests.iter().filter(|manifest| manifest.name.is_some());
    let packages: rustc_hash::FxHashSet<&str> =
        manifests.map(|it| &it.folder).chain(packages).map(String::as_str).collect();
    let tree = &program.inventory.tree;
    // `v1` and `v2` are kept side by side on purpose.
    let is_version = |folder: &str| {
        paths::name(folder).strip_prefix(['v', 'V']).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    let mut methods: FxHashMap<&str, usize> = FxHashMap::default();
    let own = program.sources.iter().filter(|source| source.is_own()).flat_map(|source| &source.facts.definitions);
    own.filter(|it| it.is_bound()).for_each(|method| *methods.entry(&method.name).or_default() += 1);
    let implements = |it: &Definition| {
        it.flags.has(Flags::OVERRIDE) || it.is_bound() && methods[it.name.as_str()] >= INTERFACE_TYPES
    };
    let mut functions = Vec::new();
    for source in program.sources.iter().filter(|source| source.is_own() && !source.path.contains(".stories.")) {
        let package = if PLACES.standalone_folders.contains(paths::name(paths::parent(source.path)))
            || js::is_in_kit(source.path)
        {
            source.path
        } else {
            // A skill is copied about as a whole.
            let skill = tree.skill_of(source.path);
            paths::ancestors(source.path)
                .find(|&it| packages.contains(it) || skill == Some(it) || is_version(it))
                .unwrap_or_default()
        };
        for (definition, index) in source.facts.definitions.iter().zip(0..) {
            let Some(body) = definition.body.as_ref().filter(|body| body.size() >= fewest_tokens) else {
                continue;
            };
            let is_trivial = definition.end_line < definition.line + 2 || body.is_data;
            if !is_trivial && !implements(definition) && !source.facts.is_test(index) {
                let item = Item { file: source.file, definition: Some(index) };
                functions.push(Function { item, source, definition, body, package });
            }
        }
    }
    functions
}

fn may_be_copies<'a>(a: &Function<'a>, b: &Function<'a>) -> bool {
    let both = |test: fn(&Definition) -> bool| test(a.definition) && test(b.definition);
    let same_name = a.definition.name == b.definition.name;
    let twins = both(|it| it.flags.has(Flags::CONDITIONAL));
    let stem = |path: &'a str| path.rsplit_once('.').map(|(stem, _)| stem);
    let in_one_module = stem(a.source.path) == stem(b.source.path);
    // Methods of one name in two types implement one interface, declared or not.
    let one_interface = same_name && both(Definition::is_bound);
    let borrows = |a: &Function, b: &Function| a.definition.name.strip_suffix("_mut") == Some(&b.definition.name);
    let platforms = places::platform(a.source.path).zip(places::platform(b.source.path));
    let twins = twins || same_name && platforms.is_some_and(|(a, b)| a != b) || borrows(a, b) || borrows(b, a);
    let is_deliberate =
        twins || one_interface || same_name && in_one_module || are_async_twins(&a.definition.name, &b.definition.name);
    a.package == b.package && !is_deliberate
}

/// `get` and `aget`, `load` and `load_async`: the languages give no way to write the two as one.
fn are_async_twins(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace("async", "").replace("sync", "").replace('_', "");
    let (plain_a, plain_b) = (plain(a), plain(b));
    let says_so = [a, b].iter().any(|name| name.to_lowercase().contains("sync"));
    a != b
        && (says_so && plain_a == plain_b
            || plain_a.strip_prefix('a') == Some(&plain_b)
            || plain_b.strip_prefix('a') == Some(&plain_a))
}

/// A file that was copied into a second program is not a helper that was written twice.
fn are_shipped_apart(a: &Function, b: &Function, programs: &Programs) -> bool {
    let has_other_folder = paths::parent(a.source.path) != paths::parent(b.source.path);
    has_other_folder && programs.are_apart(a.item.file, b.item.file)
}

fn near_copies(functions: &[&Function], programs: &Programs, least: f64) -> Vec<Copies> {
    let runs: Vec<Vec<u32>> = functions.par_iter().map(|function| runs_of(&function.body.tokens)).collect();
    let mut keys: Vec<(u64, usize, usize)> = Vec::with_capacity(functions.len() * BANDS);
    for (index, runs) in runs.iter().enumerate() {
        let mut bands = [[0; 2]; BANDS];
        // From the greatest down, so that the two least remain.
        for &run in runs.iter().rev() {
            let band = &mut bands[run as usize % BANDS];
            if band[0] != run {
                *band = [run, band[0]];
            }
        }
        let filled = bands.into_iter().filter(|band| band[0] != 0);
        keys.extend(filled.map(|[a, b]| (u64::from(a) << 32 | u64::from(b), runs.len(), index)));
    }
    keys.sort_unstable();
    let mut pairs = Vec::new();
    for (position, &(key, length, a)) in keys.iter().enumerate() {
        let is_close =
            |other: &&(u64, usize, usize)| other.0 == key && 2.0 * length as f64 >= least * (length + other.1) as f64;
        let neighbours = keys[position + 1..].iter().take(NEIGHBOURS).take_while(is_close);
        pairs.extend(neighbours.map(|&(_, _, b)| (a.min(b), a.max(b))));
    }
    pairs.sort_unstable();
    pairs.dedup();

    // Each joins the group of the first function that it is like, so a group never drifts through a chain.
    let mut grouped = vec![false; functions.len()];
    let mut copies = Vec::new();
    for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
        let first = pairs[0].0;
        let (mut members, mut lowest) = (vec![functions[first].item], 1f64);
        for &(_, other) in pairs {
            if grouped[first]
                || grouped[other]
                || programs.are_apart(functions[first].item.file, functions[other].item.file)
                || !may_be_copies(functions[first], functions[other])
            {
                continue;
            }
            let similarity = similarity(&runs[first], &runs[other]);
            if similarity >= least {
                members.push(functions[other].item);
                (grouped[other], lowest) = (true, lowest.min(similarity));
            }
        }
        if members.len() > 1 {
            copies.push(Copies { functions: members, similarity: Some(lowest), signs: CopySigns::NEAR });
        }
    }
    copies
}

/// The sorted hashes of each run of tokens.
fn runs_of(tokens: &[u16]) -> Vec<u32> {
    let packed = |run: &[u16]| run.iter().fold(0u64, |packed, &token| packed << 16 | u64::from(token));
    let mut runs: Vec<u32> = tokens.windows(RUN).map(|run| text::hash(packed(run).to_le_bytes()) as u32).collect();
    runs.sort_unstable();
    runs
}

/// Dice's coefficient of two sorted lists.
fn similarity(a: &[u32], b: &[u32]) -> f64 {
    let (mut in_a, mut in_b, mut shared) = (0, 0, 0);
    while let (Some(x), Some(y)) = (a.get(in_a), b.get(in_b)) {
        shared += usize::from(x == y);
        (in_a, in_b) = (in_a + usize::from(x <= y), in_b + usize::from(y <= x));
    }
    2.0 * shared as f64 / (a.len() + b.len()) as f64
}
