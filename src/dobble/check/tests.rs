//! Faults and their causes, against comparing every two cards.

use itertools::Itertools;

use super::*;
use crate::dobble::deck::Deck;
use crate::dobble::size::Size;
use crate::random::Random;

fn listed(cards: &[Vec<usize>]) -> ListedDeck {
    let names = (0..=*cards.iter().flatten().max().unwrap()).map(|at| format!("s{at}")).collect();
    ListedDeck { cards: (1..).zip(cards.to_vec()).collect(), names, ..ListedDeck::default() }
}

fn full(size: usize) -> Vec<Vec<usize>> {
    Deck::build(Size::new(size).unwrap(), 1000, None, Some(1)).unwrap().cards().collect()
}

fn bad_pairs(cards: &[Vec<usize>]) -> Vec<[usize; 2]> {
    let shared =
        |a: usize, b: usize| cards[a].iter().unique().filter(|s| cards[b].contains(s)).count();
    (0..cards.len()).array_combinations().filter(|&[a, b]| shared(a, b) != 1).collect()
}

fn report(cards: &[Vec<usize>]) -> Vec<String> {
    check(listed(cards), &Progress::default()).unwrap().lines(true).collect()
}

#[test]
fn each_kind_of_slip_is_named_with_its_cure() {
    let first = full(8)[4][0];
    let stranger = (0..57).find(|symbol| !full(8)[4].contains(symbol)).unwrap();
    let cause = |typo: &dyn Fn(&mut Vec<usize>)| {
        let mut cards = full(8);
        typo(&mut cards[4]);
        report(&cards)[1].clone()
    };
    assert_eq!(
        cause(&|card| card[0] = 57),
        format!(r#"card 5: "s57" is on no other card; "s{first}" would mend all 7 faults"#)
    );
    assert_eq!(
        cause(&|card| card[0] = stranger),
        format!(r#"card 5: "s{stranger}" does not fit; "s{first}" would mend all 13 faults"#)
    );
    assert_eq!(
        cause(&|card| _ = card.remove(0)),
        format!(r#"card 5: a symbol is missing; "s{first}" would mend all 8 faults"#)
    );
    assert_eq!(
        cause(&|card| card.push(stranger)),
        format!(r#"card 5: "s{stranger}" is one too many; leaving it out would mend all 9 faults"#)
    );
}

#[test]
fn mends_gain_what_they_claim_and_every_fault_has_a_line() {
    let mut random = Random::new(3);
    for (size, mistakes, _) in itertools::iproduct!([3, 4, 6, 8], [1, 2, 4, 60], 0..6) {
        let mut cards = full(size);
        for _ in 0..mistakes {
            let (card, symbol) = (random.below(cards.len()), random.below(cards.len() + 3));
            if !cards[card].contains(&symbol) {
                cards[card][random.below(size)] = symbol;
            }
        }
        let (before, lines) = (bad_pairs(&cards), report(&cards));
        let named = lines.iter().filter_map(|line| {
            let words = line.strip_prefix("  cards ")?.split(' ').collect_vec();
            Some([words[0], words[2]].map(|word| word.parse::<usize>().unwrap() - 1))
        });
        assert_eq!(named.sorted().collect_vec(), before);

        let findings = check(listed(&cards), &Progress::default()).unwrap();
        let Faults { deck, by_card, .. } = &findings.faults;
        let mends = correction::likely(deck, by_card, &Progress::default()).unwrap();
        for mend in &mends {
            cards[mend.card].retain(|&symbol| Some(symbol) != mend.out);
            cards[mend.card].extend(mend.instead);
        }
        let gain: usize = mends.iter().map(|mend| mend.gain).sum();
        assert_eq!(bad_pairs(&cards).len() + gain, before.len());
        assert!(size < 6 || mistakes > 2 || gain == before.len(), "{lines:?}");
    }
}
