//! What may keep one of several functions with the same text from standing in for the others.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::{CopySigns, Life, Program, duplicates::Function, liveness::Liveness, places, programs::Programs};
use crate::{
    extract::{
        code::{Definition, Flags, Kind, Language, Target},
        mentions::Word,
    },
    paths,
};

/// A method that this many types have belongs to an interface, declared or not.
pub const INTERFACE_TYPES: usize = 3;
/// With fewer tokens, a function may be cheaper to copy than to depend on.
const SHORT_FUNCTION: usize = 50;
/// With fewer tokens, a public method is more a name than a piece of logic.
const SHORT_METHOD: usize = 30;

/// `spelt` is filled by the first group that needs it.
pub fn signs(
    group: &[&Function],
    program: &Program,
    programs: &Programs,
    liveness: &Liveness,
    spelt: &OnceCell<FxHashSet<Word>>,
) -> CopySigns {
    let first = group[0];
    let differ = |key: for<'a> fn(&Function<'a>) -> &'a str| group.iter().any(|it| key(it) != key(first));
    let is_live = |it: &&Function| matches!(liveness.of(it.item), Some(Life::Live(_) | Life::Unknown));
    let is_dead = |it: &&Function| matches!(liveness.of(it.item), Some(Life::Unused(_)));
    let (in_one_file, have_one_name) = (!differ(|it| it.source.path), !differ(|it| &it.definition.name));
    let is_go = first.source.path.ends_with(".go");
    let is_short = first.body.size() < SHORT_FUNCTION;
    let in_go_packages = is_go && differ(|it| paths::parent(it.source.path));
    let all = |test: &dyn Fn(&Function) -> bool| group.iter().all(|it| test(it));
    let all_live = group.iter().all(is_live);
    let are_programs = group[1..].iter().any(|it| programs.are_apart(first.item.file, it.item.file))
        || all(&|it| programs.is_script(it.item.file)) && (in_go_packages || !is_go && !in_one_file)
        || !in_one_file && all(&|it| it.source.path.ends_with(".rs") && it.source.path.contains("src/bin/"));
    let are_hooks = have_one_name && all_live && !programs.imports_name(&first.definition.name) && all(&is_hook);
    let are_hooks = are_hooks || all(&|it| is_never_named(it, program, spelt));
    let use_own_names = in_go_packages && uses_own_package(first, program) || !in_one_file && all(&uses_own_file);
    let may_be_cases = in_one_file && is_short || (in_one_file || is_short) && all_live;

    let mut signs = CopySigns::empty();
    signs.set(
        CopySigns::DIFFERENT_TYPES,
        differ(|it| &it.definition.owner) && !all(&|it| it.definition.flags.has(Flags::STATIC)),
    );
    signs.set(CopySigns::METHOD_ALIASES, all(&|it| is_alias(it, group.len())));
    signs.set(CopySigns::IN_DEMO, group.iter().filter(|it| !places::is_showcase(it.source.path)).count() < 2);
    signs.set(CopySigns::SHORT_AND_UNRELATED, is_short && !group.iter().any(is_dead) && are_unrelated(group));
    signs.set(CopySigns::NAMED_AS_CASES, may_be_cases && are_cases(group));
    signs.set(CopySigns::SEPARATE_PROGRAMS, are_programs);
    signs.set(CopySigns::FRAMEWORK_HOOKS, are_hooks);
    signs.set(CopySigns::MIRRORED_FILES, !in_one_file && have_one_name && !differ(|it| paths::name(it.source.path)));
    signs.set(CopySigns::TYPESCRIPT_AND_JAVASCRIPT, differ(|it| dialect(it.source.path)));
    signs.set(CopySigns::USE_LOCAL_NAMES, use_own_names);
    signs.set(CopySigns::SHORT_IN_GO_PACKAGES, in_go_packages && is_short);
    signs.set(CopySigns::DECORATED, !all(&|it| !it.definition.flags.has(Flags::DECORATED)));
    signs.set(
        CopySigns::DIFFERENT_PARAMETERS,
        !all(&|it| it.definition.parameters.len() == first.definition.parameters.len()),
    );
    signs
}

