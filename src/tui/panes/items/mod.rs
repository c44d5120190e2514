//! The pane for a person's own items, which takes the Subsets tab while there are any. The
//! question is on the left, and its rows are on the right.

mod draw;
mod edit;
mod form;
mod misfit;
mod wheel;
mod wheel_view;

use std::path::PathBuf;

use ratatui::layout::Rect;

use self::misfit::Misfit;
use super::rules::{self, Counting, HasRules};
use crate::error::{Error, Result};
use crate::query::Input;
use crate::query::items::{ItemRows, ItemSet, Items, ItemsSpec, RuleSpec};
use crate::query::order::Order;
use crate::tui::commands::{Command, Scope};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Menu;
use crate::tui::pane::{Answer, Ctx, Pane, menu_of};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{ItemLine, ItemsState, PaneId, Workspace};

const SLOT: JobSlot = JobSlot::List(PaneId::Items);
/// New items start in rows as long as the demo's subsets.
const FIRST_SIZE: usize = 3;

pub(in crate::tui) struct ItemsPane {
    /// It means nothing unless `has_items`.
    spec: ItemsSpec,
    has_items: bool,
    order: Order,
    /// The cursor's line of the question, unless the cursor is in the rows.
    line: Option<ItemLine>,
    list: ListView,
    counting: Counting,
    misfit: Misfit,
    searching: bool,
    /// While searching, the wheel with the effort that it has had so far.
    searched: Option<ItemsSpec>,
}

impl Default for ItemsPane {
    fn default() -> Self {
        Self {
            spec: no_items(),
            has_items: false,
            order: Order::default(),
            line: None,
            list: ListView::default(),
            counting: Counting::new(PaneId::Items),
            misfit: Misfit::default(),
            searching: false,
            searched: None,
        }
    }
}

fn no_items() -> ItemsSpec {
    ItemsSpec::choose(FIRST_SIZE, ItemSet::Chars(String::new()))
}

impl ItemsPane {
    pub(super) fn has_items(&self) -> bool {
        self.has_items
    }

    fn state(&self) -> ItemsState {
        let spec = self.has_items.then(|| self.spec.clone());
        ItemsState {
            spec,
            order: self.order,
            place: self.list.place(),
            line: self.line,
            searching: self.searching,
        }
    }

    /// While a job makes the new rows, these are the old ones.
    fn rows(&self) -> Option<&ItemRows> {
        self.list.rows_as()
    }

    fn items(&self) -> Option<&Items> {
        self.rows().map(ItemRows::items).or(self.misfit.items.as_deref())
    }
}

impl HasRules for ItemsPane {
    fn rules(&mut self) -> &mut Vec<RuleSpec> {
        &mut self.spec.rules
    }

    fn take_rule(&mut self, at: usize) -> Result<()> {
        self.line = Some(ItemLine::Rule(at));
        Ok(())
    }

    fn counting(&mut self) -> (&mut Counting, &mut ListView) {
        (&mut self.counting, &mut self.list)
    }
}

impl Pane for ItemsPane {
    fn save(&self, workspace: &mut Workspace) {
        workspace.items = self.state();
    }

    fn restore(&mut self, workspace: &Workspace) {
        let ItemsState { spec, order, place, line, searching } = &workspace.items;
        (self.spec, self.has_items) = (spec.clone().unwrap_or_else(no_items), spec.is_some());
        (self.order, self.line, self.searching) = (*order, *line, *searching);
        self.list.restore(place);
        self.keep_cursor_in_form();
        if !self.has_items {
            self.list.clear();
        }
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        self.keep_cursor_in_form();
        self.note_search(ctx);
        let state = self.state();
        let wanted = ItemsState { spec: self.searched.clone().or(state.spec), ..state }.list();
        ctx.follow(SLOT, &mut self.list, wanted)?;
        self.search_on(ctx);
        ctx.add_notes(&self.list.take_new_notes());
        rules::follow(self, ctx);
        if !ctx.awaits_list(PaneId::Items) {
            self.misfit = Misfit::default();
        }
        Ok(())
    }

    fn show_fault(&mut self, error: &Error, ctx: &mut Ctx) {
        self.list.clear();
        self.counting.stop(ctx);
        self.misfit = self.misfit(error, ctx);
    }

    fn scopes(&self) -> Vec<Scope> {
        let line = self.line.map(|line| match line {
            ItemLine::Rule(_) => Scope::Rule,
            _ => Scope::Question,
        });
        let rest = [Scope::Items, Scope::List, Scope::Playing, Scope::Sharing, Scope::Everywhere];
        line.into_iter().chain(self.is_wheel().then_some(Scope::Wheel)).chain(rest).collect()
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if command != Command::Back {
            self.counting.retry(&ctx.jobs);
        }
        self.line.take_if(|_| command.is_about_rows());
        Ok(self.in_form(command, ctx)?
            || self.on_wheel(command, ctx)?
            || self.on_either_side(command, ctx)?)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        self.line = match click {
            Click::Cell(_, line) => self.lines().get(line).copied(),
            _ => None,
        };
        let is_rule = matches!(self.line, Some(ItemLine::Rule(_)));
        self.in_form(if is_rule { Command::SwitchRule } else { Command::EditLine }, ctx)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        match self.is_like_tickets(&text) {
            true => self.check_tickets(Input::pasted(&text)?, ctx),
            false => self.paste_items(text, ctx),
        }
        Ok(())
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        self.open_items(path, ctx);
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        Some(&mut self.list)
    }

    fn order(&mut self) -> &mut Order {
        &mut self.order
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let width = (area.width * 2 / 5).clamp(38, 60).min(area.width / 2);
        self.draw_question(canvas, cut_left(&mut area, width), jobs);
        self.draw_rows(canvas, area, jobs);
    }

    fn menus(&self) -> Vec<(Command, Menu<Answer>)> {
        let menus = [
            (Command::AddRule, rules::menu::<Self>(self.spec.shape)),
            (Command::ChooseShape, menu_of("Shape", self.spec.shape, Self::choose_shape)),
            (Command::MoreOptions, self.option_menu()),
        ];
        menus.into_iter().filter(|(_, menu)| !menu.entries.is_empty()).collect()
    }

    fn hint(&self) -> String {
        self.why_stale().unwrap_or_else(|| self.explanation().to_owned())
    }
}
