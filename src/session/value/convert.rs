//! From the evaluator's answers to the public ones.

use dashu_base::UnsignedAbs;
use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

use super::{
    Advice, Ballot, Case, Claimant, Distribution, Explanation, Figure, Label, Move, Node,
    Refutation, ReviewedDay, Seat, Simulation, Strategy, Table, Tree, Turn, Value, Views, Who,
};
use crate::answer::{self, Body, Cell, Heading, Quotes, Shown};
use crate::prob::{self, Int, Quantity, Ratio};

pub fn body(body: &Body) -> Value {
    match body {
        Body::Value(shown) => value(shown),
        Body::Distribution(random) => distribution(random),
        Body::Explanation(explained) => Value::Explanation(Box::new(Explanation {
            result: cell(&explained.result),
            moves: each(&explained.moves, |(name, worth)| (Label(name.clone()), figure(worth))),
            tree: tree(&explained.tree),
        })),
        Body::Table(table) => Value::Table(Table {
            variables: vec![table.variable.clone()],
            columns: each(&table.columns, title),
            rows: each(&table.rows, |(key, cells)| (vec![value(key)], each(cells, cell))),
        }),
        Body::Grid(cells) => Value::Table(grid(cells)),
        Body::Comparison(items) => {
            Value::Comparison(each(items, |(name, item)| (title(name), cell(item))))
        }
        Body::Simulation(answer::Simulation { trials, seed, counts }) => {
            let counts = each(counts, |(shown, count)| (value(shown), *count));
            Value::Simulation(Simulation { trials: *trials, seed: *seed, counts })
        }
        Body::Roll(shown) => Value::Roll(Box::new(value(shown))),
        Body::Who(seats) => Value::Who(who(seats)),
        Body::Views(seen, quotes) => Value::Views(Box::new(views(seen, quotes))),
        Body::Advice(advice) => Value::Advice(Box::new(Advice {
            worth: figure(&advice.worth),
            moves: each(&advice.moves, |it| Move {
                label: Label(it.label.clone()),
                lynch: it.lynch.clone(),
                worth: figure(&it.worth),
            }),
            verdict: Label(advice.verdict.sentence()),
        })),
        Body::Strategy(answer::Strategy { floor, turns, .. }) => {
            Value::Strategy(Box::new(Strategy { floor: figure(floor), turns: each(turns, turn) }))
        }
        Body::Review(days) => Value::Review(each(days, |it| ReviewedDay {
            day: it.day,
            lynched: it.lynched.clone(),
            worth: figure(&it.worth),
            best: figure(&it.best),
            best_move: Label(it.best_move.clone()),
            loss: figure(&it.loss),
        })),
    }
}

fn turn(turn: &answer::Turn) -> Turn {
    let case = |case: &answer::Case| {
        let (turn, exchange) = match &case.then {
            answer::Then::Turn { turn, exchange_in_words, .. } => {
                (Some(*turn), exchange_in_words.clone())
            }
            _ => (None, None),
        };
        Case { label: Label(case.label.clone()), turn, exchange: exchange.map(Label) }
    };
    Turn {
        day: turn.day,
        at_night: turn.at_night,
        choices: each(&turn.choices, |it| (Label(it.label.clone()), rational(&it.chance))),
        cases: each(&turn.cases, case),
    }
}

fn value(shown: &Shown) -> Value {
    match shown {
        Shown::Number(number) => Value::Number(figure(number)),
        Shown::Chance(chance) | Shown::TownChance(chance) => Value::Chance(figure(chance)),
        Shown::Truth(truth) => Value::Truth(*truth),
        Shown::Text(text) => Value::Text(text.clone()),
        Shown::Term(term) => Value::Term(Label(term.clone())),
        Shown::List(members) | Shown::Dice(members, _) => Value::List(each(members, value)),
        Shown::Record(fields) => {
            Value::Record(each(fields, |(name, field)| (name.clone(), value(field))))
        }
    }
}

fn cell(cell: &Cell) -> Value {
    match cell {
        Cell::Value(shown) => value(shown),
        Cell::Distribution(random) => distribution(random),
    }
}

