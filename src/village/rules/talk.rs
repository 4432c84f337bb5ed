//! What is said in a day: calls, their answers, and reports.

use super::phase::Round;
use super::{Resolver, State};
use crate::base::Result;
use crate::village::model::{EventKind, FIRST_WHITE, Power, Reading};

impl<R: Resolver> Round<'_, R> {
    /// Gives whether the town made a call.
    #[inline]
    pub fn call(&mut self) -> Result<bool> {
        let Some(call) = self.game.call()? else { return Ok(false) };
        let answers = self.game.answers(&call)?;
        for &group in call.groups() {
            self.game.emit(EventKind::Called(group).alone())?;
        }
        for (seat, claim) in answers {
            self.game.emit(EventKind::Claimed(claim).by(seat, None))?;
        }
        let public = self.game.public();
        public.called = public.called | call.opened();
        Ok(true)
    }

    /// Each claimant gives the results that he has not given yet. No speaker has heard another.
    #[inline]
    pub fn reports(&mut self) -> Result<()> {
        let (cast, mut reports) = (self.setup.cast, Vec::new());
        for speaker in self.game.speakers() {
            let (claim, role) = (self.game.state().claim(speaker), self.game.state().role(speaker));
            let Some(power) = cast.power(claim) else { continue };
            for owed in self.game.owed(speaker, power)? {
                let (reading, target) = match owed.target {
                    _ if !claim.contains(role) => {
                        self.game.lie(speaker, owed, sayable(power, owed.night))?
                    }
                    Some(at) => (power.reading(&cast[self.game.state().role(at)]), Some(at)),
                    None => (Reading::Nothing, None),
                };
                let target = target.filter(|_| reading != Reading::Nothing);
                reports
                    .push(EventKind::Reported { night: owed.night, reading }.by(speaker, target));
            }
        }
        reports.into_iter().try_for_each(|report| self.game.emit(report))
    }
}

/// The results that a liar may give. The first is what he says where no order applies.
fn sayable(power: Power, night: u8) -> &'static [Reading] {
    match power {
        Power::Medium => &[Reading::Human, Reading::Wolf],
        Power::Seer if night == FIRST_WHITE => &[Reading::Human],
        Power::Seer => &[Reading::Human, Reading::Wolf, Reading::Nothing],
    }
}
