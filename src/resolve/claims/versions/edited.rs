//! A version whose owner the page names in its own way, or not at all. It is the one that a manifest, a workflow or a
//! constant had when the line was written.

use itertools::Itertools;
use rayon::prelude::*;

use super::{respelled, wording::Stated};
use crate::{
    extract::{
        declarations::{Kind, files},
        page::{CLAIM_RULES, Claim, Cues, Form, GroupKind, Kind as Said},
        usage,
        versions::numbers,
    },
    paths,
    resolve::claims::{
        Engine,
        doc::Doc,
        quantities::{self, Edit, Figure, Numeral, Source, Tokens, WORDS},
    },
    role::Zone,
    statement::{Fault, Observation, Scope, Signs, Specificity, Statement, Topic},
    text,
};

/// Of the files that may give a version, this many are read, the nearest to the root first.
const MOST_FILES: usize = 60;

pub struct Sources<'a> {
    engine: &'a Engine<'a>,
    all: Vec<Source<'a>>,
}

impl<'a> Sources<'a> {
    pub fn new(engine: &'a Engine<'a>) -> Self {
        let (tree, declared) = (&engine.inventory.tree, engine.declared());
        let is_named_so = |path: &str| {
            let name = paths::name(path).to_lowercase();
            WORDS.version_files.iter().any(|it| name.contains(it.as_str())) && !name.ends_with(".md")
        };
        let listing = tree.iter().filter(|(id, file)| {
            files::lists_dependencies(&file.path)
                || is_named_so(&file.path)
                || declared.of_file(*id).of_kind(Kind::Dependency).next().is_some()
        });
        let constants = ["version", "appversion"].into_iter().flat_map(|it| declared.like(it));
        let constants = constants.filter(|it| it.kind == Kind::Constant && it.value.is_some()).map(|it| it.file);
        let files =
            listing.map(|it| it.0).chain(constants).filter(|&id| tree[id].zone == Zone::Own && !tree[id].outside);
        let files = files.unique().sorted_by_key(|&id| tree[id].path.matches('/').count());
        Self { engine, all: files.filter_map(|id| Source::new(engine, id)).take(MOST_FILES).collect() }
    }

    /// Whether a line gives the project's own version.
    fn is_own(&self, source: &Source<'a>, edit: &Edit) -> bool {
        let pinned = self.engine.declared().of_file(source.file).of_kind(Kind::Dependency);
        let owners: Vec<_> =
            pinned.filter(|it| it.value.as_deref().is_some_and(|it| it.contains(edit.now.text))).collect();
        let mut words = text::name_words(edit.now.before).peekable();
        owners.iter().any(|it| it.owner == "self")
            || owners.is_empty() && words.peek().is_some() && words.all(|it| WORDS.own_version_words.contains(&it))
            || paths::name(edit.path).eq_ignore_ascii_case("version")
    }
}

/// The words by which code may know what the page says a version is of.
fn names(text: &str) -> Vec<String> {
    let words = text::name_words(text).filter(|it| it.len() > 1 && it.is_ascii() && it.contains(char::is_alphabetic));
    words
        .filter(|it| !WORDS.own_version_words.contains(it) && !WORDS.stop_words.contains(it))
        .map(|it| super::canonical(&it))
        .collect()
}

fn is_in_a_name(c: char) -> bool {
    c.is_alphanumeric() || "._:-@".contains(c)
}

/// The version that a token is, with any letters ahead of it: `v1.2.3`, `go1.22.0`, `1.2.3-beta`.
fn version_in(token: &str) -> Option<&str> {
    let rest = token.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let digits = quantities::leading_number(rest);
    let is_whole = matches!(rest[digits.len()..].chars().next(), None | Some('-' | '.'));
    (is_whole && (1..=2).contains(&digits.split('-').next()?.matches('.').count()))
        .then(|| &token[..token.len() - rest.len() + digits.len()])
}

/// `is_settled` tells of a page's offset whether the manifests have already answered for the version there.
pub fn gather<'a>(
    engine: &'a Engine<'a>,
    docs: &'a [Doc<'a>],
    is_settled: impl Fn(&Doc, u32) -> bool + Sync,
) -> Vec<Statement> {
    let is_read = |doc: &&Doc| doc.file.tracked && doc.scope(Default::default()) >= Scope::Tree;
    let (docs, sources): (Vec<&Doc>, _) = (docs.iter().filter(is_read).collect(), std::sync::OnceLock::new());
    let read = |&doc: &&'a Doc<'a>| {
        let mut statements = Vec::new();
        for (index, passage) in quantities::passages(doc) {
            let is_output = passage.group.is_some_and(|it| {
                matches!(&doc.page.groups[it as usize].kind, GroupKind::Code { language } if CLAIM_RULES.sample_languages.contains(language.as_str()))
            });
            let bytes = &doc.text().as_bytes()[passage.range.start as usize..passage.range.end as usize];
            if is_output
                || !bytes.windows(3).any(|it| it[1] == b'.' && it[0].is_ascii_digit() && it[2].is_ascii_digit())
            {
                continue;
            }
            let tokens = Tokens::new(doc, index);
            for at in 0..tokens.len() {
                let Some(version) = version_in(tokens.text(at)) else { continue };
                let subject = doc.subject_in(index, version);
                if !is_settled(doc, subject.start)
                    && tokens.text(at + 1) != "%"
                    && !tokens.before(at, 1).starts_with("--")
                {
                    let beside = tokens[..at].iter().rfind(|it| it.is_word()).map_or("", |it| it.text);
                    let found = observe(
                        sources.get_or_init(|| Sources::new(engine)),
                        &Figure::new(doc, subject, beside),
                        beside,
                    );
                    statements.extend(found.map(|found| doc.state(subject, Topic::Version, found)));
                }
            }
        }
        statements
    };
    docs.par_iter().flat_map_iter(read).collect()
}

