//! Frontmatter, configuration, packages, and the files that wire up CI.
