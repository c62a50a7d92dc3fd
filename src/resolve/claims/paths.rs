//! `drift/missing-path`: files and folders that a page says are here.

use rayon::prelude::*;

use super::{
    Engine, Judged, Ruling, Stale, Topic,
    doc::{Audience, Doc, Said},
    line_refs, moved, outside,
    places::{is_generic, is_placeholder, only},
};
use crate::{
    discover::{Entry, FileId, Role, Zone, role},
    extract::markdown::{CLAIM_RULES, Claim, Cues, Form, Kind, words},
    paths,
    resolve::mentions::{self, Found},
    verify::history::Removal,
};

/// A path claim that no exact reading resolves.
struct Doubt<'a> {
    doc: &'a Doc<'a>,
    claim: &'a Claim,
    /// Without leading and trailing marks, below any folder of its diagram.
    path: String,
    /// Each exact reading as `(base, path)`, the likeliest first.
    readings: Vec<(String, String)>,
    /// It resolves as the end of some longer path.
    is_short_form: bool,
    /// Most entries of its diagram resolve.
    in_true_diagram: bool,
}

enum Reading<'a> {
    Found(Option<FileId>),
    Ruled(Ruling),
    Doubtful(Doubt<'a>),
    NoClaim,
}

/// What the tree alone says of the path claims.
#[derive(Default)]
pub struct Read<'a> {
    judged: Vec<Judged>,
    doubts: Vec<Doubt<'a>>,
    /// Each path that resolves to a file, as `(page, file)`.
    pub named: Vec<(FileId, FileId)>,
}

impl Read<'_> {
    /// The missing paths that are worth a search of the older commits.
    pub fn missing(&self, engine: &Engine) -> impl Iterator<Item = String> {
        let doubts =
            self.doubts.iter().filter(|it| !it.is_short_form && it.claim.form != Form::Snippet && it.doc.is_grounded());
        doubts
            .filter_map(|doubt| Some([doubt.anchored(engine)?.0.1.clone(), doubt.doc.file.path.clone()]))
            .flatten()
            .filter(|path| !outside::is_absolute(path))
    }
}

