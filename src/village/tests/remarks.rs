//! Notes, warnings, refusals and limits.

use super::kit::{self, List, Rule, Script, Test, role};
use crate::base::{Budget, ErrorKind};
use crate::village::{
    Fact, HouseRule, OrderKind, Remarks, Seats, Verb, Village, gather_notes, odds, read_roster, who,
};

fn village(roster: &str, facts: impl IntoIterator<Item = Fact>) -> Village {
    let roster = Fact::Roster(read_roster(roster, &kit::roles()).unwrap());
    kit::village([roster].into_iter().chain(facts).collect())
}

fn seat(name: &str) -> Seats {
    Seats { named: vec![name.into()], unnamed: 0 }
}

fn unnamed(unnamed: usize) -> Seats {
    Seats { named: Vec::new(), unnamed }
}

fn claims(seats: Seats, name: &str) -> Fact {
    Fact::Claims { seats, roles: vec![role(name)] }
}

fn finds(by: &str, target: &str) -> Fact {
    Fact::Finds { seats: seat(by), target: target.into(), wolf: true }
}

fn order(kind: OrderKind) -> Rule {
    Rule { kind, targets: None, by: None, test: None }
}

fn aim(verb: Verb, targets: List) -> Rule {
    Rule { targets: Some(targets), ..order(OrderKind::Aim { verb, best: false }) }
}

fn call(name: &str) -> Rule {
    order(OrderKind::Call(vec![vec![role(name)]]))
}

fn script(rules: Vec<Rule>) -> Script {
    let mut script = Script::default();
    rules.into_iter().for_each(|rule| script.add(rule));
    script
}

fn remarks(village: &Village, rules: Vec<Rule>) -> Remarks {
    odds(village, &mut script(rules), &Budget::default()).unwrap().1
}

#[test]
fn notes_name_only_the_defaults_that_were_used() {
    let notes = |rules| {
        let notes = remarks(&village("村3占狼", []), rules).notes;
        Vec::from_iter(notes.into_iter().map(|note| note.en)).join(" ")
    };
    let blind = notes(vec![]);
    assert!(blind.contains("the lynch, the bite.") && blind.contains("nobody calls the seer"));
    let led =
        notes(vec![call("seer"), aim(Verb::Lynch, List::Alive), aim(Verb::Bite, List::Alive)]);
    assert!(!led.contains("lynch") && !led.contains("bite") && !led.contains("nobody calls"));
    assert!(led.contains("no liar answers a call"));
}

#[test]
fn the_notes_of_many_villages_are_gathered_by_topic() {
    let plain = village("村3狩狼", []);
    let strict = village("村4狼", [Fact::Rules(vec![HouseRule::Reveal])]);
    let notes = [plain, strict].iter().flat_map(|it| remarks(it, vec![]).notes).collect();
    let notes = gather_notes(notes);
    assert_eq!(notes.len(), 2);
    assert!(notes[0].en.ends_with("the lynch, the bite; in some cases the guard's target."));
    assert!(notes[1].ja.ends_with("狼は同数で勝ち。場合により連続護衛あり、死亡時に役職公開。"));
}

