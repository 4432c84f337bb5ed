//! `wolf check`, and `wolf lsp` as an editor would use it.

use std::io::BufReader;
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::Desk;

#[test]
fn check_reports_every_mistake_of_every_file_and_runs_nothing() {
    let desk = Desk::with(&[
        ("names.wolf", "let a = maen(d6)\nfn f(x) = y\na + f(1)\nP(a, a)"),
        ("deep/log.wolf", "roster 3 villager, wolf\nAki is wolf\nBen is wolf"),
        ("slow.wolf", "simulate 100d6 times 100_000_000\n1 / 0"),
    ]);
    let ran = desk.run(&["check", "."]).failed(2, "Files with mistakes: 2 of 3.");
    assert_eq!((ran.err.matches("error:").count(), &*ran.out), (4, ""), "{}", ran.err);
    assert!(desk.run(&["check", "slow.wolf"]).succeeded().err.contains("No mistakes"));
    assert_eq!(desk.run(&["names.wolf"]).failed(2, "maen").err.matches("error:").count(), 3);
}

#[test]
fn a_script_that_has_the_name_of_a_new_command_is_still_run() {
    let desk = Desk::with(&[("check", "6 * 7"), ("lsp", "6 * 9")]);
    let ran = desk.run(&["check", "lsp", "--format", "json"]).succeeded();
    assert_eq!(ran.exact(), ["42", "54"]);
}

