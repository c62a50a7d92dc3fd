//! The class on which each method is called, where constructors and annotations make it plain.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Links, Narrowed, Node, Program, Source, UseSigns};
use crate::extract::{
    code::{
        Definition, Kind,
        receivers::{MethodCall, Step},
    },
    mentions::Word,
};

/// A value is followed through this many variables, fields and results.
const MOST_HOPS: usize = 8;
/// Among more methods of one name, stand-ins are not looked for, and so any may be meant.
const MOST_NAMESAKES: usize = 64;

/// The one definition that a path means in a scope of a file.
pub type Meaning<'m> = &'m (dyn Fn(&Source, Option<u32>, &[Word]) -> Option<Node> + Sync);

/// How an object stands to its class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    /// It is the definition itself.
    Itself,
    Made,
    /// `self`, which may be of a subclass.
    This,
    /// An annotation says so.
    Declared,
}

pub struct TypedCall<'a> {
    pub source: &'a Source<'a>,
    pub call: &'a MethodCall,
    pub class: Node,
    pub relation: Relation,
}

/// A chain whose first steps have been resolved.
type Anchored<'a> = ((Node, Relation), &'a [Step]);

#[derive(Default)]
struct Class {
    /// `None` for one that is not a class of the project.
    bases: Vec<Option<Node>>,
    subclasses: Vec<Node>,
    /// Sorted.
    members: Vec<(Word, Node)>,
    /// Every class whose members an instance may have, sorted.
    relatives: std::sync::OnceLock<Vec<Node>>,
}

pub struct Receivers<'a> {
    program: &'a Program<'a>,
    classes: FxHashMap<Node, Class>,
    /// The classes that have a member of each name, sorted.
    owners: FxHashMap<Word, Vec<Node>>,
    values: FxHashMap<Node, Anchored<'a>>,
    replaced: FxHashSet<Word>,
    /// In the order of the sources and of their calls.
    pub calls: Vec<TypedCall<'a>>,
}

/// One file's chains, with their first names resolved.
#[derive(Default)]
struct Anchors<'a> {
    bases: Vec<(Node, &'a str, Option<Node>)>,
    values: Vec<(Node, Anchored<'a>)>,
    calls: Vec<(&'a Source<'a>, &'a MethodCall, Anchored<'a>)>,
}

impl<'a> Anchors<'a> {
    fn of(source: &'a Source<'a>, meaning: Meaning) -> Self {
        let mut known: FxHashMap<(Option<u32>, Vec<Word>), Option<Node>> = FxHashMap::default();
        let has_inner_modules = source.facts.definitions.iter().any(|it| it.kind == Kind::Module);
        let mut anchor = |from: Option<u32>, chain: &'a [Step]| {
            let mut key = (from.filter(|_| has_inner_modules), Vec::new());
            for (step, used) in chain.iter().zip(1..) {
                match *step {
                    Step::This(class) => return Some(((source.definition(class), Relation::This), &chain[used..])),
                    Step::Name(name) => key.1.push(name),
                    _ => return None,
                }
                let found = known.get(&key).copied();
                let found = found.unwrap_or_else(|| *known.entry(key.clone()).or_insert(meaning(source, from, &key.1)));
                if let Some(node) = found {
                    return Some(((node, Relation::Itself), &chain[used..]));
                }
            }
            None
        };
        let (mut anchors, receivers) = (Self::default(), &source.facts.receivers);
        for (index, value) in &receivers.values {
            anchors.values.extend(anchor(Some(*index), value).map(|it| (source.definition(*index), it)));
        }
        anchors
            .calls
            .extend(receivers.calls.iter().filter_map(|it| Some((source, it, anchor(it.from, &it.receiver)?))));
        for (node, definition) in source.definitions() {
            let path = |base: &str| base.split('.').map(Word::of).collect::<Vec<_>>();
            anchors
                .bases
                .extend(definition.bases.iter().map(|base| (node, base.as_str(), meaning(source, None, &path(base)))));
        }
        anchors
    }
}

