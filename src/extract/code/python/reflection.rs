//! The ways in which code reaches names that it does not spell out.

use ruff_python_ast::{self as ast, Expr, InterpolatedStringElement as Element, Operator};

use super::{
    LoggingSetup,
    syntax::{as_name, as_string, dotted_name, last_name},
    walker::Walker,
};
use crate::extract::{
    code::Target,
    mentions::{Word, identifiers},
};

/// A longer string is not the path of a module.
const LONGEST_PATH: usize = 160;
/// A shorter start or end of a computed name fits too many.
const SHORTEST_AFFIX: usize = 3;

impl<'a> Walker<'a> {
    /// Notes what a call with a special meaning does, and gives how many of its arguments that has walked.
    pub fn reflective_call(&mut self, call: &'a ast::ExprCall, callee: &str) -> usize {
        let (arguments, is_bare) = (&call.arguments.args[..], call.func.is_name_expr());
        let holder = call.func.as_attribute_expr().map(|attribute| &*attribute.value);
        match (callee, arguments) {
            ("getattr" | "hasattr" | "setattr" | "delattr" | "object", [object, name, ..]) => {
                if let Some(name) = as_string(name) {
                    self.detail.assigned.extend((callee == "setattr").then(|| Word::of(name)));
                    self.member(name);
                    self.chain(object, None, Some(name));
                    return 2;
                }
                self.detail.writes_globals |= callee == "setattr" && is_own_module(object);
                self.reflect_on(
                    object,
                    callee == "getattr" && name.is_name_expr() | name.is_attribute_expr() | name.is_subscript_expr(),
                );
            }
            ("dir" | "vars" | "getmembers", [object, ..]) => self.reflect_on(object, callee != "vars"),
            ("methodcaller" | "attrgetter", _) => self.reflects = true,
            ("globals", []) if is_bare => self.detail.reads_globals = true,
            ("locals" | "vars" | "dir", []) | ("eval" | "exec", [_]) if is_bare => {
                self.scope().reads_all = true;
                self.detail.reads_globals |= self.scopes.len() == 1 || callee == "eval";
                self.detail.writes_globals |= self.scopes.len() == 1 && callee != "dir";
            }
            ("exec", [_, namespace, ..]) => self.detail.writes_globals |= is_globals(namespace),
            ("update" | "setdefault", _) => self.detail.writes_globals |= holder.is_some_and(is_globals),
            // pandas reads `@name` from the caller's frame.
            ("query" | "eval", [text, ..])
                if as_string(text).is_none_or(|text| text.contains('@')) && !text.is_name_expr() =>
            {
                self.scope().reads_all = true
            }
            (
                "import_module" | "__import__" | "import_string" | "run_module" | "load_extension" | "importorskip",
                [name, ..],
            ) => match as_string(name) {
                Some(name) => self.detail.dotted.push((self.context.from, name.into())),
                None => self.detail.imports_dynamically = true,
            },
            ("spec_from_file_location" | "iter_modules" | "walk_packages" | "SourceFileLoader" | "run_path", _) => {
                self.detail.imports_dynamically = true;
            }
            ("startswith", [start]) => self.affix(as_string(start).unwrap_or_default(), ""),
            ("format", _) => self.template(holder.and_then(as_string), '{', '}'),
            ("install", _) if self.facts.imports.iter().any(|it| it.module == "gettext") => {
                self.detail.injected.push("_".into())
            }
            ("append" | "extend" | "insert", [first, ..]) => {
                if let Some(holder) = holder {
                    self.detail.changes_search_path |= last_name(holder) == "path";
                    self.note_exports(holder, first);
                }
            }
            ("basicConfig", _) if call.arguments.find_keyword("force").is_none() => {
                let (line, context) = (self.line(call), self.context);
                let (from, in_main_guard, conditional) = (context.from, context.in_main_guard, context.conditional);
                self.detail.logging.push(LoggingSetup { line, from, in_main_guard, conditional });
            }
            _ => {}
        }
        0
    }

