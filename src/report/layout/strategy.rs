//! A strategy as a branch list: a line for each case, with what the town does in it.

use indexmap::IndexMap;

use super::{Block, Branches, Layout, Step};
use crate::answer::{Case, Choice, Strategy, Then, Turn, Verdict};
use crate::prob::Quantity;
use crate::report::number::Unit;
use crate::report::screen::Screen;
use crate::text::{Lang, Message, msg};

struct Lister<'a> {
    turns: &'a [Turn],
    lang: Lang,
    /// For each turn, whether it is told once and then referred to.
    is_shared: Vec<bool>,
    /// The shared turns that have been told, in order.
    told: Vec<usize>,
}

impl Layout {
    pub(super) fn add_strategy(&mut self, strategy: &Strategy, screen: &Screen) {
        let (turns, lang) = (&strategy.turns[..], screen.lang);
        if strategy.is_too_weak {
            self.note(Verdict::TooWeak.sentence().say(lang));
        } else if matches!(&strategy.floor, Quantity::Exact(floor) if floor.is_one()) {
            self.note(Verdict::ForcedWin.sentence().say(lang));
        }
        if turns.is_empty() {
            return;
        }
        let mut lister = Lister { turns, lang, is_shared: shared(turns), told: Vec::new() };
        let mut root = lister.turn(0);
        while root.label.is_empty() && root.steps.len() == 1 {
            root = root.steps.remove(0);
        }
        if root.label.is_empty() {
            root.label = msg!("branches-start").say(lang);
        }
        let legend = msg!("strategy-legend").say(lang);
        self.blocks.push(Block::Branches(Box::new(Branches {
            legend,
            unit: Unit::Chance,
            root,
            sum: None,
        })));
        let has_lots = |turn: &Turn| {
            turn.choices.iter().any(|it| it.lots.len() > 1)
                || turn.cases.iter().any(|it| !it.alike.is_empty())
        };
        if turns.iter().any(has_lots) {
            self.note(msg!("strategy-alike-note").say(lang));
        }
        let is_drawn =
            |it: &Turn| it.choices.len() > 1 || it.choices.iter().any(|it| it.lots.len() > 1);
        if turns.iter().any(|turn| turn.at_night && is_drawn(turn)) {
            self.note(msg!("strategy-secret-note").say(lang));
        }
    }
}

/// A turn that is read with other names is shared. So is one that comes up twice, unless it is short.
fn shared(turns: &[Turn]) -> Vec<bool> {
    let goes_on = |turn: &Turn| {
        turn.cases.iter().any(
            |case| matches!(case.then, Then::Turn { turn, .. } if !turns[turn].cases.is_empty()),
        )
    };
    let (mut first_met_in, mut is_shared) = (vec![None; turns.len()], vec![false; turns.len()]);
    for (at, earlier) in turns.iter().enumerate() {
        for case in &earlier.cases {
            if let Then::Turn { turn, exchange_in_words, .. } = &case.then {
                let is_met_elsewhere = *first_met_in[*turn].get_or_insert(at) != at;
                is_shared[*turn] |=
                    exchange_in_words.is_some() || is_met_elsewhere && goes_on(&turns[*turn]);
            }
        }
    }
    is_shared
}

