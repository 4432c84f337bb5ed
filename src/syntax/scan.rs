//! Cuts any text into tokens, each with its plain spelling. It never fails.

use std::borrow::Cow;
use std::ops::Range;

use super::characters::{self, is_invisible, plain};
use super::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A run of letters and digits: a name, a keyword, a die or part of a number.
    Word,
    /// A string, spelled with straight quotes.
    Text,
    Symbol,
    Newline,
    /// A comment or a Markdown code fence.
    Comment,
    UnclosedText,
    /// A character that wolf has no use for.
    Stray,
    /// A whole line of a log.
    Logged,
    /// The roster line with which a log starts.
    LogStart,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub plain: Cow<'a, str>,
    /// Where it stands in the text as typed.
    pub typed: Range<usize>,
    /// Whether white space comes before it.
    pub spaced: bool,
}

impl Token<'_> {
    pub fn is(&self, spelling: &str) -> bool {
        self.plain == spelling
    }

    pub fn is_any(&self, spellings: &[&str]) -> bool {
        spellings.contains(&&*self.plain)
    }

    pub fn is_logged(&self) -> bool {
        matches!(self.kind, Kind::Logged | Kind::LogStart)
    }

    /// Its plain spelling, without the quotes of a string.
    pub fn content(&self) -> String {
        if self.kind == Kind::Text { unquoted(&self.plain) } else { self.plain.to_string() }
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Word && !self.is_numeric() && !self.is_any(words::RESERVED)
    }

    pub fn is_numeric(&self) -> bool {
        self.plain.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn ends_statement(&self) -> bool {
        self.kind == Kind::Newline || self.is(";")
    }

    pub fn ends_value(&self) -> bool {
        self.is_value() || self.is_any(&[")", "]", "}", "%", "!", "!!"])
    }

    pub fn starts_value(&self) -> bool {
        self.is_value() || self.is_any(&["(", "[", "{"])
    }

    fn is_value(&self) -> bool {
        self.kind == Kind::Text
            || self.is_name()
            || self.is_numeric()
            || self.is_any(&["true", "false"])
    }
}

/// Even in a text with mistakes, the names after `let`, `fn` and `role`, and any parameters: the names between the
/// last line that is not indented and `cursor`. A name that ends at `cursor` is left out.
pub fn names_around(text: &str, cursor: usize) -> Vec<String> {
    let tokens = Vec::from_iter(scan(text));
    let defined = tokens.array_windows().filter(|[word, _]| word.is_any(&["let", "fn", "role"]));
    let before = &tokens[..tokens.partition_point(|token| token.typed.end <= cursor)];
    let starts = |[end, first]: &[Token; 2]| {
        end.kind == Kind::Newline && first.kind == Kind::Word && !first.spaced
    };
    let near = &before[before.array_windows().rposition(starts).unwrap_or(0)..];
    let names = defined.map(|[_, name]| name).chain(near);
    names.filter(|it| it.is_name() && it.typed.end != cursor).map(Token::content).collect()
}

/// The content of a string in its plain spelling.
pub fn unquoted(quoted: &str) -> String {
    let mut characters = quoted[1..quoted.len() - 1].chars();
    std::iter::from_fn(|| {
        characters.next().and_then(|next| if next == '\\' { characters.next() } else { Some(next) })
    })
    .collect()
}

/// Longer spellings first. Some are here only so that an error can name them whole.
const SYMBOLS: &[&str] = &[
    "==", "!=", "<=", ">=", "->", "=>", "..", "//", "!!", "&&", "||", "**", "<>", "(", ")", "[",
    "]", "{", "}", ",", ";", ":", ".", "=", "<", ">", "+", "-", "*", "/", "^", "%", "!",
];

pub fn scan(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut scanner = Scanner { text, position: 0, in_fence: false };
    std::iter::from_fn(move || scanner.token())
}

/// Every name, keyword and number, in its plain spelling.
pub fn words_in(text: &str) -> impl Iterator<Item = String> {
    scan(text).filter(|token| token.kind == Kind::Word).map(|word| word.plain.into())
}

struct Scanner<'a> {
    text: &'a str,
    position: usize,
    in_fence: bool,
}

