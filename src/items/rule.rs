//! Rules as people write them, such as `sum=15`, and what they mean for some items.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use rust_decimal::Decimal;

use super::names::{ANY_LIST, Mention, Names};
use super::numbers::Amounts;
use super::set::Items;
use super::sizes::Shape;
use super::totals::Totals;
use crate::error::{Error, Result, bail, fault};
use crate::generate::Rule;
use crate::io::show::{clip, counted, quoted, visible};
use crate::named::Named;
use crate::read::typed::parse_range;
use crate::read::typed::{at_commas, unquoted};
use crate::rule::numbers::wholes;
use crate::rule::{self, Test, Word, words};

words! {
    pub(crate) enum ItemWord as "rule" {
        Sum = "sum" "15, 10-15 or 100..": "The items' values add up to this",
        Odd = "odd" "3 or 2-4": "So many values are odd",
        Gap = "gap" "2..": "Neighbouring values are this far apart",
        Has = "has" "a,b": "The row holds all of these items",
        Count = "count" "2-3:a,b,c or 3:1-24": "The row holds so many of these items",
        At = "at" "1:a,b or 1,8:a": "A position holds one of these items",
        Fixed = "fixed" "0": "So many items are where they were given",
        Next = "next" "a,b": "Two items are side by side",
        Before = "before" "a,b": "One item comes earlier than another",
        Together = "together" "a,b": "These items share a group",
    }
}

pub(crate) type ItemRule = rule::Rule<ItemWord>;

impl Word for ItemWord {
    fn example(self) -> &'static str {
        Self::EXAMPLES[self as usize]
    }

    fn unknown(_: &str, name: &str) -> Error {
        let cure = match name.trim() {
            "apart" => "To keep two apart, drop together=a,b",
            "even" => "Count the odd values instead",
            name if name.contains(['<', '>']) => "Write an open range like sum=16.. or sum=..14",
            _ => "To name an item, write has=ITEM",
        };
        fault!("{}. {cure}", Self::not_one(name.trim()))
    }
}

impl ItemWord {
    pub(crate) fn fits(self, shape: Shape) -> bool {
        match self {
            Self::Gap => shape == Shape::Choose,
            Self::Fixed | Self::Next | Self::Before => shape == Shape::Arrange,
            Self::Together => shape == Shape::Split,
            Self::Sum | Self::Odd | Self::Has | Self::Count | Self::At => shape.has_sums(),
        }
    }
}

/// What a rule is read against.
pub(crate) struct Subject<'a> {
    pub(super) items: &'a Items,
    pub(super) names: Names<'a>,
    pub(super) shape: Shape,
    /// The fewest positions that a row may have, and the most.
    pub(super) sizes: RangeInclusive<usize>,
    pub(super) repeat: bool,
    /// Whether the items are a range. A run such as `1-24` with a number that is no item is then a
    /// mistake.
    pub(super) is_range: bool,
}

