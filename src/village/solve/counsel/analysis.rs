//! The work behind advice: floors for each of today's moves, then ceilings or exact worths.

use rustc_hash::FxHashMap;

use crate::base::{Budget, Result};
use crate::game::{Chance, Leads, NodeId, Pass, Prospect, Search, Solver};
use crate::prob::{Quantity, Ratio};
use crate::village::infer::Position;
use crate::village::model::{EventKind, Plan};
use crate::village::rules::Phase;
use crate::village::solve::enumerator::Enumerator;
use crate::village::solve::graph::Graph;
use crate::village::solve::marks::{Marks, Rename, Renaming};
use crate::village::solve::stages::Stages;
use crate::village::solve::story::first_moves;
use crate::village::solve::symmetry::{chained, identity, inverse};

/// The tolerance of the first pass for floors, and what is left of it in each next one.
pub const FIRST_TOLERANCE: f64 = 0.09;
pub const TIGHTENING: f64 = 0.7;

/// Ceilings cost far more than floors, so they are sought only once floors have come this close.
pub const FIRST_CEILING_TOLERANCE: f64 = 0.02;

/// The exact solver has no hope in a game whose floors took more nodes.
const NODES_OF_A_SMALL_GAME: usize = 5000;

/// Floors that have come this close are worth an attempt at proof.
const NEARLY_SETTLED: f64 = 0.004;

/// No table shows more than this.
const SETTLED: f64 = 4e-5;

/// A move that trails the best gets less work, by the square of its lag: early leaders change, but
/// seldom from far behind.
const LAG_THAT_DOUBLES: f64 = 0.04;
const MOST_SLACK: f64 = 8.0;

/// One of today's moves, or the whole position where the town has none to make.
pub struct Row {
    /// The moves that are like it, with the position's numbers for the seats.
    pub alike: Vec<Marks>,
    prospect: Prospect,
    pub floor: Ratio,
    pub ceiling: Option<Ratio>,
    /// Whether the first pass ended before it had any floor.
    is_put_off: bool,
}

pub struct Analysis<'a> {
    pub search: Search<'a, Stages<'a>>,
    /// The nodes from the start to today's move, each with the chances of its situations.
    pub approach: Vec<(NodeId, Vec<Ratio>)>,
    /// The chances of the situations at the first node.
    pub start: Vec<Ratio>,
    pub rows: Vec<Row>,
    /// A row that is worked on as if it were the best.
    pub focus: Option<usize>,
    in_first_pass: bool,
    /// In steps. Moves that are too large to start on must not take all the work from the others.
    end_of_first_pass: u64,
    position: &'a Position,
    budget: &'a Budget,
}

impl Row {
    fn new(alike: Vec<Marks>, prospect: Prospect) -> Self {
        Self { alike, prospect, floor: Ratio::ZERO, ceiling: None, is_put_off: false }
    }

    pub fn worth(&self) -> Quantity {
        Quantity::between(Some(self.floor.clone()), self.ceiling.clone())
    }

    fn is_exact(&self) -> bool {
        self.ceiling.as_ref() == Some(&self.floor)
    }
}

