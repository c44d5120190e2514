//! Finds the items that a person names.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;

use super::columns::{Column, folded};
use super::set::Items;
use crate::card::Hand;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{first_few, quoted, visible};
use crate::read::amount::parse_value;
use crate::read::typed::parse_range;
use crate::read::typed::{as_typed, at_commas, named_list, unquoted};

/// It stands where the name of a list would, as in `any=on`.
pub(super) const ANY_LIST: &str = "any";

const WITH: &str = " with ";
const MOST_PARTS: usize = 64;

/// A word as it was written, and for each name in it, the items that have that name.
pub(super) type Mention<'w> = (&'w str, Vec<Vec<usize>>);

pub(crate) struct Names<'a> {
    items: &'a Items,
    /// The items with each name. Items share a name if they are in different lists or have
    /// different values.
    pub(super) index: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(items: &'a Items) -> Self {
        Self { items, index: items.names.iter().zip(0..).into_group_map() }
    }

    /// The items that are numbers from `low` to `high`, grouped by number.
    fn numbered(&self, low: Decimal, high: Decimal) -> Vec<Vec<usize>> {
        let numbers = self.items.names.iter().enumerate();
        let numbers = numbers.filter_map(|(item, name)| Some((parse_value(name)?, item)));
        let inside = numbers.filter(|number| (low..=high).contains(&number.0));
        let groups = inside.sorted().chunk_by(|number| number.0);
        groups.into_iter().map(|(_, same)| same.map(|number| number.1).collect()).collect()
    }

    /// `7` also names `07`, `10h` names the card `Th`, and `os=mac` names `mac` in the list `os`.
    pub(super) fn one(&self, name: &str) -> Option<Vec<usize>> {
        let exactly = |name: &str| self.index.get(name).cloned();
        let card = || exactly(&Hand::parse(name).ok()?.to_string());
        // Only whole numbers match by value, because versions 3.1 and 3.10 are different items.
        let whole = || parse_value(name).filter(|_| !name.contains('.'));
        let number = || whole().and_then(|number| self.numbered(number, number).pop());
        let in_a_list = || {
            let (list, name) = name.split_once('=')?;
            let list = &self.items.lists.iter().find(|known| known.0 == list)?.1;
            let items = self.one(&unquoted(name))?.into_iter().filter(|item| list.contains(item));
            Some(items.collect_vec()).filter(|items| !items.is_empty())
        };
        let composed = || exactly(&name.nfc().collect::<String>());
        exactly(name).or_else(composed).or_else(number).or_else(card).or_else(in_a_list)
    }

    /// What follows `any=`, unless the whole word names an item.
    pub(super) fn in_any_list<'w>(&self, word: &'w str) -> Option<&'w str> {
        let rest = word.strip_prefix(ANY_LIST)?.strip_prefix('=');
        rest.filter(|_| !self.items.lists.is_empty() && self.one(word).is_none())
    }

    /// For each name in `a,b,1-24`, or each value in `rank=J,Q`, the items that have it. With
    /// `whole_runs`, every number of a run must be an item.
    pub(crate) fn each(&self, text: &str, whole_runs: bool) -> Result<Vec<Vec<usize>>> {
        Ok(self.by_word(text, whole_runs)?.into_iter().flat_map(|word| word.1).collect())
    }

    /// Like [`Self::each`], for each of the words between commas.
    pub(super) fn by_word<'w>(&self, text: &'w str, whole_runs: bool) -> Result<Vec<Mention<'w>>> {
        if let Some(items) = self.index.get(text.trim()) {
            return Ok(vec![(text.trim(), vec![items.clone()])]);
        } else if let Some(words) = self.narrowed(text, whole_runs)? {
            return Ok(words);
        }
        let (mut words, mut column) = (Vec::new(), None);
        for written in at_commas(text)? {
            let word = self.in_any_list(written).unwrap_or(written);
            if let Some(items) = self.by_column(word, &mut column)? {
                words.push((written, vec![items]));
                continue;
            }
            let run = parse_range(word).and_then(|(low, high)| {
                let number = |end| Decimal::try_from_i128_with_scale(end, 0).ok();
                Some((self.numbered(number(low)?, number(high)?), high.abs_diff(low)))
            });
            let sets = match (self.one(&unquoted(word)), run) {
                (Some(items), _) => vec![items],
                (_, Some((found, _))) if found.is_empty() => {
                    bail!("no item is a number in the run {word}")
                }
                (_, Some((found, steps))) if whole_runs && found.len() as u128 <= steps => {
                    bail!("not every number in the run {word} is an item")
                }
                (_, Some((found, _))) => found,
                (None, None) => {
                    let spaced = word.split_whitespace().map(|name| self.one(name));
                    spaced.collect::<Option<_>>().ok_or_else(|| self.unknown(&unquoted(word)))?
                }
            };
            words.push((written, sets));
        }
        if words.iter().all(|word| word.1.is_empty()) {
            bail!("it names no item: write the items with commas between, as in a,b");
        }
        Ok(words)
    }

    /// The items of `type=land with cost=1`, or of `type!=land`. None if the text is neither.
    fn narrowed<'w>(&self, text: &'w str, whole_runs: bool) -> Result<Option<Vec<Mention<'w>>>> {
        let column = |text: &'w str| {
            let (name, values) = named_list(text.trim_start())?;
            let is_known = self.items.column(name.trim_end_matches('!')).is_ok();
            (is_known && self.items.lists.is_empty()).then_some((name, values))
        };
        let lower = text.to_ascii_lowercase();
        let after = |word: &'static str| {
            let mut places = lower.match_indices(word).map(|found| found.0).take(MOST_PARTS);
            let at = places.find(|at| column(&text[at + word.len()..]).is_some())?;
            Some((&text[..at], &text[at + word.len()..]))
        };
        let all = |text: &str| {
            Ok::<_, Error>(HashSet::<_>::from_iter(self.each(text, whole_runs)?.concat()))
        };
        if lower.matches(WITH).count() > MOST_PARTS {
            bail!("a term has a limit of {MOST_PARTS} uses of with: use fewer");
        } else if let Some((first, rest)) = after(" and ") {
            let (first, rest) = (visible(first), visible(rest));
            bail!("for items that are both, write {first} with {rest}");
        } else if let Some((first, rest)) = after(WITH) {
            let (mut words, others) = (self.by_word(first, whole_runs)?, all(rest)?);
            let sets = words.iter_mut().flat_map(|word| &mut word.1);
            sets.for_each(|items| items.retain(|item| others.contains(item)));
            return Ok(Some(words));
        }
        let denied =
            column(text).and_then(|(name, values)| Some((name.strip_suffix('!')?, values)));
        let Some((name, values)) = denied else { return Ok(None) };
        let having = all(&format!("{}={values}", name.trim_end_matches('!')))?;
        let others = (0..self.items.names.len()).filter(|item| !having.contains(item));
        Ok(Some(vec![(text, vec![others.collect()])]))
    }

    /// The items of `COLUMN=VALUE`, or of a further value of the `column` before. None if the word
    /// is to be read as a name.
    fn by_column(&self, word: &str, column: &mut Option<Column<'a>>) -> Result<Option<Vec<usize>>> {
        let is_an_item = || self.one(&unquoted(word)).is_some();
        let value = match named_list(word) {
            Some(_) if is_an_item() || !self.items.lists.is_empty() => return Ok(None),
            Some((name, value)) => {
                return column.insert(self.items.column(name)?).having(value.trim()).map(Some);
            }
            None => word,
        };
        match column.map(|column| column.having(value)) {
            Some(Err(_)) if is_an_item() => Ok(None),
            found => found.transpose(),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        let (names, part) = (&self.items.names, folded(name));
        let is_a_part = |known: &&str| part.len() > 2 && folded(known).contains(&part);
        match names.iter().find(|known| known.to_lowercase() == name.to_lowercase()) {
            Some(near) => fault!("{} is not an item: write {}", quoted(name), quoted(near)),
            None if let Some(column) = self.items.columns().find(|it| it.having(name).is_ok()) => {
                let test = format!("{}={}", as_typed(column.name), as_typed(name));
                fault!("{} is not an item: write {}", quoted(name), visible(&test))
            }
            None if let Some(whole) = names.iter().find(is_a_part) => {
                fault!(
                    "{} is not an item: write its whole name, as in {}",
                    quoted(name),
                    quoted(whole)
                )
            }
            None => {
                let known = first_few(names.iter().map(quoted), names.len());
                fault!("{} is not an item: they are {known}", quoted(name))
            }
        }
    }
}
