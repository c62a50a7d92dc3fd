//! When a name left the code. Searching every change would cost more than the audit may, so only the versions that
//! stood when a suspect statement was written are searched, and a file that held the name is followed to the commit.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Commit, History, Step};
use crate::{
    extract::{
        declarations::{self, Declaration, Declarations, Kind},
        mentions::Word,
        page::CLAIM_RULES,
        usage::{self, Usage},
    },
    paths,
    role::{self, Zone},
    text,
};

/// Beside the versions that statements need, this many are spread over the rest, for a line that was stale when written.
const SPREAD_VERSIONS: usize = 200;
const FILES_FOLLOWED: usize = 6;
/// A name is followed through this many moves from file to file, and looked for in this many files of each commit.
const MOVES_FOLLOWED: usize = 4;
const FILES_OF_A_MOVE: usize = 40;

/// A name that today's code lacks.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sought<'n> {
    pub name: &'n str,
    /// The words by which code may spell it.
    pub spellings: Vec<String>,
    /// The kinds of declaration that it may have been.
    pub kinds: &'static [Kind],
    /// It is a test's name, so the tests are searched.
    pub in_tests: bool,
    /// Settings may hold it still, so only source code is searched.
    pub only_source: bool,
}

pub struct NameRemoval {
    pub commit: Arc<Commit>,
    pub path: String,
    /// `None` if the code only used the name.
    pub declared: Option<Declaration>,
    /// Source code held it, and not settings alone.
    pub was_in_source: bool,
    /// All that the file declared before the commit, and after it.
    pub before: Arc<Declarations>,
    pub after: Arc<Declarations>,
}

/// How one version of a file held a name. A later one here says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Held {
    Not,
    Used,
    Declared,
}

/// A path, and the change that replaced the version in question.
type OldVersion<'h> = (&'h str, &'h Step);

/// The zone of a path that holds code, or what configures and runs it.
fn searched_zone(path: &str) -> Option<Zone> {
    let is_aside = || path.split('/').any(|part| CLAIM_RULES.aside_folders.contains(part)) || role::is_archived(path);
    let is_read = usage::is_source(path) || declarations::reads(path) && paths::extension(path) != "ipynb";
    (is_read && !path.contains(".min.") && !is_aside()).then(|| role::zone_of(path))
}

impl Sought<'_> {
    fn among<'d>(&self, declared: &'d Declarations) -> Option<&'d Declaration> {
        declared.all.iter().filter(|it| it.name == self.name && !it.is_dropped).find(|it| self.kinds.contains(&it.kind))
    }
}

