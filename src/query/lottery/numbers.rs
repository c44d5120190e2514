//! Lottery numbers as rows.

use std::sync::Arc;

use itertools::Itertools;
use jiff::civil::Date;

use super::hits;
use crate::error::Result;
use crate::generate::BigUint;
use crate::lottery::boxes::{BoxForm, Boxes};
use crate::lottery::number::Digits;
use crate::lottery::pattern::{self, Pattern};
use crate::lottery::play::Play;
use crate::lottery::selection::Selection;
use crate::lottery::{Account, LotterySpec, deciding};
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::Rows;
use crate::resolver::{Cost, Resolver};
use crate::source::{RowSource, not_listed};

pub(crate) struct Numbers {
    pub(crate) selection: Arc<Selection>,
    pub(super) account: Account,
    /// Whether the rows are straights, boxes or pairs.
    pub(crate) play: Play,
    /// A number for each row, unless the selection has them in that order.
    listed: Option<Arc<Vec<u32>>>,
}

impl Numbers {
    pub(super) fn new(
        spec: &LotterySpec,
        selection: Arc<Selection>,
        account: Account,
        resolver: &Resolver,
    ) -> Result<Self> {
        let play = account.bet.unit();
        let pairs = || selection.pairs(play).map(|number| number as u32).collect();
        let listed = play.is_pair().then(|| Arc::new(pairs()));
        let numbers = Self { selection, account, play, listed };
        let column = spec.sort.as_ref().map(|name| name.to_lowercase());
        let Some(column) = column.filter(|name| name != "number") else { return Ok(numbers) };
        let key = (deciding(spec), column.clone(), play, spec.history.clone());
        let cost = Cost::Long.moment_or(numbers.len() <= 100_000);
        let sorted = resolver.cached(key, cost, || Ok(numbers.sorted_by(&column)))?;
        Ok(Self { listed: Some(sorted), ..numbers })
    }

    fn len(&self) -> usize {
        match (&self.listed, self.play) {
            (Some(listed), _) => listed.len(),
            (None, Play::Box) => self.selection.boxes.len(),
            (None, _) => self.selection.straights.len(),
        }
    }

    /// How many digits a row has, not counting those that a pair leaves open.
    fn fixed_digits(&self) -> Digits {
        if self.play.is_pair() { Digits::TWO } else { self.selection.digits }
    }

    /// Those digits of a number, which are what the columns describe.
    fn fixed(&self, number: usize) -> usize {
        if self.play.is_pair() { self.play.key(self.selection.digits, number) } else { number }
    }

    pub(crate) fn form(&self, row: &[usize]) -> BoxForm {
        Boxes::of(self.fixed_digits()).form(self.fixed(self.number(row)))
    }

    pub(crate) fn to_text(&self, row: &[usize]) -> String {
        self.play.format(self.selection.digits, self.number(row))
    }

    /// How many rows have each digit sum.
    pub(crate) fn sums(&self) -> Vec<u64> {
        let mut sums = vec![0; self.fixed_digits().get() * 9 + 1];
        if self.play == Play::Straight {
            self.selection.boxes.iter().for_each(|&(form, count)| sums[form.sum()] += count as u64);
        } else {
            (0..self.len()).for_each(|row| sums[self.form(&[row]).sum()] += 1);
        }
        sums
    }

