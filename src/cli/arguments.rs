//! The command line.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};

use super::memory::Bytes;
use crate::report::Format;
use crate::session::Options;
use crate::text::Lang;

const FIRST_STEPS: &str = "\
First steps:
  wolf -e 'P(2d6 >= 10)'                              the exact chance of a roll
  wolf -e 'odds(village { roster 4 villager, wolf })' the town's chance in a village
  wolf examples                                       list the scenarios that come with wolf
  wolf examples gidora --source > game.wolf           copy one to edit
  wolf game.wolf                                      run it
  wolf                                                try things line by line; :help is there

Exit status: 0 done, 1 an assert failed, 2 a mistake in the script or the call, 3 a limit was reached.";

/// Exact odds for Werewolf villages and tabletop dice
#[derive(Debug, Parser)]
#[command(name = "wolf", version, after_help = FIRST_STEPS, subcommand_value_name = "COMMAND")]
#[command(override_usage = "wolf [OPTIONS] [FILE]...\n       wolf [OPTIONS] <COMMAND>")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Scripts to run, each on its own; `-` is standard input. With none, wolf starts the REPL or reads a pipe
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,

    /// Run this source, with the definitions of the last file
    #[arg(short, long = "eval", value_name = "SOURCE", allow_hyphen_values = true)]
    pub eval: Vec<String>,

    /// Stay in the REPL afterwards
    #[arg(short, long)]
    pub interactive: bool,

    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run the asserts of files and folders, and count them
    Test {
        /// Scripts, or folders to search for .wolf files
        #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
    },
    /// Write a scenario and its answers as one HTML page
    Share {
        /// The script; `-` is standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Write the page here, not to standard output
        #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
    },
    /// List the scenarios that come with wolf, or run one
    Examples {
        /// The example to run
        name: Option<String>,
        /// Print its text and do not run it
        #[arg(long, requires = "name")]
        source: bool,
    },
    /// Print the script that makes a shell complete wolf's options
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, clap::Args)]
pub struct Settings {
    /// The form of answers
    #[arg(long, global = true, value_enum, default_value = "text", ignore_case = true)]
    format: FormatName,

    /// The language of answers [default: ja under a Japanese locale, otherwise en]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    lang: Option<LangName>,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", num_args = 0..=1, default_missing_value = "always")]
    pub color: ColorChoice,

    /// How many forks deep `explain` goes
    #[arg(long, global = true, value_name = "N", default_value_t = Options::default().depth, value_parser = whole::<usize>)]
    depth: usize,

    /// Fix the outcomes of `roll` and `simulate`
    #[arg(long, global = true, value_name = "N", value_parser = whole::<u64>)]
    seed: Option<u64>,

    /// Stop after this long; in the REPL, for each entry
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Stop past this much memory, such as 500M or 8G
    #[arg(long, global = true, value_name = "SIZE", default_value = "4G")]
    pub max_memory: Bytes,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FormatName {
    Text,
    Markdown,
    Csv,
    Json,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum LangName {
    En,
    Ja,
}

impl Settings {
    /// The session's options, but for colour, which depends on where the text goes.
    pub fn options(&self) -> Options {
        let format = match self.format {
            FormatName::Text => Format::Text,
            FormatName::Markdown => Format::Markdown,
            FormatName::Csv => Format::Csv,
            FormatName::Json => Format::Json,
        };
        let lang = match self.lang.unwrap_or_else(lang_of_locale) {
            LangName::En => Lang::En,
            LangName::Ja => Lang::Ja,
        };
        // The standard library keys each `RandomState` from the system's randomness.
        let entropy = RandomState::new().hash_one(());
        Options { format, lang, depth: self.depth, seed: self.seed, entropy, ..Options::default() }
    }
}

fn lang_of_locale() -> LangName {
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
    let locale = set.or_else(sys_locale::get_locale).unwrap_or_default();
    if locale.split(['_', '-', '.']).next() == Some("ja") { LangName::Ja } else { LangName::En }
}

fn whole<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.replace('_', "").parse().map_err(|_| "give a whole number from 0 up, of at most 19 digits")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let duration =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or("give a number of seconds above zero, such as 30 or 0.5")
}
