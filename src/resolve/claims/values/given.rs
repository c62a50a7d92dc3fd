//! A value that no declaration answers for, held against each line of code that gives its name one: an argument, a key
//! of an object, a fallback.

use itertools::Itertools;

use super::{
    NEIGHBOURS, report,
    source::{self, Value},
    stated::{Stated, Tie},
    vocabulary::is_filler,
};
use crate::{
    extract::{
        declarations::Kind as Declared,
        mentions::identifiers,
        page::{Kind, words},
        usage,
    },
    finding::Evidence,
    history::Commit,
    paths,
    resolve::claims::{
        Engine,
        places::only,
        presence::Words,
        quantities::{Literal, Tokens, WORDS, stems},
        spellings::restyled,
    },
    role::Zone,
    statement::{Fault, Observation, Signs, Specificity},
    text::Lines,
    tree::FileId,
};

/// A name that more files hold is not followed.
const MOST_FILES: usize = 16;
/// The words that name a number stand within this many tokens of it.
const REACH: usize = 5;
/// Any two blocks of code may share a shorter line.
const TELLING_LINE: usize = 16;

/// A stated value, with the names by which code may give it.
pub struct Doubt<'d, 'a> {
    tokens: &'d Tokens<'a>,
    stated: &'d Stated<'a>,
    /// Its name, or else each two or three words beside it as code would join them.
    pub names: Vec<String>,
    near: Vec<&'a str>,
}

/// What one file gives one name today, each value by its offset.
struct Giver<'a> {
    path: &'a str,
    text: &'a str,
    name: &'a str,
    values: Vec<(usize, Value)>,
}

impl<'d, 'a> Doubt<'d, 'a> {
    pub fn new(tokens: &'d Tokens<'a>, stated: &'d Stated<'a>) -> Option<Self> {
        let is_named = stated.name.is_some() && !stated.is_bare;
        if stated.is_advice || !is_named && !matches!(stated.literal, Literal::Amount(..)) {
            return None;
        }
        let near = &tokens[stated.at.saturating_sub(REACH)..tokens.len().min(stated.at + REACH)];
        let near = near.iter().filter(|it| it.is_word() && it.text.is_ascii()).map(|it| it.text);
        let near: Vec<&str> = near.filter(|it| !WORDS.stop_words.contains(&it.to_lowercase())).collect();
        let mut names: Vec<String> = match stated.name.map(|it| it.text.trim_start_matches('-')) {
            Some(name) if tokens.is_block() => vec![name.into()],
            Some(name) => restyled(name).into_iter().chain([name.into()]).unique().collect(),
            None => near.windows(2).chain(near.windows(3)).flat_map(|it| restyled(&it.join(" "))).collect(),
        };
        names.retain(|it| !it.is_empty());
        Some(Self { tokens, stated, names, near })
    }

    /// A line of a block gives a fact only where the block is a copy.
    fn is_shown_in_use(&self) -> bool {
        self.tokens.is_block() && self.stated.tie == Tie::Assigned
    }

    fn is_copied_from(&self, source: &str) -> bool {
        let Tokens { doc, index, passage, .. } = *self.tokens;
        let others = (index.saturating_sub(NEIGHBOURS)..=index + NEIGHBOURS).filter(|&it| it != index);
        let others = others.filter_map(|it| doc.passage(it)).filter(|it| it.group == passage.group);
        others.map(|it| doc.lines().get(it.line).trim()).any(|it| it.len() >= TELLING_LINE && source.contains(it))
    }

    /// The files that the passage names, by their path or by a type or function that they define.
    fn cited(&self, engine: &Engine) -> Vec<FileId> {
        let cited = self.tokens.doc.claims_in(self.tokens.index).iter().filter_map(|claim| match claim.kind {
            Kind::Path { .. } => {
                engine.inventory.tree.file_id(only(engine.places.ending(claim.text.trim_start_matches("./")))?)
            }
            Kind::Name { .. } if words::is_compound(&claim.text) && !self.tokens.is_block() => {
                let defined = engine.declared().named(&claim.text);
                only(defined.filter(|it| matches!(it.kind, Declared::Type | Declared::Function))).map(|it| it.file)
            }
            _ => None,
        });
        cited.unique().take(MOST_FILES).collect()
    }

