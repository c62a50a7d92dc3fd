//! One path that a page gives, held against the routes of today and of the past.

use std::{cell::LazyCell, sync::OnceLock};

use itertools::Itertools;

use super::{
    past::{Loss, is_routing},
    spelling,
    table::{self, Base, Fit, Reading, Route, Table},
};
use crate::{
    extract::{
        declarations::routes::{Routes, pattern},
        page::{CLAIM_RULES, Claim, Cues, Form, Kind, Passage, PassageKind},
    },
    finding::Evidence,
    paths,
    resolve::claims::{
        Engine,
        dependencies::LIBRARIES,
        doc::{Doc, Subject},
        places::{is_placeholder, only},
        presence::Words,
    },
    statement::{Company, Fault, Observation, Scope, Signs, Specificity},
    text::Lines,
    tree::FileId,
};

/// No more files than this are searched for a path that no route declares.
const MOST_FILES_READ: usize = 200;

pub struct Request<'a, 't> {
    engine: &'a Engine<'a>,
    pub doc: &'a Doc<'a>,
    pub claim: &'a Claim,
    /// Empty where the page gives none.
    method: &'a str,
    table: &'t Table,
    pub readings: Vec<Reading<'t>>,
    pub company: Company,
    /// Of all the page's paths that have a method or a host.
    pub of_page: Company,
    /// The one that most of its neighbours have.
    pub base: Base,
    spelt: OnceLock<Vec<(FileId, String)>>,
}

impl<'a, 't> Request<'a, 't> {
    pub fn new(engine: &'a Engine<'a>, doc: &'a Doc<'a>, claim: &'a Claim, table: &'t Table) -> Option<Self> {
        let Kind::Route { method } = &claim.kind else { return None };
        let (readings, company) = (table.readings(&claim.text), Company::default());
        Some(Self {
            engine,
            doc,
            claim,
            method,
            table,
            readings,
            company,
            of_page: company,
            base: Base::Same,
            spelt: OnceLock::new(),
        })
    }

