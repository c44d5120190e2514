//! Finds the words that read as something else when their card is upside down.

use std::collections::HashSet;

use itertools::Itertools;

/// Pairs of signs, of which each is the other upside down.
const TWINS: &str = "69 bq dp nu mw MW <>";
/// Pairs that are less alike, and so mislead only if the deck has the other word.
const NEAR_TWINS: &str = "ae hy E3 L7 i! () [] ?¿ VΛ";
/// Signs that are the same upside down.
const SYMMETRIC: &str = "018oOxXsSzZHINl +-−–=×÷:/%*·жЖиИнНоОфФхХ";
/// Groups of signs that differ in little but their size. The first stands for the others.
const ALIKE: &str = "oO0оО sS xX×хХ zZ lI1 uU wW mM qg -−– HнН";

/// The words of a deck, as they look.
pub(super) struct DeckWords(HashSet<String>);

impl DeckWords {
    pub(super) fn new(words: impl Iterator<Item = String>) -> Self {
        Self(words.map(|word| look_of(&word)).collect())
    }

    /// Whether upside down it is another letter, another number or another of these words.
    pub(super) fn can_be_misread(&self, word: &str) -> bool {
        let is_number =
            |text: &str| text.bytes().all(|b| b.is_ascii_digit()) && !text.starts_with('0');
        let is_another_sign =
            |turned: String| turned != word && (word.len() == 1 || is_number(&turned));
        let look = look_of(word);
        let is_another_word = |turned: String| turned != look && self.0.contains(&turned);
        // N and Z are each other at a quarter turn.
        matches!(word, "N" | "Z")
            || turned(word, &[TWINS]).is_some_and(is_another_sign)
            || turned(&look, &[TWINS, NEAR_TWINS]).is_some_and(is_another_word)
    }
}

fn look_of(word: &str) -> String {
    let plainest = |sign: char| {
        let group = ALIKE.split(' ').find(|group| group.contains(sign));
        group.and_then(|group| group.chars().next()).unwrap_or(sign)
    };
    word.split_whitespace().join(" ").chars().map(plainest).collect()
}

/// None if one of its signs is no sign upside down.
fn turned(word: &str, twins: &[&str]) -> Option<String> {
    let turn = |sign: char| {
        let mut pairs = twins.iter().flat_map(|pairs| pairs.split(' '));
        match pairs.find(|pair| pair.contains(sign)) {
            Some(pair) => pair.chars().find(|&other| other != sign),
            None => SYMMETRIC.contains(sign).then_some(sign),
        }
    };
    word.chars().rev().map(turn).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn underlined(words: &str) -> String {
        let deck = DeckWords::new(words.split(',').map(String::from));
        words.split(',').filter(|word| deck.can_be_misread(word)).join(",")
    }

    #[test]
    fn a_letter_or_a_number_that_turns_into_another_is_always_underlined() {
        assert_eq!(underlined("6,b,16,Z,8,10,69,7,3,a,bus,sun,pod"), "6,b,16,Z");
    }

    #[test]
    fn a_word_is_underlined_if_the_deck_has_it_upside_down() {
        for pair in [
            "sun,uns",
            "Sun,uns",
            "mom,wow",
            "MOM,wow",
            "NO,ON",
            "pay,hed",
            "dog,bop",
            "no sun,uns ou",
            "6×8,8×9",
            "6 + 1,1 + 9",
            "он,но",
        ] {
            assert_eq!(underlined(&format!("{pair},swims,apple")), pair);
        }
        assert_eq!(underlined("sun,nus,on,no,SUN"), "");
    }
}
