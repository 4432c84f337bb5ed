//! Checks the solver against an unreduced one, against `odds`, and against its own explanations.

mod unreduced;

use super::{Solved, explain_solve, solve};
use crate::base::{Budget, ErrorKind};
use crate::prob::Ratio;
use crate::village::tests::kit::{self, List, Rule, Script, budget_of};
use crate::village::tests::random::{Flavour, Generator};
use crate::village::tests::{checked_worth, seeds};
use crate::village::{Fact, HouseRule, OrderKind, Verb, Village, odds, read_roster};

const FLAVOURS: [Flavour; 4] = [Flavour::Any, Flavour::Claims, Flavour::Any, Flavour::Knowledge];

/// How many polls of the budget a game may take before it is skipped. A longer search waits longer.
fn patience() -> usize {
    if seeds(0).is_empty() { 100 } else { 1500 }
}

/// A seeded game that `solve` takes. Half have no plan, and some have spoken orders.
fn game(seed: u64, most_seats: usize) -> Option<(Village, Script)> {
    let (mut village, script) = Generator::new(seed, FLAVOURS[seed as usize % 4]).game();
    let Fact::Roster(roster) = &village.lines[0].fact else { unreachable!() };
    if roster.len() > most_seats || roster.iter().any(|(_, role)| role.is_fox()) {
        return None;
    }
    if seed.is_multiple_of(5) {
        village.lines.extend(kit::village(vec![Fact::Rules(vec![HouseRule::SpokenOrders])]).lines);
    }
    let rules = script.rules.into_iter().filter(|_| seed / 4 % 2 == 1);
    Some((village, script_of(rules.map(|rule| with_best(rule, seed.is_multiple_of(3))))))
}

fn script_of(rules: impl IntoIterator<Item = Rule>) -> Script {
    let mut script = Script::default();
    rules.into_iter().for_each(|rule| script.add(rule));
    script
}

fn with_best(rule: Rule, best: bool) -> Rule {
    match rule.kind {
        OrderKind::Aim { verb, .. } => Rule { kind: OrderKind::Aim { verb, best }, ..rule },
        _ => rule,
    }
}

/// `None` if no deal fits or the game is too large.
fn value(village: &Village, script: &mut Script) -> Option<Ratio> {
    match solve(village, script, &budget_of(patience())) {
        Ok((Solved::Exact(value), _)) => Some(value),
        Ok(_) => None,
        Err(error) => {
            let is_refused = odds(village, script, &Budget::default()).is_err();
            assert!(
                is_refused || error.kind == ErrorKind::Stopped,
                "{error:?} {}",
                context(village, script)
            );
            None
        }
    }
}

fn context(village: &Village, script: &Script) -> String {
    format!("\n{}{script:#?}", kit::describe(village))
}

fn roster(text: &str) -> Village {
    kit::village(vec![Fact::Roster(read_roster(text, &kit::roles()).unwrap())])
}

#[test]
fn reductions_keep_the_value() {
    let mut compared = 0;
    for (seed, (village, mut script)) in seeds(400).filter_map(|seed| Some((seed, game(seed, 5)?)))
    {
        let Some(reduced) = value(&village, &mut script) else { continue };
        match unreduced::solve(&village, &mut script, &budget_of(patience())) {
            Ok(plain) => {
                assert_eq!(reduced, plain.value, "seed {seed}{}", context(&village, &script))
            }
            Err(error) if error.kind == ErrorKind::Stopped => continue,
            Err(error) => panic!("seed {seed}: {error:?}"),
        }
        compared += 1;
    }
    assert!(compared > 50, "only {compared} games were compared");
}

