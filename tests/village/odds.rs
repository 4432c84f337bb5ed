//! `odds`, `play` and `play_day` against the seat-by-seat engine.

use dashu_ratio::RBig;
use serde_json::Value;
use wolf::Status;

use crate::plain::{Course, Table, outcomes};
use crate::product::{distribution, exact, members, run, term};
use crate::random::{Flavour, Generator};
use crate::script::Game;
use crate::{Verdict, patience, search};

/// Whether no deal fits, in which case the question must be refused.
pub fn is_refused(game: &Game, question: &str) -> bool {
    let has_no_deal = Table::of(game).deals().is_empty();
    if has_no_deal {
        run(format!("{game}{question}")).error(Status::Mistake);
    }
    has_no_deal
}

fn read_course(value: &Value) -> Course {
    let roles = |field| members(&value["fields"][field]["members"]).iter().map(term).collect();
    let night = value["fields"]["night"]["value"].as_bool().unwrap();
    Course { lynched: roles("lynched"), died: roles("died"), night }
}

fn check_game(seed: u64, flavour: Flavour) -> Verdict {
    let game = Generator::new(seed, flavour).game();
    if is_refused(&game, "play(v, p)") {
        return Verdict::NoCase;
    }
    let Some(expected) = outcomes(&Table::of(&game), patience(30_000)) else {
        return Verdict::TooLarge;
    };
    let day = seed as usize % 3;
    let run = run(format!("{game}odds(v, p)\nplay(v, p)\nplay_day(v, {day}, p)"));
    let [odds, play, play_day] = run.done();
    assert_eq!(exact(odds), expected.town_wins(), "{run}");
    let endings = expected.endings.iter().map(|(&(winner, day), chance)| {
        ((winner.word().to_string(), RBig::from(day)), chance.clone())
    });
    let read_ending = |it: &Value| (term(&it["fields"]["winner"]), exact(&it["fields"]["day"]));
    assert_eq!(distribution(play, read_ending), endings.collect(), "{run}");
    assert_eq!(distribution(play_day, read_course), expected.courses(day), "{run}");
    Verdict::Compared
}

#[test]
fn any_games_match_the_plain_engine() {
    search(80, |seed| check_game(seed, Flavour::Any));
}

#[test]
fn claims_and_reports_match_the_plain_engine() {
    search(40, |seed| check_game(seed, Flavour::Claims));
}

#[test]
fn late_splits_match_the_plain_engine() {
    search(30, |seed| check_game(seed, Flavour::Splits));
}

#[test]
fn suspects_and_proven_match_the_plain_engine() {
    search(30, |seed| check_game(seed, Flavour::Knowledge));
}

#[test]
fn night_abilities_match_the_plain_engine() {
    search(40, |seed| check_game(seed, Flavour::Abilities));
}

#[test]
fn a_large_village_matches_the_plain_recurrence() {
    let (seats, wolves) = (301usize, 6usize);
    // The town's chance for each number of wolves, from the end of the game back to its start.
    let mut town = vec![RBig::ZERO; wolves + 1];
    town[0] = RBig::ONE;
    for living in (3..=seats).step_by(2) {
        for left in (1..=wolves).rev().filter(|left| 2 * left < living) {
            let hit = RBig::from(left) / RBig::from(living);
            town[left] = &hit * &town[left - 1] + (RBig::ONE - hit) * &town[left];
        }
    }
    let run = run(format!("odds(village {{ roster {} villager, {wolves} wolf }})", seats - wolves));
    let [odds] = run.done();
    assert_eq!(exact(odds), town[wolves]);
}
