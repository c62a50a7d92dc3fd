//! `drift/signature-mismatch`: documented calls and parameter lists that the code does not accept.

use rayon::prelude::*;

use super::{
    Engine, Judged, Ruling, Stale, Topic,
    doc::{Audience, Doc, Said},
    places::only,
};
use crate::{
    discover::{FileId, Format, Zone},
    extract::{
        code::{self, Definition, Flags, Kind as Defined, Language, Passing},
        markdown::{Claim, Cues, Form, Kind, Word, words},
    },
    finding::Evidence,
    paths,
};

pub fn judge<'a>(engine: &Engine, docs: &'a [Doc<'a>]) -> Vec<Judged> {
    let of_page = |doc: &'a Doc<'a>| {
        let judged = doc.claims().filter(|_| doc.audience != Audience::Nobody).filter_map(|claim| match &claim.kind {
            Kind::Name { owner, arguments: Some(arguments) } if !arguments.is_empty() => {
                judge_call(engine, doc, claim, owner, arguments)
            }
            Kind::Name { arguments: None, .. }
                if claim.form == Form::Listed && claim.context.all().contains(Cues::PARAMETERS) =>
            {
                judge_listed(engine, doc, claim)
            }
            _ => None,
        });
        judged.collect::<Vec<_>>()
    };
    docs.par_iter().flat_map_iter(of_page).collect()
}

/// What is wrong with a call.
#[derive(PartialEq)]
enum Misfit<'a> {
    /// A keyword, or a name in a written-out signature, that is no parameter.
    Unknown(&'a Word, &'a str),
    TooMany,
    Lacks(String),
}

/// The name that an argument would have if the call were a signature: `limit`, `limit=10`, `limit?: number`.
fn declared(argument: &Word) -> Option<&str> {
    argument.text.split([':', '=', '?', ' ']).next().filter(|name| words::is_identifier(name))
}

fn misfit<'a>(function: &Definition, arguments: &'a [Word], takes_keywords: bool) -> Option<Misfit<'a>> {
    let arguments =
        arguments.get(usize::from(arguments[0].text.trim_start_matches(['&', 'm', 'u', 't', ' ']) == "self")..)?;
    let parameters = &function.parameters;
    let has = |name: &str| parameters.iter().any(|it| it.name == name);
    let takes = |passing| parameters.iter().any(|it| it.passing == passing);
    let is_shortened = arguments
        .iter()
        .any(|it| it.text.starts_with(['*', '#', '/']) || it.text.contains("...") || it.text.contains('…'));
    let keyword = |word: &'a Word| word.keyword().filter(|_| takes_keywords);
    let is_signature = arguments.iter().all(|it| declared(it).is_some())
        && arguments.iter().filter_map(declared).filter(|it| has(it)).count() * 3 >= arguments.len();
    let named = arguments
        .iter()
        .filter_map(|word| Some((word, keyword(word).or(declared(word).filter(|_| is_signature && takes_keywords))?)));
    if let Some((word, name)) = named.into_iter().find(|(_, name)| !has(name)).filter(|_| !takes(Passing::Keywords)) {
        return Some(Misfit::Unknown(word, name));
    }
    let by_position = arguments.iter().filter(|word| keyword(word).is_none()).count();
    if is_shortened || takes(Passing::Rest) {
        return None;
    }
    if by_position > parameters.len() && !takes(Passing::Keywords) {
        return Some(Misfit::TooMany);
    }
    let is_given = |name: &str| arguments.iter().any(|word| declared(word) == Some(name));
    parameters
        .iter()
        .skip(by_position)
        .find(|it| it.required && !is_given(&it.name))
        .map(|it| Misfit::Lacks(it.name.to_string()))
}

