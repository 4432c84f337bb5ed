//! What happens in secret: the first white, and the night up to its deaths.

use super::{Band, Mark, Table, Tape};
use crate::base::Result;
use crate::village::Verb;
use crate::village::orders::Places;
use crate::village::position::Position;
use crate::village::rules::{Night, may_inspect};

const NOBODY: usize = usize::MAX;

/// Whoever decides the targets: a plan, or the reasoning that allows for every legal one.
pub trait Chooser {
    /// The options for one decision, from the living places that are `legal`.
    fn choose(
        &mut self,
        verb: Verb,
        table: &Table,
        actor: Option<usize>,
        legal: &dyn Fn(usize) -> bool,
    ) -> Result<Choice>;

    /// The mark with which a seer remembers a new result that is `dated` so.
    fn remember(&self, seer: &Band, dated: Mark) -> Mark;

    /// The mark for a result from this night.
    fn tonight(&self) -> Result<Mark>;
}

/// Each seat among the targets is as likely as another.
#[derive(Default)]
pub struct Choice {
    pub targets: Places,
    /// Whether nobody is one more option.
    pub or_nobody: bool,
    /// For a bite, the wolves who may be the biter; none means any.
    pub biters: Places,
}

/// What a night did. Each place is a single seat.
#[derive(Default)]
pub struct Dawn {
    pub victim: Option<usize>,
    pub saved: bool,
    pub avenged_on: Option<usize>,
    pub cursed: Places,
    pub dead: Places,
    pub shooter: Option<usize>,
}

/// A table about to go through a night.
pub struct Dusk<'a, C> {
    pub position: &'a Position,
    pub table: &'a mut Table,
    pub tape: &'a mut Tape,
    pub chooser: &'a mut C,
}

