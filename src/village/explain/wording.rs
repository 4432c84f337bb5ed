//! Puts the beats of a game into words.

use std::mem::discriminant;

use indexmap::IndexSet;

use crate::base::Phrase;
use crate::village::Team;
use crate::village::cast::{RoleId, RoleSet};
use crate::village::notes::listed;
use crate::village::play::{Beat, Moment, Phase, Said, Standing, Who};
use crate::village::position::Position;

/// What happens for certain on the way to a fork or an ending.
#[derive(Default)]
pub struct Narrative {
    sentences: Vec<Phrase>,
    /// The day, and whether it is its night, of the last sentence.
    time: Option<(usize, bool)>,
}

impl Narrative {
    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// The first lynch or bite of a day or a night gives the time.
    pub fn add(&mut self, moment: Moment, sentence: Option<Sentence>) {
        let Some(Sentence { mut words, opens }) = sentence else { return };
        let (day, is_night) = (moment.day, moment.phase == Phase::Night);
        if opens && self.time.replace((day, is_night)) != Some((day, is_night)) {
            let (en, ja) = if is_night { ("night", "夜") } else { ("day", "昼") };
            words = Phrase::new(
                format!("{en} {day}: {}", words.en),
                format!("{day}日目{ja}: {}", words.ja),
            );
        }
        self.sentences.push(words);
    }

    pub fn ending_with(self, last: Option<Phrase>) -> Phrase {
        listed(self.sentences.into_iter().chain(last), "; ", "。")
    }
}

pub struct Sentence {
    words: Phrase,
    /// Whether it is the first event of its day or night.
    opens: bool,
}

pub struct Wording<'a> {
    pub position: &'a Position,
}

/// Puts `subject` in the place of the `{}` of each language.
fn about(subject: &Phrase, en: &str, ja: &str) -> Phrase {
    Phrase::new(en.replacen("{}", &subject.en, 1), ja.replacen("{}", &subject.ja, 1))
}

