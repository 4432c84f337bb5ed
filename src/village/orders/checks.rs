//! What is wrong with a plan: mistakes before play, and warnings after it.

use super::Orders;
use crate::base::{Error, Result};
use crate::village::position::no_such_seat;
use crate::village::{Order, OrderKind, Role, Verb};

/// What became of an order over all games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub tried: bool,
    pub used: bool,
    /// Whether some use of it left a seat or a question to the orders below.
    left_something: bool,
}

impl Usage {
    pub fn note_use(&mut self, left_nothing: bool) {
        self.used = true;
        self.left_something |= !left_nothing;
    }
}

pub fn check(order: &Order) -> Result<()> {
    let word = order.kind.word();
    if order.reads.holders && !order.kind.is_the_wolves() {
        let fact =
            format!("the town cannot know who is on the wolves' team, and `{word}` is its order");
        return Err(Error::mistake(fact).with_hint(
            "`holders` is only for `bite`, `fake` and `report`; \
             the town can go by `accused`, `suspects` or `proven(wolf)`",
        ));
    }
    if order.has_actors && matches!(word, "call" | "lynch") {
        return Err(Error::mistake(format!("`{word}` takes no `by`: the whole town does it")));
    }
    if let OrderKind::Spare(Verb::Shoot | Verb::Protect | Verb::Inspect) = order.kind {
        return Err(Error::mistake(format!("the rules do not allow `{word} nobody`"))
            .with_hint("only `lynch` and `bite` may spare everybody"));
    }
    order.kind.roles().try_for_each(Role::check_claimable)?;
    let OrderKind::Call(groups) = &order.kind else { return Ok(()) };
    let is_in_two = |role: &&Role| groups.iter().filter(|group| group.contains(role)).count() > 1;
    match order.kind.roles().find(is_in_two) {
        Some(role) => Err(Error::mistake(format!("this call has `{}` in two groups", role.name))
            .with_hint("`guard or cat` is one group, and `guard, cat` is two")),
        None => Ok(()),
    }
}

impl Orders<'_> {
    /// With those on the facts. To be asked once every game has been followed to its end.
    pub fn warnings(&self) -> Vec<Error> {
        let strangers = self.reader.strangers.iter().map(|(name, &span)| {
            no_such_seat(name, self.reader.seat_names(), Error::warning).at(span)
        });
        let has_stranger =
            |order: &Order| self.reader.strangers.values().any(|&it| it == order.span);
        let orders = self.list.iter().enumerate().filter(|(_, order)| !has_stranger(order));
        let idle = orders.filter_map(|(at, order)| Some(self.warning(at)?.at(order.span)));
        self.doubts.iter().cloned().chain(strangers).chain(idle).collect()
    }

    fn warning(&self, at: usize) -> Option<Error> {
        let (order, usage) = (&self.list[at], self.usage[at]);
        let never = |why: &str| Error::warning(format!("this order can never apply: {why}"));
        let missing = self.groups[at].iter().find_map(|&it| self.cast.missing(it, Error::warning));
        if usage.used || missing.is_some() {
            missing
        } else if let Some(why) = self.ruled_out(at) {
            let is_mix_up = matches!(order.kind.verb(), Some(Verb::Protect | Verb::Shoot));
            Some(if is_mix_up { self.cast.unmix(never(why)) } else { never(why) })
        } else if usage.tried {
            Some(never(match order.kind {
                OrderKind::Call(_) if !order.has_condition => "it asks nothing new",
                OrderKind::Call(_) => "whenever its condition holds, it asks nothing new",
                OrderKind::Fake(_) => "no call that it fits finds a liar free to answer",
                OrderKind::Aim { .. } if !order.has_condition && !order.has_actors => {
                    "it never has a legal target when its turn comes"
                }
                OrderKind::Aim { .. } if !order.has_actors => {
                    "its condition never holds while it has a legal target"
                }
                _ if !order.has_actors => "its condition never holds when it could be followed",
                _ if !order.has_condition => "its `by` never holds a seat that could follow it",
                _ => "its condition never holds while a seat in its `by` could follow it",
            }))
        } else {
            let covers = |&above: &usize| {
                let (other, usage) = (&self.list[above], self.usage[above]);
                let is_plain = !other.has_condition && !other.has_actors;
                other.kind.word() == order.kind.word()
                    && is_plain
                    && usage.used
                    && !usage.left_something
            };
            let above = (0..at).find(covers)?;
            let warning = never("an order above it always decides first").at(order.span);
            Some(warning.label(self.list[above].span, "this one"))
        }
    }

    /// Why the roster and the house rules leave an order nothing to decide.
    fn ruled_out(&self, at: usize) -> Option<&'static str> {
        let (kind, cast, rules) = (&self.list[at].kind, &self.cast, &self.rules);
        let calls = self.roles_in(|kind| matches!(kind, OrderKind::Call(_)));
        Some(match (kind, kind.verb()) {
            (_, Some(Verb::Protect | Verb::Inspect | Verb::Bite)) if rules.nightless => {
                "there are no nights"
            }
            (OrderKind::Spare(Verb::Lynch), _) if !rules.may_pass => {
                "the town must lynch, unless the village has `rules may_pass`"
            }
            (OrderKind::Spare(Verb::Bite), _) if !rules.may_skip_bite => {
                "the wolves must bite, unless the village has `rules may_skip_bite`"
            }
            (_, Some(Verb::Protect)) if !cast.deals(|role| role.traits.protects) => {
                "the roster has no guard"
            }
            (_, Some(Verb::Inspect)) if !cast.deals(|role| role.traits.inspects) => {
                "the roster has no seer"
            }
            (_, Some(Verb::Shoot)) if !cast.deals(|role| role.traits.shoots) => {
                "the roster has no hunter"
            }
            (OrderKind::Fake(roles), _)
                if !roles.is_empty() && !cast.fakeable(self.groups[at][0]) =>
            {
                "nobody can fake that claim"
            }
            (OrderKind::Fake(_), _) if calls.is_empty() && !self.usage[at].tried => {
                "liars speak only when the town calls, and the plan has no `call`"
            }
            (OrderKind::Report { .. }, _)
                if !self.usage[at].tried && !self.has_report_above(at) =>
            {
                "no fake seer ever reports, and no order listens to a fake medium"
            }
            _ => return None,
        })
    }

    fn has_report_above(&self, at: usize) -> bool {
        let mut above = self.list.iter().zip(&self.usage).take(at);
        above.any(|(order, usage)| matches!(order.kind, OrderKind::Report { .. }) && usage.tried)
    }
}
