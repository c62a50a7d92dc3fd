//! Arguments in, exit code out. One file per command.

mod audit;
mod completions;
mod context;
mod dismiss;
mod explain;
mod purge;
mod trend;
mod undo;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Finds what is no longer true, used or affordable in a repository and in its agents' memory.
#[derive(Parser)]
#[command(name = "entropy", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Audit(Box<audit::Args>),
    Context(context::Args),
    Trend(trend::Args),
    Undo(undo::Args),
    Purge(purge::Args),
    Dismiss(dismiss::Args),
    Explain(explain::Args),
    Completions(completions::Args),
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Audit(args) => audit::run(*args),
        Command::Context(args) => context::run(args),
        Command::Trend(args) => trend::run(args),
        Command::Undo(args) => undo::run(args),
        Command::Purge(args) => purge::run(args),
        Command::Dismiss(args) => dismiss::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Completions(args) => completions::run(args),
    };
    result.unwrap_or_else(|error| {
        if error
            .chain()
            .filter_map(|it| it.downcast_ref::<std::io::Error>())
            .any(|it| it.kind() == std::io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {}", crate::scrub::text(&format!("{error:#}")));
        ExitCode::from(2)
    })
}
