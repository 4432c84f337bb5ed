//! `fold` and `fold_faces`. Over dice that nothing else mentions, they are one sweep that merges equal states.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::pools;
use super::pools::Held;
use crate::base::Result;
use crate::dice::{Cut, End, Face, Fold, Measure, States, View};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::ops::order;
use crate::eval::value::{Atom, Value, renumber};
use crate::prob::Weight;

/// A function that a sweep calls may sweep in turn, but each level is native recursion.
pub const MOST_NESTING: usize = 4;

pub fn fold(
    machine: &mut Machine,
    here: &Here,
    members: &Value,
    start: &Value,
    function: &Value,
) -> Flow<Value> {
    if let Some((held, end)) = dice_in_order(machine.known(here, members)?)
        && are_apart(here, members, start)
    {
        let mut folder = Folder::new(machine, function);
        let (mut known, mut present) = (Repeats::default(), None);
        let mut step = |folder: &mut Folder, state: usize, face: &Face, counts: &[i64]| {
            if present.replace(face.clone()).as_ref() != Some(face) {
                known.clear();
            }
            folder.repeat(state, face, counts[0], &mut known)
        };
        if let Some(folded) =
            folder.sweep(here, &held, std::slice::from_ref(&held.view), end, start, &mut step)?
        {
            return Ok(folded);
        }
    }
    machine.delegate(here, "fold_each", &[members, start, function])
}

/// `dice` is a pool, or a list of pools.
pub fn fold_faces(
    machine: &mut Machine,
    here: &Here,
    end: End,
    dice: &Value,
    start: &Value,
    function: &Value,
) -> Flow<Value> {
    let mut pools = machine.known(here, dice)?.as_list().unwrap_or_default().to_vec();
    for pool in &mut pools {
        *pool = machine.known(here, pool)?.clone();
    }
    if pools.is_empty() || !pools.iter().all(Value::is_pool) {
        pools = vec![dice.clone()];
    }
    let held =
        pools.iter().map(|pool| pools::held(machine, here, pool)).collect::<Flow<Vec<_>>>()?;
    let (held, views) = pools::together(here, held)?;
    if views.iter().any(|view| held.throw.endless_dice(view).next().is_some()) {
        return Err(machine.shorten(held.id, &held.throw)?);
    }
    let mut step = |folder: &mut Folder, state: usize, face: &Face, counts: &[i64]| {
        folder.call(state, face, counts)
    };
    if are_apart(here, dice, start)
        && let Some(folded) =
            Folder::new(machine, function).sweep(here, &held, &views, end, start, &mut step)?
    {
        return Ok(folded);
    }
    let faces = View::Join(views.into()).faces(held.throw.sources(), 0)?;
    let mut faces: Vec<Value> = faces.iter().map(|face| machine.face_value(face)).collect();
    faces.sort_by(|a, b| if end == End::Lowest { order(a, b) } else { order(b, a) });
    machine.delegate(
        here,
        "fold_faces_each",
        &[&Value::list(faces)?, &Value::list(pools)?, start, function],
    )
}

/// Whether each is independent of the other, and of all that comes after.
fn are_apart(here: &Here, dice: &Value, start: &Value) -> bool {
    let (mut are_apart, mut last) = (true, None);
    dice.visit(&mut |id, _| {
        are_apart &= last.replace(id) == Some(id) || (here.is_free(id) && start.mentions(id) == 0)
    });
    start.visit(&mut |id, _| are_apart &= here.is_free(id));
    are_apart
}

/// The dice that a list walks, if it is a pool or neighbouring places of a sorted one, and the end that it starts from.
fn dice_in_order(members: &Value) -> Option<(Held, End)> {
    if let Value::Pool(id, pool) = members {
        return Some((
            Held { id: *id, throw: pool.throw.clone(), view: pool.view.clone() },
            End::Lowest,
        ));
    }
    let places = members.as_list()?.iter().map(|member| {
        let Value::Formula(linear) = member else { return None };
        let [(factor, Atom::Stat(id, throw, stat))] = linear.terms() else { return None };
        let (view, Measure::Sum(scale)) = stat.single()? else { return None };
        let (all, above) = view.as_place()?;
        (linear.offset().is_zero() && factor * &(*scale).into() == 1_i64.into())
            .then_some(((*id, throw, all), above))
    });
    let places: Vec<_> = places.collect::<Option<_>>()?;
    let (((id, throw, all), first), last) = (*places.first()?, places.last()?.1);
    let (top, end) = if first <= last { (first, End::Highest) } else { (last, End::Lowest) };
    let follows = |(at, place): (usize, &(_, usize))| {
        place.0 == places[0].0 && place.1.abs_diff(first) == at && place.1 >= top
    };
    if !places.iter().enumerate().all(follows) || places.len() != first.abs_diff(last) + 1 {
        return None;
    }
    let cut = |view: View, keeps, count| {
        View::Cut(Rc::new(view), Cut { end: End::Highest, keeps, count })
    };
    let is_whole = top == 0 && all.size(throw.sources()).1 == Some(places.len());
    let view = if is_whole {
        (**all).clone()
    } else {
        cut(cut((**all).clone(), false, top), true, places.len())
    };
    Some((Held { id, throw: throw.clone(), view }, end))
}

