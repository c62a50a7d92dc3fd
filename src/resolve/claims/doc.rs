//! One page under judgement: whom it is for, and what it said in the past.

use std::sync::OnceLock;

use super::{
    Engine, Judged, Ruling, Topic,
    records::{is_record, is_withdrawn, name_words, tells_of_a_day},
};
use crate::{
    discover::{File, FileId, Role, Zone, memory::Standing},
    extract::markdown::{Claim, Context, Cues, Form, Kind, Page, Word},
    finding::Verdict,
    paths,
    text::Lines,
    verify::history::{Commit, Versions},
};

/// Whose project a page speaks of, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Instructions, memory and contributors' guides: this one.
    Maintainer,
    /// Manuals and skills: this one or the reader's.
    Anyone,
    /// Files in the user's home, which every project loads: none in particular.
    Nobody,
}

/// How a claim stood in its page just before some commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Said {
    NotYet,
    /// Git has no record of the page.
    Unknown,
    /// The page had the name, in other words.
    Name,
    /// The page had this very line.
    Line,
}

pub struct Doc<'a> {
    pub id: FileId,
    pub file: &'a File,
    pub page: &'a Page,
    /// Where in the tree its relative paths start.
    pub folder: &'a str,
    pub audience: Audience,
    pub standing: Option<&'a Standing>,
    /// It tells of the past or of a plan, and makes no claim about today.
    pub is_record: bool,
    /// The folder of the skill that it belongs to, as reports spell it.
    pub skill: Option<&'a str>,
    /// Enough of its paths resolve here to show that it describes this tree.
    pub grounded: OnceLock<bool>,
    engine: &'a Engine<'a>,
    versions: OnceLock<Versions<'a>>,
    lines: OnceLock<Lines<'a>>,
}

const GUIDE_WORDS: [&str; 10] = [
    "contributing",
    "development",
    "developing",
    "developer",
    "hacking",
    "architecture",
    "testing",
    "releasing",
    "maintainers",
    "security",
];

impl<'a> Doc<'a> {
    /// `None` for a file that is no page, or whose text belongs to another tree.
    pub fn new(engine: &'a Engine<'a>, id: FileId) -> Option<Self> {
        let workspace = engine.workspace;
        let (file, page, standing) = (&workspace.tree[id], workspace.page(id)?, workspace.memory.standing(id));
        let is_memory = file.role == Role::Memory;
        let describes_its_folder = file.role == Role::Instruction || paths::stem(&file.path) == "README";
        let borrowed = match file.zone {
            Zone::Vendored | Zone::TestData => true,
            Zone::Template => !(describes_its_folder && paths::name(paths::parent(&file.path)).starts_with("template")),
            // A folder of the tests with a licence of its own is a copy of somebody's helper.
            Zone::Test => paths::ancestors(&file.path).any(|folder| {
                !folder.is_empty()
                    && ["LICENSE", "LICENSE.md"]
                        .iter()
                        .any(|it| workspace.tree.file_id(&format!("{folder}/{it}")).is_some())
            }),
            _ => false,
        };
        if borrowed && !is_memory || !engine.session.covers(&file.path) {
            return None;
        }
        let skill = paths::ancestors(&file.path)
            .find(|folder| !folder.is_empty() && workspace.tree.file_id(&format!("{folder}/SKILL.md")).is_some());
        let is_guide = file.path.split('/').flat_map(name_words).any(|word| GUIDE_WORDS.contains(&word.as_str()));
        let audience = match file.role {
            Role::Memory if standing.is_some_and(|it| it.foreign) => Audience::Nobody,
            Role::Memory => Audience::Maintainer,
            _ if file.outside => Audience::Nobody,
            _ if skill.is_some() || file.zone == Zone::Example => Audience::Anyone,
            Role::Instruction => Audience::Maintainer,
            Role::Doc if is_guide => Audience::Maintainer,
            _ => Audience::Anyone,
        };
        Some(Self {
            id,
            file,
            page,
            folder: if file.outside { "" } else { paths::parent(&file.path) },
            audience,
            standing,
            is_record: standing.map_or_else(
                || !is_memory && is_record(file, page),
                |it| it.past || workspace.text(id).is_some_and(is_withdrawn) && !it.index,
            ),
            skill,
            grounded: OnceLock::new(),
            engine,
            versions: OnceLock::new(),
            lines: OnceLock::new(),
        })
    }

    pub fn is_readme(&self) -> bool {
        paths::name(&self.file.path).to_lowercase().starts_with("readme") && self.file.zone != Zone::Example
    }

    pub fn is_memory(&self) -> bool {
        self.file.role == Role::Memory
    }

