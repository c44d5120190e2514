//! A column of amounts, as a spreadsheet or a bank writes it.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::numbers::{CURRENCIES, parse_value, read_value};
use crate::error::Error;
use crate::io::show::quoted;

/// `1.250,00` or `980,50 €`.
fn with_decimal_comma(text: &str) -> Option<Decimal> {
    let swapped = text.trim_matches(CURRENCIES).trim().chars().map(|c| match c {
        ',' => '.',
        '.' | ' ' => ',',
        other => other,
    });
    parse_value(&swapped.collect::<String>())
}

/// Whether it is an amount with either decimal mark.
pub(super) fn is_amount(text: &str) -> bool {
    parse_value(text).is_some() || (text.contains(',') && with_decimal_comma(text).is_some())
}

pub(super) struct AmountColumn {
    /// One for each line but a last that is only the total.
    pub(super) values: Vec<Decimal>,
    pub(super) notes: Vec<String>,
}

impl AmountColumn {
    /// Takes each line's name and amount. A fault comes with the place of its line.
    pub(super) fn read(lines: &[(&str, &str)]) -> Result<Self, (usize, Error)> {
        let (texts, mut notes) = (|| lines.iter().map(|line| line.1), Vec::new());
        let first_odd = texts().find(|text| parse_value(text).is_none() && is_amount(text));
        let with_commas = first_odd.and_then(|_| texts().map(with_decimal_comma).collect());
        let mut values: Vec<Decimal> = match first_odd.zip(with_commas) {
            Some((example, values)) => {
                notes.push(format!(
                    "took the comma for the decimal mark, as in {}",
                    quoted(example)
                ));
                values
            }
            None => {
                let value = |(at, text)| read_value(text).map_err(|error| (at, error));
                let values: Vec<Decimal> = texts().enumerate().map(value).try_collect()?;
                let may_be_thousands = |value: &Decimal| matches!(value.scale(), 0 | 3);
                if let Some(value) = values.iter().find(|value| value.scale() == 3)
                    && values.iter().all(may_be_thousands)
                    && values.iter().any(|value| value.scale() == 0)
                {
                    notes.push(format!(
                        "took the point for the decimal mark, so {value} is {}",
                        value.normalize()
                    ));
                }
                values
            }
        };
        let signs = texts().flat_map(|text| text.matches(CURRENCIES)).unique().collect_vec();
        notes.extend(
            (signs.len() > 1)
                .then(|| format!("added {} as if they were one currency", signs.join(" and "))),
        );
        if let (Some((last, others @ [_, _, ..])), Some((name, _))) =
            (values.split_last(), lines.last())
            && ["total", "sum"].iter().any(|word| name.to_lowercase().contains(word))
            && others.iter().try_fold(Decimal::ZERO, |sum, value| sum.checked_add(*value))
                == Some(*last)
        {
            notes.push(format!("left out {}, which is the total of the others", quoted(name)));
            values.pop();
        }
        Ok(Self { values, notes })
    }
}
