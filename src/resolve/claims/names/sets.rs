//! The set of declarations that a name's neighbours are in, and a name that is not in it.

use super::{MOST_NAMESAKES, Name};
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        mentions::Word,
        page::{Cues, Form, words},
        usage,
    },
    paths,
    resolve::claims::{
        company::{self, Match},
        declared::Item,
        places::{is_generic, only},
        spellings,
    },
    statement::{Company, Fault, Observation, Signs, Specificity, Topic},
    text,
    tree::FileId,
};

/// The members of one type, enum or list, or all of one kind at the top of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Set {
    file: FileId,
    parent: Option<u32>,
    kind: Kind,
}

pub struct Neighbours {
    /// Those that are declared anywhere, and their most common kind.
    pub of_a_kind: (Company, Option<Kind>),
    pub of_a_set: (Company, Option<Set>),
}

impl Set {
    fn of(item: &Item) -> Self {
        Self { file: item.file, parent: item.parent, kind: item.kind }
    }

    pub fn file(self) -> FileId {
        self.file
    }

    fn members(self, declared: &Declarations) -> impl Iterator<Item = &Declaration> + Clone {
        declared.all.iter().filter(move |it| it.parent == self.parent && it.kind == self.kind)
    }
}

pub fn neighbours(names: &[Name]) -> Vec<Neighbours> {
    fn of<S: Copy + Ord + std::hash::Hash>(
        names: &[Name],
        set: impl Fn(&Name, &Item) -> Option<S>,
    ) -> Vec<(Company, Option<S>)> {
        let matched = |name: &Name| {
            let mut sets: Vec<S> = name.declared.iter().filter_map(|item| set(name, item)).collect();
            sets.sort();
            sets.dedup();
            match sets.is_empty() {
                false => Match::In(sets),
                true if name.is_lost() => Match::Missing,
                true => Match::Other,
            }
        };
        let subjects: Vec<_> = names.iter().map(|name| (name.claim.into(), name.style(), matched(name))).collect();
        names.first().map(|first| company::of(first.doc, &subjects)).unwrap_or_default()
    }
    // Some declaration has any plain word for its name.
    let kinds = of(names, |name, item| {
        // Settings name the products that a list in bold does, and such a list is of no code.
        let is_a_product =
            name.claim.form == Form::Bold && matches!(item.kind, Kind::Key | Kind::Dependency | Kind::Service);
        ((words::is_compound(name.text) || item.kind == Kind::Type) && !is_a_product).then_some(item.kind)
    });
    let sets = of(names, |name, item| (name.declared.len() <= MOST_NAMESAKES).then(|| Set::of(item)));
    kinds.into_iter().zip(sets).map(|(of_a_kind, of_a_set)| Neighbours { of_a_kind, of_a_set }).collect()
}

impl Neighbours {
    /// Whether they are cases of one enum, which has no others.
    pub fn are_members(&self) -> bool {
        self.of_a_set.0.held > 1 && self.of_a_set.1.is_some_and(|it| it.kind == Kind::Member)
    }

    /// Whether several of them, and most, belong to one type or file.
    pub fn are_one_set(&self) -> bool {
        let Company { held, missing } = self.of_a_set.0;
        held > 2 && held > missing
    }

    pub fn best(&self) -> Company {
        [self.of_a_kind.0, self.of_a_set.0].into_iter().max_by_key(|it| it.held).unwrap_or_default()
    }
}

impl<'a> Name<'a> {
    /// Capitals, a type's style, or any other.
    fn style(&self) -> u8 {
        u8::from(self.text.starts_with(char::is_uppercase))
            + u8::from(self.text.starts_with(char::is_uppercase) && !self.text.contains(char::is_lowercase))
    }

