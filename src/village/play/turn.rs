//! One way through one phase: the opening, the lynch, and the night with its morning.

use super::Ending;
use super::director::{Cue, Director};
use super::game::{Phase, Public};
use super::story::{Beat, Who};
use crate::base::Result;
use crate::village::knowledge::Event;
use crate::village::rules::Night;
use crate::village::table::{Chooser, Dawn, Dusk, Flag, Table, Tape};
use crate::village::{Team, Verb};

pub struct Turn<'a, 'b> {
    pub director: &'a mut Director<'b>,
    pub tape: &'a mut Tape,
    pub story: Option<&'a mut Vec<Beat>>,
    pub table: &'a mut Table,
    pub public: &'a mut Public,
    pub day: usize,
}

impl Turn<'_, '_> {
    pub fn play(&mut self, phase: Phase) -> Result<Option<Ending>> {
        let winner = match phase {
            Phase::Opening => self.opening()?,
            Phase::Calls => self.calls().map(|()| None)?,
            Phase::Lynch => self.lynch()?,
            Phase::Night => self.night()?,
        };
        if winner.is_none() {
            self.forget_the_irrelevant(phase)?;
        }
        Ok(winner.map(|winner| Ending { winner, day: self.day }))
    }

    fn opening(&mut self) -> Result<Option<Team>> {
        let position = self.director.position;
        for at in 0..self.table.bands.len() {
            if !self.table.bands[at].is_alive() {
                self.table.spread(at).into_iter().try_for_each(|seat| self.reveal(seat))?;
            }
        }
        if position.rules.first_white {
            self.in_secret(|dusk| dusk.give_first_whites())?;
        }
        if position.starts_at_night { Ok(None) } else { self.morning() }
    }

    fn morning(&mut self) -> Result<Option<Team>> {
        let position = self.director.position;
        let is_taken = position.rules.power_play(self.table.census(&position.cast));
        self.tell(|_| Beat::PowerPlay(is_taken));
        if is_taken {
            self.director.defaults.power_play = true;
            return Ok(Some(Team::Wolves));
        }
        self.witness(|_| Ok(Event::DayStarts))?;
        self.reports(None)?;
        Ok(None)
    }

    fn lynch(&mut self) -> Result<Option<Team>> {
        let position = self.director.position;
        let lynched = self.pick(Verb::Lynch, None)?;
        self.tell(|turn| Beat::Lynch(lynched.map(|at| turn.who(at))));
        self.public.stalled = lynched.is_none();
        let Some(lynched) = lynched else { return Ok(None) };
        let role = self.table.bands[lynched].role;
        let fate = position.cast[role].when_lynched();
        self.table.kill(lynched);
        if self.director.knowledge.is_some() && position.rules.night(self.day) == Night::Full {
            self.table.bands[lynched].set(Flag::Autopsied, true);
            self.table.bands[lynched].set(Flag::Fresh, true);
        }
        let dragged = if fate.drags { self.tape.draw_seat(self.table, |_, _| true)? } else { None };
        if let Some(dragged) = dragged {
            self.tell(|turn| Beat::Drag(turn.who(dragged)));
            self.table.kill(dragged);
        }
        self.witness(|turn| {
            let seat = turn.set_apart(lynched)?;
            let dragged = dragged.map(|at| turn.set_apart(at)).transpose()?;
            Ok(Event::Lynch { seat, dragged, shoots: fate.shoots.then_some(role) })
        })?;
        [lynched].into_iter().chain(dragged).try_for_each(|at| self.reveal(at))?;
        if fate.shoots {
            self.shoot(lynched)?;
        }
        self.win_check()
    }

    fn night(&mut self) -> Result<Option<Team>> {
        let night = self.director.position.rules.night(self.day);
        if night != Night::Skipped {
            let dawn = self.in_secret(|dusk| dusk.pass(night))?;
            self.announce(&dawn, night)?;
            if let Some(shooter) = dawn.shooter {
                self.shoot(shooter)?;
            }
            if let Some(winner) = self.win_check()? {
                return Ok(Some(winner));
            }
            self.public.peace = self.director.needs.reads.peace && dawn.dead.is_empty();
            self.public.stalled &= dawn.dead.is_empty();
        }
        self.day += 1;
        self.morning()
    }

