//! `solve_within`, `advise`, `strategy`, `review` and `simple_orders`, against `solve` and the plain engine.

use dashu_ratio::RBig;
use serde_json::Value;
use wolf::Status;

use crate::odds::is_refused;
use crate::plain::{Table, best_play, replay};
use crate::product::{exact, fraction, members, run, run_at_effort, run_for};
use crate::random::{FLAVOURS, Generator};
use crate::script::{Fact, Game, Line, Rule, Seats};
use crate::{Verdict, patience, search};

/// From too little work to guide, to enough for most small villages to be exact.
const EFFORTS: [f64; 3] = [0.0002, 0.002, 0.02];

fn open_game(seed: u64, sizes: &[usize]) -> Game {
    Generator::for_solve(seed, FLAVOURS[seed as usize % FLAVOURS.len()], sizes).open_game()
}

/// With no plan and with a name for each seat, and under `simple_orders` for every other seed.
fn named_village(seed: u64, sizes: &[usize]) -> Game {
    let mut village = open_game(seed, sizes).village;
    village.lines.retain(|line| matches!(line.seats, Seats::Named(_)));
    let seats = Seats::Named(('A'..).take(village.roster.len()).collect());
    village.lines.insert(0, Line { seats, fact: Fact::Exists });
    village.rules.extend((seed % 2 == 1).then_some(Rule::SimpleOrders));
    Game { village, plan: Vec::new() }
}

fn ends(figure: &Value) -> (RBig, RBig) {
    match figure["exact"].is_string() {
        true => (exact(figure), exact(figure)),
        false => (
            fraction(&figure["low"]),
            figure["high"].as_str().map_or(RBig::ONE, |it| it.parse().unwrap()),
        ),
    }
}

fn holds(figure: &Value, value: &RBig) -> bool {
    let (low, high) = ends(figure);
    low <= *value && *value <= high
}

/// `solve`'s value, if it comes soon.
fn value(game: &Game) -> Option<RBig> {
    let run = run_for(format!("{game}solve(v, p)"), patience(1_000));
    (run.status != Status::Limit).then(|| exact(&run.done::<1>()[0]))
}

#[test]
fn simple_orders_match_the_whole_tree() {
    search(60, |seed| {
        let mut game = open_game(seed, &[4, 4, 4, 5]);
        game.village.rules.push(Rule::SimpleOrders);
        if is_refused(&game, "solve(v, p)") {
            return Verdict::NoCase;
        }
        let Some(expected) = best_play(&Table::of(&game), patience(60_000), patience(4_000)) else {
            return Verdict::TooLarge;
        };
        let run = run(format!("{game}solve(v, p)"));
        let value = exact(&run.done::<1>()[0]);
        assert!((value.to_f64_fast() - expected).abs() < 1e-6, "{value} is not {expected}{run}");
        Verdict::Compared
    });
}

#[test]
fn every_interval_holds_the_value_and_is_as_narrow_as_was_asked() {
    search(30, |seed| {
        let mut game = open_game(seed, &[4, 5, 5, 6]);
        game.village.rules.extend((seed % 2 == 1).then_some(Rule::SimpleOrders));
        if is_refused(&game, "solve_within(v, 1%, p)") {
            return Verdict::NoCase;
        }
        let Some(value) = value(&game) else { return Verdict::TooLarge };
        for gap in ["1/5", "1/50", "1/2000"] {
            let run = run(format!("{game}solve_within(v, {gap}, p)"));
            let [interval] = run.done();
            let (low, high) = ends(interval);
            assert!(holds(interval, &value), "{interval} misses {value}{run}");
            assert!(high - low <= gap.parse().unwrap(), "{interval}{run}");
        }
        Verdict::Compared
    });
}

#[test]
fn the_bounds_of_each_move_hold_its_worth() {
    search(24, |seed| {
        let game = named_village(seed, &[4, 5, 5, 6]);
        if is_refused(&game, "advise v") {
            return Verdict::NoCase;
        }
        let Some(value) = value(&game) else { return Verdict::TooLarge };
        let first_day = game.village.day + usize::from(game.village.starts_at_night);
        for effort in EFFORTS {
            let advised = run_at_effort(format!("{game}advise v"), effort);
            let [advice] = advised.done();
            assert!(holds(&advice["worth"], &value), "{advice} misses {value}{advised}");
            for advised in members(&advice["moves"]) {
                assert!(ends(&advised["worth"]).0 <= value, "{advice} is above {value}\n{game}");
                let Some(seat) = members(&advised["lynch"]).last() else { continue };
                let today = format!("if day == {first_day}");
                let run = run(format!(
                    "{game}solve(v, plan {{ call nothing {today}; lynch {seat} {today} }})"
                ));
                if run.status == Status::Limit {
                    return Verdict::TooLarge;
                }
                assert!(holds(&advised["worth"], &exact(&run.done::<1>()[0])), "{advised}{run}");
            }
        }
        Verdict::Compared
    });
}

