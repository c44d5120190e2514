//! Which balls a game draws, as in `5/69+1/26`, and a choice of them.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::error::{Error, Result, bail, fault};
use crate::generate::{binomial, members};
use crate::io::show::{counted, quoted};
use crate::named::stored_as_text;

pub(super) const HIGHEST: u32 = 99;
const MOST_PICKED: usize = 20;
const MOST_EXTRAS: usize = 3;
const MOST_TICKETS: u64 = 1_000_000_000_000_000;

/// Bit `n` stands for the ball with the number `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Balls(pub(crate) u128);

impl Balls {
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn has(self, ball: usize) -> bool {
        self.0 >> ball & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        members(self.0)
    }

    pub(crate) fn and(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl FromIterator<usize> for Balls {
    fn from_iter<I: IntoIterator<Item = usize>>(balls: I) -> Self {
        Self(balls.into_iter().fold(0, |bits, ball| bits | 1 << ball))
    }
}

/// The main balls and the extra ones of a ticket or a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Slip {
    pub(crate) main: Balls,
    pub(crate) extra: Balls,
}

impl Slip {
    /// `3 17 22 41 60 + 9`, with a star after each ball that is among `right`, and a B after each
    /// main one that is among `bonus`.
    pub(crate) fn marked(self, right: Self, bonus: Balls) -> String {
        let each = |balls: Balls, right: Balls| {
            balls.iter().map(move |ball| match (right.has(ball), bonus.has(ball)) {
                (true, _) => format!("{ball}*"),
                (_, true) => format!("{ball}B"),
                _ => ball.to_string(),
            })
        };
        let plus = (self.extra.len() > 0).then(|| "+".to_owned());
        each(self.main, right.main).chain(plus).chain(each(self.extra, right.extra)).join(" ")
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.marked(Self::default(), Balls::default()))
    }
}

/// So many balls of those from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pool {
    pub(crate) pick: usize,
    pub(crate) low: usize,
    pub(crate) high: usize,
}

impl Pool {
    pub(crate) fn all(self) -> Balls {
        (self.low..=self.high).collect()
    }

