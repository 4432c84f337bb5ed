//! The board's taps, against running the lines that they write and the lines that they leave out.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use wolf::board::{Board, Opening, setups};
use wolf::{Format, Lang, Options, Output, Session, Status};

const NINE: &str = "roster 9スタ\nseats A B C D E F G H I\n";
#[rustfmt::skip]
const AWKWARD: [&str; 12] = [
    "Aki", "真白", "7", "wolf", "let", "Mary Jo", "a\"b\\", "黒", "x; 1/0", "「あ」", "#1", "🐺",
];

fn session(lang: Lang) -> Session {
    let mut options = Options::default();
    (options.format, options.lang) = (Format::Json, lang);
    Session::new(options)
}

fn board(text: &str, lang: Lang) -> Board {
    Board::open(&session(lang), text).unwrap_or_else(|why| panic!("{text}\n{}", why[0]))
}

fn moves(board: &Board, seat: Option<usize>) -> Vec<Value> {
    board.moves(seat).unwrap().as_array().unwrap().clone()
}

fn line(tap: &Value) -> &str {
    tap["line"].as_str().unwrap()
}

fn offered(text: &str, seat: Option<usize>, kinds: &[&str]) -> Vec<String> {
    let all = moves(&board(text, Lang::En), seat);
    all.iter()
        .filter(|it| kinds.iter().any(|kind| it["kind"] == *kind))
        .map(|it| line(it).into())
        .collect()
}

fn who(text: &str) -> Option<Value> {
    let mut answer = None;
    let status = session(Lang::En).run("test.wolf", &format!("{text}who"), &mut |output| {
        if let Output::Answer(json) = output {
            answer = serde_json::from_str(&json).ok();
        }
    });
    answer.filter(|_| status == Status::Done)
}

fn opening(roster: &[(&str, usize)], lang: Lang, first_name: usize) -> String {
    let seats = AWKWARD.iter().cycle().skip(first_name).take(roster.iter().map(|it| it.1).sum());
    let opening = Opening {
        roster: roster.iter().map(|&(role, copies)| (role.into(), copies)).collect(),
        seats: seats.map(|name| name.to_string()).collect(),
        ..Opening::default()
    };
    opening.text(&session(lang))
}

#[test]
fn a_game_tapped_at_random_is_the_same_in_both_languages_and_agrees_with_who() {
    let rosters: [&[(&str, usize)]; 3] = [
        &[("villager", 2), ("seer", 1), ("medium", 1), ("guard", 1), ("madman", 1), ("wolf", 1)],
        &[("mason", 2), ("cat", 1), ("guard", 1), ("hunter", 1), ("villager", 1), ("wolf", 2)],
        &[
            ("seer", 1),
            ("witch", 1),
            ("villager", 2),
            ("roleblocker", 1),
            ("fox", 1),
            ("immoralist", 1),
        ],
    ];
    for seed in 0..9 {
        let (mut random, langs) = (ChaCha8Rng::seed_from_u64(seed as u64), [Lang::En, Lang::Ja]);
        let mut texts = langs.map(|lang| opening(rosters[seed % 3], lang, 5 * seed));
        for _ in 0..12 {
            let boards = [0, 1].map(|at| board(&texts[at], langs[at]));
            let state = boards[1].state().unwrap();
            let answer = who(&texts[0]);
            assert_eq!(answer.is_some(), state["awaits"].is_null(), "{}", texts[0]);
            let seats = state["seats"].as_array().unwrap();
            for (seat, row) in
                seats.iter().zip(answer.iter().flat_map(|it| it["rows"].as_array().unwrap()))
            {
                let sizes = |all: &Value, key| {
                    Vec::from_iter(all.as_array().unwrap().iter().map(|it| it[key].as_f64()))
                };
                assert_eq!(
                    sizes(&seat["chances"], "size"),
                    sizes(&row["chances"], "approx"),
                    "{}",
                    texts[1]
                );
                assert_eq!((&seat["title"], &seat["isAlive"]), (&row["seat"], &row["alive"]));
            }
            let seat = Some(random.random_range(0..=seats.len())).filter(|&at| at < seats.len());
            let [en, ja] = boards.each_ref().map(|board| moves(board, seat));
            let kinds = |all: &[Value]| {
                Vec::from_iter(all.iter().map(|it| (it["kind"].clone(), it["target"].clone())))
            };
            assert_eq!(kinds(&en), kinds(&ja), "{}\n{}", texts[0], texts[1]);
            let mut distinct = Vec::from_iter(en.iter().map(|it| &it["kind"]));
            distinct.dedup();
            let Some(kind) = distinct.choose(&mut random) else { continue };
            let alike = Vec::from_iter((0..en.len()).filter(|&at| en[at]["kind"] == **kind));
            let chosen = *alike.choose(&mut random).unwrap();
            for (text, tap) in texts.iter_mut().zip([&en[chosen], &ja[chosen]]) {
                text.extend(
                    tap["heading"]
                        .as_str()
                        .into_iter()
                        .chain([line(tap)])
                        .flat_map(|it| [it, "\n"]),
                );
            }
        }
    }
}

