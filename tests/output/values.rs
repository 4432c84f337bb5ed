//! Answers as typed values.

use serde_json::Value as Json;
use wolf::value::{Figure, Node, Tree, Value};
use wolf::{Answer, BigRational, Format, Lang, Options, Session, Status};

use super::{EVERY_KIND, json, painted_by, session};

fn answers(source: &str) -> Vec<Answer> {
    let mut answers = Vec::new();
    let mut keep = |result: Result<_, _>| answers.extend(result.ok());
    assert_eq!(
        Session::new(Options::default()).evaluate("test.wolf", source, &mut keep),
        Status::Done
    );
    answers
}

fn value(source: &str) -> Value {
    answers(source)[0].value()
}

fn ratio(text: &str) -> BigRational {
    text.parse().unwrap()
}

#[test]
fn numbers_are_exact_at_any_size_or_say_that_they_are_not() {
    let huge = -ratio("2/3").pow(500);
    for (source, number) in [("0", ratio("0")), ("-14/4", ratio("-7/2")), ("-(2/3)^500", huge)] {
        let found = value(source).exact().cloned().unwrap();
        assert_eq!((found.numer(), found.denom()), (number.numer(), number.denom()));
    }
    let Value::Number(Figure::Interval { low: Some(low), high: Some(high) }) = value("sqrt(2)")
    else {
        panic!("no interval")
    };
    assert!(low.pow(2) < ratio("2") && ratio("2") < high.pow(2));
}

#[test]
fn each_kind_holds_what_json_says() {
    let exact = |json: &Json| json["exact"].as_str().map(ratio);
    let rows = |json: &Json, field: &str| json[field].as_array().unwrap().clone();
    for (answer, json) in answers(EVERY_KIND).iter().zip(json(EVERY_KIND)) {
        assert_eq!(
            (answer.caption(), answer.expression()),
            (json["caption"].as_str(), json["expression"].as_str().unwrap())
        );
        assert_eq!(
            Json::from_iter(answer.notes().iter().map(|note| note.say(Lang::En))),
            json["notes"]
        );
        let (ours, theirs): (Vec<_>, Vec<_>) = match answer.value() {
            Value::Distribution(random) => (
                random.rows.iter().map(|(_, chance)| chance.exact().cloned()).collect(),
                rows(&json, "rows").iter().map(|row| exact(&row["chance"])).collect(),
            ),
            Value::Who(who) => (
                who.seats.into_iter().flat_map(|seat| seat.chances).map(Some).collect(),
                rows(&json, "rows")
                    .iter()
                    .flat_map(|row| rows(row, "chances"))
                    .map(|it| exact(&it))
                    .collect(),
            ),
            Value::Comparison(items) => (
                items.iter().map(|(_, item)| item.exact().cloned()).collect(),
                rows(&json, "items").iter().map(exact).collect(),
            ),
            Value::Explanation(explained) => {
                (vec![explained.result.exact().cloned()], vec![exact(&json)])
            }
            other => (vec![other.exact().cloned()], vec![exact(&json)]),
        };
        assert_eq!(ours, theirs, "{}", answer.expression());
    }
}

#[test]
fn a_table_has_a_row_for_each_pair_that_its_ranges_have() {
    let Value::Table(table) = value("table a in 1..2, b in 1..a { \"share\": b / a }") else {
        panic!("no table")
    };
    let written = |(keys, cells): &(Vec<Value>, Vec<Value>)| {
        Vec::from_iter(keys.iter().chain(cells).map(|it| it.exact().unwrap().to_string())).join(" ")
    };
    assert_eq!(Vec::from_iter(table.rows.iter().map(written)), ["1 1 1", "2 1 1/2", "2 2 1"]);
    assert_eq!([table.variables, table.columns].concat(), ["a", "b", "share"]);
}

#[test]
fn a_branch_list_adds_up_to_its_result() {
    fn worth(tree: &Tree) -> BigRational {
        let Node::Fork { branches, .. } = &tree.node else {
            return tree.worth.as_ref().unwrap().exact().unwrap().clone();
        };
        branches.iter().map(|(_, chance, tree)| chance.exact().unwrap() * worth(tree)).sum()
    }
    let Value::Explanation(explained) = value("explain odds(village { roster 4 villager, wolf })")
    else {
        panic!("no explanation")
    };
    assert!(matches!(explained.tree.node, Node::Fork { .. }));
    assert_eq!(worth(&explained.tree), ratio("7/15"));
}

#[test]
fn answers_are_painted_later_on_any_thread_as_a_run_paints_them() {
    let kept = std::thread::spawn(|| answers("2d6; who village { roster 3 villager, wolf }"))
        .join()
        .unwrap();
    assert_eq!(kept[0].range(), 0..3);
    for format in [Format::Text, Format::Markdown, Format::Csv] {
        let mut options = Options::default();
        (options.format, options.lang) = (format, Lang::Ja);
        assert_eq!(
            Vec::from_iter(kept.iter().map(|answer| answer.paint(&options))).join("\n"),
            painted_by(session(format, Lang::Ja), "2d6; who village { roster 3 villager, wolf }")
        );
    }
}
