//! A plan made fit to tell: its mixes become simple fractions where that costs next to nothing,
//! and what it then wins is worked out again exactly.

use std::rc::Rc;

use super::guarantees::{Guarantee, WHOLE_MIX, whole_mix};
use crate::game::round::NodeId;
use crate::game::scalar::Scalar;
use crate::game::stage::{CERTAIN, Leads, Stage};
use crate::prob::Ratio;

/// All the rounding together may cost this much, and no one piece more than a third of what is left.
const COST_OF_ROUNDING: f64 = 0.0009;

const DENOMINATORS: [u32; 16] = [2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 50, 100, 1000, 100_000];

/// A node, and one history that leads to it.
pub struct Point {
    pub node: NodeId,
    /// With shares of their sum. There are none until the point is told.
    pub moves: Vec<(usize, u32)>,
    /// The point behind each exit that those moves may take.
    pub sequels: Vec<(usize, usize)>,
    stage: Option<Rc<Stage<Ratio>>>,
    /// The plans that stand for the point until it is told.
    plans: Vec<(Guarantee, u32)>,
    before: Option<usize>,
    losses: Vec<f64>,
}

pub struct Script {
    /// The first is the start, and each comes after the one that leads to it.
    pub points: Vec<Point>,
    belief: Vec<Ratio>,
    most_loss: f64,
}

impl Point {
    fn new(node: NodeId, plans: Vec<(Guarantee, u32)>, before: Option<usize>) -> Self {
        let (moves, sequels, losses) = Default::default();
        Self { node, moves, sequels, stage: None, plans, before, losses }
    }

    pub fn is_given_up(&self) -> bool {
        self.losses.iter().all(|&loss| loss >= 1.0 - 1e-9)
    }
}

impl Script {
    pub fn new(node: NodeId, belief: Vec<Ratio>, plan: Guarantee) -> Self {
        let points = vec![Point::new(node, vec![(plan, WHOLE_MIX as u32)], None)];
        let mut script = Self { points, belief, most_loss: 0.0 };
        let loss = script.reckon(0);
        script.most_loss = if loss > 0.0 { loss + COST_OF_ROUNDING } else { 0.0 };
        script
    }

    /// Gives a point its moves and its sequels. `stage` is that of its node.
    pub fn tell(&mut self, at: usize, stage: Rc<Stage<Ratio>>) {
        let plans = self.points[at].plans.clone();
        let alone = heaviest_first(&plans).map(|it| vec![(it.0.clone(), WHOLE_MIX as u32)]);
        self.simplify(at, alone.chain([plans.clone()]), |point, plans| point.plans = plans);

        let (moves, sequels) = unfolded(&self.points[at].plans, &stage);
        for (exit, plans) in sequels.into_iter().enumerate() {
            if let Leads::On { node, .. } = stage.exits[exit].leads
                && !plans.is_empty()
            {
                let shares = whole_mix(plans.iter().map(|it| it.1), 0.0);
                let plans = plans.into_iter().zip(shares).map(|(it, share)| (it.0, share));
                let next = self.points.len();
                self.points.push(Point::new(
                    node as usize,
                    plans.filter(|it| it.1 > 0).collect(),
                    Some(at),
                ));
                self.points[next].losses = self.losses(next, &|_| &[]);
                self.points[at].sequels.push((exit, next));
            }
        }
        self.points[at].stage = Some(Rc::clone(&stage));
        let alone = heaviest_first(&moves).map(|it| vec![(it.0, 1)]);
        let rounded = DENOMINATORS.iter().map(|&whole| apportioned(&moves, whole));
        self.simplify(at, alone.chain(rounded).chain([moves.clone()]), |point, moves| {
            point.moves = moves
        });

        let Point { moves, sequels, .. } = &mut self.points[at];
        let taken = || moves.iter().flat_map(|&(made, _)| stage.passages(made));
        sequels.retain(|&(exit, _)| taken().any(|passage| passage.exit as usize == exit));
    }

    /// Takes the first option that can be afforded, or else the last.
    fn simplify<T>(
        &mut self,
        at: usize,
        options: impl Iterator<Item = T>,
        take: impl Fn(&mut Point, T),
    ) {
        let loss = self.loss();
        let most = loss + (self.most_loss - loss).max(0.0) / 3.0;
        for option in options {
            take(&mut self.points[at], option);
            if self.reckon(at) <= most {
                return;
            }
        }
    }

    fn loss(&self) -> f64 {
        self.belief
            .iter()
            .zip(&self.points[0].losses)
            .map(|(chance, loss)| chance.approx() * loss)
            .sum()
    }

