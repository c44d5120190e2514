//! A column of amounts, as a spreadsheet or a bank writes it.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::numbers::{CURRENCIES, parse_value};
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{first_few, quoted};
use crate::table::header::Words;

const TOTALS: &str = "total subtotal grandtotal sum summe zwischensumme gesamtsumme totale";

/// Reads an amount with a decimal comma, such as `1.250,00` or `980,50 €`.
pub(super) fn with_decimal_comma(text: &str) -> Option<Decimal> {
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

/// An amount like `1.250` among ones like `980`. Its point stands between thousands, because
/// whoever writes a needless zero after a decimal point writes those of `980.000` too.
fn with_thousands_point<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let is_padded =
        |text: &&str| text.contains('.') && text.trim_matches(CURRENCIES).trim().ends_with('0');
    let example = texts.clone().find(is_padded)?;
    let is_bare = texts.clone().any(|text| !text.contains('.'));
    (is_bare && !texts.any(|text| text.contains(','))).then_some(example)
}

/// How some amounts are written.
#[derive(Clone, Debug, Default)]
pub(super) struct Notation {
    /// An amount that shows that their decimal mark is the comma, and not the point.
    pub(super) decimal_comma: Option<String>,
    /// Whether commas stand between their thousands.
    pub(super) has_thousands: bool,
    pub(super) currencies: Vec<String>,
}

impl Notation {
    pub(super) fn of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let with_commas = || texts.clone().filter(|text| text.contains(','));
        let decimal_comma = with_commas()
            .find(|text| parse_value(text).is_none() && is_amount(text))
            .or_else(|| with_thousands_point(texts.clone()))
            .filter(|_| texts.clone().all(|text| with_decimal_comma(text).is_some()));
        let signed = texts.clone().filter(|text| text.contains(CURRENCIES) && is_amount(text));
        let signs = signed.flat_map(|text| text.matches(CURRENCIES)).unique();
        Self {
            has_thousands: decimal_comma.is_none() && with_commas().any(is_amount),
            decimal_comma: decimal_comma.map(str::to_owned),
            currencies: signs.map(Into::into).collect(),
        }
    }

    /// An amount in this notation, or else with a decimal point.
    pub(super) fn value(&self, text: &str) -> Option<Decimal> {
        let with_comma = self.decimal_comma.as_ref().and_then(|_| with_decimal_comma(text));
        with_comma.or_else(|| parse_value(text))
    }

    pub(super) fn read(&self, text: &str) -> Result<Decimal> {
        self.value(text).ok_or_else(|| {
            fault!("{} is not a value: write it like 7, -2.5 or 1,250.00", quoted(text))
        })
    }

    /// Fails if these amounts, and any in `other`, are in more than one currency.
    pub(super) fn refuse_mixed_with(&self, other: &str) -> Result<()> {
        let signs = self.currencies.iter().map(String::as_str).chain(other.matches(CURRENCIES));
        match signs.unique().next_tuple() {
            Some((one, another)) => bail!(
                "amounts in {one} and in {another} cannot be added or compared: convert them to one currency"
            ),
            None => Ok(()),
        }
    }
}

pub(super) struct AmountColumn {
    pub(super) notation: Notation,
    /// The place and the value of each line that is not only a total of others.
    pub(super) values: Vec<(usize, Decimal)>,
    pub(super) notes: Vec<String>,
}

impl AmountColumn {
    /// Takes each line's name and amount. A fault comes with the place of its line.
    pub(super) fn read(lines: &[(&str, &str)]) -> Result<Self, (usize, Error)> {
        let (texts, mut notes) = (|| lines.iter().map(|line| line.1), Vec::new());
        let notation = Notation::of(texts());
        let value = |(at, text)| notation.read(text).map_err(|error| (at, error));
        let values: Vec<Decimal> = texts().enumerate().map(value).try_collect()?;
        if let Some(example) = &notation.decimal_comma {
            let mark = if example.contains(',') {
                "comma for the decimal mark"
            } else {
                "point for the mark of thousands"
            };
            notes.push(format!("took the {mark}, as in {}", quoted(example)));
        } else if let Some(value) = values.iter().find(|value| value.scale() == 3)
            && values.iter().all(|value| matches!(value.scale(), 0 | 3))
            && values.iter().any(|value| value.scale() == 0)
        {
            notes.push(format!(
                "took the point for the decimal mark, so {value} is {}",
                value.normalize()
            ));
        }
        let (values, totals) = without_totals(lines, values);
        notes.extend(match totals[..] {
            [] => None,
            [name] => Some(format!("left out {}, which is a total", quoted(name))),
            _ => {
                let names = first_few(totals.iter().map(|name| quoted(name)), totals.len());
                Some(format!("left out {names}, which are totals"))
            }
        });
        Ok(Self { notation, values, notes })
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
        // A last line that is named only as a total is one, even if it is out of date.
        let is_the_foot =
            at > 1 && at + 1 == lines.len() && Words::of(lines[at].0).has_only(TOTALS);
        if is_the_foot || (is_a_sum && Words::of(lines[at].0).has(TOTALS)) {
            totals.push(lines[at].0);
            of_group = Some(Decimal::ZERO);
        } else {
            kept.push((at, value));
            [of_all, of_group] = [of_all, of_group].map(|sum| sum?.checked_add(value));
        }
    }
    (kept, totals)
}
