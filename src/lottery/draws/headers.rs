//! What a column's header, in lower case, says of it.

use super::cell::named_length;

/// Parts of words, and then whole words.
const NOT_DRAWS: [&str; 2] = [
    "sum total bonus fire wild super boost multipl prize payout paid pays amount jackpot sales \
     winners tickets year month count index serial $ root weekday anzahl gewinner quote zusatz",
    "id fb time extra session odd even",
];
const DRAWS: &str = "winning number result mid eve noon late morning night day draw pick daily cash \
    digit ball zahl nummer numero número numéro 番号 数字 号码";
const ORDINALS: &str = "1st 2nd 3rd 4th 5th 6th first second third";

fn holds_any(name: &str, parts: &str) -> bool {
    parts.split(' ').any(|part| name.contains(part))
}

pub(super) fn rules_out(name: &str) -> bool {
    let [parts, words] = NOT_DRAWS;
    holds_any(name, parts) || name.split([' ', '_']).any(|word| words.split(' ').any(|w| w == word))
}

pub(super) fn names_a_draw(name: &str) -> bool {
    holds_any(name, DRAWS) || named_length(name).is_some()
}

/// `1st prize`.
pub(super) fn ranks_a_prize(name: &str) -> bool {
    name.contains("prize") && holds_any(name, ORDINALS)
}

/// Whether the middle two of four headers stand over digits of one draw, if they tell.
pub(super) fn join([before, left, right, after]: [&str; 4]) -> Option<bool> {
    let is_numbered = |name: &str| name.contains(|c: char| c.is_ascii_digit());
    let stem = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let alike = |a, b| is_numbered(a) && stem(a) == stem(b);
    // pandas names the columns under a merged header so, or `ball`, `ball.1`, `ball.2`.
    let is_made_up = right.starts_with("unnamed") || right.starts_with(left) || right.is_empty();
    let renamed = is_numbered(left) && is_numbered(right);
    match () {
        () if alike(left, right) => Some(true),
        () if is_made_up || holds_any(left, ORDINALS) && holds_any(right, ORDINALS) => None,
        () => (renamed || alike(left, before) || alike(right, after)).then_some(false),
    }
}
