//! The night orders of `simple_orders`: one for each seat and verb, but for the seats that may be
//! the guard without having said so, which share one ranking.

use std::rc::Rc;

use super::Stages;
use super::atlas::{MarksId, NO_MARKS};
use super::hunches::Hunches;
use super::moves::{Choosing, TownMove, wanted};
use super::steps::Post;
use crate::base::Result;
use crate::game::{FULL_WIDTH, Width};
use crate::village::model::{EventKind, Trait, Verb};
use crate::village::solve::marks::{Mark, Marks, NOBODY, Seat, Seats};
use crate::village::solve::symmetry::Symmetry;

/// How many families of orders to seers each narrow width holds, and for each how many of the rest.
const LOOKS: [usize; FULL_WIDTH as usize] = [1, 1, 2, 4, 8, 20, 40];
const GUARDS: [usize; FULL_WIDTH as usize] = [1, 2, 3, 4, 6, 8, 14];

/// A night with more sets of orders than this never has them all.
const MOST_MOVES: usize = 200_000;

/// What is left of a target's worth each time that it is used.
const DISCOUNT: f64 = 0.45;

/// One choice of the town's among those of a night.
enum Slot {
    /// One order to one seat, which offers the targets that are legal in any world.
    Own(Post),
    Ranking(Vec<Post>),
}

/// Some of a night's slots, from which sets of orders are made.
struct Orders<'h> {
    slots: Vec<Slot>,
    hunches: &'h Hunches,
    symmetry: Symmetry,
    /// For each slot and cell of seats, what is left of its worth.
    freshness: Vec<Vec<f64>>,
}

impl Stages<'_> {
    pub(super) fn choose_night_orders(
        &mut self,
        list: &mut Choosing,
        width: Width,
        hunches: &Hunches,
    ) -> Result<()> {
        let (looks, others, are_looks_late) = self.slots(list, hunches)?;
        let symmetry = self.atlas.symmetries[list.standing.symmetry].clone();
        let (mut looks, mut others) =
            (Orders::new(looks, hunches, symmetry.clone()), Orders::new(others, hunches, symmetry));
        let (all_looks, all_others) = (
            looks.all(MOST_MOVES),
            others.all(wanted(GUARDS, width).saturating_mul(8).min(MOST_MOVES)),
        );
        self.budget.spend(
            60 + 10 * [&all_looks, &all_others].into_iter().flatten().map(Vec::len).sum::<usize>(),
        )?;
        let count = all_looks
            .as_ref()
            .zip(all_others.as_ref())
            .map(|(a, b)| a.len().saturating_mul(b.len()));
        let is_whole = count.is_some_and(|count| match width {
            FULL_WIDTH => count <= MOST_MOVES,
            _ => count <= wanted(LOOKS, width) * wanted(GUARDS, width),
        });
        let night = self.atlas.scenes[list.standing.scene].tonight;
        let offer = |stages: &mut Self, list: &mut Choosing, looks: &Marks, others: MarksId| {
            let look = |order: Mark| Mark { kind: EventKind::Looked { night }, ..order };
            let made = if are_looks_late {
                TownMove {
                    orders: others,
                    looks: stages.atlas.marks.id(looks.iter().map(look).collect()),
                }
            } else {
                let looks = stages.atlas.marks.id(looks.clone());
                TownMove { orders: stages.atlas.union(others, looks), looks: NO_MARKS }
            };
            stages.offer(list, made)
        };
        if let Some((all_looks, all_others)) = all_looks.zip(all_others).filter(|_| is_whole) {
            for others in all_others {
                let others = self.atlas.marks.id(others);
                all_looks
                    .iter()
                    .try_for_each(|looks| offer(self, list, looks, others).map(drop))?;
            }
            return Ok(());
        }
        list.is_full = false;
        let width = width.min(FULL_WIDTH - 1);
        let mut rivals = Vec::new();
        for _ in 0..3 * wanted(GUARDS, width) {
            let orders = self.atlas.marks.id(others.next_best());
            rivals.extend((!rivals.contains(&orders)).then_some(orders));
        }
        let mut tried = Vec::new();
        for _ in 0..3 * wanted(LOOKS, width) {
            let orders = looks.next_best();
            let id = self.atlas.marks.id(orders.clone());
            let first = self.atlas.like_marks(list.standing.symmetry, id)?.first;
            self.budget.spend(30)?;
            if tried.contains(&first) || tried.len() == wanted(LOOKS, width) {
                continue;
            }
            tried.push(first);
            let mut taken = Vec::new();
            for &others in &rivals {
                if taken.len() < wanted(GUARDS, width) {
                    let place = offer(self, list, &orders, others)?;
                    taken.extend((!taken.contains(&place)).then_some(place));
                }
            }
        }
        Ok(())
    }

    /// The slots of the seer claimants and the others, and whether the looks can wait for the reports.
    fn slots(
        &mut self,
        list: &Choosing,
        hunches: &Hunches,
    ) -> Result<(Vec<Slot>, Vec<Slot>, bool)> {
        let mut posts = Vec::new();
        for &situation in list.standing.situations.iter() {
            for &(world, _) in Rc::clone(&self.atlas.situations[situation]).iter() {
                self.budget.spend(5)?;
                for post in self.posts(list.standing.scene, world)?.iter() {
                    if let Err(place) = posts.binary_search(post) {
                        posts.insert(place, post.clone());
                    }
                }
            }
        }
        let (scene, position) = (&self.atlas.scenes[list.standing.scene], self.enumerator.position);
        let guards = position.cast.able_to(Verb::Protect);
        let (ranked, own): (Vec<Post>, Vec<Post>) =
            posts.into_iter().partition(|Post { key, .. }| {
                key.verb == Verb::Protect && !scene.seat(key.by).claim.meets(guards)
            });
        let mut are_looks_late = self.enumerator.reductions.reports_show_orders
            && !position.rules.spoken_orders
            && position.cast.with_trait(Trait::Shoots).is_empty();
        let (mut looks, mut others) = (Vec::new(), Vec::new());
        for same in own.chunk_by(|a, b| a.key == b.key) {
            let mut post = Post { key: same[0].key, targets: all_targets(same) };
            if post.key.verb != Verb::Inspect {
                others.push(Slot::Own(post));
                continue;
            }
            are_looks_late &= same.len() == 1;
            if self.enumerator.skips_idle_looks(scene) {
                post.targets.retain(|&mut at| hunches.is_telling(post.key.by, at));
            }
            if post.targets.is_empty() {
                post.targets.push(NOBODY);
            }
            looks.push(Slot::Own(post));
        }
        others.extend((!ranked.is_empty()).then_some(Slot::Ranking(ranked)));
        self.enumerator.assumed.simple_orders |= !looks.is_empty() || !others.is_empty();
        Ok((looks, others, are_looks_late))
    }
}

