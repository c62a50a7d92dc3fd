//! The parameters of a function or a closure.

use std::ops::Range;

use super::Node;

use super::{
    selector::{Selector, children},
    values::{Source, dotted},
};
use crate::extract::code::{Parameter, Passing};

/// Each parameter of a list, with the text between its commas.
pub fn read(source: Source, list: Node) -> Vec<(Parameter, Range<usize>)> {
    let selectors = &source.grammar.parameters;
    let own_commas = children(list).into_iter().filter(|it| source.spelling(*it) == ",");
    let mut ends: Vec<usize> =
        own_commas.chain(selectors.commas.all(list, source.text)).map(|it| it.end_byte()).collect();
    ends.push(list.end_byte());
    ends.sort_unstable();

    let by_parameter = |selector: &Selector| {
        let mut found = vec![None; ends.len()];
        for node in selector.all(list, source.text) {
            let index = ends.partition_point(|end| *end <= node.start_byte()).min(ends.len() - 1);
            found[index].get_or_insert(node);
        }
        found
    };
    let (names, unnamed) = (by_parameter(&selectors.name), by_parameter(&selectors.unnamed));
    let (optional, required) = (by_parameter(&selectors.optional), by_parameter(&selectors.required));
    let passings = [
        (Passing::Rest, by_parameter(&selectors.rest)),
        (Passing::Keywords, by_parameter(&selectors.keywords)),
        (Passing::Keyword, by_parameter(&selectors.keyword)),
    ];

    let parameter = |index: usize| {
        let passing = passings.iter().find(|it| it.1[index].is_some()).map_or(source.grammar.passing, |it| it.0);
        let takes_many = matches!(passing, Passing::Rest | Passing::Keywords);
        if names[index].is_none() && unnamed[index].is_none() && !takes_many {
            return None;
        }
        let name = names[index].map(|it| dotted(source.spelling(source.declared(it).0))).unwrap_or_default();
        let required = !takes_many && (optional[index].is_none() || required[index].is_some());
        let start = index.checked_sub(1).map_or(list.start_byte(), |before| ends[before]);
        Some((Parameter { name, passing, required }, start..ends[index]))
    };
    (0..ends.len()).filter_map(parameter).collect()
}
