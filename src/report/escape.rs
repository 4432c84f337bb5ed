//! Keeps users' text from being read as anything but text.

/// One line with no control codes. What would steer a terminal is shown as a symbol.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\t' | '\n' | '\r' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or('?'),
        _ if steers(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Control codes, and the marks that break a line or reorder the text around them.
pub(super) fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// At most `most` characters of `text`, with an ellipsis where it was cut.
pub(super) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// One line of text for an HTML or SVG element, or for a quoted attribute.
pub(super) fn html(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars().map(visible) {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Text for the inside of a Markdown line or table cell.
pub(super) fn markdown(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let (before, after) = text.split_at(at);
        let starts_link = after.starts_with("://") || (character == '.' && ends_in_www(before));
        match character {
            // Entities, because not every Markdown honours a backslash before these.
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            // GitHub links an address or a mention even after a backslash, but not across a word joiner.
            '@' if after[1..].starts_with(|next: char| next.is_ascii_alphanumeric()) => {
                escaped.push_str("\\@\u{2060}");
            }
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' | '{' | '}' => {
                escaped.extend(['\\', character]);
            }
            _ if starts_link => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn ends_in_www(text: &str) -> bool {
    text.as_bytes().last_chunk::<3>().is_some_and(|end| end.eq_ignore_ascii_case(b"www"))
}

/// Text that begins a Markdown line, where it could also open a list, a quote or a code block.
pub(super) fn markdown_opening(text: &str) -> String {
    let mut escaped = markdown(text).trim_start().to_owned();
    let rest = escaped.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = escaped.len() - rest.len();
    let opens_block = match digits {
        0 => rest.starts_with(['-', '+', '>', '=']),
        _ => rest.strip_prefix(['.', ')']).is_some_and(|on| on.is_empty() || on.starts_with(' ')),
    };
    if opens_block {
        escaped.insert(digits, '\\');
    }
    escaped
}

/// Text for a CSV cell. A leading apostrophe tells a spreadsheet that no formula follows.
pub(super) fn csv(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Some spreadsheets part cells at semicolons, and would start a new cell there.
    let text = ["=", "+", "-", "@"]
        .iter()
        .fold(text, |text, sign| text.replace(&format!(";{sign}"), &format!(";'{sign}")));
    if is_formula { format!("'{text}") } else { text }
}
