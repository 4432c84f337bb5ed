//! The weight of each deal, found by trying every run of hidden choices.

use std::cell::Cell;
use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::lines::{Deaths, Line, Log, NAMES, Report, Seat};
use super::record::{Phase, Record, covers};
use super::rules::{Act, Bite, Dawn, Deal, Spent};
use crate::plain::Set;
use crate::script::{Role, Rule, Team};

fn every_deal(log: &Log) -> Vec<Deal<'_>> {
    let mut deals = vec![Vec::<&Role>::new()];
    for _ in &log.roster {
        let mut longer = Vec::new();
        for deal in &deals {
            for copies in log.roster.chunk_by(Role::eq) {
                if deal.iter().filter(|&&it| *it == copies[0]).count() < copies.len() {
                    longer.push([&deal[..], &[&copies[0]]].concat());
                }
            }
        }
        deals = longer;
    }
    deals.into_iter().map(|roles| Deal { log, roles }).collect()
}

/// The deals that fit, with their weights. None if that takes trying more nights than `budget`.
pub fn weighed_deals(log: &Log, budget: usize) -> Option<Vec<(Deal<'_>, RBig)>> {
    let (record, budget) = (Record::of(log), Cell::new(budget));
    let mut fitting = Vec::new();
    for deal in every_deal(log) {
        let trial = Trial { deal: &deal, log, record: &record, budget: &budget };
        if trial.fits_in_public() {
            let weight = trial.nights()? * trial.assumed();
            fitting.extend((!weight.is_zero()).then_some((deal, weight)));
        }
    }
    Some(fitting)
}

/// One deal, held against a log.
struct Trial<'a> {
    deal: &'a Deal<'a>,
    log: &'a Log,
    record: &'a Record,
    budget: &'a Cell<usize>,
}

