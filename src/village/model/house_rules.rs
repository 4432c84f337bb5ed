//! The ways in which tables differ.

use super::{excerpt, word_hint};
use crate::base::{Error, Result};
use crate::text::{Message, msg};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HouseRules {
    pub reveal: bool,
    pub may_pass: bool,
    pub may_skip_bite: bool,
    pub nightless: bool,
    pub quiet_first_night: bool,
    pub first_white: bool,
    pub majority_wins: bool,
    pub wipe_out_side: bool,
    pub wolves_lose_at: usize,
    pub no_power_play: bool,
    pub self_guard: bool,
    pub no_repeat_guard: bool,
    pub random_biter: bool,
    pub spoken_orders: bool,
    pub simple_orders: bool,
}

/// One rule of a `rules` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HouseRule {
    /// Its place in `SWITCHES`.
    Switch(usize),
    WolvesLoseAt(usize),
}

type Switch = fn(&mut HouseRules) -> &mut bool;

/// Each with its name, then its other names.
const SWITCHES: [(&[&str], Switch); 14] = [
    (&["reveal", "公開", "役職公開"], |rules| &mut rules.reveal),
    (&["may_pass", "吊りなし可"], |rules| &mut rules.may_pass),
    (&["may_skip_bite", "噛みなし可"], |rules| &mut rules.may_skip_bite),
    (&["nightless", "夜なし"], |rules| &mut rules.nightless),
    (&["quiet_first_night", "初夜は占いのみ"], |rules| &mut rules.quiet_first_night),
    (&["first_white", "初日白", "初日ランダム白"], |rules| &mut rules.first_white),
    (&["majority_wins", "過半数勝利"], |rules| &mut rules.majority_wins),
    (&["wipe_out_side", "屠边", "片側全滅"], |rules| &mut rules.wipe_out_side),
    (&["no_power_play", "PPなし"], |rules| &mut rules.no_power_play),
    (&["self_guard", "自己護衛あり"], |rules| &mut rules.self_guard),
    (&["no_repeat_guard", "連続護衛なし"], |rules| &mut rules.no_repeat_guard),
    (&["random_biter", "噛み役ランダム"], |rules| &mut rules.random_biter),
    (&["spoken_orders", "公開指示"], |rules| &mut rules.spoken_orders),
    (&["simple_orders", "簡易指示"], |rules| &mut rules.simple_orders),
];

const WOLVES_LOSE_AT: &[&str] = &["wolves_lose_at", "狼残り"];

impl HouseRule {
    /// How each language writes the rule of this English name.
    pub fn title(word: &str) -> Message {
        let names = SWITCHES.iter().map(|row| row.0).find(|names| names[0] == word);
        Message::named(word, names.map_or(word, |names| names[1]))
    }

    pub fn named(word: &str, number: Option<usize>) -> Result<HouseRule> {
        if WOLVES_LOSE_AT.contains(&word) {
            return number.map(Self::WolvesLoseAt).ok_or_else(|| {
                Error::mistake(msg!("rule-needs-number", rule = word))
                    .with_hint(msg!("rule-needs-number-hint", rule = word))
            });
        }
        match (SWITCHES.iter().position(|(names, _)| names.contains(&word)), number) {
            (Some(switch), None) => Ok(Self::Switch(switch)),
            (Some(_), Some(_)) => Err(Error::mistake(msg!("rule-takes-no-number", rule = word))),
            (None, _) => {
                let all = SWITCHES.iter().map(|row| row.0).chain([WOLVES_LOSE_AT]);
                let names: Vec<&str> =
                    all.map(|names| names[usize::from(!word.is_ascii())]).collect();
                Err(Error::mistake(msg!("rule-unknown", rule = excerpt(word)))
                    .with_hint(word_hint(word, &names)))
            }
        }
    }
}

impl HouseRules {
    pub fn adopt(&mut self, rule: HouseRule) {
        match rule {
            HouseRule::Switch(switch) => *SWITCHES[switch].1(self) = true,
            HouseRule::WolvesLoseAt(left) => self.wolves_lose_at = left,
        }
    }
}
