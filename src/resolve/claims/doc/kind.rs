//! Whether a page, or a section of one, describes today. A record shows in its form and history; a name only hints.

use super::Doc;
use crate::{
    extract::page::{CLAIM_RULES, Cues, words},
    paths,
    role::{self, Role, Zone},
    statement::PageKind,
};

pub fn path_words(name: &str) -> impl Iterator<Item = String> {
    name.split(['/', '-', '_', '.', ' ']).map(str::to_lowercase)
}

/// By its name: hidden, and neither the forge's nor an agent's.
pub fn is_a_tools_folder(name: &str) -> bool {
    name.starts_with('.') && name != ".github" && !role::FILE_RULES.is_agent_name(name)
}

fn plain(text: &str) -> String {
    text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase()
}

/// A heading such as `2026-03-02`, `v1.4.0` or `[1.4.0] - 2026-03-02` opens an entry of a log.
fn opens_an_entry(heading: &str) -> bool {
    let heading = heading.trim_start_matches(|c: char| !c.is_alphanumeric());
    let first = heading.trim_start_matches("Version ").split([' ', ']']).next().unwrap_or_default();
    let numbers =
        first.trim_start_matches('v').split('.').take_while(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    // `1.2.3 Scope` is a numbered chapter.
    let is_release = numbers.count() >= 2 && (first.starts_with('v') || first == heading.trim_end_matches(']'));
    let is_revision = CLAIM_RULES.phrases.revised.is_in(heading);
    is_release || words::has_date(heading) && !is_revision
}

impl Doc<'_> {
    pub(super) fn find_kind(&self) -> PageKind {
        let (settings, path) = (&self.engine.session.settings, self.file.path.as_str());
        match self.standing {
            _ if settings.is_record(path) => PageKind::DeclaredRecord,
            _ if settings.is_living(path) => PageKind::Living,
            Some(standing) if standing.past || !standing.index && self.is_withdrawn() => PageKind::Record,
            // A dated note that a team has committed, and that no agent loads by itself.
            Some(standing) if self.file.tracked && !standing.daily && words::has_date(path) => PageKind::Record,
            Some(_) => PageKind::Living,
            None if self.is_copy() => PageKind::Copy,
            None if self.lies_among_records() => PageKind::Record,
            None if self.file.role.is_agent_file() => PageKind::Living,
            None => self.kind_by_form(),
        }
    }

    fn kind_by_form(&self) -> PageKind {
        let (path, headings) = (self.file.path.as_str(), &self.page.headings);
        let entries = headings.iter().filter(|it| opens_an_entry(&it.text)).count();
        let is_log = entries >= 2 && entries * 4 >= headings.len() && !self.is_readme();
        let stem = paths::stem(path);
        let is_changelog = CLAIM_RULES.changelog_names.contains(stem)
            || path_words(stem).any(|word| CLAIM_RULES.changelog_names.contains(&word));
        let is_of_a_release = stem
            .split(['-', '_', ' '])
            .any(|word| word.matches('.').count() > usize::from(!word.starts_with('v')) && opens_an_entry(word));
        if self.page.dated || words::has_date(path) || is_of_a_release || is_log || is_changelog {
            return PageKind::Record;
        }
        let outline = headings.iter().filter(|it| {
            it.level <= 2 && CLAIM_RULES.record_headings.contains(&plain(&it.text))
                || CLAIM_RULES.phrases.work_heading.is_in(&it.text)
        });
        let outline = if self.is_readme() { 0 } else { outline.count() };
        let is_named_so = self.own_folders().chain([stem.to_lowercase()]).any(|name| {
            path_words(&name).any(|word| CLAIM_RULES.notes_words.contains(&word))
                || CLAIM_RULES.notes_words.iter().any(|word| !word.is_ascii() && name.contains(word))
        });
        let is_about_one_change = outline >= 2
            || self.is_a_work_item()
            || self.has_a_records_title()
            || is_named_so && (outline == 1 || self.tracks_progress() || self.has_a_plans_headings());
        match (is_about_one_change, is_named_so) {
            // A few later touches are most often a formatter's, or a rename across the tree.
            (true, _) if is_named_so && outline >= 2 || self.later_edits() <= 2 => PageKind::Record,
            // A tool keeps its cards and tasks in a hidden folder of its own.
            (false, false) if self.is_in_a_tools_folder() => PageKind::Worklog,
            (false, false) => PageKind::Living,
            (true, _) => PageKind::Worklog,
            (false, true) => PageKind::Notes,
        }
    }

    fn is_in_a_tools_folder(&self) -> bool {
        let Some((top, below)) = self.file.path.split_once('/') else { return false };
        is_a_tools_folder(top) && below.contains('/') && !self.is_readme() && self.skill.is_none()
    }

    /// "Cache migration plan", but not "Plans".
    fn has_a_records_title(&self) -> bool {
        let Some(title) = self.page.headings.first().filter(|it| it.level == 1 && !self.is_readme()) else {
            return false;
        };
        let (words, head) = (&CLAIM_RULES.record_title_words, title.text.split([':', '(']).next().unwrap_or_default());
        let last = head.split_whitespace().skip(usize::from(head == title.text)).last();
        last.is_some_and(|word| words.contains(&plain(word)))
            || words.iter().any(|word| !word.is_ascii() && head.trim().ends_with(word) && head.trim() != word)
    }

    /// Whether its path or its title numbers it as a piece of work: `epic_01/backend.md`, "Story 1-3".
    fn is_a_work_item(&self) -> bool {
        let title = self.page.headings.first().filter(|it| it.level == 1).map_or("", |it| &it.text);
        let is_numbered = |text: &str| {
            let words: Vec<String> = path_words(&text.replace('#', " ")).filter(|it| !it.is_empty()).collect();
            words.iter().enumerate().any(|(at, word)| {
                let noun = word.trim_end_matches(|c: char| c.is_ascii_digit());
                let has_number = noun.len() < word.len()
                    || words.get(at + 1).is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
                has_number && CLAIM_RULES.work_items.contains(noun)
            })
        };
        // `T-031-rename.md`, or `42-rename.md` among tasks.
        let name = paths::name(&self.file.path).trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '-');
        let is_among_work = self.own_folders().any(|it| CLAIM_RULES.work_items.contains(it.trim_end_matches('s')));
        let digits = name.bytes().take_while(u8::is_ascii_digit).count();
        let has_a_prefix = paths::name(&self.file.path).len() > name.len();
        let has_an_id = is_among_work && digits > 0 || has_a_prefix && digits > 2 && name.starts_with('0');
        !self.is_readme() && (has_an_id || is_numbered(&self.file.path) || is_numbered(title))
    }

    /// "Current problems", "Proposed design", "Phase 1".
    fn has_a_plans_headings(&self) -> bool {
        self.page.headings.iter().filter(|it| CLAIM_RULES.phrases.plan_heading.is_in(&it.text)).nth(1).is_some()
    }

    /// Whether it ticks off tasks, or tells what was done.
    fn tracks_progress(&self) -> bool {
        const LEAST: usize = 3;
        let with = |cue: Cues| self.page.passages.iter().filter(|it| it.context.sentence.contains(cue)).count();
        // Any long page has a few sentences in the past tense.
        let tells_a_story = with(Cues::STORY) >= LEAST.max(self.page.passages.len() / 6);
        with(Cues::TASK) >= LEAST || tells_a_story || self.text().matches('✅').nth(LEAST - 1).is_some()
    }

    /// In lower case. A skill called `plan` is live, and so is all that it holds.
    fn own_folders(&self) -> impl Iterator<Item = String> {
        let folders = paths::parent(&self.file.path).split('/').map(|it| it.trim_start_matches('.').to_lowercase());
        folders.take_while(|folder| folder != "skills" && !CLAIM_RULES.prompt_folders.contains(folder))
    }

    fn lies_among_records(&self) -> bool {
        if self.file.role.is_agent_file() {
            return self.own_folders().any(|folder| CLAIM_RULES.archive_folders.contains(&folder));
        }
        let is_listed =
            |word: &str| CLAIM_RULES.record_folders.contains(word) || CLAIM_RULES.archive_folders.contains(word);
        let is_version = |word: &str| word.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
        // `docs/v2` describes one version, which need not be today's.
        let is_of_a_version = paths::ancestors(&self.file.path).any(|folder| {
            let (mut words, above) = (path_words(paths::name(folder)), paths::name(paths::parent(folder)));
            words.next().is_some_and(|it| match above {
                "versions" => is_version(&it) || it.parse::<u32>().is_ok(),
                _ => is_version(&it) && (above == "docs" || words.next().is_some()),
            })
        });
        is_of_a_version
            || self.own_folders().any(|it| is_listed(&it) || path_words(&it).last().is_some_and(|it| is_listed(&it)))
    }

    fn is_withdrawn(&self) -> bool {
        let opening = &self.text()[..self.text().floor_char_boundary(600)];
        CLAIM_RULES.withdrawal_marks.iter().any(|mark| opening.contains(mark))
    }

    /// Whether its text belongs to another tree, or is input to a test.
    fn is_copy(&self) -> bool {
        let (path, folder, stem) = (&self.file.path, self.folder, paths::stem(&self.file.path));
        let describes_its_folder = self.file.role == Role::Instruction || stem == "README";
        let is_a_release = |folder: &str| {
            let version = paths::name(folder).rsplit_once('-').map_or("", |(_, version)| version);
            version.split('.').filter(|part| part.parse::<u32>().is_ok()).count() == 3
        };
        let has_own_licence = || {
            paths::lineage(folder)
                .any(|it| !it.is_empty() && self.engine.inventory.tree.file_id(&format!("{it}/LICENSE")).is_some())
        };
        match self.file.zone {
            Zone::Vendored | Zone::TestData => true,
            Zone::Template => !(describes_its_folder && paths::name(folder).starts_with("template")),
            Zone::Test => {
                has_own_licence()
                    || role::zone_of(folder) == Zone::Test && (!describes_its_folder || folder.contains("/."))
            }
            // An issue form is shown from somewhere else, and `README.src.md` is made into a page that lies elsewhere.
            _ if path.split('/').any(|part| part.to_lowercase().trim_end_matches(".md").ends_with("_template")) => true,
            _ if matches!(paths::extension(stem), "src" | "tmpl" | "tpl" | "template" | "in") => true,
            // A skill shows what it makes.
            _ if self.skill.is_some() && path_words(stem).any(|word| word == "example" || word == "template") => true,
            _ => paths::ancestors(path).any(is_a_release) || self.skill.is_none() && self.is_under_anothers_licence(),
        }
    }

    /// A library that was copied in brings its licence, and few commits touch it.
    fn is_under_anothers_licence(&self) -> bool {
        const MOST_COMMITS: usize = 8;
        let tree = &self.engine.inventory.tree;
        let holder = |folder: &str| {
            let mut names = ["LICENSE", "LICENSE.md", "LICENSE.txt", "COPYING"].into_iter();
            let file = names.find_map(|name| tree.file_id(&paths::join(folder, name)?))?;
            let notice = |line: &&str| line.trim_start().starts_with("Copyright") && line.contains(char::is_numeric);
            tree.with_text(file, |text| {
                text.lines()
                    .find(notice)
                    .map(|it| it.to_lowercase().replace("(c)", "").replace(|c: char| !c.is_alphabetic(), ""))
            })
            .ok()?
        };
        let own = paths::lineage(self.folder).filter(|it| !it.is_empty()).find_map(|it| Some((it, holder(it)?)));
        own.is_some_and(|(folder, own)| {
            let history = &self.engine.history;
            holder("").is_some_and(|it| it != own)
                && history.gap().is_none()
                && history.commits_below(folder) <= MOST_COMMITS
        })
    }

    pub(super) fn find_sections(&self) -> Vec<PageKind> {
        // What a memory has under any heading is recalled as true.
        if self.is_memory() || !self.kind.is_checked() || self.engine.session.settings.is_living(&self.file.path) {
            return Vec::new();
        }
        // Among instructions, one heading that ends in a date says when its section was last checked.
        let is_as_of = |heading: &str| {
            self.file.role == Role::Instruction
                && heading.ends_with([')', '）'])
                && heading.starts_with(char::is_alphabetic)
                && self.page.headings.iter().filter(|it| opens_an_entry(&it.text)).nth(1).is_none()
        };
        let mut log_end = 0;
        let kinds = self.page.headings.iter().enumerate().map(|(index, heading)| {
            let is_title = index == 0 && heading.level == 1;
            if !is_title
                && (opens_an_entry(&heading.text) && !is_as_of(&heading.text)
                    || CLAIM_RULES.phrases.log_heading.is_in(&heading.text)
                        && heading.text.split_whitespace().count() < 4)
            {
                log_end = log_end.max(heading.section.end);
            }
            if heading.section.start < log_end { PageKind::LogSection } else { self.kind }
        });
        kinds.collect()
    }

    pub fn kind_at(&self, passage: u32) -> PageKind {
        let Some(passage) = self.passage(passage) else { return self.kind };
        match passage.heading.and_then(|it| self.sections.get(it as usize)) {
            Some(PageKind::Living | PageKind::Notes) if passage.context.headings.contains(Cues::VERSION_NOTE) => {
                PageKind::LogSection
            }
            Some(PageKind::Living) if self.heading_cues(passage.context).contains(Cues::RECORD) => PageKind::Notes,
            kind => kind.copied().unwrap_or(self.kind),
        }
    }
}
