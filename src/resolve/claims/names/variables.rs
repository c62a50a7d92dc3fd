//! Environment variables, which are often set and not read, built from parts, or read by another program.

use super::{NAME_RULES, Name};
use crate::{
    extract::{
        declarations::{COMPUTED, Kind},
        page::{CLAIM_RULES, words},
    },
    history::NameRemoval,
    paths,
    resolve::claims::{
        Engine,
        declared::Item,
        presence::{Presence, Words},
        spellings::{endings, heads, is_variable, restyled, tails},
    },
    tree::FileId,
};

/// False for a variable that is only set, or passed on under its own name.
pub fn counts(engine: &Engine, item: &Item) -> bool {
    let is_set_there = || engine.declared().of_file(item.file).of_kind(Kind::Assignment).any(|it| it.name == item.name);
    match item.kind {
        Kind::Assignment => false,
        Kind::Key | Kind::Member if is_variable(&item.name) => {
            crate::extract::usage::is_source(engine.inventory.path(item.file))
        }
        Kind::Variable => {
            item.owner != "forwarded"
                && (crate::extract::usage::is_source(engine.inventory.path(item.file)) || !is_set_there())
        }
        _ => true,
    }
}

/// Whether the code reads a variable whose name it puts together from constants, or from a prefix and any text,
/// or binds a key that it stands for, as Spring and ASP.NET do.
fn is_read(engine: &Engine, name: &str) -> bool {
    let fits = |read: &String| match read.split_once(COMPUTED) {
        Some((head, rest)) => {
            let tail = rest.rsplit(COMPUTED).next().unwrap_or_default();
            head.len() + tail.len() > 3 && name.starts_with(head) && name.ends_with(tail)
        }
        None => read == name && engine.declared().named(name).all(|it| it.kind != Kind::Variable),
    };
    engine.declared().variables().iter().any(fits) || engine.declared().has_key(name)
}

/// What a shell script reads is declared, so there any other mention sets the variable.
pub fn presence(engine: &Engine, words: &Words, name: &str) -> Presence {
    if is_variable(name) && is_read(engine, name) {
        return Presence::Code;
    }
    words.presence_among(name, |path| !is_variable(name) || !matches!(paths::extension(path), "sh" | "bash" | "zsh"))
}

impl Name<'_> {
    /// `ACME_TOKEN` in a project called acme.
    pub(super) fn has_own_prefix(&self) -> bool {
        // A repository's name may also have its maker's, or a word such as "py", in front.
        let is_in_use = |head: &str| {
            !CLAIM_RULES.foreign_prefixes.contains(head.trim_end_matches('_'))
                && self.engine.declared().variables().iter().any(|it| it.starts_with(head))
        };
        heads(self.text)
            .any(|head| self.engine.is_project_name(&head) || self.engine.ends_its_name(&head) && is_in_use(&head))
    }

    /// Whether a library may go on reading a variable that the project's own code once read.
    pub(super) fn is_still_anothers(&self, removal: &NameRemoval) -> bool {
        let ending = self.text.rsplit('_').next().unwrap_or_default();
        let is_a_librarys = NAME_RULES.library_endings.contains(ending) || self.text.matches('_').count() == 1;
        self.is_anothers_variable() && (removal.declared.is_none() || is_a_librarys)
    }

    /// Whether it is a variable that the code reads, but for a plural or an underscore.
    pub(super) fn is_a_slip(&self) -> bool {
        let bare = |name: &str| crate::resolve::claims::quantities::stems(name).collect::<String>();
        self.near_variable().is_some_and(|near| bare(near) == bare(self.text))
    }

    /// Libraries and other programs go on reading their variables once the project stops.
    pub(super) fn is_anothers_variable(&self) -> bool {
        let public = CLAIM_RULES.public_prefixes.iter().find_map(|it| self.text.strip_prefix(it.as_str()));
        let prefix = public.unwrap_or(self.text).split('_').next().unwrap_or_default();
        let is_foreign = || {
            CLAIM_RULES.foreign_prefixes.contains(prefix)
                || self.engine.is_dependency(prefix)
                || self.text.ends_with("_PROXY")
        };
        is_variable(self.text) && is_foreign() && !self.has_own_prefix()
    }

    /// Whether code may build the name from a prefix and a field, or by changing its style.
    pub(super) fn may_be_derived(&self, words: &Words) -> bool {
        let name = self.text;
        // One plain word is in any code base, so it counts only as all that follows a one-word prefix.
        let is_telling =
            |tail: &String| words::is_compound(tail) || name.matches('_').count() == 1 || name.contains("__");
        let from_fields = self.engine.builds_variables() && tails(name).filter(is_telling).any(|it| words.is_held(&it));
        let is_restyled = || restyled(name).iter().any(|it| it != name && words.is_held(it));
        from_fields
            || self.is_joined(words)
            || name.ends_with("_FILE")
            || !self.is_call && (!is_variable(name) || self.engine.builds_variables()) && is_restyled()
    }

    /// Whether the code holds a start or an end of the name with its `_`, to which it adds the rest.
    pub(super) fn is_joined(&self, words: &Words) -> bool {
        let is_added = |head: &str| {
            head.matches('_').count() > 1 || restyled(&self.text[head.len()..]).iter().any(|it| words.is_held(it))
        };
        heads(self.text).any(|head| words.is_held(&head) && is_added(&head))
            || endings(self.text).any(|(end, starts)| words.is_held(&end) && starts.iter().any(|it| words.is_held(it)))
    }

    /// Whether a file of data gives it as a value, as does a table of settings from which the code is generated.
    pub(super) fn is_in_a_table_of_data(&self, words: &Words) -> bool {
        let (tree, quoted) = (&self.engine.inventory.tree, format!("\"{}\"", self.text));
        let is_data = |id: &FileId| matches!(paths::extension(&tree[*id].path), "toml" | "json" | "yaml" | "yml");
        is_variable(self.text)
            && self.engine.declared().named(self.text).all(|it| !matches!(it.kind, Kind::Assignment | Kind::Key))
            && words
                .holders(self.text)
                .filter(|&id| self.engine.is_own_code(id))
                .filter(is_data)
                .any(|id| tree.with_text(id, |text| text.contains(&quoted)) == Ok(true))
    }

    /// The variable that the code reads and that it nearly spells.
    pub(super) fn near_variable(&self) -> Option<&str> {
        let read = self
            .engine
            .declared()
            .variables()
            .iter()
            .map(String::as_str)
            .filter(|it| is_variable(self.text) && !it.contains(COMPUTED));
        crate::resolve::claims::spellings::near(self.text, read).filter(|near| !self.is_given_beside(near))
    }
}
