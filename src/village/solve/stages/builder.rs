//! Builds the stage of a node for a list of the town's moves.
//!
//! A night and the next morning's reports are one stage, since the fakes report before they hear
//! the other orders. Only the first of each family of events is followed.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Stages;
use super::atlas::{
    MarksId, NO_MARKS, RenamingId, SceneId, SituationId, SymmetryId, UNCHANGED, remembered,
};
use super::moves::TownMove;
use super::nodes::Standing;
use super::sequences::{Histories, History, News};
use super::steps::{End, Step};
use crate::base::Result;
use crate::game::{Chance, Leads, NodeId, Passage, Stage, StageExit, StageFlow};
use crate::village::model::{EventKind, Verb};
use crate::village::rules::Phase;
use crate::village::solve::marks::{Mark, Marks};

/// One thing that everyone may see after a move, for those who tell the game.
#[derive(Clone)]
pub struct Sight {
    pub exit: usize,
    /// With the night orders that still matter.
    pub seen: MarksId,
    /// The number that each seat has at the next node.
    pub seating: RenamingId,
}

/// The branches of the first phase that show the same event, each with its situation's place.
struct Showing {
    /// The event, and the orders on which its branches depend.
    seen: MarksId,
    branches: Vec<(usize, Step<SituationId>)>,
}

/// A way to an exit: the wolves' history, its chance, and where it ends.
type Way<C> = (History, C, End<SituationId>);

pub struct Builder<'s, 'a, C> {
    stages: &'s mut Stages<'a>,
    standing: Standing,
    is_night: bool,
    /// For each situation, with its share of its family.
    starts: Vec<(History, C)>,
    histories: Histories,
    showings: FxHashMap<MarksId, Rc<[Showing]>>,
    /// By the first of a family of showings with their looks, its exits.
    mornings: FxHashMap<MarksId, Rc<[u32]>>,
    /// By the first of a family of all that is seen, with the event that was followed and its seating.
    exits: IndexMap<MarksId, (MarksId, RenamingId), FxBuildHasher>,
    /// Its flows name families of histories until it is finished.
    stage: Stage<C>,
}

impl<'s, 'a, C: Chance> Builder<'s, 'a, C> {
    pub fn new(stages: &'s mut Stages<'a>, node: NodeId) -> Result<Self> {
        let (standing, record) = (stages.standing(node), &stages.nodes.all[node]);
        let situations = record.family_count as usize;
        let start = |(&situation, &family): (&SituationId, &u32)| {
            let like = stages.atlas.like_situations(standing.symmetry, situation)?;
            let history = History { family, to_first: like.to_first, fixing: like.fixing };
            Ok((history, C::fraction(1, like.members.into())))
        };
        let starts = standing.situations.iter().zip(record.families.iter()).map(start);
        let starts = starts.collect::<Result<_>>()?;
        stages.budget.spend(60 + 4 * standing.situations.len())?;
        Ok(Self {
            is_night: stages.atlas.scenes[standing.scene].moment.phase == Phase::Night,
            stages,
            standing,
            starts,
            histories: Histories::new(situations),
            showings: <_>::default(),
            mornings: <_>::default(),
            exits: <_>::default(),
            stage: Stage { situations, ..Stage::default() },
        })
    }

    pub fn add_move(&mut self, made: TownMove) -> Result<()> {
        let mut exits = Vec::new();
        for showing in self.showings(made.orders)?.iter() {
            self.stages.budget.spend(10)?;
            let looks = self.looks_reported(showing, made.looks);
            let seen = self.stages.atlas.union(showing.seen, looks);
            let first = self.stages.atlas.like_marks(self.standing.symmetry, seen)?.first;
            let found =
                remembered!(self.mornings, first, self.follow(showing, looks, made.orders)?);
            exits.extend_from_slice(&found);
        }
        exits.sort_unstable();
        let passage = |same: &[u32]| Passage { exit: same[0], events: same.len() as u32 };
        let first = self.stage.passages.len() as u32;
        self.stage.passages.extend(exits.chunk_by(|a, b| a == b).map(passage));
        self.stage.moves.push(first..self.stage.passages.len() as u32);
        Ok(())
    }

    /// All that can be seen after a move that has been added.
    pub fn sights(&mut self, made: TownMove) -> Result<Vec<Sight>> {
        let mut sights = Vec::new();
        for showing in self.showings(made.orders)?.iter() {
            let looks = self.looks_reported(showing, made.looks);
            for (seen, _) in self.reports(showing, looks)? {
                let (atlas, symmetry) = (&mut self.stages.atlas, self.standing.symmetry);
                let like = atlas.like_marks(symmetry, seen)?;
                let (exit, _, &(followed, seating)) =
                    self.exits.get_full(&like.first).ok_or_else(crate::game::unproven)?;
                let to_first = atlas.like_marks(symmetry, followed)?.to_first;
                let back = atlas.undo(to_first);
                let to_followed = atlas.chain(like.to_first, back);
                sights.push(Sight { exit, seen, seating: atlas.chain(to_followed, seating) });
            }
        }
        Ok(sights)
    }