fn all_targets<'p>(posts: impl IntoIterator<Item = &'p Post>) -> Seats {
    let mut all: Seats = posts.into_iter().flat_map(|post| post.targets.iter().copied()).collect();
    all.sort_unstable_by_key(|seat| seat.wrapping_add(1));
    all.dedup();
    all
}

/// Gives the target to the posts that may take it, and leaves the others.
fn rank<'p>(orders: &mut Marks, waiting: &[&'p Post], target: Seat) -> Vec<&'p Post> {
    let (served, rest): (Vec<&Post>, _) =
        waiting.iter().partition(|it| it.targets.contains(&target));
    let earlier = orders.clone();
    for order in served.iter().filter_map(|post| post.key.order(target)) {
        let stamp = earlier.iter().filter(|it| (it.kind, it.by) == (order.kind, order.by)).count();
        orders.add(order.stamped(stamp as u8));
    }
    rest
}

/// Adds each way to finish a ranking, and stops once there are more than `most`.
fn rankings(all: &mut Vec<Marks>, orders: Marks, waiting: &[&Post], most: usize) {
    let targets = all_targets(waiting.iter().copied());
    if targets.is_empty() {
        return all.push(orders);
    }
    for target in targets {
        if all.len() <= most {
            let mut orders = orders.clone();
            let rest = rank(&mut orders, waiting, target);
            rankings(all, orders, &rest, most);
        }
    }
}

impl<'h> Orders<'h> {
    fn new(slots: Vec<Slot>, hunches: &'h Hunches, symmetry: Symmetry) -> Self {
        let freshness = vec![vec![1.0; symmetry.seats() + 1]; slots.len()];
        Self { slots, hunches, symmetry, freshness }
    }

    /// Every set of orders, unless there are more than `most`.
    fn all(&self, most: usize) -> Option<Vec<Marks>> {
        let mut all = vec![Marks::default()];
        for slot in &self.slots {
            let mut own = Vec::new();
            match slot {
                Slot::Own(post) => {
                    own.extend(post.targets.iter().map(|&at| Marks::from_iter(post.key.order(at))))
                }
                Slot::Ranking(posts) => {
                    rankings(&mut own, Marks::default(), &Vec::from_iter(posts), most)
                }
            }
            if all.len() * own.len() > most {
                return None;
            } else if !own.is_empty() {
                all = all
                    .iter()
                    .flat_map(|set| own.iter().map(|more| set.with(more.iter())))
                    .collect();
            }
        }
        Some(all)
    }

    /// The best set of orders, now that the targets of earlier ones count for less.
    fn next_best(&mut self) -> Marks {
        let mut orders = Marks::default();
        for (number, (slot, freshness)) in self.slots.iter().zip(&mut self.freshness).enumerate() {
            let mut best = |post: &Post, targets: &[Seat], weight: f64| {
                let cell =
                    |at: Seat| usize::from(self.symmetry.cell(at)).min(self.symmetry.seats());
                let worth = |at: Seat| {
                    self.hunches.worth(post.key.verb, post.key.by, at) * freshness[cell(at)]
                };
                // Among equals the slots take turns, so that two seers do not always look at one seat.
                let turned = targets.iter().cycle().skip(number).take(targets.len());
                let best = turned.copied().max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
                freshness[cell(best)] *= weight;
                Some(best)
            };
            // Slots that tire at different rates meet in new combinations.
            let discount = DISCOUNT + 0.13 * (number % 3) as f64;
            match slot {
                Slot::Own(post) => {
                    orders = orders.with(
                        best(post, &post.targets, discount).and_then(|at| post.key.order(at)),
                    );
                }
                Slot::Ranking(posts) => {
                    let (mut waiting, mut discount) = (Vec::from_iter(posts), discount);
                    while let Some(target) =
                        best(&posts[0], &all_targets(waiting.iter().copied()), discount)
                    {
                        (waiting, discount) = (rank(&mut orders, &waiting, target), 1.0);
                    }
                }
            }
        }
        orders
    }
}
