//! Ranges of whole numbers that may be open at either end.

/// Both ends are in. `None` is an open end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub low: Option<i64>,
    pub high: Option<i64>,
}

impl Bounds {
    pub const ALL: Bounds = Bounds { low: None, high: None };

    pub fn between(low: i64, high: i64) -> Self {
        Self { low: Some(low), high: Some(high) }
    }

    pub fn point(value: i64) -> Self {
        Self::between(value, value)
    }

    pub fn at_least(low: i64) -> Self {
        Self { low: Some(low), high: None }
    }

    pub fn at_most(high: i64) -> Self {
        Self { low: None, high: Some(high) }
    }

    pub fn finite(self) -> Option<(i64, i64)> {
        self.low.zip(self.high)
    }

    /// Its one value, if it has only one.
    pub fn only(self) -> Option<i64> {
        self.low.filter(|_| self.low == self.high)
    }

    pub fn is_empty(self) -> bool {
        self.finite().is_some_and(|(low, high)| low > high)
    }

    pub fn contains(self, value: i64) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = |a: Option<i64>, b| a.zip(b).map(|(a, b)| a.saturating_add(b));
        Self { low: sum(self.low, other.low), high: sum(self.high, other.high) }
    }

    pub fn scaled(self, factor: i64) -> Self {
        let [low, high] =
            [self.low, self.high].map(|end| end.map(|end| end.saturating_mul(factor)));
        match factor {
            0 => Self::point(0),
            1.. => Self { low, high },
            _ => Self { low: high, high: low },
        }
    }

    /// The least range that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.zip(other.high).map(|(a, b)| a.max(b)),
        }
    }

    pub fn overlap(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.into_iter().chain(other.high).min() }
    }

    /// For the larger of two values.
    pub fn larger(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.hull(other).high }
    }
}
