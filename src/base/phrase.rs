//! Text that wolf writes itself, in both of its languages.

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
