//! Follows single histories along the best line.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::beats::{Beat, Moment, foregone};
use super::people::Crowd;
use crate::base::Result;
use crate::game::{Line, Move, Need, Next, NodeId, PointId, Solver};
use crate::prob::Ratio;
use crate::village::solve::expansion::Expansion;
use crate::village::solve::graph::Graph;

pub struct History<'a> {
    pub chance: Ratio,
    /// What has happened and is not yet told.
    pub beats: VecDeque<Beat>,
    fate: Fate,
    crowd: Crowd<'a>,
}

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
    passage: usize,
    link: usize,
    fate: Fate,
}

/// An expansion, with the passages and links that start from each option and world.
struct Chart {
    expansion: Expansion,
    links: FxHashMap<(usize, usize), Vec<(usize, usize)>>,
}

pub struct Walk<'a, 'b, 'c> {
    line: Line<'a, 'b, Graph<'c>>,
    charts: FxHashMap<NodeId, Rc<Chart>>,
    worths: FxHashMap<Fate, Ratio>,
    pub has_secret_orders: bool,
}

pub fn weight(histories: &[History]) -> Ratio {
    histories.iter().fold(Ratio::ZERO, |total, history| total + &history.chance)
}

impl<'a, 'b, 'c> Walk<'a, 'b, 'c> {
    /// With a history for each deal.
    pub fn new<'p>(
        solver: &'a mut Solver<'b, Graph<'c>>,
        crowd: Crowd<'p>,
    ) -> (Self, Vec<History<'p>>) {
        let weights = solver.game.node(Solver::<Graph>::FIRST).weights.clone();
        let (line, first) = Line::new(solver);
        let history = |(world, chance)| {
            let fate = first.map_or(Fate::Lost, |point| Fate::At(point, world));
            History { chance, beats: VecDeque::new(), fate, crowd: crowd.clone() }
        };
        let histories = weights.into_iter().enumerate().map(history).collect();
        (
            Self { line, charts: <_>::default(), worths: <_>::default(), has_secret_orders: false },
            histories,
        )
    }

    pub fn mean_worth(&mut self, histories: &[History]) -> Result<Ratio> {
        let mut total = Ratio::ZERO;
        for history in histories {
            total += self.worth(history.fate)? * &history.chance;
        }
        Ok(total / weight(histories))
    }

    fn worth(&mut self, fate: Fate) -> Result<Ratio> {
        let Fate::At(point, world) = fate else { return Ok(u8::from(fate == Fate::Won).into()) };
        if let Some(worth) = self.worths.get(&fate) {
            return Ok(worth.clone());
        }
        let mut worth = Ratio::ZERO;
        for way in self.ways(point, world)? {
            worth += self.worth(way.fate)? * way.chance;
        }
        self.worths.insert(fate, worth.clone());
        Ok(worth)
    }

    /// Plays each history on until it has something to tell.
    pub fn with_beats<'p>(&mut self, mut histories: Vec<History<'p>>) -> Result<Vec<History<'p>>> {
        let mut ready = Vec::new();
        while !histories.is_empty() {
            let mut silent = IndexMap::<_, Ratio, FxBuildHasher>::default();
            for history in histories.drain(..) {
                if history.beats.is_empty() {
                    *silent.entry((history.fate, history.crowd)).or_default() += history.chance;
                } else {
                    ready.push(history);
                }
            }
            for ((fate, crowd), chance) in silent {
                self.advance(
                    History { chance, beats: VecDeque::new(), fate, crowd },
                    &mut histories,
                )?;
            }
        }
        Ok(ready)
    }

    fn advance<'p>(
        &mut self,
        mut history: History<'p>,
        histories: &mut Vec<History<'p>>,
    ) -> Result<()> {
        let ways = match history.fate {
            Fate::At(point, world) => {
                Some((self.line.turn(point)?.node, world, self.ways(point, world)?))
            }
            _ => None,
        };
        let Some((id, world, ways)) = ways.filter(|(.., ways)| !ways.is_empty()) else {
            history.beats.push_back(foregone(history.fate == Fate::Won));
            histories.push(history);
            return Ok(());
        };
        let (chart, graph) = (self.chart(id)?, &self.line.solver.game);
        let node = graph.node(id);
        self.has_secret_orders |= !chart.expansion.slots.is_empty();
        for way in ways {
            graph.referee.budget.spend(500)?;
            let passage = &chart.expansion.options[way.made.option][way.passage];
            let moment = Moment {
                referee: &graph.referee,
                scene: &node.scene,
                world: &node.worlds[world],
                slots: &chart.expansion.slots,
                filling: &way.made.filling,
                step: &passage.links[way.link].step,
            };
            let mut crowd = history.crowd.clone();
            let beats = moment.beats(&mut crowd).into();
            crowd.go_on(&moment, &passage.seating);
            histories.push(History {
                chance: way.chance * &history.chance,
                beats,
                fate: way.fate,
                crowd,
            });
        }
        Ok(())
    }

    fn ways(&mut self, point: PointId, world: usize) -> Result<Vec<Way>> {
        let turn = self.line.turn(point)?;
        let (chart, mut ways) = (self.chart(turn.node)?, Vec::new());
        for played in &turn.moves {
            let made = &played.made;
            for &(passage, link) in chart.links.get(&(made.option, world)).into_iter().flatten() {
                self.line.solver.game.referee.budget.spend(20)?;
                let through = &chart.expansion.options[made.option][passage];
                let taken = &through.links[link];
                let reply = taken.reply.map_or(Ratio::ONE, |reply| turn.replies[reply].clone());
                if reply.is_zero() || !Need::all_met(&taken.step.needs, &made.filling) {
                    continue;
                }
                let chance = reply * &played.chance * &taken.step.chance;
                let way = |chance, fate| Way { chance, made: made.clone(), passage, link, fate };
                let points = &played.after[passage];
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
        for (option, passages) in expansion.options.iter().enumerate() {
            for (passage, through) in passages.iter().enumerate() {
                for (link, taken) in through.links.iter().enumerate() {
                    links.entry((option, taken.step.from)).or_default().push((passage, link));
                }
            }
        }
        Ok(Rc::clone(self.charts.entry(node).or_insert(Rc::new(Chart { expansion, links }))))
    }
}
