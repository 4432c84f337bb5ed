//! What each dated report would prove, if its speaker holds a role that makes it.

use super::LogReader;
use super::reports::{Subject, Told};
use crate::village::infer::position::{Act, Bar, Finding, Testimony};
use crate::village::model::{Effect, Power, Reading, RoleSet, Trait, Verb};
use crate::village::rules::Setup;

impl LogReader {
    pub(super) fn enter_reports(&mut self) {
        let seers = self.reader.position.cast.with_power(Power::Seer);
        for by in 0..self.reader.position.cohorts.len() {
            let (claim, reports) = match self.speeches.get(&by) {
                Some(speech) => (speech.claim, speech.reports.clone()),
                None => Default::default(),
            };
            let honest = claim - self.reader.position.cast.with_trait(Trait::Lies);
            for told in &reports {
                self.reader.line = told.line;
                match told.subject {
                    Subject::Partner => {
                        self.testify((by, told), honest, told.target.zip(Some(claim)), None)
                    }
                    Subject::Autopsy => self.enter_autopsy(by, honest, told),
                    Subject::Ability(Verb::Inspect) => self.enter_look(by, honest, told),
                    Subject::Ability(verb) => self.enter_aim(by, honest, verb, told, &reports),
                }
            }
            let cohort = &self.reader.position.cohorts[by];
            let may_look = cohort.is_alive()
                && (cohort.allowed() & seers).meets(self.reader.position.cast.dealt());
            let is_told = |night| reports.iter().any(|it| it.night == night);
            let mut nights = self.history.stages.iter().filter(|it| it.at_night && it.day > 0);
            self.history.has_untold_looks |= may_look && nights.any(|it| !is_told(it.day));
        }
    }

    fn testify(
        &mut self,
        (by, told): (usize, &Told),
        binds: RoleSet,
        shows: Option<(usize, RoleSet)>,
        act: Option<Act>,
    ) {
        let Told { reading, line, .. } = *told;
        self.reader.position.testimonies.push(Testimony { by, binds, shows, act, reading, line });
    }

    /// No holder of these roles could have said it.
    fn belie(&mut self, by: usize, roles: RoleSet) {
        self.reader.bound(by, RoleSet::ANY - roles);
        self.history.belied.push(self.reader.line);
    }

    fn was_alive(&self, cohort: usize, night: usize) -> bool {
        let mut earlier =
            self.history.stages.iter().filter(|it| (it.day, it.at_night) < (night, true));
        earlier.all(|stage| stage.place_of(cohort).is_none())
    }

    fn enter_autopsy(&mut self, by: usize, honest: RoleSet, told: &Told) {
        let lynch = self.history.stages.iter().find(|it| !it.at_night && it.day == told.night);
        let cast = &self.reader.position.cast;
        let roles = cast.those(|role| Some(Power::Medium.reading(role)) == told.reading);
        self.testify((by, told), honest, lynch.and_then(|it| it.lynched()).zip(Some(roles)), None);
    }

    fn enter_look(&mut self, by: usize, honest: RoleSet, told: &Told) {
        let stage = self.history.night(told.night);
        let act = |target| stage.map(|stage| Act { stage, verb: Verb::Inspect, target });
        let (Some(target), Some(reading @ (Reading::Human | Reading::Wolf))) =
            (told.target, told.reading)
        else {
            return match told.night {
                0 => self.belie(by, honest),
                _ => self.testify((by, told), honest, None, act(None)),
            };
        };
        self.reader.note_finding(Finding { by, target }, reading);
        let is_first_white = told.night == 0 && self.reader.position.rules.first_white;
        if !self.was_alive(target, told.night) || is_first_white && target == by {
            return self.belie(by, honest);
        }
        let has_died = stage.is_some_and(|at| self.history.stages[at].place_of(target).is_some());
        let cast = &self.reader.position.cast;
        let mut roles = cast.bearing_out(Power::Seer, reading, has_died);
        if is_first_white {
            roles = roles & cast.those(Setup::may_be_first_white);
        }
        self.testify(
            (by, told),
            honest,
            Some((target, roles)),
            act(Some(target)).filter(|_| !is_first_white),
        );
    }

    fn enter_aim(&mut self, by: usize, honest: RoleSet, said: Verb, told: &Told, all: &[Told]) {
        let (Some(target), Some(stage)) = (told.target, self.history.night(told.night)) else {
            return;
        };
        let unrepeatable = self.reader.position.setup().unrepeatable();
        let is_repeat = all.iter().any(|it| {
            (it.subject, it.night + 1, it.target) == (told.subject, told.night, told.target)
        });
        for role in honest.iter() {
            let holder = &self.reader.position.cast[role];
            let shield = holder.ability_with(Effect::Shield).filter(|_| said == Verb::Protect);
            let Some(verb) = holder.ability(said).or(shield).map(|it| it.verb) else { continue };
            if !self.was_alive(target, told.night) || is_repeat && unrepeatable == Some(verb) {
                self.belie(by, RoleSet::one(role));
            } else {
                self.testify(
                    (by, told),
                    RoleSet::one(role),
                    None,
                    Some(Act { stage, verb, target: Some(target) }),
                );
            }
        }
        if unrepeatable == Some(said) && told.night + 1 == self.day {
            self.reader.position.bars.push(Bar { guard: Some(by), target });
        }
    }
}
