//! What happens for certain on the way to a fork or an ending.

use super::Beat;
use crate::text::{Joint, Message, msg};

#[derive(Default)]
pub struct Narrative {
    sentences: Vec<Message>,
    /// The time that was last given.
    time: Option<(usize, bool)>,
}

impl Narrative {
    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// The first beat that is told of a day or a night gives the time.
    pub fn add(&mut self, beat: &Beat, words: Message) {
        let is_new = beat.topic.opens() && self.time.replace(beat.time) != Some(beat.time);
        let time = is_new.then(|| match beat.time {
            (day, false) => msg!("time-day", day = day),
            (day, true) => msg!("time-night", day = day),
        });
        let lead = Message::list(Joint::Comma, time.into_iter().chain([beat.topic.heading()]));
        let sentence = Message::joined(&Message::verbatim(": "), [lead, words]);
        self.sentences.extend((!sentence.is_empty()).then_some(sentence));
    }

    pub fn ending_with(self, last: Option<Message>) -> Message {
        Message::joined(&msg!("story-then"), self.sentences.into_iter().chain(last))
    }
}
