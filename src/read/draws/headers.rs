//! What a column's header says of it.

use itertools::Itertools;

use crate::digits::named_length;
use crate::read::words::Words;

const NOT_DRAWS: &str = "sum total bonus fire fireball wild super boost booster multiplier prize \
    payout paid pays amount jackpot sales winners tickets year month count index serial $ root id \
    fb summe quersumme anzahl gewinner quote gewinnquote 口数 金 期号 期数 回号 回別 试机";
/// Alone, these number the rows or the times of day. `Round 2` and `Night session` are draws.
const COUNTERS: &str = "round issue period session slot time";
const DRAWS: &str = "winning number result mid midday eve even evening noon afternoon late \
    morning night nite day draw pick daily cash digit ball";
pub(super) const DATES: &str = "date datum fecha 日付 日期";
const ORDINALS: &str = "1st 2nd 3rd 4th 5th 6th first second third";

pub(super) fn rules_out(name: &str) -> bool {
    let words = Words::of(name);
    let counts = words.has(COUNTERS) && words.has_only(&format!("{COUNTERS} draw no num number #"));
    words.has(NOT_DRAWS) || words.has_only("week weekday") || (counts && !words.has_a_number())
}

pub(super) fn names_a_draw(name: &str) -> bool {
    Words::of(name).has(DRAWS) || named_length(name).is_some()
}

/// `Draw #` or `Draw No`, which may be the draw or its place in the series.
pub(super) fn may_number_the_draws(name: &str) -> bool {
    let words = Words::of(name);
    words.has("draw") && words.has("# no num number")
}

/// `1st prize`, `prize_1` or `Prize number`.
pub(super) fn ranks_a_prize(name: &str) -> bool {
    let words = Words::of(name);
    let is_ranked =
        words.has(ORDINALS) || words.has_a_number() || words.has("number no special consolation");
    words.has("prize") && is_ranked && !words.has("amount payout money value winners count $")
}

/// Whether a column's dates are those of something else than a draw.
pub(super) fn names_another_day(name: &str) -> bool {
    Words::of(name).has("claim claimed expiry expire expired expiration next last updated paid")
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
