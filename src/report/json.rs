//! One JSON object a line. `docs/json.md` promises this form: add to it, and never change it.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::layout::{mean_with_margin, share_with_margin, written_sum};
use super::meter::Meter;
use super::{escape, json_advice, number};
use crate::answer::{
    Answer, Body, Cell, Distribution, Explanation, Grid, Heading, Quotes, Shown, Simulation, Table,
    Views, Who,
};
use crate::prob::{Node, Quantity, Ratio, Tree};
use crate::text::Lang;

pub fn paint(answer: &Answer, meter: &Meter) -> String {
    let notes = list(meter, &answer.notes, |note| note.say(Lang::En).into());
    let line =
        merge([heading(&answer.heading), body(&answer.body, meter), json!({ "notes": notes })])
            .to_string();
    without_steering(line) + "\n"
}

/// JSON lets through some of the codes that steer a terminal.
fn without_steering(line: String) -> String {
    let codes: BTreeSet<char> =
        line.chars().filter(|code| *code > '~' && escape::steers(*code)).collect();
    codes
        .into_iter()
        .fold(line, |line, code| line.replace(code, &format!("\\u{:04x}", u32::from(code))))
}

fn heading(heading: &Heading) -> Value {
    json!({ "caption": heading.caption, "expression": heading.expression })
}

fn body(body: &Body, meter: &Meter) -> Value {
    match body {
        Body::Value(shown) => value(shown, meter),
        Body::Distribution(random) => distribution(random, meter),
        Body::Explanation(explained) => explanation(explained, meter),
        Body::Table(rows) => table(rows, meter),
        Body::Grid(cells) => grid(cells, meter),
        Body::Comparison(items) => {
            let items =
                list(meter, items, |(name, item)| merge([heading(name), cell(item, meter)]));
            object([("kind", "comparison".into()), ("items", items)])
        }
        Body::Simulation(sampled) => simulation(sampled, meter),
        Body::Roll(shown) => {
            json!({ "kind": "roll", "sampled": true, "value": value(shown, meter) })
        }
        Body::Who(seats) => who(seats, meter),
        Body::Views(seen, quotes) => views(seen, quotes, meter),
        Body::Advice(advice) => json_advice::advice(advice, meter),
        Body::Strategy(strategy) => json_advice::strategy(strategy, meter),
        Body::Review(days) => json_advice::review(days, meter),
    }
}

fn value(shown: &Shown, meter: &Meter) -> Value {
    match shown {
        Shown::Number(number) => merge([json!({ "kind": "number" }), quantity(number)]),
        Shown::Chance(chance) => merge([json!({ "kind": "chance" }), quantity(chance)]),
        Shown::TownChance(chance) => {
            merge([json!({ "kind": "chance", "team": "town" }), quantity(chance)])
        }
        Shown::Truth(truth) => json!({ "kind": "truth", "value": truth }),
        Shown::Text(text) => json!({ "kind": "string", "value": text }),
        Shown::Term(term) => json!({ "kind": "term", "value": term.say(Lang::En) }),
        Shown::List(members) => object([
            ("kind", "list".into()),
            ("members", list(meter, members, |item| value(item, meter))),
        ]),
        Shown::Record(fields) => {
            let fields = fields.iter().map(|(name, field)| (name.as_str(), value(field, meter)));
            object([("kind", "record".into()), ("fields", object(fields))])
        }
        Shown::Dice(dice, sum) => {
            json!({ "kind": "dice", "dice": list(meter, dice, |item| value(item, meter)), "sum": sum.as_ref().map(exact) })
        }
    }
}

pub(super) fn quantity(quantity: &Quantity) -> Value {
    match quantity {
        Quantity::Exact(number) => exact(number),
        Quantity::Interval { low, high } => {
            let [low, high] = [low, high].map(|end| end.as_ref().map(Ratio::to_string));
            json!({ "low": low, "high": high, "approx": number::middle(quantity) })
        }
    }
}

pub(super) fn exact(number: &Ratio) -> Value {
    object([("exact", number.to_string().into()), ("approx", number::float(number).into())])
}

fn cell(cell: &Cell, meter: &Meter) -> Value {
    match cell {
        Cell::Value(shown) => value(shown, meter),
        Cell::Distribution(random) => distribution(random, meter),
    }
}

fn distribution(random: &Distribution, meter: &Meter) -> Value {
    let optional = |number: Option<&Quantity>| number.map_or(Value::Null, quantity);
    let rows = list(meter, &random.rows, |row| {
        let at_least = optional(row.at_least.as_ref());
        object([
            ("value", value(&row.value, meter)),
            ("chance", quantity(&row.chance)),
            ("at_least", at_least),
        ])
    });
    let moments = random.moments.as_ref();
    object([
        ("kind", "distribution".into()),
        ("rows", rows),
        ("rest_below", optional(random.rest_below.as_ref())),
        ("rest_above", optional(random.rest_above.as_ref())),
        ("unresolved", random.unresolved.as_ref().map(exact).into()),
        ("mean", optional(moments.map(|moments| &moments.mean))),
        ("deviation", optional(moments.map(|moments| &moments.deviation))),
    ])
}

fn explanation(Explanation { result, moves, tree: root }: &Explanation, meter: &Meter) -> Value {
    let number = match result {
        Cell::Value(shown) => shown.quantity().map(quantity),
        Cell::Distribution(_) => None,
    };
    let moves = list(
        meter,
        moves,
        |(name, worth)| json!({ "label": name.say(Lang::En), "worth": quantity(worth) }),
    );
    let parts = object([
        ("result", cell(result, meter)),
        ("moves", moves),
        ("tree", tree(root, meter)),
        ("sum", written_sum(root).into()),
    ]);
    merge([json!({ "kind": "explanation" }), number.into(), parts])
}

