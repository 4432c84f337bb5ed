//! Runs lowered programs.
