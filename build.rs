//! Compiles `examples/` and `messages/` into the library, so that nobody keeps a list of their files.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=examples");
    println!("cargo::rerun-if-changed=messages");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("examples.rs"), examples()?)?;
    Ok(fs::write(out.join("messages.rs"), messages()?)?)
}

fn files(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}

fn examples() -> Result<String> {
    let mut list = String::new();
    for path in files("examples", "wolf")? {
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
    Ok(format!("&[{list}]"))
}

fn messages() -> Result<String> {
    let paths = files("messages/en", "ftl")?;
    let (mut topics, mut arms) = (String::new(), String::new());
    for (topic, path) in paths.iter().enumerate() {
        let twin = Path::new("messages/ja").join(path.file_name().unwrap_or_default());
        let en = fs::read_to_string(path)?;
        let ja = fs::read_to_string(&twin).map_err(|why| format!("{}: {why}", twin.display()))?;
        topics += &format!("[{en:?}, {ja:?}],\n");
        // In Fluent, only the first line of an entry starts with a letter.
        let entries = en.lines().filter(|line| line.starts_with(char::is_alphabetic));
        for (id, _) in entries.filter_map(|line| line.split_once('=')) {
            arms += &format!("{:?} => Some({topic}),\n", id.trim());
        }
    }
    Ok(format!(
        "static TOPICS: [[&str; 2]; {}] = [{topics}];
        fn topic_of(id: &str) -> Option<usize> {{ match id {{ {arms} _ => None }} }}",
        paths.len()
    ))
}
