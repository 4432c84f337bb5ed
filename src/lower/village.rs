//! Lowers roles, facts and orders.

use std::rc::Rc;

use super::expr::number_input;
use super::ir::Input;
use super::names::{Binding, PUBLIC_NAMES, quoted};
use super::writer::{Writer, parameter_names};
use super::{Constant, FactShape, Op, OrderShape, RosterPart};
use crate::base::{Error, Result, Span, nearest};
use crate::syntax::ast::{
    self, Expr, FactKind, FactLine, Name, OrderLine, RoleDefinition, RoleLine, RosterEntry,
};
use crate::village::{OrderKind, Reads, Role, Team, Traits, Verb, read_roster, role_named};

/// The role, and all its names.
pub fn define_role(definition: &RoleDefinition) -> Result<(Role, Vec<&Name>)> {
    let (mut team, mut reads_wolf, mut traits) = (None, None, Traits::default());
    let mut names = vec![&definition.name];
    for line in &definition.lines {
        let said_twice = |word: &Name| Error::mistake("this role says that twice").at(word.span);
        match line {
            RoleLine::Team(word) if team.is_some() => return Err(said_twice(word)),
            RoleLine::Reads(word) if reads_wolf.is_some() => return Err(said_twice(word)),
            RoleLine::Team(word) => {
                team = Some(one_of(word, Team::ALL.map(|team| (team.phrase().en, team)), "team")?)
            }
            RoleLine::Reads(word) => {
                reads_wolf =
                    Some(one_of(word, [("wolf".into(), true), ("human".into(), false)], "result")?)
            }
            RoleLine::Names(more) => names.extend(more),
            RoleLine::Trait(word) => traits.set(&word.text).map_err(|error| error.at(word.span))?,
        }
    }
    let others = names[1..].iter().map(|name| name.text.clone()).collect();
    Ok((Role::define(&definition.name.text, others, team, traits, reads_wolf)?, names))
}

fn one_of<T: Copy, const N: usize>(
    word: &Name,
    choices: [(String, T); N],
    kind: &str,
) -> Result<T> {
    choices.iter().find(|choice| choice.0 == word.text).map(|choice| choice.1).ok_or_else(|| {
        let words = choices.map(|choice| format!("`{}`", choice.0)).join(" or ");
        Error::mistake(format!("there is no {kind} called {}", quoted(&word.text)))
            .at(word.span)
            .with_hint(format!("write {words}"))
    })
}

