//! Compiles every file of `examples/` into the library, so that nobody keeps a list of them.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=examples");
    let mut paths: Vec<PathBuf> =
        fs::read_dir("examples")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wolf"));
    paths.sort();
    let mut list = String::new();
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let source = fs::read_to_string(&path)?;
        let title = source
            .lines()
            .next()
            .and_then(|line| line.strip_prefix('#'))
            .unwrap_or_default()
            .trim();
        list += &format!("Example {{ name: {name:?}, title: {title:?}, source: {source:?} }},\n");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), format!("&[{list}]"))?)
}
