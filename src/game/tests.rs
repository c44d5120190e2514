//! Games against plain enumeration, against the built-in games, and against published counts.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::deals::Deals;
use super::*;
use crate::cards::equity::Method;
use crate::cards::games::GameId;
use crate::cards::{Deal, Hand};
use crate::error::Result;
use crate::named::Named;
use crate::progress::Progress;
use crate::random::{Random, Seed};
use crate::resolver::{Cache, Cost, Resolver};

fn resolving<T>(work: impl FnOnce(&Resolver) -> T) -> T {
    work(&Resolver::new(&Cache::default(), Cost::Long, &Progress::default()))
}

fn parsed(text: &str) -> Result<Arc<Design>> {
    resolving(|resolver| file::parse(text, Path::new(""), resolver))
}

fn made(design: &Arc<Design>) -> Arc<Game> {
    resolving(|resolver| Game::of(design, resolver)).unwrap()
}

fn game(text: &str) -> Arc<Game> {
    made(&parsed(text).unwrap_or_else(|error| panic!("{error} in\n{text}")))
}

fn example(name: &str) -> Arc<Game> {
    made(&Example::named(name).unwrap().design())
}

fn odds(game: &Game) -> Odds {
    Odds::of(game, Start::default(), Method::default(), &Progress::default()).unwrap()
}

fn remarks(game: &Game) -> Vec<String> {
    resolving(|resolver| odds(game).remarks(game, resolver)).unwrap()
}

fn counts(game: &Game) -> Vec<u128> {
    odds(game).listed(game).into_iter().map(|row| row.1).collect()
}

/// A rank and a suit, each from 0.
type Plain = (usize, usize);
type Passes = Rc<dyn Fn(&[Plain]) -> bool>;
type Measure = Box<dyn Fn(&[Plain]) -> i64>;

const RANKS: [&str; 5] = ["z", "7", "k", "2", "q"];
const SUITS: [&str; 4] = ["w", "x", "y", "v"];

/// A random small game, with its rules both as text and as plain functions.
struct Small {
    ranks: usize,
    suits: usize,
    values: Vec<i64>,
    also_low: Option<usize>,
    copies: usize,
    wild: usize,
    deal: usize,
    is_total: bool,
    hands: Vec<(Vec<usize>, Passes, Passes, i64)>,
    text: String,
}

fn group_sizes(labels: impl Iterator<Item = usize>) -> Vec<usize> {
    labels.counts().into_values().sorted().rev().collect()
}

fn longest_run(places: &[i64]) -> i64 {
    let from = |first: &i64| (*first..).take_while(|place| places.contains(place)).count() as i64;
    places.iter().map(from).max().unwrap_or(0)
}

