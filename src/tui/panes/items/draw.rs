//! Draws the question with its figures, and the rows with the chart of their sums.

use std::time::Instant;

use itertools::Itertools;
use num_traits::ToPrimitive;
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{ItemsPane, SLOT, chances, cover_view, detail};
use crate::cover::{Rounds, Suite, Wheel};
use crate::generate::{BigUint, GROUP_BREAK, groups_in};
use crate::io::ratio::big_percent;
use crate::io::show::{clip, counted, fitted};
use crate::items::{Figures, ItemRows, ItemRule, ItemSet, ItemWord, Shape, Sizes};
use crate::named::Named;
use crate::query::Rows;
use crate::tui::form::HasForm;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::paths::short_name;
use crate::tui::theme::{ACCENT, FAINT, MARK, PLAIN, STRONG};
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::values::shown;
use crate::tui::widgets::{Canvas, chart, cut_bottom, cut_top, span, wrapped};

impl ItemsPane<'_> {
    pub(super) fn draw_question(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let mut inner = canvas.side(area, "Your own items", true, self.place.form.has_focus);
        let form = self.form();
        form.draw_more(canvas, inner, 0);
        let width = usize::from(inner.width);
        let totals = self.totals(jobs, canvas.now, width);
        for (row, line) in cut_bottom(&mut inner, totals.len() as u16).rows().zip(totals) {
            canvas.line(row, line);
        }
        cut_bottom(&mut inner, 1);

        form.draw(canvas, &mut inner, jobs, &self.misfit.lines);
        if self.state.is_wheel() {
            return cover_view::draw_matches(
                canvas,
                inner,
                self.counting.matches(jobs, canvas.now),
            );
        }
        if self.state.is_a_search() {
            let suite = self.list.ready_as().and_then(ItemRows::chosen);
            return suite
                .into_iter()
                .for_each(|suite| cover_view::draw_impossible(canvas, inner, suite));
        }
        let kinds = ItemWord::all().filter(|kind| kind.fits(self.state.spec.shape)).collect_vec();
        if usize::from(inner.height) > kinds.len() + 1 && width >= 48 {
            cut_top(&mut inner, 1);
            for (row, kind) in inner.rows().zip(kinds) {
                canvas.line(
                    row,
                    vec![span(format!("{:9}", kind.name()), ACCENT), span(kind.about(), FAINT)],
                );
            }
        }
    }

    /// The items on up to `most` lines.
    pub(super) fn items_text(&self, room: usize, most: usize) -> Vec<String> {
        let text = match (&self.state.spec.items, self.items()) {
            (ItemSet::Range(text) | ItemSet::Chars(text), _) => {
                clip(text, room * most).into_owned()
            }
            (ItemSet::Deck, _) => "the 52 cards".to_owned(),
            (ItemSet::From(from), None) => short_name(from),
            (ItemSet::Words(words), None) => {
                words.iter().take(room * most / 2).map(shown).join(" ")
            }
            (set, Some(items)) => {
                let names = |own: std::ops::Range<usize>| {
                    own.take(room * most / 2).map(|item| shown(items.names.get(item)))
                };
                let mut lists =
                    items.lists.iter().take(room).map(|(name, own)| {
                        format!("{}={}", shown(name), names(own.clone()).join(","))
                    });
                let listed = if items.lists.is_empty() {
                    names(0..items.names.len()).join(items.gap())
                } else {
                    lists.join(" ")
                };
                match set {
                    ItemSet::From(from) => format!("{}: {listed}", short_name(from)),
                    _ => listed,
                }
            }
        };
        let mut lines = wrapped(&clip(&text, room * (most + 1)), room);
        if lines.len() > most {
            lines.truncate(most);
            lines[most - 1].push_str(" …");
        }
        lines
    }

    /// How many rows there are, and above that how the count comes about.
    fn totals(&self, jobs: &Jobs, now: Instant, width: usize) -> Vec<Line<'static>> {
        let (Some(rows), job) = (self.list.ready_as::<ItemRows>(), self.counting.job(jobs)) else {
            let state =
                if self.misfit.lines.is_empty() { "…" } else { "no rows until ✗ is mended" };
            return vec![Line::default(), span(state, FAINT).into()];
        };
        if let Some(totals) = cover_view::totals(rows) {
            return totals;
        }
        let Some(count) = &self.counting.count else {
            let searched = job.filter(|job| job.progress.percent().is_none());
            let found = BigUint::from(searched.map_or(0, |job| job.progress.done()));
            let found = counted(found.max(self.list.len().clone()), "row");
            let state = if job.is_some() {
                "still counting: Esc stops it"
            } else {
                "stopped: any key counts again"
            };
            return vec![
                span(state, FAINT).into(),
                span(format!("at least {found}"), STRONG).into(),
            ];
        };
        let figures = self.figures_of_rules(jobs, now);
        let of = figures.and_then(|figures| figures.of.as_ref());
        // Show a percentage only if the rows are equally likely. Otherwise it would be mistaken for
        // the chance.
        let is_chance = figures.is_some_and(|figures| match &figures.chances[..] {
            [(_, (_, all))] => Some(all) == of,
            _ => *count == BigUint::ZERO,
        });
        let total = match of.filter(|of| **of != BigUint::ZERO) {
            Some(of) => {
                let ending = if is_chance {
                    format!(" · {}", big_percent(count, of))
                } else {
                    " rows".into()
                };
                let count = fitted(count, width / 3);
                let room = width.saturating_sub(count.len() + ending.width() + 4);
                format!("{count} of {}{ending}", fitted(of, room))
            }
            None if *count == BigUint::ONE => "1 row".to_owned(),
            None => format!("{} rows", fitted(count, width - 5)),
        };
        let formula = rows.formula().unwrap_or_default();
        vec![span(formula, FAINT).into(), span(total, STRONG).into()]
    }

    fn figures_of_rules(&self, jobs: &Jobs, now: Instant) -> Option<&Figures> {
        let has_rules = self.rows().is_some_and(|rows| !rows.spec().rules.is_empty());
        self.counting.figures(jobs, now).filter(|figures| has_rules && !figures.removed.is_empty())
    }

    pub(super) fn draw_rows(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let focused = !self.place.form.has_focus;
        let title = self.rows().map_or("Rows".to_owned(), title);
        let mut inner = canvas.side(area, &title, false, focused);
        let Some(rows) = self.rows() else {
            canvas.waiting(inner, jobs, SLOT);
            return;
        };
        canvas.caption(inner, &self.list.position("row", inner.width));
        let Some(row) = self.list.current() else {
            canvas.flow(&mut inner, &self.why_empty(rows), PLAIN);
            if let Some(nearest) =
                self.counting.figures(jobs, canvas.now).and_then(|it| it.nearest.as_ref())
            {
                cut_top(&mut inner, 1);
                canvas.paragraph(
                    inner,
                    &format!("T{}. s sorts by the nearest sum.", &nearest[1..]),
                    STRONG,
                );
            }
            return;
        };
        if let Some(place) = self.list.ready().ok().and_then(|list| list.unproved()) {
            let state = if jobs.get(JobSlot::More).is_some() {
                "Still searching"
            } else {
                "Any key searches on"
            };
            let text =
                format!("Row {} is the best so far, and not yet proved. {state}.", place + 1);
            canvas.flow(&mut inner, &text, MARK);
        }
        let figures = self.counting.figures(jobs, canvas.now).filter(|_| inner.height >= 14);
        // With a range of sizes, the chart of the chances is the answer, and gets the room.
        let has_chances = rows.spec().has_several_sizes() && !rows.spec().rules.is_empty();
        let is_wanted = !has_chances || inner.height >= 30;
        let sums = figures.and_then(|figures| figures.chart.as_ref()).filter(|_| is_wanted);
        let left = chart::room_under(inner, self.list.len());
        let is_cross = rows.spec().shape == Shape::Cross;
        let is_too_wide = !is_cross
            && !rows.spec().places
            && rows.row_width() + figures_width(rows)
                > inner.width.saturating_sub(self.list.gutter()).into();
        if let Some(suite) = rows.chosen::<Suite>() {
            let height = chart::height_under(inner, self.list.len()).max(4) + 2;
            let cursor = self
                .place
                .list
                .cursor
                .0
                .to_usize()
                .filter(|&at| self.state.order.is_natural() && at < suite.covered().len());
            cover_view::draw_coverage(canvas, cut_bottom(&mut inner, height), suite, cursor);
        } else if let Some(rounds) = rows.chosen::<Rounds>() {
            if is_too_wide {
                draw_groups(canvas, &mut inner, rows, row);
            }
            let list =
                self.list.len().to_usize().unwrap_or(usize::MAX).min(usize::from(inner.height) / 2);
            let height = usize::from(inner.height).saturating_sub(list).min(rounds.people() + 2);
            if height >= (rounds.people() + 2).min(8) {
                cover_view::draw_meetings(canvas, cut_bottom(&mut inner, height as u16), rounds);
            }
        } else if inner.height >= 30 && left >= 12 && !self.list.is_partial() {
            let height = if sums.is_some() { left / 2 } else { left };
            detail::draw(canvas, cut_bottom(&mut inner, height), rows, &self.list);
        }
        if let Some(sums) = sums {
            let height = chart::height_under(inner, self.list.len());
            chart::sums(canvas, cut_bottom(&mut inner, height + 1), sums);
        }
        if !rows.spec().rules.is_empty() && !self.state.is_a_search() {
            chances::draw(
                canvas,
                &mut inner,
                self.figures_of_rules(jobs, canvas.now),
                rows,
                row.len(),
            );
        }
        let is_fixed = |rule: &ItemRule| {
            rule.formula.find(|word| matches!(word, ItemWord::Fixed | ItemWord::Cycle)).is_some()
        };
        if rows.spec().rules.iter().any(is_fixed) && !rows.spec().places {
            draw_moves(canvas, &mut inner, rows, row);
        } else if is_too_wide && rows.chosen::<Rounds>().is_none() {
            draw_whole_row(canvas, &mut inner, rows, row);
        }
        let (header, arrows) = (is_cross || rows.columns().len() > 1, rows.spec().places);
        table::draw(
            canvas,
            inner,
            &self.list,
            &Look { focused, header, arrows, ..Look::default() },
        );
    }

    fn why_empty(&self, rows: &ItemRows) -> String {
        let (spec, items) = (rows.spec(), counted(rows.items().len(), "item"));
        if self.state.is_a_search() {
            "No round has been found without a repeat: give a number of rounds.".to_owned()
        } else if self.counting.count.as_ref().is_none_or(|count| *count != BigUint::ZERO)
            && self.list.ready().is_ok()
        {
            "No row has been found yet.".to_owned()
        } else if spec.shape.takes_some() && !spec.repeat && spec.size.least > rows.items().len() {
            format!(
                "No row of {} from {items}: press - for shorter rows, or switch Repeat on, under a.",
                spec.size
            )
        } else if spec.has_rules_of_groups() {
            "No row passes the rules, which every group must pass.".to_owned()
        } else if spec.rules.is_empty() {
            format!("{items} do not make so many groups: press - for fewer.")
        } else if spec.shape.takes_some() && spec.size.single().is_some() {
            format!(
                "No row of {} passes the rules. Make the size \"all\" for rows of every size, or change a rule.",
                spec.size
            )
        } else {
            "No row passes the rules. On a rule's line, x removes it.".to_owned()
        }
    }
}

