//! The Subsets pane for a person's own items.

use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::error::{Result, bail};
use crate::io::show::{clip, counted, fitted, grouped, visible};
use crate::query::Rows;
use crate::query::items::{Items, ItemsQuery};
use crate::tui::keys::Action;
use crate::tui::theme::{ACCENT, FAINT, KEY, PLAIN, STRONG};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, cut_bottom, cut_left, cut_top, span, switch, wrapped};

/// The most columns of one item that are shown.
const WIDEST: usize = 120;

#[derive(Clone)]
pub(super) struct OwnItems {
    query: ItemsQuery,
    pub(super) list: ListView,
    /// The columns of the widest item.
    pitch: usize,
}

fn shown(name: &str) -> String {
    if name.len() <= WIDEST && name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_owned();
    }
    let start = &name[..name.floor_char_boundary(WIDEST * 8)];
    clip(&visible(start).replace('\u{fe0f}', ""), WIDEST).into_owned()
}

impl OwnItems {
    pub(super) fn new(query: ItemsQuery) -> Self {
        let width =
            |name: &str| if name.is_ascii() { name.len().min(WIDEST) } else { shown(name).width() };
        let pitch = query.items.names().iter().map(width).max().unwrap_or(0);
        Self { list: ListView::new(Arc::new(query.clone())), query, pitch }
    }

    /// Takes the size and the switches from `before`, if there were items before.
    pub(super) fn typed(text: &str, before: Option<&Self>, size: usize) -> Result<Self> {
        let (size, ordered, repeat) = before.map_or((size, false, false), |old| {
            (old.query.size(), old.query.ordered, old.query.repeat)
        });
        Ok(Self::new(ItemsQuery::new(Arc::new(Items::typed(text)?), size, ordered, repeat)?))
    }

    pub(super) fn to_typed(&self) -> String {
        self.query.items.to_typed()
    }

    pub(super) fn act(&mut self, action: Action) -> Result<bool> {
        let (mut size, mut ordered, mut repeat) =
            (self.query.size(), self.query.ordered, self.query.repeat);
        let items = self.query.items.len();
        match action {
            Action::Size(1..) if size >= items && !repeat => {
                bail!("a row already has every item: t lets them repeat")
            }
            Action::Size(by) => {
                size = size.saturating_add_signed(by).min(if repeat { usize::MAX } else { items })
            }
            Action::Order => ordered ^= true,
            Action::Repeat => repeat ^= true,
            _ => return Ok(false),
        }
        self.query = ItemsQuery::new(self.query.items.clone(), size, ordered, repeat)?;
        self.list.replace(Arc::new(self.query.clone()));
        Ok(true)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (size, count) = (self.query.size(), self.query.items.len());
        let title = format!("Subsets · {} of {}", grouped(size), counted(count, "item"));
        let mut inner = canvas.panel(area, &title, true);
        canvas.caption(inner, &self.list.position("row", inner.width));
        let mut switches = cut_top(&mut inner, 1);
        for (name, on, action) in [
            ("order matters", self.query.ordered, Action::Order),
            ("items may repeat", self.query.repeat, Action::Repeat),
        ] {
            let place = cut_left(&mut switches, name.len() as u16 + 7);
            canvas.line(place, switch(name, on));
            canvas.clickable(place, action);
        }
        self.draw_items(canvas, cut_top(&mut inner, 1));
        cut_top(&mut inner, 1);
        let formula = clip(&self.query.formula(), usize::from(inner.width / 2)).into_owned();
        let total =
            fitted(self.list.len(), usize::from(inner.width).saturating_sub(formula.width() + 3));
        canvas.line(cut_bottom(&mut inner, 1), span(format!("{formula} = {total}"), FAINT));

        let Some(row) = self.list.current() else {
            let why = format!(
                "No row of {} from {}: press - for shorter rows, or t to let items repeat.",
                grouped(size),
                counted(count, "item")
            );
            canvas.paragraph(inner, &why, PLAIN);
            return;
        };
        let sep = self.query.layout().sep;
        if size * (self.pitch + sep.len())
            > usize::from(inner.width.saturating_sub(self.list.gutter())) + sep.len()
        {
            self.draw_whole_row(canvas, &mut inner, row, sep);
        }
        let mut above: Vec<usize> = Vec::new();
        self.list.draw(canvas, inner, true, |row, width| {
            let same = above.iter().zip(row).take_while(|(a, b)| a == b).count();
            above = row.to_vec();
            let mut spans = self.spell(row, same, sep, width);
            let used = spans.iter().map(Span::width).sum::<usize>();
            let column = (size * (self.pitch + sep.len()) + 3).max(used);
            if let Some(strip) = self.strip(row, width.saturating_sub(column)) {
                spans.push(span(" ".repeat(column - used), PLAIN));
                spans.extend(strip);
            }
            spans
        });
    }

