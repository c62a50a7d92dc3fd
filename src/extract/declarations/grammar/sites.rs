//! Calls, annotations and lookups, with their arguments.

use super::Node;
use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    parameters,
    query::{Mark, Role},
    selector::named_children,
    values::{Entry, Path, Piece, Source},
};
use crate::extract::declarations::outline::{Argument, FALLBACK, Form, SPREAD, Site, Value};

/// Lists within lists, or sums within sums. What lies deeper is unknown.
const MOST_GROUPS: usize = 16;

pub struct Sites<'a, 't> {
    source: Source<'a>,
    /// In the order of their names, so that each follows the call that it is made on and the call that holds it.
    pub all: Vec<Site>,
    /// Where the name of each is.
    pub positions: Vec<usize>,
    /// What each call and closure is as a value, by the id of its node.
    meanings: FxHashMap<usize, Meaning<'t>>,
}

enum Meaning<'t> {
    Site(u32),
    Closure(Mark<'t>),
    /// A call such as `listOf(…)`.
    Group(Vec<Entry<'t>>),
    /// A call such as `.freeze`, and what it is made on.
    Same(Node<'t>),
    /// A value, and what stands in where it is missing.
    Or(Node<'t>, Node<'t>),
}

struct Call<'t> {
    mark: Mark<'t>,
    /// With the calls that only add a trailing closure to it.
    nodes: Vec<Node<'t>>,
    callee: Path<'t>,
    position: usize,
    line: u32,
    arguments: Vec<Entry<'t>>,
}

impl<'a, 't> Sites<'a, 't> {
    pub fn read(source: Source<'a>, marks: &[Mark<'t>]) -> Self {
        let closures = marks.iter().filter(|it| it.rule.role == Role::Closure);
        let meanings = closures.map(|it| (it.node.id(), Meaning::Closure(*it))).collect();
        let mut sites = Self { source, all: Vec::new(), positions: Vec::new(), meanings };
        let operands = |mark: &Mark<'t>| Some((mark.node, <[_; 2]>::try_from(named_children(mark.node)).ok()?));
        let fallbacks: Vec<_> = marks.iter().filter(|it| it.rule.role == Role::Fallback).filter_map(operands).collect();
        sites.meanings.extend(fallbacks.iter().map(|&(node, [first, second])| (node.id(), Meaning::Or(first, second))));
        let mut calls = calls(source, marks);
        calls.retain(|call| !sites.take_as_value(call));
        calls.sort_by_key(|call| call.position);
        for (index, call) in calls.iter().enumerate() {
            sites.meanings.extend(call.nodes.iter().map(|node| (node.id(), Meaning::Site(index as u32))));
        }

        let mut holders: Vec<(u32, usize)> = Vec::new();
        for (index, call) in calls.iter_mut().enumerate() {
            while holders.pop_if(|(_, end)| *end <= call.position).is_some() {}
            let site = sites.site(call, holders.last().map(|it| it.0));
            sites.all.push(site);
            sites.positions.push(call.position);
            holders.push((index as u32, call.nodes[0].end_byte()));
        }
        for &(_, [first, second]) in &fallbacks {
            let Some(index) = sites.site_of(first) else { continue };
            if sites.all[index as usize].arguments.last().is_none_or(|it| it.name != FALLBACK) {
                let value = sites.value(sites.last_resort(second), 0);
                sites.all[index as usize].arguments.push(Argument { name: FALLBACK.into(), value });
            }
        }
        sites
    }

    /// Takes a call that only builds or passes on a value as that value.
    fn take_as_value(&mut self, call: &Call<'t>) -> bool {
        let (words, callee) = (self.source.grammar.words, &call.callee);
        let is_among = |list: &[String]| list.iter().any(|it| it == callee.names);
        let meaning = match callee.root {
            _ if call.mark.rule.role != Role::Call => return false,
            Some(root) if is_among(&words.identities) => Meaning::Same(root),
            None if is_among(&words.collections) => Meaning::Group(call.arguments.clone()),
            None if is_among(&words.alternating) => {
                let pairs = call.arguments.chunks_exact(2);
                Meaning::Group(pairs.map(|it| Entry { key: Some(it[0].value), value: it[1].value }).collect())
            }
            _ => return false,
        };
        self.meanings.insert(call.nodes[0].id(), meaning);
        true
    }

    fn site(&self, call: &mut Call<'t>, inside: Option<u32>) -> Site {
        let chained = call.callee.root.and_then(|root| self.site_of(root));
        if call.callee.root.is_some() && chained.is_none() {
            call.callee.mark_computed();
        }
        let (receiver, name) = call.callee.split();
        let form = match call.mark.rule.role {
            Role::Annotation => Form::Annotation,
            Role::Lookup => Form::Lookup,
            _ => Form::Call,
        };
        Site {
            form,
            name: name.into(),
            receiver: if chained.is_some() { CompactString::default() } else { receiver.into() },
            chained,
            inside,
            arguments: self.arguments(&call.arguments, 0),
            line: call.line,
            ..Site::default()
        }
    }

    /// The expression that gives a node its value.
    pub fn bare(&self, node: Node<'t>) -> Node<'t> {
        let mut node = self.source.bare(node);
        while let Some(Meaning::Same(inner)) = self.meanings.get(&node.id()) {
            node = self.source.bare(*inner);
        }
        node
    }

    /// `c` in `a ?? b ?? c`.
    pub fn last_resort(&self, node: Node<'t>) -> Node<'t> {
        let mut node = self.bare(node);
        while let Some(Meaning::Or(_, second)) = self.meanings.get(&node.id()) {
            node = self.bare(*second);
        }
        node
    }

    fn site_of(&self, mut node: Node<'t>) -> Option<u32> {
        loop {
            match self.meanings.get(&self.bare(node).id())? {
                Meaning::Site(index) => return Some(*index),
                Meaning::Or(first, _) => node = *first,
                _ => return None,
            }
        }
    }

    /// The entries of a list or a map, however it is built.
    pub fn entries(&self, node: Node<'t>) -> Option<Vec<Entry<'t>>> {
        let is_group = |node| self.source.grammar.expressions.groups.finds(node, self.source.text);
        match self.meanings.get(&node.id()) {
            Some(Meaning::Group(entries)) => Some(entries.clone()),
            _ => is_group(node).then(|| self.source.entries(node)),
        }
    }

    /// Notes that a variable takes the value of this expression.
    pub fn bind(&mut self, value: Node<'t>, name: &str) {
        let mut next = self.site_of(value);
        while let Some(site) = next.map(|it| &mut self.all[it as usize]).filter(|it| it.bound_to.is_empty()) {
            site.bound_to = name.into();
            next = site.chained;
        }
    }

    fn arguments(&self, entries: &[Entry<'t>], depth: usize) -> Vec<Argument> {
        let is_spread = |node| self.source.grammar.expressions.spreads.finds(node, self.source.text);
        let argument = |entry: &Entry<'t>| match entry.key.map(|key| self.source.label(key)) {
            Some(None) => Argument { name: SPREAD.into(), value: Value::Unknown },
            None if is_spread(entry.value) => Argument { name: SPREAD.into(), value: Value::Unknown },
            name => Argument { name: name.flatten().unwrap_or_default(), value: self.value(entry.value, depth) },
        };
        entries.iter().map(argument).collect()
    }

    fn value(&self, node: Node<'t>, depth: usize) -> Value {
        let (source, node) = (self.source, self.bare(node));
        if let Some(value) = source.text(node).map(Value::Text).or_else(|| source.literal(node).map(Value::Literal)) {
            return value;
        }
        if depth == MOST_GROUPS {
            return Value::Unknown;
        }
        if let Some(entries) = self.entries(node) {
            return Value::Group(self.arguments(&entries, depth + 1));
        }
        if let Some(pieces) = source.pieces(node) {
            let mut values = Vec::new();
            for piece in pieces {
                match piece {
                    Piece::Text(text) => values.push(Value::Text(text)),
                    Piece::Name(name) => values.push(Value::Name(name)),
                    Piece::Computed(node) => match self.value(node, depth + 1) {
                        Value::Joined(inner) => values.extend(inner),
                        value => values.push(value),
                    },
                }
            }
            return Value::Joined(values);
        }
        let path = source.path(vec![node]);
        match self.meanings.get(&node.id()) {
            _ if path.root.is_none() => {
                let (before, last) = path.split();
                let is_same = !before.is_empty() && source.grammar.words.identities.iter().any(|it| it == last);
                Value::Name(if is_same { before.into() } else { path.names })
            }
            Some(Meaning::Site(index)) => Value::Site(*index),
            Some(Meaning::Or(..)) => {
                self.site_of(node).map_or_else(|| self.value(self.last_resort(node), depth + 1), Value::Site)
            }
            Some(Meaning::Closure(mark)) => {
                let parts = &mark.rule.parts;
                let listed = parts.parameters.first(node, source.text).map(|list| parameters::read(source, list));
                let alone = parts.name.first(node, source.text).map(|it| source.spelling(it).into());
                Value::Closure(listed.into_iter().flatten().map(|it| it.0.name).chain(alone).collect())
            }
            _ => Value::Unknown,
        }
    }
}

fn calls<'t>(source: Source, marks: &[Mark<'t>]) -> Vec<Call<'t>> {
    let mut calls: Vec<Call> = Vec::new();
    // Ruby's `a.b.c` is a call on a call, and is read as one call with a dotted receiver.
    let mut receivers = FxHashSet::default();
    // `f(a) { … }` may be parsed as a call of `f(a)`. Its node and closures wait here, under the node of `f(a)`.
    let mut trailing: FxHashMap<usize, (Vec<Node>, Vec<Entry>)> = FxHashMap::default();
    for &mark in marks.iter().filter(|it| it.rule.role.is_site()) {
        let (node, parts) = (mark.node, &mark.rule.parts);
        let spelt = parts.callee.all(node, source.text);
        let Some(&last) = spelt.last().filter(|_| !receivers.contains(&node.id())) else { continue };
        let lists = parts.arguments.all(node, source.text).into_iter().flat_map(|list| source.entries(list));
        let alone = parts.argument.all(node, source.text).into_iter().map(|value| Entry { key: None, value });
        let (mut nodes, closures) = trailing.remove(&node.id()).unwrap_or_default();
        let arguments = lists.chain(alone).chain(closures).collect();
        nodes.push(node);

        let callee = source.path(spelt);
        receivers.extend(callee.accesses.iter().map(Node::id));
        match callee.root {
            Some(root) if callee.names.is_empty() && mark.rule.role == Role::Call => {
                trailing.insert(root.id(), (nodes, arguments));
            }
            _ if callee.names.is_empty() => {}
            _ => {
                let (position, line) = (last.end_byte().saturating_sub(1), last.end_line());
                calls.push(Call { mark, nodes, callee, position, line, arguments });
            }
        }
    }
    calls
}
