//! A deck as it is seen: which face each symbol shows on each card.

use itertools::Itertools;

use super::symbols::{FaceId, Symbols};
use crate::io::show::{counted, grouped};

#[derive(Debug)]
pub(crate) struct DeckFaces {
    pub(crate) symbols: Symbols,
    pub(crate) cards: Vec<Vec<FaceId>>,
}

impl DeckFaces {
    /// A symbol with two faces shows each on half of its cards, and a card shows as many first
    /// faces as second ones. An odd number leaves one over.
    pub(crate) fn new(symbols: Symbols, cards: impl Iterator<Item = Vec<usize>>) -> Self {
        let first = |symbol| FaceId { symbol, is_second: false };
        let mut cards = cards.map(|card| card.into_iter().map(first).collect_vec()).collect_vec();
        // Cards and symbols are the points of a graph, with a line for each symbol on a card. A
        // trail leaves a point as often as it enters it, so choosing each line's face by the
        // direction in which it is walked balances the faces.
        let count = cards.len();
        let mut lines = vec![Vec::new(); count + symbols.count().unwrap_or(0)];
        for (card, faces) in cards.iter().enumerate() {
            for (place, face) in faces.iter().enumerate() {
                if symbols.has_two_faces(face.symbol) {
                    lines[card].push((card, place));
                    lines[count + face.symbol].push((card, place));
                }
            }
        }
        let mut left = lines.iter().map(Vec::len).collect_vec();
        let mut is_walked = cards.iter().map(|card| vec![false; card.len()]).collect_vec();
        // Trails start first at the points with an odd number of lines, so that each such point is
        // the end of only one trail.
        for (only_odd, start) in itertools::iproduct!([true, false], 0..lines.len()) {
            if only_odd && left[start] % 2 == 0 {
                continue;
            }
            let mut point = start;
            while let Some((card, place)) = lines[point].pop() {
                if !std::mem::replace(&mut is_walked[card][place], true) {
                    let face = &mut cards[card][place];
                    face.is_second = point != card;
                    left[card] -= 1;
                    left[count + face.symbol] -= 1;
                    point = if point == card { count + face.symbol } else { card };
                }
            }
        }
        Self { symbols, cards }
    }

    /// What players should know of symbols with two faces, if there are any.
    pub(crate) fn note(&self) -> Option<String> {
        let faces = self.cards.iter().flatten();
        let counts = faces.filter(|face| self.symbols.has_two_faces(face.symbol)).counts();
        let symbols = counts.keys().map(|face| face.symbol).unique().count();
        let pairs = |count: usize| count * count.saturating_sub(1) / 2;
        let same: usize = counts.values().map(|&count| pairs(count)).sum();
        (symbols > 0).then(|| {
            format!(
                "two faces for {}, each on half of its cards: {} of the {} of cards will match on the same face",
                counted(symbols, "symbol"),
                grouped(same),
                counted(pairs(self.cards.len()), "pair"),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::dobble::deck::Deck;
    use crate::dobble::size::Size;
    use crate::dobble::symbols::OwnSymbol;

    #[test]
    fn each_face_is_on_half_of_the_cards_and_half_of_a_card() {
        for (size, pool, step) in itertools::iproduct!(2..=9, [20, 45, 73], [1, 3]) {
            let deck = Deck::build(Size::new(size).unwrap(), pool, None, Some(7)).unwrap();
            let name = |at: usize| {
                if at.is_multiple_of(step) { format!("a{at} / b{at}") } else { format!("c{at}") }
            };
            let symbols = (0..pool).map(|at| OwnSymbol::parse(&name(at), Path::new("")));
            let shown = DeckFaces::new(Symbols::listed(symbols).unwrap(), deck.cards());
            let lean = |face: &FaceId| match (face.symbol % step, face.is_second) {
                (0, false) => 1,
                (0, true) => -1,
                (_, is_second) => 100 * i32::from(is_second),
            };
            let by_symbol =
                shown.cards.iter().flatten().copied().into_group_map_by(|face| face.symbol);
            for faces in shown.cards.iter().chain(by_symbol.values()) {
                assert!(faces.iter().map(lean).sum::<i32>().abs() <= 1, "{size} {pool}: {faces:?}");
            }
            let is_same = |[a, b]: &[&Vec<FaceId>; 2]| {
                a.iter().any(|face| face.symbol % step == 0 && b.contains(face))
            };
            let same = shown.cards.iter().array_combinations().filter(is_same).count();
            assert!(shown.note().unwrap().contains(&format!(": {} of the", grouped(same))));
        }
    }
}
