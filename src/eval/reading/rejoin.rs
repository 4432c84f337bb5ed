//! Making one world of those that differ only in what they know of a throw, and in a result that follows from that.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::lift::only_throw;
use crate::base::Result;
use crate::dice::{Diagram, Room, Throw};
use crate::eval::machine::{Machine, World};
use crate::eval::value::{Change, Id, Latent, Reading, Shape, Value, renumber};
use crate::prob::{Ratio, Weight};

/// A world, with what it knows of the throw and its result set apart.
struct Parted {
    world: World,
    seen: Rc<Throw>,
    result: Value,
}

/// A world with the falls of the dice that it stands for, and their chance.
struct Part<'a> {
    falls: Diagram<bool>,
    chance: Weight,
    parted: &'a Parted,
}

/// `result` is the register in which they may differ.
pub fn rejoin(
    worlds: Vec<World>,
    result: Option<usize>,
    machine: &mut Machine,
) -> Result<Vec<World>> {
    let mut joined = Vec::with_capacity(worlds.len());
    // By the other registers, and last a mention of the throw, with nothing known of it.
    let mut groups: IndexMap<Vec<Value>, Vec<Parted>, FxBuildHasher> = IndexMap::default();
    for world in worlds {
        let Some((id, seen)) = sighted_throw(&world, result, machine) else {
            joined.push(world);
            continue;
        };
        machine.budget.spend(10 + world.registers.len())?;
        let (mut bare, unseen) = (world.clone(), Rc::new(seen.unseen()));
        bare.apply(&[(id, Change::Rethrown(id, unseen.clone(), 0))]);
        let own = result.map(|at| std::mem::take(&mut bare.registers[at])).unwrap_or_default();
        bare.registers.extend([Value::Marker(id, unseen, 0), own]);
        renumber(&mut bare.registers);
        let result = bare.registers.pop().unwrap_or_default();
        groups.entry(bare.registers).or_default().push(Parted { world, seen, result });
    }
    for (mut registers, group) in groups {
        let Some(Value::Marker(id, unseen, _)) = registers.pop() else { continue };
        let most_seen = group
            .iter()
            .map(|parted| &parted.seen)
            .max_by_key(|seen| (seen.has_guard(), seen.sightings()));
        let edges = most_seen
            .and_then(|seen| machine.room_for(seen, seen.sightings()))
            .filter(|_| group.len() > 1);
        let bare = Bare { registers, result, id, unseen: unseen.clone() };
        let fewer = match edges {
            Some(edges) => machine.with_room(&unseen, edges, |machine, room| {
                bare.worlds(&group, machine, room).map(Some)
            })?,
            None => None,
        };
        joined.extend(
            fewer.unwrap_or_else(|| group.into_iter().map(|parted| parted.world).collect()),
        );
    }
    Ok(joined)
}

/// The first throw outside the result that something is known of, and that diagrams suit.
fn sighted_throw(
    world: &World,
    result: Option<usize>,
    machine: &Machine,
) -> Option<(Id, Rc<Throw>)> {
    let (mut found, mut last) = (None, None);
    for (_, value) in world
        .registers
        .iter()
        .enumerate()
        .filter(|(at, value)| value.is_open() && Some(*at) != result)
    {
        value.visit(&mut |id, latent| {
            if let (Latent::Throw(throw), None) = (latent, &found)
                && throw.sightings() > 0
                && last.replace(id) != Some(id)
                && machine.room_for(throw, throw.sightings()).is_some()
            {
                found = Some((id, throw.clone()));
            }
        });
    }
    found
}

/// What the worlds of a group have in common.
struct Bare {
    registers: Vec<Value>,
    result: Option<usize>,
    id: Id,
    unseen: Rc<Throw>,
}

impl Bare {
    fn worlds(&self, group: &[Parted], machine: &mut Machine, room: &Room) -> Result<Vec<World>> {
        let mut by_density: IndexMap<Ratio, Vec<Part>, FxBuildHasher> = IndexMap::default();
        for parted in group {
            let falls = machine.dice.diagrams.condition(&parted.seen, room)?;
            let chance = falls.chance(self.unseen.sources(), room)?;
            let density = parted.world.weight.over(&chance).ratio();
            by_density.entry(density).or_default().push(Part { falls, chance, parted });
        }
        let mut worlds = Vec::new();
        for parts in by_density.into_values() {
            let parts: Vec<&Part> = parts.iter().collect();
            if let Some(world) = self.world(&parts, machine, room)? {
                worlds.push(world);
                continue;
            }
            let mut by_result: IndexMap<&Value, Vec<&Part>, FxBuildHasher> = IndexMap::default();
            parts
                .iter()
                .for_each(|part| by_result.entry(&part.parted.result).or_default().push(part));
            for parts in by_result.into_values() {
                match self.world(&parts, machine, room)? {
                    Some(world) => worlds.push(world),
                    None => worlds.extend(parts.iter().map(|part| part.parted.world.clone())),
                }
            }
        }
        Ok(worlds)
    }

