//! Values that need not be followed past a threshold.
//!
//! Under a cap, every number beyond it is one value: the interval of all such numbers. A loop then has finitely many
//! states and results, and its answer is exact if every test on the way could be settled for the whole interval.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Fate, Machine, NodeId, Outcome, World};
use crate::base::Result;
use crate::eval::ops::Part;
use crate::eval::value::{Interval, Shape, Value};
use crate::prob::{Bounds, Int, Nat, Number, Quantity, Ratio, Weight, lcm, solve_linear};

/// A call that needs itself, and a value that it may give.
type Unknown = (NodeId, Value);

type Chances = IndexMap<Unknown, Ratio, FxBuildHasher>;

impl Value {
    /// With each number beyond the cap as the interval of them all.
    pub fn capped(&self, cap: i64) -> Result<Value> {
        let (most, least) = (Ratio::from(cap), Ratio::from(-cap));
        let tail = |quantity: &Quantity| {
            let low = quantity
                .low()
                .map(|low| Ratio::from(low.floor()).min(most.clone()))
                .filter(|low| *low >= least);
            let high = quantity
                .high()
                .map(|high| Ratio::from(high.ceil()).max(least.clone()))
                .filter(|high| *high <= most);
            Interval { quantity: Quantity::between(low, high), is_tail: true }.into()
        };
        Ok(match (self, self.shape()) {
            (Value::Number(number), _)
                if !(Number::from(-cap)..=Number::from(cap)).contains(number) =>
            {
                tail(&Quantity::Exact(number.ratio()))
            }
            (Value::Interval(interval), _) if interval.is_tail => tail(&interval.quantity),
            (_, Some(Shape::List | Shape::Record(_))) => self.with_items(
                self.items().iter().map(|item| item.capped(cap)).collect::<Result<_>>()?,
            )?,
            _ => self.clone(),
        })
    }

    /// The size of the largest number in it.
    pub fn magnitude(&self) -> Number {
        match self {
            Value::Number(number) => number.clone().max(-number),
            _ => self.items().iter().map(Value::magnitude).max().unwrap_or(Number::ZERO),
        }
    }

    pub fn holds_interval(&self) -> bool {
        matches!(self, Value::Interval(_)) || self.items().iter().any(Value::holds_interval)
    }
}

