//! `solve` against the whole game tree, against `odds`, and against its own explanations.

use dashu_ratio::RBig;
use wolf::Status;

use crate::branch_lists::checked_worth;
use crate::odds::is_refused;
use crate::plain::{Table, best_play, outcomes};
use crate::product::{exact, fraction, members, run, run_for};
use crate::random::{FLAVOURS, Flavour, Generator, fakes_a_first_white, fully_fixed};
use crate::script::{Game, Rule};
use crate::{Verdict, patience, search};

/// The plain solver works in floats.
const TOLERANCE: f64 = 1e-6;

fn generator(seed: u64, sizes: &[usize]) -> Generator {
    Generator::for_solve(seed, FLAVOURS[seed as usize % FLAVOURS.len()], sizes)
}

/// The value of a game, after checking that its best line and its best move are worth just that.
fn explained_value(game: &Game) -> RBig {
    let run = run(format!("{game}solve(v, p)\nexplain solve(v, p)"));
    let [value, explanation] = run.done();
    let value = exact(value);
    assert_eq!(checked_worth(&explanation["tree"], &run), value, "{run}");
    if let Some(best) = members(&explanation["moves"]).first() {
        assert_eq!(exact(&best["worth"]), value, "{run}");
    }
    value
}

fn check_against_the_tree(game: &Game) -> Verdict {
    if is_refused(game, "solve(v, p)") {
        return Verdict::NoCase;
    }
    let Some(expected) = best_play(&Table::of(game), patience(60_000), patience(4_000)) else {
        return Verdict::TooLarge;
    };
    let value = explained_value(game);
    let error = (value.to_f64_fast() - expected).abs();
    assert!(error < TOLERANCE, "{value} is not {expected}\n{game}solve(v, p)");
    Verdict::Compared
}

#[test]
fn best_play_matches_the_whole_tree() {
    search(60, |seed| check_against_the_tree(&generator(seed, &[4, 4, 4, 4, 5]).open_game()));
}

/// Its first night has reports to be made both before and after it.
#[test]
fn best_play_from_a_night_with_first_whites_matches_the_whole_tree() {
    search(20, |seed| {
        let mut game = Generator::for_solve(seed, Flavour::Claims, &[4]).contested_game();
        game.village.rules.push(Rule::FirstWhite);
        game.village.starts_at_night = true;
        check_against_the_tree(&game)
    });
}

/// Gives `solve` and `odds` to `check`, for a plan that fixes all that a plan can.
fn check_fixed(game: &Game, check: fn(&RBig, &RBig) -> bool) -> Verdict {
    let game = fully_fixed(game);
    if is_refused(&game, "solve(v, p)") {
        return Verdict::NoCase;
    }
    let Some(expected) = outcomes(&Table::of(&game), patience(20_000)) else {
        return Verdict::TooLarge;
    };
    let run = run(format!("{game}odds(v, p)"));
    let [odds] = run.done();
    let (solved, odds) = (explained_value(&game), exact(odds));
    assert_eq!(odds, expected.town_wins(), "{run}");
    assert!(check(&solved, &odds), "`solve` gives {solved} and `odds` {odds}{run}");
    Verdict::Compared
}

#[test]
fn a_plan_that_leaves_nothing_open_gives_the_odds() {
    search(60, |seed| {
        let mut game = generator(seed, &[4, 5, 5, 6]).game();
        if fakes_a_first_white(&game) {
            game.village.rules.retain(|&rule| rule != Rule::FirstWhite);
        }
        check_fixed(&game, RBig::eq)
    });
}

#[test]
fn a_fake_who_picks_his_first_white_does_no_worse_than_one_who_draws_it() {
    search(20, |seed| {
        let mut game = Generator::for_solve(seed, Flavour::Claims, &[4, 5]).contested_game();
        game.village.rules.push(Rule::FirstWhite);
        check_fixed(&game, RBig::le)
    });
}

#[test]
fn bounds_hold_the_value_wherever_the_work_stops() {
    for (roster, known) in [("村2占狂狼", "37/120"), ("村3狩狼2", "53/288")] {
        let (known, mut widths) = (known.parse::<RBig>().unwrap(), Vec::new());
        for polls in (2..).map(|step: usize| step * step / 2) {
            let run = run_for(format!("solve(village {{ roster \"{roster}\" }})"), polls);
            if run.status == Status::Done {
                assert_eq!(exact(&run.answers[0]), known);
                break;
            }
            assert_eq!(run.status, Status::Limit, "{run}");
            let [low, high] = ["low", "high"].map(|end| fraction(&run.answers[0][end]));
            assert!(low <= known && known <= high, "{low} to {high}");
            widths.push(high - low);
        }
        assert!(widths.is_sorted_by(|a, b| a >= b) && widths.last() < widths.first(), "{widths:?}");
    }
}

#[test]
fn villages_that_are_no_game_of_two_or_far_too_large_are_refused() {
    let solve = |roster| run(format!("solve(village {{ roster \"{roster}\" }})"));
    assert!(solve("村4狼狐").error(Status::Mistake).hint.contains("play"));
    for roster in ["村99狼", "村30占霊狩狼5"] {
        let run = solve(roster);
        assert!(run.error(Status::Limit).message.contains("limit"), "{run}");
    }
}
