//! The library behind the `entropy` command. It is not a stable interface; `docs/architecture.md` is its map.

#[macro_use]
pub mod rules;

pub mod audit;
pub mod cache;
pub mod checks;
pub mod cli;
pub mod discover;
pub mod extract;
pub mod finding;
pub mod fix;
pub mod git;
pub mod host;
pub mod lock;
pub mod modes;
pub mod paths;
pub mod process;
pub mod report;
pub mod resolve;
pub mod scrub;
pub mod settings;
pub mod text;
pub mod verify;
pub mod workspace;
