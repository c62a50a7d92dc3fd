//! Documented calls that the code does not accept.

use rayon::prelude::*;

use super::{
    Engine,
    declared::Item,
    doc::{Doc, Origin},
    names::NAME_RULES,
    spellings::is_long,
};
use crate::{
    extract::{
        code::{Parameter, Passing},
        declarations::{Declaration, Declarations, Kind},
        page::{Claim, Cues, Form, Kind as Stated, Word, words},
        usage,
    },
    paths,
    role::Zone,
    statement::{Fault, Observation, Signs, Specificity, Statement, Topic},
    text,
};

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let of_page = |doc: &'a Doc<'a>| {
        doc.claims().filter(|_| doc.is_in_project()).filter_map(move |claim| match &claim.kind {
            Stated::Name { owner, arguments: Some(arguments) } if !arguments.is_empty() => {
                Call { engine, doc, claim, owner, arguments }.state()
            }
            _ => None,
        })
    };
    docs.par_iter().flat_map_iter(of_page).collect()
}

/// What is wrong with a call.
enum Misfit<'a> {
    /// A keyword, or a name in a written-out signature, that is no parameter.
    Unknown(&'a Word, &'a str),
    TooMany,
    Lacks(String),
}

/// The name that an argument would have if the call were a signature: `limit`, `limit=10`, `limit?: number`.
fn declared(argument: &Word) -> Option<&str> {
    argument.text.split([':', '=', '?', ' ']).find(|name| *name != "_").filter(|name| words::is_identifier(name))
}

/// `is_written_out` holds for a copy of a definition, whose arguments are all parameters.
fn misfit<'a>(parameters: &[Parameter], arguments: &'a [Word], is_written_out: bool) -> Option<Misfit<'a>> {
    let is_receiver = matches!(arguments[0].text.as_str(), "self" | "cls" | "&self" | "&mut self" | "mut self");
    let arguments = &arguments[usize::from(is_receiver)..];
    let has = |name: &str| parameters.iter().any(|it| it.name == name);
    let takes = |passing| parameters.iter().any(|it| it.passing == passing);
    let takes_keywords = takes(Passing::Either) || takes(Passing::Keyword) || parameters.is_empty();
    let is_shortened = arguments
        .iter()
        .any(|it| it.text.starts_with(['*', '#', '/']) || it.text.contains("...") || it.text.contains('…'));
    let keyword = |word: &'a Word| word.keyword().filter(|_| takes_keywords);
    let is_signature = takes_keywords
        && arguments.iter().all(|it| declared(it).is_some())
        && arguments.iter().filter_map(declared).filter(|it| has(it)).count() * 3 >= arguments.len();
    let mut named =
        arguments.iter().filter_map(|word| Some((word, keyword(word).or(declared(word).filter(|_| is_signature))?)));
    if let Some((word, name)) = named.find(|(_, name)| !has(name)).filter(|_| !takes(Passing::Keywords)) {
        return Some(Misfit::Unknown(word, name));
    }
    let by_position = arguments.iter().filter(|word| keyword(word).is_none()).count();
    if is_shortened || takes(Passing::Rest) {
        return None;
    }
    if by_position > parameters.len() && !takes(Passing::Keywords) {
        return Some(Misfit::TooMany);
    }
    if is_written_out && arguments.len() < parameters.len() && !takes(Passing::Keywords) {
        let is_left_out = |it: &&Parameter| arguments.iter().all(|word| !usage::has_word(&word.text, &it.name));
        return parameters.iter().find(is_left_out).map(|it| Misfit::Lacks(it.name.to_string()));
    }
    let is_given = |name: &str| arguments.iter().any(|word| declared(word) == Some(name));
    parameters
        .iter()
        .skip(by_position)
        .find(|it| it.required && !is_given(&it.name))
        .map(|it| Misfit::Lacks(it.name.to_string()))
}

struct Call<'a, 'd> {
    engine: &'a Engine<'a>,
    doc: &'a Doc<'d>,
    claim: &'a Claim,
    owner: &'a str,
    arguments: &'a [Word],
}

