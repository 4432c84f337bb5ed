//! Roles, villages and plans made without the language.

use std::cell::Cell;
use std::rc::Rc;

use crate::base::{Budget, Error, ErrorKind, Result, Span, Watch};
use crate::village::{
    Fact, Line, Order, OrderKind, Plan, Reads, Role, SeatName, Team, Traits, View, Village,
};

const ROLES: [(&str, Team, &str, &str); 15] = [
    ("villager", Team::Town, "", "村人 村 市民"),
    ("seer", Team::Town, "inspects", "占い師 占"),
    ("medium", Team::Town, "autopsies", "霊能者 霊 霊能 霊媒師"),
    ("guard", Team::Town, "protects", "狩人 狩 騎 騎士"),
    ("cat", Team::Town, "drags avenges", "猫又 猫"),
    ("hunter", Team::Town, "shoots", "ハンター"),
    ("mason", Team::Town, "provable", "共有者 共"),
    ("wolf", Team::Wolves, "bites lies", "人狼 狼"),
    ("madman", Team::Wolves, "lies", "狂人 狂"),
    ("fox", Team::Foxes, "lies survives_bite dies_inspected uncounted", "妖狐 狐"),
    ("miller", Team::Town, "", ""),
    ("godfather", Team::Wolves, "bites lies", ""),
    ("black_cat", Team::Wolves, "lies drags", ""),
    ("sentinel", Team::Town, "inspects protects", ""),
    ("veteran", Team::Town, "survives_bite", ""),
];

pub fn roles() -> Vec<Role> {
    ROLES.iter().map(|(name, ..)| role(name)).collect()
}

pub fn role(name: &str) -> Role {
    let (_, team, words, names) = ROLES.into_iter().find(|row| row.0 == name).unwrap();
    let mut traits = Traits::default();
    words.split_whitespace().for_each(|word| traits.set(word).unwrap());
    let reads_wolf = [("miller", true), ("godfather", false)].into_iter().find(|it| it.0 == name);
    let names = names.split_whitespace().map(String::from).collect();
    Role::define(name, names, Some(team), traits, reads_wolf.map(|it| it.1)).unwrap()
}

/// Each line's place is its number.
pub fn village(facts: Vec<Fact>) -> Village {
    let line = |(fact, start)| Line { fact, span: Span { start, ..Span::default() } };
    Village { lines: facts.into_iter().zip(0..).map(line).collect() }
}

struct Countdown(Cell<usize>);

impl Watch for Countdown {
    fn poll(&self) -> Result<()> {
        let left = self.0.get().checked_sub(1).ok_or(Error::new(ErrorKind::Stopped, "stopped"))?;
        self.0.set(left);
        Ok(())
    }

    fn reserve(&self, _: usize) -> Result<()> {
        Ok(())
    }

    fn progress(&self, _: crate::text::Message) {}
}

/// Stops the work after that many polls.
pub fn budget_of(polls: usize) -> Budget {
    Budget::watched_by(Rc::new(Countdown(Cell::new(polls))))
}

pub fn describe(village: &Village) -> String {
    village.lines.iter().map(|line| format!("{:?}\n", line.fact)).collect()
}

#[derive(Clone, Debug)]
pub enum List {
    Alive,
    Greys,
    Accused,
    Suspects,
    Claimants(Role),
    Proven(Role),
    Holders(Role),
    Seat(SeatName),
    Without(Box<List>, Box<List>),
    First(Box<List>),
}

#[derive(Clone, Debug)]
pub enum Test {
    Day(usize),
    FromDay(usize),
    Peace(bool),
    Odd(List),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub kind: OrderKind,
    pub targets: Option<List>,
    pub by: Option<List>,
    pub test: Option<Test>,
}

impl List {
    pub fn seats(&self, view: &View) -> Vec<SeatName> {
        let of = |lists: &[(Role, Vec<SeatName>)], role: &Role| {
            lists.iter().find(|it| it.0 == *role).map(|it| it.1.clone()).unwrap_or_default()
        };
        match self {
            List::Alive => view.alive.clone(),
            List::Greys => view.greys.clone(),
            List::Accused => view.accused.clone(),
            List::Suspects => view.suspects.clone(),
            List::Claimants(role) => of(&view.claimants, role),
            List::Proven(role) => of(&view.proven, role),
            List::Holders(role) => of(&view.holders, role),
            List::Seat(name) => vec![name.clone()],
            List::Without(all, those) => {
                let those = those.seats(view);
                all.seats(view).into_iter().filter(|seat| !those.contains(seat)).collect()
            }
            List::First(list) => list.seats(view).into_iter().take(1).collect(),
        }
    }

    fn declare(&self, reads: &mut Reads, script: &mut Script) {
        match self {
            List::Alive => reads.alive = true,
            List::Greys => reads.greys = true,
            List::Accused => reads.accused = true,
            List::Suspects => reads.suspects = true,
            List::Claimants(_) => reads.claimants = true,
            List::Proven(_) => reads.proven = true,
            List::Holders(_) => reads.holders = true,
            List::Seat(name) => script.mentioned.push(name.clone()),
            List::Without(all, those) => {
                [all, those].iter().for_each(|it| it.declare(reads, script))
            }
            List::First(list) => {
                script.tells_apart = true;
                list.declare(reads, script);
            }
        }
    }
}

impl Rule {
    pub fn holds(&self, view: &View) -> bool {
        self.test.as_ref().is_none_or(|test| match test {
            Test::Day(day) => view.day == *day,
            Test::FromDay(day) => view.day >= *day,
            Test::Peace(peace) => view.peace == *peace,
            Test::Odd(list) => list.seats(view).len() % 2 == 1,
        })
    }
}

#[derive(Default)]
pub struct Script {
    pub rules: Vec<Rule>,
    orders: Vec<Order>,
    mentioned: Vec<SeatName>,
    tells_apart: bool,
}

impl std::fmt::Debug for Script {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.rules.iter().try_for_each(|rule| writeln!(out, "{rule:?}"))
    }
}

impl Script {
    pub fn add(&mut self, rule: Rule) {
        let mut reads = Reads::default();
        rule.targets.iter().chain(&rule.by).for_each(|list| list.declare(&mut reads, self));
        match &rule.test {
            Some(Test::Day(_) | Test::FromDay(_)) => reads.day = true,
            Some(Test::Peace(_)) => reads.peace = true,
            Some(Test::Odd(list)) => list.declare(&mut reads, self),
            None => {}
        }
        let (has_actors, has_condition) = (rule.by.is_some(), rule.test.is_some());
        let (kind, span) = (rule.kind.clone(), Span::default());
        self.orders.push(Order { kind, has_actors, has_condition, reads, span });
        self.rules.push(rule);
    }
}

impl Plan for Script {
    fn orders(&self) -> &[Order] {
        &self.orders
    }

    fn mentioned_seats(&self) -> &[SeatName] {
        &self.mentioned
    }

    fn tells_seats_apart(&self) -> bool {
        self.tells_apart
    }

    fn holds(&mut self, order: usize, view: &View) -> Result<bool> {
        Ok(self.rules[order].holds(view))
    }

    fn targets(&mut self, order: usize, view: &View) -> Result<Vec<SeatName>> {
        Ok(self.rules[order].targets.as_ref().unwrap().seats(view))
    }

    fn actors(&mut self, order: usize, view: &View) -> Result<Vec<SeatName>> {
        Ok(self.rules[order].by.as_ref().unwrap().seats(view))
    }
}
