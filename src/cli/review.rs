//! `entropy review`.

use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use anyhow::{Result, bail};

use super::{
    args::{Reading, TextOrJson},
    tell,
};
use crate::{
    audit::{self, Stages},
    modes::confirm::confirm,
    report::{self, command, review::Answer},
    resolve::review::{self, due},
    role::{self, Format},
    scrub,
    session::Session,
    settings::Options,
    text::counted,
    tree::Source,
};

const TEXT_LIMIT: usize = 10;

const EXAMPLES: &str = "\
Examples:
  entropy review                          The ten passages that are likeliest to be false
  entropy review docs/design.md           Those of one page, which may be any
  entropy review --confirm 3f9a1c0e5b7d   Record that one is true today";

/// List the passages that no program can verify and that are due, each with the code that it rests on
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A repository or folder. A file or subfolder of a repository limits the passages to it
    #[arg(default_value = ".")]
    path: PathBuf,
    /// List only the first N [default: 10 as text, all as JSON]
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: TextOrJson,
    /// Record that these passages are true today
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with_all = ["limit", "format"])]
    confirm: Vec<String>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    // The list of ids takes a path that follows it too.
    let is_path = |word: &mut String| !word.bytes().all(|it| it.is_ascii_hexdigit()) && PathBuf::from(&word).exists();
    if args.confirm.len() > 1
        && let Some(path) = args.confirm.pop_if(is_path)
    {
        args.path = path.into();
    }
    let options = Options { only: vec![review::CHECK.into()], ..args.reading.into() };
    let mut session = Session::open(&args.path, options)?;
    let is_confirming = !args.confirm.is_empty();
    if is_confirming {
        session.scope.clear();
    }
    let workspace = audit::gather(&session, Source::WorkTree, &mut Stages::new(&session))?;
    let named = |file| is_confirming || workspace.path(file) == session.scope;
    let reviews = review::resolve(&session, &workspace, &workspace.claims, named);
    session.progress.finish();
    if let Some(unread) = reviews.not_examined.first() {
        bail!("{}: {}", unread.file, unread.reason);
    }
    if is_confirming {
        for (path, count) in confirm(&session, &workspace, &reviews, &args.confirm)? {
            let line =
                format!("Confirmed {} in {}.", counted(count, "passage"), session.host.show(&path, &session.root));
            report::deliver(None, &format!("{}\n", scrub::text(&line)))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let is_text = matches!(args.format, TextOrJson::Text);
    let limit = args.limit.map_or(if is_text { TEXT_LIMIT } else { usize::MAX }, NonZeroUsize::get);
    let count = reviews.passages.iter().filter(|(_, state)| state.is_due()).count();
    let passages = due::list(&session, &workspace, &reviews, limit);
    let answer = Answer { due: count, confirmed: reviews.passages.len() - count, passages };
    let rendered =
        if is_text { answer.text(&confirm_command(&session)) } else { serde_json::to_string_pretty(&answer)? + "\n" };
    report::deliver(None, &rendered)?;
    let pages = workspace.all_not_examined().filter(|it| role::format_of(&it.file) == Format::Page);
    for page in pages.filter(|it| session.covers(&it.file)) {
        tell(&scrub::text(&format!("Not examined: {}: {}", page.file, page.reason)));
    }
    Ok(ExitCode::SUCCESS)
}

fn confirm_command(session: &Session) -> String {
    let mut words = vec!["entropy review".to_owned()];
    words.extend(Some(command::path_from_here(session, &session.root)).filter(|it| it != "."));
    words.extend(command::place_flags(session, |path| command::path_from_here(session, path)));
    scrub::text(&format!("{} --confirm ID...", words.join(" "))).into()
}
