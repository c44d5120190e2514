//! Reads and writes a game file.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::design::{
    DeckDesign, Design, Flaw, HandDesign, Scoring, list_of, shortened, spelled_out,
};
use super::rules::Game;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{is_control, quoted};
use crate::io::versioned::{self, line_at};
use crate::items::ItemWord;
use crate::named::Named;
use crate::read::input::Input;
use crate::resolver::Resolver;
use crate::rule::Formula;

/// Each part of a file: its heading, and its keys with an example of each.
type Part = (&'static str, &'static [(&'static str, &'static str)]);

const TOP: Part = (
    "the top of the file",
    &[
        ("version", "version = 1"),
        ("name", "name = \"My game\""),
        ("deal", "deal = 5"),
        ("score", "score = \"best\" or score = \"total\""),
        ("deck", "a line [deck], with its ranks and suits below it"),
        ("hands", "a line [[hands]] above each hand"),
    ],
);
const DECK: Part = (
    "[deck]",
    &[
        ("ranks", "ranks = \"1-9\" or ranks = [\"J\", \"Q\", \"K\"]"),
        ("suits", "suits = [\"red\", \"blue\"]"),
        ("values", "values = [1, 2, 10]"),
        ("also-low", "also-low = \"A\""),
        ("copies", "copies = 2 for every card, or a file with a column of copies"),
        ("wild", "wild = 2"),
        ("file", "file = \"cards.csv\""),
    ],
);
const HAND: Part = (
    "[[hands]]",
    &[
        ("name", "name = \"pair\""),
        ("cards", "cards = 2 or cards = \"2-5\""),
        ("when", "when = \"same=2:rank\", or when = \"\" for any cards"),
        ("rest", "rest = \"sum=10\""),
        ("points", "points = 2, a whole number"),
    ],
);

/// No game needs a longer file, and a parser takes long over one.
const MOST_BYTES: usize = 1 << 20;

/// One table of the file.
struct Table<'a> {
    text: &'a str,
    part: Part,
    /// Where it starts in the text.
    start: usize,
    entries: Vec<(&'static str, &'a Spanned<DeValue<'a>>)>,
}

fn word(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.trim().to_owned()),
        DeValue::Integer(it) => {
            i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it.to_string())
        }
        DeValue::Float(number) => Some(number.as_str().to_owned()),
        _ => None,
    }
}

/// None unless it is a list, and holds only words.
fn words(value: &DeValue) -> Option<Vec<String>> {
    value.as_array()?.iter().map(|it| word(it.get_ref())).collect()
}

