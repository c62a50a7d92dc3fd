//! `catch` blocks that hide what went wrong.

use oxc::{ast::ast::*, span::GetSpan};

use super::{Reader, SYNTAX, declarations::is_among};
use crate::extract::code::braces;

impl<'a> Reader<'a> {
    pub(super) fn swallowed_error(&mut self, attempt: &TryStatement<'a>, handler: &CatchClause<'a>) {
        let fault = braces::empty_handler("catch", self.line(handler.span.start), self.text(handler.body.span));
        let Some(fault) = fault else { return };
        let name = handler.param.as_ref().map_or("", |it| self.text(it.pattern.span()));
        let after = self.input.text[handler.span.end as usize..].trim_start_matches(' ');
        let is_meant = name.starts_with('_') || name.starts_with("ignore") || after.starts_with("//");

        let is_logger = self.from.is_some_and(|it| braces::is_logger(&self.facts.definitions[it as usize].name));
        let statements = &attempt.block.body;
        if !is_meant && !is_logger && !statements.iter().any(gives_answer) && !statements.iter().all(is_best_effort) {
            self.facts.faults.push(fault);
        }
    }
}

/// It leaves with a result, so what follows the handler is the fallback.
fn gives_answer(statement: &Statement) -> bool {
    match statement {
        Statement::ReturnStatement(_) | Statement::BreakStatement(_) => true,
        Statement::BlockStatement(it) => it.body.iter().any(gives_answer),
        Statement::IfStatement(it) => gives_answer(&it.consequent),
        _ => false,
    }
}

/// It cleans up, probes, replaces a variable's default, or keeps a text if it parses.
fn is_best_effort(statement: &Statement) -> bool {
    match statement {
        Statement::ExpressionStatement(it) => may_fail(&it.expression),
        Statement::VariableDeclaration(it) => it.declarations.iter().flat_map(|it| &it.init).all(may_fail),
        Statement::BlockStatement(it) => it.body.iter().all(is_best_effort),
        Statement::IfStatement(it) => is_best_effort(&it.consequent),
        _ => false,
    }
}

fn may_fail(expression: &Expression) -> bool {
    match expression {
        Expression::AwaitExpression(it) => may_fail(&it.argument),
        Expression::AssignmentExpression(_) => true,
        Expression::CallExpression(call) => {
            let parses = |argument: &Argument| matches!(argument, Argument::CallExpression(it) if it.callee.is_specific_member_access("JSON", "parse"));
            is_among(&call.callee, &SYNTAX.best_effort_calls) || call.arguments.iter().any(parses)
        }
        Expression::ChainExpression(it) if let ChainElement::CallExpression(call) = &it.expression => {
            is_among(&call.callee, &SYNTAX.best_effort_calls)
        }
        _ => false,
    }
}
