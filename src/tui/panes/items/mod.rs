//! The pane for a person's own items, which takes the Subsets tab while there are any. The
//! question is on the left, and its rows are on the right.

mod chances;
mod columns;
mod cover_view;
mod covers;
mod detail;
mod draw;
mod edit;
mod form;
mod misfit;
mod search;
mod sorting;
mod wheel;

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use ratatui::layout::Rect;

use self::misfit::Misfit;
use super::counting::Counting;
use crate::cover::CoverSpec;
use crate::error::{Error, Result, bail};
use crate::generate::Generator;
use crate::items::{ItemRows, ItemSet, ItemWord, Items, ItemsSpec, deal};
use crate::query::List;
use crate::query::order::Order;
use crate::read::input::Input;
use crate::source::Sample;
use crate::tui::commands::{Command, Scope};
use crate::tui::form::{HasForm, rules};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::listing::landing;
use crate::tui::overlay::Entry;
use crate::tui::pane::{Answer, Ctx, Derived, Menus, Pane, View, file_prompt};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, cut_left};
use crate::tui::workspace::{Asked, ItemsPlace, ItemsState, PaneId, Place};

const SLOT: JobSlot = JobSlot::List(PaneId::Items);

pub(in crate::tui) type ItemsPane<'a> = View<'a, ItemLists>;

#[derive(Default)]
pub(in crate::tui) struct ItemLists {
    list: ListView,
    counting: Counting,
    misfit: Misfit,
    /// While a search goes on, its question with the effort that it has had so far.
    searched: Option<CoverSpec>,
    /// The list whose rows the workspace was last given.
    stored: Option<Weak<List>>,
    /// The list whose next rows were last asked for.
    extended: Option<Weak<List>>,
}

impl Derived for ItemLists {
    type State = ItemsState;
    type Place = ItemsPlace;
}

impl ItemsPane<'_> {
    /// While a job makes the new rows, these are the old ones.
    fn rows(&self) -> Option<&ItemRows> {
        self.list.rows_as()
    }

    /// Goes to the row of a real draw, of the size that the cursor is on. Returns false if any row at
    /// random is one.
    fn deal(&self, ctx: &mut Ctx) -> Result<bool> {
        let is_whole = self.state.order.sample.is_none() && !self.list.is_partial();
        let is_a_deck = is_whole && self.rows().is_some_and(ItemRows::has_likelier_rows);
        let Some(size) = self.list.current().filter(|_| is_a_deck).map(<[_]>::len) else {
            return Ok(false);
        };
        let (list, sample) = (self.list.ready()?, Sample { rows: 1, seed: ctx.random.seed() });
        ctx.spawn(JobSlot::Find, "dealing", move |resolver| {
            let of_that_size = |rows: &ItemRows| {
                let spec = ItemsSpec { size: size.into(), ..rows.spec().clone() };
                deal(&spec.prepare_with(rows.prepared.items.clone(), resolver)?, sample, resolver)
            };
            let mut dealt = list.rows_as::<ItemRows>().map(of_that_size).transpose()?;
            let rank = dealt.as_mut().and_then(|dealt| list.walker().rank(dealt.next()?));
            Ok(landing(list, rank.unwrap_or_default()))
        });
        Ok(true)
    }

    /// Whether the list that is ready is this very one.
    fn shows(&self, list: &Weak<List>) -> bool {
        self.list.ready().is_ok_and(|shown| Arc::downgrade(&shown).ptr_eq(list))
    }

    fn has_items(&self) -> bool {
        self.state.asked != Asked::Nothing
    }

    fn items(&self) -> Option<&Items> {
        self.rows().map(ItemRows::items).or(self.misfit.items.as_deref())
    }
}

