//! Empties the functions of Rust and Go that declare nothing. Their parsers are slow, and history has many versions of a
//! file of which only the declarations are wanted.

use std::{borrow::Cow, ops::Range};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::extract::{
    code::Language,
    declarations::{
        calls::{self, Token, closing_brace, is_word},
        conventions::{Conventions, MOST_WRAPPERS},
    },
};

/// A shorter body saves nothing, and may give its function a value.
const FEWEST_TOKENS: usize = 6;

struct Source<'t> {
    language: Language,
    text: &'t str,
    tokens: &'t [Token<'t>],
}

struct Function<'t> {
    name: &'t str,
    /// The indexes of the tokens between its braces.
    body: Range<usize>,
    /// Rust's tests declare nothing but themselves.
    is_test: bool,
}

/// An old version's text with its declarations on the same lines, less the few that only an idle body shows: open
/// hand-overs, and names inside a test's macros. That of another language is left as it is.
pub fn without_idle<'t>(path: &str, text: &'t str) -> Cow<'t, str> {
    let Some(language) = Language::of(path) else { return text.into() };
    let (name, definitions): (_, &[&str]) = match language {
        Language::Rust => (
            "rust",
            &["fn", "struct", "enum", "union", "trait", "impl", "type", "mod", "const", "static", "use", "macro_rules"],
        ),
        Language::Go => ("go", &["type", "const"]),
        _ => return text.into(),
    };
    let tokens = calls::tokens(language, text);
    let source = Source { language, text, tokens: &tokens };
    let (functions, imports) = (source.functions(0..tokens.len(), Source::starts_function), source.imports());
    let known = calls::known(name, imports, &tokens);
    let is_known = |at: usize, wrappers: &FxHashSet<&str>| {
        calls::is_call(&tokens[at + 1..]) && (wrappers.contains(tokens[at].1) || known.binary_search(&at).is_ok())
    };
    // A function that gives a known call anything but a string may pass on a name that its own callers give.
    let mut wrappers = FxHashSet::default();
    for _ in 0..MOST_WRAPPERS {
        let is_given_a_value = |at: usize| tokens.get(at + 2).is_some_and(|it| !matches!(it.1, "\"" | ")"));
        let wraps = |it: &&Function| {
            !it.is_test
                && !wrappers.contains(it.name)
                && it.body.clone().any(|at| is_known(at, &wrappers) && is_given_a_value(at))
        };
        let new: Vec<&str> = functions.iter().filter(wraps).map(|it| it.name).collect();
        if new.is_empty() {
            break;
        }
        wrappers.extend(new);
    }
    let arguments = tokens.array_windows().filter(|[_, next]| matches!(next.1, "," | ")")).map(|[it, _]| it.1);
    let passed = Conventions::passed_on(name, imports, arguments.filter(|it| is_word(it)).unique());
    let declares = |at: usize| {
        let (before, word) = (tokens[at - 1].1, tokens[at].1);
        let defines = || definitions.contains(&word) && !matches!(before, "'" | "(" | "*");
        is_word(word) && (defines() || passed.contains(word) || is_known(at, &wrappers))
    };
    let is_idle = |it: &Function| it.body.len() >= FEWEST_TOKENS && (it.is_test || !it.body.clone().any(declares));
    let idle = functions.into_iter().flat_map(|it| match is_idle(&it) {
        true => vec![it],
        false => source.functions(it.body, Source::starts_closure).into_iter().filter(is_idle).collect(),
    });
    let (mut kept, mut copied) = (String::new(), 0);
    for Function { body, .. } in idle {
        let (start, end) = (tokens[body.start - 1].0 + 1, tokens[body.end].0);
        kept.push_str(&text[copied..start]);
        kept.extend(memchr::memchr_iter(b'\n', &text.as_bytes()[start..end]).map(|_| '\n'));
        copied = end;
    }
    (kept + &text[copied..]).into()
}

impl<'t> Source<'t> {
    fn opens_go_line(&self, at: usize) -> bool {
        self.language == Language::Go && self.text[..self.tokens[at].0].ends_with('\n')
    }

