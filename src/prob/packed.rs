//! Polynomials of big whole numbers, packed side by side so that they add and scale as one number.

use dashu_base::BitTest;
use dashu_int::{DoubleWord, Word};

use super::Nat;

/// No coefficient may ever pass the bound that the width was chosen for, or it spills into the next.
#[derive(Clone, Debug)]
pub struct Packed {
    low: i64,
    width: usize,
    words: Vec<Word>,
}

impl Packed {
    /// The zero polynomial, with room for coefficients up to `bound`.
    pub fn zero(bound: &Nat) -> Self {
        Self {
            low: 0,
            width: bound.bit_len().div_ceil(Word::BITS as usize).max(1),
            words: Vec::new(),
        }
    }

    pub fn zero_like(&self) -> Self {
        Self { low: 0, width: self.width, words: Vec::new() }
    }

    pub fn of(low: i64, coefficients: &[Nat], bound: &Nat) -> Self {
        let mut packed = Self { low, ..Self::zero(bound) };
        packed.words = vec![0; coefficients.len() * packed.width];
        for (slot, coefficient) in packed.words.chunks_mut(packed.width).zip(coefficients) {
            slot[..coefficient.as_words().len()].copy_from_slice(coefficient.as_words());
        }
        packed
    }

    /// Its length in machine words, which is what one pass over it costs.
    pub fn cost(&self) -> usize {
        self.words.len()
    }

    pub fn low(&self) -> i64 {
        self.low
    }

    pub fn coefficients(&self) -> Vec<Nat> {
        self.words.chunks(self.width).map(Nat::from_words).collect()
    }

    /// Adds `amount` times z to the `power`.
    pub fn add_term(&mut self, power: i64, amount: &Nat) {
        let mut one = Self { low: 0, width: self.width, words: vec![0; self.width] };
        one.words[0] = 1;
        self.add_product(&one, amount, power, i64::MAX);
    }

    /// Adds `other` times `factor` times z to the `shift`, leaving out powers above `limit`.
    pub fn add_product(&mut self, other: &Packed, factor: &Nat, shift: i64, limit: i64) {
        let low = other.low + shift;
        let room = usize::try_from(limit.saturating_sub(low).saturating_add(1).max(0))
            .unwrap_or(usize::MAX);
        let length = other.words.len().min(room.saturating_mul(self.width));
        if length == 0 || factor.is_zero() {
            return;
        }
        let start = self.make_room(low, length);
        let target = &mut self.words[start..start + length];
        for (place, &digit) in factor.as_words().iter().enumerate().take(length) {
            let mut carry: DoubleWord = 0;
            for (sum, &word) in target[place..].iter_mut().zip(&other.words) {
                carry += DoubleWord::from(word) * DoubleWord::from(digit) + DoubleWord::from(*sum);
                *sum = carry as Word;
                carry >>= Word::BITS;
            }
        }
    }

    /// The whole product, by one big multiplication.
    pub fn times(&self, other: &Packed) -> Packed {
        let product = Nat::from_words(&self.words) * Nat::from_words(&other.words);
        let mut words = product.as_words().to_vec();
        words.resize(words.len().next_multiple_of(self.width), 0);
        Packed { low: self.low + other.low, width: self.width, words }
    }

    /// Multiplies by `z + z^2 + ... + z^length` in two passes, however long the run is.
    pub fn times_run(&self, length: usize) -> Packed {
        let (width, source) = (self.width, &self.words);
        if source.is_empty() {
            return self.clone();
        }
        let mut words = vec![0; source.len() + (length - 1) * width];
        let mut carry: i128 = 0;
        for at in 0..words.len() {
            let word_at = |words: &[Word], back: usize| {
                at.checked_sub(back)
                    .and_then(|at| words.get(at))
                    .map_or(0, |&word| i128::from(word))
            };
            carry += word_at(&words, width) + word_at(source, 0) - word_at(source, length * width);
            words[at] = carry as Word;
            carry >>= Word::BITS;
        }
        Packed { low: self.low + 1, width, words }
    }

    /// Grows to hold `length` words from the power `low` on, and gives where they start.
    fn make_room(&mut self, low: i64, length: usize) -> usize {
        if self.words.is_empty() {
            self.low = low;
        } else if low < self.low {
            let missing = (self.low - low) as usize * self.width;
            self.words.splice(0..0, std::iter::repeat_n(0, missing));
            self.low = low;
        }
        let start = (low - self.low) as usize * self.width;
        if self.words.len() < start + length {
            self.words.resize(start + length, 0);
        }
        start
    }
}
