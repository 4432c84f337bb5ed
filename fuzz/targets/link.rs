#![no_main]

use wolf_link::{Link, decode, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).into_owned();
    if let Ok(link) = decode(&text) {
        assert_eq!(decode(&encode(&link)).ok(), Some(link));
    }

    // A link that was cut short is never taken for another scenario.
    let link = Link { lang: "en".to_owned(), source: text };
    let fragment = encode(&link);
    let cut = bytes.first().map_or(0, |&byte| usize::from(byte)) % fragment.len();
    assert!(decode(&fragment[..cut]).ok().is_none_or(|opened| opened == link));
    assert_eq!(decode(&fragment).ok(), Some(link));
});
