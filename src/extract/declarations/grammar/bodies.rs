//! Finds the bodies of functions that a parse can skip. They are most of a file's text, and declare
//! nothing unless a convention knows one of their calls or they hold a definition. Long tables of numbers are skipped too.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::LanguageId;
use crate::extract::{
    code::Language,
    declarations::calls::{self, Token, closing_brace, is_word},
};

/// How a language with braces shows where a function's body starts, and that a body defines something.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bodies {
    /// After one of these, the next brace opens a body.
    functions: Vec<String>,
    /// After one of these, it does not.
    others: Vec<String>,
    /// A body that has one of these defines something.
    definitions: Vec<String>,
    /// Where functions have no keyword, and are known by a name, parentheses and a brace: the words that can stand
    /// in the place of that name.
    statements: Vec<String>,
    /// A brace opens statements, as a lambda's does, unless one of `others` comes before it.
    by_default: bool,
}

/// The insides of the bodies that declare nothing, and have no empty handler of errors.
pub fn idle(language: LanguageId, text: &str) -> Vec<Range<usize>> {
    let Some(bodies) = language.get().bodies() else { return Vec::new() };
    let tokens = calls::tokens(Language::Grammar(language), text);
    let mut calls: FxHashSet<&str> =
        calls::known(language.get().name, text, &tokens).into_iter().map(|at| tokens[at].1).collect();
    // The file may make a known call through a function of its own, and that through another.
    if !calls.is_empty() {
        (0..2).for_each(|_| calls.extend(callers(&tokens, &calls)));
    }
    bodies.idle(&tokens, &calls, false)
}

/// The names of the functions whose bodies make one of these calls.
fn callers<'t>(tokens: &[Token<'t>], calls: &FxHashSet<&str>) -> FxHashSet<&'t str> {
    const STATEMENTS: [&str; 9] = ["if", "for", "foreach", "while", "switch", "when", "catch", "using", "function"];
    // The name ahead of each open parenthesis, ahead of the last closed one, and ahead of each open brace.
    let (mut called, mut last, mut around, mut found) = (Vec::new(), None, Vec::new(), FxHashSet::default());
    for &[(_, before), (_, token)] in tokens.array_windows() {
        match token {
            "(" => called.push(Some(before).filter(|it| is_word(it) && !STATEMENTS.contains(it))),
            ")" => last = called.pop().flatten(),
            "{" => around.push(last.take()),
            "}" => {
                around.pop();
                last = None;
            }
            ";" => last = None,
            _ if calls.contains(token) => {
                found.extend(around.iter_mut().chain([&mut last]).rev().take(8).filter_map(Option::take))
            }
            _ => {}
        }
    }
    found
}

fn has(words: &[String], word: &str) -> bool {
    words.iter().any(|it| it == word)
}

impl Bodies {
    /// Within a function, any block is of statements unless a definition opens it.
    fn idle(&self, tokens: &[Token], known_calls: &FxHashSet<&str>, is_within: bool) -> Vec<Range<usize>> {
        let (mut found, mut is_function, mut depth, mut index) = (Vec::new(), None, 0_usize, 0);
        while let Some(&(at, token)) = tokens.get(index) {
            let follows_parameters = || !self.statements.is_empty() && index > 0 && tokens[index - 1].1 == ")";
            match token {
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                "{" if is_function.take().unwrap_or_else(|| self.by_default || is_within || follows_parameters()) => {
                    let Some(length) = closing_brace(&tokens[index..]) else { break };
                    let body = &tokens[index..=index + length];
                    if !is_read_whole(body, known_calls) {
                        if !self.defines_something(body) {
                            found.push(at + 1..tokens[index + length].0);
                        } else if !is_within {
                            found.extend(self.idle(&body[1..length], known_calls, true));
                        }
                    }
                    index += length;
                }
                "{" if index > 0
                    && tokens[index - 1].1 == "="
                    && let Some(length) = table_of_numbers(&tokens[index..]) =>
                {
                    found.push(at + 1..tokens[index + length].0);
                    index += length;
                }
                "{" | "}" | ";" => is_function = None,
                _ if has(&self.functions, token) => is_function = Some(true),
                // A handler whose block were skipped would look empty.
                _ if token == "catch" || has(&self.others, token) => is_function = Some(false),
                _ => {}
            }
            index += 1;
        }
        found
    }

    fn defines_something(&self, body: &[Token]) -> bool {
        let is_keyword =
            |[(_, before), (_, word)]: &[Token; 2]| has(&self.definitions, word) && !matches!(*before, "." | ":");
        body.array_windows().any(is_keyword) || !self.statements.is_empty() && self.has_signature(body)
    }

