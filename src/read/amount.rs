//! The one grammar of amounts: a number, with a sign and a currency on either side of it.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::text::plain_text;
use crate::error::{Result, bail, fault};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::named::named_enum;

/// The codes of ISO 4217, without those such as `ALL` and `TOP` that are more often words.
const CODES: &str = "AED AFN AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL \
    BSD BTN BWP BYN BZD CAD CDF CHF CLP CNY COP CRC CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD \
    GBP GEL GHS GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS \
    KHR KMF KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK \
    MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR \
    SBD SCR SDG SEK SGD SLE SOS SRD SSP SYP SZL THB TJS TMT TND TRY TTD TWD TZS UAH UGX USD UYU \
    UZS VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWG";
/// What currencies are called at home, in lower case.
const NAMES: &str = "eur euro usd gbp chf fr sfr kr zł kč ft lei лв руб р грн rs rp rm rmb ksh tl \
    r k 円 元 원";
const SAME_AS: [(&str, &str); 5] =
    [("EUR", "€"), ("EURO", "€"), ("GBP", "£"), ("USD", "$"), ("INR", "₹")];
const MINUS: [char; 4] = ['-', '−', '–', '‒'];
const BETWEEN_GROUPS: [char; 5] = [',', '.', '\'', '’', ' '];
pub(crate) const LONGEST_AMOUNT: usize = 64;

named_enum! {
    pub(crate) enum DecimalMark as "decimal mark" {
        Point = "point": "1,250.00",
        Comma = "comma": "1.250,00",
    }
}

pub(crate) fn is_currency(sign: char) -> bool {
    matches!(sign, '$' | '£' | '¥' | '฿' | '₠'..='⃀')
}

/// Whether a word that follows a number names its currency.
pub(super) fn is_a_currency(word: &str) -> bool {
    let mut amount = Amount::default();
    amount.take(word, true).is_some() && amount.currency.is_some()
}

/// An amount whose decimal mark is not known yet.
#[derive(Default)]
struct Amount {
    /// Its digits, with the marks among them.
    number: String,
    is_negative: bool,
    /// Whether it is marked as a debit or as a credit, if it is either.
    is_debit: Option<bool>,
    /// Or `%`, which can no more be added to dollars than euros can.
    currency: Option<String>,
}

impl Amount {
    fn parse(text: &str) -> Option<Self> {
        let text = plain_text(Some(text).filter(|text| text.len() < LONGEST_AMOUNT)?);
        // Spreadsheets keep a number as text with '12 or ="12".
        let kept = text.trim().strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        let text = kept.unwrap_or(text.trim().trim_start_matches('\''));
        let first = text.find(|c: char| c.is_ascii_digit())?;
        let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
        // The point of `.5` belongs to the number, but that of `Rs.5` does not.
        let bare = text[..first].strip_suffix(['.', ',']);
        let start = bare.filter(|it| !it.ends_with(char::is_alphabetic)).map_or(first, str::len);
        let (before, number, after) = (&text[..start], &text[start..end], &text[end..]);
        // `12,-`, `12/-` and `12.` are whole.
        let whole = after
            .strip_prefix(['.', ','])
            .or(after.strip_prefix('/').filter(|rest| *rest == "-"))
            .map(|rest| rest.trim_start_matches(MINUS));
        let after = whole.filter(|_| after != ",").unwrap_or(after);
        let has_marks = whole.is_some() || number.contains(BETWEEN_GROUPS);
        if before.matches('(').count() != after.matches(')').count() {
            return None;
        }
        let (mut amount, mut signs) = (Self { number: number.to_owned(), ..Self::default() }, 0);
        for (side, bracket) in [(before, '('), (after, ')')] {
            let is_sign = |c: char| MINUS.contains(&c) || c == '+' || c == bracket;
            signs += side.matches(|c| is_sign(c) && c != ')').count();
            amount.is_negative |= side.contains(|c| is_sign(c) && c != '+');
            // `R1`, `CR-102` and `2C` are names, so such letters need an amount that is surely one.
            let is_apart = side.contains(' ') || (side == after && !side.is_ascii());
            for word in side.split(|c| is_sign(c) || c == ' ').filter(|word| !word.is_empty()) {
                let is_clear = has_marks
                    || !word.contains(char::is_alphabetic)
                    || word.contains(is_currency)
                    || (is_apart && word.len() > 1)
                    || (side == word && word.len() == 3);
                is_clear.then(|| amount.take(word.trim_end_matches('.'), side == after))??;
            }
        }
        (signs < 2).then_some(amount)
    }

