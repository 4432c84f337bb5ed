//! Follows single histories along the best line.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::beats::Teller;
use super::crowd::Crowd;
use crate::base::Result;
use crate::game::{Line, Move, Need, Next, NodeId, PointId, Solver};
use crate::prob::Ratio;
use crate::village::rules::Sequel;
use crate::village::solve::expansion::Expansion;
use crate::village::solve::graph::Graph;
use crate::village::story::{Beat, Destination, Histories, Outlook, Topic};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fate {
    Won,
    Lost,
    /// At a point of the line, in one of its node's worlds.
    At(PointId, usize),
}

/// One way on from a world at a point.
struct Way {
    chance: Ratio,
    made: Move,
    showing: usize,
    link: usize,
    fate: Fate,
}

/// An expansion, with the showings and links that start from each option and world.
struct Chart {
    expansion: Expansion,
    links: FxHashMap<(usize, usize), Vec<(usize, usize)>>,
}

pub struct Walk<'a, 'b, 'c> {
    line: Line<'a, 'b, Graph<'c>>,
    charts: FxHashMap<NodeId, Rc<Chart>>,
    worths: FxHashMap<Fate, Ratio>,
    /// The states of the story.
    states: IndexSet<(Fate, Crowd), FxBuildHasher>,
    /// The ways on from each, since a list is built once for each depth.
    told: FxHashMap<usize, Vec<Told>>,
    pub has_secret_orders: bool,
}

type Told = (Ratio, Vec<Beat>, Destination<usize>);

impl Histories for Walk<'_, '_, '_> {
    type State = usize;

    fn outlook(&self) -> Outlook {
        Outlook::BestPlay
    }

    fn worth(&mut self, state: usize) -> Result<Ratio> {
        self.worth_of(self.states[state].0)
    }

    fn can_go_on(&self, _: usize) -> bool {
        true
    }

    fn each_way(
        &mut self,
        state: usize,
        mut visit: impl FnMut(Ratio, &[Beat], Destination<usize>),
    ) -> Result<()> {
        if !self.told.contains_key(&state) {
            let told = self.tell(state)?;
            self.told.insert(state, told);
        }
        self.told[&state]
            .iter()
            .for_each(|(chance, beats, next)| visit(chance.clone(), beats, *next));
        Ok(())
    }
}

impl<'a, 'b, 'c> Walk<'a, 'b, 'c> {
    /// Also gives the states at the start, with their chances.
    pub fn new(solver: &'a mut Solver<'b, Graph<'c>>, crowd: Crowd) -> (Self, Vec<(usize, Ratio)>) {
        let weights = solver.game.node(Solver::<Graph>::FIRST).weights.clone();
        let total = weights.iter().fold(Ratio::ZERO, |total, weight| total + weight);
        let (line, first) = Line::new(solver);
        let (charts, worths, states, told) = Default::default();
        let mut walk = Self { line, charts, worths, states, told, has_secret_orders: false };
        let Some(first) = first else {
            let lost = walk.states.insert_full((Fate::Lost, crowd)).0;
            return (walk, vec![(lost, Ratio::ONE)]);
        };
        let start = weights.into_iter().enumerate().map(|(world, weight)| {
            (walk.states.insert_full((Fate::At(first, world), crowd.clone())).0, weight / &total)
        });
        let start = start.collect();
        (walk, start)
    }

    fn worth_of(&mut self, fate: Fate) -> Result<Ratio> {
        let Fate::At(point, world) = fate else { return Ok(u8::from(fate == Fate::Won).into()) };
        if let Some(worth) = self.worths.get(&fate) {
            return Ok(worth.clone());
        }
        let mut worth = Ratio::ZERO;
        for way in self.ways(point, world)? {
            worth += self.worth_of(way.fate)? * way.chance;
        }
        self.worths.insert(fate, worth.clone());
        Ok(worth)
    }