/// The orders that `play` follows where a plan is silent. With `in_turn` a seer's targets are
/// fixed, which leaves a fake no coin.
fn defaults(in_turn: bool) -> Vec<Rule> {
    let rule = |kind, targets, by| Rule { kind, targets, by, test: None };
    let aim = |verb, list, by| rule(OrderKind::Aim { verb, best: false }, Some(list), by);
    let fixed = [
        OrderKind::Call(Vec::new()),
        OrderKind::Fake(Vec::new()),
        OrderKind::Report { wolf: false },
    ];
    let mut rules = Vec::from(fixed.map(|kind| rule(kind, None, None)));
    let mut rest = List::Alive;
    for _ in 0..if in_turn { 6 } else { 0 } {
        let first = List::First(Box::new(rest.clone()));
        rules.push(aim(Verb::Inspect, first.clone(), None));
        rest = List::Without(Box::new(rest), Box::new(first));
    }
    rules.extend(
        [Verb::Lynch, Verb::Shoot, Verb::Protect, Verb::Inspect]
            .map(|verb| aim(verb, List::Alive, None)),
    );
    rules.push(aim(Verb::Bite, List::Alive, Some(List::Alive)));
    rules
}

/// No order can fix a liar's part in a split or a fake seer's coin. There the wolves may do better.
#[test]
fn a_plan_that_leaves_nothing_open_gives_the_odds() {
    let mut compared = 0;
    for (seed, (village, script)) in
        seeds(300).filter_map(|seed| Some((seed, game(seed * 2 + seed % 2, 6)?)))
    {
        let rules =
            script.rules.into_iter().chain(defaults(seed.is_multiple_of(3))).map(|mut rule| {
                if rule.kind.verb() == Some(Verb::Bite) {
                    rule.by.get_or_insert(List::Alive);
                }
                with_best(rule, false)
            });
        let mut script = script_of(rules);
        let Some(solved) = value(&village, &mut script) else { continue };
        let (played, _) = odds(&village, &mut script, &Budget::default()).unwrap();
        if solved == played {
            compared += 1;
            continue;
        }
        let plain = unreduced::solve(&village, &mut script, &budget_of(10 * patience()));
        let may_differ = solved < played && plain.is_err() | plain.is_ok_and(|it| it.wolves_chose);
        assert!(may_differ, "seed {seed}: {solved} is not {played}{}", context(&village, &script));
    }
    assert!(compared > 100, "only {compared} games were compared");
}

#[test]
fn the_best_line_adds_up_to_the_value() {
    let mut compared = 0;
    for (seed, (village, mut script)) in seeds(150).filter_map(|seed| Some((seed, game(seed, 6)?)))
    {
        let Some(value) = value(&village, &mut script) else { continue };
        let (_, moves, tree, _) =
            explain_solve(&village, &mut script, 4, &Budget::default()).unwrap();
        assert_eq!(checked_worth(&tree), value, "seed {seed}");
        assert!(
            moves.first().is_none_or(|best| Some(&best.1) == tree.worth.as_ref()),
            "seed {seed}"
        );
        compared += 1;
    }
    assert!(compared > 50, "only {compared} lines were checked");
}

#[test]
fn bounds_hold_the_value_wherever_the_work_stops() {
    for (village, known) in [(roster("村2占狂狼"), "37/120"), (roster("村3狩狼2"), "53/288")]
    {
        let (known, mut widths) = (known.parse::<Ratio>().unwrap(), Vec::new());
        for polls in (2..).map(|step: usize| step.pow(3) / 2) {
            match solve(&village, &mut Script::default(), &budget_of(polls)).unwrap().0 {
                Solved::Exact(value) => {
                    assert_eq!(value, known);
                    break;
                }
                Solved::Stopped { low, high, .. } => {
                    assert!(low <= known && known <= high, "{low} to {high}");
                    widths.push(high - low);
                }
            }
        }
        assert!(widths.is_sorted_by(|a, b| a >= b) && widths.last() < widths.first(), "{widths:?}");
    }
}

#[test]
fn villages_that_are_no_game_of_two_or_far_too_large_are_refused() {
    let refusal =
        |text| solve(&roster(text), &mut Script::default(), &Budget::default()).unwrap_err();
    assert!(refusal("村4狼狐").hint.as_ref().unwrap().say(crate::text::Lang::En).contains("play"));
    assert_eq!(refusal("村99狼").kind, ErrorKind::Limit);
    assert_eq!(refusal("村30占霊狩狼5").kind, ErrorKind::Limit);
}
