//! What a column's header, in lower case, says of it.

use itertools::Itertools;

use super::cell::named_length;

const NOT_DRAWS: &str = "sum total bonus fire wild super boost multipl prize payout paid pays amount \
    jackpot sales winners tickets year month count index serial $ root anzahl gewinner quote 口数 金";
const DRAWS: &str =
    "winning number result mid eve noon late morning night day draw pick daily cash digit ball";
const ORDINALS: &str = "1st 2nd 3rd 4th 5th 6th first second third";

fn holds_any(name: &str, parts: &str) -> bool {
    parts.split(' ').any(|part| name.contains(part))
}

pub(super) fn rules_out(name: &str) -> bool {
    holds_any(name, NOT_DRAWS)
        || name.split([' ', '_']).any(|word| ["id", "fb", "time"].contains(&word))
}

pub(super) fn names_a_draw(name: &str) -> bool {
    holds_any(name, DRAWS) || named_length(name).is_some()
}

/// `1st prize`.
pub(super) fn ranks_a_prize(name: &str) -> bool {
    name.contains("prize") && holds_any(name, ORDINALS)
}

/// Whether a column's dates are those of something else than a draw.
pub(super) fn names_another_day(name: &str) -> bool {
    holds_any(name, "claim expir next last updated paid")
}

/// Whether the middle two of six headers stand over digits of one draw, if they tell.
pub(super) fn join(names: [&str; 6]) -> Option<bool> {
    let (left, right) = (names[2], names[3]);
    let is_numbered = |name: &str| name.contains(|c: char| c.is_ascii_digit());
    let stem = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let alike =
        |names: &[&str]| is_numbered(names[0]) && names.iter().map(|name| stem(name)).all_equal();
    // What programs put under a merged header: `Column1`, `Unnamed: 2`, `...3` or `ball.1`.
    let is_made_up = !right.contains(char::is_alphabetic)
        || right.starts_with(left)
        || holds_any(right, "column unnamed field spalte colonne");
    let goes_on =
        (holds_any(left, ORDINALS) && holds_any(right, ORDINALS)) || right.contains("last");
    if alike(&names[2..4]) {
        Some(true)
    } else if goes_on || is_made_up {
        None
    } else {
        // Three such as `D1, D2, D3` are a draw by themselves.
        let renamed = is_numbered(left) && is_numbered(right);
        (renamed || alike(&names[..3]) || alike(&names[3..])).then_some(false)
    }
}
