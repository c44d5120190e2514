//! The words of rules about items, and the shapes that each fits.

use super::columns::{RANK, folded};
use super::sizes::Shape;
use crate::error::{Error, fault};
use crate::named::Named;
use crate::rule::{self, Test, Word, words};

words! {
    pub(crate) enum ItemWord as "rule" {
        Sum = "sum" "15, 10-15 or 100..": "The items' values add up to this" => "sum{of} is {n}",
        Odd = "odd" "3 or 2-4": "So many values are odd" => "{n} [value/values]{of} [is/are] odd",
        Gap = "gap" "2..": "Neighbouring values are this far apart" => "neighbours{of} are {n} apart",
        Has = "has" "a,b": "The row holds all of these items" => "holds {all}",
        Count = "count" "2-3:a,b,c or 3:1-24": "The row holds so many of these items" => "{n} [is/are] {any}",
        Same = "same" "3, or 5..:suit": "The most items that share one value" => "{n} {item}[/s] [shares/share] {column}",
        Class = "class" "3+2, or 4+3+3+3:suit": "The sizes of the groups that share a value" => "groups{of} are {n}",
        Run = "run" "3.., or 5:rank": "The longest run of consecutive values" => "longest run{of} is {n}",
        At = "at" "1:a,b or 1,8:a": "A position holds one of these items" => "position {n} is {any}",
        Fixed = "fixed" "0, or 0:family": "So many items stay in their own place: 0 for a Secret Santa" => "{n} [stays/stay] in place{by}",
        Cycle = "cycle" "3..": "The length of the shortest cycle: 3.. forbids swaps" => "shortest cycle is {n}",
        Next = "next" "a,b": "Two items are side by side" => "{a} is next to {b}",
        Before = "before" "a,b": "One item comes earlier than another" => "{a} comes before {b}",
        Together = "together" "a,b": "These items share a group" => "{all} share a group",
        Apart = "apart" "a,b,c": "No two of these items share a group" => "apart: {list}",
    }
}

pub(crate) type ItemRule = rule::Rule<ItemWord>;

impl Word for ItemWord {
    fn example(self) -> &'static str {
        Self::EXAMPLES[self as usize]
    }

    fn sentence(self) -> &'static str {
        Self::SENTENCES[self as usize]
    }

    fn unknown(_: &str, name: &str) -> Error {
        let cure = match name.trim() {
            "even" => "Count the odd values instead",
            name if name.contains(['<', '>']) => "Write an open range like sum=16.. or sum=..14",
            _ => "To name an item, write has=ITEM, or has=COLUMN=VALUE",
        };
        fault!("{}. {cure}", Self::not_one(name.trim()))
    }
}

impl ItemWord {
    pub(crate) fn fits(self, shape: Shape) -> bool {
        match self {
            Self::Gap => matches!(shape, Shape::Choose | Shape::Split),
            Self::Fixed | Self::Cycle | Self::Next | Self::Before => shape == Shape::Arrange,
            Self::Together | Self::Apart => shape == Shape::Split,
            Self::At => shape != Shape::Split,
            _ => true,
        }
    }

    /// Whether it is about values, so that a column may follow its numbers.
    pub(crate) fn takes_a_column(self) -> bool {
        matches!(
            self,
            Self::Sum | Self::Odd | Self::Gap | Self::Same | Self::Class | Self::Run | Self::Fixed
        )
    }
}

impl Test<ItemWord> {
    /// For a test about values: the column that it names, if it names one.
    pub(crate) fn column(&self) -> Option<Option<&str>> {
        self.word.takes_a_column().then(|| self.parts().1)
    }

    /// Its values, and apart from them any column that follows.
    pub(super) fn parts(&self) -> (&str, Option<&str>) {
        let halves = self.values.split_once(':').filter(|_| self.word.takes_a_column());
        halves.map_or((&self.values, None), |(numbers, column)| (numbers, Some(column)))
    }

    /// False if it is sure not to ask about a column, whose name is in lower case.
    pub(super) fn may_ask_about(&self, column: &str) -> bool {
        let values = folded(&self.values).replace('"', "");
        match self.column() {
            Some(Some(_)) => values.ends_with(column),
            Some(None) => column == RANK,
            None => values.match_indices(column).any(|it| {
                values[it.0 + column.len()..].trim_start_matches([' ', '!']).starts_with('=')
            }),
        }
    }
}
