//! Advice and reviews, as the board draws them. `web/src/board/counsel.ts` describes each field.

use serde_json::{Value, json};

use super::Board;
use crate::answer::{Advice, ReviewedDay, Verdict};
use crate::prob::{Quantity, Ratio};
use crate::report;

impl Board {
    pub(super) fn advice(&self, advice: &Advice) -> Value {
        let moves = advice.moves.iter().map(|it| {
            let lynch = Vec::from_iter(it.lynch.iter().map(|name| report::printable(name)));
            json!({ "label": self.say(&it.label), "lynch": lynch, "worth": self.worth(&it.worth) })
        });
        json!({
            "worth": self.worth(&advice.worth),
            "moves": Vec::from_iter(moves),
            "isTooWeak": advice.verdict == Verdict::TooWeak,
            "verdict": advice.verdict_in_words().map(|it| self.say(&it)),
        })
    }

    pub(super) fn review(&self, days: &[ReviewedDay]) -> Value {
        let days = days.iter().map(|it| {
            json!({
                "day": it.day,
                "lynched": it.lynched.as_deref().map(report::printable),
                "worth": self.worth(&it.worth),
                "best": self.worth(&it.best),
                "bestMove": self.say(&it.best_move),
                "loss": it.proven_loss().map(|loss| self.worth(&loss)),
                "isTooWeak": it.is_too_weak,
            })
        });
        json!({ "days": Vec::from_iter(days) })
    }

    pub(super) fn worth(&self, worth: &Quantity) -> Value {
        let [low, high] = [worth.low(), worth.high()].map(|end| end.map(Ratio::to_f64_fast));
        let words = report::chance(worth, self.session.options.lang).decimal;
        json!({ "words": words, "low": low.unwrap_or_default(), "high": high })
    }
}