impl Small {
    fn test(&self, most: usize, random: &mut Random) -> (String, Passes) {
        let low = random.below(4) as i64;
        let (numbers, span) = match random.below(4) {
            0 => (format!("{low}.."), low..=i64::MAX),
            1 => (format!("..{low}"), i64::MIN..=low),
            2 => (format!("{low}-{}", low + 2), low..=low + 2),
            _ => (low.to_string(), low..=low),
        };
        let (rank, suit) = (random.below(self.ranks), random.below(self.suits));
        let (values, also_low, by_suit) =
            (self.values.clone(), self.also_low, random.below(2) == 0);
        let (column, label): (_, fn(&Plain) -> usize) =
            if by_suit { ("suit", |card| card.1) } else { ("rank", |card| card.0) };
        let measured = |text: String, measure: Measure| -> (String, Passes) {
            (text, Rc::new(move |cards| span.contains(&measure(cards))))
        };
        let count = |is_named: Box<dyn Fn(&Plain) -> bool>| -> Measure {
            Box::new(move |cards| cards.iter().filter(|card| is_named(card)).count() as i64)
        };
        match random.below(12) {
            0 => measured(
                format!("sum={numbers}"),
                Box::new(move |all| all.iter().map(|it| values[it.0]).sum()),
            ),
            1 => measured(
                format!("odd={numbers}"),
                count(Box::new(move |card| values[card.0] % 2 != 0)),
            ),
            2 => measured(
                format!("count={numbers}:suit={}", SUITS[suit]),
                count(Box::new(move |card| card.1 == suit)),
            ),
            3 => measured(
                format!("count={numbers}:rank={}..", RANKS[rank]),
                count(Box::new(move |card| card.0 >= rank)),
            ),
            4 => (
                format!("has={}{}", RANKS[rank], SUITS[suit]),
                Rc::new(move |all| all.contains(&(rank, suit))),
            ),
            5 => {
                let steps =
                    move |all: &[Plain]| all.iter().map(|it| values[it.0]).sorted().collect_vec();
                (
                    format!("gap={low}.."),
                    Rc::new(move |all| steps(all).windows(2).all(|it| it[1] - it[0] >= low)),
                )
            }
            6 | 7 => {
                let classes = [&[2][..], &[2, 2], &[3], &[3, 2]].into_iter();
                let classes =
                    classes.filter(|class| class.iter().sum::<usize>() <= most).collect_vec();
                let class = classes.get(random.below(5)).copied().unwrap_or_default();
                let text = if class.is_empty() { "single".into() } else { class.iter().join("+") };
                let groups = move |all: &[Plain]| group_sizes(all.iter().map(label));
                (
                    format!("class={text}:{column}"),
                    Rc::new(move |all| groups(all).iter().filter(|&&it| it > 1).eq(class)),
                )
            }
            8 | 9 => {
                let run = move |all: &[Plain], low: Option<usize>| {
                    let place = |card: &Plain| if Some(card.0) == low { -1 } else { card.0 as i64 };
                    longest_run(&all.iter().map(place).collect_vec())
                };
                measured(
                    format!("run={numbers}:rank"),
                    Box::new(move |all| run(all, None).max(run(all, also_low))),
                )
            }
            _ => {
                let largest = move |all: &[Plain]| {
                    group_sizes(all.iter().map(label)).first().map_or(0, |&it| it as i64)
                };
                measured(format!("same={numbers}:{column}"), Box::new(largest))
            }
        }
    }

    fn rule(&self, most: usize, depth: usize, random: &mut Random) -> (String, Passes) {
        if depth == 0 || random.below(3) == 0 {
            return self.test(most, random);
        }
        let [(a, first), (b, second)] = [(); 2].map(|()| self.rule(most, depth - 1, random));
        match random.below(5) {
            0 => (format!("not ({a})"), Rc::new(move |all| !first(all))),
            1 => (format!("({a}) or ({b})"), Rc::new(move |all| first(all) || second(all))),
            _ => (format!("({a}) and ({b})"), Rc::new(move |all| first(all) && second(all))),
        }
    }

    fn new(random: &mut Random) -> Self {
        let (ranks, suits) = (3 + random.below(3), 2 + random.below(3));
        let is_tiny = ranks * suits <= 9;
        let mut small = Self {
            ranks,
            suits,
            values: (0..ranks).map(|_| random.below(6) as i64 - 2).collect(),
            also_low: Some(random.below(ranks * 2)).filter(|&rank| rank < ranks),
            copies: 1 + random.below(1 + usize::from(is_tiny)),
            wild: random.below(if is_tiny { 4 } else { 3 }),
            deal: 2 + random.below(if ranks * suits <= 12 { 4 } else { 2 }),
            is_total: random.below(3) == 0,
            hands: Vec::new(),
            text: String::new(),
        };
        let Self { values, copies, wild, deal, .. } = &small;
        let score = if small.is_total { "total" } else { "best" };
        let low =
            small.also_low.map_or(String::new(), |rank| format!("also-low = '{}'\n", RANKS[rank]));
        let mut text = format!(
            "version = 1\ndeal = {deal}\nscore = '{score}'\n[deck]\nranks = {:?}\nsuits = {:?}\nvalues = {values:?}\ncopies = {copies}\nwild = {wild}\n{low}",
            &RANKS[..ranks],
            &SUITS[..suits]
        );
        for number in 0..1 + random.below(4) {
            let most = 1 + random.below(small.deal);
            let (least, points) = (most - random.below(most.min(2)), random.below(7) as i64 - 2);
            let (rule, when) = small.rule(most, 2, random);
            text += &format!(
                "[[hands]]\nname = 'h{number}'\ncards = '{least}-{most}'\npoints = {points}\nwhen = '{rule}'\n"
            );
            let rest = (random.below(4) == 0).then(|| small.rule(small.deal, 1, random));
            text.extend(rest.iter().map(|rest| format!("rest = '{}'\n", rest.0)));
            let rest = rest.map_or(Rc::new(|_: &[Plain]| true) as Passes, |rest| rest.1);
            small.hands.push(((least..=most).collect(), when, rest, points));
        }
        Self { text, ..small }
    }