impl Machine<'_> {
    /// Finds what the calls that need themselves give under the cap. If each pass makes one such call, its chances are
    /// linear in that call's, and the factors are read off by assuming each value in turn. Says whether the solution
    /// holds when it is put back.
    pub(super) fn solve_assumptions(&mut self, cap: i64) -> Result<bool> {
        let Some(base) = self.chances_assuming(&[], cap)? else { return Ok(false) };
        let calls = self.loops.assumed.len();
        let mut unknowns: IndexSet<Unknown, FxBuildHasher> = base.keys().cloned().collect();
        let mut rows: Vec<Vec<(usize, Ratio)>> = Vec::new();
        let mut column = 0;
        while let Some(assumed) = unknowns.get_index(column).cloned() {
            let surely = self.chances_assuming(&[(&assumed, Weight::ONE)], cap)?;
            let by_half = self.chances_assuming(&[(&assumed, Weight::new(1_u8, 2_u8))], cap)?;
            let Some((surely, by_half)) = surely.zip(by_half) else { return Ok(false) };
            if self.loops.assumed.len() > calls {
                return self.solve_assumptions(cap);
            }
            for (unknown, chance) in surely {
                let of = |chances: &Chances| chances.get(&unknown).cloned().unwrap_or_default();
                let gain = chance - of(&base);
                if gain != (of(&by_half) - of(&base)) * Ratio::from(2) {
                    return Ok(false);
                }
                let row = unknowns.insert_full(unknown).0;
                rows.resize(unknowns.len(), Vec::new());
                rows[row].extend((!gain.is_zero()).then_some((column, gain)));
            }
            column += 1;
        }
        let (mut matrix, mut targets) = (Vec::new(), Vec::new());
        for (at, (gains, unknown)) in rows.into_iter().zip(&unknowns).enumerate() {
            let start = base.get(unknown).cloned().unwrap_or_default();
            let scale = gains
                .iter()
                .fold(start.denominator().clone(), |scale, gain| lcm(&scale, gain.1.denominator()));
            let whole = |share: Ratio| (share * &scale).into_parts().0;
            let others = gains.into_iter().map(|(column, gain)| (column, -whole(gain)));
            matrix.push(others.chain([(at, Int::from(scale.clone()))]).collect());
            targets.push(whole(start));
        }
        let (ways, total) = solve_linear(&matrix, &targets, self.budget)?;
        let chances = ways
            .into_iter()
            .map(|ways| Weight::new(Nat::try_from(ways).unwrap_or_default(), total.clone()));
        let solution: Vec<_> = unknowns.iter().zip(chances).collect();
        let Some(again) = self.chances_assuming(&solution, cap)? else { return Ok(false) };
        self.assume_only(&solution);
        let holds = |(unknown, chance): &(&Unknown, Weight)| {
            again.get(*unknown).cloned().unwrap_or_default() == chance.ratio()
        };
        Ok(solution.iter().all(holds))
    }

    /// Whatever chance is left over is lost.
    pub(super) fn assume_only(&mut self, chances: &[(&Unknown, Weight)]) {
        for (node, assumed) in &mut self.loops.assumed {
            let own = chances.iter().filter(|(unknown, _)| unknown.0 == *node);
            let cases: Vec<World> = own
                .map(|(unknown, chance)| World::new(vec![unknown.1.clone()], chance.clone()))
                .collect();
            let (lost, mut outcome) = (
                Weight::sum(cases.iter().map(|case| &case.weight)).rest(),
                Outcome { cases, fates: Vec::new() },
            );
            outcome.add_fate(Fate::Lost, &lost);
            *assumed = Rc::new(outcome);
        }
        self.memo.forget_rough();
    }

    /// One pass of each such call. `None` if some result is no plain value.
    fn chances_assuming(
        &mut self,
        assumed: &[(&Unknown, Weight)],
        cap: i64,
    ) -> Result<Option<Chances>> {
        self.assume_only(assumed);
        let (mut chances, mut next) = (Chances::default(), 0);
        while let Some(node) = self.loops.assumed.get_index(next).map(|call| *call.0) {
            next += 1;
            self.budget.spend(100)?;
            self.check_patience()?;
            self.memo.forget_rough();
            while self.memo[node].outcome.is_none() {
                self.work_out(node, 0.0)?;
            }
            for case in &self.memo[node].outcome.clone().unwrap_or_default().cases {
                let [result] = &case.registers[..] else { return Ok(None) };
                for (share, part) in self.parts(result, false)? {
                    let Some(rows) = self.capped_rows(part, cap)? else { return Ok(None) };
                    for (value, chance) in rows {
                        *chances.entry((node, value.capped(cap)?)).or_default() +=
                            case.weight.times(&share).times(&chance).ratio();
                    }
                }
            }
        }
        Ok(Some(chances))
    }

    fn capped_rows(&mut self, part: Part, cap: i64) -> Result<Option<Vec<(Value, Weight)>>> {
        let (offset, factor, law) = match part {
            Part::Value(value) => return self.outcomes_of(value),
            Part::Roll { offset, factor, law } => (offset, factor, law),
        };
        let size = |number: &Number| Value::Number(number.clone()).magnitude();
        let reach = (&size(&offset) + &cap.into())
            .divided_by(&size(&factor))
            .and_then(|reach| reach.ceil().small());
        let Some(reach) = reach.filter(|reach| law.abilities().chances && *reach < 1 << 30) else {
            return Ok(None);
        };
        let at = |whole: i64| &offset + &(&factor * &whole.into());
        let mut rows = Vec::new();
        if let Some((chance, near)) = law.within(Bounds::between(-reach, reach), self.budget)? {
            rows.extend(
                near.table(self.budget)?
                    .weighted(&chance)
                    .chances()
                    .map(|(whole, chance)| (Value::Number(at(whole)), chance)),
            );
        }
        // Any one value of a far side stands for them all once it is capped.
        for (far, whole) in
            [(Bounds::at_most(-reach - 1), -reach - 1), (Bounds::at_least(reach + 1), reach + 1)]
        {
            let chance = law.chance_within(far, self.budget)?;
            rows.extend((!chance.is_zero()).then(|| (Value::Number(at(whole)), chance)));
        }
        Ok(Some(rows))
    }
}
