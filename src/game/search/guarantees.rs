//! Floors: what each plan of Max's can lose at most, in whole numbers that are rounded up.

use std::rc::Rc;

use crate::game::stage::{CERTAIN, Leads, RoundedChance, Stage};

/// The shares of a mix add up to exactly this.
pub const WHOLE_MIX: u64 = 1 << 24;

/// The most that one plan loses in each situation, against Min's best replies.
#[derive(Clone)]
pub struct Guarantee {
    pub losses: Rc<[u32]>,
    /// Kept only if the plan is to be told.
    pub plan: Option<Rc<Plan>>,
}

/// A plan from one node on.
#[derive(Default)]
pub struct Plan {
    pub moves: Vec<(usize, u32)>,
    /// In order of exit, the plans to go on with. Behind any other exit Max counts on nothing.
    pub sequels: Vec<(usize, Vec<(Guarantee, u32)>)>,
}

#[derive(Default)]
pub struct Guarantees(Vec<Guarantee>);

impl Guarantee {
    #[inline]
    pub fn loss(&self, reach: &[f64]) -> f64 {
        let (mut even, mut odd) = (0.0, 0.0);
        let (pairs, losses) = (reach.chunks_exact(2), self.losses.chunks_exact(2));
        if let ([last], [loss]) = (pairs.remainder(), losses.remainder()) {
            even = last * f64::from(*loss as i32);
        }
        for (reach, losses) in pairs.zip(losses) {
            even += reach[0] * f64::from(losses[0] as i32);
            odd += reach[1] * f64::from(losses[1] as i32);
        }
        (even + odd) / CERTAIN as f64
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.losses, &other.losses)
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.losses.iter().zip(other.losses.iter()).all(|(mine, theirs)| mine <= theirs)
    }
}

impl Guarantees {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The one that loses least, and how much.
    #[inline]
    pub fn best(&self, reach: &[f64]) -> Option<(&Guarantee, f64)> {
        let losses = self.0.iter().map(|it| (it, it.loss(reach)));
        losses.reduce(|best, next| if next.1 < best.1 { next } else { best })
    }

    pub fn add(&mut self, new: Guarantee) {
        if !self.0.iter().any(|old| old.is_as_good_as(&new)) {
            self.0.retain(|old| !new.is_as_good_as(old));
            self.0.push(new);
        }
    }
}

impl Plan {
    pub fn sequel(&self, exit: usize) -> &[(Guarantee, u32)] {
        let place = self.sequels.binary_search_by_key(&exit, |sequel| sequel.0);
        place.map_or(&[], |at| &self.sequels[at].1)
    }

    /// This is the proof of every floor, so it takes nothing from floats but the mixes.
    pub fn losses(&self, stage: &Stage<RoundedChance>) -> Rc<[u32]> {
        let mut reached = vec![0; stage.exits.len()];
        for &(made, share) in &self.moves {
            for passage in stage.passages(made) {
                reached[passage.exit as usize] += u64::from(share) * u64::from(passage.events);
            }
        }
        let (mut losses, mut after) = (vec![0u64; stage.sequences], Vec::new());
        for (exit, reached) in reached.into_iter().enumerate().filter(|it| it.1 > 0) {
            let (leads, sequel) = (stage.exits[exit].leads, self.sequel(exit));
            if leads == Leads::Win {
                continue;
            }
            let loss = |to: usize| {
                let terms = sequel.iter().map(|it| u64::from(it.0.losses[to]) * u64::from(it.1));
                if sequel.is_empty() { CERTAIN } else { terms.sum::<u64>().div_ceil(WHOLE_MIX) }
            };
            after.clear();
            after.extend((0..leads.situations()).map(loss));
            for flow in stage.flows(exit) {
                losses[flow.sequence as usize] += reached * flow.chance.of(after[flow.to as usize]);
            }
        }
        stage.worst_case(&mut losses);
        losses.iter().map(|loss| loss.div_ceil(WHOLE_MIX).min(CERTAIN) as u32).collect()
    }
}

/// Whole shares in about these proportions, without those that are under `least` of the greatest.
/// Weights that are all zero count as equal.
pub fn whole_mix(weights: impl Iterator<Item = f64> + Clone, least: f64) -> Vec<u32> {
    let most = weights.clone().fold(0.0, f64::max);
    let kept = weights.map(|weight| match weight {
        _ if most <= 0.0 => 1.0,
        weight if weight >= least * most => weight / most,
        _ => 0.0,
    });
    let scale = (WHOLE_MIX - 1) as f64 / kept.clone().sum::<f64>();
    let mut shares: Vec<u32> = kept.map(|weight| (weight * scale) as u32).collect();
    let rest = WHOLE_MIX as u32 - shares.iter().sum::<u32>();
    if let Some(greatest) = shares.iter_mut().max() {
        *greatest += rest;
    }
    shares
}
