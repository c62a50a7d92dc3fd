//! The styles of a name, and the others that tools derive from it.

pub fn is_variable(name: &str) -> bool {
    name.contains('_') && !name.contains(char::is_lowercase)
}

pub fn is_test(name: &str) -> bool {
    name.starts_with("test_") || name.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// The same words in the other styles that serialisers and parsers derive.
pub fn restyled(name: &str) -> [String; 4] {
    let mut snake = String::new();
    for (c, previous) in
        name.trim_start_matches('-').chars().zip(std::iter::once('_').chain(name.trim_start_matches('-').chars()))
    {
        if c.is_uppercase() && previous.is_lowercase() {
            snake.push('_');
        }
        snake.push(if c == '-' { '_' } else { c.to_ascii_lowercase() });
    }
    let capital = |word: &str| word.get(..1).unwrap_or_default().to_uppercase() + word.get(1..).unwrap_or_default();
    let pascal: String = snake.split('_').map(capital).collect();
    let camel = pascal.get(..1).unwrap_or_default().to_lowercase() + pascal.get(1..).unwrap_or_default();
    [snake.replace('_', "-"), snake, pascal, camel]
}

/// What is left of `APP_CACHE_DIR` after each possible prefix, as a field and as a string.
pub fn tails(name: &str) -> impl Iterator<Item = String> {
    let tails = name.match_indices('_').map(|(at, _)| &name[at + 1..]).filter(|_| is_variable(name));
    tails.filter(|tail| !tail.is_empty()).flat_map(|tail| restyled(tail).into_iter().chain([tail.to_owned()]))
}

/// Each start of `APP_MAX_SIZE`: `APP_` and `APP_MAX_`.
pub fn heads(name: &str) -> impl Iterator<Item = String> {
    name.match_indices('_').map(|(at, _)| name[..=at].to_owned()).filter(|_| is_variable(name))
}

/// Two libraries seldom choose the same name of three words or more.
pub fn is_distinctive(name: &str) -> bool {
    restyled(name)[1].split('_').filter(|word| !word.is_empty()).count() > 2
}
