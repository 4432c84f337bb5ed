//! Roster strings.

use dashu_ratio::RBig;
use wolf::Status;

use crate::product::{exact, members, run};

/// The roles of a roster line with their counts, or the error.
fn read_after(definitions: &str, roster: &str) -> String {
    let run = run(format!("{definitions}\nwho village {{ roster {roster}; rules majority_wins }}"));
    if run.status != Status::Done {
        return run.error(run.status).message.clone();
    }
    let [who] = run.done();
    let mut parts = Vec::new();
    for (at, role) in members(&who["roles"]).iter().enumerate() {
        let count = members(&who["rows"]).iter().fold(RBig::ZERO, |count, row| {
            count + exact(&row["chances"][at]) * RBig::from(row["count"].as_u64().unwrap())
        });
        parts.push((role.as_str().unwrap(), count));
    }
    parts.sort();
    Vec::from_iter(parts.iter().map(|(role, count)| format!("{count} {role}"))).join(", ")
}

fn read(text: &str) -> String {
    read_after("", &format!("\"{text}\""))
}

#[test]
fn every_spelling_gives_the_same_roster() {
    for text in [
        "村村村占狼狼",
        "村3占狼2",
        "村3/占1/狼2",
        "村３　占　狼２",
        "3村1占2狼",
        "3村占2狼",
        "村人3、占い師、人狼2",
        "村人村人村人占い師人狼人狼",
        "村人×3 占い師×1 人狼×2",
        "村人x3 占い師x1 人狼x2",
        "村人3人・占い師1名・人狼2人",
        "市民:3 占:1 狼:2",
        "村(3) 占 狼(2)",
        "村 3 占 1 狼 2",
        "占 3村 2狼",
        "狼2 村3 占",
        "3 Villagers, Seer, 2 WOLVES",
        "3 villagers seer and 2 wolves",
        "villager x3 + seer + wolf x 2",
        "3x villager; 1x seer; 2xwolf",
        "ｖｉｌｌａｇｅｒ＊３，ｓｅｅｒ，ｗｏｌｆ＊２",
        "村3\t占\t狼2\t",
    ] {
        assert_eq!(read(text), "1 seer, 3 villager, 2 wolf", "{text}");
    }
    assert_eq!(read("ﾊﾝﾀｰ2狼"), "2 hunter, 1 wolf");
    assert_eq!(read("fox2 madmen wolf"), "2 fox, 1 madman, 1 wolf");
}

#[test]
fn presets_stand_for_their_strings() {
    assert_eq!(read("11A"), read("村5占霊狩狼2狂"));
    assert_eq!(read("１２ａ猫"), read("村4占霊狩猫狼3狂"));
    assert_eq!(read("11A+狐"), read("12B"));
}

#[test]
fn doubtful_rosters_are_refused_with_the_cause() {
    for (text, cause) in [
        ("seer 2 wolf", "the role before it or the role after it"),
        ("3村, 占2狼, 狐1", "the role before it or the role after it"),
        ("村3, 4, 狼", "the 4 in"),
        ("3村4", "belongs to no role"),
        ("村1.5狼", "negative or broken"),
        ("村-1狼", "negative or broken"),
        ("村3犬狼", "\"犬\" in this roster is no role"),
        ("13A", "is no role"),
        (" ", "names no roles"),
        ("村99999999999999999999999", "past the limit"),
    ] {
        assert!(read(text).contains(cause), "{text}: {}", read(text));
    }
}

#[test]
fn users_roles_beat_the_built_in_ones_but_are_not_guessed_at() {
    let own =
        r#"role knight { team town; names "騎" }; role whisperer { team town; names "狼狂" }"#;
    assert_eq!(read_after(own, r#""騎狩狼""#), "1 guard, 1 knight, 1 wolf");
    assert_eq!(read_after(own, r#""狼狂 狼""#), "1 whisperer, 1 wolf");
    assert!(read_after(own, r#""村狼狂""#).contains("could be"));
    assert_eq!(read_after(own, "2 Knights, 2 foxes, wolf"), "2 fox, 2 knight, 1 wolf");
    assert!(read_after(own, "2 villager, sear, wolf").contains("sear"));
}
