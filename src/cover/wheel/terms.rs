//! What a person may ask of a wheel, and the plainer guarantee that the search then works on.

use itertools::Itertools;

use super::guarantee::{Guarantee, MOST_DRAWS};
use crate::cover::picks::{MOST_ITEMS, Picks, count_of, first, gather, members};
use crate::error::{Result, bail};
use crate::io::show::{counted, grouped};

/// A guarantee that can be kept and is within the limits, and the items that are on every ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WheelTerms {
    guarantee: Guarantee,
    keys: Picks,
}

impl WheelTerms {
    /// `keys` are different items.
    pub(crate) fn new(guarantee: Guarantee, keys: &[usize]) -> Result<Self> {
        let Guarantee { items, size, matched, drawn } = guarantee;
        let all = counted(items, "item");
        if items > MOST_ITEMS {
            bail!("a wheel has a limit of {MOST_ITEMS} items, not {}: use fewer", grouped(items));
        } else if size == 0 || size > items {
            bail!("there is no ticket of {size} from {all}: give a size from 1 to {items}");
        } else if matched == 0 {
            bail!("any ticket matches 0 items: ask for a match of at least 1");
        } else if matched > size {
            bail!("a ticket of {size} cannot match {matched}: ask for a match of {size} or fewer");
        } else if matched > drawn {
            bail!("{matched} cannot match if only {drawn} are drawn: match fewer, or draw more");
        } else if drawn > items {
            bail!("{drawn} cannot be drawn from {all}: draw {items} or fewer");
        } else if guarantee.draws() > MOST_DRAWS {
            bail!(
                "{drawn} of {all} can be drawn in {} ways, and the limit is {}: {}",
                grouped(guarantee.draws()),
                grouped(MOST_DRAWS),
                what_would_fit(guarantee)
            );
        }
        let terms = Self { guarantee, keys: gather(keys.iter().copied()) };
        let keys = counted(keys.len(), "key");
        let Some(room) = size.checked_sub(count_of(terms.keys)) else {
            bail!("a ticket of {size} has no room for {keys}: use fewer");
        };
        if terms.without_keys().matched > room {
            bail!(
                "the keys may not be drawn, and beside {keys} a ticket has room for only {room} more: \
                 use fewer keys, or ask for a lower match"
            );
        }
        Ok(terms)
    }

    /// A part of a recipe may be one that nobody could ask for.
    #[cfg(test)]
    pub(super) fn unchecked(guarantee: Guarantee) -> Self {
        Self { guarantee, keys: 0 }
    }

    pub(crate) fn guarantee(self) -> Guarantee {
        self.guarantee
    }

    pub(crate) fn keys(self) -> Picks {
        self.keys
    }

    /// No wheel on these terms has fewer tickets.
    pub(crate) fn lower_bound(self) -> usize {
        self.without_keys().lower_bound()
    }

    /// What the other items must guarantee. The hardest draws are those with the fewest keys.
    pub(super) fn without_keys(self) -> Guarantee {
        let (Guarantee { items, size, matched, drawn }, keys) =
            (self.guarantee, count_of(self.keys));
        let sure = drawn.saturating_sub(items - keys);
        Guarantee {
            items: items - keys,
            size: size - keys,
            matched: matched.saturating_sub(sure),
            drawn: drawn - sure,
        }
    }

    /// Turns tickets for [`Self::without_keys`] into whole ones.
    pub(super) fn with_keys(self, tickets: &[Picks]) -> Vec<Picks> {
        let others = members(first(self.guarantee.items) & !self.keys).collect_vec();
        let whole = |&ticket: &Picks| self.keys | gather(members(ticket).map(|at| others[at]));
        tickets.iter().map(whole).collect()
    }
}

/// Says how many items, or how many drawn, would be within the limit on draws.
fn what_would_fit(too_large: Guarantee) -> String {
    let fits = |smaller: Guarantee| smaller.draws() <= MOST_DRAWS;
    let items = (0..too_large.items).rfind(|&items| fits(Guarantee { items, ..too_large }));
    let drawn = (0..too_large.drawn).rfind(|&drawn| fits(Guarantee { drawn, ..too_large }));
    format!("{} items would fit, or {} drawn", items.unwrap_or(0), drawn.unwrap_or(0))
}
