//! Programs on `PATH` and their versions.