/// "a, b or c".
fn any_of(phrases: impl IntoIterator<Item = Phrase>) -> Phrase {
    let mut phrases: IndexSet<_> = phrases.into_iter().collect();
    let last = phrases.pop();
    let others = (!phrases.is_empty()).then(|| listed(phrases, ", ", "か"));
    listed(others.into_iter().chain(last), " or ", "か")
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

impl Beat {
    /// The seat that it befalls, and the sentence for that in each language.
    fn befalls(&self) -> Option<(Who, &'static str, &'static str)> {
        Some(match *self {
            Beat::Lynch(who) => (who?, "{} is lynched", "{}を吊る"),
            Beat::Drag(who) => (who, "{} is dragged along", "{}が道連れ"),
            Beat::Shot(who) => (who, "{} is shot", "{}が撃たれる"),
            Beat::Bite(who) => (who?, "{} is bitten", "{}が噛まれる"),
            Beat::Revenge(who) => (who, "the biter, {}, dies too", "噛んだ{}も死亡"),
            _ => return None,
        })
    }

    fn opens(&self) -> bool {
        matches!(self, Beat::Lynch(_) | Beat::Bite(_) | Beat::Answers(_))
    }

    /// Whether it only says that nothing happened.
    fn is_quiet(&self) -> bool {
        match self {
            Beat::Answers(claims) => claims.is_empty(),
            Beat::Reports { said, .. } => said.is_empty(),
            Beat::Saved(happened) | Beat::PowerPlay(happened) => !happened,
            Beat::Cursed(count) => *count == 0,
            Beat::Verdict(winner) => winner.is_none(),
            _ => false,
        }
    }
}

impl Wording<'_> {
    /// Whether two beats of this same worth may share a branch.
    pub fn alike(&self, a: &Beat, b: &Beat, is_certain: bool) -> bool {
        if let (Beat::Reports { .. }, Beat::Reports { .. }) = (a, b) {
            return is_certain;
        }
        let kind = |who: Who| {
            let role = &self.position.cast[who.role];
            let fate =
                if let Beat::Lynch(_) = a { role.when_lynched() } else { role.when_bitten() };
            let sets_off = matches!(a, Beat::Lynch(_) | Beat::Bite(_)).then_some(fate);
            (role.is_wolf(), role.is_fox(), sets_off)
        };
        discriminant(a) == discriminant(b)
            && a.befalls().zip(b.befalls()).is_some_and(|(a, b)| kind(a.0) == kind(b.0))
    }

    /// For beats that are certain. None if there is nothing to tell.
    pub fn sentence(&self, beats: &[Beat]) -> Option<Sentence> {
        let first = beats.first().filter(|beat| !beat.is_quiet())?;
        Some(Sentence { words: self.event(beats, false), opens: first.opens() })
    }

    /// The title of a fork, and a label for the beats of each branch.
    pub fn fork(&self, branches: &[&[Beat]]) -> (Sentence, Vec<Phrase>) {
        let beats = || branches.iter().copied().flatten();
        let fates: Option<Vec<_>> = beats().map(Beat::befalls).collect();
        let opens = beats().any(Beat::opens);
        if let Some(fates) = fates.filter(|fates| fates.iter().all(|it| it.1 == fates[0].1))
            && let Some(&(first, en, ja)) = fates.first()
        {
            let is_mixed = fates.iter().any(|(who, ..)| who.standing != first.standing);
            let crowd = if is_mixed {
                Phrase::new("someone", "誰か")
            } else {
                self.crowd(first.standing)
            };
            let mut labels: Vec<_> = branches.iter().map(|it| self.seats(it, is_mixed)).collect();
            if let Some(last) = labels.last_mut().filter(|_| branches[branches.len() - 1].len() > 2)
            {
                *last = Phrase::new("anyone else", "それ以外");
            }
            return (Sentence { words: about(&crowd, en, ja), opens }, labels);
        }
        let (en, ja) = match beats().next() {
            Some(Beat::Answers(_)) => ("the town calls", "COを求める"),
            Some(Beat::Reports { are_fake: false, .. }) => ("the true result", "真占いの結果"),
            Some(Beat::Reports { are_fake: true, .. }) => ("the fake result", "偽占いの結果"),
            Some(Beat::Lynch(_)) => ("the lynch", "吊り"),
            Some(Beat::Bite(_)) => ("the bite", "噛み"),
            Some(Beat::Saved(_)) => ("is the victim protected?", "護衛は？"),
            Some(Beat::Cursed(_)) => ("is a fox inspected?", "呪殺は？"),
            Some(Beat::PowerPlay(_)) => ("is there a power play?", "PPは？"),
            _ => ("the win check", "勝敗判定"),
        };
        let labels = branches.iter().map(|beats| self.event(beats, true));
        (Sentence { words: Phrase::new(en, ja), opens }, labels.collect())
    }

    /// For a team that has won or lost although the game is not over.
    pub fn foregone(&self, team: Team, wins: bool) -> Phrase {
        let name = team.phrase();
        match (wins, team) {
            (true, Team::Town) => {
                about(&name, "the {} wins whatever follows", "以降は{}の勝ちが確定")
            }
            (true, _) => about(&name, "the {} win whatever follows", "以降は{}の勝ちが確定"),
            (false, _) => about(&name, "the {} can no longer win", "以降は{}の勝ちなし"),
        }
    }

    fn event(&self, beats: &[Beat], with_standing: bool) -> Phrase {
        let Some(beat) = beats.first() else {
            return Phrase::new("nothing more", "何も起きない");
        };
        if let Some((_, en, ja)) = beat.befalls() {
            return about(&self.seats(beats, with_standing), en, ja);
        }
        let (en, ja) = match beat {
            Beat::Answers(claims) if !claims.is_empty() => return self.answers(claims),
            Beat::Reports { .. } => return any_of(beats.iter().filter_map(reports)),
            Beat::Answers(_) => ("no further call", "追加のCOなし"),
            Beat::Unharmed => ("the bite does no harm", "噛みは効かない"),
            Beat::Lynch(_) => ("nobody is lynched", "吊りなし"),
            Beat::Bite(_) => ("nobody is bitten", "噛みなし"),
            Beat::Saved(true) => ("the bite is stopped", "護衛成功"),
            Beat::Saved(false) => ("the bite lands", "噛みが通る"),
            Beat::Cursed(0) => ("no fox dies", "呪殺なし"),
            Beat::Cursed(1) => ("a fox dies of the inspection", "呪殺"),
            Beat::Cursed(n) => {
                return Phrase::new(format!("{n} foxes die of inspection"), format!("{n}人を呪殺"));
            }
            Beat::PowerPlay(true) => {
                ("the wolves' team takes the vote and wins", "PPで狼陣営の勝ち")
            }
            Beat::Verdict(Some(Team::Town)) => ("the town wins", "村陣営の勝ち"),
            Beat::Verdict(Some(Team::Wolves)) => ("the wolves win", "狼陣営の勝ち"),
            Beat::Verdict(Some(Team::Foxes)) => ("the foxes win", "狐陣営の勝ち"),
            _ => ("the game goes on", "ゲーム続行"),
        };
        Phrase::new(en, ja)
    }

    /// "the guard and a wolf claim guard".
    fn answers(&self, claims: &[(RoleSet, Option<RoleId>)]) -> Phrase {
        let groups = claims.chunk_by(|a, b| a.0 == b.0).map(|group| {
            let claim = self.position.cast.claim_phrase(group[0].0);
            let roles: Vec<_> =
                group.iter().filter_map(|(_, role)| Some(self.role((*role)?))).collect();
            let verb = if roles.len() > 1 { "claim" } else { "claims" };
            let makers = listed(roles, " and ", "と");
            match makers.en.is_empty() {
                true => about(&claim, "nobody claims {}", "{}COなし"),
                false => Phrase::new(
                    format!("{} {verb} {}", makers.en, claim.en),
                    format!("{}が{}CO", makers.ja, claim.ja),
                ),
            }
        });
        listed(groups, ", ", "、")
    }

    fn seats(&self, beats: &[Beat], with_standing: bool) -> Phrase {
        let seats = beats.iter().filter_map(Beat::befalls);
        any_of(
            seats.map(|(who, ..)| if with_standing { self.seat(who) } else { self.role(who.role) }),
        )
    }

    /// A role with what the town knows the seat as.
    fn seat(&self, who: Who) -> Phrase {
        let (role, bare) = (self.role(who.role), self.position.cast[who.role].phrase());
        match who.standing {
            Standing::Grey => about(&bare, "a grey {}", "グレーの{}"),
            Standing::Accused => about(&bare, "an accused {}", "黒を出された{}"),
            Standing::Noted => about(&bare, "a non-grey {}", "グレー外の{}"),
            Standing::Claimant(claim) if claim.contains(who.role) => role,
            Standing::Claimant(claim) => {
                let claim = self.position.cast.claim_phrase(claim);
                Phrase::new(
                    format!("{} posing as {}", role.en, claim.en),
                    format!("{}騙りの{}", claim.ja, role.ja),
                )
            }
            Standing::Named(_) => {
                let name = self.crowd(who.standing);
                Phrase::new(
                    format!("{} ({})", name.en, bare.en),
                    format!("{}（{}）", name.ja, bare.ja),
                )
            }
        }
    }

    fn role(&self, role: RoleId) -> Phrase {
        let Phrase { en, ja } = self.position.cast[role].phrase();
        let is_unique = self.position.cast.copies(role) == 1;
        Phrase::new(if is_unique { format!("the {en}") } else { with_article(&en) }, ja)
    }

    fn crowd(&self, standing: Standing) -> Phrase {
        match standing {
            Standing::Named(cohort) => match &self.position.cohorts[cohort as usize].name {
                Some(name) => Phrase::new(format!("\"{name}\""), format!("「{name}」")),
                None => Phrase::new(format!("seat {}", cohort + 1), format!("{}番", cohort + 1)),
            },
            Standing::Accused => Phrase::new("an accused seat", "黒を出された人"),
            Standing::Claimant(claim) => {
                let claim = self.position.cast.claim_phrase(claim);
                Phrase::new(
                    format!("{} claimant", with_article(&claim.en)),
                    format!("{}CO者", claim.ja),
                )
            }
            Standing::Noted => Phrase::new("a non-grey", "グレー外の人"),
            Standing::Grey => Phrase::new("a grey", "グレー"),
        }
    }
}

/// "the seer accuses a wolf and clears a human".
fn reports(beat: &Beat) -> Option<Phrase> {
    let Beat::Reports { are_fake, said } = beat else { return None };
    let result = |said: &Said| {
        let (verb, colour) = if said.wolf { ("accuses", "黒") } else { ("clears", "白") };
        let (en, ja) = if said.on_wolf { ("a wolf", "狼") } else { ("a human", "人間") };
        Phrase::new(format!("{verb} {en}"), format!("{ja}に{colour}"))
    };
    let results = listed(said.iter().map(result), " and ", "、");
    Some(match (said.is_empty(), are_fake) {
        (true, _) => Phrase::new("nothing on the living", "生存者への結果なし"),
        (false, false) => about(&results, "the seer {}", "真占いが{}"),
        (false, true) => about(&results, "a fake seer {}", "偽占いが{}"),
    })
}
