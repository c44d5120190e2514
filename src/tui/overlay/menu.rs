//! A list of things to choose from, which typing narrows. The palette and the help are menus too.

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
    /// The keys that do the same, or the name of the pane that it is for.
    pub(crate) keys: String,
    /// Whether it is what is in use now.
    pub(crate) is_current: bool,
    /// Whether it is for what is on the screen, among entries that lead elsewhere.
    pub(crate) is_near: bool,
    /// The pane that gets the answer, if that is not the menu's own.
    pub(crate) pane: Option<PaneId>,
    /// Which typed texts it is given, unless they start the name of some entry.
    pub(crate) takes: fn(&str) -> bool,
    pub(crate) answer: A,
}

impl<A> Entry<A> {
    pub(crate) fn new(name: impl Into<String>, about: impl Into<String>, answer: A) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            keys: String::new(),
            is_current: false,
            is_near: false,
            pane: None,
            takes: |_| false,
            answer,
        }
    }

    pub(crate) fn current_if(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// As small as its entries allow.
    Fitted,
    /// Large, under a line to type in.
    Search,
    /// Keys and names only, in as many columns as fit.
    Keys,
}

pub(crate) struct Menu<A> {
    pub(crate) layout: Layout,
    pub(crate) title: &'static str,
    /// Shown on the status line while the menu is open.
    pub(crate) note: String,
    pub(crate) entries: Vec<Entry<A>>,
    pub(crate) search: Input,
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
            layout: Layout::Fitted,
            search: Input::default(),
            if_none: "Nothing here matches.",
            chosen,
        }
    }

    /// The same menu with these entries at its top.
    pub(crate) fn after(self, first: Vec<Entry<A>>) -> Self {
        Self::new(self.title, first.into_iter().chain(self.entries)).noting(self.note)
    }

    pub(crate) fn noting(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub(crate) fn laid_out(self, layout: Layout, if_none: &'static str) -> Self {
        Self { layout, if_none, chosen: 0, ..self }
    }

    /// Its entries, named so that they can stand among those of other menus.
    pub(crate) fn titled_entries(self) -> impl Iterator<Item = Entry<A>> {
        self.entries.into_iter().map(move |entry| Entry {
            name: format!("{}: {}", self.title, entry.name),
            is_current: false,
            takes: |_| false,
            ..entry
        })
    }

    pub(crate) fn key(&mut self, key: KeyEvent) {
        let change = self.search.handle_event(&Event::Key(key));
        if change.is_some_and(|change| change.value) {
            self.narrow();
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        for letter in text.chars().take(100).filter(|letter| !letter.is_control()) {
            self.search.handle(InputRequest::InsertChar(letter));
        }
        self.narrow();
    }

    /// Filters the entries by the typed text. A fuzzy match would find almost any sentence, so it
    /// applies only to names. Elsewhere each typed word must appear unbroken.
    fn narrow(&mut self) {
        let typed = self.search.value();
        let [fuzzy, whole] = [AtomKind::Fuzzy, AtomKind::Substring]
            .map(|kind| Pattern::new(typed, CaseMatching::Ignore, Normalization::Smart, kind));
        let (mut matcher, mut letters) = (Matcher::new(Config::DEFAULT), Vec::new());
        let mut score = |pattern: &Pattern, text: &str| {
            pattern.score(Utf32Str::new(text, &mut letters), &mut matcher)
        };
        let scored = self.entries.iter().enumerate().filter_map(|(at, entry)| {
            let Entry { name, about, keys, .. } = entry;
            let (in_name, anywhere) =
                (score(&fuzzy, name), score(&whole, &format!("{name} {about} {keys}")));
            let words = name.trim_start_matches(|c: char| !c.is_alphanumeric());
            let is_named = words.eq_ignore_ascii_case(typed.trim());
            // Among equally good matches the earlier entry wins, as it is nearer to hand.
            let has_word = |text: &str| {
                text.split([' ', ',', ':']).any(|word| word.eq_ignore_ascii_case(typed.trim()))
            };
            let rank = (
                is_named && (entry.is_near || entry.pane.is_none()),
                entry.is_near && (has_word(name) || has_word(about)),
                is_named,
                has_word(name),
                score(&whole, name),
                anywhere,
                in_name.filter(|_| anywhere.is_none()),
            );
            in_name.or(anywhere).map(|_| (Reverse(rank), at))
        });
        (self.shown, self.chosen) = (scored.sorted().map(|found| found.1).collect(), 0);
        if let Some(at) = self.taker() {
            self.shown = vec![at];
        }
    }

    fn taker(&self) -> Option<usize> {
        let typed = self.search.value();
        let is_a_name = self.entries.iter().any(|entry| entry.name.starts_with(typed));
        self.entries.iter().position(|entry| !is_a_name && (entry.takes)(typed))
    }

    /// What has been typed, if an entry takes it.
    pub(crate) fn text(&self) -> Option<&str> {
        self.taker().map(|_| self.search.value())
    }
}
