//! What a file's tokens show of its calls, before any parse.

use super::conventions::Conventions;
use crate::extract::{
    code::{Language, scan},
    mentions::in_identifier,
};

/// A word, a sign or a whole string, with its offset.
pub type Token<'a> = (usize, &'a str);

pub fn tokens(language: Language, text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(text.len() / 6);
    scan::tokens(language, text, |at, token| tokens.extend((token != "\n").then_some((at, token))));
    tokens
}

pub fn is_word(token: &str) -> bool {
    in_identifier(token.as_bytes()[0])
}

/// Whether these tokens, after a name, may call it, index it or fill it in.
pub fn is_call(after: &[Token]) -> bool {
    matches!(
        after,
        [(_, "(" | "[" | "<" | "{"), ..]
            | [(_, "?" | "!"), (_, "[" | "!" | "("), ..]
            | [(_, ":"), (_, ":"), (_, "<"), ..]
    )
}

/// The name of which a call takes its function, from the tokens before that.
fn receiver<'t>(before: &[Token<'t>]) -> &'t str {
    let signs = before.iter().rev().take(3).take_while(|it| matches!(it.1, "." | ":" | "-" | ">" | "?" | "!")).count();
    before[..before.len() - signs].last().filter(|_| signs > 0).map_or("", |it| it.1)
}

/// The index of the name of each call and lookup that a convention could match. It goes by words, and may give too many.
/// `imports` is a text that holds them all.
pub fn known(language: &str, imports: &str, tokens: &[Token]) -> Vec<usize> {
    let mut calls: Vec<usize> =
        (0..tokens.len()).filter(|&at| is_word(tokens[at].1) && is_call(&tokens[at + 1..])).collect();
    let known = Conventions::known_calls(language, imports, &calls.iter().map(|&at| tokens[at].1).collect());
    let is_on = |at: usize, wanted: &str| wanted.is_empty() || wanted == receiver(&tokens[..at]);
    calls.retain(|&at| known.get(tokens[at].1).is_some_and(|receivers| receivers.iter().any(|it| is_on(at, it))));
    calls
}

/// The index of the brace that closes the first.
pub fn closing_brace(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|&(_, token)| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        depth == 0
    })
}
