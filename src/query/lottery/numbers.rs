//! Lottery numbers as rows.

use std::sync::Arc;

use itertools::Itertools;
use jiff::civil::Date;

use super::account::Account;
use super::hits;
use super::selecting::deciding;
use super::spec::LotterySpec;
use crate::error::Result;
use crate::generate::BigUint;
use crate::lottery::boxes::{BoxForm, Boxes};
use crate::lottery::pattern;
use crate::lottery::play::Play;
use crate::lottery::selection::Selection;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::resolver::{Cost, Resolver};
use crate::query::rows::{RowSource, Rows, not_listed};

pub(crate) struct Numbers {
    pub(crate) selection: Arc<Selection>,
    pub(super) account: Account,
    /// Whether the rows are straights or boxes.
    pub(crate) play: Play,
    with_skip: bool,
    /// The rows' numbers, if they are sorted by another column.
    sorted: Option<Arc<Vec<u32>>>,
}

impl Numbers {
    pub(super) fn new(
        spec: &LotterySpec,
        selection: Arc<Selection>,
        account: Account,
        resolver: &Resolver,
    ) -> Result<Self> {
        let (play, with_skip) = (spec.play(), spec.shows_skip());
        let numbers = Self { selection, account, play, with_skip, sorted: None };
        let column = spec.sort.as_ref().map(|name| name.to_lowercase());
        let Some(column) = column.filter(|name| name != "number") else { return Ok(numbers) };
        let key = (deciding(spec), column.clone(), play, spec.history.clone());
        let cost = Cost::Long.moment_or(numbers.len() <= 100_000);
        let sorted = resolver.cached(key, cost, || Ok(numbers.sorted_by(&column)))?;
        Ok(Self { sorted: Some(sorted), ..numbers })
    }

    fn len(&self) -> usize {
        let Selection { boxes, straights, .. } = &*self.selection;
        if self.play == Play::Box { boxes.len() } else { straights.len() }
    }

    /// Sorts the numbers by a column. A column has few different values, so this is a bucket sort,
    /// with one pile for each value.
    fn sorted_by(&self, column: &str) -> Vec<u32> {
        let boxes = Boxes::of(self.selection.digits);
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
            (None, _) => Some(piles[boxes.index(number)]),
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
            Play::Box => self.selection.boxes.iter().for_each(|(form, _)| deal(form.number())),
            _ => self.selection.straights.iter().for_each(deal),
        }
        dealt.push(empty);
        dealt.concat()
    }

    pub(crate) fn number(&self, row: &[usize]) -> usize {
        match (&self.sorted, self.play) {
            (Some(sorted), _) => sorted[row[0]] as usize,
            (None, Play::Box) => self.selection.boxes[row[0]].0.number(),
            (None, _) => self.selection.straights.nth(row[0]),
        }
    }

    /// The rank of a number, or among boxes that of its box.
    pub(crate) fn rank(&self, number: usize) -> Option<usize> {
        let form = Boxes::of(self.selection.digits).form(number);
        let number = if self.play == Play::Box { form.number() } else { number };
        match (&self.sorted, self.play) {
            (Some(sorted), _) => sorted.iter().position(|&listed| listed as usize == number),
            (None, Play::Box) => self.selection.boxes.iter().position(|listed| listed.0 == form),
            (None, _) => self.selection.straights.rank(number),
        }
    }
}

impl Rows for Numbers {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.len())
    }

    fn columns(&self) -> Vec<Column> {
        use ColumnKind::{Label, Number, Text};
        let digits = self.selection.digits.get();
        let class = if digits < 4 { "single" } else { "double-double" };
        let mut columns = vec![
            Column::new("number", Label, digits),
            Column::new("sum", Number, 2).priority(3),
            Column::new("root", Number, 1).priority(7),
            Column::new("class", Text, class.len()).shrinking_to("single".len()).priority(4),
            Column::new("ways", Number, 3).priority(6),
            Column::new("box", Text, digits).priority(5),
        ];
        columns.extend(hits::columns(self.account.history(), self.with_skip));
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let (number, digits) = (self.number(row), self.selection.digits);
        let form = Boxes::of(digits).form(number);
        let class = match form.class().to_string() {
            name if name == "double-double" => {
                Cell::Phrased(name.clone(), vec![name, "2+2".into()])
            }
            name => Cell::Text(name.into()),
        };
        let mut cells = vec![
            Cell::Text(digits.spell(number).into()),
            Cell::count(form.sum()),
            Cell::count(form.root()),
            class,
            Cell::count(form.ways()),
            Cell::Text(digits.spell(form.number()).into()),
        ];
        cells.extend(hits::cells(self.account.history(), self.with_skip, self.play, number));
        cells
    }

    fn separator(&self) -> &'static str {
        ""
    }

    /// A digit at a time, so that a dash as the separator gives `1-2-3`.
    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let spelled = self.selection.digits.spell(self.number(row));
        (0..spelled.len()).for_each(|place| each(&spelled[place..=place]));
    }

    fn find(&self, text: &str, _: &Progress) -> Result<BigUint> {
        let digits = self.selection.digits;
        let number = match pattern::parse_line(text, Some(digits)).as_deref() {
            Ok([pattern]) => pattern.number(),
            _ => None,
        };
        let Some(number) = number else {
            return Err(not_listed(text, &format!("a row is a number of {digits} digits")));
        };
        self.rank(number).map(BigUint::from).ok_or_else(|| not_listed(text, ""))
    }
}
