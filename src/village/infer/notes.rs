//! Says which rules and defaults an answer rests on.

use indexmap::IndexSet;

use super::{Cohort, Position};
use crate::base::Error;
use crate::text::{Joint, Message, msg};
use crate::village::model::{Power, Role, RoleSet, Team, Trait, Verb};

/// What comes with an answer.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    pub notes: Vec<Note>,
    pub warnings: Vec<Error>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    Sentence(Message),
    /// Clauses that share a sentence with those of other villages in the same answer.
    Clauses(Heading, Vec<Message>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    Chance,
    Defaults,
    Rules,
    Facts,
    Assumptions,
}

/// The defaults that some game has used.
#[derive(Clone, Debug, Default)]
pub struct Defaults {
    /// For each verb, whether a decision was left open.
    pub open: [bool; Verb::ALL.len()],
    pub best_drawn: bool,
    pub liars_silent: bool,
    pub part_drawn: bool,
    pub says_human: bool,
    pub power_play: bool,
}

impl Heading {
    fn above(self, clauses: Message) -> Message {
        match self {
            Self::Chance => msg!("note-chance", clauses = clauses),
            Self::Defaults => msg!("note-defaults", clauses = clauses),
            Self::Rules => msg!("note-rules", clauses = clauses),
            Self::Assumptions => msg!("note-assumptions", clauses = clauses),
            Self::Facts => msg!("note-facts", clauses = clauses),
        }
    }

    /// The note with those of the clauses that hold, if any does.
    fn note(self, clauses: impl IntoIterator<Item = (bool, Message)>) -> Option<Note> {
        let holding: Vec<_> = clauses.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        (!holding.is_empty()).then_some(Note::Clauses(self, holding))
    }
}

/// Makes one sentence under each heading, however many villages an answer rests on.
pub fn gather_notes(notes: &[Note]) -> Vec<Message> {
    let gathered = |heading: Heading| {
        let lists = || {
            notes.iter().filter_map(move |note| match note {
                Note::Clauses(under, clauses) if *under == heading => Some(clauses),
                _ => None,
            })
        };
        let all: IndexSet<_> = lists().flatten().cloned().collect();
        let (always, sometimes): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|clause| lists().all(|list| list.contains(clause)));
        let [always, some] = [always, sometimes].map(|list| Message::list(Joint::Comma, list));
        let some = (!some.is_empty()).then(|| msg!("note-sometimes", clauses = some));
        heading.above(Message::joined(&msg!("note-semicolon"), [always].into_iter().chain(some)))
    };
    let mut headings = IndexSet::new();
    let sentence = |note: &Note| match note {
        Note::Sentence(sentence) => Some(sentence.clone()),
        Note::Clauses(heading, _) => headings.insert(*heading).then(|| gathered(*heading)),
    };
    notes.iter().filter_map(sentence).collect()
}

/// The start and the rules.
pub fn notes_on_position(position: &Position) -> Vec<Note> {
    let has_madman = position.cast.deals(|role| role.team == Team::Wolves && !role.is_wolf());
    on_rules(position, has_madman).into_iter().chain(on_start(position)).collect()
}

/// What was left to chance, and then the rules.
pub fn notes_on_play(position: &Position, defaults: &Defaults, callable: RoleSet) -> Vec<Note> {
    let (cast, called) = (&position.cast, position.public.called);
    let open = |verb: Verb| defaults.open[verb as usize];
    let has_claims = !(called | callable).is_empty();
    let by_chance = Heading::Chance.note([
        (open(Verb::Lynch) && has_claims, msg!("open-lynch-of-anyone")),
        (open(Verb::Lynch) && !has_claims, msg!("open-lynch")),
        (open(Verb::Bite), msg!("open-bite")),
        (open(Verb::Protect), msg!("open-protect")),
        (open(Verb::Inspect), msg!("open-inspect")),
        (open(Verb::Block), msg!("open-block")),
        (open(Verb::Kill), msg!("open-kill")),
        (open(Verb::Shoot), msg!("open-shoot")),
        (defaults.part_drawn, msg!("open-part")),
        (defaults.best_drawn, msg!("open-best")),
    ]);
    let reporting = (cast.with_power(Power::Seer) | cast.with_power(Power::Medium)) & cast.dealt();
    let hidden = reporting - called - callable;
    let any_of = |roles: RoleSet| {
        Message::joined(&msg!("default-uncalled-or"), roles.iter().map(|role| cast[role].title()))
    };
    let only_proves = |role: &Role| role.can_be_claimed() && role.has_only(&[Trait::Provable]);
    let idle = (cast.those(only_proves) & cast.dealt()) - called - callable;
    let by_default = Heading::Defaults.note([
        (!hidden.is_empty(), msg!("default-uncalled", roles = any_of(hidden))),
        (!idle.is_empty(), msg!("default-unclaimed", roles = any_of(idle))),
        (defaults.liars_silent, msg!("default-no-fakes")),
        (defaults.says_human, msg!("default-human")),
        (open(Verb::Heal), msg!("default-heal")),
    ]);
    let notes = [by_chance, by_default, on_rules(position, defaults.power_play)];
    notes.into_iter().flatten().chain(on_start(position)).collect()
}

