//! A line of text being typed.

use std::ops::Range;

use crossterm::event::{Event, KeyEvent};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use crate::error::{Error, Result, bail};
use crate::flags::{Reader, error_text};
use crate::read::typed::join_typed;

/// A longer line is slow to edit.
const MAX_BYTES: usize = 1 << 20;

/// When the text that is typed takes effect.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Typing {
    AtEachKey,
    AtEnter,
    /// At Enter, and Tab completes it.
    FileName,
}

#[derive(Clone)]
pub(crate) struct Prompt<A> {
    pub(crate) label: String,
    pub(crate) hint: String,
    pub(crate) input: Input,
    /// Whether the whole text is selected, so that typing replaces it.
    pub(crate) is_selected: bool,
    /// Whether the text has changed since the prompt opened.
    pub(crate) is_edited: bool,
    pub(crate) typing: Typing,
    pub(crate) answer: A,
    /// What is wrong with the text, and where if that is known.
    pub(crate) fault: Option<(String, Option<Range<usize>>)>,
    /// The file names that the text could go on to.
    pub(crate) matches: Option<String>,
    /// How many entries back the text was recalled from, and what was typed before that.
    recalled: Option<(usize, String)>,
    /// Turns a paste of several lines into one line. With None, the lines are simply joined.
    one_line: Option<fn(&str) -> Result<String>>,
}

impl<A> Prompt<A> {
    pub(crate) fn new(label: &str, hint: &str, answer: A) -> Self {
        Self {
            label: label.into(),
            hint: hint.into(),
            input: Input::default(),
            is_selected: false,
            is_edited: false,
            typing: Typing::AtEnter,
            answer,
            fault: None,
            matches: None,
            recalled: None,
            one_line: None,
        }
    }

    /// Starts with the old text, selected.
    pub(crate) fn prefilled(self, text: impl ToString) -> Self {
        let text = text.to_string();
        if text.len() > MAX_BYTES {
            let hint = "what is there is too long to edit: typing replaces it, and Esc keeps it";
            return Self { hint: hint.into(), ..self };
        }
        Self { is_selected: !text.is_empty(), input: Input::new(text), ..self }
    }

    /// Starts with a new text, which Enter takes as it stands.
    pub(crate) fn proposing(self, text: &str) -> Self {
        Self { is_edited: true, ..self.prefilled(text) }
    }

    pub(crate) fn joining_lines_with(self, one_line: fn(&str) -> Result<String>) -> Self {
        Self { one_line: Some(one_line), ..self }
    }

    pub(crate) fn live(self) -> Self {
        Self { typing: Typing::AtEachKey, ..self }
    }

    pub(crate) fn is_live(&self) -> bool {
        self.typing == Typing::AtEachKey
    }

    pub(crate) fn for_a_file(self) -> Self {
        Self { typing: Typing::FileName, ..self }
    }

    pub(crate) fn text(&self) -> &str {
        self.input.value()
    }

    pub(crate) fn set_text(&mut self, text: String) {
        (self.input, self.is_selected) = (Input::new(text), false);
        self.note_change();
    }

    fn note_change(&mut self) {
        (self.is_edited, self.fault, self.matches) = (true, None, None);
    }

    /// Returns whether the text changed.
    pub(crate) fn key(&mut self, key: KeyEvent) -> bool {
        use InputRequest::*;
        let Some(mut request) = to_input_request(&Event::Key(key)) else { return false };
        if std::mem::take(&mut self.is_selected) {
            match request {
                InsertChar(_) => self.input.reset(),
                DeletePrevChar | DeleteNextChar => request = DeleteLine,
                GoToPrevChar => request = GoToStart,
                _ => {}
            }
        }
        let changed = self.input.handle(request).is_some_and(|change| change.value);
        if changed {
            self.note_change();
        }
        changed
    }

    /// Inserts at the cursor. Several lines become one, with commas if they hold spaces.
    pub(crate) fn paste(&mut self, text: &str) -> Result<()> {
        if text.len() + self.text().len() * usize::from(!self.is_selected) > MAX_BYTES {
            bail!("that is too long for a line: press Esc, then paste it again");
        }
        let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let text = match (lines.clone().nth(1), self.one_line) {
            (Some(_), Some(one_line)) => one_line(text)?,
            (Some(_), None) => join_typed(lines),
            (None, _) => text.trim_matches(['\r', '\n']).to_owned(),
        };
        if std::mem::take(&mut self.is_selected) {
            self.input.reset();
        }
        let (old, cursor) = (self.input.value(), self.input.cursor());
        let at = old.char_indices().nth(cursor).map_or(old.len(), |(at, _)| at);
        self.input = Input::new([&old[..at], &text, &old[at..]].concat())
            .with_cursor(cursor + text.chars().count());
        self.note_change();
        Ok(())
    }

    /// Goes an entry back through `earlier`, which has the newest last, or forward again as far
    /// as what was typed. Returns whether the text changed.
    pub(crate) fn recall(&mut self, earlier: &[String], back: bool) -> bool {
        let (steps, typed) = self.recalled.take().unwrap_or_else(|| (0, self.text().to_owned()));
        let mut others = earlier.iter().rev().filter(|entry| **entry != typed);
        let steps =
            if back { (steps + 1).min(others.clone().count()) } else { steps.saturating_sub(1) };
        let text =
            steps.checked_sub(1).and_then(|skipped| others.nth(skipped)).unwrap_or(&typed).clone();
        (self.recalled, self.is_selected) = ((steps > 0).then_some((steps, typed)), false);
        let changed = text != self.text();
        if changed {
            self.set_text(text);
        }
        changed
    }

    pub(crate) fn blame(&mut self, error: &Error) {
        let span = match error {
            Error::At { text, span, .. } if text == self.input.value() => Some(span.clone()),
            _ => None,
        };
        (self.fault, self.is_selected) = (Some((error_text(error, Reader::Screen), span)), false);
    }
}