impl Lister<'_> {
    /// Its label is empty if the town only waits.
    fn turn(&mut self, at: usize) -> Step {
        let (turn, lang) = (&self.turns[at], self.lang);
        let time = |words: Message| match turn.at_night {
            true => msg!("strategy-night", day = turn.day, words = words).say(lang),
            false => msg!("strategy-day", day = turn.day, words = words).say(lang),
        };
        let (cases, is_certain) = self.cases(turn);
        let words = |choice: &Choice| match choice.label.is_empty() {
            true => msg!("story-no-orders"),
            false => choice.label.clone(),
        };
        let (label, mut steps) = match &turn.choices[..] {
            [only] if only.label.is_empty() => (String::new(), Vec::new()),
            [only] => (time(only.label.clone()), Vec::new()),
            // The last lynch is no secret, and fits on one line.
            choices if cases.is_empty() && !turn.at_night => {
                let lots = choices.iter().map(|it| {
                    msg!("strategy-lot", words = words(it), chance = it.chance.to_string())
                });
                let lots = Message::joined(&msg!("strategy-or"), lots);
                (time(msg!("strategy-draw-last", lots = lots)), Vec::new())
            }
            choices => {
                let lot = |choice: &Choice| Step {
                    chance: Some(Quantity::Exact(choice.chance.clone())),
                    label: words(choice).say(lang),
                    ..Step::default()
                };
                (time(msg!("strategy-draw")), choices.iter().map(lot).collect())
            }
        };
        steps.extend(cases);
        match &mut steps[..] {
            [next] if is_certain && !label.is_empty() => {
                let [first, then] = [&label, &next.label].map(Message::verbatim);
                let label = msg!("strategy-then", first = first, then = then).say(lang);
                Step { label, ..std::mem::take(next) }
            }
            _ => Step { label, steps, ..Step::default() },
        }
    }

    /// Cases that lead to the same turn share a line. Also gives whether the next turn comes
    /// whatever happens, so that it can go on the line of this one.
    fn cases(&mut self, turn: &Turn) -> (Vec<Step>, bool) {
        let (lang, mut steps, mut is_certain) = (self.lang, Vec::new(), false);
        let mut alike = IndexMap::<_, Vec<&Case>>::new();
        for case in &turn.cases {
            let key = match &case.then {
                Then::Turn { turn, exchange_in_words: words, .. } => {
                    (Some(*turn), words.as_ref().map(|it| it.say(lang)))
                }
                Then::Folded => (None, None),
                Then::GivenUp => continue,
            };
            alike.entry(key).or_default().push(case);
        }
        let is_only = alike.len() == 1;
        for cases in alike.into_values() {
            let labels = cases.iter().map(|case| case.label.clone()).filter(|it| !it.is_empty());
            let is_brief = is_only
                && (cases.len() > 1 && cases.iter().all(|it| it.alike.is_empty())
                    || cases[0].then == Then::Folded);
            let label = match is_brief {
                true => Message::default(),
                false if cases[0].then == Then::Folded && cases.len() > 1 => {
                    msg!("strategy-anything-else")
                }
                false => Message::joined(&msg!("strategy-or"), labels),
            };
            let is_named = matches!(cases[0].then, Then::Turn { turn, .. } if self.is_shared[turn]);
            is_certain = is_only && label.is_empty() && !is_named;
            steps.extend(self.case(label, &cases[0].then));
        }
        (steps, is_certain)
    }

    fn case(&mut self, label: Message, then: &Then) -> Vec<Step> {
        let lang = self.lang;
        let mut step = match then {
            Then::Turn { turn, exchange_in_words, .. } if self.is_shared[*turn] => {
                let place = self.told.iter().position(|it| it == turn);
                let name = place.unwrap_or(self.told.len()) + 1;
                let reading = |words: Message| match exchange_in_words {
                    Some(names) => msg!("strategy-reading", words = words, names = names).say(lang),
                    None => words.say(lang),
                };
                if place.is_some() {
                    Step {
                        label: reading(msg!("branches-as-at", name = name.to_string())),
                        ..Step::default()
                    }
                } else {
                    self.told.push(*turn);
                    let step = self.turn(*turn);
                    Step {
                        label: reading(Message::verbatim(
                            format!("[{name}] {}", step.label).trim_end(),
                        )),
                        ..step
                    }
                }
            }
            Then::Turn { turn, .. } => self.turn(*turn),
            _ => Step { label: msg!("strategy-folded").say(lang), ..Step::default() },
        };
        match (label.is_empty(), step.label.is_empty()) {
            (true, true) => return step.steps,
            (_, true) if step.steps.is_empty() => return Vec::new(),
            (true, false) => {}
            (false, _) => {
                let then = Message::verbatim(&step.label);
                step.label =
                    msg!("strategy-if", case = label, then = then).say(lang).trim_end().to_owned();
            }
        }
        vec![step]
    }
}
