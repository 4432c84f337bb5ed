//! `play`, `odds`, `solve` and `who`, and their branch lists.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::orders::Orders;
use crate::answer::{Cell, Explanation, Shown, Who};
use crate::base::{Budget, Error, Result, Span};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::{Deal, Shape, Value};
use crate::lower::Builtin;
use crate::prob::{Quantity, Ratio, Weight};
use crate::text::msg;
use crate::village::{self, Course, Note, Remarks, Role, SeatName, Solved, Team, Village};

type Deals = Rc<[(Vec<Role>, Weight)]>;

/// A library function, with the day of `play_day` or the gap of `solve_within`.
type Question = (Builtin, Ratio);

/// What has been worked out about villages so far.
#[derive(Default)]
pub struct Studies {
    answers: FxHashMap<(Question, Rc<Village>, Value), (Value, Remarks)>,
    deals: FxHashMap<(Deal, Vec<SeatName>), Deals>,
    /// The warnings on each order. It has none once some use of it has found no fault.
    blame: IndexMap<Span, Vec<Error>>,
}

impl Studies {
    /// Those on the orders that were at fault in every use.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.blame).into_values().flatten().collect()
    }

    /// The ways for more seats of a deal to hold roles.
    pub(super) fn deals(
        &mut self,
        deal: &Deal,
        seats: &[SeatName],
        budget: &Budget,
    ) -> Result<Deals> {
        let key = (deal.clone(), seats.to_vec());
        if let Some(deals) = self.deals.get(&key) {
            return Ok(deals.clone());
        }
        let ways = village::deal(&deal.village, &deal.known, seats, budget)?;
        let ways = ways.into_iter().map(|(roles, chance)| (roles, chance.into()));
        Ok(self.deals.entry(key).or_insert(ways.collect()).clone())
    }
}

