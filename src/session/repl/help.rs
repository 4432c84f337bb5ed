//! `:help`, from the topics in `help.txt`.
//!
//! A topic there is a line `== names`, then its text, then its example with `> ` before each line.
//! Names after a `|` find the topic but are no words of the language.

use crate::base::{Error, Result, nearest};
use crate::session::imports::quoted;

const HELP: &str = include_str!("help.txt");

pub struct Topic {
    heading: &'static str,
    body: &'static str,
}

impl Topic {
    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.heading.split_whitespace().filter(|&name| name != "|")
    }

    /// The description, then the example as it would be typed.
    pub fn text(&self) -> String {
        let (description, example) =
            self.body.split_at(self.body.find("\n> ").map_or(self.body.len(), |at| at + 1));
        [description.trim_end(), example.trim_end()].join("\n\n").trim_end().to_owned() + "\n"
    }

    pub fn example(&self) -> String {
        self.body.lines().filter_map(|line| line.strip_prefix("> ")).collect::<Vec<_>>().join("\n")
    }
}

fn topics() -> impl Iterator<Item = Topic> {
    HELP.split("\n== ")
        .skip(1)
        .filter_map(|topic| topic.split_once('\n'))
        .map(|(heading, body)| Topic { heading, body })
}

pub fn overview() -> String {
    HELP.split("\n== ").next().unwrap_or_default().to_owned()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    topics().flat_map(|topic| topic.names())
}

pub fn names_in_scripts() -> impl Iterator<Item = &'static str> {
    topics().flat_map(|topic| topic.heading.split_whitespace().take_while(|&name| name != "|"))
}

pub fn find(typed: &str) -> Result<Topic> {
    let name = typed.trim_start_matches(':').trim_end_matches("()");
    let spellings = [name, name.trim_start_matches('.')];
    spellings
        .iter()
        .find_map(|&name| topics().find(|topic| topic.names().any(|known| known == name)))
        .ok_or_else(|| {
            let hint = match nearest(name, names()) {
                Some(near) => format!("did you mean `:help {near}`?"),
                None => "`:help` alone lists the topics".to_owned(),
            };
            Error::mistake(format!("there is no help on {}", quoted(name))).with_hint(hint)
        })
}

#[cfg(test)]
mod tests {
    use super::{find, names, topics};
    use crate::session::repl::command;
    use crate::session::{Options, Output, Session};
    use crate::syntax;

    #[test]
    fn every_name_has_one_topic() {
        let library = Options::default().interpreter().names();
        let wanted = syntax::keywords().chain(command::NAMES).map(String::from).chain(library);
        assert_eq!(wanted.filter(|name| find(name).is_err()).collect::<Vec<_>>(), [""; 0]);
        let repeated = |name: &&str| names().filter(|other| other == name).count() > 1;
        assert_eq!(names().filter(repeated).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn every_example_answers_with_no_diagnostic() {
        let mut faults = Vec::new();
        for topic in topics().filter(|topic| {
            !topic.names().any(|name| name == "use" || command::NAMES.contains(&name))
        }) {
            let mut answers = 0;
            Session::new(Options::default()).run(topic.heading, &topic.example(), &mut |output| {
                match output {
                    Output::Answer(_) => answers += 1,
                    Output::Diagnostic(diagnostic) => faults.push(diagnostic.to_string()),
                }
            });
            if answers == 0 {
                faults.push(format!("{}: no answer", topic.heading));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
