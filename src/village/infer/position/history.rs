//! What a log knows beyond a position: which day or night each thing belongs to.

use super::LineId;
use crate::prob::Ratio;
use crate::text::Message;
use crate::village::model::{Deed, Team};

#[derive(Clone, Debug, Default)]
pub struct History {
    pub stages: Vec<Stage>,
    pub winner: Option<(LineId, Team)>,
    /// Whether the looks of night 0 were first whites. Play may have none left to draw.
    pub first_white: bool,
    /// What the `day` lines add to a count of days from 1.
    pub numbering: usize,
    /// Each cohort with a standing claim, and the line that last stated it.
    pub claims: Vec<(usize, LineId)>,
    pub reports: Vec<StandingReport>,
    pub votes: Vec<Vote>,
    /// The round of votes that the log has reached.
    pub round: usize,
    /// The factor of each vote of a wolf for a wolf.
    pub bussing: Option<(LineId, Ratio)>,
    pub random_nights: Option<LineId>,
    /// Each `assume` line, in words.
    pub assumptions: Vec<(LineId, Message)>,
    /// The lines with a report that no true holder could make.
    pub belied: Vec<LineId>,
    /// The lines that the next ones may complete: a lynch or a night with more deaths or the end
    /// of the game, and a call of today's with more claims.
    pub unfinished: Vec<LineId>,
    /// Whether a living seat may have looks that it has not reported.
    pub has_untold_looks: bool,
}

/// A lynch or a night, with all the deaths that came before its win check.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Counted from the log's start, whatever its `day` lines say. Night n follows day n.
    pub day: usize,
    pub at_night: bool,
    /// Its first line.
    pub line: LineId,
    pub deaths: Vec<(usize, Fate)>,
}

/// What the log says of how a seat died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Lynched,
    Dragged,
    /// By this cohort.
    Shot(usize),
    Followed,
    /// Found in the morning, of any cause.
    Body,
}

/// A report as its speaker would recap it.
#[derive(Clone, Copy, Debug)]
pub struct StandingReport {
    pub by: usize,
    pub night: usize,
    pub deed: Deed,
    pub target: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Vote {
    pub day: usize,
    pub round: usize,
    pub by: usize,
    pub target: usize,
}

impl History {
    /// Whether the log ends in a lynch or a night, to which more deaths may be added.
    pub fn is_in_stage(&self) -> bool {
        self.stages.last().is_some_and(|last| self.unfinished == [last.line])
    }

    /// The place of that night among the stages. Night 0 has none unless it has a line.
    pub fn night(&self, day: usize) -> Option<usize> {
        self.stages.iter().position(|stage| stage.at_night && stage.day == day)
    }
}

impl Stage {
    /// The place of a cohort among its deaths.
    pub fn place_of(&self, cohort: usize) -> Option<usize> {
        self.deaths.iter().position(|&(dead, _)| dead == cohort)
    }

    pub fn lynched(&self) -> Option<usize> {
        self.deaths.first().filter(|(_, fate)| *fate == Fate::Lynched).map(|&(cohort, _)| cohort)
    }
}