impl<'a> Receivers<'a> {
    /// `owners` are those of `Links`.
    pub fn new(program: &'a Program<'a>, owners: &[(Node, Node)], meaning: Meaning) -> Self {
        let anchors: Vec<Anchors> = program.sources.par_iter().map(|source| Anchors::of(source, meaning)).collect();
        let mut classes: FxHashMap<Node, Class> = FxHashMap::default();
        for source in &program.sources {
            for (node, it) in source.definitions() {
                if matches!(it.kind, Kind::Class | Kind::Enum) {
                    classes.insert(node, Class::default());
                }
                let class = it.parent.and_then(|parent| classes.get_mut(&source.definition(parent)));
                class.into_iter().for_each(|class| class.members.push((Word::of(&it.name), node)));
            }
        }
        for &(member, owner) in owners {
            let name = program.definition(member).map(|it| Word::of(&it.name));
            classes.get_mut(&owner).into_iter().for_each(|class| class.members.extend(name.map(|it| (it, member))));
        }
        let mut owners: FxHashMap<Word, Vec<Node>> = FxHashMap::default();
        for (&node, class) in classes.iter_mut().sorted_unstable_by_key(|it| *it.0) {
            class.members.sort_unstable();
            class.members.dedup();
            class.members.iter().map(|it| it.0).dedup().for_each(|name| owners.entry(name).or_default().push(node));
        }
        let mut by_name: FxHashMap<&str, Vec<Node>> = FxHashMap::default();
        for (node, it) in classes.keys().filter_map(|&node| Some((node, program.definition(node)?))) {
            by_name.entry(&it.name).or_default().push(node);
        }
        for &(node, spelt, base) in anchors.iter().flat_map(|it| &it.bases) {
            let base = base.filter(|base| *base != node && classes.contains_key(base));
            let Some(class) = classes.get_mut(&node) else { continue };
            class.bases.push(base);
            // A base that cannot be told from its namesakes may be any of them.
            let namesakes = spelt.rsplit('.').next().and_then(|name| by_name.get(name)).filter(|_| base.is_none());
            for base in base.iter().chain(namesakes.into_iter().flatten()).filter(|it| **it != node) {
                classes.entry(*base).or_default().subclasses.push(node);
            }
        }
        let own = program.sources.iter().filter(|it| it.is_own());
        let replaced = own.flat_map(|it| &it.facts.receivers.replaced).copied().collect();
        let values = anchors.iter().flat_map(|it| it.values.iter().copied()).collect();
        let mut receivers = Self { program, classes, owners, values, replaced, calls: Vec::new() };
        let typed = |&(source, call, chain): &(&'a Source<'a>, &'a MethodCall, Anchored<'a>)| {
            let (class, relation) = receivers.evaluate(chain, MOST_HOPS)?;
            receivers.classes.contains_key(&class).then_some(TypedCall { source, call, class, relation })
        };
        receivers.calls = anchors.par_iter().flat_map_iter(|it| it.calls.iter().filter_map(typed)).collect();
        receivers
    }

    fn evaluate(&self, (start, steps): Anchored, hops: usize) -> Option<(Node, Relation)> {
        let value_of = |node: Node| self.evaluate(*self.values.get(&node)?, hops.checked_sub(1)?);
        let read = |(node, relation): (Node, Relation)| match self.program.definition(node)? {
            Definition { kind: Kind::Constant | Kind::Variable | Kind::Field, name, .. } => {
                value_of(node).filter(|_| !self.replaced.contains(&Word::of(name)))
            }
            _ => Some((node, relation)),
        };
        steps.iter().try_fold(read(start)?, |(node, relation), step| match (*step, relation, self.classes.get(&node)) {
            (Step::Instance, Relation::Itself, Some(_)) => Some((node, Relation::Declared)),
            (Step::Call, Relation::Itself, Some(_)) => {
                // With one of these, the call or the attribute that holds its result may give anything.
                let has = |name: &str| self.members(node, Word::of(name)).next().is_some();
                (!has("__new__") && !has("__get__")).then_some((node, Relation::Made))
            }
            (Step::Call, Relation::Itself, None) => value_of(node),
            (Step::Name(name), _, Some(_)) => match self.members(node, name).take(2).collect::<Vec<_>>()[..] {
                [only] => read((only, Relation::Itself)),
                _ => None,
            },
            _ => None,
        })
    }

    fn closure(&self, start: Vec<Node>, next: impl Fn(&Class) -> Vec<Node>) -> Vec<Node> {
        let (mut seen, mut pending) = (FxHashSet::default(), start);
        while let Some(class) = pending.pop() {
            if seen.insert(class) {
                pending.extend(next(&self.classes[&class]));
            }
        }
        seen.into_iter().sorted_unstable().collect()
    }

    fn with_bases(&self, classes: Vec<Node>) -> Vec<Node> {
        self.closure(classes, |it| it.bases.iter().flatten().copied().collect())
    }

    fn own_members(&self, class: Node, name: Word) -> impl Iterator<Item = Node> {
        let members = &self.classes[&class].members;
        members[members.partition_point(|it| it.0 < name)..].iter().take_while(move |it| it.0 == name).map(|it| it.1)
    }