/// The room that a sorted list's figures take beside its items.
fn figures_width(rows: &ItemRows) -> usize {
    let figures = rows
        .columns()
        .into_iter()
        .skip(1)
        .filter(|it| it.priority < 2 && rows.spec().sort.is_some());
    figures.map(|column| column.width.max(column.name.len()) + 1).sum()
}

fn title(rows: &ItemRows) -> String {
    let (spec, items) = (rows.spec(), counted(rows.items().len(), "item"));
    match spec.shape {
        _ if rows.chosen::<Suite>().is_some() => {
            format!("Tests · from {}", counted(rows.items().lists.len(), "list"))
        }
        _ if rows.chosen::<Rounds>().is_some() => format!("Rounds · {items} in groups"),
        Shape::Cross => format!("Rows · from {}", counted(rows.items().lists.len(), "list")),
        Shape::Split => format!("Rows · {items} in groups"),
        _ if rows.chosen::<Wheel>().is_some() => format!("Tickets · {} of {items}", spec.size),
        _ if spec.size == Sizes::ALL => format!("Rows · any number of {items}"),
        _ if spec.size.least > rows.items().len() => {
            format!("Rows · {} each, from {items}", spec.size)
        }
        _ => format!("Rows · {} of {items}", spec.size),
    }
}

