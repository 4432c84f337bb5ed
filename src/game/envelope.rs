//! The vertices of the surface that a node's alpha vectors make, found by the double description method.
//!
//! The true value is convex and never under that surface. So once it is proven to touch the surface
//! at every vertex, it is the surface, and the node need never be solved again.

use super::scalar::Scalar;
use super::transitions::Belief;
use super::value_function::AlphaVector;
use crate::prob::Ratio;

/// As bits: the situations that have no chance at a vertex, then the alpha vectors that are best there.
type Faces = u128;

#[derive(Clone)]
struct Vertex {
    belief: Vec<Ratio>,
    height: Ratio,
    faces: Faces,
    is_proven: bool,
}

pub struct Envelope {
    all: Vec<Vertex>,
    situations: usize,
    /// How many of the node's alpha vectors have been taken in.
    taken: usize,
    /// How many bits of `Faces` are in use.
    faces: usize,
}

impl Envelope {
    /// With more situations there are too many vertices to be worth proving.
    pub const MOST_SITUATIONS: usize = 16;

    /// The flat surface of winning nothing.
    pub fn new(situations: usize) -> Self {
        let vertex = |at: usize| Vertex {
            belief: (0..situations).map(|other| Ratio::whole((other == at).into())).collect(),
            height: Ratio::ZERO,
            faces: ((1 << (situations + 1)) - 1) ^ (1 << at),
            is_proven: false,
        };
        Self {
            all: (0..situations).map(vertex).collect(),
            situations,
            taken: 0,
            faces: situations + 1,
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Raises the surface by the alpha vectors that are new. False if it grew past `most` vertices first.
    pub fn take_in(&mut self, vectors: &[AlphaVector], most: usize) -> bool {
        for vector in &vectors[self.taken..] {
            if self.all.len() > most || self.faces == Faces::BITS as usize {
                return false;
            }
            self.raise(vector);
            self.taken += 1;
        }
        self.all.len() <= most
    }

    /// A vertex that is not proven yet, and its height.
    pub fn unproven(&self) -> Option<(Belief<Ratio>, Ratio)> {
        let vertex = self.all.iter().find(|vertex| !vertex.is_proven)?;
        let belief =
            vertex.belief.iter().cloned().enumerate().filter(|(_, chance)| !chance.is_zero());
        Some((belief.collect(), vertex.height.clone()))
    }

    /// Marks the vertex that `unproven` gives.
    pub fn prove(&mut self) {
        self.all
            .iter_mut()
            .filter(|vertex| !vertex.is_proven)
            .take(1)
            .for_each(|it| it.is_proven = true);
    }

    fn raise(&mut self, vector: &AlphaVector) {
        let rise = |vertex: &Vertex| {
            let mut rise = Ratio::ZERO.minus(&vertex.height);
            vertex.belief.iter().zip(&vector.wins).for_each(|(a, b)| rise.add_product(a, &b.exact));
            rise
        };
        let rises: Vec<Ratio> = self.all.iter().map(rise).collect();
        if !rises.iter().any(Scalar::is_positive) {
            return;
        }
        let face = 1 << self.faces;
        self.faces += 1;
        let envelope = || self.all.iter().zip(&rises);
        let mut raised = Vec::new();
        for (vertex, rise) in envelope() {
            let walls = vertex.faces & ((1 << self.situations) - 1);
            if !rise.is_positive() {
                let faces = vertex.faces | if rise.is_zero() { face } else { 0 };
                raised.push(Vertex { faces, ..vertex.clone() });
                continue;
            }
            if walls.count_ones() as usize + 1 == self.situations {
                let height = vertex.height.plus(rise);
                raised.push(Vertex {
                    height,
                    faces: walls | face,
                    is_proven: false,
                    ..vertex.clone()
                });
            }
            for (other, fall) in envelope().filter(|(_, rise)| rise.is_negative()) {
                if self.is_edge(vertex.faces & other.faces) {
                    raised.push(between(vertex, other, &rise.over(&rise.minus(fall)), face));
                }
            }
        }
        self.all = raised;
    }

    /// Whether just two vertices lie on all of these faces.
    fn is_edge(&self, faces: Faces) -> bool {
        faces.count_ones() as usize + 1 >= self.situations
            && self.all.iter().filter(|vertex| vertex.faces & faces == faces).nth(2).is_none()
    }
}

fn between(a: &Vertex, b: &Vertex, share: &Ratio, face: Faces) -> Vertex {
    let mixed = |a: &Ratio, b: &Ratio| a.plus(&b.minus(a).times(share));
    Vertex {
        belief: a.belief.iter().zip(&b.belief).map(|(a, b)| mixed(a, b)).collect(),
        height: mixed(&a.height, &b.height),
        faces: a.faces & b.faces | face,
        is_proven: false,
    }
}
