//! Reads a row, or a part of one, that a person has typed.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::names::Names;
use super::prepared::Prepared;
use super::set::ItemSet;
use super::sizes::Shape;
use crate::card::Hand;
use crate::error::{Error, Result, fault};
use crate::generate::{BigUint, GROUP_BREAK, Rule, groups_in, row_of_groups};
use crate::io::show::{BETWEEN_GROUPS, quoted};
use crate::read::typed::parse_range;
use crate::source::{RowTest, not_listed};

/// The most readings that are tried of a text that can be cut into items in many ways.
const MOST_READINGS: usize = 64;

/// What stands between the items of a typed row.
#[derive(Clone, Copy)]
enum Between<'a> {
    /// Spaces or commas. With `true`, items may also follow each other with no gap.
    Gaps(bool),
    Exactly(&'a str),
}

pub(crate) struct Finder<'a> {
    prepared: &'a Prepared,
    names: Names<'a>,
}

/// The items that a row must hold. Several items may share a name, so each is a set, of which any
/// will do.
pub(crate) struct RowPart {
    sets: Vec<Vec<usize>>,
    in_one_group: bool,
}

impl RowPart {
    pub(super) fn rule(self) -> Rule {
        if self.in_one_group {
            Rule::together(self.sets.concat())
        } else {
            Rule::has_one_of_each(self.sets)
        }
    }

    pub(crate) fn into_test(self) -> RowTest {
        let wanted = self.sets.into_iter().counts();
        Box::new(move |row| {
            groups_in(row).any(|group| {
                wanted.iter().all(|(set, &times)| {
                    group.iter().filter(|item| set.contains(item)).count() >= times
                })
            })
        })
    }
}

impl<'a> Finder<'a> {
    pub(crate) fn new(prepared: &'a Prepared) -> Self {
        let mut names = Names::new(&prepared.items);
        if prepared.spec.shape == Shape::Split {
            names.index.entry("|").or_default().push(GROUP_BREAK);
        }
        Self { prepared, names }
    }

    /// The rank of the row that is written as `text`. `first_of` gives that of the first of some
    /// rows that is listed.
    pub(super) fn rank(
        &self,
        text: &str,
        sep: Option<&str>,
        first_of: impl FnOnce(&[Vec<usize>]) -> Result<Option<BigUint>>,
    ) -> Result<BigUint> {
        let mut rows = sep.map_or(Vec::new(), |sep| {
            let text = match self.prepared.spec.shape {
                Shape::Split => text.replace(BETWEEN_GROUPS, &format!("{sep}|{sep}")),
                _ => text.to_owned(),
            };
            self.readings(&text, Between::Exactly(sep), true)
        });
        let sep = sep.filter(|sep| !sep.is_empty());
        let usual = sep.map_or(text.to_owned(), |sep| text.replace(sep, self.prepared.separator()));
        rows.extend(self.loose_readings(&usual, true));
        if rows.is_empty() {
            return Err(self.unreadable(&usual));
        }
        // A row as it is printed wins over one that is in another order.
        let ordered = rows.iter().map(|row| self.in_order(row)).collect_vec();
        let rank = first_of(&[rows, ordered.clone()].concat())?;
        rank.ok_or_else(|| not_listed(text, &self.why_not(&ordered)))
    }

    /// Reads `text` as a part of a row. None unless it names fewer items than the longest row has.
    pub(crate) fn part(&self, text: &str) -> Option<RowPart> {
        let Prepared { spec, items, longest, .. } = self.prepared;
        let named =
            |item| (item != GROUP_BREAK).then(|| self.names.index[items.names.get(item)].clone());
        let shortest = self.loose_readings(text, false).into_iter().min_by_key(Vec::len);
        let written = shortest.and_then(|row| row.into_iter().map(named).collect());
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let sets: Vec<_> = written.or_else(|| words.map(|word| self.names.one(word)).collect())?;
        let is_part = (1..*longest).contains(&sets.len()) && !sets.concat().contains(&GROUP_BREAK);
        is_part.then_some(RowPart { sets, in_one_group: spec.shape == Shape::Split })
    }

    fn is_item(&self, word: &str) -> bool {
        self.names.one(word).is_some()
    }

    fn is_in_a_name(&self, word: &str) -> bool {
        self.names.index.keys().any(|name| name.split(' ').contains(&word))
    }

    /// The ways to read `text` as items, of which there is at least one.
    pub(crate) fn items_in(&self, text: &str) -> Result<Vec<Vec<usize>>> {
        let readings = self.loose_readings(text, false);
        if !readings.is_empty() {
            return Ok(readings);
        }
        let words = text.split([' ', ',', ';', '-', '\t']).filter(|word| !word.is_empty());
        if let Some(items) = words.clone().map(|word| Some(self.names.one(word)?[0])).collect() {
            return Ok(vec![items]);
        }
        // Blame a word that is in no item's name, because that is the likeliest typo.
        let word =
            words.filter(|word| !self.is_item(word)).min_by_key(|word| self.is_in_a_name(word));
        let (word, items) = (word.unwrap_or(text), self.prepared.items.len());
        let cure = match word.parse().is_ok_and(|place| (1..=items).contains(&place)) {
            true => format!("; if these tickets number the items, check them against 1-{items}"),
            false => String::new(),
        };
        Err(fault!("{} is not an item{cure}", quoted(word)))
    }

