//! Whose project a page speaks of.

use super::{
    Doc,
    kind::{is_a_tools_folder, path_words},
};
use crate::{
    extract::page::{CLAIM_RULES, Context, Cues, Kind, words},
    paths,
    resolve::claims::places::is_generic,
    role::{self, Role, Zone},
    statement::{Scope, Topic},
};

impl Doc<'_> {
    /// By its role and place alone.
    pub(super) fn find_scope(&self) -> Scope {
        let (file, folder) = (self.file, paths::name(self.folder));
        // A tool installs its own guide in its dot folder, the same in every project.
        let is_a_tools = is_a_tools_folder(folder);
        match file.role {
            Role::Memory if self.standing.is_some_and(|it| it.foreign) => Scope::Foreign,
            Role::Memory => Scope::Project,
            _ if file.outside || self.is_for_other_projects() => Scope::Foreign,
            Role::Instruction if self.skill.is_none() && file.zone != Zone::Example => Scope::Project,
            _ if self.skill.is_some() || file.zone == Zone::Example || is_a_tools => Scope::Manual,
            Role::Doc if self.is_for_contributors() => Scope::Project,
            _ if self.is_readme() => Scope::Tree,
            _ => Scope::Manual,
        }
    }

    /// False for what every project loads, or another one does.
    pub fn is_in_project(&self) -> bool {
        if self.is_memory() { self.scope_by_role > Scope::Foreign } else { !self.file.outside }
    }

    pub fn scope(&self, context: Context) -> Scope {
        let (held, missing) = self.path_counts.get().copied().unwrap_or_default();
        match self.scope_by_role {
            // Instructions that were copied from another project.
            Scope::Project if missing > 3 && held * 2 < missing => Scope::Manual,
            Scope::Tree if context.headings.contains(Cues::DEVELOP) => Scope::Project,
            Scope::Foreign | Scope::Manual if held >= 2 && held >= missing * 2 && self.is_in_project() => Scope::Tree,
            scope => scope,
        }
    }

    pub fn is_about_us(&self, context: Context) -> bool {
        self.scope(context) == Scope::Project
    }

    /// A README, or a page for those who work on the project.
    pub fn is_a_guide(&self) -> bool {
        self.is_about_us(Context::default()) || self.is_readme()
    }

    /// A skill is the guide to its own folder, wherever it is used.
    pub(super) fn scope_of(&self, context: Context, topic: Topic) -> Scope {
        match topic {
            Topic::Resource if self.file.role == Role::Skill => Scope::Project,
            Topic::Resource => Scope::Tree,
            _ => self.scope(context),
        }
    }

    /// A skill or a prompt outside the agents' own folders is shipped for use elsewhere, and one that was installed
    /// here was written for any project.
    fn is_for_other_projects(&self) -> bool {
        let path = &self.file.path;
        let is_prompt = || paths::parent(path).split('/').any(|part| CLAIM_RULES.prompt_folders.contains(part));
        match self.skill {
            None if self.file.role == Role::Instruction || self.is_readme() || path.starts_with("doc") => false,
            _ if !path.starts_with('.') => self.skill.is_some() || is_prompt(),
            skill => skill.is_some_and(|skill| self.engine.installed_skills().contains(skill)),
        }
    }

    /// Whether it is for those who work on the project.
    fn is_for_contributors(&self) -> bool {
        let path = self.file.path.as_str();
        let is_own_file = |written: &str| {
            let written = written.trim_start_matches("./");
            let is_own = |path: &str| matches!(role::zone_of(paths::parent(path)), Zone::Own | Zone::Test);
            words::has_file_extension(written)
                && paths::extension(written) != "md"
                && !is_generic(written)
                && self.engine.places.ending(written).any(is_own)
        };
        let own_files =
            self.page.claims.iter().filter(|it| matches!(it.kind, Kind::Path { .. }) && is_own_file(&it.text));
        let is_on_top = matches!(self.folder, "" | ".github")
            || matches!(paths::stem(path).to_lowercase().as_str(), "architecture" | "development");
        path_words(path).any(|word| CLAIM_RULES.contributor_words.contains(&word))
            || path_words(path).any(|word| CLAIM_RULES.guide_words.contains(&word))
                && (is_on_top || own_files.take(2).count() == 2)
    }
}
