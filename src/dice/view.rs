//! Pools as expressions over the sources of a throw.

use std::rc::Rc;

use super::{Face, FaceTable, Hand, Source};
use crate::base::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Highest,
    Lowest,
}

/// Keeps or drops so many dice from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    pub end: End,
    pub keeps: bool,
    pub count: usize,
}

impl Cut {
    /// The same cut told from the other end, for a pool of `size` dice.
    pub(super) fn turned(self, size: usize) -> Cut {
        let end = if self.end == End::Highest { End::Lowest } else { End::Highest };
        Cut { end, keeps: !self.keeps, count: size.saturating_sub(self.count) }
    }
}

/// A `Map` can put the faces out of order. Under anything but filters and maps, only a diagram can follow it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum View {
    Source(usize),
    Fixed(Hand),
    Join(Rc<[View]>),
    Cut(Rc<View>, Cut),
    Filter(Rc<View>, FaceTable<bool>),
    Map(Rc<View>, FaceTable<Face>),
    Cancel(Rc<[View; 2]>),
    /// One die of each face that shows.
    Unique(Rc<View>),
}

impl View {
    pub(super) fn children(&self) -> &[View] {
        match self {
            View::Source(_) | View::Fixed(_) => &[],
            View::Join(parts) => parts,
            View::Cancel(sides) => &**sides,
            View::Cut(inner, _)
            | View::Filter(inner, _)
            | View::Map(inner, _)
            | View::Unique(inner) => std::slice::from_ref(inner),
        }
    }

