//! From the language to villages: their lines, their orders and the questions asked of them.

mod counsel;
mod deal;
mod facts;
mod log;
mod orders;
mod study;
mod views;

pub use study::Studies;
