//! A word given to a field whose type lists all the words that it takes.

use itertools::Itertools;

use super::{
    settings::{Setting, Settings},
    stated::Stated,
};
use crate::{
    extract::{
        declarations::{Declaration, Kind},
        page::{GroupKind, words},
        usage,
    },
    resolve::claims::{
        declared::Item,
        places::only,
        quantities::{Figure, Literal},
    },
    statement::{Fault, Observation, Signs},
    text,
};

/// A message names this many of them.
const MOST_SHOWN: usize = 8;

/// The field itself or its type, whichever lists the choices, with those.
fn choices<'a>(settings: &Settings<'a>, field: Item<'a>) -> Option<(Item<'a>, Vec<&'a Declaration>)> {
    let declared = settings.engine.declared();
    let members = |set: Item<'a>| {
        let file = declared.of_file(set.file);
        let index = file.all.iter().position(|it| std::ptr::eq(it, set.declaration)).filter(|_| !set.is_open)?;
        let members: Vec<_> = file.members(index as u32).filter(|it| it.kind == Kind::Member).collect();
        (members.len() > 1).then_some((set, members))
    };
    members(field).or_else(|| members(only(declared.types(only(field.declaration.bases.iter())?))?))
}

/// `namesakes` are all that the name may mean, and `keys` the names that the lines beside it give values.
pub fn observe<'a>(
    settings: &Settings<'a>,
    stated: &Stated,
    namesakes: impl Iterator<Item = Setting<'a>>,
    keys: impl Iterator<Item = &'a str> + Clone,
) -> Option<Observation> {
    let (Literal::Text(word), name) = (&stated.literal, stated.name?.text) else { return None };
    let Figure { doc, subject, .. } = stated.figure;
    let language = doc.passage(subject.passage)?.group.map(|it| &doc.page.groups[it as usize].kind);
    // Outside YAML, a word with no quotes is a type or a variable. A union of words is a type too.
    let is_a_word = doc.text()[..subject.start as usize].ends_with(['"', '\''])
        || matches!(language, Some(GroupKind::Code { language }) if matches!(language.as_str(), "yaml" | "yml"));
    if !is_a_word
        || doc.lines().get(subject.line).contains('|')
        || !word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        || stated.is_bare
    {
        return None;
    }
    let declared = settings.engine.declared();
    let typed = namesakes.map(|it| it.item).filter(|it| it.kind == Kind::Field);
    let company = |field: &Item| {
        keys.clone().unique().filter(|key| *key != name && declared.member(&field.owner, key).is_some()).count()
    };
    let typed: Vec<_> = typed.map(|it| (it, choices(settings, it))).collect();
    typed.iter().find(|it| it.1.is_some())?;
    // The fields that keep the best company are the ones meant, and each whose type is known must refuse the word.
    let best =
        typed.iter().map(|it| company(&it.0)).max().filter(|&it| it > 1 || it > 0 && words::is_compound(name))?;
    let meant = typed.iter().filter(|it| company(&it.0) == best && (it.1.is_some() || !it.0.bases.is_empty()));
    let sets: Vec<_> = meant.map(|it| it.1.as_ref()).collect::<Option<_>>()?;
    let (set, members) = sets.first()?;
    let is_a_member = |it: &&Declaration| {
        [Some(&it.name), it.value.as_ref()].into_iter().flatten().any(|it| text::letters(it) == text::letters(word))
    };
    if typed.iter().flat_map(|it| &it.1).flat_map(|it| &it.1).any(is_a_member) {
        return Some(Observation::holds());
    }
    // An alias or a parser of its own spells the word near the type.
    let source = settings.text((*set).into());
    if source.contains(&format!("\"{word}\"")) || source.contains(&format!("'{word}'")) || usage::has_word(name, word) {
        return None;
    }
    // Another set has the word, and may be the one that is meant.
    if declared.like(word).iter().any(|it| it.is_own && it.kind == Kind::Member) {
        return None;
    }
    let shown: Vec<String> =
        members.iter().take(MOST_SHOWN).map(|it| format!("`{}`", it.value.as_ref().unwrap_or(&it.name))).collect();
    let more = if members.len() > MOST_SHOWN { " and more" } else { "" };
    let fault = Fault::new(format!("`{name}` does not take `{word}`"), format!("`{name}` {word}"))
        .proof(declared.evidence(*set, format!("`{}` has {}{more}", set.name, shown.join(", "))))
        .advice("Give one of the values that it takes.");
    Some(Observation::unlisted(fault).sign(Signs::PLACEHOLDER, matches!(word.as_str(), "string" | "str" | "enum")))
}
