//! wolf for the playground's scripts. Places are in UTF-16 units, as JavaScript counts them.

mod board;
mod editing;
mod listener;
mod places;

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wolf::{Encoding, Format, Lang, Options, Output, Session, Status};
use wolf_link::{Damage, Link};

use listener::Listener;

fn options_in(lang: &str) -> Options {
    let mut options = Options::default();
    options.lang = if lang == "ja" { Lang::Ja } else { Lang::En };
    options
}

fn watched(options: Options, listener: &Listener) -> Session {
    let mut session = Session::new(options);
    session.set_watch(listener.clone());
    session
}

/// Whether the run reached its end with every assert true. The format `page` gives one answer, a whole page.
#[wasm_bindgen]
pub fn run(
    name: &str,
    source: &str,
    lang: &str,
    format: &str,
    entropy: u64,
    listener: &Listener,
) -> bool {
    let mut options = options_in(lang);
    options.entropy = entropy;
    options.format = match format {
        "html" => Format::Html,
        "markdown" => Format::Markdown,
        "csv" => Format::Csv,
        _ => Format::Text,
    };
    let mut session = watched(options, listener);
    if format == "page" {
        let page = session.page(name, source);
        page.diagnostics
            .iter()
            .for_each(|diagnostic| listener.diagnostic(diagnostic, source, options.lang));
        if page.status <= Status::AssertFailed {
            listener.answer(&page.html);
        }
        return page.status == Status::Done;
    }
    let status = session.run(name, source, &mut |output| match output {
        Output::Answer(painted) => listener.answer(&painted),
        Output::Diagnostic(diagnostic) => listener.diagnostic(&diagnostic, source, options.lang),
        _ => {}
    });
    status == Status::Done
}

/// JSON: the name, the title and the source of each.
#[wasm_bindgen]
pub fn examples() -> String {
    let examples = wolf::examples().iter();
    Value::from_iter(
        examples.map(|one| json!({ "name": one.name, "title": one.title, "source": one.source })),
    )
    .to_string()
}

/// JSON: the text, and the encoding if it was guessed. It is guessed only if `encoding` is empty.
#[wasm_bindgen]
pub fn decode_file(bytes: &[u8], encoding: &str, lang: &str) -> Result<String, JsError> {
    let mut options = options_in(lang);
    options.encoding = Encoding::named(encoding);
    let decoded = wolf::decode_with(bytes, &options)
        .map_err(|diagnostic| JsError::new(&diagnostic.message_in(options.lang)))?;
    Ok(json!({ "source": decoded.text, "guessed": decoded.guessed.map(Encoding::name) })
        .to_string())
}

#[wasm_bindgen]
pub fn encode_link(lang: String, source: String) -> String {
    wolf_link::encode(&Link { lang, source })
}

/// JSON: the language and the source, or the damage.
#[wasm_bindgen]
pub fn decode_link(fragment: &str) -> String {
    let link = match wolf_link::decode(fragment) {
        Ok(Link { lang, source }) => json!({ "lang": lang, "source": source }),
        Err(Damage::Broken) => json!({ "damage": "broken" }),
        Err(Damage::Newer) => json!({ "damage": "newer" }),
    };
    link.to_string()
}
