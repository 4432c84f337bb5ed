//! What is said in a day: calls, their answers, and reports.

use super::story::{Beat, Said};
use super::turn::Turn;
use crate::base::{Error, Result};
use crate::village::call::Call;
use crate::village::cast::RoleSet;
use crate::village::knowledge::Event;
use crate::village::orders::{Board, Calling, Places};
use crate::village::rules::Power;
use crate::village::table::{Band, Flag, Mark};

/// Single seats, each with a claim.
type Answers = Vec<(usize, RoleSet)>;

struct Report {
    by: usize,
    target: usize,
    power: Power,
    mark: Mark,
    wolf: bool,
}

impl Turn<'_, '_> {
    fn board(&self) -> Board {
        self.director.board(self.table, *self.public, self.day)
    }

    pub fn calls(&mut self) -> Result<()> {
        loop {
            let board = self.board();
            let Calling::Call(call) = self.director.orders.call(&board, self.public.called)? else {
                self.tell(|_| Beat::Answers(Vec::new()));
                return Ok(());
            };
            let mut answers = self.fakes(&board, &call)?;
            self.other_answers(&call, &mut answers)?;
            self.take_answers(call, &answers)?;
            self.reports(Some(&answers))?;
        }
    }

    /// The answers that `fake` orders give.
    fn fakes(&mut self, board: &Board, call: &Call) -> Result<Answers> {
        let cast = &self.director.position.cast;
        let mut answers = Answers::new();
        for fake in self.director.orders.fakes(board, call)?.lines {
            let answer = |band: &Band| {
                let legal = call.answers(cast, band.role, band.claim).into_iter();
                legal.filter(|&claim| claim != band.claim).find(|claim| claim.holds(fake.roles))
            };
            let liar = self.tape.draw_seat(self.table, |table, at| {
                let is_free = answers.iter().all(|&(taken, _)| taken != at);
                is_free && fake.by.get(at) == Some(&true) && answer(&table.bands[at]).is_some()
            })?;
            if let Some(liar) = liar {
                answers.extend(answer(&self.table.bands[liar]).map(|claim| (liar, claim)));
                self.director.orders.mark_used(fake.order);
            }
        }
        Ok(answers)
    }

    /// The honest answer truly, a liar who must pick a part picks evenly, and the rest stay silent.
    fn other_answers(&mut self, call: &Call, answers: &mut Answers) -> Result<()> {
        let cast = &self.director.position.cast;
        let nobody_fakes = answers.is_empty();
        let is_free = |at: &usize| answers.iter().all(|(taken, _)| taken != at);
        for at in self.table.living().filter(is_free).collect::<Places>() {
            let band = self.table.bands[at];
            let legal = call.answers(cast, band.role, band.claim);
            if legal[0] == band.claim {
                self.director.defaults.liars_silent |= legal.len() > 1 && nobody_fakes;
                continue;
            }
            self.director.defaults.part_drawn |= legal.len() > 1;
            for seat in self.table.spread(at) {
                let part = self.tape.draw(|options| {
                    (0..legal.len()).for_each(|part| options.add(part, 1));
                    Ok(())
                })?;
                answers.extend(part.map(|part| (seat, legal[part])));
            }
        }
        Ok(())
    }

    fn take_answers(&mut self, call: Call, answers: &Answers) -> Result<()> {
        self.tell(|turn| {
            let role = |seat: usize| Some(turn.table.bands[seat].role);
            let given = answers.iter().map(|&(seat, claim)| (claim, role(seat)));
            let unanswered = call.new_groups().filter(|&it| answers.iter().all(|(_, c)| *c != it));
            let mut all: Vec<_> = given.chain(unanswered.map(|group| (group, None))).collect();
            all.sort_unstable();
            Beat::Answers(all)
        });
        self.public.called = self.public.called | call.opened();
        self.witness(|turn| {
            let claims = answers.iter().map(|&(seat, claim)| Ok((turn.set_apart(seat)?, claim)));
            Ok(Event::Answers { call, claims: claims.collect::<Result<_>>()? })
        })?;
        for &(seat, claim) in answers {
            let band = &mut self.table.bands[seat];
            band.claim = claim;
            band.set(Flag::Noted, self.director.needs.reads.greys);
            if !band.eye.is_held() && self.director.needs.may_report(band, self.public.called) {
                self.open_eye(seat)?;
            }
        }
        Ok(())
    }

    /// Starts to follow the targets of a liar who has just claimed.
    fn open_eye(&mut self, liar: usize) -> Result<()> {
        let position = self.director.position;
        let had_night = self.day > position.day && !position.rules.nightless;
        if had_night || position.rules.first_white {
            self.director.unshadowed = RoleSet::one(self.table.bands[liar].role);
            return Err(Error::mistake("a liar claimed seer with no past to report"));
        }
        self.table.bands[liar].eye = self.table.free_slot()?;
        Ok(())
    }

