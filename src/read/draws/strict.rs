//! Parses the chosen columns. Nothing is guessed here: a cell is a draw, or is named as skipped.

use itertools::{Itertools, izip};
use jiff::civil::Date;

use super::cell::{Number, Value, several, without_bonus};
use super::column::{Column, SHORT};
use super::fireballs;
use super::rows::Rows;
use super::sequence::Sequence;
use crate::digits::{Digits, restored_zeros};
use crate::error::Result;
use crate::io::show::{Skipped, counted};
use crate::read::date::{DateOrder, WrittenDate};

type Dated = (Option<Date>, usize);

/// Gives the numbers in file order with their Fireballs, and adds each to the `sequence`. For each
/// column, `beside` has the column of its Fireballs, and `blocks` that of its dates if those are not
/// the row's.
pub(super) fn parse(
    rows: &mut Rows,
    (columns, beside, digits): (&[Column], &[Option<usize>], Digits),
    (blocks, order): (&[Option<usize>], Option<DateOrder>),
    sequence: &mut Sequence,
) -> Result<(Vec<Dated>, Vec<Option<u8>>)> {
    let full = digits.get();
    let pads: Vec<bool> = columns.iter().map(|it| has_lost_zeros(it, rows, full)).try_collect()?;
    let [mut undated, mut drawless, mut unreadable] = [(); 3].map(|()| Skipped::default());
    let (mut draws, mut restored, mut bonuses) = (Vec::with_capacity(rows.len()), 0, 0);
    for dated in rows.pass() {
        let ((row, day), mut is_blank) = (dated?, true);
        for (at, Column { cells, has_bonus, .. }, &pads, block, &beside) in
            izip!(0.., columns, &pads, blocks, beside)
        {
            let (value, cell) = (Value::in_group(cells, row), row.get(cells.first()));
            if value == Value::Blank {
                continue;
            }
            is_blank = false;
            let own = |at| WrittenDate::parse(row.get(at))?.day(order);
            let block = block.filter(|_| day.is_some());
            let day = block.map_or(day, own);
            let fits =
                |it: &Number| it.length == full || (pads && !it.is_apart && it.length < full);
            let mut take = |within: usize, number: Number, fireball| {
                sequence.push(row, at, within);
                restored += usize::from(number.length < full);
                draws.push(((day, number.value as usize), fireball));
            };
            let number = value.number().map(|it| if *has_bonus { it.cut_to(full) } else { it });
            let is_draws = |list: &Vec<Number>| cells.0.len() == 1 && list.iter().all(fits);
            if block.is_some() && day.is_none() {
                undated.add(row.line, cell);
            } else if let Some(number) = number.filter(fits) {
                let has_a_bonus = value != Value::Number(number) || without_bonus(cell).is_some();
                take(0, number, fireballs::of(row, beside, cell, has_a_bonus));
                bonuses += usize::from(has_a_bonus);
            } else if let Some(list) = several(cell, Some(full)).filter(is_draws) {
                list.into_iter()
                    .enumerate()
                    .for_each(|(within, number)| take(within, number, None));
            } else {
                unreadable.add_with(row.line, || cells.0.iter().map(|&at| row.get(at)).join(" "));
            }
        }
        if is_blank {
            drawless.add_with(row.line, || row.start());
        }
    }
    let notes = [
        undated.note("draw", "with no readable date"),
        drawless.note("row", "with no draw"),
        unreadable.note("cell", &format!("with no {digits}-digit draw")),
        (bonuses > 0).then(|| format!("set apart the bonus digit of {}", counted(bonuses, "draw"))),
        restored_zeros(restored, "draw"),
    ];
    rows.notes.extend(notes.into_iter().flatten());
    rows.is_whole &= undated.is_empty() && unreadable.is_empty();
    Ok(draws.into_iter().unzip())
}

/// Whether short numbers here have lost their zeros. Where zeros are kept and many cells are short,
/// or where the long ones are a small minority, the short ones are a shorter game's.
fn has_lost_zeros(column: &Column, rows: &Rows, full: usize) -> Result<bool> {
    /// This many short numbers for each long one cannot come from lost zeros.
    const OUTNUMBERED: usize = 5;
    let (mut short, mut long, mut zeros) = (0, 0, false);
    for dated in rows.pass().take_while(|_| column.cells.0.len() == 1) {
        let number = Value::in_group(&column.cells, dated?.0).number();
        if let Some(number) = number.filter(|number| !number.is_apart) {
            *if number.length < full { &mut short } else { &mut long } += 1;
            zeros |= number.keeps_a_zero();
        }
    }
    let is_another_game =
        (zeros && short > 1 && short * SHORT > rows.len()) || short >= long * OUTNUMBERED;
    // With none of full length, the length came from the person or from the column's kin.
    Ok(long == 0 || !is_another_game)
}
