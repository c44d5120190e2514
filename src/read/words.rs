//! The words in a column's header. They match whole, so that `Summer` is no `sum`.

use std::borrow::Cow;

use crate::read::text::plain_text;

/// A longer cell is a sentence, not a header.
const LONGEST: usize = 200;
/// Words that are often run together with another, as in `drawdate` or `totalsales`.
const JOINED: &str = "draw digit number num no date winning prize total sum ball bonus pool \
    amount sales count id time mid day eve card symbol money value";

/// The words of a header in lower case. `1stPrizeNo_2` has `1st`, `prize`, `no` and `2`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(Vec<String>);

impl Words {
    pub(crate) fn of(header: &str) -> Self {
        let header: Cow<str> = plain_text(&header[..header.floor_char_boundary(LONGEST)]);
        let (mut words, mut before) = (Vec::<String>::new(), ' ');
        for letter in header.chars() {
            let is_sign = matches!(letter, '#' | '$' | '€' | '£' | '¥' | '%');
            let is_new_kind = (letter.is_uppercase() && !before.is_uppercase())
                || (letter.is_ascii_digit() && !before.is_ascii_digit());
            let starts = is_sign || is_new_kind || !before.is_alphanumeric();
            if letter.is_alphanumeric() || is_sign {
                words.extend(starts.then(String::new));
                words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
            }
            before = letter;
        }
        Self(words)
    }

    /// Whether it has one of the words in `list`, which stand between spaces.
    pub(crate) fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_among(word, list))
    }

    /// Whether it has some words, and none but numbers and those in `list`.
    pub(crate) fn has_only(&self, list: &str) -> bool {
        self.has(list) && self.0.iter().all(|word| is_number(word) || is_among(word, list))
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(crate) fn has_a_number(&self) -> bool {
        self.0.iter().any(|word| is_number(word))
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

fn is_among(word: &str, list: &str) -> bool {
    let is = |word: &str, known: &str| word.strip_suffix('s') == Some(known) || word == known;
    let is_joined = |rest: &str| JOINED.split_whitespace().any(|known| is(rest, known));
    list.split_whitespace().any(|known| {
        // Chinese and Japanese put no spaces between words.
        let is_unspaced = known.starts_with(|c| c >= '\u{2e80}');
        let rest = word.strip_prefix(known).or(word.strip_suffix(known));
        is(word, known)
            || (is_unspaced && word.contains(known))
            || (known.len() > 2 && rest.is_some_and(is_joined))
    })
}
