//! Runs the `wolf` program as users do.

#![cfg(feature = "cli")]

mod commands;
mod documents;
mod editors;
mod encodings;
mod files;
mod japanese;
mod limits;
mod logs;
mod repl;
mod samples;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fs, thread};

use tempfile::TempDir;

/// A folder to run wolf in.
struct Desk(TempDir);

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
            fs::write(desk.path(name), text).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wolf"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("LC_ALL", "C")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // wolf may rightly end before it has read everything.
        thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    fn failed(self, status: i32, message: &str) -> Self {
        assert!(
            self.status == Some(status) && self.err.contains(message),
            "{:?}\n{}",
            self.status,
            self.err
        );
        self
    }

    /// The exact value of each answer in JSON.
    fn exact(&self) -> Vec<String> {
        let exact = |line| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["exact"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        self.out.lines().map(exact).collect()
    }
}

fn wolf(arguments: &[&str]) -> Ran {
    Desk::with(&[]).run(arguments)
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder of the repository that have this extension. There must be some.
fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(repository(folder)).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let found: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    assert!(!found.is_empty(), "nothing in {folder}");
    found
}
