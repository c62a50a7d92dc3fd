//! What attributes say about an item.

use proc_macro2::TokenTree;
use syn::{Attribute, Meta};

use super::{CONVENTIONS, name_of};
use crate::extract::code::{Flags, Name};

#[derive(Default)]
pub struct Marks {
    /// Flags that also hold for all inside the item.
    pub inherited: Flags,
    /// A macro or the linker makes it an entry point.
    pub is_registered: bool,
}

pub fn flags(attributes: &[Attribute]) -> Marks {
    let mut marks = Marks::default();
    for attribute in attributes {
        let segments = &attribute.path().segments;
        let (Some(first), Some(last)) = (segments.first(), segments.last()) else { continue };
        let (first, name) = (name_of(&first.ident), name_of(&last.ident));
        let arguments = match (&attribute.meta, name.as_str()) {
            // An `allow` under `cfg_attr` excuses nothing, as every `cfg` counts at once.
            (Meta::List(list), "cfg" | "allow" | "expect") => list.tokens.to_string(),
            _ => String::new(),
        };
        let words = || arguments.split([' ', ',', '(', ')']);
        let for_tests = name == "cfg" && words().any(|word| word == "test") && !arguments.contains("not (test");
        let is_test = for_tests && !arguments.starts_with("any") && !arguments.contains("any (test")
            || CONVENTIONS.test_attributes.contains(name.as_str());
        // Code for tests or some other build is neither test code nor to be called test-only.
        let is_allowed = for_tests && !is_test
            || name == "cfg"
                && !arguments.contains("not")
                && words().any(|word| CONVENTIONS.checking_builds.contains(word))
            || name != "cfg"
                && words().any(|lint| ["dead_code", "unused", "unused_macros", "warnings"].contains(&lint));
        marks.inherited = marks
            .inherited
            .with(Flags::TEST, is_test)
            .with(Flags::ALLOWED, is_allowed)
            .with(Flags::CONDITIONAL, name == "cfg");
        let is_inert = |name: &str| CONVENTIONS.inert_attributes.contains(name);
        marks.is_registered |= match name.as_str() {
            // Each attribute that it applies follows a comma.
            "cfg_attr" => conditional_names(attribute).any(|name| !is_inert(&name)),
            _ => !is_test && !is_inert(&name) && !is_inert(&first),
        };
    }
    marks
}

fn conditional_names(attribute: &Attribute) -> impl Iterator<Item = Name> {
    let tokens = attribute.meta.require_list().into_iter().flat_map(|list| list.tokens.clone());
    let mut follows_comma = false;
    tokens.filter_map(move |token| {
        let is_comma = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ',');
        match (std::mem::replace(&mut follows_comma, is_comma), token) {
            (true, TokenTree::Ident(name)) => Some(name_of(&name)),
            _ => None,
        }
    })
}

/// The files that `#[path]` names, plainly or under `cfg_attr`.
pub fn module_paths(attributes: &[Attribute]) -> Vec<Name> {
    let of = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(syn::MetaNameValue {
            path,
            value: syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }),
            ..
        }) if path.is_ident("path") => Some(text.value().into()),
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            Some(list.tokens.to_string().split_once("path = \"")?.1.split('"').next()?.into())
        }
        _ => None,
    };
    attributes.iter().filter_map(of).collect()
}
