//! A column of amounts, as a spreadsheet or a bank writes it.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::numbers::{CURRENCIES, parse_value, read_value};
use crate::error::Error;
use crate::io::show::{first_few, quoted};
use crate::table::header::Words;

const TOTALS: &str = "total subtotal grandtotal sum summe zwischensumme gesamtsumme totale";

/// Reads an amount with a decimal comma, such as `1.250,00` or `980,50 €`.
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
    /// The place and the value of each line that is not only a total of others.
    pub(super) values: Vec<(usize, Decimal)>,
    pub(super) notes: Vec<String>,
}

impl AmountColumn {
    /// Takes each line's name and amount. A fault comes with the place of its line.
    pub(super) fn read(lines: &[(&str, &str)]) -> Result<Self, (usize, Error)> {
        let (texts, mut notes) = (|| lines.iter().map(|line| line.1), Vec::new());
        let first_odd = texts().find(|text| parse_value(text).is_none() && is_amount(text));
        let with_commas = first_odd.and_then(|_| texts().map(with_decimal_comma).collect());
        let values: Vec<Decimal> = match first_odd.zip(with_commas) {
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
        let (values, totals) = without_totals(lines, values);
        notes.extend(match totals[..] {
            [] => None,
            [name] => Some(format!("left out {}, which is the total of the others", quoted(name))),
            _ => {
                let names = first_few(totals.iter().map(|name| quoted(name)), totals.len());
                Some(format!("left out {names}, which are totals of the others"))
            }
        });
        Ok(Self { values, notes })
    }
}

/// Separates the totals from the other amounts, and returns their names. A line is a total if its
/// name says so and its value is the sum of the lines since the last total, or of all above it.
fn without_totals<'a>(
    lines: &[(&'a str, &str)],
    values: Vec<Decimal>,
) -> (Vec<(usize, Decimal)>, Vec<&'a str>) {
    let (mut kept, mut totals) = (Vec::new(), Vec::new());
    let (mut of_all, mut of_group) = (Some(Decimal::ZERO), Some(Decimal::ZERO));
    for (at, value) in values.into_iter().enumerate() {
        // A subtotal may follow a single line, but in a list of only two lines neither is a total.
        let is_a_sum = at > 0 && lines.len() > 2 && [of_all, of_group].contains(&Some(value));
        if is_a_sum && Words::of(lines[at].0).has(TOTALS) {
            totals.push(lines[at].0);
            of_group = Some(Decimal::ZERO);
        } else {
            kept.push((at, value));
            [of_all, of_group] = [of_all, of_group].map(|sum| sum?.checked_add(value));
        }
    }
    (kept, totals)
}
