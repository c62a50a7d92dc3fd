//! Rust source.

mod attributes;
mod items;
mod uses;
mod values;

use std::{ops::Range, sync::LazyLock};

use proc_macro2::{Span, TokenStream};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use syn::parse::Parser;

pub use self::items::parameters;
use super::{
    CodeFacts, Definition, Flags, Input, Kind, Language, Name, Syntax, braces, clashes, damage,
    receivers::{Chain, Tracker},
    scan::{self, Part},
};
use crate::extract::mentions::Word;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conventions {
    gaps: Vec<String>,
    inert_attributes: FxHashSet<String>,
    pub test_attributes: FxHashSet<String>,
    checking_builds: FxHashSet<String>,
    prelude: FxHashSet<String>,
    expression_macros: FxHashSet<String>,
    pub common_methods: FxHashSet<String>,
    pub linked_dependencies: Vec<String>,
    pub implied_dependencies: FxHashMap<String, Vec<String>>,
}

pub static CONVENTIONS: LazyLock<Conventions> = LazyLock::new(|| load_rules!("code/rust"));

/// An inline module, by the index of its definition; `None` for the file's own.
pub type Scope = Option<u32>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Detail {
    /// For each definition, the module in which it stands, and whether it is plain `pub`.
    pub places: Vec<(Scope, bool)>,
    /// Each `mod name;`, by its definition, with the files that `#[path]` gives.
    pub module_files: Vec<(u32, Vec<Name>)>,
    /// Paths of several segments, each with the definition that holds it. One of a single segment is `Target::Free`.
    pub paths: Vec<(Option<u32>, Vec<Word>)>,
    /// The paths that the compiler must resolve: those of values and types, but for locals and the prelude.
    pub needed: Vec<(Option<u32>, Vec<Word>)>,
    /// It calls a macro that may define items under names that it is not given.
    pub has_item_macros: bool,
    pub impls: Vec<Impl>,
    /// The files that `include!` pastes in.
    pub includes: Vec<Name>,
    /// Code that cannot be read here, such as a build script's output, is part of the file.
    pub has_unseen_code: bool,
    /// The flags that `#![allow(dead_code)]` and `#![cfg(test)]` give to the file and its modules.
    pub inherited: Flags,
}

