use encoding_rs::{EUC_JP, ISO_2022_JP, SHIFT_JIS, WINDOWS_1252};
use proptest::prelude::*;

use super::{assert_same, parse, shape};
use crate::base::SourceId;
use crate::syntax::{TokenClass, decode, highlight, one_line};
use crate::text::Lang;

#[test]
fn typed_forms_mean_the_plain_ones() {
    assert_same(&[
        ("Ｐ（２ｄ６　＞＝　１１）　＃ なぜ", "P(2d6 >= 11)"),
        ("ｌｅｔ ｘ＝［１、２］；ｘ．ｌｅｎ（）", "let x = [1, 2]; x.len()"),
        ("３ー１ + nー1 + ハンター", "3 - 1 + n - 1 + ハンター"),
        ("０。５ ÷ 2 × 3 − 1 – 1", "0.5 / 2 * 3 - 1 - 1"),
        ("[a ≥ b, a ≦ b, d6≠1, a =\u{338} b, x → x]", "[a >= b, a <= b, d6 != 1, a != b, x -> x]"),
        ("[“a”, ”b”, „c“, 「d」, 『e』, ＂f＂, “g\"]", r#"["a", "b", "c", "d", "e", "f", "g"]"#),
        ("「a「b」“c”」", "\"a「b」“c”\""),
        ("le\u{200b}t\u{a0}x =\u{feff}\u{202f}1\u{2060}0 >\u{200b}= 2", "let x = 10 >= 2"),
        ("\"A\u{200b}ki\u{a0}B\"", "\"Aki B\""),
        (
            "キ\u{3099}ドラ + ｷﾞﾄﾞﾗ + \"ホ\u{309a}チ\" + \u{2f08}狼",
            "ギドラ + ギドラ + \"ポチ\" + 人狼",
        ),
        ("a\rb\r\nc\u{2028}d\u{85}e # f\rg", "a; b; c; d; e; g"),
        ("```wolf\na\n```\n~~~\nb\n~~~", "a; b"),
        ("```2d6\nb```", "2d6; b"),
        (
            "village { roster 5村人、人狼×2 / 1 × seer and cat }",
            "village { roster 5 村人, 2 人狼, 1 seer, cat }",
        ),
    ]);
}

#[test]
fn an_expression_is_quoted_plainly_on_one_line() {
    assert_eq!(one_line("Ｐ（２ｄ６\u{a0}≧ 11 # why\r\n and true）"), "P(2d6 >= 11 and true)");
    assert_eq!(
        one_line("plan {\n  lynch 「A」\n  bite greys\n}"),
        "plan { lynch \"A\"; bite greys }"
    );
}

#[test]
fn strings_keep_their_own_forms() {
    assert!(shape("\"１、２ × ＃３\"").contains("１、２ × ＃３"));
}

#[test]
fn encodings_are_recognised() {
    for text in ["let 最終日 = \"村猫狼\" # ギドラ\n", "roster \"村占狼\"", "1 # ソ表"]
    {
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            format!("\u{feff}{text}").into(),
        ];
        let legacy =
            [SHIFT_JIS, EUC_JP, ISO_2022_JP].map(|encoding| encoding.encode(text).0.into_owned());
        for bytes in [little, big].into_iter().chain(marked).chain(legacy) {
            assert_eq!(decode(&bytes, None, Lang::Ja).unwrap().text, text, "{bytes:?}");
        }
    }
    for text in ["\"Renée\": 2 × 3", "“Aki” is seer # Müller", "\"Zoé\" is seer", "# déjà vu\nd6"]
    {
        assert_eq!(decode(&WINDOWS_1252.encode(text).0, None, Lang::En).unwrap().text, text);
    }
}

#[test]
fn other_bytes_are_refused_by_cause() {
    let cause = |bytes: &[u8]| decode(bytes, None, Lang::En).unwrap_err().message.say(Lang::En);
    assert!(cause(b"\x7fELF\x02\x01\x01\0\0\0\0\0").contains("not a text file"));
    assert!(cause(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0").contains("not a text file"));
    assert!(cause(b"let chance = P(2d6 >= 10)\0 # one stray zero\n").contains("not a text file"));
    assert!(cause(b"{\\rtf1 d6}").contains("not plain text"));
    assert!(
        cause(&["# 猫ルーレット\n# ".as_bytes(), b"\xe7\x8c"].concat())
            .contains("line 2 is damaged")
    );
}

#[test]
fn highlighting_follows_context() {
    use TokenClass::{Comment, Dice, Keyword, Number, Operator, Text};
    let text = "roll 4d6!kh3 + day * 0.5 # why\nplan { lynch roll by \"A";
    let stretches: Vec<_> =
        highlight(text).into_iter().map(|(range, class)| (&text[range], class)).collect();
    let expected = [
        ("roll", Keyword),
        ("4d6!kh3", Dice),
        ("+", Operator),
        ("*", Operator),
        ("0.5", Number),
        ("# why", Comment),
        ("plan", Keyword),
        ("lynch", Keyword),
        ("by", Keyword),
        ("\"A", Text),
    ];
    assert_eq!(stretches, expected);
}

fn soup() -> impl Strategy<Value = String> {
    let pieces = "( ) [ ] { } , ; : . = ! % - // >= => -> \n \r \" 「 」 ＃ ー ≠ \u{200b} \u{3099} ``` 1 ３ d d6 kh x 猫 \
                  if else for in let fn not with village plan branch roster is lynch roll table";
    let piece = proptest::sample::select(pieces.split(' ').chain([" "; 20]).collect::<Vec<_>>());
    proptest::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_place_lies_in_the_text(text in soup()) {
        for (range, _) in highlight(&text) {
            prop_assert!(text.get(range).is_some());
        }
        if let Err(error) = parse(&text, SourceId(1)) {
            let span = error.places[0].0;
            prop_assert!(text.get(span.range()).is_some_and(|place| !place.is_empty()));
        }
    }
}
