//! The topics of `:help`, which editors show and complete too. Their text is in `help.ftl`.

use crate::text::{Lang, Message, msg};

pub struct Topic {
    /// Its names. Those after a `|` find the topic but are no words of the language.
    pub heading: &'static str,
    pub description: Message,
    pub example: &'static str,
}

const fn topic(heading: &'static str, description: Message, example: &'static str) -> Topic {
    Topic { heading, description, example }
}

impl Topic {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.heading.split_whitespace().filter(|&name| name != "|")
    }

    /// The description, then the example as it would be typed.
    pub fn text(&self, lang: Lang) -> String {
        let example: String =
            self.example.lines().map(|line| format!("\n> {}", line.trim_start())).collect();
        format!("{}\n{example}", self.description.say(lang)).trim_end().to_owned() + "\n"
    }
}

pub fn named(name: &str) -> Option<&'static Topic> {
    TOPICS.iter().find(|topic| topic.names().any(|known| known == name))
}

pub fn names_in_scripts() -> impl Iterator<Item = &'static str> {
    TOPICS.iter().flat_map(|topic| topic.heading.split_whitespace().take_while(|&name| name != "|"))
}

#[rustfmt::skip]
pub static TOPICS: &[Topic] = &[
    topic("help", msg!("help-help"), ""),
    topic("list", msg!("help-list"), ""),
    topic("load", msg!("help-load"), ""),
    topic("save", msg!("help-save"), ""),
    topic("undo", msg!("help-undo"), ""),
    topic("reset", msg!("help-reset"), ""),
    topic("examples", msg!("help-examples"), ""),
    topic("quit", msg!("help-quit"), ""),
    topic("let", msg!("help-let"),
        "let x = d6
        P(x - x == 0)"),
    topic("fn | -> functions", msg!("help-fn"),
        "fn tosses() = if flip(1/2) { 1 } else { 1 + tosses() }
        mean(tosses())"),
    topic("if else", msg!("help-if"),
        "let r = d20
        mean(if r == 20 { 2d8 } else if r >= 11 { d8 } else { 0 })"),
    topic("for", msg!("help-for"), "[n * n for n in 1..6 if n mod 2 == 0]"),
    topic("in", msg!("help-in"), "P(2d6 in [7, 11])"),
    topic("given", msg!("help-given"),
        "let x = d6
        P(x == 6 given x + d6 >= 11)"),
    topic("and or not", msg!("help-and"), "P(d6 == 6 or not flip(1/2))"),
    topic("true false win lose", msg!("help-true"), "P(branch { 2/3 => win, else => lose })"),
    topic("mod | operators // ^ %", msg!("help-mod"), "[7 / 2, 7 // 2, 7 mod 2, 2 ^ 10, 35%]"),
    topic("branch", msg!("help-branch"),
        r#"explain P(branch { 2/3 "a wolf is lynched" => flip(1/2), else "the villager is lynched" => lose })"#),
    topic("| lists ..", msg!("help-lists"), "((1..4) - [2]) * 2"),
    topic("| records", msg!("help-records"), "{hits: 2, crit: false}.hits"),
    topic("| tests", msg!("help-tests"),
        "let xs = 1..10
        [xs.count(>= 8), xs.count(1), xs.count([1, 2]), xs.count(x -> x mod 2 == 0)]"),
    topic("assert", msg!("help-assert"),
        r#"assert mean((n)d6) == 7/2 * n for n in 1..5
        "every assert held""#),
    topic("explain", msg!("help-explain"), "explain odds(village { roster 4 villager, wolf })"),
    topic("table", msg!("help-table"), r#"table n in 1..3 { "a six": P(max((n)d6) == 6) }"#),
    topic("compare", msg!("help-compare"), r#"compare "advantage": mean(2d20kh1), "plus three": mean(d20 + 3)"#),
    topic("simulate times", msg!("help-simulate"), "simulate d4 times 1_000"),
    topic("roll", msg!("help-roll"), "roll 4d6kh3"),
    topic("who | 役職", msg!("help-who"), r#"who village { roster "村3占狼狂"; "Aki", "Ben" claim seer }"#),
    topic("views | 視点 内訳", msg!("help-views"),
        r#"views village { roster "村3占狼狂"; "Aki", "Ben" claim seer; "Aki" finds "Ben" wolf }"#),
    topic("| log logs game ログ 配役 assume 仮定", msg!("help-log"),
        "roster 3 villager, seer, madman, wolf
        Aki claims seer, finds Ben wolf
        Ben claims seer
        lynched Ben
        died Chie
        views"),
    topic("use", msg!("help-use"), ""),
    topic("P", msg!("help-p"), "P(2d6 >= 10)"),
    topic("mean", msg!("help-mean"), "mean(4d6kh3)"),
    topic("variance", msg!("help-variance"), "variance(2d6)"),
    topic("sd", msg!("help-sd"), "sd(2d6)"),
    topic("median", msg!("help-median"), "median(3d6)"),
    topic("quantile", msg!("help-quantile"), "quantile(3d6, 90%)"),
    topic("flip", msg!("help-flip"), "P(flip(1/3) and flip(1/2))"),
    topic("pick", msg!("help-pick"), r#"pick(["rock", "paper", "scissors"])"#),
    topic("draw", msg!("help-draw"), "P(draw(1..10, 3).count(<= 2) >= 1)"),
    topic("dice | d", msg!("help-dice"), "dice(2, [0, 0, 1])"),
    topic("pool", msg!("help-pool"), "mean(pool(2d6, d8).highest(2))"),
    topic("explode | !", msg!("help-explode"), "P(8d10.explode(>= 9).count(>= 8) >= 7)"),
    topic("compound | !!", msg!("help-compound"), "mean(6d10!!kh3)"),
    topic("reroll reroll_once", msg!("help-reroll"), "compare mean(d6.reroll(1)), mean(d6.reroll_once(1))"),
    topic("highest lowest | kh kl dh dl", msg!("help-highest"), "compare mean(4d6.highest(3)), mean(4d6.lowest(3))"),
    topic("largest_set", msg!("help-largest-set"), "P(5d6.largest_set() >= 3)"),
    topic("longest_run", msg!("help-longest-run"), "P(5d6.longest_run() >= 4)"),
    topic("sets", msg!("help-sets"), "P(5d6.sets() == [3, 2])"),
    topic("cancel", msg!("help-cancel"), "mean(len(3d6.cancel(2d6)))"),
    topic("versus", msg!("help-versus"), "P(3d6.versus(2d6).won == 2)"),
    topic("abs", msg!("help-abs"), "mean(abs(d6 - d6))"),
    topic("floor ceil trunc", msg!("help-floor"), "[floor(-5/2), ceil(-5/2), trunc(-5/2)]"),
    topic("round", msg!("help-round"), "[round(5/2), round(2/3, 2)]"),
    topic("sqrt", msg!("help-sqrt"), "sqrt(2)"),
    topic("factorial", msg!("help-factorial"), "factorial(5)"),
    topic("choose", msg!("help-choose"), "choose(9, 2)"),
    topic("min max", msg!("help-min"), "compare mean(max(2d6)), mean(max(2d6, d12)), min([3, 1, 2])"),
    topic("minimax", msg!("help-minimax"), "minimax([[1, 0], [0, 1/2]])"),
    topic("len", msg!("help-len"), "mean(len(3d6!))"),
    topic("sum product", msg!("help-sum"), "[sum(1..4), product(1..4)]"),
    topic("sorted reversed unique", msg!("help-sorted"), "reversed(sorted(unique([2, 3, 2, 1])))"),
    topic("any all", msg!("help-any"), "compare P(any([d6 == 6 for n in 1..4])), P(all([flip(1/2) for n in 1..3]))"),
    topic("count", msg!("help-count"), "P(9d10.count(>= 8) >= 3)"),
    topic("filter", msg!("help-filter"), "filter(1..10, x -> x mod 3 == 0)"),
    topic("map", msg!("help-map"), "map(1..4, x -> x * x)"),
    topic("min_by max_by", msg!("help-min-by"), "max_by(2..12, n -> P(2d6 == n))"),
    topic("fold", msg!("help-fold"), "fold(1..4, 1, (total, n) -> total * n)"),
    topic("mode", msg!("help-mode"), "mode(3d6)"),
    topic("shuffle", msg!("help-shuffle"), "P(shuffle(1..52)[1..2] == [1, 2])"),
    topic("clamp", msg!("help-clamp"), "mean(clamp(d20, 5, 15))"),
    topic("fold_faces fold_faces_down", msg!("help-fold-faces"), "mean(20d10.fold_faces(0, (pairs, face, count) -> pairs + count // 2))"),
    topic("remove", msg!("help-remove"), "[1, 2, 2, 3].remove(2)"),
    topic("subsets", msg!("help-subsets"), "subsets([1, 2, 3])"),
    topic("zip", msg!("help-zip"), "zip([1, 2], [3, 4])"),
    topic("sort_by", msg!("help-sort-by"), "sort_by([3, -1, 2], abs)"),
    topic("village | facts", msg!("help-village"),
        r#"let v = village { roster "村猫狼"; "Pochi", "Tama" claim cat }
        odds(v, plan { lynch claimants(cat) })"#),
    topic("roster", msg!("help-roster"), r#"odds(village { roster "村5狼2" })"#),
    topic("day night", msg!("help-day"), "odds(village { roster 4 villager, wolf; night 1 })"),
    topic("seats", msg!("help-seats"), r#"P(deal(village { roster 4 villager, wolf; seats "Aki" })["Aki"] == wolf)"#),
    topic("is are dead", msg!("help-is"), r#"who village { roster 3 villager, seer, wolf; "Aki" is not wolf }"#),
    topic("claims claim | CO", msg!("help-claims"), r#"who village { roster "村3占狼狂"; "Aki", "Ben" claim seer }"#),
    topic("finds find human", msg!("help-finds"),
        r#"who village { roster "村3占狼狂"; "Aki", "Ben" claim seer; "Aki" finds "Chie" wolf }"#),
    topic("was were lynched bitten protected", msg!("help-was"),
        r#"who village { roster 5 villager, 2 wolf; "Aki" was lynched; "Ben" was bitten; day 2 }"#),
    topic("suspect", msg!("help-suspect"), r#"who village { roster 4 villager, wolf; suspect "Aki" 2 }"#),
    topic("rules reveal may_pass may_skip_bite nightless quiet_first_night first_white majority_wins wolves_lose_at no_power_play self_guard no_repeat_guard random_biter spoken_orders simple_orders wipe_out_side", msg!("help-rules"),
        "odds(village { roster 5 villager, 2 wolf; rules nightless })"),
    topic("with", msg!("help-with"),
        "let v = village { roster 4 villager, 2 wolf }
        compare odds(v), odds(v with { rules majority_wins })"),
    topic("role team reads names bites lies inspects autopsies protects drags avenges shoots provable survives_bite dies_inspected uncounted blocks jails kills poisons heals follows plain once | traits", msg!("help-role"),
        r#"role miller { team town; reads wolf; names "粉屋" }
        odds(village { roster 3 villager, miller, seer, wolf }, plan { call seer; lynch accused; lynch greys })"#),
    topic("play town wolves foxes | winner", msg!("help-play"),
        "play(village { roster 4 villager, wolf, fox }).winner"),
    topic("play_day", msg!("help-play-day"),
        "P(play_day(village { roster 3 villager, guard, wolf }, 1).died == [])"),
    topic("odds", msg!("help-odds"), "odds(village { roster 5 villager, 2 wolf })"),
    topic("solve", msg!("help-solve"), r#"solve(village { roster "村猫狼"; "Pochi", "Tama" claim cat })"#),
    topic("solve_within", msg!("help-solve-within"), r#"solve_within(village { roster "村3狩狼" }, 1%)"#),
    topic("advise | 最善", msg!("help-advise"), r#"advise village { roster "村猫狼"; "Pochi", "Tama" claim cat }"#),
    topic("strategy | 手順", msg!("help-strategy"), r#"strategy village { roster "村2狩狼" }"#),
    topic("review | 振り返り", msg!("help-review"),
        "roster 3 villager, seer, wolf
        Aki claims seer, finds Ben wolf
        lynched Aki
        review"),
    topic("deal", msg!("help-deal"), r#"deal(village { roster "村3占狼狂"; "Aki", "Ben" claim seer })["Aki"]"#),
    topic("villager 村 村人 市民 townie vanilla VT 平民", msg!("help-villager"), "odds(village { roster 4 villager, wolf })"),
    topic("seer 占 占い師 占い 予言者 預言者 cop detective 预言家", msg!("help-seer"),
        "odds(village { roster 3 villager, seer, wolf }, plan { call seer; lynch accused; lynch greys; inspect greys })"),
    topic("medium 霊 霊能 霊能者 霊媒師 霊媒", msg!("help-medium"),
        "odds(village { roster 4 villager, medium, 2 wolf }, plan { call medium; lynch greys })"),
    topic("guard 狩 狩人 騎 騎士 狩り doctor bodyguard 守卫", msg!("help-guard"), "odds(village { roster 4 villager, guard, wolf })"),
    topic("cat 猫 猫又 埋毒者", msg!("help-cat"), "odds(village { roster 4 villager, cat, 2 wolf })"),
    topic("hunter ハンター 猎人", msg!("help-hunter"), "odds(village { roster 2 villager, hunter, wolf })"),
    topic("mason 共 共有者 共有", msg!("help-mason"),
        "odds(village { roster 3 villager, 2 mason, 2 wolf }, plan { call mason; lynch greys })"),
    topic("wolf 狼 人狼 werewolf mafia goon 狼人", msg!("help-wolf"), "odds(village { roster 5 villager, 2 wolf })"),
    topic("madman 狂 狂人 fanatic 狂信者 狂信 信", msg!("help-madman"), "odds(village { roster 5 villager, wolf, madman })"),
    topic("fox 狐 妖狐", msg!("help-fox"), "P(play(village { roster 4 villager, wolf, fox }).winner == foxes)"),
    topic("immoralist 背徳者 背徳 背", msg!("help-immoralist"),
        "P(play(village { roster 3 villager, wolf, fox, immoralist }).winner == foxes)"),
    topic("miller 狼憑き godfather", msg!("help-miller"),
        "odds(village { roster 3 villager, miller, seer, godfather }, plan { call seer; lynch accused; lynch greys })"),
    topic("roleblocker jailkeeper jailer block", msg!("help-roleblocker"),
        r#"odds(village { roster 3 villager, jailkeeper, roleblocker; "Jo" is jailkeeper }, plan { block greys by "Jo"; lynch greys })"#),
    topic("vigilante kill", msg!("help-vigilante"),
        "compare odds(village { roster 4 villager, vigilante, wolf }), odds(village { roster 4 villager, vigilante, wolf }, plan { kill nobody })"),
    topic("witch 魔女 女巫 heal", msg!("help-witch"),
        r#"odds(village { roster 4 villager, witch, 2 wolf; "Wen" is witch }, plan { heal "Wen"; lynch greys })"#),
    topic("plan by | orders", msg!("help-plan"),
        "let follow = plan { call seer; lynch accused; lynch greys; inspect greys }
        odds(village { roster 3 villager, seer, wolf }, follow)"),
    topic("call nothing", msg!("help-call"),
        r#"odds(village { roster "村3占狼" }, plan { call nothing if day == 1; call seer; lynch accused; lynch greys })"#),
    topic("lynch nobody", msg!("help-lynch"),
        "odds(village { roster 3 villager, wolf; rules may_pass }, plan { lynch nobody if day == 1 })"),
    topic("shoot", msg!("help-shoot"),
        r#"odds(village { roster 2 villager, hunter, wolf; "me" is villager }, plan { shoot greys })"#),
    topic("protect", msg!("help-protect"),
        r#"odds(village { roster "村3占狩狼"; "Sara" is seer }, plan { lynch accused; lynch greys; protect "Sara" })"#),
    topic("inspect", msg!("help-inspect"),
        r#"odds(village { roster "村3占狼"; "Sara" is seer }, plan { lynch accused; lynch greys; inspect greys })"#),
    topic("bite", msg!("help-bite"),
        r#"odds(village { roster "村3占狼"; "Sara" is seer }, plan { lynch greys; bite "Sara" })"#),
    topic("fake", msg!("help-fake"),
        r#"odds(village { roster "村3占狼狂" }, plan { call seer; fake seer by holders(madman); lynch accused; lynch greys })"#),
    topic("report", msg!("help-report"),
        r#"odds(village { roster "村3占狼狂"; 2 claim seer }, plan { report wolf; lynch accused; lynch greys })"#),
    topic("best", msg!("help-best"),
        r#"solve(village { roster "村猫狼"; "Pochi", "Tama" claim cat }, plan { lynch best claimants(cat) })"#),
    topic("alive", msg!("help-alive"),
        r#"odds(village { roster 4 villager, wolf; "me" is villager }, plan { lynch alive - ["me"] })"#),
    topic("greys", msg!("help-greys"),
        r#"odds(village { roster 4 villager, wolf; "me" is villager }, plan { lynch greys })"#),
    topic("accused", msg!("help-accused"),
        r#"odds(village { roster "村3占狼"; "Sara" is seer }, plan { lynch accused; lynch greys })"#),
    topic("suspects proven", msg!("help-suspects"),
        r#"odds(village { roster "村3占狼"; "Aki", "Ben" claim seer }, plan { lynch proven(wolf); lynch suspects })"#),
    topic("claimants", msg!("help-claimants"),
        r#"odds(village { roster "村猫狼"; 2 claim cat }, plan { lynch claimants(cat) })"#),
    topic("holders", msg!("help-holders"), r#"odds(village { roster "村5狼狂" }, plan { bite alive - holders(madman) })"#),
    topic("peace", msg!("help-peace"),
        r#"odds(village { roster "村4狩狼"; rules may_pass }, plan { lynch nobody if peace; lynch alive })"#),
];
