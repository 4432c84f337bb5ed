//! The command line. `usage` words its help.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, ValueHint};

use super::memory::Bytes;
use crate::report::Format;
use crate::session::Options;
use crate::syntax::Encoding;
use crate::text::{Complaint, Lang, msg};

#[derive(Debug, Parser)]
#[command(name = "wolf", version, subcommand_value_name = "COMMAND")]
#[command(override_usage = "wolf [OPTIONS] [FILE]...\n       wolf [OPTIONS] <COMMAND>")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,

    #[arg(short, long = "eval", value_name = "SOURCE", allow_hyphen_values = true)]
    pub eval: Vec<String>,

    #[arg(short, long)]
    pub interactive: bool,

    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Test {
        #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
    },
    Check {
        #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
    },
    Share {
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
    },
    Examples {
        name: Option<String>,
        #[arg(long, requires = "name")]
        source: bool,
    },
    Completions {
        shell: clap_complete::Shell,
    },
    Lsp {
        // Many editors pass this to any server.
        #[arg(long)]
        stdio: bool,
    },
}

/// The first release took these words for the names of scripts, and so a file beats each.
const LATER_COMMANDS: [&str; 2] = ["check", "lsp"];

impl Arguments {
    pub fn of_call() -> Result<Self, clap::Error> {
        Self::from_arg_matches(&Self::definition().try_get_matches()?)
    }

    pub fn definition() -> clap::Command {
        let beaten = LATER_COMMANDS.into_iter().filter(|name| Path::new(name).is_file());
        beaten.fold(Self::command(), |all, name| {
            // No argument can hold a zero byte.
            all.mut_subcommand(name, |it| it.name(format!("{name}\0")).hide(true))
        })
    }
}

#[derive(Debug, clap::Args)]
pub struct Settings {
    #[arg(short, long, global = true, value_name = "PATH", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    #[arg(long, global = true, value_enum, default_value = "text", ignore_case = true)]
    format: FormatName,

    #[arg(long, global = true, value_enum, ignore_case = true)]
    lang: Option<LangName>,

    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    encoding: Option<Encoding>,

    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", num_args = 0..=1, default_missing_value = "always")]
    pub color: ColorChoice,

    #[arg(long, global = true, value_name = "N", default_value_t = Options::default().depth, value_parser = whole::<usize>)]
    depth: usize,

    #[arg(long, global = true, value_name = "N", default_value_t = Options::default().effort, value_parser = effort)]
    effort: f64,

    #[arg(long, global = true, value_name = "N", value_parser = whole::<u64>)]
    seed: Option<u64>,

    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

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
        let lang = lang(self.lang);
        // The standard library keys each `RandomState` from the system's randomness.
        let entropy = RandomState::new().hash_one(());
        let Self { depth, effort, seed, encoding, .. } = *self;
        Options { format, lang, depth, effort, seed, entropy, encoding, ..Options::default() }
    }
}

/// The language of a call that clap refused, or stopped reading at `--help`.
pub fn lang_of_call() -> Lang {
    let words = Vec::from_iter(env::args_os().map(|word| word.to_string_lossy().into_owned()));
    let parts = words.iter().flat_map(|word| word.splitn(2, '='));
    let named = parts.skip_while(|&part| part != "--lang").nth(1);
    lang(named.and_then(|name| LangName::from_str(name, true).ok()))
}

fn lang(named: Option<LangName>) -> Lang {
    match named.unwrap_or_else(lang_of_locale) {
        LangName::En => Lang::En,
        LangName::Ja => Lang::Ja,
    }
}

fn encoding(label: &str) -> Result<Encoding, Complaint> {
    Encoding::named(label).ok_or(Complaint(msg!("give-encoding")))
}

fn lang_of_locale() -> LangName {
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
    let locale = set.or_else(sys_locale::get_locale).unwrap_or_default();
    if locale.split(['_', '-', '.']).next() == Some("ja") { LangName::Ja } else { LangName::En }
}

fn whole<T: std::str::FromStr>(text: &str) -> Result<T, Complaint> {
    text.replace('_', "").parse().map_err(|_| Complaint(msg!("give-whole-number")))
}

fn seconds(text: &str) -> Result<Duration, Complaint> {
    let seconds =
        text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let duration =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or(Complaint(msg!("give-seconds")))
}

fn effort(text: &str) -> Result<f64, Complaint> {
    let effort = text.parse::<f64>().ok().filter(|effort| effort.is_finite() && *effort > 0.0);
    effort.ok_or(Complaint(msg!("effort-out-of-range")))
}
