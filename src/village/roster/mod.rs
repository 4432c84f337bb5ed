//! Roster strings, as players write them: "村村占狼", "村3/占1/狼2", "5 Villagers, 2 Wolves", "17A".

mod names;
mod tokens;

use crate::base::{Error, Result};
use crate::text::{Message, msg};
use crate::village::model::{Role, Roster, excerpt};
use names::{Names, Vocabulary};
pub use names::{folded, plural};
use tokens::{Gap, Item, Token};

struct Preset {
    name: &'static str,
    roles: &'static str,
    /// Whether one of its seats is a first victim.
    has_victim: bool,
    vocabulary: Vocabulary,
}

const PRESETS: [Preset; 7] = [
    Preset {
        name: "9スタ",
        roles: "村3占霊狩狂狼2",
        has_victim: false,
        vocabulary: Vocabulary::Whole,
    },
    Preset {
        name: "9人村",
        roles: "村3占霊狩狂狼2",
        has_victim: false,
        vocabulary: Vocabulary::Whole,
    },
    Preset {
        name: "11A",
        roles: "村5占霊狩狼2狂",
        has_victim: true,
        vocabulary: Vocabulary::First,
    },
    Preset {
        name: "12B",
        roles: "村5占霊狩狼2狂狐",
        has_victim: true,
        vocabulary: Vocabulary::First,
    },
    Preset {
        name: "12A猫",
        roles: "村4占霊狩猫狼3狂",
        has_victim: true,
        vocabulary: Vocabulary::First,
    },
    Preset {
        name: "14D猫",
        roles: "村2占霊狩共2猫狼3信狐背",
        has_victim: true,
        vocabulary: Vocabulary::Whole,
    },
    Preset {
        name: "17A",
        roles: "村7占霊狩共2狼3狂狐",
        has_victim: true,
        vocabulary: Vocabulary::First,
    },
];

/// The roles that a script can name.
///
/// A word or a string is first read with the script's own names and those of the first release.
/// Any other built-in name is a last resort, so adding one never changes what a script means.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lexicon {
    /// The built-in roles, then the script's own. A later one beats an earlier one.
    roles: Vec<Role>,
    built_in: usize,
}

impl Lexicon {
    pub fn new<'a>(
        built_in: impl IntoIterator<Item = &'a Role>,
        own: impl IntoIterator<Item = &'a Role>,
    ) -> Self {
        let mut roles: Vec<Role> = built_in.into_iter().cloned().collect();
        let built_in = roles.len();
        roles.extend(own.into_iter().cloned());
        Self { roles, built_in }
    }

    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.name)
    }

    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    /// Whether a built-in role had this very name in the first release.
    pub fn is_first_name(word: &str) -> bool {
        names::FIRST_NAMES.contains(&word)
    }

    /// The role for one word, where plurals and capitals are the same word, and whether that is a last resort.
    pub fn role(&self, word: &str) -> Option<(&Role, bool)> {
        let exact =
            self.spellings().rev().find(|it| it.name == word && it.vocabulary == Vocabulary::First);
        if let Some(exact) = exact {
            return Some((&self.roles[exact.role], false));
        }
        let (role, vocabulary) = Names::new(self, Vocabulary::Whole).entry(&folded(word))?;
        Some((&self.roles[role], vocabulary == Vocabulary::Whole))
    }

    pub fn roster(&self, text: &str) -> Result<Roster> {
        self.read(text, Vocabulary::First).or_else(|_| self.read(text, Vocabulary::Whole))
    }

    fn read(&self, text: &str, vocabulary: Vocabulary) -> Result<Roster> {
        let (tokens, victim_preset) = tokens::split(&folded(text), &Names::new(self, vocabulary))?;
        let counts = attach_counts(&tokens).map_err(|fault| fault.error(text))?;
        let mut dealt = indexmap::IndexMap::<usize, usize>::new();
        for (token, count) in tokens.iter().zip(counts) {
            if let Item::Role(role) = token.item {
                let copies = dealt.entry(role).or_default();
                *copies = copies.saturating_add(count.unwrap_or(1));
            }
        }
        if dealt.is_empty() {
            return Err(Error::mistake(msg!("roster-empty")).with_hint(spellings_hint()));
        }
        let roles = dealt.into_iter().map(|(role, copies)| (copies, self.roles[role].clone()));
        Ok(Roster { roles: roles.collect(), victim_preset })
    }
}

fn spellings_hint() -> Message {
    let presets = PRESETS.map(|preset| preset.name).join(", ");
    msg!("roster-spellings", presets = presets)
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
                Error::mistake(msg!("roster-stray-count", count = count, text = text))
                    .with_hint(spellings_hint())
            }
            Self::TwoRoles(count) => {
                Error::mistake(msg!("roster-count-between", count = count, text = text))
                    .with_hint(msg!("roster-count-between-hint"))
            }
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
