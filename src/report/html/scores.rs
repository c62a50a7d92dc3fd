//! The score cards, the zone, a bar for each dimension, and what to do first.

use maud::{Markup, html};

use super::prose;
use crate::{
    report::{
        Report, hotspots, reference,
        score::{self, Grade, Score, ScoreZone, Tallies, Tally},
        wording,
    },
    rules::Dimension,
};

pub fn section(report: &Report, score: &Score) -> Markup {
    let tallies = report.tallies();
    let actions = score::best_actions(&tallies);
    html! {
        section #scores aria-label="Scores" {
            div.cards {
                (card("Overall", score.overall, "Both axes together"))
                @if let Some(points) = score.correctness { (card("Correctness", points, "Is it true, and does it work?")) }
                @if let Some(points) = score.efficiency { (card("Efficiency", points, "Is time or space wasted?")) }
                @if let Some(it) = score.zone { (zone(it, score.worse_axis())) }
            }
            div.columns {
                div.card {
                    h3 { "Dimensions" }
                    @for dimension in Dimension::ALL { (bar(dimension, score, &tallies, report.coverage.mostly_unread.contains(&dimension))) }
                }
                @if !actions.is_empty() {
                    div.card {
                        h3 { "Do first" }
                        ol.actions {
                            @for action in actions {
                                li {
                                    span.gain title="What this alone adds to the overall score" { (action.gain()) }
                                    div {
                                        a href="#findings" data-search=(action.rule.id) { (prose(&hotspots::task(report, &action))) }
                                        p.muted { (prose(&action.rule.summary)) }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub fn grade(score: u8) -> &'static str {
    match Grade::of(score) {
        Grade::Good => "good",
        Grade::Fair => "fair",
        Grade::Poor => "poor",
    }
}

fn card(name: &str, score: u8, question: &str) -> Markup {
    html! {
        div.card.score.(grade(score)) {
            svg.ring viewBox="0 0 40 40" role="img" aria-label={ (score) " out of 100" } {
                circle cx="20" cy="20" r="17" {}
                circle.value cx="20" cy="20" r="17" pathLength="100" stroke-dasharray={ (score) " 100" } {}
                text x="20" y="20" { (score) }
            }
            div { h3 { (name) } p.muted { (question) } }
        }
    }
}

/// Correctness runs upwards and efficiency to the right.
fn zone(zone: ScoreZone, worse_axis: u8) -> Markup {
    let quarters = [ScoreZone::Wasteful, ScoreZone::Efficient, ScoreZone::Critical, ScoreZone::Fragile];
    html! {
        div.card.score.(grade(worse_axis)) {
            div.quarters aria-hidden="true" { @for it in quarters { i.here[it == zone] title=(it.name()) {} } }
            div { h3.zone { (zone.name()) } p.muted.sentence { (zone.meaning()) } }
        }
    }
}

fn bar(dimension: Dimension, score: &Score, tallies: &Tallies, is_mostly_unread: bool) -> Markup {
    let ran = tallies.iter().any(|(rule, _)| rule.dimension() == dimension);
    html! {
        @if let Some(&points) = score.dimensions.get(&dimension) {
            div.row.(grade(points)) {
                span title=(reference::about(dimension)) { (dimension.name()) }
                span.track { i style={ "width:" (points) "%" } {} }
                b { (points) }
                span.muted.remark { (wording::by_priority(&Tally::of_dimension(tallies, dimension))) }
            }
        } @else {
            div.row.muted {
                span title=(reference::about(dimension)) { (dimension.name()) }
                span.unscored { @if is_mostly_unread { "mostly not read" } @else if ran { "nothing to examine" } @else { "not run" } }
            }
        }
    }
}
