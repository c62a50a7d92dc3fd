//! What a file's scopes show: names that none binds or that one binds twice, and unused imports.

use oxc::{
    ast::ast::*,
    diagnostics::OxcDiagnostic,
    semantic::{SymbolFlags, SymbolId},
};
use serde::{Deserialize, Serialize};

use super::{JSX_FACTORIES, Reader, SYNTAX};
use crate::extract::{
    code::{Fault, FaultKind, Name, clashes},
    mentions::identifiers,
};

/// A comment with one of these tells a compiler or a linter that the author knows better.
const WAIVERS: [&str; 6] = ["@ts-ignore", "@ts-expect-error", "no-undef", "no-unused", "noUnused", "eslint-disable"];

/// A use of a name that no scope of the file binds, and that no usual runtime supplies.
#[derive(Debug, Serialize, Deserialize)]
pub struct Unbound {
    pub name: Name,
    pub line: u32,
    pub is_called: bool,
    pub is_type: bool,
}

pub fn holds_waiver(text: &str) -> bool {
    WAIVERS.iter().any(|mark| text.contains(mark))
}

impl<'a> Reader<'a> {
    pub(super) fn is_waived(&self, line: u32) -> bool {
        self.has_waivers && [line, line.saturating_sub(1)].iter().any(|&it| holds_waiver(self.input.lines.get(it)))
    }

    pub(super) fn note_unbound(&mut self, name: &IdentifierReference<'a>) {
        let (text, word) = (self.input.text, name.name.as_str());
        let is_standard = SYNTAX.globals.contains(word)
            || SYNTAX.global_prefixes.iter().any(|it| word.starts_with(it))
            || word.starts_with(char::is_uppercase) && SYNTAX.global_suffixes.iter().any(|it| word.ends_with(it));
        let Some(id) = name.reference_id.get().filter(|_| !is_standard) else { return };
        let (reference, line) = (self.scoping.get_reference(id), self.line(name.span.start));
        let is_probe = text.get(..name.span.start as usize).is_some_and(|it| it.ends_with("typeof "));
        if is_probe || reference.is_write() {
            self.expected.push(word);
        } else if !self.is_waived(line) {
            let is_called = text.get(name.span.end as usize..).is_some_and(|it| it.starts_with('('));
            self.detail.unbound.push(Unbound { name: word.into(), line, is_called, is_type: !reference.is_value() });
        }
    }

    /// Call it once all the file's names are bound.
    pub(super) fn settle_names(&mut self, program: &Program<'a>) {
        let comments: Vec<&str> = program.comments.iter().map(|it| self.text(it.span)).collect();
        let declared = comments.iter().filter(|it| it.trim_start_matches(['/', '*', ' ']).starts_with("global"));
        self.expected.extend(declared.flat_map(|it| identifiers(it)));
        self.expected.sort_unstable();
        let is_unchecked = comments.iter().any(|it| it.contains("@ts-nocheck") || it.starts_with("/* eslint-disable"));
        self.detail.unbound.retain(|it| !is_unchecked && self.expected.binary_search(&it.name.as_str()).is_err());
        if !is_unchecked && self.input.name.rsplit('.').next().is_some_and(|it| it.contains("ts")) {
            self.report_unused_imports(program, &comments);
        }
    }

    /// TypeScript erases an import that nothing uses, so it has no effect either.
    fn report_unused_imports(&mut self, program: &Program<'a>, comments: &[&str]) {
        let imports = program.body.iter().filter_map(|it| match it {
            Statement::ImportDeclaration(import) if import.with_clause.is_none() => import.specifiers.as_ref(),
            _ => None,
        });
        for local in imports.flatten().map(|it| it.local()) {
            let (name, line) = (local.name.as_str(), self.line(local.span.start));
            let is_bound_once = self.scoping.symbol_redeclarations(local.symbol_id()).is_empty();
            let is_unused = self.scoping.symbol_is_unused(local.symbol_id())
                && !self.scoping.root_unresolved_references().keys().any(|it| it.as_str() == name);
            let is_meant = || {
                let is_linked = |it: &&str| it.contains('@') && identifiers(it).any(|word| word == name);
                JSX_FACTORIES.contains(&name)
                    || name.starts_with('_')
                    || self.is_waived(line)
                    || comments.iter().any(is_linked)
            };
            if is_unused && is_bound_once && self.expected.binary_search(&name).is_err() && !is_meant() {
                let fault =
                    Fault::new(FaultKind::UnusedImport, line, name, format!("`{name}` is imported and never used"));
                self.facts.faults.push(fault.evidence(line, "no line of this file reads or exports it"));
            }
        }
    }

