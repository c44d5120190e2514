//! Draws the History view: a heat map, a bar for each row of the chart, and whether the draws
//! look fair.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{LotteryPane, SLOT};
use crate::io::show::{counted, grouped};
use crate::lottery::charts::{Chart, Frequencies, Frequency, expected_text};
use crate::named::Named;
use crate::query::Rows;
use crate::query::lottery::ChartRows;
use crate::tui::commands::Command;
use crate::tui::jobs::Jobs;
use crate::tui::panes::history::draw_bars;
use crate::tui::theme::{ACCENT, BAD, CURSOR, FAINT, KEY, PLAIN, STRONG};
use crate::tui::widgets::list::BARE_GUTTER;
use crate::tui::widgets::{Canvas, Click, chart, cut_bottom, cut_left, cut_top, span};

impl LotteryPane<'_> {
    pub(super) fn draw_history(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let Some(rows) = self.chart_list.rows_as::<ChartRows>() else {
            let inner = canvas.side(area, "History", false, !self.place.form.has_focus);
            canvas.waiting(inner, jobs, SLOT);
            return;
        };
        let (data, history) = (&*rows.data, &rows.data.history);
        let days = history.span().map(|(first, last)| format!(" · {first} to {last}"));
        let last = if self.state.spec.window.is_whole() { "" } else { "last " };
        let draws = counted(history.draws(), "draw");
        let title = format!("History · {last}{draws}{}", days.unwrap_or_default());
        let mut inner = canvas.side(area, &title, false, !self.place.form.has_focus);
        if area.x == 0 {
            let border = Rect { y: inner.bottom(), height: 1, width: inner.width + 1, ..inner };
            canvas.offer(border, Command::OtherSide, "settings");
        }
        let noun = data.chart.nouns()[0];
        canvas.caption(inner, &self.chart_list.position(noun, inner.width));
        let is_tall = inner.height > 17;

        let mut tabs = cut_top(&mut inner, 1);
        for (at, chart) in Chart::all().enumerate() {
            let place = cut_left(&mut tabs, chart.name().len() as u16 + 3);
            let style = if chart == data.chart { CURSOR.patch(STRONG) } else { PLAIN };
            canvas.line(place, span(format!(" {} ", chart.name()), style));
            canvas.clickable(place, Click::Cell(at, 0));
        }
        cut_top(&mut inner, is_tall.into());
        let style = if data.fairness.is_unusual() { BAD } else { STRONG };
        canvas.footnote(&mut inner, &data.fairness.to_string(), style);
        canvas.footnote(&mut inner, &self.notes, PLAIN);

        let cursor = self.chart_list.current().map(|row| row[0]);
        if !data.places.is_empty() && inner.height > 12 {
            let expected = match data.chart {
                Chart::Pairs => format!("{} hits a pair", expected_text(data.rows[0].expected)),
                _ => format!("{} in each place", expected_text(data.expected_in_place)),
            };
            let shades = "░ fewer, ▒ about that, ▓ more, █ far more";
            canvas.footnote(&mut inner, &format!("Chance gives {expected}: {shades}."), FAINT);
        }
        if data.chart == Chart::Pairs {
            let places = cursor.map(|at| data.in_places(&data.rows[at])).unwrap_or_default();
            canvas.footnote(&mut inner, &format!("This pair: {places}"), PLAIN);
            let has_room = inner.width >= 70;
            pair_map(canvas, cut_left(&mut inner, if has_room { 35 } else { 0 }), data, cursor);
        }
        // A tall window has room to stand the counts side by side as well.
        let left = inner.height.saturating_sub(data.rows.len().min(1000) as u16 + 3);
        if left >= 8
            && matches!(data.chart, Chart::Digits | Chart::Sums)
            && self.state.chart.as_ref().is_some_and(|it| it.sort.is_none())
        {
            let counts = data.rows.iter().map(|row| row.count as u64).collect_vec();
            chart::columns(canvas, cut_bottom(&mut inner, left), &counts, cursor);
        }
        self.draw_bars(canvas, inner, rows);
    }

    /// Each row has its count in each place, and then its whole count as a figure and as a bar.
    fn draw_bars(&self, canvas: &mut Canvas, area: Rect, rows: &ChartRows) {
        let (data, [noun, count]) = (&rows.data, rows.data.chart.nouns());
        let widest =
            |figure: &dyn Fn(&Frequency) -> usize| data.rows.iter().map(figure).max().unwrap_or(0);
        let label = widest(&|row| row.label.len()).max(noun.len());
        let counts = grouped(widest(&|row| row.count)).len().max(count.len());
        let expecteds = widest(&|row| expected_text(row.expected).len()).max("expected".len());
        let skips = grouped(widest(&|row| row.skip.unwrap_or(0))).len().max("none".len());
        let in_place =
            grouped(widest(&|row| row.in_place.iter().copied().max().unwrap_or(0))).len();
        let names = data.places.iter().enumerate().map(|(at, name)| match data.chart {
            Chart::Digits => super::form::ordinal(at),
            _ => name.clone(),
        });
        let mut names = names.collect_vec();
        let place = names.iter().map(String::len).fold(in_place + 3, usize::max) + 1;

        let room = usize::from(area.width.saturating_sub(BARE_GUTTER));
        let totals = counts + expecteds + skips + 4;
        // In the chart of digits, the counts by place are the heat map. If both do not fit, they
        // stay and the totals go.
        let fits_all = label + names.len() * place + totals <= room;
        let shows_totals = fits_all || data.chart != Chart::Digits;
        names.retain(|_| fits_all || data.chart == Chart::Digits);
        let cells = room.saturating_sub(label + names.len() * place + totals + 2).min(50);
        let totals = |[count, expected, skip]: [&str; 3]| match shows_totals {
            true => format!("  {count:>counts$} {expected:>expecteds$} {skip:>skips$}"),
            false => String::new(),
        };

        let places = names.iter().map(|name| format!("{name:>place$}")).join("");
        let text = format!("{noun:label$}{places}{}", totals([count, "expected", "skip"]));
        let line = |item: &Frequency, figures: [&str; 3]| {
            let mut spans = Vec::new();
            for &count in item.in_place.iter().take(names.len()) {
                spans.push(span(format!("{:>1$} ", grouped(count), place - 3), PLAIN));
                spans.push(span(shade(count, data.expected_in_place), ACCENT));
            }
            spans.push(span(totals(figures), PLAIN));
            (format!("{:label$}", item.label), spans)
        };
        let heading = draw_bars(canvas, area, (&self.chart_list, &data.rows), (&text, cells), line);
        for (at, column) in rows.columns().iter().enumerate() {
            if let Some(x) = text.find(&*column.name) {
                let name =
                    Rect { x: heading.x + x as u16, width: column.name.len() as u16, ..heading };
                canvas.clickable(name.intersection(heading), Click::Heading(at));
            }
        }
    }
}

