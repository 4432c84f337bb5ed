//! Amounts of memory, and how much the process has taken.

use std::str::FromStr;
use std::sync::LazyLock;
use std::{fmt, fs};

use memory_stats::MemoryStats;

use crate::text::{Complaint, msg};

const MIB: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub usize);

impl FromStr for Bytes {
    type Err = Complaint;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: Complaint = Complaint(msg!("give-size"));
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let number =
            number.trim().parse::<f64>().ok().filter(|&number| number > 0.0).ok_or(FORM)?;
        let power = match unit.to_lowercase().as_str() {
            // Nobody means less than a mebibyte, or more than a tebibyte.
            "" if number < MIB as f64 => 2,
            "" | "b" => 0,
            "k" | "kb" | "kib" => 1,
            "m" | "mb" | "mib" => 2,
            "g" | "gb" | "gib" => 3,
            "t" | "tb" | "tib" => 4,
            _ => return Err(FORM),
        };
        Ok(Self((number * 1024_f64.powi(power)) as usize))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.div_ceil(MIB) {
            mebibytes if mebibytes % 1024 == 0 => write!(formatter, "{} GiB", mebibytes / 1024),
            mebibytes => write!(formatter, "{mebibytes} MiB"),
        }
    }
}

/// The memory that the process holds. It is zero on a system that does not tell.
pub fn in_use() -> usize {
    // Windows trims the working set at will. What it gives as virtual memory is the committed amount.
    let held =
        |stats: MemoryStats| if cfg!(windows) { stats.virtual_mem } else { stats.physical_mem };
    memory_stats::memory_stats().map_or(0, held)
}

/// Whether `more` would bring the process near a cap such as `ulimit -v`, at which it would abort.
pub fn nears_system_cap(more: usize) -> bool {
    static CAP: LazyLock<Option<usize>> = LazyLock::new(|| {
        let limits = fs::read_to_string("/proc/self/limits").ok()?;
        limits
            .lines()
            .find_map(|line| line.strip_prefix("Max address space"))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    // A table that doubles needs room for its next size.
    let needed = |stats: MemoryStats| (stats.virtual_mem + stats.physical_mem).saturating_add(more);
    CAP.is_some_and(|cap| memory_stats::memory_stats().is_some_and(|stats| needed(stats) > cap))
}

#[cfg(test)]
mod tests {
    use super::{Bytes, MIB};

    #[test]
    fn sizes_are_read_in_any_usual_spelling() {
        for text in ["512", "512M", "512 MiB", "512mb", "0.5G", "524288K", "536870912"] {
            assert_eq!(text.parse().ok(), Some(Bytes(512 * MIB)), "{text}");
        }
        for text in ["", "0", "-1G", "G", "lots", "5X", "nan"] {
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
    }
}