    fn showings(&mut self, orders: MarksId) -> Result<Rc<[Showing]>> {
        Ok(remembered!(self.showings, orders, {
            let mut branches = Vec::new();
            for (place, &situation) in self.standing.situations.iter().enumerate() {
                let own = self.stages.branches(self.standing.scene, situation, orders)?;
                branches.extend(own.iter().map(|&branch| (place, branch)));
            }
            self.stages.budget.spend(4 * self.starts.len() + 2 * branches.len())?;
            branches.sort_by_key(|it| it.1.course.event);
            let alike = branches.chunk_by(|a, b| a.1.course.event == b.1.course.event);
            let showing = |branches: &[(usize, Step<SituationId>)]| {
                let telling = self.telling(orders, &branches[0].1);
                let seen = self.stages.atlas.union(branches[0].1.course.event, telling);
                Showing { seen, branches: branches.to_vec() }
            };
            Rc::from_iter(alike.map(showing))
        }))
    }

    /// The night orders that bear on what follows an event. The others may as well go unsaid.
    fn telling(&mut self, orders: MarksId, step: &Step<SituationId>) -> MarksId {
        if !self.is_night || orders == NO_MARKS {
            return NO_MARKS;
        }
        let (enumerator, marks) = (&self.stages.enumerator, &mut self.stages.atlas.marks);
        let (rules, event) = (enumerator.position.rules, &marks[step.course.event]);
        let has_died = |seat| event.seats(EventKind::Died).any(|dead| dead == seat);
        if !enumerator.reductions.bodies_were_unguarded
            || rules.spoken_orders
            || event.seats(EventKind::Died).next().is_none()
            || marks[orders].iter().any(|order| order.stamp > 0)
        {
            return orders;
        }
        let bars = rules.no_repeat_guard && matches!(step.end, End::On(..));
        let tells = |order: &Mark| {
            !matches!(order.kind, EventKind::Ordered { verb: Verb::Protect, .. })
                || has_died(order.at)
                || bars && !has_died(order.by)
        };
        let telling: Marks = marks[orders].iter().filter(tells).collect();
        marks.id(telling)
    }

    fn morning(&self, showing: &Showing) -> Option<SceneId> {
        let End::On(scene, _) = showing.branches[0].1.end else { return None };
        let phase = self.stages.atlas.scenes[scene].moment.phase;
        (self.is_night && phase == Phase::Reports).then_some(scene)
    }

    fn looks_reported(&mut self, showing: &Showing, looks: MarksId) -> MarksId {
        let Some(scene) = self.morning(showing).filter(|_| looks != NO_MARKS) else {
            return NO_MARKS;
        };
        let (scene, marks) = (&self.stages.atlas.scenes[scene], &mut self.stages.atlas.marks);
        if marks[looks].iter().all(|look| scene.is_alive(look.by)) {
            return looks;
        }
        let living: Marks = marks[looks].iter().filter(|look| scene.is_alive(look.by)).collect();
        marks.id(living)
    }

    /// By all that is then seen, the branches of a showing with the reports that follow each.
    fn reports(
        &mut self,
        showing: &Showing,
        looks: MarksId,
    ) -> Result<Vec<(MarksId, Vec<Sequel>)>> {
        let Some(scene) = self.morning(showing) else {
            return Ok(vec![(
                showing.seen,
                (0..showing.branches.len()).map(|at| (at, None)).collect(),
            )]);
        };
        let mut sequels = Vec::new();
        for (at, (_, branch)) in showing.branches.iter().enumerate() {
            if let End::On(_, situation) = branch.end {
                let reports = self.stages.branches(scene, situation, looks)?;
                sequels.extend(reports.iter().map(|&report| (at, Some(report))));
            }
        }
        self.stages.budget.spend(4 * showing.branches.len() + 2 * sequels.len())?;
        let event = |sequel: &Sequel| sequel.1.map_or(NO_MARKS, |it| it.course.event);
        sequels.sort_by_key(event);
        let before = self.stages.atlas.union(showing.seen, looks);
        let alike = sequels.chunk_by(|a, b| event(a) == event(b));
        Ok(alike
            .map(|same| (self.stages.atlas.union(before, event(&same[0])), same.to_vec()))
            .collect())
    }

