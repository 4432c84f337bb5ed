//! What every layer shares: places in the source, errors, limits, the budget and bilingual text.

mod budget;
mod error;
pub mod limits;
mod nearest;
mod phrase;
mod sources;
mod span;

pub use budget::{Budget, Watch};
pub use error::{Error, ErrorKind, Result};
pub use nearest::nearest;
pub use sources::Sources;
pub use span::{SourceId, Span};
