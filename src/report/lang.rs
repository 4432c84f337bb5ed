//! The languages that answers are written in.

use crate::text::{Lang, Message};

impl Lang {
    pub(super) fn pick<T>(self, en: T, ja: T) -> T {
        match self {
            Self::En => en,
            Self::Ja => ja,
        }
    }

    pub(super) fn say(self, phrase: &Message) -> String {
        phrase.say(self)
    }

    /// `text` with a remark in brackets after it.
    pub(super) fn aside(self, text: &str, remark: &str) -> String {
        self.pick(format!("{text} ({remark})"), format!("{text}（{remark}）"))
    }
}
