//! The search that prunes by upper bounds, against trying every move in fractions.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::best_response::{BestResponse, Replies};
use super::round::{Exit, Flow, Game, Move, Need, Next, NodeId, Round, profiles};
use super::rounded_up::RoundedUp;
use super::scalar::Scalar;
use super::solver::Solver;
use super::transitions::{Belief, rounded_up};
use super::value_function::{AlphaVector, MaxStrategy, ValueFunction};
use crate::base::{Budget, Result};
use crate::prob::Ratio;

const SITUATIONS: usize = 4;

struct Listed(Vec<Round>);

impl Game for Listed {
    fn round(&mut self, node: NodeId, _: &Budget) -> Result<Round> {
        Ok(self.0[node].clone())
    }
}

/// Chances that tie, that floats cannot tell apart, and that are too small for floats to hold.
fn awkward_chance(random: &mut ChaCha8Rng) -> Ratio {
    let tiny = |bits: usize| Ratio::ONE / Ratio::from(2).pow(bits as _);
    let plain = Ratio::ONE / Ratio::from(random.random_range(1..4));
    match random.random_range(0..10) {
        0..=2 => plain - tiny(*[30, 40, 50, 70].choose(random).unwrap()),
        3 => plain * tiny(*[35, 48, 520, 1060, 1200].choose(random).unwrap()),
        _ => plain,
    }
}

fn awkward_reach(random: &mut ChaCha8Rng) -> Belief<Ratio> {
    (0..SITUATIONS).map(|at| (at, awkward_chance(random) / Ratio::from(SITUATIONS))).collect()
}

/// Two or three rounds of secret moves. Each node leads only to the next.
fn awkward_game(random: &mut ChaCha8Rng) -> (Vec<Round>, Replies<Ratio>) {
    let (nodes, mut replies) = (random.random_range(2..4), Replies::default());
    let mut round = |node: usize| {
        let slots = if node == 0 { vec![4; 3] } else { vec![2; random.random_range(0..2)] };
        let share = awkward_chance(random);
        replies.insert(node, vec![Ratio::ONE - &share, share]);
        let mut exit = |next| {
            let flow = |at: usize| {
                let need = |(slot, &choices): (usize, &usize)| {
                    let (choice, chosen) = (random.random_range(0..choices as u8), random.random());
                    random.random_bool(0.7).then_some(Need { slot: slot as u8, choice, chosen })
                };
                let needs = slots.iter().enumerate().filter_map(need).collect();
                let (to, chance) = (random.random_range(0..SITUATIONS), awkward_chance(random));
                Flow {
                    from: at / 2,
                    to,
                    reply: Some(at % 2),
                    needs,
                    chance: chance / Ratio::from(2),
                }
            };
            Exit { next, flows: (0..2 * SITUATIONS).map(flow).collect() }
        };
        let next = if node + 1 < nodes { Next::Secret(node + 1) } else { Next::Win };
        let options = (0..1 + node.min(1)).map(|_| vec![exit(Next::Win), exit(next)]).collect();
        let (situations, decisions) = (SITUATIONS, vec![2]);
        Round { situations, slots, decisions, options, is_last_subgame: true, ..Round::default() }
    };
    ((0..nodes).map(&mut round).collect(), replies)
}

fn unpruned(rounds: &[Round], replies: &Replies<Ratio>, node: NodeId, reach: &[Ratio]) -> Ratio {
    let round = &rounds[node];
    let through = |exit: &Exit, profile: &[u8]| {
        let mut next = vec![Ratio::ZERO; SITUATIONS];
        for flow in exit.flows.iter().filter(|flow| Need::all_met(&flow.needs, profile)) {
            next[flow.to] +=
                &reach[flow.from] * &flow.chance * &replies[&node][flow.reply.unwrap()];
        }
        match exit.next {
            Next::Secret(node) => unpruned(rounds, replies, node, &next),
            _ => Ratio::total(&next),
        }
    };
    let choices: Vec<Vec<u8>> =
        round.slots.iter().map(|&count| (0..count as u8).collect()).collect();
    let moves = profiles(&choices)
        .flat_map(|it| round.options.iter().map(move |exits| (exits, it.clone())));
    moves
        .map(|(exits, it)| exits.iter().fold(Ratio::ZERO, |sum, exit| sum + through(exit, &it)))
        .max()
        .unwrap()
}

