//! Calls and their answers.

use std::collections::BTreeSet;

use super::history::Event;
use super::turn::{Choice, Turn};
use super::{Mode, NOBODY, Seat, Set};
use crate::script::{Act, Team};

/// A claim cut by the groups of a call.
fn parts(claim: Set, groups: &[Set]) -> Vec<Set> {
    let rest = groups.iter().fold(claim, |rest, &group| rest - group);
    groups.iter().map(|&group| claim & group).chain([rest]).filter(|it| !it.is_empty()).collect()
}

/// Every way to put some of these roles into groups.
fn groupings(roles: Set) -> Vec<Vec<Set>> {
    roles.iter().map(Set::of).fold(vec![Vec::new()], |calls, role| {
        let mut grown = calls.clone();
        for (call, at) in calls.iter().flat_map(|call| (0..=call.len()).map(move |at| (call, at))) {
            let mut call = call.clone();
            call.resize(call.len().max(at + 1), Set::EMPTY);
            call[at] |= role;
            grown.push(call);
        }
        grown
    })
}

impl Turn<'_> {
    /// The groups that a call opens, and the parts into which it splits the claims of the living.
    fn questions(&self, groups: &[Set]) -> BTreeSet<(Set, Set)> {
        let opened = groups.iter().map(|&group| (Set::EMPTY, group - self.state.called));
        let claims = self.state.alive.iter().map(|seat| self.state.claims[seat]);
        let splits =
            claims.flat_map(|claim| parts(claim, groups).into_iter().map(move |it| (claim, it)));
        opened.chain(splits).filter(|(claim, part)| claim != part).collect()
    }

    /// No call, and one call for each thing that a call can ask.
    fn open_calls(&self) -> Vec<Vec<Set>> {
        let table = self.table;
        let dealt = table.village.roster.iter().filter(|role| role.can_be_claimed());
        let dealt = Set::from_iter(dealt.map(|role| table.role_id(role)));
        let roles =
            self.state.alive.iter().fold(dealt, |roles, seat| roles | self.state.claims[seat]);
        let mut asked = BTreeSet::new();
        groupings(roles).into_iter().filter(|call| asked.insert(self.questions(call))).collect()
    }

    fn planned_calls(&self) -> impl Iterator<Item = Vec<Set>> {
        self.table.plan.iter().filter_map(|order| match &order.act {
            Act::Call(groups) => Some(groups.iter().map(|it| self.table.role_set(it)).collect()),
            _ => None,
        })
    }

    /// The town makes one call, or ends the day's calls.
    pub fn call(&mut self) {
        if self.state.calls_are_over {
            return;
        }
        let applies = |call: &&Vec<Set>| call.is_empty() || !self.questions(call).is_empty();
        let mut calls = match (self.orders.calls.iter().find(applies), self.mode) {
            _ if self.state.bookmark.is_some() => vec![self.call_by_the_book()],
            (Some(call), _) => vec![call.clone()],
            (None, Mode::Odds) => vec![Vec::new()],
            (None, Mode::Solve) => self.open_calls(),
            (None, Mode::Legal) => self.planned_calls().chain(self.open_calls()).collect(),
        };
        let call = calls.swap_remove(self.pick(Team::Town, calls.len()));
        call.iter().for_each(|&group| self.announce(Event::Called(group)));
        self.state.calls_are_over = call.is_empty();
        self.state.call = call;
        self.pause();
    }

    /// The new claims that a seat can make in answer to these groups.
    fn offers(&self, seat: Seat, groups: &[Set]) -> Vec<Set> {
        let claim = self.state.claims[seat];
        let mut offers = match claim.is_empty() {
            true => groups.iter().map(|&group| group - self.state.called).collect(),
            false => parts(claim, groups),
        };
        offers.retain(|&it| it != claim && self.table.may_claim(&self.state.deal, seat, it));
        offers
    }

    /// The wolves do not hear the answers until the reports that go with them are made.
    pub fn answers(&mut self) {
        let groups = std::mem::take(&mut self.state.call);
        if groups.is_empty() {
            return;
        }
        let mut claims = self.state.claims;
        let (mut sent, mut silenced) = (Set::EMPTY, Set::EMPTY);
        let team = self.living(|role| role.team == Team::Wolves);
        for &(roles, by) in &self.orders.fakes {
            silenced |= by.when(roles.is_empty());
            let group =
                |seat| self.offers(seat, &groups).into_iter().find(|&it| (roles - it).is_empty());
            let able = ((team & by) - silenced - sent).filter(|seat| group(seat).is_some());
            let offered: Vec<_> = self.table.everyone().iter().map(group).collect();
            let liar = self.decide(Team::Wolves, Choice { options: able, is_open: false });
            if liar != NOBODY {
                (claims[liar], sent) = (offered[liar].unwrap(), sent | Set::of(liar));
            }
        }
        for seat in (self.state.alive - sent).iter() {
            let (role, mut answers) = (self.role(seat), self.offers(seat, &groups));
            if role.lies && claims[seat].is_empty() {
                let is_free = self.mode != Mode::Odds && sent.is_empty() && !silenced.has(seat);
                answers.retain(|_| is_free);
                answers.push(Set::EMPTY);
            }
            if !answers.is_empty() {
                claims[seat] = answers[self.pick(role.team, answers.len())];
            }
        }
        self.state.claims = claims;
        self.state.called = groups.iter().fold(self.state.called, |called, &group| called | group);
        self.state.alive.iter().for_each(|seat| self.announce(Event::Claim(seat, claims[seat])));
    }
}
