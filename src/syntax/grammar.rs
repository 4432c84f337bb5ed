//! Runs the grammar in `grammar/wolf.pest`.

use std::sync::Mutex;

use pest::Parser;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/wolf.pest"]
struct Grammar;

pub type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// The parsed script, or the furthest position that any reading of it reached.
pub fn read_script(text: &str) -> Result<Pair<'_>, usize> {
    read(Rule::script, text).ok_or_else(|| furthest_position(text))
}

pub fn read(rule: Rule, text: &str) -> Option<Pair<'_>> {
    Grammar::parse(rule, text).ok()?.next()
}

/// pest tracks this only under a switch that is global and slow, so it is on for a second run alone.
fn furthest_position(text: &str) -> usize {
    static SWITCH: Mutex<()> = Mutex::new(());
    let _held = SWITCH.lock();
    pest::set_error_detail(true);
    let failure = Grammar::parse(Rule::script, text).err();
    pest::set_error_detail(false);
    failure.and_then(|failure| failure.parse_attempts()).map_or(0, |attempts| attempts.max_position)
}
