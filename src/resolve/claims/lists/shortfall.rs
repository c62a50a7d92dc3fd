//! The members that one part of a list lacks, and what shows that it was meant to have them.

use std::sync::Arc;

use super::{
    comparison::Part,
    list::{List, Shape},
    matching::Match,
    past::Past,
    weight::{self, Weight},
};
use crate::{
    extract::{declarations::Kind, usage},
    history::Commit,
    paths,
    resolve::claims::{
        doc::Doc,
        sets::{Member, Timeline},
    },
};

pub struct Shortfall<'d> {
    pub lacking: Vec<&'d Member>,
    /// The commit that added the first of those.
    pub added: Option<Arc<Commit>>,
    pub weight: Weight,
    /// The page's writers gave it each new member for a time.
    pub was_kept_up: bool,
}

/// A list beside the set that it is held against.
pub struct Inquiry<'i, 'a> {
    pub doc: &'a Doc<'a>,
    pub list: &'i List,
    pub matched: &'i Match<'i>,
    /// How many entries are no member, and never were.
    pub others: usize,
    /// The words that introduce it give its length.
    pub is_counted: bool,
}

impl<'i, 'a: 'i> Inquiry<'i, 'a> {
    pub fn shortfall<'d>(
        &self,
        past: &mut Past,
        timeline: impl FnOnce() -> &'i Timeline<'a>,
        part: &Part,
        mut lacking: Vec<&'d Member>,
    ) -> Option<Shortfall<'d>> {
        let Self { doc, list, matched, .. } = *self;
        let (held, weight) = (matched.today.held_in(part), weight::of(doc, list, matched, part, &lacking));
        let found = |lacking, added, weight| Some(Shortfall { lacking, added, weight, was_kept_up: false });
        // `-f` stands for one of the long flags.
        let short = matched.today.held.iter().filter(|&&it| matched.today.members.all[it].stem.len() == 1);
        if matched.set.kind() == Some(Kind::Option) && lacking.len() <= short.count() {
            return None;
        }
        // No history would make more of it.
        if weight == Weight::Selection {
            return if lacking.len() <= held { found(lacking, None, weight) } else { None };
        }
        let (timeline, is_literal) = (timeline(), matched.is_literal(list, doc.text()));
        if let Some(then) = past.outgrown((list, &matched.today), timeline, part, &lacking) {
            // Entries that came later, and that are no member by name, may be labels of the new members.
            if !is_literal && self.others >= then.strays + lacking.len() {
                return None;
            }
            if then.is_narrowed && matched.set.kind().is_some() {
                return found(lacking, Some(then.commit), Weight::Slight);
            }
            let is_a_sketch = weight::may_be_a_sketch(doc, list, matched) && !self.is_counted;
            let may_be_firm = match weight {
                Weight::Firm => is_a_sketch && (doc.is_a_guide() || list.shape != Shape::Diagram),
                // A few words on a folder are often some of its files' names.
                _ => !is_a_sketch && doc.is_a_guide() && (is_literal || matched.set.kind().is_some()),
            };
            let was_kept_up =
                may_be_firm && held > 3 && past.was_kept_up((list, &matched.today), timeline, part, then.whole_at);
            let weight = match is_a_sketch {
                _ if was_kept_up => Weight::Firm,
                true => Weight::Slight,
                false => weight,
            };
            return Some(Shortfall { lacking, added: Some(then.commit), weight, was_kept_up });
        }
        if matched.is_named && list.is_called_complete() {
            return found(lacking, None, Weight::Firm);
        }
        // "The six tools:" says that there are no more.
        let is_declared = matched.is_roster() && matched.set.kind().is_some() && !matched.set.is_series();
        let is_tied = is_literal || matched.is_named;
        if self.is_counted && is_declared && is_tied && matched.today.strays.is_empty() && lacking.len() <= held {
            return found(lacking, None, Weight::Slight);
        }
        let is_told = |name: &str| [name, &name.to_lowercase()].iter().any(|it| usage::has_word(doc.text(), it));
        let is_untold = |it: &&Member| !weight::is_aside(it) && !is_told(paths::stem(&it.name));
        let is_a_map = weight == Weight::Firm && is_literal && weight::is_a_map(doc, list, matched);
        if let Some((mut new, commit)) = is_a_map.then(|| past.newcomers(list, timeline, held, &lacking)).flatten() {
            new.retain(is_untold);
            if (1..=held).contains(&new.len()) && weight::of(doc, list, matched, part, &new) == Weight::Firm {
                return found(new, Some(commit), Weight::Slight);
            }
        }
        // Who picks from a set seldom picks nearly all of it.
        let is_nearly_whole = held > 3 && lacking.len() * 2 <= held + 1 && self.others * 4 <= held;
        if !is_nearly_whole || !weight::is_a_roll(doc, list, matched, part) {
            return None;
        }
        lacking.retain(is_untold);
        if lacking.is_empty() { None } else { found(lacking, None, Weight::Slight) }
    }
}
