//! `advise`, `strategy` and `review`.

use crate::answer::{Advice, Body};
use crate::base::Result;
use crate::eval::Settings;
use crate::eval::machine::Machine;
use crate::eval::value::Value;
use crate::prob::Quantity;
use crate::syntax::ast::Question;
use crate::text::{Message, msg};
use crate::village::{self, Counsel, Note};

impl Machine<'_> {
    /// `show` gets the advice each time that it improves.
    pub fn counsel(
        &mut self,
        question: Question,
        village: &Value,
        Settings { effort, depth, .. }: Settings,
        show: &mut dyn FnMut(&Advice),
    ) -> Result<Body> {
        let Value::Village(village) = village else {
            return Err(village.is_not(msg!("kind-village")));
        };
        let budget = self.budget;
        let show = &mut |advice: &Advice| {
            budget.progress(so_far(advice));
            show(advice);
        };
        Ok(match question {
            Question::Strategy => Body::Strategy(self.kept(village::strategy(
                village,
                (effort, depth),
                budget,
                show,
            )?)),
            Question::Review => Body::Review(self.kept(village::review(village, effort, budget)?)),
            _ => Body::Advice(self.kept(village::advise(village, effort, budget, show)?)),
        })
    }

    /// If the work was stopped, the statement shows what it had proven, and then fails.
    fn kept<T>(&mut self, Counsel { answer, remarks, stopped }: Counsel<T>) -> T {
        if let Some(cause) = stopped {
            self.asides.stopped = Some(cause.with_hint(msg!("advice-stopped-hint")));
            self.asides.notes.insert(Note::Sentence(msg!("advice-stopped")));
        }
        self.remark(&remarks);
        answer
    }
}

/// The best few moves, a line each.
fn so_far(advice: &Advice) -> Message {
    let floor = |worth: &Quantity| {
        let tenths = worth.low().map_or(0.0, |low| (low.to_f64_fast() * 1e3).floor());
        format!("{:4.1}", tenths / 10.0)
    };
    let moves = advice.moves.iter().take(8);
    let lines =
        moves.map(|it| msg!("progress-advised", floor = floor(&it.worth), label = &it.label));
    let head = msg!("progress-advising", floor = floor(&advice.worth).trim_start());
    Message::joined(&Message::verbatim("\n  "), [head].into_iter().chain(lines))
}
