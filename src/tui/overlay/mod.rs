//! What lies over the panes: prompts, menus and tables. They form a stack, and the top
//! one gets the keys. Throughout, `A` is the callback that gets the answer.

mod menu;
mod prompt;
mod table;

pub(super) use self::menu::{Entry, Layout, Menu};
pub(super) use self::prompt::{Prompt, Typing};
pub(super) use self::table::TableView;
use super::commands::Scope;
use super::workspace::PaneId;

pub(super) enum Overlay<A> {
    Prompt(Prompt<A>),
    Menu(Menu<A>),
    Table(Box<TableView<A>>),
}

pub(super) struct Layer<A> {
    /// The pane that gets its answer.
    pub(super) pane: PaneId,
    pub(super) overlay: Overlay<A>,
}

impl<A> Layer<A> {
    pub(super) fn is_prompt(&self) -> bool {
        matches!(self.overlay, Overlay::Prompt(_))
    }
}

impl<A> Overlay<A> {
    pub(super) fn scopes(&self) -> Vec<Scope> {
        match self {
            Self::Prompt(Prompt { typing: Typing::FileName, .. }) => {
                vec![Scope::Typing, Scope::FileName]
            }
            Self::Prompt(_) => vec![Scope::Typing],
            Self::Menu(_) => vec![Scope::Menu],
            Self::Table(_) => vec![Scope::Table],
        }
    }
}

impl<A> From<Prompt<A>> for Overlay<A> {
    fn from(prompt: Prompt<A>) -> Self {
        Self::Prompt(prompt)
    }
}

impl<A> From<Menu<A>> for Overlay<A> {
    fn from(menu: Menu<A>) -> Self {
        Self::Menu(menu)
    }
}
