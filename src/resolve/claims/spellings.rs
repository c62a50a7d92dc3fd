//! The styles of a name, and the others that tools derive from it.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

/// In capitals, as an environment variable or a constant is.
pub fn is_variable(name: &str) -> bool {
    name.contains('_') && !name.contains(char::is_lowercase)
}

pub fn is_test(name: &str) -> bool {
    name.starts_with("test_") || name.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// The same words in the styles that serialisers and parsers derive.
pub fn restyled(name: &str) -> [String; 5] {
    [
        name.to_kebab_case(),
        name.to_snake_case(),
        name.to_upper_camel_case(),
        name.to_lower_camel_case(),
        name.to_shouty_snake_case(),
    ]
}

/// What is left of `APP_CACHE_DIR` after each possible prefix, in each style.
pub fn tails(name: &str) -> impl Iterator<Item = String> {
    let tails = name.match_indices('_').map(|(at, _)| &name[at + 1..]).filter(|_| is_variable(name));
    tails.filter(|tail| !tail.is_empty()).flat_map(restyled)
}

/// Each start of `APP_MAX_SIZE`: `APP_` and `APP_MAX_`.
pub fn heads(name: &str) -> impl Iterator<Item = String> {
    name.match_indices('_').map(|(at, _)| name[..=at].to_owned()).filter(|_| is_variable(name))
}

/// Each end of `ACME_API_URL` that has two words or more, `_API_URL`, with what stands ahead of it in each style.
pub fn endings(name: &str) -> impl Iterator<Item = (String, [String; 5])> {
    let places = name.rmatch_indices('_').skip(1).filter(|_| is_variable(name));
    places.map(|(at, _)| (name[at..].to_owned(), restyled(&name[..at])))
}

/// Two libraries seldom choose the same name of three words or more.
pub fn is_long(name: &str) -> bool {
    crate::text::name_words(name).count() > 2
}

/// The candidate that a slip or a shortening of the name would give: one that is spelled nearly alike, or else the
/// only one that has all its words and one or two more.
pub fn near<'a>(name: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let own: Vec<String> = crate::text::name_words(name).collect();
    let extends = |other: &&str| {
        // Such a name has one of the first two words, which is quicker to see.
        let letters = crate::text::letters(other);
        if !own.is_empty() && name.is_ascii() && !own.iter().take(2).any(|word| letters.contains(word)) {
            return false;
        }
        let words: Vec<String> = crate::text::name_words(other).collect();
        words.len() <= own.len() + 2 && own.iter().all(|word| words.contains(word))
            || words.len() > 1 && words.len() + 1 == own.len() && words.iter().all(|word| own.contains(word))
    };
    let others = candidates.filter(|it| *it != name);
    super::places::only(others.clone().filter(extends)).or_else(|| crate::text::nearest(name, others))
}

/// A word in lower case, less the endings that English adds to a noun or a verb.
pub fn stem(word: &str) -> String {
    let word = super::quantities::singular(word);
    let stem = ["ing", "ed", "e"].iter().find_map(|ending| word.strip_suffix(ending));
    stem.filter(|it| it.len() > 3).unwrap_or(&word).into()
}

/// A name's words, less those such as `get` that any name may have.
pub fn telling_words(name: &str) -> Vec<String> {
    let words = crate::text::name_words(name).filter(|it| !crate::extract::page::CLAIM_RULES.filler_words.contains(it));
    words.map(|it| stem(&it)).collect()
}
