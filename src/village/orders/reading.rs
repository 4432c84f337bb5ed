//! Asks the plan about a board. Seats that an order cannot tell apart get stand-in names, so one
//! answer serves every board that looks the same to that order.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Board, Face};
use crate::base::{Error, Result, Span};
use crate::text::msg;
use crate::village::infer::{Position, plain_name};
use crate::village::model::{
    Cast, Order, OrderKind, Plan, Reads, Role, RoleId, SeatName, View, stand_in,
};

/// What an order that holds says of each place on a board.
pub struct Mentions(SmallVec<[Mention; 16]>);

#[derive(Clone, Copy, Default)]
struct Mention {
    target: bool,
    actor: bool,
}

impl Mentions {
    pub fn aims_at(&self, place: usize) -> bool {
        self.0[place].target
    }

    pub fn speaks_to(&self, place: usize) -> bool {
        self.0[place].actor
    }
}

/// All that one order can see of a board. Its faces are sorted, and each occurs once.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Sight {
    order: usize,
    day: usize,
    peace: bool,
    faces: Vec<Face>,
}

pub struct PlanReader<'a> {
    plan: &'a mut dyn Plan,
    cast: Cast,
    /// The name of each cohort that the plan singles out, as the plan spells it.
    names: Vec<Option<SeatName>>,
    /// The cohort for each name, in its plain form.
    cohorts: FxHashMap<String, usize>,
    stand_ins: Vec<SeatName>,
    /// A mention for each face of the sight, or None where the order's condition fails.
    answers: FxHashMap<Sight, Option<Rc<[Mention]>>>,
    sight: Sight,
    /// The names that orders gave and no seat has.
    pub strangers: IndexMap<SeatName, Span>,
}

impl<'a> PlanReader<'a> {
    pub fn new(plan: &'a mut dyn Plan, position: &Position) -> Self {
        let mentioned: FxHashMap<_, _> =
            plan.mentioned_seats().iter().map(|name| (plain_name(name), name.clone())).collect();
        let names = position.cohorts.iter().enumerate().map(|(at, cohort)| {
            let spelled = cohort.name.as_ref().and_then(|name| mentioned.get(&plain_name(name)));
            let own = || cohort.name.clone().unwrap_or_else(|| stand_in(at));
            spelled.cloned().or_else(|| plan.tells_seats_apart().then(own))
        });
        let names: Vec<_> = names.collect();
        let named = position.cohorts.iter().zip(&names).enumerate();
        let cohorts = named.filter_map(|(at, (cohort, name))| {
            Some((plain_name(name.as_ref().or(cohort.name.as_ref())?), at))
        });
        Self {
            cohorts: cohorts.collect(),
            names,
            plan,
            cast: position.cast.clone(),
            stand_ins: Vec::new(),
            answers: FxHashMap::default(),
            sight: Sight::default(),
            strangers: IndexMap::new(),
        }
    }

    pub fn singles_out(&self, cohort: usize) -> bool {
        self.names[cohort].is_some()
    }

    pub fn seat_names(&self) -> impl Iterator<Item = &str> {
        self.cohorts.keys().map(String::as_str)
    }

    /// Returns the steps spent on the answers that it forgets.
    pub fn forget(&mut self) -> usize {
        let seats = |sight: &Sight| sight.faces.iter().map(|face| face.count).sum::<usize>();
        self.answers.drain().map(|(sight, _)| seats(&sight)).sum()
    }

    /// None if the order's condition fails.
    pub fn read(&mut self, order: usize, board: &Board) -> Result<Option<Mentions>> {
        let reads = self.plan.orders()[order].reads;
        let seen: SmallVec<[_; 12]> = board.living.iter().map(|it| self.seen(it, reads)).collect();
        self.look(order, reads, board, &seen);
        let mentions = match self.answers.get(&self.sight) {
            Some(known) => known.clone(),
            None => {
                let mentions = self.ask()?;
                self.answers.insert(self.sight.clone(), mentions.clone());
                mentions
            }
        };
        let faces = &self.sight.faces;
        let place = |seen: &Face| faces.partition_point(|face| Face { count: 0, ..*face } < *seen);
        let unlisted = Mention { target: false, actor: !self.plan.orders()[order].has_actors };
        Ok(mentions.map(|all| {
            let mention = |(seen, face): (&Face, &Face)| match (face.count, seen.cohort) {
                (0, None) => unlisted,
                _ => all[place(seen)],
            };
            Mentions(seen.iter().zip(&board.living).map(mention).collect())
        }))
    }

    /// A face without its count, and without what the order does not read.
    fn seen(&self, face: &Face, reads: Reads) -> Face {
        let cohort = face.cohort.filter(|&cohort| self.singles_out(cohort));
        Face {
            cohort,
            claim: if reads.claimants { face.claim } else { Default::default() },
            grey: face.grey && reads.greys,
            accused: face.accused && reads.accused,
            suspect: face.suspect && reads.suspects,
            proven: face.proven.filter(|_| reads.proven),
            holds: face.holds.filter(|_| reads.holders),
            count: 0,
        }
    }

