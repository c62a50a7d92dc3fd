//! Definitions, and which of them holds each definition, call and error.

use std::{cmp::Reverse, ops::Range};

use super::Node;
use compact_str::CompactString;

use super::{
    parameters,
    parse::Parsed,
    query::{Mark, Role},
    sites::Sites,
    values::{Source, dotted},
};
use crate::extract::declarations::{Declaration, Declarations, Kind, outline::Form};

/// What a definition in the language itself can be. Calls and annotations declare the other kinds.
const DEFINED: [Kind; 6] = [Kind::Type, Kind::Function, Kind::Field, Kind::Constant, Kind::Member, Kind::Import];
/// A longer list is data, which no page spells out.
const MOST_MEMBERS: usize = 500;
const LONGEST_VALUE: usize = 500;

/// Something that takes up a range of the text.
enum Item<'t> {
    Named(Named<'t>),
    Block,
    Generated,
    Error { is_balanced: bool },
    Site(usize),
}

#[derive(Clone, Copy)]
struct Named<'t> {
    mark: Mark<'t>,
    name: Node<'t>,
    value: Option<Node<'t>>,
}

/// Where a declaration stands in the tree.
pub struct Place<'t> {
    pub declaration: u32,
    pub mark: Mark<'t>,
    pub name: Node<'t>,
    /// Less than that of its node, where that declares several names.
    pub range: Range<usize>,
    pub is_in_block: bool,
    /// It names the type that it is added to.
    pub is_qualified: bool,
    pub has_value: bool,
}

impl Place<'_> {
    /// A function's statements and comments, without what opens and closes them.
    pub fn body(&self, text: &str) -> Option<Range<usize>> {
        let (node, parts) = (self.mark.node, &self.mark.rule.parts);
        let between = || Some(parts.opener.first(node, text)?.end_byte()..parts.closer.first(node, text)?.start_byte());
        let Some(body) = parts.body.first(node, text) else { return between() };
        let (spelt, end) = (text.get(body.byte_range())?, body.end_byte());
        let opening = spelt.trim_start_matches(|it: char| it.is_alphabetic() || " *".contains(it));
        Some(match opening.strip_prefix('{').filter(|it| it.ends_with('}')) {
            Some(rest) => end - rest.len()..end - 1,
            None => end - opening.trim_start_matches(['=', '>']).len()..end,
        })
    }
}

struct Scope {
    end: usize,
    role: Role,
    /// The innermost declaration, the innermost that can own another, and the innermost type.
    target: Option<u32>,
    owner: Option<u32>,
    class: Option<u32>,
    is_in_block: bool,
    parameters: Vec<Range<usize>>,
}

struct Reader<'a, 't> {
    source: Source<'a>,
    sites: Sites<'a, 't>,
    declared: Declarations,
    places: Vec<Place<'t>>,
    /// The first is the file's.
    scopes: Vec<Scope>,
    /// After an error that moved braces, no type is known to be whole.
    is_garbled: bool,
    /// The calls that wait for the function that they describe.
    decorators: Vec<usize>,
}

pub fn read<'a, 't>(
    source: Source<'a>,
    marks: &[Mark<'t>],
    parsed: &Parsed,
    sites: Sites<'a, 't>,
) -> (Declarations, Vec<Place<'t>>, Sites<'a, 't>) {
    let mut items = items(source, marks);
    items.extend(parsed.errors.iter().map(|it| (it.range.clone(), Item::Error { is_balanced: it.is_balanced })));
    items.extend(parsed.generated.iter().map(|&at| (at..at, Item::Generated)));
    items.extend(sites.positions.iter().enumerate().map(|(index, &at)| (at..at, Item::Site(index))));
    items.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));

    let (role, parameters) = (Role::Namespace, Vec::new());
    let file = Scope { end: usize::MAX, role, target: None, owner: None, class: None, is_in_block: false, parameters };
    let (declared, places, decorators) = Default::default();
    let mut reader = Reader { source, sites, declared, places, scopes: vec![file], is_garbled: false, decorators };
    for (range, item) in items {
        while reader.scopes.pop_if(|scope| scope.end <= range.start).is_some() {}
        match item {
            Item::Named(named) => reader.named(named, range),
            Item::Block => reader.enter(Role::Block, range.end, None, Vec::new()),
            Item::Generated => reader.open(reader.scope().class),
            Item::Error { is_balanced } => reader.error(is_balanced),
            Item::Site(index) => reader.place(index, range.start),
        }
    }
    if reader.is_garbled {
        reader.declared.all.iter_mut().filter(|it| it.kind == Kind::Type).for_each(|it| it.is_open = true);
    }
    (reader.declared, reader.places, reader.sites)
}

