//! What a command line asks of a runner. `rules/claims.yaml` says how each one is called.

use crate::extract::page::{CLAIM_RULES, Runner, Word};

/// One thing that a command line asks a runner for.
pub struct Request<'a> {
    pub runner: &'static Runner,
    pub name: &'a Word,
    /// The folder or package that a flag selects.
    pub folder: Option<&'a str>,
    /// The name could also be a built-in, a plugin's or another package's, so only history can fault it.
    pub is_open: bool,
}

/// The places of the words that are no flags, and the value of the last flag that selects a folder.
fn operands<'a>(words: &'a [Word], runner: &Runner) -> (Vec<usize>, Vec<(usize, &'a str)>) {
    let (mut found, mut selected, mut index) = (Vec::new(), Vec::new(), 0);
    while let Some(word) = words.get(index).filter(|word| word.text != "--") {
        let (flag, inline) =
            word.text.split_once('=').map_or((word.text.as_str(), None), |(flag, it)| (flag, Some(it)));
        let selects = runner.selects.iter().any(|it| it == flag);
        if selects || runner.valued.iter().any(|it| it == flag) {
            index += usize::from(inline.is_none());
            let value = inline.or(words.get(index).map(|it| it.text.as_str()));
            selected.extend(value.filter(|_| selects).map(|value| (index, value)));
        } else if !flag.starts_with('-') && inline.is_none() && flag.parse::<u32>().is_err() {
            found.push(index);
        }
        index += 1;
    }
    (found, selected)
}

pub fn request(words: &[Word]) -> Option<Request<'_>> {
    let is_launcher = |word: &&Word| matches!(word.text.as_str(), "uv" | "poetry" | "run" | "bundle" | "exec");
    let launched = words.iter().take_while(is_launcher).count();
    let of = |words| CLAIM_RULES.runners.iter().find_map(|runner| asked_of(runner, words));
    (launched == 2).then(|| of(&words[2..])).flatten().or_else(|| of(words))
}

fn asked_of<'a>(runner: &'static Runner, words: &'a [Word]) -> Option<Request<'a>> {
    let (program, rest) = words.split_first()?;
    let program = Some(program.program()).filter(|it| runner.programs.iter().any(|own| own == it))?;
    if rest.iter().any(|word| runner.unchecked_with.iter().any(|it| word.text == it)) {
        return None;
    }
    let (operands, selected) = operands(rest, runner);
    let plain: Vec<&str> = operands.iter().map(|&at| rest[at].text.as_str()).collect();
    let follows =
        |verb: &&String| verb.split(' ').count() < plain.len() && verb.split(' ').zip(&plain).all(|(a, b)| a == *b);
    let flagged = rest.iter().position(|word| runner.after.iter().any(|it| word.text == it));
    let (at, mut folder, has_verb) =
        match (runner.after.iter().find(follows), flagged.filter(|&at| rest[at].text.starts_with('-'))) {
            (_, Some(flag)) => (flag + 1, None, true),
            (Some(verb), _) => (operands[verb.split(' ').count()], None, true),
            // `yarn workspace web build`
            _ if plain.first() == Some(&"workspace") && runner.owner == "npm" => {
                (*operands.get(if plain.get(2) == Some(&"run") { 3 } else { 2 })?, Some(plain[1]), false)
            }
            _ if runner.is_direct => (*operands.first()?, None, false),
            _ => return None,
        };
    let name = rest.get(at)?;
    // Only npm reads its own flags after a script's name; the others pass them on.
    let is_own = |&&(place, _): &&(usize, &str)| place < at || runner.owner != "npm" || program == "npm";
    folder = folder.or(selected.iter().rfind(is_own).map(|(_, folder)| *folder));
    if runner.owner != "npm" {
        // "Make me a table" and "just do it" are not commands.
        let is_sentence = !has_verb
            && rest.len() > 2
            && rest.iter().all(|it| it.text.chars().all(|c| c.is_alphabetic() || ",.'".contains(c)));
        return Some(Request { runner, name, folder, is_open: runner.is_open || is_sentence });
    }
    let text = name.text.as_str();
    let is_built_in = CLAIM_RULES.npm_builtins.contains(text)
        || program == "npm" && !matches!(text, "test" | "start")
        || program == "bun" && matches!(text, "test" | "build");
    let is_a_script = program == "npm"
        || program == "pnpm" && has_verb
        || text.contains(':')
        || CLAIM_RULES.common_scripts.contains(text);
    (has_verb || !is_built_in).then_some(Request { runner, name, folder, is_open: !is_a_script })
}
