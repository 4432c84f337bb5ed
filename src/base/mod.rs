//! What every layer shares: places in the source, errors, limits, the budget and bilingual text.

mod budget;
mod error;
pub mod limits;
mod phrase;
mod span;

pub use budget::{Budget, Watch};
pub use error::{Error, ErrorKind, Result};
pub use phrase::Phrase;
pub use span::{SourceId, Span};
