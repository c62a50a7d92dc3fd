//! Stated versions, held against the manifests or the installed program.

mod badges;
mod edited;
pub mod implied;
mod wording;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::wording::Stated;
use super::{Engine, declared::Item, doc::Doc, places::is_generic, quantities::leading_number};
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        page::{CLAIM_RULES, Claim, Cues, Form, Kind as Said},
        versions::{Requirement, numbers},
    },
    paths,
    role::Role,
    statement::{Fault, Observation, Signs, Specificity, State, Statement, Topic},
    tree::FileId,
    verify::environment,
};

/// What one file says of one thing's version.
struct Pin<'a> {
    item: Item<'a>,
    folder: &'a str,
    text: &'a str,
    requirement: Requirement,
    lowest: [u64; 3],
    is_in_a_manifest: bool,
    is_implied: bool,
}

/// One spelling for `Node.js`, `nodejs` and `node`, or for `Tailwind` and `tailwindcss`.
fn canonical(name: &str) -> String {
    let name = name.to_lowercase().replace('_', "-");
    let name = name.trim_end_matches('@').trim_end_matches(".js");
    CLAIM_RULES.version_names.get(name).map_or(name, String::as_str).into()
}

fn requirement(it: &Declaration) -> Option<Requirement> {
    Requirement::parse(if it.owner == "runtime" { &it.name } else { &it.owner }, it.value.as_deref()?)
}

fn pins<'a>(engine: &'a Engine, implied: &'a [(FileId, Declaration)]) -> FxHashMap<String, Vec<Pin<'a>>> {
    let mut pins: FxHashMap<String, Vec<Pin>> = FxHashMap::default();
    for (file, entry) in engine.inventory.tree.iter() {
        let implied = implied.iter().filter(|it| it.0 == file).map(|it| (&it.1, true));
        let declared = engine.declared().of_file(file).of_kind(Kind::Dependency).map(|it| (it, false));
        for (declaration, is_implied) in declared.chain(implied) {
            let Some(requirement) = requirement(declaration) else { continue };
            let Some(lowest) = requirement.lowest() else { continue };
            let name = declaration.name.as_str();
            let name = name.rsplit_once("/v").filter(|(_, major)| major.parse::<u32>().is_ok()).map_or(name, |it| it.0);
            // A module, an artifact or an image goes by its last part, unless many end so.
            let last = name
                .rsplit(['/', ':'])
                .next()
                .filter(|it| !is_generic(it) && (!name.starts_with('@') || declaration.owner == "self"));
            let item = Item { file, is_own: entry.zone == crate::role::Zone::Own, declaration };
            let (folder, text) = (paths::parent(&entry.path), declaration.value.as_deref().unwrap_or_default());
            pins.entry(canonical(last.unwrap_or(name))).or_default().push(Pin {
                item,
                folder,
                text,
                requirement,
                lowest,
                is_implied,
                is_in_a_manifest: !entry
                    .path
                    .split('/')
                    .any(|part| part.starts_with('.') || part.starts_with("rust-toolchain") || part == "mise.toml"),
            });
        }
    }
    pins
}

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let implied = implied::floors(engine);
    let (pins, by_word) = (pins(engine, &implied), std::sync::OnceLock::new());
    let state = |doc: &'a Doc<'a>, claim: &'a Claim| {
        let Said::Version { of } = &claim.kind else { return None };
        let name = canonical(of);
        // "Acme core (v1.2.3)" gives the project's own version.
        let titled = || {
            let line = doc.lines().get(claim.line);
            let mut words =
                line.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|it| engine.is_project_name(it));
            pins.get(&canonical(words.next().filter(|_| line.contains(&format!("({})", claim.text)))?))
        };
        let is_release = claim.text.starts_with('v') && doc.file.role == Role::Instruction;
        let known = pins.get(&name).or_else(|| pins.get(paths::name(&name))).or_else(|| is_release.then(titled)?);
        let known = known.filter(|_| doc.is_in_project());
        let stated = || Stated::new(doc, claim, of);
        let found = against_machine(engine, doc, of, stated, known.is_some())
            .or_else(|| against_pins(engine, known?.iter(), &stated()));
        let found =
            found.or_else(|| by_any_word(engine, by_word.get_or_init(|| index_by_word(engine, &pins)), &stated()));
        Some(doc.state(claim, Topic::Version, found?))
    };
    let mut statements: Vec<Statement> =
        docs.par_iter().flat_map_iter(|doc| doc.claims().filter_map(move |claim| state(doc, claim))).collect();
    let of_badge = |doc: &Doc, link| {
        let (claim, is_minimum) = badges::read(link)?;
        let Said::Version { of } = &claim.kind else { return None };
        let found =
            against_pins(engine, pins.get(&canonical(of))?.iter(), &Stated::of_badge(doc, &claim, of, is_minimum))?;
        Some(doc.state(&claim, Topic::Version, found))
    };
    for doc in docs.iter().filter(|doc| doc.is_readme() && doc.kind.is_checked() && doc.is_in_project()) {
        statements.extend(doc.page.links.iter().filter_map(|link| of_badge(doc, link)));
    }
    let place = |it: &Statement| (it.file, it.start);
    let is_answered = |it: &&Statement| it.evidence.found.state == State::Holds || it.fault().is_some();
    let answered: FxHashSet<_> = statements.iter().filter(is_answered).map(place).collect();
    let edited = edited::gather(engine, docs, |doc, start| answered.contains(&(doc.id, start)));
    let proved: FxHashSet<_> = edited.iter().filter(|it| it.fault().is_some()).map(place).collect();
    statements.retain(|it| !proved.contains(&place(it)));
    statements.extend(edited.into_iter().filter(|it| it.fault().is_some()));
    statements
}

