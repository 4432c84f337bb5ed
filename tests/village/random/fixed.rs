//! Completes a plan, so that it leaves `solve` nothing to decide.

use crate::script::{Act, Fact, Game, List, Order, Role, Rule, Team, Verb};

fn aim(verb: Verb, targets: List) -> Order {
    Order::always(Act::Aim { verb, targets, best: false })
}

/// What `play` does where a plan is silent.
pub fn defaults() -> Vec<Order> {
    let talk = [Act::Call(Vec::new()), Act::Fake(Vec::new()), Act::Report(Some(false))];
    let verbs = [
        Verb::Lynch,
        Verb::Shoot,
        Verb::Protect,
        Verb::Inspect,
        Verb::Block,
        Verb::Kill,
        Verb::Heal,
    ];
    let bite = Order { by: Some(List::Alive), ..aim(Verb::Bite, List::Alive) };
    let aims = verbs.into_iter().map(|verb| aim(verb, List::Alive));
    talk.into_iter().map(Order::always).chain(aims).chain([bite]).collect()
}

fn claimed(game: &Game) -> impl Iterator<Item = &Vec<Role>> {
    let facts = game.village.lines.iter().map(|line| &line.fact);
    facts.filter_map(|fact| if let Fact::Claims(roles) = fact { Some(roles) } else { None })
}

fn called(game: &Game) -> impl Iterator<Item = &Vec<Role>> {
    game.plan
        .iter()
        .flat_map(|order| if let Act::Call(groups) = &order.act { &groups[..] } else { &[] })
}

fn may_fake_a_seer(game: &Game) -> bool {
    let sends = game.plan.iter().any(|order| matches!(&order.act, Act::Fake(it) if !it.is_empty()));
    claimed(game).chain(called(game).filter(|_| sends)).flatten().any(|role| role.inspects)
}

/// No order can fix a fake seer's first white.
pub fn fakes_a_first_white(game: &Game) -> bool {
    game.village.rules.contains(&Rule::FirstWhite) && may_fake_a_seer(game)
}

pub fn fully_fixed(game: &Game) -> Game {
    // A fake seer would pick how his coin falls, so he is left none.
    let in_turn = may_fake_a_seer(game);
    let mut plan = game.plan.clone();
    for order in &mut plan {
        let (Act::Aim { verb, .. } | Act::Spare(verb)) = order.act else { continue };
        if verb == Verb::Bite {
            order.by.get_or_insert(List::Alive);
        }
        if let Act::Aim { targets, best, .. } = &mut order.act {
            *best = false;
            if verb == Verb::Inspect && in_turn {
                *targets = List::Nth(targets.clone().into(), 1);
            }
        }
    }
    let places = (1..=game.village.roster.len()).filter(|_| in_turn);
    plan.extend(places.map(|place| aim(Verb::Inspect, List::Nth(List::Alive.into(), place))));

    // Each line steers one liar in a split, and sends none who has no claim yet.
    let liars = game.village.roster.iter().filter(|role| role.team == Team::Wolves).count();
    let joint = claimed(game).chain(called(game)).filter(|group| group.len() > 1).flatten();
    let steer = |role: &Role| {
        let by = Some(List::Claimants(role.clone()));
        vec![Order { by, ..Order::always(Act::Fake(vec![role.clone()])) }; liars]
    };
    let silence =
        plan.iter().position(|order| matches!(&order.act, Act::Fake(it) if it.is_empty()));
    let at = silence.unwrap_or(plan.len());
    plan.splice(at..at, joint.flat_map(steer));

    plan.extend(defaults());
    Game { village: game.village.clone(), plan }
}
