//! The words of rules about lottery numbers, which players call filters, and what each asks.

mod condition;

use itertools::Itertools;

pub(crate) use self::condition::{BoxTest, Condition};
use super::boxes::{BoxForm, Class};
use crate::digits::pattern::{self, Pattern, Slot};
use crate::digits::{DigitSet, Digits};
use crate::error::{Error, Result, bail};
use crate::io::format::is_digits;
use crate::io::show::{counted, quoted};
use crate::named::Named;
use crate::rule::numbers::{each, whole_range, wholes};
use crate::rule::{Rule, Test, Word, classes, words};

/// A filter with more possible values than this has them typed instead of toggled.
const FEW: usize = 10;
const RUNS: [&str; 2] = ["plain", "wrap"];

words! {
    pub(crate) enum FilterWord as "filter" {
        Class = "class" "single": "Repeats: single (none), double, double-double, triple, quad" => "class is {n}",
        Sum = "sum" "10-15": "The digits added up" => "sum is {n}",
        Root = "root" "1,4,7": "The sum, added up again until it is one digit" => "root is {n}",
        Last = "last" "0-4": "The last digit of the sum" => "sum ends in {n}",
        Odd = "odd" "1-2": "How many digits are odd" => "{n} [digit is/digits are] odd",
        High = "high" "1-2": "How many digits are 5 to 9" => "{n} [digit is/digits are] high",
        Width = "width" "3-7": "The highest digit minus the lowest" => "width is {n}",
        Key = "key" "7": "Holds these digits: 02 needs both, 1,2 either" => "holds {any}",
        Run = "run" "plain": "Consecutive digits: plain, or wrap where 9 joins 0" => "the digits make a run ({n})",
        Pattern = "pattern" "12x": "Matches a pattern: 12x is a front pair" => "matches {values}",
        Vtrac = "vtrac" "123": "Each digit's V-trac: 0 and 5 are 1, 1 and 6 are 2, and so on" => "V-trac is {any}",
        List = "list" "played.txt": "Is one of the numbers in a file" => "is in {values}",
        Hits = "hits" "0": "How often it fell in the history" => "fell {n} [time/times]",
        Skip = "skip" "20..": "How many draws have passed since it last fell" => "last fell {n} [draw/draws] ago",
        Repeat = "repeat" "1": "How many digits it shares with the latest draw" => "shares {n} [digit/digits] with the latest draw",
    }
}

pub(crate) type Filter = Rule<FilterWord>;

/// A figure of a box, whatever the order of its digits.
type Measure = fn(BoxForm) -> usize;

impl Word for FilterWord {
    const HAS_POSITIONS: bool = true;

    fn example(self) -> &'static str {
        Self::EXAMPLES[self as usize]
    }

    fn sentence(self) -> &'static str {
        Self::SENTENCES[self as usize]
    }

    fn unknown(text: &str, name: &str) -> Error {
        let (given, names) = (quoted(name), Self::all().map(Self::name).join(", "));
        let message = format!("{given} is not a filter: write name=values, with one of {names}");
        Error::at(text, 0..name.len(), message)
    }

    fn takes_positions(self) -> bool {
        !matches!(self, Self::Pattern | Self::List | Self::Hits | Self::Skip)
    }

    fn reads_a_file(self) -> bool {
        self == Self::List
    }
}

impl FilterWord {
    pub(crate) fn needs_a_history(self) -> bool {
        matches!(self, Self::Hits | Self::Skip | Self::Repeat)
    }

    /// What the word measures, if anything, and the highest value for `length` digits.
    fn measure(self, length: usize) -> Option<(Measure, usize)> {
        Some(match self {
            Self::Sum => (BoxForm::sum, length * 9),
            Self::Root => (BoxForm::root, 9),
            Self::Last => (|form| form.sum() % 10, 9),
            Self::Odd => (|form| form.count_in(DigitSet::ODD), length),
            Self::High => (|form| form.count_in(DigitSet::HIGH), length),
            Self::Width => (BoxForm::width, 9),
            _ => return None,
        })
    }

    /// Every value that the filter can have for `length` digits, if those are few.
    pub(crate) fn choices(self, length: usize) -> Option<Vec<String>> {
        let up_to = |most: usize| (most < FEW).then(|| (0..=most).map(|n| n.to_string()).collect());
        match self {
            Self::Repeat => up_to(length),
            Self::Run => Some(RUNS.map(str::to_owned).into()),
            Self::Class if length > 1 => {
                Some(Class::all(length).iter().map(Class::to_string).collect())
            }
            _ => up_to(self.measure(length)?.1),
        }
    }
}

impl Filter {
    /// The word for which it needs a history, if it does.
    pub(crate) fn history_word(&self) -> Option<FilterWord> {
        self.formula.find(FilterWord::needs_a_history)
    }

    /// Says why its typed values do not suit numbers of this length, if they do not. A fault points
    /// into `text`, if that has the values.
    pub(crate) fn check_values(&self, digits: Digits, text: &str) -> Result<()> {
        let typed = |test: &&Test<FilterWord>| self.file.is_none() || !test.word.reads_a_file();
        self.formula.tests().into_iter().filter(typed).try_for_each(|test| {
            test.condition(digits).map(drop).map_err(|error| match text.rfind(&test.values) {
                Some(start) if !text.is_empty() => test.explain(error.within(text, start)),
                _ => test.explain(error),
            })
        })
    }
}

