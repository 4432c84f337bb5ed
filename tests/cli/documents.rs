//! Runs every `wolf` block of the README and of `docs/`.
//!
//! A block must succeed, or fail if it is marked `wolf error`. A `text` block directly after it must be its
//! output. `UPDATE_DOCS=1 cargo test --test cli documents` rewrites those.

use std::ops::Range;
use std::path::Path;
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::{Desk, files_in, repository};

struct Block {
    language: String,
    /// With its fences.
    whole: Range<usize>,
    content: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for (event, range) in Parser::new(page).into_offset_iter() {
        match (event, blocks.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), _) => {
                blocks.push(Block {
                    language: language.into_string(),
                    whole: range,
                    content: String::new(),
                });
            }
            (Event::Text(text), Some(block)) if block.whole.contains(&range.start) => {
                block.content += &text
            }
            _ => {}
        }
    }
    blocks
}

/// What a script shows, or why it is at fault.
fn output(script: &Block, lang: &str) -> Result<String, String> {
    let ran = Desk::with(&[("game.wolf", &script.content)]).run(&["--lang", lang, "game.wolf"]);
    match (script.language.as_str(), ran.status) {
        ("wolf", Some(0)) | ("wolf error", Some(1..=3)) => Ok(ran.out + &ran.err),
        _ => Err(format!("ended with {:?}\n{}", ran.status, ran.err)),
    }
}

/// The number of scripts on a page, and its faults.
fn check(path: &Path) -> (usize, Vec<String>) {
    let mut page = fs::read_to_string(path).unwrap();
    let lang = if path.starts_with(repository("docs/ja")) { "ja" } else { "en" };
    let blocks = blocks(&page);
    let scripts: Vec<_> =
        blocks.iter().enumerate().filter(|(_, block)| block.language.starts_with("wolf")).collect();
    let mut faults = Vec::new();
    // From the end, so that a rewrite moves nothing that is still to come.
    for &(index, script) in scripts.iter().rev() {
        let place =
            format!("{}:{}", path.display(), page[..script.whole.start].lines().count() + 1);
        let follows = |next: &&Block| {
            next.language == "text" && page[script.whole.end..next.whole.start].trim().is_empty()
        };
        match (output(script, lang), blocks.get(index + 1).filter(follows)) {
            (Err(fault), _) => faults.push(format!("{place} {fault}")),
            (Ok(output), Some(shown))
                if output != shown.content && env::var_os("UPDATE_DOCS").is_some() =>
            {
                page.replace_range(shown.whole.clone(), &format!("```text\n{output}```"));
                fs::write(path, &page).unwrap();
            }
            (Ok(output), Some(shown)) if output != shown.content => {
                faults.push(format!("{place} now shows\n{output}"))
            }
            (Ok(_), _) => {}
        }
    }
    (scripts.len(), faults)
}

#[test]
fn every_script_in_the_documents_runs_as_shown() {
    let pages = files_in("docs", "md").into_iter().chain([repository("README.md")]);
    let (scripts, faults): (Vec<usize>, Vec<_>) = pages.map(|page| check(&page)).unzip();
    assert!(scripts.iter().sum::<usize>() > 0);
    assert!(faults.concat().is_empty(), "{}", faults.concat().join("\n"));
}
