//! Guesses at how much work on a node would gain. They steer the passes for floors, and prove nothing.

use crate::game::stage::{FULL_WIDTH, Width};

/// At a belief unlike any that the node was settled at.
pub const MOST_GAIN: f64 = 0.3;

/// The beliefs at which a node was settled, each with what it might still gain there.
#[derive(Default)]
pub struct Guesses(Vec<(Box<[f32]>, f32)>);

impl Guesses {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, belief: &[f64], gain: f64) {
        let belief: Box<[f32]> = belief.iter().map(|&it| it as f32).collect();
        self.0.retain(|old| old.0 != belief);
        self.0.push((belief, gain as f32));
    }

    pub fn gain(&self, reach: &[f64]) -> f64 {
        let mass: f64 = reach.iter().sum();
        let near = |(belief, gain): &(Box<[f32]>, f32)| {
            let unmet =
                reach.iter().zip(belief).map(|(it, &old)| (it - mass * f64::from(old)).max(0.0));
            mass * f64::from(*gain) + MOST_GAIN * unmet.sum::<f64>()
        };
        self.0.iter().map(near).fold(MOST_GAIN * mass, f64::min)
    }
}

const GAIN_OF_SECOND_WIDENING: f64 = 0.01;
const FALL_OF_GAINS: f64 = 1.7;

/// What more moves would gain. A node starts with a move or two, so the first step is nearly always due.
/// Later ones come late, as each brings new nodes whose plans are still poor.
pub fn gain_of_widening(width: Width) -> f64 {
    match width {
        0 => MOST_GAIN,
        FULL_WIDTH.. => 0.0,
        _ => (1..width).fold(GAIN_OF_SECOND_WIDENING, |gain, _| gain / FALL_OF_GAINS),
    }
}
