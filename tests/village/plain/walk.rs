//! Takes all the games of a village through the phases, side by side.

use dashu_ratio::RBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::history::HistoryId;
use super::orders::{Orders, View};
use super::state::State;
use super::turn::{Ledger, Path, Turn};
use super::{Deal, Mode, Table};
use crate::script::{List, Rule};

type Phase<'a> = &'a dyn Fn(&mut Turn);

/// A method gives None once the walk has run out of patience.
pub struct Walk<'a> {
    pub table: &'a Table<'a>,
    mode: Mode,
    pub day: usize,
    pub ledger: Ledger,
    /// The games that go on, with their chances.
    pub games: FxHashMap<State, RBig>,
    /// The games that have ended today.
    pub ended: Vec<(State, RBig)>,
    /// Every legal game whose public log is that of one of `games`, if the plan needs them.
    legal: FxHashSet<State>,
    /// How many more times a phase may be played.
    patience: usize,
}

impl<'a> Walk<'a> {
    pub fn new(table: &'a Table, mode: Mode, patience: usize) -> Option<Self> {
        let mut lists = table.plan.iter().flat_map(|order| order.sources());
        let infers = lists.any(|list| matches!(list, List::Suspects | List::Proven(_)));
        let games = table.deals().into_iter().map(|(deal, chance)| (table.start(deal), chance));
        let games = FxHashMap::from_iter(games);
        let legal = games.keys().filter(|_| infers).cloned().collect();
        let [keeps_log, keeps_looks] =
            [infers, table.speaks_of_seers()].map(|it| it || mode == Mode::Solve);
        let ledger = Ledger { keeps_log, keeps_looks, ..Ledger::default() };
        let day = table.village.day;
        let mut walk = Self { table, mode, day, ledger, games, ended: Vec::new(), legal, patience };
        walk.play(&|turn| turn.opening())?;
        Some(walk)
    }

    /// Plays today and the night after it.
    pub fn day_and_night(&mut self) -> Option<()> {
        let village = self.table.village;
        if self.day > village.day || !village.starts_at_night {
            self.play(&|turn| turn.morning())?;
            loop {
                self.play(&|turn| turn.reports())?;
                self.play(&|turn| turn.call())?;
                if self.games.keys().all(|state| state.calls_are_over) {
                    break;
                }
                self.play(&|turn| turn.answers())?;
            }
            self.play(&|turn| turn.lynch())?;
            self.play(&|turn| turn.aftermath())?;
        }
        if !self.table.has(Rule::Nightless) {
            if self.mode == Mode::Solve {
                self.give_night_orders()?;
            }
            self.play(&|turn| turn.night())?;
            self.play(&|turn| turn.aftermath())?;
        }
        Some(())
    }

    pub fn next_day(&mut self) -> Option<()> {
        self.day += 1;
        self.play(&|turn| (turn.state.lynched, turn.state.dusk) = (None, None))
    }

    pub fn play(&mut self, phase: Phase) -> Option<()> {
        let possible = self.possible();
        for (state, chance) in std::mem::take(&mut self.games) {
            let orders = self.orders(&state, &possible);
            for (state, one_in, share) in self.sequels(&state, self.mode, &orders, phase)? {
                let chance =
                    if one_in == 1 { chance.clone() } else { &chance / RBig::from(one_in) };
                let chance = share.iter().fold(chance, |chance, share| chance * share);
                match state.winner {
                    Some(_) => self.ended.push((state, chance)),
                    None => *self.games.entry(state).or_default() += chance,
                }
            }
        }
        let logs: FxHashSet<_> = self.games.keys().map(|state| state.log).collect();
        for state in std::mem::take(&mut self.legal) {
            let sequels = self.sequels(&state, Mode::Legal, &Orders::default(), phase)?;
            let fits = |state: &State| state.winner.is_none() && logs.contains(&state.log);
            self.legal.extend(sequels.into_iter().map(|sequel| sequel.0).filter(fits));
        }
        Some(())
    }

    /// Asks something of each game, without playing on.
    pub fn survey<T>(&mut self, ask: impl Fn(&Turn) -> T) -> Vec<T> {
        let (possible, mut answers) = (self.possible(), Vec::new());
        for state in self.games.keys() {
            answers.push(ask(&Turn {
                table: self.table,
                mode: self.mode,
                day: self.day,
                orders: &self.orders(state, &possible),
                ledger: &mut self.ledger,
                path: &mut Path::default(),
                state: state.clone(),
                one_in: 1,
                share: None,
            }));
        }
        answers
    }

    fn possible(&self) -> FxHashMap<HistoryId, Vec<Deal>> {
        let mut possible = FxHashMap::<_, Vec<_>>::default();
        let pairs = FxHashSet::from_iter(self.legal.iter().map(|state| (state.log, state.deal)));
        pairs.into_iter().for_each(|(log, deal)| possible.entry(log).or_default().push(deal));
        possible
    }

    fn orders(&self, state: &State, possible: &FxHashMap<HistoryId, Vec<Deal>>) -> Orders {
        let deals = possible.get(&state.log).map_or(&[][..], Vec::as_slice);
        assert!(possible.is_empty() || deals.contains(&state.deal), "a game is not legal");
        View { table: self.table, state, day: self.day, possible: deals }.orders()
    }

    /// Each way through a phase, with how rare its lots are.
    fn sequels(
        &mut self,
        state: &State,
        mode: Mode,
        orders: &Orders,
        phase: Phase,
    ) -> Option<Vec<(State, u64, Option<RBig>)>> {
        let (mut path, mut sequels) = (Path::default(), Vec::new());
        loop {
            self.patience = self.patience.checked_sub(1)?;
            let (table, day, ledger, state) =
                (self.table, self.day, &mut self.ledger, state.clone());
            let mut turn = Turn {
                table,
                mode,
                day,
                orders,
                ledger,
                path: &mut path,
                state,
                one_in: 1,
                share: None,
            };
            phase(&mut turn);
            sequels.push((turn.state, turn.one_in, turn.share));
            if !path.advance() {
                return Some(sequels);
            }
        }
    }
}
