//! Queries. One settles the local names that it mentions, and rolls afresh the top-level names that it reaches.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::base::{Error, Result};
use crate::eval::machine::{Blur, CodeId, Flow, Here, Machine, Outcome, Pause};
use crate::eval::spread::Spread;
use crate::eval::value::Value;
use crate::lower::{Finish, LetId, Query, Subject, Variable};
use crate::prob::{Number, Quantity, Ratio};
use crate::text::msg;

impl Machine<'_> {
    /// The inputs are the share for a quantile, then the captured locals.
    pub fn query(
        &mut self,
        here: &Here,
        query: Query,
        subject: &Subject,
        inputs: &[&Value],
    ) -> Flow<Value> {
        let (share, captures) = inputs.split_at(usize::from(query == Query::Quantile));
        let share = share.first().map(|share| self.share(here, share)).transpose()?;
        let finish = match query {
            Query::Chance => Finish::Chance,
            Query::Mode => Finish::Shown,
            _ => Finish::Number,
        };
        let (root, captures) = self.start_query(here, query, subject, finish, captures)?;
        let node = self.node_of(root, &captures);
        if let Some(answer) = self.answer_in_cycle(node, query)? {
            return Ok(answer);
        }
        let outcome = self.outcome_of(here, node)?;
        let spread = self.spread(&outcome, subject, &captures)?;
        let answer = Value::from(match query {
            Query::Mean if let Some(mean) = spread.affine_average(self.budget)? => {
                Quantity::Exact(mean.constant.ratio())
            }
            Query::Chance => spread.chance(),
            Query::Mean => spread.moments(self)?.0,
            Query::Variance => spread.moments(self)?.1,
            Query::Deviation => spread.moments(self)?.1.root(2),
            Query::Mode => return Ok(spread.mode(self)?),
            Query::Median | Query::Quantile => {
                spread.quantile(&share.unwrap_or(Ratio::ONE / Ratio::from(2)), self)?
            }
        });
        if let (Query::Chance | Query::Mean, Value::Number(answer)) = (query, &answer)
            && !self.is_rough(node)
        {
            self.decisions.keep_answer(node, answer);
        }
        Ok(answer)
    }

    pub fn start_query(
        &mut self,
        here: &Here,
        query: Query,
        subject: &Subject,
        finish: Finish,
        captures: &[&Value],
    ) -> Flow<(CodeId, Vec<Value>)> {
        if !captures.is_empty()
            && !captures.iter().any(|capture| matches!(capture, Value::Choice(..)))
        {
            self.check_it_rolls(query, subject, captures)?;
        }
        let bare: Vec<Value> =
            captures.iter().map(|capture| self.rebind(capture, &[], &[])).collect();
        let settled =
            bare.iter().map(|capture| self.settled(here, capture)).collect::<Flow<Vec<_>>>();
        let varies = matches!(settled, Err(Pause::Fork(_)))
            || (!captures.is_empty() && !here.weight.is_one());
        self.asides.fixed_names_varied |= varies && self.query_depth() <= 1;
        let settled = settled?;
        Ok((self.root_for(subject, finish, &settled)?, settled))
    }

    /// The code that a query with these captures starts from.
    pub fn root_for(
        &mut self,
        subject: &Subject,
        finish: Finish,
        captures: &[Value],
    ) -> Result<CodeId> {
        let mut rebound = BTreeSet::new();
        for capture in captures.iter().filter(|capture| capture.holds_function()) {
            capture.visit_functions(&mut |function, _| {
                rebound.extend(
                    self.program
                        .lets_read(function)
                        .filter(|name| self.is_random(*name) == Some(true)),
                )
            });
        }
        if rebound.is_empty()
            && subject.condition.is_some()
            && self.checked_conditions.insert(*subject)
        {
            self.check_condition_matters(subject);
        }
        self.load_root(subject, finish, rebound.into_iter().collect::<Rc<[LetId]>>())
    }

    /// Gives the functions inside a value other values for the top-level names that they read, or none.
    pub fn rebind(&self, value: &Value, names: &[LetId], lets: &[&Value]) -> Value {
        value.with_captures(&mut |function, items| {
            for (item, variable) in items.iter_mut().zip(self.captures(function)) {
                if let Variable::Let(name) = variable {
                    *item = names
                        .iter()
                        .position(|known| *known == name)
                        .map(|at| lets[at].clone())
                        .unwrap_or_default();
                }
            }
        })
    }

    fn check_it_rolls(
        &mut self,
        query: Query,
        subject: &Subject,
        captures: &[&Value],
    ) -> Result<()> {
        if self.rolling_subjects.contains(subject) {
            return Ok(());
        }
        let rolls = |functions: Vec<_>| {
            self.program
                .named_from(functions)
                .into_iter()
                .any(|function| self.program.rolls(function))
        };
        if rolls(subject.functions().collect()) {
            self.rolling_subjects.insert(*subject);
            return Ok(());
        }
        // A function that is passed in is what the hint asks for, whether or not it rolls.
        if captures.iter().any(|capture| capture.holds_function() || capture.is_function()) {
            return Ok(());
        }
        let name = query.name();
        Err(Error::mistake(msg!("nothing-to-average", name = name))
            .at(subject.span)
            .with_hint(msg!("nothing-to-average-hint", name = name)))
    }

    fn share(&mut self, here: &Here, share: &Value) -> Flow<Ratio> {
        let share = self.exact(here, share)?;
        if share.is_negative() || share > Number::ONE {
            let error = Error::mistake(msg!("share-out-of-range", share = &share));
            return Err(error.with_hint(msg!("share-percent-hint")).into());
        }
        Ok(share.ratio())
    }

    /// The outcome of a query's code, given its condition.
    pub fn spread(
        &mut self,
        outcome: &Outcome,
        subject: &Subject,
        captures: &[Value],
    ) -> Result<Spread> {
        let mut spread = Spread::of(outcome, subject, self.program)?;
        if self.is_blurring() && !spread.all(|value| !value.holds_interval()) {
            self.note_blur(Blur::Interval);
        } else if !spread.lost.is_zero() {
            self.note_blur(Blur::Lost);
        }
        if !spread.lost.is_zero() && !self.may_go_negative(subject, captures) {
            spread.lost_range = Quantity::between(Some(Ratio::ZERO), None);
        }
        Ok(spread)
    }

    /// A query with no negative number anywhere has none among the outcomes that were too unlikely to follow.
    fn may_go_negative(&self, subject: &Subject, captures: &[Value]) -> bool {
        fn is_never_negative(value: &Value) -> bool {
            match value {
                Value::Number(number) => !number.is_negative(),
                Value::Interval(_) | Value::Hand(_) => false,
                _ => value.items().iter().all(is_never_negative),
            }
        }
        let mut functions: Vec<_> = subject.functions().collect();
        captures.iter().for_each(|capture| {
            capture.visit_functions(&mut |function, _| functions.push(function))
        });
        !captures.iter().all(is_never_negative)
            || self
                .program
                .named_from(functions)
                .into_iter()
                .any(|function| self.program.may_go_negative(function))
    }

    /// For `2d6 given 2d6 > 7`, whose two sides are different rolls.
    fn check_condition_matters(&mut self, subject: &Subject) {
        let Some((condition, span)) = subject.condition else { return };
        let theirs = self.program.lets_behind(condition);
        let is_shared = |name: &LetId| theirs.contains(name) && self.is_random(*name) == Some(true);
        let rolls = self
            .program
            .named_from([condition])
            .into_iter()
            .any(|function| self.program.rolls(function));
        if rolls && !self.program.lets_behind(subject.body).iter().any(is_shared) {
            let warning = Error::warning(msg!("condition-changes-nothing"));
            self.asides
                .warnings
                .push(warning.at(span).with_hint(msg!("condition-changes-nothing-hint")));
        }
    }
}
