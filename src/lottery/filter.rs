//! Filters: `name=values`. Adding one takes a line in [`KINDS`].

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::boxes::{BoxForm, Class};
use super::number::{DigitSet, Digits};
use super::pattern::{self, Pattern};
use crate::error::{Error, Result, bail};
use crate::io::show::quoted;
use crate::named::stored_as_text;

#[derive(Debug)]
pub(crate) struct FilterKind {
    pub(crate) name: &'static str,
    pub(crate) explanation: &'static str,
    pub(crate) example: &'static str,
    values: Values,
}

#[derive(Debug)]
enum Values {
    /// A figure of the box, and the most that it can be at any length.
    Measure(fn(BoxForm) -> usize, usize),
    Classes,
    Keys,
    Runs,
    Patterns,
    File,
}

const fn kind(
    name: &'static str,
    explanation: &'static str,
    example: &'static str,
    values: Values,
) -> FilterKind {
    FilterKind { name, explanation, example, values }
}

#[rustfmt::skip]
pub(crate) static KINDS: [FilterKind; 11] = [
    kind("class", "Repeats: single (none), double, double-double, triple, quad", "single", Values::Classes),
    kind("sum", "The digits added up", "10-15", Values::Measure(BoxForm::sum, 54)),
    kind("root", "The sum, added up again until it is one digit", "1,4,7", Values::Measure(BoxForm::root, 9)),
    kind("last", "The last digit of the sum", "0-4", Values::Measure(|form| form.sum() % 10, 9)),
    kind("odd", "How many digits are odd", "1-2", Values::Measure(|form| form.count_in(DigitSet::ODD), 6)),
    kind("high", "How many digits are 5 to 9", "1-2", Values::Measure(|form| form.count_in(DigitSet::HIGH), 6)),
    kind("width", "The highest digit minus the lowest", "3-7", Values::Measure(BoxForm::width, 9)),
    kind("key", "Holds these digits: 02 needs both, 1,2 either", "7", Values::Keys),
    kind("run", "Consecutive digits: plain, or wrap where 9 joins 0", "plain", Values::Runs),
    kind("pattern", "Matches a pattern: 12x is a front pair", "12x", Values::Patterns),
    kind("list", "Is one of the numbers in a file", "played.txt", Values::File),
];

/// A kind of filter with its values, such as `sum=10-15`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Filter {
    pub(crate) kind: &'static FilterKind,
    /// As the user wrote them.
    pub(crate) values: String,
}

/// What a filter asks of a number. `Numbers` is a set of numbers: at first the patterns for it.
#[derive(Clone, Debug)]
pub(crate) enum Test<Numbers> {
    Box(BoxTest),
    Among(Numbers),
}

/// A test that the order of the digits does not change.
#[derive(Clone, Debug)]
pub(crate) enum BoxTest {
    /// A bit for each value that passes.
    Measure(fn(BoxForm) -> usize, u64),
    Class(Vec<Class>),
    Key(Vec<BoxForm>),
    Run {
        wrap: bool,
    },
}

impl BoxTest {
    pub(crate) fn passes(&self, form: BoxForm) -> bool {
        match self {
            Self::Measure(measure, values) => values >> measure(form) & 1 == 1,
            Self::Class(classes) => classes.contains(&form.class()),
            Self::Key(keys) => keys.iter().any(|&key| form.holds(key)),
            Self::Run { wrap } => form.is_run(*wrap),
        }
    }
}

impl PartialEq for FilterKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl FilterKind {
    pub(crate) fn for_files() -> &'static Self {
        KINDS.iter().find(|kind| kind.reads_a_file()).expect("one kind reads a file")
    }

    pub(crate) fn reads_a_file(&self) -> bool {
        matches!(self.values, Values::File)
    }

    fn test(&self, text: &str, digits: Digits) -> Result<Test<Vec<Pattern>>> {
        if text.trim().is_empty() {
            return Err(Error::at(
                text,
                0..0,
                format!("{} needs a value, such as {}", self.name, self.example),
            ));
        }
        Ok(match self.values {
            Values::Measure(measure, most) => {
                let takes = format!("numbers from 0 to {most}, as in 3, 2-5 or 1,4,7");
                let ranges = self.each(text, &takes, |value| parse_range(value, most))?;
                Test::Box(BoxTest::Measure(measure, ranges.into_iter().fold(0, |a, b| a | b)))
            }
            Values::Classes => {
                let takes = "single, double, double-double, triple, quad, or group sizes like 3+2";
                Test::Box(BoxTest::Class(self.each(text, takes, Class::parse)?))
            }
            Values::Keys => {
                let keys =
                    self.each(text, "up to 6 digits, as in 7, 02, 1,2 or 1-3", parse_keys)?;
                Test::Box(BoxTest::Key(keys.concat()))
            }
            Values::Runs => {
                let wraps = |value: &str| {
                    ["plain", "wrap"].iter().position(|v| v.eq_ignore_ascii_case(value))
                };
                Test::Box(BoxTest::Run {
                    wrap: self.each(text, "plain or wrap", wraps)?.contains(&1),
                })
            }
            Values::Patterns => Test::Among(pattern::parse_line(text, Some(digits))?),
            Values::File => bail!("{} takes a file, not values", self.name),
        })
    }

    fn each<T>(
        &self,
        text: &str,
        takes: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut start = 0;
        let value = |value: &str| {
            let span = start..start + value.len();
            start = span.end + 1;
            parse(value.trim()).ok_or_else(|| {
                Error::at(text, span, format!("{} takes {takes}, not {}", self.name, quoted(value)))
            })
        };
        text.split(',').map(value).collect()
    }
}

impl Filter {
    /// Reads the values, for numbers of this length.
    pub(crate) fn test(&self, digits: Digits) -> Result<Test<Vec<Pattern>>> {
        self.kind.test(&self.values, digits)
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, values) = text.split_once('=').unwrap_or((text, ""));
        let Some(kind) = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name.trim()))
        else {
            let names = KINDS.iter().map(|kind| kind.name).join(", ");
            let message =
                format!("{} is not a filter: write name=values, with one of {names}", quoted(name));
            return Err(Error::at(text, 0..name.len(), message));
        };
        Ok(Self { kind, values: values.to_owned() })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.kind.name, self.values)
    }
}

stored_as_text!(Filter);

fn parse_range(text: &str, most: usize) -> Option<u64> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    let (low, high): (usize, usize) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
    (low <= high && high <= most).then(|| (2 << high) - (1 << low))
}

/// One key, or one for each digit of a range.
fn parse_keys(text: &str) -> Option<Vec<BoxForm>> {
    if (1..=Digits::MOST).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit()) {
        return Some(vec![BoxForm::of(text.bytes().map(|digit| usize::from(digit - b'0')))]);
    }
    let range = parse_range(text, 9).filter(|_| text.chars().count() == 3)?;
    let digits = (0..10).filter(|digit| range >> digit & 1 == 1);
    Some(digits.map(|digit| BoxForm::of(std::iter::once(digit))).collect())
}