impl Detail {
    /// Where a definition's name must be unique: among the values or the types of its module, or in its `impl` block.
    fn namespace(&self, index: u32, it: &Definition) -> Option<(Scope, Option<u32>, bool)> {
        let block = self.impls.get(self.impls.partition_point(|block| block.members.end <= index));
        let block = block.filter(|block| block.members.contains(&index)).map(|block| block.members.start);
        let is_value = matches!(it.kind, Kind::Function | Kind::Method | Kind::Constant | Kind::Variable);
        // `cfg` or a macro may drop or rename it.
        let is_plain = !it.flags.has(Flags::CONDITIONAL | Flags::DECORATED) && it.kind != Kind::Macro;
        (is_plain && (block.is_some() || it.owner.is_empty())).then(|| (self.places[index as usize].0, block, is_value))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Impl {
    pub scope: Scope,
    /// Empty unless it is a named type.
    pub self_type: Vec<Word>,
    pub members: Range<u32>,
    /// A trait or a macro calls its members.
    pub is_driven: bool,
}

/// An error is why the file was not examined.
pub fn extract(input: &Input) -> Result<CodeFacts, String> {
    let facts = match syn::parse_file(&without_comments(input.text)) {
        Ok(file) if input.hand_over(Syntax::Rust(&file), true) => Ok(CodeFacts::default()),
        Ok(file) => Ok(Reader::read(input, &file)),
        Err(error) => refused(input, &error),
    };
    proc_macro2::extra::invalidate_current_thread_spans();
    facts
}

/// Doc comments are slow to parse and name nothing. Every other byte keeps its offset.
fn without_comments(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let (shebang, text) = text.split_at(if text.starts_with("#!/") { text.find('\n').unwrap_or(0) } else { 0 });
    scan::blank(&mut kept, shebang);
    scan::split(Language::Rust, text, |part, _, text| match part {
        Part::Comment if text.starts_with("//") || text.ends_with("*/") => scan::blank(&mut kept, text),
        _ => kept.push_str(text),
    });
    kept
}

fn refused(input: &Input, error: &syn::Error) -> Result<CodeFacts, String> {
    let (line, reason) = (error.span().start().line as u32, error.to_string());
    let Ok(tokens) = input.text.parse::<TokenStream>() else {
        let gaps = if input.text.contains("{%") { &CONVENTIONS.gaps[..] } else { &[] };
        return braces::refused(
            input,
            line,
            "a bracket, string or comment is not closed, or a character is not Rust",
            gaps,
        );
    };
    if syn::Block::parse_within.parse2(tokens).is_ok() {
        return Err("it holds statements or an expression, as a file for `include!` does".into());
    }
    // The 2015 edition lets a trait's method leave its parameters unnamed.
    let text = input.lines.get(line).trim();
    if text.contains("fn ") && reason.contains("`:`")
        || input.text.contains("#![feature(") && !damage::has_conflict(input)
    {
        return Err(format!("line {line} may use syntax that the parser lacks: {reason}"));
    }
    let is_cut_off = reason.starts_with("unexpected end") && error.span().byte_range().is_empty();
    braces::refused(input, if is_cut_off { u32::MAX } else { line }, &reason, &CONVENTIONS.gaps)
}

struct Reader<'a> {
    input: &'a Input<'a>,
    facts: CodeFacts,
    detail: Detail,
    scope: Scope,
    from: Option<u32>,
    /// Those that the enclosing modules, impls and macros hand down.
    flags: Flags,
    /// The type that `Self` means.
    self_type: Vec<Word>,
    /// Every name that the current function binds.
    locals: Vec<Name>,
    /// The generic parameters and inner items of the current item.
    inner_names: FxHashSet<Word>,
    /// Its locals, which hide no module.
    inner_values: FxHashSet<Word>,
    tracker: Tracker,
    /// The value of the name that is bound next.
    given: Option<Chain>,
    /// The current function is declared never to return.
    diverges: bool,
    is_bare_metal: bool,
    /// Holds an identifier's text, which the parser only lends by printing it.
    spelling: String,
}

impl<'a> Reader<'a> {
    fn read(input: &'a Input<'a>, file: &syn::File) -> CodeFacts {
        let inherited = attributes::flags(&file.attrs).inherited;
        let mut reader = Self {
            input,
            facts: CodeFacts::default(),
            detail: Detail { inherited, ..Detail::default() },
            scope: None,
            from: None,
            flags: inherited,
            self_type: Vec::new(),
            locals: Vec::new(),
            inner_names: FxHashSet::default(),
            inner_values: FxHashSet::default(),
            tracker: Tracker::default(),
            given: None,
            diverges: false,
            is_bare_metal: file.attrs.iter().any(|it| it.path().is_ident("no_std")),
            spelling: String::new(),
        };
        file.items.iter().for_each(|item| reader.item(item));
        let Self { mut facts, mut detail, tracker, .. } = reader;
        tracker.finish(&mut facts);
        facts.refuse(clashes::definitions(input.name, &facts.definitions, |index, it| detail.namespace(index, it)));
        detail.needed.sort_unstable();
        detail.needed.dedup();
        braces::bind_to_file(input, &mut facts);
        detail.paths.sort_unstable();
        detail.paths.dedup();
        facts.detail = super::Detail::Rust(Box::new(detail));
        facts
    }

    fn word(&mut self, identifier: &syn::Ident) -> Word {
        use std::fmt::Write;
        self.spelling.clear();
        write!(self.spelling, "{identifier}").ok();
        Word::of(self.spelling.trim_start_matches("r#"))
    }

    /// The text between a block's braces.
    fn inside(&self, block: &syn::Block) -> &'a str {
        let range = block.brace_token.span.join().byte_range();
        self.input.text.get(range.start + 1..range.end.saturating_sub(1)).unwrap_or_default()
    }
}

pub fn name_of(identifier: &syn::Ident) -> Name {
    let name = compact_str::format_compact!("{identifier}");
    name.strip_prefix("r#").map(Name::from).unwrap_or(name)
}

pub fn line_of(span: Span) -> u32 {
    span.start().line as u32
}
