//! `--help`, and what is said of a wrong call, in either language.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

use super::arguments::Arguments;
use crate::base::Error;
use crate::text::{Complaint, Joint, Lang, Message, msg};

/// The command with all its help, which a call that is right has no need of.
pub fn described(lang: Lang) -> Command {
    let mut command = Arguments::definition().after_help(msg!("usage-first-steps").say(lang));
    // This adds clap's own `--help`, `--version` and `help`, so that they are worded too.
    command.build();
    describe(command, lang)
}

fn describe(command: Command, lang: Lang) -> Command {
    let name = command.get_name().to_owned();
    let heading = command.get_styles().get_usage();
    let usage = format!("{heading}{}:{heading:#}", msg!("usage-heading").say(lang));
    command
        .about(about(&name).say(lang))
        .help_template(format!(
            "{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .subcommand_help_heading(msg!("usage-commands").say(lang))
        .mut_args(|argument| describe_argument(argument, &name, lang))
        .mut_subcommands(|command| describe(command, lang))
}

fn about(command: &str) -> Message {
    match command {
        "wolf" => msg!("usage-wolf"),
        "test" => msg!("usage-test"),
        "check" => msg!("usage-check"),
        "lsp" => msg!("usage-lsp"),
        "share" => msg!("usage-share"),
        "examples" => msg!("usage-examples"),
        "completions" => msg!("usage-completions"),
        "help" => msg!("usage-help-command"),
        _ => Message::default(),
    }
}

fn purpose(command: &str, argument: &str) -> Message {
    match (command, argument) {
        (_, "files") => msg!("usage-files"),
        (_, "eval") => msg!("usage-eval"),
        (_, "interactive") => msg!("usage-interactive"),
        ("lsp", "stdio") => msg!("usage-lsp-stdio"),
        ("test" | "check", "paths") => msg!("usage-test-paths"),
        ("share", "file") => msg!("usage-share-file"),
        ("examples", "name") => msg!("usage-examples-name"),
        ("examples", "source") => msg!("usage-examples-source"),
        ("completions", "shell") => msg!("usage-completions-shell"),
        (_, "output") => msg!("usage-output"),
        (_, "format") => msg!("usage-format"),
        (_, "lang") => msg!("usage-lang"),
        (_, "encoding") => msg!("usage-encoding"),
        (_, "color") => msg!("usage-color"),
        (_, "depth") => msg!("usage-depth"),
        (_, "effort") => msg!("usage-effort"),
        (_, "seed") => msg!("usage-seed"),
        (_, "time_limit") => msg!("usage-time-limit"),
        (_, "max_memory") => msg!("usage-max-memory"),
        (_, "help") => msg!("usage-help"),
        (_, "version") => msg!("usage-version"),
        _ => Message::default(),
    }
}

fn describe_argument(argument: Arg, command: &str, lang: Lang) -> Arg {
    let mut help = purpose(command, argument.get_id().as_str());
    let heading =
        if argument.is_positional() { msg!("usage-arguments") } else { msg!("usage-options") };
    let takes_values = argument.get_action().takes_values();
    if let ([default], true) = (argument.get_default_values(), takes_values) {
        help = msg!("usage-with-default", help = help, default = &*default.to_string_lossy());
    }
    let values =
        Vec::from_iter(argument.get_possible_values().iter().map(|it| it.get_name().to_owned()));
    if takes_values && !values.is_empty() {
        help = msg!("usage-with-values", help = help, values = values.join(", "));
    }
    let argument = argument.help(help.say(lang)).help_heading(heading.say(lang));
    if takes_values {
        argument.hide_default_value(true).hide_possible_values(true)
    } else {
        argument
    }
}

/// A wrong call as one of wolf's errors, for the languages that clap does not speak.
pub fn refusal(error: &clap::Error) -> Error {
    let words = |kind| match error.get(kind) {
        Some(ContextValue::String(word)) => vec![word.clone()],
        Some(ContextValue::Strings(words)) => words.clone(),
        _ => Vec::new(),
    };
    let listed = |kind| Message::list(Joint::Comma, words(kind).iter().map(Message::verbatim));
    let (argument, value) = (listed(ContextKind::InvalidArg), listed(ContextKind::InvalidValue));
    let fact = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => {
            msg!("call-lacks-value", argument = argument)
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            msg!("call-invalid-value", argument = argument, value = value)
        }
        ErrorKind::UnknownArgument => msg!("call-unknown-argument", argument = argument),
        ErrorKind::InvalidSubcommand => {
            msg!("call-unknown-argument", argument = listed(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => msg!("call-lacks-argument", argument = argument),
        ErrorKind::ArgumentConflict => msg!("call-repeats-argument", argument = argument),
        _ => msg!("call-unreadable"),
    };
    let suggestions =
        [ContextKind::SuggestedArg, ContextKind::SuggestedValue, ContextKind::SuggestedSubcommand];
    let values = listed(ContextKind::ValidValue);
    let hint = if let Some(Complaint(why)) = error.source().and_then(|why| why.downcast_ref()) {
        why.clone()
    } else if let Some(word) = suggestions.into_iter().flat_map(words).next() {
        msg!("did-you-mean", word = word)
    } else if !values.is_empty() {
        msg!("call-possible-values", values = values)
    } else {
        msg!("call-try-help")
    };
    Error::mistake(fact).with_hint(hint)
}

#[cfg(test)]
mod tests {
    use clap::Command;

    use super::{about, described, purpose};
    use crate::text::Lang;

    #[test]
    fn every_command_and_argument_is_described() {
        fn check(command: &Command) {
            let name = command.get_name();
            assert!(!about(name).is_empty(), "{name}");
            for argument in command.get_arguments().filter(|_| name != "help") {
                assert!(!purpose(name, argument.get_id().as_str()).is_empty(), "{name} {argument}");
            }
            command.get_subcommands().for_each(check);
        }
        check(&described(Lang::Ja));
    }
}
