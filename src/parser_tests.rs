//! Every parser against seeded random text: none may panic, and what is read spells itself back.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::Location;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::cards::equity::Showdown;
use crate::cards::{Hand, Holding};
use crate::digits::pattern::parse_line;
use crate::digits::{DigitSet, Digits};
use crate::dobble::check::check;
use crate::dobble::listed::ListedDeck;
use crate::dobble::symbols::Symbols;
use crate::error::{Error, Result};
use crate::io::show::{grouped, parse_whole};
use crate::items::{ItemRule, ItemSet, ItemWord, ItemsSpec, Shape, TypedItems};
use crate::lottery::amount::Stake;
use crate::lottery::drawn::Drawn;
use crate::lottery::filter::{Condition, FilterWord};
use crate::lottery::prizes::Prizes;
use crate::lottery::window::Window;
use crate::lottery::{TicketList, game};
use crate::named::Named;
use crate::progress::Progress;
use crate::query::Rows;
use crate::read::draws::{Draws, Hints};
use crate::read::numbers::NumberList;
use crate::read::tests::{FORMATS, read_text};
use crate::read::text::Text;
use crate::read::{ColumnList, Reading};
use crate::resolver::{Cache, Cost, Resolver};
use crate::rule::{Test, Verb, Word};

/// Text made of `pieces`, which stand between bars, with now and then any character that a text may hold.
fn text(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![30 => select(pieces.split('|').collect_vec()).prop_map(str::to_owned), 1 => any::<char>().prop_filter("no text holds a NUL", |&c| c != '\0').prop_map(String::from)];
    prop::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

const CASES: u32 = 1500;

thread_local! {
    /// For each line of the running test that reads something, how often that succeeded.
    static READS: RefCell<BTreeMap<u32, u32>> = RefCell::default();
}

/// Runs `test` on seeded inputs. Its assertions follow a read, so it also fails if any of its reads
/// succeeds less than once in twenty times.
fn for_all<S: Strategy>(inputs: S, test: impl Fn(S::Value)) {
    let seeded = ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let run = |input| {
        test(input);
        Ok(())
    };
    TestRunner::new(seeded).run(&inputs, run).unwrap();
    let reads = READS.take();
    assert!(reads.values().all(|&times| times >= CASES / 20), "reads by line: {reads:?}");
}

/// The value, or else checks that the error can be shown.
#[track_caller]
fn read<T>(outcome: Result<T>) -> Option<T> {
    let line = Location::caller().line();
    READS.with_borrow_mut(|reads| *reads.entry(line).or_default() += u32::from(outcome.is_ok()));
    if let Err(Error::At { text, span, .. }) = &outcome {
        assert!(text.get(span.clone()).is_some(), "{span:?} is not in {text:?}");
    }
    outcome.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}

#[track_caller]
fn table<T>(text: &str, parse: impl Fn(&mut Reading) -> Result<T>) -> Option<T> {
    read(read_text(text, None, parse)).map(|read| read.0)
}

const STATISTICS: &[fn([usize; 3]) -> usize] = &[
    |[a, b, c]| a + b + c,
    |[a, b, c]| a.max(b).max(c),
    |[a, b, c]| a.min(b).min(c),
    |[a, b, c]| a % 2 + b % 2 + c % 2,
    |[a, b, c]| a.max(b).max(c) - a.min(b).min(c),
];

type Spelling = fn([usize; 3]) -> Vec<String>;

const SPELLINGS: &[Spelling] = &[
    |digits| vec![digits.iter().join("")],
    |digits| vec![digits.iter().join("-")],
    |digits| vec![format!("{digits:?}")],
    |digits| digits.iter().map(usize::to_string).collect(),
];

fn symbols(reading: &mut Reading) -> crate::error::Result<Symbols> {
    Symbols::read(reading, &crate::read::input::Input::file("".into()))
}

#[test]
fn hands() {
    let inputs = text("As|10h|kd|2|♠|\u{fe0f}|🂡|🂬| |,|T|c|[|\"", 6);
    for_all(inputs, |text| {
        if let Some(hand) = read(Hand::parse(&text)) {
            assert!(hand.iter().all_unique());
            assert_eq!(Hand::parse(&hand.to_string()).unwrap(), hand);
        }
    });
}

#[test]
fn players() {
    let inputs =
        text("As|kd|A|K|9|10|2|s|o|+|-|,| |Xx|random|♠|[|76s+|QQ|:0.5|:|%|[50]|[/50]|]|0", 7);
    for_all(inputs, |text| {
        for rules in [Showdown::AnyFive, Showdown::TwoOfFour] {
            if let Some(player) = read(rules.read_player(&text, true)) {
                assert_eq!(
                    &rules.read_player(&player.to_text(rules.hole()), false).unwrap(),
                    &player
                );
                assert_eq!(
                    &serde_json::from_value::<Holding>(player.to_string().into()).unwrap(),
                    &player
                );
            }
        }
    });
}

#[test]
fn patterns() {
    let inputs = text("1|23|4|5|x|E|h|A|b|[|]|[0-4]|[^|-| |, |–|9", 6);
    for_all(inputs, |text| {
        if let Some(patterns) = read(parse_line(&text, None)) {
            assert_eq!(parse_line(&patterns.iter().join(" "), None).unwrap(), patterns);
        }
        if let Some(set) = read(DigitSet::parse(&text)) {
            assert_eq!(DigitSet::parse(&set.to_string()).unwrap(), set);
        }
    });
}

#[test]
fn filters() {
    let inputs = (
        select(FilterWord::all().collect::<Vec<_>>()),
        text("1|1|3|3|12x|123|54|64|-|..|–|é|,|+|=| |single|wrap|x|99999999999999999999", 4),
    );
    for_all(inputs, |(kind, values)| {
        let filter: Test<FilterWord> = format!("{}={values}", kind.name()).parse().unwrap();
        assert_eq!((filter.word, &filter.values), (kind, &values));
        assert_eq!(&filter.to_string().parse::<Test<FilterWord>>().unwrap(), &filter);
        let test = read(filter.condition(Digits::THREE));
        assert!(test.is_none() || !kind.reads_a_file());
        if let Some(Condition::Patterns(patterns)) = test {
            assert!(patterns.iter().all(|pattern| pattern.digits() == Digits::THREE));
        }
    });
}

#[test]
fn numbers() {
    let inputs = text("0|1|25|.|,|+|$|-|_|e|99999999999999999999999999999", 5);
    for_all(inputs, |text| {
        if let Some(number) = read(parse_whole(&text)) {
            assert_eq!(parse_whole(&grouped(&number)).unwrap(), number);
        }
        if let Some(stake) = read(text.parse::<Stake>()) {
            assert_eq!(stake.to_string().parse::<Stake>().unwrap(), stake);
        }
        if let Some(columns) = read(text.parse::<ColumnList>()) {
            assert_eq!(
                columns.to_string().parse::<ColumnList>().unwrap().to_string(),
                columns.to_string()
            );
        }
    });
}

#[test]
fn items() {
    let inputs = text("a|b|é|1|-|7| | |,|\"|\n|\t|;|: |=|250|.5", 9);
    for_all(inputs, |text| {
        let (cache, progress) = (Cache::default(), Progress::default());
        let resolver = Resolver::new(&cache, Cost::Long, &progress);
        let rows_of = |text: &str| {
            let TypedItems { items, values, are_lists, .. } = read(TypedItems::read(text))??;
            let shape = if are_lists { Shape::Cross } else { Shape::Choose };
            read(ItemsSpec { shape, values, ..ItemsSpec::choose(1, items) }.resolve(&resolver))
        };
        if let Some(rows) = rows_of(&text).filter(|rows| rows.items().len() < 200) {
            let (items, line) = (rows.items(), rows.items().to_typed().to_line());
            let again = rows_of(&line).expect(&line);
            assert_eq!(
                (&again.items().names, &again.items().values),
                (&items.names, &items.values)
            );
            assert!(!items.lists.is_empty() || rows.find(items.names.get(0), &progress).is_ok());
        }
    });
}

#[test]
fn rules() {
    let inputs = (
        select(ItemWord::all().collect::<Vec<_>>()),
        text("1|2|0|-|..|.|,|:|a|\"| |=|99999999999999999999", 6),
    );
    for_all(inputs, |(kind, values)| {
        let (cache, progress) = (Cache::default(), Progress::default());
        let resolver = Resolver::new(&cache, Cost::Long, &progress);
        for shape in Shape::all() {
            let words =
                ["1", "2", "0,-2"][..2 + usize::from(shape == Shape::Cross)].iter().collect();
            let rules = vec![ItemRule::new(Verb::Keep, Test::typed(kind, &values))];
            let spec = ItemsSpec {
                shape,
                rules,
                ..ItemsSpec::choose(2, ItemSet::Words(std::sync::Arc::new(words)))
            };
            if let Some(rows) = read(spec.resolve(&resolver)) {
                assert!(kind.fits(shape) && rows.source().count(&progress).unwrap() <= 2u32.into());
            }
        }
    });
}

#[test]
fn bytes() {
    let inputs =
        prop::collection::vec(prop_oneof![any::<u8>(), select(&b"\0\r\n\xff\xfe`a"[..])], 0..24);
    for_all(inputs, |bytes| {
        if let Some(text) = read(Text::decode(bytes, None)) {
            assert!(!text.body().contains(['\r', '\0', '\u{feff}']));
        }
    });
}

#[test]
fn number_lists() {
    let inputs =
        (text("617|51|0|x|[1-3]|.|-| |,|\n|\t|\"|number|{\"number\":|１|Pick", 14), any::<bool>());
    for_all(inputs, |(text, known)| {
        if let Some(list) =
            table(&text, |reading| NumberList::read(reading, game(known.then_some(Digits::THREE))))
        {
            assert!(list.patterns.iter().all(|pattern| pattern.digits() == list.digits));
        }
    });
}

#[test]
fn histories() {
    let inputs = (
        text(
            "\n2019-04-01,|\n4/13/19;|\nJun 8, 2019  |\nPick 3,|43556|269|0-4-6|7|,|,|;|\t|  |\"|Date|Sum|\n|/",
            24,
        ),
        any::<bool>(),
    );
    for_all(inputs, |(text, known)| {
        let hints = Hints { digits: known.then_some(Digits::THREE), ..Hints::default() };
        if let Some(read) = table(&text, |reading| Draws::read(reading, &hints)) {
            assert!(
                !read.draws.is_empty()
                    && read.draws.iter().all(|draw| draw.1 < read.digits.space())
            );
        }
    });
}

/// The draws are known, and so are the figures that stand beside them.
#[test]
fn histories_among_their_statistics() {
    let inputs = (
        prop::collection::vec(0..1000usize, 12..28),
        subsequence(STATISTICS, 0..=STATISTICS.len()).prop_shuffle(),
        select(SPELLINGS),
        select(&FORMATS[..]),
    );
    for_all(inputs, |(numbers, figures, format, write)| {
        let row = |(day, number): (usize, &usize)| {
            let digits = [number / 100, number / 10 % 10, number % 10];
            let figures = figures.iter().map(|figure| figure(digits).to_string());
            [format!("2031-03-{:02}", day + 1)]
                .into_iter()
                .chain(format(digits))
                .chain(figures)
                .collect_vec()
        };
        let mut rows = numbers.iter().enumerate().map(row).collect_vec();
        // These headers tell nothing, so the values must.
        rows.insert(
            0,
            "日甲乙丙丁戊己庚辛".chars().take(rows[0].len()).map(String::from).collect(),
        );
        let text = write(&rows);
        let (read, _) =
            read_text(&text, None, |reading| Draws::read(reading, &Hints::default())).expect(&text);
        assert_eq!(read.draws.iter().map(|draw| draw.1).collect_vec(), numbers, "{}", text);
    });
}

#[test]
fn markup() {
    let inputs = (
        text(
            "<table>|<tr>|<td>|<th colspan=2>|<td rowspan=2>|</table>|[|]|{|}|\"a\":|\"|(|)|,|,|\n|\n|---|1. |2. |3: |- |407|1|dog| |x = ",
            20,
        ),
        select(&[None, None, Some("1"), Some("2+3")][..]),
    );
    for_all(inputs, |(text, columns)| {
        let text = text.replace("---", "|---|");
        let parse = |reading: &mut Reading| {
            // These two need only not panic.
            _ = (Draws::read(reading, &Hints::default()), NumberList::read(reading, game(None)));
            symbols(reading)
        };
        if let Some((symbols, _)) = read(read_text(&text, columns, parse)) {
            let names = &symbols.custom().unwrap().names;
            assert!(names.iter().all(|name| !name.is_empty()) && names.iter().all_unique());
        }
    });
}

#[test]
fn labelled_words() {
    let inputs = (
        prop::collection::btree_set("[a-z]{2,5}( [a-z]{2})?", 3..9),
        select(&["#. ", "#) ", "#: ", "# - ", "#\t", "(#) ", "- ", "• "][..]),
    );
    for_all(inputs, |(words, label)| {
        let text = (1..)
            .zip(&words)
            .map(|(at, word): (u8, _)| label.replace('#', &at.to_string()) + word)
            .join("\n");
        let symbols = table(&text, symbols).expect(&text);
        assert_eq!(
            symbols.custom().unwrap().names.iter().collect_vec(),
            words.iter().collect_vec()
        );
    });
}

/// Some of these lines in any order, and now and then a little random text after them.
fn toml_lines(lines: &'static [&'static str]) -> impl Strategy<Value = String> {
    let end = prop_oneof![3 => Just(String::new()), 1 => text("x|=|5|.|e99|-|\"|}|[|\n", 4)];
    let lines = subsequence(lines, 1..=3).prop_shuffle();
    (lines, end).prop_map(|(lines, end)| lines.join("\n") + &end)
}

