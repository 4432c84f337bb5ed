//! Runs scripts through the public API, with a budget on steps.

use std::cell::Cell;

use dashu_ratio::RBig;
use serde_json::Value;
use wolf::{Diagnostic, Format, Lang, Options, Output, STACK_BYTES, Session, Status, Watch};

/// Far more than any game here needs. A script that uses them up has hung, and fails its test.
const MOST_POLLS: usize = 30_000;

struct Countdown(Cell<usize>);

impl Watch for Countdown {
    fn check(&self) -> Result<(), String> {
        self.0.set(self.0.get().checked_sub(1).ok_or("out of steps")?);
        Ok(())
    }
}

pub struct Run {
    pub script: String,
    pub status: Status,
    pub answers: Vec<Value>,
    pub diagnostics: Vec<Said>,
}

/// A diagnostic, as plain text.
pub struct Said {
    pub message: String,
    pub hint: String,
    pub painted: String,
    pub is_warning: bool,
    pub has_place: bool,
}

impl From<Diagnostic> for Said {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            message: diagnostic.message().into(),
            hint: diagnostic.hint().unwrap_or_default().into(),
            painted: diagnostic.to_string(),
            is_warning: diagnostic.is_warning(),
            has_place: diagnostic.range().is_some(),
        }
    }
}

type Settings<'a> = &'a (dyn Fn(&mut Options) + Sync);

fn outputs(script: &str, settings: Settings, polls: usize) -> (Status, String, Vec<Said>) {
    let work = || {
        let mut options = Options::default();
        (options.format, options.lang, options.depth) = (Format::Json, Lang::En, 4);
        settings(&mut options);
        let mut session = Session::new(options);
        session.set_watch(Countdown(Cell::new(polls)));
        let (mut answers, mut said) = (String::new(), Vec::new());
        let status = session.run("test.wolf", script, &mut |output| match output {
            Output::Answer(text) => answers += &text,
            Output::Diagnostic(diagnostic) => said.push(diagnostic.into()),
            _ => {}
        });
        (status, answers, said)
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let joined = std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join());
    joined.unwrap_or_else(|_| panic!("wolf panicked on\n{script}"))
}

pub fn run(script: impl ToString) -> Run {
    run_for(script, MOST_POLLS)
}

pub fn run_for(script: impl ToString, polls: usize) -> Run {
    run_with(script, &|_| {}, polls)
}

/// A strategy is told to its end.
pub fn run_at_effort(script: impl ToString, effort: f64) -> Run {
    run_with(script, &|options| (options.effort, options.depth) = (effort, 40), MOST_POLLS)
}

fn run_with(script: impl ToString, settings: Settings, polls: usize) -> Run {
    let script = script.to_string();
    let (status, answers, diagnostics) = outputs(&script, settings, polls);
    let answers = answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    Run { script, status, answers, diagnostics }
}

pub fn japanese(script: &str) -> String {
    outputs(script, &|it| (it.format, it.lang) = (Format::Text, Lang::Ja), MOST_POLLS).1
}

impl Run {
    /// The answers of a script that must run to its end.
    #[track_caller]
    pub fn done<const N: usize>(&self) -> &[Value; N] {
        assert_eq!(self.status, Status::Done, "{self}");
        self.answers[..].try_into().unwrap()
    }

    /// The error of a script that must end with this status.
    #[track_caller]
    pub fn error(&self, status: Status) -> &Said {
        assert_eq!(self.status, status, "{self}");
        self.diagnostics.iter().find(|said| !said.is_warning).unwrap()
    }
}

/// The script and its errors.
impl std::fmt::Display for Run {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        writeln!(out, "\n{}", self.script)?;
        let mut errors = self.diagnostics.iter().filter(|said| !said.is_warning);
        errors.try_for_each(|said| writeln!(out, "{}", said.painted))
    }
}

pub fn fraction(text: &Value) -> RBig {
    text.as_str().unwrap_or_else(|| panic!("{text} is no fraction")).parse().unwrap()
}

pub fn exact(figure: &Value) -> RBig {
    fraction(&figure["exact"])
}

pub fn members(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}

/// The name of a role or a team.
pub fn term(value: &Value) -> String {
    value["value"].as_str().unwrap().into()
}

/// Each value with its chance. An answer that is not random is a single value.
pub fn distribution<T: Ord>(
    answer: &Value,
    read: impl Fn(&Value) -> T,
) -> std::collections::BTreeMap<T, RBig> {
    match answer["kind"] == "distribution" {
        true => members(&answer["rows"])
            .iter()
            .map(|it| (read(&it["value"]), exact(&it["chance"])))
            .collect(),
        false => [(read(answer), RBig::ONE)].into(),
    }
}
