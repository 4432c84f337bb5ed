//! From the language to villages: their lines, their orders and the questions asked of them.

mod deal;
mod facts;
mod orders;
mod study;

pub use study::Studies;
