//! `wolf lsp`: a language server on standard input and output.

mod documents;
mod replies;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::memory::{self, Bytes};
use crate::base::{Error, Result};
use crate::session::{Options, Session, Status, Watch};
use crate::text::msg;
use documents::Documents;

/// A log's deals may take long to count, and an editor must not be kept waiting.
const PATIENCE: Duration = Duration::from_secs(5);

struct Server {
    connection: Connection,
    options: Options,
    patience: Duration,
    max_memory: Bytes,
    documents: Documents,
    /// The addresses of those whose errors may be out of date.
    unchecked: BTreeSet<String>,
}

pub fn serve(options: Options, time_limit: Option<Duration>, max_memory: Bytes) -> Result<Status> {
    let (connection, threads) = Connection::stdio();
    let server = Server {
        connection,
        options: Options { color_diagnostics: false, ..options },
        patience: time_limit.unwrap_or(PATIENCE),
        max_memory,
        documents: Documents::default(),
        unchecked: BTreeSet::new(),
    };
    let served = server.run().and_then(|()| Ok(threads.join()?));
    let broken = |why: Box<dyn std::error::Error>| {
        Error::mistake(msg!("lsp-broken", why = why.to_string())).with_hint(msg!("lsp-broken-hint"))
    };
    served.map(|()| Status::Done).map_err(broken)
}

type Served = Result<(), Box<dyn std::error::Error>>;

impl Server {
    fn run(mut self) -> Served {
        self.connection.initialize(replies::capabilities())?;
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => break,
                Message::Request(request) => self.send(self.answer(request))?,
                Message::Notification(Notification { method, params }) => {
                    self.hear(&method, &params)?
                }
                Message::Response(_) => {}
            }
            self.check_while_idle()?;
        }
        Ok(())
    }

    fn send(&self, message: impl Into<Message>) -> Served {
        Ok(self.connection.sender.send(message.into())?)
    }

    fn hear(&mut self, method: &str, params: &Value) -> Served {
        let uri = uri_in(params);
        let text = match method {
            "textDocument/didOpen" => params["textDocument"]["text"].as_str(),
            "textDocument/didChange" => {
                params["contentChanges"].as_array().and_then(|all| all.last()?["text"].as_str())
            }
            "textDocument/didClose" => {
                self.documents.close(uri);
                self.publish(uri, Vec::new())?;
                None
            }
            _ => return Ok(()),
        };
        if let Some(text) = text {
            self.documents.set(uri, text);
        }
        // Any of them may use this one.
        self.unchecked = self.documents.addresses().collect();
        Ok(())
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let reply = match &*method {
            "textDocument/completion" => replies::completion,
            "textDocument/hover" => replies::hover,
            "textDocument/definition" => replies::definition,
            "textDocument/semanticTokens/full" => replies::colours,
            _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, method),
        };
        let result = self.documents.get(uri_in(&params)).and_then(|document| {
            reply(&self.session(|| false), document, document.byte_at(&params["position"]))
        });
        Response::new_ok(id, result)
    }

    /// A check gives way to the next message, and is then begun again.
    fn check_while_idle(&mut self) -> Served {
        let incoming = self.connection.receiver.clone();
        while incoming.is_empty()
            && let Some(uri) = self.unchecked.first().cloned()
            && let Some(document) = self.documents.get(&uri)
        {
            let watched = incoming.clone();
            let session = self.session(move || !watched.is_empty());
            let found = session.check(&document.name, &document.text);
            if incoming.is_empty() || !found.iter().any(|it| it.was_stopped()) {
                self.publish(&uri, replies::diagnostics(&found, document, self.options.lang))?;
                self.unchecked.remove(&uri);
            }
        }
        Ok(())
    }

    fn publish(&self, uri: &str, diagnostics: Vec<Value>) -> Served {
        let params = json!({ "uri": uri, "diagnostics": diagnostics });
        self.send(Notification::new("textDocument/publishDiagnostics".into(), params))
    }

    fn session(&self, must_give_way: impl Fn() -> bool + 'static) -> Session {
        let mut session = Session::new(self.options);
        session.set_loader(self.documents.clone());
        let (started, patience, most) = (Instant::now(), self.patience, self.max_memory.0);
        session.set_watch(Limits {
            reason: msg!("lsp-gave-up").say(self.options.lang),
            is_reached: Box::new(move |more| {
                must_give_way()
                    || started.elapsed() > patience
                    || memory::in_use().saturating_add(more) > most
            }),
        });
        session
    }
}

fn uri_in(params: &Value) -> &str {
    params["textDocument"]["uri"].as_str().unwrap_or_default()
}

/// The command line's monitor would end the process at a limit, while the server must go on.
struct Limits {
    reason: String,
    /// Takes the bytes that are about to be taken.
    is_reached: Box<dyn Fn(usize) -> bool>,
}

impl Watch for Limits {
    fn check(&self) -> Result<(), String> {
        self.reserve(0)
    }

    fn reserve(&self, bytes: usize) -> Result<(), String> {
        if (self.is_reached)(bytes) { Err(self.reason.clone()) } else { Ok(()) }
    }
}
