//! Putting the best rows first, and fetching more rows of a list as the cursor nears its end.

use std::sync::Arc;

use super::ItemsPane;
use crate::error::{Result, bail};
use crate::io::show::visible;
use crate::items::{Shape, Sort, SortBy};
use crate::query::List;
use crate::read::typed::as_typed;
use crate::resolver::Resolver;
use crate::tui::commands::Command;
use crate::tui::form::Line;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Prompt};
use crate::tui::pane::{Answer, Ctx, answer, asking, doing};
use crate::tui::workspace::{ItemsState, Place};

/// So many rows are kept ready beyond the cursor.
const AHEAD: u32 = 300;

/// What an order is called, the best way round or the other.
fn describe(Sort { by, column, .. }: &Sort, is_reversed: bool) -> String {
    let of = column.as_ref().map_or(String::new(), |column| format!(" of {}", visible(column)));
    match (by, is_reversed) {
        (SortBy::Sum, false) => format!("lowest sum{of}"),
        (SortBy::Sum, true) => format!("highest sum{of}"),
        (SortBy::Near(sum), false) => format!("sum{of} nearest to {sum}"),
        (SortBy::Near(sum), true) => format!("sum{of} farthest from {sum}"),
        (SortBy::Spread, false) => format!("fairest{}", of.replace(" of ", " by ")),
        (SortBy::Spread, true) => format!("least fair{}", of.replace(" of ", " by ")),
    }
}

impl ItemsPane<'_> {
    fn sort(&self) -> Option<&Sort> {
        let ItemsState { spec, .. } = &**self.state;
        spec.sort.as_ref().filter(|sort| sort.fits(spec.shape) && !self.state.is_a_search())
    }

    fn set_sort(&mut self, sort: Option<Sort>, is_reversed: bool) {
        (self.state.spec.sort, self.state.order.reverse) = (sort, is_reversed);
        self.place.list = Place::default();
    }

    pub(super) fn sort_entries(&self) -> Vec<Entry<Answer>> {
        let Some(items) = self.items().filter(|_| !self.state.is_a_search()) else {
            return Vec::new();
        };
        let is_split = self.state.spec.shape == Shape::Split;
        let numeric = items.columns().filter(|it| it.name != "name" && it.has_numbers()).take(20);
        let mut columns: Vec<_> = numeric.map(|it| Some(as_typed(it.name).into_owned())).collect();
        // A table's values are one of its columns, and typed items have only values.
        if columns.is_empty() || self.state.spec.values.len() > 0 {
            columns.insert(0, None);
        }
        let entry = |sort: Option<Sort>, is_reversed, about: &str| {
            let name =
                sort.as_ref().map_or("usual order".into(), |sort| describe(sort, is_reversed));
            let is_current =
                self.sort() == sort.as_ref() && self.state.order.reverse == is_reversed;
            let choose =
                doing(move |pane: &mut ItemsPane, _| pane.set_sort(sort.clone(), is_reversed));
            Entry::new(name, about, choose).current_if(is_current)
        };
        let mut entries = Vec::new();
        for column in columns {
            let sort = |by| Some(Sort { by, column: column.clone(), is_reversed: false });
            if is_split {
                entries.push(entry(
                    sort(SortBy::Spread),
                    false,
                    "Balanced teams: the least spread of their sums",
                ));
                continue;
            }
            entries.push(entry(sort(SortBy::Sum), false, "The cheapest or smallest first"));
            entries.push(entry(sort(SortBy::Sum), true, "The best or largest first"));
            let name = describe(
                &Sort {
                    by: SortBy::Near("…".into()), column: column.clone(), is_reversed: false
                },
                false,
            );
            entries.push(Entry::new(
                name,
                "The closest to a payment or a target first",
                asking(near_prompt(column)),
            ));
        }
        entries.extend(self.sort().map(|_| entry(None, false, "As in a dictionary")));
        entries
    }

    /// A click on a heading sorts by the figure under it, and then turns that order round.
    pub(super) fn sort_by_figure(&mut self, column: &str) -> Result<bool> {
        let by = match column {
            "sum" => SortBy::Sum,
            "spread" => SortBy::Spread,
            "difference" => self.sort().map_or(SortBy::Sum, |sort| sort.by.clone()),
            "ways" | "chance" => {
                bail!("this list cannot be sorted by {column}: s shows its orders")
            }
            _ if self.sort().is_some() => {
                self.set_sort(None, false);
                return Ok(true);
            }
            _ => return Ok(false),
        };
        let is_same = self.sort().is_some_and(|sort| sort.by == by);
        let column = self.rows().and_then(|rows| rows.spec().shown_column().map(String::from));
        self.set_sort(
            Some(Sort { by, column, is_reversed: false }),
            is_same && !self.state.order.reverse,
        );
        Ok(true)
    }

    pub(super) fn sort_line(&self) -> Line<'_> {
        let order = self.sort().map(|sort| describe(sort, self.state.order.reverse));
        let line = Line::new("sort", "First", "Which rows come first").shown_if(order.is_some());
        line.showing_or(order, "as in a dictionary").running(Command::Sort).on(
            Command::Remove,
            "reset",
            |pane: &mut ItemsPane, _, _| {
                pane.set_sort(None, false);
                Ok(())
            },
        )
    }

    /// Starts the job that finds the next rows, if the cursor is near the last that is known.
    pub(super) fn fetch_more(&mut self, ctx: &mut Ctx) {
        let is_due = self.list.is_partial() && self.list.cursor() + AHEAD > *self.list.len();
        let Some(list) = self.list.ready().ok().filter(|_| self.list.is_partial()) else {
            return ctx.jobs.stop(JobSlot::More);
        };
        let asked = Arc::downgrade(&list);
        if !is_due || self.extended.as_ref().is_some_and(|old| old.ptr_eq(&asked)) {
            return;
        }
        self.extended = Some(asked.clone());
        let label = if self.sort().is_some() { "proving" } else { "searching" };
        let extend = move |resolver: &Resolver| list.extended(resolver.progress);
        ctx.start(JobSlot::More, label, extend, move |pane: &mut ItemsPane, longer: List, ctx| {
            if pane.shows(&asked) {
                pane.derived.list.show(longer, ctx.epoch, &mut pane.place.list);
            }
            Ok(())
        });
    }
}

fn near_prompt(column: Option<String>) -> Prompt<Answer> {
    let keep = answer(move |pane: &mut ItemsPane, text, ctx| {
        let (sort, spec) = (Sort::near(text), &pane.state.spec);
        if let Some(size) = spec.size.single().filter(|_| spec.shape == Shape::Choose) {
            ctx.say(format!("Every row has {size} items: for any number, type all as the Size"));
        }
        pane.set_sort(Some(Sort { column: sort.column.clone().or(column.clone()), ..sort }), false);
        Ok(())
    });
    Prompt::new("Near", "the sum to come near, such as 3000", keep)
}
