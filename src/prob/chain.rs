//! Markov chains that add up a gain on every move, and the distribution of that total.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::components::{Components, components};
use super::polynomial::Polynomial;
use super::{
    Abilities, Bounds, Int, Law, Moments, Nat, Network, Ratio, Recipe, Recurrence, Table, Weight,
    common_denominator, lcm,
};
use crate::base::{Budget, Result, limits};

#[derive(Clone, Debug)]
pub enum Gain {
    Fixed(i64),
    Random(Law),
}

#[derive(Clone, Debug)]
pub struct Move {
    /// `None` ends the chain.
    pub to: Option<usize>,
    pub ways: Nat,
    pub gain: Gain,
}

/// The ways of its moves may fall short of the total. The chain is then lost, and does not end.
#[derive(Clone, Debug)]
pub struct State {
    pub total: Nat,
    pub moves: Vec<Move>,
}

/// It starts in state 0.
pub struct Chain {
    states: Vec<State>,
    parts: Components,
    /// For each component, bounds on what is still to be gained.
    remaining: Vec<Bounds>,
    ends: Weight,
}

impl Gain {
    fn law(&self) -> Law {
        match self {
            Gain::Fixed(amount) => Law::certain(*amount),
            Gain::Random(law) => law.clone(),
        }
    }

    fn bounds(&self) -> Bounds {
        match self {
            Gain::Fixed(amount) => Bounds::point(*amount),
            Gain::Random(law) => law.bounds(),
        }
    }

    fn negated(&self) -> Result<Gain> {
        Ok(match self {
            Gain::Fixed(amount) => Gain::Fixed(-amount),
            Gain::Random(law) => Gain::Random(law.scaled(-1)?),
        })
    }
}

impl Chain {
    /// The total gain, given that the chain ends. `ends` is the chance of that, and is not zero.
    pub fn total(mut states: Vec<State>, ends: Weight) -> Result<Law> {
        drop_dead_ends(&mut states);
        let chain = Self::new(states, ends);
        if chain.bounds().low.is_some() || chain.bounds().high.is_none() {
            return chain.into_law();
        }
        let Chain { mut states, ends, .. } = chain;
        for step in states.iter_mut().flat_map(|state| &mut state.moves) {
            step.gain = step.gain.negated()?;
        }
        Self::new(states, ends).into_law()?.scaled(-1)
    }

    fn new(states: Vec<State>, ends: Weight) -> Self {
        let parts =
            components(states.len(), |state| states[state].moves.iter().filter_map(|step| step.to));
        let mut chain = Self { states, parts, remaining: Vec::new(), ends };
        for part in 0..chain.parts.count() {
            let exits = chain.moves(part).filter(|step| !chain.stays_in(part, step));
            let totals = exits.map(|step| step.gain.bounds().plus(chain.still_to_gain(step.to)));
            let mut bounds = totals.reduce(Bounds::hull).unwrap_or(Bounds::point(0));
            for gain in chain
                .moves(part)
                .filter(|step| chain.stays_in(part, step))
                .map(|step| step.gain.bounds())
            {
                bounds.low = bounds.low.filter(|_| gain.low.is_some_and(|low| low >= 0));
                bounds.high = bounds.high.filter(|_| gain.high.is_some_and(|high| high <= 0));
            }
            chain.remaining.push(bounds);
        }
        chain
    }

    fn into_law(self) -> Result<Law> {
        let laws =
            self.states.iter().flat_map(|state| &state.moves).filter_map(|step| match &step.gain {
                Gain::Fixed(_) => None,
                Gain::Random(law) => Some(law),
            });
        let rises = self.bounds().low.is_some();
        let own = Abilities { chances: rises, recurrence: rises, moments: true };
        let abilities = laws.clone().map(Law::abilities).fold(own, Abilities::and);
        let depth = laws.map(Law::depth).max().unwrap_or(0);
        Law::from_recipe(self.bounds(), abilities, depth, self)
    }

    fn bounds(&self) -> Bounds {
        self.still_to_gain(Some(0))
    }

    fn moves(&self, part: usize) -> impl Iterator<Item = &Move> {
        self.parts.members(part).iter().flat_map(|state| &self.states[*state].moves)
    }

    fn stays_in(&self, part: usize, step: &Move) -> bool {
        step.to.is_some_and(|next| self.parts.of[next] == part)
    }

    fn still_to_gain(&self, state: Option<usize>) -> Bounds {
        state.map_or(Bounds::point(0), |state| self.remaining[self.parts.of[state]])
    }

