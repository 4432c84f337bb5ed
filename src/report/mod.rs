//! Paints answers and errors.
