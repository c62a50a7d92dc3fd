//! Types that are found by what they extend, or by how their names end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    super::{Links, Node, Program, Root, Source, UseSigns},
    definitions,
};
use crate::{
    extract::{
        code::{
            Definition, Flags, Kind,
            grammar::{Rules, Traits},
        },
        mentions::Word,
    },
    text,
};

/// No more of a type's bases, and of theirs, are followed.
const MOST_BASES: usize = 64;

type Types<'a> = FxHashMap<&'a str, Vec<(Node, &'a Definition, Traits)>>;

pub fn link(rules: &Rules, program: &Program, links: &mut Links) {
    let own = || program.sources.iter().filter(|it| it.is_own());
    let all = || own().flat_map(definitions).filter(|it| it.1.kind == Kind::Class);
    let mut types = Types::default();
    all().for_each(|it| types.entry(&it.1.name).or_default().push(it));
    let scans = |source: &&Source| {
        rules.scans.iter().any(|it| program.inventory.facts(source.file).mentions.in_code(Word::of(it)))
    };
    let scanners: Vec<&Source> = own().filter(scans).collect();
    let endings: FxHashSet<Word> = scanners.iter().flat_map(|it| it.facts.quoted()).collect();

    for (node, it, traits) in all() {
        if traits.contains(Traits::EXTENSION) {
            // It lives with its type. Where that is not plain, it lives with its file.
            let extended = types[&*it.name].iter().filter(|it| !it.2.contains(Traits::EXTENSION));
            if let [(owner, ..)] = extended.take(2).collect::<Vec<_>>()[..] {
                links.owners.push((node, *owner));
            }
        }
        let mut signs = UseSigns::empty();
        let bases = bases_of(it, &types);
        if rules.found.has(&it.name) || bases.iter().any(|it| rules.found.has(it)) {
            links.roots.push((node, Root::Assumed));
        }
        for base in bases {
            let Some(bases) = types.get(base) else {
                if !rules.scans.is_empty() && !rules.plain_bases.has(base) {
                    signs |= UseSigns::OUTSIDE_BASE;
                }
                continue;
            };
            // A serializer or a container that is given a type may look for its subtypes.
            let is_searched = |it: &Definition| !scanners.is_empty() || it.flags.has(Flags::DECORATED);
            links.guesses.extend(bases.iter().take(MOST_BASES).filter(|it| is_searched(it.1)).map(|it| (it.0, node)));
        }
        let is_quoted = |at: usize| endings.contains(&Word::of(&it.name[at..]));
        let last_word = || it.name.len().checked_sub(text::name_words(&it.name).last()?.len());
        let has_ending =
            !endings.is_empty() && last_word().is_some_and(|at| it.name.is_char_boundary(at) && is_quoted(at));
        signs.set(UseSigns::FOUND_BY_SCAN, has_ending);
        links.signs.extend((!signs.is_empty()).then_some((node, signs)));
    }
}

/// The last names of what a type extends, at any remove.
fn bases_of<'a>(definition: &'a Definition, types: &Types<'a>) -> Vec<&'a str> {
    let direct = |it: &'a Definition| it.bases.iter().filter_map(|it| it.rsplit('.').next());
    let (mut bases, mut next): (Vec<&str>, usize) = (direct(definition).collect(), 0);
    while let Some(&base) = bases.get(next).filter(|_| next < MOST_BASES) {
        for further in types.get(base).into_iter().flatten().take(MOST_BASES).flat_map(|it| direct(it.1)) {
            if !bases.contains(&further) {
                bases.push(further);
            }
        }
        next += 1;
    }
    bases
}
