//! What a column's header says of it.

use itertools::Itertools;

use crate::digits::named_length;
use crate::read::words::Words;

const NOT_DRAWS: &str = "sum total bonus fire fireball wild super boost booster multiplier prize \
    payout paid pays amount jackpot sales winners tickets year month count index serial $ root id \
    fb summe quersumme anzahl gewinner quote gewinnquote 口数 金 期号 期数 回号 回別 试机";
/// Alone, these number the rows or the times of day. `Round 2` and `Night session` are draws.
const COUNTERS: &str = "round issue period session slot time";
/// Alone, these may number the draws, or may be the draws themselves.
const SERIALS: &str = "draw drawing game event contest ref seq no nr # ziehung tirage sorteo";
const SESSIONS: &str = "mid midday eve even evening noon afternoon late morning night nite day";
const DRAWS: &str = "winning number result draw pick daily cash digit ball";
pub(super) const DATES: &str = "date datum fecha 日付 日期";
const ORDINALS: &str = "1st 2nd 3rd 4th 5th 6th first second third";
/// The tiers of 4D, from the first prize. The second words of each count only beside `prize`.
const TIERS: [(&str, &str); 5] = [
    ("1st first", "1 a i one top"),
    ("2nd second", "2 b ii two"),
    ("3rd third", "3 c iii three"),
    ("starter special", ""),
    ("consolation", ""),
];
pub(super) const STARTER: u8 = 3;

pub(super) fn rules_out(name: &str) -> bool {
    let words = Words::of(name);
    let counts = words.has(COUNTERS) && words.has_only(&format!("{COUNTERS} draw no num number #"));
    words.has(NOT_DRAWS) || words.has_only("week weekday") || (counts && !words.has_a_number())
}

pub(super) fn names_a_draw(name: &str) -> bool {
    let words = Words::of(name);
    words.has(DRAWS) || words.has(SESSIONS) || named_length(name).is_some()
}

/// `Draw`, `No.` or `Game number`, which may be the draw or its place in the series.
pub(super) fn is_a_serial(name: &str) -> bool {
    let words = Words::of(name);
    let is_bare = words.has_only(&format!("{SERIALS} num number")) && !words.has_a_number();
    (is_bare && words.has(SERIALS)) || (words.has("draw") && words.has("# no"))
}

/// Whether it may be the number that won a prize, and not the money.
pub(super) fn names_a_prize(name: &str) -> bool {
    let words = Words::of(name);
    words.has("prize") && !words.has("amount payout money value winners count total pool $")
}

/// `1st prize`, `prize_1` or `Prize number`.
pub(super) fn ranks_a_prize(name: &str) -> bool {
    let words = Words::of(name);
    let is_ranked = words.has(ORDINALS) || words.has("number no starter special consolation");
    names_a_prize(name) && (is_ranked || words.has_a_number())
}

/// The 4D tier that a header or a cell names, from 0.
pub(super) fn tier(name: &str) -> Option<u8> {
    let words = Words::of(name);
    let by_word = TIERS.iter().rposition(|tier| words.has(tier.0));
    let by_rank = || TIERS.iter().position(|tier| words.has(tier.1) && words.has("prize"));
    by_word.or_else(by_rank).map(|tier| tier as u8)
}

/// `1st draw` and `2nd draw` are separate draws, not tiers of one.
pub(super) fn names_a_tier(name: &str) -> bool {
    names_a_prize(name) || (tier(name).is_some() && !Words::of(name).has("draw"))
}

/// Whether a column's dates are those of something else than a draw.
pub(super) fn names_another_day(name: &str) -> bool {
    Words::of(name).has("claim claimed expiry expire expired expiration next last updated paid")
}

/// Whether two headers stand over draws of one game: its tiers, its times of day, or `N1` and `N2`.
pub(super) fn are_kin(names: [&str; 2]) -> bool {
    let is_session = |name: &str| Words::of(name).has(SESSIONS) && !is_numbered(name);
    names.iter().all(|name| names_a_tier(name))
        || names.iter().all(|name| is_session(name))
        || (are_alike(&names) && named_length(names[0]).is_none())
}

/// Whether they differ only in a number, as `D1`, `D2` and `D3` do.
pub(super) fn are_alike(names: &[&str]) -> bool {
    let stem = |name: &&str| name.to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
    is_numbered(names[0]) && names.iter().map(stem).all_equal()
}

fn is_numbered(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit())
}

/// Whether the middle two of six neighbouring headers stand over digits of the same draw. None if
/// the headers do not show it.
pub(super) fn join(names: [&str; 6]) -> Option<bool> {
    let (left, right) = (names[2], names[3]);
    let [before, after] = [left, right].map(Words::of);
    // What programs put under a merged header: `Column1`, `Unnamed: 2`, `...3` or `ball.1`.
    let is_made_up = !right.contains(char::is_alphabetic)
        || right.to_lowercase().starts_with(&left.to_lowercase())
        || after.has("column unnamed field spalte colonne");
    let goes_on = (before.has(ORDINALS) && after.has(ORDINALS)) || after.has("last");
    if are_alike(&names[2..4]) {
        Some(true)
    } else if goes_on || is_made_up {
        None
    } else {
        // Three such as `D1, D2, D3` are a draw by themselves.
        let renamed = is_numbered(left) && is_numbered(right);
        (renamed || are_alike(&names[..3]) || are_alike(&names[3..])).then_some(false)
    }
}
