//! The columns of items, as rules ask about them: which items have a value, and which share one.

use std::collections::HashMap;

use itertools::Itertools;
use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;

use crate::card::{Card, Hand};
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{at_most, quoted};
use crate::io::strings::Strings;
use crate::read::ItemColumn;
use crate::read::amount::{Notation, is_amount, parse_value};
use crate::read::typed::unquoted;
use crate::rule::numbers::ends;

/// Every item has this column.
pub(super) const NAME: &str = "name";
pub(super) const RANK: &str = "rank";
pub(super) const SUIT: &str = "suit";
/// The ranks from this one up, which is the ten, also go by their names.
const FIRST_NAMED: usize = 8;
const SUITS: [&str; 4] = ["club", "diamond", "heart", "spade"];
/// In a column with such a name, a cell has each of its words, unless one is a denial.
const TYPES: [&str; 6] = ["type", "types", "type line", "type_line", "typeline", "card type"];
const DENIALS: [&str; 3] = ["no", "non", "not"];
/// An error lists so many columns or values.
pub(super) const MOST_LISTED: usize = 20;

/// Each item that a column names, with those whose cells name it.
type Named = Vec<(usize, Vec<usize>)>;

/// What is left of a name or a value when case, the width of letters and a full stop do not matter.
pub(super) fn folded(text: &str) -> String {
    let text = text.trim();
    let word = text.strip_suffix('.').filter(|word| word.ends_with(char::is_alphabetic));
    word.unwrap_or(text).to_lowercase().nfkc().collect()
}

/// The columns rank and suit, if every name is a playing card.
pub(super) fn of_cards(names: &Strings) -> Option<Vec<ItemColumn>> {
    let card = |name: &str| {
        Hand::parse(name).ok().filter(|_| name.len() < 8)?.iter().copied().exactly_one().ok()
    };
    let cards: Vec<Card> = names.iter().map(card).collect::<Option<_>>()?;
    let letters =
        |at: usize| cards.iter().map(|card| card.to_string()[at..=at].to_owned()).collect();
    Some(
        [RANK, SUIT]
            .iter()
            .zip(0..)
            .map(|(&name, at)| ItemColumn { name: name.into(), cells: letters(at) })
            .collect(),
    )
}

/// One column of some items.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    pub(crate) name: &'a str,
    pub(super) cells: &'a Strings,
    /// The names of the items.
    pub(super) items: &'a Strings,
    /// Its values from the lowest to the highest, if they have been given an order.
    pub(super) order: &'a [String],
}

impl<'a> Column<'a> {
    fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether it has a value for each item that no other has.
    pub(crate) fn is_distinct(self) -> bool {
        self.filled().map(folded).all_unique()
    }

    /// The different values among its first cells, as a taste of what it holds.
    pub(crate) fn first_values(self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().take(100).filter(|cell| !cell.is_empty()).unique().take(13)
    }

    pub(crate) fn has_numbers(self) -> bool {
        self.filled().all(is_amount)
    }

    /// Whether its values have an order in which they make runs.
    pub(crate) fn has_runs(self) -> bool {
        self.places().is_ok()
    }

    /// Its different values, in order of first appearance, each with the items that have it.
    pub(crate) fn values(self) -> Vec<(&'a str, Vec<usize>)> {
        let (mut places, mut values) = (HashMap::new(), Vec::new());
        for (item, cell) in self.cells.iter().enumerate() {
            for (value, key) in
                self.parts(cell).map(|it| (it, folded(it))).unique_by(|it| it.1.clone())
            {
                let at = *places.entry(key).or_insert(values.len());
                values.extend((at == values.len()).then(|| (value, Vec::new())));
                values[at].1.push(item);
            }
        }
        values
    }

    /// What its cells name, if those are other items, as in a column of partners. A family that goes by
    /// the name of one member is no such column.
    pub(super) fn named_items(self) -> Result<Option<Named>> {
        let (items, values) =
            (self.items.iter().map(folded).zip(0..).into_group_map(), self.values());
        let of_value = |(value, namers): &(&str, Vec<usize>)| {
            let named = items.get(&folded(value)).into_iter().flatten();
            named.map(|&item| (item, namers.clone())).collect_vec()
        };
        let named = values.iter().flat_map(of_value).collect_vec();
        let is_of_others = named.iter().all(|(item, namers)| !namers.contains(item));
        let is_of_names = is_of_others && named.len() * 2 > values.len() && !self.has_numbers();
        match values.iter().find(|value| is_of_names && of_value(value).is_empty()) {
            Some((stranger, _)) => {
                bail!("{} is none of the items: mend that cell, or empty it", quoted(stranger))
            }
            None => Ok(is_of_names.then_some(named)),
        }
    }

