//! The evaluator, through the library's public API.

mod cases;
mod decisions;
mod loops;
mod plain;
mod programs;
mod readings;

use dashu_ratio::RBig;
use serde_json::Value;
use wolf::{Format, Options, Output, STACK_BYTES, Session, Status};

/// The answers as JSON, or all that was said if the script did not end well.
fn run(script: &str) -> Result<Vec<Value>, String> {
    let work = || {
        let mut options = Options::default();
        options.format = Format::Json;
        let (mut answers, mut said) = (Vec::new(), String::new());
        let status = Session::new(options).run("test.wolf", script, &mut |output| match output {
            Output::Answer(line) => answers.push(serde_json::from_str(&line).unwrap()),
            Output::Diagnostic(diagnostic) => said += &diagnostic.to_string(),
            _ => {}
        });
        if status == Status::Done { Ok(answers) } else { Err(said) }
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .unwrap()
            .join()
            .unwrap()
    })
}

fn fraction(answer: &Value, field: &str) -> Option<RBig> {
    answer[field].as_str().map(|text| text.parse().unwrap())
}
