//! What the board asks of a log. Every answer is JSON.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wolf::board::{self, Board, Opening};
use wolf::{Diagnostic, Options, Session};

use crate::listener::Listener;
use crate::{options_in, watched};

/// A strategy that is clicked through may be longer than one that is read.
const STRATEGY_DEPTH: usize = 9;

#[wasm_bindgen]
pub fn is_log(source: &str) -> bool {
    board::is_log(source)
}

#[wasm_bindgen]
pub fn setups(lang: &str) -> String {
    board::setups(&Session::new(options_in(lang))).to_string()
}

/// The log of a new game. `copies` has a number for each of `roles`.
#[wasm_bindgen]
pub fn opening(
    roles: Vec<String>,
    copies: Vec<usize>,
    seats: Vec<String>,
    rules: Vec<String>,
    has_victim: bool,
    lang: &str,
) -> String {
    let roster = roles.into_iter().zip(copies).collect();
    Opening { roster, seats, rules, has_victim }.text(&Session::new(options_in(lang)))
}

/// The state, and then the moves that name no seat.
#[wasm_bindgen]
pub fn board_state(source: &str, lang: &str, listener: &Listener) {
    on_board(source, options_in(lang), listener, |board| {
        Ok(json!({ "state": board.state()?, "moves": board.moves(None)? }))
    });
}

#[wasm_bindgen]
pub fn board_moves(source: &str, seat: usize, lang: &str, listener: &Listener) {
    on_board(source, options_in(lang), listener, |board| board.moves(Some(seat)));
}

/// The answer to a word such as `views` or `advise`.
#[wasm_bindgen]
pub fn board_ask(source: &str, word: &str, effort: f64, lang: &str, listener: &Listener) {
    let mut options = options_in(lang);
    (options.effort, options.depth) = (effort, STRATEGY_DEPTH);
    on_board(source, options, listener, |board| {
        board.ask(word, &mut |draft| listener.draft(&draft.to_string()))
    });
}

fn on_board(
    source: &str,
    options: Options,
    listener: &Listener,
    ask: impl Fn(&Board) -> Result<Value, Diagnostic>,
) {
    let board = Board::open(&watched(options, listener), source);
    match board.and_then(|board| ask(&board).map_err(|problem| vec![problem])) {
        Ok(answer) => listener.answer(&answer.to_string()),
        Err(problems) => {
            problems.iter().for_each(|it| listener.diagnostic(it, source, options.lang))
        }
    }
}
