//! The panes, and which of them each tab shows.

mod dobble;
mod hand;
mod items;
mod lottery;
mod rules;

use std::ops::{Index, IndexMut};

use self::dobble::DobblePane;
use self::hand::HandPane;
use self::items::ItemsPane;
use self::lottery::LotteryPane;
use super::pane::Pane;
use super::theme::Theme;
use super::workspace::{PaneId, Tab};

/// A pane has no rows until it is first synced, which keeps the first frame quick.
pub(super) struct Panes {
    hand: HandPane,
    pub(super) items: ItemsPane,
    lottery: LotteryPane,
    pub(super) dobble: DobblePane,
}

impl Panes {
    pub(super) fn new(theme: Theme) -> Self {
        let (hand, items, lottery) = Default::default();
        Self { hand, items, lottery, dobble: DobblePane::new(!theme.ascii) }
    }

    pub(super) fn on(&self, tab: Tab) -> PaneId {
        match tab {
            Tab::Subsets if self.items.has_items() => PaneId::Items,
            Tab::Hand | Tab::Subsets => PaneId::Hand,
            Tab::Lottery => PaneId::Lottery,
            Tab::Dobble => PaneId::Dobble,
        }
    }
}

impl Index<PaneId> for Panes {
    type Output = dyn Pane;

    fn index(&self, pane: PaneId) -> &Self::Output {
        match pane {
            PaneId::Hand => &self.hand,
            PaneId::Items => &self.items,
            PaneId::Lottery => &self.lottery,
            PaneId::Dobble => &self.dobble,
        }
    }
}

impl IndexMut<PaneId> for Panes {
    fn index_mut(&mut self, pane: PaneId) -> &mut Self::Output {
        match pane {
            PaneId::Hand => &mut self.hand,
            PaneId::Items => &mut self.items,
            PaneId::Lottery => &mut self.lottery,
            PaneId::Dobble => &mut self.dobble,
        }
    }
}
