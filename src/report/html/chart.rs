//! SVG charts. Positions are percentages, so a chart fits any width while its text keeps its size.

use super::{element, histogram, text};
use crate::report::escape::{clipped, html};
use crate::report::layout::{Column, Datum, Picture, Sheet};
use crate::report::number::Unit;
use crate::report::screen::Screen;

/// The style sheet has a colour for each of this many series.
const COLOURS: usize = 12;
/// More bars than this, of several series, are drawn as lines.
const MOST_BARS: usize = 100;
/// A line with more points than this has no dots.
const MOST_DOTS: usize = 40;
/// In percent of the width, so that a bar among wide gaps still shows.
const NARROWEST_BAR: f64 = 0.4;
/// The characters of labels that fit under a chart on a phone.
const LABEL_ROOM: usize = 42;

/// A chart for each unit among the sheet's plotted columns.
pub fn charts(sheet: &Sheet, screen: &Screen) -> String {
    if sheet.picture == Picture::Histogram {
        let draw = |series: &[Column]| {
            Some(Chart::of(sheet, series.iter().collect(), Unit::Chance, screen)?.drawn())
        };
        return histogram::with_choice(sheet, draw, screen.lang).unwrap_or_default();
    }
    let of_unit = |unit| {
        let is_of_unit =
            |column: &&Column| column.cells.iter().all(|cell| cell.unit() == Some(unit));
        Chart::of(sheet, sheet.plotted().filter(is_of_unit).collect(), unit, screen)
    };
    [Unit::Chance, Unit::Number]
        .into_iter()
        .filter_map(of_unit)
        .map(|chart| chart.drawn())
        .collect()
}

struct Chart<'a> {
    keys: &'a Column,
    series: Vec<&'a Column>,
    /// Where each row stands, from 0 to 100.
    across: Vec<f64>,
    scale: Scale,
    unit: Unit,
    picture: Picture,
    screen: &'a Screen,
}

impl<'a> Chart<'a> {
    fn of(
        sheet: &'a Sheet,
        series: Vec<&'a Column>,
        unit: Unit,
        screen: &'a Screen,
    ) -> Option<Self> {
        let (keys, rows, picture) = (sheet.columns.first()?, sheet.height(), sheet.picture);
        let across = match picture {
            _ if rows < 2 || series.len() > COLOURS => return None,
            Picture::Histogram => histogram::across(&sheet.bins.places),
            Picture::Lines => {
                spread(&keys.cells.iter().map(Datum::size).collect::<Option<Vec<_>>>()?)?
            }
            Picture::None | Picture::Bars | Picture::Heat => return None,
        };
        let scale =
            Scale::over(series.iter().flat_map(|column| &column.cells).filter_map(Datum::size))?;
        Some(Self { keys, series, across, scale, unit, picture, screen })
    }

    fn drawn(&self) -> String {
        let bars = self.series.len() * self.across.len();
        let as_bars =
            self.picture == Picture::Histogram && (self.series.len() == 1 || bars <= MOST_BARS);
        let marks = self.series.iter().enumerate().map(|(index, column)| {
            let marks = if as_bars { self.bars(index, column) } else { self.line(column) };
            element("g", &format!("series c{index}"), &marks) + "\n"
        });
        let names: Vec<_> = self.series.iter().map(|column| column.full_title()).collect();
        let svg = format!(
            "<svg role=\"img\" aria-label=\"{}\">{}{}\n{}</svg>",
            html(&format!("{} / {}", names.join(", "), self.keys.title)),
            self.scale.lines(self.unit),
            self.labels(),
            marks.collect::<String>(),
        );
        element("figure", "chart", &(self.legend() + &svg)) + "\n"
    }

    fn legend(&self) -> String {
        let names = self.series.iter().enumerate().map(|(index, column)| {
            let group = column.group.as_ref().filter(|_| self.picture == Picture::Histogram);
            text("span", &format!("c{index}"), group.unwrap_or(&column.title))
        });
        element("figcaption", "", &names.collect::<Vec<_>>().join(" "))
    }

    /// As many of the rows' names as fit, and the name of them all.
    fn labels(&self) -> String {
        let names: Vec<_> =
            self.keys.cells.iter().map(|key| clipped(&self.screen.key(key), 16)).collect();
        let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let room = (widest + 1) as f64 * 100.0 / LABEL_ROOM as f64;
        let mut placed: Vec<f64> = Vec::new();
        let mut labels = String::new();
        for (name, x) in names.iter().zip(&self.across) {
            let overhangs = x.min(100.0 - x) < room / 2.0 - 8.0;
            if !overhangs && placed.iter().all(|other| (other - x).abs() >= room) {
                placed.push(*x);
                labels +=
                    &format!("<text x=\"{x:.2}%\" y=\"100%\" dy=\"18\">{}</text>", html(name));
            }
        }
        labels +=
            &format!("<text x=\"50%\" y=\"100%\" dy=\"36\">{}</text>", html(&self.keys.title));
        element("g", "across", &labels)
    }