    fn loose_readings(&self, text: &str, in_place: bool) -> Vec<Vec<usize>> {
        let between = Between::Gaps(self.prepared.separator().is_empty());
        let spaced =
            (self.prepared.spec.shape == Shape::Split).then(|| text.replace('|', BETWEEN_GROUPS));
        let texts = [text.to_owned(), text.nfc().collect()].into_iter().chain(spaced).unique();
        let written = texts.flat_map(|text| self.readings(&text, between, in_place));
        self.as_printed_elsewhere(text).into_iter().chain(written).collect()
    }

    /// Cards however they are written, or a range's row as on a ticket: `01 09 14` or `1-9-14`.
    fn as_printed_elsewhere(&self, text: &str) -> Option<Vec<usize>> {
        let words = text.split([' ', ',']).filter(|word| !["", "-"].contains(word));
        match &self.prepared.spec.items {
            ItemSet::Deck => {
                let hands = words.map(|word| Hand::parse(word).ok()).collect::<Option<Vec<_>>>()?;
                Some(hands.iter().flat_map(|hand| hand.iter().map(|card| card.index())).collect())
            }
            ItemSet::Range(range) => {
                let (low, items) =
                    (usize::try_from(parse_range(range)?.0).ok()?, self.prepared.items.names.len());
                let place = |number: &str| {
                    number.parse::<usize>().ok()?.checked_sub(low).filter(|&at| at < items)
                };
                words.flat_map(|word| word.split('-')).map(place).collect()
            }
            _ => None,
        }
    }

    /// The ways to read `text` as items. An item may itself hold what stands between items, so
    /// every place to cut is tried. With `in_place`, a value of `cross` must be in its own list.
    fn readings(&self, text: &str, between: Between, in_place: bool) -> Vec<Vec<usize>> {
        let (index, lists) = (&self.names.index, &self.prepared.items.lists);
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let longest = index.keys().map(|name| name.len()).max().unwrap_or(0);
        let most = self.prepared.longest * 2 + 1;
        let (mut found, mut tried, mut open) = (Vec::new(), HashMap::new(), vec![(0, Vec::new())]);
        while let Some((at, row)) = open.pop() {
            let (rest, times) = (&text[at..], tried.entry((at, row.len())).or_insert(0));
            *times += 1;
            if *times > MOST_READINGS {
                continue;
            } else if rest.is_empty() {
                found.push(row.clone());
            }
            let start = match between {
                Between::Exactly(sep) if !row.is_empty() => {
                    rest.starts_with(sep).then_some(sep.len())
                }
                Between::Exactly(_) => Some(0),
                Between::Gaps(_) => {
                    let gap = rest.chars().next().filter(|&c| is_gap(c));
                    open.extend(gap.map(|gap| (at + gap.len_utf8(), row.clone())));
                    Some(0)
                }
            };
            let Some(start) = start.filter(|_| row.len() < most) else { continue };
            for end in
                (start..=rest.len().min(start + longest)).filter(|&end| rest.is_char_boundary(end))
            {
                let may_end = !matches!(between, Between::Gaps(false))
                    || rest[end..].chars().next().is_none_or(is_gap);
                let list = lists.get(row.len()).filter(|_| in_place);
                let items = index.get(&rest[start..end]).filter(|_| may_end).into_iter().flatten();
                let items = items.filter(|item| list.is_none_or(|list| list.1.contains(item)));
                open.extend(items.map(|&item| (at + end, [&row[..], &[item]].concat())));
            }
        }
        found
    }

    fn in_order(&self, row: &[usize]) -> Vec<usize> {
        match self.prepared.spec.shape {
            Shape::Choose => row.iter().copied().sorted_unstable().collect(),
            Shape::Split => row_of_groups(groups_in(row)),
            Shape::Arrange | Shape::Cross => row.to_vec(),
        }
    }

    fn wrong_size(&self) -> String {
        match self.prepared.spec.shape {
            Shape::Cross => "a row has one value from each list, in their order".to_owned(),
            Shape::Split => {
                "a row has every item once, in the right groups with | between them".to_owned()
            }
            _ => format!("a row has {} of the items", self.prepared.spec.size),
        }
    }

    fn unreadable(&self, text: &str) -> Error {
        let is_known = |word: &&str| self.names.index.keys().any(|name| name.contains(word));
        let has_gaps = !self.prepared.separator().is_empty();
        match text.split([' ', ',']).find(|word| has_gaps && !is_known(word)) {
            Some(word) => not_listed(text, &format!("{} is not an item", quoted(word))),
            None => not_listed(text, &self.wrong_size()),
        }
    }

    fn why_not(&self, rows: &[Vec<usize>]) -> String {
        let Prepared { spec, items, .. } = self.prepared;
        let is_overused = |row: &[usize]| {
            row.iter().counts().iter().any(|(&&item, &times)| times > items.copies_of(item))
        };
        let fitting = rows.iter().find(|row| match spec.shape {
            Shape::Cross => row.len() == items.lists.len(),
            Shape::Split => false,
            _ => spec.size.range().contains(&row.len()),
        });
        match fitting {
            None if spec.shape == Shape::Split && !spec.rules.is_empty() => {
                self.wrong_size() + ", and passes the rules"
            }
            None => self.wrong_size(),
            Some(row) if !spec.repeat && is_overused(row) => "it uses an item too often".to_owned(),
            // Without rules, only a few chosen rows can lack a row of the right shape.
            Some(_) if spec.rules.is_empty() => "the search did not choose it".to_owned(),
            Some(_) => "a rule removes it".to_owned(),
        }
    }
}
