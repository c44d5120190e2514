//! A line of text being typed, and a menu being chosen from. `A` is what is done with the answer.

use std::ops::Range;
use std::path::PathBuf;

use crossterm::event::{Event, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use crate::error::{Error, Result, fault};
use crate::query::typed::join_typed;

pub(super) struct Prompt<A> {
    pub(super) label: String,
    pub(super) hint: String,
    pub(super) input: Input,
    /// Whether results follow each keystroke.
    pub(super) live: bool,
    pub(super) answer: A,
    /// What is wrong with the text, and where if that is known.
    pub(super) fault: Option<(String, Option<Range<usize>>)>,
}

impl<A> Prompt<A> {
    pub(super) fn new(label: &str, hint: &str, answer: A) -> Self {
        Self {
            label: label.into(),
            hint: hint.into(),
            input: Input::default(),
            live: false,
            answer,
            fault: None,
        }
    }

    pub(super) fn holding(self, text: impl ToString) -> Self {
        Self { input: Input::new(text.to_string()), ..self }
    }

    pub(super) fn live(self) -> Self {
        Self { live: true, ..self }
    }

    /// Returns whether the text changed.
    pub(super) fn key(&mut self, key: KeyEvent) -> bool {
        self.input.handle_event(&Event::Key(key)).is_some_and(|change| change.value)
    }

    /// Inserts at the cursor. Several lines become one, with commas if they hold spaces.
    pub(super) fn paste(&mut self, text: &str) {
        let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let text = match lines.clone().nth(1) {
            Some(_) => join_typed(lines),
            None => text.trim_matches(['\r', '\n']).to_owned(),
        };
        let (old, cursor) = (self.input.value(), self.input.cursor());
        let at = old.char_indices().nth(cursor).map_or(old.len(), |(at, _)| at);
        self.input = Input::new([&old[..at], &text, &old[at..]].concat())
            .with_cursor(cursor + text.chars().count());
    }

    pub(super) fn blame(&mut self, error: &Error) {
        let span = match error {
            Error::At { text, span, .. } if text == self.input.value() => Some(span.clone()),
            _ => None,
        };
        self.fault = Some((error.to_string(), span));
    }
}

pub(super) struct Menu<A> {
    pub(super) title: &'static str,
    /// Each entry's name, its explanation, and what it does.
    pub(super) entries: Vec<(&'static str, &'static str, A)>,
    pub(super) chosen: usize,
}

impl<A> Menu<A> {
    pub(super) fn new(title: &'static str, entries: Vec<(&'static str, &'static str, A)>) -> Self {
        Self { title, entries, chosen: 0 }
    }
}

/// A typed file name as a shell would take it: `~/` for home, and quotes from a drag and drop.
pub(super) fn typed_path(text: &str) -> Result<PathBuf> {
    let text = text.trim();
    let text = ['\'', '"']
        .iter()
        .find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        _ if text.is_empty() || text == "-" => Err(Error::Input("type a file's name".into())),
        (Some(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(text.into()),
    }
}

/// A file's name, and the flags after it.
pub(super) fn split_flags(text: &str) -> (&str, &str) {
    text.split_at(text.find(" --").unwrap_or(text.len()))
}

/// A file's name, and the flags after it read as the command line reads them.
pub(super) fn path_and_flags<T: clap::Args>(text: &str) -> Result<(PathBuf, T)> {
    let (name, flags) = split_flags(text);
    let words = shlex::split(flags).ok_or_else(|| fault!("a quote is not closed"))?;
    let command = clap::Command::new("flags").no_binary_name(true).disable_help_flag(true);
    let found = T::augment_args(command).try_get_matches_from(words);
    let flags = found.and_then(|found| T::from_arg_matches(&found)).map_err(|error| {
        fault!("{}", error.to_string().lines().next().unwrap_or_default().replace("error: ", ""))
    });
    Ok((typed_path(name)?, flags?))
}
