//! Deals, which are seen a seat at a time since a large village has too many to list.

use std::rc::Rc;

use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause};
use crate::eval::ops::no_such_field;
use crate::eval::value::{Change, Deal, Id, Shape, Value};
use crate::prob::Weight;
use crate::village::{self, Role, SeatName};

impl Machine<'_> {
    pub fn deal(&mut self, here: &Here, village: &Value) -> Flow<Value> {
        let village = self.village(here, village)?;
        // Facts that no deal fits are an error even if no seat is ever looked at.
        self.studies.deals(village, &[], self.budget)?;
        Ok(Value::Deal(
            here.fresh_id(),
            Rc::new(Deal { village: village.clone(), known: Vec::new() }),
        ))
    }

    pub fn role_in_deal(&mut self, id: Id, deal: &Deal, seat: &str) -> Flow<Value> {
        if let Some((_, role)) = deal.known.iter().find(|known| *known.0 == *seat) {
            return Ok(Value::Role(role.clone().into()));
        }
        let names = village::seat_names(&deal.village)?;
        let Some(seat) = names.iter().find(|name| ***name == *seat) else {
            let error = no_such_field("seat", seat, names.iter().map(|name| &**name));
            return Err(if names.is_empty() {
                error.with_hint("name it in the village with a `seats` line")
            } else {
                error
            }
            .into());
        };
        let seats: Vec<SeatName> =
            deal.known.iter().map(|known| known.0.clone()).chain([seat.clone()]).collect();
        let seen = |roles: &[Role]| {
            Ok(Value::Deal(
                id,
                Rc::new(Deal {
                    village: deal.village.clone(),
                    known: seats.iter().cloned().zip(roles.iter().cloned()).collect(),
                }),
            ))
        };
        self.see_seats(id, deal, &seats, seen)
    }

    pub fn see_whole_deal(&mut self, id: Id, deal: &Deal) -> Flow<Pause> {
        let seats = village::seat_names(&deal.village)?;
        let shape = Shape::Record(seats.clone().into());
        let record = |roles: &[Role]| {
            Value::bundle(
                shape.clone(),
                roles.iter().map(|role| Value::Role(role.clone().into())).collect(),
            )
        };
        self.see_seats(id, deal, &seats, record).map(|_| Pause::lost())
    }

    /// Pauses with the ways for these seats to hold roles that agree with what is known.
    fn see_seats(
        &mut self,
        id: Id,
        deal: &Deal,
        seats: &[SeatName],
        seen: impl Fn(&[Role]) -> crate::base::Result<Value>,
    ) -> Flow<Value> {
        let all = self.studies.deals(&deal.village, seats, self.budget)?;
        self.budget.spend(all.len() * (1 + deal.known.len()))?;
        let known: Vec<_> = deal
            .known
            .iter()
            .filter_map(|(seat, role)| Some((seats.iter().position(|name| name == seat)?, role)))
            .collect();
        let fitting: Vec<_> = all
            .iter()
            .filter(|(roles, _)| known.iter().all(|(at, role)| roles[*at] == **role))
            .collect();
        let whole = Weight::sum(fitting.iter().map(|deal| &deal.1));
        let alternative = |(roles, weight): &(Vec<Role>, Weight)| {
            Ok(Alternative::changing(weight.over(&whole), id, Change::Becomes(seen(roles)?)))
        };
        Err(Pause::Fork(fitting.into_iter().map(alternative).collect::<crate::base::Result<_>>()?))
    }
}