    /// A mark for each item, lit for those in `row`, if there is room: it shows how the generator steps.
    fn strip(&self, row: &[usize], room: usize) -> Option<Vec<Span<'static>>> {
        let count = self.query.items.names().len();
        let pitch = (room / count.max(1)).min(2);
        let mark = |item| if row.contains(&item) { ("■", ACCENT) } else { ("·", FAINT) };
        let marks = (0..count).map(mark).map(|(sign, style)| span(format!("{sign:pitch$}"), style));
        (pitch > 0).then(|| marks.collect())
    }

    /// The first items, with those of the cursor's row marked.
    fn draw_items(&self, canvas: &mut Canvas, area: Rect) {
        let row = self.list.current().unwrap_or_default();
        let spell = |(at, name)| {
            if row.contains(&at) {
                span(format!("[{}]", shown(name)), KEY)
            } else {
                span(format!(" {} ", shown(name)), PLAIN)
            }
        };
        canvas.line(
            area,
            self.query
                .items
                .names()
                .iter()
                .enumerate()
                .take(area.width.into())
                .map(spell)
                .collect_vec(),
        );
    }

    /// The cursor's row under the list, where the list cannot show all of it.
    fn draw_whole_row(&self, canvas: &mut Canvas, area: &mut Rect, row: &[usize], sep: &str) {
        let (width, most) = (usize::from(area.width), area.height / 3);
        let names = row.iter().map(|&item| shown(self.query.items.names().get(item)));
        let text = names.take(width * usize::from(most) / self.pitch.clamp(1, 2) + 1).join(sep);
        // The room follows from the widest row, so that the list keeps its height.
        let widest = (row.len() * (self.pitch + sep.len()))
            .div_ceil(width.max(1))
            .max(wrapped(&text, width).len());
        let mut place = cut_bottom(area, widest.min(most.into()) as u16 + 1);
        canvas.rule(cut_top(&mut place, 1));
        canvas.paragraph(place, &text, STRONG);
    }

    /// A row, with the `same` items that the row above has too drawn faint. A long row loses its
    /// middle, as its end is what changes.
    fn spell(&self, row: &[usize], same: usize, sep: &str, width: usize) -> Vec<Span<'static>> {
        let is_aligned = !sep.is_empty() && row.len() * (self.pitch + 1) <= width + 1;
        let item = |place: usize| {
            let name = shown(self.query.items.names().get(row[place]));
            let pad =
                " ".repeat(if is_aligned { self.pitch.saturating_sub(name.width()) } else { 0 });
            let gap = if place + 1 < row.len() { format!("{pad}{sep}") } else { String::new() };
            span(name + &gap, if place < same { FAINT } else { PLAIN })
        };
        let fitting = |places: &mut dyn Iterator<Item = usize>, mut room: usize| {
            let fits = |span: &Span| {
                room.checked_sub(span.width().max(1)).map(|left| room = left).is_some()
            };
            places.map(item).take_while(fits).collect_vec()
        };
        let whole = fitting(&mut (0..row.len()), width);
        if row.is_empty() {
            return vec![span("(the empty row)", FAINT)];
        } else if whole.len() == row.len() {
            return whole;
        }
        let mut spans = fitting(&mut (0..row.len()), width / 3);
        let room = width.saturating_sub(spans.iter().map(Span::width).sum::<usize>() + 2);
        let end = fitting(&mut (spans.len()..row.len()).rev(), room);
        if end.is_empty() {
            return (0..row.len().min(whole.len() + 1)).map(item).collect();
        }
        spans.push(span("… ", FAINT));
        spans.extend(end.into_iter().rev());
        spans
    }
}