#[test]
fn an_order_that_can_never_apply_is_told_why() {
    let village = village("村3占共狼", [Fact::Seats(seat("Aki"))]);
    let lynch_greys = aim(Verb::Lynch, List::Greys);
    let fake = |name| order(OrderKind::Fake(vec![role(name)]));
    for (rules, expected) in [
        (vec![order(OrderKind::Spare(Verb::Lynch))], "may_pass"),
        (vec![aim(Verb::Protect, List::Alive)], "no guard"),
        (vec![aim(Verb::Lynch, List::Seat("Ake".into()))], "no seat called \"Ake\""),
        (vec![aim(Verb::Lynch, List::Accused)], "never has a legal target"),
        (vec![Rule { test: Some(Test::Day(9)), ..lynch_greys.clone() }], "condition never holds"),
        (vec![aim(Verb::Lynch, List::Alive), lynch_greys], "always decides first"),
        (vec![call("seer"), call("seer")], "asks nothing new"),
        (vec![call("cat")], "the roster has no cat"),
        (vec![fake("seer")], "has no `call`"),
        (vec![call("mason"), fake("mason")], "nobody can fake"),
        (vec![order(OrderKind::Report { wolf: true })], "no fake seer ever reports"),
    ] {
        let warnings = remarks(&village, rules).warnings;
        assert!(
            warnings.len() == 1
                && warnings[0].message.say(crate::text::Lang::En).contains(expected),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_fallback_that_is_never_needed_gets_no_warning() {
    let rules = vec![aim(Verb::Lynch, List::Greys), aim(Verb::Lynch, List::Alive)];
    assert!(remarks(&village("村3占狼", [claims(seat("A"), "seer")]), rules).warnings.is_empty());
}

#[test]
fn the_town_may_not_peek() {
    let mut plan = script(vec![aim(Verb::Lynch, List::Holders(role("wolf")))]);
    let error = odds(&village("村4狼", []), &mut plan, &Budget::default()).unwrap_err();
    assert!(error.message.say(crate::text::Lang::En).starts_with("the town cannot know"));
}

#[test]
fn facts_that_make_no_sense_are_refused() {
    let is_hunter = Fact::Is { seats: seat("A"), negated: false, roles: vec![role("hunter")] };
    for (facts, expected) in [
        (vec![Fact::Roster(Vec::new())], "two rosters"),
        (vec![Fact::Seats(unnamed(8))], "more seats than the 7"),
        (vec![claims(seat("A"), "villager")], "cannot be claimed"),
        (vec![claims(seat("A"), "seer"), claims(seat("A"), "medium")], "cannot be both"),
        (vec![Fact::Bitten(seat("A")), Fact::Lynched(seat("Ａ"))], "dies twice"),
        (vec![finds("A", "B")], "no results to report"),
        (vec![claims(seat("A"), "seer"), finds("A", "A")], "on himself"),
        (vec![claims(seat("A"), "medium"), finds("A", "B")], "learns nothing of \"B\""),
        (vec![Fact::Protected(unnamed(2))], "only one seat"),
        (vec![is_hunter], "no hunter"),
        (vec![Fact::Bitten(unnamed(5))], "already be over"),
        (vec![Fact::Rules(vec![HouseRule::WolvesLoseAt(1)])], "over before it starts"),
    ] {
        let error = who(&village("村3占霊狩狼", facts), &Budget::default()).unwrap_err();
        assert!(
            error.message.say(crate::text::Lang::En).contains(expected) && !error.places.is_empty(),
            "{error:?}"
        );
    }
}

#[test]
fn who_counts_lynches_as_players_do() {
    let count = |roster, facts: Vec<Fact>| {
        let (who, _) = who(&village(roster, facts), &Budget::default()).unwrap();
        (who.lynches_left, who.may_miss)
    };
    let rule = |rule| vec![Fact::Rules(vec![rule])];
    assert_eq!(count("村7狼2", vec![]), (4, (2, 2)));
    assert_eq!(count("村7狼2", vec![Fact::Night(0)]), (3, (1, 1)));
    assert_eq!(
        count("村7狼2", vec![Fact::Lynched(unnamed(1)), Fact::Bitten(unnamed(1))]),
        (3, (1, 2))
    );
    assert_eq!(count("村6狼2", rule(HouseRule::MajorityWins)), (4, (2, 2)));
    assert_eq!(count("村5狼2", rule(HouseRule::Nightless)), (5, (2, 2)));
}

#[test]
fn large_work_can_be_stopped_and_too_many_seats_are_refused() {
    let attempt = |roster| odds(&village(roster, []), &mut Script::default(), &kit::budget_of(3));
    assert_eq!(attempt("村99000狼1000").unwrap_err().kind, ErrorKind::Stopped);
    assert_eq!(attempt("村100000狼").unwrap_err().kind, ErrorKind::Limit);
}
