//! Zero-sum games with hidden information, solved exactly.

mod lp;
mod matrix;
mod scalar;

pub use matrix::{Minimax, minimax};

use crate::base::Error;

/// A value is never given without its proof, even if the solver has a fault.
fn unproven() -> Error {
    Error::mistake("the best play that was found could not be proven, so no value is given")
        .with_hint("this is a fault in wolf: please report it with this scenario")
}
