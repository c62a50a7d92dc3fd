//! Frontmatter as agents read it.
