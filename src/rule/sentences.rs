//! What is said about rules: on their lines, at their prompts and in the help.

use itertools::Itertools;

use super::grammar::{Rule, Word};

impl<W: Word> Rule<W> {
    /// `keep sum 10-15`, with `values` in the place of its own and its label padded to `width`.
    pub(crate) fn sentence(&self, values: &str, width: usize) -> String {
        let verb = if self.keep { "keep" } else { "drop" };
        format!("{verb} {:width$} {values}", self.test.label())
    }
}

/// What a word asks, and what to type after it.
pub(crate) fn advice(word: impl Word) -> String {
    let positions = ". Start with @12= to test only positions 1 and 2";
    let positions = if word.takes_positions() { positions } else { "" };
    format!("{}. Try {}{positions}", word.about(), word.example())
}

/// The words that are `wanted`, each with its first example, as in `sum=15, odd=3`.
pub(crate) fn examples<W: Word>(wanted: impl Fn(W) -> bool) -> String {
    let first = |word: W| word.example().split(' ').next().unwrap_or("").trim_end_matches(',');
    let words = W::all().filter(|&word| wanted(word));
    words.map(|word| format!("{}={}", word.name(), first(word))).join(", ")
}