#[test]
fn a_strategy_as_told_wins_its_floor_against_the_best_reply() {
    search(48, |seed| {
        let game = named_village(seed, &[4, 5, 5, 6]);
        if is_refused(&game, "strategy v") {
            return Verdict::NoCase;
        }
        let run =
            run_at_effort(format!("{game}strategy v"), EFFORTS[seed as usize % EFFORTS.len()]);
        let [strategy] = run.done();
        let floor = ends(&strategy["floor"]).0;
        if members(&strategy["turns"]).is_empty() || floor.is_zero() {
            return Verdict::NoCase;
        }
        let replayed =
            std::panic::catch_unwind(|| replay(&Table::of(&game), strategy, patience(100_000)));
        let Some(won) = replayed.unwrap_or_else(|_| panic!("it cannot be followed{run}")) else {
            return Verdict::TooLarge;
        };
        assert!(won >= floor, "it wins {won}, and not {floor}{run}");
        Verdict::Compared
    });
}

/// On day 2 the only seer has found the wolf, and the town lynches somebody else.
const MISPLAYED: [&str; 3] = [
    "roster 3 villager, seer, wolf\nseats A B C D E\nday 1\nA claims seer, finds B human\n",
    "lynched C\nday 2\ndied B\nA finds D wolf\n",
    "lynched E\n",
];

#[test]
fn a_review_sets_each_lynch_beside_the_best_move_on_what_was_known_then() {
    let reviewed = run(format!("{}review", MISPLAYED.concat()));
    let [review] = reviewed.done();
    assert_eq!(members(&review["days"]).len(), 2);
    for (day, found) in (1..).zip(members(&review["days"])) {
        let (log, seat) = (MISPLAYED[..day].concat(), &found["lynched"]);
        let played =
            format!("plan {{ call nothing if day == {day}; lynch {seat} if day == {day} }}");
        let solved = run(format!("{log}solve(game)\nsolve(game, {played})"));
        let [best, worth] = solved.done().each_ref().map(exact);
        assert_eq!([&found["best"], &found["worth"]].map(exact), [best.clone(), worth.clone()]);
        assert_eq!(exact(&found["loss"]), best - worth);
    }
    assert_eq!(exact(&review["days"][1]["loss"]), RBig::ONE);
}

#[test]
fn advice_that_is_stopped_keeps_what_it_had_proven() {
    let village = "village { roster 4 villager, guard, 2 wolf }";
    let stopped = run_for(format!("advise {village}"), 300);
    assert_eq!(stopped.status, Status::Limit, "{stopped}");
    let (floor, _) = ends(&stopped.answers[0]["worth"]);
    let finished = run_at_effort(format!("advise {village}"), 0.05);
    assert!(RBig::ZERO < floor && floor <= ends(&finished.done::<1>()[0]["worth"]).0, "{stopped}");
}

#[test]
fn a_forced_win_is_found_late_in_a_game_of_fourteen_with_a_fox() {
    // J is the last wolf, and M or N is the fox, who must die first.
    let log = "roster 14D猫
        seats A B C D E F G H I J K L M N
        died A
        B claims seer, finds C wolf
        D claims medium
        E F claim mason
        lynched C
        died G
        B finds H wolf
        D finds C wolf
        lynched H
        died I
        B finds J wolf
        D finds H wolf
        lynched K
        died D
        B finds E human
        B is seer; D is medium; K is fanatic; G is immoralist; L is cat; I is guard";
    let run = run(format!("{log}\nadvise\nstrategy"));
    let [advice, strategy] = run.done();
    let worth_of = |seat: &str| {
        let is_its = |made: &&Value| members(&made["lynch"]).contains(&seat.into());
        exact(&members(&advice["moves"]).iter().find(is_its).unwrap()["worth"])
    };
    assert_eq!(advice["verdict"], "forced_win");
    assert_eq!(["M", "N", "J"].map(worth_of), [RBig::ONE, RBig::ONE, RBig::ZERO]);
    assert_eq!(exact(&strategy["floor"]), RBig::ONE);
}

#[test]
fn a_strategy_for_a_small_village_is_as_good_as_simple_orders_allow() {
    // The first guesses rule out the night orders that the best plan needs.
    let village = "village { roster medium, guard, cat, villager, 2 wolf; day 5; \"A\" is medium }";
    let run = run(format!("strategy {village}\nsolve({village} with {{ rules simple_orders }})"));
    let [strategy, value] = run.done();
    assert!(exact(value) - ends(&strategy["floor"]).0 < "1/1000".parse().unwrap(), "{run}");
}

#[test]
fn moves_that_are_too_large_to_start_on_leave_work_for_the_others() {
    let village = "village { roster 3 villager, seer, medium, guard, 2 wolf }";
    let run = run_at_effort(format!("advise {village}"), 0.03);
    let [advice] = run.done();
    assert!(ends(&advice["worth"]).0 > "1/2".parse().unwrap(), "{run}");
    assert_eq!(advice["verdict"], "too_weak", "not every move has a floor{run}");
}