    /// Tries every subset of the cards, and every card for each joker.
    fn outcome(&self, cards: &[usize]) -> Outcome {
        let joker = self.ranks * self.suits;
        if let Some(at) = cards.iter().position(|&card| card == joker) {
            let with = |card| self.outcome(&[&cards[..at], &[card], &cards[at + 1..]].concat());
            return (0..joker).map(with).max().unwrap();
        }
        let subsets = |(sizes, when, rest, _): &(Vec<usize>, Passes, Passes, i64)| {
            let passes = |&mask: &u32| {
                let part = |bit| {
                    let own = (0..cards.len()).filter(|at| mask >> at & 1 == bit);
                    own.map(|at| (cards[at] / self.suits, cards[at] % self.suits)).collect_vec()
                };
                sizes.contains(&(mask.count_ones() as usize)) && when(&part(1)) && rest(&part(0))
            };
            (0..1 << cards.len()).filter(passes).count() as i64
        };
        match self.is_total {
            true => self.hands.iter().map(|hand| subsets(hand) * hand.3).sum(),
            false => self.hands.iter().skip_while(|hand| subsets(hand) == 0).count() as i64,
        }
    }
}

#[test]
fn random_games_agree_with_plain_enumeration() {
    let (mut random, progress) = (Random::new(29), Progress::default());
    let (mut varied, mut symmetric) = (0, 0);
    for _ in 0..250 {
        let small = Small::new(&mut random);
        let (game, text) = (game(&small.text), &small.text);
        let mut known = BTreeMap::new();
        let mut outcome = |cards: Vec<usize>| {
            *known
                .entry(cards.into_iter().sorted().collect_vec())
                .or_insert_with_key(|cards| small.outcome(cards))
        };
        let joker = small.ranks * small.suits;
        let mut deck = (0..joker)
            .cycle()
            .take(joker * small.copies)
            .chain(vec![joker; small.wild])
            .collect_vec();
        random.shuffle(&mut deck);
        let some = (random.below(small.deal + 1), random.below(2));
        for (held, thrown) in [(0, 0), some] {
            let start =
                Start { held: deck[..held].to_vec(), thrown: deck[held..][..thrown].to_vec() };
            let mut wanted = BTreeMap::new();
            for drawn in deck[held + thrown..].iter().copied().combinations(small.deal - held) {
                *wanted.entry(outcome([&start.held[..], &drawn].concat())).or_default() += 1;
            }
            let found = Odds::of(&game, start, Method::default(), &progress).unwrap();
            assert_eq!(found.ways, wanted, "{:?} less {thrown} in\n{text}", &deck[..held]);
            varied += usize::from(wanted.len() > 1);
        }
        let (cards, mut judge) = (&deck[..small.deal], Judge::new(&game, &progress));
        let plain = judge.stood_for(cards).unwrap();
        assert!(!plain.contains(&joker) && outcome(plain) == outcome(cards.to_vec()), "{text}");
        let visits = Deals::new(&game, &[], &game.deck.without(&[]), small.deal).visits[small.deal];
        let kinds = deck.iter().filter_map(|&card| game.whole.kinds.get(card)).sorted();
        symmetric +=
            usize::from((visits as usize) < kinds.combinations(small.deal).unique().count());
        assert_eq!(parsed(&file::text(&game.design, Path::new(""))).unwrap(), game.design);
    }
    assert!(varied > 200 && symmetric > 60, "{varied} and {symmetric}");
}

#[test]
fn suits_that_no_rule_names_are_counted_once() {
    // These are the published numbers of poker hands that differ by more than their suits.
    let game = made(&like_built_in(GameId::named("poker").unwrap()).0);
    let deals = Deals::new(&game, &[], &game.deck.without(&[]), 7);
    assert_eq!([2, 5, 7].map(|size| deals.visits[size]), [169.0, 134_459.0, 6_009_159.0]);
}