    /// `noun` names one of its balls in an error.
    pub(crate) fn balls(self, numbers: &[u32], noun: &str) -> Result<Balls> {
        let Self { low, high, .. } = self;
        if let Some(beyond) = numbers.iter().find(|&&it| !(low..=high).contains(&(it as usize))) {
            bail!("there is no {noun} {beyond}, as they run from {low} to {high}: correct it");
        } else if let Some(twice) = numbers.iter().duplicates().next() {
            bail!("the {noun} {twice} is there twice: correct one");
        }
        Ok(numbers.iter().map(|&ball| ball as usize).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extra {
    None,
    /// From a drum of their own. A ticket has its own choice of them.
    Pool(Pool),
    /// So many more from the main drum. A ticket's main numbers may match them.
    Bonus(usize),
}

/// The balls of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drums {
    pub(crate) main: Pool,
    pub(crate) extra: Extra,
}

impl Drums {
    /// The extra balls that a ticket chooses from.
    pub(crate) fn own_extras(self) -> Option<Pool> {
        if let Extra::Pool(pool) = self.extra { Some(pool) } else { None }
    }

    /// The extra balls that a draw has.
    pub(crate) fn drawn_extras(self) -> Option<Pool> {
        match self.extra {
            Extra::Bonus(pick) => Some(Pool { pick, ..self.main }),
            _ => self.own_extras(),
        }
    }

    /// How many extra balls a ticket has.
    pub(crate) fn extras_on_a_ticket(self) -> usize {
        self.own_extras().map_or(0, |pool| pool.pick)
    }

    /// How many extra balls a draw has.
    pub(crate) fn extras_in_a_draw(self) -> usize {
        self.drawn_extras().map_or(0, |pool| pool.pick)
    }

    /// The main balls of `ticket` that are bonus balls in `draw`.
    pub(crate) fn bonuses(self, ticket: Slip, draw: Slip) -> Balls {
        if let Extra::Bonus(_) = self.extra {
            ticket.main.and(draw.extra)
        } else {
            Balls::default()
        }
    }

    /// A whole draw of these numbers.
    pub(crate) fn draw(self, main: &[u32], extra: &[u32]) -> Result<Slip> {
        let (pool, extras) = (self.drawn_extras(), self.extras_in_a_draw());
        if (main.len(), extra.len()) != (self.main.pick, extras) {
            if main.len() == self.main.pick && extras == 0 {
                bail!(
                    "a draw of {self} has no extra ball: remove it, or choose a game such as {self}+bonus"
                );
            }
            let plus =
                if extras > 0 { format!(", and {extras} more after a +") } else { String::new() };
            bail!(
                "a draw of {self} has {}{plus}: give them all",
                counted(self.main.pick, "number")
            );
        } else if let Extra::Bonus(_) = self.extra {
            self.main.balls(&[main, extra].concat(), "ball")?;
        }
        let extra = pool.map(|pool| pool.balls(extra, "extra ball")).transpose()?;
        Ok(Slip { main: self.main.balls(main, "ball")?, extra: extra.unwrap_or_default() })
    }
}

fn pool_in(text: &str) -> Option<Pool> {
    let (pick, balls) = text.split_once('/').or(text.split_once("of"))?;
    let (low, high) = balls.split_once('-').unwrap_or(("1", balls));
    let [pick, low, high] =
        [pick, low, high].map(|number| number.parse::<u16>().ok().map(usize::from));
    Some(Pool { pick: pick?, low: low?, high: high? })
}

impl FromStr for Drums {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_lowercase().replace(' ', "");
        let (main, rest) = plain.split_once('+').map_or((&*plain, None), |it| (it.0, Some(it.1)));
        let extra = |rest: &str| match rest.strip_suffix("bonus") {
            Some("") => Some(Extra::Bonus(1)),
            Some(count) => count.parse::<u8>().ok().map(|count| Extra::Bonus(count.into())),
            None => pool_in(rest).map(Extra::Pool),
        };
        let drums = pool_in(main).zip(rest.map_or(Some(Extra::None), extra));
        let (main, extra) = drums.ok_or_else(|| {
            fault!("{} does not give balls: write 6/49, 5/69+1/26 or 6/49+bonus", quoted(text))
        })?;
        let drums = Self { main, extra };
        let bonuses = if let Extra::Bonus(count) = extra { count } else { 0 };
        for (pool, most, more) in [(main, MOST_PICKED, bonuses)]
            .into_iter()
            .chain(drums.drawn_extras().map(|it| (it, MOST_EXTRAS, 0)))
        {
            if pool.high > HIGHEST as usize {
                bail!("a game's balls go up to {HIGHEST} at most, not {}", pool.high);
            } else if !(1..=most).contains(&pool.pick) {
                bail!(
                    "a game draws from 1 to {MOST_PICKED} balls, and up to {MOST_EXTRAS} extra ones: {} is beyond that",
                    pool.pick
                );
            } else if pool.low + pool.pick + more > pool.high {
                bail!(
                    "{} has too few balls to draw from: the number drawn comes first, as in 6/49",
                    quoted(text)
                );
            }
        }
        let tickets = [main]
            .into_iter()
            .chain(drums.own_extras())
            .map(|it| binomial(it.all().len(), it.pick));
        if tickets.product::<crate::generate::BigUint>() > MOST_TICKETS.into() {
            bail!("{drums} has more than the limit of 10^15 tickets: list them with choose");
        }
        Ok(drums)
    }
}

impl fmt::Display for Drums {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pool = |Pool { pick, low, high }| {
            if low == 1 { format!("{pick}/{high}") } else { format!("{pick}/{low}-{high}") }
        };
        match self.extra {
            Extra::None => write!(f, "{}", pool(self.main)),
            Extra::Pool(extra) => write!(f, "{}+{}", pool(self.main), pool(extra)),
            Extra::Bonus(1) => write!(f, "{}+bonus", pool(self.main)),
            Extra::Bonus(count) => write!(f, "{}+{count}bonus", pool(self.main)),
        }
    }
}

stored_as_text!(Drums);
