//! The nodes of the staged game, each in a standard form that many histories share.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Stages;
use super::atlas::{RenamingId, SceneId, SituationId, SymmetryId, UNCHANGED, remembered};
use super::moves::TownMove;
use crate::base::Result;
use crate::game::NodeId;
use crate::village::solve::marks::{NOBODY, Renaming, Seat};
use crate::village::solve::prints::{Prints, mixed, print_of};
use crate::village::solve::public::SeatRecord;
use crate::village::solve::symmetry::inverse;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Standing {
    pub scene: SceneId,
    pub symmetry: SymmetryId,
    /// In order.
    pub situations: Rc<[SituationId]>,
}

pub struct Node {
    /// For each situation, the family that the solver knows it by.
    pub families: Rc<[u32]>,
    pub family_count: u32,
    pub moves: Vec<TownMove>,
}

/// Where a standing leads once it is in its standard form.
#[derive(Clone)]
pub struct Arrival {
    pub node: NodeId,
    /// The number that each seat has there.
    pub seating: RenamingId,
    /// The family there of each situation.
    pub families: Rc<[u32]>,
}

#[derive(Default)]
pub struct Nodes {
    pub all: IndexMap<Standing, Node, FxBuildHasher>,
    arrivals: FxHashMap<Standing, Arrival>,
    /// For each situation, what is true of each seat in it, and a bit for each seat that it marks.
    prints: FxHashMap<SituationId, (Rc<[u64]>, u64)>,
    scene_prints: FxHashMap<SceneId, (Rc<[u64]>, u64)>,
}

fn bit(seat: Seat) -> u64 {
    if seat == NOBODY { 0 } else { 1 << seat }
}

impl Stages<'_> {
    pub(super) fn standing(&self, node: NodeId) -> Standing {
        self.nodes.all.keys()[node].clone()
    }

    /// Takes the standing as it is.
    pub(super) fn node(&mut self, standing: Standing) -> Result<NodeId> {
        if let Some(node) = self.nodes.all.get_index_of(&standing) {
            return Ok(node);
        }
        self.budget.spend(20 + 4 * standing.situations.len())?;
        let mut firsts = IndexMap::<_, (), FxBuildHasher>::default();
        let family = |&situation: &SituationId| {
            let first = self.atlas.like_situations(standing.symmetry, situation)?.first;
            Ok(firsts.insert_full(first, ()).0 as u32)
        };
        let families = standing.situations.iter().map(family).collect::<Result<_>>()?;
        let node = Node { families, family_count: firsts.len() as u32, moves: Vec::new() };
        Ok(self.nodes.all.insert_full(standing, node).0)
    }

    pub(super) fn arrive(&mut self, standing: Standing) -> Result<Arrival> {
        if let Some(known) = self.nodes.arrivals.get(&standing) {
            return Ok(known.clone());
        }
        self.budget.spend(60 + 22 * standing.situations.len())?;
        let (of_scene, mut matter) = self.scene_prints(standing.scene);
        let mut of_situations = Vec::with_capacity(standing.situations.len());
        for &situation in standing.situations.iter() {
            let (prints, marked) = self.situation_prints(situation);
            of_situations.push(prints);
            matter |= marked;
        }
        let symmetry = self.atlas.restrict(standing.symmetry, matter);
        // What the town knows goes by the first numbers of the seats.
        let seating = match self.atlas.scenes[standing.scene].known {
            Some(_) => UNCHANGED,
            None => self.seating(standing.scene, symmetry, (&of_scene, matter), &of_situations),
        };
        let renamed =
            standing.situations.iter().map(|&it| self.atlas.rename_situation(it, seating));
        let renamed: Vec<SituationId> = renamed.collect();
        let mut situations = renamed.clone();
        situations.sort_unstable();
        let standard = Standing {
            scene: self.atlas.rename_scene(standing.scene, seating),
            symmetry: self.atlas.rename_symmetry(symmetry, seating),
            situations: situations[..].into(),
        };
        let node = self.node(standard)?;
        let all = &self.nodes.all[node].families;
        let families = renamed.iter().map(|it| all[situations.partition_point(|other| other < it)]);
        let arrival = Arrival { node, seating, families: families.collect() };
        self.nodes.arrivals.insert(standing, arrival.clone());
        Ok(arrival)
    }

    fn scene_prints(&mut self, id: SceneId) -> (Rc<[u64]>, u64) {
        remembered!(self.nodes.scene_prints, id, {
            let scene = &self.atlas.scenes[id];
            let mut prints = Prints::of_scene(scene);
            prints.relate(scene.marks.iter());
            let recorded = scene.all().filter(|&seat| *scene.seat(seat) != SeatRecord::default());
            let marked = scene.marks.iter().flat_map(|mark| [mark.by, mark.at]);
            (Rc::from(&prints.0[..]), recorded.chain(marked).fold(0, |bits, seat| bits | bit(seat)))
        })
    }

    fn situation_prints(&mut self, id: SituationId) -> (Rc<[u64]>, u64) {
        remembered!(self.nodes.prints, id, {
            let (mut sums, mut marked) = (Vec::new(), 0);
            for &(world, weight) in self.atlas.situations[id].iter() {
                let world = &self.atlas.worlds[world];
                let mut prints =
                    Prints(world.roles.iter().map(|&role| mixed(weight, role.into())).collect());
                prints.relate(world.marks.iter());
                sums.resize(prints.0.len(), 0u64);
                let whole = prints.whole();
                for (sum, print) in sums.iter_mut().zip(prints.0) {
                    *sum = sum.wrapping_add(mixed(whole, print));
                }
                marked = world.marks.iter().fold(marked, |bits, it| bits | bit(it.by) | bit(it.at));
            }
            (Rc::from(sums), marked)
        })
    }

    /// A renaming that sorts the seats by what is true of them. Standings that differ only in the
    /// numbers of their seats then nearly always come out equal; if not, only time is lost.
    fn seating(
        &mut self,
        scene: SceneId,
        symmetry: SymmetryId,
        (of_scene, matter): (&[u64], u64),
        of_situations: &[Rc<[u64]>],
    ) -> RenamingId {
        let (scene, symmetry) = (&self.atlas.scenes[scene], &self.atlas.symmetries[symmetry]);
        let size = |seat: Seat| symmetry.members(seat).count() as u64;
        let mut prints = Prints((0..).zip(of_scene).map(|(at, &it)| mixed(it, size(at))).collect());
        let mut order: Renaming = scene.all().collect();
        for round in 0..order.len() {
            prints.refine(of_situations);
            let print = |seat: Seat| prints.0[usize::from(seat)];
            order.sort_by_key(|&seat| {
                let record = scene.seat(seat);
                (
                    !record.alive,
                    matter & bit(seat) == 0,
                    print_of(&record.claim),
                    print(seat),
                    symmetry.cell(seat),
                )
            });
            let is_tie = |two: &&[Seat]| {
                matter & bit(two[0]) != 0
                    && print(two[0]) == print(two[1])
                    && symmetry.cell(two[0]) != symmetry.cell(two[1])
            };
            let Some(tie) = order.windows(2).find(is_tie) else { break };
            // Seats that stay tied are set apart, which may tell others apart in the next round.
            for seat in symmetry.members(tie[0]).filter(|_| round > 0) {
                prints.0[usize::from(seat)] = mixed(prints.0[usize::from(seat)], 1);
            }
        }
        self.atlas.renamings.id(inverse(&order))
    }
}
