//! The languages that answers are written in.

use crate::base::Phrase;

/// The language of answers. Errors and JSON are always in English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Japanese.
    Ja,
}

impl Lang {
    pub(super) fn pick<T>(self, en: T, ja: T) -> T {
        match self {
            Self::En => en,
            Self::Ja => ja,
        }
    }

    pub(super) fn say(self, phrase: &Phrase) -> String {
        self.pick(&phrase.en, &phrase.ja).clone()
    }

    /// `text` with a remark in brackets after it.
    pub(super) fn aside(self, text: &str, remark: &str) -> String {
        self.pick(format!("{text} ({remark})"), format!("{text}（{remark}）"))
    }
}
