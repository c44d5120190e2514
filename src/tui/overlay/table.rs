//! A table that is being opened, with a cursor on one of its columns or settings.

use crate::query::preview::{Knob, Preview};

pub(crate) struct TableView<A> {
    pub(crate) preview: Preview,
    pub(crate) column: usize,
    /// The setting that the cursor is on, if it has left the columns.
    pub(crate) knob: Option<Knob>,
    /// Whether the draft has changed since the table was last read.
    pub(crate) is_stale: bool,
    pub(crate) accept: A,
}

impl<A> TableView<A> {
    pub(crate) fn new(preview: Preview, accept: A) -> Self {
        let mut view = Self { preview, column: 0, knob: None, is_stale: false, accept };
        view.knob = view.preview.knob_at_fault();
        view
    }

    fn knobs(&self) -> Vec<Knob> {
        self.preview.knobs().into_iter().map(|knob| knob.0).collect()
    }

    /// Moves along the columns and then the settings, as if they stood in one ring.
    pub(crate) fn go(&mut self, by: isize) {
        let (knobs, width) = (self.knobs(), self.preview.roles.len());
        let place = knobs
            .iter()
            .position(|&knob| Some(knob) == self.knob)
            .map_or(self.column, |at| width + at);
        let place = crate::ring::around(place, by, width + knobs.len());
        self.knob = place.checked_sub(width).and_then(|at| knobs.get(at).copied());
        self.column = if self.knob.is_none() { place } else { self.column };
    }

    /// Moves to the next setting, and after the last back to the columns.
    pub(crate) fn go_to_next_setting(&mut self) {
        let knobs = self.knobs();
        let next = knobs.iter().position(|&knob| Some(knob) == self.knob).map_or(0, |at| at + 1);
        self.knob = knobs.get(next).copied();
    }

    /// Changes what the cursor is on.
    pub(crate) fn change(&mut self, by: isize) {
        match self.knob {
            Some(knob) => self.preview.turn(knob, by),
            None => self.preview.change_role(self.column, by),
        }
        self.is_stale = true;
    }

    /// Takes the table as it has been read again.
    pub(crate) fn show(&mut self, preview: Preview) {
        (self.preview, self.is_stale) = (preview, false);
        self.column = self.column.min(self.preview.roles.len().saturating_sub(1));
        self.knob = self.knob.filter(|knob| self.knobs().contains(knob));
    }
}
