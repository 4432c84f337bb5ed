//! Logs of seeded games, against trying every deal with every run of hidden choices.

mod game;
mod lines;
mod playing_on;
mod record;
mod rules;
mod setup;
mod talk;
mod weigh;

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use serde_json::Value;
use wolf::Status;

use crate::plain::Set;
use crate::product::{Run, distribution, exact, members, run, term};
use crate::script::Role;
use crate::{Verdict, patience, search};
use game::{Played, play};
use lines::{Line, Log, NAMES, Seat};
use record::Record;
use rules::Deal;
use weigh::weighed_deals;

/// How many nights the plain engine may try for one log.
const MOST_NIGHTS: usize = 1_000_000;

/// What the answers about a log must be.
struct Expected<'a> {
    record: Record,
    named: Set,
    deals: Vec<(Deal<'a>, RBig)>,
}

fn named_seats(log: &Log) -> Set {
    let source = log.to_string();
    log.everyone().filter(|seat| source.contains(NAMES[seat]))
}

fn seat_called(name: &Value) -> Option<Seat> {
    NAMES.iter().position(|it| name == it)
}

impl Expected<'_> {
    fn chance(&self, test: impl Fn(&Deal) -> bool) -> RBig {
        let (mut part, mut whole) = (RBig::ZERO, RBig::ZERO);
        for (deal, weight) in &self.deals {
            *if test(deal) { &mut part } else { &mut whole } += weight;
        }
        &part / (&part + whole)
    }

    fn check_who(&self, who: &Value, run: &Run) {
        assert_eq!(exact(&who["deals"]), RBig::from(self.deals.len()), "{run}");
        let mut unseen = self.deals[0].0.log.everyone();
        for row in members(&who["rows"]) {
            let is_alike = |seat| row["alive"] == self.record.alive.has(seat);
            let seats =
                seat_called(&row["seat"]).map_or((unseen - self.named).filter(is_alike), Set::of);
            let count = row["count"].as_u64().unwrap() as usize;
            assert!((1..=seats.len()).contains(&count), "{row} {run}");
            unseen = unseen - seats.iter().take(count).collect();
            let seat = seats.iter().next().unwrap();
            assert_eq!(row["alive"], self.record.alive.has(seat), "{run}");
            for (at, role) in members(&who["roles"]).iter().enumerate() {
                let expected = self.chance(|deal| *role == deal.roles[seat].name);
                assert_eq!(exact(&row["chances"][at]), expected, "{} {role} {run}", row["seat"]);
            }
        }
        assert_eq!(unseen, Set::EMPTY, "{run}");
    }

    fn check_joint(&self, seats: &[Seat], answer: &Value, run: &Run) {
        let roles = |it: &Deal| Vec::from_iter(seats.iter().map(|&s| it.roles[s].name.clone()));
        let total = self.deals.iter().fold(RBig::ZERO, |sum, (_, weight)| sum + weight);
        let mut expected = BTreeMap::<_, RBig>::new();
        for (deal, weight) in &self.deals {
            *expected.entry(roles(deal)).or_default() += weight / &total;
        }
        let read = |list: &Value| members(&list["members"]).iter().map(term).collect();
        assert_eq!(distribution(answer, read), expected, "{run}");
    }

    /// The named seats that are wolves in all, in only some, and in none of the deals that pass.
    fn verdicts(&self, test: impl Fn(&Deal) -> bool) -> [Set; 3] {
        let (mut wolves, mut humans) = (Set::EMPTY, Set::EMPTY);
        for (deal, _) in self.deals.iter().filter(|(deal, _)| test(deal)) {
            wolves |= deal.holders(self.named, |role| role.bites);
            humans |= deal.holders(self.named, |role| !role.bites);
        }
        [wolves - humans, wolves & humans, humans - wolves]
    }

    fn check_views(&self, views: &Value, run: &Run) {
        let seats =
            |list: &Value| members(list).iter().map(|it| seat_called(it).unwrap()).collect();
        let mut claimants = Set::EMPTY;
        for view in members(&views["claimants"]) {
            let seat = seat_called(&view["seat"]).unwrap();
            claimants |= Set::of(seat);
            let is_true = |deal: &Deal| self.record.talk[seat].includes(deal.roles[seat]);
            assert_eq!(exact(&view["chance"]), self.chance(is_true), "{view} {run}");
            let lists: [Set; 3] = ["wolves", "possible", "clear"].map(|list| seats(&view[list]));
            assert_eq!(lists, self.verdicts(is_true).map(|it| it - Set::of(seat)), "{view} {run}");
        }
        let claims = |seat: Seat| self.record.talk[seat].claim.iter().any(Role::can_be_claimed);
        assert_eq!(claimants, self.named.filter(claims), "{run}");
        let [wolves, _, clear] = self.verdicts(|_| true);
        assert_eq!([seats(&views["wolves"]), seats(&views["clear"])], [wolves, clear], "{run}");
    }
}

/// Whether an `assume` line may give the true deal no weight.
fn may_rule_out_the_truth(line: &Line) -> bool {
    matches!(
        line,
        Line::AssumeRandomNights
            | Line::AssumeFakes { percent: 0 | 100, .. }
            | Line::AssumeBlacks(0 | 100)
            | Line::AssumeBussing(0)
    )
}

#[test]
fn who_deal_and_views_match_trying_every_night() {
    search(120, |seed| {
        let Some(Played { log, truth }) = play(seed) else { return Verdict::NoCase };
        let Some(deals) = weighed_deals(&log, patience(MOST_NIGHTS)) else {
            return Verdict::TooLarge;
        };
        if let Some(truth) = truth.filter(|_| !log.lines.iter().any(may_rule_out_the_truth)) {
            let is_true = |deal: &Deal| deal.roles.iter().copied().eq(&truth);
            assert!(deals.iter().any(|(deal, _)| is_true(deal)), "the truth must fit\n{log}");
        }
        let named = named_seats(&log);
        let asked = Vec::from_iter(named.iter().skip(seed as usize % 3).step_by(2).take(3));
        let roles = Vec::from_iter(asked.iter().map(|&seat| format!("d[\"{}\"]", NAMES[seat])));
        let run = run(format!("{log}who v\nviews v\nlet d = deal(v)\n[{}]", roles.join(", ")));
        if deals.is_empty() {
            assert!(run.error(Status::Mistake).message.starts_with("no deal"), "{run}");
            return Verdict::Compared;
        }
        let [who, views, joint] = run.done();
        let expected = Expected { record: Record::of(&log), named, deals };
        expected.check_who(who, &run);
        expected.check_views(views, &run);
        expected.check_joint(&asked, joint, &run);
        Verdict::Compared
    });
}