    /// Each row that has a size: its place across and down, and the words that name it.
    fn points(&self, column: &'a Column) -> impl Iterator<Item = (f64, f64, String)> {
        let rows = self.across.iter().zip(&self.keys.cells).zip(&column.cells);
        rows.filter_map(|((x, key), cell)| {
            let name = format!("{}: {}", self.screen.key(key), self.screen.approximate(cell));
            Some((*x, self.scale.down(cell.size()?), text("title", "", &name)))
        })
    }

    fn bars(&self, index: usize, column: &'a Column) -> String {
        let nearest = self.across.array_windows().map(|[x, next]| next - x).fold(100.0, f64::min);
        let all = (0.84 * nearest).max(NARROWEST_BAR);
        let width = all / self.series.len() as f64;
        let bars = self.points(column).map(|(x, y, title)| {
            let (x, height) = (x - all / 2.0 + width * index as f64, 100.0 - y);
            format!(
                "<rect x=\"{x:.2}%\" y=\"{y:.2}%\" width=\"{width:.2}%\" height=\"{height:.2}%\">{title}</rect>"
            )
        });
        bars.collect()
    }

    fn line(&self, column: &'a Column) -> String {
        let mut points: Vec<_> = self.points(column).collect();
        points.sort_by(|left, right| left.0.total_cmp(&right.0));
        let path: Vec<_> = points.iter().map(|(x, y, _)| format!("{x:.2},{y:.2}")).collect();
        // A line cannot take percentages, so it is stretched from a square of its own.
        let square = "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">";
        let line = format!("{square}<polyline points=\"{}\"/></svg>", path.join(" "));
        let dots = points.iter().filter(|_| points.len() <= MOST_DOTS).map(|(x, y, title)| {
            format!("<circle cx=\"{x:.2}%\" cy=\"{y:.2}%\" r=\"3.5\">{title}</circle>")
        });
        line + &dots.collect::<String>()
    }
}

/// The numbers moved onto most of 0 to 100, unless they are all the same.
fn spread(numbers: &[f64]) -> Option<Vec<f64>> {
    let least = numbers.iter().copied().reduce(f64::min)?;
    let width = numbers.iter().copied().reduce(f64::max)? - least;
    width.is_normal().then(|| numbers.iter().map(|x| 3.0 + (x - least) / width * 94.0).collect())
}

/// The upright axis: from `lowest` steps to `highest` steps, with zero among them.
struct Scale {
    /// A step is 1, 2 or 5 times a power of ten.
    digit: i32,
    power: i32,
    lowest: i32,
    highest: i32,
}

impl Scale {
    fn over(sizes: impl Iterator<Item = f64>) -> Option<Self> {
        let (least, most) =
            sizes.fold((0f64, 0f64), |(least, most), y| (least.min(y), most.max(y)));
        let rough = Some((most - least) / 5.0).filter(|rough| rough.is_normal())?;
        let power = rough.log10().floor() as i32;
        let scales = [(1, power), (2, power), (5, power), (1, power + 1)];
        let scales = scales.map(|(digit, power)| Self { digit, power, lowest: 0, highest: 0 });
        let scale = scales.into_iter().find(|scale| scale.step() >= rough)?;
        let (lowest, highest) = ((least / scale.step()).floor(), (most / scale.step()).ceil());
        Some(Self { lowest: lowest as i32, highest: highest as i32, ..scale })
    }

    fn step(&self) -> f64 {
        f64::from(self.digit) * 10f64.powi(self.power)
    }

    /// How far down the chart a size is, from 0 to 100.
    fn down(&self, size: f64) -> f64 {
        (f64::from(self.highest) - size / self.step()) * 100.0
            / f64::from(self.highest - self.lowest)
    }

    fn lines(&self, unit: Unit) -> String {
        let lines = (self.lowest..=self.highest).map(|steps| {
            let y = f64::from(self.highest - steps) * 100.0 / f64::from(self.highest - self.lowest);
            let (digits, power) = (steps * self.digit, self.power + unit.shift() as i32);
            let label = match power {
                _ if steps == 0 => "0".to_owned(),
                -3..=3 => {
                    let places = power.min(0).unsigned_abs() as usize;
                    format!("{:.places$}", f64::from(digits) * 10f64.powi(power))
                }
                _ => format!("{digits}e{power}"),
            };
            format!(
                "<line x2=\"100%\" y1=\"{y:.2}%\" y2=\"{y:.2}%\"/><text x=\"-6\" y=\"{y:.2}%\" dy=\"4\">{label}{}</text>",
                unit.sign()
            )
        });
        element("g", "scale", &lines.collect::<String>())
    }
}
