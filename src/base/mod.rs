//! What every layer shares: places in the source, errors, limits and the budget.

mod budget;
mod error;
pub mod limits;
mod nearest;
mod sources;
mod span;

pub use budget::{Budget, Watch};
pub use error::{Error, ErrorKind, Result};
pub use nearest::nearest;
pub use sources::{LINE_ENDINGS, Sources};
pub use span::{SourceId, Span};
