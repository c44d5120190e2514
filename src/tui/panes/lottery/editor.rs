//! Draws the editor, and under it what the list costs and returns.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::LotteryPane;
use super::form::{WIDENINGS, columns};
use crate::io::show::{counted, grouped, percent};
use crate::lottery::amount::dollars;
use crate::lottery::money::Bet;
use crate::lottery::pattern::Slot;
use crate::named::Named;
use crate::query::lottery::{Criterion, Numbers};
use crate::tui::paths::short_name;
use crate::tui::theme::{ACCENT, CURSOR, FAINT, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::{
    Canvas, Click, cut_bottom, cut_left, cut_top, span, spread, switch, wrapped,
};
use crate::tui::workspace::FormLine;

/// The columns before the grid.
const LABEL: u16 = 5;
/// Shown where there is room.
const LANGUAGE: [(&str, &str); 6] = [
    ("7  x", "that digit; any digit"),
    ("E  O", "even; odd"),
    ("L  H", "low, 0-4; high, 5-9"),
    ("[137] [^0]", "one of these; any but"),
    ("ABBA", "one letter, one digit"),
    ("43x x33", "either pattern"),
];

impl LotteryPane {
    pub(super) fn draw_editor(&self, canvas: &mut Canvas, area: Rect) {
        let mut inner = canvas.panel(
            area,
            &format!("Lottery · {} digits", self.spec.digits),
            self.place.in_editor,
        );
        let form = self.lines();
        // None is the line of digits over the grid.
        let mut lines = form.iter().copied().enumerate().map(Some).collect_vec();
        lines.insert(form.iter().take_while(|field| columns(**field) == 1).count(), None);

        let figures =
            self.numbers().map_or(Vec::new(), |numbers| self.figures(numbers, inner.width.into()));
        let room = inner.height.saturating_sub(lines.len().min(7) as u16).min(figures.len() as u16);
        for (row, line) in cut_bottom(&mut inner, room).rows().zip(figures) {
            canvas.line(row, line);
        }
        let gap = u16::from(usize::from(inner.height) > lines.len());
        cut_bottom(&mut inner, gap);

        let is_roomy = usize::from(inner.height) >= lines.len() + 3;
        let cursor = lines
            .iter()
            .position(|line| line.is_some_and(|(_, field)| field == self.place.line))
            .unwrap_or(0);
        let first = (cursor + 2).min(lines.len()).saturating_sub(inner.height.into()).min(cursor);
        for (at, &line) in lines.iter().enumerate().skip(first) {
            let starts_group = line.is_none_or(|(line, field)| {
                field == FormLine::Widen || form[line.saturating_sub(1)] == FormLine::Widen
            });
            cut_top(&mut inner, u16::from(is_roomy && starts_group));
            let row = cut_top(&mut inner, 1);
            match line {
                Some((line, field)) => self.draw_line(canvas, row, line, field),
                None => self.draw_digits(canvas, row),
            }
            if row.height > 0 && inner.height == 0 && at + 1 < lines.len() {
                canvas.line(Rect { x: row.right(), width: 1, ..row }, span("↓", KEY));
            }
        }
        if usize::from(inner.height) > LANGUAGE.len() + 1 {
            cut_top(&mut inner, 1);
            for (row, (signs, meaning)) in inner.rows().zip(LANGUAGE) {
                canvas.line(row, vec![span(format!("{signs:13}"), ACCENT), span(meaning, FAINT)]);
            }
        }
    }

    fn draw_digits(&self, canvas: &mut Canvas, mut row: Rect) {
        let pitch = usize::from(pitch(row));
        cut_left(&mut row, LABEL);
        canvas.line(
            row,
            span((0..10).map(|digit| format!("{:pitch$}", format!(" {digit}"))).join(""), FAINT),
        );
    }

    fn draw_line(&self, canvas: &mut Canvas, mut row: Rect, place: usize, field: FormLine) {
        let (spec, pitch) = (&self.spec, pitch(row));
        // The old numbers' counts would be those of other filters.
        let numbers = self.list.ready_as::<Numbers>();
        let removed_by_pool = numbers.map_or(0, |numbers| numbers.selection.removed_by_pool);
        let removed = |count: usize| span(format!("−{}", grouped(count)), MARK);
        let cells: Vec<(Line, u16)> = match field {
            FormLine::Position(_) | FormLine::Pool => {
                canvas.line(cut_left(&mut row, LABEL), span(self.label(field), PLAIN));
                let cell = |digit| match self.digits_of(field).contains(digit) {
                    true => span(" ■ ", if field == FormLine::Pool { PLAIN } else { ACCENT }),
                    false => span(" · ", FAINT),
                };
                (0..10).map(|digit| (cell(digit).into(), pitch)).collect()
            }
            FormLine::Widen => {
                let switches = WIDENINGS.iter().zip([spec.any_order, spec.one_off, spec.mirror]);
                switches
                    .map(|(&(name, _), on)| {
                        (switch(name, on), name.len() as u16 + if row.width > 40 { 7 } else { 5 })
                    })
                    .collect()
            }
            FormLine::Patterns => vec![(self.pattern_line(row.width.into()), row.width)],
            FormLine::Listed => {
                let count =
                    numbers.map_or("numbers".into(), |numbers| counted(numbers.listed, "number"));
                let from =
                    spec.list.as_ref().map(|list| short_name(&list.from)).unwrap_or_default();
                let spans =
                    vec![span("List     ", PLAIN), span(format!("{count} from {from}"), STRONG)];
                vec![(spans.into(), row.width)]
            }
            FormLine::Filter(at) => {
                let filter = &spec.filters[at];
                let effect = match numbers {
                    _ if !filter.on => span("off", FAINT),
                    Some(numbers) => removed(numbers.selection.removed[at]),
                    None => span("…", FAINT),
                };
                let values = match &filter.test {
                    Criterion::Values(filter) => filter.values.clone(),
                    Criterion::List(from) => short_name(from),
                };
                let verb = if filter.keep { "keep" } else { "drop" };
                let text = format!("{verb} {:7} {values}", filter.test.kind().name);
                vec![(
                    spread(
                        span(text, if filter.on { PLAIN } else { FAINT }),
                        effect,
                        row.width.into(),
                    ),
                    row.width,
                )]
            }
            FormLine::AddFilter if removed_by_pool > 0 => {
                let effect = span(format!("pool {}", removed(removed_by_pool)), MARK);
                vec![(spread(span("+ add a filter", ACCENT), effect, row.width.into()), row.width)]
            }
            FormLine::AddFilter => vec![(span("+ add a filter", ACCENT).into(), row.width)],
        };
        for (column, (text, width)) in cells.into_iter().enumerate() {
            let (cell, length) = (cut_left(&mut row, width), text.width() as u16);
            canvas.line(cell, text);
            if self.place.in_editor && (self.place.line, self.column()) == (field, column) {
                canvas.restyle(Rect { width: length.min(cell.width), ..cell }, CURSOR);
            }
            canvas.clickable(cell, Click::Cell(column, place));
        }
    }

    fn label(&self, field: FormLine) -> String {
        let FormLine::Position(position) = field else { return "pool".to_owned() };
        let ordinal =
            format!("{}{}", position + 1, ["st", "nd", "rd"].get(position).unwrap_or(&"th"));
        match self.slot(position) {
            shape @ Slot::Shape(_) => format!("{ordinal} {shape}"),
            Slot::Set(_) => ordinal,
        }
    }

    /// The patterns, from early enough to show the one that is in the grid.
    fn pattern_line(&self, width: usize) -> Line<'static> {
        let patterns = &self.spec.patterns;
        let spell = |at: usize| {
            let style = if at != self.place.pattern {
                PLAIN
            } else if patterns.len() > 1 {
                KEY.underlined()
            } else {
                KEY
            };
            [span(patterns[at].to_string(), style), span(" ", PLAIN)]
        };
        let fits = |first: &usize| {
            (*first..=self.place.pattern).flat_map(spell).map(|span| span.width()).sum::<usize>()
                + 11
                <= width
        };
        let first =
            (0..self.place.pattern).rev().take_while(fits).last().unwrap_or(self.place.pattern);
        let mut spans = vec![span(if first > 0 { "Pattern …" } else { "Pattern  " }, PLAIN)];
        spans.extend((first..patterns.len()).take(width).flat_map(spell));
        spans.extend(patterns.is_empty().then(|| span("none", FAINT)));
        spans.into()
    }

    /// The counts, the three bets, and what must be said beside them.
    fn figures(&self, numbers: &Numbers, width: usize) -> Vec<Line<'static>> {
        let selection = &numbers.selection;
        let prose = |text: String, style| {
            wrapped(&text, width)
                .into_iter()
                .map(move |line| Line::from(span(line.trim_end(), style)))
        };
        let counts = [
            ("straights", selection.straights.len()),
            ("boxes", selection.boxes.len()),
            ("covered", selection.covered()),
        ];
        let third = width / 3;
        let mut lines = vec![
            span(
                counts.iter().map(|count| format!("{:^third$}", grouped(count.1))).join(""),
                STRONG,
            )
            .into(),
            span(counts.iter().map(|count| format!("{:^third$}", count.0)).join(""), FAINT).into(),
        ];

        let cells = |bet| {
            let wager = numbers.wager(bet);
            let chance = percent(wager.winning_draws() as u64, selection.digits.space() as u64)
                .replace(".00%", "%");
            [dollars(wager.cost()), chance, wager.expected_return().map_or("-".to_owned(), dollars)]
        };
        let table = [["costs", "wins", "returns"].map(str::to_owned)]
            .into_iter()
            .chain(Bet::all().map(cells))
            .collect_vec();
        let widths = [0, 1, 2]
            .map(|column| table.iter().map(|row| row[column].len()).max().unwrap_or(0) + 1);
        let spare = width.saturating_sub(widths.iter().sum());
        let (names, extra) = (spare.min(13), spare.saturating_sub(13) / 3);
        for (row, bet) in table.iter().zip([None].into_iter().chain(Bet::all().map(Some))) {
            let (name, style) = match bet {
                None => (format!("{} each", self.spec.stake.dollars()), FAINT),
                Some(bet) => {
                    let name = if names < 13 {
                        bet.name().replace("straight-", "s-")
                    } else {
                        bet.name().to_owned()
                    };
                    if bet == self.spec.bet {
                        (format!("▸{name}"), STRONG)
                    } else {
                        (format!(" {name}"), PLAIN)
                    }
                }
            };
            let figures = row
                .iter()
                .zip(widths)
                .map(|(cell, width)| format!("{cell:>0$}", width + extra))
                .join("");
            lines.push(span(format!("{name:names$.names$}{figures}"), style).into());
        }

        let wager = numbers.wager(self.spec.bet);
        match (numbers.history(), &self.spec.history) {
            (Some(history), _) => {
                let paid = wager.paid(history).map_or("no known prize".to_owned(), dollars);
                let (draws, cost) =
                    (counted(history.draws, "draw"), dollars(wager.cost_over(history)));
                lines.extend(prose(format!("{draws}: cost {cost}, paid {paid}"), MARK));
            }
            (None, Some(file)) if file.digits != self.spec.digits => {
                lines.extend(prose(format!("the history has {} digits", file.digits), MARK))
            }
            (None, _) => {}
        }
        if let lone @ 1.. = numbers.wager(Bet::Box).unboxable() {
            lines.extend(prose(format!("{lone} cannot be boxed: priced straight"), FAINT));
        }
        let known = wager.expected_return().is_some();
        lines.extend(prose(
            if known { "prizes differ by lottery" } else { "no prize known: o opens a table" }
                .into(),
            FAINT,
        ));
        lines
    }
}

fn pitch(row: Rect) -> u16 {
    (row.width.saturating_sub(LABEL) / 10).clamp(3, 5)
}
