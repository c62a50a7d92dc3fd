//! Holds each call against the one function that it can mean.

use super::{
    classes::{ClassId, Classes},
    namespace::{Python, Value, sole},
};
use crate::{
    extract::{
        code::{
            Definition, Fault, FaultKind, FaultSigns, Flags, Kind, Parameter, Passing,
            python::{Call, Receiver, Root},
        },
        mentions::Word,
    },
    resolve::code::{
        LinkedFault, Links,
        missing::Use,
        receivers::{Receivers, Relation, TypedCall},
    },
    text::counted,
};

/// A longer chain of bases is not followed, so a cycle ends.
const MOST_BASES: usize = 50;
/// The outside bases that bring no methods but dunders.
const PLAIN_BASES: [&str; 3] = ["object", "ABC", "Generic"];
/// A file with one of these words may give an object attributes by a computed name.
const ADDS_ATTRIBUTES: [&str; 5] = ["setattr", "__setattr__", "__dict__", "vars", "__bases__"];

pub fn check(python: &Python, classes: &Classes, index: usize, links: &mut Links) {
    let module = &python.modules[index];
    if module.source.facts.is_broken() {
        return;
    }
    let words = &python.program.inventory.facts(module.source.file).mentions;
    let judged: Vec<_> = module.detail.calls.iter().map(|call| judge(python, classes, index, call)).collect();
    for &(call, line) in &module.detail.call_lines {
        let Some(Refusal { subject, by: (holder, position), problem, proof }) = &judged[call as usize] else {
            continue;
        };
        let callee = python.definition(*holder, *position);
        // A test may patch the constructor away by its name.
        if module.is_test()
            && callee.name == "__init__"
            && ["patch", "__init__"].iter().all(|it| words.in_code(Word::of(it)))
        {
            continue;
        }
        let fault = Fault::new(FaultKind::CallMismatch, line, *subject, format!("The call to `{subject}` {problem}"));
        let fault = fault.evidence(callee.line, proof);
        let has_stub = python.program.inventory.tree.file_id(&format!("{}i", python.modules[*holder].source.path));
        links.checked.faults.push(LinkedFault {
            file: module.source.file,
            fault: fault.sign(FaultSigns::HAS_TYPE_STUB, has_stub.is_some()),
            witness: python.modules[*holder].source.file,
        });
    }
}

/// Why a call cannot work.
struct Refusal<'a> {
    /// The name that is called.
    subject: &'a str,
    /// The function or the class that refuses it.
    by: ClassId,
    problem: String,
    proof: String,
}

fn judge<'a>(python: &Python<'a>, classes: &Classes, module: usize, call: &'a Call) -> Option<Refusal<'a>> {
    // `self.assertEqual(…)` and its like are most calls, and lead nowhere.
    if let (Root::Definition(class), Receiver::This) = (call.root, call.receiver)
        && !classes.all.get(&(module, class))?.outside.iter().all(|base| PLAIN_BASES.contains(base))
    {
        member(python, classes, (module, class), &call.attributes)?;
    }
    let mut value = sole(python.value_of(module, call.root).values)?;
    let mut names = call.attributes.split('.').filter(|name| !name.is_empty());
    let is_patched = |name: &str| python.assigned.contains(&Word::of(name));
    while let (Value::Place(place), Receiver::Root) = (value, call.receiver) {
        value = sole(python.name_in(place, Word::of(names.next().filter(|name| !is_patched(name))?)).values)?;
    }
    let Value::Definition(holder, position) = value else { return None };
    let (id, definition, method) = ((holder, position), python.definition(holder, position), names.next());
    let home = &python.modules[holder];
    if names.next().is_some()
        || !home.source.facts.is_written()
        || home.detail.writes_globals
        || home.name().ends_with(".pyi")
    {
        return None;
    }
    let refusal = |by, function: &Definition| {
        let problem = mismatch(function, call, call.positional.into())?;
        let proof = format!("it is defined as `{}({})`", function.full_name(), function.parameter_list());
        Some(Refusal { subject: method.unwrap_or(&definition.name), by, problem, proof })
    };
    if let Some((_, fields)) = home.detail.dataclasses.iter().find(|it| it.0 == position && method.is_none()) {
        let constructor =
            Definition { name: definition.name.clone(), parameters: fields.clone(), ..Default::default() };
        return refusal(id, &constructor).filter(|_| !is_made_elsewhere(python, classes, id));
    }
    if definition.flags.has(Flags::DECORATED) && (method.is_none() || definition.flags.has(Flags::IMPLICIT)) {
        return None;
    }
    let callee = match (definition.kind, method) {
        (Kind::Function, None) => id,
        (Kind::Class, None) if !is_made_elsewhere(python, classes, id) => member(python, classes, id, "__init__")?,
        (Kind::Class, Some(name)) if !is_patched(name) => member(python, classes, id, name)?,
        _ => return None,
    };
    let function = python.definition(callee.0, callee.1);
    let refusal = refusal(callee, function)?;
    let is_accepted_otherwise = match (call.receiver, method) {
        // Through its class, a method may be given its receiver too.
        (Receiver::Root, Some(_)) => {
            call.keywords.contains("self")
                || call.positional > 0 && mismatch(function, call, usize::from(call.positional) - 1).is_none()
        }
        (Receiver::This, Some(name)) => classes.relatives([id]).into_iter().any(|other| {
            let (class, is_below) = (
                &classes.all[&other],
                other != id && classes.all[&other].bases.len() + classes.all[&other].outside.len() > 1,
            );
            is_below && !class.outside.is_empty() || class.members_named(name).any(|index| (other.0, index) != callee)
        }),
        (Receiver::Instance, _) => is_made_elsewhere(python, classes, id),
        _ => false,
    };
    (!is_accepted_otherwise).then_some(refusal)
}

