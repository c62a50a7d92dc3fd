//! The functions that `protected` in the settings says must stay as they are.

use super::Item;
use crate::{
    extract::{
        code::{Definition, Language, outline::code_only},
        mentions::{identifiers, in_identifier},
    },
    inventory::Inventory,
};

pub struct Protected {
    /// As the settings spell it: `agent.py::main(cycle)`.
    pub entry: String,
    pub name: String,
    /// The function, or just its file if it is gone from there.
    pub item: Option<Item>,
    pub state: ProtectedState,
}

pub enum ProtectedState {
    Kept,
    FileGone,
    Gone,
    OtherParameters,
    /// The file does not parse, or no parser reads it.
    Unknown,
}

pub fn look_up(inventory: &Inventory, entry: &str) -> Protected {
    let (path, signature) = entry.split_once("::").unwrap_or((entry, ""));
    let (name, parameters) = signature.split_once('(').map_or((signature, None), |(name, rest)| (name, Some(rest)));
    let name = name.trim().replace("::", ".");
    let file = inventory.tree.file_id(path.trim().trim_start_matches("./"));
    let facts = file.and_then(|file| inventory.facts(file).code.as_ref()).filter(|facts| !facts.is_broken());
    // The last definition of a name is the one that stays; a bare name may also mean a method.
    let definition = facts.and_then(|facts| {
        let last = |test: &dyn Fn(&Definition) -> bool| facts.definitions.iter().rposition(test);
        last(&|it| it.full_name() == name).or_else(|| last(&|it| it.name == name))
    });
    let state = match (facts, definition) {
        _ if file.is_none() => ProtectedState::FileGone,
        _ if name.is_empty() => ProtectedState::Kept,
        (None, _) => ProtectedState::Unknown,
        (Some(_), None) => ProtectedState::Gone,
        (Some(facts), Some(index)) => {
            let actual = &facts.definitions[index].parameters;
            let agrees = |(listed, language)| {
                let code = code_only(language, listed).replace("::", " ");
                let heads = heads(&code);
                heads.len() == actual.len() && heads.iter().zip(actual).all(|(head, it)| declares(head, &it.name))
            };
            match parameters.zip(Language::of(path.trim())).is_none_or(agrees) {
                true => ProtectedState::Kept,
                false => ProtectedState::OtherParameters,
            }
        }
    };
    let item = file.map(|file| Item { file, definition: definition.map(|index| index as u32) });
    Protected { entry: entry.into(), name, item, state }
}

/// `a` and `*rest` of `self, a: dict[str, int] = {}, *rest) -> int`: each parameter but the receiver, up to its annotation
/// or its default.
fn heads(listed: &str) -> Vec<&str> {
    let (mut parameters, mut open, mut start, mut previous) = (Vec::new(), Vec::new(), 0, b' ');
    for (at, byte) in listed.bytes().chain([b')']).enumerate() {
        match byte {
            b'(' | b'[' | b'{' => open.push(byte),
            // Neither a comparison nor an arrow is a bracket.
            b'<' if in_identifier(previous) => open.push(byte),
            b'>' if open.last() == Some(&b'<') && !b"-=".contains(&previous) => _ = open.pop(),
            b',' | b')' if open.is_empty() => {
                parameters.push(&listed[start..at]);
                start = at + 1;
                if byte == b')' {
                    break;
                }
            }
            b')' | b']' | b'}' => _ = open.pop(),
            _ => {}
        }
        previous = byte;
    }
    let heads = parameters.into_iter().filter_map(|it| it.split([':', '=']).next()).map(str::trim);
    let mut heads = heads.filter(|it| identifiers(it).next().is_some()).peekable();
    heads.next_if(|it| matches!(identifiers(it).last(), Some("self" | "cls" | "this")));
    heads.collect()
}

/// A type or a label may stand beside the name. A pattern has none.
fn declares(head: &str, name: &str) -> bool {
    match identifiers(name).next() {
        Some(name) => !head.starts_with('{') && identifiers(head).any(|it| it == name),
        None => head.starts_with(['{', '[', '(']),
    }
}
