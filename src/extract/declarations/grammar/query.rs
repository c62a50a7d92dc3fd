//! A language's query. Each pattern's capture gives a node its role, and its directives select the node's parts:
//! `((method) @function (#parameters! "parameters:"))`.

use std::{cmp::Reverse, collections::BTreeMap};

use regex::Regex;
use serde::{Deserialize, de::IntoDeserializer};
use tree_sitter::Language;

use super::{
    language::selectors,
    patterns::{self, Pattern},
    selector::{Selector, spelling},
    tree::{Node, Tree},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Type,
    /// Another name for a type. It holds nothing.
    Alias,
    /// A type whose variables are constants.
    Namespace,
    /// A namespace that holds what follows it.
    Package,
    Function,
    /// A field in a type, a constant outside one, and a local in a function.
    Variable,
    /// A field of the nearest type, wherever it is written.
    Field,
    /// A constant, wherever it is written.
    Constant,
    Member,
    Import,
    /// An import whose last name is taken from the module that the others spell.
    ImportName,
    /// A local variable or an assignment. It declares nothing, and names the result of a call.
    Binding,
    /// What is declared in it is local.
    Block,
    Closure,
    /// A value, and what stands in where it is missing.
    Fallback,
    /// A macro that stands for members of a type.
    Generated,
    /// Code that is switched off.
    Disabled,
    /// What the grammar accepts and gets wrong.
    Misread,
    /// A handler that catches every error and does nothing. Its name is that of the error.
    Handler,
    Call,
    Annotation,
    Lookup,
}

selectors! {
    /// Each selector starts below the captured node, or below each node that `each` finds.
    Parts {
        each,
        when,
        unless,
        /// One definition for each name. `name:`, unless it is given.
        name,
        /// The type that it is added to, where that is not what holds it.
        owner,
        /// Each value belongs to the name before it. Of an import, the names taken.
        value,
        /// Of a field, its type.
        bases,
        /// The list of parameters. If it finds none, a function takes none.
        parameters,
        /// Finds something if the variable is a constant.
        constant,
        /// Finds something if the type has members elsewhere.
        open,
        /// Where it ends, if that is before the node does.
        until,
        /// A function's body.
        body,
        /// What its body lies between, where that is no node.
        opener,
        closer,
        /// What is called: one expression, or an object and a name.
        callee,
        /// The lists of arguments.
        arguments,
        /// Arguments that stand outside any list, such as a block.
        argument,
    }
}

pub struct Rule {
    pub role: Role,
    pub parts: Parts,
    /// What the node's text must match.
    text: Option<Regex>,
}

/// A node and the rule that applies to it.
#[derive(Clone, Copy)]
pub struct Mark<'t> {
    pub node: Node<'t>,
    pub rule: &'static Rule,
}

pub struct Query {
    /// By pattern.
    rules: Vec<Rule>,
    /// The patterns that name each kind of node.
    by_kind: Vec<Vec<usize>>,
}

impl Role {
    pub fn is_site(self) -> bool {
        matches!(self, Self::Call | Self::Annotation | Self::Lookup)
    }
}

impl Query {
    pub fn compile(language: &Language, source: &str) -> Result<Self, String> {
        let mut query = Self { rules: Vec::new(), by_kind: vec![Vec::new(); language.node_kind_count()] };
        for pattern in patterns::read(source)? {
            for kind in &pattern.kinds {
                match language.id_for_node_kind(kind, true) {
                    id if id != 0 && language.node_kind_is_visible(id) => {
                        query.by_kind[usize::from(id)].push(query.rules.len());
                    }
                    _ => return Err(format!("`{kind}` is no kind of node")),
                }
            }
            query.rules.push(rule(language, pattern)?);
        }
        Ok(query)
    }

    /// Outer nodes come first. Of a node's rules, the first that applies makes it a site, and the first that applies
    /// makes it something else.
    pub fn marks<'t>(&'static self, tree: &'t Tree, text: &str) -> Vec<Mark<'t>> {
        let mut found = Vec::new();
        for node in tree.nodes() {
            for &pattern in self.by_kind.get(usize::from(node.kind_id())).into_iter().flatten() {
                let Rule { parts, text: spelt, .. } = &self.rules[pattern];
                if spelt.as_ref().is_none_or(|it| it.is_match(spelling(node, text)))
                    && (parts.when.is_empty() || parts.when.finds(node, text))
                    && !parts.unless.finds(node, text)
                {
                    match parts.each.is_empty() {
                        true => found.push((node, pattern)),
                        false => found.extend(parts.each.all(node, text).into_iter().map(|it| (it, pattern))),
                    }
                }
            }
        }
        let is_site = |pattern: usize| self.rules[pattern].role.is_site();
        found.sort_by_key(|&(node, pattern)| (node.start_byte(), Reverse(node.end_byte()), is_site(pattern), pattern));
        found.dedup_by_key(|(node, pattern)| (node.id(), is_site(*pattern)));

        let (mut marks, mut disabled_until) = (Vec::with_capacity(found.len()), 0);
        for (node, pattern) in found {
            let rule = &self.rules[pattern];
            if node.start_byte() < disabled_until {
                continue;
            }
            match rule.role {
                Role::Disabled => {
                    disabled_until = rule.parts.until.first(node, text).map_or(node.end_byte(), |it| it.start_byte());
                }
                _ => marks.push(Mark { node, rule }),
            }
        }
        marks
    }
}

fn rule(language: &Language, pattern: Pattern) -> Result<Rule, String> {
    let role = Role::deserialize(pattern.role.into_deserializer());
    let role = role.map_err(|error: serde::de::value::Error| error.to_string())?;
    let mut table = BTreeMap::from([("name".to_string(), vec!["name:".to_string()])]);
    table.extend(pattern.directives.into_iter().map(|(name, paths)| (name.trim_end_matches('!').to_string(), paths)));
    let text = table.remove("match?").map(|it| Regex::new(&it.concat())).transpose().map_err(|it| it.to_string())?;
    Ok(Rule { role, text, parts: Parts::compile(table, |it| Selector::below(language, it))? })
}