impl Test<FilterWord> {
    fn tested_positions(&self, digits: Digits) -> Result<Vec<usize>> {
        let Some(text) = &self.positions else { return Ok((0..digits.get()).collect()) };
        let set = DigitSet::parse(text).ok().filter(|_| !text.starts_with('^'));
        let positions = set.map(|set| set.digits().collect_vec()).unwrap_or_default();
        let (name, text) = (self.word.name(), quoted(text));
        if !self.word.takes_positions() {
            bail!("{name} tests the whole number: leave out the @");
        } else if positions.is_empty()
            || positions.iter().any(|at| !(1..=digits.get()).contains(at))
        {
            bail!(
                "{text} does not name positions from 1 to {digits}: {name}@12 tests the first two"
            );
        }
        Ok(positions.iter().map(|at| at - 1).collect())
    }

    /// Reads the values, for numbers of this length. A fault points into the values.
    pub(crate) fn condition(&self, digits: Digits) -> Result<Condition> {
        let (positions, text, name) =
            (self.tested_positions(digits)?, &self.values, self.word.name());
        if text.trim().is_empty() {
            let message = format!("{name} needs a value, such as {}", self.word.example());
            return Err(Error::at(text, 0..0, message));
        }
        let test = match self.word {
            word if let Some((measure, most)) = word.measure(Digits::MOST) => {
                BoxTest::Measure(measure, wholes(name, text, most as i64)?)
            }
            FilterWord::Class => BoxTest::Class(each((name, classes::TAKES), text, Class::parse)?),
            FilterWord::Key => {
                let takes = "up to 6 digits, as in 7, 02, 1,2 or 1-3";
                BoxTest::Key(each((name, takes), text, parse_keys)?.concat())
            }
            FilterWord::Run => {
                let wraps = |text: &str| RUNS.iter().position(|run| run.eq_ignore_ascii_case(text));
                BoxTest::Run { wrap: each((name, "plain or wrap"), text, wraps)?.contains(&1) }
            }
            FilterWord::Pattern => {
                return pattern::parse_line(text, Some(digits)).map(Condition::Patterns);
            }
            FilterWord::Vtrac => {
                let pattern = |value: &str| {
                    let vtracs = parse_vtrac(value).filter(|all| all.len() == positions.len())?;
                    let mut slots = vec![Slot::ANY; digits.get()];
                    positions.iter().zip(vtracs).for_each(|(&at, slot)| slots[at] = slot);
                    Pattern::new(&slots).ok()
                };
                let (count, example) =
                    (counted(positions.len(), "digit"), &"123451"[..positions.len()]);
                let takes = format!("{count} from 1 to 5, or x for any, as in {example}");
                return each((name, &takes), text, pattern).map(Condition::Patterns);
            }
            FilterWord::Hits => return wholes(name, text, i64::MAX).map(Condition::Hits),
            FilterWord::Skip => return wholes(name, text, i64::MAX).map(Condition::Skip),
            FilterWord::Repeat => {
                return Ok(Condition::Repeat(wholes(name, text, Digits::MOST as i64)?, positions));
            }
            _ => bail!("{name} takes a file, not values"),
        };
        Ok(Condition::Digits(test, positions))
    }

    /// Each value that the filter can have, and whether it is chosen. None if there are too many to
    /// toggle.
    pub(crate) fn toggles(&self, digits: Digits) -> Option<Vec<(String, bool)>> {
        let choices = self.word.choices(self.tested_positions(digits).ok()?.len())?;
        let condition = self.condition(digits).ok()?;
        let is_on = |(at, choice): (i64, &String)| match &condition {
            Condition::Digits(BoxTest::Measure(_, wanted), _) | Condition::Repeat(wanted, _) => {
                wanted.contains(at)
            }
            Condition::Digits(BoxTest::Class(classes), _) => {
                classes.iter().any(|class| class.to_string() == *choice)
            }
            _ => self.values.to_lowercase().contains(choice),
        };
        Some(choices.iter().cloned().zip((0..).zip(&choices).map(is_on)).collect())
    }
}

/// One key, or one for each digit of a range.
fn parse_keys(text: &str) -> Option<Vec<BoxForm>> {
    if (1..=Digits::MOST).contains(&text.len()) && is_digits(text) {
        return Some(vec![BoxForm::of(text.bytes().map(|digit| usize::from(digit - b'0')))]);
    }
    let has_lone_digits = text.split(|c: char| !c.is_ascii_digit()).all(|end| end.len() < 2);
    let range = whole_range(text, 9).filter(|_| has_lone_digits)?;
    Some(range.take_while(|&digit| digit < 10).map(|digit| BoxForm::of([digit as usize])).collect())
}

/// The digits at each position of `123`, `v123` or `12x`. A digit's V-trac is the digit mod 5, plus
/// 1.
fn parse_vtrac(text: &str) -> Option<Vec<Slot>> {
    let slot = |sign: char| match sign.to_ascii_lowercase() {
        'x' => Some(Slot::ANY),
        vtrac @ '1'..='5' => {
            let low = vtrac as usize - '1' as usize;
            Some(Slot::Set(DigitSet::only(low).union(DigitSet::only(low + 5))))
        }
        _ => None,
    };
    text.strip_prefix(['v', 'V']).unwrap_or(text).chars().map(slot).collect()
}
