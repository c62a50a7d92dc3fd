//! Finds the files to audit and gives each its role.

pub mod agents;
pub mod content;
mod file;
pub mod ignores;
mod listing;
pub mod memory;
pub mod role;
mod stamp;
pub mod traces;
mod tree;
mod walk;

pub use file::{File, FileId, Unread, Version};
pub use role::{Format, Role, Zone};
pub use tree::{Entry, Source, Tree};