#[test]
fn every_line_that_a_deal_fits_is_offered_whatever_the_name() {
    for (first_name, name) in AWKWARD.iter().enumerate() {
        let start =
            opening(&[("villager", 3), ("seer", 1), ("cat", 1), ("wolf", 1)], Lang::En, first_name);
        let quoted = |at: usize| format!("{:?}", AWKWARD[(first_name + at) % AWKWARD.len()]);
        let (seat, other) = (quoted(0), quoted(1));
        let lines = [
            ("lynched", format!("lynched {seat}")),
            ("died", format!("died {seat}")),
            ("dragged", format!("dragged {seat}")),
            ("vote", format!("{seat} votes {other}")),
            ("wolf", format!("{seat} finds {other} wolf")),
            ("deny", format!("{seat} denies cat")),
        ];
        for so_far in [format!("{seat} claims seer\n"), format!("lynched {other}\n")] {
            let text = format!("{start}{so_far}");
            let all = moves(&board(&text, Lang::Ja), Some(0));
            for (kind, line) in
                lines.iter().filter(|it| it.0 != "deny" || !so_far.contains("claims"))
            {
                let fits = who(&format!("{text}{line}\n")).is_some();
                assert_eq!(all.iter().any(|it| it["kind"] == *kind), fits, "{name}: {text}{line}");
            }
        }
    }
}

#[test]
fn only_what_can_come_next_is_offered() {
    let deaths = ["lynched", "died", "dragged", "followed", "shot", "event"];
    let night = format!("{NINE}A claims seer, finds B wolf\nC claims medium\nlynched B\n");
    assert_eq!(offered(&night, Some(3), &[&deaths[..], &["claim", "vote"]].concat()), ["died D"]);
    assert_eq!(offered(&night, None, &deaths), ["peace"]);
    assert_eq!(offered(&night, Some(1), &deaths), [""; 0]);
    let morning = format!("{night}died D\n");
    assert_eq!(offered(&morning, Some(4), &deaths), ["lynched E"]);
    // The lone seer and the lone medium are both true, unless one may hide.
    assert_eq!(offered(&morning, Some(2), &["wolf", "human"]), ["C finds B wolf"]);
    assert_eq!(offered(&format!("{morning}medium may hide\n"), Some(2), &["human"]).len(), 1);
    assert_eq!(
        offered(&format!("{morning}A finds E human\n"), Some(0), &["wolf", "human"]),
        [""; 0]
    );
    assert_eq!(offered("roster 4 villager, wolf\nlynched A\n", None, &deaths), ["town wins"]);
    let last = "roster 2 villager, wolf\nseats A B C\nlynched A\n";
    assert_eq!(offered(last, None, &deaths), ["town wins", "wolves win"]);
    assert_eq!(offered(last, Some(1), &deaths), [""; 0]);
}

#[test]
fn a_call_that_lacks_a_claimant_offers_the_way_out() {
    let text = "roster 3 villager, 2 mason, wolf\nseats A B C D E F\nA claims mason\n";
    let state = board(text, Lang::En).state().unwrap();
    assert_eq!((&state["awaits"], &state["seats"][0]["wolf"]), (&"claims".into(), &Value::Null));
    assert_eq!(offered(text, Some(1), &["lynched"]), [""; 0]);
    assert!(offered(text, None, &["allow"]).contains(&"mason may hide".into()));
}

#[test]
fn reports_stand_under_the_logs_own_days_and_places_count_as_javascript_does() {
    let text = "# 🐺\nroster 9スタ\nday 2\nA claims seer, finds B wolf\nC claims medium\nlynched B # late\n\
                died D\nA finds E human; C finds wolf\nassume madman fakes 1/3\nviews\n";
    let state = board(text, Lang::En).state().unwrap();
    let reports = state["reports"].as_array().unwrap().iter();
    let reports =
        reports.map(|it| format!("{} {} {} {}", it["by"], it["day"], it["deed"], it["target"]));
    assert_eq!(Vec::from_iter(reports), [r#"0 2 "wolf" 1"#, r#"0 3 "human" 4"#, r#"2 3 "wolf" 1"#]);
    let titles = state["seats"].as_array().unwrap().iter().map(|it| it["title"].as_str().unwrap());
    assert_eq!(Vec::from_iter(titles).join(" "), "A B C D E 1 2 3 4");
    let units = Vec::from_iter(text.encode_utf16());
    let before = |at: &Value| String::from_utf16(&units[..at.as_u64().unwrap() as usize]).unwrap();
    assert!(before(&state["head"]).ends_with("9スタ") && before(&state["end"]).ends_with("1/3"));
    assert!(before(&state["steps"][2]).ends_with("# late"));
    assert_eq!(state["steps"].as_array().unwrap().len(), 5);
    assert_eq!(state["premises"][0]["slider"]["stem"], "assume madman fakes");
}

#[test]
fn every_preset_and_every_role_opens_in_both_languages() {
    for lang in [Lang::En, Lang::Ja] {
        let (session, all) = (session(lang), setups(&session(lang)));
        let words = all["roles"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| (it["word"].as_str().unwrap().into(), 1));
        let mut games = vec![(Vec::from_iter(words), false)];
        for preset in all["presets"].as_array().unwrap() {
            let copies = preset["roster"].as_object().unwrap().iter();
            let roster =
                copies.map(|(role, copies)| (role.clone(), copies.as_u64().unwrap() as usize));
            games.push((roster.collect(), preset["hasVictim"] == true));
        }
        assert!(games.len() > 5);
        for (roster, has_victim) in games {
            let (size, roles) = (roster.iter().map(|it| it.1).sum::<usize>(), roster.len());
            let seats = (1..=size - usize::from(has_victim)).map(|it| it.to_string()).collect();
            let text = Opening { roster, seats, rules: vec!["first_white".into()], has_victim }
                .text(&session);
            assert!(!text.contains(['"', '「']), "{text}");
            let state = board(&text, lang).state().unwrap();
            assert_eq!(
                [&state["seats"], &state["roles"]].map(|it| it.as_array().unwrap().len()),
                [size, roles]
            );
        }
    }
}
