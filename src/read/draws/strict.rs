//! Parses the chosen columns. Nothing is guessed here: a cell is a draw, or is named as skipped.

use itertools::{Itertools, izip};
use jiff::civil::Date;

use super::candidate::{Dated, SHORT};
use super::cell::{Value, are_draws, several, without_bonus};
use super::columns::Chosen;
use super::dates::{self, DateCells, DateOrder};
use super::sequence::CellPlace;
use crate::digits::restored_zeros;
use crate::io::show::{Skipped, counted};
use crate::read::ColumnGroup;

pub(super) struct Parsed<'a> {
    pub(super) draws: Vec<(Option<Date>, usize)>,
    /// One for each of the draws.
    pub(super) origins: Vec<CellPlace<'a>>,
    pub(super) notes: Vec<String>,
    /// Whether no cell was skipped.
    pub(super) is_whole: bool,
}

/// `blocks` has, for each chosen column, the column of its dates if those are not the row's.
pub(super) fn parse<'a>(
    rows: &[Dated<'a>],
    Chosen { columns, digits, with_bonus, .. }: &Chosen,
    blocks: &[Option<usize>],
    order: Option<DateOrder>,
) -> Parsed<'a> {
    let full = digits.get();
    let pads = columns.0.iter().map(|cells| has_lost_zeros(cells, rows, full)).collect_vec();
    let [mut undated, mut drawless, mut unreadable] = [(); 3].map(|()| Skipped::default());
    let (mut draws, mut restored, mut bonuses) = (Vec::with_capacity(rows.len()), 0, 0);
    let mut origins = Vec::with_capacity(rows.len());
    for &(row, date) in rows {
        let mut blank = true;
        for (column, cells, &pads, block) in izip!(0.., &columns.0, &pads, blocks) {
            let whole = Value::in_group(cells, row);
            if whole == Value::Blank {
                continue;
            }
            let value =
                if with_bonus.contains(&cells.first()) { whole.cut_to(full) } else { whole };
            blank = false;
            let date = match block.filter(|_| date.is_some()) {
                None => date,
                Some(column) => match DateCells::Cell(column)
                    .read(row)
                    .and_then(|date| dates::resolve(date, order))
                {
                    None => {
                        undated.add(row.line, row.get(cells.first()));
                        continue;
                    }
                    own => own,
                },
            };
            let fits = |value: &Value| match *value {
                Value::Plain { length, .. } if pads => usize::from(length) <= full,
                _ => value.written().is_some_and(|written| written.1 == full),
            };
            let mut take = |(within, value): (u32, Value)| {
                origins.push(CellPlace { row, column, within });
                let (number, length) = value.written().unwrap_or_default();
                restored += usize::from(length < full);
                draws.push((date, number as usize));
            };
            let is_draws = |list: &Vec<Value>| list.iter().all(fits) && are_draws(list, Some(full));
            if fits(&value) {
                take((0, value));
                let cell = row.get(cells.first());
                bonuses += usize::from(value != whole || without_bonus(cell).is_some());
            } else if let Some(list) =
                several(row.get(cells.first())).filter(|list| cells.0.len() == 1 && is_draws(list))
            {
                (0..).zip(list).for_each(take);
            } else {
                unreadable.add_with(row.line, || cells.0.iter().map(|&at| row.get(at)).join(" "));
            }
        }
        if blank {
            drawless.add_with(row.line, || row.start());
        }
    }
    let notes = [
        undated.note("draw", "with no readable date"),
        drawless.note("row", "with no draw"),
        unreadable.note("cell", &format!("with no {digits}-digit draw")),
        (bonuses > 0).then(|| format!("left out the bonus digit of {}", counted(bonuses, "draw"))),
        restored_zeros(restored, "draw"),
    ];
    let is_whole = undated.is_empty() && unreadable.is_empty();
    Parsed { draws, origins, notes: notes.into_iter().flatten().collect(), is_whole }
}

/// Whether short numbers here have lost their zeros. Where zeros are kept and many cells are short,
/// or where the long ones are a small minority, the short ones are a shorter game's.
fn has_lost_zeros(cells: &ColumnGroup, rows: &[Dated], full: usize) -> bool {
    /// This many short numbers for each long one cannot come from lost zeros.
    const OUTNUMBERED: usize = 5;
    let (mut short, mut long, mut zeros) = (0, 0, false);
    for value in rows.iter().filter(|_| cells.0.len() == 1).map(|row| Value::in_group(cells, row.0))
    {
        if let Value::Plain { length, .. } = value {
            *if usize::from(length) < full { &mut short } else { &mut long } += 1;
            zeros |= value.keeps_a_zero();
        }
    }
    // With none of full length, the length can only have been given by the person.
    let is_another_game =
        (zeros && short > 1 && short * SHORT > rows.len()) || short >= long * OUTNUMBERED;
    long == 0 || !is_another_game
}
