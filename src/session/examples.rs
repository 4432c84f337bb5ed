//! The scenarios of `examples/`, which `build.rs` compiles in.

/// A scenario that comes with wolf.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// Its file's name without `.wolf`, such as `gidora`.
    pub name: &'static str,
    /// The comment on its first line.
    pub title: &'static str,
    /// Its whole text.
    pub source: &'static str,
}

/// The scenarios that come with wolf, in order of name.
pub fn examples() -> &'static [Example] {
    include!(concat!(env!("OUT_DIR"), "/examples.rs"))
}
