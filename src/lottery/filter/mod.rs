//! Filters: `name=values`, or `name@positions=values`. Adding one takes a line in [`KINDS`].

mod condition;
mod values;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

pub(crate) use self::condition::{BoxTest, Condition, PastTest};
use self::values::{Wanted, parse_keys, parse_range, parse_vtrac};
use super::boxes::{BoxForm, Class};
use super::number::{DigitSet, Digits};
use super::pattern::{self, Pattern, Slot};
use crate::error::{Error, Result, bail};
use crate::io::show::{counted, quoted};
use crate::named::stored_as_text;

/// A filter with more possible values than this has them typed instead of toggled.
const FEW: usize = 10;
const RUNS: [&str; 2] = ["plain", "wrap"];

#[derive(Debug)]
pub(crate) struct FilterKind {
    pub(crate) name: &'static str,
    pub(crate) explanation: &'static str,
    pub(crate) example: &'static str,
    values: Values,
}

#[derive(Debug)]
enum Values {
    /// A figure of the box, and its highest value for a given number of digits.
    Measure(fn(BoxForm) -> usize, fn(usize) -> usize),
    Classes,
    Keys,
    Runs,
    Patterns,
    Vtracs,
    File,
    Past(fn(Wanted) -> PastTest),
    Repeats,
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
pub(crate) static KINDS: [FilterKind; 15] = [
    kind("class", "Repeats: single (none), double, double-double, triple, quad", "single", Values::Classes),
    kind("sum", "The digits added up", "10-15", Values::Measure(BoxForm::sum, |digits| digits * 9)),
    kind("root", "The sum, added up again until it is one digit", "1,4,7", Values::Measure(BoxForm::root, |_| 9)),
    kind("last", "The last digit of the sum", "0-4", Values::Measure(|form| form.sum() % 10, |_| 9)),
    kind("odd", "How many digits are odd", "1-2", Values::Measure(|form| form.count_in(DigitSet::ODD), |digits| digits)),
    kind("high", "How many digits are 5 to 9", "1-2", Values::Measure(|form| form.count_in(DigitSet::HIGH), |digits| digits)),
    kind("width", "The highest digit minus the lowest", "3-7", Values::Measure(BoxForm::width, |_| 9)),
    kind("key", "Holds these digits: 02 needs both, 1,2 either", "7", Values::Keys),
    kind("run", "Consecutive digits: plain, or wrap where 9 joins 0", "plain", Values::Runs),
    kind("pattern", "Matches a pattern: 12x is a front pair", "12x", Values::Patterns),
    kind("vtrac", "Each digit's V-trac: 0 and 5 are 1, 1 and 6 are 2, and so on", "123", Values::Vtracs),
    kind("list", "Is one of the numbers in a file", "played.txt", Values::File),
    kind("hits", "How often it fell in the history", "0", Values::Past(PastTest::Hits)),
    kind("skip", "How many draws have passed since it last fell", "20..", Values::Past(PastTest::Skip)),
    kind("repeat", "How many digits it shares with the latest draw", "1", Values::Repeats),
];

/// A kind of filter with its values, such as `sum=10-15` or `sum@12=5-9`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Filter {
    pub(crate) kind: &'static FilterKind,
    /// The positions and the values as the user wrote them. With no positions, every digit is
    /// tested.
    pub(crate) positions: Option<String>,
    pub(crate) values: String,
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

    pub(crate) fn needs_a_history(&self) -> bool {
        matches!(self.values, Values::Past(_) | Values::Repeats)
    }

    /// Whether `@` can limit it to some positions.
    pub(crate) fn takes_positions(&self) -> bool {
        !matches!(self.values, Values::Patterns | Values::File | Values::Past(_))
    }

    /// Every value that the filter can have for `length` digits, if those are few.
    pub(crate) fn choices(&self, length: usize) -> Option<Vec<String>> {
        let up_to = |most: usize| (most < FEW).then(|| (0..=most).map(|n| n.to_string()).collect());
        match self.values {
            Values::Measure(_, most) => up_to(most(length)),
            Values::Repeats => up_to(length),
            Values::Runs => Some(RUNS.map(str::to_owned).into()),
            Values::Classes => {
                (length > 1).then(|| Class::all(length).iter().map(Class::to_string).collect())
            }
            _ => None,
        }
    }

