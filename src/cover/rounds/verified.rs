//! Rounds whose rules have been checked, and whose meetings have been counted anew. No other kind
//! leaves this module.

use std::sync::Arc;

use itertools::Itertools;

use super::board::{FREE, Round};
use super::terms::RoundsTerms;
use crate::cover::search::{Cost, Found};
use crate::cover::worker::Worker;
use crate::error::Result;
use crate::generate::{groups_in, row_of_groups};
use crate::io::show::{counted, grouped};
use crate::progress::Progress;
use crate::random::Random;

pub(crate) struct Rounds {
    terms: Arc<RoundsTerms>,
    /// Those that have been played come first.
    rows: Vec<Vec<usize>>,
    /// How often each ordered pair shares a group.
    met: Vec<u16>,
    cost: Cost,
    /// The meetings after a pair's first, apart from those that a rule asks for.
    pub(crate) repeats: usize,
    /// The pairs that never meet.
    pub(crate) strangers: usize,
    /// No so many rounds have fewer repeats.
    pub(crate) fewest_repeats: usize,
    /// No more rounds can be had without a new repeat.
    pub(crate) most_rounds: usize,
}

impl Rounds {
    pub(super) fn verified(
        terms: Arc<RoundsTerms>,
        new: Vec<Round>,
        progress: &Progress,
    ) -> Result<Option<Arc<dyn Found>>> {
        let (people, played, added) = (terms.people(), terms.played.rounds.len(), new.len());
        let rows =
            terms.played_rows().chain(new.iter().map(|round| terms.row(round))).collect_vec();
        let mut splits = terms.problem.search(0, progress)?;
        let is_everyone = |round: &Round| round.iter().copied().sorted_unstable().eq(0..people);
        if !new.iter().all(is_everyone) || !rows[played..].iter().all(|row| splits.has(row)) {
            return Ok(None);
        }
        let (mut met, mut repeats) = (vec![0; people * people], [0, 0]);
        for (at, row) in rows.iter().enumerate() {
            for [a, b] in
                groups_in(row).flat_map(|group| group.iter().copied().array_combinations())
            {
                let is_repeat = met[a * people + b] > 0 && terms.pairs.met[a * people + b] != FREE;
                repeats[usize::from(at >= played)] += usize::from(is_repeat);
                met[a * people + b] += 1;
                met[b * people + a] += 1;
            }
            progress.check()?;
        }
        if terms.wanted.map_or(repeats[1] > 0, |wanted| wanted != added) {
            return Ok(None);
        }
        let board = terms.board(new, &mut Worker::new(Random::new(0), progress))?;
        let cost = terms.cost(added, board.score);
        Ok(Some(Arc::new(Self {
            strangers: (met.iter().filter(|&&times| times == 0).count() - people) / 2,
            fewest_repeats: repeats[0] + terms.bounds.repeats(added),
            most_rounds: played + terms.most_rounds(),
            repeats: repeats[0] + repeats[1],
            terms,
            rows,
            met,
            cost,
        })))
    }

    pub(crate) fn people(&self) -> usize {
        self.terms.people()
    }

    pub(crate) fn played(&self) -> usize {
        self.terms.played.rounds.len()
    }

    /// Whether as many rounds were asked for as have no repeat.
    pub(crate) fn is_max(&self) -> bool {
        self.terms.wanted.is_none()
    }

    pub(crate) fn times_met(&self, a: usize, b: usize) -> usize {
        self.met[a * self.people() + b].into()
    }

    /// Whether a rule keeps them together.
    pub(crate) fn are_partners(&self, a: usize, b: usize) -> bool {
        self.terms.pairs.met[a.min(b) * self.people() + a.max(b)] == FREE
    }

    /// Everyone's name, and then the names of those who played and have gone.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.terms.items.names.iter().chain(self.terms.played.gone.iter().map(String::as_str))
    }

    /// The groups of a round, with those who have since gone.
    pub(crate) fn groups(&self, at: usize) -> Vec<Vec<usize>> {
        let played = self.terms.played.rounds.get(at).map(row_of_groups);
        groups_in(played.as_ref().unwrap_or(&self.rows[at])).map(Vec::from).collect()
    }

    /// Whether the people meet in pairs, and one is left over.
    pub(crate) fn has_byes(&self) -> bool {
        self.terms.seats.largest() == 2 && self.terms.seats.alone() > 0
    }
}

impl Found for Rounds {
    fn len(&self) -> usize {
        self.rows.len()
    }

    fn row(&self, at: usize) -> Vec<usize> {
        self.rows[at].clone()
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn is_optimal(&self) -> bool {
        if self.is_max() {
            self.len() >= self.most_rounds
        } else {
            self.repeats <= self.fewest_repeats
        }
    }

    fn size(&self) -> String {
        let repeats =
            if self.repeats == 0 { "no repeat".into() } else { counted(self.repeats, "repeat") };
        format!("{} with {repeats}", counted(self.len(), "round"))
    }

    fn describe(&self) -> String {
        let played = match self.played() {
            0 => String::new(),
            played => {
                format!("{} played and {} new: ", grouped(played), grouped(self.len() - played))
            }
        };
        let strangers = match self.strangers {
            0 => "everyone meets".to_owned(),
            1 => "1 pair never meets".to_owned(),
            pairs => format!("{} pairs never meet", grouped(pairs)),
        };
        let bound = match (self.is_max(), self.is_optimal()) {
            (true, true) => "; no more rounds are possible without a repeat".to_owned(),
            (true, false) => format!("; the upper bound is {}", counted(self.most_rounds, "round")),
            (false, true) if self.repeats == 0 || self.played() == self.len() => String::new(),
            (false, true) => "; no fewer repeats are possible".to_owned(),
            (false, false) => {
                format!("; the lower bound is {}", counted(self.fewest_repeats, "repeat"))
            }
        };
        let byes = if self.has_byes() { "; whoever stands alone has a bye" } else { "" };
        format!("{played}{}, and {strangers}{bound}{byes}", self.size())
    }
}
