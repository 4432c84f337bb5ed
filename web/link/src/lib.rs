//! A scenario as the fragment of a playground link. Links must open in every later release.
//!
//! Version 1 is `v1.`, then unpadded URL-safe Base64, then `z`. The Base64 holds a zlib stream,
//! whose checksum shows up damage, of the language's tag, a newline and the source in UTF-8.
//! The `z` is there because chat programs leave a final `-` or `_` out of a link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

/// A little over the longest source that wolf runs, so that a short link cannot fill the memory.
const MOST_BYTES: usize = 4_100_000;
const BEST_COMPRESSION: u8 = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The language of the answers, as a tag such as `ja`.
    pub lang: String,
    pub source: String,
}

/// Why a link cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// It was cut short or altered.
    Broken,
    /// It is in a later version of the format.
    Newer,
}

/// The fragment, without its `#`.
pub fn encode(link: &Link) -> String {
    let payload = format!("{}\n{}", link.lang, link.source);
    let compressed = compress_to_vec_zlib(payload.as_bytes(), BEST_COMPRESSION);
    format!("v1.{}z", URL_SAFE_NO_PAD.encode(compressed))
}

pub fn decode(fragment: &str) -> Result<Link, Damage> {
    let (version, rest) = fragment.split_once('.').ok_or(Damage::Broken)?;
    match version.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()) {
        Some(1) => decode_first_version(rest).ok_or(Damage::Broken),
        Some(2..) => Err(Damage::Newer),
        Some(0) | None => Err(Damage::Broken),
    }
}

fn decode_first_version(text: &str) -> Option<Link> {
    // Chat programs take the bracket or the sentence after a link for a part of it.
    let marks = ['-', '_'];
    let text = text.split(|it: char| !it.is_ascii_alphanumeric() && !marks.contains(&it)).next()?;
    let compressed =
        URL_SAFE_NO_PAD.decode(text.trim_end_matches(marks).strip_suffix('z')?).ok()?;
    let payload = decompress_to_vec_zlib_with_limit(&compressed, MOST_BYTES).ok()?;
    let (lang, source) = str::from_utf8(&payload).ok()?.split_once('\n')?;
    Some(Link { lang: lang.to_owned(), source: source.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Never change this: it stands for the links that people have posted.
    const STORED: &str = "v1.eNrLSuRSVniya9fz7j1cARpGKWYKtrYK5ppcAHZTCBEz";

    fn stored() -> Link {
        Link { lang: "ja".to_owned(), source: "# 人狼\nP(2d6 == 7)\n".to_owned() }
    }

    #[test]
    fn a_stored_link_of_version_1_opens() {
        assert_eq!(decode(STORED), Ok(stored()));
    }

    #[test]
    fn what_follows_a_link_in_a_sentence_is_left_out() {
        for after in [")", ").", "。", "%E3%80%82", "%E3%81%A7%E3%81%99z", "_", ">", "%20and"] {
            assert_eq!(decode(&format!("{STORED}{after}")), Ok(stored()), "{after}");
        }
    }

    #[test]
    fn a_link_gives_back_its_source_exactly() {
        for source in ["", "\n", "a\r\nb\0", "\u{feff}🐺", &"3d6\n".repeat(100_000)] {
            let link = Link { source: source.to_owned(), ..stored() };
            assert_eq!(decode(&encode(&link)), Ok(link));
        }
    }

    #[test]
    fn a_link_that_is_cut_or_altered_never_opens_as_another_scenario() {
        for at in 0..STORED.len() {
            assert_eq!(decode(&STORED[..at]), Err(Damage::Broken));
            for other in ('0'..='z').chain(['-', '村']) {
                let altered = format!("{}{other}{}", &STORED[..at], &STORED[at + 1..]);
                assert!(decode(&altered).ok().is_none_or(|link| link == stored()), "{altered}");
            }
        }
    }

    #[test]
    fn a_later_version_is_told_from_damage() {
        assert_eq!(decode("v2.anything"), Err(Damage::Newer));
    }

    #[test]
    fn a_link_that_would_swell_past_the_limit_is_refused() {
        let link = Link { source: " ".repeat(MOST_BYTES), ..stored() };
        assert_eq!(decode(&encode(&link)), Err(Damage::Broken));
    }
}