fn observe<'a>(sources: &Sources<'a>, figure: &Figure<'a>, beside: &str) -> Option<Observation> {
    let (doc, subject) = (figure.doc, figure.subject);
    let (given, age) = (numbers(subject.text), sources.all.first().and_then(|_| figure.written())?);
    let digits = subject.text.trim_start_matches(char::is_alphabetic);
    let admits = |text: &str| match digits.contains('-') {
        true => text == digits,
        false => text.contains('.') && numbers(text).starts_with(&given),
    };
    let (before, _) = doc.around(subject);
    // A short number may be any amount, unless its name stands just ahead of it.
    let is_telling = given.len() > 2 || digits != subject.text;
    let mut said =
        names(if is_telling { &before[before.ceil_char_boundary(before.len().saturating_sub(80))..] } else { beside });
    said.extend([beside.to_lowercase(), subject.text[..subject.text.len() - digits.len()].to_lowercase()]);
    said.retain(|it| !WORDS.default_words.contains(it));
    let is_named = |it: &Numeral| {
        let above = if names(it.before).is_empty() { it.above } else { "" };
        names(it.before).iter().chain(&names(above)).any(|word| said.contains(word))
    };
    // Another package may have kept the version that the page gives.
    let is_kept = |source: &Source| source.today(digits).iter().any(|it| admits(it.text) && is_named(it));
    let edits =
        sources.all.iter().flat_map(|it| it.edits((age, digits), admits).into_iter().map(move |edit| (it, edit)));
    let edits: Vec<(bool, Edit)> = edits.map(|(source, edit)| (sources.is_own(source, &edit), edit)).collect();
    // Each plugin or sample in the depths of the tree has a version of its own.
    let is_anothers = |edit: &Edit| {
        let folder = paths::parent(edit.path);
        folder.contains('/')
            && paths::below(doc.folder, folder).is_none()
            && !usage::is_source(edit.path)
            && !doc.folder.is_empty()
    };
    let edits: Vec<(bool, Edit)> = edits.into_iter().filter(|(is_own, edit)| !(*is_own && is_anothers(edit))).collect();
    // After the project's name, it is a release of the project, whatever else is named after that.
    let named =
        edits.iter().find(|(is_own, edit)| !is_own && is_named(&edit.now) && !sources.engine.is_project_name(beside));
    let (is_own, edit) = named.or_else(|| edits.iter().min_by_key(|it| !it.0).filter(|_| given.len() > 2))?;
    if sources.all.iter().any(is_kept) {
        return None;
    }
    let claim = Claim {
        kind: Said::Version { of: beside.into() },
        text: subject.text.into(),
        start: subject.start,
        line: subject.line,
        form: subject.form,
        context: subject.context,
        passage: subject.passage,
    };
    let (stated, now) = (Stated::new(doc, &claim, beside), numbers(edit.now.text));
    let (is_kept_up, is_in_code) = (figure.was_kept_up(), subject.form == Form::Snippet);
    let is_minimum = stated.is_minimum() || stated.is_open_ended();
    // What stands under "New in v2.1" is of that release.
    let heading = doc.passage(subject.passage).and_then(|it| it.heading).map(|it| &doc.page.headings[it as usize]);
    let is_of_a_release = heading.is_some_and(|it| {
        (it.level > 1 || it.line == subject.line)
            && it.text.split(' ').any(|it| it.starts_with('v') && version_in(it).is_some())
    });
    // A release of the project's own most often dates a feature.
    let is_current = match is_own {
        true => {
            !is_minimum
                && doc.skill.is_none()
                && !subject.context.sentence.contains(Cues::EXAMPLE)
                && (is_kept_up && !is_of_a_release
                    || stated.is_called_current()
                    || is_in_code && stated.names_project(sources.engine)
                    || !is_in_code && stated.is_a_byline(sources.engine))
        }
        false => {
            !is_of_a_release
                && stated.is_given_as_current(beside, edit.now.text, now[0], false)
                && !stated.is_one_of_several()
                && (is_kept_up || named.is_some() || stated.is_called_current())
        }
    };
    let mut parts =
        edit.now.above.split(|c: char| !is_in_a_name(c)).chain(edit.now.before.split(|c: char| !is_in_a_name(c)));
    let title = match parts.rfind(|it| !names(it).is_empty()) {
        Some(name) if !is_own => format!("`{}`", name.trim_end_matches([':', '-'])),
        _ => "the version".into(),
    };
    let mut fault = Fault::new(
        format!("{title} is `{}` in `{}`, not {}", edit.now.text, edit.path, subject.text),
        format!("{title} {}", subject.text),
    );
    fault.proof.extend(edit.proof());
    let is_agreed = edits.iter().all(|it| it.1.now.text == edit.now.text || named.is_some() && !is_named(&it.1.now));
    let fault = if is_agreed {
        respelled(fault, &claim, edit.now.text)
    } else {
        fault.advice("Give the version that it has now.")
    };
    let is_firm = match is_own {
        true => !is_in_code,
        false => (is_kept_up || !is_in_code && named.is_some()) && !is_minimum,
    };
    let found = Observation::contradicted(fault).change(figure.change(&edit.commit));
    Some(
        found.specificity(Specificity::Distinctive).sign(Signs::NOT_CURRENT, !is_current).sign(Signs::SLIGHT, !is_firm),
    )
}
