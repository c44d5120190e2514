//! The pane for a person's own items, which takes the Subsets tab while there are any.

use std::path::PathBuf;

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::cards::Hand;
use crate::error::{Result, bail};
use crate::io::show::{clip, counted, fitted, grouped};
use crate::query::Input;
use crate::query::Rows;
use crate::query::items::{ItemRows, ItemSet, ItemsSpec, Shape};
use crate::query::order::Order;
use crate::tui::commands::{Command, Scope};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Prompt;
use crate::tui::pane::{Ctx, Pane, answer};
use crate::tui::paths::typed_path;
use crate::tui::theme::{ACCENT, FAINT, KEY, PLAIN, STRONG};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::values::shown;
use crate::tui::widgets::{
    Canvas, Click, cut_bottom, cut_left, cut_top, span, switch, waiting, wrapped,
};
use crate::tui::workspace::{ItemsState, PaneId, Place, Workspace};

const SLOT: JobSlot = JobSlot::List(PaneId::Items);
/// New items start in rows as long as the demo's subsets.
const FIRST_SIZE: usize = 3;

#[derive(Default)]
pub(super) struct ItemsPane {
    spec: Option<ItemsSpec>,
    order: Order,
    list: ListView,
}

impl ItemsPane {
    pub(super) fn has_items(&self) -> bool {
        self.spec.is_some()
    }

    fn state(&self) -> ItemsState {
        ItemsState { spec: self.spec.clone(), order: self.order, place: self.list.place() }
    }

    /// The size and the switches stay as they were.
    fn set_items(&mut self, items: Option<ItemSet>) {
        self.spec = match (items, self.spec.take()) {
            (Some(items), Some(old)) => Some(ItemsSpec { items, ..old }),
            (Some(items), None) => Some(ItemsSpec::choose(FIRST_SIZE, items)),
            (None, _) => {
                self.order = Order::default();
                self.list.restore(&Place::default());
                None
            }
        };
    }

    fn ask_for_items(&self, ctx: &mut Ctx) {
        let old =
            match (self.spec.as_ref().map(|spec| &spec.items), self.list.rows_as::<ItemRows>()) {
                (Some(ItemSet::Range(range)), _) => range.clone(),
                (Some(_), Some(rows)) => rows.items.to_typed(),
                _ => String::new(),
            };
        let hint =
            "items between spaces or commas, or a range such as 1-49; none returns to the hand";
        let keep = answer(|pane: &mut Self, text, _| {
            ItemSet::typed(text).map(|items| pane.set_items(items))
        });
        ctx.ask(Prompt::new("Items", hint, keep).prefilled(old).live());
    }

    fn draw_rows(&self, canvas: &mut Canvas, mut area: Rect, rows: &ItemRows) {
        let (names, row) = (&rows.items.names, self.list.current().unwrap_or_default());
        let name = |(at, name)| match row.contains(&at) {
            true => span(format!("[{}]", shown(name)), KEY),
            false => span(format!(" {} ", shown(name)), PLAIN),
        };
        let first_names = names.iter().enumerate().take(area.width.into()).map(name).collect_vec();
        canvas.line(cut_top(&mut area, 1), first_names);
        cut_top(&mut area, 1);
        let formula = clip(&rows.formula(), usize::from(area.width / 2)).into_owned();
        let room = usize::from(area.width).saturating_sub(formula.width() + 3);
        let total = rows.source().known_len().map(|len| fitted(len, room)).unwrap_or_default();
        canvas.line(cut_bottom(&mut area, 1), span(format!("{formula} = {total}"), FAINT));

        if self.list.current().is_none() {
            let (size, items) = (grouped(rows.k), counted(rows.items.len(), "item"));
            let why = format!(
                "No row of {size} from {items}: press - for shorter rows, or t to let items repeat."
            );
            canvas.paragraph(area, &why, PLAIN);
            return;
        }
        let wanted = rows.columns()[0].width;
        if wanted > area.width.saturating_sub(self.list.gutter()).into() {
            draw_whole_row(canvas, &mut area, rows, row, wanted);
        }
        let aside = |row: &[usize], room| strip(names.len(), row, room);
        table::draw(
            canvas,
            area,
            &self.list,
            &Look { focused: true, aside: Some(&aside), ..Look::default() },
        );
    }
}

/// A mark for each item, lit for those in `row`, if there is room: it shows how the generator steps.
fn strip(items: usize, row: &[usize], room: usize) -> Vec<Span<'static>> {
    let pitch = (room / items.max(1)).min(2);
    let mark = |item| if row.contains(&item) { ("■", ACCENT) } else { ("·", FAINT) };
    let marks = (0..items * pitch.min(1)).map(mark);
    marks.map(|(sign, style)| span(format!("{sign:pitch$}"), style)).collect()
}

