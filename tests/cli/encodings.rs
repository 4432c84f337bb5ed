//! Files that are not in UTF-8.

use std::fs;

use crate::{Desk, repository, wolf};

/// A file of `tests/encodings`, the language of its user, its encoding, and a part of its answer.
const FILES: [(&str, &str, &str, &str); 6] = [
    ("sjis-name", "ja", "Shift_JIS", "翔"),
    ("sjis-12a", "ja", "Shift_JIS", "12A猫"),
    ("sjis-ge", "ja", "Shift_JIS", "7/12"),
    ("gbk", "en", "GBK", "小明"),
    ("big5", "en", "Big5", "小明"),
    ("euc-kr", "en", "EUC-KR", "민수"),
];

#[test]
fn a_guess_is_named_and_the_option_settles_it() {
    for (name, lang, encoding, shown) in FILES {
        let path = repository(&format!("tests/encodings/{name}.wolf"));
        let run = |more: &[&str]| wolf(&[&["--lang", lang, path.to_str().unwrap()], more].concat());
        let guessed = run(&[]).failed(0, "warning: ").failed(0, "--encoding");
        assert!(guessed.out.contains(shown) && guessed.err.contains(encoding), "{guessed:?}");
        let told = run(&["--encoding", encoding]).succeeded();
        assert!(told.out.contains(shown) && !told.err.contains("--encoding"), "{told:?}");
    }
}

#[test]
fn the_option_holds_even_where_the_bytes_happen_to_be_utf8() {
    let path = repository("tests/encodings/eucjp-roster.wolf");
    assert!(wolf(&["--encoding=euc-jp", path.to_str().unwrap()]).succeeded().out.contains("7/15"));
}

#[test]
fn used_and_loaded_files_are_read_in_the_same_way() {
    let desk = Desk::with(&[]);
    fs::write(desk.path("lib.wolf"), b"let name = \"\xe3\xc4\"").unwrap();
    for entries in ["use \"lib.wolf\"\nname", ":load lib.wolf\nname"] {
        assert!(desk.pipe(&["-i", "--lang=ja"], entries).failed(0, "Shift_JIS").out.contains('翔'));
        let told = desk.pipe(&["-i", "--encoding=sjis"], entries);
        assert!(told.out.contains('翔') && told.err.is_empty(), "{told:?}");
    }
}

#[test]
fn a_mark_beats_the_option_and_a_wrong_option_is_refused() {
    let desk = Desk::with(&[("marked.wolf", "\u{feff}\"翔\"")]);
    assert!(desk.run(&["--encoding=gbk", "marked.wolf"]).succeeded().out.contains('翔'));
    desk.pipe(&["--encoding=utf-8"], b"1\n\"\xe3\xc4\"").failed(2, "line 2 is damaged");
}
