//! Everything that wolf says, as data. The wording is in `messages/`, one folder a language.

mod catalogue;
mod message;
#[cfg(test)]
mod tests;

pub use message::{Argument, Complaint, Joint, Message};

/// The language of answers and diagnostics. JSON is always in English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Japanese.
    Ja,
}

/// A [`Message`] from the catalogues: `msg!("some-id", seat = name, count = 2)`.
///
/// The id is a literal so that a test can hold every use against both catalogues.
macro_rules! msg {
    ($id:literal $(,)?) => {
        $crate::text::Message::entry($id)
    };
    ($id:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::text::Message::entry_with(
            $id,
            &[$((stringify!($name), $crate::text::Argument::from($value))),+],
        )
    };
}
pub(crate) use msg;