impl<'a> Call<'a, '_> {
    /// The last name before it, or the type that a code block defines it on.
    fn qualifier(&self) -> &str {
        let receiver = || self.before().strip_prefix("func (")?.trim_end_matches(')').rsplit([' ', '*']).next();
        let owner = self.definition().map(|it| it.owner.as_str()).or_else(receiver).unwrap_or(self.owner);
        owner.rsplit(['.', ':']).next().unwrap_or_default()
    }

    /// What its line has before it.
    fn before(&self) -> &str {
        let start = self.doc.lines().start_of(self.claim.line);
        self.doc.text().get(start..self.claim.start as usize).unwrap_or_default().trim()
    }

    /// What a code block defines here, if it does not call the function.
    fn definition(&self) -> Option<&Declaration> {
        let is_in_block = self.claim.form == Form::Snippet;
        is_in_block
            .then(|| self.doc.declaration_at(self.claim.line, &self.claim.text))?
            .filter(|it| it.kind == Kind::Function)
    }

    /// A block with `...` for a body does not parse, so the word before the name counts too.
    fn is_written_out(&self) -> bool {
        let before = self.before();
        let is_receiver = before.starts_with("func (") && before.find(')') == Some(before.len() - 1);
        self.claim.form == Form::Snippet
            && (is_receiver
                || before.rsplit(' ').next().is_some_and(|it| NAME_RULES.function_words.contains(it))
                || self.definition().is_some())
    }

    /// The one function that the call can mean, in each of its overloads and implementations.
    fn callees(&self) -> Vec<Item<'a>> {
        let (declared, name) = (self.engine.declared(), self.claim.text.as_str());
        let mut named: Vec<Item> = declared
            .like(name)
            .iter()
            .copied()
            .filter(|it| it.name == name && matches!(it.kind, Kind::Function | Kind::Type))
            // A page among the tests speaks of their helpers.
            .filter(|it| {
                it.is_own || self.doc.file.zone == Zone::Test && self.engine.inventory.tree[it.file].zone == Zone::Test
            })
            .collect();
        if named.is_empty() {
            return named;
        }
        let (qualifier, is_written_out) = (self.qualifier(), self.is_written_out());
        // A copy of one type's method is no copy of another's.
        named.retain(|it| {
            !is_written_out
                || qualifier.is_empty()
                || text::letters(&it.owner).starts_with(text::letters(qualifier).as_str())
        });
        let Some(first) = named.first().filter(|first| {
            let is_implemented =
                |it: &Item| !it.owner.is_empty() && !first.owner.is_empty() && words::is_compound(name);
            let is_overload = |it: &Item| it.owner == first.owner && it.file == first.file;
            named.iter().all(|it| it.kind == first.kind && (is_overload(it) || is_implemented(it)))
        }) else {
            return Vec::new();
        };
        let is_free = self.owner.is_empty()
            || self.engine.inventory.path(first.file).split(['/', '.']).any(|part| part == qualifier);
        let is_telling = words::is_compound(name) || self.arguments.iter().any(|it| it.keyword().is_some());
        match first.kind {
            Kind::Type if is_free => declared
                .like("__init__")
                .iter()
                .copied()
                .filter(|it| it.file == first.file && it.owner == name)
                .collect(),
            Kind::Function if first.owner.is_empty() && is_free => named,
            Kind::Function
                if !first.owner.is_empty() && (first.owner.eq_ignore_ascii_case(qualifier) || is_telling) =>
            {
                named
            }
            _ => Vec::new(),
        }
    }

    fn state(&self) -> Option<Statement> {
        let Self { engine, doc, claim, arguments, .. } = *self;
        let callees = self.callees();
        let function = *callees.first()?;
        let is_written_out = self.is_written_out();
        let misfit_of = |parameters: &[Parameter]| {
            let is_its_block =
                |it: &Misfit| matches!(it, Misfit::Lacks(_)) && !is_written_out && self.is_given_a_block();
            misfit(parameters, arguments, is_written_out).filter(|it| !is_its_block(it))
        };
        let misfits: Vec<_> = callees.iter().map(|it| it.parameters.as_deref().and_then(misfit_of)).collect();
        let Some(wrong) = misfits.iter().all(Option::is_some).then(|| misfits.into_iter().flatten().next()).flatten()
        else {
            return Some(doc.state(claim, Topic::Signature, Observation::holds()));
        };
        let (name, parameters) = (claim.text.as_str(), function.parameters.as_deref().unwrap_or_default());
        // A parameter that is a pattern has no name to hold a copy against.
        if is_written_out && parameters.iter().any(|it| it.name.is_empty()) {
            return None;
        }
        let whole = Word { text: name.into(), start: claim.start };
        let (word, message) = match &wrong {
            Misfit::Unknown(word, it) => {
                (Word { text: (*it).into(), start: word.start }, format!("`{name}` has no parameter `{it}`"))
            }
            Misfit::TooMany => (whole, format!("`{name}` takes {}", text::counted(parameters.len(), "argument"))),
            Misfit::Lacks(parameter) if parameter.is_empty() => (whole, format!("`{name}` needs more arguments")),
            Misfit::Lacks(parameter) => (whole, format!("`{name}` also needs `{parameter}`")),
        };
        let fitted = |then: &Declarations| {
            let same = then.all.iter().filter(|it| it.name == function.name && it.owner == function.owner);
            same.filter_map(|it| it.parameters.as_deref()).any(|old| match wrong {
                Misfit::Unknown(_, name) => old.iter().any(|it| it.name == name),
                _ => misfit(old, arguments, is_written_out).is_none(),
            })
        };
        let (subject, path) = (doc.word_of(claim, &word), engine.inventory.path(function.file));
        let ending = doc.ending(subject, (path, &function.name), fitted);
        let real =
            parameters.iter().map(|it| if it.name.is_empty() { "_" } else { &it.name }).collect::<Vec<_>>().join(", ");
        let mut fault = Fault::new(&message, &message).advice(format!("Match the real signature: `{name}({real})`."));
        fault.proof.extend(ending.iter().map(|it| it.commit.proves("the signature changed")));
        let fault =
            fault.proof(engine.declared().evidence(function, format!("it is defined as `{}({real})`", function.name)));
        let root = self.owner.split(['.', ':']).next().filter(|it| !it.is_empty());
        let origin = doc.origin(root.unwrap_or(name));
        let found = Observation::contradicted(fault)
            .specificity(self.specificity(function, &wrong, ending.is_some(), origin))
            .change(ending.map(|it| it.change))
            .sign(Signs::THIRD_PARTY, origin == Some(Origin::Theirs) || root.is_some_and(|it| engine.is_dependency(it)))
            .sign(Signs::USED_BY_CODE, matches!(wrong, Misfit::Unknown(_, name) if self.is_an_alias(function, name)))
            .sign(
                Signs::PLACEHOLDER,
                word.text.starts_with("my_")
                    || claim.form == Form::Snippet && doc.defines(name) && !doc.is_about_us(claim.context),
            );
        // With no commit to show, a decorator or a wrapper may take what the function does not.
        let is_imported = origin == Some(Origin::Ours) && matches!(wrong, Misfit::Unknown(..));
        let is_optional =
            matches!(&wrong, Misfit::Lacks(name) if parameters.iter().any(|it| it.name == name && !it.required));
        let is_a_copy = is_written_out
            && words::is_compound(name)
            && arguments.len() != parameters.len()
            && !claim.context.all().intersects(Cues::EXAMPLE | Cues::ADD | Cues::CREATE);
        let is_tied = is_imported || is_a_copy || self.overfills_its_file(function);
        let is_slight = found.change.is_none() && !is_tied || is_optional;
        Some(doc.state(subject, Topic::Signature, found.sign(Signs::SLIGHT, is_slight)))
    }

    /// Swift, Kotlin and Ruby write the last argument after the brackets.
    fn is_given_a_block(&self) -> bool {
        let end = self.arguments.last().map_or(0, |it| it.start as usize + it.text.len());
        let after = self.doc.text().get(end..).unwrap_or_default().trim_start_matches([' ', '\n', ',']);
        [") {", "){", ") do"].iter().any(|it| after.starts_with(it))
    }

    /// Whether the call is made on what bears the name of the function's type, or on nothing if it has none.
    fn is_on_its_owner(&self, function: Item) -> bool {
        let (receiver, owner) = (text::letters(self.qualifier()), text::letters(&function.owner));
        owner.is_empty() || receiver.len() > 2 && owner.contains(receiver.as_str())
    }

    /// Whether its passage says in which file the function is, and gives it more arguments than it takes.
    fn overfills_its_file(&self, function: Item) -> bool {
        let path = self.engine.inventory.path(function.file);
        let mut claims = self.doc.claims_in(self.claim.passage).iter();
        function.parameters.as_ref().is_some_and(|it| it.len() < self.arguments.len())
            && claims.any(|it| matches!(it.kind, Stated::Path { .. }) && paths::ends_with(path, &it.text))
    }

    /// An alias that a decorator or an annotation declares is a string near the definition.
    fn is_an_alias(&self, function: Item, name: &str) -> bool {
        let lines = 6 + function.parameters.as_ref().map_or(0, Vec::len) * 2;
        let is_quoted = |line: &str| line.contains(&format!("\"{name}\"")) || line.contains(&format!("'{name}'"));
        let declares =
            |text: &str| text.lines().skip(function.line.saturating_sub(6) as usize).take(lines).any(is_quoted);
        self.engine.inventory.tree.with_text(function.file, declares) == Ok(true)
    }

    fn specificity(&self, function: Item, wrong: &Misfit, was_right: bool, origin: Option<Origin>) -> Specificity {
        let (name, form, about_us) =
            (self.claim.text.as_str(), self.claim.form, self.doc.is_about_us(self.claim.context));
        let is_keyword = matches!(wrong, Misfit::Unknown(word, _) if word.keyword().is_some());
        let is_qualified =
            function.owner.is_empty() || function.name != name || function.owner.eq_ignore_ascii_case(self.owner);
        // A plain method name on an unknown value could be any library's.
        let is_guess = !is_qualified && !words::is_compound(name);
        let is_bundled =
            self.doc.skill.is_some_and(|it| paths::below(self.engine.inventory.path(function.file), it).is_some());
        match wrong {
            // The function once had this very parameter, which no namesake would explain.
            Misfit::Unknown(..) if was_right && (is_keyword || form != Form::Snippet && !is_guess) => {
                Specificity::Exact
            }
            _ if self.overfills_its_file(function) => Specificity::Exact,
            // A manual leaves out the arguments that are not its topic.
            Misfit::TooMany | Misfit::Lacks(_) if was_right && !is_guess && (about_us || is_bundled) => {
                Specificity::Distinctive
            }
            _ if is_keyword
                && is_qualified
                && (origin == Some(Origin::Ours) || is_long(name) && self.doc.is_readme()) =>
            {
                Specificity::Exact
            }
            _ if is_keyword && is_qualified && (is_long(name) || about_us) => Specificity::Distinctive,
            // A guide that copies a definition means the real one, whatever it calls the section.
            _ if self.is_written_out()
                && about_us
                && (words::is_compound(name) || function.owner == self.qualifier()) =>
            {
                Specificity::Exact
            }
            Misfit::TooMany
                if (form == Form::Listed || about_us && (form != Form::Snippet || function.owner.is_empty()))
                    && !is_guess =>
            {
                Specificity::Distinctive
            }
            // Prose shortens a call, but a block is there to be copied.
            Misfit::TooMany | Misfit::Lacks(_)
                if form == Form::Snippet && about_us && words::is_compound(name) && self.is_on_its_owner(function) =>
            {
                Specificity::Distinctive
            }
            _ => Specificity::Common,
        }
    }
}
