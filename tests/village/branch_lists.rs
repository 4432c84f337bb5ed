//! The branch lists of `explain odds`.

use std::collections::BTreeSet;

use dashu_ratio::RBig;
use serde_json::Value;

use crate::plain::{Table, outcomes};
use crate::product::{Run, exact, members, run};
use crate::random::{FLAVOURS, Generator};
use crate::{Verdict, patience, search};

/// The worth of a tree, after checking that each fork adds up and tells its branches apart.
pub fn checked_worth(tree: &Value, run: &Run) -> RBig {
    let worth = exact(&tree["worth"]);
    if tree["kind"] == "fork" {
        let branches = members(&tree["branches"]);
        let (mut chances, mut sum) = (RBig::ZERO, RBig::ZERO);
        for branch in branches {
            chances += exact(&branch["chance"]);
            sum += exact(&branch["chance"]) * checked_worth(&branch["tree"], run);
        }
        assert_eq!((chances, &sum), (RBig::ONE, &worth), "{run}");
        let labels = Vec::from_iter(branches.iter().map(|it| it["label"].as_str().unwrap()));
        assert_eq!(BTreeSet::from_iter(&labels).len(), labels.len(), "{labels:?} repeat{run}");
    } else if tree["kind"] == "ending" {
        assert!(tree["label"] != "" && (worth.is_zero() || worth.is_one()), "{run}");
    }
    worth
}

#[test]
fn branch_lists_add_up_to_the_odds() {
    search(40, |seed| {
        let game = Generator::new(seed, FLAVOURS[seed as usize % FLAVOURS.len()]).game();
        let expected = match outcomes(&Table::of(&game), patience(30_000)) {
            None => return Verdict::TooLarge,
            Some(outcomes) if outcomes.endings.is_empty() => return Verdict::NoCase,
            Some(outcomes) => outcomes.town_wins(),
        };
        let run = run(format!("{game}explain odds(v, p)"));
        let [explanation] = run.done();
        assert_eq!(exact(explanation), expected, "{run}");
        assert_eq!(checked_worth(&explanation["tree"], &run), expected, "{run}");
        Verdict::Compared
    });
}
