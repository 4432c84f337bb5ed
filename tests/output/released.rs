//! A client of release 0.1.0, which uses all of its public items. It must go on compiling and passing unchanged.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};

use wolf::{
    Diagnostic, Example, Format, Lang, Loader, Options, Output, Page, STACK_BYTES, Session, Status,
    TokenClass, Watch, decode, examples, highlight,
};

struct Shelf;

impl Loader for Shelf {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(b"fn hit() = d8 > 5".to_vec())
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}

struct Patience(Cell<usize>);

impl Watch for Patience {
    fn check(&self) -> Result<(), String> {
        self.0.set(self.0.get().checked_sub(1).ok_or("enough")?);
        Ok(())
    }

    fn reserve(&self, _bytes: usize) -> Result<(), String> {
        Ok(())
    }

    fn progress(&self, _doing: &str) {}
}

fn run(session: &mut Session, source: &str) -> (Status, String, Vec<Diagnostic>) {
    let (mut answers, mut diagnostics) = (String::new(), Vec::new());
    let status = session.run("game.wolf", source, &mut |output| match output {
        Output::Answer(text) => answers += &text,
        Output::Diagnostic(diagnostic) => diagnostics.push(diagnostic),
        _ => {}
    });
    (status, answers, diagnostics)
}

#[test]
fn a_session_answers_and_keeps_its_definitions() {
    let mut options = Options::default();
    (options.format, options.lang, options.color) = (Format::Json, Lang::Ja, false);
    (options.depth, options.seed, options.entropy) = (3, Some(1), 2);
    let mut session = Session::new(options);
    session.set_loader(Shelf);
    assert_eq!(run(&mut session, "use \"lib.wolf\"; let p = P(hit())").0, Status::Done);
    assert_eq!(
        run(&mut session, "p * 8").1,
        "{\"caption\":null,\"expression\":\"p * 8\",\"kind\":\"number\",\"exact\":\"3\",\"approx\":3.0,\"notes\":[]}\n"
    );
    assert_eq!(run(&mut session, "assert p == 1").0, Status::AssertFailed);
    let page: Page = session.page("game.wolf", "p");
    assert!(
        page.html.contains("3/8") && page.diagnostics.is_empty() && page.status == Status::Done
    );
}

#[test]
fn a_diagnostic_is_read_in_english_whatever_the_language() {
    let mut options = Options::default();
    options.lang = Lang::Ja;
    let (status, _, diagnostics) = run(&mut Session::new(options), "2 ** 3");
    let [diagnostic] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    assert_eq!(
        (status, diagnostic.is_warning(), diagnostic.range()),
        (Status::Mistake, false, Some(2..4))
    );
    assert_eq!(diagnostic.message(), "`**` does not fit here");
    assert_eq!(diagnostic.hint(), Some("a power is written `x ^ 2`"));
    let boxed: Box<dyn std::error::Error + Send + Sync> = diagnostic.clone().into();
    assert!(boxed.to_string().contains("error: "));
}

#[test]
fn a_watch_stops_the_work_with_its_own_words() {
    let options = Options::default();
    let work = move || {
        let mut session = Session::new(options);
        session.set_watch(Patience(Cell::new(3)));
        run(&mut session, "assert n + m > 0 for n in 1..1000 for m in 1..1_000_000")
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    let (status, _, diagnostics) = thread.unwrap().join().unwrap();
    assert_eq!((status, diagnostics[0].message()), (Status::Limit, "enough"));
}

#[test]
fn files_examples_and_highlights_are_at_hand() {
    assert_eq!(decode(b"\"\x91\xba\x94\x4c\x98\x54\"").unwrap(), "\"村猫狼\"");
    assert!(decode(b"%PDF-1.7").unwrap_err().message().contains("not plain text"));
    let gidora: &Example = examples().iter().find(|example| example.name == "gidora").unwrap();
    assert!(gidora.source.contains(gidora.title));
    assert_eq!(highlight("3d6"), [(0..3, TokenClass::Dice)]);
}