    fn follow(&mut self, showing: &Showing, looks: MarksId, orders: MarksId) -> Result<Rc<[u32]>> {
        let is_spoken = self.is_night && self.stages.enumerator.position.rules.spoken_orders;
        let heard = if is_spoken { orders } else { NO_MARKS };
        let (mut exits, mut dawns) = (Vec::new(), vec![None; showing.branches.len()]);
        for (seen, sequels) in self.reports(showing, looks)? {
            let like = self.stages.atlas.like_marks(self.standing.symmetry, seen)?;
            if let Some(exit) = self.exits.get_index_of(&like.first) {
                exits.push(exit as u32);
                continue;
            }
            self.stages.budget.spend(30 + 12 * sequels.len())?;
            let mut ways = Vec::with_capacity(sequels.len());
            for (at, report) in sequels {
                let (place, branch) = &showing.branches[at];
                let dawn: &Way<C> = match &mut dawns[at] {
                    Some(dawn) => dawn,
                    empty => empty.insert(self.dawn(*place, branch, heard, report.is_some())?),
                };
                ways.push(match report {
                    Some(report) => self.take(dawn.0, &dawn.1, &report)?,
                    None => dawn.clone(),
                });
            }
            let symmetry = self.stages.atlas.fixing(like);
            let seating = self.add_exit(ways, symmetry)?;
            exits.push(self.exits.insert_full(like.first, (seen, seating)).0 as u32);
        }
        Ok(exits.into())
    }

    fn learn(&mut self, history: History, news: News, marks: MarksId) -> Result<History> {
        Ok(self.histories.extend(&mut self.stages.atlas, history, (news, marks))?.0)
    }

    fn dawn(
        &mut self,
        place: usize,
        branch: &Step<SituationId>,
        heard: MarksId,
        goes_on: bool,
    ) -> Result<Way<C>> {
        let (start, share) = self.starts[place].clone();
        let start = self.learn(start, News::Told, heard)?;
        let mut way = self.take(start, &share, branch)?;
        if goes_on {
            way.0 = self.learn(way.0, News::Event, branch.course.event)?;
            way.0 = self.learn(way.0, News::Secret, branch.course.secret)?;
        }
        Ok(way)
    }

    /// The wolves draw evenly among like replies.
    fn take(&mut self, history: History, chance: &C, step: &Step<SituationId>) -> Result<Way<C>> {
        let turn = self.learn(history, News::Told, step.course.told)?;
        let reply = (News::Reply, step.course.reply);
        let (history, alike) = self.histories.extend(&mut self.stages.atlas, turn, reply)?;
        let mut chance = chance.times(&C::fraction(step.chance.0, step.chance.1));
        if alike > 1 {
            chance = chance.times(&C::fraction(1, alike.into()));
        }
        Ok((history, chance, step.end))
    }

    fn add_exit(&mut self, ways: Vec<Way<C>>, symmetry: SymmetryId) -> Result<RenamingId> {
        let situation = |way: &Way<C>| if let End::On(_, it) = way.2 { Some(it) } else { None };
        let mut situations: Vec<SituationId> = ways.iter().filter_map(situation).collect();
        situations.sort_unstable();
        situations.dedup();
        let (leads, arrival) = match ways[0].2 {
            End::Won => (Leads::Win, None),
            End::Lost => (Leads::Loss, None),
            End::On(scene, _) => {
                let standing = Standing { scene, symmetry, situations: situations[..].into() };
                let arrival = self.stages.arrive(standing)?;
                let situations = self.stages.nodes.all[arrival.node].family_count;
                (Leads::On { node: arrival.node as u32, situations }, Some(arrival))
            }
        };
        let first = self.stage.flows.len() as u32;
        for way in ways {
            let place = situation(&way).map(|it| situations.partition_point(|&other| other < it));
            let to = arrival.as_ref().zip(place).map_or(0, |(it, place)| it.families[place]);
            self.stage.flows.push(StageFlow { sequence: way.0.family, to, chance: way.1 });
        }
        self.stage.exits.push(StageExit { leads, flows: first..self.stage.flows.len() as u32 });
        Ok(arrival.map_or(UNCHANGED, |it| it.seating))
    }

    pub fn finish(self) -> Stage<C> {
        let (mut stage, (decisions, sequences)) = (self.stage, self.histories.sequences());
        let mut unmerged = std::mem::take(&mut stage.flows);
        unmerged.iter_mut().for_each(|flow| flow.sequence = sequences[flow.sequence as usize]);
        for exit in &mut stage.exits {
            let own = &mut unmerged[exit.flows.start as usize..exit.flows.end as usize];
            own.sort_unstable_by_key(|flow| (flow.sequence, flow.to));
            exit.flows.start = stage.flows.len() as u32;
            for same in own.chunk_by(|a, b| (a.sequence, a.to) == (b.sequence, b.to)) {
                let mut flow = same[0].clone();
                same[1..].iter().for_each(|more| flow.chance.add(&more.chance));
                stage.flows.push(flow);
            }
            exit.flows.end = stage.flows.len() as u32;
        }
        stage.flows.shrink_to_fit();
        stage.exits.shrink_to_fit();
        stage.passages.shrink_to_fit();
        stage.sequences = decisions.last().map_or(stage.situations, |it| it.replies.end as usize);
        stage.decisions = decisions;
        debug_assert!(stage.conserves_chance(), "a reply of the wolves' was left out");
        stage
    }
}

/// A branch of a showing, by its place, and the reports that follow it if any do.
type Sequel = (usize, Option<Step<SituationId>>);
