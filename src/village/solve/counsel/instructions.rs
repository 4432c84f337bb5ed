//! `strategy`: the plan behind the best floor, turn by turn, under the position's own names.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::wording::{Wording, name_of};
use crate::answer::{Case, Choice, Decides, Exchange, Strategy, Then, Turn};
use crate::base::{Budget, Result};
use crate::game::{Leads, NodeId, Script, Stage};
use crate::prob::{Quantity, Ratio};
use crate::village::model::EventKind;
use crate::village::rules::Phase;
use crate::village::solve::marks::{Marks, Rename, Renaming, Seat};
use crate::village::solve::stages::{Stages, ToldMove};
use crate::village::solve::story::Crowd;
use crate::village::solve::symmetry::{Symmetry, chained, identity, inverse};

/// A sure win is told whole, unless it has more turns than this.
const MOST_TURNS: usize = 20_000;

const POINTS_OF_A_SHORT_TURN: usize = 8;

type Told = (Rc<Stage<Ratio>>, Rc<[ToldMove]>);

struct Teller<'t, 'a> {
    stages: &'t mut Stages<'a>,
    budget: &'t Budget,
    told: FxHashMap<NodeId, Told>,
    script: Script,
    /// For each point, a number that it shares with those that are played in the same way.
    kinds: Vec<usize>,
    /// For each point, how many points its plan has.
    sizes: Vec<usize>,
    /// By kind and day, the first turn that was written, and the names that it has for its seats.
    written: FxHashMap<(usize, usize), (usize, Renaming)>,
    turns: Vec<Turn>,
    wording: Wording<'t>,
}

pub fn tell(
    analysis: &mut Analysis,
    crowd: &Crowd,
    depth: usize,
    budget: &Budget,
) -> Result<Strategy> {
    let search = &mut analysis.search;
    analysis.approach.iter().rev().try_for_each(|(node, reach)| search.decide(*node, reach))?;
    let position = search.game.enumerator.position;
    let wording = Wording::new(position, crowd, search.game.scene(Stages::FIRST));
    let seats = wording.seats.clone();
    let names = search.game.scene(Stages::FIRST).all().map(|it| name_of(position, it)).collect();
    let start = &analysis.start;
    let Some(plan) = search.best_guarantee(Stages::FIRST, start).cloned() else {
        return Ok(Strategy { seats, names, ..Strategy::none() });
    };
    let script = Script::new(Stages::FIRST, start.clone(), plan);
    let (told, kinds, sizes, written, turns) = Default::default();
    let mut teller = Teller {
        stages: &mut search.game,
        budget,
        told,
        script,
        kinds,
        sizes,
        written,
        turns,
        wording,
    };
    teller.unfold(depth)?;
    let is_whole = teller.sort_into_kinds();
    teller.turn(0, identity(seats.len()), position.day)?;
    let floor = teller.script.floor();
    let floor = if is_whole || floor.is_one() {
        Quantity::Exact(floor)
    } else {
        Quantity::between(Some(floor), None)
    };
    Ok(Strategy { floor, is_too_weak: false, seats, names, turns: in_reading_order(teller.turns) })
}

impl Teller<'_, '_> {
    fn told(&mut self, node: NodeId) -> Result<Told> {
        if let Some(told) = self.told.get(&node) {
            return Ok(told.clone());
        }
        let told = self.stages.tell(node)?;
        Ok(self.told.entry(node).or_insert((told.stage.into(), told.moves.into())).clone())
    }

