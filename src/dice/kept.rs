//! The sum of the highest few of many equal dice.
//!
//! Take each face in turn as the lowest one kept. If `j` dice beat it, the kept sum is that face times the
//! number kept, plus how far each of those `j` dice beats it, and these margins are independent.

use dashu_base::BitTest;

use crate::base::{Budget, Result};
use crate::prob::{
    Abilities, Bounds, Int, Law, Moments, Nat, Packed, Ratio, Recipe, Table, binomial, make_room,
};

struct KeptSum {
    die: Table,
    count: usize,
    kept: usize,
}

/// `kept` is at least one and at most `count`.
pub fn highest(die: Table, count: usize, kept: usize) -> Result<Law> {
    let bounds = Bounds::between(die.low(), die.high()).scaled(kept as i64);
    make_room(0, die.total().bit_len().saturating_mul(count), &Budget::default())?;
    Law::from_recipe(bounds, Abilities::ALL, 0, KeptSum { die, count, kept })
}

impl KeptSum {
    /// For `j` from `kept - 1` down to 0: the ways to choose `j` dice that beat a face, and for the others to
    /// make it the lowest face kept.
    fn ways(&self, at: &Nat, below: &Nat) -> impl Iterator<Item = Nat> {
        let (count, dropped) = (self.count, self.count - self.kept);
        let (at, at_most) = (at.clone(), at + below);
        let mut others = at_most.pow(dropped);
        let mut too_many_below = below.pow(dropped + 1);
        let mut choices = binomial(count, self.kept - 1);
        (dropped + 1..=count).map(move |rest| {
            others = &others * &at_most - &too_many_below;
            too_many_below = &too_many_below * &at * rest / (rest - dropped);
            let ways = &others * &choices;
            choices = &choices * (count - rest) / (rest + 1);
            ways
        })
    }

    /// Each face with its ways and the ways of all below it.
    fn thresholds(&self) -> impl Iterator<Item = (i64, &Nat, Nat)> {
        let mut below = Nat::ZERO;
        self.die.entries().map(move |(face, ways)| {
            below += ways;
            (face, ways, &below - ways)
        })
    }

    /// Multiplies by the margins over `face`, up to `room`.
    fn with_margin(&self, sum: &Packed, face: i64, room: i64, budget: &Budget) -> Result<Packed> {
        let margins = self.die.within(face + 1, face.saturating_add(room));
        let mut product = sum.zero_like();
        let mut entries = margins.entries().peekable();
        while let Some((start, ways)) = entries.next() {
            budget.spend(1 + sum.cost() / 8)?;
            let mut length = 1;
            while entries.next_if(|next| *next == (start + length, ways)).is_some() {
                length += 1;
            }
            let run = if length > 1 { &sum.times_run(length as usize) } else { sum };
            product.add_product(run, ways, start - face - i64::from(length > 1), room);
        }
        Ok(product)
    }
}

impl Recipe for KeptSum {
    fn head(&self, limit: i64, budget: &Budget) -> Result<Table> {
        let (total, kept) = (self.die.total().pow(self.count), self.kept as i64);
        make_room(Table::length(self.die.low() * kept, limit)?, total.bit_len(), budget)?;
        let mut head = Packed::zero(&total);
        for (face, at, below) in self.thresholds().take_while(|(face, ..)| face * kept <= limit) {
            let mut sum = head.zero_like();
            // Nothing beats the top face, so only its last term counts.
            let skipped = if face == self.die.high() { self.kept - 1 } else { 0 };
            for ways in self.ways(at, &below).skip(skipped) {
                budget.spend(1 + total.bit_len() / 64)?;
                if sum.cost() > 0 {
                    sum = self.with_margin(&sum, face, limit - face * kept, budget)?;
                }
                sum.add_term(0, &ways);
            }
            head.add_product(&sum, &Nat::ONE, face * kept, limit);
        }
        Ok(Table::new(head.low(), head.coefficients(), total))
    }

    fn moments(&self, budget: &Budget) -> Result<Moments> {
        let term =
            |value: i64, ways: &Nat| [0, 1, 2].map(|power| Int::from(value).pow(power) * ways);
        let mut above = [Int::ZERO, Int::ZERO, Int::ZERO];
        self.die.entries().for_each(|(face, ways)| {
            above.iter_mut().zip(term(face, ways)).for_each(|(sum, own)| *sum += own)
        });
        let (mut first, mut second) = (Int::ZERO, Int::ZERO);
        for (face, at, below) in self.thresholds() {
            above.iter_mut().zip(term(face, at)).for_each(|(sum, own)| *sum -= own);
            let margin = convolved(&above, &term(-face, &Nat::ONE));
            let mut sums = [Int::ZERO, Int::ZERO, Int::ZERO];
            for ways in self.ways(at, &below) {
                budget.spend(10 + ways.bit_len() / 16)?;
                sums = convolved(&sums, &margin);
                sums[0] += ways;
            }
            let [_, own_first, own_second] =
                convolved(&sums, &term(face * self.kept as i64, &Nat::ONE));
            (first, second) = (first + own_first, second + own_second);
        }
        let total = self.die.total().pow(self.count);
        Ok(Moments::from_power_sums(
            Ratio::from_parts(first, total.clone()),
            Ratio::from_parts(second, total),
        ))
    }
}

/// The sums of ways, of ways times value and of ways times its square, for a sum of two values.
fn convolved([a0, a1, a2]: &[Int; 3], [b0, b1, b2]: &[Int; 3]) -> [Int; 3] {
    [a0 * b0, a1 * b0 + a0 * b1, a2 * b0 + a1 * b1 * 2 + a0 * b2]
}
