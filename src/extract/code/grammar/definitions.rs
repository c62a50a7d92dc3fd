//! Types and their members, and which of them can be judged.

use crate::extract::declarations::grammar::Node;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Detail, Rules, Traits};
use crate::{
    extract::{
        code::{CodeFacts, Definition, Flags, Input, Kind, braces},
        declarations::{
            self, Declaration,
            grammar::{Modifiers, Place, Reading, Role, Selector},
            outline::{Form, Outline},
        },
        mentions::{Word, identifiers},
        usage::has_word,
    },
    paths,
};

/// A name that more of a file's definitions have is not judged, as each use would mean them all.
const MOST_NAMESAKES: usize = 32;

/// A declaration that is not local.
struct Found<'r, 't> {
    place: &'r Place<'t>,
    declared: &'r Declaration,
    parent: Option<usize>,
    is_private: bool,
    /// It has an annotation that is not plain.
    is_annotated: bool,
    /// Of a type: something reads its fields without naming them.
    exposes_fields: bool,
    /// Of a type: other files see its private members.
    is_shared: bool,
    has_methods: bool,
    flags: Flags,
    traits: Traits,
}

struct Reader<'r, 't> {
    input: &'r Input<'r>,
    rules: &'static Rules,
    modifiers: &'static Modifiers,
    root: Node<'t>,
    found: Vec<Found<'r, 't>>,
}

/// Adds the definitions, and gives the place of each.
pub fn read<'r, 't>(input: &Input, reading: &'r Reading<'t>, facts: &mut CodeFacts) -> (Vec<&'r Place<'t>>, Detail) {
    let (language, outline) = (reading.language.get(), reading.outline.borrow());
    let (rules, modifiers, root) = (language.rules(), &language.grammar().modifiers, reading.root);
    let mut reader = Reader { input, rules, modifiers, root, found: Vec::new() };
    let kept = reader.nest(&reading.places, &outline);
    reader.read_sites(&outline, &reading.positions);
    let detail = reader.define(facts);
    (kept.into_iter().map(|index| &reading.places[index]).collect(), detail)
}

impl Found<'_, '_> {
    fn is_type(&self) -> bool {
        self.declared.kind == declarations::Kind::Type
    }

    fn is_function(&self) -> bool {
        self.declared.kind == declarations::Kind::Function
    }
}

impl<'r, 't> Reader<'r, 't> {
    fn is(&self, selector: &Selector, node: Node) -> bool {
        selector.finds(node, self.input.text)
    }

