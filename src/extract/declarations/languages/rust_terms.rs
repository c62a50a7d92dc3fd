//! The terms of Rust's expressions, attributes and macro calls.

use compact_str::format_compact;
use syn::{Expr, Lit, Meta, Token, punctuated::Punctuated};

use super::{
    rust::Reader,
    term::{self, Callee, FrontEnd},
};
use crate::extract::{
    code::{
        Name,
        rust::{line_of, name_of},
    },
    declarations::outline::Form,
};

pub type Term<'n> = term::Term<'n, Expr>;
type Item<'n> = term::Item<'n, Expr>;

/// Calls whose result is their receiver or their one argument in another type.
const CONVERSIONS: [&str; 8] = ["to_string", "to_owned", "into", "as_str", "from", "Some", "Ok", "clone"];

impl Reader {
    pub fn term<'n>(&mut self, expr: &'n Expr) -> Term<'n> {
        match expr {
            Expr::Lit(it) => literal(&it.lit),
            Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => match self.term(expr) {
                Term::Literal(number) => Term::Literal(format_compact!("-{number}")),
                other => Term::From(other.into()),
            },
            Expr::Path(it) => self.path(&it.path),
            Expr::Field(syn::ExprField { base, member: syn::Member::Named(name), .. }) => {
                self.term(base).member(&name_of(name))
            }
            Expr::Reference(it) => self.term(&it.expr),
            Expr::Paren(it) => self.term(&it.expr),
            Expr::Try(it) => self.term(&it.expr),
            Expr::Await(it) => self.term(&it.base),
            Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
                Term::List(self.list(elems))
            }
            Expr::Call(it) => {
                let callee: Callee<Expr> = self.term(&it.func).into();
                if it.args.len() == 1 && CONVERSIONS.contains(&callee.name.as_str()) {
                    return self.term(&it.args[0]);
                }
                let arguments = self.list(&it.args);
                self.recorder.call(Form::Call, callee, arguments, line_of(it.paren_token.span.open()))
            }
            Expr::MethodCall(it) => {
                let (base, name) = (self.term(&it.receiver), name_of(&it.method));
                if it.args.is_empty() && CONVERSIONS.contains(&name.as_str()) {
                    return base;
                }
                let arguments = self.list(&it.args);
                self.recorder.call(Form::Call, Callee { base: Some(base), name }, arguments, line_of(it.method.span()))
            }
            Expr::Struct(it) if it.rest.is_none() => {
                let fields = it.fields.iter().map(|field| match &field.member {
                    syn::Member::Named(name) => {
                        Item { key: name_of(name), term: self.term(&field.expr), line: line_of(name.span()) }
                    }
                    syn::Member::Unnamed(_) => Item::new("", self.term(&field.expr)),
                });
                Term::Map(fields.collect())
            }
            // A closure that only gives a default is that default.
            Expr::Closure(it) if is_literal(&it.body) => self.term(&it.body),
            Expr::Closure(it) => Term::Closure(it.inputs.iter().map(binding_of).collect(), expr),
            Expr::Macro(it)
                if it.mac.path.is_ident("format")
                    && let Some(joined) = formatted(&it.mac) =>
            {
                joined
            }
            _ => Term::Other(expr),
        }
    }

    /// A path that starts with a crate's name stands for an import of it.
    fn path<'n>(&mut self, path: &syn::Path) -> Term<'n> {
        let mut names = path.segments.iter().map(|segment| name_of(&segment.ident));
        let first = names.next().unwrap_or_default();
        if path.segments.len() > 1 {
            self.recorder.conventions.import(&first);
        }
        let first = if first == "Self" { self.self_type.clone() } else { first };
        names.fold(Term::Name(first), |path, name| path.member(&name))
    }

    fn list<'n>(&mut self, expressions: impl IntoIterator<Item = &'n Expr>) -> Vec<Item<'n>> {
        let line = |expr: &Expr| if let Expr::Lit(it) = expr { line_of(it.lit.span()) } else { 0 };
        expressions.into_iter().map(|it| Item { key: Name::default(), term: self.term(it), line: line(it) }).collect()
    }

    pub fn macro_call(&mut self, call: &syn::Macro) {
        let Ok(expressions) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) else { return };
        let (callee, arguments) = (self.path(&call.path).into(), self.list(&expressions));
        let term = self.recorder.call(Form::Call, callee, arguments, line_of(call.bang_token.span));
        self.record(&term, "");
    }

    /// In `#[arg(long, short = 'v')]`, `long` is a name that is given by position.
    pub fn attribute(&mut self, meta: &Meta) {
        let Some(last) = meta.path().segments.last() else { return };
        let (name, line) = (name_of(&last.ident), line_of(last.ident.span()));
        if name == "cfg_attr"
            && let Meta::List(list) = meta
            && let Ok(inner) = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
        {
            return inner.iter().skip(1).for_each(|meta| self.attribute(meta));
        }
        let path = self.path(meta.path());
        // A derive's helper attribute shows its crate, where a glob import brought that in.
        self.recorder.conventions.import(&name);
        if name != "derive" && !self.recorder.conventions.knows(Form::Annotation, "", &name) {
            return;
        }
        let expressions = match meta {
            Meta::List(list) => {
                list.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated).unwrap_or_default()
            }
            _ => Punctuated::new(),
        };
        let arguments = expressions.iter().map(|expr| match expr {
            Expr::Assign(it) if let Term::Name(key) = self.term(&it.left) => Item::new(&key, self.term(&it.right)),
            _ => Item::new("", self.term(expr)),
        });
        let arguments = arguments.collect();
        let term = self.recorder.call(Form::Annotation, path.into(), arguments, line);
        self.record(&term, "");
    }
}

