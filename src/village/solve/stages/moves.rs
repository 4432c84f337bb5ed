//! The town's moves at a node, the most promising first, with one of each family.
//!
//! A poor ranking costs time, and never makes a bound wrong.

use std::cmp::Reverse;

use super::Stages;
use super::atlas::{MarksId, NO_MARKS};
use super::hunches::Hunches;
use super::nodes::Standing;
use crate::base::Result;
use crate::game::{FULL_WIDTH, NodeId, Width};
use crate::village::model::{EventKind, Verb};
use crate::village::orders::Calling;
use crate::village::rules::{Choice, Decider, Phase};
use crate::village::solve::hidden::HiddenState;
use crate::village::solve::marks::{Mark, Marks, NOBODY};

/// How many families of targets, and of calls, each narrow width holds.
const TARGETS: [usize; FULL_WIDTH as usize] = [2, 2, 3, 5, 7, 10, 14];
const CALLS: [usize; FULL_WIDTH as usize] = [0, 0, 1, 2, 4, 8, 14];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TownMove {
    /// A call, the seats among which a lynch or a shot is drawn, or night orders. The stamp of a
    /// night order is its rank among those to one seat.
    pub orders: MarksId,
    /// The orders to seer claimants, where nothing turns on them until they are reported.
    pub looks: MarksId,
}

/// A list of moves that is being made longer.
pub struct Choosing {
    pub standing: Standing,
    pub moves: Vec<TownMove>,
    /// The first of the family of each.
    families: indexmap::IndexSet<MarksId, rustc_hash::FxBuildHasher>,
    pub is_full: bool,
}

pub fn wanted(counts: [usize; FULL_WIDTH as usize], width: Width) -> usize {
    counts.get(usize::from(width)).copied().unwrap_or(usize::MAX)
}

impl Stages<'_> {
    /// `held`, and more up to the width.
    pub(super) fn choose(
        &mut self,
        node: NodeId,
        held: &[TownMove],
        width: Width,
        belief: &[f64],
    ) -> Result<Choosing> {
        let standing = self.standing(node);
        let scene = self.atlas.scenes[standing.scene].clone();
        let mut list =
            Choosing { standing, moves: Vec::new(), families: <_>::default(), is_full: true };
        held.iter().try_for_each(|&made| self.offer(&mut list, made).map(drop))?;
        let hunches = |stages: &Self| Hunches::new(stages, node, belief);
        match scene.moment.phase {
            Phase::Calls if scene.call().is_none() => {
                let board = self.enumerator.board(&scene, None);
                let calling = self.enumerator.orders.call(&board, scene.public.called)?;
                if !matches!(calling, Calling::Call(_)) {
                    let lynch = self.enumerator.position.setup().lynch_choice(scene.public.stalled);
                    self.choose_targets(
                        &mut list,
                        (lynch, EventKind::Lynched),
                        width,
                        &hunches(self)?,
                    )?;
                }
                self.choose_calls(&mut list, calling, width)?;
            }
            Phase::Shot { .. } => {
                let hunter = scene.marks.seats(EventKind::Armed).next().map(usize::from);
                let shot = Choice::new(Decider::Player(Verb::Shoot), hunter);
                self.choose_targets(&mut list, (shot, EventKind::Shot), width, &hunches(self)?)?;
            }
            Phase::Night => self.choose_night_orders(&mut list, width, &hunches(self)?)?,
            _ => drop(self.offer(&mut list, TownMove::default())?),
        }
        Ok(list)
    }

    /// Adds the move unless the list has one like it. Gives the place of its family.
    pub(super) fn offer(&mut self, list: &mut Choosing, made: TownMove) -> Result<usize> {
        self.budget.spend(10)?;
        let whole = self.atlas.union(made.orders, made.looks);
        let first = self.atlas.like_marks(list.standing.symmetry, whole)?.first;
        let (place, is_new) = list.families.insert_full(first);
        list.moves.extend(is_new.then_some(made));
        Ok(place)
    }

    fn offer_alone(&mut self, list: &mut Choosing, orders: Marks) -> Result<usize> {
        let orders = self.atlas.marks.id(orders);
        self.offer(list, TownMove { orders, looks: NO_MARKS })
    }

    fn choose_targets(
        &mut self,
        list: &mut Choosing,
        (choice, kind): (Choice, EventKind),
        width: Width,
        hunches: &Hunches,
    ) -> Result<()> {
        let scene = self.atlas.scenes[list.standing.scene].clone();
        let (mut targets, is_open) = self.enumerator.aims(&scene, choice)?;
        let aim = |at| Mark::new(kind, NOBODY, at);
        if !is_open {
            return self.offer_alone(list, targets.into_iter().map(aim).collect()).map(drop);
        }
        let symmetry = &self.atlas.symmetries[list.standing.symmetry];
        targets.retain(|&mut at| symmetry.cell(at) == at);
        let claim = |at| (at != NOBODY).then(|| scene.seat(at).claim);
        let mut ranked =
            Vec::from_iter(targets.iter().map(|&at| (at, hunches.worth(Verb::Lynch, NOBODY, at))));
        // Near the end there are few targets, and with all of them a last day is known exactly.
        let wanted = if scene.living().count() <= 4 { usize::MAX } else { wanted(TARGETS, width) };
        let mut taken = Vec::new();
        while let Some(best) =
            (0..ranked.len()).rev().max_by(|&a, &b| ranked[a].1.total_cmp(&ranked[b].1))
        {
            if taken.len() == wanted {
                list.is_full = false;
                break;
            }
            let (target, _) = ranked.remove(best);
            let place = self.offer_alone(list, Marks::from_iter([aim(target)]))?;
            if !taken.contains(&place) {
                taken.push(place);
                // A seat of another kind makes the better second try.
                ranked
                    .iter_mut()
                    .filter(|it| claim(it.0) == claim(target))
                    .for_each(|it| it.1 *= 0.7);
            }
        }
        Ok(())
    }

    /// Calls that bring out reports come first, and then those that ask for each role by itself.
    fn choose_calls(&mut self, list: &mut Choosing, calling: Calling, width: Width) -> Result<()> {
        let situations = list.standing.situations.iter();
        let worlds = situations.flat_map(|&it| self.atlas.situations[it].iter());
        let worlds = worlds.map(|it| -> &HiddenState { &self.atlas.worlds[it.0] });
        let scene = &self.atlas.scenes[list.standing.scene];
        let mut calls = self.enumerator.calls(calling, scene, worlds)?;
        self.budget.spend(20 * calls.len())?;
        let promise = |mark: Mark| match mark.kind {
            _ if self.enumerator.calls_for_reports(mark) => 4,
            EventKind::Called(group) => -(group.len() as i32),
            _ => 0,
        };
        let promise = |call: &Marks| call.iter().map(promise).sum::<i32>();
        calls.sort_by_cached_key(|call| Reverse(promise(call)));
        let is_first_due = list.moves.is_empty() || calls.first().is_some_and(|it| promise(it) > 0);
        let wanted = wanted(CALLS, width).max(is_first_due.into());
        list.is_full &= calls.len() <= wanted;
        calls.into_iter().take(wanted).try_for_each(|call| self.offer_alone(list, call).map(drop))
    }
}