/// Says who has whose place in the cursor's row, which in a Secret Santa is who gives to whom.
fn draw_moves(canvas: &mut Canvas, area: &mut Rect, rows: &ItemRows, row: &[usize]) {
    let (items, width) = (rows.items(), usize::from(area.width).max(1));
    let name = |item: usize| shown(items.names.get(item));
    let moves = items.in_order().zip(row).take(width * usize::from(area.height) / 12);
    let text = moves.map(|(own, &item)| format!("{}→{}", name(own), name(item))).join("  ");
    draw_under_list(canvas, area, &text, 0);
}

/// Draws the cursor's row in full under a list that is too narrow for it. The room is set by the
/// widest row, so that the list keeps its height.
fn draw_whole_row(canvas: &mut Canvas, area: &mut Rect, rows: &ItemRows, row: &[usize]) {
    let (width, most) = (usize::from(area.width).max(1), area.height / 3);
    let names = row.iter().map(|&item| match item {
        GROUP_BREAK => "|".to_owned(),
        _ => shown(rows.items().names.get(item)),
    });
    let mut room = width * usize::from(most);
    let fitting = names.take_while_inclusive(|name| {
        room.checked_sub(name.width().max(1)).map(|left| room = left).is_some()
    });
    let text = fitting.collect_vec().join(rows.separator()).replace(", |,", " |");
    draw_under_list(canvas, area, &text, rows.row_width().div_ceil(width));
}

