//! The cards that the paths of a diagram take from shuffled decks.
//!
//! A path deals only the places that it asks about, since any card not yet seen is as likely to lie at one place as at another.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Edge, Graph, Variable, child};
use crate::base::{Budget, Result};
use crate::dice::Source;
use crate::prob::{Nat, product_above};

/// Kinds of card that no node tells apart.
struct Class {
    /// The number of one of them.
    kind: usize,
    cards: u32,
}

struct Deck {
    source: usize,
    cards: usize,
    /// How many of its places the diagram asks about.
    asked: usize,
    /// Its part of all the classes.
    classes: std::ops::Range<usize>,
}

pub struct Deals {
    decks: Vec<Deck>,
    classes: Vec<Class>,
    /// The cards left in each class. States name these by their places.
    lefts: IndexSet<SmallVec<[u32; 4]>, FxBuildHasher>,
}

impl Deals {
    /// Before any card is taken.
    pub const FULL: usize = 0;

    pub fn new(graph: &Graph, sources: &[Source], budget: &Budget) -> Result<Self> {
        let (mut decks, mut classes) = (Vec::new(), Vec::new());
        for (source, from) in sources.iter().enumerate() {
            let Source::Shuffled(deck, None) = from else { continue };
            let is_own = |variable: &Variable| variable.source() == source;
            let mut class_of = vec![0; deck.sets().count()];
            for (node, (variable, _)) in graph.nodes.iter().enumerate() {
                if is_own(&graph.variables[*variable as usize]) {
                    budget.spend(class_of.len())?;
                    let mut finer = IndexSet::with_hasher(FxBuildHasher);
                    for (kind, class) in class_of.iter_mut().enumerate() {
                        *class = finer
                            .insert_full((*class, child(graph.children(node as Edge), kind)))
                            .0;
                    }
                }
            }
            let first = classes.len();
            for (kind, (class, (_, copies))) in class_of.into_iter().zip(deck.sets()).enumerate() {
                if first + class == classes.len() {
                    classes.push(Class { kind, cards: 0 });
                }
                classes[first + class].cards += copies as u32;
            }
            let asked = graph.variables.iter().filter(|variable| is_own(variable)).count();
            decks.push(Deck { source, cards: deck.size(), asked, classes: first..classes.len() });
        }
        let lefts = [classes.iter().map(|class| class.cards).collect()].into_iter().collect();
        Ok(Self { decks, classes, lefts })
    }

    /// Each way to take the next card of a deck: a kind that it stands for, what is then left, and its copies.
    pub fn take(&mut self, source: usize, left: usize) -> Vec<(usize, usize, u32)> {
        let deck = self.decks.iter().filter(|deck| deck.source == source);
        let mut ways = Vec::new();
        for class in deck.flat_map(|deck| deck.classes.clone()) {
            if let copies @ 1.. = self.lefts[left][class] {
                let mut after = self.lefts[left].clone();
                after[class] -= 1;
                ways.push((self.classes[class].kind, self.lefts.insert_full(after).0, copies));
            }
        }
        ways
    }

    /// The ways to fill the places that a path has passed over.
    pub fn ways_for_the_rest(&self, left: usize) -> Nat {
        let of_deck = |deck: &Deck| {
            let cards: u32 = self.lefts[left][deck.classes.clone()].iter().sum();
            product_above(deck.cards - deck.asked, cards as usize)
        };
        self.decks.iter().map(of_deck).product()
    }
}