    /// The last segment that is no parameter.
    pub fn word(&self) -> &'a str {
        table::literals(&self.claim.text).next_back().unwrap_or_default()
    }

    fn has_host(&self) -> bool {
        self.doc.text()[..self.claim.start as usize].ends_with(|c: char| c.is_ascii_alphanumeric())
    }

    /// Whether it is written as a request, and so is no folder or slash command.
    pub fn is_explicit(&self) -> bool {
        !self.method.is_empty() || self.has_host()
    }

    /// "GET/POST/DELETE `/users`" sums up a resource, with the routes below it.
    fn is_a_summary(&self) -> bool {
        let same_place = self.doc.claims_in(self.claim.passage).iter().filter(|it| it.start == self.claim.start);
        self.method.is_empty() || same_place.filter(|it| matches!(it.kind, Kind::Route { .. })).count() > 1
    }

    fn accepts(&self, reading: &Reading) -> bool {
        let is_in_step = || reading.base == Base::Same || reading.base == self.base || self.company.held < 3;
        reading.route.takes(self.method)
            && (reading.fit == Fit::Whole || reading.fit == Fit::Below && self.is_a_summary() && is_in_step())
    }

    /// An address with its host is whole, unless the page gives the prefix that it lacks.
    fn lacks_prefix(&self, reading: &Reading) -> bool {
        matches!(&reading.base, Base::Omitted(prefix) if self.has_host() && !self.doc.text().contains(prefix.as_str()))
    }

    pub fn is_served(&self) -> bool {
        self.readings.iter().any(|it| self.accepts(it) && !self.lacks_prefix(it))
    }

    /// Whether it is served only below a prefix that its page never gives as a base, or only without one that it has.
    pub fn is_shifted(&self) -> bool {
        let text = self.doc.text();
        let is_given_alone = |prefix: &str| {
            let ends = |at: usize| {
                !text[at + prefix.len()..].trim_start_matches('/').starts_with(|c: char| c.is_ascii_alphanumeric())
            };
            text.match_indices(prefix).any(|(at, _)| ends(at))
        };
        let is_explained = |it: &Reading| match &it.base {
            Base::Same => true,
            Base::Omitted(prefix) => is_given_alone(prefix),
            Base::Added => text.contains(&format!(" {}", it.route.path)),
        };
        let is_a_path = self.is_explicit() || self.doc.is_about_us(self.claim.context);
        is_a_path && !self.readings.iter().any(|it| self.accepts(it) && is_explained(it))
    }

    /// Whether a route of another commit has just this path.
    pub fn is_exactly_in(&self, table: &Table) -> bool {
        table
            .readings(&self.claim.text)
            .iter()
            .any(|it| it.base == Base::Same && it.fit == Fit::Whole && self.accepts(it))
    }

    /// The route of another commit that bears it out. A lone word ends too many routes to mean one of them.
    pub fn served_in<'o>(&self, table: &'o Table) -> Option<&'o Route> {
        let is_telling = !self.method.is_empty() || table::literals(&self.claim.text).count() > 1;
        let is_meant =
            |it: &Reading| it.base == Base::Same || it.base == self.base || is_telling && it.base != Base::Added;
        let readings = table.readings(&self.claim.text).into_iter();
        let fitting = readings.filter(|it| self.accepts(it) && !self.lacks_prefix(it) && is_meant(it));
        fitting.max_by_key(|it| (it.fit, it.base == Base::Same)).map(|it| it.route)
    }

    /// Whether it is one entry of a list or table of routes. The words beside it then say what it does.
    fn is_an_entry(&self) -> bool {
        let is_early = |it: &Passage| {
            let before = it.pieces.iter().take_while(|piece| piece.range.end <= self.claim.start);
            before.map(|piece| piece.text(self.doc.text()).split_whitespace().count()).sum::<usize>() < 8
        };
        let passage = self.doc.passage(self.claim.passage).filter(|it| it.kind == PassageKind::Row);
        self.company.held > 1 && (self.claim.form == Form::Listed || passage.is_some_and(is_early))
    }

    pub fn subject(&self) -> Subject<'a> {
        Subject { form: if self.is_an_entry() { Form::Listed } else { self.claim.form }, ..self.claim.into() }
    }

    fn shown(&self) -> String {
        format!("{} {}", self.method, self.claim.text).trim_start().into()
    }

    fn prefix(&self) -> &str {
        if let Base::Omitted(prefix) = &self.base { prefix } else { "" }
    }

    /// With the prefix that its neighbours leave out.
    fn whole(&self) -> String {
        format!("{}{}", self.prefix(), self.claim.text)
    }

    /// Today's routes of the same path, which take other methods.
    fn other_methods(&self) -> Vec<&'t Route> {
        let same = self.readings.iter().filter(|it| it.fit == Fit::Whole && !it.route.takes(self.method));
        same.filter(|it| it.base == self.base || it.base == Base::Same).map(|it| it.route).collect()
    }

    fn fault(&self, is_proved_by_time: bool) -> Fault {
        let (path, shown, others) = (&self.claim.text, self.shown(), self.other_methods());
        let Some(first) = others.first() else {
            let message = match is_proved_by_time {
                true => format!("`{shown}` is no longer served"),
                false => format!("no route serves `{shown}`"),
            };
            return Fault::new(message, shown).advice("Give the route that is served, or remove the mention.");
        };
        let methods = others.iter().filter_map(|it| it.method.as_deref()).sorted().dedup().join(", ");
        Fault::new(format!("`{path}` does not take {}", self.method), shown)
            .proof(Evidence::new(format!("it takes {methods}")).at(&first.file, Some(first.line)))
            .advice(format!("Give the method that it takes: {methods}."))
    }

    /// The source files that spell the path, or an end of it, where they declare no route.
    pub fn spelt_in(&self, words: &Words) -> &[(FileId, String)] {
        let spelling = |id: FileId, text: &str| {
            let (lines, declared) = (LazyCell::new(|| Lines::new(text)), self.engine.declared().of_file(id));
            let is_declared =
                |at| declared.all.iter().any(|it| is_routing(it) && it.line.abs_diff(lines.line_of(at)) <= 1);
            let start = std::iter::once_with(|| spelling::start(text, &self.claim.text)).flatten();
            spelling::all(text, &self.claim.text)
                .chain(start)
                .find(|(at, _)| !is_declared(*at))
                .map(|(_, run)| (id, run.to_owned()))
        };
        self.spelt.get_or_init(|| {
            let holders = words.holders(self.word()).filter(|&id| self.engine.is_own_code(id)).take(MOST_FILES_READ);
            holders.filter_map(|id| self.engine.inventory.tree.with_text(id, |text| spelling(id, text)).ok()?).collect()
        })
    }

    fn may_be_in_an_unread_file(&self, joined: &Routes, words: &Words) -> bool {
        words.holders(self.word()).any(|id| joined.unread.contains(&self.engine.inventory.path(id)))
    }

    /// A file that a server may hand out as it is.
    fn is_a_file(&self) -> bool {
        let last = paths::name(&self.claim.text);
        last.contains('.') && self.engine.places.ending(last).next().is_some()
    }

    pub fn removed(&self, loss: &Loss, joined: &Routes, words: &Words) -> Option<Observation> {
        let Loss { commit, before, after } = loss;
        let (old, history, path) = (self.served_in(before)?, &self.engine.history, self.claim.text.as_str());
        let lacks = |table: &Table, route: &Route| !table.routes.iter().any(|it| it.is_same_as(route));
        let added =
            after.routes.iter().filter(|it| lacks(before, it) && !lacks(self.table, it) && it.method == old.method);
        let end = |route: &Route| table::literals(&route.path).next_back().map(str::to_owned);
        let dropped = before.routes.iter().filter(|it| it.file == old.file && lacks(after, it));
        let successor = only(added.clone().filter(|it| it.file == old.file && end(it) == end(old))).or_else(|| {
            only(added.filter(|it| it.file == old.file))
                .filter(|it| dropped.count() == 1 && it.line.abs_diff(old.line) <= 1)
        });
        let mut fault = self.fault(true);
        match successor {
            Some(new) => {
                fault =
                    fault.proof(commit.proves(format!("`{}` became `{}` in {}", old.shown(), new.shown(), new.file)));
                if old.path == path && !path.split('/').chain(new.path.split('/')).any(pattern::is_parameter) {
                    fault = fault.successor(&new.path).repair("correct-fact", self.claim.start, path);
                } else {
                    fault = fault.advice(format!("It is now `{}`.", new.shown()));
                }
            }
            None => fault = fault.proof(commit.proves(format!("`{}` was removed from {}", old.shown(), old.file))),
        }
        // A caller that was left behind spells the path too, so only a new spelling can be a route that we cannot read.
        let is_new = |(id, spelling): &(FileId, String)| {
            let file = self.engine.inventory.path(*id);
            let then = history
                .replacement(file, commit.age + 1)
                .map(|step| step.old.as_deref().and_then(|it| history.text(it)));
            let is_new = then.is_some_and(|text| !text.is_some_and(|it| it.contains(spelling.as_str())));
            paths::extension(file) == paths::extension(&old.file)
                && (is_new || file == old.file || pattern::takes_the_rest(&old.path))
        };
        let is_unread_now = self.spelt_in(words).iter().any(is_new)
            || self.may_be_in_an_unread_file(joined, words)
            || self.table.computed_like(&old.path).any(|it| !before.computed_like(&old.path).contains(it))
            || self.readings.iter().any(|it| {
                it.fit == Fit::Loose
                    && it.route.takes(self.method)
                    && lacks(before, it.route)
                    && it.route.file == old.file
            });
        let first = table::literals(path).next().unwrap_or_default();
        let specificity = match self.is_explicit() || self.company.held > 1 {
            true => Specificity::Exact,
            false if CLAIM_RULES.system_folders.contains(first) || self.engine.skill_names().contains(first) => {
                Specificity::Common
            }
            false => Specificity::Distinctive,
        };
        let found = Observation::missing(fault).change(self.doc.change(commit, self.claim)).specificity(specificity);
        Some(found.company(self.company).sign(Signs::USED_BY_CODE, is_unread_now || self.is_a_file()))
    }

    /// `None` where nothing suggests that it is a route at all.
    pub fn never_served(&self, joined: &Routes, words: &Words) -> Option<Observation> {
        let (whole, text) = (self.whole(), self.claim.text.as_str());
        let segments = pattern::segments(&whole);
        let is_ours =
            |count: usize| !table::is_generic(segments[count - 1]) && self.table.has_below(&segments[..count]);
        let is_below_ours = (1..=segments.len()).any(is_ours);
        // `/api/…` is a route however it is written, and in a guide it is most often the project's own.
        let is_of_the_api = segments.len() > 1
            && segments[0] == "api"
            && self.table.has_below(&segments[..1])
            && self.doc.scope(self.claim.context) >= Scope::Tree;
        if self.table.routes.is_empty()
            || !self.is_explicit() && self.company.held == 0 && !is_below_ours && !is_of_the_api
        {
            return None;
        }
        let is_on_the_page =
            |path: &str| self.doc.page.claims.iter().any(|it| it.text == path) && self.method.is_empty();
        let near = self.table.near(&whole, self.method).into_iter().filter(|_| self.other_methods().is_empty());
        let near = near.filter_map(|(route, path)| Some((route, path.strip_prefix(self.prefix())?.to_owned())));
        let near = only(near.filter(|(_, path)| !is_on_the_page(path)));
        let of_page = Company { missing: self.of_page.missing.saturating_sub(1), ..self.of_page };
        let speaks_of_ours = self.is_explicit() && of_page.held > of_page.missing.max(1);
        let company = if self.company.held < 3 && speaks_of_ours && (is_below_ours || near.is_some()) {
            of_page
        } else {
            self.company
        };
        let mut fault = self.fault(false).maybe(near.as_ref().map(|it| it.1.as_str()));
        fault.proof.extend(
            near.iter().map(|(it, _)| Evidence::new(format!("`{}` is served", it.shown())).at(&it.file, Some(it.line))),
        );
        fault = fault.proof(match company.held {
            0 | 1 => format!(
                "it is not among the {} that the code declares",
                crate::text::counted(self.table.routes.len(), "route")
            ),
            held => format!("{held} of the routes beside it are served"),
        });
        // What is computed must come from the code's own words, unless a library is mounted there.
        let is_mounted = |it: &String| table::literals(it).any(|word| !table::is_generic(word));
        let mut computed = self.table.computed_like(&whole);
        let is_open = computed.any(|it| is_mounted(it) || words.is_held(self.word()))
            || self.may_be_in_an_unread_file(joined, words)
            || joined
                .prefixes
                .iter()
                .filter_map(|it| whole.strip_prefix(it.as_str()))
                .any(|rest| !joined.serving(rest).is_empty())
            || self
                .readings
                .iter()
                .any(|it| it.route.takes(self.method) && (it.fit == Fit::Loose || self.lacks_prefix(it)));
        let is_wrong_method = !self.other_methods().is_empty();
        let is_a_title = self.doc.passage(self.claim.passage).is_some_and(|it| it.kind == PassageKind::Heading);
        let is_planned = self.claim.context.all().intersects(Cues::CREATE | Cues::ADD | Cues::EXAMPLE)
            && !self.is_an_entry()
            && !(is_a_title && speaks_of_ours);
        let is_closed = self.is_explicit() && is_below_ours && !is_planned && !joined.may_serve(&whole);
        let specificity = match is_below_ours && self.is_explicit() {
            true if speaks_of_ours && !is_planned => Specificity::Exact,
            false if company.held < 2 && (!is_of_the_api || is_planned) => Specificity::Common,
            _ => Specificity::Distinctive,
        };
        let found = if is_closed { Observation::unlisted(fault) } else { Observation::missing(fault) };
        // Where the routes are all known, a path that is only spelt in another language is a caller's.
        let may_handle = |(id, spelling): &(FileId, String)| {
            let extension = paths::extension(self.engine.inventory.path(*id));
            let is_a_call = spelling.starts_with(['$', '{'])
                || self.table.routes.iter().all(|it| paths::extension(&it.file) != extension);
            !is_a_call || company.held < 3 || !is_closed && near.is_none()
        };
        let is_a_folder = !self.is_explicit()
            && near.is_none()
            && company.held < company.missing * 2 + 3
            && self.engine.places.ending(text.trim_matches('/')).next().is_some();
        let is_a_librarys = table::literals(text).any(|word| LIBRARIES.route_words.contains(word)) && !is_wrong_method;
        let found = found
            .specificity(specificity)
            .company(company)
            .sign(Signs::THIRD_PARTY, is_a_librarys)
            .sign(
                Signs::PLACEHOLDER,
                near.is_none()
                    && table::literals(text).any(|it| {
                        it.contains(['.', '-']) && is_placeholder(it) || CLAIM_RULES.placeholder_words.contains(it)
                    }),
            )
            .sign(
                Signs::MENTIONED,
                self.is_a_file() || is_a_folder || !is_wrong_method && self.spelt_in(words).iter().any(may_handle),
            )
            .sign(Signs::NOT_CURRENT, self.doc.is_planned(self.claim.passage))
            .sign(Signs::OPEN_SET, is_open)
            .sign(Signs::NEAR_NAME, near.is_some());
        Some(found)
    }
}