/// The counts of a built-in game for hands of a size, by the names of its results.
fn built_in(name: &str, size: usize) -> BTreeMap<String, u128> {
    let game = GameId::named(name).unwrap().usual_rules();
    let deal: Deal = game.deal(&Hand::default());
    let ways = game.count(game.unfinished(&deal, size).unwrap(), &Progress::default()).unwrap();
    let named = ways.by_result().into_iter().enumerate();
    named.map(|(result, ways)| (game.result_name(result).into(), ways.into())).collect()
}

fn by_name(game: &Game, nothing: &str) -> BTreeMap<String, u128> {
    let name = |outcome| game.name_of(outcome).replace("nothing", nothing);
    odds(game).listed(game).into_iter().map(|(outcome, ways)| (name(outcome), ways)).collect()
}

#[test]
fn three_card_poker_as_a_file_gives_the_built_in_table() {
    for deal in [3, 5] {
        let game = game(&format!(
            r#"version = 1
            deal = {deal}
            hands = [
              {{ name = "straight flush", cards = 3, when = "same=3:suit and run=3:rank" }},
              {{ name = "three of a kind", cards = 3, when = "same=3:rank" }},
              {{ name = "straight", cards = 3, when = "run=3" }},
              {{ name = "flush", cards = 3, when = "same=3:suit" }},
              {{ name = "pair", cards = 2, when = "same=2:rank" }},
            ]
            [deck]
            ranks = "2-10 J Q K A"
            suits = "c d h s"
            also-low = "A""#
        ));
        assert_eq!(by_name(&game, "high card"), built_in("three-card", deal));
    }
}

#[test]
fn a_new_game_starts_as_the_built_in_one() {
    let like = |name| made(&like_built_in(GameId::named(name).unwrap()).0);
    assert_eq!(by_name(&like("three-card"), "high card"), built_in("three-card", 3));
    assert_eq!(by_name(&like("niuniu"), "no bull"), built_in("niuniu", 5));
    let mut poker = built_in("poker", 5);
    *poker.get_mut("straight flush").unwrap() += poker["royal flush"];
    poker.remove("royal flush");
    assert_eq!(by_name(&like("poker"), "high card"), poker);
    assert!(GameId::all().all(|id| odds(&like(id.name())).ways.len() > 1));

    // With no jack and no four of one suit, nothing depends on which card is the starter.
    let (file, rules) = (like("cribbage"), GameId::named("cribbage").unwrap().usual_rules());
    for text in ["4c 5d 6h 6s 7c", "Ac 2d 3h 4s 5c", "5c 5d 5h Qs 5s", "8c 9d Th Kc Kd"] {
        let points = rules.result_of(&rules.deal(&Hand::parse(text).unwrap())).unwrap().result();
        let found =
            Judge::new(&file, &Progress::default()).outcome(&file.parse_cards(text).unwrap());
        assert_eq!(found.unwrap(), points as i64, "{text}");
    }
}

#[test]
fn the_examples_give_their_tables() {
    // The first is the published table. The next two were counted by plain enumeration.
    assert_eq!(
        counts(&example("jokers")),
        [78, 624, 9360, 9360, 11_388, 34_704, 232_968, 123_552, 1_437_936, 1_302_540]
    );
    assert_eq!(
        counts(&example("short-deck")),
        [10_560, 44_640, 175_560, 633_024, 1_169_940, 607_200, 3_157_056, 2_316_600, 233_100]
    );
    let niuniu = counts(&example("niuniu-specials"));
    assert_eq!(
        [&niuniu[..5], &niuniu[12..]].concat(),
        [776, 608, 768, 190_976, 171_288, 171_288, 870_984]
    );
    let (seasons, all) = (example("seasons"), odds(&example("seasons")));
    assert_eq!((all.deals(), remarks(&seasons)), (1_107_568, vec![]));
}

const PAIRS: &str = "version = 1\ndeal = 3\n\n[deck]\nranks = \"1-9\"\nsuits = [\"red\", \"blue\"]\n\n[[hands]]\nname = \"pair\"\ncards = 2\nwhen = \"same=2:rank\"\n";

