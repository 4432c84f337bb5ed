//! Times the scripts in `benches/workloads` inside one process: `cargo bench --bench workloads -- risk`.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use wolf::{Format, Options, Output, STACK_BYTES, Session, Status};

/// A workload is run again until this much time has gone on it.
const ENOUGH: Duration = Duration::from_secs(1);

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let work = thread::Builder::new().stack_size(STACK_BYTES).spawn(time_all)?;
    work.join().map_err(|_| "a workload panicked")?
}

fn time_all() -> Result<(), Failure> {
    let wanted: Vec<String> =
        env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads");
    let files = fs::read_dir(&folder)?.chain(fs::read_dir(folder.join("natural"))?);
    let mut paths = files.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, Failure>>()?;
    paths.retain(|path| path.is_file());
    paths.sort();
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            let (best, runs) = best_time(&name, &fs::read_to_string(&path)?)?;
            println!("{name:24} {:10.1} ms, the best of {runs}", best.as_secs_f64() * 1000.0);
        }
    }
    Ok(())
}

fn best_time(name: &str, script: &str) -> Result<(Duration, usize), Failure> {
    let mut times = Vec::new();
    while times.iter().sum::<Duration>() < ENOUGH {
        let mut options = Options::default();
        options.format = Format::Json;
        let start = Instant::now();
        let status = Session::new(options).run(name, script, &mut |output| {
            if let Output::Diagnostic(diagnostic) = output {
                eprint!("{diagnostic}");
            }
        });
        times.push(start.elapsed());
        if status != Status::Done {
            return Err(format!("{name} did not finish").into());
        }
    }
    Ok((times.iter().copied().min().unwrap_or_default(), times.len()))
}
