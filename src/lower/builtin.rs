//! The names of the library functions that are written in Rust.

use std::ops::RangeInclusive;

use super::{Query, Reducer};
use crate::base::Error;
use crate::text::{Message, msg};

const ANY: usize = usize::MAX;

#[derive(PartialEq)]
enum Property {
    Rolls,
    /// It can tell the members of a list apart by their places.
    ReadsOrder,
    /// It gives the same for a list as for a pool of the members' values.
    IgnoresOrder,
    /// It can take the members of a comprehension as they are made.
    Reduces(Reducer),
    /// Only the library can name it.
    Private,
    /// It has no name of its own: lowering puts it in the place of another.
    Substitute,
}

macro_rules! builtins {
    ($($variant:ident $name:literal $arity:expr, $usage:literal $(, $property:expr)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Builtin { $($variant),* }

        /// In the order of the variants: the name, how many arguments it takes, a call as an example, and its properties.
        const BUILTINS: &[(Builtin, &str, RangeInclusive<usize>, &str, &[Property])] = {
            use Property::*;
            &[$((Builtin::$variant, $name, $arity, $usage, &[$($property),*])),*]
        };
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
    Min "min" 1..=ANY, "min(d20, d20)", Reduces(Reducer::Min);
    Max "max" 1..=ANY, "max(d20, d20)", Reduces(Reducer::Max);
    Sum "sum" 1..=1, "sum([1, 2, 3])", Reduces(Reducer::Sum);
    Product "product" 1..=1, "product([1, 2, 3])", Reduces(Reducer::Product);
    Len "len" 1..=1, "len([1, 2, 3])", Reduces(Reducer::Len);
    Sorted "sorted" 1..=1, "sorted(3d6)", ReadsOrder, IgnoresOrder;
    Reversed "reversed" 1..=1, "reversed(1..3)";
    Unique "unique" 1..=1, "unique([1, 2, 1])";
    Any "any" 1..=1, "any([x > 4 for x in 3d6])", Reduces(Reducer::Any);
    All "all" 1..=1, "all([x > 4 for x in 3d6])", Reduces(Reducer::All);
    Count "count" 2..=2, "5d10.count(>= 8)";
    Filter "filter" 2..=2, "5d10.filter(>= 8)";
    Map "map" 2..=2, "3d6.map(x -> x * 2)";
    Fold "fold" 3..=3, "fold(xs, start, f)", ReadsOrder;
    FoldFaces "fold_faces" 3..=3, "5d6.fold_faces(0, (pairs, face, count) -> pairs + count // 2)", ReadsOrder;
    FoldFacesDown "fold_faces_down" 3..=3, "5d6.fold_faces_down(0, (best, face, count) -> max(best, count))", ReadsOrder;
    Remove "remove" 2..=2, "[1, 2, 2].remove(2)";
    Minimax "minimax" 1..=1, "minimax([[1, 0], [0, 1]])";
    Flip "flip" 1..=1, "flip(1/3)", Rolls;
    Pick "pick" 1..=2, "pick([1, 2, 3])", Rolls;
    Draw "draw" 2..=2, "draw(1..52, 5)", Rolls;
    Shuffle "shuffle" 1..=1, "shuffle(1..52)", Rolls;
    Dice "dice" 2..=2, "dice(3, [0, 0, 1, 2])", Rolls;
    Pool "pool" 0..=ANY, "pool(2d6, d8)", IgnoresOrder;
    Explode "explode" 2..=3, "5d10.explode(>= 9)", Rolls;
    Compound "compound" 2..=3, "5d10.compound(10)", Rolls;
    Reroll "reroll" 2..=2, "2d6.reroll(1)", Rolls;
    RerollOnce "reroll_once" 2..=3, "2d6.reroll_once(<= 2)", Rolls;
    Highest "highest" 2..=2, "4d6.highest(3)", IgnoresOrder;
    Lowest "lowest" 2..=2, "2d20.lowest(1)", IgnoresOrder;
    LargestSet "largest_set" 1..=1, "5d6.largest_set()", IgnoresOrder;
    LongestRun "longest_run" 1..=1, "5d6.longest_run()", IgnoresOrder;
    Sets "sets" 1..=1, "5d6.sets()", IgnoresOrder;
    Cancel "cancel" 2..=2, "5d6.cancel(3d6)", IgnoresOrder;
    Versus "versus" 2..=2, "3d6.versus(2d6)", IgnoresOrder;
    Play "play" 1..=2, "play(my_village, my_plan)", Rolls;
    PlayDay "play_day" 2..=3, "play_day(my_village, 1, my_plan)", Rolls;
    Odds "odds" 1..=2, "odds(my_village, my_plan)";
    Solve "solve" 1..=2, "solve(my_village, my_plan)";
    SolveWithin "solve_within" 2..=3, "solve_within(my_village, 1%, my_plan)";
    Deal "deal" 1..=1, "deal(my_village)", Rolls;
    Passes "passes" 2..=2, "passes(3, >= 2)", Private;
    Apply "apply" 2..=2, "apply(max, [1, 2])", Private;
    Distinct "unique" 1..=1, "unique([1, 2, 1])", Substitute, IgnoresOrder;
    PlayWinner "play" 1..=2, "play(my_village, my_plan)", Rolls, Substitute;
}

impl Builtin {
    pub(super) fn all() -> impl Iterator<Item = Builtin> {
        BUILTINS.iter().map(|entry| entry.0).filter(|builtin| !builtin.has(Property::Substitute))
    }

    fn has(self, property: Property) -> bool {
        BUILTINS[self as usize].4.contains(&property)
    }

    pub(super) fn is_private(self) -> bool {
        self.has(Property::Private)
    }

    pub(super) fn reads_order(self) -> bool {
        self.has(Property::ReadsOrder)
    }

    pub fn ignores_order(self) -> bool {
        self.has(Property::IgnoresOrder)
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

    pub fn rolls(self) -> bool {
        self.has(Property::Rolls)
    }

    pub(super) fn reducer(self) -> Option<Reducer> {
        BUILTINS[self as usize].4.iter().find_map(|property| {
            if let Property::Reduces(reducer) = property { Some(*reducer) } else { None }
        })
    }
}

impl Query {
    pub(super) const ALL: [Query; 7] = [
        Query::Chance,
        Query::Mean,
        Query::Variance,
        Query::Deviation,
        Query::Median,
        Query::Mode,
        Query::Quantile,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Query::Chance => "P",
            Query::Mean => "mean",
            Query::Variance => "variance",
            Query::Deviation => "sd",
            Query::Median => "median",
            Query::Mode => "mode",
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
