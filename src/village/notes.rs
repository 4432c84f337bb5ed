//! Says which rules and defaults an answer rests on.

use indexmap::IndexSet;

use super::cast::RoleSet;
use super::position::{Cohort, Position};
use super::{Team, Verb};
use crate::base::Phrase;

/// The defaults that some game has used.
#[derive(Clone, Debug, Default)]
pub struct Defaults {
    /// For each verb, whether a decision was left open.
    pub open: [bool; 5],
    pub best_drawn: bool,
    pub liars_silent: bool,
    pub part_drawn: bool,
    pub says_human: bool,
    pub power_play: bool,
}

/// Joins the phrases into a list.
pub fn listed(phrases: impl IntoIterator<Item = Phrase>, en: &str, ja: &str) -> Phrase {
    let (english, japanese): (Vec<_>, Vec<_>) =
        phrases.into_iter().map(|it| (it.en, it.ja)).unzip();
    Phrase::new(english.join(en), japanese.join(ja))
}

/// What a note is about, in English and in Japanese.
type Topic = (&'static str, &'static str);

const CHANCE: Topic = ("Left to chance where no order applies", "指示がない場合はランダム");
const DEFAULTS: Topic = ("By default", "既定の動き");
const RULES: Topic = ("Rules", "ルール");
const FACTS: Topic = ("Facts", "前提");

/// A sentence of the clauses that hold, if any does. No clause may have a comma.
fn sentence(topic: Topic, clauses: &[(bool, &str, &str)]) -> Option<Phrase> {
    let holding = clauses.iter().filter(|(holds, ..)| *holds);
    let list = listed(holding.map(|&(_, en, ja)| Phrase::new(en, ja)), ", ", "、");
    (!list.en.is_empty()).then(|| under(topic, list))
}

fn under((en, ja): Topic, words: Phrase) -> Phrase {
    Phrase::new(format!("{en}: {}.", words.en), format!("{ja}: {}。", words.ja))
}

/// The clauses of a note, if it is a sentence on this topic.
fn clauses(note: &Phrase, topic: Topic) -> Option<Vec<Phrase>> {
    let en = note.en.strip_prefix(topic.0)?.strip_prefix(": ")?.strip_suffix('.')?;
    let ja = note.ja.strip_prefix(topic.1)?.strip_prefix(": ")?.strip_suffix('。')?;
    Some(en.split(", ").zip(ja.split('、')).map(|(en, ja)| Phrase::new(en, ja)).collect())
}

/// Leaves one note on each topic, for an answer that rests on many villages, as a table does.
pub fn gather_notes(mut notes: Vec<Phrase>) -> Vec<Phrase> {
    for topic in [CHANCE, DEFAULTS, RULES, FACTS] {
        let lists: Vec<_> = notes.iter().filter_map(|note| clauses(note, topic)).collect();
        let all: IndexSet<_> = lists.iter().flatten().cloned().collect();
        let (always, sometimes): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|clause| lists.iter().all(|list| list.contains(clause)));
        let [always, some] = [always, sometimes].map(|list| listed(list, ", ", "、"));
        let some = (!some.en.is_empty()).then(|| {
            Phrase::new(format!("in some cases {}", some.en), format!("場合により{}", some.ja))
        });
        let parts = (!always.en.is_empty()).then_some(always).into_iter().chain(some);
        let mut gathered = Some(under(topic, listed(parts, "; ", "。")));
        let kept = notes.into_iter().filter_map(|note| match clauses(&note, topic) {
            Some(_) => gathered.take(),
            None => Some(note),
        });
        notes = kept.collect();
    }
    notes
}

/// The start and the rules.
pub fn of_position(position: &Position) -> Vec<Phrase> {
    let has_madman = position.cast.deals(|role| role.team == Team::Wolves && !role.is_wolf());
    rules(position, has_madman).into_iter().chain(of_facts(position)).collect()
}