/// The bets that have prizes are those that the text names.
fn assert_bets_are_as_written(text: &str) {
    let Some(prizes) = read(Prizes::parse(text)) else { return };
    let bets = prizes.bets(Digits::THREE);
    let has_prizes =
        |name: &str| bets.iter().any(|bet| bet.name.to_string() == name && bet.has_prizes());
    let is_written = |name: &str| text.contains(&format!("\n{name} = "));
    for name in ["straight", "front-pair", "big"] {
        assert_eq!(has_prizes(name), is_written(name), "{name} in {text}");
    }
    assert!(has_prizes("box") || !is_written("box"), "{text}");
}

#[test]
fn prize_tables() {
    let lines = &[
        "straight = 5",
        "straight = 2.5",
        "straight = -1",
        "box = { 3 = 1, 6 = 2 }",
        "box = { 4 = 1 }",
        "front-pair = 5",
    ];
    for_all((select(&["", "version = 1"][..]), toml_lines(lines)), |(version, lines)| {
        assert_bets_are_as_written(&format!("{version}\n[digits.3]\n{lines}"))
    });
}

#[test]
fn named_bets() {
    let lines = &[
        "straight = 5",
        "straight = { pays = 5, fireball = 2 }",
        "front-pair = 50",
        "box = { pays = { 3 = 1 }, fireball = { 6 = 1 } }",
        "big = { wins = \"box\", pays = { 3 = 1 } }",
        "big = { wins = \"straight\", pays = [1, 2] }",
        "big = 5",
    ];
    for_all(toml_lines(lines), |lines| {
        assert_bets_are_as_written(&format!("version = 2\n[digits.3]\n{lines}"))
    });
}

