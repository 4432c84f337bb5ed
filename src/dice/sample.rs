//! Really rolling the dice.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::die::Shape;
use super::hand::Stack;
use super::stage::Stage;
use super::{Face, Faces, Hand, Source, Throw};
use crate::base::{Budget, Result, limits};
use crate::prob::{Nat, Number, choose};

impl Throw {
    /// One outcome of a throw that nothing is known of.
    pub fn sample(&self, random: &mut impl Rng, budget: &Budget) -> Result<Throw> {
        self.sources
            .iter()
            .map(|source| source.sample(random, budget))
            .collect::<Result<_>>()
            .map(Throw::of)
    }
}

impl Source {
    fn sample(&self, random: &mut impl Rng, budget: &Budget) -> Result<Source> {
        let groups = match self {
            Source::Settled(_) | Source::Shuffled(_, Some(_)) => return Ok(self.clone()),
            Source::Shuffled(deck, None) => {
                let kinds = deck.sets().enumerate();
                let mut order: Vec<usize> =
                    kinds.flat_map(|(kind, set)| std::iter::repeat_n(kind, set.1)).collect();
                budget.spend(order.len())?;
                order.shuffle(random);
                return Ok(Source::Shuffled(deck.clone(), Some(order.into())));
            }
            Source::Drawn { deck, count } => {
                let mut cards: Vec<&Face> = deck.dice().collect();
                budget.spend(cards.len())?;
                let drawn = (0..*count).map(|_| {
                    cards.swap_remove(random.random_range(0..cards.len() as u64) as usize).clone()
                });
                return Ok(Source::Settled(Hand::of(drawn)));
            }
            Source::Rolled(groups) => groups,
        };
        let mut stacks = Vec::new();
        for group in groups {
            for _ in 0..group.count {
                budget.spend(1)?;
                let mut add =
                    |face| stacks.push(Stack { face, plain: group.die.plain.clone(), count: 1 });
                match &group.die.shape {
                    Shape::Finite(faces) => face(faces, random).into_iter().for_each(add),
                    Shape::Exploding(stages) => {
                        run(stages, random, budget)?.into_iter().cloned().for_each(add)
                    }
                    Shape::Endless(_, Some(stages)) => {
                        let throws =
                            run(stages, random, budget)?.into_iter().filter_map(Face::number);
                        add(Face::Number(throws.fold(Number::ZERO, |sum, throw| &sum + throw)));
                    }
                    Shape::Endless(law, None) => add(law.sample(random, budget)?.into()),
                }
            }
        }
        Ok(Source::Settled(Hand::new(stacks)))
    }
}

fn face(faces: &Faces, random: &mut impl Rng) -> Option<Face> {
    let sides = faces.ways();
    if *faces.total() == Nat::from(sides.len()) {
        return Some(sides[random.random_range(0..sides.len() as u64) as usize].0.clone());
    }
    choose(sides.iter().map(|(face, ways)| (face, ways)), faces.total(), random).cloned()
}

fn run<'a>(stages: &'a [Stage], random: &mut impl Rng, budget: &Budget) -> Result<Vec<&'a Face>> {
    let (mut faces, mut next) = (Vec::new(), Some(0));
    while let Some(stage) = next.map(|next| &stages[next]) {
        budget.spend(1 + stage.sides.len() / 8)?;
        limits::POOL_DICE.check(faces.len())?;
        let side = choose(stage.sides.iter().map(|side| (side, &side.ways)), &stage.total, random);
        faces.extend(side.map(|side| &side.face));
        next = side.and_then(|side| side.next);
    }
    Ok(faces)
}
