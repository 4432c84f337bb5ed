//! Games that leave `solve` something to decide.

use super::Generator;
use super::fixed::defaults;
use super::village::{NAMES, named};
use crate::script::{Act, Fact, Game, Line, List, Order, Role, Seats};

impl Generator {
    /// Some have no plan, and some leave open only one or two kinds of decision.
    pub fn open_game(&mut self) -> Game {
        let mut game = self.game();
        if self.chance(0.3) {
            game.plan.clear();
        }
        // Claims that are already made keep the tree small, and so do few calls.
        for role in game.village.roles().into_iter().filter(Role::can_be_claimed) {
            if game.village.lines.len() < 3 && self.chance(0.4) {
                let seats = self.one_of(&[Seats::Unnamed(1), Seats::Named(NAMES[..2].into())]);
                game.village.lines.push(Line { seats, fact: Fact::Claims(vec![role]) });
            }
        }
        if self.chance(0.5) {
            game.plan.push(Order::always(Act::Call(Vec::new())));
        }
        let share = self.one_of(&[0.0, 0.3, 0.6]);
        let defaults = defaults().into_iter();
        game.plan.extend(defaults.filter(|_| self.chance(share)));
        // `solve` refuses a fake seer who must say whether he was blocked before he can know his order.
        let reports = game.plan.iter().filter(|order| matches!(order.act, Act::Report(_)));
        let reads_answers = reports.flat_map(Order::sources).any(|list| {
            matches!(list, List::Claimants(_) | List::Greys | List::Suspects | List::Proven(_))
        });
        if reads_answers && self.roster.iter().any(|role| role.blocks || role.jails) {
            game.plan.push(Order::always(Act::Report(Some(false))));
        }
        game
    }

    /// An open game in which two seats claim seer, or whatever role reports.
    pub fn contested_game(&mut self) -> Game {
        let mut game = self.open_game();
        let seer = self.role_where(|it| it.can_be_claimed() && it.inspects);
        let claim = Fact::Claims(vec![seer.unwrap_or_else(|| self.reporter())]);
        game.village.lines.insert(1, named(&NAMES[..2], claim));
        game
    }
}