impl Writer<'_> {
    fn known_roles(&self) -> Vec<Role> {
        self.program.library.roles().chain(self.scope.roles()).cloned().collect()
    }

    /// Where a role is expected, a role's name beats a variable's, so `(wolves) wolves` reads as it should.
    fn role(&mut self, name: &Name) -> Result<Input> {
        let (binding, known) = (self.find(&name.text), self.known_roles());
        match (binding, role_named(&name.text, &known)) {
            (Some(Binding::Constant(role @ Constant::Role(_))), _) => Ok(Input::Constant(role)),
            (_, Some(role)) => Ok(Input::Constant(Constant::Role(role.into()))),
            (Some(Binding::Local(..) | Binding::Let(_)), None) => self.name(&name.text, name.span),
            _ => {
                if read_roster(&name.text, &known).is_ok() {
                    let error = Error::mistake("a roster string needs its quotes").at(name.span);
                    return Err(error.with_hint("write it as in `roster \"村村占狼\"`"));
                }
                let names = known
                    .iter()
                    .flat_map(|role| role.names.iter().map(String::as_str).chain([&*role.name]));
                let all: Vec<&str> = known.iter().map(|role| &*role.name).collect();
                let hint = usual_role(&name.text)
                    .or_else(|| nearest(&name.text, names))
                    .map_or(format!("the roles are {}", all.join(", ")), |near| {
                        format!("did you mean `{near}`?")
                    });
                Err(Error::mistake(format!("there is no role called {}", quoted(&name.text)))
                    .at(name.span)
                    .with_hint(hint))
            }
        }
    }

    fn roles<'n>(&mut self, names: impl IntoIterator<Item = &'n Name>) -> Result<Vec<Input>> {
        names.into_iter().map(|name| self.role(name)).collect()
    }

    pub fn facts(&mut self, mut village: Input, lines: &[FactLine], span: Span) -> Result<Input> {
        // An empty list of seats says nothing, but checks that `with` follows a village.
        village = self.compute(Op::Fact(FactShape::Seats.into()), vec![village], span);
        for line in lines {
            let (shape, inputs) = self.fact(&line.kind)?;
            village =
                self.compute(Op::Fact(shape.into()), [vec![village], inputs].concat(), line.span);
        }
        Ok(village)
    }

    fn fact(&mut self, fact: &FactKind) -> Result<(FactShape, Vec<Input>)> {
        Ok(match fact {
            FactKind::Roster(entries) => return self.roster(entries),
            FactKind::Day(number) => (FactShape::Day, self.values([number])?),
            FactKind::Night(number) => (FactShape::Night, self.values([number])?),
            FactKind::Seats(seats) => (FactShape::Seats, self.values(seats)?),
            FactKind::Rules(rules) => {
                let shapes = rules
                    .iter()
                    .map(|(name, number)| (name.text.clone(), name.span, number.is_some()));
                (
                    FactShape::Rules(shapes.collect()),
                    self.values(rules.iter().filter_map(|rule| rule.1.as_ref()))?,
                )
            }
            FactKind::Is { seats, negated, roles } => (
                FactShape::Is { seats: seats.len(), negated: *negated },
                [self.values(seats)?, self.roles(roles)?].concat(),
            ),
            FactKind::Claims { seats, roles } => (
                FactShape::Claims { seats: seats.len() },
                [self.values(seats)?, self.roles(roles)?].concat(),
            ),
            FactKind::Finds { seats, target, wolf } => {
                (FactShape::Finds { wolf: *wolf }, self.values(seats.iter().chain([target]))?)
            }
            FactKind::Lynched(seats) => (FactShape::Lynched, self.values(seats)?),
            FactKind::Bitten(seats) => (FactShape::Bitten, self.values(seats)?),
            FactKind::Dead(seats) => (FactShape::Dead, self.values(seats)?),
            FactKind::Protected(seats) => (FactShape::Protected, self.values(seats)?),
            FactKind::Suspect { seats, weight } => {
                (FactShape::Suspect, self.values(seats.iter().chain([weight]))?)
            }
        })
    }

    fn roster(&mut self, entries: &[RosterEntry]) -> Result<(FactShape, Vec<Input>)> {
        let (mut parts, mut inputs) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                RosterEntry::Role { count, role } => {
                    inputs.push(
                        count
                            .as_ref()
                            .map_or(Ok(number_input(1_i64)), |count| self.value(count))?,
                    );
                    inputs.push(self.role(role)?);
                    parts.push(RosterPart::Counted);
                }
                RosterEntry::Text(text) => {
                    inputs.push(self.value(text)?);
                    parts.push(RosterPart::Text);
                }
            }
        }
        Ok((FactShape::Roster(parts, self.known_roles().into()), inputs))
    }

    pub fn plan(&mut self, orders: &[OrderLine], span: Span) -> Result<Input> {
        let mut plan = self.compute(Op::EmptyPlan, Vec::new(), span);
        for order in orders {
            let (kind, groups, targets): (_, Vec<&[Name]>, _) = match &order.kind {
                ast::OrderKind::Call(groups) => {
                    (OrderKind::Call(Vec::new()), groups.iter().map(Vec::as_slice).collect(), None)
                }
                ast::OrderKind::Fake(group) => (OrderKind::Fake(Vec::new()), vec![group], None),
                ast::OrderKind::Report { wolf } => {
                    (OrderKind::Report { wolf: *wolf }, Vec::new(), None)
                }
                ast::OrderKind::Aim { verb, targets: None, .. } => {
                    (OrderKind::Spare(village_verb(*verb)), Vec::new(), None)
                }
                ast::OrderKind::Aim { verb, best, targets } => (
                    OrderKind::Aim { verb: village_verb(*verb), best: *best },
                    Vec::new(),
                    targets.as_ref(),
                ),
            };
            let mut read = [false; PUBLIC_NAMES.len()];
            let mut inputs = vec![plan];
            for part in [targets, order.actors.as_ref(), order.condition.as_ref()] {
                inputs.push(part.map_or(Ok(Input::Constant(Constant::Nothing)), |part| {
                    self.order_part(part, &kind, &mut read)
                })?);
            }
            inputs.extend(self.roles(groups.iter().copied().flatten())?);
            let [day, peace, alive, greys, accused, suspects, claimants, proven, holders] = read;
            let reads =
                Reads { day, peace, alive, greys, accused, suspects, claimants, proven, holders };
            let shape = OrderShape {
                kind,
                groups: groups.iter().map(|group| group.len()).collect(),
                reads,
            };
            plan = self.compute(Op::Order(Rc::new(shape)), inputs, order.span);
        }
        Ok(plan)
    }

    /// A function of the public names.
    fn order_part(&mut self, expr: &Expr, kind: &OrderKind, read: &mut [bool]) -> Result<Input> {
        let parameters = PUBLIC_NAMES.map(|name| Name { text: name.into(), span: expr.span });
        let function = self.program.reserve(None, parameter_names(&parameters));
        for (read, local) in read.iter_mut().zip(self.function(function, &parameters, expr)?) {
            *read |= local.is_read;
            if local.is_read && &*local.name == "holders" && !kind.is_the_wolves() {
                return Err(peeks(kind).at(expr.span));
            }
        }
        Ok(self.compute(Op::Closure(function), Vec::new(), expr.span))
    }
}

/// For what other tables call the built-in roles.
fn usual_role(word: &str) -> Option<&'static str> {
    Some(match word.to_lowercase().trim_end_matches('s') {
        "werewolf" | "werewolve" | "mafia" | "mafioso" | "goon" => "wolf",
        "townie" | "citizen" | "civilian" | "town" => "villager",
        "cop" | "detective" | "oracle" => "seer",
        "doctor" | "bodyguard" | "knight" => "guard",
        "minion" | "traitor" | "possessed" => "madman",
        _ => return None,
    })
}

fn peeks(kind: &OrderKind) -> Error {
    Error::mistake(format!("`{}` is the town's order, and the town cannot know who holds the wolves' roles", kind.word()))
        .with_hint("only `bite`, `fake` and `report` may use `holders`; the town has `suspects` and `proven(wolf)`")
}

fn village_verb(verb: ast::Verb) -> Verb {
    match verb {
        ast::Verb::Lynch => Verb::Lynch,
        ast::Verb::Shoot => Verb::Shoot,
        ast::Verb::Protect => Verb::Protect,
        ast::Verb::Inspect => Verb::Inspect,
        ast::Verb::Bite => Verb::Bite,
    }
}