/// Each dependency, under each telling word of its name.
fn index_by_word<'p>(
    engine: &Engine,
    pins: &'p FxHashMap<String, Vec<Pin<'p>>>,
) -> FxHashMap<String, Vec<&'p Pin<'p>>> {
    let mut index: FxHashMap<String, Vec<&Pin>> = FxHashMap::default();
    for pin in pins.values().flatten().filter(|pin| pin.item.is_own && pin.item.owner != "self") {
        let words = crate::text::name_words(&pin.item.name)
            .filter(|word| word.len() > 2 && !is_generic(word) && !engine.is_part_of_its_name(word));
        words.for_each(|word| index.entry(word).or_default().push(pin));
    }
    index
}

/// A page may call a dependency what it likes, as in "Spring Boot 3.2". It means the one that shares most words with
/// the passage, if that had this very version while the line stood.
fn by_any_word<'p>(
    engine: &Engine,
    index: &FxHashMap<String, Vec<&'p Pin<'p>>>,
    stated: &Stated,
) -> Option<Observation> {
    const MOST_TRIED: usize = 3;
    let before = Some(stated.doc.around(stated.claim.into()).0)
        .filter(|_| stated.numbers.len() > 1 && stated.doc.is_in_project())?;
    let words: std::collections::BTreeSet<String> = crate::text::name_words(&before).collect();
    let mut named: Vec<&Pin> = words.iter().filter_map(|word| index.get(word)).flatten().copied().collect();
    named.sort_by_key(|pin| (&pin.item.name, pin.item.file));
    let mut alike: Vec<&[&Pin]> =
        named.chunk_by(|a, b| a.item.name == b.item.name && a.item.file == b.item.file).collect();
    alike.sort_by_key(|shared| std::cmp::Reverse(shared.len()));
    let is_borne_out = named.iter().any(|pin| pin.bears_out(stated));
    // Of several packages that the words fit as well, none gives the successor.
    let best = alike.iter().take_while(|it| it.len() == alike[0].len());
    let is_agreed = best.map(|it| it[0].lowest).all_equal();
    let tried = alike.into_iter().take(MOST_TRIED).filter(|_| !is_borne_out);
    let mut found =
        tried.filter_map(|it| against_pins(engine, std::iter::once(it[0]), stated)).find(|it| it.change.is_some())?;
    found.fault.as_mut()?.repair.take_if(|_| !is_agreed);
    Some(found)
}

/// Offers the stated version with the real one's numbers, at the same precision and with the same marks.
fn respelled(fault: Fault, claim: &Claim, real: &str) -> Fault {
    let figure = |text| leading_number(str::trim_start_matches(text, |c: char| !c.is_ascii_digit()));
    let (written, real) = (figure(&claim.text), figure(real));
    let new = match numbers(written).len() {
        3 => real.into(),
        places => numbers(real).iter().take(places).join("."),
    };
    let fault = fault.successor(claim.text.replacen(written, &new, 1));
    // A snapshot is the release to come, and a page most often gives the last.
    if new.ends_with("SNAPSHOT") { fault } else { fault.repair("correct-fact", claim.start, &claim.text) }
}

