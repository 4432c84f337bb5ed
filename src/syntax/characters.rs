//! What the characters of keyboards, word processors and chat programs stand for.
//!
//! This is less than Unicode's NFKC on purpose: that would read `2²` as 22.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

/// The ASCII character that this one is a form of, or else itself.
pub fn plain(character: char) -> char {
    match character {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\n' => '\n',
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0).unwrap_or(character),
        '、' | '､' => ',',
        '。' | '｡' => '.',
        '×' | '✕' | '✖' | '∗' | '⋅' => '*',
        '÷' | '∕' | '⁄' => '/',
        '−' | '‐' | '‑' | '‒' | '–' | '—' | '―' | '﹣' => '-',
        space if space.is_whitespace() => ' ',
        other => other,
    }
}

/// The spelling of a sign that takes two ASCII characters.
pub fn digraph(character: char) -> Option<&'static str> {
    Some(match character {
        '≥' | '≧' | '⩾' => ">=",
        '≤' | '≦' | '⩽' => "<=",
        '≠' => "!=",
        '→' => "->",
        '⇒' => "=>",
        '‥' | '…' => "..",
        '‼' => "!!",
        _ => return None,
    })
}

/// Whether nobody can see it, so that text with it must mean the same as text without.
pub fn is_invisible(character: char) -> bool {
    is_zero_width_space(character)
        || matches!(character, '\u{1a}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Unlike the joiners, these change no emoji or letter, so even strings lose them.
fn is_zero_width_space(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// The mark that lengthens a kana, which is also what a Japanese keyboard gives for `-`.
pub fn is_long_vowel(character: char) -> bool {
    matches!(character, 'ー' | 'ｰ')
}

/// Whether a word that ends in `previous` goes on with `next`.
pub fn continues_word(previous: char, next: char) -> bool {
    let joins_kana = is_long_vowel(next) || matches!(next, '・' | '･' | '·');
    (unicode_ident::is_xid_continue(next) || is_radical(next))
        && !(joins_kana && previous.is_ascii())
}

pub fn starts_word(character: char) -> bool {
    character.is_ascii_digit()
        || character == '_'
        || unicode_ident::is_xid_start(character)
        || is_radical(character)
}

/// Text copied from a PDF often has these in place of kanji such as 人.
fn is_radical(character: char) -> bool {
    matches!(character, '\u{2f00}'..='\u{2fd5}')
}

/// One spelling for all the forms of a word.
pub fn plain_word(typed: &str) -> String {
    let mut word = String::new();
    for character in typed.chars().filter(|&character| !is_invisible(character)).map(plain) {
        let half_width_kana = matches!(character, '\u{ff65}'..='\u{ff9f}');
        if half_width_kana || is_radical(character) {
            decompose_compatible(character, |part| word.push(part));
        } else {
            word.push(character);
        }
    }
    word.nfc().collect()
}

/// One spelling for all the strings that look the same, so that they name one seat.
pub fn plain_string(content: &str) -> String {
    let visible = content.chars().filter(|&character| !is_zero_width_space(character));
    visible
        .map(|character| if matches!(character, '\u{a0}' | '\u{202f}') { ' ' } else { character })
        .nfc()
        .collect()
}

const STRAIGHT: &[char] = &['"', '＂'];
const CURLY: &[char] = &['“', '”', '„', '‟', '″', '〝', '〞', '〟'];

/// The sets of quotes that may close a string that this one opens, the likelier first.
pub fn closing_quotes(opening: char) -> &'static [&'static [char]] {
    match opening {
        '「' | '｢' => &[&['」', '｣']],
        '『' => &[&['』']],
        quote if STRAIGHT.contains(&quote) => &[STRAIGHT, CURLY],
        quote if CURLY.contains(&quote) => &[CURLY, STRAIGHT],
        _ => &[],
    }
}
