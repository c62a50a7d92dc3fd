//! When a name left the code.

pub struct NameRemoval {}
pub struct Sightings {}