impl Machine<'_> {
    fn position(
        &mut self,
        here: &Here,
        village: &Value,
        plan: Option<&Value>,
    ) -> Flow<(Rc<Village>, Value)> {
        let village = self.village(here, village)?.clone();
        let plan = plan.map_or_else(
            || Ok(Value::bundle(Shape::Plan(Rc::default()), Vec::new())?),
            |plan| self.settled(here, plan),
        )?;
        if matches!(plan.shape(), Some(Shape::Plan(_))) {
            Ok((village, plan))
        } else {
            Err(plan.is_not(msg!("kind-plan")).into())
        }
    }

    /// The warnings on a plan's orders wait, since another use may need those orders.
    fn remark_on_plan(&mut self, remarks: &Remarks, plan: &Value) {
        let mut remarks = remarks.clone();
        let Some(Shape::Plan(orders)) = plan.shape() else { return self.remark(&remarks) };
        for span in IndexSet::<Span>::from_iter(orders.iter().map(|order| order.span)) {
            let is_on_it = |it: &mut Error| it.places.first().is_some_and(|place| place.0 == span);
            let own = Vec::from_iter(remarks.warnings.extract_if(.., is_on_it));
            if own.is_empty() || !self.studies.blame.contains_key(&span) {
                self.studies.blame.insert(span, own);
            }
        }
        self.remark(&remarks);
    }

    pub(super) fn remark(&mut self, remarks: &Remarks) {
        self.asides.notes.extend(remarks.notes.iter().cloned());
        for warning in &remarks.warnings {
            if !self
                .asides
                .warnings
                .iter()
                .any(|given| given.message == warning.message && given.places == warning.places)
            {
                self.asides.warnings.push(warning.clone());
            }
        }
    }

    pub fn study(
        &mut self,
        here: &Here,
        question: Question,
        village: &Value,
        plan: Option<&Value>,
    ) -> Flow<Value> {
        let (village, plan) = self.position(here, village, plan)?;
        let key = (question.clone(), village, plan);
        let (value, remarks) = match self.studies.answers.get(&key) {
            Some(known) => known.clone(),
            None => self.answer(question, &key.1, &key.2)?,
        };
        self.remark_on_plan(&remarks, &key.2);
        self.studies.answers.entry(key).or_insert_with(|| (value.clone(), remarks));
        Ok(here.adopt(value))
    }

    pub fn play_day(
        &mut self,
        here: &Here,
        village: &Value,
        day: &Value,
        plan: Option<&Value>,
    ) -> Flow<Value> {
        let day = self.count(here, day, msg!("wanted-day"))?;
        self.study(here, (Builtin::PlayDay, day.into()), village, plan)
    }

    pub fn solve_within(
        &mut self,
        here: &Here,
        village: &Value,
        gap: &Value,
        plan: Option<&Value>,
    ) -> Flow<Value> {
        let gap = self.exact(here, gap)?.ratio();
        if gap < Ratio::ZERO || gap > Ratio::ONE {
            let error = Error::mistake(msg!("gap-out-of-range"));
            return Err(error.with_hint(msg!("gap-out-of-range-hint")).into());
        }
        self.study(here, (Builtin::SolveWithin, gap), village, plan)
    }

    fn answer(
        &mut self,
        (question, number): Question,
        village: &Village,
        plan: &Value,
    ) -> Result<(Value, Remarks)> {
        let (budget, orders) = (self.budget, &mut Orders::new(self, plan));
        let (rows, remarks): (Vec<(Value, Ratio)>, _) = match question {
            Builtin::Odds => {
                return village::odds(village, orders, budget)
                    .map(|(chance, remarks)| (Value::number(chance), remarks));
            }
            Builtin::Solve | Builtin::SolveWithin => {
                let (solved, remarks) = village::solve(village, orders, &number, budget)?;
                return Ok((self.proven(solved).into(), remarks));
            }
            Builtin::PlayWinner => {
                let (winners, remarks) = village::winners(village, orders, budget)?;
                (
                    winners.into_iter().map(|(team, chance)| (Value::Team(team), chance)).collect(),
                    remarks,
                )
            }
            Builtin::PlayDay => {
                let day = usize::try_from(number.floor()).unwrap_or(usize::MAX);
                let (courses, remarks) = village::play_day(village, day, orders, budget)?;
                let rows = courses.into_iter().map(|(it, chance)| Ok((course(it)?, chance)));
                (rows.collect::<Result<_>>()?, remarks)
            }
            _ => {
                let (endings, remarks) = village::play(village, orders, budget)?;
                let rows = endings.into_iter().map(|(ending, chance)| {
                    let fields = [
                        ("winner", Value::Team(ending.winner)),
                        ("day", Value::number(ending.day)),
                    ];
                    Ok((Value::record(fields)?, chance))
                });
                (rows.collect::<Result<_>>()?, remarks)
            }
        };
        let possible = rows
            .into_iter()
            .filter(|row| !row.1.is_zero())
            .map(|(value, chance)| (value, chance.into()));
        Ok((Value::one_of(possible.collect(), budget)?, remarks))
    }

    /// If the solver was stopped, the statement shows the bounds that it had proven, and then fails.
    fn proven(&mut self, solved: Solved) -> Quantity {
        match solved {
            Solved::Exact(value) => Quantity::Exact(value),
            Solved::Within { low, high } => Quantity::between(Some(low), Some(high)),
            Solved::Stopped { low, high, cause } => {
                let hint = msg!("solve-stopped-hint");
                self.asides.stopped = Some(cause.with_hint(hint));
                self.asides.notes.insert(Note::Sentence(msg!("solve-stopped")));
                Quantity::between(Some(low), Some(high))
            }
        }
    }

    pub fn who(&mut self, village: &Value) -> Result<Who> {
        let Value::Village(village) = village else {
            return Err(village.is_not(msg!("kind-village")));
        };
        let (who, remarks) = village::who(village, self.budget)?;
        self.remark(&remarks);
        Ok(who)
    }

    pub fn explain_village(
        &mut self,
        question: Builtin,
        team: Team,
        arguments: &[Value],
        depth: usize,
    ) -> Result<Explanation> {
        let position =
            self.apart(|machine, here| machine.position(here, &arguments[0], arguments.get(1)))?;
        let (village, plan) =
            position.ok_or_else(|| Error::mistake(msg!("explain-random-village")))?;
        let (budget, orders) = (self.budget, &mut Orders::new(self, &plan));
        let (chance, moves, tree, remarks) = if question == Builtin::Solve {
            let (solved, moves, tree, remarks) =
                village::explain_solve(&village, orders, depth, budget)?;
            (self.proven(solved), moves, tree, remarks)
        } else {
            let (tree, remarks) = village::explain_odds(&village, orders, team, depth, budget)?;
            (tree.worth.clone().unwrap_or(Quantity::UNKNOWN), Vec::new(), tree, remarks)
        };
        self.remark_on_plan(&remarks, &plan);
        let result = Cell::Value(if team == Team::Town {
            Shown::TownChance(chance)
        } else {
            Shown::Chance(chance)
        });
        Ok(Explanation { result, moves, tree })
    }
}

fn course(Course { lynched, died }: Course) -> Result<Value> {
    let list = |roles: Vec<Role>| Value::list(roles.into_iter().map(|it| Value::Role(it.into())));
    let night = Value::Truth(died.is_some());
    Value::record([
        ("lynched", list(Vec::from_iter(lynched))?),
        ("died", list(died.unwrap_or_default())?),
        ("night", night),
    ])
}
