//! A game's cards. A card is its place among the different cards, and a joker comes after them all.

use std::collections::HashMap;
use std::iter::repeat_n;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::design::{DeckDesign, Design, Flaw, MOST_CARDS, at};
use crate::card::{Card, Face, Hand, JOINS, Printed, is_gap};
use crate::error::{Error, Note, Result, bail, fault};
use crate::io::show::{counted, first_few, grouped, quoted};
use crate::items::{ItemRule, ItemSet, Items, ItemsSpec};
use crate::read::amount::parse_value;
use crate::read::input::Input;
use crate::resolver::Resolver;
use crate::rule::Verb;

const MOST_JOKERS: usize = 8;
const JOKER: [&str; 4] = ["joker", "wild", "jk", "🃏"];
/// The cards of a table are set in rows of about this many columns.
const ROW_WIDTH: usize = 40;

pub(crate) struct Deck {
    pub(super) items: Arc<Items>,
    /// Each card's face and its copies. The last is the joker, of which there may be none.
    faces: Vec<Face>,
    pub(crate) copies: Vec<usize>,
    /// The cards as a grid sets them out: a row for each suit, and one for the jokers.
    pub(crate) rows: Vec<Vec<usize>>,
    pub(super) also_low: Vec<usize>,
    /// What was assumed in reading its table.
    pub(super) notes: Vec<Note>,
}

fn folded(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

fn refuse_large(cards: usize) -> Result<()> {
    if cards > MOST_CARDS {
        let (cards, most) = (grouped(cards), grouped(MOST_CARDS));
        bail!("the deck has {cards} cards, over the limit of {most}: use fewer");
    }
    Ok(())
}

fn refuse_twins<'a>(names: impl Iterator<Item = &'a str>, cure: &str) -> Result<()> {
    match names.duplicates_by(|name| folded(name)).next() {
        Some(name) => bail!("{} is there twice: {cure}", quoted(name)),
        None => Ok(()),
    }
}

/// The signs of `c d h s`, if the suits are among those.
fn usual_signs(suits: &[String]) -> Option<Vec<String>> {
    let suit = |name: &String| Card::SUITS.find(name).filter(|_| name.len() == 1);
    suits.iter().map(|name| Some(Card::new(0, suit(name)?).suit_sign().into())).collect()
}

/// Each suit on the screen, and cut to as few letters as tell all the suits apart.
fn signs_of(suits: &[String]) -> Vec<[String; 2]> {
    let signs = usual_signs(suits).unwrap_or(suits.to_vec());
    let cut = |sign: &String, letters| sign.graphemes(true).take(letters).collect::<String>();
    let tells =
        |&letters: &usize| signs.iter().map(|sign| folded(&cut(sign, letters))).all_unique();
    let letters = (1..9).find(tells).unwrap_or(usize::MAX);
    signs.iter().map(|sign| [sign.clone(), cut(sign, letters)]).collect()
}

impl DeckDesign {
    /// One for each rank, unless the ranks have none.
    fn rank_values(&self) -> Result<Option<Vec<Decimal>>> {
        let value = |text: &String| {
            parse_value(text)
                .ok_or_else(|| fault!("{} is not a value: write a number", quoted(text)))
        };
        match (self.values.len(), self.ranks.len()) {
            (0, _) => Ok(self.ranks.iter().map(|rank| rank.parse().ok()).collect()),
            (values, ranks) if values == ranks => {
                self.values.iter().map(value).try_collect().map(Some)
            }
            (values, ranks) => {
                let (values, ranks) = (counted(values, "value"), counted(ranks, "rank"));
                bail!("the deck has {values} for {ranks}: give one for each, in the same order")
            }
        }
    }

    fn of_ranks(&self) -> Result<(Items, Vec<Face>), Flaw> {
        let Self { ranks, suits, .. } = self;
        if ranks.is_empty() {
            return Err(at("ranks")(fault!("the deck has no ranks: give some, such as 1-9")));
        }
        if ranks.iter().any(|rank| ["joker", "jokers", "🃏"].contains(&&*folded(rank))) {
            let cure = "take it out, and give the number of jokers, as in wild = 2";
            return Err(at("ranks")(fault!("a joker is no rank: {cure}")));
        }
        refuse_large(ranks.len() * suits.len()).map_err(at("suits"))?;
        for (key, names) in [("ranks", ranks), ("suits", suits)] {
            let cure = "name each once, and use copies for more of every card";
            refuse_twins(names.iter().map(String::as_str), cure).map_err(at(key))?;
            if let Some(name) = names.iter().find(|it| it.trim().is_empty() || it.contains(',')) {
                let error = fault!("{} is no name: write one name, with no comma", quoted(name));
                return Err(at(key)(error));
            }
        }
        let no_suit = [String::new()];
        let cards =
            ranks.iter().cartesian_product(if suits.is_empty() { &no_suit } else { &suits[..] });
        let names = cards.clone().map(|(rank, suit)| format!("{rank}{suit}")).collect_vec();
        refuse_twins(names.iter().map(String::as_str), "rename a rank or a suit")
            .map_err(at("suits"))?;
        let signs: HashMap<_, _> = suits.iter().zip(signs_of(suits)).collect();
        let face = |(rank, suit): (&String, &String)| {
            let shown = signs.get(suit).cloned().unwrap_or_default().map(|it| [rank.clone(), it]);
            Face::Other(Arc::new(Printed { rank: rank.clone(), suit: suit.clone(), shown }))
        };
        let values = self.rank_values().map_err(at("values"))?;
        let items = Items::of_ranks(ranks, suits, values.as_deref()).map_err(at("ranks"))?;
        Ok((items, cards.map(face).collect()))
    }
}

