//! The editor's lines, but for its filters.

use itertools::Itertools;
use ratatui::text::Span;

use super::LotteryPane;
use super::files::table_prompt;
use crate::digits::pattern::Slot;
use crate::digits::{DigitSet, Digits};
use crate::error::{Result, bail};
use crate::io::show::counted;
use crate::lottery::{Account, LotterySpec};
use crate::preview::Purpose;
use crate::tui::commands::Command::{self, Accept, Remove, Switch};
use crate::tui::form::{Form, HasForm, Line, Typing, general_lines};
use crate::tui::pane::Ctx;
use crate::tui::paths::short_name;
use crate::tui::theme::{FAINT, KEY, PLAIN};
use crate::tui::widgets::{span, spans_width};
use crate::tui::workspace::{FormPlace, LotteryState, position_line};

/// Each widening's name and explanation, in the order of [`widenings`].
const WIDENINGS: [(&str, &str); 3] = [
    ("any order", "Adds every order of each number's digits"),
    ("one-off", "Adds the numbers with each digit within one; 9 is next to 0"),
    ("mirror", "Adds each number with 5 added to every digit: 123 adds 678"),
];
/// The columns before the grid of digits.
const GRID: u16 = 5;

fn widenings(LotteryState { spec, .. }: &mut LotteryState) -> [&mut bool; 3] {
    [&mut spec.any_order, &mut spec.one_off, &mut spec.mirror]
}

fn digit_pitch(form: u16, _: u16) -> u16 {
    (form.saturating_sub(GRID) / 10).clamp(3, 5)
}

/// `1st` for the position 0.
pub(super) fn ordinal(position: usize) -> String {
    format!("{}{}", position + 1, ["st", "nd", "rd"].get(position).unwrap_or(&"th"))
}

impl HasForm for LotteryPane<'_> {
    fn form(&self) -> Form<'_> {
        let spec = &self.state.spec;
        let (mut lines, chart) = (Vec::new(), self.state.chart.as_ref());
        if let Some(tickets) = spec.tickets.as_ref().filter(|_| chart.is_none()) {
            let about = "Your own tickets: Enter opens others, and x puts them away";
            let line = Line::new("tickets", "Tickets", about).showing(short_name(&tickets.from));
            let line = line.resets(|state: &mut LotteryState| &mut state.spec.tickets);
            lines.push(line.opening(table_prompt("Tickets", Purpose::Tickets, false)));
        } else if chart.is_none() {
            lines.extend(self.number_lines().chain(self.grid_lines()));
            lines.push(self.widening_line());
            lines.extend(self.filter_lines());
        }
        lines.extend(self.bet_lines().into_iter().filter(|_| chart.is_none()));
        lines.extend(self.history_lines().into_iter().chain(self.view_lines()));
        lines.extend(general_lines(chart.map_or(self.state.order, |it| it.order), self.general));
        let homes = ["listed".into(), "patterns".into(), "tickets".into(), "history".into()];
        Form::new(lines, &self.place.form, &homes, self.general)
    }

    fn form_place(&mut self) -> &mut FormPlace {
        &mut self.place.form
    }
}