    fn look(&mut self, order: usize, reads: Reads, board: &Board, seen: &[Face]) {
        let sight = &mut self.sight;
        sight.order = order;
        sight.day = if reads.day { board.day } else { 0 };
        sight.peace = board.peace && reads.peace;
        sight.faces.clear();
        let counted = seen.iter().zip(&board.living).map(|(seen, face)| {
            // Seats that are in no list which the order reads cannot change its answer.
            let is_listed = reads.alive || *seen != Face::default();
            Face { count: if is_listed { face.count } else { 0 }, ..*seen }
        });
        sight.faces.extend(counted);
        sight.faces.sort_unstable();
        sight.faces.dedup_by(|next, kept| {
            let same = Face { count: kept.count, ..*next } == *kept;
            kept.count += if same { next.count } else { 0 };
            same
        });
    }

    fn ask(&mut self) -> Result<Option<Rc<[Mention]>>> {
        let index = self.sight.order;
        let order = self.plan.orders()[index].clone();
        let seats = self.name_seats();
        let view = self.view(&seats, order.reads);
        let at_order = |error: Error| error.at(order.span);
        if order.has_condition && !self.plan.holds(index, &view).map_err(at_order)? {
            return Ok(None);
        }
        let mut targets = vec![false; seats.len()];
        if matches!(order.kind, OrderKind::Aim { .. }) {
            let names = self.plan.targets(index, &view).map_err(at_order)?;
            targets = self.faces_among(&names, &seats, &order)?;
        }
        let mut actors = vec![true; seats.len()];
        if order.has_actors {
            let names = self.plan.actors(index, &view).map_err(at_order)?;
            actors = self.faces_among(&names, &seats, &order)?;
        }
        let mentions = targets.into_iter().zip(actors);
        Ok(Some(mentions.map(|(target, actor)| Mention { target, actor }).collect()))
    }

    /// The names of the seats behind each face of the sight.
    fn name_seats(&mut self) -> Vec<Vec<SeatName>> {
        let anonymous = self.sight.faces.iter().filter(|face| face.cohort.is_none());
        let needed: usize = anonymous.map(|face| face.count).sum();
        let first = self.names.len();
        self.stand_ins.extend((self.stand_ins.len()..needed).map(|at| stand_in(first + at)));
        let mut stand_ins = self.stand_ins.iter().cloned();
        let names = |face: &Face| match face.cohort {
            Some(cohort) => self.names[cohort].iter().cloned().collect(),
            None => stand_ins.by_ref().take(face.count).collect(),
        };
        self.sight.faces.iter().map(names).collect()
    }

    fn view(&self, seats: &[Vec<SeatName>], reads: Reads) -> View {
        let those = |test: &dyn Fn(&Face) -> bool| -> Vec<SeatName> {
            let faces = self.sight.faces.iter().zip(seats);
            let passing = faces.filter(|(face, _)| face.count > 0 && test(face));
            passing.flat_map(|(_, names)| names.iter().cloned()).collect()
        };
        let by_role = |test: &dyn Fn(&Face, RoleId) -> bool| -> Vec<(Role, Vec<SeatName>)> {
            let lists = self.cast.ids().map(|role| (role, those(&|face| test(face, role))));
            let lists = lists.filter(|(_, names)| !names.is_empty());
            lists.map(|(role, names)| (self.cast[role].clone(), names)).collect()
        };
        View {
            day: self.sight.day,
            peace: self.sight.peace,
            alive: those(&|_| reads.alive),
            greys: those(&|face| face.grey),
            accused: those(&|face| face.accused),
            suspects: those(&|face| face.suspect),
            claimants: by_role(&|face, role| face.claim.contains(role)),
            proven: by_role(&|face, role| face.proven == Some(role)),
            holders: by_role(&|face, role| face.holds == Some(role)),
        }
    }

    /// For each face, whether its seats are among `names`.
    fn faces_among(
        &mut self,
        names: &[SeatName],
        seats: &[Vec<SeatName>],
        order: &Order,
    ) -> Result<Vec<bool>> {
        let mut given: FxHashMap<&str, bool> = names.iter().map(|name| (&**name, false)).collect();
        let mut among = Vec::new();
        for alike in seats {
            let found = alike.iter().filter_map(|name| given.get_mut(&**name).map(|it| *it = true));
            let found = found.count();
            if found != 0 && found != alike.len() {
                return Err(unforeseen_pick(order));
            }
            among.push(found != 0);
        }
        for name in names.iter().filter(|name| !given[&***name]) {
            match self.cohorts.get(&plain_name(name)) {
                Some(&cohort) if !self.singles_out(cohort) => return Err(unforeseen_pick(order)),
                Some(&cohort) => {
                    let place = self.sight.faces.iter().position(|it| it.cohort == Some(cohort));
                    place.into_iter().for_each(|place| among[place] = true);
                }
                None => drop(self.strangers.entry(name.clone()).or_insert(order.span)),
            }
        }
        Ok(among)
    }
}

/// For a plan that did not declare all that it does. Counting on would give a wrong number.
fn unforeseen_pick(order: &Order) -> Error {
    Error::mistake(msg!("order-unforeseen")).at(order.span).with_hint(msg!("order-unforeseen-hint"))
}