/// Draws the cursor's round with a line for each group, or in one run of text if that is too high.
fn draw_groups(canvas: &mut Canvas, area: &mut Rect, rows: &ItemRows, row: &[usize]) {
    let names =
        |group: &[usize]| group.iter().map(|&it| shown(rows.items().names.get(it))).join(", ");
    let groups = groups_in(row);
    let lines =
        groups.flat_map(|it| wrapped(&names(it), usize::from(area.width).max(1))).collect_vec();
    if lines.len() + 4 > area.height.into() {
        return draw_whole_row(canvas, area, rows, row);
    }
    let mut place = cut_bottom(area, lines.len() as u16 + 1);
    canvas.rule(cut_top(&mut place, 1));
    place.rows().zip(lines).for_each(|(at, line)| canvas.line(at, span(line, STRONG)));
}

/// Takes at least so many `lines` for the text off the bottom of `area`, but never over a third.
fn draw_under_list(canvas: &mut Canvas, area: &mut Rect, text: &str, lines: usize) {
    let lines = lines.max(wrapped(text, usize::from(area.width).max(1)).len());
    let mut place = cut_bottom(area, lines.min(usize::from(area.height / 3)) as u16 + 1);
    canvas.rule(cut_top(&mut place, 1));
    canvas.paragraph(place, text, STRONG);
}
