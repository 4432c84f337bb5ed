//! The texts that the editor has open, and places in them as the protocol counts: by lines and UTF-16 units.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};
use serde_json::{Value, json};
use url::Url;

use crate::cli::files::Disk;
use crate::session::Loader;

pub struct Document {
    pub uri: String,
    /// Its path, or its address if it has none.
    pub name: String,
    pub text: String,
    lines: LineIndex,
}

impl Document {
    fn new(uri: &str, text: &str) -> Self {
        let path = Url::parse(uri).ok().filter(|url| url.scheme() == "file");
        let path = path.and_then(|url| url.to_file_path().ok());
        let name = path.map_or(uri.into(), |path| path.to_string_lossy().into_owned());
        Self { uri: uri.into(), name, text: text.into(), lines: LineIndex::new(text) }
    }

    pub fn at_path(path: &str, text: &str) -> Option<Self> {
        let url = Url::from_file_path(Disk.identify(Path::new(path)).ok()?).ok()?;
        Some(Self::new(url.as_str(), text))
    }

    /// A place past the end of its line is that end.
    pub fn byte_at(&self, position: &Value) -> usize {
        let number = |key| position[key].as_u64().map_or(0, |it| it.min(1 << 30) as u32);
        let wide = WideLineCol { line: number("line"), col: number("character") };
        let found = self.lines.line(wide.line).and_then(|line| {
            let LineCol { col, .. } = self.lines.to_utf8(WideEncoding::Utf16, wide)?;
            let typed = self.text[line].trim_end_matches(['\r', '\n']);
            Some(usize::from(line.start()) + typed.floor_char_boundary(col as usize))
        });
        found.unwrap_or(self.text.len())
    }

    /// The line and the unit.
    pub fn position(&self, byte: usize) -> (u32, u32) {
        let byte = TextSize::new(self.text.floor_char_boundary(byte) as u32);
        let place = self.lines.try_line_col(byte);
        let wide = place.and_then(|place| self.lines.to_wide(WideEncoding::Utf16, place));
        wide.map_or((0, 0), |wide| (wide.line, wide.col))
    }

    pub fn range(&self, bytes: Range<usize>) -> Value {
        let [start, end] = [bytes.start, bytes.end].map(|byte| {
            let (line, character) = self.position(byte);
            json!({ "line": line, "character": character })
        });
        json!({ "start": start, "end": end })
    }

    pub fn location(&self, bytes: Range<usize>) -> Value {
        json!({ "uri": self.uri, "range": self.range(bytes) })
    }
}

/// By their addresses.
#[derive(Clone, Default)]
pub struct Documents(BTreeMap<String, Rc<Document>>);

impl Documents {
    pub fn set(&mut self, uri: &str, text: &str) {
        self.0.insert(uri.into(), Rc::new(Document::new(uri, text)));
    }

    pub fn close(&mut self, uri: &str) {
        self.0.remove(uri);
    }

    pub fn get(&self, uri: &str) -> Option<&Document> {
        self.0.get(uri).map(|document| &**document)
    }

    pub fn addresses(&self) -> impl Iterator<Item = String> {
        self.0.keys().cloned()
    }
}

/// A file that is open is read as it stands in the editor, saved or not.
impl Loader for Documents {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let is_at = |name: &str| self.identify(Path::new(name)).is_ok_and(|own| own == path);
        match self.0.values().find(|document| is_at(&document.name)) {
            // The mark beats `--encoding`, which is for files on disk.
            Some(document) => Ok(format!("\u{feff}{}", document.text).into_bytes()),
            None => Disk.read(path),
        }
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.identify(path)
    }
}
