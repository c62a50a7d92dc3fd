//! The enumerations within a sentence.

use super::{
    list::{Entry, List, MOST_WORDS, Shape},
    tokens::{self, Class, Token},
};
use crate::extract::page::CLAIM_RULES;

/// How many tokens before an enumeration may say what it lists, and how many may say that it gives examples.
const INTRO: usize = 24;
const CUE: usize = 6;

pub fn read(tokens: &[Token], passage: u32, page: &str, lists: &mut Vec<List>) {
    // What stands in brackets is a clause of its own, and the one around it goes on after it.
    let mut clauses: Vec<Vec<usize>> = vec![Vec::new()];
    let mut end = |clause: Vec<usize>| read_clause(tokens, &clause, passage, page, lists);
    for (index, token) in tokens.iter().enumerate() {
        let depth = clauses.len() - 1;
        match token.class {
            Class::Open => clauses.push(Vec::new()),
            Class::Close if depth > 0 => end(clauses.remove(depth)),
            Class::Stop | Class::Close => end(std::mem::take(&mut clauses[depth])),
            _ => clauses[depth].push(index),
        }
    }
    clauses.into_iter().for_each(end);
}

fn read_clause(tokens: &[Token], clause: &[usize], passage: u32, page: &str, lists: &mut Vec<List>) {
    let items = clause.split(|&index| tokens[index].class == Class::Joint).filter(|item| !item.is_empty());
    let items: Vec<Vec<Token>> = items.map(|item| item.iter().map(|&index| tokens[index]).collect()).collect();
    let mut first = 0;
    for last in 1..items.len() {
        // A long item ends one enumeration and may start the next.
        if items[last].len() > MOST_WORDS || last + 1 == items.len() {
            lists.extend(enumeration(tokens, &items[first..=last], passage, page));
            first = last;
        }
    }
}

fn enumeration(tokens: &[Token], items: &[Vec<Token>], passage: u32, page: &str) -> Option<List> {
    let entry = |(index, item): (usize, &Vec<Token>)| {
        let (is_first, is_last, reach) = (index == 0, index + 1 == items.len(), item.len().min(MOST_WORDS));
        let near = if is_first { &item[item.len() - reach..] } else { &item[..reach] };
        let mut marked = near.iter().filter(|it| it.class == Class::Marked);
        match if is_first { near.last().filter(|it| it.class == Class::Marked) } else { marked.next() } {
            Some(token) => Entry::marked(token, passage),
            None => Entry::plain(near, passage, !is_first, !is_last || item.len() == 1),
        }
    };
    let mut entries: Vec<Entry> = items.iter().enumerate().map(entry).collect();
    let place = |offset: u32| tokens.partition_point(|it| it.start < offset);
    let tail = place(items[items.len() - 1][0].start);
    let ending = tokens::spaced(&tokens[tail..tokens.len().min(tail + CUE)]);
    if entries.iter().filter(|it| it.is_marked).count() > 1 {
        entries.drain(..entries.iter().position(|it| it.is_marked)?);
        entries.truncate(entries.iter().rposition(|it| it.is_marked)? + 1);
    }
    if entries.len() < 2 {
        return None;
    }
    let (start, end) = (place(entries[0].range.start), place(entries[entries.len() - 1].range.end));
    let before = |reach: usize| tokens::spaced(&tokens[start.saturating_sub(reach)..start]);
    let opens =
        tokens[..start].iter().rev().take(2).position(|it| [".", "。"].contains(&it.text)).is_some() || start < 2;
    let goes_on = tokens[end..].iter().take(2).filter(|it| it.class == Class::Word).count() == 2
        && !tokens[..start].last().is_some_and(|it| it.class == Class::Open || [":", "：", ""].contains(&it.text));
    let shape = if opens && goes_on { Shape::Subjects } else { Shape::Sentence };
    let mut list = List::new(shape, entries, vec![passage], before(INTRO), page);
    let phrases = &CLAIM_RULES.phrases;
    // "`a`, `b`, or the name of any plugin" describes the rest.
    let last = &items[items.len() - 1];
    list.is_open |= last.len() > MOST_WORDS
        && list.entries.iter().all(|it| it.is_marked)
        && last[0].class == Class::Word
        && tokens[..tail].last().is_some_and(|it| it.text == "or");
    list.is_open |= phrases.examples.is_in(&before(CUE)) || phrases.and_more.is_in(&ending);
    Some(list)
}
