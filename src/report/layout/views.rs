//! A village from each claimant's point of view, and its votes.

use indexmap::IndexSet;

use super::{Block, Column, Datum, Detail, Layout, Picture};
use crate::answer::{Ballot, Claimant, Contest, Quotes, Views};
use crate::prob::{Quantity, Ratio};
use crate::report::screen::Screen;
use crate::text::{Joint, Message, msg};

impl Layout {
    pub(super) fn add_views(&mut self, views: &Views, quotes: &Quotes, screen: &Screen) {
        if !views.claimants.is_empty() {
            self.add_claimants(&views.claimants, screen);
            self.add_sights(&views.claimants, quotes, screen);
        }
        if !views.contests.is_empty() {
            self.add_line_ups(&views.contests, screen);
        }
        let fact = |name: Message, seats: &[String]| {
            let seats = if seats.is_empty() { msg!("views-nobody") } else { list(seats) };
            (name.say(screen.lang), Datum::Text(seats.say(screen.lang)))
        };
        self.blocks.push(Block::Facts(vec![fact(msg!("views-always-clear"), &views.clear)]));
        self.blocks.push(Block::Facts(vec![fact(msg!("views-always-wolves"), &views.wolves)]));
        if !views.votes.is_empty() {
            self.add_votes(&views.votes, screen);
        }
    }

    fn add_claimants(&mut self, claimants: &[Claimant], screen: &Screen) {
        let seat = |it: &Claimant| match it.alive {
            true => it.seat.clone(),
            false => msg!("aside", text = &it.seat, remark = msg!("who-dead")),
        };
        let claim = |it: &Claimant| Message::list(Joint::Or, it.roles.iter().cloned());
        let columns = vec![
            words(msg!("views-claimant"), claimants.iter().map(seat), screen),
            words(msg!("views-claim"), claimants.iter().map(claim), screen),
            chances(msg!("views-true"), claimants.iter().map(|it| &it.chance), screen),
        ];
        self.add_sheet(Picture::Bars, columns);
    }

    fn add_sights(&mut self, claimants: &[Claimant], quotes: &Quotes, screen: &Screen) {
        let (mut seats, mut kinds, mut contents) = (Vec::new(), Vec::new(), Vec::new());
        for claimant in claimants {
            for (index, (kind, content)) in sight(claimant, quotes).into_iter().enumerate() {
                // A spreadsheet's rows may be sorted, so there each names its claimant.
                let is_named = index == 0 || !screen.shortens();
                seats.push(if is_named { claimant.seat.clone() } else { Message::default() });
                kinds.push(kind);
                contents.push(content);
            }
        }
        let columns = vec![
            words(msg!("views-if-true"), seats, screen),
            words(msg!("views-kind"), kinds, screen),
            words(msg!("views-content"), contents, screen),
        ];
        self.add_sheet(Picture::None, columns);
    }

    fn add_line_ups(&mut self, contests: &[Contest], screen: &Screen) {
        let rows = || contests.iter().flat_map(|it| it.line_ups.iter().map(|row| (&it.role, row)));
        let columns = vec![
            words(msg!("views-role"), rows().map(|(role, _)| role.clone()), screen),
            words(msg!("views-line-up"), rows().map(|(_, row)| row.0.clone()), screen),
            chances(msg!("column-chance"), rows().map(|(_, row)| &row.1), screen),
        ];
        self.add_sheet(Picture::Bars, columns);
    }

    fn add_votes(&mut self, ballots: &[Ballot], screen: &Screen) {
        let voters: IndexSet<_> = ballots.iter().flat_map(|it| &it.votes).map(|it| &it.0).collect();
        let mut columns =
            vec![words(msg!("views-voter"), voters.iter().map(Message::verbatim), screen)];
        for Ballot { day, round, votes } in ballots {
            let targets = |&voter: &&String| {
                let own = votes.iter().filter(|vote| vote.0 == *voter);
                Message::joined(
                    &Message::verbatim(" → "),
                    own.map(|vote| Message::verbatim(&vote.1)),
                )
            };
            let title = match round {
                1 => msg!("views-ballot", day = *day),
                _ => msg!("views-later-ballot", day = *day, round = *round),
            };
            columns.push(words(title, voters.iter().map(targets), screen));
        }
        self.add_sheet(Picture::None, columns);
    }
}

/// What follows if he is true, or why he cannot be.
fn sight(claimant: &Claimant, quotes: &Quotes) -> Vec<(Message, Message)> {
    let Some(refutation) = &claimant.refutation else {
        let lists = [
            (msg!("views-wolves"), &claimant.wolves),
            (msg!("views-possible"), &claimant.possible),
            (msg!("views-clear"), &claimant.clear),
        ];
        let filled = lists.into_iter().filter(|(_, seats)| !seats.is_empty());
        return filled.map(|(kind, seats)| (kind, list(seats))).collect();
    };
    let lines = quotes.of(&refutation.lines).into_iter();
    let lines = lines.map(|it| (msg!("views-line", line = it.line), Message::verbatim(&it.text)));
    [(msg!("views-refuted"), refutation.reason.clone())].into_iter().chain(lines).collect()
}

fn list(seats: &[String]) -> Message {
    Message::list(Joint::Comma, seats.iter().map(Message::verbatim))
}

fn words(title: Message, cells: impl IntoIterator<Item = Message>, screen: &Screen) -> Column {
    let cells = cells.into_iter().map(|cell| Datum::Text(cell.say(screen.lang)));
    Column::new(title.say(screen.lang), Detail::Fraction, cells)
}

fn chances<'a>(title: Message, cells: impl Iterator<Item = &'a Ratio>, screen: &Screen) -> Column {
    let cells = cells.map(|chance| Datum::chance(Quantity::Exact(chance.clone())));
    Column::new(title.say(screen.lang), Detail::BothIfRoom, cells).plotted()
}
