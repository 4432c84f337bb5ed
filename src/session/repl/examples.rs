//! Lists and finds the built-in examples.

use crate::base::{Error, Result, nearest};
use crate::session::reading::quoted;
use crate::session::{Example, examples};
use crate::text::msg;

pub fn listing() -> String {
    let width = examples().iter().map(|example| example.name.len()).max().unwrap_or_default();
    examples()
        .iter()
        .map(|example| format!("{:width$}  {}\n", example.name, example.title))
        .collect()
}

pub fn find(typed: &str) -> Result<&'static Example> {
    let name = typed.strip_suffix(".wolf").unwrap_or(typed);
    examples().iter().find(|example| example.name == name).ok_or_else(|| {
        let names: Vec<_> = examples().iter().map(|example| example.name).collect();
        let hint = match nearest(name, names.iter().copied()) {
            Some(near) => msg!("did-you-mean", word = near),
            None => msg!("the-examples-are", names = names.join(", ")),
        };
        Error::mistake(msg!("no-such-example", name = quoted(name))).with_hint(hint)
    })
}
