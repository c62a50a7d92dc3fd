//! Each way to read a path, held against the tree as it is.

use super::{Missing, patterns, setting};
use crate::{
    extract::page::{CLAIM_RULES, Claim, Form, Kind, words},
    paths,
    resolve::claims::{
        Engine,
        company::{self, Match},
        doc::Doc,
        line_refs, moved, outside,
        places::{is_generic, is_placeholder, only},
    },
    role::{self, Role, Zone},
    statement::{Company, Observation, Scope, Signs, Statement, Topic},
    tree::{Entry, FileId},
};

/// What the tree alone says of one page's paths.
#[derive(Default)]
pub struct Read<'a> {
    pub statements: Vec<Statement>,
    pub missing: Vec<Missing<'a>>,
    /// The files that the page points its reader to.
    pub named: Vec<FileId>,
}

enum Reading<'a> {
    Found(Option<FileId>),
    /// It leads out of the tree, or is a pattern that matches nothing.
    Settled(Observation),
    Missing(Missing<'a>),
}

impl Reading<'_> {
    fn resolves(&self) -> bool {
        matches!(self, Self::Found(_) | Self::Missing(Missing { is_short_form: true, .. }))
    }
}

pub fn read_page<'a>(engine: &Engine<'a>, doc: &'a Doc<'a>) -> Read<'a> {
    let readings = doc.claims().filter_map(|claim| Some((claim, read_claim(engine, doc, claim)?)));
    let readings: Vec<(&Claim, Reading)> = readings.collect();
    let telling =
        readings.iter().filter(|(claim, _)| words::has_file_extension(&claim.text) && !is_generic(&claim.text));
    // A page that gets the folders right describes this tree, however many of its files it gets wrong.
    let is_astray = |it: &Missing| !it.is_bare() && !it.anchored(engine).is_some_and(|(_, has_folder)| has_folder);
    let astray = telling
        .clone()
        .filter(|(_, it)| matches!(it, Reading::Missing(missing) if !it.resolves() && is_astray(missing)));
    // A skill's own files are there in any project.
    let is_bundled = |path: &str| doc.bundles(path);
    let is_of_the_tree = |reading: &Reading| match reading {
        Reading::Found(Some(file)) => !is_bundled(engine.inventory.path(*file)),
        Reading::Missing(it) => it.is_short_form && !engine.places.ending(&it.path).any(is_bundled),
        _ => reading.resolves(),
    };
    doc.path_counts.get_or_init(|| (telling.clone().filter(|(_, it)| is_of_the_tree(it)).count(), astray.count()));

    let matched = |reading: &Reading| match reading {
        _ if reading.resolves() => Match::In(vec![()]),
        Reading::Missing(_) => Match::Missing,
        _ => Match::Other,
    };
    let subjects: Vec<_> = readings.iter().map(|(claim, reading)| ((*claim).into(), 0, matched(reading))).collect();
    let (mut read, placed) = (Read::default(), among_exact_entries(engine, doc, &readings));
    for (index, ((claim, reading), (company, _))) in readings.into_iter().zip(company::of(doc, &subjects)).enumerate() {
        let file = match reading {
            Reading::Found(file) => {
                read.statements.push(doc.state(claim, Topic::Path, Observation::holds()));
                read.named.extend(file.filter(|_| claim.form != Form::Tree));
                file
            }
            Reading::Settled(found) => {
                let is_absolute = outside::is_absolute(&claim.text);
                let is_bundled = doc.skill.is_some() && found.fault.is_some() && !is_absolute;
                let mut statement = doc.state(claim, if is_bundled { Topic::Resource } else { Topic::Path }, found);
                // The home's own instructions are the guide to this machine.
                if is_absolute && outside::describes_this_machine(doc) {
                    statement.evidence.scope = Scope::Project;
                }
                read.statements.push(statement);
                None
            }
            Reading::Missing(missing) => {
                let file = only(engine.places.ending(&missing.path)).and_then(|it| engine.inventory.tree.file_id(it));
                let tree = &engine.inventory.tree;
                let has_folder = missing.readings.iter().any(|(_, path)| tree.is_folder(paths::parent(path)));
                // What lies below a missing folder is in no company of its own.
                let company = if claim.form == Form::Tree && !has_folder { Company::default() } else { company };
                let is_short_form = missing.is_short_form && !(has_folder && placed.get(index) == Some(&true));
                read.missing.push(Missing { company, is_short_form, ..missing });
                file
            }
        };
        read.statements.extend(file.and_then(|file| line_refs::of_claim(engine, doc, claim, file)));
    }
    read
}

