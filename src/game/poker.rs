//! Small poker games, whose values are known, as tests of the solver.

use super::{Exit, Flow, Game, Needs, Next, NodeId, Round, Solver};
use crate::base::{Budget, Result};
use crate::prob::Ratio;

#[derive(Clone, Copy)]
struct Rules {
    ranks: usize,
    suits: usize,
    /// The size of a bet in each round of betting. A board card is turned before the second.
    bets: &'static [i64],
    most_bets: usize,
}

#[derive(Clone, Copy, Default)]
struct Betting {
    street: usize,
    board: Option<usize>,
    /// Max's and Min's.
    stakes: [i64; 2],
    turn: usize,
    bets: usize,
}

#[derive(Clone, Copy)]
enum Point {
    Deal,
    Bet(Betting),
    Turn(Betting),
    /// With the player who folded.
    End(Betting, Option<usize>),
}

/// A situation is the ranks of both hands.
struct Poker {
    rules: Rules,
    points: Vec<Point>,
}

/// No player can lose more, so a payoff maps to a chance.
const MOST: i64 = 13;

impl Poker {
    fn hands(&self) -> impl Iterator<Item = (usize, [usize; 2])> + use<> {
        let ranks = self.rules.ranks;
        (0..ranks * ranks).map(move |at| (at, [at / ranks, at % ranks]))
    }

    fn drawn(&self, rank: usize, gone: &[usize]) -> Ratio {
        let left = self.rules.suits.saturating_sub(gone.iter().filter(|&&r| r == rank).count());
        Ratio::from(left) / Ratio::from(self.rules.ranks * self.rules.suits - gone.len())
    }

    fn add(&mut self, point: Point) -> Next {
        self.points.push(point);
        Next::Secret(self.points.len() - 1)
    }

    fn actions(&self, now: Betting) -> Vec<Point> {
        let (me, other) = (now.turn % 2, 1 - now.turn % 2);
        let mut called = Betting { turn: now.turn + 1, ..now };
        called.stakes[me] = now.stakes[other];
        let mut actions = vec![match (now.turn, now.street + 1 < self.rules.bets.len()) {
            (0, _) => Point::Bet(called),
            (_, true) => Point::Turn(called),
            (_, false) => Point::End(called, None),
        }];
        if now.bets > 0 {
            actions.push(Point::End(now, Some(me)));
        }
        if now.bets < self.rules.most_bets {
            called.stakes[me] += self.rules.bets[now.street];
            actions.push(Point::Bet(Betting { bets: now.bets + 1, ..called }));
        }
        actions
    }

    /// An exit that keeps the hands, with a reply and a chance for each.
    fn exit(&self, next: Next, step: impl Fn([usize; 2]) -> (Option<usize>, Ratio)) -> Exit {
        let flow = |(at, hands)| {
            let (reply, chance) = step(hands);
            Flow { from: at, to: at, reply, needs: Needs::new(), chance }
        };
        Exit { next, flows: self.hands().map(flow).filter(|flow| !flow.chance.is_zero()).collect() }
    }

    fn deal(&mut self) -> Vec<Exit> {
        let next = self.add(Point::Bet(Betting { stakes: [1, 1], ..Betting::default() }));
        let seen = |rank| {
            let mut exit = self.exit(next, |[max, min]| {
                (
                    None,
                    self.drawn(max, &[])
                        * self.drawn(min, &[max])
                        * Ratio::from(u8::from(max == rank)),
                )
            });
            exit.flows.iter_mut().for_each(|flow| flow.from = 0);
            exit
        };
        (0..self.rules.ranks).map(seen).collect()
    }
}

fn payoff(end: Betting, folded: Option<usize>, hands: [usize; 2]) -> Ratio {
    let [max, min] = hands.map(|rank| (end.board == Some(rank), rank));
    let won = match folded {
        Some(player) => [-end.stakes[0], end.stakes[1]][player],
        None => end.stakes[0] * max.cmp(&min) as i64,
    };
    Ratio::from(won + MOST) / Ratio::from(2 * MOST)
}

impl Game for Poker {
    fn round(&mut self, node: NodeId, _: &Budget) -> Result<Round> {
        let ranks = self.rules.ranks;
        let mut round = Round { situations: ranks * ranks, ..Round::default() };
        let mut exits = Vec::new();
        match self.points[node] {
            Point::Deal => (round.situations, exits) = (1, self.deal()),
            Point::End(end, folded) => {
                exits.push(self.exit(Next::Win, |hands| (None, payoff(end, folded, hands))));
            }
            Point::Turn(now) => {
                for rank in 0..ranks {
                    let next = Betting { street: 1, board: Some(rank), turn: 0, bets: 0, ..now };
                    let next = self.add(Point::Bet(next));
                    exits.push(self.exit(next, |hands| (None, self.drawn(rank, &hands))));
                }
            }
            Point::Bet(now) => {
                let actions = self.actions(now);
                let is_min = now.turn % 2 == 1;
                for (action, &point) in actions.iter().enumerate() {
                    let next = self.add(point);
                    let reply = |min| is_min.then_some(min * actions.len() + action);
                    exits.push(self.exit(next, |[_, min]| (reply(min), Ratio::ONE)));
                }
                if !is_min {
                    round.options = exits.into_iter().map(|exit| vec![exit]).collect();
                    return Ok(round);
                }
                round.decisions = vec![actions.len(); ranks];
            }
        }
        Ok(Round { options: vec![exits], ..round })
    }
}

fn value(rules: Rules) -> String {
    let budget = Budget::default();
    let mut solver =
        Solver::new(Poker { rules, points: vec![Point::Deal] }, vec![Ratio::ONE], &budget);
    let chance = solver.value().unwrap();
    (chance * Ratio::from(2 * MOST) - Ratio::from(MOST)).to_string()
}

#[test]
fn kuhn_poker() {
    for (ranks, known) in [(3, "-1/18"), (13, "-5/78"), (30, "-307/5220")] {
        assert_eq!(value(Rules { ranks, suits: 1, bets: &[1], most_bets: 1 }), known);
    }
}

#[test]
fn leduc_poker() {
    assert_eq!(
        value(Rules { ranks: 3, suits: 2, bets: &[2, 4], most_bets: 2 }),
        "-1454920850547486749701863871533/16995463438839962469905132501930"
    );
}
