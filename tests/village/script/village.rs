//! A roster, house rules and facts.

use std::fmt::{self, Display, Formatter};

use dashu_ratio::RBig;

use super::role::{Role, either};

/// A named seat.
pub type Name = char;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Reveal,
    MayPass,
    MaySkipBite,
    Nightless,
    QuietFirstNight,
    FirstWhite,
    MajorityWins,
    WolvesLoseAtOne,
    NoPowerPlay,
    SelfGuard,
    NoRepeatGuard,
    RandomBiter,
    SpokenOrders,
    SimpleOrders,
    WipeOutSide,
}

impl Rule {
    pub fn word(self) -> &'static str {
        match self {
            Rule::Reveal => "reveal",
            Rule::MayPass => "may_pass",
            Rule::MaySkipBite => "may_skip_bite",
            Rule::Nightless => "nightless",
            Rule::QuietFirstNight => "quiet_first_night",
            Rule::FirstWhite => "first_white",
            Rule::MajorityWins => "majority_wins",
            Rule::WolvesLoseAtOne => "wolves_lose_at 1",
            Rule::NoPowerPlay => "no_power_play",
            Rule::SelfGuard => "self_guard",
            Rule::NoRepeatGuard => "no_repeat_guard",
            Rule::RandomBiter => "random_biter",
            Rule::SpokenOrders => "spoken_orders",
            Rule::SimpleOrders => "simple_orders",
            Rule::WipeOutSide => "wipe_out_side",
        }
    }
}

#[derive(Clone)]
pub enum Seats {
    Named(Vec<Name>),
    Unnamed(usize),
}

#[derive(Clone)]
pub enum Fact {
    Exists,
    Is(Vec<Role>),
    IsNot(Vec<Role>),
    Claims(Vec<Role>),
    Finds { target: Name, wolf: bool },
    Lynched,
    Bitten,
    Dead,
    Protected,
    Suspect(RBig),
}

impl Fact {
    pub fn roles(&self) -> &[Role] {
        match self {
            Fact::Is(roles) | Fact::IsNot(roles) | Fact::Claims(roles) => roles,
            _ => &[],
        }
    }

    pub fn is_death(&self) -> bool {
        matches!(self, Fact::Lynched | Fact::Bitten | Fact::Dead)
    }
}

#[derive(Clone)]
pub struct Line {
    pub seats: Seats,
    pub fact: Fact,
}

#[derive(Clone)]
pub struct Village {
    /// One role for each seat.
    pub roster: Vec<Role>,
    pub rules: Vec<Rule>,
    pub day: usize,
    pub starts_at_night: bool,
    pub lines: Vec<Line>,
}

impl Village {
    /// Each role of the roster once, in its order.
    pub fn roles(&self) -> Vec<Role> {
        let earlier = |at: usize| &self.roster[..at];
        let firsts = self.roster.iter().enumerate().filter(|(at, it)| !earlier(*at).contains(it));
        firsts.map(|(_, role)| role.clone()).collect()
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let seats = match &self.seats {
            Seats::Named(names) => {
                Vec::from_iter(names.iter().map(|name| format!("\"{name}\""))).join(", ")
            }
            Seats::Unnamed(count) => count.to_string(),
        };
        match &self.fact {
            Fact::Exists => write!(out, "seats {seats}"),
            Fact::Is(roles) => write!(out, "{seats} is {}", either(roles)),
            Fact::IsNot(roles) => write!(out, "{seats} is not {}", either(roles)),
            Fact::Claims(roles) => write!(out, "{seats} claims {}", either(roles)),
            Fact::Finds { target, wolf: true } => write!(out, "{seats} finds \"{target}\" wolf"),
            Fact::Finds { target, wolf: false } => write!(out, "{seats} finds \"{target}\" human"),
            Fact::Lynched => write!(out, "{seats} was lynched"),
            Fact::Bitten => write!(out, "{seats} was bitten"),
            Fact::Dead => write!(out, "{seats} is dead"),
            Fact::Protected => write!(out, "{seats} was protected"),
            Fact::Suspect(weight) => write!(out, "suspect {seats} ({weight})"),
        }
    }
}

/// Defines its own roles, and itself as `v`. The facts come last.
impl Display for Village {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let roles = self.roles();
        roles.iter().filter_map(Role::definition).try_for_each(|it| writeln!(out, "{it}"))?;
        let copies = |role: &Role| self.roster.iter().filter(|it| *it == role).count();
        let roster = Vec::from_iter(roles.iter().map(|it| format!("{} {}", copies(it), it.name)));
        writeln!(out, "let v = village {{\n  roster {}", roster.join(", "))?;
        self.rules.iter().try_for_each(|rule| writeln!(out, "  rules {}", rule.word()))?;
        writeln!(out, "  {} {}", if self.starts_at_night { "night" } else { "day" }, self.day)?;
        self.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        writeln!(out, "}}")
    }
}
