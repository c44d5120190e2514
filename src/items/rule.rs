//! What a rule such as `sum=15` means for some items.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use rust_decimal::Decimal;

use super::columns::{NAME, RANK, folded, numbered, whole};
use super::names::{ANY_LIST, Mention, Names};
use super::numbers::Amounts;
use super::set::Items;
use super::sizes::Shape;
use super::totals::Totals;
use super::words::ItemWord;
use crate::error::{Error, Result, bail, fault};
use crate::generate::{Figure, Ranges, Rule};
use crate::io::show::{clip, counted, quoted, visible};
use crate::named::Named;
use crate::read::typed::parse_range;
use crate::read::typed::{at_commas, unquoted};
use crate::rule::numbers::{each, wholes};
use crate::rule::{Formula, Test, Word, classes};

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
    /// The items that may also stand below the lowest in a run of ranks.
    pub(super) also_low: &'a [usize],
}

impl Subject<'_> {
    /// Works out what a rule means for these items.
    pub(super) fn read(&self, rule: &Formula<ItemWord>) -> Result<Rule> {
        let each =
            |parts: &[_]| parts.iter().map(|part| self.read(part)).collect::<Result<Vec<_>>>();
        Ok(match rule {
            Formula::Test(test) => self.test(test)?,
            Formula::Not(part) => self.read(part)?.not(),
            Formula::All(parts) => Rule::all(each(parts)?),
            Formula::Any(parts) => Rule::any(each(parts)?),
        })
    }

    /// A fault names the test.
    fn test(&self, test: &Test<ItemWord>) -> Result<Rule> {
        let name = clip(&visible(&test.to_string()), 30).into_owned();
        let (text, column) = test.parts();
        self.meaning(test.word, text.trim(), column).map_err(|error| match test.explain(error) {
            Error::Unsettled(text, setting) => Error::Unsettled(format!("{name}: {text}"), setting),
            other => fault!("{name}: {other}"),
        })
    }

    fn meaning(&self, word: ItemWord, text: &str, column: Option<&str>) -> Result<Rule> {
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
            ItemWord::Sum | ItemWord::Gap => self.of_amounts(word, text, column)?,
            ItemWord::Odd => Rule::count(how_many(text)?, odd(&self.items.values_in(column)?.0)?),
            ItemWord::Same => Rule::grouped(Figure::Same(how_many(text)?), &self.groups(column)?),
            ItemWord::Class => {
                Rule::grouped(Figure::Class(self.classes(text)?), &self.groups(column)?)
            }
            ItemWord::Run => self.run(how_many(text)?, column)?,
            ItemWord::Has => self.has(text)?,
            ItemWord::Count => {
                let (many, items) = halves()?;
                Rule::count(how_many(many)?, self.names.each(items, self.is_range)?.concat())
            }
            ItemWord::At => halves().and_then(|(positions, items)| self.at(positions, items))?,
            ItemWord::Fixed => self.fixed(how_many(text)?, column)?,
            ItemWord::Cycle => {
                let all = self.items.len();
                self.items.refuse_equals("a cycle")?;
                if self.repeat || self.sizes != (all..=all) {
                    bail!("a cycle needs every item once: arrange all {all}, with no repeats");
                }
                Rule::cycle(how_many(text)?)
            }
            ItemWord::Apart => {
                match self.names.each(text, true)?.concat().into_iter().unique().collect_vec() {
                    items
                        if items.iter().map(|&item| self.items.copies_of(item)).sum::<usize>()
                            < 2 =>
                    {
                        bail!("it takes two items or more")
                    }
                    // For two different items there is a quicker count.
                    items if items.len() == 2 && self.items.counts.is_none() => {
                        Rule::together(items).not()
                    }
                    items => Rule::apart(items),
                }
            }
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

    /// With a column, an item is also in place where one of the same value stands in the list.
    fn fixed(&self, many: Ranges, column: Option<&str>) -> Result<Rule> {
        let Some(column) = column else { return Ok(Rule::fixed(many, self.items.in_order())) };
        let (column, original) = (self.items.column(column)?, self.items.in_order().collect_vec());
        if let Some(named) = column.named_items()? {
            if many.single() != Some(0) {
                bail!("the column names other items, so it can only bar them: write fixed=0");
            }
            let bar = |(item, namers): (usize, Vec<usize>)| {
                Rule::at_any(original.iter().positions(|own| namers.contains(own)), [item]).not()
            };
            let own = Rule::fixed(0, original.clone());
            return Ok(Rule::all([own].into_iter().chain(named.into_iter().map(bar))));
        }
        // An item with an empty cell is alike only to itself.
        let groups = column.groups().into_iter().zip(1..);
        let groups = groups.map(|(group, own): (_, i64)| group.unwrap_or(-own)).collect_vec();
        Ok(Rule::fixed_by_group(many, original, &groups))
    }

    fn of_amounts(&self, word: ItemWord, text: &str, column: Option<&str>) -> Result<Rule> {
        let (values, notation) = self.items.values_in(column)?;
        let Amounts { units, places } = Amounts::new(&values)?;
        let totals = |reach| Totals { notation: &notation, places, reach }.read(text);
        let rule = match word {
            ItemWord::Sum => Rule::sum(totals(self.reach(&units, self.sizes.clone()))?),
            _ => {
                let (low, high) = self.reach(&units, 1..=1).into_inner();
                Rule::gap(totals(0..=high.saturating_sub(low))?)
            }
        };
        Ok(rule.of_values(&units))
    }

    /// Which items share a value. Without a column, that is their value if they were given one, and
    /// else their name.
    fn groups(&self, column: Option<&str>) -> Result<Vec<Option<i64>>> {
        let Items { values, columns, counts, .. } = self.items;
        let names = || self.items.column(NAME);
        Ok(match (column, values) {
            (Some(name), _) => self.items.column(name)?.groups(),
            (None, Some(values)) => numbered(values.iter().map(Some)),
            _ if !self.repeat && counts.is_none() && names()?.is_distinct() => {
                let shared = self.items.columns().filter(|column| !column.is_distinct());
                match shared.map(|column| format!(":{}", visible(column.name))).take(9).join(" or ")
                {
                    _ if columns.is_empty() => bail!(
                        "no two items are alike: let them repeat, or give them copies or values"
                    ),
                    some if some.is_empty() => bail!("no two items share a value in any column"),
                    some => bail!("say what they share: end the rule with {some}"),
                }
            }
            _ => names()?.groups(),
        })
    }

    fn classes(&self, text: &str) -> Result<Vec<Vec<usize>>> {
        let classes = each(("it", classes::TAKES), text, classes::parse)?;
        let (longest, most) =
            (classes.iter().map(|class| class.1).max().unwrap_or(0), *self.sizes.end());
        if longest > most {
            bail!("those groups have {}, and a row has only {most}", counted(longest, "item"));
        }
        Ok(classes.into_iter().map(|class| class.0).collect())
    }

    /// Where some items are also low, the longest run is the longer of the two ways to place them.
    fn run(&self, lengths: Ranges, column: Option<&str>) -> Result<Rule> {
        let high = self.places_in_runs(column)?;
        if self.also_low.is_empty() || column.is_some_and(|it| folded(&unquoted(it)) != RANK) {
            return Ok(Rule::grouped(Figure::Run(lengths), &high));
        }
        let (mut low, lowest) = (high.clone(), high.iter().flatten().min());
        self.also_low.iter().for_each(|&item| low[item] = lowest.map(|it| it.saturating_sub(1)));
        let both = |lengths: Ranges| {
            [&high, &low].map(|places| Rule::grouped(Figure::Run(lengths.clone()), places))
        };
        let within = |(least, most): (i64, i64)| {
            let too_long = (most < *self.sizes.end() as i64).then(|| both((most + 1..).into()));
            let short_enough = too_long.into_iter().flatten().map(Rule::not);
            Rule::all(short_enough.chain([Rule::any(both((least..).into()))]))
        };
        Ok(Rule::any(lengths.spans_in(0, *self.sizes.end() as i64).map(within)))
    }

    /// Each item's place in a run. A game's cards run by rank, as do others with no values.
    fn places_in_runs(&self, column: Option<&str>) -> Result<Vec<Option<i64>>> {
        match (column, self.items.all_values()) {
            (Some(name), _) => self.items.column(name)?.places(),
            (None, _) if !self.items.ranks.is_empty() => self.items.column(RANK)?.places(),
            (None, Err(_)) if let Ok(ranks) = self.items.column(RANK) => ranks.places(),
            (None, values) => values?.into_iter().map(|value| whole(value).map(Some)).collect(),
        }
    }

    /// The lowest and the highest total of so many of these values.
    fn reach(&self, units: &[i64], sizes: RangeInclusive<usize>) -> RangeInclusive<i64> {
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
        extreme(&mut sorted.iter(), -1)..=extreme(&mut sorted.iter().rev(), 1)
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

fn odd(values: &[Decimal]) -> Result<Vec<usize>> {
    if let Some(value) = values.iter().find(|value| !value.is_integer()) {
        bail!("{value} is neither odd nor even: this rule needs whole values");
    }
    Ok(values.iter().positions(|value| !(value % Decimal::TWO).is_zero()).collect())
}
