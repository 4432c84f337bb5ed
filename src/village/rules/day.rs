//! The lynch, and the deaths that it or a night sets off.

use super::phase::Round;
use super::{Choice, Decider, NightKind, Resolver, Seat, State};
use crate::base::Result;
use crate::village::model::{Event, EventKind, Power, Trait, Verb};

impl<R: Resolver> Round<'_, R> {
    /// Gives whether anybody died.
    #[inline]
    pub fn lynch(&mut self) -> Result<bool> {
        let choice = self.setup.lynch_choice(self.game.public().stalled);
        let lynched = self.game.target(choice)?;
        self.game.emit(Event { kind: EventKind::Lynched, by: None, at: lynched })?;
        let Some(lynched) = lynched else { return Ok(false) };
        self.bury(lynched)?;
        let cast = self.setup.cast;
        if !cast.with_power(Power::Medium).is_empty()
            && self.setup.night(self.day) == NightKind::Full
        {
            self.game.emit(EventKind::Autopsied.at(lynched))?;
        }
        let role = &cast[self.game.state().role(lynched)];
        if role.has(Trait::Drags) {
            self.take_along(Choice::new(Decider::Drag, Some(lynched)), EventKind::Dragged)?;
        }
        if role.has(Trait::Shoots) {
            self.arm(lynched)?;
        }
        Ok(true)
    }

    pub fn shot(&mut self) -> Result<()> {
        let hunter = self.game.state().armed();
        self.take_along(Choice::new(Decider::Player(Verb::Shoot), hunter), EventKind::Shot)
    }

    /// A death that sets off nothing but followers.
    fn take_along(&mut self, choice: Choice, how: EventKind) -> Result<()> {
        let target = self.game.target(choice)?;
        self.game.emit(Event { kind: how, by: choice.actor, at: target })?;
        target.map_or(Ok(()), |target| self.bury(target))
    }

    #[inline]
    pub fn followers(&mut self, is_seen: bool) -> Result<()> {
        while !self.setup.cast.followers().is_empty() {
            let bereft = self.setup.bereft(self.setup.census(self.game.state().living()));
            if bereft.is_empty() {
                break;
            }
            for follower in self.game.state().holders(bereft) {
                self.game.emit(EventKind::Followed { is_seen }.at(follower))?;
                self.bury(follower)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn bury(&mut self, seat: Seat) -> Result<()> {
        self.game.emit(EventKind::Died.at(seat))?;
        if self.setup.rules.reveal { self.show(seat) } else { Ok(()) }
    }

    pub fn show(&mut self, seat: Seat) -> Result<()> {
        let role = self.game.state().role(seat);
        self.game.emit(EventKind::Shown(role).at(seat))
    }

    /// A dead hunter shows his role before he shoots.
    pub fn arm(&mut self, hunter: Seat) -> Result<()> {
        if !self.setup.rules.reveal {
            self.show(hunter)?;
        }
        self.game.emit(EventKind::Armed.at(hunter))
    }
}
