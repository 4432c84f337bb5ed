//! `simulate` and `roll`: the same code in a single world, with every roll made at once.

use std::rc::Rc;

use indexmap::IndexMap;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Runner;
use crate::answer::{Shown, Simulation};
use crate::base::limits::Limit;
use crate::base::{Error, Result, limits};
use crate::eval::machine::{CodeId, Fate, Loaded, Machine, Moved, Pause, World};
use crate::eval::ops::order;
use crate::eval::value::{Change, Latent, Value};
use crate::lower::{Finish, LIBRARY, Subject};
use crate::prob::{Number, Weight, choose, common_denominator};
use crate::text::msg;

const DEFAULT_SEED: u64 = 1;
const MOST_TRIALS: i64 = 1_000_000_000;
const TRIALS: Limit = Limit { most: MOST_TRIALS as usize, what: msg!("limit-times") };

/// A `given` that fails this often in a row is too rare to sample.
const MOST_MISSES: usize = 1_000_000;

/// A call that rolled nothing is remembered if it took this many steps.
const STEPS_WORTH_KEEPING: u64 = 100;

struct Frame {
    code: Rc<Loaded>,
    base: usize,
    at: usize,
    /// The call, if it may be worth remembering, with the draws and the steps before it.
    call: Option<((CodeId, Vec<Value>), u64, u64)>,
}

struct Sampler<'m, 'a> {
    machine: &'m mut Machine<'a>,
    random: &'m mut ChaCha8Rng,
    root: CodeId,
    draws: u64,
    unrolled: FxHashMap<(CodeId, Vec<Value>), Value>,
}

impl Runner<'_> {
    pub(super) fn roll(&mut self, subject: &Subject) -> Result<Shown> {
        let value = Sampler::new(&mut self.machine, &mut self.dice, subject, Finish::Settled)?
            .sample(subject)?;
        Ok(self.machine.shown(&value))
    }

    pub(super) fn simulate(&mut self, subject: &Subject, times: &Subject) -> Result<Simulation> {
        let trials = match self.fixed(times, &[], msg!("what-times"))? {
            Value::Number(Number::Small(trials @ 1..=MOST_TRIALS)) => trials.unsigned_abs(),
            Value::Number(trials) if trials > MOST_TRIALS.into() => {
                return Err(TRIALS.passed().at(times.span));
            }
            _ => {
                return Err(Error::mistake(msg!("times-not-whole")).at(times.span));
            }
        };
        let seed = self.settings.seed.unwrap_or(DEFAULT_SEED);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut sampler = Sampler::new(&mut self.machine, &mut random, subject, Finish::Shown)?;
        let mut counts: IndexMap<Value, u64, FxBuildHasher> = IndexMap::default();
        for trial in 0..trials {
            if trial % (1 << 16) == 0 {
                sampler
                    .machine
                    .budget
                    .progress(msg!("progress-simulation", percent = 100 * trial / trials));
            }
            *counts.entry(sampler.sample(subject)?).or_default() += 1;
        }
        counts.sort_by(|a, _, b, _| order(a, b));
        Ok(Simulation {
            trials,
            seed,
            counts: counts
                .iter()
                .map(|(value, count)| (self.machine.shown(value), *count))
                .collect(),
        })
    }
}

impl<'m, 'a> Sampler<'m, 'a> {
    fn new(
        machine: &'m mut Machine<'a>,
        random: &'m mut ChaCha8Rng,
        subject: &Subject,
        finish: Finish,
    ) -> Result<Self> {
        Ok(Self {
            root: machine.root_for(subject, finish, &[])?,
            machine,
            random,
            draws: 0,
            unrolled: FxHashMap::default(),
        })
    }

    fn sample(&mut self, subject: &Subject) -> Result<Value> {
        for _ in 0..MOST_MISSES {
            let mut frames = Vec::new();
            let trial = self.trial(&mut frames).map_err(|error| {
                let places =
                    frames.iter().rev().map(|frame| frame.code.instructions[frame.at].span);
                places.filter(|span| span.source != LIBRARY).take(1).fold(error, Error::at)
            });
            if let Some(value) = trial? {
                return Ok(value);
            }
        }
        let error = Error::mistake(msg!("condition-too-rare"));
        Err(error
            .at(subject.condition.map_or(subject.span, |condition| condition.1))
            .with_hint(msg!("condition-too-rare-hint")))
    }

