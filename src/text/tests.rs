use super::{Joint, Lang, Message, msg};

fn both(message: &Message) -> [String; 2] {
    [Lang::En, Lang::Ja].map(|lang| message.say(lang))
}

#[test]
fn arguments_are_worded_in_the_same_language_and_never_read_as_fluent() {
    let what = Message::named("wolves { $most }", "人狼");
    let message = msg!("past-limit", most = "1,000", what = what);
    assert_eq!(message.id(), Some("past-limit"));
    assert_eq!(
        both(&message),
        ["this is past the limit of 1,000 wolves { $most }", "人狼が上限の 1,000 を超えています"]
    );
}

#[test]
fn large_numbers_keep_every_digit() {
    let message = msg!("past-limit", most = u64::MAX, what = "seats");
    assert!(message.say(Lang::En).contains("18446744073709551615"));
}

#[test]
fn lists_follow_the_language_and_skip_what_says_nothing() {
    let list = |joint, items: &[&str]| Message::list(joint, items.iter().map(Message::verbatim));
    assert_eq!(both(&list(Joint::And, &["a", "b", "", "c"])), ["a, b and c", "aとbとc"]);
    assert_eq!(both(&list(Joint::Or, &["a", "b"])), ["a or b", "aかb"]);
    assert_eq!(both(&list(Joint::Comma, &["a", "b", "c"])), ["a, b, c", "a、b、c"]);
    assert_eq!(list(Joint::And, &["", "a"]), Message::verbatim("a"));
    assert!(list(Joint::And, &[""]).is_empty());
}
