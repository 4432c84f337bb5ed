//! The words of a log, as players spell them.

/// Each keyword as `grammar/log.pest` knows it, then its other spellings. Capitals make no difference.
#[rustfmt::skip]
const KEYWORDS: &[&[&str]] = &[
    &["day"],
    &["日目", "日目朝", "日目昼", "日目の朝", "日目の昼"],
    &["night", "nights"],
    &["夜", "夜目", "日目夜", "日目の夜"],
    &["claims", "claim", "claimed"],
    &["CO", "カミングアウト", "スライド"],
    &["denies", "deny", "denied"],
    &["非"],
    &["retracts", "retract", "retracted", "撤回"],
    &["finds", "find", "found"],
    &["wolf", "werewolf", "人狼", "狼"],
    &["human", "人間"],
    &["黒", "黒出し", "黒判定", "black"],
    &["白", "白出し", "白判定", "white"],
    &["nothing", "結果なし", "結果無し"],
    &["result"],
    &["protected", "protects", "guarded", "guards", "護衛", "ガード"],
    &["blocked", "blocks", "jailed", "jails", "妨害"],
    &["killed", "kills", "poisoned", "poisons", "殺害", "毒殺"],
    &["votes", "vote", "voted", "投票"],
    &["revote", "再投票", "決選投票", "決戦投票"],
    &["lynched", "lynch", "executed", "hanged", "吊り", "吊", "吊られ", "つり", "処刑", "追放"],
    &["died", "dies", "dead", "bitten", "deaths", "噛み", "噛", "噛まれ", "嚙み", "死亡", "死体", "襲撃", "犠牲者"],
    &["dragged", "道連れ", "道連"],
    &["shoots", "shot", "銃殺"],
    &["followed", "follows", "後追い", "後追"],
    &["peace", "peaceful", "平和", "GJ"],
    &["first"],
    &["victim"],
    &["初日犠牲者", "初日犠牲", "第一犠牲者"],
    &["wins", "win", "won", "勝ち", "勝利", "の勝ち", "の勝利"],
    &["is", "are"],
    &["was", "were"],
    &["not"],
    &["no", "nobody", "なし", "無し"],
    &["or"],
    &["on"],
    &["for"],
    &["may"],
    &["be"],
    &["hide"],
    &["faked"],
    &["潜伏あり", "潜伏有り", "潜伏可"],
    &["騙りあり", "騙り有り", "騙り可"],
    &["suspect", "疑い"],
    &["assume", "仮定"],
    &["fakes", "fake", "騙り"],
    &["偽黒"],
    &["bussing", "busing", "身内切り"],
    &["random", "ランダム"],
    &["夜はランダム"],
];

/// Keywords that are never part of a name.
pub const SIGNS: &[&[&str]] = &[
    &["->", "-->", "=>", "⇨", "⇾", "➡", "➔", "➜", "➝", "➞", "⟶", "⟹", "￫", "⮕"],
    &["<-", "←", "⇐", "⇦", "⬅", "⟵", "￩"],
    &["!="],
    &["="],
    &["白", "○", "◯", "〇", "⚪", "￮"],
    &["黒", "●", "⚫", "⬤"],
    &["or", "/"],
];

pub const ROSTER: &[&str] = &["roster", "配役", "編成"];
pub const SEATS: &[&str] = &["seats", "players", "参加者", "プレイヤー"];
pub const RULES: &[&str] = &["rules", "ルール"];
/// The lines that may end in an expression.
pub const WEIGHTS: &[&str] = &["assume", "仮定", "suspect", "疑い"];

/// A new name that holds one of these is more likely a name and that keyword.
pub const CLOSERS: &[&str] =
    &["CO", "非", "黒", "白", "protected", "blocked", "killed", "lynched", "died", "votes"];

/// Each team as a script names it, then its other names.
#[rustfmt::skip]
const TEAMS: &[&[&str]] = &[
    &["town", "village", "villagers", "村", "村人", "村陣営", "村人陣営", "村側", "市民", "市民陣営"],
    &["wolves", "wolf", "werewolf", "werewolves", "mafia", "狼", "人狼", "狼陣営", "人狼陣営", "狼側"],
    &["foxes", "fox", "狐", "妖狐", "狐陣営", "妖狐陣営"],
];

/// What players claim that is the name of no role, and the role that it stands for.
pub const NICKNAMES: [(&str, &str); 2] = [("素村", "villager"), ("人外", "wolf")];

/// Each spelling with its keyword.
fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    KEYWORDS.iter().flat_map(|row| row.iter().map(|&spelling| (spelling, row[0])))
}

/// The keywords that start the text, each with its length.
pub fn keywords_at(text: &str) -> impl Iterator<Item = (&'static str, usize)> {
    let fits = spellings().filter(|(spelling, _)| starts_with(text, spelling));
    fits.map(|(spelling, keyword)| (keyword, spelling.len()))
}

pub fn starts_with(text: &str, spelling: &str) -> bool {
    text.get(..spelling.len()).is_some_and(|start| start.eq_ignore_ascii_case(spelling))
}

pub fn team(word: &str) -> Option<&'static str> {
    let row = TEAMS.iter().find(|row| row.iter().any(|name| name.eq_ignore_ascii_case(word)));
    row.map(|row| row[0])
}

/// Every spelling of every keyword that is made of letters.
pub fn words() -> impl Iterator<Item = &'static str> {
    spellings().map(|(spelling, _)| spelling).chain([ROSTER, SEATS, RULES].concat())
}
