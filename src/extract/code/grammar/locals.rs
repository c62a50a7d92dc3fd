//! The variables that a function declares, told from its tokens, so that its statements need no parse.

use super::rules::{Locals, Rules};
use crate::extract::code::{Language, scan};

/// A name after one of these is assigned or returned, and not declared with that for its type.
const NO_TYPES: [&str; 6] = ["else", "return", "do", "case", "yield", "await"];

/// It errs towards too few, as a field that is taken for a local would make different functions look alike.
pub fn read<'t>(language: Language, rules: &Rules, statements: &'t str) -> Vec<&'t str> {
    // Each token has two on either side.
    let mut tokens = vec![""; 2];
    scan::tokens(language, statements, |_, token| tokens.push(token));
    tokens.extend([""; 2]);
    tokens.array_windows().filter(|it| is_declared(&rules.locals, **it)).map(|it| it[2]).collect()
}

fn is_declared(rules: &Locals, [earlier, before, name, after, later]: [&str; 5]) -> bool {
    if !name.trim_start_matches('_').starts_with(char::is_lowercase) || matches!(name, "this" | "self") {
        return false;
    }
    let follows_word = is_word(before) && !NO_TYPES.contains(&before);
    let ends_type = matches!(before, ">" | "]" | "?" | "*" | "&") && (is_word(earlier) || matches!(earlier, ">" | "["));
    let is_assigned = after == "=" && later != "=";
    let is_iterated = after == "in" || after == ":" && later != ":";
    let is_parameter = match rules.closure.as_str() {
        "" => false,
        "|" => before == "|" && earlier != "|" && matches!(after, "|" | ",") || (before, after) == (",", "|"),
        arrow => {
            matches!(before, "(" | "{") && arrow.strip_prefix(after).is_some_and(|it| it.is_empty() || it == later)
        }
    };
    rules.keywords.iter().any(|it| it == before) && earlier != ":"
        || is_assigned && (follows_word || ends_type || rules.by_assignment && !matches!(before, "." | "@" | "$"))
        || is_iterated && (follows_word || (earlier, before) == ("for", "("))
        || is_parameter
}

fn is_word(token: &str) -> bool {
    token.starts_with(|it: char| it.is_alphabetic() || it == '_')
}
