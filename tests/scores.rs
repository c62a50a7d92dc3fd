//! The rules that `docs/scores.md` promises, for any mix of findings.

use entropy::{
    report::score::{Score, ScoreZone, Tallies, Tally, best_actions},
    rules::{self, Axis, Dimension, Rule},
};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

fn tally() -> impl Strategy<Value = Tally> {
    let count = |none: u32| prop_oneof![none => Just(0usize), 4 => 0..4usize, 1 => 0..3000usize];
    (count(40), count(5), count(2), count(3), prop_oneof![1..20usize, 1..50_000usize])
        .prop_map(|(p0, p1, p2, suspicious, clean)| Tally { violations: [p0, p1, p2], suspicious, clean })
}

fn tallies() -> impl Strategy<Value = Tallies> {
    let rules = proptest::sample::subsequence(
        rules::catalogue().iter().filter(|it| it.unused.is_none()).collect::<Vec<_>>(),
        1..6,
    );
    (rules, proptest::collection::vec(tally(), 6)).prop_map(|(rules, tallies)| rules.into_iter().zip(tallies).collect())
}

fn score(tallies: &Tallies) -> Score {
    Score::of(tallies, &[]).unwrap()
}

fn every_score(tallies: &Tallies) -> Vec<u8> {
    let score = score(tallies);
    score.axes().map(|(_, it)| it).chain([score.overall]).chain(score.dimensions.values().copied()).collect()
}

fn no_score_falls(before: &Tallies, after: &Tallies) -> bool {
    every_score(before).into_iter().zip(every_score(after)).all(|(before, after)| after >= before)
}

fn changed(tallies: &Tallies, change: impl Fn(&mut Tally)) -> Tallies {
    let mut tallies = tallies.clone();
    tallies.iter_mut().for_each(|(_, tally)| change(tally));
    tallies
}

fn rule_on(axis: Axis) -> &'static Rule {
    rules::catalogue().iter().find(|rule| rule.axis == axis).unwrap()
}

fn only(axis: Axis, violations: [usize; 3]) -> (&'static Rule, Tally) {
    (rule_on(axis), Tally { violations, suspicious: 0, clean: 10 })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_fix_never_lowers_a_score(mut before in tallies(), check: Index, priority in 0..3usize, turns_clean: bool) {
        let mut after = before.clone();
        check.get_mut(&mut before).1.violations[priority] += 1;
        check.get_mut(&mut after).1.clean += usize::from(turns_clean);
        prop_assert!(no_score_falls(&before, &after));
    }

    #[test]
    fn a_lesser_priority_never_costs_more(mut before in tallies(), check: Index, priority in 0..2usize) {
        let mut after = before.clone();
        check.get_mut(&mut before).1.violations[priority] += 1;
        check.get_mut(&mut after).1.violations[priority + 1] += 1;
        prop_assert!(no_score_falls(&before, &after));
    }

    #[test]
    fn suspicions_cost_nothing(tallies in tallies(), more in 1..10_000usize) {
        prop_assert_eq!(score(&tallies), score(&changed(&tallies, |it| it.suspicious += more)));
    }

    #[test]
    fn a_violation_costs_a_point_and_a_p0_caps_the_score(tallies in tallies()) {
        let any = |priorities: usize| tallies.iter().any(|(_, it)| it.violations[..priorities].iter().any(|&n| n > 0));
        let overall = score(&tallies).overall;
        prop_assert_eq!(overall == 100, !any(3));
        prop_assert!(!any(1) || overall <= 59);
    }

    #[test]
    fn more_that_is_right_never_lowers_a_score(tallies in tallies(), more in 1..100_000usize) {
        prop_assert!(no_score_falls(&tallies, &changed(&tallies, |it| it.clean += more)));
    }

    #[test]
    fn the_same_rate_scores_the_same_at_any_size(tallies in tallies(), times in 2..100usize) {
        let small = changed(&tallies, |it| (it.violations[0], it.clean) = (0, it.clean + 100));
        let large = changed(&small, |it| (it.violations, it.clean) = (it.violations.map(|n| n * times), it.clean * times));
        prop_assert_eq!(score(&small), score(&large));
    }

    #[test]
    fn the_actions_gain_what_they_say(tallies in tallies()) {
        for action in best_actions(&tallies) {
            let mut done = tallies.clone();
            done.iter_mut().find(|(rule, _)| rule.id == action.rule.id).unwrap().1.violations = [0; 3];
            prop_assert_eq!(score(&done).overall, score(&tallies).overall + action.points);
        }
    }
}

#[test]
fn repeats_cost_less_and_less() {
    let lost = |count| 100 - score(&vec![only(Axis::Correctness, [0, count, 0])]).correctness.unwrap();
    assert_eq!([0, 1, 2, 3, 10, 100].map(lost), [0, 10, 13, 14, 20, 32]);
    let ten_small = score(&vec![only(Axis::Correctness, [0, 0, 10])]).correctness.unwrap();
    assert!(100 - ten_small < lost(1));
}

#[test]
fn the_zone_follows_the_two_axes() {
    let zone =
        |wrong, wasted| score(&vec![only(Axis::Correctness, wrong), only(Axis::Efficiency, wasted)]).zone.unwrap();
    assert_eq!(zone([0, 1, 0], [0, 0, 5]), ScoreZone::Efficient);
    assert_eq!(zone([0, 1, 0], [0, 50, 0]), ScoreZone::Wasteful);
    assert_eq!(zone([1, 0, 0], [0, 0, 5]), ScoreZone::Fragile);
    assert_eq!(zone([1, 0, 0], [0, 50, 0]), ScoreZone::Critical);
}

#[test]
fn what_had_nothing_to_examine_has_no_score() {
    let mut tallies: Tallies = rules::catalogue().iter().map(|rule| (rule, Tally::default())).collect();
    assert_eq!(Score::of(&tallies, &[]), None);
    tallies[0].1.clean = 1;
    let scored: Vec<(Dimension, u8)> = score(&tallies).dimensions.into_iter().collect();
    assert_eq!(scored, [(tallies[0].0.dimension(), 100)]);
}

#[test]
fn an_axis_without_checks_has_no_score_and_gives_no_zone() {
    let score = score(&vec![only(Axis::Correctness, [0, 1, 0])]);
    assert_eq!((score.correctness, score.efficiency, score.zone), (Some(90), None, None));
}

#[test]
fn measured_disuse_is_waste_by_its_share() {
    let score = |unused, used| {
        let dormant =
            (rules::rule("skills/dormant").unwrap(), Tally { suspicious: unused, clean: used, ..Tally::default() });
        let sound = (rule_on(Axis::Correctness), Tally { clean: 1, ..Tally::default() });
        let score = Score::of(&vec![dormant, sound], &[]).unwrap();
        (score.efficiency.unwrap(), score.zone.unwrap().name())
    };
    assert_eq!([score(0, 30), score(1, 0), score(26, 4)], [(100, "efficient"), (97, "efficient"), (77, "wasteful")]);
}
