//! Numbers everything that the stages of a game share, and renames each thing only once.

use std::hash::Hash;
use std::ops::Index;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::{Budget, Result};
use crate::village::solve::hidden::HiddenState;
use crate::village::solve::marks::{Marks, Rename, Renaming};
use crate::village::solve::public::PublicState;
use crate::village::solve::symmetry::{Symmetry, chained, identity, inverse};

/// What the wolves believe: the worlds that they cannot tell apart, in order, with weights that
/// have no common factor. It is all that they need remember.
pub type Situation = Rc<[(WorldId, u64)]>;

pub struct Numbered<T>(IndexSet<T, FxBuildHasher>);

macro_rules! numbers {
    ($($id:ident: $item:ty),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(u32);

        impl Numbered<$item> {
            pub fn id(&mut self, item: $item) -> $id {
                $id(self.0.insert_full(item).0 as u32)
            }
        }

        impl Index<$id> for Numbered<$item> {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.0[id.0 as usize]
            }
        }
    )*};
}

numbers!(
    SceneId: PublicState,
    WorldId: HiddenState,
    MarksId: Marks,
    RenamingId: Renaming,
    SymmetryId: Symmetry,
    SituationId: Situation
);

pub const NO_MARKS: MarksId = MarksId(0);
pub const UNCHANGED: RenamingId = RenamingId(0);
const NO_SYMMETRY: SymmetryId = SymmetryId(0);

/// A thing's place in the family of those that a symmetry makes like it.
#[derive(Clone, Copy)]
pub struct Likeness<Id> {
    pub first: Id,
    pub to_first: RenamingId,
    pub members: u32,
    /// The part of the symmetry that leaves the first as it is.
    pub fixing: SymmetryId,
}

type Images<Id> = FxHashMap<(Id, RenamingId), Id>;
type Families<Id> = FxHashMap<(SymmetryId, Id), Likeness<Id>>;

pub struct Atlas<'a> {
    pub scenes: Numbered<PublicState>,
    pub worlds: Numbered<HiddenState>,
    pub marks: Numbered<Marks>,
    pub renamings: Numbered<Renaming>,
    pub symmetries: Numbered<Symmetry>,
    pub situations: Numbered<Situation>,
    budget: &'a Budget,
    scene_images: Images<SceneId>,
    world_images: Images<WorldId>,
    marks_images: Images<MarksId>,
    symmetry_images: Images<SymmetryId>,
    situation_images: Images<SituationId>,
    chains: Images<RenamingId>,
    unions: FxHashMap<(MarksId, MarksId), MarksId>,
    restrictions: FxHashMap<(SymmetryId, u64), SymmetryId>,
    marks_families: Families<MarksId>,
    situation_families: Families<SituationId>,
}

/// Gives what `$table` holds for `$key`, after working it out if it must.
macro_rules! remembered {
    ($table:expr, $key:expr, $work:expr) => {
        match $table.get(&$key) {
            Some(known) => Clone::clone(known),
            None => {
                let found = $work;
                $table.insert($key, Clone::clone(&found));
                found
            }
        }
    };
}
pub(super) use remembered;

impl<'a> Atlas<'a> {
    pub fn new(seats: usize, budget: &'a Budget) -> Self {
        fn starting<T: Hash + Eq>(first: Option<T>) -> Numbered<T> {
            Numbered(first.into_iter().collect())
        }
        Self {
            scenes: starting(None),
            worlds: starting(None),
            marks: starting(Some(Marks::default())),
            renamings: starting(Some(identity(seats))),
            symmetries: starting(Some(Symmetry::new(seats, |_, _| false, []))),
            situations: starting(None),
            budget,
            scene_images: <_>::default(),
            world_images: <_>::default(),
            marks_images: <_>::default(),
            symmetry_images: <_>::default(),
            situation_images: <_>::default(),
            chains: <_>::default(),
            unions: <_>::default(),
            restrictions: <_>::default(),
            marks_families: <_>::default(),
            situation_families: <_>::default(),
        }
    }

    pub fn union(&mut self, a: MarksId, b: MarksId) -> MarksId {
        if a == NO_MARKS || b == NO_MARKS {
            return a.max(b);
        }
        remembered!(self.unions, (a, b), {
            let both = self.marks[a].with(self.marks[b].iter());
            self.marks.id(both)
        })
    }

    /// `first`, then `second`.
    pub fn chain(&mut self, first: RenamingId, second: RenamingId) -> RenamingId {
        if first == UNCHANGED || second == UNCHANGED {
            return first.max(second);
        }
        remembered!(self.chains, (first, second), {
            let both = chained(&self.renamings[first], &self.renamings[second]);
            self.renamings.id(both)
        })
    }

