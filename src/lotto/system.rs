//! The tickets of a system entry, which is some numbers that stand for every ticket among them.
//!
//! A draw divides the numbers into those that are right and the others. The tickets with 3 of 5 right
//! are then every way to take 3 of the one kind and 2 of the other, so they are counted without being
//! listed. A game's odds are the same count for the entry that has every ball.

use itertools::iproduct;
use num_traits::ToPrimitive;

use crate::generate::{Combinations, Generator, binomial};
use crate::read::lotto::{Balls, Drums, Slip};

/// How many main balls are right, and how many extra ones. Of several bonus balls only one counts.
pub(super) type Match = (usize, usize);

/// The tickets that take so many balls from each of some sets. The last two sets have the extra balls.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) right: Match,
    parts: [(Balls, usize); 5],
}

fn ways((balls, take): (Balls, usize)) -> u64 {
    match balls.len() {
        len if take == 0 || take == len => 1,
        len => binomial(len, take).to_u64().unwrap_or(u64::MAX),
    }
}

impl Outcome {
    pub(super) fn tickets(&self) -> u64 {
        self.parts.into_iter().map(ways).product()
    }

    /// `rank` is below [`Self::tickets`].
    pub(super) fn ticket(&self, mut rank: u64) -> Slip {
        let mut slip = Slip::default();
        for (at, &part @ (balls, take)) in self.parts.iter().enumerate().rev() {
            let (mut all, own) = (Combinations::new(balls.len(), take), rank % ways(part));
            let taken =
                all.seek(&own.into()).into_iter().flatten().filter_map(|&at| balls.iter().nth(at));
            if at < 3 { &mut slip.main } else { &mut slip.extra }.0 |= taken.collect::<Balls>().0;
            rank /= ways(part);
        }
        slip
    }
}

pub(super) fn every_ball(drums: Drums) -> Slip {
    Slip {
        main: drums.main.all(),
        extra: drums.own_extras().map(|pool| pool.all()).unwrap_or_default(),
    }
}

/// Every draw gives the same odds.
pub(super) fn some_draw(drums: Drums) -> Slip {
    let extra = drums.drawn_extras().map(|pool| (pool.high + 1 - pool.pick..=pool.high).collect());
    Slip {
        main: drums.main.all().iter().take(drums.main.pick).collect(),
        extra: extra.unwrap_or_default(),
    }
}

/// All the tickets of an entry.
pub(super) fn whole(drums: Drums, entry: Slip) -> Outcome {
    let (none, extras) = ((Balls::default(), 0), drums.extras_on_a_ticket());
    Outcome {
        right: (0, 0),
        parts: [none, none, (entry.main, drums.main.pick), none, (entry.extra, extras)],
    }
}

/// The tickets of an entry by how many they have right, the best first.
pub(super) fn outcomes(drums: Drums, entry: Slip, draw: Slip) -> impl Iterator<Item = Outcome> {
    let (pick, extras) = (drums.main.pick, drums.extras_on_a_ticket());
    let bonus = drums.bonuses(entry, draw);
    let (hit, extra_hit) = (entry.main.and(draw.main), entry.extra.and(draw.extra));
    let takes =
        iproduct!((0..=hit.len()).rev(), (0..=bonus.len()).rev(), (0..=extra_hit.len()).rev());
    takes.filter_map(move |(main, bonuses, extra)| {
        let parts = [
            (hit, main),
            (bonus, bonuses),
            (entry.main.without(hit).without(bonus), pick.checked_sub(main + bonuses)?),
            (extra_hit, extra),
            (entry.extra.without(extra_hit), extras - extra),
        ];
        let right = (main, extra + bonuses.min(1));
        parts.iter().all(|part| part.1 <= part.0.len()).then_some(Outcome { right, parts })
    })
}