/// A ticket, a draw or a window that is read is read the same from its own spelling.
#[test]
fn tickets() {
    let inputs =
        text("123|045|12x|1 2 3|7| | |,|\n|\n|box|s/b|front pair|$2|50c|fb|é|-|number|bet", 10);
    for_all(inputs, |text| {
        let written = |text: &str| {
            table(text, |reading| TicketList::read(reading, game(None))).map(|list| {
                list.tickets.iter().map(|ticket| ticket.to_text(list.digits)).join("\n")
            })
        };
        if let Some(first) = written(&text) {
            assert_eq!(written(&first), Some(first));
        }
    });
}

#[test]
fn draws_and_windows() {
    let inputs = text("321|3|0|12|2019|-|/|+|,| |x|é|May", 7);
    for_all(inputs, |text| {
        if let Some(drawn) = read(text.parse::<Drawn>()) {
            assert_eq!(drawn.to_string().parse::<Drawn>().unwrap(), drawn);
        }
        if let Some(window) = read(text.parse::<Window>()) {
            assert_eq!(window.to_string().parse::<Window>().unwrap(), window);
        }
    });
}

/// Factoring is slow, so few of them are read as primes.
#[test]
fn decks() {
    let inputs = (
        text("a|b|c|0|1|6|15| | |,|\n|\n|\"|symbol1|product|[|]|{\"symbols\":|}", 24),
        prop::bool::weighted(0.1),
    );
    for_all(inputs, |(text, primes)| {
        if let Some(deck) = table(&text, |reading| ListedDeck::read(reading, primes)) {
            assert_eq!(is_valid(&deck), check(deck, &Progress::default()).unwrap().is_valid());
        }
    });
}

