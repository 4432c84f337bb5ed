//! The corners of the surface that a node's guarantees make, found by the double description method.
//!
//! The true worth is convex and never under that surface. So once it is proven to touch the surface
//! at every corner, it is the surface, and the node need never be solved again.

use super::guarantee::Guarantee;
use super::scalar::Scalar;
use super::table::Reach;
use crate::prob::Ratio;

/// As bits: the situations that have no chance at a corner, then the guarantees that are best there.
type Faces = u128;

#[derive(Clone)]
struct Corner {
    belief: Vec<Ratio>,
    height: Ratio,
    faces: Faces,
    is_proven: bool,
}

pub struct Corners {
    all: Vec<Corner>,
    situations: usize,
    /// How many of the node's guarantees have been taken in.
    taken: usize,
    /// How many bits of `Faces` are in use.
    faces: usize,
}

impl Corners {
    /// With more situations there are too many corners to be worth proving.
    pub const MOST_SITUATIONS: usize = 16;

    /// The flat surface of winning nothing.
    pub fn new(situations: usize) -> Self {
        let corner = |at: usize| Corner {
            belief: (0..situations).map(|other| Ratio::whole((other == at).into())).collect(),
            height: Ratio::ZERO,
            faces: ((1 << (situations + 1)) - 1) ^ (1 << at),
            is_proven: false,
        };
        Self {
            all: (0..situations).map(corner).collect(),
            situations,
            taken: 0,
            faces: situations + 1,
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Raises the surface by the guarantees that are new. False if it grew past `most` corners first.
    pub fn take_in(&mut self, guarantees: &[Guarantee], most: usize) -> bool {
        for guarantee in &guarantees[self.taken..] {
            if self.all.len() > most || self.faces == Faces::BITS as usize {
                return false;
            }
            self.raise(guarantee);
            self.taken += 1;
        }
        self.all.len() <= most
    }

    /// A corner that is not proven yet, and its height.
    pub fn unproven(&self) -> Option<(Reach<Ratio>, Ratio)> {
        let corner = self.all.iter().find(|corner| !corner.is_proven)?;
        let belief =
            corner.belief.iter().cloned().enumerate().filter(|(_, chance)| !chance.is_zero());
        Some((belief.collect(), corner.height.clone()))
    }

    /// Marks the corner that `unproven` gives.
    pub fn prove(&mut self) {
        self.all
            .iter_mut()
            .filter(|corner| !corner.is_proven)
            .take(1)
            .for_each(|it| it.is_proven = true);
    }

    fn raise(&mut self, guarantee: &Guarantee) {
        let rise = |corner: &Corner| {
            let mut rise = Ratio::ZERO.minus(&corner.height);
            corner
                .belief
                .iter()
                .zip(&guarantee.wins)
                .for_each(|(a, b)| rise.add_product(a, &b.exact));
            rise
        };
        let rises: Vec<Ratio> = self.all.iter().map(rise).collect();
        if !rises.iter().any(Scalar::is_positive) {
            return;
        }
        let face = 1 << self.faces;
        self.faces += 1;
        let corners = || self.all.iter().zip(&rises);
        let mut raised = Vec::new();
        for (corner, rise) in corners() {
            let walls = corner.faces & ((1 << self.situations) - 1);
            if !rise.is_positive() {
                let faces = corner.faces | if rise.is_zero() { face } else { 0 };
                raised.push(Corner { faces, ..corner.clone() });
                continue;
            }
            if walls.count_ones() as usize + 1 == self.situations {
                let height = corner.height.plus(rise);
                raised.push(Corner {
                    height,
                    faces: walls | face,
                    is_proven: false,
                    ..corner.clone()
                });
            }
            for (other, fall) in corners().filter(|(_, rise)| rise.is_negative()) {
                if self.is_edge(corner.faces & other.faces) {
                    raised.push(between(corner, other, &rise.over(&rise.minus(fall)), face));
                }
            }
        }
        self.all = raised;
    }

    /// Whether just two corners lie on all of these faces.
    fn is_edge(&self, faces: Faces) -> bool {
        faces.count_ones() as usize + 1 >= self.situations
            && self.all.iter().filter(|corner| corner.faces & faces == faces).nth(2).is_none()
    }
}

fn between(a: &Corner, b: &Corner, share: &Ratio, face: Faces) -> Corner {
    let mixed = |a: &Ratio, b: &Ratio| a.plus(&b.minus(a).times(share));
    Corner {
        belief: a.belief.iter().zip(&b.belief).map(|(a, b)| mixed(a, b)).collect(),
        height: mixed(&a.height, &b.height),
        faces: a.faces & b.faces | face,
        is_proven: false,
    }
}
