//! Text that wolf writes itself, in both of its languages.

use crate::text::{Lang, Message};

/// One piece of an answer in English and in Japanese. It is plain text: painters escape it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Phrase {
    pub en: String,
    pub ja: String,
}

impl Phrase {
    pub fn new(en: impl Into<String>, ja: impl Into<String>) -> Self {
        Self { en: en.into(), ja: ja.into() }
    }

    /// The user's own words, or notation, which no language changes.
    pub fn verbatim(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { en: text.clone(), ja: text }
    }
}

impl From<Phrase> for Message {
    fn from(phrase: Phrase) -> Self {
        Self::named(phrase.en, phrase.ja)
    }
}

impl From<Message> for Phrase {
    fn from(message: Message) -> Self {
        Self::new(message.say(Lang::En), message.say(Lang::Ja))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::verbatim(text)
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        Self::verbatim(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::verbatim(text)
    }
}