/// For each path, whether a diagram or a list puts it in a folder, and its other entries lie just where they are put.
fn among_exact_entries(engine: &Engine, doc: &Doc, readings: &[(&Claim, Reading)]) -> Vec<bool> {
    // A list often names what lies deeper in its folder.
    let is_deeper = |it: &Missing| {
        it.setting.is_some_and(|folder| engine.places.ending(&it.path).any(|path| paths::below(path, folder).is_some()))
    };
    let is_doubted =
        |it: &Reading| matches!(it, Reading::Missing(it) if it.is_short_form && it.is_set_out() && !is_deeper(it));
    if !readings.iter().any(|(_, it)| is_doubted(it)) {
        return Vec::new();
    }
    let matched = |reading: &Reading| match reading {
        Reading::Found(_) => Match::In(vec![()]),
        Reading::Missing(it) if is_deeper(it) => Match::Other,
        Reading::Missing(_) => Match::Missing,
        Reading::Settled(_) => Match::Other,
    };
    let subjects: Vec<_> = readings.iter().map(|(claim, reading)| ((*claim).into(), 0, matched(reading))).collect();
    let companies = readings.iter().zip(company::of(doc, &subjects));
    companies.map(|((_, reading), (it, _))| is_doubted(reading) && it.held > 2 + 2 * it.missing).collect()
}

/// `None` for a word that names no one path.
fn read_claim<'a>(engine: &Engine<'a>, doc: &'a Doc<'a>, claim: &'a Claim) -> Option<Reading<'a>> {
    let Kind::Path { base, lines } = &claim.kind else { return None };
    let tree = &engine.inventory.tree;
    // `bin/run tests/a.rb` is a command, and no path with a space in it.
    if claim.text.split_once(' ').is_some_and(|(program, _)| tree.file_id(program).is_some()) {
        return None;
    }
    // Of a pattern, only the folder above its first wildcard is checked.
    let spelled = match claim.text.find(['*', '{']) {
        Some(wildcard) => &claim.text[..=claim.text[..wildcard].rfind('/')?],
        None => claim.text.as_str(),
    };
    // A bundler gives `@/` to the folder of the source.
    let mut written = moved::unescape(spelled.strip_prefix("@/").unwrap_or(spelled));
    let top = written.strip_prefix('/').and_then(|it| it.split_once('/')).map(|(top, _)| top);
    if let Some(inside) = outside::inside_root(engine, &written) {
        written = format!("/{inside}");
    } else if let Some(found) = outside::observe(engine, doc, claim, &written) {
        return Some(Reading::Settled(found));
    } else if written.starts_with('/') && !words::has_file_extension(&written) && !written.ends_with('/') {
        // More often a route or a slash command than a folder.
        return None;
    } else if top.is_some_and(|top| CLAIM_RULES.system_folders.contains(top) && !tree.is_folder(top)) {
        return Some(Reading::Settled(Observation::unknown(Signs::OUT_OF_SIGHT)));
    }
    let own = written.trim_start_matches("./").trim_matches('/');
    if own.is_empty()
        || is_placeholder(base)
            && !tree.is_folder(base.trim_end_matches('/'))
            && base.contains(['<', '{', '[', '$', '?'])
        || base.starts_with(['~', '/'])
    {
        return None;
    }
    let mut readings = readings(doc, claim, base, &written);
    let is_relative = base.is_empty() && !written.starts_with(['/', '.']);
    let is_in_doubt = || lines.is_some() || readings.first().is_none_or(|it| tree.lookup(&it.1) == Entry::Missing);
    let setting = (is_relative && is_in_doubt()).then(|| setting::folder_of(engine, doc, claim, own)).flatten();
    readings.splice(0..0, setting.map(|folder| (folder.to_owned(), format!("{folder}/{own}"))));
    // A folder's own guide means its own file, even if one further up has the name.
    let was_beside = || {
        let is_gone = |path: &str| tree.lookup(path) == Entry::Missing && engine.history.removal(path).is_some();
        let is_guide = doc.file.role == Role::Instruction && !doc.folder.is_empty();
        !own.contains('/') && is_guide && readings.first().is_some_and(|(_, path)| is_gone(path))
    };
    for (_, path) in &readings {
        match tree.lookup(path) {
            Entry::File(_) if was_beside() => break,
            Entry::File(file) => return Some(Reading::Found(Some(file))),
            Entry::Folder(folder) => {
                let unmatched = patterns::unmatched(engine, doc, claim, &folder)
                    .or_else(|| patterns::missing_choice(engine, doc, claim, &folder));
                return Some(unmatched.map_or(Reading::Found(None), Reading::Settled));
            }
            _ => {}
        }
    }
    if claim.form == Form::Tree && readings.iter().any(|(_, path)| goes_on_after_a_space(engine, doc, claim, path)) {
        return Some(Reading::Found(None));
    }
    if readings.is_empty() || readings.iter().any(|(_, path)| tree.lookup(path) == Entry::Opaque) {
        return Some(Reading::Settled(Observation::unknown(Signs::OUT_OF_SIGHT)));
    }
    let path = match base.split_once('/') {
        Some((_, below_top)) if claim.form == Form::Tree => format!("{below_top}{own}"),
        _ => own.to_owned(),
    };
    let below_project = own.split_once('/').filter(|(top, _)| engine.is_project_name(top));
    if below_project.is_some_and(|(_, rest)| matches!(tree.lookup(rest), Entry::File(_) | Entry::Folder(_))) {
        return Some(Reading::Found(None));
    }
    // `pkg/store.Open` names a member of a package.
    let package =
        path.rsplit_once('.').filter(|(package, _)| !words::has_file_extension(&path) && package.contains('/'));
    let places = &engine.places;
    let mut longer =
        places.ending(&path).chain(places.modules(&path)).chain(package.into_iter().flat_map(|it| places.ending(it.0)));
    // A copy among the tests' data does not make a page right.
    let is_short_form = longer.any(|it| {
        role::zone_of(it) > Zone::TestData || paths::below(it, doc.folder).is_some_and(|_| !doc.folder.is_empty())
    });
    drop(longer);
    let company = Company::default();
    Some(Reading::Missing(Missing { doc, claim, written: spelled, path, readings, is_short_form, setting, company }))
}

