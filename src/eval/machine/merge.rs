//! Merging worlds, which is what keeps their number small.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Machine, World};
use crate::base::Result;
use crate::eval::value::{Change, Id, Value, renumber};
use crate::prob::Weight;

/// What the register `result` holds in each of some worlds that are otherwise equal.
type Results = Vec<(Value, Weight)>;

/// Equal worlds become one. So do worlds that differ only in the register `result`, which then holds a latent.
/// That is sound because its latents are mentioned nowhere else, so it is independent of all the rest.
pub fn merge(worlds: Vec<World>, result: Option<usize>, machine: &Machine) -> Result<Vec<World>> {
    let budget = machine.budget;
    // In a loop the values may be states. Blended into one law, they would make a new state on every pass.
    let one_of = if machine.is_in_loop() { Value::choice_of } else { Value::one_of };
    let mut groups: IndexMap<Vec<Value>, (Id, Results), FxBuildHasher> = IndexMap::default();
    for World { mut registers, weight, .. } in worlds {
        budget.spend(2 + registers.len() / 4)?;
        let separable = result.filter(|at| stands_apart(&registers, *at));
        let mut own = [separable.map(|at| std::mem::take(&mut registers[at])).unwrap_or_default()];
        renumber(&mut own);
        let latents = renumber(&mut registers);
        let ([own], (_, rows)) = (own, groups.entry(registers).or_insert((latents, Vec::new())));
        match rows.last_mut() {
            Some(last) if last.0 == own => last.1.add(&weight),
            _ => rows.push((own, weight)),
        }
    }
    let mut merged = Vec::with_capacity(groups.len());
    for (mut registers, (mut next_id, rows)) in groups {
        let mut weight = Weight::sum(rows.iter().map(|row| &row.1));
        if rows.len() > 1 {
            weight = weight.reduced();
        }
        let mut own = one_of(rows, budget)?;
        let first = next_id;
        own.rewrite(&mut |id| {
            next_id = next_id.max(first + id + 1);
            Some(Change::Renamed(first + id))
        });
        if let Some(at) = result.filter(|at| registers[*at] == Value::Nothing) {
            registers[at] = own;
        }
        merged.push(World { registers, weight, next_id });
    }
    Ok(merged)
}

fn stands_apart(registers: &[Value], at: usize) -> bool {
    let value = &registers[at];
    let mut apart = !value.is_pending() && !matches!(value, Value::Cursor(..));
    let others =
        || registers.iter().enumerate().filter(|(other, value)| *other != at && value.is_open());
    if others().next().is_some() {
        value.visit(&mut |id, _| {
            apart = apart && others().all(|(_, other)| other.mentions(id) == 0)
        });
    }
    apart
}
