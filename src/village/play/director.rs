//! Makes the decisions of a game: by the plan where it speaks, and by the defaults elsewhere.

use super::game::Public;
use super::needs::Needs;
use crate::base::{Budget, Result};
use crate::village::cast::RoleSet;
use crate::village::knowledge::{Knowledge, follows_looks};
use crate::village::notes::Defaults;
use crate::village::orders::{Board, Face, Orders};
use crate::village::position::Position;
use crate::village::table::{Band, Choice, Chooser, Flag, Mark, Table};
use crate::village::{Team, Verb};

pub struct Director<'a> {
    pub position: &'a Position,
    pub budget: &'a Budget,
    pub orders: Orders<'a>,
    pub needs: Needs,
    /// Kept only if the plan reads `suspects` or `proven`.
    pub knowledge: Option<Knowledge>,
    /// The defaults that some game has used.
    pub defaults: Defaults,
    /// The roles that have claimed seer late without a past. If there are any, play must restart.
    pub unshadowed: RoleSet,
}

impl Director<'_> {
    /// Its places are the table's.
    pub fn board(&self, table: &Table, public: Public, day: usize) -> Board {
        let face = |band: &Band| {
            let known = self.knowledge.as_ref().map(|it| (it, band.class as usize));
            Face {
                seat: band.seat.map(|cohort| cohort as usize),
                claim: band.claim,
                grey: !band.is(Flag::Noted),
                accused: band.is(Flag::Accused),
                suspect: known.is_some_and(|(it, class)| it.suspect(public.known, class)),
                proven: known.and_then(|(it, class)| it.proven(public.known, class)),
                holds: (self.position.cast[band.role].team == Team::Wolves).then_some(band.role),
                count: if band.is_alive() { band.count as usize } else { 0 },
            }
        };
        Board { day, peace: public.peace, living: table.bands.iter().map(face).collect() }
    }

    /// Whether it matters on which night a result was had.
    pub fn dates_results(&self) -> bool {
        self.knowledge.is_some() && follows_looks(self.position)
    }
}

/// The director at one moment of one game.
pub struct Cue<'a, 'b> {
    pub director: &'a mut Director<'b>,
    pub public: Public,
    pub day: usize,
}

impl Chooser for Cue<'_, '_> {
    fn choose(
        &mut self,
        verb: Verb,
        table: &Table,
        actor: Option<usize>,
        legal: &dyn Fn(usize) -> bool,
    ) -> Result<Choice> {
        let director = &mut *self.director;
        if director.orders.has(|kind| kind.verb() == Some(verb)) {
            let rules = &director.position.rules;
            let may_spare = match verb {
                Verb::Lynch => rules.lets_pass(self.public.stalled),
                _ => rules.may_skip_bite,
            };
            let board = director.board(table, self.public, self.day);
            if let Some(aim) = director.orders.aim(verb, &board, actor, may_spare, legal)? {
                director.defaults.best_drawn |= aim.best;
                return Ok(Choice { targets: aim.targets, biters: aim.biters, or_nobody: false });
            }
        }
        let targets = table.living().filter(|&at| legal(at)).collect();
        let choice = Choice { targets, ..Choice::default() };
        director.defaults.open[verb as usize] |= !choice.targets.is_empty();
        Ok(choice)
    }

    fn remember(&self, seer: &Band, dated: Mark) -> Mark {
        if self.director.needs.may_report(seer, self.public.called) { dated } else { Mark::DONE }
    }

    fn tonight(&self) -> Result<Mark> {
        let night = self.day - self.director.position.day;
        if self.director.dates_results() { Mark::dated(night) } else { Ok(Mark::SOME_NIGHT) }
    }
}
