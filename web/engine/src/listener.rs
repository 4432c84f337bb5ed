//! The script's side of a job.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wolf::{Diagnostic, Lang, Watch};

use crate::places::unit_at;

const MOST_MEMORY_GIB: u64 = 2;

#[wasm_bindgen]
extern "C" {
    /// Hears of a run as it goes.
    #[derive(Clone)]
    pub type Listener;

    #[wasm_bindgen(method)]
    pub fn answer(this: &Listener, painted: &str);

    /// Takes an answer that is still being improved.
    #[wasm_bindgen(method)]
    pub fn draft(this: &Listener, json: &str);

    /// Takes JSON.
    #[wasm_bindgen(method)]
    fn problem(this: &Listener, problem: &str);

    /// Called about once a millisecond of work.
    #[wasm_bindgen(method)]
    fn tick(this: &Listener);

    #[wasm_bindgen(method, js_name = progress)]
    fn tell_progress(this: &Listener, doing: &str);

    /// The reason to stop, in the page's language.
    #[wasm_bindgen(method, js_name = outOfMemory)]
    fn out_of_memory(this: &Listener, gibibytes: u32) -> String;
}

impl Listener {
    pub fn diagnostic(&self, diagnostic: &Diagnostic, source: &str, lang: Lang) {
        let places = diagnostic.places().into_iter().map(|(range, label)| {
            let [from, to] = [range.start, range.end].map(|byte| unit_at(source, byte));
            json!({ "from": from, "to": to, "label": label.say(lang) })
        });
        let problem = json!({
            "message": diagnostic.message_in(lang),
            "hint": diagnostic.hint_in(lang),
            "isWarning": diagnostic.is_warning(),
            "places": Value::from_iter(places),
        });
        self.problem(&problem.to_string());
    }
}

/// Only memory needs watching: the page stops a run by ending its worker.
impl Watch for Listener {
    fn check(&self) -> Result<(), String> {
        self.tick();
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