    /// The morning's reports, or those of the seats that have just given these answers.
    /// They are made at once, so no speaker has heard another.
    pub fn reports(&mut self, newcomers: Option<&Answers>) -> Result<()> {
        if !self.director.needs.reports {
            return Ok(());
        }
        let mut reports = self.medium_reports(newcomers);
        reports.extend(self.seer_reports());
        self.put_in_lies(&mut reports)?;
        for are_fake in [false, true] {
            self.tell(|turn| {
                let theirs =
                    reports.iter().filter(|it| turn.table.bands[it.by].is_honest() != are_fake);
                let mut said: Vec<_> = theirs.filter_map(|report| turn.said(report)).collect();
                said.sort_unstable();
                Beat::Reports { are_fake, said }
            });
        }
        reports.iter().try_for_each(|report| self.take_report(report))
    }

    fn seer_reports(&self) -> Vec<Report> {
        let (cast, bands) = (&self.director.position.cast, &self.table.bands);
        let seers = self.table.living().filter(|&at| bands[at].eye.is_held());
        let seers = seers.filter(|&at| cast.power(bands[at].claim) == Some(Power::Seer));
        let pairs = seers.flat_map(|by| (0..bands.len()).map(move |target| (by, target)));
        let reports = pairs.map(|(by, target)| self.true_report(by, target, Power::Seer));
        reports.filter(|report| report.mark.is_untold()).collect()
    }

    /// Only `suspects` and `proven` listen to mediums.
    fn medium_reports(&mut self, newcomers: Option<&Answers>) -> Vec<Report> {
        if self.director.knowledge.is_none() {
            return Vec::new();
        }
        let cast = &self.director.position.cast;
        let flag = if newcomers.is_some() { Flag::Autopsied } else { Flag::Fresh };
        let bodies = (0..self.table.bands.len()).filter(|&at| self.table.bands[at].is(flag));
        let bodies: Places = bodies.collect();
        bodies.iter().for_each(|&at| self.table.bands[at].set(Flag::Fresh, false));
        let speaks = |at: &usize| {
            cast.power(self.table.bands[*at].claim) == Some(Power::Medium)
                && newcomers.is_none_or(|answers| answers.iter().any(|(seat, _)| seat == at))
        };
        let mut reports = Vec::new();
        for mediums in self.table.living().filter(speaks).collect::<Places>() {
            for by in self.table.spread(mediums) {
                reports.extend(bodies.iter().map(|&it| self.true_report(by, it, Power::Medium)));
            }
        }
        reports
    }

    fn true_report(&self, by: usize, target: usize, power: Power) -> Report {
        let band = &self.table.bands[target];
        let wolf = power.result(&self.director.position.cast[band.role]);
        let mark =
            if power == Power::Seer { band.mark(self.table.bands[by].eye) } else { Mark::NONE };
        Report { by, target, power, mark, wolf }
    }

    fn put_in_lies(&mut self, reports: &mut [Report]) -> Result<()> {
        let mut board = None;
        for report in reports.iter_mut().filter(|it| !self.table.bands[it.by].is_honest()) {
            report.wolf = false;
            if report.mark != Mark::FIRST_WHITE {
                let director = &mut *self.director;
                let board =
                    board.get_or_insert_with(|| director.board(self.table, *self.public, self.day));
                let ordered = director.orders.report(board, report.by)?;
                director.defaults.says_human |= ordered.is_none();
                report.wolf = ordered.unwrap_or(false);
            }
        }
        Ok(())
    }

    fn said(&self, report: &Report) -> Option<Said> {
        let target = &self.table.bands[report.target];
        (report.power == Power::Seer && target.is_alive()).then(|| Said {
            wolf: report.wolf,
            on_wolf: self.director.position.cast[target.role].is_wolf(),
        })
    }

    fn take_report(&mut self, report: &Report) -> Result<()> {
        if report.power == Power::Seer {
            let (reads, eye) = (self.director.needs.reads, self.table.bands[report.by].eye);
            let target = &mut self.table.bands[report.target];
            target.set_mark(eye, Mark::DONE);
            target.set(Flag::Noted, reads.greys);
            target.set(Flag::Accused, target.is(Flag::Accused) || reads.accused && report.wolf);
        }
        self.witness(|turn| {
            let (by, target) = (turn.set_apart(report.by)?, turn.set_apart(report.target)?);
            let night = report.mark.night().map(|night| turn.director.position.day + night);
            Ok(Event::Report { by, target, wolf: report.wolf, night })
        })
    }
}