/// The shade for a count, which is darker the more standard deviations it is above its expected
/// value.
fn shade(count: usize, expected: f64) -> &'static str {
    match (count as f64 - expected) / expected.sqrt() {
        _ if count == 0 => "· ",
        ..-0.75 => "░░",
        ..0.75 => "▒▒",
        ..2.5 => "▓▓",
        _ => "██",
    }
}

/// The first digit goes down the side, and the second along the top.
fn pair_map(canvas: &mut Canvas, mut area: Rect, data: &Frequencies, cursor: Option<usize>) {
    let seconds = (0..10).map(|digit| format!("x{digit} ")).join("");
    canvas.line(cut_top(&mut area, 1), span(format!("   {seconds}"), FAINT));
    for (first, (line, pairs)) in area.rows().zip(data.rows.chunks(10)).enumerate() {
        let cell = |(second, pair): (usize, &Frequency)| {
            let is_chosen = cursor == Some(first * 10 + second);
            let text = if is_chosen { &pair.label } else { shade(pair.count, pair.expected) };
            span(format!("{text} "), if is_chosen { KEY } else { ACCENT })
        };
        let mut spans = vec![span(format!("{first}x "), FAINT)];
        spans.extend(pairs.iter().enumerate().map(cell));
        canvas.line(line, spans);
    }
}
