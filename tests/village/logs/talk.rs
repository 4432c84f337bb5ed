//! What the seats of a seeded game say, and the lines that its writer adds.

use super::game::Game;
use super::lines::{Line, Report, Seat};
use super::record::covers;
use super::rules::Act;
use crate::plain::Set;
use crate::script::{Role, Rule};

impl Game<'_> {
    fn role_where(&mut self, test: impl Fn(&Role) -> bool) -> Option<Role> {
        self.dice.any(self.deal.log.roster.iter().filter(|role| test(role))).cloned()
    }

    fn named(&self) -> Set {
        self.deal.log.everyone() - self.first_victim
    }

    pub fn talk(&mut self) {
        let alive = self.record.alive;
        if self.dice.chance(0.1) {
            self.write(Line::Day(self.record.days + 1));
        }
        for seat in alive.iter() {
            if self.dice.chance(self.chatter) {
                self.speak(seat);
            }
        }
        if !self.tampers() {
            while let Some(seat) = alive.iter().find(|&seat| self.is_called(seat)) {
                self.claim(seat, self.deal.roles[seat].clone());
            }
        }
        if !self.deal.log.has(Rule::Nightless) {
            alive.iter().for_each(|seat| self.report(seat));
        }
        for round in 0..self.dice.any([0, 0, 0, 1, 2]).unwrap() {
            if round > 0 {
                self.write(Line::Revote);
            }
            for seat in alive.iter() {
                let target = self.dice.any((alive - Set::of(seat)).iter());
                self.lines.extend(target.map(|target| Line::Votes(seat, target)));
            }
        }
    }

    fn is_called(&self, seat: Seat) -> bool {
        let (role, talk) = (self.deal.roles[seat], &self.record.talk);
        role.can_be_claimed()
            && talk.iter().any(|it| it.includes(role))
            && !talk[seat].includes(role)
            && !self.lines.iter().any(|line| matches!(line, Line::MayHide(it) if it == role))
    }

    fn speak(&mut self, seat: Seat) {
        let (role, claim) = (self.deal.roles[seat], self.record.talk[seat].claim.clone());
        let may_fake_masons = self.lines.iter().any(|line| matches!(line, Line::MayBeFaked(_)));
        let fake = self.role_where(|it| it.can_be_claimed() && (may_fake_masons || !it.provable));
        match (self.dice.up_to(9), self.poses[seat].clone()) {
            (0, _) => {
                let denied = self.role_where(|it| !it.lies && !covers(it, role));
                denied.into_iter().for_each(|denied| self.write(Line::Denies(seat, denied)));
            }
            // An honest seat may bluff too, if he takes it back.
            (1, _) => {
                self.claim(seat, fake.unwrap_or(role.clone()));
                if !self.deal.log.has(Rule::Nightless) {
                    self.report(seat);
                }
                self.write(Line::Retracts(seat));
                self.poses[seat] = None;
            }
            (2, Some(_)) => {
                self.write(Line::Retracts(seat));
                self.poses[seat] = None;
            }
            (3, Some(_)) => self.write(Line::Claims(seat, claim)),
            (4..=8, Some(pose)) if may_fake_masons || !(pose.provable && role.lies) => {
                self.write(Line::Claims(seat, vec![pose]));
            }
            _ if role.lies => {
                let other = self.role_where(|it| it.plain || it.lies);
                let pose = fake.filter(|_| self.dice.chance(0.8)).or(other);
                self.claim(seat, pose.unwrap());
            }
            _ if role.plain && self.dice.chance(0.6) => {}
            _ => self.claim(seat, role.clone()),
        }
    }

    fn claim(&mut self, seat: Seat, pose: Role) {
        let is_joint = pose.can_be_claimed() && self.dice.chance(0.25);
        let cover = self.role_where(|it| is_joint && it.can_be_claimed() && *it != pose);
        // Reports of two kinds are never mixed under one claim.
        let has_reports = !self.record.talk[seat].reports.is_empty();
        if has_reports && self.record.talk[seat].includes(&pose) {
            self.write(Line::Retracts(seat));
        }
        self.write(Line::Claims(seat, [pose.clone()].into_iter().chain(cover).collect()));
        self.poses[seat] = Some(pose);
    }

    /// What a claimant can say of a night: the truth if he has the role, and otherwise anything.
    fn account(&mut self, seat: Seat, pose: &Role, night: usize) -> Option<Report> {
        let (acts, blocked) = self.nights[night];
        let is_true = self.deal.roles[seat] == pose;
        let target = match acts[seat] {
            _ if pose.autopsies => self.record.lynched_on(night)?,
            Act::Aim(target) if is_true => Some(target).filter(|&it| self.named().has(it))?,
            _ if is_true => return None,
            _ => {
                let among = if self.dice.chance(0.6) { self.record.alive } else { self.named() };
                self.dice.any(among.iter())?
            }
        };
        let role = self.deal.roles[target];
        let reading = if pose.autopsies { role.bites } else { role.reads_wolf };
        let wolf = if is_true { reading } else { self.dice.chance(0.3) };
        let was_blocked = if is_true { blocked.has(seat) } else { self.dice.chance(0.12) };
        Some(match pose {
            _ if pose.inspects && was_blocked => Report::Nothing,
            _ if pose.reports() => Report::Finds(Some(target), wolf),
            _ if pose.jails && self.dice.chance(0.5) => Report::Blocked(target),
            _ if pose.jails || pose.protects => Report::Protected(target),
            _ if pose.kills || pose.poisons => Report::Killed(target),
            _ => return None,
        })
    }

    fn report(&mut self, seat: Seat) {
        let Some(pose) = self.poses[seat].clone().filter(Role::can_be_claimed) else { return };
        let talk = self.record.talk[seat].clone();
        if talk.claim.len() > 1 && (pose.reports() || pose.provable) || self.dice.chance(0.2) {
            return;
        }
        if pose.provable {
            return self.name_a_partner(seat);
        }
        let is_terse = pose.autopsies && self.dice.chance(0.6);
        let word = |report| match report {
            Report::Finds(_, wolf) if is_terse => Report::Finds(None, wolf),
            _ => report,
        };
        let date = |game: &mut Self| {
            let night = game.dice.any(game.record.nights_of(seat))?;
            let report = word(game.account(seat, &pose, night)?);
            game.write(Line::Dated { seat, report, night });
            Some(())
        };
        if self.dice.chance(0.2) {
            date(self);
        }
        let open = self.record.open_nights(seat);
        let most = if self.dice.chance(0.7) { open.len() } else { 1 };
        let latest = open.iter().rev().take(most);
        let mut reports = Vec::from_iter(latest.map_while(|&it| self.account(seat, &pose, it)));
        reports.reverse();
        let earlier = self.record.talk[seat].reports.values().copied();
        let recap = Vec::from_iter(earlier.chain(reports.clone()));
        if !reports.is_empty() {
            let is_recap = recap.len() > open.len() && self.dice.chance(0.2);
            let reports = if is_recap { recap } else { reports }.into_iter().map(word).collect();
            let apart = !is_recap && self.dice.chance(0.3);
            self.write(Line::Reports { seat, reports, apart });
        }
        if self.dice.chance(0.15) {
            date(self);
        }
    }

    fn name_a_partner(&mut self, seat: Seat) {
        let (role, others) = (self.deal.roles[seat], self.named() - Set::of(seat));
        let partners = self.deal.holders(others, |it| role.lies || it == role);
        let is_silent = self.record.talk[seat].partners.is_empty();
        if let Some(partner) = self.dice.any(partners.when(is_silent).iter()) {
            let reports = vec![Report::Finds(Some(partner), false)];
            self.write(Line::Reports { seat, reports, apart: false });
        }
    }

    /// The lines that the seats play by.
    pub fn allowances(&mut self) {
        let (hides, fakes) = (self.dice.chance(0.25), self.dice.chance(0.4));
        let hider = self.role_where(|it| hides && it.can_be_claimed());
        let faked = self.role_where(|it| fakes && it.provable);
        self.lines.extend(hider.map(Line::MayHide).into_iter().chain(faked.map(Line::MayBeFaked)));
    }

    /// The lines that may stand anywhere.
    pub fn remarks(&mut self) {
        let mut seat = || self.dice.any(self.named().iter()).unwrap();
        let (known, suspect) = (seat(), seat());
        let mut roles = Vec::from_iter((0..2).filter_map(|_| self.role_where(|_| true)));
        roles.dedup();
        let holds = roles.contains(self.deal.roles[known]) != self.tampers();
        let role = self.role_where(|it| it.lies).unwrap();
        let claim = self.role_where(Role::can_be_claimed).filter(|_| self.dice.chance(0.5));
        let mut percent = || self.dice.any([0, 10, 20, 25, 25, 60, 75, 90, 100]).unwrap();
        let remarks = [
            (0.2, Line::AssumeFakes { role, claim, percent: percent() }),
            (0.2, Line::AssumeBlacks(percent())),
            (0.2, Line::AssumeBussing(percent())),
            (0.4, Line::AssumeRandomNights),
            (0.15, Line::Suspect(suspect, 3)),
            (0.25, Line::Is { seat: known, roles, holds }),
        ];
        for (chance, line) in remarks {
            if self.dice.chance(chance) {
                self.lines.insert(self.dice.up_to(self.lines.len()), line);
            }
        }
    }
}
