//! A game as its designer describes it.

use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail};
use crate::io::show::{grouped, quoted, visible};
use crate::items::{ItemRule, ItemWord};
use crate::named::named_enum;
use crate::read::typed::{parse_range, run};
use crate::rule::numbers::wholes;
use crate::rule::{Formula, Verb};

pub(super) const MOST_CARDS: usize = 1000;
pub(super) const MOST_DEALT: usize = 13;

named_enum! {
    pub(crate) enum Scoring as "score" {
        Best = "best": "A deal is the first hand that it makes",
        Total = "total": "Every subset that makes a hand earns its points",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    pub(crate) name: String,
    pub(crate) deal: usize,
    pub(crate) score: Scoring,
    pub(crate) deck: DeckDesign,
    /// The best comes first.
    pub(crate) hands: Vec<HandDesign>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeckDesign {
    /// The lowest comes first.
    pub(crate) ranks: Vec<String>,
    pub(crate) suits: Vec<String>,
    /// Empty, or one for each rank.
    pub(crate) values: Vec<String>,
    pub(crate) also_low: Option<String>,
    pub(crate) copies: usize,
    pub(crate) wild: usize,
    /// A table of cards, in place of ranks and suits.
    pub(crate) file: Option<PathBuf>,
}

impl Default for DeckDesign {
    fn default() -> Self {
        let (ranks, suits, values, also_low, file) = Default::default();
        Self { ranks, suits, values, also_low, copies: 1, wild: 0, file }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HandDesign {
    pub(crate) name: String,
    /// The sizes of its subset, such as `3` or `2-5`.
    pub(crate) cards: String,
    /// The subset must pass all of these, and the deal's other cards must pass `rest`.
    pub(crate) when: Vec<ItemRule>,
    pub(crate) rest: Option<Formula<ItemWord>>,
    pub(crate) points: Option<i64>,
}

impl Design {
    /// The sizes of the subsets that make its hands.
    pub(crate) fn subset_sizes(&self) -> Vec<usize> {
        self.hands
            .iter()
            .flat_map(|hand| hand.sizes(self.deal))
            .flatten()
            .sorted()
            .dedup()
            .collect()
    }

    /// That size, if there is only one.
    pub(crate) fn subset_size(&self) -> Option<usize> {
        self.subset_sizes().into_iter().exactly_one().ok()
    }
}

impl HandDesign {
    /// The sizes that its subset can have in a deal of so many cards.
    pub(crate) fn sizes(&self, deal: usize) -> Result<Vec<usize>> {
        let (cards, wanted) = (visible(&self.cards), wholes("cards", &self.cards, i64::MAX)?);
        match (1..=deal.min(MOST_DEALT)).filter(|&size| wanted.contains(size as i64)).collect_vec()
        {
            sizes if !sizes.is_empty() => Ok(sizes),
            _ if wanted.contains(0) => bail!("a hand has at least 1 card"),
            _ => bail!(
                "the hand takes {cards} cards and a deal has {deal}: take fewer, or deal more"
            ),
        }
    }

    /// The rules that are on, as one. None if any cards will do.
    pub(crate) fn formula(&self) -> Option<Formula<ItemWord>> {
        let part = |rule: &ItemRule| match rule.verb {
            Verb::Drop => Formula::Not(rule.formula.clone().into()),
            _ => rule.formula.clone(),
        };
        let mut parts = self.when.iter().filter(|rule| rule.on).map(part).collect_vec();
        if parts.len() > 1 { Some(Formula::All(parts)) } else { parts.pop() }
    }

    /// The inverse of [`Self::formula`]: a rule for each part that `and` joins.
    pub(super) fn rules_of(formula: Formula<ItemWord>) -> Vec<ItemRule> {
        match formula {
            Formula::All(parts) => parts.into_iter().flat_map(Self::rules_of).collect(),
            Formula::Not(part) => vec![ItemRule::new(Verb::Drop, *part)],
            other => vec![ItemRule::new(Verb::Keep, other)],
        }
    }
}

/// A fault in a design, with the key of a game file that it is about.
pub(super) struct Flaw {
    /// Where the key stands: in a hand, or else in the deck or at the top.
    pub(super) hand: Option<usize>,
    pub(super) key: &'static str,
    pub(super) error: Error,
}

/// For `map_err`.
pub(super) fn at(key: &'static str) -> impl Fn(Error) -> Flaw {
    move |error| Flaw { hand: None, key, error }
}

/// The words of a list such as `A 2-10 J Q K`, with commas or spaces between them.
pub(crate) fn list_of(text: &str) -> Result<Vec<String>> {
    let is_gap = |c: char| if text.contains(',') { c == ',' } else { c.is_whitespace() };
    spelled_out(text.split(is_gap).map(str::trim).filter(|word| !word.is_empty()))
}

/// The ranks of a run such as `2-A` or `A-K`, or else the letters of one such as `a-e`.
fn lettered_run(word: &str) -> Result<Option<Vec<String>>> {
    let Some((first, last)) = word.split_once(['-', '–']) else { return Ok(None) };
    let ten = if word.contains(['T', 't']) { "T" } else { "10" };
    let ranks = format!("A 2 3 4 5 6 7 8 9 {ten} J Q K A");
    let ranks = ranks.split(' ').map(String::from).collect_vec();
    let letters = if word.contains(char::is_lowercase) { 'a'..='z' } else { 'A'..='Z' };
    for all in [ranks, letters.map(String::from).collect()] {
        let is = |end: &str, name: &String| name.eq_ignore_ascii_case(end);
        let from = all.iter().position(|name| is(first, name));
        match from.zip(all.iter().rposition(|name| is(last, name))) {
            Some((from, to)) if from < to => return Ok(Some(all[from..=to].to_vec())),
            Some(_) => bail!("{} does not rise: write its lowest first", quoted(word)),
            None => {}
        }
    }
    Ok(None)
}

/// The words, with each run such as `2-10` as its parts.
pub(super) fn spelled_out<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
    let mut list = Vec::new();
    for word in words {
        match parse_range(word) {
            Some(_) => list.extend(run(word)?.take(MOST_CARDS + 1)),
            None => list.extend(lettered_run(word)?.unwrap_or(vec![word.to_owned()])),
        }
        if list.len() > MOST_CARDS {
            bail!("a deck has a limit of {} cards: use a shorter list", grouped(MOST_CARDS));
        }
    }
    Ok(list)
}

/// The words, with each long run of numbers as one word.
pub(super) fn shortened(list: &[String]) -> Vec<String> {
    let number = |word: &String| word.parse::<u32>().ok().filter(|it| it.to_string() == *word);
    let follows = |a: &String, b: &String| {
        number(a).zip(number(b)).is_some_and(|(a, b)| b.checked_sub(a) == Some(1))
    };
    let short = |run: &[String]| match run {
        [first, _, _, .., last] => vec![format!("{first}-{last}")],
        _ => run.to_vec(),
    };
    list.chunk_by(follows).flat_map(short).collect()
}

/// A text that [`list_of`] reads back.
pub(crate) fn list_text(list: &[String]) -> String {
    let has_spaces = list.iter().any(|word| word.contains(char::is_whitespace));
    let end = if has_spaces && list.len() == 1 { "," } else { "" };
    shortened(list).join(if has_spaces { ", " } else { " " }) + end
}
