//! The sweep and the closed forms, checked against listing every handful.

use std::collections::BTreeMap;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::Budget;
use crate::prob::{Bounds, Nat, Ratio, Table};

fn source(random: &mut ChaCha8Rng) -> Source {
    let faces = |random: &mut ChaCha8Rng| {
        let count = random.random_range(1..7);
        (0..count).map(|_| Face::from(random.random_range(-1..6))).collect::<Vec<_>>()
    };
    match random.random_range(0..6) {
        0 => Source::Settled(Hand::of(faces(random))),
        1 => Source::Drawn { deck: Hand::of([faces(random), faces(random)].concat()), count: 2 },
        kind => Source::rolled((0..1 + kind / 5).map(|_| Group {
            count: random.random_range(1..5),
            die: Die::new(Faces::even(faces(random))),
        })),
    }
}

fn table<T: Clone + PartialEq>(mut entry: impl FnMut() -> T) -> FaceTable<T> {
    FaceTable::new((-1..6).map(|face| (face.into(), entry())).collect()).unwrap()
}

fn view(depth: usize, random: &mut ChaCha8Rng) -> View {
    if depth == 0 {
        return View::Source(random.random_range(0..2));
    }
    let mut inner = || view(random.random_range(0..depth), random);
    let (first, second) = (inner(), inner());
    match random.random_range(0..8) {
        0 => View::Join([first, second].into()),
        1 => View::Join([first, View::Fixed(Hand::of([2.into(), 3.into()]))].into()),
        2 => View::Cancel(Rc::new([first, second])),
        3 => View::Filter(first.into(), table(|| random.random_bool(0.6))),
        4 if random.random_bool(0.5) => first,
        4 if random.random() => View::Unique(first.into()),
        4 => View::Map(first.into(), table(|| random.random_range(-1..6).into())),
        _ => {
            let end = if random.random() { End::Highest } else { End::Lowest };
            View::Cut(
                first.into(),
                Cut { end, keeps: random.random(), count: random.random_range(0..4) },
            )
        }
    }
}

fn stat(random: &mut ChaCha8Rng) -> Stat {
    let (mut of, size) = (view(2, random), random.random_range(1..4));
    let measure = match random.random_range(0..12) {
        0 => Measure::Count,
        1 => Measure::LargestSet,
        2 => Measure::LongestRun,
        3 => Measure::HasSet(size),
        4 => Measure::HasRun(size),
        5 => Measure::SetsOfSize(size),
        6 => Measure::Pairs(size.cmp(&2), view(1, random)),
        7 => {
            of = View::Map(of.into(), table(|| random.random_range(-2..3).into()));
            Measure::Sum(1)
        }
        _ => Measure::Sum(1),
    };
    let mut stat = Stat::of(of, measure);
    if random.random_bool(0.2) {
        stat.add(&self::stat(random), random.random_range(-2..3));
    }
    stat
}

/// `None` if nothing fits what was seen.
fn listed(throw: &Throw, stat: &Stat, budget: &Budget) -> Option<Table> {
    let mut ways: BTreeMap<i64, Nat> = BTreeMap::new();
    for (seen, own) in throw.settled_sources(vec![0, 1], budget).unwrap() {
        *ways.entry(stat.value(seen.sources()).unwrap()).or_default() += own;
    }
    (!ways.is_empty())
        .then(|| Table::from_pairs(ways.into_iter().collect(), Nat::ONE).unwrap().normalised())
}

#[test]
fn laws_agree_with_listing_every_handful() {
    let budget = Budget::default();
    for seed in 0..500 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut throw = Throw::of(vec![source(&mut random), source(&mut random)]);
        if throw.handfuls(&View::Join([View::Source(0), View::Source(1)].into())) > 1_500.0 {
            continue;
        }
        for _ in 0..3 {
            let stat = Rc::new(stat(&mut random));
            let Some(expected) = listed(&throw, &stat, &budget) else { break };
            let law = Odds::default().law(&throw.clone().into(), &stat, &budget).unwrap().unwrap();
            let moments = law.moments(&budget).unwrap();
            assert_eq!(
                law.table(&budget).unwrap().within(i64::MIN, i64::MAX).reduced(),
                expected,
                "seed {seed}"
            );
            assert_eq!(moments, expected.moments(), "seed {seed}");
            let (room, mut diagrams) = (Room::new(Room::AMPLE, &budget), Diagrams::default());
            if let Some(diagram) =
                room.unless_full(diagrams.of_stat(throw.sources(), &stat, &room)).unwrap()
            {
                let outcomes = diagrams.outcomes(&throw, &diagram, &room).unwrap().into_iter();
                let pairs = outcomes.map(|(leaf, ways)| (diagram.leaves()[leaf], ways)).collect();
                assert_eq!(
                    Table::from_pairs(pairs, Nat::ONE).unwrap().normalised(),
                    expected,
                    "seed {seed}"
                );
            }
            let middle = random.random_range(expected.low()..=expected.high());
            let ranges = [Bounds::at_least(middle), Bounds::at_most(middle), Bounds::point(middle)];
            throw = throw.having_seen(&stat, ranges[random.random_range(0..3)], false);
        }
    }
}

/// Shortening lists only finite throws, so each of its chances is a lower bound that is nearly tight.
#[test]
fn unlimited_dice_agree_with_their_shortened_forms() {
    let (budget, mut exact) = (Budget::default(), 0);
    for seed in 0..120 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut die = Die::new(Faces::even([1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 5].map(Face::from)));
        for _ in 0..random.random_range(1..3) {
            let how =
                [Again::Explode, Again::Compound, Again::RerollOnce][random.random_range(0..3)];
            let from = Face::from(random.random_range(4..6));
            let test = FaceTable::new(
                (1..6).map(|face| (Face::from(face), Face::from(face) >= from)).collect(),
            );
            die =
                die.again(how, &Match::Faces(test.unwrap()), None, &budget).unwrap().unwrap_or(die);
        }
        let other = Source::Settled(Hand::of([3.into()]));
        let throw = Rc::new(Throw::of(vec![Source::rolled([Group { count: 2, die }]), other]));
        let measure = if random.random_bool(0.8) { Measure::Sum(1) } else { Measure::Count };
        let (stat, mut odds) = (Rc::new(Stat::of(view(2, &mut random), measure)), Odds::default());
        let Some(law) = odds.law(&throw, &stat, &budget).unwrap() else { continue };
        let (mut at_most, mut mean) = (Ratio::ZERO, Ratio::ZERO);
        for (short, chance) in odds.shortened(&throw, 24, &budget).unwrap() {
            let law = odds.law(&short.into(), &stat, &budget).unwrap().unwrap();
            at_most += chance.times(&law.at_most(7, &budget).unwrap()).ratio();
            mean += chance.ratio() * law.moments(&budget).unwrap().mean;
        }
        let is_just_over =
            |value: Ratio, bound: Ratio| (0.0..1e-3).contains(&(value - bound).to_f64().value());
        assert!(is_just_over(law.at_most(7, &budget).unwrap().ratio(), at_most), "seed {seed}");
        if law.abilities().moments {
            let moments = law.moments(&budget).unwrap();
            assert_eq!(
                moments,
                law.worked_out(&budget).unwrap().moments(&budget).unwrap(),
                "seed {seed}"
            );
            // A map may give negative faces, so what was left out can lower the mean.
            let slack =
                Ratio::from(u8::from(stat.views().any(View::is_mapped))) / Ratio::from(10_000);
            assert!(is_just_over(moments.mean + slack, mean), "seed {seed}");
            exact += 1;
        }
    }
    assert!(exact > 70, "only {exact} had exact means");
}
