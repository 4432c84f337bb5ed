//! Imports point only down the tables of modules in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

/// The names from the crate's root to a module or an item.
type Route = Vec<String>;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    matches!(token, Some(token @ (TokenTree::Ident(_) | TokenTree::Punct(_))) if token.to_string() == text)
}

/// Where the path at the start of `tokens` leads from `route`: to several places if it has braces.
fn follow(mut route: Route, tokens: &[TokenTree], found: &mut Vec<Route>) {
    match tokens.first() {
        Some(TokenTree::Group(group)) => {
            let inner = Vec::from_iter(group.stream());
            let paths = inner.split(|token| is(Some(token), ",")).filter(|path| !path.is_empty());
            return paths.for_each(|path| follow(route.clone(), path, found));
        }
        Some(TokenTree::Ident(word)) if word == "crate" => route.clear(),
        Some(TokenTree::Ident(word)) if word == "super" => drop(route.pop()),
        Some(TokenTree::Ident(word)) if word != "self" => route.push(word.to_string()),
        _ => {}
    }
    match is(tokens.get(1), ":") && is(tokens.get(2), ":") {
        true => follow(route, &tokens[3..], found),
        false => found.push(route),
    }
}

/// All that a module's code imports, or names by a path from `crate` or `super`. Tests may use any layer.
fn mentions(module: &Route, code: TokenStream, found: &mut Vec<Route>) {
    let tokens = Vec::from_iter(code);
    for (at, token) in tokens.iter().enumerate() {
        let before = |back| tokens.get(at.wrapping_sub(back));
        let is_rooted = ["crate", "super"].iter().any(|root| is(Some(token), root));
        let starts_path =
            is_rooted && is(tokens.get(at + 1), ":") && !(is(before(1), ":") && is(before(2), ":"));
        match token {
            _ if starts_path || is(before(1), "use") => {
                follow(module.clone(), &tokens[at..], found)
            }
            TokenTree::Group(body)
                if is(before(2), "mod") && body.delimiter() == Delimiter::Brace =>
            {
                let inner = [&module[..], &[tokens[at - 1].to_string()]].concat();
                if !is(before(1), "tests") {
                    mentions(&inner, body.stream(), found);
                }
            }
            TokenTree::Group(group) => mentions(module, group.stream(), found),
            _ => {}
        }
    }
}

/// Each module of the product, with its code.
fn modules() -> Vec<(Route, String)> {
    let entries = WalkDir::new(repository("src")).into_iter();
    let product =
        entries.filter_entry(|entry| entry.path().file_stem().is_some_and(|it| it != "tests"));
    let files = product.map(|entry| entry.unwrap().into_path());
    let module = |file: PathBuf| {
        let inner = file.strip_prefix(repository("src")).unwrap().with_extension("");
        let names = inner.iter().map(|name| name.to_string_lossy().into_owned());
        (
            names.filter(|name| name != "mod" && name != "lib").collect(),
            fs::read_to_string(file).unwrap(),
        )
    };
    files.filter(|file| file.extension().is_some_and(|it| it == "rs")).map(module).collect()
}

/// The imports that point up among `layers`, which are children of `parent`, highest first.
fn upward(parent: &[&str], layers: &[&str], modules: &[(Route, String)]) -> Vec<String> {
    let mentioned = |(module, code): &(Route, String)| {
        let mut found = Vec::new();
        mentions(module, code.parse().unwrap(), &mut found);
        found
    };
    let child = |route: &Route| {
        route.get(parent.len()).filter(|_| route[..parent.len()] == *parent).cloned()
    };
    let own_depth =
        |route: &Route| layers.iter().position(|layer| Some(*layer) == child(route).as_deref());
    // A name that the parent passes on belongs to the layer that it came from.
    let passed_on =
        Vec::from_iter(modules.iter().filter(|(it, _)| it == parent).flat_map(mentioned));
    let depth = |route: &Route| {
        let sources = passed_on.iter().filter(|source| source.last() == child(route).as_ref());
        own_depth(route).or_else(|| sources.filter_map(own_depth).next())
    };
    let mut faults = Vec::new();
    for module in modules {
        let Some(ours) = own_depth(&module.0) else { continue };
        for route in
            mentioned(module).iter().filter(|it| depth(it).is_some_and(|theirs| theirs < ours))
        {
            faults.push(format!("{} imports {}", module.0.join("::"), route.join("::")));
        }
    }
    faults
}

/// The rows such as "| `base` |", or under the parent `village` such as "| `village/rules` |".
fn table<'a>(page: &'a str, parent: &[&str]) -> Vec<&'a str> {
    let prefix: String = parent.iter().map(|name| format!("{name}/")).collect();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.strip_prefix(&prefix));
    rows.filter_map(|row| row.split('`').next()).filter(|name| !name.contains('/')).collect()
}

#[test]
fn imports_point_one_way() {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let (modules, top) = (modules(), table(&page, &[]));
    // Any module may have a table of its own folders.
    let inner = top.iter().map(|layer| vec![*layer]).filter(|it| !table(&page, it).is_empty());
    for parent in [Vec::new()].into_iter().chain(inner) {
        let layers = table(&page, &parent);
        for entry in fs::read_dir(repository("src").join(parent.join("/"))).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            assert!(
                !path.is_dir() || name == "tests" || layers.contains(&name),
                "no row for {path:?}"
            );
        }
        let faults = upward(&parent, &layers, &modules);
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}

#[test]
fn every_way_to_write_an_import_is_seen() {
    let faults = |code: &str| {
        let module = |route: &str, code: &str| {
            (route.split('/').map(String::from).collect(), code.to_owned())
        };
        let modules = [module("v", "pub use high::Passed;"), module("v/low/inner", code)];
        upward(&["v"], &["high", "low"], &modules)
    };
    for code in [
        "use crate::v::high::Thing;",
        "use crate::{base, v::{low, high}};",
        "use super::super::high::*;",
        "use super::{Near, super::high};",
        "use crate::v::Passed;",
        "fn f(a: super::super::high::Thing) {}",
        "fn f() { g(crate::v::high::h()) }",
        "mod deep { use super::super::super::high; }",
    ] {
        assert!(!faults(code).is_empty(), "{code}");
    }
    for code in [
        "use super::high;",
        "// crate::v::high",
        "use crate::v::highest;",
        "mod tests { use crate::v::high; }",
    ] {
        assert_eq!(faults(code), [""; 0], "{code}");
    }
}
