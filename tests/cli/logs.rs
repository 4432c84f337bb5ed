//! Logs as files and in the REPL, and `views` in each format.

use serde_json::{Value, json};

use crate::{Desk, Ran, wolf};

const OPENING: &str = "roster 3 villager, seer, madman, wolf\nAki claims seer\n";

const REFUTED: &str = "配役 村3占霊狂狼
参加者 あおい いつき うた えま おと かえで きり
あおい 占いCO えま黒
いつき 占いCO おと白
うた 霊能CO
えま←あおい うた; いつき→あおい
再投票
いつき→えま
吊り えま
噛み おと
視点";

fn run(script: &str) -> Ran {
    wolf(&["--format=json", "-e", script])
}

fn converse(desk: &Desk, entries: &[&str]) -> Ran {
    desk.pipe(&["-i", "--format=json"], entries.join("\n")).succeeded()
}

fn answers(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_log_that_asks_nothing_ends_with_who_and_views() {
    let kinds = |more: &str| {
        let ran = run(&format!("{OPENING}{more}")).succeeded();
        Vec::from_iter(answers(&ran).iter().map(|it| it["kind"].as_str().unwrap().to_owned()))
    };
    assert_eq!(kinds("let x = 1"), ["who", "views"]);
    assert_eq!(kinds("内訳\n役職"), ["views", "who"]);
    assert_eq!(kinds("assert true"), [""; 0]);
}

#[test]
fn game_is_the_log_so_far_in_lines_functions_and_used_files() {
    let script = format!(
        "{OPENING}fn chance() = P(deal(game)[\"Aki\"] == seer)\nlet early = game\nchance()\n\
         Ben claims seer\nchance()\nP(deal(early)[\"Aki\"] == seer)"
    );
    assert_eq!(run(&script).succeeded().exact(), ["1", "1/2", "1"]);
    let desk = Desk::with(&[("game.wolf", &script)]);
    let used =
        desk.run(&["--format=json", "-e", "use \"game.wolf\"\nP(deal(game)[\"Ben\"] == seer)"]);
    assert_eq!(used.succeeded().exact(), ["1/2"]);
}

#[test]
fn a_scripts_own_names_beat_the_words_of_logs() {
    let script = "let roster = 5; let log = 2; let views = 3; let 配役17A = 4\n\
                  roster - 1\nviews -1\nviews\n配役17A\nlog";
    assert_eq!(run(script).succeeded().exact(), ["4", "2", "3", "4", "2"]);
    let in_log = format!("{OPENING}let game = 7; let peace = 8\nBen claims seer\ngame\npeace");
    assert_eq!(run(&in_log).succeeded().exact(), ["7", "8"]);
}

#[test]
fn a_users_role_may_be_claimed_and_a_weight_may_be_worked_out() {
    let script = "配役 村2パン屋狂狼\nrole パン屋 { team town }\nアキパン屋CO\nベン パン屋CO\n\
                  疑い アキ (1 + 2)\nP(deal(game)[\"アキ\"] == wolf)";
    assert_eq!(run(script).succeeded().exact(), ["1/2"]);
}

#[test]
fn a_faulty_line_is_refused_even_if_nothing_is_asked_of_it() {
    run("let v = village log { roster 5 villager, wolf; lynched A; lynched B }")
        .failed(2, "lynched B");
    run(&format!("{OPENING}Ben cliams seer")).failed(2, "`claims`");
    run(&format!("{OPENING}Ben claims sear")).failed(2, "seer");
    run(&format!("{OPENING}吊り アキ ベン")).failed(2, "one seat");
    run("views").failed(2, "no log");
}

#[test]
fn views_gives_programs_its_lists_and_the_lines_of_a_refutation() {
    let views = &answers(&run(REFUTED).succeeded())[0];
    let [fake, real] = [0, 1].map(|index| &views["claimants"][index]);
    assert_eq!((&fake["chance"]["exact"], &fake["possible"]), (&json!("0"), &json!([])));
    let lines = fake["refutation"]["lines"].as_array().unwrap();
    assert!(lines.contains(&json!({ "line": 3, "text": "あおい 占いCO えま黒" })), "{lines:?}");
    assert_eq!(real["possible"], json!(["あおい", "かえで", "きり"]));
    assert_eq!(views["ballots"][1]["votes"], json!([{ "seat": "いつき", "target": "えま" }]));
}

#[test]
fn views_is_painted_in_each_format_and_language() {
    let calls = [("text", "en"), ("text", "ja"), ("markdown", "ja"), ("csv", "en")];
    let paint =
        |(format, lang)| wolf(&["--format", format, "--lang", lang, "-e", REFUTED]).succeeded().out;
    insta::assert_snapshot!(calls.map(paint).join("\n"));
}

#[test]
fn the_repl_drops_an_impossible_line_and_undoes_others() {
    let ask = "P(deal(game)[\"Aki\"] == seer)";
    let entries = [
        OPENING,
        "Ben finds Aki wolf",
        ask,
        "Ben claims seer、",
        ask,
        ":undo",
        ask,
        ":undo",
        ":undo",
        ":undo",
    ];
    let ran =
        converse(&Desk::with(&[]), &entries).failed(0, "not kept").failed(0, "nothing to undo");
    assert_eq!(ran.exact(), ["1", "1/2", "1"]);
}

#[test]
fn a_saved_session_of_logs_gives_the_same_answers() {
    let desk = Desk::with(&[]);
    let entries = [
        "fn half(x) = x / 2",
        OPENING,
        "fn chance() = half(P(deal(game)[\"Aki\"] == seer))",
        "chance()",
        "Chie claims seer",
        ":undo",
        "Ben 占いCO",
        "chance()",
        "配役 村3占狼",
        "Aki→Ben",
        "chance()",
        ":save game",
    ];
    assert_eq!(converse(&desk, &entries).exact(), ["1/2", "1/4", "1/10"]);
    assert_eq!(
        desk.run(&["--format=json", "game.wolf"]).succeeded().exact(),
        ["1/2", "1/4", "1/10"]
    );
}
