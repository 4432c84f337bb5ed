//! The resolver that replays one day or night of a log, and keeps the runs with just its deaths.

use smallvec::SmallVec;

use super::ledger::Uses;
use crate::base::{Budget, Result};
use crate::village::infer::position::{Fate, Position, Stage};
use crate::village::model::{
    Call, Event, EventKind, HouseRules, Power, Reading, RoleSet, Trait, Verb,
};
use crate::village::rules::{
    Choice, Decider, Moment, Owed, Phase, Public, Resolver, Seat, SeatList, Sequel, Setup, State,
    play_phase,
};
use crate::village::state::{CountedSeats, Tape};

/// All that the rules need to know of one stage.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scene {
    pub stage: usize,
    pub is_random: bool,
    /// The stage's dead come first, in its order.
    pub seats: CountedSeats,
    pub given: SmallVec<[Given; 2]>,
    /// The seat of each holder whose uses are counted, if it takes part.
    pub holders: SmallVec<[Option<Seat>; 2]>,
}

/// A target that a report gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Given {
    pub actor: Seat,
    pub verb: Verb,
    /// None for a look that harms nobody.
    pub target: Option<Seat>,
    /// A seer with no result was blocked, so the rules never ask for his target.
    pub has_result: bool,
}

impl Scene {
    /// Visits each run that fits, with the uses that are spent after it.
    pub fn each_run(
        &self,
        position: &Position,
        before: &Uses,
        tape: &mut Tape,
        budget: &Budget,
        mut visit: impl FnMut(Uses, &Tape),
    ) -> Result<()> {
        let Some(history) = &position.history else { return Ok(()) };
        // Only reported targets are held to the rule against repeats, and the reader does that.
        let rules = HouseRules { no_repeat_guard: false, reveal: false, ..position.rules };
        let (setup, stage) =
            (Setup { cast: &position.cast, rules: &rules }, &history.stages[self.stage]);
        let is_legal = |it: &Given| {
            it.verb == Verb::Inspect
                || it
                    .target
                    .is_some_and(|at| setup.allows(&self.seats, Choice::of(it.actor, it.verb), at))
        };
        let mut has_runs = self.given.iter().all(is_legal);
        while has_runs {
            budget.spend(10 + 4 * self.seats.bands.len())?;
            let mut seats = self.seats.clone();
            for (holder, &spent) in self.holders.iter().zip(before) {
                holder.iter().for_each(|&seat| seats.bands[seat].spent = spent);
            }
            let has_looks = !(stage.day == 0 && history.first_white);
            let (public, asked, marked) = Default::default();
            let mut replay = Replay {
                setup,
                stage,
                scene: self,
                has_looks,
                tape,
                seats,
                public,
                asked,
                marked,
                deaths: Some(0),
            };
            if replay.fits()? {
                let spent = |(holder, &before): (&Option<Seat>, _)| {
                    holder.map_or(before, |seat| replay.seats.bands[seat].spent)
                };
                visit(self.holders.iter().zip(before).map(spent).collect(), replay.tape);
            }
            has_runs = tape.advance();
        }
        Ok(())
    }
}

struct Replay<'a> {
    setup: Setup<'a>,
    stage: &'a Stage,
    scene: &'a Scene,
    /// A first white harms nobody.
    has_looks: bool,
    tape: &'a mut Tape,
    seats: CountedSeats,
    public: Public,
    /// The given targets that the rules have asked for, by their places.
    asked: SmallVec<[usize; 4]>,
    /// The dead who have met the fate that the log gives them.
    marked: SeatList,
    /// How many of the log's deaths have happened, or None once anything else has.
    deaths: Option<usize>,
}