    fn announce(&mut self, dawn: &Dawn, night: Night) -> Result<()> {
        if night == Night::Full {
            self.tell(|turn| Beat::Bite(dawn.victim.map(|at| turn.who(at))));
            self.tell(|turn| {
                let victim = dawn.victim.map(|at| &turn.director.position.cast[turn.who(at).role]);
                let is_unharmed = victim.is_some_and(|role| !role.when_bitten().dies);
                if is_unharmed { Beat::Unharmed } else { Beat::Saved(dawn.saved) }
            });
        }
        if let Some(biter) = dawn.avenged_on {
            self.tell(|turn| Beat::Revenge(turn.who(biter)));
        }
        self.tell(|_| Beat::Cursed(dawn.cursed.len()));
        self.witness(|turn| {
            let dead = dawn.dead.iter().map(|&at| turn.set_apart(at));
            let mut dead = dead.collect::<Result<Vec<_>>>()?;
            dead.sort_unstable();
            let shooter = dawn.shooter.map(|at| turn.table.bands[at]);
            let shooter = shooter.map(|band| (band.class as usize, band.role));
            Ok(Event::Night { day: turn.day, dead, shooter })
        })?;
        dawn.dead.iter().try_for_each(|&at| self.reveal(at))
    }

    fn shoot(&mut self, hunter: usize) -> Result<()> {
        let Some(target) = self.pick(Verb::Shoot, Some(hunter))? else { return Ok(()) };
        self.tell(|turn| Beat::Shot(turn.who(target)));
        self.table.kill(target);
        self.witness(|turn| Ok(Event::Shot(turn.set_apart(target)?)))?;
        self.reveal(target)
    }

    fn win_check(&mut self) -> Result<Option<Team>> {
        let position = self.director.position;
        let winner = position.rules.winner(self.table.census(&position.cast));
        self.tell(|_| Beat::Verdict(winner));
        if winner.is_none() {
            self.witness(|_| Ok(Event::GoesOn))?;
        }
        Ok(winner)
    }

    /// Any living seat, by the plan's orders for `verb`.
    fn pick(&mut self, verb: Verb, actor: Option<usize>) -> Result<Option<usize>> {
        let mut cue = Cue { director: self.director, public: *self.public, day: self.day };
        let band = self.tape.draw(|options| {
            options.add_seats(self.table, cue.choose(verb, self.table, actor, &|_| true)?.targets);
            Ok(())
        })?;
        Ok(band.map(|at| self.table.single_out(at)))
    }

    fn in_secret<T>(&mut self, act: impl FnOnce(&mut Dusk<Cue>) -> Result<T>) -> Result<T> {
        let position = self.director.position;
        let mut cue = Cue { director: self.director, public: *self.public, day: self.day };
        act(&mut Dusk { position, table: self.table, tape: self.tape, chooser: &mut cue })
    }

    fn reveal(&mut self, dead: usize) -> Result<()> {
        if !self.director.position.rules.reveal {
            return Ok(());
        }
        let role = self.table.bands[dead].role;
        self.witness(|turn| Ok(Event::Shown { seat: turn.set_apart(dead)?, role }))
    }

    /// Passes a public event on to the knowledge, if that is kept.
    pub fn witness(&mut self, event: impl FnOnce(&mut Self) -> Result<Event>) -> Result<()> {
        if self.director.knowledge.is_none() {
            return Ok(());
        }
        let event = event(self)?;
        if let Some(knowledge) = &mut self.director.knowledge {
            self.public.known = knowledge.after(self.public.known, event, self.director.budget)?;
        }
        Ok(())
    }

    /// The class of a single seat, once it has been parted from any others in it.
    pub fn set_apart(&mut self, seat: usize) -> Result<usize> {
        let classes = || self.table.bands.iter().map(|band| band.class as usize);
        let class = self.table.bands[seat].class as usize;
        if classes().filter(|&other| other == class).count() == 1 {
            return Ok(class);
        }
        let new = classes().max().unwrap_or_default() + 1;
        self.table.bands[seat].class = new as u32;
        self.witness(|_| Ok(Event::Apart { class, new }))?;
        Ok(new)
    }

    pub fn tell(&mut self, beat: impl FnOnce(&Self) -> Beat) {
        if self.story.is_some() {
            let beat = beat(self);
            self.story.iter_mut().for_each(|story| story.push(beat.clone()));
        }
    }

    fn who(&self, at: usize) -> Who {
        Who::of(&self.table.bands[at])
    }

    fn forget_the_irrelevant(&mut self, phase: Phase) -> Result<()> {
        let (needs, called) = (&self.director.needs, self.public.called);
        for at in 0..self.table.bands.len() {
            let band = &self.table.bands[at];
            if band.eye.is_held() && !needs.follows(self.table, band, called) {
                self.table.close_eye(at);
            }
        }
        if self.director.knowledge.is_none() {
            self.table.drop_dead();
        } else if phase != Phase::Lynch && !needs.awaits_claimants(self.table, called) {
            self.witness(|_| Ok(Event::Burial))?;
            self.table.drop_dead();
        }
        if self.director.needs.has_twins() {
            self.table.sort_slots();
        }
        self.table.tidy();
        Ok(())
    }
}
