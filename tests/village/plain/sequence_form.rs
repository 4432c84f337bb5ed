//! The sequence form of a game of two teams with perfect recall, as a linear program in floats.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{
    DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT, SolverStatus, ZeroConeT,
};
use dashu_ratio::RBig;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::history::Mind;
use crate::script::Team;

/// Each information set of a team, with the sequences of its moves.
#[derive(Default)]
struct InformationSets(IndexMap<Mind, std::ops::Range<usize>, FxBuildHasher>);

impl InformationSets {
    /// With the empty one.
    fn sequences(&self) -> usize {
        self.0.last().map_or(1, |(_, moves)| moves.end)
    }
}

#[derive(Default)]
pub struct SequenceForm {
    teams: [InformationSets; 2],
    /// What the town wins if both teams play towards these two sequences.
    wins: IndexMap<[u32; 2], RBig, FxBuildHasher>,
}

impl SequenceForm {
    /// The sequence of the first move of a team that knows this much. The other moves follow it.
    pub fn first_move(&mut self, team: Team, mind: Mind, options: usize) -> u32 {
        let sets = &mut self.teams[team as usize];
        let fresh = sets.sequences();
        let moves = sets.0.entry(mind).or_insert(fresh..fresh + options);
        assert_eq!(moves.len(), options, "a team's options depend on what it cannot know");
        moves.start as u32
    }

    pub fn add_win(&mut self, minds: [Mind; 2], chance: RBig) {
        *self.wins.entry(minds.map(|mind| mind.sequence)).or_default() += chance;
    }

    pub fn sequences(&self) -> usize {
        self.teams.iter().map(InformationSets::sequences).sum()
    }

    /// What a town with no moves of its own wins against the wolves' best reply.
    pub fn least_win(&self) -> RBig {
        let [town, wolves] = &self.teams;
        assert_eq!(town.sequences(), 1, "the town had a choice left");
        let mut wins = vec![RBig::ZERO; wolves.sequences()];
        self.wins.iter().for_each(|(sequences, win)| wins[sequences[1] as usize] += win);
        for (mind, moves) in wolves.0.iter().rev() {
            let least = wins[moves.clone()].iter().min().unwrap().clone();
            wins[mind.sequence as usize] += least;
        }
        wins.swap_remove(0)
    }

    /// The variables are the town's chance of playing towards each of its sequences, then the value
    /// of the game, then the value at each information set of the wolves.
    pub fn value(&self) -> f64 {
        let [town, wolves] = &self.teams;
        let whole = town.sequences();

        // The town starts for sure, and shares out the chance of each information set among its moves.
        let mut entries = vec![(0, 0, 1.0)];
        for ((mind, moves), row) in town.0.iter().zip(1..) {
            entries.push((row, mind.sequence as usize, -1.0));
            entries.extend(moves.clone().map(|sequence| (row, sequence, 1.0)));
        }
        // A value is at most what the town gets after any one move of the wolves.
        let equations = 1 + town.0.len();
        entries.push((equations, whole, 1.0));
        for ((mind, moves), value) in wolves.0.iter().zip(whole + 1..) {
            entries.push((equations + mind.sequence as usize, value, -1.0));
            entries.extend(moves.clone().map(|sequence| (equations + sequence, value, 1.0)));
        }
        for (&[town, wolves], win) in &self.wins {
            entries.push((equations + wolves as usize, town as usize, -win.to_f64_fast()));
        }
        // No chance is negative.
        let signs = equations + wolves.sequences();
        entries.extend((0..whole).map(|sequence| (signs + sequence, sequence, -1.0)));

        let (height, width) = (signs + whole, whole + 1 + wolves.0.len());
        let (rows, columns, values) = entries.into_iter().collect();
        let matrix = CscMatrix::new_from_triplets(height, width, rows, columns, values);
        let (mut costs, mut limits) = (vec![0.0; width], vec![0.0; height]);
        (costs[whole], limits[0]) = (-1.0, 1.0);
        let cones = [ZeroConeT(equations), NonnegativeConeT(height - equations)];
        let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
        let squares = CscMatrix::zeros((width, width));
        let mut solver =
            DefaultSolver::new(&squares, &costs, &matrix, &limits, &cones, settings).unwrap();
        solver.solve();
        assert_eq!(solver.solution.status, SolverStatus::Solved);
        -solver.solution.obj_val
    }
}
