//! A deck list, whose lines such as `4 Ember Dart` or `4x Ember Dart (SET) 101` give cards with
//! their copies.

use itertools::Itertools;

use crate::error::{Result, Setting, bail};
use crate::io::format::is_digits;
use crate::io::show::{Skipped, counted, first_few, quoted};
use crate::read::amount::is_money;
use crate::read::date::month_named;
use crate::read::text::Text;
use crate::read::words::Words;
use crate::read::{Listing, Reading};

/// A larger number at the start of a line is a year, an amount or the like.
const MOST_COPIES: usize = 250;
const MOST_LINES: usize = 10_000;
/// The cards under these headings are not shuffled into the deck.
const BESIDE: &str = "sideboard side sb maybeboard maybe considering commander commanders companion \
    token tokens extra about";
const HEADINGS: &str = "deck decklist list main mainboard maindeck board cards card total creature \
    creatures land lands spell spells instant instants sorcery sorceries artifact artifacts \
    enchantment enchantments planeswalker planeswalkers other pokemon pokémon trainer trainers \
    energy monster monsters trap traps and";
const STREETS: &str = "street st road rd avenue ave lane drive way";
/// A sideboard with no heading is a last paragraph of at most 15 cards, after a deck of 40 or more.
const SIDEBOARD: usize = 15;
const SMALLEST_DECK: usize = 40;

struct Card<'a> {
    copies: usize,
    name: &'a str,
    /// What follows the name: a set's code, a number in the set, or tags.
    code: &'a str,
    /// Whether the copies have an `x`, as no other number would.
    is_marked: bool,
}

impl<'a> Card<'a> {
    fn on(line: &'a str) -> Option<Self> {
        let (first, rest) = line.split_once(' ')?;
        let (front, last) = line.rsplit_once(' ')?;
        let is_x = |c| "xX×".contains(c);
        let (number, rest, is_marked) = match rest.trim_start().strip_prefix(['x', '×']) {
            _ if let Some(number) = first.strip_suffix(is_x).filter(|it| is_digits(it)) => {
                (number, rest, true)
            }
            Some(rest) if rest.starts_with(' ') && is_digits(first) => (first, rest, true),
            _ if is_digits(first) && !first.starts_with('0') => (first, rest, false),
            _ => (last.strip_prefix(is_x).filter(|it| is_digits(it))?, front, true),
        };
        let (name, code) = rest.trim().split_at(start_of_code(rest.trim()));
        let copies = number.parse().ok().filter(|copies| (1..=MOST_COPIES).contains(copies))?;
        let is_a_name =
            name.contains(char::is_alphabetic) && !name.starts_with(['-', '–', '=', ':', '|']);
        is_a_name.then(|| Self { copies, name: name.trim(), code: code.trim(), is_marked })
    }
}

