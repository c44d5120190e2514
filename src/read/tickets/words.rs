//! The words of a ticket's line, as players write them.

use itertools::Itertools;

use crate::digits::pattern::{Slot, parse_slots};
use crate::io::format::is_digits;
use crate::read::text::plain_text;

/// Every straight of a box, each at the whole stake.
pub(super) const COMBO: &str = "combo";
/// What players call each bet, with a dash for a space or a slash. The prize table settles whether
/// `b` and `s` are box and straight, or big and small.
const BET_NAMES: [(&str, &str); 12] = [
    ("straight", "st str exact exact-order"),
    ("box", "bx boxed any any-order"),
    ("straight-box", "sb s-b st-bx str-box exact-any 50-50"),
    ("front-pair", "fp front"),
    ("back-pair", "bp back"),
    (COMBO, "combination"),
    ("b", ""),
    ("s", ""),
    ("big", ""),
    ("small", ""),
    ("ibet-big", "ibet i-bet i-bet-big big-ibet big-i-bet"),
    ("ibet-small", "i-bet-small small-ibet small-i-bet"),
];
const FILLERS: [&str; 6] = ["each", "w/", "with", "for", "dollar", "dollars"];
const TIMES: [&str; 8] = ["morning", "midday", "mid", "day", "noon", "evening", "eve", "night"];

/// The words that say something of a ticket, and whether the line also named a day or a time.
pub(super) fn words(line: &str) -> (Vec<String>, bool) {
    let line = plain_text(line).to_lowercase().replace("$ ", "$").replace(" cents", "c");
    let line = without_thousands(&line);
    let all = line.split(|c: char| c.is_whitespace() || ",;|@\"'()".contains(c));
    let all = all.map(|word| word.trim_matches(['-', '–', ':']).trim_end_matches('.'));
    // `6-way` is a box, unless the line names its bet.
    let has_a_bet = all.clone().flat_map(apart).any(|word| known_bet(word).is_some());
    let is_a_box = |word: &str| !has_a_bet && word.ends_with("-way") && word != "1-way";
    let all = all.map(|word| if is_a_box(word) { "box" } else { word });
    let is_filler =
        |word: &&str| word.is_empty() || FILLERS.contains(word) || word.ends_with("-way");
    let (times, all): (Vec<_>, Vec<_>) =
        all.filter(|word| !is_filler(word)).partition(|word| is_a_time(word));
    let mut words = all
        .into_iter()
        .flat_map(apart)
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect_vec();
    // `1 2 3` is one number.
    let lone = words.iter().take_while(|word| word.len() == 1 && is_digits(word)).count();
    if lone > 1 {
        let number = words[..lone].concat();
        words.splice(..lone, [number]);
    }
    (words, !times.is_empty())
}

/// `123box` is two words.
fn apart(word: &str) -> [&str; 2] {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_joined = rest.len() + 2 <= word.len() && known_bet(rest).is_some();
    word.split_at(if is_joined { word.len() - rest.len() } else { word.len() }).into()
}

fn is_a_time(word: &str) -> bool {
    let is_a_date = |mark| word.contains(mark) && word.split(mark).all(is_digits);
    let is_iso = word.len() == "2019-04-01".len() && word.find('-') == Some(4) && is_a_date('-');
    TIMES.contains(&word) || is_iso || (is_a_date('/') && known_bet(word).is_none())
}

/// The comma in `$1,000` sets no tickets apart.
fn without_thousands(line: &str) -> String {
    let joined = line.split('$').enumerate().map(|(at, part)| match part.split_once(',') {
        Some((high, rest)) if at > 0 && is_digits(high) && rest.get(..3).is_some_and(is_digits) => {
            high.to_owned() + rest
        }
        _ => part.to_owned(),
    });
    { joined }.join("$")
}

pub(super) fn known_bet(words: &str) -> Option<&'static str> {
    let words = words.to_lowercase().replace(['/', '_', ' '], "-");
    let is_meant = |(name, others): &&(&str, &str)| {
        *name == words || others.split_whitespace().contains(&&*words)
    };
    BET_NAMES.iter().find(is_meant).map(|found| found.0)
}

/// Whether a bet is named anywhere in the text, as in `Pick 3 Box`.
pub(super) fn mentions_a_bet(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && known_bet(word).is_some())
}

/// A cell that holds only an amount, such as `2` or `0,50`, gets the sign that a line would have.
pub(super) fn as_a_stake(cell: String) -> String {
    let amount = cell.trim_matches(['$', '€', '£', ' ']);
    match amount.split_once(',') {
        Some((whole, cents)) if is_digits(whole) && cents.len() < 3 => format!("${whole}.{cents}"),
        _ if is_digits(&amount.replace(['.', ','], "")) => format!("${amount}"),
        _ => cell,
    }
}

/// Digits, with `x` for those that a pair leaves open.
pub(super) fn number_in(word: &str) -> Option<Vec<Slot>> {
    let is_plain = word.contains(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || "xr*?-–".contains(c));
    is_plain.then(|| parse_slots(word).ok())?
}
