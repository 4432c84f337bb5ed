//! Branch lists, built from events and told by someone who sees every role.

mod beat;
mod builder;
mod decisions;
mod narrative;
mod outcomes;
mod people;
mod repeats;

pub use beat::{Beat, Topic};
pub use builder::{Destination, Histories, Outlook, branch_list};
pub use people::{Among, Identity, Narrator, Person, Record, Standing};
