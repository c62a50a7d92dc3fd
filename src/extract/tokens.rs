//! An estimate of what a text costs in tokens.
