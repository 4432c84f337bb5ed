//! Guesses, from the belief at a node, at how good a target each seat is.

use smallvec::SmallVec;

use super::Stages;
use crate::base::Result;
use crate::game::NodeId;
use crate::village::model::{Power, Verb};
use crate::village::solve::marks::{NOBODY, Seat, Seats};

type BySeat = SmallVec<[f64; 16]>;

pub struct Hunches {
    /// The chance that it is a wolf, with some weight on the wolves' helpers.
    guilt: BySeat,
    /// How much the wolves would gain by biting it.
    lure: BySeat,
    seers: Vec<SeerHunch>,
}

/// What one seer claimant would find, if he is honest.
struct SeerHunch {
    seat: Seat,
    honest: f64,
    blacks: BySeat,
    /// For each seat, whether it reads human in some such world, and whether it reads wolf.
    readings: SmallVec<[[bool; 2]; 16]>,
}

impl Hunches {
    pub fn new(stages: &Stages, node: NodeId, belief: &[f64]) -> Result<Self> {
        let (standing, families) = (stages.standing(node), &stages.nodes.all[node].families);
        let (scene, enumerator) = (&stages.atlas.scenes[standing.scene], &stages.enumerator);
        let (cast, zeros) = (&enumerator.position.cast, BySeat::from_elem(0.0, scene.seats.len()));
        let living: Seats = scene.living().collect();
        let seer = |&seat: &Seat| SeerHunch {
            seat,
            honest: 0.0,
            blacks: zeros.clone(),
            readings: SmallVec::from_elem([false; 2], zeros.len()),
        };
        let seers = living.iter().filter(|&&it| enumerator.power(scene, it) == Some(Power::Seer));
        let mut hunches =
            Self { guilt: zeros.clone(), lure: zeros.clone(), seers: seers.map(seer).collect() };
        let mut sizes = vec![0.0; belief.len()];
        families.iter().for_each(|&family| sizes[family as usize] += 1.0);
        for (&situation, &family) in standing.situations.iter().zip(families.iter()) {
            let worlds = &stages.atlas.situations[situation];
            stages.budget.spend(2 + 3 * worlds.len())?;
            let whole: f64 = worlds.iter().map(|it| it.1 as f64).sum();
            let scale =
                (belief[family as usize] + 0.05 / belief.len() as f64) / sizes[family as usize];
            for &(world, weight) in worlds.iter() {
                let (world, chance) = (&stages.atlas.worlds[world], scale * weight as f64 / whole);
                for &seat in &living {
                    let (at, role) = (usize::from(seat), world.role(seat));
                    let is_out = scene.seat(seat).claim.contains(role);
                    match cast[role].power() {
                        _ if cast[role].is_wolf() => hunches.guilt[at] += chance,
                        _ if enumerator.pack.contains(role) => hunches.guilt[at] += 0.7 * chance,
                        Some(Power::Seer) if is_out => hunches.lure[at] += 4.0 * chance,
                        Some(Power::Medium) if is_out => hunches.lure[at] += 1.3 * chance,
                        _ => hunches.lure[at] += chance,
                    }
                }
                let is_honest =
                    |it: &&mut SeerHunch| scene.seat(it.seat).claim.contains(world.role(it.seat));
                for seer in hunches.seers.iter_mut().filter(is_honest) {
                    seer.honest += chance;
                    for &seat in &living {
                        let is_black = cast[world.role(seat)].reads_wolf;
                        seer.readings[usize::from(seat)][usize::from(is_black)] = true;
                        seer.blacks[usize::from(seat)] += if is_black { chance } else { 0.0 };
                    }
                }
            }
        }
        Ok(hunches)
    }

    fn seer(&self, seat: Seat) -> Option<&SeerHunch> {
        self.seers.iter().find(|seer| seer.seat == seat)
    }

    /// Whether an honest claimant's result on the seat is in doubt, whatever the belief.
    pub fn is_telling(&self, by: Seat, at: Seat) -> bool {
        self.seer(by).is_some_and(|seer| seer.readings[usize::from(at)] == [true; 2])
    }

    /// Above zero, and comparable among the targets of one order.
    pub fn worth(&self, verb: Verb, by: Seat, at: Seat) -> f64 {
        let (Some(guilt), Some(lure)) =
            (self.guilt.get(usize::from(at)), self.lure.get(usize::from(at)))
        else {
            return if at == NOBODY && verb == Verb::Lynch { 0.25 } else { 0.5 };
        };
        0.001
            + match (verb, self.seer(by)) {
                (Verb::Protect | Verb::Heal, _) => lure * (1.05 - guilt).max(0.0),
                (Verb::Inspect, Some(seer)) if seer.honest > 0.0 => {
                    let black = seer.blacks[usize::from(at)] / seer.honest;
                    // A rival is found out by the lynch, so a look at him is half wasted.
                    black * (1.0 - black).max(0.0) * if self.seer(at).is_some() { 0.5 } else { 1.0 }
                }
                _ => *guilt,
            }
    }
}