fn distribution(random: &answer::Distribution) -> Value {
    Value::Distribution(Box::new(Distribution {
        rows: each(&random.rows, |row| (value(&row.value), figure(&row.chance))),
        rest_below: random.rest_below.as_ref().map(figure),
        rest_above: random.rest_above.as_ref().map(figure),
        unresolved: random.unresolved.as_ref().map(rational),
        mean: random.moments.as_ref().map(|moments| figure(&moments.mean)),
        deviation: random.moments.as_ref().map(|moments| figure(&moments.deviation)),
    }))
}

/// A pair of values that the ranges do not have is an empty cell of the grid, and no row here.
fn grid(grid: &answer::Grid) -> Table {
    let is_empty = |cell: &Cell| matches!(cell, Cell::Value(Shown::Term(term)) if term.is_empty());
    let rows = grid.rows.iter().zip(&grid.cells).flat_map(|(row, cells)| {
        let filled = grid.columns.iter().zip(cells).filter(|(_, cell)| !is_empty(cell));
        filled.map(|(column, item)| (vec![value(row), value(column)], vec![cell(item)]))
    });
    Table {
        variables: vec![grid.row_variable.clone(), grid.column_variable.clone()],
        columns: vec![title(&grid.subject)],
        rows: rows.collect(),
    }
}

fn tree(prob::Tree { worth, node }: &prob::Tree) -> Tree {
    let node = match node {
        prob::Node::Leaf(ending) => Node::Ending(Label(ending.clone())),
        prob::Node::Fork { title, name, branches } => Node::Fork {
            title: title.clone().map(Label),
            name: name.clone(),
            branches: each(branches, |it| {
                (Label(it.label.clone()), figure(&it.chance), tree(&it.tree))
            }),
        },
        prob::Node::Plus(amount, rest) => Node::Plus(figure(amount), Box::new(tree(rest))),
        prob::Node::Repeat(name) => Node::Repeat(name.clone()),
        prob::Node::Folded => Node::Folded,
    };
    Tree { worth: worth.as_ref().map(figure), node }
}

fn who(who: &answer::Who) -> Who {
    Who {
        roles: each(&who.roles, |role| Label(role.clone())),
        seats: each(&who.rows, |row| Seat {
            name: Label(row.seat.clone()),
            count: row.count,
            alive: row.alive,
            chances: each(&row.chances, rational),
        }),
        deals: rational(&who.deals),
        lynches_left: who.lynches_left,
        may_miss: who.may_miss,
    }
}

fn views(views: &answer::Views, quotes: &Quotes) -> Views {
    let refutation = |it: &answer::Refutation| Refutation {
        reason: Label(it.reason.clone()),
        lines: each(&quotes.of(&it.lines), |quote| (quote.line, quote.text.clone())),
    };
    Views {
        claimants: each(&views.claimants, |it| Claimant {
            seat: Label(it.seat.clone()),
            alive: it.alive,
            roles: each(&it.roles, |role| Label(role.clone())),
            chance: rational(&it.chance),
            wolves: it.wolves.clone(),
            possible: it.possible.clone(),
            clear: it.clear.clone(),
            refutation: it.refutation.as_ref().map(refutation),
        }),
        contests: each(&views.contests, |it| {
            let line_ups =
                each(&it.line_ups, |(name, chance)| (Label(name.clone()), rational(chance)));
            (Label(it.role.clone()), line_ups)
        }),
        clear: views.clear.clone(),
        wolves: views.wolves.clone(),
        ballots: each(&views.votes, |it| Ballot {
            day: it.day,
            round: it.round,
            votes: it.votes.clone(),
        }),
    }
}

fn title(heading: &Heading) -> String {
    heading.caption.as_ref().unwrap_or(&heading.expression).clone()
}

fn figure(quantity: &Quantity) -> Figure {
    match quantity {
        Quantity::Exact(number) => Figure::Exact(rational(number)),
        Quantity::Interval { low, high } => {
            Figure::Interval { low: low.as_ref().map(rational), high: high.as_ref().map(rational) }
        }
    }
}

/// It is in lowest terms already, and reducing it again would take quadratic time.
fn rational(number: &Ratio) -> BigRational {
    let sign = if *number.numerator() < Int::ZERO { Sign::Minus } else { Sign::Plus };
    BigRational::new_raw(
        BigInt::from_bytes_le(sign, &number.numerator().unsigned_abs().to_le_bytes()),
        BigInt::from_bytes_le(Sign::Plus, &number.denominator().to_le_bytes()),
    )
}

fn each<T, U>(items: &[T], convert: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().map(convert).collect()
}
