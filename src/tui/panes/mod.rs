//! The three screens. Hand and Subsets share the first, because each key in one changes the other.

mod dobble;
mod lottery;
mod table;

use std::cell::OnceCell;
use std::ops::{Index, IndexMut};

use self::dobble::Dobble;
use self::lottery::Lottery;
use self::table::Table;
use super::pane::Pane;
use super::theme::Theme;
use crate::error::Result;
use crate::query::Query;

/// Each is made when it is first looked at, which keeps the first frame quick.
pub(super) struct Screens {
    made: [OnceCell<Box<dyn Pane>>; 3],
    theme: Theme,
}

/// The screen that one of the four panes is on.
pub(super) fn screen_of(pane: usize) -> usize {
    pane.saturating_sub(1)
}

impl Screens {
    /// Also gives the pane that shows `query`.
    pub(super) fn open(query: Option<Query>, theme: Theme) -> Result<(Self, usize)> {
        let (screen, pane): (Box<dyn Pane>, _) = match query {
            None => (Box::new(Table::new()?), 0),
            Some(Query::Items(query)) => (Box::new(Table::of_items(query)?), 1),
            Some(Query::Cards(query)) => (Box::new(Table::of_cards(query)?), 1),
            Some(Query::Lottery(query)) => (Box::new(Lottery::of(query)), 2),
            Some(Query::Deck(query)) => (Box::new(Dobble::of(query, false, theme)?), 3),
            Some(Query::Search(query)) => (Box::new(Dobble::of(query, true, theme)?), 3),
        };
        let mut screens = Self { made: Default::default(), theme };
        screens.made[screen_of(pane)] = screen.into();
        Ok((screens, pane))
    }
}

impl Index<usize> for Screens {
    type Output = Box<dyn Pane>;

    fn index(&self, screen: usize) -> &Box<dyn Pane> {
        self.made[screen].get_or_init(|| match screen {
            0 => Box::new(Table::new().expect("the opening hand is valid")),
            1 => Box::new(Lottery::new()),
            _ => Box::new(Dobble::new(self.theme).expect("the opening deck is valid")),
        })
    }
}

impl IndexMut<usize> for Screens {
    fn index_mut(&mut self, screen: usize) -> &mut Box<dyn Pane> {
        let _ = &self[screen];
        self.made[screen].get_mut().expect("it has just been made")
    }
}