fn items<'t>(source: Source, marks: &[Mark<'t>]) -> Vec<(Range<usize>, Item<'t>)> {
    let mut items = Vec::new();
    for &mark in marks.iter().filter(|it| !it.rule.role.is_site()) {
        let (node, parts) = (mark.node, &mark.rule.parts);
        match mark.rule.role {
            Role::Block | Role::Closure => items.push((node.byte_range(), Item::Block)),
            Role::Fallback | Role::Handler => {}
            Role::Generated => items.push((node.byte_range(), Item::Generated)),
            Role::Misread => items.push((node.byte_range(), Item::Error { is_balanced: true })),
            _ => {
                let names = parts.name.all(node, source.text);
                let mut values = parts.value.all(node, source.text).into_iter().peekable();
                let last = parts.until.first(node, source.text).map_or(node.end_byte(), |it| it.start_byte());
                for (index, &name) in names.iter().enumerate().filter(|(_, name)| !name.byte_range().is_empty()) {
                    let start = if index == 0 { node.start_byte() } else { name.start_byte() };
                    let end = names.get(index + 1).map_or(last, Node::start_byte);
                    let own: Vec<_> = std::iter::from_fn(|| values.next_if(|it| it.start_byte() < end)).collect();
                    let value = Some(&own).filter(|own| own.len() == 1).map(|own| own[0]);
                    items.push((start..end, Item::Named(Named { mark, name, value })));
                }
            }
        }
    }
    items
}

