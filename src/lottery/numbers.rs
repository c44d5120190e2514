//! The numbers of a selection in the order of their rows.

use std::sync::Arc;

use itertools::Itertools;
use jiff::civil::Date;

use super::account::Account;
use super::boxes::{BoxForm, Boxes};
use super::play::Play;
use super::selection::Selection;
use super::spec::LotterySpec;
use crate::digits::Digits;
use crate::digits::pattern::Pattern;
use crate::error::Result;
use crate::resolver::{Cost, Resolver};

pub(crate) struct Numbers {
    pub(crate) selection: Arc<Selection>,
    pub(crate) account: Account,
    /// Whether the rows are straights, boxes or pairs.
    pub(crate) play: Play,
    /// A number for each row, unless the rows are the selection's straights in their order.
    listed: Option<Arc<Vec<u32>>>,
}

impl Numbers {
    pub(crate) fn new(
        spec: &LotterySpec,
        selection: Arc<Selection>,
        account: Account,
        resolver: &Resolver,
    ) -> Result<Self> {
        let play = account.bet.unit();
        let lots = || selection.lots(play).iter().map(|lot| lot.0 as u32).collect();
        let listed = (play != Play::Straight).then(|| Arc::new(lots()));
        let numbers = Self { selection, account, play, listed };
        let column = spec.sort.as_ref().map(|name| name.to_lowercase());
        let Some(column) = column.filter(|name| name != "number") else { return Ok(numbers) };
        let key = (spec.selection_key(), column.clone(), play, spec.history.clone());
        let cost = Cost::Long.moment_or(numbers.len() <= 100_000);
        let sorted = resolver.cached(key, cost, || Ok(numbers.sorted_by(&column)))?;
        Ok(Self { listed: Some(sorted), ..numbers })
    }

    pub(crate) fn len(&self) -> usize {
        self.listed.as_ref().map_or(self.selection.len(), |listed| listed.len())
    }

    /// How many digits a row has, not counting those that a pair leaves open.
    pub(crate) fn fixed_digits(&self) -> Digits {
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
            "class" => form.class().0,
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
            (Some(history), "hits") => Some(history.count(self.play, number)),
            (Some(history), "skip") => history.skip(self.play, number),
            (Some(history), _) => Some(day(history.last(self.play, number)?) - first_day),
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
        self.listed.as_ref().map_or_else(|| self.selection.nth(row[0]), |all| all[row[0]] as usize)
    }

    /// The rank of the row that stands for a number: the number itself, its box or its pair.
    pub(crate) fn rank(&self, number: usize) -> Option<usize> {
        if self.listed.is_none() {
            return self.selection.rank(number);
        }
        let key = |number| self.play.key(self.selection.digits, number);
        (0..self.len()).position(|row| key(self.number(&[row])) == key(number))
    }

    /// A number that `pattern` stands for, if it is one number or is written as a row is.
    pub(crate) fn number_in(&self, pattern: &Pattern) -> Option<usize> {
        let written = pattern.to_string();
        let lowest = written.replace('x', "0").parse().ok()?;
        let is_a_row = self.play.format(self.selection.digits, lowest) == written;
        pattern.number().or(is_a_row.then_some(lowest))
    }
}