    /// `None` if some fall belongs to two of the parts, or their results cannot be one value.
    fn world(&self, parts: &[&Part], machine: &mut Machine, room: &Room) -> Result<Option<World>> {
        if parts.len() < 2 {
            return Ok(None);
        }
        let mut which = Diagram::constant(None);
        for (at, part) in parts.iter().enumerate() {
            which = part
                .falls
                .zip(&which, room, |holds, earlier| Ok(earlier.or(holds.then_some(at))))?;
        }
        let any = which.map(room, |which| Ok(which.is_some()))?;
        let chance = if any.only().is_some() {
            Weight::ONE
        } else {
            any.chance(self.unseen.sources(), room)?
        };
        if chance.ratio() != Weight::sum(parts.iter().map(|part| &part.chance)).ratio() {
            return Ok(None);
        }
        let results: Vec<&Value> = parts.iter().map(|part| &part.parted.result).collect();
        let Some(result) = self.either(&which, &results, machine, room)? else { return Ok(None) };
        let mut registers = self.registers.clone();
        self.result.inspect(|at| registers[*at] = result);
        let weight = Weight::sum(parts.iter().map(|part| &part.parted.world.weight)).reduced();
        let mut world = World { registers, weight, next_id: 0 };
        if !chance.is_one() {
            world.apply(&[(
                self.id,
                Change::Rethrown(self.id, self.unseen.having_read(&any, room)?.into(), 0),
            )]);
        }
        Ok(Some(World::new(world.registers, world.weight)))
    }

    /// The value that is the one which `which` names.
    fn either(
        &self,
        which: &Diagram<Option<usize>>,
        values: &[&Value],
        machine: &mut Machine,
        room: &Room,
    ) -> Result<Option<Value>> {
        let first = values[0];
        if values.iter().all(|value| *value == first) {
            return Ok(Some(first.clone()));
        }
        let is_like = |value: &&Value| {
            value.shape() == first.shape() && value.items().len() == first.items().len()
        };
        if matches!(first.shape(), Some(Shape::List | Shape::Record(_)))
            && values.iter().all(is_like)
            && values.iter().any(|value| value.is_open())
        {
            let mut items = Vec::with_capacity(first.items().len());
            for at in 0..first.items().len() {
                let own: Vec<&Value> = values.iter().map(|value| &value.items()[at]).collect();
                let Some(item) = self.either(which, &own, machine, room)? else { return Ok(None) };
                items.push(item);
            }
            return first.with_items(items).map(Some);
        }
        let has_reading = values.iter().any(|value| matches!(value, Value::Reading(..)));
        // Until a part has had its turn, a leaf holds that part's number.
        let mut so_far =
            which.with_leaves(which.leaves().iter().map(|part| Err(part.unwrap_or(0))));
        for (at, value) in values.iter().enumerate() {
            let is_of_throw = !value.is_open()
                || only_throw(std::slice::from_ref(value)).is_some_and(|throw| throw.0 == self.id);
            if !is_of_throw || value.is_pending() || matches!(value, Value::Cursor(..)) {
                return Ok(None);
            }
            let Some(own) = whole_diagram(value, has_reading, machine, room)? else {
                return Ok(None);
            };
            let filled = |leaf: &Result<Value, usize>, own: &Value| {
                if *leaf == Err(at) { Ok(own.clone()) } else { leaf.clone() }
            };
            so_far = match own.only() {
                Some(own) => {
                    so_far.with_leaves(so_far.leaves().iter().map(|leaf| filled(leaf, own)))
                }
                None => so_far.zip_unless(
                    &own,
                    room,
                    |leaf| *leaf != Err(at),
                    |leaf, own| Ok(filled(leaf, own)),
                )?,
            };
        }
        let diagram = so_far.map(room, |leaf| Ok(leaf.clone().unwrap_or_default()))?;
        Ok(Some(Reading::value(self.id, self.unseen.clone(), diagram)))
    }
}

/// If `into_bundles`, a list or a record of readings becomes one reading.
fn whole_diagram(
    value: &Value,
    into_bundles: bool,
    machine: &mut Machine,
    room: &Room,
) -> Result<Option<Diagram<Value>>> {
    if !into_bundles
        || !value.is_open()
        || !matches!(value.shape(), Some(Shape::List | Shape::Record(_)))
    {
        return machine.diagram_of(value, room);
    }
    let mut items = Diagram::constant(Vec::new());
    for item in value.items() {
        let Some(own) = whole_diagram(item, true, machine, room)? else { return Ok(None) };
        items =
            items.zip(&own, room, |items, own| Ok(items.iter().chain([own]).cloned().collect()))?;
    }
    items.map(room, |items| value.with_items(items.clone())).map(Some)
}