impl<C: Chooser> Dusk<'_, C> {
    pub fn give_first_whites(&mut self) -> Result<()> {
        let cast = &self.position.cast;
        for seer in self.seers() {
            let eye = self.table.bands[seer].eye;
            let white = self.tape.draw_seat(self.table, |table, at| {
                let band = &table.bands[at];
                may_inspect(at == seer, band.mark(eye) != Mark::NONE)
                    && cast[band.role].may_be_first_white()
            })?;
            if let Some(white) = white {
                let mark = self.chooser.remember(&self.table.bands[seer], Mark::FIRST_WHITE);
                self.table.bands[white].set_mark(eye, mark);
            }
        }
        Ok(())
    }

    /// Everything happens at once, so nobody dies until all have acted.
    pub fn pass(&mut self, night: Night) -> Result<Dawn> {
        let mut dawn = Dawn::default();
        if night == Night::Full {
            self.bite(&mut dawn)?;
        }
        for seer in self.seers() {
            self.inspect(seer, &mut dawn)?;
        }
        dawn.dead.iter().for_each(|&at| self.table.kill(at));
        Ok(dawn)
    }

    /// The seats whose inspections are followed, fakes included.
    fn seers(&self) -> Places {
        self.table.living().filter(|&at| self.table.bands[at].eye.is_held()).collect()
    }

    fn draw(
        &mut self,
        verb: Verb,
        actor: Option<usize>,
        legal: impl Fn(usize, &Band) -> bool,
    ) -> Result<Option<usize>> {
        let table = &*self.table;
        let target = self.tape.draw(|options| {
            let legal = |at| legal(at, &table.bands[at]);
            let choice = self.chooser.choose(verb, table, actor, &legal)?;
            options.add_seats(table, choice.targets);
            options.add(NOBODY, choice.or_nobody.into());
            Ok(())
        })?;
        Ok(target.filter(|&at| at != NOBODY).map(|at| self.table.single_out(at)))
    }

    fn bite(&mut self, dawn: &mut Dawn) -> Result<()> {
        let cast = &self.position.cast;
        dawn.victim = self.draw(Verb::Bite, None, |_, band| cast[band.role].may_be_bitten())?;
        for guard in 0..self.table.bands.len() {
            let band = self.table.bands[guard];
            if band.post.is_held() {
                let shielded = self.move_post(guard)?;
                dawn.saved |= shielded.is_some() && shielded == dawn.victim;
            } else if band.is_alive() && cast[band.role].traits.protects {
                dawn.saved = dawn.saved || self.any_saves(guard, dawn.victim)?;
            }
        }
        let Some(victim) = dawn.victim.filter(|_| !dawn.saved) else { return Ok(()) };
        let fate = cast[self.table.bands[victim].role].when_bitten();
        dawn.dead.extend(fate.dies.then_some(victim));
        dawn.shooter = fate.shoots.then_some(victim);
        if fate.avenges {
            dawn.avenged_on = self.biter()?;
            dawn.dead.extend(dawn.avenged_on);
        }
        Ok(())
    }

    /// For a guard who must remember his target.
    fn move_post(&mut self, guard: usize) -> Result<Option<usize>> {
        let (rules, post) = (&self.position.rules, self.table.bands[guard].post);
        let legal = |at, band: &Band| rules.may_protect(at == guard, band.mark(post) != Mark::NONE);
        let target = self.draw(Verb::Protect, Some(guard), legal)?;
        self.table.wipe(post);
        target.into_iter().for_each(|at| self.table.bands[at].set_mark(post, Mark::DONE));
        Ok(target)
    }

    /// For a band of guards with nothing to remember, all that matters is whether one of them hits.
    fn any_saves(&mut self, guards: usize, victim: Option<usize>) -> Result<bool> {
        let Some(victim) = victim else { return Ok(false) };
        let count = self.table.bands[guards].count;
        let guard = self.table.single_out(guards);
        let (rules, table) = (&self.position.rules, &*self.table);
        for _ in 0..count {
            let hit = self.tape.draw(|options| {
                let legal = |at| rules.may_protect(at == guard, false);
                let choice = self.chooser.choose(Verb::Protect, table, Some(guard), &legal)?;
                let others = choice.targets.iter().filter(|&&at| at != victim);
                options.add(NOBODY, others.map(|&at| table.bands[at].count).sum());
                options.add(victim, choice.targets.contains(&victim).into());
                Ok(())
            })?;
            if hit == Some(victim) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn biter(&mut self) -> Result<Option<usize>> {
        let (cast, table) = (&self.position.cast, &*self.table);
        let biter = self.tape.draw(|options| {
            let legal = |at: usize| cast[table.bands[at].role].may_be_bitten();
            let named = self.chooser.choose(Verb::Bite, table, None, &legal)?.biters;
            let wolves = table.living().filter(|&at| cast[table.bands[at].role].is_wolf());
            options.add_seats(table, wolves.filter(|at| named.is_empty() || named.contains(at)));
            Ok(())
        })?;
        Ok(biter.map(|at| self.table.single_out(at)))
    }

    fn inspect(&mut self, seer: usize, dawn: &mut Dawn) -> Result<()> {
        let (cast, band) = (&self.position.cast, self.table.bands[seer]);
        let is_real = cast[band.role].traits.inspects;
        let may_curse =
            || is_real && self.table.has_living(cast.those(|role| role.traits.dies_inspected));
        if dawn.dead.contains(&seer) && !may_curse() {
            return Ok(());
        }
        let legal =
            |at, target: &Band| may_inspect(at == seer, target.mark(band.eye) != Mark::NONE);
        let Some(target) = self.draw(Verb::Inspect, Some(seer), legal)? else { return Ok(()) };
        let mark = self.chooser.remember(&band, self.chooser.tonight()?);
        self.table.bands[target].set_mark(band.eye, mark);
        let is_cursed = is_real && cast[self.table.bands[target].role].traits.dies_inspected;
        if is_cursed && !dawn.dead.contains(&target) {
            dawn.cursed.push(target);
            dawn.dead.push(target);
        }
        Ok(())
    }
}
