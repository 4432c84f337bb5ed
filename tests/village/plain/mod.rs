//! A village played seat by seat and deal by deal, straight from the manual. It is slow and plain.
//!
//! One set of rules serves three ends, which differ only in who makes each choice: see [`Mode`].

mod best_play;
mod calls;
mod day;
mod deals;
mod history;
mod night;
mod odds;
mod orders;
mod replay;
mod reports;
mod sequence_form;
mod set;
mod state;
mod turn;
mod walk;

pub use best_play::best_play;
pub use odds::{Course, outcomes};
pub use replay::replay;
pub use set::Set;

use crate::script::{Act, Fact, Game, Name, Order, Role, Rule, Seats, Team, Village};

/// Seats are numbered from 0.
type Seat = usize;

const MOST_SEATS: usize = 7;

/// Stands for no seat among the options of a choice.
const NOBODY: Seat = MOST_SEATS;

/// Each seat's role, as a place in `Table::roles`.
type Deal = [u8; MOST_SEATS];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The plan is followed, and the rest is left to chance.
    Odds,
    /// The plan is followed, and the rest is for the teams to decide.
    Solve,
    /// Whatever the rules allow may happen. `suspects` and `proven` come from these games.
    Legal,
}

/// A game with its seats and roles numbered.
pub struct Table<'a> {
    village: &'a Village,
    plan: &'a [Order],
    /// The roster's roles in its order, then the seer if he was not dealt: he can still be claimed.
    roles: Vec<Role>,
    /// The named seats come first.
    pub names: Vec<Name>,
    /// Each fact with the seats that start it.
    facts: Vec<(&'a Fact, Vec<Seat>)>,
    /// How many seats the facts speak of.
    mentioned: usize,
}

impl<'a> Table<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self { plan: &game.plan, ..Self::without_plan(&game.village) }
    }

    pub fn without_plan(village: &'a Village) -> Self {
        let mut names = Vec::new();
        for line in &village.lines {
            let subjects = if let Seats::Named(names) = &line.seats { &names[..] } else { &[] };
            let target =
                if let Fact::Finds { target, .. } = line.fact { Some(target) } else { None };
            for name in subjects.iter().copied().chain(target) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        let (mut roles, seer) = (village.roles(), Role::built_in("seer"));
        roles.extend((!roles.contains(&seer)).then_some(seer));
        let mentioned = names.len();
        let mut table = Self { village, plan: &[], roles, names, facts: Vec::new(), mentioned };
        for line in &village.lines {
            let seats = match &line.seats {
                Seats::Named(names) => names.iter().map(|&name| table.seat(name)).collect(),
                Seats::Unnamed(count) => {
                    table.mentioned += count;
                    (table.mentioned - count..table.mentioned).collect()
                }
            };
            table.facts.push((&line.fact, seats));
        }
        table
    }

    fn seat(&self, name: Name) -> Seat {
        self.names.iter().position(|&it| it == name).unwrap()
    }

    fn everyone(&self) -> Set {
        (0..self.village.roster.len()).collect()
    }

    fn has(&self, rule: Rule) -> bool {
        self.village.rules.contains(&rule)
    }

    fn deals_any(&self, test: impl Fn(&Role) -> bool) -> bool {
        self.village.roster.iter().any(test)
    }

    /// Whether the facts or the plan let anyone claim seer.
    fn speaks_of_seers(&self) -> bool {
        let names_seer = |roles: &[Role]| roles.iter().any(|role| role.inspects);
        let calls_seer = |order: &Order| matches!(&order.act, Act::Call(it) if it.iter().any(|it| names_seer(it)));
        self.facts.iter().any(|(fact, _)| names_seer(fact.roles()))
            || self.plan.iter().any(calls_seer)
    }

    /// Whether the plan leaves no fake result open.
    fn always_reports(&self) -> bool {
        self.plan.iter().any(|order| {
            matches!(order, Order { act: Act::Report(Some(_)), by: None, condition: None })
        })
    }

    fn role_id(&self, role: &Role) -> usize {
        self.roles.iter().position(|it| it == role).unwrap()
    }

    fn role_set(&self, roles: &[Role]) -> Set {
        roles.iter().map(|role| self.role_id(role)).collect()
    }

    fn role(&self, deal: &Deal, seat: Seat) -> &Role {
        &self.roles[usize::from(deal[seat])]
    }

    fn holders(&self, deal: &Deal, among: Set, test: impl Fn(&Role) -> bool) -> Set {
        among.filter(|seat| test(self.role(deal, seat)))
    }

    /// The role that a claim names, unless it is a joint one.
    fn sole_role(&self, claim: Set) -> Option<&Role> {
        claim.only().map(|role| &self.roles[role])
    }

    fn may_claim(&self, deal: &Deal, seat: Seat, claim: Set) -> bool {
        let can_be_faked = claim.iter().any(|role| !self.roles[role].provable);
        claim.has(deal[seat].into()) || self.role(deal, seat).lies && can_be_faked
    }

    /// The living followers who have nobody left to follow.
    fn bereaved(&self, deal: &Deal, alive: Set) -> Set {
        let is_gone =
            |leader: &String| self.holders(deal, alive, |it| it.name == *leader).is_empty();
        self.holders(deal, alive, |role| role.follows.as_ref().is_some_and(is_gone))
    }

    fn winner(&self, deal: &Deal, alive: Set) -> Option<Team> {
        let living = Vec::from_iter(alive.iter().map(|seat| self.role(deal, seat)));
        win_check(&self.village.roster, &self.village.rules, &living)
    }
}

pub fn win_check(roster: &[Role], rules: &[Rule], living: &[&Role]) -> Option<Team> {
    let count = |test: &dyn Fn(&Role) -> bool| living.iter().filter(|role| test(role)).count();
    let wolves = count(&|role| role.bites);
    let others = count(&|role| !role.bites && !role.uncounted);
    let is_wiped_out = |plain: bool| {
        let is_of_side = |role: &Role| role.team == Team::Town && role.plain == plain;
        roster.iter().any(is_of_side) && count(&is_of_side) == 0
    };
    let wolves_win = match rules.contains(&Rule::WipeOutSide) {
        true => is_wiped_out(true) || is_wiped_out(false),
        false => wolves > others || wolves == others && !rules.contains(&Rule::MajorityWins),
    };
    let town_wins = wolves <= usize::from(rules.contains(&Rule::WolvesLoseAtOne));
    let winner = if town_wins { Team::Town } else { wolves_win.then_some(Team::Wolves)? };
    Some(if count(&Role::is_fox) > 0 { Team::Foxes } else { winner })
}
