use super::{assert_same, parse, refusal, shape};
use crate::base::{ErrorKind, SourceId, limits};
use crate::syntax::ast::{ExprKind, StatementKind};
use crate::syntax::is_unfinished;

#[test]
fn operators_bind_as_specified() {
    assert_same(&[
        ("1 + 2 * 3", "1 + (2 * 3)"),
        ("1 * 2 + 3", "(1 * 2) + 3"),
        ("-2 ^ 2", "-(2 ^ 2)"),
        ("2 ^ 3 ^ 2", "2 ^ (3 ^ 2)"),
        ("2 ^ -1 * 3", "(2 ^ (-1)) * 3"),
        ("-7 // 2", "(-7) // 2"),
        ("x in 1..n + 1 and y", "(x in (1..(n + 1))) and y"),
        ("not a == b or c and d", "(not (a == b)) or (c and d)"),
        ("a not in b", "(a) not in (b)"),
        ("x -> y -> x or y", "x -> (y -> (x or y))"),
        ("P(a or b given c or d)", "P((a or b) given (c or d))"),
        ("-d6!.count(>= 1 + 1)", "-(((d6)!).count(>= (1 + 1)))"),
        ("a + v with { day 2 }", "a + (v with { day 2 })"),
    ]);
    assert_ne!(shape("1 - 2 - 3"), shape("1 - (2 - 3)"));
}

#[test]
fn literals_have_their_values() {
    assert_same(&[
        ("1_000", "1000"),
        ("35%", "0.35"),
        ("12.5%", "0.125"),
        ("3D6", "(3)d(6)"),
        ("2d%", "2d100"),
        ("4df", "4dF"),
        ("6d10!!kh3", "((6d10)!!) kh3"),
        ("2d20KH", "2d20kh1"),
        (r#""a \"b\" \\""#, r#"「a "b" \\」"#),
    ]);
    for name in ["nd10", "df", "d", "d6x", "dice", "index", "order", "village", "iffy"] {
        assert!(shape(name).contains(&format!("Name({name:?})")), "{name}");
    }
    assert!(shape("(n-1)!!").contains("Compound"));
    assert!(shape("x!=3").contains("NotEqual"));
    assert!(shape("d(6)!=3").contains("Call"));
}

#[test]
fn newlines_end_statements_or_not() {
    assert_same(&[
        ("a\nb", "a; b"),
        ("a +\n b\n # why\n\n - 1", "a + b - 1"),
        ("a\n-1", "a; -1"),
        ("a\n(b)\n[c]", "a; (b); [c]"),
        ("a\n  .f()\n  not in b", "a.f() not in b"),
        ("f(a\n-1, {\n let x = 1\n x\n})", "f(a - 1, { let x = 1; x })"),
        ("{\n a\n: 1\n-1,\n \"b\": 2\n}", "{a: 1 - 1, b: 2}"),
        ("if a { 1 }\nelse if b { 2 }\nelse { 3 }", "if a { 1 } else if b { 2 } else { 3 }"),
        (
            "branch {\n p => if a { 1 }\n else { 2 }\n else => 3\n}",
            "branch { p => if a { 1 } else { 2 }, else => 3 }",
        ),
        ("table n in xs {\n \"a\": 1\n -1\n}", "table n in xs { \"a\": 1, -1 }"),
        ("compare a,\n \"b\":\n b", "compare a, \"b\": b"),
    ]);
}

#[test]
fn command_words_can_be_names() {
    let kind = |text| parse(text, SourceId(1)).unwrap().statements.remove(0).kind;
    for text in ["roll -1", "roll (d6)", "who[1]", "assert (a) == 1"] {
        assert!(matches!(kind(text), StatementKind::Either { .. }), "{text}");
    }
    for text in ["roll", "roll + 1", "roll.count(6)", "table(1, 2)", "use", "role in xs", "rolls"] {
        assert!(matches!(kind(text), StatementKind::Show(_)), "{text}");
    }
    assert!(matches!(kind("roll (n)d6"), StatementKind::Roll(_)));
    assert!(shape("plan { lynch best [a] }").contains("best: true"));
    assert!(shape("plan { lynch best - [a] if b }").contains("best: false"));
}

#[test]
fn spans_point_into_the_text_as_typed() {
    let text = "\u{feff}＃ 猫\r\n  roll （１ ＋ x） × 3d6  # why\r\n";
    let StatementKind::Either { expression, command, .. } =
        parse(text, SourceId(1)).unwrap().statements.remove(0).kind
    else {
        panic!("two readings")
    };
    let StatementKind::Roll(subject) = *command else { panic!("a roll") };
    let ExprKind::Chain { first, .. } = &subject.expr.kind else { panic!("a product") };
    let typed = [&expression, &subject.expr, first].map(|expr| &text[expr.span.range()]);
    assert_eq!(typed, ["roll （１ ＋ x） × 3d6", "（１ ＋ x） × 3d6", "（１ ＋ x）"]);
}

#[test]
fn every_kind_of_nesting_is_bounded() {
    let kinds = [
        ("(", ")"),
        ("f(", ")"),
        ("[", "]"),
        ("{a: ", "}"),
        ("{ let a = ", "; a }"),
        ("(", ")d6"),
        ("2d(", ")"),
        ("if ", " { 1 } else { 2 }"),
        ("if a { 1 } else { ", "}"),
        ("-", ""),
        ("not ", ""),
        ("2 ^ ", ""),
        ("x -> ", ""),
        ("", ".f()"),
        ("", "[1]"),
        ("", " with { }"),
        ("plan { lynch ", "}"),
    ];
    for (before, after) in kinds {
        let nested = |depth| format!("{}x{}", before.repeat(depth), after.repeat(depth));
        assert!(parse(&nested(limits::NESTING.most), SourceId(1)).is_ok(), "{before}x{after}");
        assert_eq!(refusal(&nested(20_000)).kind, ErrorKind::Limit, "{before}x{after}");
        // This would never end if a failure deep inside made the grammar try each level twice.
        assert_eq!(
            refusal(&nested(60).replacen('x', "x x", 1).replace(after, &format!(" 1 {after}")))
                .kind,
            ErrorKind::Mistake
        );
    }
    assert_eq!(
        refusal(&format!("{}x{}", "(".repeat(50), ").a.b.c.d.e".repeat(50))).kind,
        ErrorKind::Limit
    );
}

#[test]
fn long_flat_texts_are_not_nested() {
    for text in ["1 + ".repeat(5_000) + "1", "if a { 1 } else ".repeat(5_000) + "{ 2 }"] {
        assert_eq!(parse(&text, SourceId(1)).unwrap().statements.len(), 1);
    }
}

#[test]
fn sizes_are_bounded() {
    assert_eq!(refusal(&"9".repeat(limits::DIGITS.most + 1)).kind, ErrorKind::Limit);
    assert_eq!(refusal(&" ".repeat(limits::SOURCE_BYTES.most + 1)).kind, ErrorKind::Limit);
}

#[test]
fn unfinished_texts_are_told_from_broken_ones() {
    for text in ["village {", "f(1,\n2", "1 +", "let x = # next line", "fn f(x) = if x { 1 }"] {
        assert!(is_unfinished(text, Default::default()), "{text}");
    }
    for text in
        ["", "d6!", "35%", "f(1]", "\"(", "# (", "if x { 1 } else { 2 }", "[x for x in xs if x]"]
    {
        assert!(!is_unfinished(text, Default::default()), "{text}");
    }
}