/// What a state becomes after so many dice of the present face.
type Repeats = FxHashMap<(usize, i64), States>;

type Step<'s> = dyn FnMut(&mut Folder, usize, &Face, &[i64]) -> Result<Option<States>> + 's;

struct Folder<'m, 'a> {
    machine: &'m mut Machine<'a>,
    function: &'m Value,
    states: IndexSet<Value, FxBuildHasher>,
}

impl<'m, 'a> Folder<'m, 'a> {
    fn new(machine: &'m mut Machine<'a>, function: &'m Value) -> Self {
        Self { machine, function, states: IndexSet::default() }
    }

    /// `None` unless the dice and the start are finite, and every call goes well.
    fn sweep(
        &mut self,
        here: &Here,
        held: &Held,
        views: &[View],
        end: End,
        start: &Value,
        step: &mut Step,
    ) -> Flow<Option<Value>> {
        let is_finite = views.iter().all(|view| held.throw.is_finite(view));
        if !is_finite
            || self.function.is_open()
            || !self.function.is_function()
            || self.machine.nesting() > MOST_NESTING
        {
            return Ok(None);
        }
        let Some(first) = self.listed(start.clone())? else { return Ok(None) };
        let (budget, symbols) = (self.machine.budget, self.machine.symbols.clone());
        let arrange = |faces: &mut [Face]| {
            faces.sort_by(|a, b| order(&Value::of_face(a, &symbols), &Value::of_face(b, &symbols)))
        };
        let fold = Fold { throw: &held.throw, views, start: end };
        let last = fold.run(
            first,
            arrange,
            &mut |state, face, counts| step(self, state, face, counts),
            budget,
        );
        let Some(last) = self.machine.unless_mistaken(last.map_err(Into::into))? else {
            return Ok(None);
        };
        let rows = last.into_iter().map(|(state, weight)| (self.states[state].clone(), weight));
        Ok(Some(here.adopt(Value::one_of(rows.collect(), budget)?)))
    }

    fn listed(&mut self, value: Value) -> Result<Option<States>> {
        let mut value = [value];
        renumber(&mut value);
        let [value] = value;
        let rows = self.machine.outcomes_of(value)?;
        Ok(rows.map(|rows| {
            rows.into_iter()
                .map(|(value, weight)| (self.states.insert_full(value).0, weight))
                .collect()
        }))
    }

    fn call(&mut self, state: usize, face: &Face, counts: &[i64]) -> Result<Option<States>> {
        let first = [self.states[state].clone(), self.machine.face_value(face)];
        let arguments: Vec<Value> =
            first.into_iter().chain(counts.iter().copied().map(Value::number)).collect();
        let result = self.machine.call_apart(self.function, &Vec::from_iter(&arguments))?;
        result.map_or(Ok(None), |result| self.listed(result))
    }

    /// Takes in so many dice of one face. `known` has what was found for fewer.
    fn repeat(
        &mut self,
        state: usize,
        face: &Face,
        dice: i64,
        known: &mut Repeats,
    ) -> Result<Option<States>> {
        let done =
            (0..=dice).rev().find_map(|done| Some((done, known.get(&(state, done))?.clone())));
        let (done, mut states) = done.unwrap_or((0, [(state, Weight::ONE)].into()));
        for taken in done + 1..=dice {
            let mut after = States::new();
            for (before, chance) in states {
                let once = match known.get(&(before, 1)) {
                    Some(once) => once.clone(),
                    None => {
                        let Some(once) = self.call(before, face, &[])? else { return Ok(None) };
                        known.entry((before, 1)).or_insert(once).clone()
                    }
                };
                for (next, share) in once {
                    self.machine.budget.spend(1 + after.len() / 8)?;
                    match after.iter_mut().find(|known| known.0 == next) {
                        Some(known) => known.1.add(&chance.times(&share)),
                        None => after.push((next, chance.times(&share))),
                    }
                }
            }
            states = known.entry((state, taken)).or_insert(after).clone();
        }
        Ok(Some(states))
    }
}
