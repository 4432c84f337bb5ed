//! wolf for the playground's scripts. Places are in UTF-16 units, as JavaScript counts them.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wolf::{Diagnostic, Encoding, Format, Lang, Options, Output, Session, Status, Watch};
use wolf_link::{Damage, Link};

const MOST_MEMORY_GIB: u64 = 2;

#[wasm_bindgen]
extern "C" {
    /// Hears of a run as it goes.
    #[derive(Clone)]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn answer(this: &Listener, painted: &str);

    #[wasm_bindgen(method)]
    fn problem(
        this: &Listener,
        message: &str,
        hint: Option<&str>,
        is_warning: bool,
        from: Option<usize>,
        to: Option<usize>,
    );

    #[wasm_bindgen(method, js_name = progress)]
    fn tell_progress(this: &Listener, doing: &str);

    /// The reason to stop, in the page's language.
    #[wasm_bindgen(method, js_name = outOfMemory)]
    fn out_of_memory(this: &Listener, gibibytes: u32) -> String;
}

impl Listener {
    fn diagnostic(&self, diagnostic: &Diagnostic, source: &str, lang: Lang) {
        let units = |byte| source[..source.floor_char_boundary(byte)].encode_utf16().count();
        let (from, to) =
            diagnostic.range().map(|range| (units(range.start), units(range.end))).unzip();
        let (message, hint) = (diagnostic.message_in(lang), diagnostic.hint_in(lang));
        self.problem(&message, hint.as_deref(), diagnostic.is_warning(), from, to);
    }
}

/// Only memory needs watching: the page stops a run by ending its worker.
impl Watch for Listener {
    fn check(&self) -> Result<(), String> {
        self.reserve(0)
    }

    fn reserve(&self, bytes: usize) -> Result<(), String> {
        match memory_in_use() + bytes as u64 <= MOST_MEMORY_GIB << 30 {
            true => Ok(()),
            false => Err(self.out_of_memory(MOST_MEMORY_GIB as u32)),
        }
    }

    fn progress(&self, doing: &str) {
        self.tell_progress(doing);
    }
}

fn memory_in_use() -> u64 {
    cfg_select! {
        target_arch = "wasm32" => core::arch::wasm32::memory_size(0) as u64 * 65_536,
        _ => 0,
    }
}

fn options_in(lang: &str) -> Options {
    let mut options = Options::default();
    options.lang = if lang == "ja" { Lang::Ja } else { Lang::En };
    options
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
    let mut session = Session::new(options);
    session.set_watch(listener.clone());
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

/// JSON: the start, the end and the class of each stretch to colour.
#[wasm_bindgen]
pub fn highlight(source: &str) -> String {
    let (mut byte, mut unit) = (0, 0);
    let mut units = |to: usize| {
        unit += source[std::mem::replace(&mut byte, to)..to].encode_utf16().count();
        unit
    };
    let stretches = wolf::highlight(source).into_iter().filter(|(range, _)| !range.is_empty());
    let stretches = stretches.map(|(range, class)| {
        json!([units(range.start), units(range.end), format!("{class:?}").to_lowercase()])
    });
    Value::from_iter(stretches).to_string()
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