impl History<'_> {
    /// The changed paths of the project's own code, with all their steps.
    fn searched(&self, with_tests: bool) -> impl Iterator<Item = (&str, &[Step])> {
        let all = || self.layers().take(2).flat_map(|log| &log.steps);
        let zones = self.searched_zones.get_or_init(|| all().map(|(path, _)| searched_zone(path)).collect());
        let is_searched = move |zone: Option<Zone>| zone == Some(Zone::Own) || with_tests && zone == Some(Zone::Test);
        all().zip(zones).filter(move |it| is_searched(*it.1)).map(|((path, steps), _)| (path.as_str(), &steps[..]))
    }

    /// The versions that are worth reading, the most useful first: those that a pending change replaced, those that
    /// stood at each of `ages`, the last of each deleted file, and a spread of the rest.
    pub(super) fn old_versions(&self, ages: &[u64], with_tests: bool) -> Vec<OldVersion<'_>> {
        let files: Vec<_> = self.searched(with_tests).map(|(path, steps)| (path, self.visible(steps))).collect();
        let at = |age: u64| {
            let replaced = files.iter().filter_map(move |&(path, steps)| {
                Some((path, steps[..steps.partition_point(|step| step.commit.age < age)].last()?))
            });
            let mut replaced: Vec<OldVersion> = replaced.collect();
            replaced.sort_by_key(|(_, step)| step.commit.age);
            replaced
        };
        let all = || files.iter().flat_map(|&(path, steps)| steps.iter().map(move |step| (path, step)));
        let mut deleted: Vec<OldVersion> = all().filter(|(_, step)| step.new.is_none()).collect();
        deleted.sort_by_key(|(_, step)| step.commit.age);
        // Counted from the oldest in strides that double, so that a new commit leaves most of them cached.
        let stride = all().count().div_ceil(SPREAD_VERSIONS).next_power_of_two();
        let spread = files.iter().flat_map(|&(path, steps)| {
            let first = (stride / 2).min(steps.len() / 2);
            steps.iter().rev().skip(first).step_by(stride).map(move |step| (path, step))
        });
        let mut spread: Vec<OldVersion> = spread.collect();
        spread.sort_by_key(|(_, step)| step.commit.age);
        spread.truncate(SPREAD_VERSIONS * 2);
        let mut seen = FxHashSet::default();
        let needed = std::iter::once(1).chain(ages.iter().copied()).flat_map(at).chain(deleted).chain(spread);
        let most = self.session.settings.threshold("history_versions") as usize;
        needed.filter(|(_, step)| step.old.as_deref().is_some_and(|blob| seen.insert(blob))).take(most).collect()
    }

    /// For each name, the commit that took it out of the file that had most claim to it. `ages` are those of the
    /// commits that wrote the statements, the most important first.
    pub fn name_removals(&self, sought: &[Sought], ages: &[u64]) -> Vec<Option<NameRemoval>> {
        if sought.is_empty() {
            return Vec::new();
        }
        let mut by_word: FxHashMap<Word, Vec<usize>> = FxHashMap::default();
        for (index, name) in sought.iter().enumerate() {
            name.spellings.iter().for_each(|word| by_word.entry(Word::of(word)).or_default().push(index));
        }
        let versions = self.old_versions(ages, sought.iter().any(|it| it.in_tests));
        let held_by = |&(path, step): &OldVersion| -> Vec<usize> {
            let words = self.old_words(path, step.old.as_deref().unwrap_or_default());
            let is_test = role::zone_of(path) == Zone::Test;
            let held = words.iter().filter_map(|word| by_word.get(word)).flatten().copied();
            held.filter(|&index| {
                (!is_test || sought[index].in_tests) && (usage::is_source(path) || !sought[index].only_source)
            })
            .collect()
        };
        let mut sightings: Vec<Vec<OldVersion>> = vec![Vec::new(); sought.len()];
        for (version, held) in versions.iter().zip(versions.par_iter().map(held_by).collect::<Vec<_>>()) {
            held.into_iter().for_each(|index| sightings[index].push(*version));
        }
        sought.par_iter().zip(sightings).map(|(name, sightings)| self.last_removal(name, sightings)).collect()
    }

    fn last_removal(&self, sought: &Sought, mut sightings: Vec<OldVersion>) -> Option<NameRemoval> {
        let is_named_so = |path: &str| text::letters(paths::stem(path)) == text::letters(sought.name);
        sightings.sort_by_key(|(path, step)| (!is_named_so(path), step.commit.age));
        let mut paths = FxHashSet::default();
        sightings.retain(|(path, _)| paths.insert(*path));
        let mut candidates = Vec::new();
        for (path, step) in sightings.into_iter().take(FILES_FOLLOWED * 2) {
            candidates.push((self.held(sought, path, step.old.as_deref()), path, step.commit.age));
            if candidates.iter().filter(|(held, ..)| *held == Held::Declared).count() * 2 >= FILES_FOLLOWED {
                break;
            }
        }
        let best = candidates.iter().map(|(held, ..)| *held).max().filter(|held| *held > Held::Not)?;
        let was_in_source = candidates.iter().any(|(held, path, _)| *held > Held::Not && usage::is_source(path));
        let owners = candidates.into_iter().filter(|(held, ..)| *held == best).take(FILES_FOLLOWED);
        let removals = owners.filter_map(|(_, path, age)| self.follow(sought, best, path, age));
        removals.min_by_key(|it| it.commit.age).map(|it| NameRemoval { was_in_source, ..it })
    }

    fn text_that_spells(&self, sought: &Sought, path: &str, blob: Option<&str>) -> Option<Arc<str>> {
        let text = self.text_or_current(path, blob?)?;
        sought.spellings.iter().any(|word| text.contains(word.trim_start_matches('-'))).then_some(text)
    }

    fn held(&self, sought: &Sought, path: &str, blob: Option<&str>) -> Held {
        let Some((blob, text)) = blob.zip(self.text_that_spells(sought, path, blob)) else { return Held::Not };
        if self.declarations(path, blob).is_some_and(|declared| sought.among(&declared).is_some()) {
            Held::Declared
        } else if usage::usage(path, &text, sought.name) == Usage::Code {
            Held::Used
        } else {
            Held::Not
        }
    }

    /// From a version that held the name until the commit of this age or later, to the change that dropped it.
    fn follow<'h>(&'h self, sought: &Sought, how: Held, mut path: &'h str, mut age: u64) -> Option<NameRemoval> {
        let mut last = None;
        for _ in 0..MOVES_FOLLOWED {
            let steps: Vec<&Step> = self.steps(path).take_while(|step| step.commit.age <= age).collect();
            let lacks = |step: &&Step| self.held(sought, path, step.new.as_deref()) < how;
            // A name most often leaves the text with its declaration, and a search of the text needs no parse.
            let spelt = steps.partition_point(|it| self.text_that_spells(sought, path, it.new.as_deref()).is_none());
            let held = if steps.get(spelt).is_some_and(lacks) { steps.partition_point(lacks) } else { spelt };
            let Some(step) = held.checked_sub(1).map(|index| steps[index]) else { break };
            last = Some((path, step));
            let mut others = self.changed_with(&step.commit, path).take(FILES_OF_A_MOVE);
            let gained = |&(other, step): &OldVersion| {
                let holds = |blob: &Option<Box<str>>| self.held(sought, other, blob.as_deref()) >= how;
                holds(&step.new) && !holds(&step.old)
            };
            let Some((next, _)) = others.find(gained) else { break };
            (path, age, last) = (next, step.commit.age.checked_sub(1)?, None);
        }
        let (path, step) = last?;
        let before = self.declarations(path, step.old.as_deref()?)?;
        let after = step.new.as_deref().and_then(|blob| self.declarations(path, blob)).unwrap_or_default();
        let declared = sought.among(&before).cloned();
        Some(NameRemoval {
            commit: step.commit.clone(),
            path: path.into(),
            declared,
            was_in_source: false,
            before,
            after,
        })
    }

    /// The other files of the same language that a commit wrote, the new ones first.
    fn changed_with<'h>(&'h self, commit: &Commit, path: &str) -> impl Iterator<Item = OldVersion<'h>> + use<'h> {
        let extension = paths::extension(path);
        let is_like = |other: &str| other.ends_with(extension) && other != path && paths::extension(other) == extension;
        let written = self.searched(false).filter(|(other, _)| is_like(other)).filter_map(|(other, steps)| {
            let step = &steps[steps.binary_search_by_key(&commit.age, |step| step.commit.age).ok()?];
            step.new.is_some().then_some((other, step))
        });
        let mut written: Vec<OldVersion> = written.collect();
        written.sort_by_key(|(other, step)| (paths::name(other) != paths::name(path), step.old.is_some()));
        written.into_iter()
    }
}