pub fn read<'a>(engine: &Engine, docs: &'a [Doc<'a>]) -> Read<'a> {
    let mut all = Read::default();
    for page in docs.par_iter().map(|doc| read_page(engine, doc)).collect::<Vec<_>>() {
        all.judged.extend(page.judged);
        all.doubts.extend(page.doubts);
        all.named.extend(page.named);
    }
    all
}

pub fn judge(engine: &Engine, Read { mut judged, doubts, .. }: Read) -> Vec<Judged> {
    if doubts.is_empty() || !engine.wants(&[Topic::Path, Topic::Resource]) {
        return judged;
    }
    let in_code = mentions::find(engine.workspace, doubts.iter().flat_map(|doubt| doubt.path.rsplit('/').take(2)));
    let removals: Vec<Option<Removal>> = doubts.par_iter().map(|doubt| doubt.removal(engine)).collect();
    let weigh = |(doubt, removal): (&Doubt, &Option<Removal>)| doubt.weigh_removal(engine, removal.as_ref()?, &in_code);
    let proofs: Vec<Option<bool>> = doubts.par_iter().zip(&removals).map(weigh).collect();
    let stale = removals.iter().zip(&proofs).filter_map(|(removal, proof)| proof.and(removal.as_ref()));
    let mut fates = engine.history.fates(&stale.collect::<Vec<_>>()).into_iter();
    for ((doubt, removal), proof) in doubts.iter().zip(&removals).zip(proofs) {
        let (topic, ruling) = match (removal, proof) {
            (Some(removal), Some(proved)) => {
                let fate = fates.next().unwrap_or_default();
                let (stale, successor) = moved::removed(engine, doubt.doc, removal, &fate, proved);
                (doubt.topic_of(&removal.path), doubt.after_removal(engine, stale, removal, successor))
            }
            _ if doubt.is_short_form => (Topic::Path, Ruling::Holds),
            (Some(_), None) => (Topic::Path, Ruling::Unverifiable),
            _ => doubt.never_existed(engine, &in_code).unwrap_or((Topic::Path, Ruling::Unverifiable)),
        };
        judged.push(doubt.doc.rule_on(doubt.claim, topic, ruling));
    }
    judged
}

fn read_page<'a>(engine: &Engine, doc: &'a Doc<'a>) -> Read<'a> {
    let (mut judged, mut doubts, mut named) = (Vec::new(), Vec::<Doubt>::new(), Vec::new());
    let (mut held, mut missing) = (0, 0);
    let readings: Vec<(&Claim, Reading)> = doc.claims().map(|claim| (claim, read_claim(engine, doc, claim))).collect();
    let resolves =
        |reading: &Reading| matches!(reading, Reading::Found(_) | Reading::Doubtful(Doubt { is_short_form: true, .. }));
    let mut diagrams = Vec::new();
    for run in readings.chunk_by(|a, b| a.0.form == Form::Tree && b.0.form == Form::Tree && b.0.line < a.0.line + 5) {
        let found = run.iter().filter(|(claim, reading)| resolves(reading) && !is_generic(&claim.text)).count();
        let lost =
            run.iter().filter(|(_, reading)| !resolves(reading) && matches!(reading, Reading::Doubtful(_))).count();
        diagrams.extend(std::iter::repeat_n(found >= 2 && found >= lost * 2, run.len()));
    }
    for ((claim, reading), in_true_diagram) in readings.into_iter().zip(diagrams) {
        let tells = words::has_file_extension(&claim.text) && !is_generic(&claim.text);
        held += usize::from(tells && resolves(&reading));
        match reading {
            Reading::Found(file) => {
                judged.push(doc.rule_on(claim, Topic::Path, Ruling::Holds));
                judged.extend(file.and_then(|file| line_refs::judge_claim(engine, doc, claim, file)));
                named.extend(file.filter(|_| claim.form != Form::Tree).map(|file| (doc.id, file)));
            }
            Reading::Ruled(ruling) => {
                let is_bundled = doc.skill.is_some() && matches!(ruling, Ruling::Stale(_));
                judged.push(doc.rule_on(claim, if is_bundled { Topic::Resource } else { Topic::Path }, ruling));
            }
            Reading::Doubtful(doubt) => {
                missing += usize::from(tells && !doubt.is_short_form && doubt.path.contains('/'));
                let file = only(engine.places.ending(&doubt.path)).and_then(|path| engine.workspace.tree.file_id(path));
                judged.extend(file.and_then(|file| line_refs::judge_claim(engine, doc, claim, file)));
                doubts.push(Doubt { in_true_diagram, ..doubt });
            }
            Reading::NoClaim => {}
        }
    }
    let grounded = match doc.audience {
        Audience::Maintainer => missing <= 3 || held * 2 >= missing,
        Audience::Anyone => held >= 2 && held >= missing * 2,
        Audience::Nobody => false,
    };
    doc.grounded.get_or_init(|| grounded);
    Read { judged, doubts, named }
}

fn read_claim<'a>(engine: &Engine, doc: &'a Doc<'a>, claim: &'a Claim) -> Reading<'a> {
    let Kind::Path { base, .. } = &claim.kind else { return Reading::NoClaim };
    let tree = &engine.workspace.tree;
    let mut written = moved::unescape(&claim.text);
    if let Some(inside) = outside::inside_root(engine, &written) {
        written = format!("/{inside}");
    } else if let Some(ruling) = outside::judge(engine, doc, claim, &written) {
        return Reading::Ruled(ruling);
    } else if written.starts_with('/') && !words::has_file_extension(&written) && !written.ends_with('/') {
        // More often a route or a slash command than a folder.
        return Reading::NoClaim;
    }
    let own = written.trim_start_matches("./").trim_matches('/');
    let readings = readings(doc, claim, base, &written);
    // A folder's own guide means its own file, even if one further up has the name.
    let was_beside = || {
        !own.contains('/')
            && doc.file.role == Role::Instruction
            && !doc.folder.is_empty()
            && readings
                .first()
                .is_some_and(|(_, path)| tree.lookup(path) == Entry::Missing && engine.history.removal(path).is_some())
    };
    for (_, path) in &readings {
        match tree.lookup(path) {
            Entry::File(_) if was_beside() => break,
            Entry::File(file) => return Reading::Found(Some(file)),
            Entry::Folder(_) => return Reading::Found(None),
            _ => {}
        }
    }
    let path = match claim.form {
        Form::Tree if base.contains('/') => format!("{}{own}", base.split_once('/').unwrap_or_default().1),
        _ => own.to_owned(),
    };
    let is_module = |path: &str| {
        // `pkg/store.Open` names a member of a package.
        let package = path.rsplit_once('.').filter(|_| !words::has_file_extension(path)).map(|(package, _)| package);
        engine.places.modules(path).next().is_some()
            || package.is_some_and(|it| engine.places.ending(it).next().is_some())
    };
    let below_project = own.split_once('/').filter(|(top, _)| engine.is_project_name(top));
    if is_module(&path) && !words::has_file_extension(&path)
        || below_project.is_some_and(|(_, rest)| tree.lookup(rest) != Entry::Missing)
    {
        return Reading::Found(None);
    }
    let is_short_form = engine.places.ending(&path).next().is_some() || is_module(&path);
    if is_placeholder(&written) && claim.form != Form::Listed && engine.history.removal(own).is_none()
        || is_placeholder(base)
        || base.starts_with(['~', '/'])
        || own.is_empty()
    {
        return Reading::NoClaim;
    }
    let is_made = path.split('/').chain(base.split('/')).any(|part| {
        !part.is_empty() && doc.page.made.binary_search(&part.into()).is_ok() && !engine.is_project_name(part)
    });
    if !is_short_form
        && (is_made || readings.is_empty() || readings.iter().any(|(_, path)| engine.places.may_be_generated(path)))
    {
        return Reading::Ruled(Ruling::Unverifiable);
    }
    Reading::Doubtful(Doubt { doc, claim, path, readings, is_short_form, in_true_diagram: false })
}