    fn has_signature(&self, body: &[Token]) -> bool {
        // For each open parenthesis, whether a function's name could stand before it.
        let (mut named, mut is_made) = (Vec::new(), false);
        body.array_windows().any(|&[(_, before), (_, token), (_, next)]| {
            match token {
                "new" => is_made = true,
                ";" | "[" | "{" => is_made = false,
                "(" => {
                    let is_name = is_word(before) && !has(&self.statements, before);
                    named.push(!std::mem::take(&mut is_made) && (is_name || before == ">"));
                }
                ")" => return named.pop() == Some(true) && matches!(next, "{" | "=>" | "where" | "throws"),
                _ => {}
            }
            false
        })
    }
}

fn is_read_whole(body: &[Token], known_calls: &FxHashSet<&str>) -> bool {
    // Its end may then be misjudged, and the parser should see the error.
    let count = |sign: &str| body.iter().filter(|it| it.1 == sign).count();
    let is_unbalanced = count("(") != count(")") || count("[") != count("]");
    let is_empty_handler =
        |clause: &[Token]| clause.iter().skip_while(|it| it.1 != "{").nth(1).is_some_and(|it| it.1 == "}");
    is_unbalanced
        || body.split(|it| it.1 == "catch").skip(1).any(is_empty_handler)
        || !known_calls.is_empty() && body.iter().any(|it| known_calls.contains(it.1))
}

/// The index of the last brace of an image or a font that is written out as numbers.
fn table_of_numbers(tokens: &[Token]) -> Option<usize> {
    const LEAST_TOKENS: usize = 256;
    let is_data = |it: &&Token| it.1.starts_with(|c: char| c.is_ascii_digit() || "{},-.".contains(c));
    closing_brace(&tokens[..tokens.iter().take_while(is_data).count()]).filter(|&length| length > LEAST_TOKENS)
}

#[cfg(test)]
mod tests {
    fn idle<'a>(path: &str, text: &'a str) -> Vec<&'a str> {
        super::idle(super::LanguageId::of(path).unwrap(), text).into_iter().map(|it| text[it].trim()).collect()
    }

    #[test]
    fn only_the_statements_of_functions_are_skipped() {
        let kotlin = "class A(val b: Int) {\n  fun f(g: () -> Unit = { h() }) { if (b) { say(\"}\", A::class) } }\n}";
        assert_eq!(idle("a.kt", kotlin), ["if (b) { say(\"}\", A::class) }"]);
        let csharp = "class A(int b) { int[] C = new(1) { 2 }; void F() { if (G('}')) { new H() { }; } } }";
        assert_eq!(idle("a.cs", csharp), ["if (G('}')) { new H() { }; }"]);
        assert_eq!(idle("a.c", "void f(void) { h(); }\nvoid g(void) { getenv(\"PORT\"); }"), ["h();"]);
        assert_eq!(
            idle("a.dart", "class A { Future<void> f() async { g(); } int get h { return 1; } }"),
            ["g();", "return 1;"]
        );
    }

    #[test]
    fn the_blocks_around_a_local_definition_are_skipped() {
        assert_eq!(idle("a.kt", "fun f() { if (a) { b() }\nfun local() { c() } }"), ["b()", "c()"]);
        assert_eq!(idle("a.kt", "fun f() { try { g() } catch (e: Exception) { h() } }").len(), 1);
    }

    #[test]
    fn a_lambda_is_skipped_and_the_members_of_an_object_are_not() {
        let class = "class A { init { a() }\nval b = c.map { d() }.first { e() }\nval f = object : G { val h = 1 } }";
        assert_eq!(idle("a.kt", class), ["a()", "d()", "e()"]);
        assert_eq!(idle("a.kt", "val port by lazy { System.getenv(\"PORT\") }"), [""; 0]);
    }

    #[test]
    fn only_a_long_table_of_numbers_is_skipped() {
        let numbers = "0x1f, ".repeat(200) + "0";
        assert_eq!(idle("a.c", &format!("int font[] = {{ {numbers} }}; int ports[] = {{ 80, 443 }};")), [&numbers]);
    }

    #[test]
    fn a_handler_keeps_its_block() {
        assert_eq!(idle("a.kt", "fun f() { fun local() {}\ntry { g() } catch (e: Exception) { h() } }"), ["", "g()"]);
        assert_eq!(idle("A.java", "class A { static { try { g(); } catch (Exception e) { h(); } } }"), [""; 0]);
    }

    #[test]
    fn a_body_is_parsed_if_it_declares_or_handles_something_or_never_ends() {
        for (path, text) in [
            ("a.kt", "fun f() { try { g() } catch (e: Exception) { /* no matter */ } }"),
            ("a.kt", "fun g() { say(\"${System.getenv(\"PORT\")}\") }"),
            ("a.cs", "class A { void F() { int Local<T>(int a) => a; } }"),
            ("A.java", "class A { void f() { run(new B() { void g() throws E {} }); } }"),
            ("a.c", "typedef struct __attribute__((packed)) { int size; } Header;"),
            (
                "a.php",
                "<?php function f() { return env_of(80, 'APP_PORT'); } function env_of($d, $k) { return getenv($k); }",
            ),
            ("a.swift", "func f() { g(\"é"),
        ] {
            assert_eq!(idle(path, text), [""; 0], "{text}");
        }
    }
}