impl Subject<'_> {
    /// Works out what a rule means for these items. A fault names the rule.
    pub(super) fn read(&self, rule: &Test<ItemWord>) -> Result<Rule> {
        let name = clip(&visible(&rule.to_string()), 30).into_owned();
        self.meaning(rule.word, rule.values.trim()).map_err(|error| match error {
            Error::Unsettled(text, setting) => Error::Unsettled(format!("{name}: {text}"), setting),
            other => fault!("{name}: {other}"),
        })
    }

    fn meaning(&self, word: ItemWord, text: &str) -> Result<Rule> {
        let malformed = || fault!("write its values like {}", word.example());
        if !word.fits(self.shape) {
            let fitting =
                ItemWord::all().filter(|word| word.fits(self.shape)).map(Named::name).join(", ");
            let shapes = Shape::all().filter(|&shape| word.fits(shape)).map(Named::name).join(", ");
            bail!(
                "this rule is for {shapes}; it does not fit {}, which takes {fitting}",
                self.shape.name()
            );
        } else if text.is_empty() {
            return Err(malformed());
        }
        let how_many = |text| wholes("it", text, i64::MAX);
        let halves = || text.split_once(':').ok_or_else(malformed);
        let pair = || {
            let pair = <[_; 2]>::try_from(self.names.each(text, true)?);
            pair.map_err(|_| fault!("it takes two items, as in {}", word.example()))
        };
        Ok(match word {
            ItemWord::Sum => Rule::sum(self.totals(self.sizes.clone())?.read(text)?),
            ItemWord::Gap => {
                let values = self.totals(1..=1)?;
                let reach = 0..=values.reach.end().saturating_sub(*values.reach.start());
                Rule::gap(Totals { reach, ..values }.read(text)?)
            }
            ItemWord::Odd => Rule::count(how_many(text)?, self.odd_items()?),
            ItemWord::Has => self.has(text)?,
            ItemWord::Count => {
                let (many, items) = halves()?;
                Rule::count(how_many(many)?, self.names.each(items, self.is_range)?.concat())
            }
            ItemWord::At => halves().and_then(|(positions, items)| self.at(positions, items))?,
            ItemWord::Fixed => Rule::fixed(how_many(text)?, self.items.in_order()),
            ItemWord::Next => pair().map(|[a, b]| Rule::any_next(a, b))?,
            ItemWord::Before => match pair()? {
                [a, b] if a == b => bail!("an item cannot come before itself: name two"),
                [a, b] => Rule::any_before(a, b),
            },
            ItemWord::Together => match self.names.each(text, true)?.concat() {
                items if items.iter().all_equal() => bail!("it takes two items or more"),
                items => Rule::together(items),
            },
        })
    }

    /// The reader for totals of so many values.
    fn totals(&self, sizes: RangeInclusive<usize>) -> Result<Totals<'_>> {
        let Amounts { units, places } = self.items.amounts()?;
        let sorted = self.items.in_order().map(|item| units[item]).sorted().collect_vec();
        // An extreme total takes as many values as it must, and more only while they help.
        let extreme = |best_first: &mut dyn Iterator<Item = &i64>, sign: i64| {
            let times = if self.repeat { *sizes.end() } else { 1 };
            let taken =
                best_first.flat_map(|&unit| std::iter::repeat_n(unit, times)).take(*sizes.end());
            let least = *sizes.start().max(&1);
            let useful =
                taken.enumerate().take_while(|&(at, unit)| at < least || unit.signum() == sign);
            useful.map(|(_, unit)| unit).fold(0, i64::saturating_add)
        };
        let reach = extreme(&mut sorted.iter(), -1)..=extreme(&mut sorted.iter().rev(), 1);
        Ok(Totals { notation: &self.items.notation, places, reach })
    }

    fn odd_items(&self) -> Result<Vec<usize>> {
        let values = self.items.all_values()?;
        if let Some(value) = values.iter().find(|value| !value.is_integer()) {
            bail!("{value} is neither odd nor even: this rule needs whole values");
        }
        Ok(values.iter().positions(|value| !(value % Decimal::TWO).is_zero()).collect())
    }

    fn has(&self, text: &str) -> Result<Rule> {
        let words = self.names.by_word(text, true)?;
        if let Some([named, any]) = self.with_lists(&words) {
            let (named, any) = (visible(&named), visible(&any));
            bail!(
                "several lists have such a value: write has={named} to name the lists, or has={any} if any list will do"
            );
        }
        let sets = words.into_iter().flat_map(|word| word.1).collect_vec();
        let only_in = |list: &Range<usize>| {
            sets.iter().filter(|set| set.iter().all(|item| list.contains(item))).count()
        };
        match self.items.lists.iter().find(|list| only_in(&list.1) > 1) {
            Some((name, _)) => bail!(
                "no row holds two values of one list: for either of them, write at={}:a,b",
                visible(name)
            ),
            None => Ok(Rule::has_one_of_each(sets)),
        }
    }

    /// Two ways to write the values of a `has` rule, if it has several and leaves open which list
    /// one is in: each with a list of its own, and with any list.
    pub(crate) fn written_with_lists(&self, text: &str) -> Result<Option<[String; 2]>> {
        Ok(self.with_lists(&self.names.by_word(text, true)?))
    }

    fn with_lists(&self, words: &[Mention]) -> Option<[String; 2]> {
        let lists = &self.items.lists;
        if lists.is_empty() || words.iter().flat_map(|word| &word.1).count() < 2 {
            return None;
        }
        let (mut used, mut named, mut any) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_open = false;
        for &(word, ref sets) in words {
            let items = sets.concat();
            let homes = lists.iter().filter(|list| items.iter().any(|item| list.1.contains(item)));
            let homes = homes.map(|list| &list.0).collect_vec();
            let home = homes.iter().find(|home| !used.contains(*home)).unwrap_or(&homes[0]);
            used.push(*home);
            let is_bare = homes.len() > 1 && self.names.in_any_list(word).is_none();
            is_open |= is_bare;
            let after =
                |list: &str| if is_bare { format!("{list}={word}") } else { word.to_owned() };
            named.push(after(home));
            any.push(after(ANY_LIST));
        }
        is_open.then(|| [named.join(","), any.join(",")])
    }

    /// Reads a position, counted from 1, or a run of them. In `cross` a list's name stands for its
    /// position, and in `arrange` an item's name stands for the position at which it was given.
    fn places(&self, word: &str) -> Result<Vec<usize>> {
        let positions = *self.sizes.end();
        let run = parse_range(word).or_else(|| word.parse().ok().map(|number| (number, number)));
        let list = self.items.lists.iter().position(|list| list.0 == unquoted(word));
        let named = self.names.one(&unquoted(word)).filter(|_| self.shape == Shape::Arrange);
        Ok(match (run, list, named) {
            (Some((low @ 1.., high)), ..) if low <= high && high <= positions as i128 => {
                (low as usize - 1..high as usize).collect()
            }
            (_, Some(place), _) => vec![place],
            (Some((1.., high)), ..) if high > positions as i128 => {
                bail!("a row has only {}", counted(positions, "position"))
            }
            (None, _, Some(items)) => {
                self.items.in_order().positions(|item| items.contains(&item)).collect()
            }
            _ => bail!("{} is not a position: they are counted from 1", quoted(word)),
        })
    }

    fn at(&self, positions: &str, items: &str) -> Result<Rule> {
        let mut places = Vec::new();
        for word in at_commas(positions)? {
            places.extend(self.places(word)?);
        }
        let sets = self.names.each(items, self.is_range)?;
        let lists = places.iter().filter_map(|&place| self.items.lists.get(place)).collect_vec();
        let is_offered = |set: &&Vec<usize>| {
            lists.iter().any(|list| set.iter().any(|item| list.1.contains(item)))
        };
        match (lists.first(), sets.iter().find(|set| !is_offered(set))) {
            _ if places.is_empty() => bail!("it names no position: write it like 1:a,b"),
            (Some((list, _)), Some(stranger)) => {
                let name = quoted(self.items.names.get(stranger[0]));
                bail!("{name} is not in the list {}", quoted(list))
            }
            _ => Ok(Rule::at_any(places, sets.concat())),
        }
    }
}
