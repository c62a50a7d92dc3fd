//! TypeScript and JavaScript source.

mod classes;
mod component;
mod declarations;
mod handlers;
mod loading;
mod names;
mod uses;
mod values;

use std::sync::LazyLock;

use oxc::{
    allocator::Allocator,
    ast::ast::Program,
    parser::{ParseOptions, Parser, ParserReturn},
    semantic::{Scoping, SemanticBuilder, SymbolId},
    span::{SourceType, Span},
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

pub use self::{declarations::parameters_of, names::Unbound};
use super::{
    CodeFacts, Flags, Input, Name, Target, braces,
    receivers::{Chain, Tracker},
};
use crate::{
    extract::mentions::{Mentions, Word, identifiers},
    paths,
    role::{Zone, zone_of},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Syntax {
    gaps: Vec<String>,
    hooks: FxHashSet<String>,
    pure_calls: FxHashSet<String>,
    mock_calls: FxHashSet<String>,
    keep_comments: Vec<String>,
    globals: FxHashSet<String>,
    global_prefixes: Vec<String>,
    global_suffixes: Vec<String>,
    object_methods: FxHashSet<String>,
    early_errors: Vec<String>,
    action_verbs: FxHashSet<String>,
    plain_decorators: Vec<String>,
    package_lists: FxHashSet<String>,
}

/// JSX may be compiled to calls of these, which the text does not spell.
pub const JSX_FACTORIES: [&str; 4] = ["React", "h", "Fragment", "jsx"];

static SYNTAX: LazyLock<Syntax> = LazyLock::new(|| load_rules!("code/js-syntax"));

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Detail {
    /// Each exported name, with the definition or import behind it if there is one. `export *` is among the imports.
    pub exports: Vec<(Word, Option<Target>)>,
    /// It imports or exports, so its top-level names are not global.
    pub is_module: bool,
    /// It has exports that cannot be listed, as components and some CommonJS modules do.
    pub is_open: bool,
    /// The name that `module.exports = Name` gives whole.
    pub sole_export: Option<Word>,
    /// It assigns its exports.
    pub is_commonjs: bool,
    /// It has a shebang, asks whether it is the main module, or declares something for a tool to run.
    pub is_script: bool,
    /// A statement at its top level does something other than declare a name.
    pub has_effects: bool,
    /// Strings that may be the path of a source file.
    pub paths: Vec<(Option<u32>, Name)>,
    /// The fixed start and end of each computed import and glob.
    pub patterns: Vec<(Option<u32>, Name, Name)>,
    /// It imports a path of which nothing is fixed.
    pub loads_unknown: bool,
    /// It replaces some module with a stand-in, which may have other names.
    pub has_mocks: bool,
    /// The modules that it describes with `declare module`.
    pub ambient: Vec<Name>,
    /// Exported values whose making may be their purpose.
    pub effectful: Vec<u32>,
    /// Methods that code outside their class can call.
    pub open_methods: Vec<u32>,
    pub unbound: Vec<Unbound>,
    /// The classes whose text shows all the members that they add, each with whether it extends another.
    pub closed_classes: Vec<(u32, bool)>,
    /// The members that it assigns on any object, or that a constructor's parameter declares.
    pub assigned: Vec<Word>,
    /// The enums and namespaces whose members are judged.
    pub containers: Vec<u32>,
    /// The private members of its classes.
    pub privates: Vec<u32>,
    /// Each member that it reads from `this`, with the definition that does. Sorted.
    pub own_reads: Vec<(Word, Option<u32>)>,
    /// The capitalised names that it uses as values, and takes no fixed member of.
    pub whole_values: Vec<Word>,
    /// The words that it holds only in a bundler's lists of packages.
    pub only_listed: Vec<Word>,
}

/// An error is why the file was not examined.
pub fn extract(input: &Input) -> Result<CodeFacts, String> {
    let component = component::split(input);
    let text = component.as_ref().map_or(input.text, |it| &it.scripts);
    let allocator = Allocator::default();
    let parsed = parse(&allocator, input.name, text);
    if parsed.panicked {
        let error = parsed.diagnostics.errors().last();
        let offset = error.and_then(|it| it.labels.iter().map(|label| label.offset()).max()).unwrap_or(0);
        let (line, reason) = (input.lines.line_of(offset as usize), error.map(ToString::to_string).unwrap_or_default());
        if parsed.is_flow_language || text.contains("@flow") || component.as_ref().is_some_and(|it| !it.is_plain) {
            return Err(format!("line {line} may use syntax that the parser lacks: {reason}"));
        }
        return braces::refused(input, line, &reason, &SYNTAX.gaps);
    }
    if input.hand_over(super::Syntax::Js(&parsed.program), true) {
        return Ok(CodeFacts::default());
    }
    let built = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    let semantic = built.semantic;
    let is_ambient = paths::stem(input.name).ends_with(".d");
    let mut reader = Reader {
        input,
        scoping: semantic.scoping(),
        facts: CodeFacts::default(),
        detail: Detail {
            is_open: is_ambient || component.is_some(),
            is_module: component.is_some(),
            is_script: text.starts_with("#!") || text.contains("import.meta.main") || text.contains("require.main"),
            ..Detail::default()
        },
        flags: Flags::default().with(Flags::IMPLICIT, is_ambient || component.is_some()),
        is_test: zone_of(input.name) == Zone::Test,
        has_waivers: names::holds_waiver(input.text),
        from: None,
        in_try: false,
        bindings: FxHashMap::default(),
        inner_imports: FxHashMap::default(),
        uses: Vec::new(),
        exported: Vec::new(),
        assigned_exports: Vec::new(),
        handlers: Vec::new(),
        locals: Vec::new(),
        expected: Vec::new(),
        tracker: Tracker::default(),
        given: None,
        loose_fields: Vec::new(),
        package_lists: Vec::new(),
        written: Span::default(),
        this: None,
        depth: 0,
    };
    reader.program(&parsed.program);
    match &component {
        Some(component) => reader.markup(component),
        None if !is_ambient => {
            reader.settle_names(&parsed.program);
            reader.second_default(&parsed.program);
            reader.early_errors(parsed.diagnostics.errors().chain(built.diagnostics.errors()));
        }
        None => {}
    }
    // A framework gives a component names of its own.
    reader.detail.unbound.retain(|_| component.is_none() && !is_ambient);
    Ok(reader.finish())
}

/// Build tools differ on what an extension allows, so a file is broken only if no dialect takes it.
fn parse<'a>(allocator: &'a Allocator, name: &str, text: &'a str) -> ParserReturn<'a> {
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..ParseOptions::default() };
    let read = |dialect: SourceType| Parser::new(allocator, text, dialect).with_options(options).parse();
    let declared = SourceType::from_path(name).unwrap_or(SourceType::ts());
    let first = read(if declared.is_javascript() { declared.with_jsx(true) } else { declared });
    let others = [SourceType::tsx(), SourceType::ts(), SourceType::script()];
    if first.panicked { others.into_iter().map(read).find(|it| !it.panicked).unwrap_or(first) } else { first }
}

/// The target, or one member of it if it is an import.
fn taking(target: Target, member: Option<Word>) -> Target {
    if let (Target::Import(import), Some(name)) = (target, member) { Target::Imported(import, name) } else { target }
}

struct Reader<'a> {
    input: &'a Input<'a>,
    scoping: &'a Scoping,
    facts: CodeFacts,
    detail: Detail,
    /// Those that all the file's top-level definitions have.
    flags: Flags,
    is_test: bool,
    /// Most files have none, which spares a search at each call.
    has_waivers: bool,
    from: Option<u32>,
    in_try: bool,
    /// What each top-level name is.
    bindings: FxHashMap<SymbolId, Target>,
    /// Imports that are bound inside a function, each with the number of its uses that are still to be met.
    inner_imports: FxHashMap<SymbolId, usize>,
    /// Uses of top-level names, which may come before their declarations, each with any member that it takes.
    uses: Vec<(Option<u32>, SymbolId, Option<Word>)>,
    exported: Vec<(Word, Option<SymbolId>)>,
    /// CommonJS exports, which their own file can reach as members.
    assigned_exports: Vec<Word>,
    /// Strings that may be markup with calls in it.
    handlers: Vec<(Option<u32>, &'a str)>,
    /// Every name that the current function binds.
    locals: Vec<&'a str>,
    /// Names that the file assigns unbound, tests for, declares in a comment or gives to a directive.
    expected: Vec<&'a str>,
    tracker: Tracker,
    /// The value of the name that is bound next.
    given: Option<Chain>,
    /// Those of the current class.
    loose_fields: Vec<classes::LooseField<'a>>,
    package_lists: Vec<Span>,
    /// Where the target of the latest assignment stands.
    written: Span,
    /// The class that `this` means, at one `depth`.
    this: Option<(u32, u32)>,
    /// How many functions with a `this` of their own enclose this point.
    depth: u32,
}

impl<'a> Reader<'a> {
    fn line(&self, offset: u32) -> u32 {
        self.input.lines.line_of(offset as usize)
    }

    fn text(&self, span: Span) -> &'a str {
        self.input.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    fn program(&mut self, program: &Program<'a>) {
        for statement in &program.body {
            self.from = None;
            self.top_level(statement);
        }
        self.from = None;
        for comment in &program.comments {
            self.comment(self.text(comment.span), comment.span.start);
        }
    }

    fn use_by_name(&mut self, name: &str) {
        match self.scoping.get_root_binding(name.into()) {
            Some(symbol) => self.uses.push((None, symbol, None)),
            None => self.facts.refer(None, Target::Free(Word::of(name))),
        }
    }

    fn words_only_in_lists(&self) -> Vec<Word> {
        let mut rest = self.input.text.to_owned();
        for span in &self.package_lists {
            let range = span.start as usize..span.end as usize;
            rest.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        let [all, rest] = [self.input.text, &rest].map(|text| Mentions::of(self.input.name, text));
        all.code.into_iter().filter(|&word| !rest.in_code(word)).collect()
    }

    fn finish(mut self) -> CodeFacts {
        if !self.package_lists.is_empty() {
            self.detail.only_listed = self.words_only_in_lists();
        }
        let mut is_used = vec![false; self.facts.imports.len()];
        for &(from, symbol, member) in &self.uses {
            let Some(&target) = self.bindings.get(&symbol) else { continue };
            if let Target::Import(import) = target {
                is_used[import as usize] = true;
            }
            self.facts.refer(from, taking(target, member));
        }
        // A use that stands before the binding was passed over, and may take anything.
        for (symbol, _) in self.inner_imports.iter().filter(|(_, unseen)| **unseen > 0) {
            self.bindings.get(symbol).into_iter().for_each(|&import| self.facts.refer(None, import));
        }
        for (name, symbol) in self.exported {
            self.detail.exports.push((name, symbol.and_then(|symbol| self.bindings.get(&symbol).copied())));
        }
        let taken = self.facts.references.iter().filter(|_| !self.assigned_exports.is_empty());
        let taken: FxHashSet<Word> = taken.filter_map(|it| it.to.member()).collect();
        for &(name, target) in &self.detail.exports {
            match target {
                Some(Target::Import(import)) => is_used[import as usize] = true,
                Some(Target::Definition(index)) => {
                    let definition = &mut self.facts.definitions[index as usize];
                    definition.flags = definition.flags.with(Flags::EXPORTED, true);
                    if taken.contains(&name) && self.assigned_exports.contains(&name) {
                        self.facts.refer(None, Target::Definition(index));
                    }
                }
                _ => {}
            }
        }
        // An import that nothing uses would still break without its target.
        for (import, index) in self.facts.imports.iter().zip(0..) {
            if !import.alias.is_empty() && !import.exported && !is_used[index as usize] {
                self.facts.references.push(super::Reference { from: import.within, to: Target::Import(index) });
            }
        }
        if !self.detail.is_module {
            for (from, markup) in self.handlers {
                identifiers(markup).for_each(|name| self.facts.refer(from, Target::Free(Word::of(name))));
            }
        }
        braces::bind_to_file(self.input, &mut self.facts);
        self.tracker.finish(&mut self.facts);
        self.detail.own_reads.sort_unstable();
        self.detail.own_reads.dedup();
        self.detail.whole_values.sort_unstable();
        self.detail.whole_values.dedup();
        self.detail.paths.sort_unstable();
        self.detail.paths.dedup();
        self.detail.assigned.sort_unstable();
        self.detail.assigned.dedup();
        self.facts.detail = super::Detail::Js(Box::new(self.detail));
        self.facts
    }
}