impl Replay<'_> {
    /// The win check is not made here, since roles that stand in for others would mislead it.
    fn fits(&mut self) -> Result<bool> {
        let phase = if self.stage.at_night { Phase::Night } else { Phase::Lynch };
        let sequel = play_phase(self.setup, Moment { day: self.stage.day, phase }, self)?;
        if let Sequel::Next(shot @ Moment { phase: Phase::Shot { .. }, .. }) = sequel {
            play_phase(self.setup, shot, self)?;
        }
        // A guard or a blocker is asked only if he could be in the way.
        let was_done = |(at, it): (usize, &Given)| {
            !matches!(it.verb, Verb::Inspect | Verb::Kill)
                || self.asked.contains(&at) == it.has_result
        };
        Ok(self.deaths == Some(self.stage.deaths.len())
            && self.scene.given.iter().enumerate().all(was_done))
    }

    fn fate(&self, seat: Seat) -> Option<Fate> {
        self.stage.deaths.get(seat).map(|&(_, fate)| fate)
    }

    /// The target of a public choice, which must have one unless nobody is left.
    fn fated(&mut self, fate: Option<Fate>) -> Option<Seat> {
        let seat = self.stage.deaths.iter().position(|&(_, it)| Some(it) == fate);
        let seat = seat.filter(|&seat| self.seats.bands[seat].is_alive());
        if seat.is_none() && fate != Some(Fate::Lynched) && self.seats.places().next().is_some() {
            self.deaths = None;
        }
        self.marked.extend(seat);
        seat
    }

    fn given(&mut self, choice: Choice) -> Option<Option<Seat>> {
        let is_his = |it: &Given| (Some(it.actor), Some(it.verb)) == (choice.actor, choice.verb());
        let at = self.scene.given.iter().position(is_his)?;
        self.asked.push(at);
        Some(self.scene.given[at].target)
    }

    /// Only seers and wolves act on night 0, and `peace` there says that the wolves did not.
    fn is_stilled(&self, choice: Choice) -> bool {
        self.deaths.is_none()
            || self.stage.day == 0
                && match choice.verb() {
                    None | Some(Verb::Inspect) => false,
                    Some(Verb::Bite) => self.stage.deaths.is_empty(),
                    Some(_) => true,
                }
    }

    /// Hands the legal targets, and whether nobody is one, to a draw on the tape.
    fn candidates(&self, choice: Choice) -> (SeatList, bool) {
        let is_spared = |at: Seat| {
            let role = &self.setup.cast[self.seats.role(at)];
            self.stage.day == 0
                && choice.verb() == Some(Verb::Bite)
                && !Setup::is_bitten_alone(role)
        };
        let legal = self
            .seats
            .places()
            .filter(|&at| self.setup.allows(&self.seats, choice, at) && !is_spared(at));
        (legal.collect(), choice.may_spare && !self.scene.is_random)
    }
}

impl Resolver for Replay<'_> {
    type State = CountedSeats;

    fn state(&mut self) -> &mut CountedSeats {
        &mut self.seats
    }

    fn public(&mut self) -> &mut Public {
        &mut self.public
    }

    fn emit(&mut self, event: Event) -> Result<()> {
        match (event.kind, event.at) {
            (EventKind::Followed { .. }, Some(at)) if self.fate(at) == Some(Fate::Followed) => {
                self.marked.push(at)
            }
            (EventKind::Died, Some(at)) => {
                let is_listed = self.fate(at) == Some(Fate::Body) || self.marked.contains(&at);
                self.deaths = self.deaths.filter(|_| is_listed).map(|deaths| deaths + 1);
            }
            _ => {}
        }
        self.seats.apply(event);
        Ok(())
    }

    fn target(&mut self, choice: Choice) -> Result<Option<Seat>> {
        let hunter = || Some(Fate::Shot(self.stage.deaths.get(choice.actor?)?.0));
        match choice.decider {
            Decider::Player(Verb::Lynch) => return Ok(self.fated(Some(Fate::Lynched))),
            Decider::Player(Verb::Shoot) => return Ok(self.fated(hunter())),
            Decider::Drag => return Ok(self.fated(Some(Fate::Dragged))),
            _ => {}
        }
        if let Some(target) = self.given(choice) {
            return Ok(target);
        } else if self.is_stilled(choice) {
            return Ok(None);
        }
        let candidates = self.candidates(choice);
        self.tape.draw_seat(&mut self.seats, |_| Ok(candidates))
    }

    fn is_target(&mut self, choice: Choice, seat: Seat, ruled_out: &[Seat]) -> Result<bool> {
        if let Some(target) = self.given(choice) {
            return Ok(target == Some(seat));
        } else if self.is_stilled(choice) {
            return Ok(false);
        } else if choice.verb() == Some(Verb::Heal) {
            let kills = self
                .scene
                .given
                .iter()
                .any(|it| Some(it.actor) == choice.actor && it.verb == Verb::Kill);
            return Ok(
                !kills && (self.scene.is_random || self.tape.decide(&[false, true]) == Some(true))
            );
        }
        let candidates = self.candidates(choice);
        self.tape.draw_hit(&self.seats, (seat, ruled_out), |_| Ok(candidates))
    }

    /// A look that nobody reported shows only by killing.
    fn lookers(&mut self) -> SeatList {
        let may_curse = self.seats.has_living(self.setup.cast.with_trait(Trait::DiesInspected));
        if self.has_looks && may_curse {
            return self.seats.holders(self.setup.cast.able_to(Verb::Inspect));
        }
        self.scene.given.iter().filter(|it| it.verb == Verb::Inspect).map(|it| it.actor).collect()
    }

    fn night_number(&self) -> Result<u8> {
        Ok(0)
    }

    // What was said by day is in the bounds, so no phase that is replayed has any talk.

    fn call(&mut self) -> Result<Option<Call>> {
        Ok(None)
    }

    fn answers(&mut self, _: &Call) -> Result<Vec<(Seat, RoleSet)>> {
        Ok(Vec::new())
    }

    fn speakers(&mut self) -> SeatList {
        SeatList::new()
    }

    fn owed(&mut self, _: Seat, _: Power) -> Result<SmallVec<[Owed; 2]>> {
        Ok(SmallVec::new())
    }

    fn lie(&mut self, _: Seat, owed: Owed, _: &[Reading]) -> Result<(Reading, Option<Seat>)> {
        Ok((Reading::Nothing, owed.target))
    }
}