    /// The part that may name an import. Go's come first, and `flag` is a common word below them.
    fn imports(&self) -> &'t str {
        let declares =
            |&at: &usize| matches!(self.tokens[at].1, "func" | "type" | "const" | "var") && self.opens_go_line(at);
        &self.text[..(0..self.tokens.len()).find(declares).map_or(self.text.len(), |at| self.tokens[at].0)]
    }

    /// Elsewhere the keyword starts a type or a closure.
    fn starts_function(&self, at: usize) -> bool {
        match self.tokens[at..] {
            [(_, "func"), ..] => self.opens_go_line(at),
            [(_, "fn"), (_, name), ..] => self.language == Language::Rust && is_word(name),
            _ => false,
        }
    }

    /// Go registers a handler and writes it out in one function.
    fn starts_closure(&self, at: usize) -> bool {
        self.language == Language::Go && matches!(self.tokens[at - 1..=at], [(_, "," | "return"), (_, "func")])
    }

    /// Those among some tokens that no other holds.
    fn functions(&self, mut within: Range<usize>, starts_one: fn(&Self, usize) -> bool) -> Vec<Function<'t>> {
        let (tokens, mut found) = (self.tokens, Vec::new());
        while let Some(start) = within.find(|&at| starts_one(self, at)) {
            let (mut depth, mut name) = (0, None);
            let ends_signature = |&at: &usize| {
                let (before, token) = (tokens[at - 1].1, tokens[at].1);
                // Go's `struct {…}` and `interface {…}` may stand in a signature, and so may Rust's `Array<{ N }>`.
                let opens_type = token == "{" && (depth > 0 || matches!(before, "struct" | "interface" | "<"));
                let ends =
                    depth == 0 && !opens_type && (matches!(token, "{" | ";" | "}" | ")") || self.opens_go_line(at));
                depth +=
                    i32::from(opens_type || matches!(token, "(" | "[")) - i32::from(matches!(token, ")" | "]" | "}"));
                name = name.or(Some(token).filter(|it| depth == 0 && is_word(it)));
                ends
            };
            let Some(open) = within.clone().find(ends_signature) else { break };
            within.start = open;
            if tokens[open].1 == "{" {
                let Some(length) = closing_brace(&tokens[within.clone()]) else { break };
                let is_test =
                    matches!(tokens[..start], [.., (_, "test"), (_, "]")] | [.., (_, "test"), (_, "]"), (_, "async")]);
                found.push(Function { name: name.unwrap_or_default(), body: open + 1..open + length, is_test });
                within.start += length;
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::extract::declarations;

    /// What is left, which must declare all that the whole does.
    fn left(path: &str, text: &str) -> String {
        let short = without_idle(path, text);
        let [short_has, whole_has] = [&short, text].map(|it| format!("{:?}", declarations::of(path, it)));
        assert_eq!(short_has, whole_has, "{text}");
        short.into()
    }

    #[test]
    fn statements_go_and_lines_stay() {
        let rust = "trait T { fn f(); }\nimpl A { fn g<B: Fn()>(b: [u8; 2]) -> &'static str {\n h(\"}\", '{', 1 + 2)\n} }\nstruct C;";
        assert_eq!(
            left("a.rs", rust),
            "trait T { fn f(); }\nimpl A { fn g<B: Fn()>(b: [u8; 2]) -> &'static str {\n\n} }\nstruct C;"
        );
        let go =
            "package a\nfunc asm()\nfunc (s *S) f(a struct{ b int }) map[string]interface{} { g(1, 2); return nil }\n";
        assert_eq!(left("a.go", go), go.replace(" g(1, 2); return nil ", ""));
    }

    #[test]
    fn tests_look_alike_calls_and_handlers_go() {
        let rust = "#[test]\nfn t() { std::env::var(\"A_B\").unwrap(); }\nfn f() { let (a, b) = other.get(env.len); }";
        assert_eq!(left("a.rs", rust), "#[test]\nfn t() {}\nfn f() {}");
        let go = "package a\nfunc f() { serve(os.Getenv(\"PORT\"), func(a A) (B, error) { return g(a, 1), nil }) }\n";
        assert_eq!(left("a.go", go), go.replace(" return g(a, 1), nil ", ""));
        assert_eq!(left("a.go", "package a\nfunc f() { g(flag.String(), 1) }"), "package a\nfunc f() {}");
    }

    #[test]
    fn a_body_stays_if_it_declares_something() {
        for (path, text) in [
            ("a.rs", "fn f() { const LIMIT: u8 = 3; g(LIMIT); }"),
            ("a.rs", "fn f() { let all = envy::from_env::<Settings>().unwrap(); }"),
            ("a.rs", "fn get(key: &str) -> Result<(), E> { std::env::var(key) }\nfn f() { run(1, get(\"PORT\")); }"),
            ("a.go", "package a\nimport \"flag\"\nfunc f() { flag.String(\"name\", \"\", \"\") }\n"),
            ("a.rs", "struct A<T = fn()> { one: T, two: u8, three: u8 }"),
            ("a.go", "package a\nfunc asm()\nvar all = map[string]func(){\"a\": f, \"b\": g, \"c\": h}\n"),
            (
                "a.go",
                "package a\nfunc get(key string) (string, error) { return os.Getenv(key), nil }\nfunc f() { g(get(\"PORT\")) }\n",
            ),
            ("a.go", "package a\nimport \"net/http\"\nfunc f(mux *http.ServeMux) { users.Register(mux, 1, 2) }\n"),
        ] {
            assert_eq!(left(path, text), text);
        }
    }
}
