//! Answers as HTML that needs no script, for shared pages and the playground alike.

mod chart;
mod histogram;
mod page;
mod source;
mod table;

pub use page::Page;

use super::escape::html;
use super::layout::{Block, Branches, Datum, Layout, Step};
use super::number::{Room, Unit};
use super::screen::Screen;
use crate::answer::Answer;

/// A branch list starts with as many levels open as fit in this many lines.
const OPEN_LINES: usize = 30;
const MOST_OPEN_LEVELS: usize = 12;

pub fn paint(answer: &Answer, screen: &Screen) -> String {
    let layout = Layout::of(answer, screen);
    let mut parts = vec![heading(&layout, screen)];
    for block in &layout.blocks {
        parts.push(match block {
            Block::Sheet(sheet) => chart::charts(sheet, screen) + &table::table(sheet, screen),
            Block::Facts(named) => facts(named, screen),
            Block::Branches(branches) => branch_list(branches, screen),
        });
    }
    let note = |note: String| element("p", "note", &with_code_spans(&html(&note)));
    parts.extend(screen.notes(&layout).into_iter().map(note));
    element("section", "answer", &format!("\n{}\n", parts.join("\n"))) + "\n"
}

/// An element round markup.
fn element(tag: &str, class: &str, markup: &str) -> String {
    match class {
        "" => format!("<{tag}>{markup}</{tag}>"),
        _ => format!("<{tag} class=\"{class}\">{markup}</{tag}>"),
    }
}

/// An element round text, or nothing if there is no text.
fn text(tag: &str, class: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { element(tag, class, &html(text)) }
}

/// Markup in which what stood between backticks is code.
fn with_code_spans(markup: &str) -> String {
    if !markup.matches('`').count().is_multiple_of(2) {
        return markup.to_owned();
    }
    let parts = markup.split('`').enumerate();
    parts
        .map(|(at, part)| if at % 2 == 1 { element("code", "", part) } else { part.to_owned() })
        .collect()
}

fn heading(layout: &Layout, screen: &Screen) -> String {
    let title = text(if layout.title_is_code { "code" } else { "span" }, "", &layout.title);
    let result = screen.result(layout).unwrap_or_default();
    // The decimal wraps as one piece.
    let result = match result.rsplit_once(" ≈ ") {
        Some((exact, decimal)) => {
            let decimal = text("span", "", &format!("≈ {decimal}"));
            element("p", "result", &format!("{} {decimal}", html(exact)))
        }
        None => text("p", "result", &result),
    };
    element("header", "", &(element("h2", "", &title) + &result))
}

fn facts(named: &[(String, Datum)], screen: &Screen) -> String {
    let facts = named.iter().map(|(name, datum)| {
        let value = screen.inline(datum, Room::Sentence);
        element("div", "", &(text("dt", "", name) + &text("dd", "", &value)))
    });
    element("dl", "facts", &facts.collect::<String>())
}

fn branch_list(branches: &Branches, screen: &Screen) -> String {
    let mut tree = String::new();
    step(&branches.root, branches.unit, open_levels(&branches.root), screen, &mut tree);
    let sum = text("p", "sum", branches.sum.as_deref().unwrap_or_default());
    text("p", "legend", &branches.legend) + &element("ul", "tree", &tree) + &sum
}

fn open_levels(root: &Step) -> usize {
    let (mut level, mut lines) = (vec![root], 0);
    for open in 0..MOST_OPEN_LEVELS {
        level = level.iter().flat_map(|step| &step.steps).collect();
        lines += level.len();
        if lines > OPEN_LINES {
            return open.max(1);
        }
    }
    MOST_OPEN_LEVELS
}

fn step(own: &Step, unit: Unit, open: usize, screen: &Screen, tree: &mut String) {
    let [chance, label, outcome] = screen.step(own, unit);
    let mood = match own.worth.as_ref().and_then(super::number::exact) {
        Some(worth) if unit == Unit::Chance && worth.is_one() => "outcome won",
        Some(worth) if unit == Unit::Chance && worth.is_zero() => "outcome lost",
        _ => "outcome",
    };
    let line = [text("b", "", &chance), text("span", "", &label), text("span", mood, &outcome)];
    let line = line.join(" ");
    if own.steps.is_empty() {
        *tree += &format!("<li>{}</li>\n", element("div", "", &line));
        return;
    }
    let state = if open > 0 { " open" } else { "" };
    let fork = text("li", "fork", own.fork.as_deref().unwrap_or_default());
    *tree += &format!("<li><details{state}><summary>{line}</summary><ul>{fork}\n");
    for next in &own.steps {
        step(next, unit, open.saturating_sub(1), screen, tree);
    }
    *tree += "</ul></details></li>\n";
}
