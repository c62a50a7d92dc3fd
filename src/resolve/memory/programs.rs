//! Sentences in memory that say a program is installed on this machine.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::words::{Class, RULES, Shape, Word, is_ideograph, prose_lines, words};
use crate::{audit::Session, discover::FileId, verify::environment, workspace::Workspace};

pub struct ProgramClaim {
    pub file: FileId,
    pub line: u32,
    pub name: String,
    pub is_found: bool,
}

pub fn claims(session: &Session, workspace: &Workspace) -> Vec<ProgramClaim> {
    let pages = workspace.memory.all.iter().flat_map(|store| {
        store.entries.iter().map(|(file, _)| *file).chain(store.prose.iter().chain(&store.index).copied())
    });
    let read = |file: FileId| {
        let may_claim = |text: &str| ["nstalled", "PATH", "globally", "装"].iter().any(|sign| text.contains(sign));
        let lines = workspace
            .text(file)
            .filter(|text| may_claim(text))
            .into_iter()
            .flat_map(move |_| prose_lines(workspace, file));
        lines.filter(move |line| may_claim(line.text) && !is_elsewhere(line.heading)).flat_map(move |line| {
            names(line.text).into_iter().map(move |name| ProgramClaim {
                file,
                line: line.number,
                name,
                is_found: false,
            })
        })
    };
    let mut claims: Vec<ProgramClaim> = pages.collect::<Vec<_>>().into_par_iter().flat_map_iter(read).collect();
    // A project's own dependency is not on `PATH`.
    let dependencies = || workspace.project.manifests.iter().flat_map(|manifest| &manifest.dependencies);
    claims.retain(|claim| !dependencies().any(|dependency| dependency.name.eq_ignore_ascii_case(&claim.name)));
    let mut found: FxHashMap<String, bool> = FxHashMap::default();
    for claim in &mut claims {
        let look = || {
            let known = environment::commands_of(&claim.name).unwrap_or_default().iter();
            let mut commands = known.cloned().chain([claim.name.clone(), claim.name.to_lowercase()]);
            commands.any(|command| environment::find_program(&session.host, &command).is_some())
        };
        claim.is_found = *found.entry(claim.name.clone()).or_insert_with(look);
    }
    claims
}

fn is_elsewhere(text: &str) -> bool {
    let words = words(text);
    RULES.not_installed_here.iter().any(|sign| match sign.starts_with(is_ideograph) || sign.contains('\'') {
        true => text.contains(sign),
        false => words.iter().any(|word| {
            word.text == **sign && word.class != Class::Value(Shape::Name)
                || word.text.starts_with('.') && word.text.contains(sign)
        }),
    })
}

/// The programs that a line says are installed.
fn names(line: &str) -> Vec<String> {
    let mut names = Vec::new();
    let sentences = line.split(['。', '；', ';']).flat_map(|part| part.split(". "));
    for sentence in sentences.filter(|sentence| !is_elsewhere(sentence)) {
        let lower = sentence.replace(" `PATH`", " PATH  ").to_ascii_lowercase();
        let find =
            |phrases: &[String]| phrases.iter().find_map(|phrase| lower.find(phrase).map(|at| (at, at + phrase.len())));
        let before = find(&RULES.installed_after).map(|(start, _)| words(&sentence[..start])).unwrap_or_default();
        let mut named = leading_names(before.iter().rev(), sentence, before.len() <= 2);
        if named.is_empty() {
            // "The script installed `x`" tells what a script did, on whatever machine.
            let is_by_user = |(start, _): &(usize, usize)| {
                let is_user =
                    |word: &Word| word.class == Class::Filler || ["has", "have", "already"].contains(&&*word.text);
                sentence[*start..].starts_with(is_ideograph) || words(&sentence[..*start]).last().is_none_or(is_user)
            };
            let after = find(&RULES.installed_before)
                .filter(is_by_user)
                .map(|(_, end)| words(&sentence[end..]))
                .unwrap_or_default();
            named = leading_names(after.iter(), sentence, false);
        }
        names.extend(named);
    }
    names
}

/// The run of programs' names nearest to the phrase. A bare word is one if it is well known, or is the whole subject.
fn leading_names<'a>(words: impl Iterator<Item = &'a Word<'a>>, sentence: &str, is_whole_subject: bool) -> Vec<String> {
    let is_glue = |word: &&Word| {
        matches!(word.class, Class::Colon | Class::Value(Shape::Number))
            || ["and", "cli", "和", "了"].contains(&&*word.text)
    };
    let is_name = |word: &&Word| {
        let is_shaped = word.written.starts_with(|c: char| c.is_ascii_lowercase())
            && word.written.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it));
        let is_marked = sentence.contains(&format!("`{}`", word.written))
            || is_whole_subject && word.class == Class::Plain && sentence.starts_with(word.written);
        is_shaped && is_marked || environment::commands_of(word.written).is_some()
    };
    words.filter(|word| !is_glue(word)).take_while(is_name).map(|word| word.written.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn only_plain_claims_about_this_machine_count() {
        for (line, expected) in [
            ("`shellcheck` is installed.", &["shellcheck"][..]),
            ("The `flyctl` CLI is installed globally", &["flyctl"]),
            ("hyperfine is installed via brew", &["hyperfine"]),
            ("`fd` and `bat` are installed", &["bat", "fd"]),
            ("Installed: `fd`, `bat`", &["fd", "bat"]),
            ("Terraform 1.9 is on `PATH`.", &["Terraform"]),
            ("本机已安装 `pandoc`。", &["pandoc"]),
            ("`fd` is not installed", &[]),
            ("`fd` isn't installed", &[]),
            ("Make sure `fd` is installed", &[]),
            ("`nginx` is installed on the staging server", &[]),
            ("`numpy` is installed in the venv", &[]),
            ("`setup.sh` installed `cronie`", &[]),
            ("Everything is installed", &[]),
            ("服务器上已安装 `nginx`。", &[]),
        ] {
            assert_eq!(names(line), expected, "{line}");
        }
    }
}