    fn condition(&self, text: &str, digits: Digits, positions: Vec<usize>) -> Result<Condition> {
        if text.trim().is_empty() {
            let message = format!("{} needs a value, such as {}", self.name, self.example);
            return Err(Error::at(text, 0..0, message));
        }
        let wanted = |most: usize| {
            let reach = if most == usize::MAX { String::new() } else { format!(" to {most}") };
            let takes = format!("numbers from 0{reach}, as in 3, 2-5, 4.. or 1,4,7");
            self.each(text, &takes, |value| parse_range(value, most)).map(Wanted)
        };
        let test = match self.values {
            Values::Measure(measure, most) => {
                BoxTest::Measure(measure, wanted(most(Digits::MOST))?)
            }
            Values::Classes => {
                let takes = "single, double, double-double, triple, quad, or group sizes like 3+2";
                BoxTest::Class(self.each(text, takes, Class::parse)?)
            }
            Values::Keys => {
                let takes = "up to 6 digits, as in 7, 02, 1,2 or 1-3";
                BoxTest::Key(self.each(text, takes, parse_keys)?.concat())
            }
            Values::Runs => {
                let wraps =
                    |value: &str| RUNS.iter().position(|run| run.eq_ignore_ascii_case(value));
                BoxTest::Run { wrap: self.each(text, "plain or wrap", wraps)?.contains(&1) }
            }
            Values::Patterns => {
                return pattern::parse_line(text, Some(digits)).map(Condition::Patterns);
            }
            Values::Vtracs => {
                let pattern = |value: &str| {
                    let vtracs = parse_vtrac(value).filter(|all| all.len() == positions.len())?;
                    let mut slots = vec![Slot::ANY; digits.get()];
                    positions.iter().zip(vtracs).for_each(|(&at, slot)| slots[at] = slot);
                    Pattern::new(&slots).ok()
                };
                let (count, example) =
                    (counted(positions.len(), "digit"), &"123451"[..positions.len()]);
                let takes = format!("{count} from 1 to 5, or x for any, as in {example}");
                return self.each(text, &takes, pattern).map(Condition::Patterns);
            }
            Values::File => bail!("{} takes a file, not values", self.name),
            Values::Past(test) => return Ok(Condition::Past(test(wanted(usize::MAX)?))),
            Values::Repeats => return Ok(Condition::Repeat(wanted(Digits::MOST)?, positions)),
        };
        Ok(Condition::Digits(test, positions))
    }

    fn each<T>(
        &self,
        text: &str,
        takes: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let value = |span: std::ops::Range<usize>| {
            let value = &text[span.clone()];
            parse(value).ok_or_else(|| {
                Error::at(text, span, format!("{} takes {takes}, not {}", self.name, quoted(value)))
            })
        };
        values::spans(text).into_iter().map(value).collect()
    }
}

impl Filter {
    /// Reads what is typed after a filter's name: `5-9`, or `@12=5-9`.
    pub(crate) fn typed(kind: &'static FilterKind, text: &str) -> Self {
        let limited = text.trim_start().strip_prefix('@');
        match limited.map(|rest| rest.split_once(['=', ' ']).unwrap_or((rest, ""))) {
            Some((at, values)) => Self { kind, positions: Some(at.into()), values: values.into() },
            None => Self { kind, positions: None, values: text.into() },
        }
    }

    /// The reverse of [`Self::typed`].
    pub(crate) fn as_typed(&self) -> String {
        self.positions.iter().map(|at| format!("@{at}=")).join("") + &self.values
    }

    /// Its name, with any positions.
    pub(crate) fn label(&self) -> String {
        self.kind.name.to_owned() + &self.positions.iter().map(|at| format!("@{at}")).join("")
    }

    fn positions(&self, digits: Digits) -> Result<Vec<usize>> {
        let Some(text) = &self.positions else { return Ok((0..digits.get()).collect()) };
        let set = DigitSet::parse(text).ok().filter(|_| !text.starts_with('^'));
        let positions = set.map(|set| set.digits().collect_vec()).unwrap_or_default();
        if !self.kind.takes_positions() {
            bail!("{} tests the whole number: leave out the @", self.kind.name);
        } else if positions.is_empty()
            || positions.iter().any(|at| !(1..=digits.get()).contains(at))
        {
            let (name, text) = (self.kind.name, quoted(text));
            bail!(
                "{text} does not name positions from 1 to {digits}: {name}@12 tests the first two"
            );
        }
        Ok(positions.iter().map(|at| at - 1).collect())
    }

    /// Reads the values, for numbers of this length. A fault points into the values.
    pub(crate) fn test(&self, digits: Digits) -> Result<Condition> {
        self.kind.condition(&self.values, digits, self.positions(digits)?)
    }

    /// Each value that the filter can have, and whether it is chosen. None if there are too many to
    /// toggle.
    pub(crate) fn toggles(&self, digits: Digits) -> Option<Vec<(String, bool)>> {
        let choices = self.kind.choices(self.positions(digits).ok()?.len())?;
        let condition = self.test(digits).ok()?;
        let is_on = |(at, choice): (usize, &String)| match &condition {
            Condition::Digits(BoxTest::Measure(_, wanted), _) | Condition::Repeat(wanted, _) => {
                wanted.has(at)
            }
            Condition::Digits(BoxTest::Class(classes), _) => {
                classes.iter().any(|class| class.to_string() == *choice)
            }
            _ => self.values.to_lowercase().contains(choice),
        };
        Some(choices.iter().cloned().zip(choices.iter().enumerate().map(is_on)).collect())
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (label, values) = text.split_once('=').unwrap_or((text, ""));
        let (name, positions) =
            label.split_once('@').map_or((label, None), |(name, at)| (name, Some(at)));
        let Some(kind) = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name.trim()))
        else {
            let names = KINDS.iter().map(|kind| kind.name).join(", ");
            let message =
                format!("{} is not a filter: write name=values, with one of {names}", quoted(name));
            return Err(Error::at(text, 0..name.len(), message));
        };
        Ok(Self { kind, positions: positions.map(|at| at.trim().into()), values: values.into() })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.label(), self.values)
    }
}

stored_as_text!(Filter);
