//! The orders and the events of a strategy, in words and as data.

use indexmap::IndexMap;

use crate::answer::{Act, Exchange};
use crate::text::{Joint, Message, msg};
use crate::village::infer::Position;
use crate::village::model::{EventKind, Reading, RoleSet, Verb};
use crate::village::solve::marks::{Mark, Marks, NOBODY, Rename, Renaming, Seat, unpacked};
use crate::village::solve::public::PublicState;
use crate::village::solve::story::Crowd;
use crate::village::story::Narrator;

pub struct Wording<'a> {
    position: &'a Position,
    /// A seat with no name keeps the number that it gets at the start.
    pub seats: Vec<Message>,
}

pub fn name_of(position: &Position, seat: Seat) -> Option<String> {
    Some(position.cohorts.get(usize::from(seat))?.name.as_deref()?.to_owned())
}

impl<'a> Wording<'a> {
    pub fn new(position: &'a Position, crowd: &Crowd, scene: &PublicState) -> Self {
        let mut crowd = crowd.clone();
        scene.living().for_each(|seat| crowd.set_apart(scene, seat));
        let name = |seat| Narrator { position }.standing(crowd.person(scene, seat).standing);
        Self { position, seats: scene.all().map(name).collect() }
    }

    fn seat(&self, seat: Seat) -> Message {
        self.seats.get(usize::from(seat)).cloned().unwrap_or(msg!("seat-nobody"))
    }

    fn list(&self, joint: Joint, seats: impl IntoIterator<Item = Seat>) -> Message {
        Message::list(joint, seats.into_iter().map(|seat| self.seat(seat)))
    }

    /// What the town says, with the lot that it draws first.
    pub fn orders(
        &self,
        scene: &PublicState,
        orders: &Marks,
        names: &Renaming,
        lots: &[Exchange],
    ) -> Message {
        let (scene, orders) = (scene.renamed(names), orders.renamed(names));
        let words = match orders.iter().next() {
            None => return Message::default(),
            Some(Mark { kind: EventKind::Lynched, at: NOBODY, .. }) => msg!("move-pass"),
            Some(Mark { kind: EventKind::Lynched, at, .. }) => {
                msg!("move-lynch", seat = self.seat(at))
            }
            Some(Mark { kind: EventKind::Shot, at, .. }) => {
                msg!("move-shoot", seat = self.seat(at))
            }
            Some(Mark { kind: EventKind::Called(_), .. }) => {
                Narrator { position: self.position }.town_move(&Crowd::call(&scene, &orders))
            }
            Some(_) => self.night_orders(&scene, &orders),
        };
        match self.interchangeable(lots).filter(|_| !words.is_empty()) {
            Some(seats) => msg!("strategy-by-lot", words = words, seats = seats),
            None => words,
        }
    }

    fn night_orders(&self, scene: &PublicState, orders: &Marks) -> Message {
        let guards = self.position.cast.able_to(Verb::Protect);
        let (mut ranked, mut own) =
            (IndexMap::<_, Vec<Seat>>::new(), IndexMap::<_, Vec<Seat>>::new());
        for order in orders.iter().filter(|order| order.at != NOBODY) {
            let Some(verb) = verb_of(order.kind) else { continue };
            if verb == Verb::Protect && !scene.seat(order.by).claim.meets(guards) {
                ranked.entry((order.stamp, order.at)).or_default().push(order.by);
            } else {
                // Each seer claimant is a seer for all that the town knows.
                let apart = (verb == Verb::Inspect || verb == Verb::Protect).then_some(order.by);
                own.entry((verb, order.at, apart)).or_default().push(order.by);
            }
        }
        ranked.sort_by_cached_key(|key, actors| (key.0, std::cmp::Reverse(actors.len())));
        let ranking = ranked.iter().enumerate().map(|(place, (&(rank, at), actors))| {
            let (seat, actors) = (self.seat(at), self.list(Joint::Or, actors.iter().copied()));
            match (place, rank) {
                (0, _) => msg!("strategy-guard", seat = seat),
                (_, 0) => msg!("strategy-guard-if", actors = actors, seat = seat),
                _ => msg!("move-protect-instead", actor = actors, seat = seat),
            }
        });
        let others = own.iter().map(|(&(verb, at, _), actors)| {
            let actor = self.list(Joint::Or, actors.iter().copied());
            msg!("move-ability", actor = actor, verb = verb.word(), seat = self.seat(at))
        });
        Message::list(Joint::Comma, ranking.chain(others))
    }

