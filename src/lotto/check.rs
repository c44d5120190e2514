//! What some tickets cost and won, on one draw or on many.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rayon::prelude::*;
use rust_decimal::Decimal;

use super::game::{Game, Worth};
use super::system::{self, Outcome};
use crate::error::{Result, bail};
use crate::io::show::grouped;
use crate::lock::locked;
use crate::progress::Progress;
use crate::read::draws::LottoDraw;
use crate::read::lotto::{Entry, Extra, Slip};

/// With more, the totals could pass what can be added exactly.
const MOST_PLAYS: u128 = 1_000_000_000_000_000;
/// An entry's matches in one draw fit in a byte: this for each extra ball, and 1 for each other.
const PER_EXTRA: u8 = 32;
const CODES: usize = 4 * PER_EXTRA as usize;

pub(crate) struct Win<'a> {
    pub(crate) entry: &'a Entry,
    pub(crate) ticket: Slip,
    /// None if there is no draw, and this is merely one of the tickets.
    pub(crate) won: Option<(LottoDraw, usize, Worth)>,
}

/// Some tickets of one entry, each kind with its draw and the rows up to its end.
type Stretches = Vec<(u64, Option<usize>, Outcome)>;

/// The rows are the tickets that win, or with no draw all the tickets.
pub(crate) struct Check {
    pub(crate) game: Arc<Game>,
    entries: Arc<Vec<Entry>>,
    pub(crate) draws: Arc<Vec<LottoDraw>>,
    /// For each entry, the rows up to its end.
    ends: Vec<u64>,
    pub(crate) tickets: u64,
    /// The width of the longest name that an entry has.
    pub(crate) widest_name: usize,
    /// How many wins each tier has.
    pub(crate) by_tier: Vec<u64>,
    /// What is sure to be paid, and the wins that may bring more.
    pub(crate) paid: Decimal,
    pub(crate) unsure: u64,
    /// The entry whose rows were last asked for.
    latest: Mutex<(usize, Stretches)>,
}

/// The wins of each tier, by the multiplier of their ticket.
type Tally = HashMap<(usize, Option<u32>), u64>;

impl Check {
    pub(super) fn new(
        game: Arc<Game>,
        entries: Arc<Vec<Entry>>,
        draws: Arc<Vec<LottoDraw>>,
        progress: &Progress,
    ) -> Result<Self> {
        let sizes = entries.iter().map(|entry| game.tickets_in(entry.slip)).collect_vec();
        let tickets: u128 = sizes.iter().map(|&size| u128::from(size)).sum();
        if tickets * draws.len().max(1) as u128 > MOST_PLAYS {
            bail!(
                "{} tickets on each of the draws are over the limit of 10^15 in all: check fewer",
                grouped(tickets)
            );
        }
        progress.start_stage(Some("checking the tickets"), entries.len() as u64);
        let (marks, mut rows, mut tally) = (marks(&game, &draws), Vec::new(), Tally::new());
        let parts: Vec<_> = entries
            .par_chunks(1024)
            .map(|part| count(&game, part, (&draws, &marks), progress))
            .collect::<Result<_>>()?;
        for (wins, own) in parts {
            rows.extend(wins);
            own.into_iter().for_each(|(key, wins)| *tally.entry(key).or_default() += wins);
        }
        let rows = if draws.is_empty() { sizes } else { rows };
        let ends = rows
            .iter()
            .scan(0, |end, rows| Some(*end + rows).inspect(|next| *end = *next))
            .collect();
        let (mut by_tier, mut paid, mut unsure) = (vec![0; game.tiers.len()], Decimal::ZERO, 0);
        for ((tier, times), wins) in tally {
            let worth = game.worth(game.tiers[tier].prize, times);
            by_tier[tier] += wins;
            unsure += if let Worth::Exactly(_) = worth { 0 } else { wins };
            if let Worth::Exactly(prize) | Worth::AtLeast(prize) = worth {
                paid += prize * Decimal::from(wins);
            }
        }
        let (tickets, paid, latest) =
            (tickets as u64, paid.normalize(), Mutex::new((usize::MAX, Vec::new())));
        let widest_name = entries.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
        Ok(Self { widest_name, game, entries, draws, ends, tickets, by_tier, paid, unsure, latest })
    }