/// Reads a table as a list of items would be read under all of the game's rules.
fn of_table(path: &Path, design: &Design, resolver: &Resolver) -> Result<(Arc<Items>, Vec<Note>)> {
    let mut spec = ItemsSpec::choose(design.deal, ItemSet::From(Input::file(path.into())));
    let formulas = design.hands.iter().flat_map(|hand| [hand.formula(), hand.rest.clone()]);
    spec.rules = formulas.flatten().map(|formula| ItemRule::new(Verb::Keep, formula)).collect();
    let mut items = spec.read_items(resolver)?;
    // A table with prices is not taken for a deck unless someone says that it is one.
    if let Some(copies) = items.column("copies").ok().filter(|_| !items.has_copies) {
        spec.columns.copies = Some(copies.name.to_owned());
        resolver.take_notes();
        items = spec.read_items(resolver)?;
    }
    let notes = resolver.take_notes().into_iter().filter(|note| !note.is_about_roles);
    Ok((items, notes.map(|note| Note { setting: None, ..note }).collect()))
}

impl Deck {
    pub(super) fn new(design: &Design, resolver: &Resolver) -> Result<Self, Flaw> {
        let DeckDesign { ranks, suits, values, also_low, copies, wild, file } = &design.deck;
        let (items, mut faces, notes) = match file {
            Some(_) if !(ranks.is_empty() && suits.is_empty() && values.is_empty()) => {
                let cure = "leave out ranks, suits and values, or else the file";
                return Err(at("file")(fault!("the file's table is the whole deck: {cure}")));
            }
            Some(path) => {
                let (items, notes) = of_table(path, design, resolver).map_err(at("file"))?;
                let faces = items.names.iter().map(|name| Face::named(name, name)).collect_vec();
                (items, faces, notes)
            }
            None => {
                design.deck.of_ranks().map(|(items, faces)| (items.into(), faces, Vec::new()))?
            }
        };
        if *wild > MOST_JOKERS {
            return Err(at("wild")(fault!(
                "a deck has a limit of {MOST_JOKERS} jokers: use fewer"
            )));
        } else if *copies == 0 {
            return Err(at("copies")(fault!("a deck has at least 1 copy of each card")));
        }
        let keys = [("copies", *copies > 1), ("file", file.is_some()), ("wild", *wild > 0)];
        let key = keys.into_iter().find(|key| key.1).map_or("ranks", |key| key.0);
        refuse_large(items.len().saturating_mul(*copies).saturating_add(*wild)).map_err(at(key))?;

        let joker = faces.len();
        let mut rows = match (file, suits.len()) {
            (None, count @ 1..) => {
                let rows = (0..count).map(|suit| (suit..joker).step_by(count).collect());
                // Spades are at the top, as in the built-in games.
                if usual_signs(suits).is_some() { rows.rev().collect() } else { rows.collect() }
            }
            _ => {
                let widest = items.names.iter().map(|name| name.width()).max().unwrap_or(0);
                let cards = (0..joker).collect_vec();
                cards.chunks((ROW_WIDTH / (widest + 3)).max(1)).map(Vec::from).collect_vec()
            }
        };
        rows.extend((*wild > 0).then(|| vec![joker]));
        let is_free = |name: &&str| items.names.iter().all(|other| folded(other) != *name);
        let name = JOKER.into_iter().find(is_free).unwrap_or("*");
        faces.push(Face::named(name, if is_free(&"jk") { "jk" } else { name }));
        let also_low = also_low.as_ref().map(|rank| items.with_rank(rank)).transpose();
        Ok(Self {
            copies: items.copies().iter().map(|own| own * copies).chain([*wild]).collect(),
            also_low: also_low.map_err(at("also-low"))?.unwrap_or_default(),
            items,
            faces,
            rows,
            notes,
        })
    }

    pub(crate) fn joker(&self) -> usize {
        self.faces.len() - 1
    }

    /// The number of cards, with their copies and the jokers.
    pub(crate) fn len(&self) -> usize {
        self.copies.iter().sum()
    }

    pub(crate) fn face(&self, card: usize) -> &Face {
        &self.faces[card]
    }

    pub(crate) fn faces(&self, cards: &[usize]) -> Vec<Face> {
        cards.iter().map(|&card| self.faces[card].clone()).collect()
    }

    pub(crate) fn names(&self, cards: &[usize]) -> Vec<String> {
        cards.iter().map(|&card| self.faces[card].to_string()).collect()
    }