    fn tell(&mut self, state: usize) -> Result<Vec<Told>> {
        let (fate, crowd) = self.states[state].clone();
        let ways = match fate {
            Fate::At(point, world) => {
                Some((self.line.turn(point)?.node, world, self.ways(point, world)?))
            }
            _ => None,
        };
        let Some((id, world, ways)) = ways.filter(|(.., ways)| !ways.is_empty()) else {
            let wins = fate == Fate::Won;
            let beat = Beat {
                topic: Topic::Foregone { town_wins: wins },
                events: Vec::new(),
                time: (0, false),
            };
            return Ok(vec![(Ratio::ONE, vec![beat], Destination::Over { wins })]);
        };
        let (chart, graph) = (self.chart(id)?, &self.line.solver.game);
        let (node, slots) = (graph.node(id), &chart.expansion.slots);
        self.has_secret_orders |= !slots.is_empty();
        let tell = |way: Way| {
            graph.enumerator.budget.spend(500)?;
            let showing = &chart.expansion.options[way.made.option][way.showing];
            let (outcome, mut crowd) = (&showing.links[way.link].step, crowd.clone());
            let filled = slots.iter().zip(&way.made.profile);
            let orders = filled
                .filter_map(|(slot, &choice)| slot.key.order(slot.targets[usize::from(choice)]));
            let mut teller = Teller {
                cast: &graph.enumerator.position.cast,
                scene: &node.scene,
                world: &node.worlds[world],
                secret_orders: (!slots.is_empty()).then(|| orders.collect()),
                outcome,
                crowd: &mut crowd,
            };
            let beats = teller.beats();
            if let Sequel::Over(_) = outcome.sequel {
                return Ok((way.chance, beats, Destination::Over { wins: way.fate == Fate::Won }));
            }
            crowd.go_on(&node.scene, outcome, &showing.seating);
            Ok((way.chance, beats, Destination::At(self.states.insert_full((way.fate, crowd)).0)))
        };
        ways.into_iter().map(tell).collect()
    }

    fn ways(&mut self, point: PointId, world: usize) -> Result<Vec<Way>> {
        let turn = self.line.turn(point)?;
        let (chart, mut ways) = (self.chart(turn.node)?, Vec::new());
        for played in &turn.moves {
            let made = &played.made;
            for &(showing, link) in chart.links.get(&(made.option, world)).into_iter().flatten() {
                self.line.solver.game.enumerator.budget.spend(20)?;
                let through = &chart.expansion.options[made.option][showing];
                let taken = &through.links[link];
                let reply = taken.reply.map_or(Ratio::ONE, |reply| turn.replies[reply].clone());
                if reply.is_zero() || !Need::all_met(&taken.step.needs, &made.profile) {
                    continue;
                }
                let chance = reply * &played.chance * &taken.step.chance;
                let way = |chance, fate| Way { chance, made: made.clone(), showing, link, fate };
                let points = &played.after[showing];
                ways.extend(
                    points.iter().map(|(share, at)| way(share * &chance, Fate::At(*at, taken.to))),
                );
                let end = if through.next == Some(Next::Win) { Fate::Won } else { Fate::Lost };
                ways.extend(points.is_empty().then(|| way(chance, end)));
            }
        }
        Ok(ways)
    }

    fn chart(&mut self, node: NodeId) -> Result<Rc<Chart>> {
        if let Some(chart) = self.charts.get(&node) {
            return Ok(Rc::clone(chart));
        }
        let expansion = self.line.solver.game.expand(node)?;
        let mut links = FxHashMap::<_, Vec<_>>::default();
        for (option, showings) in expansion.options.iter().enumerate() {
            for (showing, through) in showings.iter().enumerate() {
                for (link, taken) in through.links.iter().enumerate() {
                    links.entry((option, taken.step.from)).or_default().push((showing, link));
                }
            }
        }
        Ok(Rc::clone(self.charts.entry(node).or_insert(Rc::new(Chart { expansion, links }))))
    }
}
