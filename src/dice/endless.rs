//! Keeping some of several dice that have no top face.

use std::cell::OnceCell;

use super::die::Shape;
use super::odds::find_law;
use super::{Faces, Measure, Source, Stat, Throw, View, phases};
use crate::base::{Budget, Error, Result};
use crate::prob::{Abilities, Bounds, Law, Moments, Recipe, Recurrence, Table};
use crate::text::msg;

pub fn law(sources: &[Source], stat: &Stat, budget: &Budget) -> Result<Option<Law>> {
    let groups = || stat.sources().into_iter().flat_map(|source| sources[source].groups());
    let mut laws = groups().filter_map(|group| group.die.endless_law());
    let is_cancelled = stat.views().any(|view| view.any(&|view| matches!(view, View::Cancel(_))));
    if is_cancelled || !laws.all(|law| law.bounds().low.is_some() && law.abilities().chances) {
        return Ok(None);
    }
    if stat.terms.iter().all(|term| term.measure == Measure::Count) {
        // Past the last step of any filter, faces differ only in their order, which no count can see.
        return capped_law(sources, stat, stat.settles_at().unwrap_or(0), budget);
    }
    let mut least = Some(i64::MAX);
    for source in stat.sources() {
        least = sources[source]
            .faces(0)?
            .iter()
            .fold(least, |least, face| least.zip(face.whole()).map(|(a, b)| a.min(b)));
    }
    let Some((view, Measure::Sum(1))) = stat.single() else { return Ok(None) };
    let (Some(least), (fewest, most)) = (least, view.size(sources)) else { return Ok(None) };
    let Some(low) = (if least >= 0 { Some(fewest) } else { most })
        .map(|dice| least.saturating_mul(dice as i64))
    else {
        return Ok(None);
    };
    let is_climbed = phases::fits(sources, view, budget)?;
    // Exploding dice beside these may have too many states, and then no head can be found.
    if !is_climbed && capped_law(sources, stat, 0, budget)?.is_none() {
        return Ok(None);
    }
    let recipe =
        KeptSum { sources: sources.to_vec(), stat: stat.clone(), low, climb: OnceCell::new() };
    let abilities = Abilities { chances: true, recurrence: is_climbed, moments: is_climbed };
    let depth =
        groups().filter_map(|group| group.die.endless_law()).map(Law::depth).max().unwrap_or(0);
    Law::from_recipe(Bounds::at_least(low), abilities, depth, recipe).map(Some)
}

/// With every face from `cap` up shown as `cap`.
fn capped_law(sources: &[Source], stat: &Stat, cap: i64, budget: &Budget) -> Result<Option<Law>> {
    find_law(&Throw::of(capped(sources, stat.sources(), cap, budget)?), stat, budget)
}

/// Counts cannot tell apart the faces past the last step of any filter, so those may as well be one face.
pub fn count_given_counts(throw: &Throw, stat: &Stat, budget: &Budget) -> Result<Option<Law>> {
    let (sources, tied) = throw.tied_to(stat.sources());
    let stats = || tied.iter().map(|sighting| &sighting.stat).chain([stat]);
    let is_count = |stat: &Stat| {
        stat.is_die_by_die() && stat.terms.iter().all(|term| term.measure == Measure::Count)
    };
    let groups = sources.iter().flat_map(|source| throw.sources[*source].groups());
    let mut laws = groups.filter_map(|group| group.die.endless_law());
    if !stats().all(is_count)
        || !laws.all(|law| law.bounds().low.is_some() && law.abilities().chances)
    {
        return Ok(None);
    }
    let cap = stats().filter_map(Stat::settles_at).max().unwrap_or(0);
    find_law(
        &Throw {
            sources: capped(&throw.sources, sources, cap, budget)?.into(),
            seen: throw.seen.clone(),
        },
        stat,
        budget,
    )
}

fn capped(
    sources: &[Source],
    wanted: Vec<usize>,
    cap: i64,
    budget: &Budget,
) -> Result<Vec<Source>> {
    let mut sources = sources.to_vec();
    for source in wanted {
        let Source::Rolled(groups) = &mut sources[source] else { continue };
        for group in groups {
            if let Some(law) = group.die.endless_law() {
                let capped = law.smaller(&Law::certain(cap), budget)?.table(budget)?;
                group.die.shape = Shape::Finite(Faces::of_table(&capped));
            }
        }
    }
    Ok(sources)
}

struct KeptSum {
    sources: Vec<Source>,
    stat: Stat,
    low: i64,
    /// The same sum as a chain, which knows its tail but is slower at its head.
    climb: OnceCell<Law>,
}

impl KeptSum {
    fn climb(&self, budget: &Budget) -> Result<&Law> {
        if let Some(law) = self.climb.get() {
            return Ok(law);
        }
        let law = phases::kept_sum(&self.sources, &self.stat.terms[0].view, budget)?;
        Ok(self.climb.get_or_init(|| law))
    }
}

impl Recipe for KeptSum {
    /// A kept die past the cap puts the sum past the limit, whatever its true face.
    fn head(&self, limit: i64, budget: &Budget) -> Result<Table> {
        let cap = (limit - self.low.min(0) + 1).max(self.stat.settles_at().unwrap_or(0));
        let law = capped_law(&self.sources, &self.stat, cap, budget)?;
        law.ok_or_else(|| Error::limit(msg!("dice-have-too-many-outcomes")))?.head(limit, budget)
    }

    fn moments(&self, budget: &Budget) -> Result<Moments> {
        self.climb(budget)?.moments(budget)
    }

    fn recurrence(&self, budget: &Budget) -> Result<Recurrence> {
        self.climb(budget)?.recurrence(budget)
    }
}
