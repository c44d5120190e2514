//! Emoji and their names.

use std::collections::HashMap;
use std::sync::LazyLock;

type EmojiTable = LazyLock<Vec<(&'static str, &'static str)>>;

fn table(text: &'static str) -> Vec<(&'static str, &'static str)> {
    text.lines().filter_map(|line| line.split_once(' ')).collect()
}

/// The built-in set, each with its word. All are one code point and two columns wide.
pub(crate) static EMOJI: EmojiTable =
    LazyLock::new(|| table(include_str!("../../../assets/symbols.txt")));

/// Those that a person can pick, each with its Unicode name.
pub(crate) static ALL_EMOJI: EmojiTable =
    LazyLock::new(|| table(include_str!(concat!(env!("OUT_DIR"), "/emoji-names.txt"))));

pub(crate) fn emoji_name(text: &str) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<&str, &str>> =
        LazyLock::new(|| ALL_EMOJI.iter().chain(&*EMOJI).copied().collect());
    if text.is_ascii() { None } else { NAMES.get(&*text.replace('\u{fe0f}', "")).copied() }
}
