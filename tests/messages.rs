//! The catalogues of `messages/` and the uses of `msg!` in `src/` agree, entry by entry and argument by argument.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

type Names = BTreeSet<String>;

#[derive(Default)]
struct Wording {
    topic: String,
    /// Arguments that are written out, and those that only choose a variant.
    shown: Names,
    choosing: Names,
    /// Entries and terms that it quotes. A term's name starts with `-`.
    quoted: Names,
    /// A comment that names an argument says why this language does without it.
    comment: String,
}

impl Wording {
    fn read(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.read_expression(expression);
            }
        }
    }

    fn read_expression(&mut self, expression: &Expression<&str>) {
        match expression {
            Expression::Inline(inline) => self.read_inline(inline),
            Expression::Select { selector, variants } => {
                match selector {
                    InlineExpression::VariableReference { id } => {
                        self.choosing.insert(id.name.to_owned());
                    }
                    other => self.read_inline(other),
                }
                variants.iter().for_each(|variant| self.read(&variant.value));
            }
        }
    }

    fn read_inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => {
                self.shown.insert(id.name.to_owned());
            }
            InlineExpression::MessageReference { id, .. } => {
                self.quoted.insert(id.name.to_owned());
            }
            InlineExpression::TermReference { id, .. } => {
                self.quoted.insert(format!("-{}", id.name));
            }
            InlineExpression::FunctionReference { id, arguments } => {
                assert_eq!(id.name, "INDEFINITE", "there is no such function");
                arguments.positional.iter().for_each(|argument| self.read_inline(argument));
            }
            InlineExpression::Placeable { expression } => self.read_expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }
}

struct Catalogue(BTreeMap<String, Wording>);

impl Catalogue {
    fn of(files: &[(String, String)]) -> Self {
        let mut entries = BTreeMap::new();
        for (topic, text) in files {
            let resource =
                fluent_syntax::parser::parse(text.as_str()).unwrap_or_else(|(_, why)| {
                    panic!("{topic}, line {}: {}", text[..why[0].pos.start].lines().count(), why[0])
                });
            for entry in resource.body {
                let (id, pattern, comment) = match entry {
                    Entry::Message(it) => (it.id.name.to_owned(), it.value.unwrap(), it.comment),
                    Entry::Term(it) => (format!("-{}", it.id.name), it.value, it.comment),
                    _ => continue,
                };
                let comment = comment.map(|it| it.content.concat()).unwrap_or_default();
                let mut wording = Wording { topic: topic.clone(), comment, ..Wording::default() };
                wording.read(&pattern);
                assert!(entries.insert(id.clone(), wording).is_none(), "`{id}` is worded twice");
            }
        }
        Self(entries)
    }

    /// The arguments that an entry takes, with those of the entries that it quotes.
    fn arguments(&self, id: &str) -> Names {
        let Some(wording) = self.0.get(id).filter(|_| !id.starts_with('-')) else {
            return Names::new();
        };
        let quoted = wording.quoted.iter().flat_map(|id| self.arguments(id));
        wording.shown.union(&wording.choosing).cloned().chain(quoted).collect()
    }

    fn is_quoted(&self, id: &str) -> bool {
        self.0.values().any(|wording| wording.quoted.contains(id))
    }
}

/// The id and the arguments' names of each `msg!`.
fn uses(code: TokenStream, found: &mut Vec<(String, Names)>) {
    let tokens = Vec::from_iter(code);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if matches!(&tokens[..at], [.., TokenTree::Ident(name), TokenTree::Punct(mark)]
            if name == "msg" && mark.as_char() == '!')
        {
            let inner = Vec::from_iter(group.stream().into_iter().map(|token| token.to_string()));
            let names = inner.windows(3).filter(|three| three[0] == "," && three[2] == "=");
            let id = inner[0].trim_matches('"').to_owned();
            found.push((id, names.map(|three| three[1].clone()).collect()));
        }
        uses(group.stream(), found);
    }
}

fn faults(code: &[String], en: &Catalogue, ja: &Catalogue) -> Vec<String> {
    let (mut used, mut faults) = (Vec::new(), Vec::new());
    code.iter().for_each(|code| uses(code.parse().unwrap(), &mut used));
    for (id, given) in &used {
        let taken = &en.arguments(id) | &ja.arguments(id);
        if !en.0.contains_key(id) && !ja.0.contains_key(id) {
            faults.push(format!("`{id}` is not worded"));
        } else if *given != taken {
            faults.push(format!("`{id}` is given {given:?} but takes {taken:?}"));
        }
    }
    for (lang, ours, theirs) in [("en", en, ja), ("ja", ja, en)] {
        for (id, wording) in &ours.0 {
            let mut fault = |what: String| faults.push(format!("`{id}` in {lang} {what}"));
            let is_beside = |it: &Wording| it.topic == wording.topic;
            if !used.iter().any(|(used, _)| used == id) && !ours.is_quoted(id) {
                fault("is never used".to_owned());
            }
            for quoted in wording.quoted.iter().filter(|id| !ours.0.get(*id).is_some_and(is_beside))
            {
                fault(format!("quotes `{quoted}`, which is not in its file"));
            }
            match theirs.0.get(id).filter(|twin| is_beside(twin)) {
                _ if id.starts_with('-') => {}
                None => fault("is missing from the other language's file".to_owned()),
                Some(twin) => (&twin.shown - &ours.arguments(id))
                    .iter()
                    .filter(|name| !wording.comment.contains(&format!("${name}")))
                    .for_each(|name| fault(format!("leaves out ${name}"))),
            }
        }
    }
    faults
}

/// The name and the text of each file under a folder.
fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let entries = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
    paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| (name(&path), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn the_catalogues_and_the_code_agree() {
    let code = Vec::from_iter(files("src", "rs").into_iter().map(|(_, code)| code));
    let [en, ja] = ["messages/en", "messages/ja"].map(|it| Catalogue::of(&files(it, "ftl")));
    let faults = faults(&code, &en, &ja);
    assert!(!en.0.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_disagreement_is_found() {
    let check = |code: &str, en: &str, ja: &str| {
        let [en, ja] = [en, ja].map(|text| Catalogue::of(&[(String::new(), text.to_owned())]));
        faults(&[code.to_owned()], &en, &ja).join("; ")
    };
    let (plain, counted) = (r#"msg!("a")"#, r#"f(msg!("a", n = g(1, 2)))"#);
    assert_eq!(check(counted, "a = { $n }", "a = { $n }"), "");
    assert_eq!(check(counted, "a = { $n ->\n [one] x\n *[other] y\n }", "a = x"), "");
    assert_eq!(check(counted, "a = { $n }", "# $n goes without saying.\na = x"), "");
    assert_eq!(check(counted, "a = { $n }", "a = x"), "`a` in ja leaves out $n");
    assert_eq!(check(counted, "a = x", "a = x"), r#"`a` is given {"n"} but takes {}"#);
    assert_eq!(check(plain, "a = { $n }", "a = { $n }"), r#"`a` is given {} but takes {"n"}"#);
    assert_eq!(check(plain, "", ""), "`a` is not worded");
    assert!(check(plain, "a = x", "").contains("missing from the other"));
    assert!(check(plain, "a = { b }", "a = x").contains("quotes `b`"));
    assert!(check("", "a = x", "a = x").contains("never used"));
}
