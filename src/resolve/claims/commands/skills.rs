//! Skills and slash commands that instructions or memory name.

use crate::{
    extract::page::{Claim, Form, Kind, words},
    resolve::claims::{
        Engine,
        doc::{Doc, Subject},
    },
    statement::{Fault, Observation, Signs, Specificity, Statement, Topic},
};

pub fn gather<'a>(engine: &'a Engine, doc: &'a Doc) -> impl Iterator<Item = Statement> + 'a {
    let is_agents = doc.file.role.is_agent_file() && doc.is_about_us(Default::default());
    let spans = doc.claims().filter(move |it| is_agents && matches!(it.form, Form::Span | Form::Listed));
    spans.filter_map(|claim| Some(doc.state(claim, Topic::Command, observe(engine, doc, claim)?)))
}

/// Plugins and the agent itself bring skills that no file shows, so only one that history knows is proved gone.
fn observe(engine: &Engine, doc: &Doc, claim: &Claim) -> Option<Observation> {
    let (name, is_slashed) = (claim.text.trim_start_matches('/'), claim.text.starts_with('/'));
    let (before, after) = doc.around(claim.into());
    let is_called =
        |nouns: &[&str]| nouns.iter().any(|it| after.trim_start().starts_with(it) || before.trim_end().ends_with(it));
    let is_skill = is_called(&["skill", "技能"]) || is_slashed && is_called(&["command", "slash command", "命令"]);
    let may_be_one = is_skill || is_slashed;
    if !may_be_one || matches!(claim.kind, Kind::Command { .. }) || !words::is_identifier(&name.replace('-', "_")) {
        return None;
    }
    if engine.skill_names().contains(name) {
        return Some(Observation::holds());
    }
    removed(engine, doc, claim.into(), name).or_else(|| {
        (is_skill && doc.is_memory() && !engine.session.settings.options.no_home).then(|| {
            Observation::missing(fault(name).proof("no skill folder of the project or the home has it"))
                .specificity(Specificity::Distinctive)
        })
    })
}

pub fn fault(name: &str) -> Fault {
    Fault::new(format!("no skill or command is called `{name}`"), format!("skill {name}"))
        .advice("Name one that exists, or remove the mention.")
}

pub fn removed(engine: &Engine, doc: &Doc, subject: Subject, name: &str) -> Option<Observation> {
    let files = [format!("{name}/SKILL.md"), format!("commands/{name}.md")];
    let is_an_agents = |path: &str| {
        path.starts_with('.') || matches!(path.split('/').next(), Some("skills" | "commands" | "plugin" | "plugins"))
    };
    let removal = files.iter().flat_map(|it| engine.history.removals_ending(it)).find(|it| is_an_agents(&it.path))?;
    let found =
        Observation::missing(fault(name).proof(removal.commit.proves(format!("`{}` was removed", removal.path))));
    // It may have moved to the home.
    let may_have_moved = engine.session.settings.options.no_home && !doc.file.tracked;
    Some(found.change(doc.change(&removal.commit, subject)).sign(Signs::ELSEWHERE_IN_TREE, may_have_moved))
}