impl Pane for ItemsPane<'_> {
    fn restored(&mut self) {
        if self.state.asked == Asked::Nothing {
            self.list.clear();
        }
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        self.keep_cursor_in_form();
        let (cover, mut wanted) = (self.note_search(ctx), self.state.list());
        if let Some((list, cover)) = wanted.as_mut().zip(cover) {
            list.spec = self.state.against_the_draw(cover);
        }
        ctx.follow(SLOT, (&mut self.derived.list, &mut self.place.list), wanted)?;
        self.search_on(ctx);
        let ItemLists { list, counting, .. } = self.derived;
        ctx.add_notes(&list.take_new_notes());
        list.take_up_finished(&mut self.place.list);
        counting.follow(list, ctx, |own: &mut ItemLists| &mut own.counting);
        self.fetch_more(ctx);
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
        let rest = [Scope::Items, Scope::List, Scope::Sharing, Scope::Everywhere];
        self.state.is_wheel().then_some(Scope::Wheel).into_iter().chain(rest).collect()
    }

    fn scopes_within_reach(&self) -> Vec<Scope> {
        Vec::from_iter(self.has_items().then_some(Scope::Items))
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if command != Command::Back {
            self.counting.retry(&ctx.jobs);
            self.extended.take_if(|_| ctx.jobs.get(JobSlot::More).is_none());
        }
        match command {
            Command::Type => self.ask_for_items(ctx),
            Command::Open => {
                let open = |pane: &mut ItemsPane, path, ctx: &mut Ctx| pane.open_items(path, ctx);
                let hint = "a file with an item on each line, or a table";
                ctx.ask(file_prompt("Items from", hint, open))
            }
            Command::Larger | Command::Smaller => self.resize(command.step(), ctx)?,
            Command::Random => return self.deal(ctx),
            Command::AddRule => {
                bail!("a wheel takes no rules, because dropping a ticket would break its guarantee")
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        match self.is_like_tickets(&text) {
            true => self.check_rows(Input::pasted(&text)?, ctx),
            false => self.paste_items(text, ctx),
        }
        Ok(())
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        self.open_items(path, ctx);
        Ok(())
    }

    fn list(&mut self) -> Option<(&mut ListView, &mut Place)> {
        Some((&mut self.derived.list, &mut self.place.list))
    }

    fn order(&mut self) -> &mut Order {
        &mut self.state.order
    }

    fn list_name(&self) -> &'static str {
        match self.state.asked {
            Asked::Wheel => "the tickets",
            Asked::Suite => "the tests",
            Asked::Rounds => "the rounds",
            Asked::Nothing | Asked::List => "the list",
        }
    }

    fn sorts(&self) -> Vec<Entry<Answer>> {
        self.sort_entries()
    }

    fn sort_by(&mut self, column: &str) -> Result<()> {
        if self.state.is_a_search() || !self.sort_by_figure(column)? {
            self.sort_by_first(column)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let width = (area.width * 2 / 5).clamp(38, 60).min(area.width / 2);
        self.draw_question(canvas, cut_left(&mut area, width), jobs);
        self.draw_rows(canvas, area, jobs);
    }

    fn menus(&self) -> Menus {
        let is_list = self.has_items() && !self.state.is_wheel();
        let fits = |word: ItemWord| is_list && word.fits(self.state.spec.shape);
        let columns = if is_list { self.column_entries() } else { Vec::new() };
        let menus = [
            (Command::AddRule, rules::menu::<ItemLists>("Rule", fits).after(columns)),
            (Command::Choose, self.shape_menu()),
        ];
        menus.into_iter().filter(|(_, menu)| !menu.entries.is_empty()).collect()
    }

    fn hint(&self) -> String {
        let ItemsSpec { items, shape, .. } = &self.state.spec;
        let is_one_word = matches!(items, ItemSet::Words(words) if words.len() == 1);
        let in_the_rows = match () {
            () if let Some(searched) = self.searched.as_ref().filter(|_| self.rows().is_some()) => {
                &format!("Searching for {}: Esc stops here", searched.aim.better())
            }
            () if is_one_word && shape.takes_some() && !self.state.is_wheel() => {
                "That is one item: for its letters, press a and switch Letters on"
            }
            () => "Tab goes to the question, where each line can be changed",
        };
        self.why_stale().or_else(|| self.form().about()).unwrap_or(in_the_rows.to_owned())
    }
}
