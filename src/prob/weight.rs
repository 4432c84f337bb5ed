//! Chances that are not kept in lowest terms, since a gcd costs far more than a sum or a product.

use dashu_base::{BitTest, EstimatedLog2, Gcd};
use rand::{Rng, RngExt};

use super::{Int, Nat, Ratio};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Weight {
    pub ways: Nat,
    pub total: Nat,
}

impl Weight {
    pub const ZERO: Weight = Weight { ways: Nat::ZERO, total: Nat::ONE };
    pub const ONE: Weight = Weight { ways: Nat::ONE, total: Nat::ONE };

    pub fn new(ways: impl Into<Nat>, total: impl Into<Nat>) -> Self {
        Self { ways: ways.into(), total: total.into() }
    }

    pub fn is_zero(&self) -> bool {
        self.ways.is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.ways == self.total
    }

    pub fn ratio(&self) -> Ratio {
        Ratio::from_parts(Int::from(self.ways.clone()), self.total.clone())
    }

    pub fn times(&self, other: &Weight) -> Weight {
        if self.total.is_one() && self.ways.is_one() {
            return other.clone();
        }
        Weight { ways: &self.ways * &other.ways, total: &self.total * &other.total }
    }

    /// This weight as a share of `whole`, which is not zero.
    pub fn over(&self, whole: &Weight) -> Weight {
        Weight { ways: &self.ways * &whole.total, total: &self.total * &whole.ways }.reduced()
    }

    pub fn add(&mut self, other: &Weight) {
        if self.total == other.total {
            self.ways += &other.ways;
        } else if self.is_zero() {
            self.clone_from(other);
        } else {
            let shared = gcd(&self.total, &other.total);
            let scale = &other.total / &shared;
            self.ways = &self.ways * &scale + &other.ways * (&self.total / shared);
            self.total *= scale;
        }
    }

    /// One less this weight, which is at most one.
    pub fn rest(&self) -> Weight {
        Weight { ways: &self.total - &self.ways, total: self.total.clone() }
    }

    pub fn reduced(self) -> Weight {
        let shared = gcd(&self.ways, &self.total);
        Weight { ways: self.ways / &shared, total: self.total / shared }
    }

    /// An estimate, only for deciding what is worth more work.
    pub fn log2(&self) -> f32 {
        self.ways.log2_est() - self.total.log2_est()
    }

    /// The length of the longer number in machine words, which is what arithmetic on it costs.
    pub fn cost(&self) -> usize {
        1 + self.total.bit_len() / 64
    }

    pub fn sum<'a>(weights: impl IntoIterator<Item = &'a Weight>) -> Weight {
        let mut sum = Weight::ZERO;
        weights.into_iter().for_each(|weight| sum.add(weight));
        sum
    }
}

/// A number below `bound`, drawn evenly.
fn random_below(bound: &Nat, random: &mut impl Rng) -> Nat {
    if let Ok(small) = u64::try_from(bound) {
        return random.random_range(0..small).into();
    }
    loop {
        let mut bytes = vec![0; bound.bit_len().div_ceil(8)];
        random.fill_bytes(&mut bytes);
        let drawn = Nat::from_le_bytes(&bytes) >> (bytes.len() * 8 - bound.bit_len());
        if drawn < *bound {
            return drawn;
        }
    }
}

/// One of the choices, by its ways out of `total`. `None` if they fall short and the rest is drawn.
pub fn choose<'a, T>(
    choices: impl Iterator<Item = (T, &'a Nat)>,
    total: &Nat,
    random: &mut impl Rng,
) -> Option<T> {
    let mut left = random_below(total, random);
    for (choice, ways) in choices {
        if left < *ways {
            return Some(choice);
        }
        left -= ways;
    }
    None
}

/// The sign is dropped: a weight is never negative.
impl From<Ratio> for Weight {
    fn from(ratio: Ratio) -> Self {
        let (ways, total) = ratio.into_parts();
        Weight { ways: ways.into_parts().1, total }
    }
}

pub fn gcd(a: &Nat, b: &Nat) -> Nat {
    if a.is_zero() || b.is_zero() { a + b } else { a.gcd(b) }
}

pub fn lcm(a: &Nat, b: &Nat) -> Nat {
    if a == b || b.is_one() { a.clone() } else { a * (b / gcd(a, b)) }
}

/// The weights as whole numbers over one total.
pub fn common_denominator<'a>(
    weights: impl Iterator<Item = &'a Weight> + Clone,
) -> (Vec<Nat>, Nat) {
    let mut total = Nat::ONE;
    let mut last = None;
    for weight in weights.clone() {
        if last != Some(&weight.total) {
            total = lcm(&total, &weight.total);
            last = Some(&weight.total);
        }
    }
    let scaled = |weight: &Weight| {
        if weight.total == total {
            weight.ways.clone()
        } else {
            &weight.ways * (&total / &weight.total)
        }
    };
    (weights.map(scaled).collect(), total)
}

/// Divides the ways and their total by all that they have in common.
pub fn reduce(ways: &mut [Nat], total: &mut Nat) {
    let mut shared = total.clone();
    // The last of a series is the likeliest to share nothing with the total.
    for way in ways.iter().rev() {
        shared = gcd(&shared, way);
        if shared.is_one() {
            return;
        }
    }
    ways.iter_mut().for_each(|way| *way /= &shared);
    *total /= shared;
}