    /// The values in a cell. `R,W` and `RB/FLEX` are two each. In a column of types each word is
    /// one too, so that a `Basic Land — Forest` is a land.
    fn parts(self, cell: &'a str) -> impl Iterator<Item = &'a str> {
        let is_one = self.name.eq_ignore_ascii_case(NAME)
            || cell.eq_ignore_ascii_case("n/a")
            || !cell.contains(char::is_alphabetic);
        let parts = cell.split(move |c| !is_one && ",;/|—".contains(c)).map(str::trim);
        let has_words = !is_one && TYPES.iter().any(|it| self.name.eq_ignore_ascii_case(it));
        let with_words = move |part: &'a str| {
            let is_a_denial = |word| DENIALS.contains(&&*folded(word));
            let words =
                Some(part.split(' ')).filter(|all| has_words && !all.clone().any(is_a_denial));
            std::iter::once(part).chain(words.into_iter().flatten())
        };
        parts.flat_map(with_words).filter(|part| !part.is_empty())
    }

    /// A number for each item's value, which those with the same value share. A blank has none.
    pub(super) fn groups(self) -> Vec<Option<i64>> {
        let (notation, has_numbers) = (self.notation(), self.has_numbers());
        // `1.50` is `1.5`, unless they are names, such as versions 3.1 and 3.10.
        let number = |cell| notation.value(cell).filter(|_| has_numbers && self.name != NAME);
        let key = |cell| number(cell).map_or_else(|| folded(cell), |it| it.normalize().to_string());
        numbered(self.cells.iter().map(|cell| (!cell.is_empty()).then(|| key(cell))))
    }

    fn notation(self) -> Notation {
        Notation::of(self.filled().filter(|cell| is_amount(cell)), None)
    }

    /// A card's rank as a number from 2 to 14, if this is the column of ranks.
    fn rank(self, text: &str) -> Option<Decimal> {
        let text = Some(folded(text)).filter(|_| self.name.eq_ignore_ascii_case(RANK))?;
        let by_letter = Card::RANKS.to_lowercase().find(&text).filter(|_| text.len() == 1);
        let is_named = |&rank: &usize| Card::RANK_NAMES[rank] == text.trim_end_matches('s');
        let by_name = (FIRST_NAMED..Card::RANK_NAMES.len()).find(is_named);
        by_letter.or(by_name).map(|rank| Decimal::from(rank + 2))
    }

    /// Where a value stands among the others.
    fn place(self, text: &str, notation: &Notation) -> Option<Decimal> {
        self.rank(text).or_else(|| notation.value(text))
    }

    /// Where a value stands in the order that was given. `ten` and `10` also name `T`.
    fn place_in_order(self, text: &str) -> Option<usize> {
        let (text, number) = (folded(text), |text: &str| self.rank(text).or(parse_value(text)));
        let by_number = |wanted| self.order.iter().position(|it| number(it) == Some(wanted));
        let by_name = self.order.iter().position(|value| folded(value) == text);
        by_name.or_else(|| number(&text).and_then(by_number))
    }

    /// Each item's place in the order that was given, if one was.
    fn places_in_order(self) -> impl Iterator<Item = Option<usize>> {
        let places: HashMap<_, _> = self.order.iter().map(String::as_str).zip(0..).collect();
        self.cells.iter().map(move |cell| places.get(cell).copied())
    }

    /// Each item's place in a run. A blank has none.
    pub(super) fn places(self) -> Result<Vec<Option<i64>>> {
        if !self.order.is_empty() {
            return Ok(self.places_in_order().map(|place| Some(place? as i64)).collect());
        }
        let notation = self.notation();
        let place = |cell: &str| match self.place(cell, &notation) {
            _ if cell.is_empty() => Ok(None),
            Some(value) => whole(value).map(Some),
            None => bail!(
                "{} is not a number, so the column {} has no runs",
                quoted(cell),
                quoted(self.name)
            ),
        };
        self.cells.iter().map(place).collect()
    }

