//! The names of the library functions that are written in Rust.

use std::ops::RangeInclusive;

use super::{Query, Reducer};
use crate::base::Error;
use crate::text::{Message, msg};

const ANY: usize = usize::MAX;

macro_rules! builtins {
    ($($variant:ident $name:literal $arity:expr, $usage:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Builtin { $($variant),* }

        /// In the order of the variants: the name, how many arguments it takes, and a call as an example.
        const BUILTINS: &[(Builtin, &str, RangeInclusive<usize>, &str)] = &[$((Builtin::$variant, $name, $arity, $usage)),*];
    };
}

builtins! {
    Abs "abs" 1..=1, "abs(-3)";
    Floor "floor" 1..=1, "floor(7/2)";
    Ceil "ceil" 1..=1, "ceil(7/2)";
    Trunc "trunc" 1..=1, "trunc(-7/2)";
    Round "round" 1..=2, "round(2/3, 2)";
    Sqrt "sqrt" 1..=1, "sqrt(2)";
    Factorial "factorial" 1..=1, "factorial(5)";
    Choose "choose" 2..=2, "choose(5, 2)";
    Min "min" 1..=ANY, "min(d20, d20)";
    Max "max" 1..=ANY, "max(d20, d20)";
    Sum "sum" 1..=1, "sum([1, 2, 3])";
    Product "product" 1..=1, "product([1, 2, 3])";
    Len "len" 1..=1, "len([1, 2, 3])";
    Sorted "sorted" 1..=1, "sorted(3d6)";
    Reversed "reversed" 1..=1, "reversed(1..3)";
    Unique "unique" 1..=1, "unique([1, 2, 1])";
    Any "any" 1..=1, "any([x > 4 for x in 3d6])";
    All "all" 1..=1, "all([x > 4 for x in 3d6])";
    Count "count" 2..=2, "5d10.count(>= 8)";
    Filter "filter" 2..=2, "5d10.filter(>= 8)";
    Map "map" 2..=2, "3d6.map(x -> x * 2)";
    Minimax "minimax" 1..=1, "minimax([[1, 0], [0, 1]])";
    Flip "flip" 1..=1, "flip(1/3)";
    Pick "pick" 1..=1, "pick([1, 2, 3])";
    Draw "draw" 2..=2, "draw(1..52, 5)";
    Dice "dice" 2..=2, "dice(3, [0, 0, 1, 2])";
    Pool "pool" 0..=ANY, "pool(2d6, d8)";
    Explode "explode" 2..=2, "5d10.explode(>= 9)";
    Compound "compound" 2..=2, "5d10.compound(10)";
    Reroll "reroll" 2..=2, "2d6.reroll(1)";
    RerollOnce "reroll_once" 2..=2, "2d6.reroll_once(<= 2)";
    Highest "highest" 2..=2, "4d6.highest(3)";
    Lowest "lowest" 2..=2, "2d20.lowest(1)";
    LargestSet "largest_set" 1..=1, "5d6.largest_set()";
    LongestRun "longest_run" 1..=1, "5d6.longest_run()";
    Sets "sets" 1..=1, "5d6.sets()";
    Cancel "cancel" 2..=2, "5d6.cancel(3d6)";
    Versus "versus" 2..=2, "3d6.versus(2d6)";
    Play "play" 1..=2, "play(my_village, my_plan)";
    PlayDay "play_day" 2..=3, "play_day(my_village, 1, my_plan)";
    Odds "odds" 1..=2, "odds(my_village, my_plan)";
    Solve "solve" 1..=2, "solve(my_village, my_plan)";
    Deal "deal" 1..=1, "deal(my_village)";
    Passes "passes" 2..=2, "passes(3, >= 2)";
    PlayWinner "play" 1..=2, "play(my_village, my_plan)";
}

impl Builtin {
    pub(super) fn all() -> impl Iterator<Item = Builtin> {
        BUILTINS.iter().map(|entry| entry.0).filter(|builtin| *builtin != Builtin::PlayWinner)
    }

    pub fn name(self) -> &'static str {
        BUILTINS[self as usize].1
    }

    pub fn usage(self) -> &'static str {
        BUILTINS[self as usize].3
    }

    pub fn check_arguments(self, given: usize) -> Result<(), Error> {
        let takes = &BUILTINS[self as usize].2;
        if takes.contains(&given) {
            return Ok(());
        }
        let counts_receiver = self.usage().contains(&format!(".{}(", self.name()));
        let hint = match counts_receiver {
            true => msg!("method-usage-hint", usage = self.usage()),
            false => msg!("usage-hint", usage = self.usage()),
        };
        Err(wrong_arguments(Some(self.name()), takes.clone(), given).with_hint(hint))
    }

    pub(super) fn rolls(self) -> bool {
        use Builtin::*;
        matches!(
            self,
            Flip | Pick
                | Draw
                | Dice
                | Explode
                | Compound
                | Reroll
                | RerollOnce
                | Play
                | PlayWinner
                | PlayDay
                | Deal
        )
    }

    pub(super) fn reducer(self) -> Option<Reducer> {
        Some(match self {
            Builtin::Len => Reducer::Len,
            Builtin::Sum => Reducer::Sum,
            Builtin::Product => Reducer::Product,
            Builtin::Max => Reducer::Max,
            Builtin::Min => Reducer::Min,
            Builtin::Any => Reducer::Any,
            Builtin::All => Reducer::All,
            _ => return None,
        })
    }
}

impl Query {
    pub(super) const ALL: [Query; 6] = [
        Query::Chance,
        Query::Mean,
        Query::Variance,
        Query::Deviation,
        Query::Median,
        Query::Quantile,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Query::Chance => "P",
            Query::Mean => "mean",
            Query::Variance => "variance",
            Query::Deviation => "sd",
            Query::Median => "median",
            Query::Quantile => "quantile",
        }
    }

    pub(super) fn usage(self) -> String {
        match self {
            Query::Chance => "P(2d6 >= 7)".into(),
            Query::Quantile => "quantile(2d6, 90%)".into(),
            _ => format!("{}(2d6)", self.name()),
        }
    }
}

pub fn wrong_arguments(name: Option<&str>, takes: RangeInclusive<usize>, given: usize) -> Error {
    let (fewest, most) = takes.into_inner();
    let name = name.map_or(msg!("this-function"), |name| Message::verbatim(format!("`{name}`")));
    Error::mistake(match most {
        ANY => msg!("arguments-at-least", name = name, count = fewest, given = given),
        _ if fewest == most => msg!("arguments-exactly", name = name, count = most, given = given),
        _ => msg!("arguments-either", name = name, fewest = fewest, most = most, given = given),
    })
}