    /// Takes a word that stands beside the number.
    fn take(&mut self, word: &str, is_after: bool) -> Option<()> {
        let (upper, lower) = (word.to_uppercase(), word.to_lowercase());
        let country = word.trim_matches(is_currency);
        let is_a_sign = word.matches(is_currency).count() == 1
            && country.len() < 4
            && country.bytes().all(|byte| byte.is_ascii_uppercase());
        let side = match lower.as_str() {
            "dr" | "db" => Some(true),
            "cr" => Some(false),
            // German banks write Soll and Haben.
            _ if is_after && word == upper && "DSCH".contains(word) && word.len() == 1 => {
                Some("DS".contains(word))
            }
            _ => None,
        };
        if let Some(is_debit) = side {
            return self.is_debit.replace(is_debit).is_none().then_some(());
        }
        // In `1.5k` the letter is a thousand.
        let is_named = NAMES.split(' ').contains(&lower.as_str()) && !(is_after && word.len() == 1);
        (is_a_sign
            || is_named
            || word == "%"
            || (word == upper && CODES.split(' ').contains(&word)))
        .then_some(())?;
        let name = SAME_AS.iter().find(|same| same.0 == upper).map_or(word, |same| same.1);
        // `$12 CAD` names its currency twice, and the code says more.
        match self.currency.replace(name.to_owned()) {
            Some(old) if !is_after || is_a_sign || !old.contains(is_currency) => None,
            _ => Some(()),
        }
    }

    /// A debit is negative. So is a credit, if it stands against amounts with no mark.
    fn value(&self, mark: DecimalMark, is_credit_negative: bool) -> Option<Decimal> {
        let point = if mark == DecimalMark::Comma { ',' } else { '.' };
        let (whole, decimals) = self.number.split_once(point).unwrap_or((&self.number, ""));
        let groups = whole.split(BETWEEN_GROUPS).collect_vec();
        let is_grouped = match groups[..] {
            [first, ref middle @ .., last] => {
                // Indian amounts are grouped in twos above the thousands.
                let size = middle.first().map_or(3, |group| group.len());
                let is_indian = size == 2 && whole.contains(',');
                (1..=size).contains(&first.len())
                    && !first.starts_with('0')
                    && (size == 3 || is_indian)
                    && middle.iter().all(|group| group.len() == size)
                    && last.len() == 3
                    && whole.matches(BETWEEN_GROUPS).all_equal()
            }
            _ => true,
        };
        let digits = format!("{}.{decimals}", groups.concat());
        let value = match decimals.contains("E+") || decimals.contains("E-") {
            // A spreadsheet may write 1250 as 1.25E+03.
            true => Decimal::from_scientific(&digits),
            false if whole.contains("E+") => Decimal::from_scientific(whole),
            false if digits.contains(|c: char| !c.is_ascii_digit() && c != '.') => return None,
            false => Decimal::from_str_exact(&digits),
        };
        let is_negative =
            self.is_negative || self.is_debit.is_some_and(|it| it || is_credit_negative);
        let value = value.ok().filter(|_| is_grouped)?;
        Some(if is_negative && !value.is_zero() { -value } else { value })
    }

    /// Its value with a decimal point, and with a decimal comma.
    fn readings(&self) -> [Option<Decimal>; 2] {
        [DecimalMark::Point, DecimalMark::Comma].map(|mark| self.value(mark, false))
    }
}

/// An amount with this decimal mark: `7`, `-2.5`, `$1,250.00`, `(12.00)` or `KES 40.00 DR`.
pub(crate) fn parse_with(text: &str, mark: DecimalMark) -> Option<Decimal> {
    Amount::parse(text)?.value(mark, false)
}

pub(crate) fn parse_value(text: &str) -> Option<Decimal> {
    parse_with(text, DecimalMark::Point)
}

/// Whether it is an amount with either decimal mark.
pub(crate) fn is_amount(text: &str) -> bool {
    is_whole(text) || Amount::parse(text).is_some_and(|amount| amount.readings() != [None, None])
}

/// The commonest kind of amount, which needs no parsing.
fn is_whole(text: &str) -> bool {
    text.len() < 20 && is_digits(text)
}

