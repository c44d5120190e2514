//! Draws a deck as a matrix or as prime products, and the report on a person's deck.

use itertools::Itertools;
use num_integer::Integer;
use num_traits::ToPrimitive;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Dobble;
use super::deck::full_name;
use crate::io::show::{clip, grouped};
use crate::tui::theme::{BAD, FAINT, GOOD, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, cut_bottom, cut_left, cut_top, span};

impl Dobble {
    pub(super) fn draw_matrix(&self, canvas: &mut Canvas, area: Rect) {
        let mut inner = canvas.panel(area, "Matrix · cards by symbols", false);
        canvas.caption(inner, &self.list.position("card", inner.width));
        let (count, shared, (_, second)) = (self.rows.deck.symbols(), self.shared(), self.pair());
        let name = full_name(&self.rows.query.symbols, self.symbol);
        let place = format!(" symbol {} of {}: {name}", grouped(self.symbol + 1), grouped(count));
        canvas.line(cut_bottom(&mut inner, 1), vec![span("← →", KEY), span(place, PLAIN)]);

        let room = usize::from(inner.width.saturating_sub(self.list.gutter()));
        let pitch = if count * 2 <= room { 2 } else { 1 };
        let first = self.symbol.saturating_sub(room / 2).min(count.saturating_sub(room));
        let shown = first..count.min(first + room);
        // Each symbol's number runs down its column.
        let digits = count.to_string().len();
        for digit in 0..digits {
            let mut row = cut_top(&mut inner, 1);
            cut_left(&mut row, self.list.gutter());
            let head = |symbol: usize| {
                let text = format!("{:pitch$}", &format!("{:digits$}", symbol + 1)[digit..=digit]);
                span(text, if symbol == self.symbol { KEY.reversed() } else { FAINT })
            };
            canvas.line(row, shown.clone().map(head).collect_vec());
        }
        self.list.draw(canvas, inner, true, |row, _| {
            let card = self.rows.deck.card(row[0]);
            let cell = |symbol: usize| match card.binary_search(&symbol) {
                Ok(_) if row[0] == second && shared == Some(symbol) => {
                    span(format!("{:<pitch$}", 1), MARK.underlined())
                }
                Ok(_) => span(format!("{:<pitch$}", 1), KEY),
                Err(_) => span(
                    format!("{:<pitch$}", 0),
                    if symbol == self.symbol { PLAIN } else { FAINT },
                ),
            };
            shown.clone().map(cell).collect()
        });
    }

    pub(super) fn draw_primes(&self, canvas: &mut Canvas, area: Rect) {
        let mut inner = canvas.panel(area, "Primes · a card is a product", false);
        canvas.caption(inner, &self.list.position("card", inner.width));
        let (speller, deck, width) =
            (&self.rows.speller, &self.rows.deck, usize::from(inner.width));
        let (first, second) = self.pair();
        let products = [first, second].map(|card| speller.product(&deck.card(card)));
        if let Some(symbol) = self.shared() {
            let numbers = products
                .iter()
                .map(|product| clip(&product.to_string(), width / 2).into_owned())
                .join(", ");
            let gcd = format!(
                "gcd({numbers}) = {}: {}",
                products[0].gcd(&products[1]),
                full_name(&self.rows.query.symbols, symbol)
            );
            canvas.footnote(&mut inner, &gcd, MARK);
        }
        for card in [second, first].into_iter().dedup() {
            let factors = deck.card(card).iter().map(|&symbol| speller.primes[symbol]).join("·");
            canvas.line(
                cut_bottom(&mut inner, 1),
                vec![span(format!("card {} = ", grouped(card + 1)), STRONG), span(factors, PLAIN)],
            );
        }
        canvas.rule(cut_bottom(&mut inner, 1));
        self.list.draw(canvas, inner, true, |row, _| {
            vec![span(
                speller.product(&deck.card(row[0])).to_string(),
                if row[0] == second { MARK } else { PLAIN },
            )]
        });
    }
}

pub(super) fn draw_report(canvas: &mut Canvas, area: Rect, report: &ListView) {
    let mut inner = canvas.panel(area, "Dobble · your deck, checked", true);
    canvas.caption(inner, &report.position("line", inner.width));
    let line = |row: &[usize]| {
        let mut text = String::new();
        report.rows().plain(row, "", &mut text);
        text
    };
    // Lines that the list cuts off stand whole under it: all of a short report's, else the cursor's.
    let short = report.len().to_u16().filter(|&lines| lines <= inner.height / 2);
    let mut cut = match short {
        Some(lines) => (0..lines.into()).map(|row| line(&[row])).collect_vec(),
        None => report.current().map(line).into_iter().collect(),
    };
    cut.retain(|text| text.width() > inner.width.saturating_sub(report.gutter()).into());
    let height = short.map_or(4, |lines| inner.height.saturating_sub(lines + 1));
    let mut whole = cut_bottom(&mut inner, height);
    if !cut.is_empty() {
        canvas.rule(cut_top(&mut whole, 1));
    }
    cut.iter().for_each(|text| canvas.flow(&mut whole, text, PLAIN));
    report.draw(canvas, inner, true, |row, _| {
        let text = line(row);
        let style = if row != [0] {
            PLAIN
        } else if text.starts_with("valid") {
            GOOD
        } else {
            BAD
        };
        vec![span(text, style)]
    });
}