impl Trial<'_> {
    fn has_line(&self, test: impl Fn(&Line) -> bool) -> bool {
        self.log.lines.iter().any(test)
    }

    /// All but the nights.
    fn fits_in_public(&self) -> bool {
        let is_false = |line: &Line| {
            matches!(line, Line::Is { seat, roles, holds }
                if roles.contains(self.deal.roles[*seat]) != *holds)
        };
        self.log.everyone().iter().all(|seat| self.could_say(seat) && self.answered_calls(seat))
            && self.record.phases.iter().all(|it| it.is_night || self.fits_lynch(it))
            && !self.has_line(is_false)
            && self.fits_win_checks()
    }

    fn could_say(&self, seat: Seat) -> bool {
        let (role, talk) = (self.deal.roles[seat], &self.record.talk[seat]);
        if role.lies {
            let may_be_faked = self.has_line(|line| matches!(line, Line::MayBeFaked(_)));
            return may_be_faked || !talk.is_only(|it| it.provable);
        }
        let is_true_of_a_body = |report: &Report| matches!(*report, Report::Finds(Some(body), wolf) if self.deal.roles[body].bites == wolf);
        (talk.claim.is_empty() || talk.includes(role))
            && !talk.denials.iter().any(|said| covers(said, role))
            && talk.partners.iter().all(|&partner| self.deal.roles[partner] == role)
            && (!talk.is_only(|it| it.autopsies) || talk.reports.values().all(is_true_of_a_body))
    }

    fn answered_calls(&self, seat: Seat) -> bool {
        let (role, talk) = (self.deal.roles[seat], &self.record.talk);
        !role.can_be_claimed()
            || talk[seat].includes(role)
            || !talk.iter().any(|it| it.includes(role) && it.witnesses.has(seat))
            || self.has_line(|line| matches!(line, Line::MayHide(it) if it == role))
    }

    fn fits_lynch(&self, &Phase { alive, deaths, .. }: &Phase) -> bool {
        let has = |test: fn(&Role) -> bool| !self.deal.holders(deaths.bodies, test).is_empty();
        has(|it| it.drags) == deaths.dragged.is_some()
            && has(|it| it.shoots) == deaths.shot.is_some()
            && self.deal.bereaved(alive - (deaths.all() - deaths.followed)) == deaths.followed
    }

    fn fits_win_checks(&self) -> bool {
        let (alive, last) = (self.record.alive, self.deal.winner(self.record.alive));
        let wins = |line: &Line| if let Line::Wins(team) = line { Some(*team) } else { None };
        let said = self.log.lines.iter().find_map(wins);
        let by_vote =
            said == Some(Team::Wolves) && last.is_none() && self.deal.is_power_play(alive);
        (last == said || by_vote)
            && self.record.phases.iter().all(|it| self.deal.winner(it.alive).is_none())
    }

    /// The factor of the `suspect` and `assume` lines, but for `random nights`.
    fn assumed(&self) -> RBig {
        let (deal, talk, everyone) = (self.deal, &self.record.talk, self.log.everyone());
        let is_wolf = |seat: &Seat| deal.roles[*seat].bites;
        let mut weight = RBig::ONE;
        let mut weigh = |percent: u8, happened: bool| {
            weight *= RBig::from(if happened { percent } else { 100 - percent }) / RBig::from(100);
        };
        let mut suspicion = 1;
        for line in &self.log.lines {
            match line {
                Line::Suspect(seat, times) if is_wolf(seat) => suspicion *= u32::from(*times),
                Line::AssumeFakes { role, claim, percent } => {
                    let counts =
                        |it: &Role| claim.as_ref().map_or(it.can_be_claimed(), |c| c == it);
                    for seat in deal.holders(everyone, |it| it == role).iter() {
                        weigh(*percent, talk[seat].claim.iter().any(counts));
                    }
                }
                Line::AssumeBlacks(percent) => {
                    for liar in deal.holders(everyone, |it| it.lies).iter() {
                        talk[liar].partners.iter().for_each(|_| weigh(*percent, false));
                        for report in talk[liar].reports.values() {
                            if let Report::Finds(_, wolf) = report {
                                weigh(*percent, *wolf);
                            }
                        }
                    }
                }
                Line::AssumeBussing(percent) => {
                    let busses =
                        |it: &&Line| matches!(it, Line::Votes(a, b) if is_wolf(a) && is_wolf(b));
                    self.log.lines.iter().filter(busses).for_each(|_| weigh(*percent, true));
                }
                _ => {}
            }
        }
        weight * RBig::from(suspicion)
    }

    /// The chance of the nights if they are random, and otherwise 1 if they can have happened.
    /// The chance of a drag is the same in every deal, so it is left out.
    fn nights(&self) -> Option<RBig> {
        let is_random = self.has_line(|line| matches!(line, Line::AssumeRandomNights));
        let nights = || self.record.phases.iter().filter(|it| it.is_night);
        let start = BTreeMap::from([(Spent::default(), RBig::ONE)]);
        if nights().all(|night| night.day > 0) {
            let (alive, deaths) = (self.log.everyone(), Deaths::default());
            let unlisted = Phase { day: 0, is_night: true, alive, deaths };
            if self.night(&unlisted, &start, false)?.is_empty() {
                return Some(RBig::ZERO);
            }
        }
        let mut runs = start;
        for night in nights() {
            runs = self.night(night, &runs, is_random)?;
        }
        let chance = runs.values().fold(RBig::ZERO, |sum, it| sum + it);
        Some(if is_random { chance } else { chance.signum() })
    }

    /// Takes the chance of each way that potions are spent by dusk, and gives those for the morning.
    fn night(
        &self,
        night: &Phase,
        runs: &BTreeMap<Spent, RBig>,
        is_random: bool,
    ) -> Option<BTreeMap<Spent, RBig>> {
        let (bites, mut after) = (self.bites(night, is_random), BTreeMap::new());
        for (&spent, chance) in runs {
            let options = |seat| (seat, self.acts(seat, night, spent, is_random));
            let options = Vec::from_iter(night.alive.iter().map(options));
            let ways = bites.len() * options.iter().map(|it| it.1.len()).product::<usize>();
            self.budget.set(self.budget.get().checked_sub(ways)?);
            let mut fitting = BTreeMap::<Spent, usize>::new();
            for way in 0..ways {
                let (mut acts, mut rest) = ([Act::Rest; NAMES.len()], way);
                for (seat, options) in &options {
                    (acts[*seat], rest) = (options[rest % options.len()], rest / options.len());
                }
                let dawn = self.deal.night(night.alive, spent, bites[rest], &acts);
                if self.fits_dawn(night, &dawn) {
                    *fitting.entry(dawn.spent).or_default() += 1;
                }
            }
            for (spent, count) in fitting {
                *after.entry(spent).or_default() += chance * RBig::from(count) / RBig::from(ways);
            }
        }
        Some(after)
    }

    fn bites(&self, night: &Phase, is_random: bool) -> Vec<Option<Bite>> {
        if night.day == 0 && (night.deaths.bodies.is_empty() || self.log.has(Rule::QuietFirstNight))
        {
            return vec![None];
        }
        let skip = (self.log.has(Rule::MaySkipBite) && !is_random).then_some(None);
        self.deal.bites(night.day, night.alive).into_iter().map(Some).chain(skip).collect()
    }

    /// A seat's report of a night, if his role makes such reports.
    fn binding_report(&self, seat: Seat, night: usize) -> Option<Report> {
        let (role, report) = (self.deal.roles[seat], *self.record.talk[seat].reports.get(&night)?);
        let makes_it = match report {
            Report::Finds(..) | Report::Nothing => role.inspects,
            Report::Protected(_) => role.protects || role.jails,
            Report::Blocked(_) => role.jails,
            Report::Killed(_) => role.kills || role.poisons,
        };
        makes_it.then_some(report)
    }

    /// What a seat can have done, given his report.
    fn acts(&self, seat: Seat, night: &Phase, spent: Spent, is_random: bool) -> Vec<Act> {
        let (role, day) = (self.deal.roles[seat], night.day);
        let mut acts = self.deal.acts(seat, day, night.alive, spent);
        let report = self.binding_report(seat, day);
        if let Some(target) = report.and_then(Report::target) {
            let is_first_white = day == 0 && self.log.has(Rule::FirstWhite);
            acts.extend((role.inspects && !is_first_white).then_some(Act::Aim(seat)));
            let misreads =
                report == Some(Report::Finds(Some(target), !self.deal.roles[target].reads_wolf));
            let repeats = role.protects
                && self.log.has(Rule::NoRepeatGuard)
                && self.binding_report(seat, day - 1) == report;
            acts.retain(|&act| act == Act::Aim(target) && !misreads && !repeats);
        } else if is_random && acts.contains(&Act::Heal) {
            acts = vec![Act::Heal];
        } else if is_random && acts.len() > 1 {
            acts.retain(|&act| act != Act::Rest);
        }
        acts
    }

    fn fits_dawn(&self, &Phase { day, alive, deaths, .. }: &Phase, dawn: &Dawn) -> bool {
        let shot = Set::from_iter(deaths.shot.map(|(_, target)| target));
        let dead = dawn.dead | shot;
        let fits_report = |seat| match self.binding_report(seat, day) {
            Some(Report::Finds(..)) => !dawn.blocked.has(seat),
            Some(Report::Nothing) => dawn.blocked.has(seat),
            _ => true,
        };
        (dawn.dead & (shot | deaths.followed)).is_empty()
            && dawn.shooter == deaths.shot.map(|(shooter, _)| shooter)
            && deaths.all() == dead | self.deal.bereaved(alive - dead)
            && alive.iter().all(fits_report)
    }
}