struct Client {
    desk: Desk,
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    fn start(files: &[(&str, &str)], options: &[&str]) -> Self {
        let desk = Desk::with(files);
        let mut server = desk.command(&[&["lsp", "--stdio"], options].concat()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { desk, server, replies };
        client.ask("initialize", json!({ "capabilities": {} }));
        client.tell("initialized", json!({}));
        client
    }

    fn uri(&self, name: &str) -> String {
        let folder = self.desk.path("").canonicalize().unwrap();
        url::Url::from_file_path(folder.join(name)).unwrap().into()
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn next(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut all = std::iter::from_fn(|| Message::read(&mut self.replies).unwrap());
        all.find_map(|it| serde_json::to_value(it).ok().filter(&is_wanted)).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        self.next(|it| it["id"] == 1)["result"].take()
    }

    fn problems(&mut self, name: &str) -> Vec<Value> {
        let uri = self.uri(name);
        self.next(|it| it["params"]["uri"] == uri)["params"]["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    }

    fn open(&mut self, name: &str, text: &str) -> Vec<Value> {
        let document = json!({ "uri": self.uri(name), "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        self.problems(name)
    }

    fn at(&mut self, method: &str, name: &str, (line, character): (u32, u32)) -> Value {
        let position = json!({ "line": line, "character": character });
        let params = json!({ "textDocument": { "uri": self.uri(name) }, "position": position });
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn help(&mut self, place: (u32, u32)) -> String {
        self.at("hover", "a.wolf", place)["contents"]["value"].as_str().unwrap_or_default().into()
    }

    fn finish(mut self) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn errors_follow_the_typing_at_their_places_after_japanese_text() {
    let mut client = Client::start(&[], &["--lang", "ja"]);
    let found = client.open("a.wolf", "# 人狼\r\n\"村🐺\": maen(2d6)\r\n未知");
    assert_eq!([&found[0]["range"], &found[1]["range"]], [&range(1, 7, 11), &range(2, 0, 2)]);
    assert!(found[0]["message"].as_str().unwrap().contains("`mean`"));
    let change = json!({ "textDocument": { "uri": client.uri("a.wolf") }, "contentChanges": [{ "text": "1" }] });
    client.tell("textDocument/didChange", change);
    assert!(client.problems("a.wolf").is_empty());
    client.finish();
}

#[test]
fn a_name_leads_to_the_definition_that_it_means_even_beside_a_syntax_error() {
    let roles = "# Sees nothing.\nrole spy { team town }";
    let mut client = Client::start(&[("役 職.wolf", roles)], &[]);
    let text = "use \"役 職.wolf\"\nlet 数 = 1\nfn f(数) = 数\n1 +* 2\nf(数) + mean(d6)\n\
                odds(village { roster 2 Spies, wolf }, plan { lynch greys })";
    assert_eq!(client.open("a.wolf", text).len(), 1);
    assert_eq!(client.at("definition", "a.wolf", (2, 10))["range"], range(2, 5, 6));
    assert_eq!(client.at("definition", "a.wolf", (4, 2))["range"], range(1, 4, 5));
    let spy = json!({ "uri": client.uri("役 職.wolf"), "range": range(1, 5, 8) });
    assert_eq!(client.at("definition", "a.wolf", (5, 25)), spy);
    assert_eq!(client.help((5, 25)), roles);
    assert_eq!(client.help((4, 0)), "fn f(数) = 数");
    for (place, word) in
        [((4, 8), "average"), ((4, 13), "pools"), ((1, 0), "let"), ((5, 54), "greys")]
    {
        assert!(client.help(place).contains(word), "{word}: {}", client.help(place));
        assert!(client.at("definition", "a.wolf", place).is_null());
    }
    assert!(client.help((3, 0)).is_empty());
    client.at("hover", "a.wolf", (99, 99));
    assert!(client.at("hover", "never opened.wolf", (0, 0)).is_null());
    client.finish();
}

#[test]
fn a_used_file_counts_as_it_stands_in_the_editor() {
    let mut client = Client::start(&[("a.wolf", "let old = 1")], &[]);
    assert_eq!(client.open("b.wolf", "use \"a.wolf\"\nnew").len(), 1);
    client.open("a.wolf", "let new = 1");
    assert!(client.problems("b.wolf").is_empty());
    client.open("a.wolf", "let new = maen");
    assert!(client.problems("b.wolf")[0]["message"].as_str().unwrap().contains("a.wolf:1:11"));
    client.finish();
}

#[test]
fn names_roles_and_seats_are_completed() {
    let mut client = Client::start(&[("b.wolf", "let borrowed = 1")], &[]);
    let text = "use \"b.wolf\"\nborr\nfn f(amount) = amo\nroster 2 villager, wolf\n\
                seats さくら もみじ すみれ\n吊りも\nさくら claims vill";
    client.open(
        "a.wolf",
        &text
            .replace("borr\n", "borrowed\n")
            .replace("amo\n", "amount\n")
            .replace("吊りも\n", "\n"),
    );
    for (place, start, word) in
        [((1, 4), 0, "borrowed"), ((2, 18), 15, "amount"), ((6, 15), 11, "villager")]
    {
        let items = client.at("completion", "a.wolf", place)["items"].take();
        let edit = json!({ "range": range(place.0, start, place.1), "newText": word });
        assert!(
            items.as_array().unwrap().iter().any(|it| it["textEdit"] == edit),
            "{word}: {items}"
        );
    }
    client.open("a.wolf", text);
    let items = client.at("completion", "a.wolf", (5, 3))["items"].take();
    assert_eq!(items[0]["textEdit"], json!({ "range": range(5, 2, 3), "newText": "もみじ" }));
    client.finish();
}

#[test]
fn colours_are_counted_in_utf_16() {
    let mut client = Client::start(&[], &[]);
    client.open("a.wolf", "\"🐺\": 2d6\n  # 村");
    let data = client.at("semanticTokens/full", "a.wolf", (0, 0))["data"].take();
    assert_eq!(data, json!([0, 0, 4, 1, 0, 0, 6, 3, 3, 0, 1, 2, 3, 0, 0]));
    client.finish();
}

#[test]
fn a_check_that_would_not_end_is_given_up() {
    let mut client = Client::start(&[], &["--time-limit", "0.2"]);
    let text = "let n = sum([i * j mod 7 for i in 1..900_000 for j in 1..900_000])\nroster 2 villager, wolf\nsuspect Aki (n)";
    let found = client.open("a.wolf", text);
    assert!(found[0]["message"].as_str().unwrap().contains("wolf check"), "{found:?}");
    client.finish();
}
