use super::{Clause, Known, Said, Setting, read, tokens};
use crate::text::Lang;

const ROLES: &str = "villager seer medium guard cat wolf madman mason fox 村 村人 占 占い 占い師 霊 霊能 狩 狩人 \
                     猫 猫又 狼 人狼 狂 狂人 狂信 信 共有 狐 妖狐 パン屋";

/// A `!` after the seats says that a `seats` line has named them all.
fn said(seats: &str, line: &str) -> String {
    let mut known = Known::with_roles(ROLES.split_whitespace());
    known.add_seats(seats.trim_end_matches('!').split_whitespace());
    known.is_complete = seats.ends_with('!');
    match read(line, &known) {
        Ok(Said::Roster(text)) => format!("roster {}", text.trim()),
        Ok(Said::Clauses(all)) => all.iter().map(|it| brief(&it.0)).collect::<Vec<_>>().join("; "),
        Err(error) => error.message.say(Lang::En),
    }
}

fn brief(clause: &Clause) -> String {
    let mut words = vec![format!("{:?}", clause.form)];
    words.extend(clause.seats.iter().cloned());
    words.extend(clause.target.iter().map(|target| format!(">{target}")));
    words.extend(clause.roles.iter().map(|role| format!("<{role}>")));
    words.extend(clause.number.iter().map(|number| format!("#{number}")));
    for (rule, number) in &clause.rules {
        words.extend([rule.clone()].into_iter().chain(number.iter().map(|it| format!("#{it}"))));
    }
    words.extend(clause.reports.iter().map(|report| {
        let night = report.night.as_ref().map_or(String::new(), |night| format!("@{night}"));
        format!("{}:{:?}{night}", report.target.as_deref().unwrap_or(""), report.deed)
    }));
    words.join(" ")
}

