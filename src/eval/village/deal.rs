//! Deals, which are seen a few seats at a time since a large village has too many to list.

use std::rc::Rc;

use crate::base::Result;
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause};
use crate::eval::value::{Change, Deal, Id, Shape, Value};
use crate::prob::Weight;
use crate::village::{self, Role, SeatName, plain_name};

/// Few enough that one roll of a whole deal is quick, and enough that listing them all is.
const SEATS_AT_ONCE: usize = 3;

impl Deal {
    fn role(&self, seat: &str) -> Option<Value> {
        let plain = plain_name(seat);
        let (_, role) = self.known.iter().find(|(known, _)| **known == plain)?;
        Some(Value::Role(role.clone().into()))
    }

    fn with(&self, seats: &[SeatName], roles: &[Role]) -> Self {
        let seen = seats.iter().map(|seat| plain_name(seat).into()).zip(roles.iter().cloned());
        Self {
            village: self.village.clone(),
            known: self.known.iter().cloned().chain(seen).collect(),
        }
    }
}

impl Machine<'_> {
    pub fn deal(&mut self, here: &Here, village: &Value) -> Flow<Value> {
        let deal = Deal { village: self.village(here, village)?.clone(), known: Vec::new() };
        // Facts that no deal fits are an error even if no seat is ever looked at.
        self.studies.deals(&deal, &[], self.budget)?;
        self.remark(&village::remarks_on_deal(&deal.village)?);
        Ok(Value::Deal(here.fresh_id(), Rc::new(deal)))
    }

    pub fn role_in_deal(&mut self, id: Id, deal: &Deal, seat: &str) -> Flow<Value> {
        match deal.role(seat) {
            Some(role) => Ok(role),
            None => {
                Err(self
                    .see_seats(id, deal, &[seat.into()], |seen| Ok(Value::Deal(id, seen.into())))?)
            }
        }
    }

    /// Shows more of the deal, and with its last seats turns it into a record.
    pub fn see_whole_deal(&mut self, id: Id, deal: &Deal) -> Flow<Pause> {
        let seats = village::seat_names(&deal.village)?;
        self.budget.spend(seats.len() * (10 + deal.known.len()))?;
        let unseen: Vec<_> = seats.iter().filter(|it| deal.role(it).is_none()).cloned().collect();
        if unseen.len() > SEATS_AT_ONCE {
            let next = &unseen[..SEATS_AT_ONCE];
            return self.see_seats(id, deal, next, |seen| Ok(Value::Deal(id, seen.into())));
        }
        let shape = Shape::Record(seats.clone().into());
        self.see_seats(id, deal, &unseen, |seen| {
            Value::bundle(shape.clone(), seats.iter().filter_map(|seat| seen.role(seat)).collect())
        })
    }

    /// Forks on the roles of these seats.
    fn see_seats(
        &mut self,
        id: Id,
        deal: &Deal,
        seats: &[SeatName],
        becomes: impl Fn(Deal) -> Result<Value>,
    ) -> Flow<Pause> {
        let ways = self.studies.deals(deal, seats, self.budget)?;
        self.budget.spend(ways.len() * (10 + deal.known.len()))?;
        let alternative = |(roles, chance): &(Vec<Role>, Weight)| {
            let change = Change::Becomes(becomes(deal.with(seats, roles))?);
            Ok(Alternative::changing(chance.clone(), id, change))
        };
        Ok(Pause::Fork(ways.iter().map(alternative).collect::<Result<_>>()?))
    }
}
