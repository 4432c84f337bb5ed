//! The lines of a village.

use std::rc::Rc;

use crate::base::{Span, limits};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::Value;
use crate::lower::{FactShape, RosterPart};
use crate::text::msg;
use crate::village::{
    self, Fact, HouseRule, Lexicon, Line, LogEntry, Role, Roster, SeatName, Seats, Village,
};

impl Machine<'_> {
    pub fn village<'v>(&mut self, here: &Here, value: &'v Value) -> Flow<&'v Rc<Village>> {
        match self.known(here, value)? {
            Value::Village(village) => Ok(village),
            Value::Text(_) => Err(value
                .is_not(msg!("kind-village"))
                .with_hint(msg!("wanted-village-hint"))
                .into()),
            other => Err(other.is_not(msg!("kind-village")).into()),
        }
    }

    pub fn fact(
        &mut self,
        here: &Here,
        village: &Value,
        shape: &FactShape,
        parts: &[&Value],
        span: Span,
    ) -> Flow<Value> {
        let village =
            if *village == Value::Nothing { &Rc::default() } else { self.village(here, village)? };
        let (last, but_last) =
            parts.split_last().map_or((&Value::Nothing, parts), |(last, rest)| (*last, rest));
        let fact = match shape {
            FactShape::Seats if parts.is_empty() => return Ok(Value::Village(village.clone())),
            FactShape::End => {
                if village.lines.iter().any(|line| matches!(line.fact, Fact::Log(_))) {
                    village::check_log(village, self.budget)?;
                }
                return Ok(Value::Village(village.clone()));
            }
            FactShape::Logged(lines, lexicon) => {
                return self.logged(here, village, (lines, lexicon), parts);
            }
            FactShape::LogStart => Fact::Log(LogEntry::Start),
            FactShape::MayHide => Fact::MayHide(self.roles(here, parts)?),
            FactShape::Roster(kinds, lexicon) => {
                Fact::Roster(self.roster(here, kinds, lexicon, parts)?)
            }
            FactShape::Day => Fact::Day(self.count(here, last, msg!("wanted-day"))?),
            FactShape::Night => Fact::Night(self.count(here, last, msg!("wanted-day"))?),
            FactShape::Seats => Fact::Seats(self.seats(here, parts)?),
            FactShape::Rules(rules) => Fact::Rules(self.rules(here, rules, parts)?),
            FactShape::Is { seats, negated } => Fact::Is {
                seats: self.seats(here, &parts[..*seats])?,
                negated: *negated,
                roles: self.roles(here, &parts[*seats..])?,
            },
            FactShape::Claims { seats } => Fact::Claims {
                seats: self.seats(here, &parts[..*seats])?,
                roles: self.roles(here, &parts[*seats..])?,
            },
            FactShape::Finds { wolf } => Fact::Finds {
                seats: self.seats(here, but_last)?,
                target: self.seat(here, last)?,
                wolf: *wolf,
            },
            FactShape::Lynched => Fact::Lynched(self.seats(here, parts)?),
            FactShape::Bitten => Fact::Bitten(self.seats(here, parts)?),
            FactShape::Dead => Fact::Dead(self.seats(here, parts)?),
            FactShape::Protected => Fact::Protected(self.seats(here, parts)?),
            FactShape::Suspect => Fact::Suspect {
                seats: self.seats(here, but_last)?,
                weight: self.exact(here, last)?.ratio(),
            },
        };
        self.budget.spend(4 * village.lines.len())?;
        Ok(Value::Village(Rc::new(Village {
            lines: village.lines.iter().cloned().chain([Line { fact, span }]).collect(),
        })))
    }

    fn seat_count(&mut self, here: &Here, number: &Value) -> Flow<usize> {
        let count = self.count(here, number, msg!("wanted-seat-count"))?;
        Ok(limits::SEATS.check(count).map(|()| count)?)
    }

    fn roster(
        &mut self,
        here: &Here,
        kinds: &[RosterPart],
        lexicon: &Lexicon,
        parts: &[&Value],
    ) -> Flow<Roster> {
        let (mut roster, mut parts) = (Roster::default(), parts.iter().copied());
        for kind in kinds {
            let first = self.known(here, parts.next().unwrap_or(&Value::Nothing))?;
            match (kind, first) {
                (RosterPart::Counted, _) => roster.roles.push((
                    self.seat_count(here, first)?,
                    self.role(here, parts.next().unwrap_or(&Value::Nothing))?,
                )),
                (RosterPart::Text, Value::Text(text)) => {
                    let Roster { roles, victim_preset } = lexicon.roster(text)?;
                    roster.roles.extend(roles);
                    roster.victim_preset = roster.victim_preset.or(victim_preset);
                }
                (RosterPart::Text, Value::Role(role)) => roster.roles.push((1, (**role).clone())),
                _ => {
                    return Err(first
                        .is_not(msg!("wanted-roster"))
                        .with_hint(msg!("wanted-roster-hint"))
                        .into());
                }
            }
        }
        Ok(roster)
    }

    fn rules(
        &mut self,
        here: &Here,
        rules: &[(String, Span, bool)],
        numbers: &[&Value],
    ) -> Flow<Vec<HouseRule>> {
        let mut numbers = numbers.iter();
        let rule = |(word, span, has_number): &(String, Span, bool)| {
            let number = has_number
                .then(|| numbers.next())
                .flatten()
                .map(|number| self.seat_count(here, number))
                .transpose()?;
            Ok(HouseRule::named(word, number).map_err(|error| error.at(*span))?)
        };
        rules.iter().map(rule).collect()
    }

    fn seat(&mut self, here: &Here, value: &Value) -> Flow<SeatName> {
        match self.known(here, value)? {
            Value::Text(name) => Ok(name.clone()),
            other => {
                Err(other.is_not(msg!("wanted-seat")).with_hint(msg!("wanted-seat-hint")).into())
            }
        }
    }

    fn seats(&mut self, here: &Here, parts: &[&Value]) -> Flow<Seats> {
        let mut seats = Seats::default();
        for part in parts {
            if self.known(here, part)?.is_numeric() {
                seats.unnamed += self.seat_count(here, part)?;
                continue;
            }
            for name in part.as_list().unwrap_or(std::slice::from_ref(part)) {
                seats.named.push(self.seat(here, name)?);
            }
        }
        Ok(limits::SEATS.check(seats.named.len() + seats.unnamed).map(|()| seats)?)
    }

    pub(super) fn role(&mut self, here: &Here, value: &Value) -> Flow<Role> {
        match self.known(here, value)? {
            Value::Role(role) => Ok((**role).clone()),
            Value::Team(_) => {
                Err(value.is_not(msg!("kind-role")).with_hint(msg!("wanted-role-hint")).into())
            }
            other => Err(other.is_not(msg!("kind-role")).into()),
        }
    }

    pub fn role_or(&mut self, here: &Here, value: &Value, role: &Value) -> Flow<Value> {
        let value = self.known(here, value)?;
        Ok(if matches!(value, Value::Role(_)) { value } else { role }.clone())
    }

    pub(super) fn roles(&mut self, here: &Here, values: &[&Value]) -> Flow<Vec<Role>> {
        values.iter().map(|value| self.role(here, value)).collect()
    }
}