/// A diagram's entry is read up to its first space, and `Install Acme.command` has one.
fn goes_on_after_a_space(engine: &Engine, doc: &Doc, claim: &Claim, path: &str) -> bool {
    let rest = doc.lines().get(claim.line).split_once(claim.text.as_str()).map_or("", |it| it.1);
    let rest =
        rest.split("  ").next().and_then(|it| it.split(" #").next()).unwrap_or_default().trim_end_matches([' ', '/']);
    rest.starts_with(' ')
        && matches!(engine.inventory.tree.lookup(&format!("{path}{rest}")), Entry::File(_) | Entry::Folder(_))
}

/// A page means a path from its own folder or any above it, after or without its `cd`.
fn readings(doc: &Doc, claim: &Claim, base: &str, written: &str) -> Vec<(String, String)> {
    let below_top = base.split_once('/').map_or("", |(_, rest)| rest);
    let prefixes = if claim.form == Form::Tree { vec![base, below_top] } else { vec![base, below_top, ""] };
    // In a folder's own guide, a path that climbs starts from that folder.
    let is_from_here = written.starts_with("../")
        && doc.file.role == Role::Instruction
        && base.is_empty()
        && matches!(claim.form, Form::Span | Form::Listed)
        && !doc.folder.starts_with('.');
    let folders = paths::lineage(doc.folder).take(if is_from_here { 1 } else { usize::MAX });
    let mut readings = Vec::new();
    for (prefix, folder) in prefixes.iter().flat_map(|prefix| folders.clone().map(move |folder| (prefix, folder))) {
        let reading = paths::join(folder, prefix).and_then(|base| Some((paths::join(&base, written)?, base)));
        if let Some((path, base)) = reading.filter(|(path, _)| readings.iter().all(|(_, known)| known != path)) {
            readings.push((base, path));
        }
    }
    readings
}
