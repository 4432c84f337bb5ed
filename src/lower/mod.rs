//! Resolves names and lowers the syntax tree to steps, one operation each.
//!
//! `script` and `expr` write [`Function`]s that name outer variables freely. `reach` works out what each
//! function captures. `link` then gives every variable a register and marks where each one dies.

mod builtin;
mod call;
mod command;
mod control;
mod expr;
mod ir;
mod link;
mod liveness;
mod log;
mod loops;
mod mentions;
mod names;
mod program;
mod reach;
mod roles;
mod root;
mod script;
mod village;
mod writer;

pub use builtin::{Builtin, wrong_arguments};
pub use command::{Assert, Claim, Clause, Command, CommandKind, Item, Range, Subject};
pub use ir::{
    Constant, FactShape, Finish, FunctionId, LetId, LoggedLine, Op, OrderShape, Query, Reducer,
    Register, RosterPart, TruthFor, Variable,
};
pub use link::{Code, Instruction, Randomness, Slot};
pub use mentions::{Meaning, Mention, Mentions, Place};
pub use names::{Scope, quoted};
pub use program::{LIBRARY, Options, Program};
pub use reach::Flavour;
pub use roles::no_such_role;
pub use script::Unit;
