//! Where a histogram's bars stand, and its three readings: exactly, at least and at most.

use super::element;
use crate::prob::{Quantity, Ratio};
use crate::report::escape::html;
use crate::report::layout::{Column, Datum, Sheet};
use crate::report::number::Unit;
use crate::text::{Lang, msg};

/// Where each row stands, from 0 to 100, so that a gap between values shows as one.
pub fn across(places: &[Option<f64>]) -> Vec<f64> {
    let evenly = || (0..places.len()).map(|row| (row as f64 + 0.5) / places.len() as f64).collect();
    let shares: Vec<f64> = to_scale(places).unwrap_or_else(evenly);
    shares.into_iter().map(|share| 100.0 * share).collect()
}

/// A rest stands one step beyond its neighbour. There is no scale where floats cannot tell the values apart.
fn to_scale(places: &[Option<f64>]) -> Option<Vec<f64>> {
    let known = Vec::from_iter(places.iter().flatten().copied());
    let step = known.array_windows().map(|[x, next]| next - x).reduce(f64::min)?;
    let (first, last) = (known.first()?, known.last()?);
    let place = |(row, place): (usize, &Option<f64>)| match row {
        0 => place.or(Some(first - step)),
        _ if row + 1 == places.len() => place.or(Some(last + step)),
        _ => *place,
    };
    let all: Vec<f64> = places.iter().enumerate().map(place).collect::<Option<_>>()?;
    let (start, width) = (all.first()? - step / 2.0, all.last()? - all.first()? + step);
    let is_sound = step > 0.0 && width.is_normal();
    is_sound.then(|| all.iter().map(|x| (x - start) / width).collect())
}

/// A chart for each reading, behind radio buttons that need no script. The form keeps their name to itself.
pub fn with_choice(
    sheet: &Sheet,
    draw: impl Fn(&[Column]) -> Option<String>,
    lang: Lang,
) -> Option<String> {
    let at_most = |at_least: &Quantity, own: &Quantity| {
        let [never, sure] = [Ratio::ZERO, Ratio::ONE].map(Quantity::Exact);
        sure.minus(at_least).plus(own).larger(&never).smaller(&sure)
    };
    type Reading<'a> = &'a dyn Fn(&Quantity, &Quantity) -> Quantity;
    let readings: [(_, Reading); 3] = [
        (msg!("chart-exactly"), &|_, own| own.clone()),
        (msg!("column-at-least"), &|at_least, _| at_least.clone()),
        (msg!("chart-at-most"), &at_most),
    ];
    let mut markup = String::new();
    for (index, (name, read)) in readings.into_iter().enumerate() {
        let name = name.say(lang);
        let series = sheet.plotted().zip(&sheet.bins.at_least).map(|(column, at_least)| {
            let cells = at_least.iter().zip(&column.cells).map(|(at_least, cell)| match cell {
                Datum::Number(own, _) => Datum::Number(read(at_least, own), Unit::Chance),
                other => other.clone(),
            });
            let title = if index == 0 { column.title.clone() } else { name.clone() };
            Column { group: column.group.clone(), title, cells: cells.collect(), ..*column }
        });
        let state = if index == 0 { " checked" } else { "" };
        let button = format!("<input type=\"radio\" name=\"reading\"{state}>{}", html(&name));
        markup += &(element("label", "", &button) + &draw(&Vec::from_iter(series))?);
    }
    Some(element("form", "readings", &markup) + "\n")
}