/// The facts, and what play leaves out of them.
fn on_start(position: &Position) -> impl Iterator<Item = Note> {
    let forgets =
        position.history.as_ref().is_some_and(|it| it.has_untold_looks && it.winner.is_none());
    let forgotten = forgets.then(|| msg!("note-looks-forgotten"));
    on_facts(position).chain(forgotten.map(Note::Sentence))
}

fn on_rules(position: &Position, power_play: bool) -> Option<Note> {
    let Position { cast, rules, day, .. } = position;
    let guard = !cast.able_to(Verb::Protect).is_empty() && !rules.nightless;
    let seer = cast.with_power(Power::Seer).meets(cast.dealt());
    let (by_count, left) = (!rules.wipe_out_side, rules.wolves_lose_at);
    Heading::Rules.note([
        (position.starts_at_night, msg!("rule-starts-at-night", day = *day)),
        (!position.starts_at_night, msg!("rule-starts-by-day", day = *day)),
        (by_count && !rules.majority_wins, msg!("rule-parity")),
        (by_count && rules.majority_wins, msg!("rule-majority")),
        (!by_count, msg!("rule-wipe-out")),
        (left > 0, msg!("rule-wolves-lose-at", left = left)),
        (power_play && !rules.no_power_play, msg!("rule-power-play")),
        (rules.no_power_play, msg!("rule-no-power-play")),
        (cast.deals(Role::is_fox), msg!("rule-fox")),
        (rules.nightless, msg!("rule-nightless")),
        (rules.quiet_first_night && *day == 0, msg!("rule-quiet-night")),
        (rules.first_white && seer, msg!("rule-first-white")),
        (rules.reveal, msg!("rule-reveal")),
        (rules.may_pass, msg!("rule-may-pass")),
        (rules.may_skip_bite, msg!("rule-may-skip-bite")),
        (guard && rules.self_guard, msg!("rule-self-guard")),
        (guard && rules.no_repeat_guard, msg!("rule-no-repeat")),
        (guard && !rules.no_repeat_guard, msg!("rule-repeat")),
        (rules.random_biter, msg!("rule-random-biter")),
    ])
}

pub(super) fn on_assumptions(position: &Position) -> Option<Note> {
    let assumed = position.history.iter().flat_map(|history| &history.assumptions);
    Heading::Assumptions.note(assumed.map(|(_, words)| (true, words.clone())))
}

/// How the facts were taken, where a reader could take them otherwise.
pub(super) fn on_facts(position: &Position) -> impl Iterator<Item = Note> + use<> {
    let cast = &position.cast;
    let any = |test: fn(&Cohort) -> bool| position.cohorts.iter().any(test);
    let has_dead = any(|cohort| !cohort.is_alive());
    // The word is what misleads, so this goes by the name.
    let may_mean_guard =
        cast.deals(|role| &*role.name == "hunter") && cast.with_trait(Trait::Protects).is_empty();
    let preset = position.victim_preset;
    let facts = Heading::Facts.note([
        (any(|cohort| cohort.is_suspected), msg!("fact-weighted")),
        (position.bars.iter().any(|bar| bar.guard.is_none()) && has_dead, msg!("fact-guard-alive")),
        (position.rules.first_white && !position.testimonies.is_empty(), msg!("fact-first-white")),
        (position.has_bites_in_a_row, msg!("fact-bites-in-a-row")),
        (may_mean_guard, msg!("fact-hunter")),
        (
            preset.is_some() && !has_dead,
            msg!("fact-first-victim", preset = preset.unwrap_or_default()),
        ),
    ]);
    on_assumptions(position).into_iter().chain(facts)
}