/// The one function that a call can mean.
fn callee<'a>(engine: &Engine<'a>, claim: &Claim, owner: &str, has_keyword: bool) -> Option<(FileId, &'a Definition)> {
    let (file, definition) = *only(engine.definitions().named(&claim.text).iter())?;
    let qualifier = owner.rsplit(['.', ':']).next().unwrap_or_default();
    let is_module = || engine.workspace.path(file).split(['/', '.']).any(|part| part == qualifier);
    match definition.kind {
        Defined::Function if owner.is_empty() || is_module() => Some((file, definition)),
        Defined::Method
            if definition.owner.eq_ignore_ascii_case(qualifier) || words::is_compound(&claim.text) || has_keyword =>
        {
            Some((file, definition))
        }
        Defined::Class if owner.is_empty() || is_module() => only(
            engine
                .definitions()
                .named("__init__")
                .iter()
                .copied()
                .filter(|(at, it)| *at == file && it.owner == claim.text),
        ),
        _ => None,
    }
}

fn judge_call(engine: &Engine, doc: &Doc, claim: &Claim, owner: &str, arguments: &[Word]) -> Option<Judged> {
    let (file, function) = callee(engine, claim, owner, arguments.iter().any(|it| it.keyword().is_some()))?;
    let path = engine.workspace.path(file);
    let takes_keywords = Language::of(path) == Some(Language::Python);
    let Some(wrong) = misfit(function, arguments, takes_keywords) else {
        return Some(doc.rule_on(claim, Topic::Signature, Ruling::Holds));
    };
    // An alias that a decorator or an annotation declares is still a word of the file.
    let is_alias = |name| {
        function.flags.has(Flags::DECORATED)
            && engine.workspace.tree.with_text(file, |text| {
                let head =
                    text.lines().skip(function.line.saturating_sub(6) as usize).take(6 + function.parameters.len() * 8);
                head.into_iter()
                    .any(|line| line.contains(&format!("\"{name}\"")) || line.contains(&format!("'{name}'")))
            }) == Ok(true)
    };
    let declares_its_own = claim.form == Form::Snippet
        && engine.workspace.tree.text(doc.id).is_ok_and(|text| {
            let declares =
                |opener: &str| ["(", ":"].iter().any(|end| text.contains(&format!("{opener} {}{end}", claim.text)));
            declares("class")
                || !doc.is_about_us(claim.context) && ["def", "function", "fn", "func"].into_iter().any(declares)
        });
    let is_printed = claim.form == Form::Snippet && doc.lines().get(claim.line).trim_start().starts_with(['#', '/']);
    let imported_from = engine.workspace.tree.text(doc.id).ok()?.lines().find_map(|line| {
        let (module, names) = line.trim_start().strip_prefix("from ")?.split_once(" import ")?;
        names.split([',', ' ']).any(|it| it == claim.text).then(|| module.split('.').next())?
    });
    let is_anothers = imported_from.is_some_and(|package| !path.split(['/', '.']).any(|part| part == package));
    if matches!(wrong, Misfit::Unknown(_, name) if is_alias(name)) || declares_its_own || is_printed || is_anothers {
        return None;
    }
    let name = claim.text.as_str();
    let (word, message) = match &wrong {
        Misfit::Unknown(word, parameter) => {
            (Word { text: (*parameter).into(), start: word.start }, format!("`{name}` has no parameter `{parameter}`"))
        }
        Misfit::TooMany => (
            Word { text: name.into(), start: claim.start },
            format!("`{name}` takes {}", crate::text::counted(function.parameters.len(), "argument")),
        ),
        Misfit::Lacks(parameter) => {
            (Word { text: name.into(), start: claim.start }, format!("`{name}` also needs `{parameter}`"))
        }
    };
    let fitted = |text: &str| {
        text.contains(function.name.as_str())
            && code::parse(path, text).is_ok_and(|(old, _)| {
                let mut same =
                    old.definitions.iter().filter(|it| it.name == function.name && it.owner == function.owner);
                same.any(|old| {
                    misfit(old, arguments, takes_keywords)
                        .is_none_or(|then| then != wrong && matches!(wrong, Misfit::Unknown(..)))
                })
            })
    };
    let versions = engine.history.versions(path);
    let changed = versions
        .ended(fitted)
        .map(|(_, commit)| commit)
        .filter(|it| doc.said_before(it, claim.line, &word.text) != Said::NotYet);
    let changed = changed
        .filter(|it| matches!(wrong, Misfit::Unknown(..)) || doc.said_before(it, claim.line, name) != Said::Name);
    let is_keyword = matches!(wrong, Misfit::Unknown(word, _) if word.keyword().is_some());
    let is_plain =
        !claim.context.near().intersects(Cues::PAST | Cues::QUOTED) && !claim.context.headings.contains(Cues::PAST);
    let is_telling =
        words::is_compound(name) || !owner.is_empty() || doc.is_about_us(claim.context) || doc.file.path == "README.md";
    // A plain method name on an unknown value could be any library's.
    let is_guess = function.kind == Defined::Method
        && function.name == name
        && !words::is_compound(name)
        && !function.owner.eq_ignore_ascii_case(owner);
    let proved = match changed {
        _ if !is_plain || is_guess && !(is_keyword && changed.is_some()) => return None,
        Some(_) => is_keyword || !matches!(wrong, Misfit::Unknown(..)) || claim.form != Form::Snippet,
        None if is_keyword && is_telling => {
            !function.flags.has(Flags::DECORATED)
                && (function.kind == Defined::Function
                    || function.name == "__init__"
                    || function.owner.eq_ignore_ascii_case(owner))
        }
        None if claim.form == Form::Listed && doc.is_about_us(claim.context) && wrong == Misfit::TooMany => false,
        None => return None,
    };
    let real = function.parameters.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
    let mut stale =
        Stale::new(proved, message.clone(), message).advice(format!("Match the real signature: `{name}({real})`."));
    stale.evidence.extend(changed.map(|commit| commit.proves("the signature changed")));
    let stale = stale
        .evidence(Evidence::new(format!("it is defined as `{}({real})`", function.name)).at(path, Some(function.line)));
    Some(doc.rule_on_word(&word, Topic::Signature, stale))
}

