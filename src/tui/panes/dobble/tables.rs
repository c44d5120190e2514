//! Draws a deck as a matrix or as prime products, and the report on a person's deck.

use itertools::Itertools;
use num_integer::Integer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::DobblePane;
use super::deck::full_name;
use crate::dobble::BuiltDeck;
use crate::dobble::check::Findings;
use crate::io::show::{clip, grouped};
use crate::tui::theme::{BAD, FAINT, GOOD, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, cut_bottom, cut_left, cut_top, span};

/// The width of the widest card as a row, unless the deck is too large to measure in a frame.
fn widest_card(BuiltDeck { deck, writer, .. }: &BuiltDeck) -> Option<usize> {
    let widths = (0..deck.len()).map(|card| writer.line(&deck.card(card)).width());
    (deck.len() <= 200).then(|| widths.max())?
}

impl DobblePane<'_> {
    /// `emphasis` gives the part of a row that stands out, and its style.
    pub(super) fn draw_list(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        emphasis: impl Fn(&[usize]) -> Option<(usize, Style)>,
    ) {
        let width = self.deck().and_then(widest_card);
        let look = Look {
            focused: self.is_on_list(),
            emphasis: Some(&emphasis),
            width,
            ..Look::default()
        };
        table::draw(canvas, area, &self.list, &look);
    }

    pub(super) fn draw_matrix(&self, canvas: &mut Canvas, area: Rect, rows: &BuiltDeck) {
        let mut inner = self.right_side(canvas, area, "Matrix · cards by symbols");
        canvas.caption(inner, &self.list.position("card", inner.width));
        let (card, second) = self.pair(rows);
        let (count, shared) = (rows.deck.symbols(), rows.deck.shared(card, second));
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
        self.list.draw(canvas, inner, self.is_on_list(), |row, _| {
            let card = rows.deck.card(row[0]);
            let cell = |symbol: usize| {
                let (bit, style) = match card.binary_search(&symbol) {
                    Ok(_) if row[0] == second && shared == Some(symbol) => (1, MARK.underlined()),
                    Ok(_) => (1, KEY),
                    Err(_) => (0, if symbol == pointed { PLAIN } else { FAINT }),
                };
                span(format!("{bit:<pitch$}"), style)
            };
            shown.clone().map(cell).collect()
        });
    }

    pub(super) fn draw_primes(&self, canvas: &mut Canvas, area: Rect, rows: &BuiltDeck) {
        let mut inner = self.right_side(canvas, area, "Primes · a card is a product");
        canvas.caption(inner, &self.list.position("card", inner.width));
        let (writer, deck, width) = (&rows.writer, &rows.deck, usize::from(inner.width));
        let (first, second) = self.pair(rows);
        let products = [first, second].map(|card| writer.product(&deck.card(card)));
        if let Some(symbol) = deck.shared(first, second) {
            let [a, b] =
                products.each_ref().map(|it| clip(&it.to_string(), width / 2).into_owned());
            let (gcd, name) = (products[0].gcd(&products[1]), full_name(&writer.symbols, symbol));
            canvas.footnote(&mut inner, &format!("gcd({a}, {b}) = {gcd}: {name}"), MARK);
        }
        for card in [second, first].into_iter().dedup() {
            let name = span(format!("card {} = ", grouped(card + 1)), STRONG);
            let factors = deck.card(card).iter().map(|&symbol| writer.primes[symbol]).join("·");
            canvas.line(cut_bottom(&mut inner, 1), vec![name, span(factors, PLAIN)]);
        }
        canvas.rule(cut_bottom(&mut inner, 1));
        self.draw_list(canvas, inner, |row| (row[0] == second).then_some((0, MARK)));
    }

    /// A search that has been run to its end.
    pub(super) fn draw_sets(&self, canvas: &mut Canvas, area: Rect) {
        let inner = self.right_side(canvas, area, "Complete sets");
        canvas.caption(inner, &self.list.position("set", inner.width));
        if self.list.current().is_none() {
            canvas.paragraph(
                inner,
                "There is no such set: ask for fewer on the Cards line.",
                PLAIN,
            );
        }
        self.draw_list(canvas, inner, |_| None);
    }

    pub(super) fn draw_report(&self, canvas: &mut Canvas, area: Rect, findings: &Findings) {
        let mut inner = self.right_side(canvas, area, "Your deck, checked");
        canvas.caption(inner, &self.list.position("line", inner.width));
        // Lines that are too wide for the list are repeated in full under it: all of them for a
        // short report, and otherwise the cursor's.
        let short =
            u16::try_from(findings.len(true)).ok().filter(|&lines| lines <= inner.height / 2);
        let mut cut = match short {
            Some(_) => findings.lines(true).collect_vec(),
            None => {
                // The second line gives the likely cause, so show that while the cursor is on the
                // first.
                let shown =
                    self.list.current().map(|row| row[0].max(1).min(findings.len(true) - 1));
                shown.map(|at| findings.line(at, true)).into_iter().collect()
            }
        };
        cut.retain(|text| text.width() > inner.width.saturating_sub(self.list.gutter()).into());
        let height = short.map_or(4, |lines| inner.height.saturating_sub(lines + 1));
        let mut whole = cut_bottom(&mut inner, height);
        if !cut.is_empty() {
            canvas.rule(cut_top(&mut whole, 1));
        }
        cut.iter().for_each(|text| canvas.flow(&mut whole, text, PLAIN));
        self.draw_list(canvas, inner, |row| match (row[0], findings.is_valid()) {
            (0, is_valid) => Some((0, if is_valid { GOOD } else { BAD })),
            (at, is_valid) => (at < findings.head.len() && !is_valid).then_some((0, STRONG)),
        });
    }
}
