//! The texts that spans point into.

use std::cell::OnceCell;
use std::rc::Rc;

use super::SourceId;

pub const LINE_ENDINGS: [char; 7] = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];

/// Every file and REPL entry read so far, each as it was typed.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

#[derive(Clone, Debug)]
struct Source {
    name: Rc<str>,
    text: Rc<str>,
    line_starts: OnceCell<Vec<u32>>,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: &str) -> SourceId {
        self.0.push(Source { name: name.into(), text: text.into(), line_starts: OnceCell::new() });
        SourceId(self.0.len() as u32)
    }

    /// Empty for an id from elsewhere, such as the default one.
    pub fn name(&self, id: SourceId) -> &str {
        self.get(id).map_or("", |source| &source.name)
    }

    /// Empty for an id from elsewhere, such as the default one.
    pub fn text(&self, id: SourceId) -> &str {
        self.get(id).map_or("", |source| &source.text)
    }

    /// The byte at which each line starts. It is kept, as one source may have thousands of errors.
    pub fn line_starts(&self, id: SourceId) -> &[u32] {
        let Some(Source { text, line_starts, .. }) = self.get(id) else { return &[0] };
        line_starts.get_or_init(|| {
            let endings = text.match_indices(LINE_ENDINGS);
            let whole = endings.filter(|&(at, _)| !text[at..].starts_with("\r\n"));
            [0].into_iter().chain(whole.map(|(at, ending)| (at + ending.len()) as u32)).collect()
        })
    }

    /// Ids start at 1, which leaves the default id to the library that is compiled in.
    fn get(&self, id: SourceId) -> Option<&Source> {
        self.0.get((id.0 as usize).checked_sub(1)?)
    }
}