    /// `any_name` is for a look-up whose name has no fixed part.
    fn reflect_on(&mut self, object: &Expr, any_name: bool) {
        self.reflects = true;
        self.detail.reads_globals |= is_own_module(object);
        let class = self.context.from.and_then(|method| self.facts.definitions[method as usize].parent);
        if any_name && matches!(as_name(object), Some("self" | "cls")) {
            self.detail.reflective.extend(class);
        }
    }

    pub fn namespace_subscript(&mut self, subscript: &ast::ExprSubscript) {
        if subscript.ctx.is_store() {
            self.detail.writes_globals |= is_globals(&subscript.value) || is_own_module_entry(subscript);
            if dotted_name(&subscript.value).contains("builtins") {
                self.detail.injected.extend(as_string(&subscript.slice).map(Into::into));
            }
        }
    }

    /// Notes the fixed start and end of a string that is put together.
    pub fn computed_string(&mut self, expr: &'a Expr) {
        match expr {
            Expr::FString(string) => {
                let literal =
                    |element: Option<&'a Element>| element.and_then(Element::as_literal).map_or("", |it| &*it.value);
                let elements = || string.value.elements();
                self.affix(literal(elements().next()), literal(elements().last()));
                for text in elements().filter_map(Element::as_literal) {
                    self.facts.quote(self.context.from, &text.value);
                }
            }
            Expr::BinOp(it) if it.op == Operator::Add => {
                self.affix(as_string(&it.left).unwrap_or_default(), as_string(&it.right).unwrap_or_default());
            }
            Expr::BinOp(it) if it.op == Operator::Mod => {
                if let Some((start, rest)) = as_string(&it.left).and_then(|text| text.split_once('%')) {
                    self.affix(start, rest.rsplit('%').next().and_then(|last| last.get(1..)).unwrap_or_default());
                }
            }
            _ => {}
        }
    }

    fn template(&mut self, text: Option<&str>, opener: char, closer: char) {
        if let Some((start, rest)) = text.and_then(|text| text.split_once(opener)) {
            self.affix(start, rest.rsplit(closer).next().unwrap_or_default());
        }
    }

    fn affix(&mut self, start: &str, end: &str) {
        let is_name = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if start.len() + end.len() >= SHORTEST_AFFIX && is_name(start) && is_name(end) {
            self.detail.affixes.push((start.into(), end.into()));
        } else if let Some((package, _)) =
            start.rsplit_once(['.', '/']).filter(|(it, _)| !it.is_empty() && it.split(['.', '/']).all(is_name))
        {
            self.detail
                .dotted
                .push((self.context.from, compact_str::format_compact!("{}.", package.replace('/', "."))));
        }
    }

    /// Notes a string that may name a module, a file or something in one.
    pub fn module_path(&mut self, text: &str) {
        // An entry point is spelt `command = package.module:name`.
        let text = text.split_once('=').filter(|(_, it)| it.contains(':')).map_or(text, |(_, it)| it.trim());
        let in_path = |byte: u8| byte.is_ascii_alphanumeric() || b"_.:/".contains(&byte);
        if text.len() <= LONGEST_PATH && text.bytes().all(in_path) {
            if text.contains(['.', ':']) && text.ends_with(char::is_alphanumeric) && !text.starts_with(char::is_numeric)
            {
                self.detail.dotted.push((self.context.from, text.into()));
            }
        } else if text.contains("import ") {
            // Code for another interpreter, or for `timeit`.
            let imports = text.lines().filter(|line| line.contains("import "));
            imports.flat_map(identifiers).for_each(|name| self.refer(Target::Any(Word::of(name))));
        }
    }
}

pub fn is_globals(expr: &Expr) -> bool {
    expr.is_call_expr() && matches!(last_name(expr), "globals" | "locals" | "vars")
}

/// `sys.modules[__name__]`.
fn is_own_module(expr: &Expr) -> bool {
    expr.as_subscript_expr().is_some_and(is_own_module_entry)
}

fn is_own_module_entry(subscript: &ast::ExprSubscript) -> bool {
    last_name(&subscript.value) == "modules" && as_name(&subscript.slice) == Some("__name__")
}
