//! What is said of a claimant who cannot be true, of a log that no deal fits, and of assumptions.

use wolf::Status;

use crate::product::{japanese, run};

const ROSTER: &str = "roster 3 villager, seer, medium, 2 mason, madman, 2 wolf\n";

#[test]
fn a_refutation_names_only_the_results_that_it_needs() {
    let log = "Aki claims seer; Ben claims seer; Uta claims medium
        lynched Oto; died Emi
        Aki finds Oto human, Dai human
        Uta finds wolf
        views";
    let said = japanese(&format!("{ROSTER}{log}"));
    assert!(said.contains("Oto白が、UtaのOto黒"), "{said}");
    assert!(!said.contains("Dai白が"), "{said}");
}

#[test]
fn a_conflict_names_the_line_that_would_mend_it() {
    for (log, mend) in [
        ("Aki claims mason", "mason may hide"),
        ("A, B, C, D, E, F, G, H, I, J, K claim villager", "misspelt"),
        ("Aki, Ben, Chie claim mason", "mason may be faked"),
        ("Aki is villager; Aki claims seer", "retracts"),
        ("Aki, Ben is wolf; lynched Aki; died Chie; lynched Ben", "town wins"),
    ] {
        let run = run(format!("{ROSTER}{log}\nwho"));
        assert!(run.error(Status::Mistake).hint.contains(mend), "{run}");
    }
}

#[test]
fn a_log_that_later_lines_complete_is_no_mistake() {
    for (start, rest) in [
        ("Aki claims mason", "Ben claims mason"),
        ("Aki, Ben is wolf; lynched Aki; died Chie; lynched Ben", "town wins"),
    ] {
        let script =
            format!("let g = village log {{ {ROSTER}{start} }}\nwho g with log {{ {rest} }}");
        let [_] = run(script).done();
    }
}

#[test]
fn a_log_of_too_many_seats_is_refused() {
    let run = run("roster 30 villager, 3 wolf\nwho");
    assert!(run.error(Status::Limit).message.contains("32 seats"), "{run}");
}

#[test]
fn a_chance_from_a_deal_names_what_was_assumed() {
    let log = "Aki claims seer; Ben claims seer; assume madman fakes 90%";
    let said = japanese(&format!("{ROSTER}{log}\nP(deal(game)[\"Aki\"] == wolf)"));
    assert!(said.contains("狂人は90%の確率で騙る"), "{said}");
}
