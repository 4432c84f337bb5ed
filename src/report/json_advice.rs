//! The JSON of `advise`, `strategy` and `review`.

use serde_json::{Value, json};

use super::json::{exact, list, quantity};
use super::meter::Meter;
use crate::answer::{Act, Advice, Decides, ReviewedDay, Strategy, Then, Turn, Verdict};
use crate::text::Lang;

pub fn advice(advice: &Advice, meter: &Meter) -> Value {
    let moves = list(
        meter,
        &advice.moves,
        |it| json!({ "label": it.label.say(Lang::En), "worth": quantity(&it.worth), "lynch": it.lynch }),
    );
    let verdict = match advice.verdict {
        Verdict::ForcedWin => "forced_win",
        Verdict::ForcedLoss => "forced_loss",
        Verdict::OrderProven => "order_proven",
        Verdict::BestProven => "best_proven",
        Verdict::Unproven => "unproven",
        Verdict::TooWeak => "too_weak",
    };
    json!({ "kind": "advice", "worth": quantity(&advice.worth), "verdict": verdict, "moves": moves })
}

pub fn review(days: &[ReviewedDay], meter: &Meter) -> Value {
    let days = list(meter, days, |it| {
        json!({
            "day": it.day,
            "lynched": it.lynched,
            "worth": quantity(&it.worth),
            "best": quantity(&it.best),
            "best_move": it.best_move.say(Lang::En),
            "loss": quantity(&it.loss),
            "too_weak": it.is_too_weak,
        })
    });
    json!({ "kind": "review", "days": days })
}

pub fn strategy(strategy: &Strategy, meter: &Meter) -> Value {
    json!({
        "kind": "strategy",
        "floor": quantity(&strategy.floor),
        "too_weak": strategy.is_too_weak,
        "seats": list(meter, &strategy.names, |name| name.clone().into()),
        "turns": list(meter, &strategy.turns, |it| turn(it, meter)),
    })
}

fn turn(turn: &Turn, meter: &Meter) -> Value {
    let acts = |acts: &[Act]| {
        list(
            meter,
            acts,
            |Act { kind, by, at, roles, number }| json!({ "kind": kind, "by": by, "at": at, "roles": roles, "number": number }),
        )
    };
    let choices = list(meter, &turn.choices, |it| {
        let label = it.label.say(Lang::En);
        json!({ "label": label, "chance": exact(&it.chance), "orders": acts(&it.orders), "lots": it.lots })
    });
    let cases = list(meter, &turn.cases, |it| {
        let then = match &it.then {
            Then::Turn { turn, exchange, .. } => {
                json!({ "kind": "turn", "turn": turn, "exchange": exchange })
            }
            Then::Folded => json!({ "kind": "folded" }),
            Then::GivenUp => json!({ "kind": "given_up" }),
        };
        json!({ "label": it.label.say(Lang::En), "seen": acts(&it.seen), "alike": it.alike, "then": then })
    });
    let decides = turn.decides.map(|decides| match decides {
        Decides::Day => "day",
        Decides::Shot => "shot",
        Decides::Night => "night",
    });
    json!({ "day": turn.day, "night": turn.at_night, "decides": decides, "choices": choices, "cases": cases })
}
