//! Grows the branch list of a walk.

use indexmap::IndexMap;

use super::Worth;
use super::forks::{self, Kind, MOST_WAYS, Way, otherwise};
use crate::base::{Error, Result};
use crate::eval::commands::walk::Walk;
use crate::eval::machine::{CodeId, Machine, Outcome, World, merge};
use crate::eval::ops::{Part, order};
use crate::eval::spread::Spread;
use crate::eval::value::Value;
use crate::lower::{Op, Subject};
use crate::prob::{Branch, Node, Quantity, Ratio, Tree, Weight};
use crate::text::{Lang, Message, msg};

/// After this many forks, all that is left is folded.
const MOST_FORKS: usize = 1_000;

/// Where each frame stands, and what the one world holds.
type State = (Vec<(CodeId, usize)>, Vec<Value>);

struct Grower<'m, 'a> {
    machine: &'m mut Machine<'a>,
    subject: &'m Subject,
    worth: Worth,
    forks: usize,
    states: IndexMap<State, Named>,
}

/// A state that has a fork of its own.
struct Named {
    call: Message,
    /// The call as notation, with a number if another state has the same.
    name: String,
    is_repeated: bool,
}

pub(super) fn grow(
    machine: &mut Machine,
    walk: Walk,
    subject: &Subject,
    worth: Worth,
    depth: usize,
) -> Result<Tree> {
    let mut grower = Grower { machine, subject, worth, forks: 0, states: IndexMap::new() };
    let mut tree =
        grower.tree(Way { label: Message::default(), walk, kind: Kind::Onward }, depth.max(1))?;
    let repeated: Vec<&String> =
        grower.states.values().filter(|state| state.is_repeated).map(|state| &state.name).collect();
    keep_names(&mut tree, &repeated);
    Ok(tree)
}

impl Grower<'_, '_> {
    fn tree(&mut self, way: Way, depth: usize) -> Result<Tree> {
        let Way { mut walk, mut kind, .. } = way;
        loop {
            match kind {
                Kind::Over => return self.ending(walk, depth),
                Kind::Lost => {
                    return Ok(Tree {
                        worth: self.worth_of(&Outcome::lost())?,
                        node: Node::Folded,
                    });
                }
                Kind::Pass { name, amounts } => return self.pass(walk, &name, amounts, depth),
                Kind::Onward | Kind::Otherwise => {}
            }
            let mut ways = self.step(walk)?;
            match ways.pop() {
                Some(only) if ways.is_empty() => (walk, kind) = (only.walk, only.kind),
                last => return self.fork(ways.into_iter().chain(last).collect(), depth),
            }
        }
    }

    fn step(&mut self, walk: Walk) -> Result<Vec<Way>> {
        // A fork before the `given` would have chances that the condition then changes.
        let root = walk.callers.first().unwrap_or(&walk.frame);
        let may_enter = !root.code.instructions[root.at..]
            .iter()
            .any(|instruction| matches!(instruction.op, Op::Require));
        let mut ways = forks::step(walk, may_enter, self.worth == Worth::Mean, self.machine)?;
        if !may_enter && let [_, .., Way { kind: Kind::Lost, .. }] = ways.as_slice() {
            return Err(Error::mistake(msg!("explain-inexact-condition")));
        }
        ways.retain(|way| !way.walk.worlds.is_empty());
        Ok(ways)
    }

    fn fork(&mut self, mut ways: Vec<Way>, depth: usize) -> Result<Tree> {
        self.extend_chain(&mut ways)?;
        self.forks += 1;
        let is_folded = depth == 0 || self.forks > MOST_FORKS;
        let whole = Weight::sum(&ways.iter().map(|way| way.walk.weight()).collect::<Vec<_>>());
        let mut branches = Vec::with_capacity(ways.len());
        for way in ways {
            let (label, chance) =
                (way.label.clone(), Quantity::Exact(way.walk.weight().over(&whole).ratio()));
            let tree = if is_folded {
                Tree { worth: self.worth_of_way(way)?, node: Node::Folded }
            } else {
                self.tree(way, depth - 1)?
            };
            branches.push(Branch { label, chance, tree });
        }
        let worth = total(&branches);
        Ok(Tree {
            worth,
            node: if is_folded {
                Node::Folded
            } else {
                Node::Fork { title: None, name: None, branches }
            },
        })
    }

