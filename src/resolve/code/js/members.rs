//! The members of classes, enums and namespaces: which a call means, which are missing, and which are handed out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Linker, detail, modules::Place};
use crate::{
    extract::{
        code::{FaultSigns, Flags, Kind, Target, js::Detail},
        mentions::Word,
    },
    resolve::code::{
        Links, Node, Source, UseSigns,
        missing::Use,
        receivers::{Receivers, Relation},
    },
};

impl Linker<'_> {
    /// Under `noUnusedLocals`, who reads each private member, and each variable that a call makes.
    pub(super) fn readers(&self, source: &Source, detail: &Detail, links: &mut Links) {
        if !source.path.contains(".ts") || !self.modules.configs_above(source.path).any(|it| it.refuses_unused) {
            return;
        }
        for &index in &detail.privates {
            let name = Word::of(&source.facts.definitions[index as usize].name);
            let reads = detail.own_reads[detail.own_reads.partition_point(|it| it.0 < name)..].iter();
            let readers = reads.take_while(|it| it.0 == name).filter(|it| it.1 != Some(index));
            links.readers.push((source.definition(index), readers.map(|it| source.scope(it.1)).collect()));
        }
        let mut readers: FxHashMap<u32, Vec<Node>> = FxHashMap::default();
        for reference in &source.facts.references {
            if let Target::Definition(index) = reference.to
                && source.facts.definitions[index as usize].flags & (Flags::IMPLICIT | Flags::EXPORTED)
                    == Flags::IMPLICIT
            {
                readers.entry(index).or_default().push(source.scope(reference.from));
            }
        }
        links.readers.extend(readers.into_iter().map(|(index, readers)| (source.definition(index), readers)));
    }

    pub(super) fn meaning(&self, source: &Source, path: &[Word]) -> Option<Node> {
        if let (Some(node), [_]) = (self.exports.defined(source, path[0]), path) {
            return Some(node);
        }
        let mut imports = source.facts.imports.iter().zip(0..);
        let (import, index) =
            imports.find(|(it, _)| it.within.is_none() && !it.exported && Word::of(&it.alias) == path[0])?;
        if let (Place::Files(files), "" | "default") =
            (&self.exports.places(source.file)[index as usize], &*import.name)
            && let Some(home) = self.program.source(files[0]).filter(|_| files.len() == 1)
            && let Some(name) = detail(home)?.sole_export
        {
            return self.exports.defined(home, name).filter(|_| path.len() == 1);
        }
        let mut nodes = match path {
            [_] if self.is_exact(source, import) => self.exports.of_import(source, index, None).nodes,
            [_, member] if import.name.is_empty() => self.exports.of_import(source, index, Some(*member)).nodes,
            _ => return None,
        };
        // A CommonJS module's default export is all of it.
        let is_whole = |node: Node| detail(self.program.source_of(node)).is_none_or(|it| it.is_open || it.is_commonjs);
        nodes.pop().filter(|&node| nodes.is_empty() && !(import.name == "default" && is_whole(node)))
    }

    pub(super) fn missing_methods(&self, receivers: &Receivers, links: &mut Links) {
        let details = self.program.sources.iter().filter_map(detail);
        let assigned: FxHashSet<Word> = details.flat_map(|it| &it.assigned).copied().collect();
        let is_judged = |source: &Source| source.kind.is_none() && detail(source).is_some_and(|it| !it.has_mocks);
        for it in receivers.calls.iter().filter(|it| it.call.line > 0 && !assigned.contains(&it.call.name)) {
            let lineage = receivers.lacking(it.class, it.call.name).filter(|_| is_judged(it.source));
            // A subclass that has it is what `instanceof` or an abstract base expects.
            let is_below =
                it.relation == Relation::Declared && receivers.members(it.class, it.call.name).next().is_some();
            if is_below
                || !lineage.is_some_and(|lineage| lineage.into_iter().all(|class| self.is_closed(receivers, class)))
            {
                continue;
            }
            let used = Use { source: it.source, line: it.call.line, name: it.call.name };
            let proof = "neither the class nor a base defines it, and nothing assigns it";
            let Some(mut found) = used.missing_method(self.program, it.class, proof) else { continue };
            let may_be_subclass = matches!(it.relation, Relation::This | Relation::Declared);
            found
                .fault
                .signs
                .set(FaultSigns::METHOD_MAY_BE_SUPPLIED, may_be_subclass && receivers.has_subclasses(it.class));
            links.checked.faults.push(found);
        }
    }

    fn is_closed(&self, receivers: &Receivers, class: Node) -> bool {
        let (home, Some(index)) = (self.program.source_of(class), self.program.item(class).definition) else {
            return false;
        };
        let (all, words) = (&home.facts.definitions, &self.program.inventory.facts(home.file).mentions);
        // An interface or a namespace of the same name adds to the class.
        let is_merged = all.iter().any(|it| it.name == all[index as usize].name && it.kind != Kind::Class);
        // What it implements follows what it extends, and brings no code.
        let is_whole = |&(_, extends): &(u32, bool)| !extends || matches!(receivers.bases(class), [Some(_), ..]);
        detail(home).is_some_and(|it| it.closed_classes.iter().find(|it| it.0 == index).is_some_and(is_whole))
            && home.kind.is_none()
            && !is_merged
            && !words.in_code(Word::of("prototype"))
    }

    /// An enum or a namespace that is used as a whole, renamed or offered to others keeps all its members.
    pub(super) fn containers(&self, links: &mut Links) {
        let sources = || self.program.sources.iter().filter_map(|source| Some((source, detail(source)?)));
        if sources().all(|(_, it)| it.containers.is_empty()) {
            return;
        }
        let mut whole: FxHashSet<Word> = sources().flat_map(|(_, it)| &it.whole_values).copied().collect();
        let imports = sources().flat_map(|(it, _)| &it.facts.imports);
        whole.extend(imports.filter(|it| it.alias != it.name).map(|it| Word::of(&it.name)));
        let marked_up: Vec<_> = sources().filter(|(_, it)| it.is_open).map(|(it, _)| it.file).collect();
        let roots: FxHashSet<Node> = links.roots.iter().map(|it| it.0).collect();
        for (source, detail) in sources().filter(|(_, it)| !it.containers.is_empty()) {
            let is_library = self.place_of(source).0.is_some_and(|it| self.entries[it].is_library);
            for &index in &detail.containers {
                let (node, it) = (source.definition(index), &source.facts.definitions[index as usize]);
                let name = Word::of(&it.name);
                let is_renamed =
                    |(given, target): &(Word, _)| *given != name && *target == Some(Target::Definition(index));
                let is_whole = is_library
                    || !detail.is_module
                    || roots.contains(&node)
                    || whole.contains(&name)
                    || detail.exports.iter().any(is_renamed)
                    || marked_up.iter().any(|&file| self.program.inventory.facts(file).mentions.in_code(name));
                let after = source.definitions().skip(index as usize + 1);
                for (member, _) in after.take_while(|(_, member)| member.parent == Some(index)) {
                    links.edges.extend(is_whole.then_some((node, member)));
                    links.signs.extend((it.kind == Kind::Enum).then_some((member, UseSigns::ENUM_MEMBER)));
                }
            }
        }
    }
}
