//! Plays a seeded game seat by seat, and writes its log.

use super::lines::{Deaths, Line, Log, NAMES, Seat};
use super::record::Record;
use super::rules::{Act, Acts, Deal, Spent};
use super::setup::{Dice, setup};
use crate::plain::Set;
use crate::script::{Role, Rule, Team};

pub struct Played {
    pub log: Log,
    /// The roles as they were dealt, unless the game was tampered with.
    pub truth: Option<Vec<Role>>,
}

pub struct Game<'a> {
    pub dice: Dice,
    pub deal: Deal<'a>,
    pub record: Record,
    pub lines: Vec<Line>,
    pub first_victim: Set,
    /// The role that each claimant acts out.
    pub poses: [Option<Role>; NAMES.len()],
    /// What was done on each night, and who was blocked.
    pub nights: Vec<(Acts, Set)>,
    /// How ready the seats are to talk.
    pub chatter: f64,
    spent: Spent,
    /// The chance, at each step, of an event that breaks the rules.
    tampering: f64,
}

/// None if the roster has won before the game starts.
pub fn play(seed: u64) -> Option<Played> {
    let mut dice = Dice::new(seed);
    let log = setup(&mut dice);
    let mut deal = Deal { log: &log, roles: log.roster.iter().collect() };
    dice.shuffle(&mut deal.roles);
    deal.winner(log.everyone()).is_none().then_some(())?;
    let mut game = Game {
        chatter: dice.any([0.1, 0.3, 0.5]).unwrap(),
        tampering: dice.any([0.0, 0.0, 0.3]).unwrap(),
        dice,
        deal,
        record: Record::of(&log),
        lines: Vec::new(),
        first_victim: Set::EMPTY,
        poses: Default::default(),
        nights: Vec::new(),
        spent: Spent::default(),
    };
    game.allowances();
    game.run();
    game.remarks();
    let truth = (game.tampering == 0.0).then(|| game.deal.roles.into_iter().cloned().collect());
    Some(Played { log: Log { lines: game.lines, first_victim: game.first_victim, ..log }, truth })
}

impl Game<'_> {
    pub fn write(&mut self, line: Line) {
        self.record.read(&line);
        self.lines.push(line);
    }

    pub fn tampers(&mut self) -> bool {
        self.dice.chance(self.tampering)
    }

    fn run(&mut self) {
        self.night();
        while !self.ends() {
            if self.tampers() {
                let mut seat = || self.dice.any(self.record.alive.iter()).unwrap();
                self.deal.roles.swap(seat(), seat());
            }
            self.talk();
            if self.dice.chance(0.12 * (self.record.days + 1) as f64 - 0.07) || self.record.days > 3
            {
                return;
            }
            self.lynch();
            if self.ends() || self.dice.chance(0.08) {
                return;
            }
            if !self.deal.log.has(Rule::Nightless) {
                self.night();
            }
        }
    }

    /// Writes the `wins` line if the game is over.
    fn ends(&mut self) -> bool {
        let (alive, has_begun) = (self.record.alive, !self.record.phases.is_empty());
        let by_vote = has_begun && self.deal.is_power_play(alive) && self.dice.chance(0.5);
        let Some(winner) = self.deal.winner(alive).or(by_vote.then_some(Team::Wolves)) else {
            return false;
        };
        let said = if self.tampers() { self.dice.any([Team::Town, Team::Wolves]) } else { None };
        if !self.tampers() {
            self.write(Line::Wins(said.unwrap_or(winner)));
        }
        true
    }

    /// Adds the shot and the followers.
    fn aftermath(&mut self, mut deaths: Deaths, shooter: Option<Seat>) -> Deaths {
        let alive = self.record.alive;
        deaths.shot = shooter.zip(self.dice.any((alive - deaths.all()).iter()));
        deaths.followed = self.deal.bereaved(alive - deaths.all()).when(!deaths.bodies.is_empty());
        deaths
    }

    fn lynch(&mut self) {
        let alive = self.record.alive;
        // Games last longer if the wolves are mostly missed.
        let spared = self.deal.holders(alive, |it| it.bites).when(self.dice.chance(0.5));
        let seat = self.dice.any((alive - spared).iter()).filter(|_| !self.dice.chance(0.15));
        let bodies = Set::from_iter(seat);
        let drags = seat.is_some_and(|seat| self.deal.roles[seat].drags);
        let dragged = self.dice.any((alive - bodies).when(drags).iter());
        let shooter = seat.filter(|&seat| self.deal.roles[seat].shoots);
        let deaths = self.aftermath(Deaths { bodies, dragged, ..Deaths::default() }, shooter);
        self.write(Line::Lynch(deaths));
    }

    fn act(&mut self, seat: Seat, is_listed: bool) -> Act {
        let (role, log) = (self.deal.roles[seat], self.deal.log);
        let mut acts = self.deal.acts(seat, self.record.days, self.record.alive, self.spent);
        let barred = role.protects && log.has(Rule::NoRepeatGuard) && !self.tampers();
        let last = self.nights.last().filter(|_| barred).map(|(acts, _)| acts[seat]);
        let kills_a_fox = |act| matches!(act, Act::Aim(it) if self.deal.roles[it].dies_inspected);
        acts.retain(|&act| Some(act) != last && (is_listed || !kills_a_fox(act)));
        let holds_fire = acts.contains(&Act::Rest) && self.dice.chance(0.4);
        acts.retain(|act| !holds_fire || !matches!(act, Act::Aim(_)));
        self.dice.any(acts).unwrap_or(Act::Rest)
    }

    fn night(&mut self) {
        let (log, night, alive) = (self.deal.log, self.record.days, self.record.alive);
        let is_listed = night > 0 || !log.has(Rule::Nightless) && self.dice.chance(0.4);
        let mut acts = [Act::Rest; NAMES.len()];
        alive.iter().for_each(|seat| acts[seat] = self.act(seat, is_listed));
        let is_calm = self.deal.night(alive, self.spent, None, &acts).dead.is_empty();
        let may_skip = log.has(Rule::MaySkipBite) || night == 0 && is_calm;
        let skips = !is_listed
            || night == 0 && log.has(Rule::QuietFirstNight)
            || may_skip && self.dice.chance(0.25);
        let bite = self.dice.any(self.deal.bites(night, alive)).filter(|_| !skips);
        let dawn = self.deal.night(alive, self.spent, bite, &acts);
        self.spent = dawn.spent;
        self.nights.push((acts, dawn.blocked));
        if !is_listed {
            return;
        }
        let mut bodies = dawn.dead;
        if self.tampers() && dawn.shooter.is_none() {
            let wrong = Set::from_iter(self.dice.any(alive.iter()));
            bodies = if self.dice.chance(0.5) { bodies | wrong } else { wrong - bodies };
        }
        let mut deaths = self.aftermath(Deaths { bodies, ..Deaths::default() }, dawn.shooter);
        if self.dice.chance(0.5) {
            deaths.bodies |= std::mem::take(&mut deaths.followed);
        }
        if night == 0 && self.dice.chance(0.5) {
            self.first_victim = self.dice.any(deaths.bodies.iter()).into_iter().collect();
        } else if deaths.bodies.len() > 1 && deaths.shot.is_none() && self.dice.chance(0.2) {
            deaths.dragged = self.dice.any(deaths.bodies.iter());
            deaths.bodies = deaths.bodies - Set::from_iter(deaths.dragged);
        }
        self.write(Line::Night(deaths));
    }
}
