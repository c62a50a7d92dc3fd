//! A name that the page puts on a type, in a module or below a key.

use super::Name;
use crate::{
    extract::{
        declarations::{Declarations, Kind},
        mentions::{Word, identifiers},
        page::{CLAIM_RULES, Cues, Form, words},
        usage::Usage,
    },
    resolve::claims::{
        declared::Item,
        doc::Origin,
        places::{is_placeholder, only},
        presence::Presence,
        spellings,
    },
    statement::{Fault, Observation, Signs, Specificity, Topic},
};

impl<'a> Name<'a> {
    /// The last name before it, or the type that a code block declares it in.
    pub(super) fn qualifier(&self) -> &'a str {
        let in_block = || self.doc.declaration_at(self.claim.line, self.text).map(|it| it.owner.as_str());
        let owner = if self.owner.is_empty() && self.claim.form == Form::Snippet {
            in_block().unwrap_or_default()
        } else {
            self.owner
        };
        if words::has_file_extension(owner) { "" } else { owner.rsplit(['.', ':']).next().unwrap_or_default() }
    }

    pub(super) fn topic_of_place(&self) -> Topic {
        if self.is_lost() { Topic::Symbol } else { Topic::Place }
    }

    /// `Type.member`, `module::name` or `file.py::name`.
    pub(super) fn outside_its_owner(&self) -> Option<(Topic, Observation)> {
        let (qualifier, engine) = (self.qualifier(), self.engine);
        if self.is_key() || self.doc.origin(self.owner.split(['.', ':']).next()?) == Some(Origin::Theirs) {
            return self.outside_its_key();
        }
        if qualifier.starts_with(char::is_uppercase) {
            return self.outside_its_type(qualifier);
        }
        if let Some(owner) = self.type_of_its_receiver() {
            let (topic, found) = self.outside_its_type(owner)?;
            return Some((topic, found.specificity(Specificity::Distinctive)));
        }
        let is_module = || self.doc.text()[..self.claim.start as usize].ends_with("::");
        let path = match qualifier {
            "" => only(engine.places.ending(self.owner).filter(|_| words::has_file_extension(self.owner)))?,
            _ if self.claim.form == Form::Reference && !is_module() => self.module_without_it()?,
            _ if is_module() && !engine.is_dependency(qualifier) => {
                // A folder of that name is the module, and other languages write `::` only in their data.
                let has_folder = engine.places.ending(&format!("{qualifier}/mod.rs")).next().is_some();
                let is_module = |path: &&str| {
                    matches!(crate::paths::extension(path), "rs" | "h" | "hpp" | "cpp" | "cc" | "rb" | "py")
                };
                only(engine.places.modules(qualifier).filter(is_module)).filter(|_| !has_folder)?
            }
            _ => return self.outside_its_key(),
        };
        self.not_in(engine.inventory.tree.file_id(path)?, self.owner, Specificity::Exact)
    }

    /// `orderService.cancel()` is called on an `OrderService`. That is asked only of a name that all the code lacks.
    fn type_of_its_receiver(&self) -> Option<&'a str> {
        let receiver = Some(self.qualifier()).filter(|it| self.is_call && self.is_lost() && words::is_compound(it))?;
        let types = self.engine.declared().like(receiver).iter().filter(|it| it.is_own && it.kind == Kind::Type);
        only(types).map(|it| it.declaration.name.as_str())
    }

    /// The Python module that a reference names from its top package, unless it imports the name or has it below it.
    fn module_without_it(&self) -> Option<&'a str> {
        let (engine, module) = (self.engine, self.owner.replace('.', "/"));
        let tree = &engine.inventory.tree;
        let files = [format!("{module}.py"), format!("{module}/__init__.py")];
        let is_whole = |path: &str, ending: &str| {
            tree.file_id(&format!("{}__init__.py", &path[..path.len() - ending.len()])).is_none()
        };
        let path = only(files.iter().flat_map(|it| engine.places.ending(it).filter(|path| is_whole(path, it))))?;
        let below = format!("{module}/{}", self.text);
        let is_submodule = engine.places.modules(&below).chain(engine.places.ending(&below)).next().is_some();
        let passes_on = |text: &str| identifiers(text).any(|word| word == self.text) || text.contains("import *");
        (!is_submodule && !tree.text(tree.file_id(path)?).is_ok_and(passes_on)).then_some(path)
    }

    fn outside_its_type(&self, owner: &str) -> Option<(Topic, Observation)> {
        let (declared, name) = (self.engine.declared(), self.text);
        let types: Vec<Item> = declared.types(owner).collect();
        // What its file uses and nothing there declares may be set on it as it runs.
        let is_in_its_file = |it: &Item| {
            self.declared.iter().all(|other| other.file != it.file)
                && self.engine.inventory.facts(it.file).mentions.in_code(Word::of(name))
                && self.usage_in(it.file) == Usage::Code
        };
        let first =
            *types.first().filter(|_| declared.member(owner, name).is_none() && !types.iter().any(is_in_its_file))?;
        let path = self.engine.inventory.path(first.file);
        let had_it = |then: &Declarations| {
            then.all.iter().any(|it| it.name == name && it.owner.rsplit(['.', ':']).next() == Some(owner))
        };
        let members = declared.of_file(first.file).all.iter().filter(|it| it.owner == owner).map(|it| it.name.as_str());
        let near = spellings::near(name, members);
        let fault =
            Fault::new(format!("`{owner}` has no `{name}`"), name).advice("Name a member that it has.").maybe(near);
        let (lineage, is_closed) = declared.lineage(owner);
        // A library's type often has the name of one of the project's.
        let is_unique = types.iter().all(|it| it.file == first.file)
            && (words::is_compound(owner) || self.doc.is_about_us(self.claim.context));
        let specificity =
            if is_unique && self.claim.form != Form::Snippet { Specificity::Exact } else { Specificity::Distinctive };
        let found = match self.doc.ending(self.claim, (path, name), had_it) {
            Some(ending) => Observation::unlisted(fault.proof(ending.commit.proves(format!("removed from {path}"))))
                .change(ending.change)
                .sign(Signs::USED_BY_CODE, !is_closed && lineage.len() > 1 && self.presence == Presence::Code),
            None => Observation::unlisted(
                fault.proof(declared.evidence(first, format!("`{owner}` is defined here, without it"))),
            )
            // What the code uses and no type declares is the language's or a library's.
            .sign(
                Signs::USED_BY_CODE,
                self.declared.is_empty() && self.presence == Presence::Code || CLAIM_RULES.given_members.contains(name),
            )
            // A gem adds to the namespace of the one that it extends.
            .sign(
                Signs::THIRD_PARTY,
                self.owner.split([':', '.']).next().is_some_and(|it| self.engine.is_dependency(it)),
            )
            // A framework may name a bean after two types.
            .sign(
                Signs::MENTIONED,
                self.is_an_accessor_of(owner)
                    || self.doc.text()[..self.claim.start as usize].ends_with('.')
                        && declared.types(name).next().is_some(),
            )
            .sign(
                Signs::PLACEHOLDER,
                is_placeholder(name)
                    || self.is_added_by_its_block()
                    || self.doc.defines(owner) && !self.doc.is_about_us(self.claim.context),
            )
            .sign(Signs::OPEN_SET, !is_closed),
        };
        Some((self.topic_of_place(), found.specificity(specificity).sign(Signs::NEAR_NAME, near.is_some())))
    }

    /// A guide that shows how to add a member writes one out, under a name that stands for any.
    fn is_added_by_its_block(&self) -> bool {
        let is_for_any =
            crate::text::name_words(self.text).any(|it| it.len() > 1 && CLAIM_RULES.placeholder_words.contains(&it));
        self.claim.form == Form::Snippet
            && (is_for_any || self.claim.context.all().contains(Cues::ADD) && self.doc.defines(self.text))
    }

    /// Compilers and annotations make `getName` and `withName` of a field `name`.
    fn is_an_accessor_of(&self, owner: &str) -> bool {
        let field = ["get", "set", "is", "has", "with"].iter().find_map(|it| self.text.strip_prefix(it));
        field.is_some_and(|field| self.engine.declared().member(owner, field).is_some())
    }

    /// `user.hierarchy`, where the only such key is `user.roles.hierarchy`.
    fn outside_its_key(&self) -> Option<(Topic, Observation)> {
        let top = self.owner.split('.').next().filter(|it| !it.is_empty() && self.is_marked())?;
        let written = format!("{}.{}", self.owner, self.text);
        let keys = || self.declared.iter().filter(|it| it.kind == Kind::Key);
        let is_it =
            |it: &Item| crate::text::letters(&it.full_name()).ends_with(crate::text::letters(&written).as_str());
        let real = keys().next().filter(|first| keys().all(|it| !is_it(it) && it.full_name() == first.full_name()))?;
        let is_below =
            real.owner.split('.').next() == Some(top) && (words::is_compound(self.text) || self.text.contains('-'));
        let fault = Fault::new(format!("there is no key `{written}`"), &written)
            .proof(self.engine.declared().evidence(*real, format!("the key is `{}`", real.full_name())))
            .advice(format!("Replace it with `{}`.", real.full_name()));
        is_below.then(|| (Topic::ConfigKey, Observation::contradicted(fault).specificity(Specificity::Distinctive)))
    }
}
