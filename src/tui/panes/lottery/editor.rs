//! Draws the editor.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::LotteryPane;
use super::figures::FEWEST_LINES;
use super::form::WIDENINGS;
use crate::io::show::{counted, grouped};
use crate::lottery::pattern::Slot;
use crate::query::lottery::{Criterion, account_of};
use crate::tui::jobs::{Fault, Jobs};
use crate::tui::paths::{file_name, short_name};
use crate::tui::theme::{ACCENT, CURSOR, FAINT, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, Click, cut_bottom, cut_left, cut_top, span, spread, switch};
use crate::tui::workspace::{FormLine, PaneId};

/// The columns before the grid.
const LABEL: u16 = 5;
/// A key to the signs in a pattern, which is shown where there is room.
const LANGUAGE: [(&str, &str); 6] = [
    ("7  x", "that digit; any digit"),
    ("E  O", "even; odd"),
    ("L  H", "low, 0-4; high, 5-9"),
    ("[137] [^0]", "one of these; any but"),
    ("ABBA", "one letter, one digit"),
    ("43x x33", "either pattern"),
];
const TICKETS: [(&str, &str); 6] = [
    ("Examples", ""),
    ("123", "the bet that t chooses"),
    ("123 box", "its own bet"),
    ("456 s/b $2", "straight-box, for $2"),
    ("12x", "a front pair"),
    ("789 fireball", "with a Fireball"),
];

impl LotteryPane {
    pub(super) fn draw_editor(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let mut inner = canvas.panel(
            area,
            &format!("Lottery · {} digits", self.spec.digits),
            self.place.in_editor,
        );
        let (form, fault) = (self.lines(), jobs.fault(PaneId::Lottery));
        let is_at_fault = |line| fault.is_some_and(|fault| self.is_at_fault(line, fault));
        // The history, the prize table and the bet have no line until they are at fault.
        match fault.filter(|_| !form.iter().copied().any(is_at_fault)) {
            Some(Fault { file: Some(file), .. }) => {
                canvas.faulty(&mut inner, &file_name(file), "o opens or closes")
            }
            Some(_) => canvas.faulty(&mut inner, &format!("Bet {}", self.spec.bet), "t chooses"),
            None => {}
        }
        // None is the line of digits over the grid.
        let mut lines = form.iter().copied().enumerate().map(Some).collect_vec();
        if let Some(grid) =
            form.iter().position(|it| matches!(it, FormLine::Position(_) | FormLine::Pool))
        {
            lines.insert(grid, None);
        }

        // The figures make room for the filters, and only then does the form scroll.
        let spare = usize::from(inner.height).saturating_sub(lines.len()).max(FEWEST_LINES);
        let figures =
            self.account().map(|account| self.figures(account, inner.width.into(), spare));
        let (room, figures) =
            (figures.as_ref().map_or(0, Vec::len) as u16, figures.unwrap_or_default());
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
            if line.is_some_and(|(_, field)| is_at_fault(field)) {
                canvas.mark_fault(row);
            }
            if row.height > 0 && inner.height == 0 && at + 1 < lines.len() {
                canvas.line(Rect { x: row.right(), width: 1, ..row }, span("↓", KEY));
            }
        }
        let examples = if self.spec.tickets.is_some() { &TICKETS[..] } else { &LANGUAGE };
        if usize::from(inner.height) > examples.len() + 1 {
            cut_top(&mut inner, 1);
            for (row, (signs, meaning)) in inner.rows().zip(examples) {
                canvas.line(row, vec![span(format!("{signs:13}"), ACCENT), span(meaning, FAINT)]);
            }
        }
    }

    /// Whether a line reads the file that is at fault.
    fn is_at_fault(&self, line: FormLine, fault: &Fault) -> bool {
        let from = match line {
            FormLine::Listed => self.spec.list.as_ref().map(|list| &list.from),
            FormLine::Tickets => self.spec.tickets.as_ref().map(|tickets| &tickets.from),
            FormLine::Filter(at) => self.spec.filters[at].test.list(),
            _ => None,
        };
        from.is_some_and(|from| from.path() == fault.file.as_deref())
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
        // While a job makes the new list, show no counts, because the old ones are for other
        // filters.
        let account = self.list.rows().filter(|_| self.list.ready().is_ok()).and_then(account_of);
        let selection = account.and_then(|account| account.selection.as_ref());
        let removed_by_pool = selection.map_or(0, |selection| selection.removed_by_pool);
        let width = row.width;
        let named = |name: &str, text: String| {
            vec![(Line::from(vec![span(format!("{name:9}"), PLAIN), span(text, STRONG)]), width)]
        };
        let mut first = 0;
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
            FormLine::Drawn => named("Drawn", spec.drawn.iter().join("")),
            FormLine::Tickets => {
                named("Tickets", spec.tickets.iter().map(|it| short_name(&it.from)).join(""))
            }
            FormLine::Listed => {
                let count = account.map_or("numbers".into(), |it| counted(it.listed, "number"));
                let from = spec.list.iter().map(|list| short_name(&list.from)).join("");
                named("List", format!("{count} from {from}"))
            }
            FormLine::Toggles(at) => {
                let cell = |(name, on): (String, bool)| {
                    let name = name.replace("double-double", "2+2");
                    let style = if on && spec.filters[at].on { ACCENT } else { FAINT };
                    let text = span(format!("{}{name}", if on { "■" } else { "·" }), style);
                    (text.into(), name.len() as u16 + 2)
                };
                let cells = self.toggles(at).into_iter().map(cell).collect_vec();
                cut_left(&mut row, 1);
                // Scroll a long row far enough to show the cursor.
                let cursor = if self.place.line == field { self.column() } else { 0 };
                let fits = |from: &usize| {
                    cells[*from..=cursor].iter().map(|cell| cell.1).sum::<u16>() <= row.width + 1
                };
                first = (0..cursor).find(fits).unwrap_or(cursor);
                cells
            }
            FormLine::Filter(at) => {
                let filter = &spec.filters[at];
                let effect = match selection {
                    _ if !filter.on => span("off", FAINT),
                    Some(selection) => removed(selection.removed[at]),
                    None => span("…", FAINT),
                };
                let (name, values) = match &filter.test {
                    Criterion::Values(it) if self.toggles(at).is_empty() => {
                        (it.label(), it.values.clone())
                    }
                    Criterion::Values(filter) => (filter.label(), String::new()),
                    Criterion::List(from) => (filter.test.kind().name.into(), short_name(from)),
                };
                let text =
                    format!("{} {name:7} {values}", if filter.keep { "keep" } else { "drop" });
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
        for (column, (text, width)) in cells.into_iter().enumerate().skip(first) {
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
        let ordinal = ordinal(position);
        match self.slot(position) {
            shape @ Slot::Shape(_) => format!("{ordinal} {shape}"),
            Slot::Set(_) => ordinal,
        }
    }

    /// The line of patterns, scrolled to show the one that is in the grid.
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
}

/// `1st` for the position 0.
pub(super) fn ordinal(position: usize) -> String {
    format!("{}{}", position + 1, ["st", "nd", "rd"].get(position).unwrap_or(&"th"))
}

fn pitch(row: Rect) -> u16 {
    (row.width.saturating_sub(LABEL) / 10).clamp(3, 5)
}