    /// The claims that it makes about today.
    pub fn claims(&self) -> impl Iterator<Item = &'a Claim> {
        let claims = if self.is_record { &[][..] } else { &self.page.claims };
        // What a memory has under any heading is recalled as true.
        claims.iter().filter(|claim| self.is_memory() || !claim.context.headings.contains(Cues::RECORD))
    }

    /// Its commands, each with the folder that `cd` has led to.
    pub fn commands(&self) -> impl Iterator<Item = (&'a Claim, &'a str, &'a [Word])> {
        self.claims().filter(|_| self.audience != Audience::Nobody).filter_map(|claim| match &claim.kind {
            Kind::Command { base, words } => Some((claim, base.as_str(), &words[..])),
            _ => None,
        })
    }

    pub fn rule_on_word(&self, word: &Word, topic: Topic, ruling: impl Into<Ruling>) -> Judged {
        self.rule(topic, self.lines().line_of(word.start as usize), word.start, &word.text, ruling)
    }

    /// Whether history proves stale a name that a commit took away (`Some(true)`), or leaves it suspicious.
    /// `is_ours` says that the name can only be this project's.
    pub fn weigh_loss(&self, commit: &Commit, claim: &Claim, name: &str, is_ours: bool) -> Option<bool> {
        let context = claim.context;
        // What follows a listed name describes it, and says nothing of whether it exists.
        let is_listed = claim.form == Form::Listed;
        let hedges = if is_listed { Cues::PAST | Cues::EXAMPLE } else { Cues::HEDGES };
        let is_plain = !context.near().intersects(hedges) && !context.headings.intersects(Cues::PAST | Cues::CREATE);
        match self.said_before(commit, claim.line, name) {
            _ if self.is_memory() => (!context.sentence.intersects(Cues::HEDGES - Cues::OPTIONAL)).then_some(is_ours),
            Said::Line if context.sentence.contains(Cues::GONE) || context.sentence.contains(Cues::QUOTED) => {
                is_ours.then_some(false)
            }
            Said::Line => Some(is_ours && !(claim.form == Form::Span && context.sentence.contains(Cues::EXAMPLE))),
            Said::Name if !(context.near() | context.headings).contains(Cues::PAST) => Some(is_ours),
            Said::Unknown | Said::NotYet if is_plain && is_ours => Some(
                self.is_about_us(context) && claim.form != Form::Snippet
                    || is_listed && context.all().contains(Cues::PARAMETERS),
            ),
            _ => None,
        }
    }

    pub fn is_grounded(&self) -> bool {
        self.grounded.get().is_some_and(|grounded| *grounded)
    }

    /// Whether a passage tells how to work on this project, and not how to use it.
    pub fn is_about_us(&self, context: Context) -> bool {
        let by_role = match self.audience {
            Audience::Maintainer => true,
            Audience::Anyone => self.is_readme() && context.headings.contains(Cues::DEVELOP),
            Audience::Nobody => false,
        };
        by_role && !context.all().contains(Cues::ELSEWHERE)
    }

    pub fn lines(&self) -> &Lines<'a> {
        self.lines.get_or_init(|| Lines::new(self.engine.workspace.tree.text(self.id).unwrap_or_default()))
    }

    pub fn versions(&self) -> &Versions<'a> {
        self.versions.get_or_init(|| self.engine.history.versions(&self.file.path))
    }

    pub fn said_before(&self, commit: &Commit, line: u32, subject: &str) -> Said {
        if !self.file.tracked {
            return if self.file.modified.is_some_and(|it| it < commit.time) { Said::Line } else { Said::Unknown };
        }
        let (versions, index) = (self.versions(), self.versions().index_at(commit.age + 1));
        match versions.text(index) {
            Some(_) if versions.has_line(index, self.lines().get(line)) => Said::Line,
            Some(text) if memchr::memmem::find(text.as_bytes(), subject.as_bytes()).is_some() => Said::Name,
            None if index < versions.count() => Said::Unknown,
            _ => Said::NotYet,
        }
    }

    /// The age of the commit since which the page has held this text.
    pub fn written(&self, text: &str) -> Option<u64> {
        let versions = self.versions();
        let finder = memchr::memmem::Finder::new(text);
        versions.since(|version| finder.find(version.as_bytes()).is_some()).map(|index| versions.age(index))
    }

    pub fn rule(&self, topic: Topic, line: u32, start: u32, subject: &str, ruling: impl Into<Ruling>) -> Judged {
        let mut ruling = ruling.into();
        if let Ruling::Stale(stale) = &mut ruling {
            stale.column = self.lines().column_of(start as usize);
            let is_log =
                self.standing.is_some_and(|it| it.daily) || self.is_memory() && tells_of_a_day(self.lines().get(line));
            // A stray page that goes into the code's detail is more often notes on one change than a manual.
            let in_manual = self.file.path.split('/').next().is_some_and(|top| top.starts_with("doc"))
                || !self.file.path.contains('/');
            let is_stray = self.file.role == Role::Doc
                && self.audience == Audience::Anyone
                && self.skill.is_none()
                && !self.is_readme()
                && !in_manual;
            let is_buried = self.file.path.matches('/').count() > 2 && !matches!(topic, Topic::Link | Topic::Anchor);
            if is_log || is_stray && (matches!(topic, Topic::Symbol | Topic::Signature | Topic::Line) || is_buried) {
                stale.verdict = Verdict::Suspicious;
            }
            stale
                .repair
                .take_if(|_| is_log || self.standing.is_some_and(|it| !it.editable) || self.is_linked_heading(line));
        }
        Judged { file: self.id, line, start, subject: subject.into(), topic, ruling }
    }

    /// An edit to such a line would change its anchor, and break the link.
    fn is_linked_heading(&self, line: u32) -> bool {
        let Ok(index) = self.page.headings.binary_search_by_key(&line, |heading| heading.line) else { return false };
        let Some(anchors) = self.engine.anchors(self.id) else { return false };
        let mut links = self.engine.workspace.facts.iter().flat_map(|facts| &facts.page).flat_map(|page| &page.links);
        links.any(|link| {
            link.target.split_once('#').is_some_and(|(_, it)| anchors.leads_to(&super::links::decode(it), index))
        })
    }

    pub fn rule_on(&self, claim: &Claim, topic: Topic, ruling: impl Into<Ruling>) -> Judged {
        self.rule(topic, claim.line, claim.start, &claim.text, ruling)
    }
}