    /// Follows pairs of a state and a total so far, for as long as `keeps` says that they matter.
    fn tabulate(
        &self,
        table_of: impl Fn(&Law, Option<usize>) -> Result<Table>,
        keeps: impl Fn(Option<usize>, i64) -> bool,
        budget: &Budget,
    ) -> Result<Table> {
        let mut expanded = Vec::with_capacity(self.states.len());
        for state in &self.states {
            let mut steps = Vec::new();
            for step in &state.moves {
                let chance = Weight::new(step.ways.clone(), state.total.clone());
                let table = table_of(&step.gain.law(), step.to)?;
                steps.extend(
                    table.chances().map(|(gain, weight)| (step.to, gain, chance.times(&weight))),
                );
            }
            budget.spend(steps.len())?;
            let (ways, total) = common_denominator(steps.iter().map(|step| &step.2));
            expanded.push((steps, ways, total));
        }
        let mut nodes: IndexSet<(Option<usize>, i64), FxBuildHasher> =
            [(Some(0), 0)].into_iter().collect();
        let mut network = Network::default();
        // One extra node stands in for every pair that no longer matters.
        let (dropped, _) = nodes.insert_full((None, i64::MAX));
        let mut next = 0;
        while let Some(&(state, so_far)) = nodes.get_index(next) {
            next += 1;
            let Some((steps, ways, total)) = state.map(|state| &expanded[state]) else {
                network.add_end();
                continue;
            };
            budget.spend(10 * steps.len())?;
            limits::OUTCOMES.check(nodes.len())?;
            let kept =
                steps.iter().zip(ways).filter(|((to, gain, _), _)| keeps(*to, so_far + gain));
            let edges = kept.map(|((to, gain, _), ways)| {
                (nodes.insert_full((*to, so_far + gain)).0, ways.clone().into())
            });
            network.add_node(total.clone(), edges.chain([(dropped, Int::ZERO)]));
        }
        let arrivals = network.flow(budget)?.arrivals;
        let (totals, weights): (Vec<_>, Vec<_>) =
            arrivals.iter().map(|(node, at)| (nodes[*node].1, at.weight())).unzip();
        let (ways, total) = common_denominator(weights.iter());
        let given_it_ends = Weight::ONE.over(&self.ends);
        Ok(Table::from_pairs(totals.into_iter().zip(ways).collect(), total)?
            .weighted(&given_it_ends)
            .reduced())
    }

    /// One member's row of `1 - Q(z)` with its denominators cleared, and the degree that clearing added.
    fn cleared_row(
        &self,
        part: usize,
        state: usize,
        budget: &Budget,
    ) -> Result<(Vec<Polynomial>, usize)> {
        let members = self.parts.members(part);
        let place = |state| members.iter().position(|member| *member == state).unwrap_or(0);
        let mut row = vec![Polynomial::default(); members.len()];
        row[place(state)] = Polynomial::term(self.states[state].total.clone().into(), 0);
        let mut cleared = Polynomial::one();
        for step in self.states[state].moves.iter().filter(|step| self.stays_in(part, step)) {
            let (top, bottom) = step.gain.law().fraction(budget)?.as_quotient(budget)?;
            let term = top.times(&cleared, budget)?.scaled(&step.ways.clone().into());
            if bottom != Polynomial::one() {
                for entry in row.iter_mut().chain([&mut cleared]) {
                    *entry = entry.times(&bottom, budget)?;
                }
            }
            let column = place(step.to.unwrap_or(state));
            row[column] = row[column].minus(&term);
        }
        Ok((row, cleared.degree()))
    }
}

impl Recipe for Chain {
    fn head(&self, limit: i64, budget: &Budget) -> Result<Table> {
        let least = |state| self.still_to_gain(state).low.unwrap_or(0);
        // No path has gained less on its way to a move than this, so no larger gain can stay under the limit.
        let onward =
            self.states.iter().flat_map(|state| &state.moves).filter(|step| step.to.is_some());
        let least_so_far = onward
            .map(|step| step.gain.bounds().low.unwrap_or(0).min(0))
            .fold(0, i64::saturating_add);
        let table_of = |law: &Law, to| {
            law.head(limit.saturating_sub(least(to)).saturating_sub(least_so_far), budget)
        };
        self.tabulate(table_of, |state, so_far| so_far + least(state) <= limit, budget)
    }