    /// Tells whole days and nights, at most `depth` of them, for as long as the list stays short.
    fn unfold(&mut self, depth: usize) -> Result<()> {
        let is_sure = self.script.floor().is_one();
        let most = if is_sure { MOST_TURNS } else { MOST_TURNS.min(4 << depth.min(20)) };
        let (mut level, mut turns) = (VecDeque::from([0]), 0);
        for told in 0.. {
            let is_long = turns + level.len() > most && told >= 2;
            if level.is_empty() || is_long || told >= depth.max(1) && !is_sure {
                break;
            }
            let mut next = VecDeque::new();
            while let Some(at) = level.pop_front() {
                let node = self.script.points[at].node;
                if self.script.points[at].is_given_up() && at > 0 {
                    continue;
                }
                let (stage, _) = self.told(node)?;
                self.budget.spend(100 * stage.flows.len())?;
                self.script.tell(at, stage);
                turns += 1;
                let is_night = |node| self.stages.scene(node).moment.phase == Phase::Night;
                for &(_, sequel) in &self.script.points[at].sequels {
                    let after = self.script.points[sequel].node;
                    let is_later = is_night(node)
                        || is_night(after)
                            && self.stages.scene(node).moment.phase
                                != (Phase::Opening { to_night: true })
                        || self.stages.scene(after).living().count()
                            < self.stages.scene(node).living().count();
                    if is_later { &mut next } else { &mut level }.push_back(sequel);
                }
            }
            level = next;
        }
        Ok(())
    }

    /// Gives whether nothing is folded.
    fn sort_into_kinds(&mut self) -> bool {
        let (points, mut kinds) = (&self.script.points, IndexSet::new());
        let mut is_whole = vec![true; points.len()];
        (self.kinds, self.sizes) = (vec![0; points.len()], vec![0; points.len()]);
        for (at, point) in points.iter().enumerate().rev() {
            let sequels = Vec::from_iter(point.sequels.iter().map(|it| (it.0, self.kinds[it.1])));
            let is_folded = point.moves.is_empty() && !point.is_given_up();
            self.sizes[at] = 1 + point.sequels.iter().map(|it| self.sizes[it.1]).sum::<usize>();
            is_whole[at] = !is_folded && point.sequels.iter().all(|it| is_whole[it.1]);
            self.kinds[at] = kinds.insert_full((point.node, &point.moves, sequels, is_folded)).0;
        }
        is_whole[0]
    }

    /// `names` gives the position's number for each seat of the point's node.
    fn turn(&mut self, at: usize, names: Renaming, day: usize) -> Result<Then> {
        let point = &self.script.points[at];
        if point.moves.is_empty() {
            return Ok(if point.is_given_up() { Then::GivenUp } else { Then::Folded });
        }
        let (node, moves, sequels) = (point.node, point.moves.clone(), point.sequels.clone());
        let (scene, symmetry) =
            (self.stages.scene(node).clone(), self.stages.symmetry(node).clone());
        let names = in_order_within_cells(names, &symmetry);
        // A short turn is easier to read again than to look up.
        let is_long = self.sizes[at] > POINTS_OF_A_SHORT_TURN;
        if let Some((turn, first)) = self.written.get(&(self.kinds[at], day)).filter(|_| is_long) {
            let exchange = widened(&chained(&inverse(first), &names));
            let gone = scene.all().filter(|&seat| !scene.speaks_of(seat));
            let words = self
                .wording
                .replacing(&exchange, &Vec::from_iter(gone.map(|it| it.renamed(first))));
            return Ok(Then::Turn { turn: *turn, exchange, exchange_in_words: words });
        }
        let ((stage, told), whole) = (self.told(node)?, moves.iter().map(|it| it.1).sum::<u32>());
        let (mut choices, mut sights) =
            (Vec::new(), IndexMap::<usize, IndexMap<&Marks, &Renaming>>::new());
        for &(made, share) in &moves {
            let orders = &told[made].orders;
            let (family, _) = symmetry.after(orders, &symmetry.generators(), self.budget)?;
            let lots = Vec::from_iter(
                family.into_values().map(|to| exchange(to, orders, &symmetry, &names)),
            );
            choices.push(Choice {
                chance: Ratio::from(share) / Ratio::from(whole),
                label: self.wording.orders(&scene, orders, &names, &lots),
                without_lot: self.wording.orders(&scene, orders, &names, &[]),
                orders: self.wording.acts(&orders.renamed(&names)),
                lots,
            });
            for (seen, exit, seating) in &told[made].sights {
                if matches!(stage.exits[*exit].leads, Leads::On { .. }) {
                    sights.entry(*exit).or_default().insert(seen, seating);
                }
            }
        }
        choices.sort_by(|a, b| b.chance.cmp(&a.chance));
        let acts = |seen: &Marks, wording: &Wording| {
            let mut seen = seen.renamed(&names);
            // The call that is being answered was an earlier turn's order.
            seen.retain(|it| scene.call().is_none() || !matches!(it.kind, EventKind::Called(_)));
            wording.acts(&seen)
        };
        // In the order of the list, so that a shared turn has its own names where it is first read.
        sights.values_mut().for_each(|it| it.sort_by_cached_key(|seen, _| seen.renamed(&names)));
        sights.sort_by_cached_key(|_, it| it.first().map(|it| acts(it.0, &self.wording)));
        let mut cases = Vec::new();
        for (exit, sights) in sights {
            let (&seen, &seating) = sights.first().ok_or_else(crate::game::unproven)?;
            let like = |other: &&Renaming| {
                exchange(chained(seating, &inverse(other)), seen, &symmetry, &names)
            };
            let alike = Vec::from_iter(sights.values().skip(1).map(like));
            let then = match sequels.iter().find(|it| it.0 == exit) {
                None => Then::GivenUp,
                Some(&(_, next)) => {
                    let phase = self.stages.scene(self.script.points[next].node).moment.phase;
                    let has_lynched = seen
                        .iter()
                        .any(|it| matches!(it.kind, EventKind::Lynched | EventKind::Shot));
                    let is_morning = matches!(phase, Phase::Reports | Phase::Calls);
                    let day = day
                        + usize::from(
                            is_morning && (has_lynched || scene.moment.phase.is_at_night()),
                        );
                    self.turn(next, chained(&inverse(seating), &names), day)?
                }
            };
            let label = self.wording.sight(&scene, (seen, choices.len() > 1), &names, &alike);
            cases.push(Case { label, seen: acts(seen, &self.wording), alike, then });
        }
        let decides = match scene.moment.phase {
            Phase::Calls if scene.call().is_none() => Some(Decides::Day),
            Phase::Shot { .. } => Some(Decides::Shot),
            Phase::Night => Some(Decides::Night),
            _ => None,
        };
        let written =
            Turn { day, at_night: scene.moment.phase.is_at_night(), decides, choices, cases };
        let same = self.turns.iter().rposition(|it| !is_long && *it == written);
        let turn = same.unwrap_or_else(|| {
            self.turns.push(written);
            self.turns.len() - 1
        });
        let exchange = widened(&identity(names.len()));
        self.written.entry((self.kinds[at], day)).or_insert((turn, names));
        Ok(Then::Turn { turn, exchange, exchange_in_words: None })
    }
}