    pub fn undo(&mut self, id: RenamingId) -> RenamingId {
        let back = inverse(&self.renamings[id]);
        self.renamings.id(back)
    }

    pub fn rename_scene(&mut self, id: SceneId, to: RenamingId) -> SceneId {
        remembered!(self.scene_images, (id, to), {
            let image = self.scenes[id].renamed(&self.renamings[to]);
            self.scenes.id(image)
        })
    }

    pub fn rename_marks(&mut self, id: MarksId, to: RenamingId) -> MarksId {
        if id == NO_MARKS || to == UNCHANGED {
            return id;
        }
        remembered!(self.marks_images, (id, to), {
            let image = self.marks[id].renamed(&self.renamings[to]);
            self.marks.id(image)
        })
    }

    pub fn rename_symmetry(&mut self, id: SymmetryId, to: RenamingId) -> SymmetryId {
        if id == NO_SYMMETRY || to == UNCHANGED {
            return id;
        }
        remembered!(self.symmetry_images, (id, to), {
            let image = self.symmetries[id].renamed(&self.renamings[to]);
            self.symmetries.id(image)
        })
    }

    pub fn rename_situation(&mut self, id: SituationId, to: RenamingId) -> SituationId {
        if to == UNCHANGED {
            return id;
        }
        remembered!(self.situation_images, (id, to), {
            let mut worlds = self.situations[id].to_vec();
            for (world, _) in &mut worlds {
                *world = remembered!(self.world_images, (*world, to), {
                    let image = self.worlds[*world].renamed(&self.renamings[to]);
                    self.worlds.id(image)
                });
            }
            worlds.sort_unstable();
            self.situations.id(worlds.into())
        })
    }

    /// `seats` has a bit for each seat that still matters.
    pub fn restrict(&mut self, id: SymmetryId, seats: u64) -> SymmetryId {
        remembered!(self.restrictions, (id, seats), {
            let restricted = self.symmetries[id].restricted(|seat| seats >> seat & 1 == 1);
            self.symmetries.id(restricted)
        })
    }

    /// The part of the symmetry that leaves the thing itself as it is.
    pub fn fixing<Id>(&mut self, likeness: Likeness<Id>) -> SymmetryId {
        if likeness.fixing == NO_SYMMETRY {
            return NO_SYMMETRY;
        }
        let back = self.undo(likeness.to_first);
        self.rename_symmetry(likeness.fixing, back)
    }

    #[inline]
    pub fn like_marks(&mut self, symmetry: SymmetryId, id: MarksId) -> Result<Likeness<MarksId>> {
        if id == NO_MARKS {
            return Ok(Likeness { first: id, to_first: UNCHANGED, members: 1, fixing: symmetry });
        }
        self.likeness(symmetry, id, Self::rename_marks, |atlas| &mut atlas.marks_families)
    }

    pub fn like_situations(
        &mut self,
        symmetry: SymmetryId,
        id: SituationId,
    ) -> Result<Likeness<SituationId>> {
        self.likeness(symmetry, id, Self::rename_situation, |atlas| &mut atlas.situation_families)
    }

    #[inline]
    fn likeness<Id: Copy + Eq + Hash>(
        &mut self,
        symmetry: SymmetryId,
        id: Id,
        rename: impl Fn(&mut Self, Id, RenamingId) -> Id,
        families: impl Fn(&mut Self) -> &mut Families<Id>,
    ) -> Result<Likeness<Id>> {
        let mut likeness =
            Likeness { first: id, to_first: UNCHANGED, members: 1, fixing: symmetry };
        if symmetry == NO_SYMMETRY {
            return Ok(likeness);
        } else if let Some(known) = families(self).get(&(symmetry, id)) {
            return Ok(*known);
        }
        let (whole, budget) = (self.symmetries[symmetry].clone(), self.budget);
        let image = |id: &Id, to: &Renaming| {
            let to = self.renamings.id(to.clone());
            rename(self, *id, to)
        };
        let (family, fixing) = whole.fixing(&id, &whole.generators(), image, budget)?;
        (likeness.members, likeness.fixing) = (family.len() as u32, self.symmetries.id(fixing));
        for (member, path) in family {
            let to_first = self.renamings.id(inverse(&path));
            families(self).insert((symmetry, member), Likeness { to_first, ..likeness });
        }
        Ok(likeness)
    }
}