fn search<'b, N: Scalar>(
    replies: &Replies<Ratio>,
    convert: impl Fn(&Ratio) -> N,
) -> BestResponse<'b, Listed, N> {
    let replies =
        replies.iter().map(|(node, shares)| (*node, shares.iter().map(&convert).collect()));
    BestResponse::new(replies.collect(), |_, _, _, _| unreachable!("no node is open"))
}

fn exactly(upper: RoundedUp) -> Ratio {
    Ratio::try_from(upper.approx()).unwrap()
}

#[test]
fn pruning_keeps_the_best_move_and_every_bound_is_true() {
    let budget = Budget::default();
    for seed in 0..40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let ((rounds, replies), reach) = (awkward_game(&mut random), awkward_reach(&mut random));
        let best =
            unpruned(&rounds, &replies, 0, &Vec::from_iter(reach.iter().map(|it| it.1.clone())));
        let mut solver = Solver::new(Listed(rounds), vec![Ratio::ONE; SITUATIONS], &budget);
        let just_under = &best - &best / Ratio::from(1u128 << 100);
        for floor in [Ratio::ZERO, just_under, best.clone(), Ratio::ONE] {
            let found =
                search(&replies, Ratio::clone).best(&mut solver, 0, &reach, &floor).unwrap();
            assert_eq!(found.bound.upper, (&best).max(&floor).clone(), "seed {seed}");
            assert_eq!(found.moves.is_empty(), best <= floor, "seed {seed}");

            let mut scout = search(&replies, Ratio::upper);
            let found = scout.best(&mut solver, 0, &rounded_up(&reach), &floor.upper()).unwrap();
            assert!(exactly(found.bound.upper) >= best, "seed {seed}");
        }

        // Bounds that are true but far too high leave out the wrong moves, which must be noticed.
        let mut misled = search(&replies, Ratio::clone);
        misled.scout = Some(Box::new(search(&replies, |_| RoundedUp::ONE)));
        let found = misled.best(&mut solver, 0, &reach, &Ratio::ZERO).unwrap();
        assert_eq!(found.bound.upper, best, "seed {seed}");
    }
}

#[test]
fn each_step_in_upper_bounds_rounds_up() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| awkward_chance(&mut random) * awkward_chance(&mut random));
        assert!(exactly(RoundedUp::below(&a)) < a && a <= exactly(a.upper()));
        let [a, b] = [a.upper(), b.upper()];
        let [x, y] = [a, b].map(exactly);
        assert!(exactly(a.plus(&b)) >= &x + &y && exactly(a.minus(&b)) >= &x - &y);
        assert!(exactly(a.times(&b)) >= &x * &y && exactly(a.over(&b)) >= &x / &y);
        let near = a.plus(&a.times(&RoundedUp::near(random.random_range(0.0..2e-11))));
        assert!(near.key() != a.key() || a.for_same_keys() >= near);
    }
}

#[test]
fn the_best_alpha_vector_is_found_however_close_the_next() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..300 {
        let (mut bounds, reach) = (ValueFunction::default(), awkward_reach(&mut random));
        for _ in 0..30 {
            let wins = (0..SITUATIONS).map(|_| awkward_chance(&mut random).into()).collect();
            let strategy = MaxStrategy::Pure(Move::default(), Vec::new());
            bounds.vectors.push(AlphaVector { wins, strategy });
        }
        let best = bounds.vectors.iter().map(|each| each.value(&reach)).max();
        assert_eq!(Some(bounds.lower_bound(&reach)), best);
    }
}
