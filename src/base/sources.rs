//! The texts that spans point into.

use std::rc::Rc;

use super::SourceId;

/// Every file and REPL entry read so far, each as it was typed.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

#[derive(Clone, Debug)]
struct Source {
    name: Rc<str>,
    text: Rc<str>,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: &str) -> SourceId {
        self.0.push(Source { name: name.into(), text: text.into() });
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

    /// Ids start at 1, which leaves the default id to the library that is compiled in.
    fn get(&self, id: SourceId) -> Option<&Source> {
        self.0.get((id.0 as usize).checked_sub(1)?)
    }
}