impl<'t> Reader<'_, 't> {
    fn scope(&self) -> &Scope {
        self.scopes.last().expect("the file's scope never ends")
    }

    fn enter(&mut self, role: Role, end: usize, index: Option<u32>, parameters: Vec<Range<usize>>) {
        let outer = self.scope();
        let owns = matches!(role, Role::Type | Role::Namespace | Role::Package | Role::Function);
        self.scopes.push(Scope {
            end,
            role,
            target: index.or(outer.target),
            owner: index.filter(|_| owns).or(outer.owner),
            class: index.filter(|_| role == Role::Type).or(outer.class),
            is_in_block: role == Role::Block || (outer.is_in_block && role != Role::Type),
            parameters,
        });
    }

    fn open(&mut self, index: Option<u32>) {
        if let Some(index) = index {
            self.declared.all[index as usize].is_open = true;
        }
    }

    /// An error among statements hides calls. One elsewhere may hide anything.
    fn error(&mut self, is_balanced: bool) {
        let hides_definitions = !is_balanced || !self.scope().is_in_block;
        let hidden = Declarations::unknown().open.into_iter().filter(|it| hides_definitions || !DEFINED.contains(it));
        hidden.for_each(|kind| self.declared.leave_open(kind));
        if hides_definitions {
            self.open(self.scope().target);
            self.open(self.scope().class);
        }
        self.is_garbled |= !is_balanced;
    }

    fn place(&mut self, index: usize, at: usize) {
        let scope = self.scopes.last().expect("the file's scope never ends");
        let site = &mut self.sites.all[index];
        site.target = scope.target;
        let position = scope.parameters.partition_point(|it| it.end <= at);
        if let Some(target) = scope.target.filter(|_| scope.parameters.get(position).is_some_and(|it| it.start <= at)) {
            let parameters = self.declared.all[target as usize].parameters.as_deref().unwrap_or_default();
            site.parameter = parameters[position].name.clone();
        }
        if scope.role == Role::Type && site.inside.is_none() && site.receiver.is_empty() {
            if self.source.grammar.words.decorators.iter().any(|it| it == site.name) {
                self.decorators.push(index);
            } else {
                self.decorators.clear();
            }
        }
        // Lombok's `@Value` on a class writes methods, and Spring's on a field does not.
        let is_on_member = site.form == Form::Annotation && scope.target != scope.class;
        if !is_on_member && self.source.grammar.words.generators.iter().any(|it| it == site.name) {
            self.open(self.scope().class);
        }
    }

    fn named(&mut self, named: Named<'t>, range: Range<usize>) {
        let (source, Mark { node, rule }) = (self.source, named.mark);
        if matches!(rule.role, Role::Import | Role::ImportName) {
            return self.import(named);
        }
        if rule.role == Role::Package {
            self.scopes.pop_if(|scope| scope.role == Role::Package);
        }
        let (name, signature) = source.declared(named.name);
        if let Some(value) = named.value {
            self.sites.bind(value, &last_name(&dotted(source.spelling(name))));
        }
        let Some(kind) = self.kind(named.mark, signature.is_some()) else { return };
        let (qualifier, own) = split_name(source, name, kind);
        let qualifier =
            rule.parts.owner.first(node, source.text).map(|it| last_name(&type_name(source, it))).or(qualifier);
        let parent = match rule.role {
            _ if qualifier.is_some() => None,
            Role::Field => self.scope().class,
            _ => self.scope().owner,
        };
        let list = signature.or_else(|| rule.parts.parameters.first(node, source.text));
        let (parameters, mut places): (Vec<_>, Vec<_>) =
            list.into_iter().flat_map(|list| parameters::read(source, list)).unzip();
        if list == Some(node) {
            // The list is no node of its own, so its ends are those of the whole function.
            places.clear();
        }
        if source.grammar.words.generators.iter().any(|it| it == own) {
            self.open(self.scope().class);
        }
        let value = named.value.filter(|_| kind != Kind::Function).map(|it| self.sites.bare(it));
        let is_open = matches!(rule.role, Role::Alias | Role::Namespace | Role::Package);
        let is_qualified = qualifier.is_some();
        let index = self.declared.add(Declaration {
            owner: qualifier.or_else(|| Some(self.declared.all[parent? as usize].name.clone())).unwrap_or_default(),
            parent,
            end_line: node.end_line(),
            value: value.and_then(|it| self.constant(it)),
            parameters: (kind == Kind::Function || list.is_some()).then_some(parameters),
            bases: if kind == Kind::Constant { Vec::new() } else { bases(source, named.mark) },
            is_open: is_open || rule.parts.open.finds(node, source.text),
            ..Declaration::new(kind, own, name.line())
        });
        let (mark, is_in_block, has_value) = (named.mark, self.scope().is_in_block, value.is_some());
        self.places.push(Place {
            declaration: index,
            mark,
            name,
            range: range.clone(),
            is_in_block,
            is_qualified,
            has_value,
        });
        for site in std::mem::take(&mut self.decorators) {
            let site = &mut self.sites.all[site];
            if kind == Kind::Function && site.target == parent {
                (site.form, site.target) = (Form::Annotation, Some(index));
            }
        }
        if let Some(value) = value {
            self.members(index, value);
        }
        match rule.role {
            Role::Alias => {}
            Role::Package => self.enter(rule.role, self.scope().end, Some(index), places),
            _ => self.enter(rule.role, range.end, Some(index), places),
        }
    }

    /// A literal, or the one that stands in for a missing value.
    fn constant(&self, value: Node<'t>) -> Option<CompactString> {
        self.source.constant(self.sites.last_resort(value)).filter(|it| it.len() <= LONGEST_VALUE)
    }

    /// `None` for what is local.
    fn kind(&self, mark: Mark, has_signature: bool) -> Option<Kind> {
        let holder = self.scope().role;
        Some(match mark.rule.role {
            Role::Type | Role::Alias | Role::Namespace | Role::Package => Kind::Type,
            Role::Function => Kind::Function,
            Role::Field => Kind::Field,
            Role::Member if holder == Role::Type => Kind::Member,
            Role::Member | Role::Constant => Kind::Constant,
            Role::Variable if matches!(holder, Role::Type | Role::Namespace | Role::Package) => {
                let is_constant = holder != Role::Type || mark.rule.parts.constant.finds(mark.node, self.source.text);
                match (has_signature, is_constant) {
                    (true, _) => Kind::Function,
                    (false, true) => Kind::Constant,
                    (false, false) => Kind::Field,
                }
            }
            _ => return None,
        })
    }

    /// The items of a list, or the keys of a map.
    fn members(&mut self, set: u32, value: Node<'t>) {
        let entries = self.sites.entries(value).unwrap_or_default();
        if entries.len() > MOST_MEMBERS {
            return self.open(Some(set));
        }
        for entry in entries {
            let (value, spelt) = (self.sites.bare(entry.value), self.sites.bare(entry.key.unwrap_or(entry.value)));
            let name = self.source.constant(spelt).or_else(|| Some(last_name(&self.source.label(spelt)?)));
            let Some(name) = name.filter(|it| it.len() <= LONGEST_VALUE) else {
                self.open(Some(set));
                continue;
            };
            self.declared.add(Declaration {
                owner: self.declared.all[set as usize].name.clone(),
                parent: Some(set),
                value: entry.key.and_then(|_| self.constant(value)),
                ..Declaration::new(Kind::Member, name, spelt.line())
            });
        }
    }

    fn import(&mut self, Named { mark, name, .. }: Named) {
        let source = self.source;
        let spelt = source.text(name).unwrap_or_else(|| source.spelling(name).trim_matches(['<', '>', '\\']).into());
        let mut taken: Vec<_> =
            mark.rule.parts.value.all(mark.node, source.text).into_iter().map(|it| Some(source.spelling(it))).collect();
        let mut module = spelt.as_str();
        if let Some((before, last)) = spelt.rsplit_once(['.', '\\']).filter(|_| mark.rule.role == Role::ImportName) {
            module = before;
            taken.push(Some(last));
        }
        if taken.is_empty() {
            taken.push(None);
        }
        for value in taken {
            let value = value.map(CompactString::from);
            let owner = value.clone().unwrap_or_default();
            self.declared.add(Declaration { owner, value, ..Declaration::new(Kind::Import, module, name.line()) });
        }
    }
}