/// Each row is the seats so far, the spellings of one line, and what they say.
#[track_caller]
fn check(rows: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for (seats, lines, expected) in rows {
        for line in lines.split(" | ") {
            let found = said(seats, line);
            if found != *expected {
                faults.push(format!("{line}\n  says {found}\n  not  {expected}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[rustfmt::skip]
fn every_line_has_its_spellings() {
    check(&[
        ("", "配役 9スタ | 配役９スタ | 配役：「9スタ」 | Roster 9スタ", "roster 9スタ"),
        ("", "seats A 白 2 | 参加者 Ａ、白、２ | 参加者A,「白」,2 | players: A, 白 and 2", "seating A 白 2"),
        ("", "ルール 初日白、狼残り1 | rules 初日白 狼残り 1", "rules 初日白 狼残り #1"),
        ("", "day 2 | Day 2 | day2 | 2日目 | ２日目朝 | 二日目 | 【2日目】 | --- day 2 ---", "day #2"),
        ("", "A, B claim guard or cat | A and B claim guard/cat | A B guard or cat CO", "claims A B <guard> <cat>"),
        ("", "アキ 猫狩CO | アキ　猫狩ＣＯ | アキ 猫狩 co | アキ：猫狩CO。 | アキ CO 猫狩", "claims アキ <猫狩>"),
        ("", "アキ パン屋CO | アキパン屋CO", "claims アキ <パン屋>"),
        ("", "アキ 非占いCO | アキ非占いCO | アキ denies 占い", "denies アキ <占い>"),
        ("", "アキ CO撤回 | アキCO撤回 | アキ 撤回 | アキ retracts", "retracts アキ"),
        ("アキ", "アキ ベン黒 チエ白 | アキ→ベン● チエ〇 | アキ⇒ベン⚫️、チエ◯ | アキ ベン 黒 チエ 白 | アキ ベン黒チエ白 | アキ finds ベン wolf, チエ human",
            "own_reports アキ ベン:wolf チエ:human"),
        ("", "アキ 占いCO ベン白 | アキ占いCOベン白 | アキ 占いCO→ベン○ | アキ claims 占い, finds ベン human",
            "claims アキ <占い>; reports アキ ベン:human"),
        ("アキ", "アキ 白 黒 | アキ○● | アキ 白黒 | アキ finds human, wolf", "own_reports アキ :human :wolf"),
        ("アキ", "アキ 結果なし | アキ finds nothing | アキ finds no result", "own_reports アキ :nothing"),
        ("アキ", "アキ ベン護衛 チエ護衛 | アキ 護衛 ベン チエ | アキ protected ベン, チエ", "own_reports アキ ベン:protected チエ:protected"),
        ("アキ", "アキ 2夜 ベン黒 | アキ2夜ベン黒 | アキ finds ベン wolf on night 2", "own_reports アキ ベン:wolf@2"),
        ("", "A 狩人CO B護衛 B護衛 | A claims 狩人, protected B, B", "claims A <狩人>; reports A B:protected B:protected"),
        ("", "噛み A (呪殺)", "this line is neither an event of the game nor a line of script"),
        ("A", "A blocked B on night 1 | A 1夜 B妨害", "own_reports A B:blocked@1"),
        ("", "A→B | A->B | A ー> B | A➡️B | ・A→B | - A→B | 1. A→B", "vote A >B"),
        ("", "C←A B | C <- A、B | A, B vote for C | A B→C", "votes A B >C"),
        ("", "A→B C→D", "vote A >B; vote C >D"),
        ("", "lynched A | A was lynched | 吊りA | A処刑 | 処刑：A", "lynched >A"),
        ("", "no lynch | 吊りなし | 処刑 なし | nobody lynched", "no_lynch"),
        ("", "died A, B | A and B were bitten | 噛み A B | A、B死亡 | 死体 A B", "died A B"),
        ("", "peace | 平和 | ＧＪ | 死体なし | peaceful night", "peace"),
        ("", "A shoots B | A銃殺B", "shoots A >B"),
        ("", "wolves win | The wolves won | 狼勝ち | 人狼陣営の勝利", "wins <wolves>"),
        ("", "A is not wolf or fox | A≠wolf/fox | A is not a wolf or a fox", "is_not A <wolf> <fox>"),
        ("", "アキ＝占い | アキ is the 占い", "is アキ <占い>"),
        ("", "占い 潜伏あり | 占い潜伏あり | 占い may hide", "may_hide <占い>"),
        ("", "suspect 1 1/2 | 疑い 1 0.5", "suspect 1 #1/2"),
        ("", "仮定 狼 占い騙り 20% | 仮定 狼 占い 騙り ２０％ | assume 狼 fakes 占い 0.2", "fakes <狼> <占い> #1/5"),
        ("", "assume fakes find wolf 25% | 仮定 偽黒25%", "fakes_find_wolf #1/4"),
        ("", "assume random nights | 仮定 夜はランダム", "random_nights"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_name_may_hold_a_keyword_a_digit_or_an_emoji() {
    check(&[
        ("", "白井 占いCO 黒田白 | 白井占いCO黒田白", "claims 白井 <占い>; reports 白井 黒田:human"),
        ("狼谷", "狼谷 白井黒 | 狼谷→白井●", "own_reports 狼谷 白井:wolf"),
        ("アキ", "アキ 目黒白 | アキ 目黒 白", "own_reports アキ 目黒:human"),
        ("", "白井→黒田", "vote 白井 >黒田"),
        ("", "木村占いCO", "claims 木村 <占い>"),
        ("", "アキ人狼CO", "claims アキ <人狼>"),
        ("", "黒猫 猫又CO", "claims 黒猫 <猫又>"),
        ("", "吊り 平和島 | 平和島処刑", "lynched >平和島"),
        ("", "噛み 🐺くん P1 ❤️ O'Neil", "died 🐺くん P1 ❤️ O'Neil"),
        ("", "Nico claims seer", "claims Nico <seer>"),
        ("", "May votes Hunter", "votes May >Hunter"),
        ("", "\"Aki Ito\" votes \"wolf\"", "votes Aki Ito >wolf"),
        ("1 2 12!", "12 2黒 1白", "own_reports 12 2:wolf 1:human"),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_seats_settle_what_they_can_and_the_rest_is_refused() {
    let both = |first, second| format!("this line can be read in two ways: `{first}`, or `{second}`");
    check(&[
        ("アキ", "アキ→真白", &both(r#""アキ" -> "真" 白"#, r#""アキ" -> "真白""#)),
        ("アキ 真白", "アキ→真白", "vote アキ >真白"),
        ("アキ 真", "アキ→真白", "own_reports アキ 真:human"),
        ("", "アキ猫狩CO", &both(r#""アキ" 猫狩 CO"#, r#""アキ猫" 狩 CO"#)),
        ("アキ", "アキ猫狩CO", "claims アキ <猫狩>"),
        ("アキ ベン", "アキベン黒", "own_reports アキ ベン:wolf"),
        ("あ い!", "噛み あい", "died あ い"),
        ("あ い", "噛み あい", &both(r#"噛み "あ" "い""#, r#"噛み "あい""#)),
        ("アキ 白!", "アキ 白 黒", &both(r#""アキ" 白 黒"#, r#""アキ" "白" 黒"#)),
        ("アキ 大黒屋!", "アキ 大黒屋白", "own_reports アキ 大黒屋:human"),
        ("", "アキ 猫 狩CO", "`猫` may be a role that is claimed, or a seat who claims"),
        ("", "占いCO | ベン護衛", "this line does not say both who speaks and what he says"),
    ]);
}

fn logged(text: &str) -> Vec<&str> {
    let found = tokens(text, Setting::default(), &Default::default()).unwrap();
    found.iter().filter(|token| token.is_logged()).map(|token| &text[token.typed.clone()]).collect()
}

#[test]
fn only_the_lines_of_a_log_are_taken_from_a_script() {
    assert_eq!(
        logged("平和\n配役 9スタ # 村\nA→B; 2d6 <= 7; P(x)\nlet x =\n平和\nGJ"),
        ["配役 9スタ", "A→B", "GJ"]
    );
    assert_eq!(
        logged("let v = village log { roster 2 wolf; peace }\npeace"),
        ["roster 2 wolf", "peace"]
    );
    assert_eq!(logged("配役 9スタ\nlet 平和 = 1\n平和\n\"死亡\": x\nwho 平和"), ["配役 9スタ"]);
    for released in
        ["let roster = 2\nroster - 1", "let 配役17A = 1\n配役17A", "fn roster(n) = n\nroster (2)"]
    {
        assert_eq!(logged(released), [""; 0], "{released}");
    }
}