    /// Each item's amount, and how those are written.
    pub(super) fn amounts(self) -> Result<(Vec<Decimal>, Notation)> {
        let (notation, column) = (self.notation(), quoted(self.name));
        notation.refuse_mixed_with("")?;
        let amount = |(cell, item): (&str, &str)| match notation.value(cell) {
            Some(value) => Ok(value),
            None if cell.is_empty() => {
                bail!("{} has nothing in the column {column}: fill it in", quoted(item))
            }
            None if self.rank(cell).is_some() => {
                bail!(Values => "the rank {cell} is not a number: leave the column out, and give values such as A=4,K=3")
            }
            None => bail!(
                "{} has {} in the column {column}, which is not a number: mend it, or name a column of numbers",
                quoted(item),
                quoted(cell)
            ),
        };
        Ok((self.cells.iter().zip(self.items.iter()).map(amount).try_collect()?, notation))
    }

    /// The items that have a value, or any in a range such as `1-3`.
    pub(super) fn having(self, text: &str) -> Result<Vec<usize>> {
        let (value, notation) = (folded(&unquoted(text)), self.notation());
        let one = self.place_in_order(&value).map(|place| [Some(place); 2]);
        if let Some([low, high]) = one.or_else(|| ends(&value, |end| self.place_in_order(end))) {
            let span = low.unwrap_or(0)..=high.unwrap_or(usize::MAX);
            if span.is_empty() {
                let (low, high) = (&self.order[*span.end()], &self.order[*span.start()]);
                bail!(
                    "{} runs backwards: write {}",
                    quoted(text),
                    quoted(&format!("{low}-{high}"))
                );
            }
            let is_inside = |place: Option<usize>| place.is_some_and(|it| span.contains(&it));
            return Ok(self.places_in_order().positions(is_inside).collect());
        }
        let has_it = |cell| folded(cell) == value || self.parts(cell).any(|it| folded(it) == value);
        let mut items = self.cells.iter().positions(has_it).collect_vec();
        let place = |text: &str| self.place(text, &notation).or_else(|| parse_value(text));
        if let Some([low, high]) =
            ends(&value, place).filter(|_| items.is_empty() || self.name != NAME)
        {
            let is_inside =
                |it| low.is_none_or(|low| low <= it) && high.is_none_or(|high| it <= high);
            let inside = self
                .cells
                .iter()
                .positions(|cell| self.place(cell, &notation).is_some_and(is_inside));
            items = inside.chain(items).sorted().dedup().collect();
        } else if let Some(suit) = suit(&value).filter(|_| self.name.eq_ignore_ascii_case(SUIT)) {
            items = self
                .cells
                .iter()
                .positions(|cell| self::suit(&folded(cell)) == Some(suit))
                .collect();
        }
        if items.is_empty() { Err(self.unknown(&unquoted(text))) } else { Ok(items) }
    }

    fn unknown(self, value: &str) -> Error {
        let values = self.values();
        let known = at_most(MOST_LISTED, values.iter().map(|value| quoted(value.0)), values.len());
        fault!("no item has {} in the column {}: it has {known}", quoted(value), quoted(self.name))
    }
}

/// The suit of `h`, `♥`, `heart` or `hearts`.
fn suit(text: &str) -> Option<usize> {
    let is_suit = |&at: &usize| {
        let sign = Card::new(0, at).suit_sign().to_string();
        [&Card::SUITS[at..=at], &sign].contains(&text) || SUITS[at] == text.trim_end_matches('s')
    };
    (0..SUITS.len()).find(is_suit)
}

pub(super) fn whole(value: Decimal) -> Result<i64> {
    let whole = i64::try_from(value).ok().filter(|_| value.is_integer());
    whole.ok_or_else(|| fault!("{value} is in no run: this rule needs whole values"))
}

/// Numbers keys in the order in which they first come.
pub(crate) fn numbered<K: Eq + std::hash::Hash>(
    keys: impl Iterator<Item = Option<K>>,
) -> Vec<Option<i64>> {
    let mut known = HashMap::new();
    let mut number = |key| {
        let next = known.len() as i64;
        *known.entry(key).or_insert(next)
    };
    keys.map(|key| key.map(&mut number)).collect()
}