    /// `None` if a `given` fails.
    fn trial(&mut self, frames: &mut Vec<Frame>) -> Result<Option<Value>> {
        let mut world = World::new(Vec::new(), Weight::ONE);
        self.enter(frames, &mut world, self.root, Vec::new())?;
        while let Some(Frame { code, base, at, .. }) = frames.last() {
            let moved = match self.machine.step(code, *at, *base, &mut world, true) {
                Ok(moved) => moved,
                Err(Pause::Fork(mut alternatives)) => {
                    let (ways, total) = common_denominator(
                        alternatives.iter().map(|alternative| &alternative.weight),
                    );
                    let mut drawn = alternatives.swap_remove(
                        choose(ways.iter().enumerate(), &total, self.random).unwrap_or(0),
                    );
                    (drawn.weight, self.draws) = (Weight::ONE, self.draws + 1);
                    let moved;
                    (world, moved) = self.machine.follow(code, *at, *base, world, drawn)?;
                    moved
                }
                Err(Pause::Needs(node, reach)) => {
                    self.machine.work_out_for_good(node, reach)?;
                    continue;
                }
                Err(Pause::Enter(callee, inputs)) => {
                    match self.enter(frames, &mut world, callee, inputs)? {
                        Some(known) => self.give(frames, &mut world, known)?,
                        None => continue,
                    }
                }
                Err(Pause::Fails(error)) => return Err(error),
            };
            let next = match moved {
                Moved::To(next) => next,
                Moved::Ended(Fate::Excluded | Fate::Lost) => return Ok(None),
                Moved::Ended(Fate::Endless(_)) => {
                    return Err(Error::mistake(msg!("sampled-loop-never-ends")));
                }
                Moved::Returned(value) if frames.len() == 1 => return Ok(Some(value)),
                Moved::Returned(value) => {
                    self.leave(frames, &mut world, &value);
                    let Moved::To(next) = self.give(frames, &mut world, value)? else { continue };
                    next
                }
            };
            if let Some(frame) = frames.last_mut() {
                if let Some(output) = frame.code.instructions[frame.at].output {
                    self.draw(&mut world.registers[frame.base + output])?;
                }
                frame.at = next;
            }
        }
        Ok(None)
    }

    /// Gives the result instead, if it is remembered.
    fn enter(
        &mut self,
        frames: &mut Vec<Frame>,
        world: &mut World,
        callee: CodeId,
        inputs: Vec<Value>,
    ) -> Result<Option<Value>> {
        limits::CALL_DEPTH.check(frames.len())?;
        let (code, base, key) =
            (self.machine.code(callee).clone(), world.registers.len(), (callee, inputs));
        if let Some(known) = Some(&self.unrolled)
            .filter(|unrolled| !unrolled.is_empty())
            .and_then(|unrolled| unrolled.get(&key))
        {
            return Ok(Some(known.clone()));
        }
        code.push_frame(&mut world.registers, key.1.iter().cloned());
        let call = (!key.1.iter().any(Value::is_open))
            .then(|| (key, self.draws, self.machine.budget.spent()));
        frames.push(Frame { code, base, at: 0, call });
        Ok(None)
    }

    fn leave(&mut self, frames: &mut Vec<Frame>, world: &mut World, value: &Value) {
        let Some(frame) = frames.pop() else { return };
        world.registers.truncate(frame.base);
        if let Some((key, draws, steps)) = frame.call
            && draws == self.draws
            && !value.is_open()
            && self.machine.budget.spent() - steps >= STEPS_WORTH_KEEPING
        {
            self.unrolled.insert(key, value.clone());
        }
    }

    fn give(&mut self, frames: &[Frame], world: &mut World, value: Value) -> Result<Moved> {
        let Some(Frame { code, base, at, .. }) = frames.last() else {
            return Ok(Moved::Returned(value));
        };
        self.machine.complete(code, *at, *base, world, value, at + 1)
    }

    /// Makes the rolls in a value that an operation has just given. A deal is left to be seen bit by bit.
    fn draw(&mut self, value: &mut Value) -> Result<()> {
        let mut latents = Vec::new();
        value.visit(&mut |id, latent| {
            latents.extend((!matches!(latent, Latent::Deal(_))).then_some((id, latent)))
        });
        let mut changes: Vec<(_, Change)> = Vec::with_capacity(latents.len());
        for (id, latent) in latents {
            self.draws += 1;
            let change = match latent {
                Latent::Choice(choice) => {
                    let row = choose(
                        choice.rows().iter().map(|row| (&row.0, &row.1)),
                        choice.total(),
                        self.random,
                    );
                    let mut row = row.cloned().unwrap_or_default();
                    self.draw(&mut row)?;
                    Change::Becomes(row)
                }
                Latent::Roll(roll) => Change::Becomes(Value::number(
                    roll.law.sample(self.random, self.machine.budget)?,
                )),
                Latent::Throw(throw) => {
                    Change::Rethrown(id, throw.sample(self.random, self.machine.budget)?.into(), 0)
                }
                Latent::Deal(_) => continue,
            };
            changes.push((id, change));
        }
        if !changes.is_empty() {
            value.rewrite(&mut |id| {
                changes.iter().find(|change| change.0 == id).map(|change| change.1.clone())
            });
        }
        Ok(())
    }
}