fn tree(Tree { worth, node }: &Tree, meter: &Meter) -> Value {
    let node = match node {
        Node::Leaf(ending) => json!({ "kind": "ending", "label": ending.say(Lang::En) }),
        Node::Fork { title, name, branches } => {
            let branches = list(meter, branches, |branch| {
                let (label, chance) = (branch.label.say(Lang::En).into(), quantity(&branch.chance));
                object([("label", label), ("chance", chance), ("tree", tree(&branch.tree, meter))])
            });
            let title = title.as_ref().map(|title| title.say(Lang::En));
            let fork = json!({ "kind": "fork", "title": title, "name": name });
            merge([fork, object([("branches", branches)])])
        }
        Node::Plus(amount, rest) => object([
            ("kind", "plus".into()),
            ("amount", quantity(amount)),
            ("tree", tree(rest, meter)),
        ]),
        Node::Repeat(name) => json!({ "kind": "repeat", "name": name }),
        Node::Folded => json!({ "kind": "folded" }),
    };
    merge([json!({ "worth": worth.as_ref().map(quantity) }), node])
}

fn table(table: &Table, meter: &Meter) -> Value {
    let rows = list(meter, &table.rows, |(key, cells)| {
        object([
            ("value", value(key, meter)),
            ("cells", list(meter, cells, |item| cell(item, meter))),
        ])
    });
    let columns = list(meter, &table.columns, heading);
    let frame = json!({ "kind": "table", "variable": table.variable, "columns": columns });
    merge([frame, object([("rows", rows)])])
}

fn grid(grid: &Grid, meter: &Meter) -> Value {
    object([
        ("kind", "grid".into()),
        ("subject", heading(&grid.subject)),
        ("row_variable", grid.row_variable.as_str().into()),
        ("column_variable", grid.column_variable.as_str().into()),
        ("rows", list(meter, &grid.rows, |item| value(item, meter))),
        ("columns", list(meter, &grid.columns, |item| value(item, meter))),
        ("cells", list(meter, &grid.cells, |row| list(meter, row, |item| cell(item, meter)))),
    ])
}

fn simulation(simulation: &Simulation, meter: &Meter) -> Value {
    let estimate =
        |(estimate, margin)| json!({ "approx": number::float(&estimate), "margin": margin });
    let rows = list(meter, &simulation.counts, |(shown, count)| {
        let share = estimate(share_with_margin(*count, simulation.trials));
        json!({ "value": value(shown, meter), "count": count, "share": share })
    });
    json!({
        "kind": "simulation",
        "sampled": true,
        "trials": simulation.trials,
        // As a string, since many readers round whole numbers past 2^53.
        "seed": simulation.seed.to_string(),
        "rows": rows,
        "mean": mean_with_margin(simulation).map(estimate),
    })
}

fn who(who: &Who, meter: &Meter) -> Value {
    let rows = list(meter, &who.rows, |row| {
        let chances = list(meter, &row.chances, exact);
        json!({ "seat": row.seat.say(Lang::En), "count": row.count, "alive": row.alive, "chances": chances })
    });
    json!({
        "kind": "who",
        "roles": list(meter, &who.roles, |role| role.say(Lang::En).into()),
        "rows": rows,
        "deals": exact(&who.deals),
        "lynches_left": who.lynches_left,
        "may_miss": { "fewest": who.may_miss.0, "most": who.may_miss.1 },
    })
}

fn views(views: &Views, quotes: &Quotes, meter: &Meter) -> Value {
    let claimants = list(meter, &views.claimants, |it| {
        let refutation = it.refutation.as_ref().map(|refutation| {
            let quoted = quotes.of(&refutation.lines);
            let lines = list(meter, &quoted, |it| json!({ "line": it.line, "text": it.text }));
            json!({ "reason": refutation.reason.say(Lang::En), "lines": lines })
        });
        json!({
            "seat": it.seat.say(Lang::En),
            "alive": it.alive,
            "roles": list(meter, &it.roles, |role| role.say(Lang::En).into()),
            "chance": exact(&it.chance),
            "wolves": it.wolves,
            "possible": it.possible,
            "clear": it.clear,
            "refutation": refutation,
        })
    });
    let contests = list(meter, &views.contests, |it| {
        let line_ups = list(
            meter,
            &it.line_ups,
            |(label, chance)| json!({ "label": label.say(Lang::En), "chance": exact(chance) }),
        );
        json!({ "role": it.role.say(Lang::En), "line_ups": line_ups })
    });
    let ballots = list(meter, &views.votes, |it| {
        let votes =
            list(meter, &it.votes, |(seat, target)| json!({ "seat": seat, "target": target }));
        json!({ "day": it.day, "round": it.round, "votes": votes })
    });
    json!({
        "kind": "views",
        "claimants": claimants,
        "contests": contests,
        "clear": views.clear,
        "wolves": views.wolves,
        "ballots": ballots,
    })
}

pub(super) fn list<T>(meter: &Meter, items: &[T], each: impl Fn(&T) -> Value) -> Value {
    items.iter().take_while(|_| meter.allows_cell()).map(each).collect()
}

/// Unlike `json!`, this moves its values, which may be large.
fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    fields.into_iter().collect()
}

/// The fields of all the parts that are objects.
fn merge<const N: usize>(parts: [Value; N]) -> Value {
    let mut fields = Map::new();
    for part in parts {
        if let Value::Object(more) = part {
            fields.extend(more);
        }
    }
    fields.into()
}
