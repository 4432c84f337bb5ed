//! Tells the claims and the reports of one step.

use super::beats::{Beat, Moment, Voice, all};
use super::people::{Crowd, say};
use crate::base::Phrase;
use crate::village::notes::listed;
use crate::village::rules::Power;
use crate::village::solve::marks::{Kind, Mark, NOBODY, Seat};
use crate::village::solve::scene::Phase;

impl Moment<'_, '_> {
    /// The liars first, since they speak without hearing the others.
    pub fn claims(&self, crowd: &mut Crowd) -> Vec<Beat> {
        let whereabouts = self.whereabouts(crowd);
        let mut speakers: Vec<Seat> =
            self.scene.living().filter(|&by| self.said(by).next().is_some()).collect();
        speakers.sort_by_cached_key(|&by| {
            let kinds: Vec<_> = self.said(by).map(|mark| mark.kind).collect();
            (!self.is_liar(by), self.world.role(by), kinds, crowd.seat(self.scene, by))
        });
        let speeches: Vec<_> =
            speakers.iter().map(|&by| (self.is_liar(by), self.speech(crowd, by))).collect();
        let of =
            |liars: bool| all(speeches.iter().filter(|it| it.0 == liars).map(|it| it.1.clone()));
        let beat = |words: Phrase, en, ja| match words.en.is_empty() {
            true => Beat::new(Voice::Quiet, Phrase::new(en, ja)),
            false => Beat::new(Voice::Plain, words),
        };
        let topic = match self.scene.phase {
            Phase::Answer => Phrase::new("the wolves' answer", "狼陣営の対応"),
            _ => Phrase::new("the wolves' report", "騙りの結果"),
        };
        let mut lies = beat(of(true), "nobody fakes", "騙りなし").under(topic);
        if self.scene.phase == Phase::Answer {
            lies.voice = Voice::Plain;
        }
        let mut truths = beat(of(false), "no honest seat speaks", "真の発言なし");
        // That honest seats give their true role, or a true result on the dead, goes without saying.
        let is_news = |mark: Mark| {
            !self.is_liar(mark.by) && mark.at != NOBODY && self.scene.is_alive(mark.at)
        };
        if !self.step.event.iter().any(is_news) {
            truths.voice = Voice::Quiet;
        }
        vec![whereabouts, lies, truths]
    }

    fn said(&self, by: Seat) -> impl Iterator<Item = Mark> {
        self.step.event.iter().filter(move |mark| mark.by == by)
    }

    fn speech(&self, crowd: &mut Crowd, by: Seat) -> Phrase {
        let reports = self.said(by).filter(|mark| matches!(mark.kind, Kind::Found { .. }));
        for mark in reports {
            [by, mark.at]
                .into_iter()
                .filter(|&it| self.scene.is_alive(it))
                .for_each(|it| crowd.set_apart(self.scene, it));
        }
        let part = |mark: Mark| match mark.kind {
            Kind::Claimed(role) => {
                let claim = self.referee.cast.claim_phrase(self.scene.answer(by, role));
                say("claims {}", "{}CO", &[&claim])
            }
            kind => {
                let is_alive = self.scene.is_alive(mark.at);
                let target =
                    if is_alive { crowd.seat(self.scene, mark.at) } else { self.dead_target(by) };
                let is_wolf = matches!(kind, Kind::Found { wolf: true, .. });
                let (en, ja) = if is_wolf {
                    ("finds {} wolf", "{}に黒")
                } else {
                    ("finds {} human", "{}に白")
                };
                say(en, ja, &[&target])
            }
        };
        let (seat, role) =
            (crowd.seat(self.scene, by), self.referee.cast[self.world.role(by)].phrase());
        say(
            "{} ({}) {}",
            "{}（{}）が{}",
            &[&seat, &role, &listed(self.said(by).map(part), " and ", "・")],
        )
    }

    fn dead_target(&self, by: Seat) -> Phrase {
        let claim = self.said(by).find_map(|mark| match mark.kind {
            Kind::Claimed(role) => Some(self.scene.answer(by, role)),
            _ => None,
        });
        match self.referee.cast.power(claim.unwrap_or(self.scene.seat(by).claim)) {
            Some(Power::Medium) => Phrase::new("the lynched seat", "吊られた人"),
            _ => Phrase::new("a dead seat", "死亡者"),
        }
    }
}