impl<'a> Table<'a> {
    fn new(text: &'a str, part: Part, table: &'a DeTable<'a>, start: usize) -> Result<Self> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let name = key.get_ref().to_lowercase().replace(['_', ' '], "-");
            let known = |part: Part| part.1.iter().map(|key| key.0).find(|&key| key == name);
            let error = match (
                known(part),
                [TOP, DECK, HAND].into_iter().find(|&it| known(it).is_some()),
            ) {
                (Some(key), _) if entries.iter().all(|&(other, _)| other != key) => {
                    entries.push((key, value));
                    continue;
                }
                (Some(key), _) => fault!("{key} is given twice: remove one"),
                (None, Some(TOP)) => fault!("{name} is in the wrong place: move it to {}", TOP.0),
                (None, Some((home, _))) => {
                    fault!("{name} is in the wrong place: move it under {home}")
                }
                (None, None) => {
                    let keys = part.1.iter().map(|key| key.0).join(", ");
                    fault!("{} is not a key of {}: use {keys}", quoted(key.get_ref()), part.0)
                }
            };
            return Err(error.on_line(line_at(text, key.span().start)));
        }
        Ok(Self { text, part, start, entries })
    }

    fn value(&self, key: &str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// An error on the line of a key, or of the table if it lacks that.
    fn blame(&self, key: &str, error: Error) -> Error {
        let start = self.value(key).map_or(self.start, |value| value.span().start);
        fault!("{error}").on_line(line_at(self.text, start))
    }

    fn example(&self, key: &str) -> &'static str {
        self.part.1.iter().find(|known| known.0 == key).map_or("", |known| known.1)
    }

    /// `read` gives None for a value of the wrong sort.
    fn get<T>(
        &self,
        key: &str,
        read: impl Fn(&'a DeValue<'a>) -> Option<Result<T>>,
    ) -> Result<Option<T>> {
        let misfit = || Err(fault!("{key} cannot have that value: write {}", self.example(key)));
        let value = self.value(key).map(|value| read(value.get_ref()).unwrap_or_else(misfit));
        value.transpose().map_err(|error| self.blame(key, error))
    }

    fn need<T>(&self, key: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.blame(key, fault!("{key} is missing: add {}", self.example(key))))
    }

    fn word(&self, key: &str) -> Result<Option<String>> {
        self.get(key, |value| word(value).map(Ok))
    }

    fn number<T: std::str::FromStr>(&self, key: &str) -> Result<Option<T>> {
        self.get(key, |value| word(value)?.trim_end_matches(".0").parse().ok().map(Ok))
    }

    fn list(&self, key: &str) -> Result<Vec<String>> {
        let list = self.get(key, |value| match words(value) {
            Some(words) => Some(spelled_out(words.iter().map(String::as_str))),
            None => value.as_str().map(list_of),
        });
        list.map(Option::unwrap_or_default)
    }

    /// None for an empty rule too.
    fn rule(&self, key: &str) -> Result<Option<Formula<ItemWord>>> {
        let parse = |text: &str| {
            let text = text.split(['\n', '\r']).map(str::trim).join(" ");
            Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose()
        };
        self.get(key, |value| value.as_str().map(parse)).map(Option::flatten)
    }

    fn inner(&self, part: Part, value: &'a Spanned<DeValue<'a>>) -> Option<Result<Self>> {
        Some(Self::new(self.text, part, value.get_ref().as_table()?, value.span().start))
    }

    /// The tables under a key, of which one alone need not be in a list.
    fn tables(&self, key: &str, part: Part) -> Result<Vec<Self>> {
        let value = self.need(key, self.value(key))?;
        let all = value.get_ref().as_array().map_or(vec![value], |all| all.iter().collect());
        let tables = all.into_iter().map(|it| self.inner(part, it)).collect::<Option<Result<_>>>();
        tables
            .unwrap_or_else(|| Err(self.blame(key, fault!("write {key} as {}", self.example(key)))))
    }

    fn hand(&self) -> Result<HandDesign> {
        let sizes = |value: &DeValue| word(value).or_else(|| Some(words(value)?.join(",")));
        let name = self.need("name", self.word("name")?)?;
        let cards = self.need("cards", self.get("cards", |value| sizes(value).map(Ok))?)?;
        self.need("when", self.value("when"))?;
        let when = self.rule("when")?.map(HandDesign::rules_of).unwrap_or_default();
        Ok(HandDesign {
            name,
            cards,
            when,
            rest: self.rule("rest")?,
            points: self.number("points")?,
        })
    }

    fn deck(&self, folder: &Path) -> Result<DeckDesign> {
        Ok(DeckDesign {
            ranks: self.list("ranks")?,
            suits: self.list("suits")?,
            values: self.list("values")?,
            also_low: self.word("also-low")?,
            copies: self.number("copies")?.unwrap_or(1),
            wild: self.number("wild")?.unwrap_or(0),
            file: self.word("file")?.map(|name| folder.join(name)),
        })
    }
}

/// Whether a text is meant as a game, and not as a pay table or some cards.
pub(crate) fn is_a_game(text: &str) -> bool {
    let starts = |word| text.lines().any(|line| line.trim_start().to_lowercase().starts_with(word));
    text.len() <= MOST_BYTES
        && text.contains('=')
        && ["[deck]", "[[hands]]", "hands = ["].into_iter().any(starts)
}

pub(crate) fn read(input: &Input, resolver: &Resolver) -> Result<Arc<Design>> {
    input.read_text(resolver, |text| parse(text.body(), input.folder(), resolver))
}

