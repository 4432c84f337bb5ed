//! Tells one outcome on the best line as a few beats, each of which may become a fork.

use super::crowd::Crowd;
use crate::village::model::{Cast, Event, EventKind, Power, Team, Verb};
use crate::village::rules::{Moment, Phase, Sequel};
use crate::village::solve::hidden::HiddenState;
use crate::village::solve::marks::{Mark, Marks, NOBODY, Seat};
use crate::village::solve::public::PublicState;
use crate::village::solve::recorder::Outcome;
use crate::village::story::{Among, Beat, Identity, Person, Record, Standing, Topic};

pub struct Teller<'a> {
    pub cast: &'a Cast,
    pub scene: &'a PublicState,
    pub world: &'a HiddenState,
    pub outcome: &'a Outcome,
    pub secret_orders: Option<Marks>,
    pub crowd: &'a mut Crowd,
}

impl Teller<'_> {
    pub fn beats(&mut self) -> Vec<Beat> {
        let (scene, event) = (self.scene, &self.outcome.event);
        let mut beats = match scene.moment.phase {
            Phase::Opening { .. } => {
                let shown = event.iter().filter(|mark| matches!(mark.kind, EventKind::Shown(_)));
                vec![self.sorted_beat(
                    Topic::ShownDead,
                    shown.map(|it| it.kind.at(self.unmasked(it.at))),
                )]
            }
            Phase::Calls if scene.call().is_some() => self.speeches(Topic::LiarsAnswer),
            Phase::Reports => self.speeches(Topic::LiarsReport),
            Phase::Night if self.outcome.sequel == Sequel::Next(scene.moment) => {
                Vec::from_iter(self.orders(Topic::SpokenOrders, event))
            }
            Phase::Night => self.night(),
            _ => self.town_move(),
        };
        let rest = [Topic::Drag, Topic::Followers, Topic::Verdict, Topic::PowerPlay];
        let told = event.iter().filter(|mark| !matches!(mark.kind, EventKind::Reported { .. }));
        let events: Vec<_> =
            told.map(|mark| mark.event().map(|at| self.victim(at as Seat))).collect();
        beats.extend(Beat::of_outcomes(self.moment(), &rest, &events));
        beats
    }

    fn moment(&self) -> Moment {
        Moment { day: self.crowd.day, ..self.scene.moment }
    }

    fn sorted_beat(&self, topic: Topic, events: impl Iterator<Item = Event<Person>>) -> Beat {
        let mut events = Vec::from_iter(events);
        events.sort_unstable();
        Beat::new(self.moment(), topic, events)
    }

    fn is_liar(&self, seat: Seat) -> bool {
        self.cast[self.world.role(seat)].team == Team::Wolves
    }

    fn unmasked(&self, seat: Seat) -> Person {
        Person {
            identity: Identity::Role(self.world.role(seat)),
            ..self.crowd.person(self.scene, seat)
        }
    }

    /// At the end of a game it no longer matters who sat where.
    fn victim(&self, seat: Seat) -> Person {
        match self.outcome.sequel {
            Sequel::Over(_) => Person::with_role(self.world.role(seat)),
            Sequel::Next(_) => self.unmasked(seat),
        }
    }

    fn whereabouts(&self) -> Beat {
        let team = self.scene.living().filter(|&seat| self.is_liar(seat));
        let placed = |seat| EventKind::Shown(self.world.role(seat)).at(self.unmasked(seat));
        self.sorted_beat(Topic::Whereabouts, team.map(placed))
    }

    fn town_move(&self) -> Vec<Beat> {
        let event = &self.outcome.event;
        let made =
            Beat::new(self.moment(), Topic::TownMove, self.crowd.town_move(self.scene, event));
        let target = event
            .seats(EventKind::Lynched)
            .chain(event.seats(EventKind::Shot))
            .find(|&at| at != NOBODY);
        let role = target.map(|at| EventKind::Died.at(Person::with_role(self.world.role(at))));
        [made]
            .into_iter()
            .chain(role.map(|it| Beat::new(self.moment(), Topic::Identity, vec![it])))
            .collect()
    }

    fn night(&mut self) -> Vec<Beat> {
        let aims = self.outcome.drawn.with(self.outcome.reply.iter());
        // Where the wolves picked the biter, the bite is there twice.
        let has_biter =
            aims.iter().any(|it| it.kind == EventKind::Aimed(Verb::Bite) && it.by != NOBODY);
        let told = || aims.iter().filter(|it| it.by != NOBODY || !has_biter);
        let mut beats = Vec::new();
        if !aims.is_empty() {
            beats.push(self.whereabouts());
            let targets = || told().map(|it| it.at).filter(|&at| at != NOBODY);
            if targets().count() > 1 {
                targets().for_each(|at| self.crowd.set_apart(self.scene, at));
            }
            let aim = |mark: Mark| mark.event().map(|at| self.crowd.person(self.scene, at as Seat));
            beats.push(self.sorted_beat(Topic::WolvesMoves, told().map(aim)));
        }
        beats.extend(
            self.secret_orders.take().and_then(|orders| self.orders(Topic::SecretOrders, &orders)),
        );
        if !aims.is_empty() {
            let dead = self.outcome.event.seats(EventKind::Died);
            beats.push(
                self.sorted_beat(Topic::Dawn, dead.map(|at| EventKind::Died.at(self.victim(at)))),
            );
        }
        beats
    }

    /// Seats that look alike and get the same order are spoken of together.
    fn orders(&mut self, topic: Topic, given: &Marks) -> Option<Beat> {
        let (scene, mut orders) = (self.scene, Vec::from_iter(given.iter()));
        orders.sort_by_cached_key(|order| (order.kind, self.crowd.person(scene, order.by)));
        for order in &orders {
            if !self.crowd.lookalikes(scene, order.by).all(|by| given.has(Mark { by, ..*order })) {
                self.crowd.set_apart(scene, order.by);
            }
            if order.at != NOBODY {
                self.crowd.set_apart(scene, order.at);
            }
        }
        let told = orders.iter().map(|order| {
            let at = order.event().at.map(|at| self.crowd.person(scene, at as Seat));
            order.kind.by(self.crowd.all_like(scene, order.by), at)
        });
        let mut beat = self.sorted_beat(topic, told);
        beat.events.dedup();
        (topic == Topic::SecretOrders || !beat.events.is_empty()).then_some(beat)
    }

    /// The liars first, since they speak without hearing the others.
    fn speeches(&mut self, liars: Topic) -> Vec<Beat> {
        let whereabouts = self.whereabouts();
        let said = |by: Seat| self.outcome.event.iter().filter(move |mark| mark.by == by);
        let mut speakers: Vec<Seat> =
            self.scene.living().filter(|&by| said(by).next().is_some()).collect();
        speakers.sort_by_cached_key(|&by| {
            let kinds: Vec<_> = said(by).map(|mark| mark.kind).collect();
            (!self.is_liar(by), self.world.role(by), kinds, self.crowd.person(self.scene, by))
        });
        let mut speeches: Vec<_> =
            speakers.iter().map(|&by| (self.is_liar(by), self.speech(by))).collect();
        speeches.sort();
        let beat = |topic, of_liars: bool| {
            let events = speeches.iter().filter(|it| it.0 == of_liars).flat_map(|it| &it.1);
            Beat::new(self.moment(), topic, events.copied().collect())
        };
        vec![whereabouts, beat(liars, true), beat(Topic::HonestSpeech, false)]
    }

    fn speech(&mut self, by: Seat) -> Vec<Event<Person>> {
        let (scene, outcome) = (self.scene, self.outcome);
        let said = || outcome.event.iter().filter(move |mark| mark.by == by);
        for report in said().filter(|mark| matches!(mark.kind, EventKind::Reported { .. })) {
            let living =
                [by, report.at].into_iter().filter(|&it| it != NOBODY && scene.is_alive(it));
            living.for_each(|seat| self.crowd.set_apart(scene, seat));
        }
        let claim = said()
            .find_map(|mark| if let EventKind::Claimed(it) = mark.kind { Some(it) } else { None });
        let gone = match self.cast.power(claim.unwrap_or(scene.seat(by).claim)) {
            Some(Power::Medium) => Standing::Unnamed {
                record: Record::Lynched,
                is_accused: None,
                is_suspected: false,
                among: Among::Only,
            },
            _ => Standing::any(Record::Dead),
        };
        let target = |at: usize| match scene.is_alive(at as Seat) {
            true => self.crowd.person(scene, at as Seat),
            false => Person { standing: gone, identity: Identity::Untold },
        };
        let told = |mark: Mark| {
            let kind = match mark.kind {
                EventKind::Reported { reading, .. } => EventKind::Reported { night: 0, reading },
                kind => kind,
            };
            kind.by(self.unmasked(by), mark.event().at.map(target))
        };
        said().map(told).collect()
    }
}
