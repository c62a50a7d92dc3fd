//! Each agent's context budget as a stacked bar, with its stress scenarios.

use maud::{Markup, html};

use super::prose;
use crate::{
    discover::agents::Part,
    report::wording::number,
    resolve::agents::budget::{Budget, Scenario},
};

/// The kinds of part that share a segment, with its name and its class.
const SEGMENTS: [(&[Part], &str, &str); 4] = [
    (&[Part::Overhead], "Built-in prompt and tools", "overhead"),
    (&[Part::Instructions, Part::Import, Part::Rule], "Instructions and rules", "neutral"),
    (&[Part::Memory], "Memory", "suspicious"),
    (&[Part::Listing], "Skill listing", "fair"),
];
const CUTS: usize = 3;

pub fn section(budgets: &[Budget]) -> Markup {
    html! {
        @if !budgets.is_empty() {
            section #context {
                h2 { "Context budget" }
                p.muted { (prose("Estimated tokens before the first message. `entropy context` lists each file.")) }
                div.columns { @for budget in budgets { (card(budget)) } }
            }
        }
    }
}

fn card(budget: &Budget) -> Markup {
    let sum = |kinds: &[Part]| budget.parts.iter().filter(|it| kinds.contains(&it.kind)).map(|it| it.tokens).sum();
    let mut segments: Vec<(&str, &str, u64)> =
        SEGMENTS.iter().map(|&(kinds, name, class)| (name, class, sum(kinds))).collect();
    segments.push(("A summary and one turn", "reserve", budget.reserve));
    segments.push(("Headroom", "free", budget.headroom.max(0) as u64));
    segments.retain(|&(.., tokens)| tokens > 0);
    html! {
        div.card {
            h3 { (budget.agent) @if let Some(model) = &budget.model { " " code { (model) } } }
            p.muted.source {
                "Compacts at " (number(budget.threshold.tokens as usize)) " tokens (" (prose(&budget.threshold.source)) ")"
            }
            div.stack aria-hidden="true" {
                @for (name, class, tokens) in &segments { i.(class) style={ "flex-grow:" (tokens) } title=(name) {} }
            }
            ul.legend {
                @for &(name, class, tokens) in &segments { li { i.(class) {} span { (name) } b { (number(tokens as usize)) } } }
            }
            @if budget.headroom <= 0 {
                p.tag.poor { "No headroom: " (number(budget.headroom.unsigned_abs() as usize)) " tokens over" }
            }
            h4 { "Under stress" }
            @for it in &budget.scenarios { (scenario(it)) }
            @if !budget.counterfactuals.is_empty() {
                h4 { "Largest cuts" }
                ul.legend {
                    @for cut in budget.counterfactuals.iter().take(CUTS) {
                        li {
                            span { code { (cut.file) } @if let Some(section) = &cut.section { " " (section) } }
                            b { "−" (number(cut.tokens as usize)) }
                        }
                    }
                }
            }
        }
    }
}

fn scenario(scenario: &Scenario) -> Markup {
    let share = (100.0 * scenario.tokens as f64 / scenario.limit.max(1) as f64).min(100.0);
    html! {
        div.scenario.good[scenario.passed].poor[!scenario.passed] {
            span.sentence { (prose(&scenario.label)) }
            b { (number(scenario.margin.unsigned_abs() as usize)) @if scenario.passed { " to spare" } @else { " over" } }
            span.track { i style={ "width:" (format!("{share:.0}")) "%" } {} }
        }
    }
}
