//! Top-level statements, and the answers that they give.

mod assert;
mod explain;
mod notes;
mod sample;
mod shown;
mod table;
mod walk;

use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::machine::{Defined, Machine};
use super::spread::Spread;
use super::value::Value;
use super::{Event, Settings};
use crate::answer::{Answer, Body, Cell, Heading, Shown};
use crate::base::{Error, ErrorKind, Result, Span};
use crate::lower::{Command, CommandKind, Finish, Flavour, Item, LetId, Subject, Variable};
use crate::syntax::ast::Question;
use crate::text::{Message, msg};

pub struct Runner<'a> {
    pub machine: Machine<'a>,
    pub settings: Settings,
    /// For `roll`.
    pub dice: ChaCha8Rng,
    pub sink: &'a mut dyn FnMut(Event) -> Result<()>,
    pub warned: FxHashSet<(Message, Vec<(Span, Message)>)>,
}

impl Runner<'_> {
    pub fn run(&mut self, command: &Command) -> Result<()> {
        self.machine.start_statement();
        let event = self.event(command);
        let warnings = std::mem::take(&mut self.machine.asides.warnings);
        self.warn(warnings.into_iter().map(|warning| warning.at(command.span)).collect())?;
        let stopped = self.machine.asides.stopped.take();
        match (event, stopped) {
            (Ok(event), None) => event.map_or(Ok(()), &mut self.sink),
            (Ok(Some(answer @ Event::Answer(_))), Some(cause)) => {
                (self.sink)(answer).and(Err(cause))
            }
            (_, Some(error)) | (Err(error), None) => Err(error),
        }
        .map_err(|error| error.at(command.span))
    }

    /// Each warning is given once, however often its cause is met.
    pub fn warn(&mut self, warnings: Vec<Error>) -> Result<()> {
        for warning in warnings {
            if self.warned.insert((warning.message.clone(), warning.places.clone())) {
                (self.sink)(Event::Warning(warning))?;
            }
        }
        Ok(())
    }

    fn event(&mut self, command: &Command) -> Result<Option<Event>> {
        let whole = |machine: &Machine| Heading {
            caption: None,
            expression: machine.program.quote(command.span),
        };
        let (heading, body, items) = match &command.kind {
            CommandKind::Let(name) => return self.define(*name).map(|()| None),
            CommandKind::Assert(assert) => return self.assert(assert).map(Some),
            _ if self.settings.asserts_only => return Ok(None),
            CommandKind::Table(ranges, columns) => {
                (whole(&self.machine), self.table(ranges, columns)?, &columns[..])
            }
            CommandKind::Compare(items) => {
                let cells = items
                    .iter()
                    .map(|item| Ok((item.heading.clone(), self.cell(&item.subject, &[])?)))
                    .collect::<Result<_>>()?;
                (whole(&self.machine), Body::Comparison(cells), &items[..])
            }
            CommandKind::Show(item) => alone(
                item,
                match self.cell(&item.subject, &[])? {
                    Cell::Value(value) => Body::Value(value),
                    Cell::Distribution(distribution) => Body::Distribution(distribution),
                },
            ),
            CommandKind::Explain(item) => alone(item, self.explain(&item.subject)?),
            CommandKind::Simulate { item, times } => {
                alone(item, Body::Simulation(self.simulate(&item.subject, times)?))
            }
            CommandKind::Roll(item) => alone(item, Body::Roll(self.roll(&item.subject)?)),
            CommandKind::Ask(question, item) => {
                let village = self.fixed(&item.subject, &[], msg!("what-who-village"))?;
                let body = match question {
                    Question::Who => self.machine.who(&village).map(Body::Who),
                    Question::Views => self.machine.views(&village),
                    _ => self.machine.counsel(*question, &village, self.settings, &mut |advice| {
                        let (heading, body) = (item.heading.clone(), Body::Advice(advice.clone()));
                        let draft = Answer { span: command.span, heading, body, notes: Vec::new() };
                        // Whatever makes this fail will also stop the answer itself.
                        (self.sink)(Event::Draft(draft.into())).unwrap_or_default();
                    }),
                };
                alone(item, body.map_err(|error| error.at(item.subject.span))?)
            }
        };
        let notes = self.notes(items.iter().map(|item| &item.subject), Some(&body));
        let notes = crate::village::gather_notes(&notes);
        Ok(Some(Event::Answer(Answer { span: command.span, heading, body, notes }.into())))
    }

    /// A name that does not roll is worked out once, here. One that rolls is left to each query that reaches it.
    fn define(&mut self, name: LetId) -> Result<()> {
        let definition = self.machine.program.definition(name);
        let subject = Subject { condition: None, body: definition.function, span: definition.span };
        let is_random = |name| self.machine.is_random(name);
        // This refuses a name that is used before its definition has run.
        self.machine.program.captures(subject.body, &is_random, subject.span)?;
        let reads_random = self
            .machine
            .program
            .lets_read(subject.body)
            .any(|name| self.machine.is_random(name) == Some(true));
        let found = if reads_random {
            None
        } else {
            self.machine
                .unless_it_rolls(|machine| machine.evaluate(&subject, Finish::Settled, &[]))?
        };
        let defined = match found.as_ref().and_then(Spread::only) {
            Some(value) => {
                Defined::Fixed(value.clone(), self.notes([&subject].into_iter(), None).into())
            }
            None => Defined::Random,
        };
        let missing = (name.0 + 1).saturating_sub(self.machine.lets.len());
        self.machine.lets.extend(vec![None; missing]);
        self.machine.lets[name.0] = Some(defined);
        Ok(())
    }

    /// `variables` are those of the command's own loops.
    fn cell(&mut self, subject: &Subject, variables: &[Value]) -> Result<Cell> {
        let flavour = self.machine.program.flavour(subject.body);
        self.machine.refined(|machine| {
            machine.evaluate(subject, Finish::Shown, variables)?.cell(flavour, machine)
        })
    }

    /// `what` names the thing that must not be random.
    fn fixed(&mut self, subject: &Subject, variables: &[Value], what: Message) -> Result<Value> {
        let spread = self
            .machine
            .refined(|machine| machine.evaluate(subject, Finish::Settled, variables))?;
        spread.only().cloned().ok_or_else(|| {
            Error::new(ErrorKind::Mistake, msg!("must-not-be-random", what = what)).at(subject.span)
        })
    }
}

