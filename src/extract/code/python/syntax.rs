//! Small questions about a piece of the syntax tree.

use ruff_python_ast::{
    Expr, Stmt,
    helpers::{map_callable, map_subscript},
    statement_visitor::{StatementVisitor, walk_stmt},
};

use crate::extract::code::Name;

/// `c` for `a.b.c`, `a.b.c(x)` and `a.b.c[x]`; empty for anything else.
pub fn last_name(expr: &Expr) -> &str {
    match map_subscript(map_callable(expr)) {
        Expr::Name(name) => &name.id,
        Expr::Attribute(attribute) => &attribute.attr,
        _ => "",
    }
}

pub fn as_name(expr: &Expr) -> Option<&str> {
    expr.as_name_expr().map(|name| name.id.as_str())
}

pub fn as_string(expr: &Expr) -> Option<&str> {
    expr.as_string_literal_expr().map(|literal| literal.value.to_str())
}

/// `a` for `a.b.c`.
pub fn root_of(mut expr: &Expr) -> &Expr {
    while let Expr::Attribute(attribute) = expr {
        expr = &attribute.value;
    }
    expr
}

/// `b.c` for `a.b.c`.
pub fn attributes_of(expr: &Expr) -> Name {
    let Expr::Attribute(attribute) = expr else { return Name::default() };
    let mut joined = attributes_of(&attribute.value);
    append(&mut joined, '.', &attribute.attr);
    joined
}

/// `a.b.c` for itself, `a.b.c(x)` and `a.b.c[x]`; empty for anything else.
pub fn dotted_name(expr: &Expr) -> Name {
    let expr = map_subscript(map_callable(expr));
    let Some(root) = as_name(root_of(expr)) else { return Name::default() };
    let mut joined = Name::from(root);
    append(&mut joined, '.', &attributes_of(expr));
    joined
}

pub fn append(list: &mut Name, separator: char, item: &str) {
    if !list.is_empty() && !item.is_empty() {
        list.push(separator);
    }
    list.push_str(item);
}

/// Whether any statement passes, at any depth but outside nested functions and classes.
pub fn any_statement(body: &[Stmt], test: impl FnMut(&Stmt) -> bool) -> bool {
    struct Search<F>(F, bool);
    impl<'a, F: FnMut(&Stmt) -> bool> StatementVisitor<'a> for Search<F> {
        fn visit_stmt(&mut self, stmt: &'a Stmt) {
            self.1 = self.1 || self.0(stmt);
            if !self.1 && !matches!(stmt, Stmt::FunctionDef(_) | Stmt::ClassDef(_)) {
                walk_stmt(self, stmt);
            }
        }
    }
    let mut search = Search(test, false);
    search.visit_body(body);
    search.1
}

/// `pass`, `...` or a lone string.
pub fn does_nothing(stmt: &Stmt) -> bool {
    stmt.is_pass_stmt() || stmt.as_expr_stmt().is_some_and(|statement| statement.value.is_literal_expr())
}
