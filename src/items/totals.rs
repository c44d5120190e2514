//! The amounts in a rule such as `sum=2,500`, where a comma may be a part of one amount or may
//! stand between two.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::error::{Result, bail};
use crate::generate::Ranges;
use crate::io::show::quoted;
use crate::read::amount::{DecimalMark, Notation, is_currency, parse_value, parse_with};
use crate::rule::numbers::amount_range;

type Span = RangeInclusive<i64>;

/// What decides how a rule's amounts are read.
pub(super) struct Totals<'a> {
    /// How the items' own amounts are written, and how many decimals they have.
    pub(super) notation: &'a Notation,
    pub(super) places: u32,
    /// No row has a total outside this, in units of those decimals.
    pub(super) reach: Span,
}

impl Totals<'_> {
    /// A comma with a space after it always stands between two amounts.
    pub(super) fn read(&self, text: &str) -> Result<Ranges> {
        self.notation.refuse_mixed_with(text)?;
        let spans: Vec<Span> =
            text.split(", ").map(|part| self.spans(part)).flatten_ok().try_collect()?;
        // A total that only the other reading can reach shows that it may be the one meant.
        match self.notation.both_readings() {
            Some(doubt)
                if spans.iter().all(|span| {
                    !self.reaches(1, span)
                        && (self.reaches(1000, span) || span.start() / 100 > *self.reach.end())
                }) =>
            {
                bail!(Decimal => "no row can have that sum, as kombo {doubt}: say which is the decimal mark")
            }
            _ => Ok(spans.into_iter().collect()),
        }
    }

    /// Whether a row's total, multiplied so many `times`, may be in the span.
    fn reaches(&self, times: i64, span: &Span) -> bool {
        *span.start() <= self.reach.end().saturating_mul(times)
            && *span.end() >= self.reach.start().saturating_mul(times)
    }

    fn spans(&self, text: &str) -> Result<Vec<Span>> {
        let Notation { mark, has_thousands, .. } = self.notation;
        let value = |end: &str| parse_with(end, *mark).or_else(|| parse_value(end));
        let span = |text| amount_range(text, self.places, value);
        let list = || text.split(',').map(span).collect::<Result<Vec<_>>>();
        let after_commas = || text.split(',').skip(1);
        let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
        let has_own_commas = after_commas()
            .any(|part| *mark == DecimalMark::Comma || (*has_thousands && digits(part) == 3));
        let is_money = text.contains(is_currency) || text.replace("..", "").contains('.');
        let (one, plainly) = match span(text) {
            one if !text.contains(',') => return Ok(vec![one?]),
            Ok(one) if has_own_commas || is_money => return Ok(vec![one]),
            Ok(one) => (one, text.replace(',', "")),
            Err(_) if has_own_commas => bail!(
                "the items have commas in their amounts, and {} is not one amount: put a comma and a space between two",
                quoted(text)
            ),
            Err(_) => {
                match amount_range(text, self.places, |end| parse_with(end, DecimalMark::Comma)) {
                    Ok(one)
                        if !is_money
                            && after_commas().all(|part| digits(part) == self.places as usize) =>
                    {
                        (one, text.replace(',', "."))
                    }
                    _ => return list(),
                }
            }
        };
        // Nobody writes `000` or `05` in a list, or asks for a total that no row can have.
        let is_padded = after_commas().any(|part| part.starts_with('0') && digits(part) > 1);
        let is_in_reach = |span: &Span| self.reaches(1, span);
        match list() {
            Ok(list) if !is_padded && !is_in_reach(&one) => Ok(list),
            Ok(list) if !is_padded && list.iter().all(is_in_reach) => bail!(
                "{} could be one amount or a list: write {plainly} for the one, or {} for the list",
                quoted(text),
                quoted(&text.replace(',', ", "))
            ),
            _ => Ok(vec![one]),
        }
    }
}