impl NameRemoval {
    /// The one declaration that the commit put in the place of the one that it removed.
    pub fn renamed(&self) -> Option<&Declaration> {
        let old = self.declared.as_ref()?;
        let siblings = |all: &'_ Declarations| -> Vec<usize> {
            (0..all.all.len()).filter(|&it| all.all[it].kind == old.kind && all.all[it].owner == old.owner).collect()
        };
        let (before, after) = (siblings(&self.before), siblings(&self.after));
        let only_in = |(ours, list): (&Declarations, &[usize]), (theirs, other): (&Declarations, &[usize])| {
            let names: FxHashSet<&str> = other.iter().map(|&it| theirs.all[it].name.as_str()).collect();
            (0..list.len()).filter(|&at| !names.contains(ours.all[list[at]].name.as_str())).collect::<Vec<_>>()
        };
        let (was, is) = ((&*self.before, &before[..]), (&*self.after, &after[..]));
        let (gone, new) = (only_in(was, is), only_in(is, was));
        // Several names that changed at once are paired by their order, if each kept its place.
        let place = gone.iter().find(|&&at| self.before.all[before[at]].name == old.name).filter(|_| gone == new)?;
        let new = &self.after.all[after[*place]];
        let names = |it: &'_ Declaration| it.parameters.iter().flatten().map(|it| it.name.clone()).collect::<Vec<_>>();
        let shares_a_word = || match old.kind {
            // All of a project's variables may start alike.
            Kind::Variable => text::name_words(&old.name).last() == text::name_words(&new.name).last(),
            _ => text::name_words(&old.name).any(|word| text::name_words(&new.name).any(|it| it == word)),
        };
        let is_alike = names(old) == names(new) && old.value == new.value;
        let has_same_size = old.end_line - old.line == new.end_line - new.line;
        (is_alike && (shares_a_word() || has_same_size && old.end_line > old.line)).then_some(new)
    }
}
