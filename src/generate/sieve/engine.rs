//! Chooses the tree that lists a problem's rows, by its rules and the memory that it may take.

use super::boards::{Board, BoardWalk};
use super::derangements::FixedWalk;
use super::direct::DirectWalk;
use super::kinds::Kinds;
use super::problem::{Form, Problem, Unit};
use super::ranks::Ranks;
use super::ruled::Ruled;
use super::search::Search;
use super::splits::SplitWalk;
use super::table::{TableUse, TableWalk, Tables};
use super::teams::TeamWalk;
use crate::error::Result;
use crate::generate::BigUint;
use crate::progress::Progress;

/// The most bytes that a table may take.
pub(crate) const TABLE_BYTES: usize = 256 << 20;
/// A table of this size is quick to build, and stepping through it is faster than using a formula.
const SMALL_TABLE_BYTES: usize = 1 << 20;
/// A search of up to this many steps ends within seconds.
const BEARABLE_STEPS: f64 = 1e8;
/// With up to so many items, a part of a table meets a search in the middle, which then comes to an end.
const MOST_TO_MEET: usize = 44;
/// The size of a table is not guessed for more items than this.
const MOST_WEIGHED: usize = 10_000;
/// A list that its tree cannot count is searched to its end at once, if it has at most so many rows.
const FEW_ROWS: u32 = 20_000;

pub(crate) enum Sifted {
    Counted(Ruled),
    Uncounted(Search),
}

impl Problem {
    /// Whether its sums are so many that a table is not worth starting: for a listing, or else a count.
    pub(super) fn outgrows_a_table(&self, is_for_listing: bool) -> bool {
        let bytes = |sums: [f64; 2]| 16.0 * sums[usize::from(!is_for_listing)];
        self.all_copies() > MOST_TO_MEET
            && self.items() <= MOST_WEIGHED
            && self.sums_in_table().is_some_and(|sums| bytes(sums) > 2.0 * TABLE_BYTES as f64)
    }

    /// If counts by kinds can stand in for a table, the most bytes for which a table is still better.
    /// The table of an arrangement grows the faster, so it is given up sooner.
    pub(super) fn worth_a_table(&self) -> Option<usize> {
        match self.form {
            _ if self.rules.is_empty() || !self.ignores_order() => None,
            Form::Arrange => Some(4 << 20),
            Form::Choose if self.has_groups() => Some(32 << 20),
            _ => None,
        }
    }

    /// A generator that seeks by counting kinds, if a seek needs no more than `budget` bytes.
    pub(super) fn by_kinds(
        &self,
        kinds: Kinds,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Ruled>> {
        let cursor = || Search::new(DirectWalk::new(self, false)).cursor;
        Ok(Ranks::new(kinds, budget, progress)?.map(|ranks| Ruled::by_kinds(cursor(), ranks)))
    }

    /// A generator if its table fits in `budget` bytes, and else a search.
    pub(crate) fn sift(&self, budget: usize, progress: &Progress) -> Result<Sifted> {
        if let Some(small) = self.worth_a_table().filter(|&small| small < budget)
            && let Some(kinds) = Kinds::new(self, Unit::Rows, false)
        {
            let search = self.search(small, progress)?;
            if search.cursor.tree.is_counted() {
                return Ok(Sifted::Counted(Ruled::counted(search.cursor)));
            } else if let Some(ruled) = self.by_kinds(kinds, budget, progress)? {
                return Ok(Sifted::Counted(ruled));
            }
        }
        Ok(match self.search(budget, progress)? {
            search if search.cursor.tree.is_counted() => {
                Sifted::Counted(Ruled::counted(search.cursor))
            }
            search if search.beats_table => Sifted::Counted(search.finish(progress)?),
            // No search would get far into so long a list, so a seek may as well take seconds.
            search
                if budget == TABLE_BYTES
                    && self.form == Form::Arrange
                    && !search.is_short
                    && let Some(kinds) = Kinds::new(self, Unit::Rows, false)
                    && let Some(ruled) = self.by_kinds(kinds, 16 * budget, progress)? =>
            {
                Sifted::Counted(ruled)
            }
            search => Sifted::Uncounted(search),
        })
    }

    /// A search of the best tree that `budget` bytes allow. With none, it is ready at once.
    pub(crate) fn search(&self, budget: usize, progress: &Progress) -> Result<Search> {
        let (board, small) = (Board::new(self), budget.min(SMALL_TABLE_BYTES));
        if self.is_for_teams() || board.as_ref().is_some_and(|board| board.cycles.is_some()) {
            let mut count = if budget > 0 { self.count(small, progress)? } else { None };
            if let Some(looser) = self.without_cycles().filter(|_| count.is_none() && budget > 0) {
                count = looser.count(small, progress)?.filter(|count| *count == BigUint::ZERO);
            }
            let is_few = count.as_ref().is_some_and(|count| *count <= FEW_ROWS.into());
            let search = match self.form {
                _ if count == Some(BigUint::ZERO) => Search::new(DirectWalk::empty()),
                Form::Split(_) => Search::new(TeamWalk::new(self)),
                _ => Search::new(DirectWalk::new(self, false)),
            };
            return Ok(Search { is_short: is_few, beats_table: is_few, len: count, ..search });
        } else if let Form::Split(_) = self.form {
            return Ok(Search::new(SplitWalk::new(self, budget, progress)?));
        } else if budget == TABLE_BYTES && self.outgrows_a_table(true) {
            return Ok(Search::new(DirectWalk::new(self, true)));
        }
        let tables = |budget| Tables::new(self, TableUse::Listing, budget, progress);
        let tables = match FixedWalk::new(self) {
            Some(walk) => {
                let small = walk.counts_to_step().then(|| tables(small));
                match small.transpose()?.flatten().filter(|tables| tables.count().is_some()) {
                    None => return Ok(Search::new(walk)),
                    small => small,
                }
            }
            None if let Some(board) = board.filter(|board| board.fits(budget)) => {
                match tables(small)? {
                    None => return Ok(Search::new(BoardWalk::new(&board, progress)?)),
                    small => small,
                }
            }
            None => tables(budget)?,
        };
        let Some(tables) = tables else { return Ok(Search::new(DirectWalk::new(self, false))) };
        let (is_short, beats_table) = (tables.steps_left <= BEARABLE_STEPS, tables.prefers_search);
        Ok(Search { is_short, beats_table, ..Search::new(TableWalk::new(tables)) })
    }
}
