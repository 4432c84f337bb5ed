//! Records.

use crate::base::{Error, Result, nearest};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::{Shape, Value};
use crate::lower::quoted;
use crate::text::{Joint, Message, msg};

pub fn field(machine: &mut Machine, here: &Here, subject: &Value, name: &str) -> Flow<Value> {
    match (machine.known(here, subject)?, subject.shape()) {
        (Value::Deal(id, deal), _) => machine.role_in_deal(*id, deal, name),
        (_, Some(Shape::Record(names))) => Ok(subject
            .field(name)
            .cloned()
            .ok_or_else(|| no_such_field(name, names.iter().map(|name| &**name)))?),
        _ => Err(not_a_record(subject, name).into()),
    }
}

/// `changes` is a record.
pub fn with_fields(record: &Value, changes: &Value) -> Result<Value> {
    let (Some(Shape::Record(names)), Some(Shape::Record(changed))) =
        (record.shape(), changes.shape())
    else {
        return Err(record.is_not(msg!("kind-record")));
    };
    let mut values = record.items().to_vec();
    for (name, value) in changed.iter().zip(changes.items()) {
        let at = names.iter().position(|known| known == name);
        values[at.ok_or_else(|| no_such_field(name, names.iter().map(|name| &**name)))?] =
            value.clone();
    }
    record.with_items(values)
}

fn no_such_field<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Error {
    const MOST_LISTED: usize = 12;
    let listed = || {
        let fields = known.clone().take(MOST_LISTED).map(|field| Message::verbatim(quoted(field)));
        msg!("fields-hint", fields = Message::list(Joint::Comma, fields))
    };
    let hint = nearest(name, known.clone())
        .map_or_else(listed, |near| msg!("nearest-name-hint", name = quoted(near)));
    Error::mistake(msg!("no-such-field", name = quoted(name))).with_hint(hint)
}

fn not_a_record(subject: &Value, name: &str) -> Error {
    let error = Error::mistake(msg!("has-no-field", kind = subject.kind(), name = quoted(name)));
    match subject {
        Value::Village(_) => error.with_hint(msg!("village-has-no-field-hint")),
        _ => error.with_hint(msg!("method-parentheses-hint")),
    }
}
