//! A night. Every target is chosen among those alive at dusk, and nobody dies until all have acted.
//!
//! A block or a shield matters only where it meets something. So the night starts from the bite,
//! the kills and the looks, and asks of each other ability only whether it is in the way.

use smallvec::SmallVec;

use super::phase::Round;
use super::{Choice, Decider, NightKind, Resolver, Seat, SeatList, State};
use crate::base::Result;
use crate::village::model::{Effect, Event, EventKind, Power, Role, Trait, Verb};

/// What has been learnt of one seat's secret target.
struct Aim {
    choice: Choice,
    /// Set once the target is known, or known to be nobody.
    target: Option<Option<Seat>>,
    ruled_out: SeatList,
}

struct Night<'a, 'b, R> {
    round: &'a mut Round<'b, R>,
    aims: Vec<Aim>,
    healers: SeatList,
    dead: SmallVec<[Seat; 4]>,
    hunter: Option<Seat>,
}

impl<R: Resolver> Round<'_, R> {
    /// Gives whether anybody died.
    #[inline]
    pub fn night(&mut self) -> Result<bool> {
        let is_full = self.setup.night(self.day) == NightKind::Full;
        let (aims, healers, dead) = Default::default();
        let mut night = Night { round: self, aims, healers, dead, hunter: None };
        night.post_guards(is_full)?;
        if is_full {
            night.bite()?;
            night.kills()?;
        }
        night.looks()?;
        let Night { dead, hunter, .. } = night;
        dead.iter().try_for_each(|&seat| self.bury(seat))?;
        hunter.map_or(Ok(()), |hunter| self.arm(hunter))?;
        Ok(!dead.is_empty())
    }
}