/// The cursor's row under the list, where the list cannot show all of it. The room follows from
/// the `widest` row, so that the list keeps its height.
fn draw_whole_row(
    canvas: &mut Canvas,
    area: &mut Rect,
    rows: &ItemRows,
    row: &[usize],
    widest: usize,
) {
    let (width, most) = (usize::from(area.width).max(1), area.height / 3);
    let names = row.iter().map(|&item| shown(rows.items.names.get(item)));
    let mut room = width * usize::from(most);
    let fitting = names.take_while_inclusive(|name| {
        room.checked_sub(name.width().max(1)).map(|left| room = left).is_some()
    });
    let text = fitting.collect_vec().join(rows.separator());
    let lines = widest.div_ceil(width).max(wrapped(&text, width).len());
    let mut place = cut_bottom(area, lines.min(most.into()) as u16 + 1);
    canvas.rule(cut_top(&mut place, 1));
    canvas.paragraph(place, &text, STRONG);
}

impl Pane for ItemsPane {
    fn save(&self, workspace: &mut Workspace) {
        workspace.items = self.state();
    }

    fn restore(&mut self, workspace: &Workspace) {
        let ItemsState { spec, order, place } = &workspace.items;
        (self.spec, self.order) = (spec.clone(), *order);
        self.list.restore(place);
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        let wanted = self.state().list();
        ctx.follow(SLOT, &mut self.list, wanted)?;
        ctx.add_notes(&self.list.take_new_notes());
        Ok(())
    }

    fn scopes(&self) -> Vec<Scope> {
        vec![Scope::Items, Scope::List, Scope::Playing, Scope::Sharing, Scope::Everywhere]
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let items = self.list.rows_as::<ItemRows>().map_or(usize::MAX, |rows| rows.items.len());
        match (command, &mut self.spec) {
            (Command::TypeItems, _) => self.ask_for_items(ctx),
            (Command::OpenItems, _) => {
                let open = answer(|pane: &mut Self, text, ctx| pane.open(typed_path(text)?, ctx));
                ctx.ask(
                    Prompt::new("Items from", "a file with an item on each line", open)
                        .for_a_file(),
                );
            }
            (Command::RemoveItems, _) => {
                self.set_items(None);
                ctx.say("Back to the hand's subsets: u brings your items back");
            }
            (Command::LongerRows, Some(spec)) if spec.size >= items && !spec.repeat => {
                bail!("a row already has every item: t lets them repeat")
            }
            (Command::LongerRows, Some(spec)) => spec.size = spec.size.saturating_add(1),
            (Command::ShorterRows, Some(spec)) => {
                spec.size =
                    spec.size.saturating_sub(1).min(if spec.repeat { usize::MAX } else { items })
            }
            (Command::OrderMatters, Some(spec)) => {
                spec.shape =
                    if spec.shape == Shape::Choose { Shape::Arrange } else { Shape::Choose }
            }
            (Command::RepeatItems, Some(spec)) => spec.repeat ^= true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        if text.len() < 1000 && Hand::parse(&text).is_ok() {
            ctx.say("Listed as your own items: to score cards, press 1 and paste them there");
        }
        ctx.start(
            JobSlot::Load,
            "reading",
            move |_| ItemSet::typed(&text),
            |pane: &mut Self, items, _| match items {
                None => bail!("there is no item in that paste"),
                items => {
                    pane.set_items(items);
                    Ok(())
                }
            },
        );
        Ok(())
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        ctx.reread_files();
        let items = ItemSet::From(Input::File(path));
        let read = move |resolver: &crate::query::Resolver| items.read(resolver).map(|_| items);
        ctx.start(JobSlot::Load, "reading", read, |pane: &mut Self, items, _| {
            pane.set_items(Some(items));
            Ok(())
        });
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        Some(&mut self.list)
    }

    fn order(&mut self) -> &mut Order {
        &mut self.order
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let (Some(spec), Some(rows)) = (&self.spec, self.list.rows_as::<ItemRows>()) else {
            let inner = canvas.panel(area, "Subsets · your own items", true);
            canvas.paragraph(inner, waiting(jobs, SLOT), FAINT);
            return;
        };
        let title =
            format!("Subsets · {} of {}", grouped(rows.k), counted(rows.items.len(), "item"));
        let mut inner = canvas.panel(area, &title, true);
        canvas.caption(inner, &self.list.position("row", inner.width));
        let mut switches = cut_top(&mut inner, 1);
        for (name, on, command) in [
            ("order matters", spec.shape == Shape::Arrange, Command::OrderMatters),
            ("items may repeat", spec.repeat, Command::RepeatItems),
        ] {
            let place = cut_left(&mut switches, name.len() as u16 + 7);
            canvas.line(place, switch(name, on));
            canvas.clickable(place, Click::Run(command));
        }
        self.draw_rows(canvas, inner, rows);
    }
}
