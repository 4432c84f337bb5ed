//! Resolves names and lowers the syntax tree to steps.
