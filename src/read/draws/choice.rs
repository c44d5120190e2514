//! Settles the columns of draws and their length, by the person's word or else by a guess.

use itertools::Itertools;

use super::cell::Value;
use super::column::{Column, Sample, nearly_all};
use super::guess::{Guess, Verdict};
use super::headers;
use crate::digits::Digits;
use crate::error::{Result, bail};
use crate::read::{ColumnList, Reading};

/// How the other columns of numbers compare with the draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum OtherColumns {
    None,
    /// They are plainly something else, such as rounds or sums.
    Unlike,
    /// One is written just as the draws are, and no header tells it from them.
    Alike,
}

/// Fills in the schema as soon as the columns are known, so that they can be shown even if finding
/// the length then fails.
pub(super) fn columns<'a>(reading: &mut Reading, sample: Sample<'a>) -> Result<Guess<'a>> {
    let Some(given) = reading.columns else {
        let guess = Guess::of(sample, &reading.schema.beside)?;
        reading.schema.used = ColumnList(guess.draws.iter().map(|it| it.cells.clone()).collect());
        return Ok(guess);
    };
    let draws = given.0.iter().map(|cells| Column::new(cells.clone(), sample)).collect();
    Ok(Guess { draws, ..Guess::default() })
}

/// The one length that the columns have.
pub(super) fn length(reading: &Reading, sample: Sample, draws: &[Column]) -> Result<Digits> {
    if draws.iter().any(|column| column.values.contains(&Value::Failed)) {
        reading.refuse_errors(sample.frame, &reading.schema.used.all().sorted().collect_vec())?;
    }
    let lengths = draws.iter().flat_map(|column| column.lengths.clone()).sorted().dedup();
    let place = |length| {
        let holders = draws.iter().filter(|column| column.lengths.contains(&length));
        format!("{length} digits in {}", holders.map(|column| &column.cells).join(","))
    };
    match (sample.wanted, draws.iter().find(|it| it.lengths.is_empty()), lengths.exactly_one()) {
        (Some(length), ..) | (_, None, Ok(length)) => Digits::new(length),
        (_, Some(empty), _) if empty.holds_digits => bail!(
            Columns => "column {} holds single digits: join those of one draw, as in 5+6+7,", empty.cells
        ),
        (_, Some(empty), _) => {
            bail!(Columns => "column {} holds no draws: count from 1, and name another", empty.cells)
        }
        (_, None, Err(lengths)) => {
            bail!(Digits => "its columns hold games of {}: choose one", lengths.map(place).join(" and of "))
        }
    }
}

pub(super) fn others(guess: &Guess, digits: Digits) -> OtherColumns {
    let compare = |(column, verdict): &(Column, Verdict)| {
        let is_written_alike = guess.draws.iter().any(|draw| draw.is_apart == column.is_apart);
        let is_alike = is_written_alike && column.lengths.contains(&digits.get());
        // Tickets count by ones too, but only for the ten numbers of a pattern such as `12x`.
        let steps = column.steps();
        let ones = steps.iter().filter(|step| step.abs() == 1).count();
        let counts_rounds = steps.len() > 10 && nearly_all(ones, steps.len());
        match verdict {
            Verdict::Passed if is_alike => OtherColumns::Alike,
            Verdict::Explained if is_alike && !counts_rounds => OtherColumns::Alike,
            Verdict::Passed if is_written_alike => OtherColumns::None,
            Verdict::Aside if column.numbers().next().is_none() => OtherColumns::None,
            Verdict::Unrelated => OtherColumns::None,
            _ => OtherColumns::Unlike,
        }
    };
    guess.others.iter().map(compare).max().unwrap_or(OtherColumns::None)
}

/// Advice on the columns that lost to likelier ones, though their numbers are as long as the draws.
pub(super) fn lookalikes(guess: &Guess, digits: Digits) -> Option<String> {
    let lookalikes = guess.others.iter().filter(|(column, verdict)| {
        let is_a_prize = *verdict == Verdict::Aside && headers::ranks_a_prize(column.name);
        (is_a_prize || *verdict == Verdict::Passed) && column.lengths.contains(&digits.get())
    });
    let lookalikes = lookalikes.map(|other| &other.0.cells);
    let all = guess.draws.iter().map(|draw| &draw.cells).chain(lookalikes.clone());
    let (some, all) = ({ lookalikes }.join(" or "), all.sorted_by_key(|it| it.first()).join(","));
    (!some.is_empty()).then(|| format!("if {some} holds draws too, name {all}"))
}