    /// Notes the first thing that the parser takes, and no runtime does.
    pub(super) fn early_errors<'e>(&mut self, mut diagnostics: impl Iterator<Item = &'e OxcDiagnostic>) {
        let reported = diagnostics.find_map(|error| {
            SYNTAX.early_errors.iter().find(|it| error.message.contains(it.as_str()))?;
            let line = self.line(error.labels.iter().map(|it| it.offset()).max()?);
            (!self.is_waived(line)).then(|| clashes::refusal(self.input.name, line, (line, error.message.to_string())))
        });
        // A plain script may repeat a parameter.
        let mut strict = self.facts.definitions.iter().filter(|_| self.detail.is_module && !self.detail.is_commonjs);
        let fault = self.scoping.symbol_ids().find_map(|symbol| self.second_declaration(symbol));
        let fault = fault.or(reported).or_else(|| strict.find_map(|it| clashes::parameters(self.input.name, it)));
        self.facts.refuse(fault);
    }

    /// An overload's signature or an interface may share the default export with a value.
    pub(super) fn second_default(&mut self, program: &Program<'a>) {
        let mut lines = program.body.iter().filter_map(|statement| {
            let Statement::ExportDefaultDeclaration(export) = statement else { return None };
            (!export.is_typescript_syntax()).then(|| self.line(export.span.start))
        });
        let pair = lines.next().zip(lines.next());
        let why = || "the file already has a default export here".to_owned();
        self.facts.refuse(pair.map(|(first, second)| clashes::refusal(self.input.name, second, (first, why()))));
    }

    /// A second `import` of one name, or anything beside a `const`, `let` or `class` that gives its name a value.
    fn second_declaration(&self, symbol: SymbolId) -> Option<Fault> {
        let all = self.scoping.symbol_redeclarations(symbol);
        let those = |flags: SymbolFlags| {
            all.iter().filter(move |it| it.flags.intersects(flags) && !it.flags.contains(SymbolFlags::Ambient))
        };
        let two = |flags: SymbolFlags| Some([those(flags).next()?, those(flags).nth(1)?]);
        let lexical = SymbolFlags::BlockScopedVariable | SymbolFlags::Class;
        let values = two(lexical | SymbolFlags::Variable | SymbolFlags::Function);
        let clash = values.filter(|_| those(lexical).next().is_some()).or_else(|| two(SymbolFlags::Import))?;
        let [first, second] = clash.map(|it| self.line(it.span.start));
        let why = format!("`{}` is already declared here", self.scoping.symbol_name(symbol));
        Some(clashes::refusal(self.input.name, second, (first, why)))
    }

    pub(super) fn note_write_to_constant(&mut self, name: &IdentifierReference<'a>) {
        let Some(reference) = name.reference_id.get().map(|id| self.scoping.get_reference(id)) else { return };
        let is_constant = |symbol: &SymbolId| self.scoping.symbol_flags(*symbol).is_const_variable();
        let Some(symbol) = reference.symbol_id().filter(|it| reference.is_write() && is_constant(it)) else { return };
        let (line, first) = (self.line(name.span.start), self.line(self.scoping.symbol_span(symbol).start));
        if !self.is_test && !self.is_waived(line) {
            let why = format!("`{}` is a constant, and line {line} assigns to it", name.name);
            self.facts.faults.push(clashes::refusal(self.input.name, line, (first, why)));
        }
    }
}
