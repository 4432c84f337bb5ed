//! Exact odds for Werewolf villages and tabletop dice.
//!
//! A [`Session`] runs scripts in the wolf language and hands over each answer as soon as it is known.
//! [`Session::run`] paints them in a [`Format`], and [`Session::evaluate`] gives them as typed [`value`]s.
//!
//! ```
//! use wolf::{Format, Options, Output, Session, Status};
//!
//! let mut options = Options::default();
//! options.format = Format::Json;
//! let mut session = Session::new(options);
//!
//! let mut answers = String::new();
//! let status = session.run("game.wolf", "odds(village { roster 5 villager, 2 wolf })", &mut |output| match output {
//!     Output::Answer(text) => answers += &text,
//!     Output::Diagnostic(diagnostic) => eprint!("{diagnostic}"),
//!     _ => {}
//! });
//!
//! assert_eq!(status, Status::Done);
//! assert!(answers.contains(r#""exact":"8/35""#));
//! ```
//!
//! The library does no I/O. A script reads other files only through a [`Loader`], and runs for as long as
//! it takes unless a [`Watch`] stops it. To run scripts that you do not trust, set a watch and use a thread
//! with [`STACK_BYTES`] of stack. Build with `default-features = false` to leave out the command line.

#![warn(missing_docs)]
// Each layer has a few items that only the command line uses. The default build still reports dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod answer;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod dice;
mod eval;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod lower;
mod prob;
mod report;
mod session;
mod syntax;
mod text;
mod village;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use num_rational::BigRational;
pub use report::Format;
#[doc(hidden)]
pub use session::board;
pub use session::{
    Answer, Completion, Diagnostic, Example, Loader, Options, Output, Page, STACK_BYTES, Session,
    Status, Watch, decode, decode_with, examples, value,
};
pub use syntax::{Decoded, Encoding, TokenClass, highlight};
pub use text::Lang;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
