//! A value whose setting the page names only in words, or not at all. Only time can show which is meant: the one that
//! had this value when the line was written.

use itertools::Itertools;

use super::{
    report,
    settings::{Setting, Settings, Worded},
    stated::{self, Stated, Tie},
    vocabulary::{Wording, implied_by, is_a_measure, is_filler},
};
use crate::{
    resolve::claims::quantities::{Literal, Tokens, Unit, stems},
    statement::{Observation, Signs, Specificity},
};

/// A number is held against the words this many tokens from it, and against the passage's first few.
const REACH: usize = 12;
const CLOSE: usize = 3;
/// More candidates than this, and one of them has the number by chance.
const MOST_CANDIDATES: usize = 12;
/// For no more than this many is the whole of history searched.
const FEW: usize = 4;

/// How well a passage names a setting. A later one here is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    OneWord,
    MostWords,
    Whole,
    /// Its several words stand right beside the number: "Batch size: 45".
    Label,
}

/// A passage's words, and those of what introduces it.
pub struct Said<'t, 'a> {
    tokens: &'t Tokens<'a>,
    own: Wording,
    topic: Vec<String>,
}

impl<'t, 'a> Said<'t, 'a> {
    pub fn new(tokens: &'t Tokens<'a>) -> Self {
        let (doc, passage) = (tokens.doc, tokens.passage);
        let lead = passage.group.and_then(|it| doc.page.groups[it as usize].lead).map(|it| Tokens::new(doc, it));
        let lead = lead.filter(|it| (1..REACH).contains(&it.len())).map(|it| Wording::of(&it));
        let heading = passage.heading.into_iter().flat_map(|it| stems(&doc.page.headings[it as usize].text));
        let topic = lead.iter().flat_map(|it| it.around(0, REACH)).map(String::from).chain(heading).collect();
        Self { tokens, own: Wording::of(tokens), topic }
    }
}

/// `near` has `close` in it, and `implied` has what the unit and the heading say.
fn fit(name: &Worded, [close, near, implied]: [&[&str]; 3]) -> Option<Fit> {
    let count = |of: &[String], among: &[&str]| of.iter().filter(|it| among.contains(&it.as_str())).count();
    let (found, is_close) = (count(&name.words, near), count(&name.words, close) > 0);
    let is_implied = name.words.iter().all(|it| near.contains(&it.as_str()) || implied.contains(&it.as_str()));
    let owner: Vec<String> = stems(&name.setting.item.owner).collect();
    let support = count(&name.fillers, near) + count(&owner, near);
    let has_its_subject = name.words.iter().any(|it| near.contains(&it.as_str()) && !is_a_measure(it));
    match name.words.len() - found {
        0 if found > 1 && count(&name.words, close) == found => Some(Fit::Label),
        0 if found > 1 || is_close && support > 0 => Some(Fit::Whole),
        1 if found > 1 && is_close && has_its_subject => Some(Fit::MostWords),
        1.. if is_implied => Some(if is_close && has_its_subject { Fit::MostWords } else { Fit::OneWord }),
        0 | 1 if is_close => Some(Fit::OneWord),
        _ => None,
    }
}

/// Whether a setting's name has several telling words, and allows it the unit that the page gives.
fn is_plainly_meant(setting: &Setting, literal: &Literal) -> bool {
    if stems(setting.name).filter(|it| !is_filler(it)).count() < 2 {
        return false;
    }
    let &Literal::Amount(_, unit @ Some(_)) = literal else { return true };
    stems(setting.name).any(|word| implied_by(unit).contains(&word) || Unit::of(&word).is_some())
}

