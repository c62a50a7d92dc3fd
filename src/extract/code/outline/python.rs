//! Python's definitions, assignments and imports, at any depth.

use ruff_python_ast::{
    self as ast, Expr, Stmt,
    helpers::any_over_expr,
    statement_visitor::{StatementVisitor, walk_stmt},
};
use ruff_text_size::Ranged;

use super::{Builder, Part, Role};
use crate::extract::code::python::{
    CONVENTIONS,
    syntax::{dotted_name, last_name},
};

pub fn read(builder: &mut Builder, body: &[Stmt]) {
    let mut reader = Reader { builder, scope: 0, is_guarded: false };
    body.iter().for_each(|stmt| reader.statement(stmt, None));
}

/// A string that documents an assignment goes with it, and so does not count.
fn children(body: &[Stmt]) -> usize {
    let is_documented = |[first, next]: &&[Stmt; 2]| {
        matches!(first, Stmt::Assign(_) | Stmt::AnnAssign(_))
            && next.as_expr_stmt().is_some_and(|it| it.value.is_string_literal_expr())
    };
    body.len() - body.array_windows().filter(is_documented).count()
}

struct Reader<'b, 'a> {
    builder: &'b mut Builder<'a>,
    scope: usize,
    /// Under `try` or `with`, where a look-up may be there to raise.
    is_guarded: bool,
}

impl StatementVisitor<'_> for Reader<'_, '_> {
    fn visit_body(&mut self, body: &[Stmt]) {
        let block = self.builder.holder(0..0, children(body), Part { role: Role::Block, ..Part::default() });
        body.iter().for_each(|stmt| self.statement(stmt, block));
    }
}

impl Reader<'_, '_> {
    fn statement(&mut self, stmt: &Stmt, parent: Option<usize>) {
        let (range, outer) = (std::ops::Range::<usize>::from(stmt.range()), (self.scope, self.is_guarded));
        let here = Part { scope: self.scope, ..Part::below(parent) };
        match stmt {
            Stmt::FunctionDef(ast::StmtFunctionDef { name, .. }) | Stmt::ClassDef(ast::StmtClassDef { name, .. }) => {
                let index = self.builder.named(Role::Definition, (name, name.start().into()), range, here);
                (self.scope, self.is_guarded) = (index + 1, false);
            }
            Stmt::Assign(it) if it.targets.len() == 1 => self.assignment(stmt, &it.targets[0], Some(&it.value), here),
            Stmt::AnnAssign(it) => self.assignment(stmt, &it.target, it.value.as_deref(), here),
            Stmt::Import(it) => self.import(stmt, &it.names, here),
            Stmt::ImportFrom(it) => {
                let effect = it.module.as_deref().map(|module| {
                    let (package, last) = module.rsplit_once('.').unwrap_or(("", module));
                    match it.level {
                        0 => format!("import {module}"),
                        level => format!("from {}{package} import {last}", ".".repeat(level as usize)),
                    }
                });
                self.import(stmt, &it.names, Part { effect, ..here });
            }
            Stmt::If(it) if last_name(&it.test) == "TYPE_CHECKING" && it.elif_else_clauses.is_empty() => {
                let holder = self.builder.holder(range, children(&it.body), here);
                return it.body.iter().for_each(|stmt| self.statement(stmt, holder));
            }
            Stmt::Try(_) | Stmt::With(_) => self.is_guarded = true,
            _ => {}
        }
        walk_stmt(self, stmt);
        (self.scope, self.is_guarded) = outer;
    }

    fn import(&mut self, stmt: &Stmt, names: &[ast::Alias], here: Part) {
        let holder = self.builder.holder(stmt.range().into(), names.len(), here);
        for alias in names {
            let bound = alias.asname.as_deref().unwrap_or_else(|| alias.name.split('.').next().unwrap_or_default());
            // `import a.b, a.c` binds one name twice, and each goes alone.
            let more = Part { scope: alias.end().into(), ..Part::listed_in(holder) };
            self.builder.named(Role::Import, (bound, alias.start().into()), alias.range().into(), more);
        }
    }

    fn assignment(&mut self, stmt: &Stmt, target: &Expr, value: Option<&Expr>, here: Part) {
        let Expr::Name(name) = target else { return };
        let effect = value.filter(|it| self.has_effect(it)).map(|value| {
            // Brackets around the value are no part of its node.
            let head_end = stmt.as_ann_assign_stmt().map_or(name.end(), |it| it.annotation.end());
            let rest = &self.builder.input.text[head_end.into()..stmt.end().into()];
            let start = rest.find('=').map_or(usize::from(value.start() - head_end), |at| at + 1);
            rest[start..].trim_start_matches([' ', '\t', '\\', '\r', '\n']).to_owned()
        });
        let name = (name.id.as_str(), stmt.start().into());
        self.builder.named(Role::Definition, name, stmt.range().into(), Part { effect, ..here });
    }

    fn has_effect(&self, value: &Expr) -> bool {
        let acts = |expr: &Expr| match expr {
            Expr::Call(_) => self.is_guarded || !CONVENTIONS.pure_calls.contains(dotted_name(expr).as_str()),
            Expr::Await(_) | Expr::Yield(_) | Expr::YieldFrom(_) | Expr::Named(_) => true,
            Expr::Subscript(_) | Expr::Attribute(_) | Expr::BinOp(_) | Expr::ListComp(_) => self.is_guarded,
            _ => false,
        };
        !value.is_lambda_expr() && any_over_expr(value, acts)
    }
}