    /// Makes one fork of `if`, `else if` and `else`.
    fn extend_chain(&mut self, ways: &mut Vec<Way>) -> Result<()> {
        while let Some(Way { walk, kind: Kind::Otherwise, .. }) = ways.last() {
            let mut ahead = walk.clone();
            let more = loop {
                let op = &ahead.frame.instruction().op;
                let decides = matches!(op, Op::JumpIf(..));
                if !matches!(
                    op,
                    Op::JumpIf(..)
                        | Op::Binary(_)
                        | Op::InRange
                        | Op::Not
                        | Op::Field(_)
                        | Op::Index
                        | Op::Test(_)
                        | Op::Builtin(_)
                ) {
                    return Ok(());
                }
                let mut next = self.step(ahead)?;
                match next.pop() {
                    Some(Way { walk, kind: Kind::Onward, .. }) if next.is_empty() && !decides => {
                        ahead = walk
                    }
                    Some(last) if decides => break next.into_iter().chain([last]),
                    _ => return Ok(()),
                }
            };
            ways.pop();
            ways.extend(more);
        }
        Ok(())
    }

    fn pass(
        &mut self,
        walk: Walk,
        name: &Message,
        amounts: Vec<World>,
        depth: usize,
    ) -> Result<Tree> {
        if !amounts.is_empty() {
            let amount = self.mean_of(amounts)?;
            let rest = if depth == 0 {
                self.folded(walk)?
            } else {
                self.pass(walk, name, Vec::new(), depth - usize::from(self.forks == 0))?
            };
            return Ok(Tree {
                worth: rest.worth.as_ref().map(|worth| amount.plus(worth)),
                node: Node::Plus(amount, rest.into()),
            });
        }
        let frames =
            walk.callers.iter().chain([&walk.frame]).map(|frame| (frame.id, frame.at)).collect();
        let state = if let [world] = walk.worlds.as_slice() {
            Some((frames, world.registers.clone()))
        } else {
            None
        };
        if let Some(Named { name, is_repeated, .. }) =
            state.as_ref().and_then(|state| self.states.get_mut(state))
        {
            *is_repeated = true;
            let node = Node::Repeat(name.clone());
            return Ok(Tree { node, ..self.folded(walk)? });
        }
        self.forks += 1;
        if self.forks > MOST_FORKS {
            return self.folded(walk);
        }
        let taken = self.states.values().filter(|known| known.call == *name).count();
        let (call, name) = (name.clone(), name.say(Lang::En));
        let name = if taken == 0 { name } else { format!("{name} #{}", taken + 1) };
        let state = state.filter(|_| depth > 0).map(|state| {
            self.states.insert_full(state, Named { call, name: name.clone(), is_repeated: false }).0
        });
        let mut tree =
            self.tree(Way { label: Message::default(), walk, kind: Kind::Onward }, depth)?;
        match (state, &mut tree.node) {
            (None, _) => {}
            (Some(_), Node::Fork { name: unnamed @ None, .. }) => *unnamed = Some(name),
            (Some(at), _) if !self.states[at].is_repeated => {
                drop(self.states.shift_remove_index(at))
            }
            (Some(_), _) => {
                let branches = vec![Branch {
                    label: msg!("fork-always"),
                    chance: Quantity::Exact(Ratio::ONE),
                    tree: tree.clone(),
                }];
                tree.node = Node::Fork { title: None, name: Some(name), branches };
            }
        }
        Ok(tree)
    }

    /// A fork by value, if there are few.
    fn ending(&mut self, walk: Walk, depth: usize) -> Result<Tree> {
        let typed = self.machine.program.quote(walk.source.unwrap_or(self.subject.span));
        let source = Message::verbatim(&typed);
        let outcome = Outcome { cases: merge(walk.worlds, None, self.machine)?, fates: Vec::new() };
        let (worth, mut values) = (self.worth_of(&outcome)?, self.values(&outcome)?);
        values.sort_by(|a, b| {
            if let (Value::Truth(a), Value::Truth(b)) = (&a.0, &b.0) {
                b.cmp(a)
            } else {
                order(&a.0, &b.0)
            }
        });
        let node = match values.as_slice() {
            [] => Node::Leaf(source),
            [(value, _)] => Node::Leaf(match typed.as_str() {
                "win" => msg!("leaf-win"),
                "lose" => msg!("leaf-lose"),
                _ => self.machine.quote(value),
            }),
            _ if depth == 0 => Node::Folded,
            _ => {
                let title = (self.worth != Worth::Chance).then(|| source.clone());
                let branches = values
                    .into_iter()
                    .map(|(value, chance)| self.value_branch(value, &chance, &source));
                Node::Fork { title, name: None, branches: branches.collect::<Result<_>>()? }
            }
        };
        Ok(Tree { worth, node })
    }