impl<'a> Analysis<'a> {
    /// The position must be seat by seat.
    pub fn new(position: &'a Position, plan: &'a mut dyn Plan, budget: &'a Budget) -> Result<Self> {
        let (mut stages, mut prospect) = Stages::new(Enumerator::new(position, plan, budget)?)?;
        let (mut approach, mut seating) = (Vec::new(), identity(position.cohorts.len()));
        let (start, mut rows) = (prospect.nodes[0].1.clone(), Vec::new());
        while let [(node, reach)] = &prospect.nodes[..] {
            let (phase, (node, reach)) = (stages.scene(*node).moment.phase, (*node, reach.clone()));
            if !matches!(phase, Phase::Opening { .. } | Phase::Calls) {
                break;
            }
            let told = stages.tell_all(node)?;
            let goes_on = |exit: usize| matches!(told.stage.exits[exit].leads, Leads::On { .. });
            let after = |made| {
                let mut after = Prospect::after(&told.stage, &reach, made);
                after.won += &prospect.won;
                after
            };
            if phase == Phase::Calls {
                for (number, made) in told.moves.iter().enumerate() {
                    let alike = alike(&stages, node, &made.orders, &seating, budget)?;
                    rows.push(Row::new(alike, after(number)));
                }
                approach.push((node, reach));
                break;
            }
            let mut sights = told.moves[0].sights.iter().filter(|sight| goes_on(sight.1));
            let (Some(only), None) = (sights.next(), sights.next()) else { break };
            (seating, prospect) = (chained(&seating, &only.2), after(0));
            approach.push((node, reach));
        }
        if rows.is_empty() {
            rows.push(Row::new(Vec::new(), prospect));
        }
        let search = Search::new(stages, budget);
        let mut analysis = Self {
            search,
            approach,
            start,
            rows,
            focus: None,
            in_first_pass: true,
            end_of_first_pass: 0,
            position,
            budget,
        };
        analysis.take_stock();
        Ok(analysis)
    }

    /// Whether the ceilings of the staged game hold under the village's own rules.
    pub fn has_ceilings(&self) -> bool {
        self.search.game.enumerator.is_staged_game_whole()
    }

    /// Enters what the search has proven, even if it was stopped.
    pub fn take_stock(&mut self) {
        let has_ceilings = self.has_ceilings();
        for row in self.rows.iter_mut().filter(|row| !row.is_exact()) {
            row.floor = self.search.floor(&row.prospect);
            let ceiling = match has_ceilings || row.prospect.nodes.is_empty() {
                true => self.search.ceiling(&row.prospect),
                false => Ratio::ONE,
            };
            row.ceiling = (ceiling < Ratio::ONE || row.floor.is_one()).then_some(ceiling);
        }
    }

    pub fn is_exact(&self) -> bool {
        self.rows.iter().all(Row::is_exact)
    }

    /// Until then, the floors are too weak to guide.
    pub fn has_tried_all(&self) -> bool {
        self.rows.iter().all(|row| row.is_exact() || !self.in_first_pass && !row.is_put_off)
    }