impl<'b, R: Resolver> Night<'_, 'b, R> {
    fn role(&mut self, seat: Seat) -> &'b Role {
        &self.round.setup.cast[self.round.game.state().role(seat)]
    }

    /// The living who have this ability and a use of it left.
    #[inline]
    fn able_to(&mut self, verb: Verb) -> SeatList {
        let (setup, state) = (self.round.setup, self.round.game.state());
        let mut seats = state.holders(setup.cast.able_to(verb));
        seats.retain(|&mut seat| setup.can_use(state, seat, verb));
        seats
    }

    fn dies(&mut self, seat: Seat) {
        if !self.dead.contains(&seat) {
            self.dead.push(seat);
        }
    }

    /// A guard who may not repeat must remember his target, even if it was nobody or he was blocked.
    #[inline]
    fn post_guards(&mut self, is_full: bool) -> Result<()> {
        let Some(verb) = self.round.setup.unrepeatable() else { return Ok(()) };
        for guard in self.able_to(verb) {
            let choice = Choice::of(guard, verb);
            let target = if is_full { self.round.game.target(choice)? } else { None };
            self.aims.push(Aim { choice, target: Some(target), ruled_out: SeatList::new() });
            self.round.game.emit(EventKind::Barred.by(guard, target))?;
        }
        Ok(())
    }

    #[inline]
    fn bite(&mut self) -> Result<()> {
        let victim = self.round.game.target(self.round.setup.bite_choice())?;
        self.round.game.emit(Event { kind: EventKind::Aimed(Verb::Bite), by: None, at: victim })?;
        let Some(victim) = victim else { return Ok(()) };
        let (is_healed, role) = (self.heal(victim)?, self.role(victim));
        if role.has(Trait::SurvivesBite) {
            return self.round.game.emit(EventKind::Unharmed.at(victim));
        }
        let mut biter = None;
        let stopped_by = if is_healed {
            Some(Effect::Heal)
        } else if self.is_under(Effect::Shield, victim)? {
            Some(Effect::Shield)
        } else {
            if role.has(Trait::Avenges) || self.may_be_blocked() {
                biter = self.round.game.target(Choice::new(Decider::Biter, None))?;
            }
            let is_blocked = biter.map(|biter| self.is_under(Effect::Block, biter)).transpose()?;
            is_blocked.unwrap_or(false).then_some(Effect::Block)
        };
        if let Some(effect) = stopped_by {
            return self.round.game.emit(EventKind::Saved(effect).at(victim));
        }
        self.dies(victim);
        self.hunter = role.has(Trait::Shoots).then_some(victim);
        if let Some(biter) = biter.filter(|_| role.has(Trait::Avenges)) {
            self.round.game.emit(EventKind::Avenged.at(biter))?;
            self.dies(biter);
        }
        Ok(())
    }

    #[inline]
    fn may_be_blocked(&mut self) -> bool {
        let blockers = self.round.setup.cast.with_effect(Effect::Block);
        !blockers.is_empty() && self.round.game.state().living().any(|it| blockers.contains(it.0))
    }

    /// Each healer is told the victim, and decides for himself. Gives whether any of them saves it.
    #[inline]
    fn heal(&mut self, victim: Seat) -> Result<bool> {
        let mut is_healed = false;
        for healer in self.able_to(Verb::Heal) {
            if self.round.game.is_target(Choice::of(healer, Verb::Heal), victim, &[])? {
                self.spend(healer, Verb::Heal)?;
                self.healers.push(healer);
                is_healed = is_healed || !self.is_under(Effect::Block, healer)?;
            }
        }
        Ok(is_healed)
    }

    #[inline]
    fn kills(&mut self) -> Result<()> {
        for killer in self.able_to(Verb::Kill) {
            if self.healers.contains(&killer) {
                continue;
            }
            let Some(target) = self.round.game.target(Choice::of(killer, Verb::Kill))? else {
                continue;
            };
            self.spend(killer, Verb::Kill)?;
            let poisoners = self.round.setup.cast.with_effect(Effect::Poison);
            let is_poison = poisoners.contains(self.round.game.state().role(killer));
            let is_stopped = self.is_under(Effect::Block, killer)?
                || !is_poison && self.is_under(Effect::Shield, target)?;
            if !is_stopped {
                self.round.game.emit(EventKind::Killed.at(target))?;
                self.dies(target);
            }
        }
        Ok(())
    }

    #[inline]
    fn looks(&mut self) -> Result<()> {
        let (setup, day) = (self.round.setup, self.round.day);
        let cursable = setup.cast.with_trait(Trait::DiesInspected);
        for seer in self.round.game.lookers() {
            let is_real = self.role(seer).has(Trait::Inspects);
            let may_curse =
                is_real && self.round.game.state().living().any(|it| cursable.contains(it.0));
            // What he learns dies with him.
            if self.dead.contains(&seer) && !may_curse {
                continue;
            }
            let state = self.round.game.state();
            let (claim, role) = (state.claim(seer), state.role(seer));
            // A fake names a target whatever befalls any look of his own.
            let is_fake = setup.cast.power(claim) == Some(Power::Seer) && !claim.contains(role);
            let is_blocked = (may_curse || is_real && !is_fake)
                && setup.night(day) == NightKind::Full
                && self.is_under(Effect::Block, seer)?;
            let game = &mut *self.round.game;
            let target = match is_blocked && !is_fake {
                true => None,
                false => game.target(Choice::look(seer))?,
            };
            game.emit(EventKind::Looked { night: game.night_number()? }.by(seer, target))?;
            if let Some(target) = target.filter(|_| may_curse && !is_blocked)
                && cursable.contains(game.state().role(target))
                && !self.dead.contains(&target)
            {
                game.emit(EventKind::Cursed.at(target))?;
                self.dies(target);
            }
        }
        Ok(())
    }

    fn spend(&mut self, actor: Seat, verb: Verb) -> Result<()> {
        if self.role(actor).ability(verb).is_none_or(|ability| ability.uses.is_none()) {
            return Ok(());
        }
        let uses = self.round.game.state().spent(actor, verb) + 1;
        self.round.game.emit(EventKind::Spent { verb, uses }.by(actor, None))
    }

    /// Whether some ability has this effect on the seat tonight. Only a block cannot be blocked.
    #[inline]
    fn is_under(&mut self, effect: Effect, seat: Seat) -> Result<bool> {
        let roles = self.round.setup.cast.with_effect(effect);
        for actor in self.round.game.state().holders(roles) {
            for ability in self.role(actor).abilities.iter() {
                if ability.effects.contains(&effect)
                    && self.aims_at(Choice::of(actor, ability.verb), seat)?
                    && (effect == Effect::Block || !self.is_under(Effect::Block, actor)?)
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn aims_at(&mut self, choice: Choice, seat: Seat) -> Result<bool> {
        let known = self.aims.iter().position(|aim| aim.choice == choice).unwrap_or_else(|| {
            self.aims.push(Aim { choice, target: None, ruled_out: SeatList::new() });
            self.aims.len() - 1
        });
        let aim = &mut self.aims[known];
        if aim.target.is_none() && !aim.ruled_out.contains(&seat) {
            match self.round.game.is_target(choice, seat, &aim.ruled_out)? {
                true => aim.target = Some(Some(seat)),
                false => aim.ruled_out.push(seat),
            }
        }
        Ok(aim.target == Some(Some(seat)))
    }
}