fn against_machine<'s, 'd: 's>(
    engine: &Engine,
    doc: &Doc,
    name: &str,
    stated: impl Fn() -> Stated<'s, 'd>,
    is_pinned: bool,
) -> Option<Observation> {
    environment::commands_of(name).filter(|_| doc.is_memory() && !engine.session.settings.options.no_home)?;
    let stated = stated();
    let (claim, line) = (stated.claim, doc.lines().get(stated.claim.line));
    let of_machine = Some(CLAIM_RULES.phrases.this_machine.is_in(line)).filter(|&it| it || !is_pinned)?;
    let is_here = !CLAIM_RULES.phrases.deployment.is_in(line);
    let Some(installed) = is_here.then(|| environment::installed_version(engine.session, name)).flatten() else {
        return Some(Observation::unknown(Signs::OUT_OF_SIGHT));
    };
    let real = numbers(&installed.version);
    if real.starts_with(&stated.numbers)
        || stated.numbers.starts_with(&real)
        || stated.is_minimum() && real >= stated.numbers
    {
        return Some(Observation::holds());
    }
    let message = format!("{name} is {} on this machine, not {}", installed.version, claim.text);
    let fault = Fault::new(message, format!("installed {name} {}", claim.text)).proof(format!(
        "`{}` gives version {}",
        installed.path.display(),
        installed.version
    ));
    Some(
        Observation::contradicted(respelled(fault, claim, &installed.version))
            .sign(Signs::SLIGHT, !of_machine && stated.numbers.len() == 1),
    )
}

impl Pin<'_> {
    fn is_toolchain(&self) -> bool {
        self.item.owner == "runtime"
            || self.item.owner == "tool" && matches!(self.item.name.as_str(), "pnpm" | "yarn" | "npm")
    }

    /// Whether nothing older will do: it is a range, or a manifest's toolchain, and not what one machine happens to run.
    fn is_range(&self) -> bool {
        self.text.starts_with(['>', '^', '~']) || self.item.owner == "runtime" && self.is_in_a_manifest
    }

    /// "At least 18" is true of a project that is developed on 22, unless its manifest demands more.
    fn bears_out(&self, stated: &Stated) -> bool {
        let is_floor = self.is_range() && (self.is_toolchain() || stated.before.trim_end().ends_with(">="))
            || stated.is_said_of("packageManager");
        let meets_minimum = stated.is_minimum() && !is_floor && self.lowest[..] >= stated.numbers[..];
        // "Tauri 2.0" names a generation.
        self.requirement.admits(&stated.claim.text)
            || meets_minimum
            || !self.is_toolchain() && stated.numbers == [self.lowest[0], 0]
    }
}