#[test]
fn a_fault_has_its_line_and_its_cure() {
    let many = "[[hands]]\nname = \"pair\"\ncards = 2\nwhen = \"\"\n".repeat(200) + "[[hands]]";
    for (old, new, wanted) in [
        ("version = 1\n", "", "line 1: version is missing: add version = 1"),
        ("version = 1", "version = 2", "line 1: it is of version 2"),
        ("deal = 3", "deal = 14", "line 2: a deal has from 1 to 13 cards, not 14"),
        ("deal = 3", "deal = -1", "line 2: deal cannot have that value: write deal = 5"),
        ("deal = 3", "deal = three", "line 2: \"deal = three\" cannot be read: write key = value"),
        (
            "deal = 3",
            "deal = 3\nscore = \"most\"",
            "line 3: \"most\" is not a score: choose from best",
        ),
        ("deal = 3", "deal = 3\nscore = \"total\"", "line 9: in \"pair\", there are no points"),
        (
            "[deck]\n",
            "[deck]\ndeal = 3\n",
            "line 5: deal is in the wrong place: move it to the top",
        ),
        (
            "[deck]\n",
            "[deck]\njokers = 1\n",
            "line 5: \"jokers\" is not a key of [deck]: use ranks,",
        ),
        ("[deck]\n", "[deck]\nwild = 9\n", "line 5: a deck has a limit of 8 jokers"),
        (
            "[deck]\n",
            "[deck]\ncopies = 56\n",
            "line 5: the deck has 1,008 cards, over the limit of 1,000",
        ),
        ("[deck]\n", "[deck]\nvalues = [1]\n", "line 5: the deck has 1 value for 9 ranks"),
        (
            "[deck]\n",
            "[deck]\nalso-low = \"A\"\n",
            "line 5: no item has \"A\" in the column \"rank\"",
        ),
        ("[deck]\n", "[deck]\nfile = \"a.csv\"\n", "line 5: the file's table is the whole deck"),
        ("1-9", "1-99999", "line 5: a deck has a limit of 1,000 cards"),
        ("1-9", "1", "line 2: the deck has only 2 cards"),
        ("\"blue\"", "\"Red\"", "line 6: \"Red\" is there twice"),
        ("cards = 2", "cards = 4", "line 10: in \"pair\", the hand takes 4 cards and a deal has 3"),
        ("cards = 2\n", "", "line 8: cards is missing: add cards = 2"),
        ("same=2:rank", "same=2:colour", "line 11: in \"pair\", same=2:colour: there is no column"),
        ("same=2:rank", "twins=2", "line 11: \"twins\" is not a rule"),
        ("same=2:rank", "at=1:1red", "line 11: in \"pair\", a deal has no order"),
        (
            "rank\"\n",
            "rank\"\nrest = \"count=1:rank=5-2\"",
            "line 12: in \"pair\", count=1:rank=5-2: \"5-2\" runs backwards",
        ),
        ("\"pair\"", "\"Nothing\"", "line 9: in \"Nothing\", another result has that name"),
        ("[[hands]]", &many, "line 809: a game has a limit of 200 hands"),
    ] {
        let message = parsed(&PAIRS.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(message.starts_with(wanted), "{new}: {message}");
    }
    let letters = PAIRS.replace("1-9", "J Q K").replace("same=2:rank", "sum=5");
    assert!(parsed(&letters).unwrap_err().to_string().contains("give the deck values"));
}

#[test]
fn a_file_as_people_type_it_is_the_same_game() {
    for (old, new) in [
        ("\"1-9\"", "[1, 2, 3, 4, 5, 6, 7, 8, 9]"),
        ("\"1-9\"", "[\"1\", \"2-9\"]"),
        ("[\"red\", \"blue\"]", "\"red, blue\""),
        ("deal = 3", "Deal = \"3\"\nscore = \"Best\""),
        ("[[hands]]", "[hands]"),
        ("cards = 2", "cards = [2]"),
        ("\"same=2:rank\"", "\"\"\"\n  same=2:rank\n\"\"\""),
        ("\n", "\r\n"),
    ] {
        assert_eq!(parsed(&PAIRS.replace(old, new)).unwrap(), parsed(PAIRS).unwrap(), "{new}");
    }
}

#[test]
fn cards_are_read_as_people_write_them() {
    let read =
        |game: &Game, text| game.parse_cards(text).map(|cards| game.deck.names(&cards).join(" "));
    let (jokers, twelve) = (example("jokers"), game(&PAIRS.replace("1-9", "1-12")));
    for text in ["As Th joker", "AS,10h, Joker", "A♠T♥🃏", "[As] 10-h wild"] {
        assert_eq!(read(&jokers, text).unwrap(), "As Th joker");
    }
    for text in ["1red 12blue", "1 Red, 12 BLUE", "red1 blue12", "1red12blue"] {
        assert_eq!(read(&twelve, text).unwrap(), "1red 12blue");
    }
    for (text, wanted) in [
        ("1red 13red", "\"13red\" is not in this deck"),
        ("1red 1red", "\"1red\" is there too often"),
        ("joker", "this game has no jokers"),
        ("1red 2red 3red 4red", "this game deals 3 cards, not 4"),
    ] {
        assert!(read(&twelve, text).unwrap_err().to_string().starts_with(wanted), "{text}");
    }
}

#[test]
fn a_run_of_ranks_may_have_letters() {
    let list = |text| list_of(text).map(|list| list.join(" ")).map_err(|error| error.to_string());
    assert_eq!(list("9-A").unwrap(), "9 10 J Q K A");
    assert_eq!(list("A-3 T-K").unwrap(), "A 2 3 T J Q K");
    assert_eq!(list("a-d Wild-card").unwrap(), "a b c d Wild-card");
    assert!(list("K-2").unwrap_err().contains("lowest first"));
}

#[test]
fn hands_are_sorted_by_rarity_where_an_order_holds() {
    let names = |design: &Design| design.hands.iter().map(|hand| hand.name.clone()).collect_vec();
    let sorted =
        |design| resolving(|resolver| by_rarity(design, Method::default(), resolver)).unwrap();
    let poker = like_built_in(GameId::named("poker").unwrap()).0;
    let reversed =
        Design { hands: poker.hands.iter().rev().cloned().collect(), ..(*poker).clone() };
    let upside_down = made(&Arc::new(reversed));
    assert!(remarks(&upside_down).contains(
        &"\"two pair\" can never be made: the hands above it take all of its deals.".into()
    ));
    let (design, holds) = sorted(upside_down.design.clone());
    assert_eq!((names(&design), holds), (names(&poker), true));
    // Gadbois showed in 1996 that poker with two jokers has no such order.
    assert!(!sorted(example("jokers").design.clone()).1);
}

#[test]
fn a_game_that_is_too_large_is_estimated_within_its_margin() {
    let game = game(
        "version = 1\ndeal = 13\n[deck]\nranks = '1-13'\nsuits = 'a b c d'\n[[hands]]\nname = 'long'\ncards = 7\nwhen = 'same=7:suit'\n[[hands]]\nname = 'other'\ncards = 3\nwhen = 'run=3 and same=3:suit'",
    );
    let choose = super::deals::choose;
    let long: u128 = (7..=13).map(|cards| 4 * choose(13, cards) * choose(39, 13 - cards)).sum();
    let method = Method { exact: false, seed: Some(Seed(5)) };
    let [a, b] =
        [(); 2].map(|()| Odds::of(&game, Start::default(), method, &Progress::default()).unwrap());
    let error = a.ways[&2] as f64 / a.deals() as f64 - long as f64 / choose(52, 13) as f64;
    assert!(a.is_estimate && a == b && error.abs() < a.margin(a.ways[&2]).unwrap(), "{a:?}");
}

#[test]
fn the_largest_deck_and_deal_are_counted() {
    let game = game(
        "version = 1\ndeal = 13\n[deck]\nranks = '1-2'\ncopies = 496\nwild = 8\n[[hands]]\nname = 'all'\ncards = 13\nwhen = 'same=13'",
    );
    let choose = super::deals::choose;
    let alike = 2 * choose(504, 13);
    assert_eq!(counts(&game), [alike, choose(1000, 13) - alike]);
}