/// Where `(SET) 101`, `[SET]` or `SET 101` starts after a name, or else the name's end.
fn start_of_code(text: &str) -> usize {
    let is_code = |code: &str| {
        (2..=6).contains(&code.len())
            && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let starts = |&(at, _): &(usize, &str)| {
        let (word, rest) = text[at + 1..].split_once(' ').unwrap_or((&text[at + 1..], ""));
        let is_capital = !word.contains(char::is_lowercase);
        match word.strip_prefix('(').and_then(|word| word.strip_suffix(')')) {
            // A name may end in a word in brackets, such as `(red)`.
            Some(code) => is_code(code) && (is_capital || !rest.is_empty()),
            None if word.starts_with('[') || word == "*F*" => true,
            None => is_code(word) && is_capital && !is_digits(word) && is_digits(rest),
        }
    };
    text.match_indices(' ').find(starts).map_or(text.len(), |found| found.0)
}

/// Whether a line is a heading by its words or its marks, and if so whether of cards beside the deck.
fn heading(line: &str) -> Option<bool> {
    let bare: String = line.chars().filter(|c| !c.is_ascii_digit()).collect();
    let words = Words::of(&bare);
    let is_known = words.has_only(&format!("{HEADINGS} {BESIDE}"));
    let is_marked = line.starts_with(['/', '#', '!', '['])
        || bare.trim_end().ends_with(':')
        || bare.ends_with("()");
    (is_known || is_marked).then(|| is_known && words.has(BESIDE))
}

/// Whether numbers before these names are likelier to be something else than copies.
fn are_other_numbers(cards: &[&Card]) -> bool {
    let most =
        |test: &dyn Fn(&Card) -> bool| cards.iter().filter(|it| test(it)).count() * 2 > cards.len();
    let rises = cards.iter().tuple_windows().filter(|(a, b)| a.copies + 1 == b.copies).count();
    let is_numbered =
        rises * 3 >= (cards.len() - 1) * 2 && (cards[0].copies == 1 || cards.len() > 3);
    let first_word = |card: &Card| card.name.split(' ').next().unwrap_or_default().to_owned();
    is_numbered
        // These are measures such as `5 kg`, `7 of hearts`, dates, addresses and priced lines.
        || cards.iter().unique_by(|card| card.name.trim_end_matches('s')).count() * 2 <= cards.len()
        || most(&|card| first_word(card) == "of" || month_named(&first_word(card)).is_some())
        || most(&|card| Words::of(card.name).has(STREETS) && card.name.contains(' '))
        || most(&|card| card.name.rsplit(' ').next().is_some_and(is_money))
}

/// Whether the text is a deck list.
pub(crate) fn is_one(text: &Text) -> bool {
    let has_cells = |line: &str| {
        line.contains(['\t', ';']) || line.split(',').skip(1).any(|rest| !rest.starts_with(' '))
    };
    if text.lines().nth(MOST_LINES).is_some() {
        return false;
    }
    let cards = text.lines().filter(|line| !has_cells(line.1));
    let cards =
        cards.filter_map(|line| Card::on(in_sideboard(line.1).unwrap_or(line.1))).collect_vec();
    let others =
        text.lines().filter(|line| heading(line.1).is_none() || Card::on(line.1).is_some());
    let is_sure = cards.iter().filter(|card| card.is_marked || card.code.starts_with('(')).count()
        * 2
        > cards.len();
    cards.len() > 1
        && cards.len() * 3 >= others.count() * 2
        && (is_sure || !are_other_numbers(&cards.iter().collect_vec()))
}

fn in_sideboard(line: &str) -> Option<&str> {
    line.strip_prefix("SB:").map(str::trim_start)
}

/// Reads a text that [`is_one`].
pub(super) fn read(text: &Text, reading: &mut Reading) -> Result<Listing> {
    let (mut headings, mut deck, mut beside) = (Skipped::default(), Vec::new(), Vec::new());
    let (mut is_beside, mut before, mut gaps) = (false, None, Vec::new());
    for (number, line) in text.lines() {
        let starts_a_paragraph = before.replace(number).is_none_or(|before| before + 1 < number);
        let card = Card::on(in_sideboard(line).unwrap_or(line));
        match card.filter(|_| !is_a_subtotal(text, number, line)) {
            Some(card) => {
                // The deck may follow a commander with no heading of its own.
                is_beside &= !(starts_a_paragraph && deck.is_empty() && !beside.is_empty());
                gaps.extend((starts_a_paragraph && !deck.is_empty()).then_some(deck.len()));
                let is_out = is_beside || in_sideboard(line).is_some();
                if is_out { &mut beside } else { &mut deck }.push(card);
            }
            None if heading(line).is_some() || starts_a_paragraph || deck.is_empty() => {
                // A sideboard may have headings of its own, as for its creatures.
                let is_main =
                    Words::of(line).has("deck main mainboard maindeck") || deck.is_empty();
                is_beside = heading(line) == Some(true) || (is_beside && !is_main);
                headings.add(number, line);
            }
            None => bail!(
                "line {number}, {}, has no number of copies, as the other cards do: put one before it",
                quoted(line)
            ),
        }
    }
    let copies = |cards: &[Card]| cards.iter().map(|card| card.copies).sum::<usize>();
    if let ([gap], []) = (&gaps[..], &beside[..])
        && text.lines().filter(|line| Card::on(line.1).is_none()).count() < 2
        && copies(&deck[..*gap]) >= SMALLEST_DECK
        && copies(&deck[*gap..]) <= SIDEBOARD
        && ![40, 60].contains(&copies(&deck))
    {
        beside = deck.split_off(*gap);
    }
    let cards = counted(copies(&deck), "card");
    let taken = format!(
        "took the lines for a deck list of {cards}: to have each whole line as an item, say so"
    );
    reading.advise(taken, Setting::ItemLines);
    reading.note(headings.note("heading", "of the deck list"));
    let codes = deck
        .iter()
        .filter(|card| !card.code.is_empty())
        .map(|card| quoted(card.code))
        .collect_vec();
    if !codes.is_empty() {
        reading.note([format!("left out the set codes: {}", first_few(&codes, codes.len()))]);
    }
    if !beside.is_empty() {
        let names = first_few(beside.iter().map(|card| quoted(card.name)), beside.len());
        let cards = counted(copies(&beside), "card");
        reading.note([format!("left out {cards} beside the deck, such as a sideboard: {names}")]);
    }
    let copies = deck.iter().map(|card| card.copies).collect();
    Ok(Listing { copies, ..Listing::of(deck.iter().map(|card| card.name).collect()) })
}

/// Whether a line such as `24 Lands` is a heading, whose number is the sum of the lines under it.
fn is_a_subtotal(text: &Text, number: usize, line: &str) -> bool {
    let Some(own) = Card::on(line).filter(|_| heading(line).is_some()) else { return false };
    let below = text.lines().skip_while(|line| line.0 <= number);
    let cards = below.map_while(|line| Card::on(line.1).filter(|_| heading(line.1).is_none()));
    let (lines, copies) = cards.fold((0, 0), |(lines, sum), card| (lines + 1, sum + card.copies));
    lines > 0 && copies == own.copies
}