fn widened(to: &[Seat]) -> Exchange {
    to.iter().map(|&seat| seat.into()).collect()
}

/// Seats that are alike may take each other's names, and read best in the position's order.
fn in_order_within_cells(mut names: Renaming, symmetry: &Symmetry) -> Renaming {
    for first in (0..names.len() as Seat).filter(|&seat| symmetry.cell(seat) == seat) {
        let mut sorted = Vec::from_iter(symmetry.members(first).map(|seat| seat.renamed(&names)));
        sorted.sort_unstable();
        symmetry
            .members(first)
            .zip(sorted)
            .for_each(|(seat, name)| names[usize::from(seat)] = name);
    }
    names
}

/// A renaming of a node's seats that does to the marks what `to` does and moves few other seats,
/// under the position's numbers.
fn exchange(mut to: Renaming, marks: &Marks, symmetry: &Symmetry, names: &Renaming) -> Exchange {
    let image = marks.renamed(&to);
    for seat in 0..to.len() {
        let Some(other) = to.iter().position(|&it| usize::from(it) == seat) else { continue };
        if symmetry.cell(seat as Seat) == symmetry.cell(other as Seat) {
            to.swap(seat, other);
            if marks.renamed(&to) != image {
                to.swap(seat, other);
            }
        }
    }
    widened(&chained(&chained(&inverse(names), &to), names))
}

/// Turns are written after all that follows them, and are read the other way round.
fn in_reading_order(mut turns: Vec<Turn>) -> Vec<Turn> {
    turns.reverse();
    let last = turns.len().saturating_sub(1);
    for case in turns.iter_mut().flat_map(|turn| &mut turn.cases) {
        if let Then::Turn { turn, .. } = &mut case.then {
            *turn = last - *turn;
        }
    }
    turns
}
