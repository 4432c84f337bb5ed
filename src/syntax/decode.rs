//! Bytes to text, in whichever encoding an editor saved them.

use encoding_rs::{EUC_JP, Encoding, ISO_2022_JP, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::{Error, Result, limits};

pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"{\\rtf")
        || bytes.starts_with(b"%PDF-")
        || bytes.starts_with(b"PK\x03\x04")
    {
        return Err(unreadable("it is a formatted document or an archive, not plain text"));
    }
    if bytes.windows(4).any(|window| window == [0; 4]) {
        return Err(binary());
    }
    limits::SOURCE_BYTES.check(bytes.len())?;
    let text = if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        strictly(encoding, &bytes[mark..]).ok_or_else(|| damaged(encoding, &bytes[mark..]))?
    } else if bytes.contains(&0) {
        unmarked_utf16(bytes).ok_or_else(binary)?
    } else {
        unmarked(bytes)?
    };
    if text.contains('\0') { Err(binary()) } else { Ok(text) }
}

fn strictly(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
}

/// Any script has ASCII in it, whose zero bytes show the byte order.
fn unmarked_utf16(bytes: &[u8]) -> Option<String> {
    let zeros_from = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let text = strictly(if zeros_from(1) >= zeros_from(0) { UTF_16LE } else { UTF_16BE }, bytes)?;
    let has_ascii = text.chars().filter(char::is_ascii).count() * 16 >= text.chars().count();
    (has_ascii && !has_control_codes(&text)).then_some(text)
}

fn unmarked(bytes: &[u8]) -> Result<String> {
    if let Ok(text) = str::from_utf8(bytes) {
        let escaped = text.contains("\x1b$B").then(|| strictly(ISO_2022_JP, bytes)).flatten();
        return Ok(escaped.unwrap_or_else(|| text.to_owned()));
    }
    if is_mostly_utf8(bytes) {
        return Err(damaged(encoding_rs::UTF_8, bytes));
    }
    // Shift_JIS is almost never valid EUC-JP, while the reverse is common.
    let japanese = [EUC_JP, SHIFT_JIS].into_iter().find_map(|encoding| strictly(encoding, bytes));
    let western = || is_western(bytes).then(|| strictly(WINDOWS_1252, bytes)).flatten();
    let text = match japanese {
        Some(text) if reads_as_japanese(&text) => Some(text),
        doubtful => western().or(doubtful),
    };
    match text {
        Some(text) if !has_control_codes(&text) => Ok(text),
        _ if has_control_codes(&String::from_utf8_lossy(bytes)) => Err(binary()),
        _ => Err(unreadable(
            "it is not in UTF-8, UTF-16, Shift_JIS or another encoding that wolf knows",
        )),
    }
}

fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let sound: usize = bytes
        .utf8_chunks()
        .map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count())
        .sum();
    let broken: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    sound > 2 * broken
}

/// An accented letter or a curly quote that is misread as a kanji stands against ASCII letters.
fn reads_as_japanese(text: &str) -> bool {
    let is_japanese = |character: char| matches!(character, '\u{3000}'..='\u{9fff}' | '！'..='～');
    let characters: Vec<char> = format!(" {text} ").chars().collect();
    characters
        .windows(3)
        .any(|trio| is_japanese(trio[1]) && !trio.iter().any(char::is_ascii_alphabetic))
}

/// Western text has few accents or signs in a row.
fn is_western(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte.is_ascii() || byte == 0xA0).all(|run| run.len() <= 3)
}

fn has_control_codes(text: &str) -> bool {
    text.chars().any(|character| {
        character.is_control() && !character.is_whitespace() && character != '\u{1a}'
    })
}

fn damaged(encoding: &'static Encoding, bytes: &[u8]) -> Error {
    let text = encoding.decode_without_bom_handling(bytes).0;
    let line = text
        .chars()
        .take_while(|&character| character != '\u{fffd}')
        .filter(|&c| c == '\n')
        .count()
        + 1;
    unreadable(&format!(
        "it is {}, but line {line} is damaged or in another encoding",
        encoding.name()
    ))
}

fn binary() -> Error {
    Error::mistake("it is not a text file")
        .with_hint("a scenario is plain text, in a file such as `game.wolf`")
}

fn unreadable(why: &str) -> Error {
    Error::mistake(why).with_hint("save it again as plain text in UTF-8")
}