/// An entry of a parameter list, on a page that is named after the module whose class once had that field.
fn judge_listed(engine: &Engine, doc: &Doc, claim: &Claim) -> Option<Judged> {
    let (tree, name) = (&engine.workspace.tree, claim.text.as_str());
    let modules = engine.places.with_stem(paths::stem(&doc.file.path)).iter().filter_map(|path| tree.file_id(path));
    let file = only(modules.filter(|&id| tree[id].format == Format::Code && tree[id].zone == Zone::Own))?;
    let (path, facts) = (engine.workspace.path(file), engine.workspace.facts(file));
    let types = || {
        facts
            .code
            .iter()
            .flat_map(|code| &code.definitions)
            .filter(|it| matches!(it.kind, Defined::Class | Defined::Interface))
    };
    if types().next().is_none() || types().any(|it| engine.definitions().has_member(&it.name, name)) {
        return None;
    }
    let owner_in = |text: &str| {
        let could = text.lines().any(|line| {
            line.trim_start()
                .trim_start_matches("pub ")
                .strip_prefix(name)
                .is_some_and(|rest| rest.starts_with([':', '?', ' ']))
        });
        let (old, _) = could.then(|| code::parse(path, text))?.ok()?;
        old.definitions.into_iter().find(|it| it.name == name && it.kind == Defined::Field).map(|it| it.owner)
    };
    let versions = engine.history.versions(path);
    let (last, commit) = versions.ended(|text| owner_in(text).is_some())?;
    let owner = owner_in(&versions.text(last)?).filter(|owner| !engine.definitions().has_member(owner, name))?;
    let stale = Stale::new(
        doc.weigh_loss(commit, claim, name, true)?,
        format!("`{name}` is no longer a field of `{owner}`"),
        format!("{owner}.{name}"),
    )
    .evidence(commit.proves(format!("removed from {path}")))
    .advice("List the fields that it has now.");
    Some(doc.rule_on(claim, Topic::Signature, stale))
}
