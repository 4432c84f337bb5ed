//! Times the `wolf` command on inputs of one size and of ten times that size: `cargo bench --bench growth`.

use std::error::Error;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

struct Shape {
    name: &'static str,
    size: usize,
    /// With `-i` the text is typed into the REPL.
    argument: &'static str,
    text: fn(usize) -> String,
}

const SHAPES: [Shape; 7] = [
    Shape { name: "random lets", size: 400, argument: "-", text: random_lets },
    Shape { name: "lets and answers", size: 400, argument: "-", text: lets_and_answers },
    Shape { name: "the same in the REPL", size: 400, argument: "-i", text: lets_and_answers },
    Shape { name: "arms of a branch", size: 500, argument: "-", text: explained_arms },
    Shape { name: "failed asserts", size: 1000, argument: "-", text: failed_asserts },
    Shape { name: "redefinitions, saved", size: 150, argument: "-i", text: redefinitions },
    Shape { name: "seats of one deal", size: 4, argument: "-", text: whole_deal },
];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn random_lets(size: usize) -> String {
    let chain = lines(size, |n| format!("let a{n} = (a{} + d2) mod 5", n - 1));
    format!("let a0 = d2\n{chain}P(a{size} == 0)")
}

fn lets_and_answers(size: usize) -> String {
    format!("let a0 = 0\n{}", lines(size, |n| format!("let a{n} = a{} + 1\na{n}", n - 1)))
}

fn explained_arms(size: usize) -> String {
    let arms = lines(size, |n| format!("1/{size} => d6 > {}", n % 6));
    format!("explain P(branch {{\n{arms}}})")
}

fn failed_asserts(size: usize) -> String {
    lines(size, |n| format!("assert {n} == 0"))
}

fn redefinitions(size: usize) -> String {
    let entries = lines(size, |n| format!("fn f() = d6 + {n}\nlet x = mean(g())"));
    format!("fn f() = 0\nfn g() = f()\n{entries}:save! saved.wolf\n")
}

fn whole_deal(size: usize) -> String {
    let seats = Vec::from_iter((1..=size).map(|n| format!("\"{n}\""))).join(", ");
    let deal = format!("deal(village {{ roster {size} villager, seer, medium, guard, wolf }})");
    format!("P({{ let d = {deal}; all([d[s] == villager for s in [{seats}]]) }})")
}

fn milliseconds(shape: &Shape, size: usize) -> Result<f64, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("input.wolf");
    fs::write(&input, (shape.text)(size))?;
    let mut wolf = Command::new(env!("CARGO_BIN_EXE_wolf"));
    wolf.arg(shape.argument).current_dir(&folder).stdin(File::open(input)?);
    let start = Instant::now();
    match wolf.stdout(Stdio::null()).stderr(Stdio::null()).status()?.code() {
        Some(0 | 1) => Ok(start.elapsed().as_secs_f64() * 1000.0),
        _ => Err(format!("{} did not finish", shape.name).into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for shape in &SHAPES {
        let (small, large) =
            (milliseconds(shape, shape.size)?, milliseconds(shape, 10 * shape.size)?);
        println!("{:22} {:5}: {small:6.1} ms, ten times: {large:7.1} ms", shape.name, shape.size);
    }
    Ok(())
}