impl LotteryPane<'_> {
    /// While a job makes the new list, there are no counts, because the old ones are for other
    /// filters.
    pub(super) fn current_account(&self) -> Option<&Account> {
        self.account().filter(|_| self.list.ready().is_ok())
    }

    fn number_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let about = "Enter types your numbers, as 123 447, or patterns, as x43 · m has Powerball";
        let patterns = Line::new("patterns", "Pattern", about)
            .drawn(|room| vec![self.pattern_line(room.width)])
            .running(Command::Type)
            .on(Remove, "", |pane: &mut LotteryPane, _, ctx| {
                pane.set_patterns(Vec::new(), None, ctx);
                Ok(())
            });
        let listed = self.state.spec.list.as_ref().map(|list| {
            let count =
                self.current_account().map_or("numbers".into(), |it| counted(it.listed, "number"));
            let line = Line::new(
                "listed",
                "List",
                "The numbers that you pasted or opened; x removes them",
            )
            .showing(format!("{count} from {}", short_name(&list.from)))
            .changing(Remove, "remove", |state: &mut LotteryState, _| {
                state.spec.list = None;
                state.spec.start_somewhere();
            });
            line.opening(table_prompt("List", Purpose::Numbers, false))
        });
        let set = |pane: &mut LotteryPane, text: &str, ctx: &mut Ctx| {
            let (old, new) = (pane.state.spec.digits, text.parse::<Digits>()?);
            pane.resize(new.get() as isize - old.get() as isize, ctx)
        };
        let digits = Line::new(
            "length",
            "Digits",
            "The digits in a number: 3 for Pick 3, 4 for Pick 4 or 4D",
        )
        .showing(self.state.spec.digits)
        .typed((Typing::AtEnter, "from 2 to 6"), |pane| pane.state.spec.digits.to_string(), set)
        .stepping(|pane: &mut LotteryPane, by, ctx| pane.resize(by, ctx));
        [patterns, digits].into_iter().chain(listed)
    }

    /// The line of patterns, scrolled to show the one that is in the grid.
    fn pattern_line(&self, width: usize) -> Vec<Span<'static>> {
        let (patterns, shown) = (&self.state.spec.patterns, self.place.pattern);
        let chosen = if patterns.len() > 1 { KEY.underlined() } else { KEY };
        let spans_of = |at: usize| {
            let style = if at == shown { chosen } else { PLAIN };
            [span(patterns[at].to_string(), style), span(" ", PLAIN)]
        };
        let fits = |&first: &usize| {
            spans_width(&(first..=shown).flat_map(spans_of).collect_vec()) + 2 <= width
        };
        let first = (0..shown).rev().take_while(fits).last().unwrap_or(shown);
        let mut spans = Vec::from_iter((first > 0).then(|| span("…", PLAIN)));
        spans.extend((first..patterns.len()).take(width).flat_map(spans_of));
        spans.extend(patterns.is_empty().then(|| span("none", FAINT)));
        spans
    }

    /// A line for each position of the shown pattern, and one for the pool.
    fn grid_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let slots =
            self.state.spec.patterns.get(self.place.pattern).map_or(&[][..], |it| it.slots());
        let position = |(at, slot): (usize, &Slot)| {
            let about =
                "The digits at this position: Space turns one on or off, Enter keeps it alone";
            let line = |label: &str| {
                digit_line(Line::new(position_line(at), label, about), slot.digits(), Some(at))
            };
            let refuse = |_: &mut LotteryPane, _, _: &mut Ctx| {
                bail!("this position is a letter of a shape: x frees it, and e edits the pattern")
            };
            match slot {
                Slot::Set(_) => line(&ordinal(at)),
                Slot::Shape(_) => line(&format!("{} {slot}", ordinal(at)))
                    .on(Switch, "", refuse)
                    .on(Accept, "", refuse),
            }
        };
        let about = "The digits that may appear at all: Space turns one on or off";
        let pool = digit_line(Line::new("pool", "pool", about), self.state.spec.pool, None);
        let pool = pool.shown_if(self.state.spec.pool != DigitSet::ALL);
        let lines = slots.iter().enumerate().map(position).chain([pool]);
        lines.enumerate().map(|(at, line)| line.after_a_gap(at == 0))
    }

    fn widening_line(&self) -> Line<'_> {
        let LotterySpec { any_order, one_off, mirror, .. } = self.state.spec;
        let cell = |(&(name, _), is_on)| match is_on {
            true => span(format!("[x] {name}"), KEY),
            false => span(format!("[ ] {name}"), PLAIN),
        };
        let cells = WIDENINGS.iter().zip([any_order, one_off, mirror]).map(cell);
        Line::new("widen", "", WIDENINGS[self.place.form.column.min(2)].1)
            .cells(cells, 0, |form, cell| cell + if form > 40 { 3 } else { 1 })
            .changing(Accept, "on/off", |state, column| *widenings(state)[column] ^= true)
            .changing(Remove, "", |state, _| {
                widenings(state).into_iter().for_each(|on| *on = false)
            })
            .after_a_gap(true)
    }
}

/// A line of the grid, with the `digits` of a position of the shown pattern, or else of the pool.
fn digit_line(line: Line, digits: DigitSet, position: Option<usize>) -> Line {
    let cell = |digit| match digits.contains(digit) {
        true => span(format!(" {digit} "), if position.is_some() { KEY } else { PLAIN }),
        false => span(" · ", FAINT),
    };
    let allow = move |wanted: fn(DigitSet, usize) -> DigitSet| {
        move |pane: &mut LotteryPane, column, _: &mut Ctx| -> Result<()> {
            match (wanted(digits, column), position) {
                (DigitSet::NONE, _) => bail!(
                    "at least one digit must stay on: turn another on first, or press x for all"
                ),
                (digits, Some(at)) => pane.state.spec.patterns[pane.place.pattern].set(at, digits),
                (digits, None) => pane.state.spec.pool = digits,
            }
            Ok(())
        }
    };
    line.cells((0..10).map(cell), GRID, digit_pitch)
        // Whoever clicks one of ten digits wants that digit, and not the nine others.
        .clicking(if digits == DigitSet::ALL && position.is_some() { Accept } else { Switch })
        .on(Switch, "on/off", allow(DigitSet::toggled))
        .on(Accept, "", allow(|_, column| DigitSet::only(column)))
        .on(Remove, "", allow(|_, _| DigitSet::ALL))
}