/// What was left to chance, and then the rules.
pub fn of_play(position: &Position, defaults: &Defaults, callable: RoleSet) -> Vec<Phrase> {
    let Position { cast, called, .. } = position;
    let open = |verb: Verb| defaults.open[verb as usize];
    let has_claims = !(*called | callable).is_empty();
    let by_chance = sentence(
        CHANCE,
        &[
            (
                open(Verb::Lynch) && has_claims,
                "the lynch (even of a proven role)",
                "吊り（確定役職も含む）",
            ),
            (open(Verb::Lynch) && !has_claims, "the lynch", "吊り"),
            (open(Verb::Bite), "the bite", "噛み"),
            (open(Verb::Protect), "the guard's target", "護衛先"),
            (open(Verb::Inspect), "the seer's target", "占い先"),
            (open(Verb::Shoot), "the hunter's shot", "ハンターの射撃先"),
            (defaults.part_drawn, "a liar's part in a split claim", "ギドラ解除で騙る役職"),
            (defaults.best_drawn, "`best` (only `solve` picks)", "`best`（`solve`でのみ有効）"),
        ],
    );
    let hidden = (cast.those(|role| role.power().is_some()) & cast.dealt()) - *called - callable;
    let hidden = listed(hidden.iter().map(|role| cast[role].phrase()), " or the ", "・");
    let by_default = sentence(
        DEFAULTS,
        &[
            (
                !hidden.en.is_empty(),
                &format!("nobody calls the {} (no result is used)", hidden.en),
                &format!("{}はCOせず結果は使われない", hidden.ja),
            ),
            (
                defaults.liars_silent,
                "no liar answers a call without a `fake`",
                "`fake`がなければ騙りは出ない",
            ),
            (defaults.says_human, "fakes report human", "騙りは白を出す"),
        ],
    );
    let notes = [by_chance, by_default, rules(position, defaults.power_play)];
    notes.into_iter().flatten().chain(of_facts(position)).collect()
}

fn rules(position: &Position, power_play: bool) -> Option<Phrase> {
    let Position { cast, rules, day, .. } = position;
    let start = match position.starts_at_night {
        true => (format!("play starts on night {day}"), format!("{day}日目の夜から開始")),
        false => (format!("play starts on day {day}"), format!("{day}日目の昼から開始")),
    };
    let left = rules.wolves_lose_at;
    let guard = cast.deals(|role| role.traits.protects) && !rules.nightless;
    let seer = cast.deals(|role| role.traits.inspects);
    sentence(
        RULES,
        &[
            (true, &start.0, &start.1),
            (!rules.majority_wins, "the wolves win on equalling the rest", "狼は同数で勝ち"),
            (rules.majority_wins, "the wolves must outnumber the rest", "狼は過半数で勝ち"),
            (
                left > 0,
                &format!("the town wins when the wolves are down to {left}"),
                &format!("狼が残り{left}人で村勝ち"),
            ),
            (
                power_play && !rules.no_power_play,
                "their team takes the vote with a majority",
                "PPあり",
            ),
            (rules.no_power_play, "no power play", "PPなし"),
            (cast.deals(|role| role.is_fox()), "a living fox wins instead", "狐は生存で勝ち"),
            (rules.nightless, "no nights", "夜なし"),
            (rules.quiet_first_night && *day == 0, "only seers act on night 0", "初夜は占いのみ"),
            (
                rules.first_white && seer,
                "each seer starts with a random white",
                "初日ランダム白あり",
            ),
            (rules.reveal, "roles are shown at death", "死亡時に役職公開"),
            (rules.may_pass, "the town may pass", "吊りなし可"),
            (rules.may_skip_bite, "the wolves may skip a bite", "噛みなし可"),
            (guard && rules.self_guard, "a guard may protect himself", "自己護衛あり"),
            (guard && rules.no_repeat_guard, "a guard may not repeat", "連続護衛なし"),
            (guard && !rules.no_repeat_guard, "a guard may repeat", "連続護衛あり"),
            (rules.random_biter, "the biter is drawn by lot", "噛み役はランダム"),
        ],
    )
}

/// How the facts were taken, where a reader could take them otherwise.
pub fn of_facts(position: &Position) -> Option<Phrase> {
    let cast = &position.cast;
    let any = |test: fn(&Cohort) -> bool| position.cohorts.iter().any(test);
    sentence(
        FACTS,
        &[
            (
                any(|it| !it.suspicion.is_empty()),
                "deals are weighted by `suspect`",
                "配役を`suspect`で重み付け",
            ),
            (
                position.protected.is_some() && any(|it| !it.is_alive()),
                "the guard was alive last night",
                "狩人は昨夜生存",
            ),
            (
                position.rules.first_white && !position.findings.is_empty(),
                "the first white comes on top of the `finds` lines",
                "初日白は`finds`の結果とは別",
            ),
            (
                cast.deals(|role| &*role.name == "hunter") && !cast.deals(|it| it.traits.protects),
                "`hunter` shoots as he dies (the protecting 狩人 is `guard`)",
                "`hunter`は死亡時に撃つハンター（護衛する狩人は`guard`）",
            ),
        ],
    )
}