fn alone(item: &Item, body: Body) -> (Heading, Body, &[Item]) {
    (item.heading.clone(), body, std::slice::from_ref(item))
}

impl Machine<'_> {
    fn inputs_of(&self, subject: &Subject, variables: &[Value]) -> Vec<Value> {
        let value = |variable| {
            if let Variable::Local(_, register) = variable {
                variables.get(register).cloned()
            } else {
                None
            }
        };
        self.program
            .captured_locals(subject.functions())
            .into_iter()
            .map(|variable| value(variable).unwrap_or_default())
            .collect()
    }

    fn evaluate(
        &mut self,
        subject: &Subject,
        finish: Finish,
        variables: &[Value],
    ) -> Result<Spread> {
        let inputs = self.inputs_of(subject, variables);
        let root = self.root_for(subject, finish, &inputs)?;
        let outcome = self.outcome_now(root, inputs.clone())?;
        self.spread(&outcome, subject, &inputs)
    }
}

impl Spread {
    fn cell(&self, flavour: Flavour, machine: &mut Machine) -> Result<Cell> {
        let Some(value) = self.only() else {
            return self.distribution(machine).map(Cell::Distribution);
        };
        Ok(Cell::Value(match (machine.shown(value), flavour) {
            (Shown::Number(chance), Flavour::Chance) => Shown::Chance(chance),
            (Shown::Number(chance), Flavour::TownChance) => Shown::TownChance(chance),
            (shown, _) => shown,
        }))
    }
}