    /// What stands between cards so that they can be told apart.
    pub(crate) fn gap(&self) -> &'static str {
        self.items.gap()
    }

    /// The copies of a card that are left when some cards are `out`.
    pub(crate) fn left(&self, card: usize, out: &[usize]) -> usize {
        self.copies[card] - out.iter().filter(|&&it| it == card).count()
    }

    /// Every card, as often as the deck has it, but for those that are `out`.
    pub(crate) fn without(&self, out: &[usize]) -> Vec<usize> {
        (0..self.copies.len()).flat_map(|card| repeat_n(card, self.left(card, out))).collect()
    }

    /// The cards of these exact names, without any that the deck lacks.
    pub(crate) fn those_of(&self, names: &[String]) -> Vec<usize> {
        let all = self.faces.iter().map(Face::to_string).collect_vec();
        let mut held = Vec::new();
        for name in names {
            let mut named = all.iter().positions(|known| known == name);
            held.extend(named.find(|&card| self.left(card, &held) > 0));
        }
        held
    }

    /// Every way to write each card, in lower case.
    fn spellings(&self) -> HashMap<String, Vec<usize>> {
        let mut known =
            self.faces.iter().map(|it| folded(&it.to_string())).zip(0..).into_group_map();
        for (card, face) in self.faces.iter().enumerate() {
            let others = match face {
                _ if card == self.joker() => JOKER.map(String::from).to_vec(),
                Face::Other(card) if !card.suit.is_empty() => {
                    let Printed { rank, suit, shown } = &**card;
                    let joined = [" ", "-"].map(|join| format!("{rank}{join}{suit}"));
                    let signed = shown.iter().map(|parts| parts.concat());
                    signed.chain(joined).chain([format!("{suit}{rank}")]).collect()
                }
                _ => Vec::new(),
            };
            for other in others {
                known.entry(folded(&other)).or_insert(vec![card]);
            }
        }
        known
    }

    /// Reads cards by their names, in any case. A playing card may be written as in other games.
    pub(crate) fn parse(&self, text: &str) -> Result<Vec<usize>> {
        let (known, mut held) = (self.spellings(), Vec::new());
        let longest = known.keys().map(String::len).max().unwrap_or(0).max(8) * 2;
        let playing = |word: &str| {
            let card = Hand::parse(word).ok()?.iter().copied().exactly_one().ok()?;
            let names =
                [card.to_string(), format!("{}{}", &card.to_string()[..1], card.suit_sign())];
            let tens = names.clone().map(|name| name.replace('T', "10"));
            names.iter().chain(&tens).find_map(|name| known.get(&folded(name)))
        };
        let mut rest = text.trim_start_matches([',', ' ']);
        while !rest.trim_start_matches(is_gap).is_empty() {
            let start = text.len() - rest.len();
            // `12` is not the cards 1 and 2.
            let splits_a_number = |end: usize| {
                rest[..end].ends_with(char::is_numeric) && rest[end..].starts_with(char::is_numeric)
            };
            let ends =
                (1..=rest.len().min(longest)).rev().filter(|&end| rest.is_char_boundary(end));
            let mut ends = ends.filter(|&end| !splits_a_number(end));
            let named = ends.clone().find_map(|end| Some((end, known.get(&folded(&rest[..end]))?)));
            let found = named.or_else(|| ends.find_map(|end| Some((end, playing(&rest[..end])?))));
            let Some((end, cards)) = found else {
                let is_between = |c| is_gap(c) || JOINS.contains(&c);
                match rest.strip_prefix(is_between) {
                    Some(after) => rest = after,
                    None => return Err(self.unknown(text, start)),
                }
                continue;
            };
            let &card =
                cards.iter().find(|&&card| self.left(card, &held) > 0).ok_or_else(|| {
                    let (name, copies) =
                        (quoted(&self.faces[cards[0]].to_string()), self.copies[cards[0]]);
                    let message = match copies {
                        0 => "this game has no jokers".to_owned(),
                        _ => format!("{name} is there too often: the deck has only {copies}"),
                    };
                    Error::at(text, start..start + end, message)
                })?;
            held.push(card);
            rest = rest[end..].trim_start_matches([',', ' ']);
        }
        Ok(held)
    }

    /// The error for the word of `text` in which no card starts at `at`.
    fn unknown(&self, text: &str, at: usize) -> Error {
        let is_in_word = |c| if self.gap() == " " { !is_gap(c) } else { c != ',' };
        let start = text[..at].trim_end_matches(is_in_word).len();
        let end = text.len() - text[at..].trim_start_matches(is_in_word).len();
        let cards = self.rows.iter().enumerate().map(|(at, row)| row[at % row.len()]);
        let some = cards.map(|card| quoted(&self.faces[card].to_string())).collect_vec();
        let (word, some) =
            (quoted(text[start..end].trim()), first_few(some.iter(), some.len().min(5)));
        Error::at(
            text,
            start..end,
            format!("{word} is not in this deck, which has cards such as {some}"),
        )
    }
}
