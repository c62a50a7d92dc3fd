//! `skills/not-loaded`, for a file that stands where its agent does not look.

use super::not_loaded::{is_about_the_folder, is_pointed_to, who};
use crate::{
    checks::Outcome,
    discover::agents::{Agent, Kind, Misplaced, Mistake, is_set_aside},
    finding::{Location, Verdict},
    paths,
    workspace::Workspace,
};

pub(super) fn report(workspace: &Workspace, outcome: &mut Outcome, agent: &Agent, misplaced: &Misplaced) {
    let (path, noun, who) = (&misplaced.path, misplaced.kind.noun(), who(agent));
    let effect = format!("The {noun} is never offered to the model, and {who} gives no warning.");
    if matches!(misplaced.mistake, Mistake::Reserved) {
        let folder = paths::name(paths::parent(path));
        outcome
            .violation(Location::file(path, paths::name(path)), format!("{who} skips the {noun} `{path}`"))
            .evidence(format!("it keeps the folder `{folder}` for its own use"))
            .advice("Rename the folder.")
            .effect(effect);
        return;
    }
    let (Mistake::LetterCase(right) | Mistake::Place(right)) = &misplaced.mistake else {
        outcome
            .violation(Location::file(path, paths::name(path)), format!("the {noun} `{path}` is a link to nothing"))
            .evidence("what it points to has moved or is gone")
            .advice("Point the link at the new place, or remove it.")
            .effect(effect)
            .cause(format!("{}\0link", paths::parent(path.trim_end_matches("/SKILL.md"))));
        return;
    };
    let is_main_file = paths::name(path).eq_ignore_ascii_case("SKILL.md");
    let is_loaded = workspace.tree.file_id(path).is_some_and(|file| !workspace.agents.loading(file).is_empty());
    // Other pages in a skill's folder are resources, unless they have a skill's fields.
    let is_resource =
        misplaced.kind == Kind::Skill && !misplaced.has_fields && paths::parent(path) == paths::parent(right);
    // `README.md` or `SKILLS.md` with a skill's fields, in a folder with no `SKILL.md`.
    let is_renamed =
        misplaced.kind == Kind::Skill && misplaced.has_fields && paths::parent(path) == paths::parent(right);
    // A script makes the skill from one of `SKILL.short.md` and `SKILL.long.md`.
    let is_variant = !is_main_file && paths::name(path).starts_with("SKILL.") && paths::stem(path) != "SKILL";
    if is_loaded
        || is_variant
        || is_set_aside(path)
        || !is_main_file && (is_resource || is_about_the_folder(path) && !is_renamed)
    {
        return;
    }
    let is_pointed_to = is_pointed_to(workspace, path);
    if is_pointed_to && !misplaced.has_fields {
        return;
    }
    // A plugin's manifest can list a skill at any depth, and so serves those who install it.
    let listed = format!("{}\"", paths::parent(path));
    let is_listed = is_main_file && agent.configs.iter().any(|it| workspace.agent_text(it.file).contains(&listed));
    let is_miscased = matches!(misplaced.mistake, Mistake::LetterCase(_));
    let (proved, why) = match misplaced.mistake {
        Mistake::LetterCase(_) => {
            (cfg!(not(any(target_os = "macos", windows))), "its name must be `SKILL.md`, in capitals")
        }
        _ if is_main_file && path.split('/').count() > right.split('/').count() => (true, "it is nested too deeply"),
        _ if is_main_file && path.split('/').count() == right.split('/').count() => {
            (true, "it does not look in that folder")
        }
        _ if misplaced.kind == Kind::Skill => {
            (misplaced.has_fields && !is_about_the_folder(path), "a skill is a folder with a `SKILL.md`")
        }
        _ if misplaced.kind == Kind::Rule => (misplaced.has_fields, "its name has the wrong ending"),
        _ => (misplaced.has_fields, "it is in a subfolder"),
    };
    let folder = paths::parent(if misplaced.kind == Kind::Skill { paths::parent(right) } else { right });
    outcome
        .report(
            Verdict::violation_if(proved && (is_miscased || !is_pointed_to && !is_listed)),
            Location::file(path, paths::name(path)),
            format!("{who} never finds the {noun} `{path}`: {why}"),
        )
        .evidence(format!("it would be found at `{right}`"))
        .advice(format!("Move it to `{right}`."))
        .effect(effect)
        .cause(format!("{folder}\0{why}"));
}