    /// The loss of the whole script, after a change at one point.
    fn reckon(&mut self, changed: usize) -> f64 {
        let mut next = Some(changed);
        while let Some(at) = next {
            self.points[at].losses = self.losses(at, &|sequel| &self.points[sequel].losses);
            next = self.points[at].before;
        }
        self.loss()
    }

    fn losses<'s, N: Scalar + std::ops::AddAssign + 's>(
        &self,
        at: usize,
        behind: &dyn Fn(usize) -> &'s [N],
    ) -> Vec<N> {
        let Point { moves, sequels, stage, plans, .. } = &self.points[at];
        let Some(stage) = stage else {
            let unit = N::whole(WHOLE_MIX as usize).times(&N::whole(CERTAIN as usize));
            let term = |(plan, share): &(Guarantee, u32), to: usize| {
                N::whole(*share as usize).times(&N::whole(plan.losses[to] as usize))
            };
            let loss =
                |to| plans.iter().fold(N::ZERO, |sum, it| sum.plus(&term(it, to))).over(&unit);
            return (0..plans[0].0.losses.len()).map(loss).collect();
        };
        let whole = N::whole(moves.iter().map(|it| it.1 as usize).sum());
        let mut losses = vec![N::ZERO; stage.sequences];
        for &(made, share) in moves {
            for passage in stage.passages(made) {
                let exit = passage.exit as usize;
                if stage.exits[exit].leads == Leads::Win {
                    continue;
                }
                let reached =
                    N::whole(share as usize).times(&N::whole(passage.events as usize)).over(&whole);
                let after = sequels.iter().find(|it| it.0 == exit).map(|it| behind(it.1));
                for flow in stage.flows(exit) {
                    let chance = reached.times(&N::from_ratio(&flow.chance));
                    losses[flow.sequence as usize] += after
                        .map_or(chance.clone(), |after| chance.times(&after[flow.to as usize]));
                }
            }
        }
        stage.worst_case(&mut losses);
        losses
    }

    /// What the script wins against Min's best replies, if its untold points keep their guarantees.
    pub fn floor(&self) -> Ratio {
        let mut losses: Vec<Vec<Ratio>> = vec![Vec::new(); self.points.len()];
        for at in (0..self.points.len()).rev() {
            losses[at] = self.losses(at, &|sequel| &losses[sequel]);
        }
        self.belief
            .iter()
            .zip(&losses[0])
            .fold(Ratio::ONE, |left, (chance, loss)| left - chance * loss)
    }
}

fn heaviest_first<T>(mix: &[(T, u32)]) -> impl Iterator<Item = &(T, u32)> {
    let mut ranked = Vec::from_iter(mix);
    ranked.sort_by_key(|it| std::cmp::Reverse(it.1));
    ranked.into_iter().take(4)
}

type Weighed = Vec<(Guarantee, f64)>;

/// A mix of plans as one mix of moves, and for each exit the plans that it goes on with.
fn unfolded(plans: &[(Guarantee, u32)], stage: &Stage<Ratio>) -> (Vec<(usize, u32)>, Vec<Weighed>) {
    let (mut moves, mut sequels) =
        (vec![0.0; stage.moves.len()], vec![Weighed::new(); stage.exits.len()]);
    for (plan, weight) in plans.iter().filter_map(|it| Some((it.0.plan.as_ref()?, f64::from(it.1))))
    {
        for &(made, share) in &plan.moves {
            let weight = weight * f64::from(share);
            moves[made] += weight;
            for passage in stage.passages(made) {
                let known = &mut sequels[passage.exit as usize];
                for (next, share) in plan.sequel(passage.exit as usize) {
                    let weight = weight * f64::from(passage.events) * f64::from(*share);
                    match known.iter_mut().find(|it| it.0.is_same(next)) {
                        Some(same) => same.1 += weight,
                        None => known.push((next.clone(), weight)),
                    }
                }
            }
        }
    }
    let shares = whole_mix(moves.into_iter(), 0.0).into_iter().enumerate();
    (shares.filter(|it| it.1 > 0).collect(), sequels)
}

/// So many whole shares, dealt out by the greatest remainders.
fn apportioned(moves: &[(usize, u32)], whole: u32) -> Vec<(usize, u32)> {
    let scaled = |share: u32| u64::from(share) * u64::from(whole);
    let mut shares =
        Vec::from_iter(moves.iter().map(|it| (it.0, (scaled(it.1) / WHOLE_MIX) as u32)));
    let mut places = Vec::from_iter(0..moves.len());
    places.sort_by_key(|&at| std::cmp::Reverse(scaled(moves[at].1) % WHOLE_MIX));
    let left = whole - shares.iter().map(|it| it.1).sum::<u32>();
    places.into_iter().take(left as usize).for_each(|at| shares[at].1 += 1);
    shares.retain(|it| it.1 > 0);
    shares
}