/// A page means a path from its own folder or any above it, after or without its `cd`.
fn readings(doc: &Doc, claim: &Claim, base: &str, written: &str) -> Vec<(String, String)> {
    let below_top = base.split_once('/').map_or("", |(_, rest)| rest);
    let prefixes = if claim.form == Form::Tree { vec![base, below_top] } else { vec![base, below_top, ""] };
    let folders = std::iter::once(doc.folder).chain(paths::ancestors(doc.folder));
    let mut readings = Vec::new();
    for (prefix, folder) in prefixes.iter().flat_map(|prefix| folders.clone().map(move |folder| (prefix, folder))) {
        let reading = paths::join(folder, prefix).and_then(|base| Some((paths::join(&base, written)?, base)));
        if let Some((path, base)) = reading.filter(|(path, _)| readings.iter().all(|(_, known)| known != path)) {
            readings.push((base, path));
        }
    }
    readings
}

impl Doubt<'_> {
    fn is_bare(&self) -> bool {
        !self.path.contains('/')
    }

    fn topic_of(&self, path: &str) -> Topic {
        let bundled = self.doc.skill.is_some_and(|skill| paths::below(path, skill).is_some());
        if bundled { Topic::Resource } else { Topic::Path }
    }

    fn removal(&self, engine: &Engine) -> Option<Removal> {
        let is_file =
            words::has_file_extension(&self.path) || !self.path.contains('/') && !self.claim.text.ends_with('/');
        let fits = |removal: &Removal| !(is_file && removal.is_folder);
        let exact = self.readings.iter().filter_map(|(_, path)| engine.history.removal(path)).find(fits);
        if exact.is_some() || self.is_short_form || self.is_bare() && (is_generic(&self.path) || !is_file) {
            return exact;
        }
        let mut removals = engine.history.removals_ending(&self.path);
        removals.retain(|it| {
            fits(it) && !matches!(role::zone_of(&it.path), Zone::Vendored | Zone::TestData | Zone::Example)
        });
        removals.into_iter().min_by_key(|removal| paths::below(&removal.path, self.doc.folder).is_none())
    }

    /// Whether the project's code knows the path, which it then writes, or looks for in its users' projects.
    fn is_known_to_code(&self, engine: &Engine, in_code: &Found) -> bool {
        if CLAIM_RULES.authored_extensions.contains(paths::extension(&self.path))
            && self.doc.audience == Audience::Maintainer
        {
            return false;
        }
        let mut parts = self.path.rsplit('/').take(2).map(|part| &in_code.get(part).code);
        let (by_name, by_folder) = (parts.next(), parts.next());
        let is_telling =
            |text: &str| words::has_file_extension(text) || text.starts_with('.') || text.contains(['-', '_']);
        let holders =
            by_name.into_iter().flatten().filter(|file| by_folder.is_none_or(|it| it.binary_search(file).is_ok()));
        let mut holders = holders.filter(|&&id| {
            let file = &engine.workspace.tree[id];
            file.zone > Zone::Test && file.role != Role::Doc && !paths::name(&file.path).ends_with("ignore")
        });
        if is_telling(paths::name(&self.path)) {
            return holders.next().is_some();
        }
        // Plain words are everywhere, so for a folder the code must spell the path itself.
        let needle = if self.is_bare() { format!("\"{}/", self.path) } else { self.path.clone() };
        holders.take(40).any(|&id| engine.workspace.tree.with_text(id, |text| text.contains(&needle)) == Ok(true))
    }

    /// `Some(true)` if the removal proves the claim stale, `Some(false)` if it makes it suspicious.
    fn weigh_removal(&self, engine: &Engine, removal: &Removal, in_code: &Found) -> Option<bool> {
        let Self { doc, claim, .. } = self;
        let (context, is_ours) = (claim.context, doc.is_about_us(claim.context));
        let is_exact = self.readings.iter().any(|(_, path)| *path == removal.path);
        let is_beside = self.readings.first().is_some_and(|(_, path)| *path == removal.path);
        let is_vague = self.is_bare() && (is_generic(&self.path) || removal.is_folder);
        let is_literal = matches!(claim.form, Form::Run | Form::Tree) || claim.text.starts_with("./");
        let said = doc.said_before(&removal.commit, claim.line, &claim.text);
        let still_named =
            || engine.places.ending(&self.path).any(|it| paths::below(it, paths::parent(&removal.path)).is_some());
        if self.is_short_form
            && (said < Said::Name
                || !is_beside && self.is_bare()
                || !is_literal && self.is_bare() && (is_vague && doc.folder.is_empty() || still_named()))
            || is_vague && !(is_beside && (is_ours || self.in_true_diagram || is_literal && doc.is_grounded()))
            || claim.form == Form::Tree && !is_exact && self.is_bare()
            || self.is_known_to_code(engine, in_code) && !(is_ours && is_exact && !self.is_bare() && said >= Said::Name)
        {
            return None;
        }
        if self.is_bare() && context.sentence.contains(Cues::EXAMPLE) && !is_beside
            || !is_exact && !is_ours && !doc.is_grounded() && doc.file.role != Role::Skill && claim.form != Form::Tree
        {
            return None;
        }
        let is_nearby =
            paths::below(&removal.path, doc.skill.unwrap_or_default()).is_some() && claim.form != Form::Snippet;
        if !is_ours && (self.is_bare() && !is_exact && !is_nearby || removal.is_folder && claim.text.starts_with('/')) {
            return None;
        }
        let doubting = Cues::ELSEWHERE | Cues::QUOTED | Cues::OPTIONAL;
        let is_telling = !self.is_bare() && !is_generic(&self.path);
        let is_plain =
            !context.near().intersects(Cues::HEDGES) && !context.headings.intersects(Cues::PAST | Cues::ELSEWHERE);
        let describes_us = is_ours || doc.is_grounded() || is_telling && is_exact || doc.file.role == Role::Skill;
        match said {
            _ if context.sentence.contains(Cues::PAST) && (said != Said::Line || doc.is_memory()) => None,
            Said::Line if context.sentence.intersects(doubting | Cues::PAST) => {
                (is_telling && is_exact).then_some(false)
            }
            Said::Line | Said::Name if context.near().intersects(Cues::ELSEWHERE) && !is_telling => None,
            Said::Line => {
                Some(describes_us || !self.is_bare() && is_exact || is_plain && is_exact && !is_generic(&self.path))
            }
            Said::Name if !context.sentence.intersects(Cues::HEDGES) => {
                Some(describes_us && !context.near().contains(Cues::PAST))
            }
            Said::Name => None,
            _ if is_vague || claim.form == Form::Snippet && !is_telling => None,
            _ if is_plain => {
                Some(describes_us && (is_telling || is_ours) && !context.headings.intersects(Cues::HEDGES))
            }
            _ => (doc.is_memory() && !context.sentence.intersects(Cues::HEDGES)).then_some(true),
        }
    }

    /// The first reading whose top folder exists, and whether its own folder does too.
    fn anchored(&self, engine: &Engine) -> Option<(&(String, String), bool)> {
        let tree = &engine.workspace.tree;
        let top = self.path.split('/').next().filter(|_| !self.is_bare());
        // A folder in between is a likely base only if it is a package, or the page itself leads there.
        let is_base = |base: &str| {
            let is_package = || engine.workspace.project.manifests.iter().any(|it| it.folder == base);
            base.is_empty()
                || paths::below(self.doc.folder, base).is_none_or(str::is_empty)
                || self.doc.skill == Some(base)
                || is_package()
        };
        let has_folder =
            |(base, path): &&(String, String)| top.is_some() && is_base(base) && tree.is_folder(paths::parent(path));
        let has_top = |(base, _): &&(String, String)| {
            top.and_then(|top| paths::join(base, top)).is_some_and(|it| is_base(base) && tree.is_folder(&it))
        };
        let in_diagram = self.readings.iter().find(|(base, _)| self.in_true_diagram && tree.is_folder(base));
        let strong = self.readings.iter().find(has_folder).or(in_diagram).map(|reading| (reading, true));
        strong.or_else(|| {
            self.readings.iter().find(has_top).filter(|_| self.claim.form != Form::Tree).map(|it| (it, false))
        })
    }

    /// Judges by the text alone a path of which history knows nothing.
    fn never_existed(&self, engine: &Engine, in_code: &Found) -> Option<(Topic, Ruling)> {
        let Self { doc, claim, path, .. } = self;
        let is_file = words::has_file_extension(path);
        if let Some((missing, real)) =
            self.readings.iter().find_map(|(_, it)| Some((it, engine.places.in_other_case(it)?)))
        {
            let is_sure = doc.is_grounded()
                && (is_file && !self.is_bare()
                    || claim.form == Form::Run
                    || !is_generic(path) && is_file && claim.form != Form::Prose);
            let stale = Stale::new(true, format!("`{missing}` differs in letter case from the real path"), missing)
                .evidence(format!("the tree has `{real}`"));
            let is_plain =
                !claim.context.sentence.intersects(Cues::HEDGES) && (claim.form != Form::Tree || self.in_true_diagram);
            return (is_sure && is_plain).then(|| {
                (self.topic_of(missing), self.with_successor(stale, missing, Some((real.into(), "rewrite-path"))))
            });
        }
        let is_built = path
            .split('/')
            .any(|part| CLAIM_RULES.built_folders.contains(part) && !engine.workspace.tree.is_folder(part));
        let hedges = if doc.is_memory() { claim.context.sentence } else { claim.context.all() };
        if hedges.intersects(Cues::HEDGES)
            || claim.form == Form::Snippet
            || is_built
            || is_placeholder(path)
            || path.starts_with(['.', '_']) && self.is_bare()
            || !is_file && !claim.text.ends_with('/')
            || self.is_known_to_code(engine, in_code)
        {
            return None;
        }
        // The top folder may be what the repository is called elsewhere.
        if path.split_once('/').is_some_and(|(top, rest)| {
            rest.contains('/')
                && !engine.workspace.tree.is_folder(top)
                && engine.workspace.tree.lookup(rest) != Entry::Missing
        }) {
            return None;
        }
        let (is_ours, is_run) = (doc.is_about_us(claim.context), claim.form == Form::Run);
        let bundled = doc
            .skill
            .filter(|skill| outside::is_bundled(path, claim.form, |it| engine.workspace.tree.is_folder(it), skill));
        let bundled = bundled.and_then(|skill| self.readings.iter().find(|(base, _)| base == skill));
        let ((_, missing), has_folder) = match (bundled, self.anchored(engine)) {
            (Some(reading), _) => {
                (reading, engine.workspace.tree.is_folder(paths::parent(&reading.1)) || path.starts_with("reference"))
            }
            (_, Some(anchored)) => anchored,
            _ if claim.form == Form::Tree || is_generic(path) && self.is_bare() => return None,
            _ if is_run || is_ours && is_file && matches!(claim.form, Form::Listed | Form::Span) => {
                (self.readings.last()?, false)
            }
            _ => return None,
        };
        let successor = moved::likely_place(engine, missing);
        if bundled.is_none()
            && (!doc.is_grounded() && !(is_run && is_ours) || claim.form == Form::Argument && successor.is_none())
        {
            return None;
        }
        let is_firm = is_ours
            || is_run && (doc.skill.is_some() || paths::stem(&doc.file.path) == "README")
            || bundled.is_some()
            || successor.is_some()
            || self.in_true_diagram;
        let is_placed = has_folder || is_ours && !self.is_bare() && (successor.is_some() || is_run);
        let mut stale = Stale::new(
            is_placed && is_firm && (is_file || is_ours),
            format!("`{missing}` does not exist"),
            engine.places.first_missing(missing),
        )
        .evidence(match engine.history.gap() {
            None => "nothing in the tree or in its history has this path".into(),
            Some(gap) => format!("nothing in the tree has this path; whether it once did is unknown, as {gap}"),
        })
        .advice("Correct the path, or remove the mention.");
        if let Some((place, _)) = &successor {
            stale = stale.evidence(format!("the only file like it is `{place}`"));
        }
        Some((self.topic_of(missing), self.with_successor(stale, missing, successor)))
    }

    fn after_removal(
        &self,
        engine: &Engine,
        stale: Stale,
        removal: &Removal,
        successor: Option<moved::Successor>,
    ) -> Ruling {
        let Some((place, fix)) = successor else { return stale.into() };
        // A line that names the new place too is telling of the move.
        let line = self.doc.lines().get(self.claim.line).replacen(self.claim.text.as_str(), "", 1);
        if place.contains('/')
            && line.contains(&place)
            && self.doc.said_before(&removal.commit, self.claim.line, &place) <= Said::Unknown
            && self.doc.said_before(&removal.commit, self.claim.line, &self.claim.text) != Said::Line
        {
            return Ruling::Unverifiable;
        }
        if self.readings.iter().any(|(_, path)| *path == removal.path) {
            return self.with_successor(stale, &removal.path, Some((place, fix)));
        }
        match engine.history.removals_ending(&self.path).len() {
            ..=1 => self.with_successor(
                stale,
                &removal.path,
                Some((place, if self.is_bare() { "correct-fact" } else { fix })),
            ),
            _ => stale.advice(format!("Several files had this name; one of them is now `{place}`.")).into(),
        }
    }

    /// Spells the new place from the base that the page used for the old.
    fn with_successor(&self, stale: Stale, old: &str, successor: Option<moved::Successor>) -> Ruling {
        let Some((place, fix)) = successor else { return stale.into() };
        let Claim { text, form, start, .. } = self.claim;
        let exact = self.readings.iter().find(|(_, path)| path == old).map(|(base, _)| base.as_str());
        let own = moved::unescape(text);
        let implied = old.strip_suffix(own.trim_matches('/')).map(|base| base.trim_end_matches('/'));
        let base = exact.or(implied.filter(|base| paths::below(&place, base).is_some())).unwrap_or_default();
        if self.is_bare()
            && paths::name(&place) == self.path
            && !matches!(form, Form::Run | Form::Tree | Form::Argument)
            && !text.contains('/')
        {
            return Ruling::Holds;
        }
        let new = match outside::is_absolute(text) && !old.ends_with(own.trim_matches('/')) {
            true => text.replacen(old, &place, 1).to_string(),
            false => moved::respell(text, base, &place),
        };
        // A diagram shows a move by its shape, and an odd character could mean something to Markdown or a shell.
        let fits = match form {
            Form::Tree => paths::parent(old) == paths::parent(&place),
            Form::Span | Form::Listed => words::is_path(&new) || !new.contains(['`', '|', '\n', '/', '.']),
            _ => new.chars().all(|c| c.is_alphanumeric() || "/\\._-~".contains(c)),
        };
        match fits {
            true => stale.successor(new).repair(fix, *start, text).into(),
            false => stale.successor(place.clone()).advice(format!("It is now at `{place}`.")).into(),
        }
    }
}
