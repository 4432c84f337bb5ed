//! A sheet as a table, with bars or as a heat map.

use super::{element, text};
use crate::report::escape::html;
use crate::report::layout::{Datum, Picture, Sheet};
use crate::report::number::grouped;
use crate::report::screen::{Screen, Written};
use crate::text::msg;

/// A longer table under a chart starts folded.
const MOST_OPEN_ROWS: usize = 25;

pub fn table(sheet: &Sheet, screen: &Screen) -> String {
    let has_chart = matches!(sheet.picture, Picture::Histogram | Picture::Lines);
    let mut columns = screen.sheet(sheet);
    if has_chart {
        columns.iter_mut().for_each(|column| column.bars.clear());
    }
    let rows = (0..sheet.height()).map(|row| {
        let cells = columns.iter().enumerate().map(|(index, column)| match index {
            0 => key(column, row),
            _ => cell(column, row, sheet.picture == Picture::Heat),
        });
        element("tr", "", &cells.collect::<String>()) + "\n"
    });
    let table = head(&columns) + "\n" + &element("tbody", "", &rows.collect::<String>());
    let class = if sheet.picture == Picture::Heat { "heat" } else { "" };
    let table = element("div", "scroll", &element("table", class, &table));
    if !has_chart || sheet.height() <= MOST_OPEN_ROWS {
        return table;
    }
    let rows = grouped(sheet.height() as u64);
    let summary = msg!("page-table-rows", rows = rows).say(screen.lang);
    element("details", "", &(text("summary", "", &summary) + &table))
}

fn head(columns: &[Written]) -> String {
    let span = |column: &Written| 1 + usize::from(!column.bars.is_empty());
    let mut rows = String::new();
    if columns.iter().any(|written| written.column.group.is_some()) {
        let groups = columns.chunk_by(|left, right| left.column.group == right.column.group);
        let groups = groups.map(|group| {
            let title = html(group[0].column.group.as_deref().unwrap_or_default());
            format!("<th colspan=\"{}\">{title}</th>", group.iter().map(span).sum::<usize>())
        });
        rows += &element("tr", "groups", &groups.collect::<String>());
    }
    let titles = columns.iter().map(|written| {
        element("th", side(written), &html(&written.column.title))
            + &"<td></td>".repeat(span(written) - 1)
    });
    element("thead", "", &(rows + &element("tr", "", &titles.collect::<String>())))
}

fn side(column: &Written) -> &'static str {
    if column.is_numeric { "" } else { "words" }
}

fn key(column: &Written, row: usize) -> String {
    element("th", side(column), &figure(column, row))
}

fn cell(column: &Written, row: usize, heated: bool) -> String {
    let figure = figure(column, row);
    if heated && let Some(heat) = column.column.cells.get(row).and_then(Datum::size) {
        let class = if heat == 0.0 { " class=\"cold\"" } else { "" };
        return format!("<td{class} style=\"--heat:{heat:.2}\">{figure}</td>");
    }
    let bar = column.bars.get(row).map(|length| {
        let bar = format!("<rect width=\"{:.1}%\" height=\"100%\" rx=\"2\"/>", length * 100.0);
        element("td", "bar", &format!("<svg aria-hidden=\"true\">{bar}</svg>"))
    });
    element("td", side(column), &figure) + &bar.unwrap_or_default()
}

fn figure(column: &Written, row: usize) -> String {
    let Some(figure) = column.figures.get(row) else { return String::new() };
    match figure.fraction.as_str() {
        "" => html(&figure.main),
        fraction => format!("{} {}", text("small", "", fraction), text("span", "", &figure.main)),
    }
}