    /// What everyone sees after a move. It is empty where the move itself says it all.
    pub fn sight(
        &self,
        scene: &PublicState,
        (seen, is_mixed): (&Marks, bool),
        names: &Renaming,
        alike: &[Exchange],
    ) -> Message {
        let (scene, seen, cast) = (scene.renamed(names), seen.renamed(names), &self.position.cast);
        let is_night = scene.moment.phase == crate::village::rules::Phase::Night;
        let mut parts = Vec::new();
        let dead = Vec::from_iter(seen.seats(EventKind::Died).filter(|_| is_night));
        parts.extend(is_night.then(|| match dead.len() {
            0 => msg!("story-peace"),
            count => msg!("strategy-die", seats = self.list(Joint::And, dead), count = count),
        }));
        for mark in seen.iter() {
            let (seat, actor) = (self.seat(mark.at), self.seat(mark.by));
            let said = |words| Some(msg!("speech", seat = &actor, words = words));
            parts.extend(match mark.kind {
                EventKind::Lynched if is_mixed && mark.at == NOBODY => {
                    Some(msg!("strategy-passed"))
                }
                EventKind::Lynched if is_mixed => Some(msg!("strategy-lynched", seat = seat)),
                EventKind::Shot if is_mixed => Some(msg!("strategy-die", seats = seat, count = 1)),
                EventKind::Dragged | EventKind::Followed { .. } => {
                    Some(msg!("strategy-dies-too", seat = seat))
                }
                EventKind::Shown(role) => {
                    Some(msg!("strategy-shown", seat = seat, role = cast[role].title()))
                }
                EventKind::Claimed(claim) => {
                    let seats = seen.iter().filter(|it| it.kind == mark.kind).map(|it| it.by);
                    let seats = Vec::from_iter(seats);
                    (seats[0] == mark.by).then(|| {
                        let (count, claim) = (seats.len(), cast.short_claim_title(claim));
                        let seats = self.list(Joint::And, seats);
                        msg!("strategy-claim", seats = seats, count = count, claim = claim)
                    })
                }
                EventKind::Reported { reading: Reading::Wolf, .. } => {
                    said(msg!("speech-wolf", seat = seat))
                }
                EventKind::Reported { reading: Reading::Human, .. } => {
                    said(msg!("speech-human", seat = seat))
                }
                EventKind::Reported { .. } => said(msg!("story-no-result")),
                _ => None,
            });
        }
        if scene.call().is_some() && parts.is_empty() {
            parts.push(msg!("strategy-no-claim"));
        }
        let mut words = Message::list(Joint::Comma, parts);
        // Results show the orders to seers.
        let mut orders = seen.clone();
        orders.retain(|mark| matches!(mark.kind, EventKind::Ordered { .. } | EventKind::Called(_)));
        if is_mixed && scene.call().is_none() && !orders.is_empty() {
            let orders =
                self.orders(&scene, &orders, &super::super::symmetry::identity(names.len()), &[]);
            words = match words.is_empty() {
                true => msg!("strategy-after-only", orders = orders),
                false if orders.is_empty() => words,
                false => msg!("strategy-after", words = words, orders = orders),
            };
        }
        match self.interchangeable(alike) {
            Some(seats) => msg!("strategy-or-alike", words = words, seats = seats),
            None => words,
        }
    }

    /// The groups of seats within which these exchanges move any.
    fn interchangeable(&self, exchanges: &[Exchange]) -> Option<Message> {
        let mut group_of = Vec::from_iter(0..self.seats.len());
        for (seat, &other) in exchanges.iter().flat_map(|it| it.iter().enumerate()) {
            let (low, high) =
                (group_of[seat].min(group_of[other]), group_of[seat].max(group_of[other]));
            group_of.iter_mut().filter(|it| **it == high).for_each(|it| *it = low);
        }
        let group = |first: usize| {
            let members = Vec::from_iter(
                (0..).zip(&group_of).filter(|it| *it.1 == first).map(|it| self.seat(it.0)),
            );
            (members.len() > 1).then(|| Message::joined(&Message::verbatim("/"), members))
        };
        let groups = Vec::from_iter((0..group_of.len()).filter_map(group));
        (!groups.is_empty()).then(|| Message::list(Joint::Comma, groups))
    }

    /// How to read a turn that was told for other seats. `gone` are seats that it never names.
    pub fn replacing(&self, exchange: &Exchange, gone: &[Seat]) -> Option<Message> {
        let pairs = (0..)
            .zip(exchange)
            .filter(|&(old, &new)| usize::from(old) != new && !gone.contains(&old));
        let words = pairs.map(|(old, &new)| {
            msg!("strategy-in-place-of", new = self.seat(new as Seat), old = self.seat(old))
        });
        Some(Message::list(Joint::Comma, words)).filter(|it| !it.is_empty())
    }

    pub fn acts(&self, marks: &Marks) -> Vec<Act> {
        let act = |mark: Mark| {
            let (none, stamp) = (RoleSet::EMPTY, mark.stamp);
            let (kind, roles, number) = match mark.kind {
                EventKind::Called(group) => ("call", group, 0),
                EventKind::Claimed(claim) => ("claimed", claim, 0),
                EventKind::Reported { night, reading: Reading::Human } => ("human", none, night),
                EventKind::Reported { night, reading: Reading::Wolf } => ("wolf", none, night),
                EventKind::Reported { night, .. } => ("nothing", none, night),
                EventKind::Lynched => (Verb::Lynch.word(), none, 0),
                EventKind::Shot => (Verb::Shoot.word(), none, 0),
                EventKind::Dragged => ("dragged", none, 0),
                EventKind::Followed { .. } => ("followed", none, 0),
                EventKind::Died => ("died", none, 0),
                EventKind::Shown(role) => ("shown", RoleSet::one(role), 0),
                kind => (verb_of(kind)?.word(), none, stamp),
            };
            let roles =
                roles.iter().map(|role| self.position.cast[role].name.to_string()).collect();
            Some(Act {
                kind,
                by: unpacked(mark.by),
                at: unpacked(mark.at),
                roles,
                number: number.into(),
            })
        };
        marks.iter().filter_map(act).collect()
    }
}

fn verb_of(kind: EventKind) -> Option<Verb> {
    match kind {
        EventKind::Ordered { verb, .. } => Some(verb),
        EventKind::Looked { .. } => Some(Verb::Inspect),
        _ => None,
    }
}