    /// The rows' places, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking = Vec::from_iter(0..self.rows.len());
        ranking.sort_by(|&a, &b| self.rows[b].floor.cmp(&self.rows[a].floor));
        ranking
    }

    fn calls_for_reports(&self, row: &Row) -> bool {
        let mut marks = row.alike.iter().flat_map(Marks::iter);
        marks.any(|mark| self.search.game.enumerator.calls_for_reports(mark))
    }

    fn pass(&mut self, pass: Pass, tolerance: f64, show: &mut dyn FnMut(&Self)) -> Result<()> {
        let mut ranking = self.ranking();
        let best = self.rows[ranking[0]].floor.approx();
        if self.in_first_pass {
            // Until the seers and mediums are out, the game is at its largest.
            ranking.sort_by_key(|&at| !self.calls_for_reports(&self.rows[at]));
        }
        for at in ranking {
            let row = &self.rows[at];
            let lag = if self.focus == Some(at) { 0.0 } else { best - row.floor.approx() };
            let slack = match pass {
                Pass::Floors => {
                    let lag = lag / LAG_THAT_DOUBLES;
                    tolerance * (lag * lag).min(MOST_SLACK)
                }
                // Each row is to get a ceiling, so a lag may loosen it only so far.
                Pass::Ceilings => (lag / 5.0).min(tolerance),
            };
            if !row.is_exact() && (pass == Pass::Ceilings || !row.is_put_off) {
                let has_rival =
                    self.in_first_pass && self.rows.iter().any(|it| !it.floor.is_zero());
                let until = if has_rival { self.end_of_first_pass } else { u64::MAX };
                let done = self.budget.within(until.saturating_sub(self.budget.spent()), || {
                    self.search.improve(&row.prospect, pass, tolerance + slack)
                })?;
                self.take_stock();
                self.rows[at].is_put_off = done.is_none() && self.rows[at].floor.is_zero();
                show(self);
            }
        }
        self.in_first_pass = false;
        Ok(())
    }

    fn passes(
        &mut self,
        pass: Pass,
        (mut tolerance, last): (f64, f64),
        show: &mut dyn FnMut(&Self),
    ) -> Result<()> {
        while tolerance > last && !self.is_exact() {
            self.pass(pass, tolerance, show)?;
            tolerance *= if pass == Pass::Floors { TIGHTENING } else { 0.5 };
        }
        Ok(())
    }

    /// Improves the rows for at most so many steps. With a second copy of the plan, it also tries
    /// for their exact worths.
    pub fn work(
        &mut self,
        steps: u64,
        exact: Option<&mut dyn Plan>,
        show: &mut dyn FnMut(&Self),
    ) -> Result<()> {
        let (budget, end) = (self.budget, self.budget.spent().saturating_add(steps));
        self.end_of_first_pass = end - steps / 3;
        let done = budget.within(steps, || {
            self.passes(Pass::Floors, (FIRST_TOLERANCE, NEARLY_SETTLED), show)?;
            let is_small = self.search.opened() < NODES_OF_A_SMALL_GAME;
            if let Some(plan) = exact.filter(|_| is_small && !self.is_exact()) {
                budget
                    .within(end.saturating_sub(budget.spent()) / 2, || self.solve_exactly(plan))?;
            }
            if !is_small && !self.has_ceilings() {
                self.passes(Pass::Floors, (NEARLY_SETTLED, SETTLED), show)?;
            }
            // Even where its ceilings do not hold, such a pass finds the moves that the guesses missed.
            self.passes(Pass::Ceilings, (FIRST_CEILING_TOLERANCE, SETTLED), show)
        });
        self.take_stock();
        done.map(drop)
    }

    /// A game that passes a limit of the exact solver just keeps its floors.
    fn solve_exactly(&mut self, plan: &mut dyn Plan) -> Result<()> {
        let found = match self.position.rules.simple_orders {
            true => self.solve_stages(),
            false => self.solve_graph(plan),
        };
        found.or_else(
            |error| if error.kind == crate::base::ErrorKind::Limit { Ok(()) } else { Err(error) },
        )
    }

    fn solve_stages(&mut self) -> Result<()> {
        let ranking = self.ranking();
        let mut solver = Solver::new(&mut self.search.game, vec![Ratio::ONE], self.budget);
        for at in ranking {
            let worth = self.rows[at].prospect.worth(&mut solver)?;
            (self.rows[at].floor, self.rows[at].ceiling) = (worth.clone(), Some(worth));
        }
        Ok(())
    }

    fn solve_graph(&mut self, plan: &mut dyn Plan) -> Result<()> {
        let mut solver = Graph::solver(Enumerator::new(self.position, plan, self.budget)?)?;
        let value = solver.value()?;
        let mut worths = FxHashMap::default();
        for (alike, worth) in first_moves(&mut solver)? {
            worths.extend(alike.into_iter().map(|made| (made, worth.clone())));
        }
        for row in &mut self.rows {
            if let Some(worth) = row.alike.first().map_or(Some(&value), |made| worths.get(made)) {
                (row.floor, row.ceiling) = (worth.clone(), Some(worth.clone()));
            }
        }
        self.search.game.enumerator.assumed.secret_orders |=
            solver.game.enumerator.assumed.secret_orders;
        Ok(())
    }
}

fn alike(
    stages: &Stages,
    node: NodeId,
    made: &Marks,
    seating: &Renaming,
    budget: &Budget,
) -> Result<Vec<Marks>> {
    let (symmetry, back) = (stages.symmetry(node), inverse(seating));
    let (family, _) = symmetry.after(made, &symmetry.generators(), budget)?;
    let mut alike: Vec<Marks> = family.keys().map(|made| made.renamed(&back)).collect();
    alike.sort();
    debug_assert!(
        alike
            .iter()
            .flat_map(Marks::iter)
            .all(|it| matches!(it.kind, EventKind::Lynched | EventKind::Called(_)))
    );
    Ok(alike)
}
