//! What the sweep does at one face: from how many dice show it, to what each statistic gains.

use std::cmp::Ordering;

use super::{Cut, End, Face, FaceTable, Hand, Measure, Source, Stat, View};

/// Each node gives a number at each face. Those that need a memory own cells of the sweep's state.
#[derive(PartialEq)]
enum Node<'a> {
    Source(usize),
    /// A mapped view, whose counts the caller gives after those of the sources.
    Mapped(&'a View, usize),
    Unique(usize),
    Fixed(&'a Hand),
    Join(Vec<usize>),
    Filter(usize, &'a FaceTable<bool>),
    /// Always from the end at which the sweep starts. Remembers how many dice have passed.
    Cut {
        of: usize,
        keeps: bool,
        count: i64,
    },
    Cancel(usize, usize),
    /// Remembers by how many dice the first side leads. The pairs that it closes are read by `Pairs`.
    Versus(usize, usize),
    Pairs(usize, Ordering),
    LargestSet(usize),
    LongestRun(usize),
    HasSet(usize, i64),
    HasRun(usize, i64),
    SetsOfSize(usize, i64),
}

/// One term of a statistic.
struct Reading<'a> {
    stat: usize,
    node: usize,
    factor: i64,
    /// For a measure that goes by the face.
    by_face: Option<(&'a View, &'a Measure)>,
}

pub struct Program<'a> {
    pub start: End,
    /// With the first of its cells.
    nodes: Vec<(Node<'a>, usize)>,
    readings: Vec<Reading<'a>>,
    pub cells: usize,
}

/// A face, or several that the program cannot tell apart.
#[derive(PartialEq, Eq, Hash)]
pub struct Round {
    /// For each node: the dice of a fixed hand, or whether a filter lets the face through.
    constants: Vec<i64>,
    /// For each reading, what one unit of its node adds.
    worths: Vec<i64>,
    /// Whether the last whole face was one away. `None` for a face that is not whole, which a run passes over.
    continues_run: Option<bool>,
}

impl<'a> Program<'a> {
    /// `None` if neither end will do for all the cuts.
    pub fn new(stats: &[&'a Stat], sources: &[Source]) -> Option<Self> {
        let keeps_lowest =
            |view: &View| matches!(view, View::Cut(_, Cut { end: End::Lowest, keeps: true, .. }));
        let rises = stats.iter().flat_map(|stat| stat.views()).any(|view| view.any(&keeps_lowest));
        let ends = if rises { [End::Lowest, End::Highest] } else { [End::Highest, End::Lowest] };
        ends.into_iter().find_map(|start| Self::starting(start, stats, sources))
    }

    pub fn starting(start: End, stats: &[&'a Stat], sources: &[Source]) -> Option<Self> {
        let mut program = Self { start, nodes: Vec::new(), readings: Vec::new(), cells: 0 };
        for (index, stat) in stats.iter().enumerate() {
            for term in &stat.terms {
                let by_face = term.measure.is_die_by_die().then_some((&term.view, &term.measure));
                let node = program.measure(&term.view, &term.measure, sources)?;
                program.readings.push(Reading { stat: index, node, factor: term.factor, by_face });
            }
        }
        Some(program)
    }

    fn measure(
        &mut self,
        view: &'a View,
        measure: &'a Measure,
        sources: &[Source],
    ) -> Option<usize> {
        let of = self.view(if measure.is_die_by_die() { view.core() } else { view }, sources)?;
        let node = match measure {
            Measure::Sum(_) | Measure::Count | Measure::Showing(_) => return Some(of),
            Measure::LargestSet => Node::LargestSet(of),
            Measure::LongestRun | Measure::HasRun(_)
                if !view.faces(sources, 0).ok()?.iter().all(Face::is_whole) =>
            {
                return None;
            }
            Measure::LongestRun => Node::LongestRun(of),
            Measure::HasSet(size) => Node::HasSet(of, *size as i64),
            Measure::HasRun(length) => Node::HasRun(of, *length as i64),
            Measure::SetsOfSize(size) => Node::SetsOfSize(of, *size as i64),
            Measure::Holds(_) => return None,
            Measure::Pairs(..) if self.start == End::Lowest => return None,
            Measure::Pairs(pairing, other) => {
                let other = self.view(other, sources)?;
                Node::Pairs(self.add(Node::Versus(of, other)), *pairing)
            }
        };
        Some(self.add(node))
    }

    fn view(&mut self, view: &'a View, sources: &[Source]) -> Option<usize> {
        let node = match view {
            View::Source(index) => Node::Source(*index),
            View::Fixed(hand) => Node::Fixed(hand),
            View::Join(parts) => Node::Join(
                parts.iter().map(|part| self.view(part, sources)).collect::<Option<_>>()?,
            ),
            View::Filter(inner, test) => Node::Filter(self.view(inner, sources)?, test),
            View::Cancel(sides) => {
                Node::Cancel(self.view(&sides[0], sources)?, self.view(&sides[1], sources)?)
            }
            View::Cut(inner, cut) => {
                let cut = if cut.end == self.start {
                    *cut
                } else {
                    cut.turned(inner.exact_size(sources)?)
                };
                Node::Cut {
                    of: self.view(inner, sources)?,
                    keeps: cut.keeps,
                    count: cut.count as i64,
                }
            }
            View::Unique(inner) => Node::Unique(self.view(inner, sources)?),
            View::Map(..) => Node::Mapped(
                view,
                sources.len() + self.mapped().take_while(|known| *known != view).count(),
            ),
        };
        Some(self.add(node))
    }

    fn add(&mut self, node: Node<'a>) -> usize {
        self.nodes.iter().position(|known| known.0 == node).unwrap_or_else(|| {
            let cells = match node {
                Node::LongestRun(_) => 2,
                Node::Cut { .. }
                | Node::Versus(..)
                | Node::LargestSet(_)
                | Node::HasSet(..)
                | Node::HasRun(..) => 1,
                _ => 0,
            };
            self.nodes.push((node, self.cells));
            self.cells += cells;
            self.nodes.len() - 1
        })
    }

    pub fn mapped(&self) -> impl Iterator<Item = &'a View> {
        self.nodes
            .iter()
            .filter_map(|node| if let Node::Mapped(view, _) = node.0 { Some(view) } else { None })
    }

    /// The views whose counts it must be shown, each with the place of its count.
    pub fn inputs(&self) -> impl Iterator<Item = (usize, View)> {
        self.nodes.iter().filter_map(|node| match node.0 {
            Node::Source(place) => Some((place, View::Source(place))),
            Node::Mapped(view, place) => Some((place, view.clone())),
            _ => None,
        })
    }

    pub fn fixed_faces(&self) -> impl Iterator<Item = &Face> {
        let hands = self
            .nodes
            .iter()
            .filter_map(|node| if let Node::Fixed(hand) = node.0 { Some(hand) } else { None });
        hands.flat_map(|hand| hand.sets().map(|set| set.0))
    }

    /// Whether faces with equal rounds may be swept as one.
    pub fn ignores_order(&self) -> bool {
        self.nodes
            .iter()
            .all(|node| matches!(node.0, Node::Source(_) | Node::Join(_) | Node::Filter(..)))
    }

    /// `before` are the faces that have had their turn.
    pub fn round(&self, face: &Face, before: &[Face]) -> Round {
        let constant = |(node, _): &(Node, usize)| match node {
            Node::Fixed(hand) => hand.showing(face) as i64,
            Node::Filter(_, test) => i64::from(*test.get(face)),
            _ => 0,
        };
        let worth = |reading: &Reading| {
            let of_die = |(view, measure): (&View, &Measure)| {
                view.outward(face).and_then(|face| measure.of_die(face))
            };
            reading.factor * reading.by_face.map_or(1, |by_face| of_die(by_face).unwrap_or(0))
        };
        Round {
            constants: self.nodes.iter().map(constant).collect(),
            worths: self.readings.iter().map(worth).collect(),
            continues_run: (!self.ignores_order() && face.is_whole()).then(|| {
                before
                    .iter()
                    .rfind(|before| before.is_whole())
                    .is_some_and(|before| before.adjoins(face))
            }),
        }
    }

    pub fn may_lower(&self, stat: usize, round: &Round) -> bool {
        self.readings
            .iter()
            .zip(&round.worths)
            .any(|(reading, worth)| reading.stat == stat && *worth < 0)
    }

    /// Moves the cells on, and adds to each statistic what it gains. `numbers` is scratch space.
    pub fn run(
        &self,
        round: &Round,
        shown: &[i64],
        cells: &mut [i64],
        gains: &mut [i64],
        numbers: &mut Vec<[i64; 3]>,
    ) {
        numbers.clear();
        for ((node, cell), constant) in self.nodes.iter().zip(&round.constants) {
            let dice = |node: &usize| numbers[*node][0];
            let number = match node {
                Node::Source(index) | Node::Mapped(_, index) => shown[*index],
                Node::Unique(of) => dice(of).min(1),
                Node::Fixed(_) => *constant,
                Node::Join(parts) => parts.iter().map(dice).sum(),
                Node::Filter(of, _) => dice(of) * constant,
                Node::Cancel(of, other) => (dice(of) - dice(other)).max(0),
                Node::Cut { of, keeps, count } => {
                    let taken = dice(of).min(count - cells[*cell]);
                    cells[*cell] += taken;
                    if *keeps { taken } else { dice(of) - taken }
                }
                Node::Versus(of, other) => {
                    let (mine, theirs, lead) = (dice(of), dice(other), cells[*cell]);
                    let (won, lost) = (theirs.min(lead).max(0), mine.min(-lead).max(0));
                    cells[*cell] += mine - theirs;
                    numbers.push([lost, (mine - lost).min(theirs - won), won]);
                    continue;
                }
                Node::Pairs(versus, pairing) => numbers[*versus][(*pairing as i8 + 1) as usize],
                Node::LargestSet(of) => raise(&mut cells[*cell], dice(of)),
                Node::HasSet(of, size) => raise(&mut cells[*cell], i64::from(dice(of) >= *size)),
                Node::SetsOfSize(of, size) => i64::from(dice(of) == *size),
                Node::LongestRun(of) => {
                    let run = round.run_after(cells[*cell], dice(of));
                    cells[*cell] = run;
                    raise(&mut cells[cell + 1], run)
                }
                // The run stays at its length once it is reached, so all such states are one.
                Node::HasRun(_, length) if cells[*cell] >= *length => 0,
                Node::HasRun(of, length) => {
                    cells[*cell] = round.run_after(cells[*cell], dice(of));
                    i64::from(cells[*cell] >= *length)
                }
            };
            numbers.push([number, 0, 0]);
        }
        for (reading, worth) in self.readings.iter().zip(&round.worths) {
            gains[reading.stat] += worth * numbers[reading.node][0];
        }
    }
}

impl Round {
    pub fn adds_nothing(&self) -> bool {
        self.worths.iter().all(|worth| *worth == 0)
    }

    fn run_after(&self, run: i64, dice: i64) -> i64 {
        match self.continues_run {
            None => run,
            Some(_) if dice == 0 => 0,
            Some(continues) => 1 + if continues { run } else { 0 },
        }
    }
}

/// Raises a record, and gives by how much.
fn raise(record: &mut i64, value: i64) -> i64 {
    let rise = (value - *record).max(0);
    *record += rise;
    rise
}