    pub(crate) fn len(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub(crate) fn has_system_entries(&self) -> bool {
        self.tickets > self.entries.len() as u64
    }

    /// Of every ticket on every draw.
    pub(crate) fn cost(&self) -> Option<Decimal> {
        self.game.cost(self.tickets * self.draws.len().max(1) as u64)
    }

    /// The name of each tier that has wins, with how many.
    pub(crate) fn wins_by_tier(&self) -> impl Iterator<Item = (&str, u64)> {
        let names = self.game.tiers.iter().map(|tier| &*tier.name);
        names.zip(self.by_tier.iter().copied()).filter(|tier| tier.1 > 0)
    }

    /// The rows go entry by entry, and within each draw by draw.
    pub(crate) fn row(&self, rank: u64) -> Win<'_> {
        let at = self.ends.partition_point(|&end| end <= rank);
        let (entry @ &Entry { slip, times, .. }, drums) = (&self.entries[at], self.game.drums);
        let (latest, stretches) = &mut *locked(&self.latest);
        if std::mem::replace(latest, at) != at {
            let on = |(at, draw): (usize, &LottoDraw)| {
                system::outcomes(drums, slip, draw.slip).map(move |it| (Some(at), it))
            };
            let wins = self
                .draws
                .iter()
                .enumerate()
                .flat_map(on)
                .filter(|it| self.game.tier(it.1.right).is_some());
            let all = self.draws.is_empty().then(|| (None, system::whole(drums, slip)));
            let mut end = at.checked_sub(1).map_or(0, |before| self.ends[before]);
            let stretch = |(draw, outcome): (_, Outcome)| {
                end += outcome.tickets();
                (end, draw, outcome)
            };
            *stretches = wins.chain(all).map(stretch).collect();
        }
        let (end, draw, outcome) = stretches[stretches.partition_point(|it| it.0 <= rank)];
        let won = draw.zip(self.game.tier(outcome.right));
        let worth = |tier: usize| self.game.worth(self.game.tiers[tier].prize, times);
        let won = won.map(|(draw, tier)| (self.draws[draw], tier, worth(tier)));
        Win { entry, ticket: outcome.ticket(outcome.tickets() - (end - rank)), won }
    }
}

/// For each main ball and for each extra one, what it adds to an entry's code in each draw.
fn marks(game: &Game, draws: &[LottoDraw]) -> [Vec<Vec<u8>>; 2] {
    let mut marks = [(); 2].map(|()| vec![vec![0; draws.len()]; 100]);
    let extras = usize::from(!matches!(game.drums.extra, Extra::Bonus(_)));
    for (at, draw) in draws.iter().enumerate() {
        draw.slip.main.iter().for_each(|ball| marks[0][ball][at] = 1);
        draw.slip.extra.iter().for_each(|ball| marks[extras][ball][at] = PER_EXTRA);
    }
    marks
}

/// Each entry's wins, and the tally of them all. Adding whole arrays of bytes lets the processor try an
/// entry on many draws at once.
fn count(
    game: &Game,
    entries: &[Entry],
    (draws, marks): (&[LottoDraw], &[Vec<Vec<u8>>; 2]),
    progress: &Progress,
) -> Result<(Vec<u64>, Tally)> {
    let (mut rows, mut tally, mut codes) = (Vec::new(), Tally::new(), vec![0u8; draws.len()]);
    // Entries of one size with one code win alike.
    let mut known = HashMap::new();
    for &Entry { slip, times, .. } in entries {
        codes.fill(0);
        for own in slip
            .main
            .iter()
            .map(|ball| &marks[0][ball])
            .chain(slip.extra.iter().map(|ball| &marks[1][ball]))
        {
            codes.iter_mut().zip(own).for_each(|(code, mark)| *code += mark);
        }
        // Several counts for each code keep equal codes in a row from waiting on each other.
        let mut counts = [[0u32; 4]; CODES];
        codes
            .iter()
            .enumerate()
            .for_each(|(at, &code)| counts[usize::from(code) % CODES][at % 4] += 1);
        let mut all = 0;
        for (code, count) in
            (0u8..).zip(counts.map(|it| it.iter().sum::<u32>())).filter(|it| it.1 > 0)
        {
            let wins: &Vec<_> =
                known.entry((slip.main.len(), slip.extra.len(), code)).or_insert_with(|| {
                    let draw = codes
                        .iter()
                        .position(|&it| it == code)
                        .map(|at| draws[at].slip)
                        .unwrap_or_default();
                    let outcomes = system::outcomes(game.drums, slip, draw);
                    outcomes.filter_map(|it| Some((game.tier(it.right)?, it.tickets()))).collect()
                });
            for &(tier, tickets) in wins {
                *tally.entry((tier, times)).or_default() += tickets * u64::from(count);
                all += tickets * u64::from(count);
            }
        }
        rows.push(all);
        progress.check()?;
    }
    progress.advance(entries.len() as u64).map(|()| (rows, tally))
}
