//! Bytes to text, in whichever encoding an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::base::{Error, Result, limits};
use crate::text::{Lang, Message, msg};

/// The way in which a file's text was saved, such as Shift_JIS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding that browsers know by this label, such as `shift_jis`, `gbk` or `utf-16le`.
    pub fn named(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }

    /// Its usual name, which [`named`](Self::named) takes.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

/// The text of a saved file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// Without any byte order mark.
    pub text: String,
    /// The encoding, if it had to be guessed. The text may then be garbled, so tell the user.
    pub guessed: Option<Encoding>,
}

/// A byte order mark decides, then the user's choice. Failing both, what is not UTF-8 is guessed.
pub fn decode(bytes: &[u8], chosen: Option<Encoding>, lang: Lang) -> Result<Decoded> {
    if [&b"{\\rtf"[..], b"%PDF-", b"PK\x03\x04"].iter().any(|start| bytes.starts_with(start)) {
        return Err(unreadable(msg!("file-is-a-document")));
    }
    if bytes.windows(4).any(|window| window == [0; 4]) {
        return Err(binary());
    }
    limits::SOURCE_BYTES.check(bytes.len())?;
    let known = encoding_rs::Encoding::for_bom(bytes).or(chosen.map(|chosen| (chosen.0, 0)));
    let (encoding, mark) = match known {
        Some(known) => known,
        None if bytes.contains(&0) => (unmarked_utf16(bytes).ok_or_else(binary)?, 0),
        None => (guess(bytes, lang), 0),
    };
    let guessed = (known.is_none() && encoding != UTF_8).then_some(Encoding(encoding));
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\0') || (guessed.is_some() && has_control_codes(&text)) {
        return Err(binary());
    } else if is_damaged {
        let line = text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count() + 1;
        return Err(unreadable(msg!("file-is-damaged", encoding = encoding.name(), line = line)));
    }
    Ok(Decoded { text: text.into_owned(), guessed })
}

fn guess(bytes: &[u8], lang: Lang) -> &'static encoding_rs::Encoding {
    // ISO-2022-JP is ASCII with escapes, and so passes for UTF-8.
    if str::from_utf8(bytes).is_ok() && !bytes.contains(&0x1b) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    // Not as the last bytes, so that a file that was cut inside a character is known for what it was.
    detector.feed(bytes, false);
    detector.guess((lang == Lang::Ja).then_some(b"jp"), Utf8Detection::Allow)
}

/// Any script has ASCII in it, whose zero bytes show the byte order.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let zeros_from = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = if zeros_from(1) >= zeros_from(0) { UTF_16LE } else { UTF_16BE };
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    (text.chars().filter(char::is_ascii).count() * 16 >= text.chars().count()).then_some(encoding)
}

fn has_control_codes(text: &str) -> bool {
    text.chars().any(|character| {
        character.is_control() && !character.is_whitespace() && character != '\u{1a}'
    })
}

fn binary() -> Error {
    Error::mistake(msg!("file-is-not-text")).with_hint(msg!("scenario-is-plain-text"))
}

fn unreadable(why: Message) -> Error {
    Error::mistake(why).with_hint(msg!("save-as-utf8"))
}
