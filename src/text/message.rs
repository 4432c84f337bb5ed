//! A message: what is to be said, before any language is chosen.

use std::fmt;
use std::sync::Arc;

use super::{Lang, catalogue, msg};

/// Plain text in either language, which painters escape. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message(Form);

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Form {
    #[default]
    Empty,
    Entry(&'static str),
    EntryWith(&'static str, Arc<[(&'static str, Argument)]>),
    Verbatim(Arc<str>),
    Named {
        en: Arc<str>,
        ja: Arc<str>,
    },
    Sequence(Arc<[Message]>),
}

/// What fills a blank of an entry. An entry may also choose its wording by a text or a number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Argument {
    Text(Arc<str>),
    Number(i32),
    Message(Message),
}

/// How the items of a list are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// a, b and c
    And,
    /// a, b or c
    Or,
    /// a, b, c
    Comma,
}

impl Message {
    /// Use [`msg!`], whose ids are checked.
    pub const fn entry(id: &'static str) -> Self {
        Self(Form::Entry(id))
    }

    /// Use [`msg!`], whose ids and arguments are checked.
    pub fn entry_with(id: &'static str, arguments: &[(&'static str, Argument)]) -> Self {
        Self(Form::EntryWith(id, arguments.into()))
    }

    /// The user's own words, or notation, which no language changes.
    pub fn verbatim(text: impl AsRef<str>) -> Self {
        match text.as_ref() {
            "" => Self::default(),
            text => Self(Form::Verbatim(text.into())),
        }
    }

    /// Data that has a name in each language, such as a user's role.
    pub fn named(en: impl AsRef<str>, ja: impl AsRef<str>) -> Self {
        match (en.as_ref(), ja.as_ref()) {
            (en, ja) if en == ja => Self::verbatim(en),
            (en, ja) => Self(Form::Named { en: en.into(), ja: ja.into() }),
        }
    }

    /// The items that say something, as the language lists them.
    pub fn list(joint: Joint, items: impl IntoIterator<Item = Self>) -> Self {
        let (between, before_last) = match joint {
            Joint::And => (msg!("list-and"), msg!("list-and-last")),
            Joint::Or => (msg!("list-or"), msg!("list-or-last")),
            Joint::Comma => (msg!("list-comma"), msg!("list-comma")),
        };
        let mut items: Vec<Self> = items.into_iter().filter(|item| !item.is_empty()).collect();
        let last = items.pop();
        Self::joined(&before_last, [Self::joined(&between, items)].into_iter().chain(last))
    }

    /// The items that say something, with `separator` between them.
    pub fn joined(separator: &Self, items: impl IntoIterator<Item = Self>) -> Self {
        let items = items.into_iter().filter(|item| !item.is_empty());
        let mut parts: Vec<Self> =
            items.flat_map(|item| [separator.clone(), item]).skip(1).collect();
        match parts.len() {
            0 | 1 => parts.pop().unwrap_or_default(),
            _ => Self(Form::Sequence(parts.into())),
        }
    }

    /// With a stand-in for each part that `swap` has one for.
    pub fn replacing(&self, swap: &dyn Fn(&Self) -> Option<Self>) -> Self {
        let argument = |(name, argument): &(&'static str, Argument)| match argument {
            Argument::Message(message) => (*name, message.replacing(swap).into()),
            _ => (*name, argument.clone()),
        };
        swap(self).unwrap_or_else(|| match &self.0 {
            Form::EntryWith(id, all) => {
                Self(Form::EntryWith(id, all.iter().map(argument).collect()))
            }
            Form::Sequence(parts) => {
                Self(Form::Sequence(parts.iter().map(|part| part.replacing(swap)).collect()))
            }
            _ => self.clone(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0 == Form::Empty
    }

    /// The entry of the catalogues that words it, which is how a test tells one error from another.
    #[cfg(test)]
    pub fn id(&self) -> Option<&'static str> {
        match self.0 {
            Form::Entry(id) | Form::EntryWith(id, _) => Some(id),
            _ => None,
        }
    }

    pub fn say(&self, lang: Lang) -> String {
        match &self.0 {
            Form::Empty => String::new(),
            Form::Entry(id) => catalogue::word(id, &[], lang),
            Form::EntryWith(id, arguments) => catalogue::word(id, arguments, lang),
            Form::Verbatim(text) => text.to_string(),
            Form::Named { en, ja } => match lang {
                Lang::En => en.to_string(),
                Lang::Ja => ja.to_string(),
            },
            Form::Sequence(parts) => parts.iter().map(|part| part.say(lang)).collect(),
        }
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<&Message> for Argument {
    fn from(message: &Message) -> Self {
        Self::Message(message.clone())
    }
}

macro_rules! text_arguments {
    ($($text:ty),*) => {$(
        impl From<$text> for Argument {
            fn from(text: $text) -> Self {
                Self::Text(text.to_string().into())
            }
        }
    )*};
}
text_arguments!(&str, &&str, String, &String, char);

macro_rules! number_arguments {
    ($($number:ty),*) => {$(
        /// Fluent's numbers are floats. One that a float might round goes as text, and reads as a plural.
        impl From<$number> for Argument {
            fn from(number: $number) -> Self {
                i32::try_from(number).map_or_else(|_| number.to_string().into(), Self::Number)
            }
        }
    )*};
}
number_arguments!(u8, u16, u32, u64, usize, i32, i64);

/// A message where a library wants an error of its own kind, to be taken out again and worded.
#[derive(Debug)]
pub struct Complaint(pub Message);

impl fmt::Display for Complaint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.say(Lang::En))
    }
}

impl std::error::Error for Complaint {}
