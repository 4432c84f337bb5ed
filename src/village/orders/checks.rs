//! What is wrong with a plan: mistakes before play, and warnings after it.

use super::Orders;
use crate::base::{Error, Result};
use crate::text::{Message, msg};
use crate::village::infer::no_such_seat;
use crate::village::model::{Order, OrderKind, Role, Team, Trait, Verb};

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
    let (word, verb) = (order.kind.word(), order.kind.verb());
    if order.has_actors && (verb == Some(Verb::Lynch) || matches!(order.kind, OrderKind::Call(_))) {
        return Err(Error::mistake(msg!("order-takes-no-by", order = word)));
    }
    if let OrderKind::Spare(verb) = order.kind
        && !verb.is_optional()
        && !matches!(verb, Verb::Lynch | Verb::Bite)
    {
        return Err(Error::mistake(msg!("order-cannot-spare", order = word))
            .with_hint(msg!("order-cannot-spare-hint")));
    }
    order.kind.roles().try_for_each(Role::check_claimable)?;
    let OrderKind::Call(groups) = &order.kind else { return Ok(()) };
    let is_in_two = |role: &&Role| groups.iter().filter(|group| group.contains(role)).count() > 1;
    match order.kind.roles().find(is_in_two) {
        Some(role) => Err(Error::mistake(msg!("call-repeats-role", role = &*role.name))
            .with_hint(msg!("call-repeats-role-hint"))),
        None => Ok(()),
    }
}

impl Orders<'_> {
    /// With those on the facts. An order is blamed for going unused only if every game has been
    /// followed to its end.
    pub fn warnings(&self, saw_all_games: bool) -> Vec<Error> {
        let strangers = self.reader.strangers.iter().map(|(name, &span)| {
            no_such_seat(name, self.reader.seat_names(), Error::warning).at(span)
        });
        let has_stranger =
            |order: &Order| self.reader.strangers.values().any(|&it| it == order.span);
        let orders = self.list.iter().enumerate().filter(|(_, order)| !has_stranger(order));
        let idle =
            orders.filter_map(|(at, order)| Some(self.warning(at, saw_all_games)?.at(order.span)));
        self.doubts.iter().cloned().chain(strangers).chain(idle).collect()
    }

    fn warning(&self, at: usize, saw_all_games: bool) -> Option<Error> {
        let (order, usage) = (&self.list[at], self.usage[at]);
        let never = |why: Message| Error::warning(msg!("order-idle", why = why));
        let missing = self.groups[at].iter().find_map(|&it| self.cast.missing(it, Error::warning));
        if usage.used || missing.is_some() {
            missing
        } else if let Some(why) = self.ruled_out(at) {
            let is_mix_up = matches!(order.kind.verb(), Some(Verb::Protect | Verb::Shoot));
            Some(if is_mix_up { self.cast.unmix(never(why)) } else { never(why) })
        } else if !saw_all_games {
            None
        } else if let Some(why) = self.never_asked(at) {
            Some(never(why))
        } else if usage.tried {
            Some(never(why_unused(order)))
        } else {
            let covers = |&above: &usize| {
                let (other, usage) = (&self.list[above], self.usage[above]);
                let is_plain = !other.has_condition && !other.has_actors;
                let is_heard_by_all = !other.reads.holders
                    || order.reads.holders
                    || !other.kind.verb().is_some_and(Verb::is_each_teams);
                other.kind.word() == order.kind.word()
                    && is_plain
                    && is_heard_by_all
                    && usage.used
                    && !usage.left_something
            };
            let above = (0..at).find(covers)?;
            let warning = never(msg!("idle-covered")).at(order.span);
            Some(warning.label(self.list[above].span, msg!("idle-covered-label")))
        }
    }

    /// Why the roster and the house rules leave an order nothing to decide.
    fn ruled_out(&self, at: usize) -> Option<Message> {
        let (kind, cast, rules) = (&self.list[at].kind, &self.cast, &self.rules);
        let lacks = |verb| match verb {
            Verb::Lynch | Verb::Bite => false,
            Verb::Shoot => cast.with_trait(Trait::Shoots).is_empty(),
            _ => cast.able_to(verb).is_empty(),
        };
        Some(match (kind, kind.verb()) {
            (_, Some(verb)) if verb.is_at_night() && rules.nightless => msg!("idle-nightless"),
            (OrderKind::Spare(Verb::Lynch), _) if !rules.may_pass => {
                msg!("idle-must-lynch")
            }
            (OrderKind::Spare(Verb::Bite), _) if !rules.may_skip_bite => {
                msg!("idle-must-bite")
            }
            (_, Some(verb)) if lacks(verb) => {
                msg!("idle-no-actor", verb = verb.word())
            }
            (_, Some(verb))
                if verb.is_each_teams()
                    && self.list[at].reads.holders
                    && !cast.able_to(verb).meets(cast.on_team(Team::Wolves)) =>
            {
                msg!("idle-holders", verb = verb.word())
            }
            (OrderKind::Fake(roles), _)
                if !roles.is_empty() && !cast.fakeable(self.groups[at][0]) =>
            {
                msg!("idle-provable")
            }
            _ => return None,
        })
    }

    /// Why no game ever came to ask for an order on what liars say.
    fn never_asked(&self, at: usize) -> Option<Message> {
        let calls = self.roles_in(|kind| matches!(kind, OrderKind::Call(_)));
        match self.list[at].kind {
            _ if self.usage[at].tried => None,
            OrderKind::Fake(_) if calls.is_empty() => Some(msg!("idle-no-call")),
            OrderKind::Report(_) if !self.has_report_above(at) => Some(msg!("idle-no-report")),
            _ => None,
        }
    }

    fn has_report_above(&self, at: usize) -> bool {
        let mut above = self.list.iter().zip(&self.usage).take(at);
        above.any(|(order, usage)| matches!(order.kind, OrderKind::Report(_)) && usage.tried)
    }
}

/// For an order that was tried, and never applied.
fn why_unused(order: &Order) -> Message {
    match order.kind {
        OrderKind::Call(_) if !order.has_condition => msg!("idle-old-call"),
        OrderKind::Call(_) => msg!("idle-old-call-if"),
        OrderKind::Fake(_) => msg!("idle-no-liar"),
        OrderKind::Aim { .. } if !order.has_condition && !order.has_actors => {
            msg!("idle-no-target")
        }
        OrderKind::Aim { .. } if !order.has_actors => {
            msg!("idle-no-target-if")
        }
        _ if !order.has_actors => msg!("idle-condition"),
        _ if !order.has_condition => msg!("idle-actors"),
        _ => msg!("idle-condition-actors"),
    }
}
