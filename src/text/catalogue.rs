//! The Fluent catalogues. A topic is parsed when it is first needed, and only in the language that is asked for.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::{Argument, Lang};

// Written by build.rs: `TOPICS`, each file's text in English and Japanese, and `topic_of`, which finds an id's file.
include!(concat!(env!("OUT_DIR"), "/messages.rs"));

type Bundle = FluentBundle<FluentResource>;

/// The id stands in for an entry that is missing, which the tests rule out.
pub fn word(id: &str, arguments: &[(&'static str, Argument)], lang: Lang) -> String {
    let worded = || {
        let bundle = bundle(topic_of(id)?, lang);
        let pattern = bundle.get_message(id)?.value()?;
        let values: FluentArgs =
            arguments.iter().map(|(name, argument)| (*name, value(argument, lang))).collect();
        Some(bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned())
    };
    worded().unwrap_or_else(|| id.to_owned())
}

fn value(argument: &Argument, lang: Lang) -> FluentValue<'_> {
    match argument {
        Argument::Text(text) => (**text).into(),
        Argument::Number(number) => number.into(),
        Argument::Message(message) => message.say(lang).into(),
    }
}

fn bundle(topic: usize, lang: Lang) -> &'static Bundle {
    static PARSED: [[OnceLock<Bundle>; 2]; TOPICS.len()] =
        [const { [const { OnceLock::new() }; 2] }; TOPICS.len()];
    let (column, tag) = match lang {
        Lang::En => (0, "en"),
        Lang::Ja => (1, "ja"),
    };
    PARSED[topic][column].get_or_init(|| {
        let mut bundle = Bundle::new_concurrent(Vec::from_iter(tag.parse::<LanguageIdentifier>()));
        // Isolation marks would end up in terminals, spreadsheets and JSON.
        bundle.set_use_isolating(false);
        bundle.add_function("INDEFINITE", indefinite).expect("a new bundle has no functions");
        let resource = FluentResource::try_new(TOPICS[topic][column].to_owned());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
        bundle
    })
}

/// `{ INDEFINITE($role) }` is "a seer" or "an outsider", for an English noun that only a script knows.
fn indefinite<'a>(nouns: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [FluentValue::String(noun)] = nouns else { return FluentValue::Error };
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}").into()
}
