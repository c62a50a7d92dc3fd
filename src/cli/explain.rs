//! `entropy explain`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;

use crate::{
    report::{self, reference, style},
    rules::{self, Dimension},
    settings,
};

/// Print a check's page, or list the checks
#[derive(clap::Args)]
pub struct Args {
    /// A check such as drift/missing-path, or a dimension such as drift
    check: Option<String>,
    /// The form of the page
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let name = args.check.as_deref();
    name.map(settings::require_check).transpose()?;
    let dimensions = name.and_then(Dimension::of).map_or(Dimension::ALL.to_vec(), |dimension| vec![dimension]);
    let width = style::width(args.output.as_deref());
    let text = match (name.and_then(rules::rule), args.format) {
        (Some(rule), Format::Text) => reference::terminal_page(rule, width),
        (Some(rule), Format::Markdown) => format!("# {}\n\n{}", rule.id, reference::markdown_page(rule)),
        (None, Format::Text) => reference::terminal_list(&dimensions, width),
        (None, Format::Markdown) => reference::markdown_manual(&dimensions),
    };
    report::deliver(args.output.as_deref(), &text)?;
    Ok(ExitCode::SUCCESS)
}