fn dialect(path: &str) -> &str {
    if paths::extension(path).contains("js") { "js" } else { "" }
}

fn targets(function: &Function) -> impl Iterator<Item = Target> {
    let (references, from) = (&function.source.facts.references, function.item.definition);
    references[references.partition_point(|it| it.from < from)..]
        .iter()
        .take_while(move |it| it.from == from)
        .map(|it| it.to)
}

/// A JavaScript export that its own file does not use.
fn is_hook(function: &Function) -> bool {
    let Function { source, definition, item, .. } = function;
    let own = item.definition.map(Target::Definition);
    Language::of(source.path) == Some(Language::Js)
        && definition.flags.has(Flags::EXPORTED)
        && source.facts.references.iter().all(|it| Some(it.to) != own)
}

/// Its users were not traced, and no code spells its name, so something may compute that.
fn is_never_named(function: &Function, program: &Program, spelt: &OnceCell<FxHashSet<Word>>) -> bool {
    function.definition.flags.has(Flags::UNTRACED)
        && !spelt.get_or_init(|| spelt_members(program)).contains(&Word::of(&function.definition.name))
}

fn spelt_members(program: &Program) -> FxHashSet<Word> {
    let mut spelt = FxHashSet::default();
    for source in &program.sources {
        let words = &program.inventory.facts(source.file).mentions;
        for word in source.facts.references.iter().filter_map(|it| it.to.member()) {
            if !spelt.contains(&word) && words.in_code(word) {
                spelt.insert(word);
            }
        }
    }
    spelt
}

fn uses_own_file(function: &Function) -> bool {
    targets(function).any(|it| matches!(it, Target::Definition(index) if Some(index) != function.item.definition))
}

fn uses_own_package(function: &Function, program: &Program) -> bool {
    let folder = paths::parent(function.source.path);
    let files = program.inventory.tree.files_below(folder).filter(|(_, file)| paths::parent(&file.path) == folder);
    let definitions = files.filter_map(|(id, _)| program.source(id)).flat_map(|source| &source.facts.definitions);
    let mut others = definitions.filter(|it| it.owner.is_empty() && it.name != function.definition.name);
    let used: Vec<Target> = targets(function).collect();
    others.any(|it| used.binary_search(&Target::Free(Word::of(&it.name))).is_ok())
}

fn is_alias(function: &Function, copies: usize) -> bool {
    let Definition { name, kind, flags, .. } = function.definition;
    let is_handler = name.strip_prefix("on").is_some_and(|rest| !rest.starts_with(char::is_lowercase));
    let is_slight = function.body.size() < SHORT_METHOD || copies >= INTERFACE_TYPES;
    let is_private = name.starts_with(['_', '#']) || flags.has(Flags::UNBOUND) && !flags.has(Flags::EXPORTED);
    *kind == Kind::Method && (is_handler || is_slight && !is_private)
}

/// `mask_token` and `mask_secret` do one thing to two subjects. `mask_token` and `mask_token_v2` are one helper twice.
fn are_cases(group: &[&Function]) -> bool {
    let first = words(&group[0].definition.name);
    group[1..].iter().all(|other| {
        let (is_method, other) = (other.definition.kind == Kind::Method, words(&other.definition.name));
        let extends = |a: &[String], b: &[String]| a.iter().all(|word| b.contains(word));
        (is_method || first.first() == other.first() || first.iter().filter(|it| other.contains(it)).count() > 1)
            && !extends(&first, &other)
            && !extends(&other, &first)
    })
}

/// Whether no two of the names share a word, or the start of one as `slugify` and `to_slug` do.
fn are_unrelated(group: &[&Function]) -> bool {
    let mut seen = FxHashSet::default();
    let starts = |it: &&Function| -> FxHashSet<String> {
        words(&it.definition.name).iter().map(|word| word.chars().take(4).collect()).collect()
    };
    group.iter().flat_map(starts).all(|start| seen.insert(start))
}

/// The words of a name in lower case, without its numbers.
fn words(name: &str) -> Vec<String> {
    let spaced: String = name.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c])).collect();
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
