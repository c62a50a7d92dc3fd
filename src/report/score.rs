//! Scores from 0 to 100. `docs/scores.md` gives the formula and the rules that it keeps.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::Report;
use crate::{
    finding::{Priority, Status, Verdict},
    rules::{self, Axis, Dimension, Rule},
    text::counted,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Formula {
    weights: [f64; 3],
    clean_unit: f64,
    disuse_weight: f64,
    disuse_unit: f64,
    p0_ceiling: u8,
    healthy: u8,
}

static FORMULA: LazyLock<Formula> = LazyLock::new(|| load_rules!("scores"));

/// All that the formula knows of one check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// At P0, P1 and P2.
    pub violations: [usize; 3],
    pub suspicious: usize,
    pub clean: usize,
}

pub type Tallies = Vec<(&'static Rule, Tally)>;

impl Tally {
    pub fn total(&self) -> usize {
        self.violations.iter().sum()
    }

    pub fn of_dimension(tallies: &Tallies, dimension: Dimension) -> Self {
        let own = tallies.iter().filter(|(rule, _)| rule.dimension() == dimension);
        own.fold(Self::default(), |sum, (_, tally)| Self {
            violations: [0, 1, 2].map(|priority| sum.violations[priority] + tally.violations[priority]),
            suspicious: sum.suspicious + tally.suspicious,
            clean: sum.clean + tally.clean,
        })
    }

    /// By the share that went unused. A few things are never a large share.
    fn disuse_cost(&self) -> f64 {
        let judged = ((self.suspicious + self.clean) as f64).max(FORMULA.disuse_unit);
        FORMULA.disuse_weight * self.suspicious as f64 / judged
    }

    /// Each violation counts at its own priority and at every lesser one, so that no fix can raise the cost.
    fn cost(&self) -> f64 {
        let repeats = |count: f64| if count > 0.0 { 0.5 + 0.5 * (1.0 + count).log2() } else { 0.0 };
        let size = (self.clean as f64 / FORMULA.clean_unit).max(1.0);
        let [p0, p1, p2] = self.violations.map(|count| count as f64);
        let [w0, w1, w2] = FORMULA.weights;
        (w0 - w1) * repeats(p0) + (w1 - w2) * repeats(p0 + p1 / size) + w2 * repeats(p0 + (p1 + p2) / size)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoreZone {
    Efficient,
    Wasteful,
    Fragile,
    Critical,
}

impl ScoreZone {
    pub fn name(self) -> &'static str {
        ["efficient", "wasteful", "fragile", "critical"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Efficient => "mostly true, with little waste",
            Self::Wasteful => "mostly true, but carrying dead weight",
            Self::Fragile => "lean, but it cannot be trusted",
            Self::Critical => "untrustworthy and carrying dead weight",
        }
    }
}

/// How a score is coloured.
#[derive(Clone, Copy, PartialEq)]
pub enum Grade {
    Good,
    Fair,
    Poor,
}

impl Grade {
    pub fn of(score: u8) -> Self {
        match score {
            _ if score >= FORMULA.healthy => Self::Good,
            _ if score > FORMULA.p0_ceiling => Self::Fair,
            _ => Self::Poor,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// An axis has none if none of its checks ran, or if they have results only where most was not read.
    pub correctness: Option<u8>,
    pub efficiency: Option<u8>,
    pub overall: u8,
    /// It needs both axes.
    pub zone: Option<ScoreZone>,
    /// Only those that had something to examine, and read most of it.
    pub dimensions: BTreeMap<Dimension, u8>,
}

impl Score {
    /// `None` where no dimension has one. The violations of a dimension that is `mostly_unread` still cost points.
    pub fn of(tallies: &Tallies, mostly_unread: &[Dimension]) -> Option<Self> {
        let is_scored =
            |&it: &Dimension| !mostly_unread.contains(&it) && Tally::of_dimension(tallies, it) != Tally::default();
        let scored = Dimension::ALL.into_iter().filter(is_scored);
        let dimensions: BTreeMap<_, _> =
            scored.map(|it| (it, points(tallies, 100.0, |rule| rule.dimension() == it))).collect();
        let [correctness, efficiency] = [Axis::Correctness, Axis::Efficiency].map(|axis| {
            let own = tallies.iter().filter(|(rule, _)| rule.axis == axis);
            let (unread, read): (Vec<_>, Vec<_>) = own.partition(|(rule, _)| mostly_unread.contains(&rule.dimension()));
            let is_scored = read.iter().any(|(_, tally)| unread.is_empty() || *tally != Tally::default());
            is_scored.then(|| points(tallies, 100.0, |rule| rule.axis == axis))
        });
        let zone = correctness.zip(efficiency).map(|(correctness, efficiency)| {
            match (Grade::of(correctness), Grade::of(efficiency)) {
                (Grade::Good, Grade::Good) => ScoreZone::Efficient,
                (Grade::Good, _) => ScoreZone::Wasteful,
                (_, Grade::Good) => ScoreZone::Fragile,
                _ => ScoreZone::Critical,
            }
        });
        (!dimensions.is_empty()).then(|| Self { correctness, efficiency, overall: overall(tallies), zone, dimensions })
    }

    /// Those that have a score, by name.
    pub fn axes(&self) -> impl Iterator<Item = (&'static str, u8)> {
        let both = [("correctness", self.correctness), ("efficiency", self.efficiency)];
        both.into_iter().filter_map(|(name, points)| Some((name, points?)))
    }

    /// The score of the worse axis, which colours the zone.
    pub fn worse_axis(&self) -> u8 {
        self.axes().map(|(_, points)| points).min().unwrap_or(self.overall)
    }

    /// ` (fragile)`, if there is a zone.
    pub fn zone_in_brackets(&self) -> String {
        self.zone.map(|zone| format!(" ({})", zone.name())).unwrap_or_default()
    }
}

/// Without a P0 this is the geometric mean of the two axes.
fn overall(tallies: &Tallies) -> u8 {
    points(tallies, 200.0, |_| true)
}

fn points(tallies: &Tallies, spread: f64, counts: impl Fn(&Rule) -> bool) -> u8 {
    let counted = || tallies.iter().filter(|(rule, _)| counts(rule)).map(|(_, tally)| tally);
    let ceiling = if counted().any(|tally| tally.violations[0] > 0) { FORMULA.p0_ceiling } else { 100 };
    let unused = tallies.iter().filter(|(rule, _)| counts(rule) && rule.unused.is_some());
    let cost = counted().map(Tally::cost).chain(unused.map(|(_, tally)| tally.disuse_cost())).sum::<f64>();
    // Rounding down is what makes the smallest violation cost a point.
    (f64::from(ceiling) * (-cost / spread).exp()) as u8
}

/// Fixing every violation of one check.
pub struct Action {
    pub rule: &'static Rule,
    pub priority: Priority,
    pub violations: usize,
    /// What this alone adds to the overall score.
    pub points: u8,
}

impl Action {
    pub fn gain(&self) -> String {
        if self.points == 0 { "<1".into() } else { format!("+{}", self.points) }
    }
}

/// The three that gain the most, a P0 first, since it holds the whole scale down.
pub fn best_actions(tallies: &Tallies) -> Vec<Action> {
    let mut open = tallies.clone();
    open.retain(|(_, tally)| tally.total() > 0);
    let has_p0 = |tally: &Tally| tally.violations[0] > 0;
    open.sort_by(|(_, a), (_, b)| has_p0(b).cmp(&has_p0(a)).then(b.cost().total_cmp(&a.cost())));
    let action = |index: usize| {
        let mut rest = open.clone();
        let (rule, tally) = rest.remove(index);
        let priority = match tally.violations {
            [0, 0, _] => Priority::P2,
            [0, ..] => Priority::P1,
            _ => Priority::P0,
        };
        Action { rule, priority, violations: tally.total(), points: overall(&rest) - overall(&open) }
    };
    (0..open.len().min(3)).map(action).collect()
}

impl Report {
    /// One for each check that ran.
    pub fn tallies(&self) -> Tallies {
        let mut faults: BTreeMap<&str, Tally> = BTreeMap::new();
        for finding in self.counted() {
            let tally = faults.entry(finding.check).or_default();
            tally.violations[finding.priority as usize] += usize::from(finding.verdict == Verdict::Violation);
            tally.suspicious += usize::from(finding.verdict == Verdict::Suspicious);
        }
        let ran = self.checks.iter().filter(|check| check.status == Status::Ran);
        ran.filter_map(|check| {
            let faults = faults.get(check.id).copied().unwrap_or_default();
            Some((rules::rule(check.id)?, Tally { clean: check.clean, ..faults }))
        })
        .collect()
    }

    /// A sentence for each kind of thing of which the transcripts show some to be unused.
    pub fn disuse(&self) -> Vec<String> {
        let sentence = |(rule, tally): (&Rule, Tally)| {
            let (judged, id) = (counted(tally.suspicious + tally.clean, rule.unused.as_ref()?), &rule.id);
            (tally.suspicious > 0).then(|| format!("{} of {judged} went unused (`{id}`)", tally.suspicious))
        };
        self.tallies().into_iter().filter_map(sentence).collect()
    }

    /// The findings of one change say nothing of the whole, so they have no score.
    pub fn score(&self) -> Option<Score> {
        Score::of(&self.tallies(), &self.coverage.mostly_unread)
            .filter(|_| self.change.is_none() && !self.coverage.has_only_repositories)
    }
}
