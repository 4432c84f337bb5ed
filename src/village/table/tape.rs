//! Lets a piece of the game be written as if it were played once. It is run again for each way that
//! its draws can fall, and the tape feeds each run the next sequence of draws.

use super::Table;
use crate::base::Result;
use crate::prob::Nat;

#[derive(Default)]
pub struct Tape {
    draws: Vec<Draw>,
    /// The options of all the draws, end to end.
    options: Vec<Entry>,
    /// How many draws this run has made.
    made: usize,
}

struct Draw {
    first: usize,
    taken: usize,
    end: usize,
    total: u64,
}

struct Entry {
    value: usize,
    weight: u32,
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
}

pub struct Options<'a>(&'a mut Vec<Entry>);

impl Options<'_> {
    pub fn add(&mut self, value: usize, weight: u32) {
        if weight > 0 {
            self.0.push(Entry { value, weight });
        }
    }

    /// Each seat at these places is as likely as another.
    pub fn add_seats(&mut self, table: &Table, places: impl IntoIterator<Item = usize>) {
        places.into_iter().for_each(|at| self.add(at, table.bands[at].count));
    }
}

impl Tape {
    /// One of the options, or None if there are none. They are listed only on the first visit.
    pub fn draw(&mut self, list: impl FnOnce(&mut Options) -> Result<()>) -> Result<Option<usize>> {
        if self.made == self.draws.len() {
            let first = self.options.len();
            list(&mut Options(&mut self.options))?;
            let total = self.options[first..].iter().map(|it| u64::from(it.weight)).sum();
            self.draws.push(Draw { first, taken: first, end: self.options.len(), total });
        }
        let draw = &self.draws[self.made];
        self.made += 1;
        Ok((draw.taken < draw.end).then(|| self.options[draw.taken].value))
    }

    /// One living seat that passes the test, evenly, singled out.
    pub fn draw_seat(
        &mut self,
        table: &mut Table,
        test: impl Fn(&Table, usize) -> bool,
    ) -> Result<Option<usize>> {
        let band = self.draw(|options| {
            options.add_seats(table, table.living().filter(|&at| test(table, at)));
            Ok(())
        })?;
        Ok(band.map(|at| table.single_out(at)))
    }

    /// The chance of this run's draws.
    pub fn chance(&self) -> Chance {
        let draws = self.draws.iter().filter(|draw| draw.end - draw.first > 1);
        let draws = draws.map(|draw| (u64::from(self.options[draw.taken].weight), draw.total));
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
        self.made = 0;
        while let Some(draw) = self.draws.last_mut() {
            draw.taken += 1;
            if draw.taken < draw.end {
                return true;
            }
            self.options.truncate(draw.first);
            self.draws.pop();
        }
        false
    }
}