pub fn observe<'a>(settings: &Settings<'a>, said: &Said, stated: &Stated, all: &[Stated]) -> Option<Observation> {
    let (Stated { figure, literal, .. }, tokens) = (stated, said.tokens);
    let (mut candidates, is_telling): (Vec<(Fit, Setting)>, bool) = match *literal {
        Literal::Amount(amount, unit) if amount != 0.0 && (amount != 1.0 || unit.is_some()) => {
            let close: Vec<&str> =
                said.own.around(stated.at, CLOSE).chain(stated.is_release.then_some("version")).collect();
            let near = said.own.around(stated.at, REACH).chain(said.own.around(0, CLOSE)).chain(close.iter().copied());
            let near: Vec<&str> = near.collect();
            let implied: Vec<&str> = implied_by(unit).iter().chain(&said.topic).map(String::as_str).collect();
            let fits = settings
                .sharing(&near)
                .into_iter()
                .filter_map(|it| Some((fit(it, [&close, &near, &implied])?, it.setting)));
            let is_rare = unit.is_some() || amount > 10.0 || amount.fract() != 0.0 || stated.is_release;
            (fits.collect(), is_rare || stated.tie == Tie::Default)
        }
        Literal::Text(ref model) if stated::is_model(model) => {
            let is_default = stated.tie == Tie::Default || stated::says_default(tokens);
            let is_gone = !settings.is_given(model.rsplit('/').next()?);
            let fit = if is_default { Fit::Whole } else { Fit::OneWord };
            let models = settings
                .models
                .iter()
                .filter(|it| !is_default || is_gone || it.item.parent.is_none() || it.name.len() > "model".len());
            (models.filter(|_| is_default || is_gone && !tokens.is_block()).map(|&it| (fit, it)).collect(), true)
        }
        _ => return None,
    };
    candidates.retain(|(fit, _)| is_telling || *fit >= Fit::MostWords);
    candidates.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
    for rank in candidates.chunk_by(|a, b| a.0 == b.0) {
        let is_crowded = rank.len() > MOST_CANDIDATES && rank[0].0 < Fit::Whole;
        let valued = rank.iter().filter(|_| !is_crowded).map(|&(_, it)| (it, settings.today(it)));
        let valued: Vec<_> =
            valued.filter(|(_, today)| today.first().is_some_and(|it| it.literal.is_like(literal))).collect();
        if is_crowded || valued.iter().flat_map(|it| &it.1).any(|it| it.literal.means(literal)) {
            return None;
        }
        let is_labelled = rank[0].0 == Fit::Label && is_telling && valued.len() <= FEW;
        for (setting, today) in valued.iter().take(MOST_CANDIDATES * 3) {
            let is_also_given = today.iter().any(|now| all.iter().any(|it| it.literal.means(&now.literal)));
            let Some(ending) =
                settings.ending(*setting, literal, || figure.written(), is_labelled).filter(|_| !is_also_given)
            else {
                continue;
            };
            let found = report::observe(settings, (figure, literal), (*setting, today), Some(&ending));
            let is_weak = rank[0].0 == Fit::OneWord || rank[0].0 == Fit::MostWords && !is_telling;
            let specificity = if is_weak && matches!(literal, Literal::Text(_)) {
                Specificity::Common
            } else {
                Specificity::Distinctive
            };
            return Some(found.specificity(specificity).sign(Signs::SLIGHT, is_weak));
        }
        // With no commit to show, the words must fit settings of one value, and the page must give the number as its value.
        let is_given = stated.tie == Tie::Default || matches!(&*tokens.before(stated.at, 1), ":" | "：");
        let is_labelled = is_labelled
            || rank[0].0 == Fit::Whole && stated.tie == Tie::Default && is_plainly_meant(&rank[0].1, literal);
        let is_agreed = valued.iter().flat_map(|it| &it.1).map(|it| &it.literal).all_equal();
        if let ([(setting, today), ..], true) =
            (&valued[..], is_agreed && is_labelled && is_given && !tokens.is_block())
        {
            let is_also_given = all.iter().any(|it| it.literal.means(&today[0].literal));
            let found = report::observe(settings, (figure, literal), (*setting, today), None);
            let specificity = if stated.tie == Tie::Default { Specificity::Exact } else { Specificity::Distinctive };
            return (!is_also_given).then(|| found.specificity(specificity).sign(Signs::SLIGHT, true));
        }
    }
    None
}