fn against_pins<'p>(
    engine: &Engine,
    pins: impl Iterator<Item = &'p Pin<'p>> + Clone,
    stated: &Stated,
) -> Option<Observation> {
    let Stated { doc, claim, ref numbers, .. } = *stated;
    let encloses = |pin: &&Pin| paths::below(doc.folder, pin.folder).is_some();
    // Where no manifest above the page asks for a toolchain, those of the packages below it speak for the project.
    let is_a_site = |pin: &Pin| pin.folder.split('/').any(|it| CLAIM_RULES.content_folders.contains(it));
    let is_a_floor = |pin: &&Pin| pin.is_toolchain() && pin.is_range() && pin.item.is_own && !is_a_site(pin);
    let is_left_to_packages = !pins.clone().any(|it| is_a_floor(&it) && encloses(&it));
    let is_above = |pin: &&Pin| {
        encloses(pin) || is_left_to_packages && is_a_floor(pin) && paths::below(pin.folder, doc.folder).is_some()
    };
    // A manifest says more than a workflow or an image does.
    let rank = |pin: &&Pin| {
        (
            pin.item.owner == "self",
            pin.item.owner == "image",
            !(stated.is_minimum() && pin.is_range() && is_above(pin)),
            pin.folder.starts_with('.'),
            !is_above(pin),
            std::cmp::Reverse(pin.folder.len()),
        )
    };
    let rivals = || pins.clone().filter(|pin| is_above(pin) || pin.item.is_own);
    let pin = rivals().filter(|pin| is_above(pin) || pin.item.owner != "self").min_by_key(rank)?;
    // A floor in the manifest stands, whatever else is run.
    let is_floor = pin.is_toolchain() && pin.is_range() && stated.is_minimum() && is_above(&pin);
    if rivals().any(|it| it.bears_out(stated) && (!is_floor || it.is_range() && is_above(&it))) {
        return Some(Observation::holds());
    }
    let (path, name) = (engine.inventory.path(pin.item.file), canonical(paths::name(&pin.item.name)));
    let digits = claim.text.trim_matches(|c: char| !c.is_ascii_digit());
    // Each of several versions is offered as one that will do, which none below a floor does.
    let is_refused = pin.is_toolchain() && pin.is_range() && is_above(&pin) && pin.lowest[..] > numbers[..];
    let is_current = stated.is_given_as_current(&name, pin.text, pin.lowest[0], pin.is_toolchain())
        && (is_refused && stated.is_required() || !stated.is_one_of_several());
    let said_so = |then: &Declarations| {
        let same = then.of_kind(Kind::Dependency).filter(|it| it.name == pin.item.name && it.owner == pin.item.owner);
        same.filter_map(|it| requirement(it)?.lowest()).any(|lowest| lowest.starts_with(numbers))
    };
    let ending =
        is_current.then(|| doc.ending(claim, (path, digits.split('.').next().unwrap_or_default()), said_so)).flatten();
    let message = match pin.is_implied {
        true => format!("`{path}` needs {name} `{}`, not {}", pin.text, claim.text),
        false => format!("{name} is `{}` in `{path}`, not {}", pin.text, claim.text),
    };
    let mut fault = Fault::new(message, format!("{name} {digits}"));
    fault.proof.extend(ending.iter().map(|it| it.commit.proves(format!("it moved on from {digits}"))));
    let fault = fault.proof(engine.declared().evidence(
        pin.item,
        format!("{} `{}`", if pin.is_implied { "this line needs" } else { "the project asks for" }, pin.text),
    ));
    let was_right = ending.is_some();
    let (about_us, is_front_page) =
        (doc.is_about_us(claim.context), doc.is_readme() || doc.file.role == Role::Instruction);
    // A README deeper than the manifest may be that of a tool that was copied in.
    let is_its_floor =
        is_floor && (was_right || paths::below(pin.folder, doc.folder).is_some() || pin.folder == doc.folder);
    let is_needed = about_us || is_its_floor || stated.is_required() || claim.context.headings.contains(Cues::DEVELOP);
    let is_ours = about_us
        || is_floor && was_right
        || is_front_page && (pin.is_toolchain() || was_right || claim.context.headings.contains(Cues::DEVELOP));
    let is_anothers = !was_right
        && (claim.form == Form::Snippet || !is_above(&pin) && doc.is_readme() && !doc.folder.is_empty())
        || !is_above(&pin) && doc.skill.is_some();
    // A table of settings gives the release that added each.
    let is_a_release =
        pin.item.owner == "self" && (!was_right || stated.is_in_a_row() && !doc.file.role.is_agent_file());
    let is_meant = (is_ours || was_right && stated.is_minimum() && pin.is_toolchain())
        && (is_needed || stated.is_minimum())
        && !is_anothers;
    // A patch release, or one that the stated range takes in, may be the page's own rounding, unless it was exact.
    let is_minor = numbers.len() > 2
        && pin.lowest.starts_with(&numbers[..2])
        && (!pin.is_toolchain() && !was_right || stated.is_minimum())
        || !pin.is_toolchain() && pin.lowest[0] == numbers[0] && stated.before.ends_with('^');
    let is_firm = is_ours
        && (stated.is_minimum() || !pin.is_implied)
        && is_needed
        && stated.is_outright(&name)
        && (was_right || is_above(&pin) && pin.item.owner != "image")
        && (pin.item.owner != "self" || doc.file.role.is_agent_file());
    let lowest = pin.lowest.iter().join(".");
    let mut fault = respelled(
        fault,
        claim,
        if pin.text.contains(&format!("{lowest}-")) {
            pin.text.split([' ', ',']).next().unwrap_or(&lowest)
        } else {
            &lowest
        },
    );
    // What a file or a dependency needs is a bound on the least version, and may not be it.
    fault.repair.take_if(|_| pin.is_implied);
    let found = Observation::contradicted(fault)
        .change(ending.map(|it| it.change))
        .specificity(if is_meant { Specificity::Exact } else { Specificity::Common })
        .sign(Signs::NOT_CURRENT, !is_current || is_a_release)
        .sign(Signs::SLIGHT, is_minor || !is_firm || stated.is_minimum() && !pin.is_range() && !was_right);
    Some(found)
}