    /// Those of this name that an instance of the class, or of a subclass, may have.
    pub fn members(&self, class: Node, name: Word) -> impl Iterator<Item = Node> {
        let family = || self.with_bases(self.closure(vec![class], |it| it.subclasses.clone()));
        let relatives = self.classes[&class].relatives.get_or_init(family).as_slice();
        let owners = self.owners.get(&name).map_or(&[][..], Vec::as_slice);
        // A framework's base class has thousands of relatives, and `__init__` as many owners.
        let (few, many) = if owners.len() < relatives.len() { (owners, relatives) } else { (relatives, owners) };
        few.iter().filter(move |it| many.binary_search(it).is_ok()).flat_map(move |&it| self.own_members(it, name))
    }

    /// The class and its bases, if none has a member of this name.
    pub fn lacking(&self, class: Node, name: Word) -> Option<Vec<Node>> {
        if !self.classes.contains_key(&class) || self.own_members(class, name).next().is_some() {
            return None;
        }
        let lacks = |it: &Node| self.own_members(*it, name).next().is_none();
        Some(self.lineage(class)).filter(|lineage| lineage.iter().all(lacks))
    }

    /// The class and all its bases.
    pub fn lineage(&self, class: Node) -> Vec<Node> {
        self.with_bases(vec![class])
    }

    /// `None` for each that is not a class of the project.
    pub fn bases(&self, class: Node) -> &[Option<Node>] {
        &self.classes[&class].bases
    }

    pub fn has_subclasses(&self, class: Node) -> bool {
        !self.classes[&class].subclasses.is_empty()
    }

    /// The files that hold a class or one of its members.
    pub fn homes(&self, class: Node) -> Vec<&'a Source<'a>> {
        let nodes = self.classes[&class].members.iter().map(|it| it.1).chain([class]);
        let mut homes: Vec<_> = nodes.map(|node| self.program.source_of(node)).collect();
        homes.sort_unstable_by_key(|it| it.file);
        homes.dedup_by_key(|it| it.file);
        homes
    }

    /// Notes each use of a name that can mean only some of its methods. Where `is_structural`, an object of any class
    /// may be passed for an annotation that it fits.
    pub fn narrow(&self, is_structural: bool, links: &mut Links) {
        let mut definers: FxHashMap<Word, Vec<(Node, Node)>> = FxHashMap::default();
        for (&class, it) in self.classes.iter().filter(|(node, _)| self.program.source_of(**node).is_own()) {
            self.methods(it).for_each(|&(name, method)| definers.entry(name).or_default().push((class, method)));
        }
        let mut compared = FxHashSet::default();
        let key = |it: &TypedCall| (it.source.scope(it.call.from), it.call.name);
        for group in self.calls.chunk_by(|a, b| key(a) == key(b)) {
            let ((from, name), all) = (key(&group[0]), &group[0].source.facts.receivers.calls);
            let Some(namesakes) = definers.get(&name).filter(|it| it.len() <= MOST_NAMESAKES) else { continue };
            let first = all.partition_point(|it| (it.from, it.name) < (group[0].call.from, name));
            let has_untyped =
                all.get(first + group.len()).is_some_and(|it| (it.from, it.name) == (all[first].from, name));
            let is_method = |node: Node| self.program.definition(node).is_some_and(|it| it.kind == Kind::Method);
            let is_found = |it: &TypedCall| self.members(it.class, name).any(is_method);
            if has_untyped || group[0].call.has_unknown_twin || !group.iter().all(is_found) {
                continue;
            }
            let methods = group.iter().flat_map(|it| self.members(it.class, name)).collect();
            links.narrowed.push(Narrowed { from, name, methods });
            let declared = group.iter().filter(|it| is_structural && it.relation == Relation::Declared);
            for class in declared.map(|it| it.class).filter(|&class| compared.insert((class, name))) {
                let stand_ins = namesakes.iter().filter(|(other, _)| self.may_stand_in(*other, class));
                links.signs.extend(stand_ins.map(|&(_, method)| (method, UseSigns::STANDS_IN)));
            }
        }
    }

    fn methods<'c>(&'c self, class: &'c Class) -> impl Iterator<Item = &'c (Word, Node)> {
        let is_plain =
            |it: &Definition| it.kind == Kind::Method && !it.name.ends_with("__") && it.name != "constructor";
        class.members.iter().filter(move |(_, node)| self.program.definition(*node).is_some_and(is_plain))
    }

    /// Whether it has two of the declared class's methods, or the only one.
    fn may_stand_in(&self, other: Node, declared: Node) -> bool {
        let methods = || self.methods(&self.classes[&declared]);
        let shared = methods().filter(|(name, _)| self.members(other, *name).next().is_some());
        shared.take(2).count() == methods().take(2).count()
    }
}
