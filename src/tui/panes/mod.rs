//! The four panes, and what each has derived from the workspace.

mod counting;
mod dobble;
mod hand;
mod history;
mod items;
mod lottery;
mod lotto;

pub(super) use self::dobble::DobblePane;
pub(super) use self::hand::HandPane;
pub(super) use self::items::ItemsPane;
pub(super) use self::lotto::LottoPane;
use super::form::HasForm;
use super::pane::{General, View};
use super::sharing::format_name;
use super::theme::Theme;
use super::workspace::{PaneId, Workspace};

/// A pane has no rows until it is first synced, which keeps the first frame quick.
#[derive(Default)]
pub(super) struct Panes {
    pub(super) general: General,
    hand: hand::HandLists,
    items: items::ItemLists,
    lottery: lottery::LotteryLists,
    lotto: lotto::LottoLists,
    dobble: dobble::DobbleLists,
}

impl Panes {
    pub(super) fn new(theme: Theme) -> Self {
        let mut panes = Self::default();
        panes.dobble.has_emoji = !theme.ascii;
        panes
    }

    /// Lends a pane its part of the workspace.
    pub(super) fn lend<'a>(
        &'a mut self,
        pane: PaneId,
        workspace: &'a mut Workspace,
    ) -> Box<dyn HasForm + 'a> {
        let Workspace { copying, hand, items, lottery, lotto, dobble, places: at, .. } = workspace;
        let general = General { copying: format_name(copying), ..self.general };
        match pane {
            PaneId::Hand => Box::new(View {
                state: hand,
                place: &mut at.hand,
                derived: &mut self.hand,
                general,
            }),
            PaneId::Items => Box::new(View {
                state: items,
                place: &mut at.items,
                derived: &mut self.items,
                general,
            }),
            PaneId::Lottery => Box::new(View {
                state: lottery,
                place: &mut at.lottery,
                derived: &mut self.lottery,
                general,
            }),
            PaneId::Lotto => Box::new(View {
                state: lotto,
                place: &mut at.lotto,
                derived: &mut self.lotto,
                general,
            }),
            PaneId::Dobble => Box::new(View {
                state: dobble,
                place: &mut at.dobble,
                derived: &mut self.dobble,
                general,
            }),
        }
    }
}
