//! A table that is being opened, with a cursor on one of its columns or settings.

use crate::preview::{Preview, TableSetting};
use crate::ring::around;

pub(crate) struct TableView<A> {
    pub(crate) preview: Preview,
    pub(crate) column: usize,
    /// The setting that the cursor is on, if it has left the columns.
    pub(crate) setting: Option<TableSetting>,
    /// Whether the draft has changed since the table was last read.
    pub(crate) is_stale: bool,
    pub(crate) accept: A,
}

impl<A> TableView<A> {
    pub(crate) fn new(preview: Preview, accept: A) -> Self {
        Self { setting: preview.setting_at_fault(), preview, column: 0, is_stale: false, accept }
    }

    /// The settings that apply, and the place among them of the one that the cursor is on.
    fn settings(&self) -> (Vec<TableSetting>, Option<usize>) {
        let all: Vec<_> = self.preview.settings().into_iter().map(|setting| setting.0).collect();
        let at = all.iter().position(|&setting| Some(setting) == self.setting);
        (all, at)
    }

    /// Moves along the columns and then the settings, as if they stood in one ring.
    pub(crate) fn go(&mut self, by: isize) {
        let ((settings, at), width) = (self.settings(), self.preview.roles.len());
        let place = around(at.map_or(self.column, |at| width + at), by, width + settings.len());
        self.setting = place.checked_sub(width).and_then(|at| settings.get(at).copied());
        self.column = if self.setting.is_none() { place } else { self.column };
    }

    /// Moves to the next setting, and after the last back to the columns.
    pub(crate) fn go_to_next_setting(&mut self) {
        let (settings, at) = self.settings();
        self.setting = settings.get(at.map_or(0, |at| at + 1)).copied();
    }

    /// Changes what the cursor is on.
    pub(crate) fn change(&mut self, by: isize) {
        match self.setting {
            Some(setting) => self.preview.turn(setting, by),
            None => self.preview.change_role(self.column, by),
        }
        self.is_stale = true;
    }

    /// Takes the table as it has been read again.
    pub(crate) fn show(&mut self, preview: Preview) {
        (self.preview, self.is_stale) = (preview, false);
        self.column = self.column.min(self.preview.roles.len().saturating_sub(1));
        self.setting = self.settings().1.and(self.setting);
    }
}