    /// The member of its neighbours' set that it nearly spells, and that the page does not give beside it.
    pub(super) fn near_member(&self, neighbours: &Neighbours) -> Option<&'a str> {
        let set = neighbours.of_a_set.1.filter(|_| neighbours.of_a_set.0.held > 0)?;
        let members = set.members(self.engine.declared().of_file(set.file)).map(|it| it.name.as_str()).take(500);
        spellings::near(self.text, members).filter(|near| !self.is_given_beside(near))
    }

    /// Whether the lines around it have this other name, which it then does not stand for.
    pub(super) fn is_given_beside(&self, other: &str) -> bool {
        const REACH: u32 = 12;
        (self.claim.line.saturating_sub(REACH)..=self.claim.line + REACH)
            .any(|line| usage::has_word(self.doc.lines().get(line), other))
    }

    /// A word that the code has elsewhere, in a list of one set that lacks it.
    pub(super) fn outside_its_set(&self, neighbours: &Neighbours) -> Option<(Topic, Observation)> {
        let (company, set) = (neighbours.of_a_set.0, neighbours.of_a_set.1?);
        let (inventory, today) = (self.engine.inventory, self.engine.declared().of_file(set.file));
        let parent = &today.all[set.parent? as usize];
        let is_in = |declared: &Declarations| {
            declared.all.iter().any(|it| it.name == self.text && it.owner == parent.name && it.kind == set.kind)
        };
        let is_of_a_base = || self.engine.declared().member(&parent.name, self.text).is_some();
        if company.held < 2
            || !self.is_marked()
            || !self.owner.is_empty()
            || is_of_a_base()
            || set.members(today).any(|it| text::letters(&it.name) == text::letters(self.text))
        {
            return None;
        }
        let (path, near) = (inventory.path(set.file), self.near_member(neighbours));
        let fault = Fault::new(format!("`{}` has no `{}`", parent.name, self.text), self.text)
            .advice("List what it has now.")
            .maybe(near);
        let ending = self.doc.ending(self.claim, (path, self.text), is_in);
        let found = match ending {
            Some(ending) => Observation::unlisted(fault.proof(ending.commit.proves(format!("removed from {path}"))))
                .change(ending.change)
                .specificity(if company.held > 2 { Specificity::Distinctive } else { Specificity::Common }),
            None if near.is_none()
                || set.kind != Kind::Member
                || self.declared.iter().any(|it| it.kind != Kind::Member)
                || parent.kind != Kind::Type && !usage::has_word(self.doc.text(), &parent.name)
                || inventory.facts(set.file).mentions.in_code(Word::of(self.text)) =>
            {
                return None;
            }
            None => {
                // Many sets share a few plain words.
                let is_a_word = words::is_plain(self.text) && self.claim.form != Form::Listed && company.missing > 0;
                let proof = format!("{} of the names beside it are members of `{}`", company.held, parent.name);
                Observation::missing(fault.proof(crate::finding::Evidence::new(proof).at(path, Some(parent.line))))
                    .specificity(if is_a_word { Specificity::Common } else { Specificity::Distinctive })
                    .sign(Signs::NEAR_NAME, true)
            }
        };
        Some((Topic::Place, found.company(company).sign(Signs::OPEN_SET, parent.is_open)))
    }

    /// An entry in a list of parameters, on a page that is named after the module whose type once had that field.
    pub(super) fn outside_the_pages_module(&self) -> Option<(Topic, Observation)> {
        let (engine, name) = (self.engine, self.text);
        let is_a_parameter = self.claim.form == Form::Listed
            && self.claim.context.all().contains(Cues::PARAMETERS)
            && self.doc.skill.is_none();
        let stem = Some(paths::stem(&self.doc.file.path)).filter(|it| is_a_parameter && !is_generic(it))?;
        let modules = engine.places.with_stem(stem).iter().filter_map(|path| engine.inventory.tree.file_id(path));
        let file = only(modules.filter(|&it| engine.is_own_code(it) && usage::is_source(engine.inventory.path(it))))?;
        let (path, mut types) = (engine.inventory.path(file), engine.declared().of_file(file).of_kind(Kind::Type));
        let field =
            |then: &Declarations| then.of_kind(Kind::Field).find(|it| it.name == name).map(|it| it.owner.clone());
        if types.any(|it| engine.declared().member(&it.name, name).is_some()) {
            return None;
        }
        let ending = self.doc.ending(self.claim, (path, name), |then| field(then).is_some())?;
        let owner = field(&ending.before).filter(|owner| engine.declared().member(owner, name).is_none())?;
        let fault = Fault::new(format!("`{name}` is no longer a field of `{owner}`"), format!("{owner}.{name}"))
            .proof(ending.commit.proves(format!("removed from {path}")))
            .advice("List the fields that it has now.");
        Some((Topic::Signature, Observation::unlisted(fault).change(ending.change)))
    }
}
