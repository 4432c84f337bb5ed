//! The choices for a new game, and the lines that start its log.

use serde_json::{Value, json};

use super::Board;
use super::lines::Pen;
use crate::session::Session;
use crate::text::{Message, msg};
use crate::village::{Fact, HouseRule, Lexicon, LogEntry, plain_name};

/// A new game.
#[derive(Default)]
pub struct Opening {
    /// Each role's English name, with its number of copies.
    pub roster: Vec<(String, usize)>,
    /// All but the first victim.
    pub seats: Vec<String>,
    /// House rules, by their English names.
    pub rules: Vec<String>,
    /// Whether a seat with no name dies on night 0.
    pub has_victim: bool,
}

/// The built-in `roles`, each with its `word` and `title`, and the `presets`.
pub fn setups(session: &Session) -> Value {
    let lexicon = session.interpreter.built_in_roles();
    let roles = lexicon.roles().iter().map(
        |role| json!({ "word": &*role.name, "title": role.title().say(session.options.lang) }),
    );
    let mut presets = Vec::from_iter(
        Lexicon::presets().filter_map(|name| Some((name, lexicon.roster(name).ok()?))),
    );
    presets.dedup_by(|second, first| first.1 == second.1);
    let presets = presets.iter().map(|(name, roster)| {
        let copies = roster.roles.iter().map(|(count, role)| (role.name.to_string(), json!(count)));
        let copies = serde_json::Map::from_iter(copies);
        json!({ "name": name, "roster": copies, "hasVictim": roster.victim_preset.is_some() })
    });
    json!({ "roles": Vec::from_iter(roles), "presets": Vec::from_iter(presets) })
}

impl Opening {
    /// Its log, in the session's language. Whether that can stand is for [`Session::check`] to say.
    pub fn text(&self, session: &Session) -> String {
        let (lexicon, lang) = (session.interpreter.built_in_roles(), session.options.lang);
        let roles = self.roster.iter().filter(|(_, count)| *count > 0).map(|(word, count)| {
            let role = lexicon.role(word).map_or(Message::verbatim(word), |it| it.0.title());
            msg!("line-copies", count = *count, role = role)
        });
        let roles = Message::joined(&Message::named(", ", " "), roles);
        let mut lines = vec![msg!("line-roster", roles = roles).say(lang)];

        let trial = Board::open(session, "roster 2 villager, wolf").ok();
        let seats = self.seats.iter().map(|name| {
            let line = msg!("line-seats", seats = name).say(lang);
            let read = trial.as_ref().and_then(|board| board.reading_of(&line).ok()?);
            let is_itself = |read: &str| plain_name(read) == plain_name(name);
            let is_plain =
                matches!(read, Some(Fact::Seats(it)) if matches!(&it.named[..], [only] if is_itself(only)));
            Pen { quotes: !is_plain, lang }.name(name)
        });
        lines.push(msg!("line-seats", seats = Vec::from_iter(seats).join(" ")).say(lang));

        if !self.rules.is_empty() {
            let rules = self.rules.iter().map(|word| HouseRule::title(word));
            let rules = Message::joined(&Message::named(", ", " "), rules);
            lines.push(msg!("line-rules", rules = rules).say(lang));
        }
        lines.push(String::new());
        let first =
            [LogEntry::Day(1)].into_iter().chain(self.has_victim.then_some(LogEntry::FirstVictim));
        lines.extend(first.map(|entry| Pen { quotes: false, lang }.line(&Fact::Log(entry))));
        lines.join("\n") + "\n"
    }
}
