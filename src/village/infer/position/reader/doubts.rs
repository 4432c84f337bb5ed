//! Lines that can stand, but may not mean what their writer meant.

use rustc_hash::FxHashMap;

use super::Reader;
use crate::base::Error;
use crate::text::msg;
use crate::village::infer::position::plain_name;
use crate::village::model::{Fact, Power, SeatName, Village, excerpt};

/// The first name that was met for each way of reading aloud.
#[derive(Default)]
pub struct Lookalikes(FxHashMap<String, SeatName>);

impl Reader {
    /// For a name that has just taken a seat.
    pub(super) fn doubt_name(&mut self, name: &SeatName) {
        let plain = plain_name(name);
        let letters = plain.to_lowercase().replace(char::is_whitespace, "");
        let first = self.lookalikes.0.entry(letters).or_insert(name.clone());
        let seat = excerpt(name);
        let warning = if first != name {
            Error::warning(msg!("seats-look-alike", first = excerpt(first), second = seat))
                .with_hint(msg!("seats-look-alike-hint"))
        } else if plain.contains([',', '、']) {
            Error::warning(msg!("seat-has-comma", seat = seat))
                .with_hint(msg!("seat-has-comma-hint"))
        } else {
            return;
        };
        self.position.warnings.push(warning.at(self.position.spans[self.line]));
    }

    /// A doubtful name on a line that cannot stand is the likeliest cause.
    pub(super) fn with_doubt(&self, error: Error) -> Error {
        let place = |error: &Error| error.places.first().map(|place| place.0);
        match self.position.warnings.iter().find(|doubt| place(doubt) == place(&error)) {
            Some(doubt) => error.with_hint(doubt.message.clone()),
            None => error,
        }
    }

    /// On day 1, a result from every seer claimant is most likely the first white itself.
    pub(super) fn doubt_first_white(&mut self, village: &Village) {
        let position = &mut self.position;
        let is_seer =
            |at: &usize| position.cast.power(position.cohorts[*at].claim) == Some(Power::Seer);
        let has_found = |at: usize| position.findings.iter().any(|finding| finding.by == at);
        let is_doubtful = position.rules.first_white
            && position.day <= 1
            && !position.findings.is_empty()
            && (0..position.cohorts.len()).filter(is_seer).all(has_found);
        let finds = village.lines.iter().find(|line| matches!(line.fact, Fact::Finds { .. }));
        position.warnings.extend(finds.filter(|_| is_doubtful).map(|line| {
            Error::warning(msg!("second-first-white"))
                .at(line.span)
                .with_hint(msg!("second-first-white-hint"))
        }));
    }
}
