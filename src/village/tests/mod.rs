//! Checks the counting engine against an oracle that shares no code with it.

pub mod kit;
mod oracle;
pub mod random;
mod remarks;
mod rosters;

use std::collections::BTreeMap;

use super::{Ending, Fact, Plan, Team, Village, deal, explain_odds, odds, play, who};
use crate::base::Budget;
use crate::prob::{Node, Quantity, Ratio, Tree};
use kit::Script;
use oracle::Oracle;
use random::{Flavour, Generator};

/// More seeds make a longer search: `WOLF_SEEDS=5000 cargo test village`.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WOLF_SEEDS").ok().and_then(|it| it.parse().ok()).unwrap_or(usual)
}

/// The oracle gives up on a game after this many states. A longer search waits longer.
fn patience() -> usize {
    if seeds(0).is_empty() { 15_000 } else { 150_000 }
}

fn endings(village: &Village, plan: &mut dyn Plan) -> BTreeMap<Ending, Ratio> {
    play(village, plan, &Budget::default()).unwrap().0.into_iter().collect()
}

fn check_games(flavour: Flavour, seeds: std::ops::Range<u64>) {
    let mut compared = 0;
    for seed in seeds.clone() {
        let (village, mut script) = Generator::new(seed, flavour).game();
        let Some(expected) = Oracle::new(&village).endings(&script, patience()) else { continue };
        let context = format!("seed {seed}\n{}\n{script:#?}", kit::describe(&village));
        if expected.is_empty() {
            assert!(play(&village, &mut script, &Budget::default()).is_err(), "{context}");
            continue;
        }
        assert_eq!(endings(&village, &mut script), expected, "{context}");
        compared += 1;
    }
    assert!(compared > seeds.end / 3, "only {compared} games were compared");
}

#[test]
fn games_match_the_oracle() {
    check_games(Flavour::Any, seeds(250));
}

#[test]
fn claims_and_reports_match_the_oracle() {
    check_games(Flavour::Claims, seeds(120));
}

#[test]
fn suspects_and_proven_match_the_oracle() {
    check_games(Flavour::Knowledge, seeds(120));
}

#[test]
fn deals_match_the_oracle() {
    let mut compared = 0;
    for seed in seeds(400) {
        let village = Generator::new(seed, Flavour::Any).eventful_village();
        let oracle = Oracle::new(&village);
        let context = format!("seed {seed}\n{}", kit::describe(&village));
        let Ok((table, _)) = who(&village, &Budget::default()) else {
            assert!(oracle.deals().is_empty(), "{context}");
            continue;
        };
        assert_eq!(table.deals, Ratio::from(oracle.deals().len()), "{context}");
        let seats = oracle.named_seats();
        let joint = deal(&village, &[], &seats, &Budget::default()).unwrap();
        let expected = oracle.joint(seats.len());
        assert_eq!(joint.into_iter().collect::<BTreeMap<_, _>>(), expected, "{context}");
        for (at, row) in table.rows.iter().take(seats.len()).enumerate() {
            for (role, chance) in table.roles.iter().zip(&row.chances) {
                let holding =
                    expected.iter().filter(|(roles, _)| roles[at].phrase() == role.clone().into());
                assert_eq!(*chance, holding.fold(Ratio::ZERO, |sum, (_, p)| sum + p), "{context}");
            }
        }
        compared += 1;
    }
    assert!(compared > 100, "only {compared} villages were compared");
}

/// Each line is given its number as its place.
#[test]
fn a_conflict_among_is_lines_is_a_smallest_one() {
    let mut compared = 0;
    for seed in seeds(150) {
        let village = Generator::new(seed, Flavour::Any).crowded_with_is_lines();
        let Err(error) = who(&village, &Budget::default()) else { continue };
        let fits = |kept: &dyn Fn(usize) -> bool| {
            let lines = village.lines.iter().enumerate();
            let lines =
                lines.filter(|(at, line)| kept(*at) || matches!(line.fact, Fact::Roster(_)));
            let part = Village { lines: lines.map(|(_, line)| line.clone()).collect() };
            !Oracle::new(&part).deals().is_empty()
        };
        if error.message.say(crate::text::Lang::En).contains("before it starts") {
            continue;
        }
        let named: Vec<_> = error.places.iter().map(|(span, _)| span.start as usize).collect();
        assert!(!fits(&|at| named.contains(&at)), "seed {seed}: {error:?}");
        for set in (0..1u32 << village.lines.len()).step_by(2) {
            let is_smaller = (set.count_ones() as usize) < named.len();
            assert!(!is_smaller || fits(&|at| set >> at & 1 == 1), "seed {seed}: {error:?}");
        }
        compared += 1;
    }
    assert!(compared > 30, "only {compared} conflicts were compared");
}

/// The worth of a tree, after checking that each fork adds up.
pub fn checked_worth(tree: &Tree) -> Ratio {
    let exact = |quantity: &Quantity| match quantity {
        Quantity::Exact(ratio) => ratio.clone(),
        Quantity::Interval { .. } => panic!("a village's chances are exact"),
    };
    let worth = exact(tree.worth.as_ref().unwrap());
    match &tree.node {
        Node::Fork { branches, .. } => {
            let (mut chances, mut sum) = (Ratio::ZERO, Ratio::ZERO);
            for branch in branches {
                chances += exact(&branch.chance);
                sum += exact(&branch.chance) * checked_worth(&branch.tree);
            }
            assert_eq!((chances, &sum), (Ratio::ONE, &worth));
            let labels: std::collections::BTreeSet<_> =
                branches.iter().map(|it| &it.label).collect();
            assert_eq!(labels.len(), branches.len(), "labels repeat: {labels:?}");
        }
        Node::Leaf(words) => assert!(!words.is_empty() && (worth.is_zero() || worth.is_one())),
        _ => {}
    }
    worth
}

#[test]
fn branch_lists_add_up_to_the_odds() {
    let mut compared = 0;
    for (seed, flavour) in seeds(150).zip([Flavour::Any, Flavour::Claims].into_iter().cycle()) {
        let (village, mut script) = Generator::new(seed, flavour).game();
        let Ok((expected, _)) = odds(&village, &mut script, &kit::budget_of(20)) else { continue };
        let budget = Budget::default();
        let (tree, _) = explain_odds(&village, &mut script, Team::Town, 4, &budget).unwrap();
        assert_eq!(checked_worth(&tree), expected, "seed {seed}");
        compared += 1;
    }
    assert!(compared > 50, "only {compared} lists were checked");
}

#[test]
fn a_large_village_matches_the_plain_recurrence() {
    let (seats, wolves) = (301usize, 6usize);
    // The town's chance for each number of wolves, from the end of the game back to its start.
    let mut town = vec![Ratio::ZERO; wolves + 1];
    town[0] = Ratio::ONE;
    for living in (3..=seats).step_by(2) {
        for left in (1..=wolves).rev().filter(|left| 2 * left < living) {
            let hit = Ratio::from(left) / Ratio::from(living);
            town[left] = &hit * &town[left - 1] + (Ratio::ONE - hit) * &town[left];
        }
    }
    let roster =
        Fact::Roster(vec![(seats - wolves, kit::role("villager")), (wolves, kit::role("wolf"))]);
    let answer = odds(&kit::village(vec![roster]), &mut Script::default(), &Budget::default());
    assert_eq!(answer.unwrap().0, town[wolves]);
}