/// Whether it is an amount that is written as money is, and not as a count.
pub(crate) fn is_money(text: &str) -> bool {
    is_amount(text) && !text.trim_start_matches(MINUS).bytes().all(|byte| byte.is_ascii_digit())
}

/// How the amounts of one column are written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notation {
    pub(crate) mark: DecimalMark,
    /// An amount that shows what the mark is.
    proof: Option<String>,
    /// An amount such as `1.250`, if nothing shows whether it is more than a thousand.
    pub(crate) doubt: Option<String>,
    /// Whether commas stand between their thousands.
    pub(crate) has_thousands: bool,
    /// Whether any is marked as a debit, whether any is as a credit, and whether any is as neither.
    sides: (bool, bool, bool),
    pub(crate) currencies: Vec<String>,
}

impl Notation {
    /// The mark is the `given` one, or else the one that more of the amounts need.
    pub(crate) fn of<'a>(texts: impl Iterator<Item = &'a str>, given: Option<DecimalMark>) -> Self {
        let (mut notation, mut needs) = (Self::default(), [(0, None); 2]);
        let (mut open, mut padded, mut has_bare) = (None, None, false);
        for text in texts {
            if is_whole(text) {
                (has_bare, notation.sides.2) = (true, true);
                continue;
            }
            let Some(amount) = Amount::parse(text) else { continue };
            match amount.readings() {
                [None, None] => continue,
                [Some(_), None] => needs[0] = (needs[0].0 + 1, needs[0].1.or(Some(text))),
                [None, Some(_)] => needs[1] = (needs[1].0 + 1, needs[1].1.or(Some(text))),
                [point, comma] if point == comma => has_bare = true,
                _ if amount.number.contains(',') => {}
                _ if amount.number.ends_with('0') => padded = padded.or(Some(text)),
                _ => open = open.or(Some(text)),
            }
            notation.has_thousands |= amount.number.contains(',');
            notation.sides.0 |= amount.is_debit == Some(true);
            notation.sides.2 |= amount.is_debit.is_none();
            notation.sides.1 |= amount.is_debit == Some(false);
            notation
                .currencies
                .extend(amount.currency.filter(|it| !notation.currencies.contains(it)));
        }
        let (mark, proof, doubt) = match (given, needs) {
            (Some(mark), _) => (mark, None, None),
            (_, [point, comma]) if comma.0 > point.0 => (DecimalMark::Comma, comma.1, None),
            (_, [(1.., proof), _]) => (DecimalMark::Point, proof, None),
            _ if notation.has_thousands => (DecimalMark::Point, None, None),
            // Whoever writes the needless zero of `1.250` writes those of `980.000` too.
            _ if has_bare && padded.is_some() => (DecimalMark::Comma, padded, None),
            _ => (DecimalMark::Point, None, padded.or(open)),
        };
        let [proof, doubt] = [proof, doubt].map(|text| text.map(str::to_owned));
        let has_thousands = notation.has_thousands && mark == DecimalMark::Point;
        Self { mark, proof, doubt, has_thousands, ..notation }
    }

    /// An amount in this notation.
    pub(crate) fn value(&self, text: &str) -> Option<Decimal> {
        Amount::parse(text)?.value(self.mark, self.sides == (false, true, true))
    }

    pub(crate) fn read(&self, text: &str) -> Result<Decimal> {
        self.value(text).ok_or_else(|| match (is_amount(text), &self.proof) {
            (true, Some(other)) => fault!(
                "{} has another decimal mark than {}: write them alike",
                quoted(text),
                quoted(other)
            ),
            (true, None) => {
                fault!(Decimal => "{} has another decimal mark: name that", quoted(text))
            }
            _ => fault!("{} is not a value: write it like 7, -2.5 or 1,250.00", quoted(text)),
        })
    }

    /// What was assumed, apart from the [`Self::doubt`].
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        let proof = self.proof.as_ref().filter(|_| self.mark == DecimalMark::Comma);
        let mark = proof.map(|text| match text.contains(',') {
            true => format!("took the comma for the decimal mark, as in {}", quoted(text)),
            false => format!("took the point for the mark of thousands, as in {}", quoted(text)),
        });
        let side = match self.sides {
            (true, ..) => Some("took the debits for negative amounts".to_owned()),
            (_, true, true) => Some("took the credits for negative amounts".to_owned()),
            _ => None,
        };
        mark.into_iter().chain(side)
    }

    /// Both readings of an amount that is in doubt.
    pub(crate) fn both_readings(&self) -> Option<String> {
        let text = self.doubt.as_ref()?;
        let [point, comma] = Amount::parse(text)?.readings();
        let (text, point, comma) = (quoted(text), point?.normalize(), comma?);
        Some(format!(
            "took {text} for {point}, but its point may mark thousands, making it {comma}"
        ))
    }

    /// Fails if these amounts, and any in `other`, are in more than one currency.
    pub(crate) fn refuse_mixed_with(&self, other: &str) -> Result<()> {
        let own = self.currencies.iter().map(String::as_str);
        // A code does not show which sign it goes with.
        let differs =
            |sign: &&str| own.clone().all(|it| it.contains(is_currency) && !it.contains(sign));
        match own.clone().chain(other.matches(is_currency).filter(differs)).unique().next_tuple() {
            Some((one, another)) => bail!(
                "amounts in {one} and in {another} cannot be added or compared: convert them to one currency"
            ),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(texts: &str) -> Result<String> {
        let notation = Notation::of(texts.split('|'), None);
        let values: Vec<_> = texts.split('|').map(|text| notation.read(text)).try_collect()?;
        Ok(values.iter().join(" "))
    }

    #[test]
    fn every_sign_goes_with_every_currency_and_grouping() {
        let numbers =
            ["1234567.50", "1,234,567.50", "1'234'567.50", "1’234’567.50", "12,34,567.50"];
        let commas = ["1234567,50", "1.234.567,50", "1 234 567,50", "1\u{202f}234\u{a0}567,50"];
        let monies = ["#", "$#", "# €", "KES #", "# PLN", "R$ #", "Rs.#", "#zł", "R #", "$# CAD"];
        let signs = ["-#", "- #", "#-", "# -", "(#)", "( # )", "−#", "–#", "# DR", "Dr #", "# S"];
        for (number, money, sign) in
            itertools::iproduct!(numbers.iter().chain(&commas), monies, signs)
        {
            let positive = money.replace('#', number);
            assert_eq!(column(&positive).unwrap(), "1234567.50", "{positive}");
            for text in
                [sign.replace('#', &positive), money.replace('#', &sign.replace('#', number))]
            {
                let is_run_on = ["DRzł", "Szł", "$Dr", "Rs.Dr"].iter().any(|it| text.contains(it));
                assert!(is_run_on || column(&text).is_ok_and(|it| it == "-1234567.50"), "{text}");
            }
        }
    }

    #[test]
    fn a_column_settles_what_one_amount_leaves_open() {
        for (texts, values) in [
            (
                "5,000/-|07|.5|-0|+4|+ 4|1.25E+03|5%|12.-|'7|USD100|500円",
                "5000 7 0.5 0 4 4 1250 5 12 7 100 500",
            ),
            ("1,250|980", "1250 980"),
            ("1,250|12,5|3,-", "1.250 12.5 3"),
            ("1.250|980", "1250 980"),
            ("1.250|2.5", "1.250 2.5"),
            ("1.250|1.000.000", "1250 1000000"),
            ("45.00 DR|30.00 CR", "-45.00 30.00"),
            ("45,00 H|30,00 H", "45.00 30.00"),
            ("45.00|30.00 CR", "45.00 -30.00"),
        ] {
            assert_eq!(column(texts).unwrap(), values, "{texts}");
        }
        let doubt = |texts: &str| Notation::of(texts.split('|'), None).both_readings();
        assert!(doubt("1.250|1.980|2.000").unwrap().ends_with("making it 1250"));
        assert_eq!([doubt("1.250|0.500"), doubt("1.250|980")], [None, None]);
    }

    #[test]
    fn the_cell_at_fault_is_named() {
        let message = |texts| column(texts).unwrap_err().to_string();
        assert!(message("12,50|7,25|offen").starts_with("\"offen\" is not a value"));
        assert!(message("12,50|7.25|3,10").starts_with("\"7.25\" has another decimal mark"));
    }

    #[test]
    fn names_are_no_amounts() {
        let names = "|.|-|1_000|1e3|1234,567.0|--1|(-1)|(1|R1|R-101|CR-102|CR1|2C|1.5k|INV 1001|\
            Bob 30|1-5|2031-04-01|01.02.2031|1,2,3|1 2|12,|9:30|$5 €|1,234'567";
        assert_eq!(names.split('|').filter(|name| is_amount(name)).collect_vec(), [""; 0]);
    }
}
