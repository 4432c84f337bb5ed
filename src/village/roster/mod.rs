//! Roster strings, as players write them: "村村占狼", "村3/占1/狼2", "5 Villagers, 2 Wolves", "17A".

mod names;
mod tokens;

use super::Role;
use super::role::excerpt;
use crate::base::{Error, Result};
use names::{Names, folded};
use tokens::{Gap, Item, Token};

const PRESETS: [(&str, &str); 4] = [
    ("11A", "村5占霊狩狼2狂"),
    ("12B", "村5占霊狩狼2狂狐"),
    ("12A猫", "村4占霊狩猫狼3狂"),
    ("17A", "村7占霊狩共2狼3狂狐"),
];

/// Later roles in `known` beat earlier ones.
pub fn read_roster(text: &str, known: &[Role]) -> Result<Vec<(usize, Role)>> {
    let tokens = tokens::split(&folded(text), &Names::new(known))?;
    let counts = attach_counts(&tokens).map_err(|fault| fault.error(text))?;
    let mut roster = indexmap::IndexMap::<usize, usize>::new();
    for (token, count) in tokens.iter().zip(counts) {
        if let Item::Role(role) = token.item {
            let copies = roster.entry(role).or_default();
            *copies = copies.saturating_add(count.unwrap_or(1));
        }
    }
    if roster.is_empty() {
        return Err(Error::mistake("this roster names no roles").with_hint(spellings_hint()));
    }
    Ok(roster.into_iter().map(|(role, copies)| (copies, known[role].clone())).collect())
}

/// The role for one word of a `roster` line, where plurals and capitals are the same word.
pub fn role_named(word: &str, known: &[Role]) -> Option<Role> {
    let exact = known.iter().rev().find(|role| role.spellings().any(|name| name == word));
    exact.or_else(|| Some(&known[Names::new(known).role(&folded(word))?])).cloned()
}

fn spellings_hint() -> String {
    let presets = PRESETS.map(|(name, _)| name).join(", ");
    format!(
        "write roles and counts, as in \"村3占狼2\" or \"3 villagers, wolf\", or a preset: {presets}"
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

enum Fault {
    NoRole(usize),
    TwoRoles(usize),
}

impl Fault {
    fn error(self, text: &str) -> Error {
        let text = excerpt(text);
        match self {
            Self::NoRole(count) => {
                Error::mistake(format!("the {count} in \"{text}\" belongs to no role"))
                    .with_hint(spellings_hint())
            }
            Self::TwoRoles(count) => Error::mistake(format!(
                "the {count} in \"{text}\" could count the role before it or the role after it"
            ))
            .with_hint("part the roles with commas, as in \"seer 2, wolf\" or \"seer, 2 wolves\""),
        }
    }
}

/// The count of each token that is a role. A count goes to the role that it stands closer to;
/// where that leaves a choice, it goes the way that the other counts went.
fn attach_counts(tokens: &[Token]) -> Result<Vec<Option<usize>>, Fault> {
    let mut counts = vec![None; tokens.len()];
    let (mut sides_taken, mut undecided) = ([false; 2], Vec::new());
    let neighbour = |at: usize, side| if side == Side::Before { at - 1 } else { at + 1 };
    let gap_to = |at: usize, side| {
        let (other, gap) = match side {
            Side::Before => (tokens.get(at.checked_sub(1)?)?, tokens[at].gap),
            Side::After => tokens.get(at + 1).map(|next| (next, next.gap))?,
        };
        (matches!(other.item, Item::Role(_)) && gap != Gap::Break).then_some(gap)
    };
    let mut attach = |at, side, count| match counts[neighbour(at, side)].replace(count) {
        None => Ok(()),
        Some(_) => Err(Fault::NoRole(count)),
    };
    for (at, token) in tokens.iter().enumerate() {
        let Item::Count(count) = token.item else { continue };
        let side = match (gap_to(at, Side::Before), gap_to(at, Side::After)) {
            (None, None) => return Err(Fault::NoRole(count)),
            (Some(before), Some(after)) if before == after => {
                undecided.push((at, count, before));
                continue;
            }
            (before, after) if before > after => Side::Before,
            _ => Side::After,
        };
        sides_taken[side as usize] = true;
        attach(at, side, count)?;
    }
    for (at, count, gap) in undecided {
        let side = match sides_taken {
            [true, false] => Side::Before,
            [false, true] => Side::After,
            [false, false] if gap == Gap::Touch => Side::Before,
            _ => return Err(Fault::TwoRoles(count)),
        };
        attach(at, side, count)?;
    }
    Ok(counts)
}
