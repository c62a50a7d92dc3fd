//! The ways to run an audit: on a change, against a baseline, on a schedule, or on every save.