    pub(super) fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a View)) {
        visitor(self);
        self.children().iter().for_each(|child| child.visit(visitor));
    }

    pub(super) fn any(&self, test: &impl Fn(&View) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    pub fn parts(&self) -> usize {
        1 + self.children().iter().map(View::parts).sum::<usize>()
    }

    pub fn is_mapped(&self) -> bool {
        self.any(&|view| matches!(view, View::Map(..)))
    }

    /// Whether each die counts for itself, whatever the others show.
    pub(super) fn is_die_by_die(&self) -> bool {
        !self.core().any(&|view| {
            !matches!(view, View::Source(_) | View::Fixed(_) | View::Join(_) | View::Filter(..))
        })
    }

    /// The die with so many others above it.
    pub fn place(self: &Rc<View>, above: usize) -> View {
        let cut = |keeps, count| Cut { end: End::Highest, keeps, count };
        View::Cut(View::Cut(self.clone(), cut(false, above)).into(), cut(true, 1))
    }

    /// What it is a [`View::place`] in, and how many dice are above it.
    pub fn as_place(&self) -> Option<(&Rc<View>, usize)> {
        let View::Cut(rest, Cut { end: End::Highest, keeps: true, count: 1 }) = self else {
            return None;
        };
        let View::Cut(all, Cut { end: End::Highest, keeps: false, count }) = &**rest else {
            return None;
        };
        Some((all, *count))
    }

    /// Whether it has parts that only finite dice can be followed through.
    pub(super) fn needs_finite_dice(&self) -> bool {
        self.core().any(&|view| matches!(view, View::Map(..) | View::Unique(_)))
    }

    pub(super) fn sources(&self) -> Vec<usize> {
        let mut sources = Vec::new();
        self.visit(&mut |view| {
            sources.extend(if let View::Source(index) = view { Some(*index) } else { None })
        });
        sources
    }

    /// For a throw that has `shift` other sources in front of this view's.
    pub fn shifted(&self, shift: usize) -> View {
        let inner = |view: &View| Rc::new(view.shifted(shift));
        match self {
            _ if shift == 0 => self.clone(),
            View::Source(index) => View::Source(index + shift),
            View::Fixed(_) => self.clone(),
            View::Join(parts) => View::Join(parts.iter().map(|part| part.shifted(shift)).collect()),
            View::Cut(view, cut) => View::Cut(inner(view), *cut),
            View::Filter(view, test) => View::Filter(inner(view), test.clone()),
            View::Map(view, table) => View::Map(inner(view), table.clone()),
            View::Unique(view) => View::Unique(inner(view)),
            View::Cancel(sides) => {
                View::Cancel(Rc::new(sides.each_ref().map(|side| side.shifted(shift))))
            }
        }
    }

    /// Its dice, if all the sources that it looks at have been seen.
    pub fn hand(&self, sources: &[Source]) -> Option<Hand> {
        Some(match self {
            View::Source(index) => match &sources[*index] {
                Source::Settled(hand) => hand.clone(),
                _ => return None,
            },
            View::Fixed(hand) => hand.clone(),
            View::Join(parts) => Hand::join(
                &parts.iter().map(|part| part.hand(sources)).collect::<Option<Vec<_>>>()?,
            ),
            View::Cut(view, cut) => view.hand(sources)?.cut(*cut),
            View::Filter(view, test) => view.hand(sources)?.filter(test),
            View::Map(view, table) => view.hand(sources)?.map(table),
            View::Unique(view) => view.hand(sources)?.unique(),
            View::Cancel(sides) => sides[0].hand(sources)?.cancel(&sides[1].hand(sources)?),
        })
    }

    /// The fewest dice that it can hold, and the most if there is a most.
    pub fn size(&self, sources: &[Source]) -> (usize, Option<usize>) {
        match self {
            View::Source(index) => sources[*index].size(),
            View::Fixed(hand) => (hand.size(), Some(hand.size())),
            View::Join(parts) => {
                parts.iter().map(|part| part.size(sources)).fold((0, Some(0)), |sum, part| {
                    (sum.0 + part.0, sum.1.zip(part.1).map(|(a, b)| a + b))
                })
            }
            View::Cut(view, cut) => {
                let (fewest, most) = view.size(sources);
                if cut.keeps {
                    (
                        fewest.min(cut.count),
                        Some(most.map_or(cut.count, |most| most.min(cut.count))),
                    )
                } else {
                    (
                        fewest.saturating_sub(cut.count),
                        most.map(|most| most.saturating_sub(cut.count)),
                    )
                }
            }
            View::Filter(view, _) => (0, view.size(sources).1),
            View::Map(view, _) => view.size(sources),
            View::Unique(view) => {
                let (fewest, most) = view.size(sources);
                (fewest.min(1), most)
            }
            View::Cancel(sides) => (0, sides[0].size(sources).1),
        }
    }

    pub fn exact_size(&self, sources: &[Source]) -> Option<usize> {
        let (fewest, most) = self.size(sources);
        most.filter(|most| *most == fewest)
    }

    /// The faces that it may show, rising. A die without a top face is listed only as far as `reach`.
    pub fn faces(&self, sources: &[Source], reach: i64) -> Result<Vec<Face>> {
        let mut faces = match self {
            View::Source(index) => sources[*index].faces(reach)?,
            View::Fixed(hand) => hand.sets().map(|set| set.0.clone()).collect(),
            View::Join(parts) => parts
                .iter()
                .map(|part| part.faces(sources, reach))
                .collect::<Result<Vec<_>>>()?
                .concat(),
            View::Cut(view, _) | View::Unique(view) => view.faces(sources, reach)?,
            View::Cancel(sides) => sides[0].faces(sources, reach)?,
            View::Filter(view, test) => {
                view.faces(sources, reach)?.into_iter().filter(|face| *test.get(face)).collect()
            }
            View::Map(view, table) => {
                view.faces(sources, reach)?.iter().map(|face| table.get(face).clone()).collect()
            }
        };
        faces.sort();
        faces.dedup();
        Ok(faces)
    }

    /// What lies under the filters and maps on top.
    pub(super) fn core(&self) -> &View {
        match self {
            View::Filter(inner, _) | View::Map(inner, _) => inner.core(),
            _ => self,
        }
    }

    /// What the filters and maps on top make of a die of the core.
    pub(super) fn outward<'a>(&'a self, face: &'a Face) -> Option<&'a Face> {
        match self {
            View::Filter(inner, test) => inner.outward(face).filter(|face| *test.get(face)),
            View::Map(inner, table) => inner.outward(face).map(|face| table.get(face)),
            _ => Some(face),
        }
    }
}
