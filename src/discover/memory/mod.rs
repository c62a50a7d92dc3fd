//! The memory stores that belong to this root.

use super::{Tree, agents::Agents};
use crate::{audit::Session, finding::NotExamined};

#[derive(Default)]
pub struct Stores {
    pub not_examined: Vec<NotExamined>,
}

pub fn find(_session: &Session, _tree: &mut Tree, _agents: &Agents) -> Stores {
    Stores::default()
}