    /// Sorts the numbers by a column. A column has few different values, so this is a bucket sort,
    /// with one pile for each value.
    fn sorted_by(&self, column: &str) -> Vec<u32> {
        let boxes = Boxes::of(self.fixed_digits());
        let of_box = |form: &BoxForm| match column {
            "sum" => vec![form.sum()],
            "root" => vec![form.root()],
            "ways" => vec![form.ways()],
            "class" => form.class().groups().to_vec(),
            _ => vec![form.number()],
        };
        let values = boxes.forms.iter().map(of_box).collect_vec();
        let rising = values.iter().sorted().dedup().collect_vec();
        let piles = values.iter().map(|value| rising.partition_point(|&lower| lower < value));
        let piles = piles.collect_vec();
        let history = self.account.history().filter(|_| ["hits", "last", "skip"].contains(&column));
        let day = |date: Date| date.duration_since(Date::ZERO).as_hours() as usize / 24;
        let first_day = history.and_then(|history| history.span()).map_or(0, |span| day(span.0));
        let pile = |number: usize| match (history, column) {
            (None, _) => Some(piles[boxes.index(self.fixed(number))]),
            (Some(history), "hits") => {
                Some(history.hits(self.play, number).map_or(0, |hits| hits.count()))
            }
            (Some(history), "skip") => {
                history.hits(self.play, number).map(|hits| history.skip(hits))
            }
            (Some(history), _) => {
                Some(day(history.last(history.hits(self.play, number)?)?) - first_day)
            }
        };
        let (mut dealt, mut empty) = (Vec::<Vec<u32>>::new(), Vec::new());
        let mut deal = |number: usize| match pile(number) {
            Some(at) => {
                dealt.resize(dealt.len().max(at + 1), Vec::new());
                dealt[at].push(number as u32);
            }
            None => empty.push(number as u32),
        };
        match self.play {
            Play::Straight => self.selection.straights.iter().for_each(deal),
            _ => (0..self.len()).for_each(|row| deal(self.number(&[row]))),
        }
        dealt.push(empty);
        dealt.concat()
    }

    pub(crate) fn number(&self, row: &[usize]) -> usize {
        match (&self.listed, self.play) {
            (Some(listed), _) => listed[row[0]] as usize,
            (None, Play::Box) => self.selection.boxes[row[0]].0.number(),
            (None, _) => self.selection.straights.nth(row[0]),
        }
    }

    /// The rank of the row that stands for a number: the number itself, its box or its pair.
    pub(crate) fn rank(&self, number: usize) -> Option<usize> {
        if self.listed.is_none() && self.play == Play::Straight {
            return self.selection.straights.rank(number);
        }
        let key = |number| self.play.key(self.selection.digits, number);
        (0..self.len()).position(|row| key(self.number(&[row])) == key(number))
    }

    /// A number that `pattern` stands for, if it is one number or is spelled as a row is.
    fn number_in(&self, pattern: &Pattern) -> Option<usize> {
        let written = pattern.to_string();
        let lowest = written.replace('x', "0").parse().ok()?;
        pattern
            .number()
            .or((self.play.format(self.selection.digits, lowest) == written).then_some(lowest))
    }
}

impl Rows for Numbers {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.len())
    }

    fn columns(&self) -> Vec<Column> {
        use ColumnKind::{Label, Number, Text};
        let digits = self.fixed_digits().get();
        let class = if digits < 4 { "single" } else { "double-double" };
        let mut columns = vec![
            Column::new("number", Label, self.selection.digits.get()),
            Column::new("sum", Number, 2).priority(3),
            Column::new("root", Number, 1).priority(7),
            Column::new("class", Text, class.len()).shrinking_to("single".len()).priority(4),
            Column::new("ways", Number, 3).priority(6),
            Column::new("box", Text, digits).priority(5),
        ];
        columns.extend(hits::columns(self.account.history()));
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let form = self.form(row);
        let class = match form.class().to_string() {
            name if name == "double-double" => {
                Cell::Phrased(name.clone(), vec![name, "2+2".into()])
            }
            name => Cell::Text(name.into()),
        };
        let mut cells = vec![
            Cell::Text(self.to_text(row).into()),
            Cell::count(form.sum()),
            Cell::count(form.root()),
            class,
            Cell::count(form.ways()),
            Cell::Text(self.fixed_digits().format(form.number()).into()),
        ];
        cells.extend(hits::cells(self.account.history(), self.play, self.number(row)));
        cells
    }

    fn separator(&self) -> &'static str {
        ""
    }

    /// A digit at a time, so that a dash as the separator gives `1-2-3`.
    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let written = self.to_text(row);
        (0..written.len()).for_each(|place| each(&written[place..=place]));
    }

    fn find(&self, text: &str, _: &Progress) -> Result<BigUint> {
        let digits = self.selection.digits;
        let number = match pattern::parse_line(text, Some(digits)).as_deref() {
            Ok([pattern]) => self.number_in(pattern),
            _ => None,
        };
        let Some(number) = number else {
            let example = self.play.format(digits, 123_456 / 10usize.pow(6 - digits.get() as u32));
            return Err(not_listed(text, &format!("a row is written like {example}")));
        };
        self.rank(number).map(BigUint::from).ok_or_else(|| not_listed(text, ""))
    }
}
