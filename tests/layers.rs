//! Imports point only down the table of modules in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// Tests may use any layer.
fn product_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let product = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    product.flat_map(|path| if path.is_dir() { product_files(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_point_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let layers: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let folders = fs::read_dir(root.join("src"))
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count(), "the table lists {layers:?}");
    for (depth, layer) in layers.iter().enumerate() {
        for file in product_files(&root.join("src").join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for above in &layers[..depth] {
                assert!(
                    !code.contains(&format!("crate::{above}")),
                    "{} imports `{above}`",
                    file.display()
                );
            }
        }
    }
}
