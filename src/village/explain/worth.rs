//! A team's chance from each world of the first days, worked back from the endings.

use crate::base::Result;
use crate::prob::{Nat, Ratio};
use crate::village::Team;
use crate::village::play::{Game, Moment, Step, Worlds, ratio};

/// Days that may go by without a fork before the list gives up and folds.
const SPARE_DAYS: usize = 6;

/// The phases are numbered from the opening.
pub struct Worths {
    phases: Vec<PhaseWorths>,
}

struct PhaseWorths {
    moment: Moment,
    /// The worlds before the phase.
    worlds: Worlds,
    parts: Vec<Nat>,
    whole: Nat,
}

impl Worths {
    /// Keeps enough days for a list `depth` forks deep. Also gives the first worlds' weights.
    pub fn new(game: &mut Game, team: Team, depth: usize) -> Result<(Self, Vec<Nat>)> {
        let (mut worlds, weights) = game.start()?;
        let mut moment = game.opening();
        let last_day = moment.day + depth + SPARE_DAYS;
        let (mut phases, mut steps) = (Vec::new(), Vec::new());
        loop {
            let (step, next) = Step::new(game, moment, &worlds)?;
            let count = worlds.len();
            if moment.day <= last_day {
                phases.push(PhaseWorths { moment, worlds, parts: Vec::new(), whole: Nat::ONE });
            }
            if count == 0 {
                break;
            }
            steps.push((step, count));
            (worlds, moment) = (next, game.after(moment));
        }
        let (mut parts, mut whole) = (Vec::<Nat>::new(), Nat::ONE);
        while let Some((step, count)) = steps.pop() {
            let after = std::mem::replace(&mut parts, vec![Nat::ZERO; count]);
            for edge in &step.edges {
                game.budget.spend(2 + whole.as_words().len())?;
                let worth = match edge.ends {
                    false => &after[edge.to as usize],
                    true if step.endings[edge.to as usize].winner == team => &whole,
                    true => continue,
                };
                parts[edge.from as usize] += worth * &step.factors[edge.factor as usize];
            }
            whole *= step.scale;
            if let Some(phase) = phases.get_mut(steps.len()) {
                (phase.parts, phase.whole) = (parts.clone(), whole.clone());
            }
        }
        Ok((Self { phases }, weights))
    }

    pub fn keeps(&self, phase: usize) -> bool {
        phase < self.phases.len()
    }

    pub fn moment(&self, phase: usize) -> Moment {
        self.phases[phase].moment
    }

    pub fn worlds(&self, phase: usize) -> &Worlds {
        &self.phases[phase].worlds
    }

    pub fn of(&self, phase: usize, world: usize) -> Ratio {
        ratio(&self.phases[phase].parts[world], &self.phases[phase].whole)
    }
}