pub fn missing_methods(python: &Python, classes: &Classes, receivers: &Receivers, links: &mut Links) {
    let is_missing = |it: &&TypedCall| {
        it.call.line > 0
            && !python.assigned.contains(&it.call.name)
            && receivers.members(it.class, it.call.name).next().is_none()
            && !it.source.facts.is_broken()
    };
    links
        .checked
        .faults
        .extend(receivers.calls.iter().filter(is_missing).filter_map(|it| missing_method(python, classes, it)));
}

/// A call to a method that no class of the family has, where the whole family is in sight and gains none at run time.
fn missing_method(python: &Python, classes: &Classes, call: &TypedCall) -> Option<LinkedFault> {
    let (program, caller) = (python.program, python.index_of(call.source));
    let class = (python.index_of(program.source_of(call.class)), program.item(call.class).definition?);
    let has_word = |module: usize, words: &[&str]| {
        let mentions = &python.program.inventory.facts(python.modules[module].source.file).mentions;
        words.iter().any(|word| mentions.in_code(Word::of(word)))
    };
    let may_have = |id: &ClassId| {
        let (home, flags, it) = (&python.modules[id.0], python.definition(id.0, id.1).flags, &classes.all[id]);
        let hooks = ["__getattr__", "__getattribute__", "__new__", "__init_subclass__", "__slots__"];
        hooks.iter().any(|name| it.members_named(name).next().is_some())
            || it.outside.iter().any(|base| !PLAIN_BASES.contains(base))
            || flags.has(Flags::CONDITIONAL)
            || flags.contains(Flags::DECORATED | Flags::IMPLICIT)
            || home.detail.registering.contains(&id.1)
            || !home.source.facts.is_written()
            || home.detail.writes_globals
            || home.name().ends_with(".pyi")
            || has_word(id.0, &ADDS_ATTRIBUTES)
    };
    if may_have(&class) || has_word(caller, &ADDS_ATTRIBUTES) {
        return None;
    }
    let may_be_subclass = matches!(call.relation, Relation::This | Relation::Declared);
    if classes.ancestors(class).iter().any(may_have)
        || may_be_subclass && classes.relatives([class]).iter().any(may_have)
    {
        return None;
    }
    let used = Use { source: call.source, line: call.call.line, name: call.call.name };
    let proof = "neither the class nor a base defines it, and nothing assigns it";
    let mut found = used.missing_method(program, call.class, proof)?;
    let is_partial =
        !classes.all[&class].subclasses.is_empty() || call.relation == Relation::This && !classes.is_called(class);
    let is_guarded = has_word(caller, &["hasattr", "getattr", "AttributeError"]);
    found.fault.signs.set(FaultSigns::METHOD_MAY_BE_SUPPLIED, may_be_subclass && is_partial || is_guarded);
    // Every class has `mro`, an abstract one has `register`, and a private name is spelt in two ways.
    let name = found.fault.subject.as_str();
    (!name.trim_start_matches('_').contains("__") && !["mro", "register"].contains(&name)).then_some(found)
}

/// The class, its only base, and so on.
fn lineage(classes: &Classes, class: ClassId) -> impl Iterator<Item = ClassId> {
    let only_base = |id: &ClassId| match (&classes.all[id].bases[..], classes.all[id].outside.is_empty()) {
        (&[base], true) => Some(base),
        _ => None,
    };
    std::iter::successors(Some(class), only_base).take(MOST_BASES)
}

/// Whether `__new__` or a metaclass has a say in what a call to the class does.
fn is_made_elsewhere(python: &Python, classes: &Classes, class: ClassId) -> bool {
    lineage(classes, class).any(|id| {
        let is_enum = classes.all[&id].outside.iter().any(|base| base.ends_with("Enum") || base.ends_with("Flag"));
        is_enum
            || classes.all[&id].members_named("__new__").next().is_some()
            || python.modules[id.0].detail.registering.contains(&id.1)
    })
}

/// The one plain method of this name that the class has or inherits.
fn member(python: &Python, classes: &Classes, class: ClassId, name: &str) -> Option<ClassId> {
    for id in lineage(classes, class) {
        let mut members = classes.all[&id].members_named(name);
        if let Some(index) = members.next() {
            let found = python.definition(id.0, index);
            let is_plain = found.kind == Kind::Method && !found.flags.has(Flags::DECORATED);
            return (is_plain && members.next().is_none()).then_some((id.0, index));
        } else if python.definition(id.0, id.1).flags.has(Flags::DECORATED) {
            return None;
        }
    }
    None
}

fn mismatch(function: &Definition, call: &Call, positional: usize) -> Option<String> {
    let takes = |passing| function.parameters.iter().any(|parameter| parameter.passing == passing);
    let by_position =
        function.parameters.iter().filter(|it| matches!(it.passing, Passing::Position | Passing::Either)).count();
    if positional > by_position && !takes(Passing::Rest) {
        return Some(format!("passes {}, and it takes {by_position}", counted(positional, "positional argument")));
    }
    let keywords = || call.keywords.split(',').filter(|keyword| !keyword.is_empty());
    let filled = positional.min(by_position);
    for keyword in keywords() {
        let is_named = |it: &Parameter| it.name == keyword && matches!(it.passing, Passing::Either | Passing::Keyword);
        match function.parameters.iter().position(is_named) {
            Some(index) if index < filled => return Some(format!("passes `{keyword}` twice")),
            None if !takes(Passing::Keywords) => return Some(format!("passes `{keyword}`, which it does not take")),
            _ => {}
        }
    }
    let lacking =
        function.parameters[filled..].iter().find(|it| it.required && keywords().all(|keyword| it.name != keyword))?;
    Some(format!("lacks the required `{}`", lacking.name))
}