    /// Finds what holds each declaration, and gives the indexes of the places that are not local.
    fn nest(&mut self, places: &'r [Place<'t>], outline: &'r Outline) -> Vec<usize> {
        let (mut kept, mut local_until, modifiers) = (Vec::new(), 0, self.modifiers);
        // The types around a place, each with the keywords that open its sections.
        let mut holders: Vec<(usize, Vec<Node>)> = Vec::new();
        for (index, place) in places.iter().enumerate() {
            let (node, role, start) = (place.mark.node, place.mark.rule.role, place.range.start);
            if start < local_until || matches!(role, Role::Namespace | Role::Package) {
                continue;
            }
            if place.is_in_block || role != Role::Type {
                local_until = place.range.end;
            }
            if place.is_in_block {
                continue;
            }
            while holders.pop_if(|it| self.found[it.0].place.range.end <= start).is_some() {}
            let (declared, parent) = (&outline.declared.all[place.declaration as usize], holders.last().map(|it| it.0));
            let holder = parent.map(|it| &self.found[it]);
            let section =
                holders.last().and_then(|it| it.1[..it.1.partition_point(|it| it.start_byte() < start)].last());
            let is_private = self.is(&modifiers.private, node)
                || self.rules.private_prefix.is_some_and(|it| declared.name.starts_with(it))
                || section.is_some_and(|it| self.input.text.get(it.byte_range()) == Some("private"))
                || holder.is_some_and(|it| it.is_private && it.traits.contains(Traits::EXTENSION));
            let is_private = is_private && !holder.is_some_and(|it| self.is(&modifiers.interface, it.place.mark.node));
            let mut traits = Traits::empty();
            let is_visible =
                !is_private && holder.is_none_or(|it| it.traits.intersects(Traits::PUBLIC | Traits::EXTENSION));
            let is_type = declared.kind == declarations::Kind::Type;
            let is_inherited = holder.is_some_and(|it| it.traits.contains(Traits::PUBLIC | Traits::EXTENSION));
            traits.set(Traits::PUBLIC, is_type && is_visible && (is_inherited || self.is(&modifiers.public, node)));
            traits.set(Traits::EXTENSION, is_type && self.is(&modifiers.extension, node));
            let is_read = |base: &str| self.rules.field_readers.has(base.rsplit('.').next().unwrap_or(base));
            let found = Found {
                place,
                declared,
                parent,
                is_private,
                is_annotated: false,
                exposes_fields: is_type
                    && (self.is(&modifiers.record, node) || declared.bases.iter().any(|it| is_read(it))),
                is_shared: is_type && self.is(&modifiers.shared, node),
                has_methods: false,
                flags: Flags::empty(),
                traits,
            };
            if let Some(parent) = parent.filter(|_| found.is_function() && !self.is_constructor(&found)) {
                self.found[parent].has_methods = true;
            }
            if role == Role::Type {
                holders.push((self.found.len(), modifiers.sections.all(node, self.input.text)));
            }
            self.found.push(found);
            kept.push(index);
        }
        kept
    }

    fn is_constructor(&self, it: &Found) -> bool {
        it.is_function() && (self.rules.constructors.has(&it.declared.name) || it.declared.name == it.declared.owner)
    }

    /// Notes what annotations and the calls in values say.
    fn read_sites(&mut self, outline: &Outline, positions: &[usize]) {
        let by_declaration: FxHashMap<u32, usize> = self.found.iter().map(|it| it.place.declaration).zip(0..).collect();
        for (site, &at) in outline.sites.iter().zip(positions) {
            let target = site.target.and_then(|it| by_declaration.get(&it)).copied();
            if site.form != Form::Annotation {
                let made = target.map(|it| &mut self.found[it]).filter(|it| it.place.has_value);
                if let Some(made) = made.filter(|_| site.form == Form::Call && !self.rules.pure_calls.has(&site.name)) {
                    made.traits |= Traits::MADE_BY_CALL;
                }
                continue;
            }
            // A grammar may leave an annotation outside the declaration that follows it.
            let next = self.found.partition_point(|it| it.place.name.start_byte() <= at);
            let is_loose = target.is_none_or(|it| self.found[it].is_type()) && site.parameter.is_empty();
            let is_next = |it: &Found| {
                is_loose
                    && !self.input.text.as_bytes()[at.min(it.place.range.start)..it.place.range.start].contains(&b'}')
            };
            if !self.found.get(next).is_some_and(|it| target == Some(next) || is_next(it)) {
                continue;
            }
            let (it, line) = (&mut self.found[next], self.input.lines.get(site.line));
            let reads_fields = self.rules.field_readers.has(&site.name);
            it.exposes_fields |= reads_fields && it.is_type();
            it.flags = it.flags.with(Flags::OVERRIDE, site.name.eq_ignore_ascii_case("override"));
            it.flags = it.flags.with(Flags::ALLOWED, line.to_ascii_lowercase().contains("\"unused"));
            if !self.rules.plain_annotations.has(&site.name) || reads_fields && !it.is_type() {
                it.is_annotated = true;
                let registered = if it.is_type() { Some(next) } else { it.parent.filter(|_| it.is_function()) };
                registered.into_iter().for_each(|it| self.found[it].traits |= Traits::REGISTERED);
            }
        }
    }

    fn define(&self, facts: &mut CodeFacts) -> Detail {
        let (rules, modifiers, text) = (self.rules, self.modifiers, self.input.text);
        let extension = paths::extension(self.input.name);
        let is_header = rules.headers.iter().any(|it| it.eq_ignore_ascii_case(extension));
        let (is_shared, is_kept) =
            (self.is(&modifiers.shared, self.root), rules.kept_files.iter().any(|it| text.contains(it)));
        let hooks = rules.called_with.iter().filter(|it| has_word(text, it.0)).map(|it| it.1);
        let called: Vec<_> = hooks.chain([&rules.called]).collect();
        let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
        self.found.iter().for_each(|it| *namesakes.entry(&it.declared.name).or_default() += 1);
        // A private function may implement or override one of these, and a type may gain its bases in an extension.
        let open: FxHashSet<&str> =
            self.found.iter().filter(|it| !it.is_private && !it.is_type()).map(|it| &*it.declared.name).collect();
        let exposed: FxHashSet<&str> =
            self.found.iter().filter(|it| it.exposes_fields).map(|it| &*it.declared.name).collect();

        let mut detail = Detail::default();
        for it in &self.found {
            let (declared, node, holder) = (it.declared, it.place.mark.node, it.parent.map(|it| &self.found[it]));
            let name = declared.name.as_str();
            let is_static = self.is(&modifiers.is_static, node) || declared.kind == declarations::Kind::Constant;
            let is_constructor = self.is_constructor(it);
            let is_hidden_use = || {
                is_header
                    || identifiers(name).next() != Some(name.trim_end_matches(['?', '!']))
                    || namesakes[name] > MOST_NAMESAKES
                    || called.iter().any(|it| it.has(name))
                    || self.is(&modifiers.implicit, node)
            };
            let has_bases = |it: &Found| !it.declared.bases.is_empty() || it.traits.contains(Traits::EXTENSION);
            let is_judged = if it.is_type() {
                let is_associated = rules.has_associated_types && !it.is_private && holder.is_some_and(has_bases);
                !rules.skips_types && !it.traits.contains(Traits::EXTENSION) && !is_associated
            } else if it.is_function() {
                it.is_private && !is_constructor && it.place.body(text).is_some()
            } else {
                let is_data = |it: &Found| {
                    exposed.contains(&*it.declared.name) || !it.has_methods && it.declared.bases.is_empty()
                };
                it.is_private && (is_static || !holder.is_some_and(is_data))
            };
            let is_judged = is_judged && (it.is_type() || !it.is_annotated && !open.contains(name)) && !is_hidden_use();
            let kind = match declared.kind {
                declarations::Kind::Type if it.place.mark.rule.role == Role::Alias => Kind::Type,
                declarations::Kind::Type => Kind::Class,
                declarations::Kind::Function if holder.is_some() || it.place.is_qualified => Kind::Method,
                declarations::Kind::Function => Kind::Function,
                _ if !is_judged => Kind::Field,
                declarations::Kind::Constant => Kind::Constant,
                _ => Kind::Variable,
            };
            let is_alone = holder.is_some_and(|it| !has_bases(it) && !it.declared.is_open);
            // The parameters of a primary constructor are in sight of every method.
            let is_stateless = holder.is_some_and(|it| it.declared.parameters.as_ref().is_none_or(Vec::is_empty));
            let is_allowed = || is_kept || braces::is_kept(self.input, declared.line, &rules.kept);
            let flags = (it.flags)
                .with(Flags::IMPLICIT | Flags::UNTRACED, !is_judged)
                .with(Flags::EXPORTED, !it.is_private || is_shared || holder.is_some_and(|it| it.is_shared))
                .with(Flags::DECORATED, it.is_annotated)
                .with(Flags::OVERRIDE, is_constructor || self.is(&modifiers.overrides, node))
                .with(Flags::ALLOWED, is_judged && is_allowed())
                .with(Flags::UNBOUND, it.is_private || is_static || is_alone && !rules.is_dynamic)
                .with(Flags::STATIC, is_static || is_alone && is_stateless);
            let owner = holder.map(|it| &it.declared.name).or(it.place.is_qualified.then_some(&declared.owner));
            let index = facts.define(Definition {
                name: declared.name.clone(),
                kind,
                // What is not judged is no root, which would keep its type.
                flags: if is_judged { flags } else { flags - Flags::ALLOWED },
                parent: it.parent.map(|it| it as u32),
                owner: owner.cloned().unwrap_or_default(),
                line: declared.line,
                end_line: declared.end_line,
                parameters: declared.parameters.clone().unwrap_or_default(),
                bases: if it.is_type() { declared.bases.clone() } else { Vec::new() },
                ..Definition::default()
            });
            let mut traits = it.traits;
            let value = text[it.place.range.clone()].trim_end_matches([';', ' ']);
            if it.place.has_value && rules.singletons.iter().any(|it| value.ends_with(it)) {
                traits |= Traits::MADE_BY_CALL;
            }
            traits.set(Traits::ENTRY, it.is_function() && rules.entries.has(name));
            detail.traits.push(traits);
            let short = rules.dropped_ending.as_ref().and_then(|ending| name.strip_suffix(ending));
            detail.aliases.extend(short.filter(|_| it.is_type()).map(|short| (Word::of(short), index)));
            let extended = it.parent.filter(|_| it.is_function() && self.is(&modifiers.extends, node));
            detail.aliases.extend(extended.map(|parent| (Word::of(name), parent as u32)));
        }
        detail
    }
}
