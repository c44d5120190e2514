//! The choices about a table that has not been accepted yet.

use jiff::civil::Date;

use super::roles::{Purpose, Role};
use crate::digits::Digits;
use crate::read::draws::Hints;
use crate::read::input::Input;
use crate::read::items::TableColumns;
use crate::read::lotto::{Balls, Drums};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lotto {
    pub(crate) drums: Drums,
    /// The extra balls of a ticket that has none.
    pub(crate) usual: Balls,
    /// The first draw with these balls.
    pub(crate) since: Option<Date>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub(crate) from: Input,
    pub(crate) purpose: Purpose,
    /// The purposes that the person can choose among.
    pub(super) purposes: &'static [Purpose],
    pub(crate) hints: Hints,
    pub(crate) columns: TableColumns,
    /// The length of the game on the screen.
    pub(crate) game: Option<Digits>,
    /// The game, if it has balls.
    pub(crate) lotto: Option<Lotto>,
    /// Each column's role, once the person has changed one.
    pub(super) roles: Option<Vec<Role>>,
    pub(super) guessed_dates: Vec<usize>,
}

impl Draft {
    pub(crate) fn new(from: Input, purpose: Purpose) -> Self {
        let (purposes, hints, columns, game, lotto, roles, guessed_dates) = Default::default();
        Self { from, purpose, purposes, hints, columns, game, lotto, roles, guessed_dates }
    }

    pub(crate) fn or_else(self, purposes: &'static [Purpose]) -> Self {
        Self { purposes, ..self }
    }

    /// Goes back to guessing the columns, as for another sheet.
    pub(super) fn forget_roles(&mut self) {
        (self.roles, self.from.how.columns, self.hints.date_columns) = (None, None, None);
        (self.from.how.faces, self.columns) = Default::default();
    }
}
