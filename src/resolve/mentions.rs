//! The one mention index: which files hold which words.
