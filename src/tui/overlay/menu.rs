//! A list of things to choose from. With a line to type in, it is the palette.

use std::cmp::Reverse;

use crossterm::event::{Event, KeyEvent};
use itertools::Itertools;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::tui::workspace::PaneId;

pub(crate) struct Entry<A> {
    pub(crate) name: String,
    pub(crate) about: String,
    /// The keys that do the same, if any.
    pub(crate) keys: String,
    /// Whether it is what is in use now.
    pub(crate) is_current: bool,
    /// The pane that gets the answer, if that is not the menu's own.
    pub(crate) pane: Option<PaneId>,
    pub(crate) answer: A,
}

impl<A> Entry<A> {
    pub(crate) fn new(name: impl Into<String>, about: impl Into<String>, answer: A) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            keys: String::new(),
            is_current: false,
            pane: None,
            answer,
        }
    }

    pub(crate) fn current_if(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }
}

pub(crate) struct Menu<A> {
    pub(crate) title: &'static str,
    /// Shown on the status line while the menu is open.
    pub(crate) note: String,
    pub(crate) entries: Vec<Entry<A>>,
    pub(crate) search: Option<Input>,
    /// Shown when nothing matches the search.
    pub(crate) if_none: &'static str,
    /// The entries that match the search, best first, and the cursor's place among them.
    pub(crate) shown: Vec<usize>,
    pub(crate) chosen: usize,
}

impl<A> Menu<A> {
    /// The cursor starts on the current entry.
    pub(crate) fn new(title: &'static str, entries: impl IntoIterator<Item = Entry<A>>) -> Self {
        let entries = entries.into_iter().collect_vec();
        let chosen = entries.iter().position(|entry| entry.is_current).unwrap_or(0);
        Self {
            title,
            note: String::new(),
            shown: (0..entries.len()).collect(),
            entries,
            search: None,
            if_none: "",
            chosen,
        }
    }

    pub(crate) fn noting(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub(crate) fn searchable(self, if_none: &'static str) -> Self {
        Self { search: Some(Input::default()), if_none, chosen: 0, ..self }
    }

    pub(crate) fn key(&mut self, key: KeyEvent) {
        let change = self.search.as_mut().and_then(|input| input.handle_event(&Event::Key(key)));
        if change.is_some_and(|change| change.value) {
            self.narrow();
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let Some(input) = &mut self.search else { return };
        for letter in text.chars().take(100).filter(|letter| !letter.is_control()) {
            input.handle(InputRequest::InsertChar(letter));
        }
        self.narrow();
    }

    /// Filters the entries by the typed text. A fuzzy match would find almost any sentence, so it
    /// applies only to names. Elsewhere each typed word must appear unbroken.
    fn narrow(&mut self) {
        let typed = self.search.as_ref().map_or("", Input::value);
        let [fuzzy, whole] = [AtomKind::Fuzzy, AtomKind::Substring]
            .map(|kind| Pattern::new(typed, CaseMatching::Ignore, Normalization::Smart, kind));
        let (mut matcher, mut letters) = (Matcher::new(Config::DEFAULT), Vec::new());
        let mut score = |pattern: &Pattern, text: &str| {
            pattern.score(Utf32Str::new(text, &mut letters), &mut matcher)
        };
        let scored = self.entries.iter().enumerate().filter_map(|(at, entry)| {
            let in_name = score(&fuzzy, &entry.name);
            let anywhere = score(&whole, &format!("{} {}", entry.name, entry.about));
            let words = entry.name.trim_start_matches(|c: char| !c.is_alphanumeric());
            let is_named = words.eq_ignore_ascii_case(typed.trim());
            Some((Reverse((is_named, in_name.max(anywhere)?, in_name)), at))
        });
        (self.shown, self.chosen) = (scored.sorted().map(|found| found.1).collect(), 0);
    }
}