    fn outline(&self, bits: usize, budget: &Budget) -> Result<Table> {
        let ends = self.states.iter().flat_map(|state| &state.moves).map(|step| step.gain.bounds());
        let stride = ends
            .flat_map(|bounds| [bounds.low, bounds.high])
            .flatten()
            .map(i64::abs)
            .max()
            .unwrap_or(0);
        let reach = stride.max(1).saturating_mul(2 * bits as i64);
        self.tabulate(|law, _| law.outline(bits, budget), |_, so_far| so_far.abs() <= reach, budget)
    }

    /// Each state has three nodes, which carry the chance, the sum of gains and the sum of their squares.
    fn moments(&self, budget: &Budget) -> Result<Moments> {
        let end = 3 * self.states.len();
        let mut network = Network::default();
        for state in &self.states {
            let mut moves = Vec::with_capacity(state.moves.len());
            for step in &state.moves {
                let (mean, square) = match &step.gain {
                    Gain::Fixed(amount) => (Ratio::from(*amount), Ratio::from(*amount).sqr()),
                    Gain::Random(law) => {
                        law.moments(budget).map(|gain| (gain.mean.clone(), gain.square()))?
                    }
                };
                moves.push((
                    step.to.map_or(end, |next| 3 * next),
                    &step.ways,
                    [Ratio::ONE, mean, square],
                ));
            }
            budget.spend(10 * moves.len())?;
            let powers = moves.iter().flat_map(|(_, _, powers)| powers);
            let scale = powers.fold(Nat::ONE, |scale, power| lcm(&scale, power.denominator()));
            for shares in
                [&[(0, 0, 1), (1, 1, 1), (2, 2, 1)][..], &[(1, 0, 1), (2, 1, 2)], &[(2, 0, 1)]]
            {
                let edges = moves.iter().flat_map(|(next, ways, powers)| {
                    let scale = &scale;
                    shares.iter().map(move |&(layer, power, times): &(usize, usize, u8)| {
                        (next + layer, (&powers[power] * scale).into_parts().0 * *ways * times)
                    })
                });
                network.add_node(&state.total * &scale, edges);
            }
        }
        (0..3).for_each(|_| network.add_end());
        let arrivals = network.flow(budget)?.arrivals;
        let average =
            |node| arrivals.get(&node).map_or(Ratio::ZERO, |sum| sum.ratio() / self.ends.ratio());
        Ok(Moments::from_power_sums(average(end + 1), average(end + 2)))
    }

    /// By Cramer's rule, each cycle puts its determinant into the denominator.
    fn recurrence(&self, budget: &Budget) -> Result<Recurrence> {
        let mut known: Vec<Recurrence> = Vec::with_capacity(self.parts.count());
        for part in 0..self.parts.count() {
            let mut recurrence = Recurrence::finite(i64::MIN);
            for step in self.moves(part).filter(|step| !self.stays_in(part, step)) {
                budget.spend(10)?;
                let mut onward = step.gain.law().recurrence(budget)?;
                if let Some(next) = step.to {
                    onward.add(&known[self.parts.of[next]], 1);
                }
                recurrence.mix(&onward);
            }
            if self.moves(part).any(|step| self.stays_in(part, step)) {
                let rows = self
                    .parts
                    .members(part)
                    .iter()
                    .map(|state| self.cleared_row(part, *state, budget));
                let (matrix, cleared): (Vec<_>, Vec<_>) =
                    rows.collect::<Result<Vec<_>>>()?.into_iter().unzip();
                let degrees =
                    matrix.iter().filter_map(|row| row.iter().map(Polynomial::degree).max());
                let most_degree = degrees.sum::<usize>() + cleared.into_iter().max().unwrap_or(0);
                let determinant = Polynomial::determinant(matrix, budget)?.primitive();
                recurrence.after += (most_degree - determinant.degree()) as i64;
                recurrence.include(&determinant, 1, |a, b| a + b);
            }
            known.push(recurrence);
        }
        Ok(known.swap_remove(self.parts.of[0]))
    }
}

/// Removes the moves into states from which the chain cannot end.
fn drop_dead_ends(states: &mut [State]) {
    let parts =
        components(states.len(), |state| states[state].moves.iter().filter_map(|step| step.to));
    let mut can_end = vec![false; parts.count()];
    for part in 0..parts.count() {
        let mut moves = parts.members(part).iter().flat_map(|state| &states[*state].moves);
        can_end[part] = moves.any(|step| step.to.is_none_or(|next| can_end[parts.of[next]]));
    }
    for state in states {
        state.moves.retain(|step| step.to.is_none_or(|next| can_end[parts.of[next]]));
    }
}