/// What a name is qualified by, and the name itself. That of a function may be an operator or a sentence.
fn split_name(source: Source, node: Node, kind: Kind) -> (Option<CompactString>, CompactString) {
    if let Some(text) = source.text(node) {
        return (None, text);
    }
    let spelt = source.spelling(node);
    if kind == Kind::Type {
        let path = dotted(spelt);
        let mut names = path.rsplit('.').map(CompactString::from);
        let name = names.next().unwrap_or_default();
        return (names.next(), name);
    }
    if let Some(quoted) = spelt.strip_prefix('`') {
        return (None, quoted.trim_end_matches('`').into());
    }
    let qualified = match spelt.find("operator ") {
        Some(at) => &spelt[..at],
        // The arguments of a specialisation may be qualified too.
        None if spelt.ends_with('>') => spelt.rfind('<').map_or(spelt, |at| &spelt[..at]),
        None => spelt,
    };
    let (qualifier, name) = qualified.rfind("::").map_or(("", spelt), |at| (&spelt[..at], spelt[at + 2..].trim()));
    let name = match name.find(['<', '(']) {
        Some(at) if name.starts_with("operator ") && at > "operator ".len() => name[..at].into(),
        Some(_) if name.starts_with(char::is_alphabetic) && !name.starts_with("operator") && name.ends_with('>') => {
            dotted(name)
        }
        _ => name.trim_start_matches(['$', '@']).into(),
    };
    (Some(last_name(&dotted(qualifier))).filter(|it| !it.is_empty()), name)
}

fn bases(source: Source, mark: Mark) -> Vec<CompactString> {
    let mut nodes = mark.rule.parts.bases.all(mark.node, source.text);
    nodes.sort_by_key(Node::start_byte);
    nodes.into_iter().map(|it| type_name(source, it)).filter(|it| !it.is_empty()).collect()
}

fn type_name(source: Source, node: Node) -> CompactString {
    dotted(source.spelling(node)).trim_end_matches(['?', '!']).into()
}

fn last_name(path: &str) -> CompactString {
    path.rsplit('.').next().unwrap_or_default().into()
}
