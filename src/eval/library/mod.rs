//! The built-in functions, and the operations on lists, records and dice. `lower/builtin.rs` declares their names.

pub mod again;
pub mod chance;
pub mod fold;
pub mod gather;
pub mod lists;
pub mod measures;
pub mod numeric;
pub mod places;
pub mod pools;
pub mod records;
pub mod throws;

use crate::dice::{Again, Cut, End, Measure};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::Value;
use crate::lower::{Builtin, Reducer};
use crate::prob::{Number, Ratio};
use crate::text::msg;

/// The number of arguments has been checked.
pub fn builtin(
    machine: &mut Machine,
    here: &Here,
    builtin: Builtin,
    arguments: &[&Value],
) -> Flow<Value> {
    use Builtin::*;
    match (builtin, arguments) {
        (Pool | Cancel | Versus, _) => arguments
            .iter()
            .filter(|argument| builtin == Pool || argument.as_list().is_some())
            .try_for_each(|argument| places::pool_rolls(machine, here, argument, false))?,
        (Sorted | Highest | Lowest | LargestSet | LongestRun | Sets | Distinct, [list, ..])
            if list.items().len() > 2 =>
        {
            places::pool_rolls(machine, here, list, builtin == Sorted)?
        }
        _ => {}
    }
    let first = machine.known(here, arguments.first().copied().unwrap_or(&Value::Nothing))?;
    let (second, is_pool) = (arguments.get(1).copied().unwrap_or(&Value::Nothing), first.is_pool());
    let third = arguments.get(2).copied();
    let extreme = if builtin == Max { Reducer::Max } else { Reducer::Min };
    match builtin {
        Abs => numeric::abs(machine, here, first),
        Floor => {
            numeric::rounded(machine, here, first, &Number::ONE, |number| number.floor().into())
        }
        Ceil => numeric::rounded(machine, here, first, &Number::ONE, |number| number.ceil().into()),
        Trunc => {
            numeric::rounded(machine, here, first, &Number::ONE, |number| number.trunc().into())
        }
        Round => numeric::round(machine, here, first, arguments.get(1).copied()),
        Sqrt => {
            let square = machine.interval(here, first)?;
            Ok(numeric::root(machine, square, 2)?.into())
        }
        Factorial => numeric::factorial(machine, here, first),
        Choose => numeric::choose(machine, here, first, second),
        Min | Max if arguments.len() == 2 => {
            numeric::extreme(machine, here, builtin == Max, first, second)
        }
        Min | Max if arguments.len() > 2 => gather::reduce(
            machine,
            here,
            extreme,
            &Value::list(arguments.iter().copied().cloned())?,
        ),
        Min | Max if is_pool => measures::end_die(machine, here, first, extreme),
        Min | Max => gather::reduce(machine, here, extreme, first),
        Sum if is_pool => Ok(machine.linear(here, first)?.into()),
        Sum => gather::reduce(machine, here, Reducer::Sum, first),
        Product => gather::reduce(machine, here, Reducer::Product, first),
        Any => gather::reduce(machine, here, Reducer::Any, first),
        All => gather::reduce(machine, here, Reducer::All, first),
        Len if is_pool => measures::count_all(machine, here, first),
        Len => Ok(Value::number(lists::members(machine, here, first)?.items().len())),
        Sorted => lists::sorted(machine, here, first),
        Reversed => lists::reversed(machine, here, first),
        Distinct if let Some(distinct) = places::distinct_dice(machine, first) => Ok(distinct),
        Unique | Distinct => lists::unique(machine, here, first),
        Remove => lists::remove(machine, here, first, second),
        Fold => fold::fold(machine, here, first, second, arguments[2]),
        FoldFaces => fold::fold_faces(machine, here, End::Lowest, first, second, arguments[2]),
        FoldFacesDown => fold::fold_faces(machine, here, End::Highest, first, second, arguments[2]),
        Apply => machine.call_value(here, first, &Vec::from_iter(second.items())),
        Shuffle => throws::shuffle(machine, here, first),
        Count if is_pool => again::count_dice(machine, here, first, second),
        Filter if is_pool => again::filter_dice(machine, here, first, second),
        Count | Filter => lists::count_or_filter(machine, here, builtin, first, second),
        Map if !machine.known(here, second)?.is_function() => Err(second
            .is_not(msg!("kind-function"))
            .with_hint(msg!("usage-hint", usage = Map.usage()))
            .into()),
        Map if is_pool => again::map_dice(machine, here, first, second),
        Map => machine.delegate(here, "map_each", arguments),
        Passes => machine.passes(here, first, second),
        Minimax => numeric::minimax(machine, here, first),
        Flip => chance::flip(machine, here, first),
        Pick => chance::pick(machine, here, first, arguments.get(1).copied()),
        Draw => throws::draw(machine, here, first, second),
        Dice => throws::dice(machine, here, first, second),
        Pool => pools::join_pools(machine, here, arguments),
        Explode | Compound => {
            let limit = third
                .map(|limit| machine.count(here, limit, msg!("what-explosions")))
                .transpose()?;
            again::again(
                machine,
                here,
                if builtin == Explode { Again::Explode } else { Again::Compound },
                first,
                Some(second),
                limit,
            )
        }
        Reroll => again::again(machine, here, Again::Reroll, first, Some(second), None),
        RerollOnce if let Some(most) = third => {
            let (test, most) = (
                machine.settled_test(here, second)?.0,
                machine.count(here, most, msg!("what-rerolls"))?,
            );
            machine.delegate(here, "reroll_some", &[first, &test, &Value::number(most)])
        }
        RerollOnce => again::again(machine, here, Again::RerollOnce, first, Some(second), None),
        Highest | Lowest => {
            let count = machine.count(here, second, msg!("what-dice-to-keep"))?;
            pools::cut(
                machine,
                here,
                first,
                Cut {
                    end: if builtin == Highest { End::Highest } else { End::Lowest },
                    keeps: true,
                    count,
                },
            )
        }
        LargestSet => {
            Ok(pools::held_unmapped(machine, here, first)?.measure(Measure::LargestSet).into())
        }
        LongestRun => {
            Ok(pools::held_numbers(machine, here, first)?.measure(Measure::LongestRun).into())
        }
        Sets => measures::sets(machine, here, first),
        Cancel => pools::cancel(machine, here, first, second),
        Versus => measures::versus(machine, here, first, second),
        Play | PlayWinner | Odds | Solve => {
            machine.study(here, (builtin, Ratio::ZERO), first, arguments.get(1).copied())
        }
        PlayDay => machine.play_day(here, first, second, third),
        SolveWithin => machine.solve_within(here, first, second, third),
        Deal => machine.deal(here, first),
    }
}
