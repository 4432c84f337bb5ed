//! Tells one step of one history as a few beats, each of which may become a fork.

use super::people::{Crowd, say};
use crate::base::Phrase;
use crate::village::Team;
use crate::village::notes::listed;
use crate::village::rules::Census;
use crate::village::solve::marks::{Kind, Mark, NOBODY, Post, Seat};
use crate::village::solve::referee::{Referee, Slot, Step};
use crate::village::solve::scene::{Phase, Scene};
use crate::village::solve::world::World;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Beat {
    /// When it happens and who decides it.
    pub topic: Option<Phrase>,
    pub words: Phrase,
    pub voice: Voice,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Voice {
    Plain,
    /// The town's call or lynch.
    Move,
    /// Left out once the winner is beyond doubt.
    Detail,
    /// Left out where it is certain.
    Quiet,
    /// What the wolves know. Left out unless it changes what they do next.
    Aside,
    Ending,
}

impl Beat {
    pub fn new(voice: Voice, words: Phrase) -> Self {
        Self { topic: None, words, voice }
    }

    pub fn under(self, topic: Phrase) -> Self {
        Self { topic: Some(topic), ..self }
    }
}

/// For a game that is not over, but whose end is no longer in doubt.
pub fn foregone(town_wins: bool) -> Beat {
    let words = match town_wins {
        true => Phrase::new("the town goes on to win", "以降は村陣営の勝ち"),
        false => Phrase::new("the wolves go on to win", "以降は狼陣営の勝ち"),
    };
    Beat::new(Voice::Ending, words)
}

pub fn result(town_wins: bool) -> Phrase {
    if town_wins { Phrase::new("win", "勝ち") } else { Phrase::new("loss", "負け") }
}

pub struct Moment<'a, 'b> {
    pub referee: &'a Referee<'b>,
    pub scene: &'a Scene,
    pub world: &'a World,
    pub slots: &'a [Slot],
    pub filling: &'a [u8],
    pub step: &'a Step,
}

pub fn all(phrases: impl IntoIterator<Item = Phrase>) -> Phrase {
    let mut phrases: Vec<_> = phrases.into_iter().collect();
    phrases.sort();
    listed(phrases, ", ", "、")
}

impl Moment<'_, '_> {
    pub fn beats(&self, crowd: &mut Crowd) -> Vec<Beat> {
        let day = Phrase::verbatim(crowd.day.to_string());
        let at = |en, ja| say(en, ja, &[&day]);
        let mut beats = match self.scene.phase {
            Phase::Start => self.shown(crowd),
            Phase::Day => {
                let choice = Beat::new(Voice::Move, crowd.day_move(self.scene, &self.step.event));
                [choice.under(at("day {}", "{}日目昼"))]
                    .into_iter()
                    .chain(self.deaths(crowd, Kind::Lynched))
                    .collect()
            }
            Phase::Shot { .. } => {
                let shot =
                    self.step.event.seats(Kind::Shot).map(|seat| crowd.seat(self.scene, seat));
                let shot =
                    shot.map(|seat| Beat::new(Voice::Plain, say("shoot {}", "{}を撃つ", &[&seat])));
                shot.chain(self.deaths(crowd, Kind::Shot)).collect()
            }
            Phase::Answer | Phase::Report => self.claims(crowd),
            Phase::Speak => {
                let ordered = |Mark { kind, by, at }| match kind {
                    Kind::Ordered(post) => Some((post, by, at)),
                    _ => None,
                };
                let orders =
                    self.orders(crowd, self.step.event.iter().filter_map(ordered).collect());
                orders
                    .map(|it| it.under(at("night {}, orders given aloud", "{}日目夜の公開指示")))
                    .into_iter()
                    .collect()
            }
            Phase::Night => self.night(crowd, at("night {}", "{}日目夜")),
        };
        beats.extend(self.verdict());
        beats
    }

    /// At the end of a game it no longer matters who sat where.
    fn is_over(&self) -> bool {
        self.referee.winner(self.scene, self.step).is_some()
    }

    pub fn is_liar(&self, seat: Seat) -> bool {
        self.referee.pack.contains(self.world.role(seat))
    }

    fn shown(&self, crowd: &Crowd) -> Vec<Beat> {
        let roles = all(self.step.event.iter().map(|mark| {
            say(
                "{} was {}",
                "{}は{}",
                &[&crowd.seat(self.scene, mark.at), &crowd.role(self.world.role(mark.at))],
            )
        }));
        let beat =
            Beat::new(Voice::Quiet, roles).under(Phrase::new("the dead are shown", "死者の役職"));
        (!self.step.event.is_empty()).then_some(beat).into_iter().collect()
    }

    /// What the seat that was aimed at turns out to be, and who else dies with it.
    fn deaths(&self, crowd: &Crowd, aimed: Kind) -> Vec<Beat> {
        let Some(target) = self.step.event.seats(aimed).next() else { return Vec::new() };
        let role = |seat| crowd.role(self.world.role(seat));
        let others = self.step.event.seats(Kind::Died).filter(|&seat| seat != target);
        let dragged = others.map(|seat| match self.is_over() {
            true => say("it drags {}", "{}が道連れ", &[&role(seat)]),
            false => say(
                "it drags {}, who is {}",
                "{}（{}）が道連れ",
                &[&crowd.seat(self.scene, seat), &role(seat)],
            ),
        });
        let truth = say("it is {}", "正体は{}", &[&role(target)]);
        [truth].into_iter().chain(dragged).map(|words| Beat::new(Voice::Plain, words)).collect()
    }

    pub fn whereabouts(&self, crowd: &Crowd) -> Beat {
        let team = self.scene.living().filter(|&seat| self.is_liar(seat));
        let placed = |seat| {
            say(
                "{} is {}",
                "{}が{}",
                &[&crowd.seat(self.scene, seat), &crowd.role(self.world.role(seat))],
            )
        };
        Beat::new(Voice::Aside, all(team.map(placed)))
            .under(Phrase::new("as only the wolves know", "狼だけが知る内訳"))
    }

    fn night(&self, crowd: &mut Crowd, time: Phrase) -> Vec<Beat> {
        let bite = self.step.reply.iter().next();
        let mut beats = Vec::new();
        if let Some(Mark { by, at, .. }) = bite {
            let seat = |seat| crowd.seat(self.scene, seat);
            let words = match (by, at) {
                (_, NOBODY) => Phrase::new("bite nobody", "誰も噛まない"),
                (NOBODY, _) => say("bite {}", "{}を噛む", &[&seat(at)]),
                _ => say("{} bites {}", "{}が{}を噛む", &[&seat(by), &seat(at)]),
            };
            let topic = say("{}, the wolves", "{}の狼", &[&time]);
            beats.extend([self.whereabouts(crowd), Beat::new(Voice::Detail, words).under(topic)]);
        }
        let filled = self.slots.iter().zip(self.filling);
        let orders =
            filled.map(|(slot, &choice)| (slot.post, slot.by, slot.targets[usize::from(choice)]));
        let topic = if bite.is_some() {
            Phrase::new("secret orders", "非公開の指示")
        } else {
            say("{}, secret orders", "{}の非公開の指示", &[&time])
        };
        beats.extend(self.orders(crowd, orders.collect()).map(|it| it.under(topic)));
        beats.extend(bite.filter(|bite| bite.at != NOBODY).map(|bite| self.dawn(crowd, bite.at)));
        beats
    }

    fn dawn(&self, crowd: &Crowd, victim: Seat) -> Beat {
        let (seat, role) = (crowd.seat(self.scene, victim), crowd.role(self.world.role(victim)));
        let words = match self.step.event.seats(Kind::Died).find(|&dead| dead != victim) {
            _ if !self.step.kills(victim) => Phrase::new("the bite fails", "平和"),
            _ if self.is_over() => say("{} dies", "{}が死亡", &[&role]),
            Some(biter) => say(
                "{} was {}, and dies with the biter ({})",
                "{}（{}）と噛んだ{}が死亡",
                &[&seat, &role, &crowd.seat(self.scene, biter)],
            ),
            None => say("{} was {}, and dies", "{}（{}）が死亡", &[&seat, &role]),
        };
        Beat::new(Voice::Plain, words)
    }

    /// Seats that look alike and get the same order are spoken of together.
    fn orders(&self, crowd: &mut Crowd, mut orders: Vec<(Post, Seat, Seat)>) -> Option<Beat> {
        orders.sort_by_cached_key(|&(post, by, _)| (post, crowd.seat(self.scene, by)));
        let is_shared = |crowd: &Crowd, (post, by, at)| {
            crowd.lookalikes(self.scene, by).all(|other| orders.contains(&(post, other, at)))
        };
        for &(post, by, at) in &orders {
            if !is_shared(crowd, (post, by, at)) {
                crowd.set_apart(self.scene, by);
            }
            crowd.set_apart(self.scene, at);
        }
        let told = orders.iter().map(|&(post, by, at)| {
            let by = match crowd.lookalikes(self.scene, by).count() {
                1 => crowd.seat(self.scene, by),
                _ if crowd.has_numbered_kin(self.scene, by) => {
                    say("each remaining {}", "残りの{}全員", &[&crowd.kind(self.scene, by)])
                }
                _ => say("each {}", "{}全員", &[&crowd.kind(self.scene, by)]),
            };
            let (en, ja) = match post {
                Post::Guard => ("{} protects {}", "{}は{}を護衛"),
                Post::BarredGuard => {
                    ("{}, if barred, protects {}", "{}は連続護衛になるなら{}を護衛")
                }
                Post::Seer => ("{} inspects {}", "{}は{}を占う"),
            };
            say(en, ja, &[&by, &crowd.seat(self.scene, at)])
        });
        let told: indexmap::IndexSet<Phrase> = told.collect();
        (!told.is_empty()).then(|| Beat::new(Voice::Detail, all(told)))
    }

    fn verdict(&self) -> Option<Beat> {
        let (referee, living) =
            (self.referee, self.scene.living().filter(|&seat| !self.step.kills(seat)));
        let census = Census::of(&referee.cast, living.map(|seat| (self.world.role(seat), 1)));
        let (voice, en, ja) =
            match (referee.winner(self.scene, self.step), referee.rules.winner(census)) {
                _ if !referee.checks(self.scene, &self.step.event).0 => return None,
                (Some(Team::Town), _) => (Voice::Ending, "the town wins", "村陣営の勝ち"),
                (Some(_), Some(_)) => (Voice::Ending, "the wolves win", "狼陣営の勝ち"),
                (Some(_), None) => {
                    (Voice::Ending, "the wolves' team takes the vote and wins", "PPで狼陣営の勝ち")
                }
                (None, _) => (Voice::Quiet, "the game goes on", "ゲーム続行"),
            };
        Some(Beat::new(voice, Phrase::new(en, ja)))
    }
}