    /// The names in a cited file that may be the stated one, or that share a word with those beside a number.
    fn names_in<'t>(&self, text: &'t str) -> Vec<&'t str> {
        if self.stated.name.is_some() {
            return self
                .names
                .iter()
                .filter_map(|it| text.find(it.as_str()).map(|at| &text[at..at + it.len()]))
                .collect();
        }
        let near = self.near.iter().flat_map(|it| stems(it)).chain(self.stated.is_release.then(|| "version".into()));
        let near: Vec<String> = near.filter(|it| it.len() > 3 && !is_filler(it)).collect();
        let lines = text.lines().filter(|it| it.contains(['=', ':']) && it.bytes().any(|it| it.is_ascii_digit()));
        let may_share = |name: &&str| near.iter().any(|word| name.to_lowercase().contains(&word[..word.len() - 1]));
        let names = lines.flat_map(identifiers).unique().filter(may_share);
        names.filter(|name| stems(name).any(|word| near.contains(&word))).collect()
    }

    fn givers(&'d self, engine: &'a Engine<'a>, found: &Words) -> Vec<Giver<'d>> {
        let tree = &engine.inventory.tree;
        let is_own = |id: &FileId| tree[*id].zone == Zone::Own && engine.is_own_code(*id);
        let holders =
            |name| Some(found.holders(name).filter(is_own).collect::<Vec<_>>()).filter(|it| it.len() <= MOST_FILES);
        let named = self.names.iter().filter_map(|it| Some((it.as_str(), holders(it)?)));
        let named = named.flat_map(|(name, files)| files.into_iter().map(move |id| (id, name)));
        let cited = self.cited(engine).into_iter().filter(is_own).filter_map(|id| Some((id, tree.text(id).ok()?)));
        let cited = cited.flat_map(|(id, text)| self.names_in(text).into_iter().map(move |name| (id, name)));
        let read = |(id, name): (FileId, &'d str)| {
            let path = Some(engine.inventory.path(id)).filter(|it| usage::is_source(it) || !self.is_shown_in_use())?;
            let text = tree.text(id).ok().filter(|it| !self.is_shown_in_use() || self.is_copied_from(it))?;
            let values: Vec<_> = source::places(text, name).filter(|it| it.1.may_be_shown(name)).collect();
            // A file that gives the name many values lists records, of which a block shows a sample, as it does of messages.
            let is_a_sample =
                self.is_shown_in_use() && (values.len() > 1 || self.stated.figure.subject.text.contains(' '));
            (!values.is_empty() && !is_a_sample).then_some(Giver { path, text, name, values })
        };
        let mut all: Vec<Giver> = named.chain(cited).unique().filter_map(read).collect();
        // Of several files that give the name a value, the section may speak of one.
        let Tokens { doc, passage, .. } = *self.tokens;
        let section =
            passage.heading.map_or(passage.range.clone(), |it| doc.page.headings[it as usize].section.clone());
        let section = &doc.text()[section.start as usize..section.end as usize];
        let is_spoken_of = |it: &Giver| {
            usage::has_word(section, paths::name(it.path))
                || words::is_compound(paths::stem(it.path)) && usage::has_word(section, paths::stem(it.path))
        };
        if all.len() > 1 && all.iter().any(is_spoken_of) {
            all.retain(is_spoken_of);
        }
        all
    }

    /// The commit that gave the name another value, with the value before it and the one that stands in its place.
    fn ending<'g>(
        &self,
        engine: &Engine,
        giver: &'g Giver,
    ) -> Option<(std::sync::Arc<Commit>, Value, &'g (usize, Value))> {
        let Stated { figure, literal, .. } = self.stated;
        let versions = Some(engine.history.versions(giver.path)).filter(|it| it.count() > 1)?;
        let values = |index: usize| -> Vec<Value> {
            let text = versions.text(index).unwrap_or_default();
            source::assigned(&text, giver.name, &text).collect()
        };
        let had = |index: usize| index > 0 && values(index).iter().any(|it| it.literal.means(literal));
        let (last, commit) = versions.until(figure.written(), false, had)?;
        if self.is_shown_in_use() && !versions.has_line(last, figure.doc.lines().get(figure.subject.line)) {
            return None;
        }
        // A value that was there all along is another line's.
        let then = values(last);
        let now = giver.values.iter().find(|now| then.iter().all(|it| it.literal != now.1.literal))?;
        Some((commit.clone(), then.into_iter().find(|it| it.literal.means(literal))?, now))
    }

    /// With no commit to show, the page must call it the default, and all code must agree on another.
    fn is_contradicted_by(&self, givers: &[Giver]) -> bool {
        let first = &givers[0].values[0].1.literal;
        let has_it_nearby = |giver: &Giver| usage::has_word(giver.text, self.stated.figure.subject.text);
        self.stated.tie == Tie::Default
            && matches!((&self.stated.literal, first), (Literal::Amount(..), &Literal::Amount(amount, _)) if amount > 0.0)
            && givers.iter().all(|it| words::is_compound(it.name) && self.names.iter().any(|name| name == it.name))
            && givers.iter().flat_map(|it| &it.values).all(|it| it.1.literal == *first)
            && !givers.iter().any(has_it_nearby)
    }

    pub fn observe(&'d self, engine: &'a Engine<'a>, found: &Words, others: &[Stated]) -> Option<Observation> {
        let Stated { figure, literal, .. } = self.stated;
        let mut givers = self.givers(engine, found);
        if givers.iter().flat_map(|it| &it.values).any(|it| it.1.literal.means(literal)) {
            return None;
        }
        givers.iter_mut().for_each(|giver| {
            giver.values.retain(|it| it.1.literal.is_like(literal) && !it.1.names_a_variable(literal))
        });
        givers.retain(|it| !it.values.is_empty());
        let ended = givers.iter().find_map(|it| Some((it, self.ending(engine, it)?)));
        let (giver, (at, now)) = match &ended {
            Some((giver, (.., now))) => (*giver, *now),
            None => givers.first().filter(|_| self.is_contradicted_by(&givers)).map(|it| (it, &it.values[0]))?,
        };
        if others.iter().any(|it| it.literal.means(&now.literal)) {
            return None;
        }
        let (subject, Giver { path, name, .. }) = (figure.subject, giver);
        let message = format!("`{name}` is `{}` in `{path}`, not {}", now.spelling, subject.text);
        let mut fault =
            Fault::new(message, format!("`{name}` {}", subject.text)).advice("Give the value that it has now.");
        let ended = ended.map(|(_, (commit, was, _))| (commit, was));
        fault
            .proof
            .extend(ended.iter().map(|(commit, was)| commit.proves(format!("it stopped being `{}`", was.spelling))));
        let line = Lines::new(giver.text).line_of(*at);
        fault = fault.proof(Evidence::new(format!("it is `{}`", now.spelling)).at(*path, Some(line)));
        let is_only = givers.iter().flat_map(|it| &it.values).all(|it| it.1.literal == now.literal);
        if let Some(new) =
            report::respelled(subject.text, literal, ended.as_ref().map(|it| &it.1.literal), now).filter(|_| is_only)
        {
            fault = fault.successor(new).repair("correct-fact", subject.start, subject.text);
        }
        let is_named = self.stated.name.is_some() || self.stated.is_release || self.names.iter().any(|it| it == name);
        let specificity = if self.is_shown_in_use() { Specificity::Exact } else { Specificity::Distinctive };
        let change = ended.map(|(commit, _)| figure.change(&commit));
        let found = Observation::contradicted(fault).change(change).sign(Signs::SLIGHT, !is_named || change.is_none());
        Some(found.specificity(if change.is_none() && self.stated.name.is_some() {
            Specificity::Exact
        } else {
            specificity
        }))
    }
}
