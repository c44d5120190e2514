use itertools::Itertools;

use super::*;
use crate::cards::{Card, CardSet, Hand, poker};
use crate::io::show::decimal;
use crate::progress::Progress;
use crate::random::Random;

fn result(table: &PayTable, cards: &str) -> &'static str {
    table.result_name(table.score(Hand::parse(cards).unwrap().set()).result())
}

/// The figures agree with the published returns, which have two decimals.
#[test]
fn each_machine_has_its_known_return() {
    let returns = [
        ("jacks-9-6", "99.543904"),
        ("jacks-8-5", "97.298434"),
        ("bonus-8-5", "99.165973"),
        ("double-bonus-10-7", "100.172522"),
        ("double-bonus-9-7", "99.106472"),
        ("double-double-9-6", "98.980783"),
        ("double-double-10-6", "100.066956"),
        ("deuces-full", "100.761961"),
        ("deuces-nsud", "99.728295"),
    ];
    for (machine, (name, percent)) in Machine::all().zip_eq(returns) {
        let (paid, bet) = machine.table().payback(&Progress::default()).unwrap();
        assert_eq!((machine.name(), &*decimal(paid as u64 * 100, bet as u64, 6)), (name, percent));
    }
    let classes = payback::suit_classes();
    assert_eq!((classes.len(), classes.iter().map(|class| class.1).sum()), (134_459, 2_598_960u32));
}

#[test]
fn a_deuce_is_the_best_card_that_it_can_be() {
    let (table, mut random) = (Machine::named("deuces-full").unwrap().table(), Random::new(1));
    for (deuces, from, _) in itertools::iproduct!(1..=2, [4, 28], 0..100) {
        let mut deck = Card::deck().skip(from).collect_vec();
        random.shuffle(&mut deck);
        let (rest, mut best) = (CardSet::from_iter(&deck[..5 - deuces]), 0);
        rest.each_draw(&rest.others(), deuces, &mut |five| {
            best = poker::evaluate(five).result().max(best)
        });
        let expected = match poker::RESULTS[best] {
            _ if rest.cards().map(Card::rank).all_equal() => "five of a kind",
            "royal flush" => "wild royal",
            "high card" | "pair" | "two pair" => "nothing",
            kind => kind,
        };
        let cards = rest.cards().chain(Card::deck().take(deuces)).join(" ");
        assert_eq!(result(&table, &cards), expected, "{cards}");
    }
    assert_eq!(result(&table, "2c 2d 2h 2s As"), "four deuces");
    assert_eq!(result(&table, "Ts Js Qs Ks As"), "natural royal");
}

#[test]
fn a_hand_gets_the_highest_pay_that_it_makes() {
    let text = MACHINES[0].2.replace("full-house = 9", "full-house = 2.5");
    assert_eq!(result(&PayTable::parse(&text).unwrap(), "9c 9d 9h 4s 4h"), "three of a kind");
    let bonus = Machine::named("double-double-9-6").unwrap().table();
    assert_eq!(result(&bonus, "Ac Ad Ah As 3c"), "four aces with 2-4");
    assert_eq!(result(&bonus, "3s 3d 3h 3c 5c"), "four 2-4");
}

#[test]
fn a_fault_in_a_table_is_named() {
    let faults = [
        ("version = 1", "version = 2", "upgrade kombo"),
        ("version = 1", "", "version = 1"),
        ("[pays]", "", "no line [pays]"),
        ("[pays]", "[pays]\ndeuces-wild = true", "move it above"),
        ("\nflush = 6", "", "flush is missing"),
        ("\nflush = 6", "\nflsh = 6", "\"flsh\" is not a hand"),
        ("\nflush = 6", "\nflush = -6", "from 0 to"),
        ("\nflush = 6", "\nflush = '6'", "a bare number"),
        ("\nflush = 6", "\nflush = nan", "from 0 to"),
        ("\nflush = 6", "\nflush = 6.125", "two decimals"),
        ("\nflush = 6", "\nwild-royal = 6", "deuces-wild = true"),
    ];
    for (old, new, message) in faults {
        let error = PayTable::parse(&MACHINES[0].2.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
