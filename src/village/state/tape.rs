//! Lets a phase be written as if it were played once. It is run again for each way that its draws
//! and decisions can fall, and the tape feeds each run the next sequence of them.

use super::CountedSeats;
use crate::base::Result;
use crate::prob::{Nat, Ratio};
use crate::village::rules::Seat;

#[derive(Default)]
pub struct Tape {
    forks: Vec<Fork>,
    /// The options of all the forks, end to end.
    options: Vec<(usize, u32)>,
    /// How many forks this run has passed.
    passed: usize,
}

struct Fork {
    first: usize,
    taken: usize,
    end: usize,
    /// The sum of its options' weights, or zero if it is no matter of chance.
    total: u64,
}

/// A numerator and a denominator, not reduced.
#[derive(PartialEq, Eq, Hash)]
pub enum Chance {
    Small(u64, u64),
    Large(Box<(Nat, Nat)>),
}

impl Chance {
    pub fn parts(&self) -> (Nat, Nat) {
        match self {
            Self::Small(part, whole) => ((*part).into(), (*whole).into()),
            Self::Large(parts) => (**parts).clone(),
        }
    }

    pub fn ratio(&self) -> Ratio {
        if let Self::Small(1, 1) = self {
            return Ratio::ONE;
        }
        let (part, whole) = self.parts();
        Ratio::from_parts(part.into(), whole)
    }
}

/// The options of one fork, each with its weight.
pub struct Options<'a>(&'a mut Vec<(usize, u32)>);

impl Options<'_> {
    #[inline]
    pub fn add(&mut self, value: usize, weight: u32) {
        if weight > 0 {
            self.0.push((value, weight));
        }
    }
}

/// Stands among the places of bands for no seat at all.
const NOBODY: usize = usize::MAX;

impl Tape {
    /// One of the options by chance, or None if there are none. They are listed only on the first visit.
    #[inline]
    pub fn draw(&mut self, list: impl FnOnce(&mut Options) -> Result<()>) -> Result<Option<usize>> {
        if self.passed == self.forks.len() {
            let first = self.options.len();
            list(&mut Options(&mut self.options))?;
            let total = self.options[first..].iter().map(|it| u64::from(it.1)).sum();
            self.forks.push(Fork { first, taken: first, end: self.options.len(), total });
        }
        let fork = &self.forks[self.passed];
        self.passed += 1;
        Ok((fork.taken < fork.end).then(|| self.options[fork.taken].0))
    }

    /// One of the items, evenly.
    pub fn draw_among<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.pick(items, true)
    }

    /// Each of the items in turn, as somebody's decision. It leaves the run's chance as it is.
    pub fn decide<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.pick(items, false)
    }

    fn pick<T: Copy>(&mut self, items: &[T], by_chance: bool) -> Option<T> {
        if items.len() < 2 {
            return items.first().copied();
        }
        if self.passed == self.forks.len() {
            let (first, total) = (self.options.len(), items.len() as u64 * u64::from(by_chance));
            self.options.extend((0..items.len()).map(|at| (at, 1)));
            self.forks.push(Fork { first, taken: first, end: self.options.len(), total });
        }
        self.passed += 1;
        Some(items[self.options[self.forks[self.passed - 1].taken].0])
    }

    /// One seat of the bands that `list` gives, evenly. If it says so, nobody is one more option.
    #[inline]
    pub fn draw_seat<P: IntoIterator<Item = usize>>(
        &mut self,
        seats: &mut CountedSeats,
        list: impl FnOnce(&CountedSeats) -> Result<(P, bool)>,
    ) -> Result<Option<Seat>> {
        let band = self.draw(|options| {
            let (places, or_nobody) = list(seats)?;
            places.into_iter().for_each(|at| options.add(at, seats.bands[at].count));
            options.add(NOBODY, or_nobody.into());
            Ok(())
        })?;
        Ok(band.filter(|&at| at != NOBODY).map(|at| seats.take_one(at)))
    }

    /// Whether such a draw is `seat`, given that it is none of `ruled_out`.
    pub fn draw_hit<P: IntoIterator<Item = usize>>(
        &mut self,
        seats: &CountedSeats,
        (seat, ruled_out): (Seat, &[Seat]),
        list: impl FnOnce(&CountedSeats) -> Result<(P, bool)>,
    ) -> Result<bool> {
        let drawn = self.draw(|options| {
            let (places, or_nobody) = list(seats)?;
            let mut weights = [u32::from(or_nobody), 0];
            for at in places.into_iter().filter(|at| !ruled_out.contains(at)) {
                weights[usize::from(at == seat)] += seats.bands[at].count;
            }
            options.add(NOBODY, weights[0]);
            options.add(seat, weights[1]);
            Ok(())
        })?;
        Ok(drawn == Some(seat))
    }

    /// The chance of this run's draws.
    pub fn chance(&self) -> Chance {
        let draws = self.forks.iter().filter(|fork| fork.end - fork.first > 1 && fork.total > 0);
        let draws = draws.map(|draw| (u64::from(self.options[draw.taken].1), draw.total));
        let small = draws.clone().try_fold((1u64, 1u64), |(part, whole), (weight, total)| {
            Some((part.checked_mul(weight)?, whole.checked_mul(total)?))
        });
        small.map(|(part, whole)| Chance::Small(part, whole)).unwrap_or_else(|| {
            let times = |(part, whole), (weight, total)| (part * weight, whole * total);
            Chance::Large(Box::new(draws.fold((Nat::ONE, Nat::ONE), times)))
        })
    }

    /// Prepares the next run. After the last one it returns false and the tape is blank again.
    pub fn advance(&mut self) -> bool {
        self.passed = 0;
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.end {
                return true;
            }
            self.options.truncate(fork.first);
            self.forks.pop();
        }
        false
    }
}
