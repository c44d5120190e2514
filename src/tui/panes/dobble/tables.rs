//! Draws a deck as a matrix or as prime products, and the report on a person's deck.

use itertools::Itertools;
use num_integer::Integer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::DobblePane;
use super::deck::full_name;
use crate::io::show::{clip, grouped};
use crate::query::dobble::{CheckRows, DeckRows};
use crate::tui::theme::{BAD, FAINT, GOOD, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, cut_bottom, cut_left, cut_top, span};

impl DobblePane<'_> {
    pub(super) fn draw_matrix(&self, canvas: &mut Canvas, area: Rect, rows: &DeckRows) {
        let mut inner = canvas.panel(area, "Matrix · cards by symbols", false);
        canvas.caption(inner, &self.list.position("card", inner.width));
        let (count, shared, (_, second)) =
            (rows.deck.symbols(), self.shared_symbol(rows), self.pair(rows));
        let pointed = self.place.symbol.min(count - 1);
        let name = full_name(&rows.writer.symbols, pointed);
        let place = format!(" symbol {} of {}: {name}", grouped(pointed + 1), grouped(count));
        canvas.line(cut_bottom(&mut inner, 1), vec![span("← →", KEY), span(place, PLAIN)]);

        let room = usize::from(inner.width.saturating_sub(self.list.gutter()));
        let pitch = if count * 2 <= room { 2 } else { 1 };
        let first = pointed.saturating_sub(room / 2).min(count.saturating_sub(room));
        let shown = first..count.min(first + room);
        // Each symbol's number runs down its column.
        let digits = count.to_string().len();
        for digit in 0..digits {
            let mut row = cut_top(&mut inner, 1);
            cut_left(&mut row, self.list.gutter());
            let head = |symbol: usize| {
                let text = format!("{:pitch$}", &format!("{:digits$}", symbol + 1)[digit..=digit]);
                span(text, if symbol == pointed { KEY.reversed() } else { FAINT })
            };
            canvas.line(row, shown.clone().map(head).collect_vec());
        }
        self.list.draw(canvas, inner, true, |row, _| {
            let card = rows.deck.card(row[0]);
            let cell = |symbol: usize| match card.binary_search(&symbol) {
                Ok(_) if row[0] == second && shared == Some(symbol) => {
                    span(format!("{:<pitch$}", 1), MARK.underlined())
                }
                Ok(_) => span(format!("{:<pitch$}", 1), KEY),
                Err(_) => {
                    span(format!("{:<pitch$}", 0), if symbol == pointed { PLAIN } else { FAINT })
                }
            };
            shown.clone().map(cell).collect()
        });
    }

    pub(super) fn draw_primes(&self, canvas: &mut Canvas, area: Rect, rows: &DeckRows) {
        let mut inner = canvas.panel(area, "Primes · a card is a product", false);
        canvas.caption(inner, &self.list.position("card", inner.width));
        let (writer, deck, width) = (&rows.writer, &rows.deck, usize::from(inner.width));
        let (first, second) = self.pair(rows);
        let products = [first, second].map(|card| writer.product(&deck.card(card)));
        if let Some(symbol) = self.shared_symbol(rows) {
            let numbers = products
                .iter()
                .map(|product| clip(&product.to_string(), width / 2).into_owned())
                .join(", ");
            let gcd = format!(
                "gcd({numbers}) = {}: {}",
                products[0].gcd(&products[1]),
                full_name(&rows.writer.symbols, symbol)
            );
            canvas.footnote(&mut inner, &gcd, MARK);
        }
        for card in [second, first].into_iter().dedup() {
            let factors = deck.card(card).iter().map(|&symbol| writer.primes[symbol]).join("·");
            canvas.line(
                cut_bottom(&mut inner, 1),
                vec![span(format!("card {} = ", grouped(card + 1)), STRONG), span(factors, PLAIN)],
            );
        }
        canvas.rule(cut_bottom(&mut inner, 1));
        let emphasis = |row: &[usize]| (row[0] == second).then_some((0, MARK));
        table::draw(
            canvas,
            inner,
            &self.list,
            &Look { focused: true, emphasis: Some(&emphasis), ..Look::default() },
        );
    }
}

/// A search that has been run to its end.
pub(super) fn draw_sets(canvas: &mut Canvas, area: Rect, sets: &ListView) {
    let inner = canvas.panel(area, "Complete sets", false);
    canvas.caption(inner, &sets.position("set", inner.width));
    if sets.current().is_none() {
        canvas.paragraph(inner, "There is no such set: { asks for fewer cards.", PLAIN);
    }
    table::draw(canvas, inner, sets, &Look { focused: true, ..Look::default() });
}

pub(super) fn draw_report(canvas: &mut Canvas, area: Rect, list: &ListView, report: &CheckRows) {
    let mut inner = canvas.panel(area, "Dobble · your deck, checked", true);
    canvas.caption(inner, &list.position("line", inner.width));
    // Lines that are too wide for the list are repeated in full under it: all of them for a short
    // report, and otherwise the cursor's.
    let findings = &report.findings;
    let short = u16::try_from(findings.len(true)).ok().filter(|&lines| lines <= inner.height / 2);
    let mut cut = match short {
        Some(_) => findings.lines(true).collect_vec(),
        None => {
            // The second line gives the likely cause, so show that while the cursor is on the
            // first.
            let shown = list.current().map(|row| row[0].max(1).min(findings.len(true) - 1));
            shown.map(|at| findings.line(at, true)).into_iter().collect()
        }
    };
    cut.retain(|text| text.width() > inner.width.saturating_sub(list.gutter()).into());
    let height = short.map_or(4, |lines| inner.height.saturating_sub(lines + 1));
    let mut whole = cut_bottom(&mut inner, height);
    if !cut.is_empty() {
        canvas.rule(cut_top(&mut whole, 1));
    }
    cut.iter().for_each(|text| canvas.flow(&mut whole, text, PLAIN));
    let emphasis = |row: &[usize]| match (row[0], findings.is_valid()) {
        (0, is_valid) => Some((0, if is_valid { GOOD } else { BAD })),
        (at, is_valid) => (at < findings.head().len() && !is_valid).then_some((0, STRONG)),
    };
    table::draw(
        canvas,
        inner,
        list,
        &Look { focused: true, emphasis: Some(&emphasis), ..Look::default() },
    );
}
