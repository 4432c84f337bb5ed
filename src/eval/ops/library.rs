//! Which operation each built-in function is.

use crate::dice::{Again, Cut, End, Measure};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::Value;
use crate::lower::{Builtin, Reducer};
use crate::text::msg;

impl Machine<'_> {
    /// The number of arguments has been checked.
    pub fn builtin(&mut self, here: &Here, builtin: Builtin, arguments: &[&Value]) -> Flow<Value> {
        use Builtin::*;
        let first = self.known(here, arguments.first().copied().unwrap_or(&Value::Nothing))?;
        let (second, is_pool) =
            (arguments.get(1).copied().unwrap_or(&Value::Nothing), first.is_pool());
        let extreme = if builtin == Max { Reducer::Max } else { Reducer::Min };
        match builtin {
            Abs => self.abs(here, first),
            Floor => self.rounded(here, first, |number| number.floor().into()),
            Ceil => self.rounded(here, first, |number| number.ceil().into()),
            Trunc => self.rounded(here, first, |number| number.trunc().into()),
            Round => self.round(here, first, arguments.get(1).copied()),
            Sqrt => {
                let square = self.interval(here, first)?;
                Ok(self.root(square, 2)?.into())
            }
            Factorial => self.factorial(here, first),
            Choose => self.choose(here, first, second),
            Min | Max if arguments.len() == 2 => self.extreme(here, builtin == Max, first, second),
            Min | Max if arguments.len() > 2 => {
                self.reduce(here, extreme, &Value::list(arguments.iter().copied().cloned())?)
            }
            Min | Max if is_pool => self.end_die(here, first, extreme),
            Min | Max => self.reduce(here, extreme, first),
            Sum if is_pool => Ok(self.linear(here, first)?.into()),
            Sum => self.reduce(here, Reducer::Sum, first),
            Product => self.reduce(here, Reducer::Product, first),
            Any => self.reduce(here, Reducer::Any, first),
            All => self.reduce(here, Reducer::All, first),
            Len if is_pool => self.count_all(here, first),
            Len => Ok(Value::number(self.members(here, first)?.items().len())),
            Sorted => self.sorted(here, first),
            Reversed => self.reversed(here, first),
            Unique => self.unique(here, first),
            Count if is_pool => self.count_dice(here, first, second),
            Filter if is_pool => self.filter_dice(here, first, second),
            Count | Filter => self.count_or_filter(here, builtin, first, second),
            Map if !self.known(here, second)?.is_function() => Err(second
                .is_not(msg!("kind-function"))
                .with_hint(msg!("usage-hint", usage = Map.usage()))
                .into()),
            Map if is_pool => self.map_dice(here, first, second),
            Map => self.delegate(here, "map_each", arguments),
            Passes => self.passes(here, first, second),
            Minimax => self.minimax(here, first),
            Flip => self.flip(here, first),
            Pick => self.pick(here, first),
            Draw => self.draw(here, first, second),
            Dice => self.dice(here, first, second),
            Pool => self.join_pools(here, arguments),
            Explode => self.again(here, Again::Explode, first, Some(second)),
            Compound => self.again(here, Again::Compound, first, Some(second)),
            Reroll => self.again(here, Again::Reroll, first, Some(second)),
            RerollOnce => self.again(here, Again::RerollOnce, first, Some(second)),
            Highest | Lowest => {
                let count = self.count(here, second, msg!("what-dice-to-keep"))?;
                self.cut(
                    here,
                    first,
                    Cut {
                        end: if builtin == Highest { End::Highest } else { End::Lowest },
                        keeps: true,
                        count,
                    },
                )
            }
            LargestSet => Ok(self.held_unmapped(here, first)?.measure(Measure::LargestSet).into()),
            LongestRun => Ok(self.held_numbers(here, first)?.measure(Measure::LongestRun).into()),
            Sets => self.sets(here, first),
            Cancel => self.cancel(here, first, second),
            Versus => self.versus(here, first, second),
            Play | PlayWinner | Odds | Solve => {
                self.study(here, (builtin, 0), first, arguments.get(1).copied())
            }
            PlayDay => self.play_day(here, first, second, arguments.get(2).copied()),
            Deal => self.deal(here, first),
        }
    }
}