/// Reads a game whose table of cards, if it has one, is in `folder`. Every fault has its line.
pub(super) fn parse(text: &str, folder: &Path, resolver: &Resolver) -> Result<Arc<Design>> {
    if text.len() > MOST_BYTES {
        bail!("a game file has a limit of 1 MiB: put a long list of cards in a table of its own");
    }
    let document = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let cure = match error.message() {
            twice if twice.contains("duplicate") => {
                "it repeats a key: remove one, or start a new [[hands]] above it"
            }
            _ => "write key = value, with straight quotes around any text, and close every bracket",
        };
        let written =
            quoted(text.lines().nth(line - 1).or(text.lines().last()).unwrap_or_default().trim());
        fault!("{written} cannot be read: {cure}").on_line(line)
    })?;
    versioned::version::<1>(text)?;
    let top = Table::new(text, TOP, document.get_ref(), 0)?;
    top.need("version", top.number::<u8>("version")?.filter(|&version| version == 1))?;
    let deal = top.need("deal", top.number("deal")?)?;
    let (decks, hands) = (top.tables("deck", DECK)?, top.tables("hands", HAND)?);
    let [deck] = &decks[..] else { return Err(top.blame("deck", fault!("a game has one [deck]"))) };
    let design = Arc::new(Design {
        name: top.word("name")?.filter(|name| !name.is_empty()).unwrap_or("My game".into()),
        deal,
        score: top.get("score", |it| word(it).map(|it| Scoring::named(&it)))?.unwrap_or_default(),
        deck: deck.deck(folder)?,
        hands: hands.iter().map(Table::hand).try_collect()?,
    });
    match Game::new(design.clone(), resolver) {
        Ok(game) => resolver.remember(design.clone(), Arc::new(game)),
        Err(Flaw { error: error @ (Error::Cancelled | Error::TooSlow), .. }) => return Err(error),
        Err(Flaw { hand, key, error }) => {
            let table = if top.example(key).is_empty() { deck } else { &top };
            return Err(hand.map_or(table, |hand| &hands[hand]).blame(key, error));
        }
    }
    Ok(design)
}

/// A string as TOML has it, on one line and with no control character.
fn string(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        c if is_control(c) => format!("\\U{:08X}", u32::from(c)),
        c => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).join(""))
}

/// A whole number bare, and anything else as a string.
fn number_or_string(text: &str) -> String {
    if text.parse::<i64>().is_ok_and(|it| it.to_string() == text) {
        text.into()
    } else {
        string(text)
    }
}

/// The text of a file in `folder`. A table of cards beside or below it is named from there.
pub(crate) fn text(design: &Design, folder: &Path) -> String {
    let Design { name, deal, score, deck, hands } = design;
    let DeckDesign { ranks, suits, values, also_low, copies, wild, file } = deck;
    let list = |words: &[String], write: fn(&str) -> String| {
        words.first().map(|_| format!("[{}]", words.iter().map(|word| write(word)).join(", ")))
    };
    let names = |names: &[String]| match &shortened(names)[..] {
        [run] if names.len() > 1 => Some(string(run)),
        names => list(names, string),
    };
    let table = |heading: &str, keys: &[(&str, Option<String>)]| {
        let lines =
            keys.iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value.as_ref()?)));
        heading.to_owned() + &lines.collect::<String>()
    };
    let top = [
        ("version", Some("1".into())),
        ("name", Some(string(name))),
        ("deal", Some(deal.to_string())),
        ("score", (*score != Scoring::Best).then(|| string(score.name()))),
    ];
    let file = file.as_ref().map(|path| path.strip_prefix(folder).unwrap_or(path));
    let deck = [
        ("file", file.map(|path| string(&path.to_string_lossy()))),
        ("ranks", names(ranks)),
        ("suits", names(suits)),
        ("values", list(values, number_or_string)),
        ("also-low", also_low.as_deref().map(string)),
        ("copies", (*copies != 1).then(|| copies.to_string())),
        ("wild", (*wild != 0).then(|| wild.to_string())),
    ];
    let hand = |hand: &HandDesign| {
        let when = hand.formula().map(|formula| formula.to_string()).unwrap_or_default();
        let keys = [
            ("name", Some(string(&hand.name))),
            ("cards", Some(number_or_string(&hand.cards))),
            ("when", Some(string(&when))),
            ("rest", hand.rest.as_ref().map(|rule| string(&rule.to_string()))),
            ("points", hand.points.map(|points| points.to_string())),
        ];
        table("[[hands]]\n", &keys)
    };
    [table("", &top), table("[deck]\n", &deck)].into_iter().chain(hands.iter().map(hand)).join("\n")
}