    /// Empty if there are too many.
    fn values(&mut self, outcome: &Outcome) -> Result<Vec<(Value, Weight)>> {
        let mut values: IndexMap<Value, Weight> = IndexMap::new();
        for (weight, part) in Spread::of(outcome, self.subject, self.machine.program)?.parts {
            let rows = match part {
                Part::Value(value) => vec![(value, Weight::ONE)],
                Part::Roll { offset, factor, law }
                    if law.abilities().chances
                        && law
                            .bounds()
                            .finite()
                            .is_some_and(|(low, high)| high - low < MOST_WAYS as i64) =>
                {
                    law.table(self.machine.budget)?
                        .chances()
                        .map(|(whole, chance)| {
                            (Value::Number(&offset + &(&factor * &whole.into())), chance)
                        })
                        .collect()
                }
                Part::Roll { .. } => return Ok(Vec::new()),
            };
            rows.into_iter().for_each(|(value, chance)| {
                values.entry(value).or_insert(Weight::ZERO).add(&weight.times(&chance))
            });
        }
        Ok(if values.len() > MOST_WAYS { Vec::new() } else { values.into_iter().collect() })
    }

    fn value_branch(&mut self, value: Value, chance: &Weight, source: &Message) -> Result<Branch> {
        let quoted = self.machine.quote(&value);
        let label = match &value {
            Value::Truth(true) => source.clone(),
            Value::Truth(false) => otherwise(),
            _ => quoted.clone(),
        };
        let worth = self.worth_of(&Outcome {
            cases: vec![World::new(vec![value], Weight::ONE)],
            fates: Vec::new(),
        })?;
        Ok(Branch {
            label,
            chance: Quantity::Exact(chance.ratio()),
            tree: Tree { worth, node: Node::Leaf(quoted) },
        })
    }

    fn folded(&mut self, walk: Walk) -> Result<Tree> {
        let outcome = walk.finish(self.machine)?;
        Ok(Tree { worth: self.worth_of(&outcome)?, node: Node::Folded })
    }

    fn worth_of_way(&mut self, way: Way) -> Result<Option<Quantity>> {
        match way.kind {
            Kind::Over => self.worth_of(&Outcome { cases: way.walk.worlds, fates: Vec::new() }),
            Kind::Lost => self.worth_of(&Outcome::lost()),
            Kind::Pass { amounts, .. } if !amounts.is_empty() => {
                let amount = self.mean_of(amounts)?;
                Ok(self.folded(way.walk)?.worth.map(|worth| worth.plus(&amount)))
            }
            _ => Ok(self.folded(way.walk)?.worth),
        }
    }

    fn worth_of(&mut self, outcome: &Outcome) -> Result<Option<Quantity>> {
        let spread = Spread::of(outcome, self.subject, self.machine.program)?;
        Ok(match self.worth {
            Worth::Chance => Some(spread.chance()),
            Worth::Mean => Some(spread.moments(self.machine)?.0),
            Worth::None => None,
        })
    }

    fn mean_of(&mut self, amounts: Vec<World>) -> Result<Quantity> {
        let (whole, mut parts) =
            (Weight::sum(amounts.iter().map(|world| &world.weight)), Vec::new());
        for world in amounts {
            let share = world.weight.over(&whole);
            parts.extend(
                self.machine
                    .parts(world.last(), true)?
                    .into_iter()
                    .map(|(weight, part)| (share.times(&weight), part)),
            );
        }
        Ok(Spread::whole(parts).moments(self.machine)?.0)
    }
}

fn total(branches: &[Branch]) -> Option<Quantity> {
    branches.iter().try_fold(Quantity::Exact(Ratio::ZERO), |sum, branch| {
        Some(sum.plus(&branch.chance.times(branch.tree.worth.as_ref()?)))
    })
}

fn keep_names(tree: &mut Tree, repeated: &[&String]) {
    match &mut tree.node {
        Node::Fork { name, branches, .. } => {
            name.take_if(|name| !repeated.contains(&&*name));
            branches.iter_mut().for_each(|branch| keep_names(&mut branch.tree, repeated));
        }
        Node::Plus(_, rest) => keep_names(rest, repeated),
        _ => {}
    }
}
