//! Markdown for blogs and chat: CommonMark, with GitHub's tables.

use super::escape::{markdown, markdown_opening, printable};
use super::layout::{Block, Branches, Layout, Sheet, Step};
use super::number::Unit;
use super::screen::{self, Figure, Screen, Written};
use crate::answer::Answer;

const BAR_WIDTH: usize = 12;

pub fn paint(answer: &Answer, screen: &Screen) -> String {
    let layout = Layout::of(answer, screen);
    let mut paragraphs = vec![heading(&layout, screen)];
    for block in &layout.blocks {
        match block {
            Block::Sheet(sheet) => paragraphs.push(table(sheet, screen)),
            Block::Facts(facts) => paragraphs.push(markdown(&screen.facts(facts))),
            Block::Branches(branches) => paragraphs.extend(branch_list(branches, screen)),
        }
    }
    let notes = screen.notes(&layout);
    paragraphs.extend(notes.iter().map(|note| format!("> {}", markdown_opening(note))));
    paragraphs.join("\n\n") + "\n"
}

fn heading(layout: &Layout, screen: &Screen) -> String {
    let title =
        if layout.title_is_code { code(&layout.title) } else { markdown_opening(&layout.title) };
    let line = match screen.result(layout) {
        Some(result) if layout.repeats_title(&result) => markdown_opening(&result),
        Some(result) => format!("{title}: {}", markdown(&result)),
        None => title,
    };
    if layout.blocks.is_empty() { line } else { format!("### {line}") }
}

/// A code span, unless the text could end one, or would be a tag to a careless reader.
fn code(text: &str) -> String {
    let opens_tag =
        |rest: &str| !rest.starts_with(|next: char| matches!(next, ' ' | '=' | '0'..='9'));
    match text.is_empty() || text.contains('`') || text.split('<').skip(1).any(opens_tag) {
        true => markdown_opening(text),
        false => format!("`{}`", printable(text)),
    }
}

fn table(sheet: &Sheet, screen: &Screen) -> String {
    let columns = screen.sheet(sheet);
    let mut groups = sheet.columns.iter().filter_map(|column| column.group.as_ref());
    let only_group = groups.next().filter(|first| groups.all(|group| group == *first));
    let title = |Written { column, .. }: &Written| match only_group {
        Some(_) => markdown(&column.title),
        None => markdown(&column.full_title()),
    };
    let line = |cell: &dyn Fn(&Written) -> String, bar: &dyn Fn(&Written) -> String| {
        let cells = columns.iter().flat_map(|column| {
            [Some(cell(column)), (!column.bars.is_empty()).then(|| bar(column))]
        });
        format!("| {} |", cells.flatten().collect::<Vec<_>>().join(" | "))
    };
    let mut lines: Vec<_> = only_group.iter().map(|group| markdown_opening(group) + "\n").collect();
    lines.extend([
        line(&title, &|_| String::new()),
        line(&|column| if column.is_numeric { "--:" } else { ":--" }.to_owned(), &|_| {
            ":--".to_owned()
        }),
    ]);
    lines.extend((0..sheet.height()).map(|row| {
        line(&|column| column.figures.get(row).map(cell).unwrap_or_default(), &|column| {
            screen::bar(column.bars.get(row).copied().unwrap_or(0.0), BAR_WIDTH)
        })
    }));
    lines.join("\n")
}

fn cell(figure: &Figure) -> String {
    markdown(&figure.inline())
}

fn branch_list(branches: &Branches, screen: &Screen) -> Vec<String> {
    let mut lines = Vec::new();
    item(&branches.root, branches.unit, 0, screen, &mut lines);
    let sum = branches.sum.as_deref().map(code);
    [branches.legend.clone(), lines.join("\n")].into_iter().chain(sum).collect()
}

fn item(step: &Step, unit: Unit, depth: usize, screen: &Screen, lines: &mut Vec<String>) {
    let mut line = screen.step(step, unit).join(" ");
    if let Some(fork) = &step.fork {
        line += &format!(" — {fork}:");
    }
    lines.push(format!("{}- {}", "    ".repeat(depth), markdown_opening(&line)));
    for next in &step.steps {
        item(next, unit, depth + 1, screen, lines);
    }
}