fn literal<'n>(literal: &Lit) -> Term<'n> {
    match literal {
        Lit::Str(it) => Term::Text(it.value().into()),
        Lit::Char(it) => Term::Text(it.value().to_string().into()),
        Lit::Int(it) => Term::Literal(it.to_string().trim_end_matches(it.suffix()).trim_end_matches('_').into()),
        Lit::Float(it) => Term::Literal(it.base10_digits().into()),
        Lit::Bool(it) => Term::Literal(format_compact!("{}", it.value)),
        _ => Term::Nothing,
    }
}

fn is_literal(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::MethodCall(it) => {
            it.args.is_empty() && is_literal(&it.receiver) && CONVERSIONS.iter().any(|name| it.method == name)
        }
        _ => false,
    }
}

/// `format!("{BASE}/users/{{id}}")` as its texts and names, where it holds no more than those.
fn formatted<'n>(call: &syn::Macro) -> Option<Term<'n>> {
    let expressions = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(format), .. }) = expressions.first()? else { return None };
    let name = |expr: &Expr| {
        if let Expr::Path(it) = expr { it.path.segments.last().map(|it| name_of(&it.ident)) } else { None }
    };
    let mut names = expressions.iter().skip(1).map(name).collect::<Option<Vec<Name>>>()?.into_iter();
    let format = format.value().replace("{{", "\u{1}").replace("}}", "\u{2}");
    let parts = format.split(['{', '}']).enumerate().map(|(index, part)| match index % 2 {
        0 => Term::Text(part.replace('\u{1}', "{").replace('\u{2}', "}").into()),
        _ if part.is_empty() => names.next().map_or(Term::Nothing, Term::Name),
        _ => Term::Name(part.into()),
    });
    Some(Term::Joined(parts.collect()))
}

pub fn binding_of(pattern: &syn::Pat) -> Name {
    match pattern {
        syn::Pat::Ident(it) => name_of(&it.ident),
        syn::Pat::Type(it) => binding_of(&it.pat),
        _ => Name::default(),
    }
}