/// Random text is rarely a valid deck, so these are cards of the deck of seven, some miscopied.
#[test]
fn nearly_valid_decks() {
    let inputs = (
        subsequence(&["a b c", "a d e", "a f g", "b d f", "b e g", "c d g", "c e f"][..], 2..=7),
        prop::option::of(select(&["a b d", "x y z", "a b c", "c e g"][..])),
    );
    for_all(inputs, |(cards, typo)| {
        let deck = table(&cards.iter().chain(&typo).join("\n"), |reading| {
            ListedDeck::read(reading, false)
        })
        .unwrap();
        let valid = is_valid(&deck);
        assert_eq!(check(deck, &Progress::default()).unwrap().is_valid(), valid);
        assert!(valid || typo.is_some());
    });
}

/// The rules of a deck, by brute force. A symbol that a card repeats counts once.
fn is_valid(deck: &ListedDeck) -> bool {
    let cards =
        deck.cards.iter().map(|card| card.1.iter().unique().sorted().collect_vec()).collect_vec();
    let shares_one =
        |[a, b]: [&Vec<&usize>; 2]| a.iter().filter(|symbol| b.contains(symbol)).count() == 1;
    cards.iter().all_unique()
        && cards.iter().map(Vec::len).all_equal()
        && cards.iter().array_combinations().all(shares_one)
}

#[test]
fn every_filter_that_takes_values_takes_its_own_example() {
    for kind in FilterWord::all() {
        let example = Test::typed(kind, kind.example());
        assert_eq!(example.condition(Digits::THREE).is_ok(), !kind.reads_a_file(), "{example}");
    }
}