impl<'a> Scanner<'a> {
    fn token(&mut self) -> Option<Token<'a>> {
        let spaced = self.skip_while(|character| character == ' ');
        let (start, first) = self.visible().next()?;
        self.position = start;
        let (kind, spelling) = match plain(first) {
            '\n' => self.newline(first),
            '#' => self.comment(),
            '`' | '~' if self.skip_fence() => (Kind::Comment, "".into()),
            _ if !characters::closing_quotes(first).is_empty() => self.string(first),
            letter if characters::starts_word(letter) && !characters::is_long_vowel(letter) => {
                self.word()
            }
            _ => self.symbol(first),
        };
        Some(Token { kind, plain: spelling, typed: start..self.position, spaced })
    }

    /// The characters still to come, with their offsets.
    fn visible(&self) -> impl Iterator<Item = (usize, char)> + use<'a> {
        let base = self.position;
        let rest = self.text[base..].char_indices();
        rest.filter(|&(_, character)| !is_invisible(character))
            .map(move |(at, character)| (base + at, character))
    }

    /// Says whether there was anything to skip.
    fn skip_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> bool {
        let last = self.visible().take_while(|&(_, character)| wanted(plain(character))).last();
        if let Some((at, character)) = last {
            self.position = at + character.len_utf8();
        }
        last.is_some()
    }

    /// Moves past this spelling if it comes next.
    fn skip(&mut self, spelling: &str) -> bool {
        let mut coming = self.visible();
        let mut end = self.position;
        for wanted in spelling.chars() {
            match coming.next() {
                Some((at, typed))
                    if plain(typed) == wanted
                        || (wanted == '-' && characters::is_long_vowel(typed)) =>
                {
                    end = at + typed.len_utf8();
                }
                _ => return false,
            }
        }
        self.position = end;
        true
    }

    fn newline(&mut self, first: char) -> (Kind, Cow<'a, str>) {
        self.position += first.len_utf8();
        (Kind::Newline, "\n".into())
    }

    fn comment(&mut self) -> (Kind, Cow<'a, str>) {
        self.skip_while(|character| character != '\n');
        (Kind::Comment, "".into())
    }

    /// Moves past a code fence, and past the language that an opening one names.
    fn skip_fence(&mut self) -> bool {
        if !self.skip("```") && !self.skip("~~~") {
            return false;
        }
        self.skip_while(|character| matches!(character, '`' | '~'));
        self.in_fence = !self.in_fence;
        let fence_end = self.position;
        self.skip_while(|character| character == ' ');
        self.skip_while(|character| character.is_ascii_alphabetic());
        self.skip_while(|character| character == ' ');
        if !self.in_fence || self.visible().next().is_some_and(|(_, next)| plain(next) != '\n') {
            self.position = fence_end;
        }
        true
    }

    fn string(&mut self, opening: char) -> (Kind, Cow<'a, str>) {
        self.position += opening.len_utf8();
        let rest = &self.text[self.position..];
        let closed = characters::closing_quotes(opening)
            .iter()
            .find_map(|quotes| content(rest, opening, quotes));
        let Some((content, length)) = closed else {
            self.skip_while(|character| character != '\n');
            return (Kind::UnclosedText, "".into());
        };
        self.position += length;
        let escaped = characters::plain_string(&content).replace('\\', r"\\").replace('"', r#"\""#);
        (Kind::Text, format!("\"{escaped}\"").into())
    }

    fn word(&mut self) -> (Kind, Cow<'a, str>) {
        let start = self.position;
        let mut previous = '_';
        self.skip_while(|next| {
            characters::continues_word(std::mem::replace(&mut previous, next), next)
        });
        let typed = &self.text[start..self.position];
        let as_typed = typed.bytes().all(|byte| byte.is_ascii_graphic());
        (Kind::Word, if as_typed { typed.into() } else { characters::plain_word(typed).into() })
    }

    fn symbol(&mut self, first: char) -> (Kind, Cow<'a, str>) {
        // The decomposed form of `≠`.
        if self.skip("=\u{338}") {
            return (Kind::Symbol, "!=".into());
        }
        if let Some(&symbol) = SYMBOLS.iter().find(|symbol| self.skip(symbol)) {
            return (Kind::Symbol, symbol.into());
        }
        self.position += first.len_utf8();
        match characters::digraph(first) {
            Some(symbol) => (Kind::Symbol, symbol.into()),
            None => (Kind::Stray, plain(first).to_string().into()),
        }
    }
}

/// A string's content, and its typed length with the closing quote, if one of `quotes` closes it on this line.
fn content(rest: &str, opening: char, quotes: &[char]) -> Option<(String, usize)> {
    let mut content = String::new();
    let mut inner_corners = 0_usize;
    let mut coming = rest.char_indices().peekable();
    while let Some((at, character)) = coming.next() {
        if plain(character) == '\n' {
            break;
        } else if quotes.contains(&character) {
            let Some(fewer) = inner_corners.checked_sub(1) else {
                return Some((content, at + character.len_utf8()));
            };
            inner_corners = fewer;
        } else if character == opening && matches!(opening, '「' | '｢' | '『') {
            inner_corners += 1;
        } else if character == '\\' {
            let escaped = coming.next_if(|&(_, next)| matches!(next, '\\' | '"' | '“' | '”'));
            content.push(escaped.map_or(character, |(_, next)| next));
            continue;
        }
        content.push(character);
    }
    None
}
