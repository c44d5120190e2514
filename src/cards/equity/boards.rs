//! The boards that can come, with those that differ only by suit folded into one.
//!
//! A flush needs three cards of its suit on the board, so on any board only one suit can make one.
//! That gives two **views** of a deal. The rank view ignores suits: 6,175 boards stand for all
//! 2,598,960, and give the winners as if there were no flushes. A suit view has only the boards
//! with three or more cards of its suit, and corrects the winners on those. Each hand is scored
//! once for each board, and a matchup only compares rows of those scores.

use std::borrow::Cow;
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::showdown::{BOARD, MOST_PLAYERS, Showdown};
use super::winners::{Packed, Tallies, packed};
use crate::cards::ranks::{self, FEW_WAYS, RankCounts, sets_without};
use crate::cards::{Card, CardSet, Deal};

/// As much of a hand as one view can tell apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    /// The hand's ranks in the view's suit, and the ranks of its other cards.
    suited: usize,
    others: RankCounts,
}

impl Pattern {
    pub(super) fn new(hand: CardSet, suit: Option<usize>) -> Self {
        let suited = suit.map_or(0, |suit| hand.suits()[suit]);
        let others = hand.without(CardSet::in_suit(suited, suit.unwrap_or(0)));
        Self { suited, others: RankCounts::of(others) }
    }
}

/// A score for each board.
type ScoreRow = Vec<Packed>;

/// A row of scores for each two ranks in the hole, made when it is first needed. The rank 13 stands
/// for no card.
struct RowsByRanks(Vec<OnceLock<ScoreRow>>);

impl RowsByRanks {
    fn new() -> Self {
        Self(vec![OnceLock::new(); 14 * 14])
    }

    fn get(&self, [a, b]: [usize; 2], make: impl FnOnce() -> ScoreRow) -> &[Packed] {
        self.0[a.min(b) * 14 + a.max(b)].get_or_init(make)
    }
}

/// For each board, the best score that any two of these cards make.
fn best_row<'a>(cards: CardSet, row: impl Fn([usize; 2]) -> &'a [Packed]) -> Cow<'a, [Packed]> {
    let mut ranks = cards.cards().map(Card::rank);
    if cards.cards().nth(2).is_none() {
        return row([(); 2].map(|()| ranks.next().unwrap_or(13))).into();
    }
    let rows = ranks.array_combinations().map(|two| Cow::from(row(two)));
    let better = |mut best: Cow<'a, [Packed]>, other: Cow<[Packed]>| {
        best.to_mut().iter_mut().zip(&*other).for_each(|(best, &other)| *best = other.max(*best));
        best
    };
    rows.reduce(better).unwrap_or_default()
}

/// A row for each hand, and empty ones for the seats that are left.
fn each_row<'a>(
    hands: &[Pattern],
    row: impl Fn(&Pattern) -> Cow<'a, [Packed]>,
) -> [Cow<'a, [Packed]>; MOST_PLAYERS] {
    std::array::from_fn(|seat| hands.get(seat).map_or(Cow::Borrowed(&[][..]), &row))
}

/// Cards that are drawn without regard to suit: up to five ranks, each with its copies.
struct RankDraw([u8; BOARD]);

/// The ways to draw each number of copies of each rank, at `5 * rank + copies`.
type WaysByRank = [u8; 256];

impl RankDraw {
    /// Every draw of `size` cards from `stock`, and the ranks of each when added to `base`.
    fn all(base: RankCounts, stock: &[usize; 13], size: usize) -> (Vec<Self>, Vec<RankCounts>) {
        let describe = |(all, _): (RankCounts, u32)| {
            let copies = (0..13).map(|rank| (rank, all.copies(rank) - base.copies(rank)));
            let mut places = copies.filter(|rank| rank.1 > 0).map(|(rank, n)| (5 * rank + n) as u8);
            (Self([(); BOARD].map(|()| places.next().unwrap_or(0))), all)
        };
        base.draws(stock, size).into_iter().map(describe).unzip()
    }

    #[inline]
    fn ways(&self, by_rank: &WaysByRank) -> i64 {
        self.0.iter().map(|&place| i64::from(by_rank[usize::from(place)])).product()
    }
}

/// The ways to draw from what the hands leave of `stock`.
fn ways_by_rank(stock: &[usize; 13], hands: &[Pattern]) -> WaysByRank {
    let (mut left, mut ways) = (*stock, [0; 256]);
    for card in hands.iter().flat_map(|hand| hand.others.as_cards().cards()) {
        left[card.rank()] -= 1;
    }
    ways.chunks_exact_mut(5).zip(left).for_each(|(to, left)| to.copy_from_slice(&FEW_WAYS[left]));
    ways
}

/// The view that sees only ranks.
pub(super) struct RankView {
    rules: Showdown,
    stock: [usize; 13],
    drawn: Vec<RankDraw>,
    boards: Vec<RankCounts>,
    places: FxHashMap<RankCounts, u16>,
    rows: RowsByRanks,
}

impl RankView {
    pub(super) fn new(rules: Showdown, deal: &Deal) -> Self {
        let stock = RankCounts::of(deal.board.set().and(deal.dead.set())).left_of(4);
        let (drawn, boards) =
            RankDraw::all(RankCounts::of(deal.board.set()), &stock, BOARD - deal.board.len());
        let places = boards.iter().copied().zip(0..).collect();
        Self { rules, stock, drawn, boards, places, rows: RowsByRanks::new() }
    }

    fn row(&self, two: [usize; 2]) -> &[Packed] {
        let score = |&board| packed(self.rules.unsuited(two, board));
        self.rows.get(two, || self.boards.iter().map(score).collect())
    }

    /// The estimated cost of [`Self::count`], in units of work.
    pub(super) fn work(&self, players: usize) -> f64 {
        200.0 + self.boards.len() as f64 * (3.0 + 0.15 * (players * self.rules.hole()) as f64)
    }

    /// Counts every board for one matchup, as if there were no flushes.
    pub(super) fn count(&self, hands: &[Pattern], tallies: &mut Tallies) {
        let rows = each_row(hands, |hand| best_row(hand.others.as_cards(), |two| self.row(two)));
        let (rows, by_rank) = (rows.each_ref().map(|row| &**row), ways_by_rank(&self.stock, hands));
        tallies.add(&rows, self.drawn.iter().map(|drawn| drawn.ways(&by_rank)));
    }
}

/// The boards that have `size` cards of the suit: each of `drawn` with each of `sets`.
struct Block {
    size: usize,
    /// The board's ranks in the suit.
    sets: Vec<u16>,
    drawn: Vec<RankDraw>,
}

/// The view that sees one suit.
pub(super) struct SuitView<'a> {
    by_ranks: &'a RankView,
    /// What is left of each rank in the other suits.
    stock: [usize; 13],
    /// The blocks with the most cards of the suit come first.
    blocks: Vec<Block>,
    /// Each board's place in the view of ranks.
    places: Vec<u16>,
    /// The scores without flushes for each board, and the flush scores for each set of a block.
    rows: RowsByRanks,
    flushes: RowsByRanks,
}

impl<'a> SuitView<'a> {
    pub(super) fn new(by_ranks: &'a RankView, deal: &Deal, suit: usize) -> Self {
        let board = Pattern::new(deal.board.set(), Some(suit));
        let gone = Pattern::new(deal.board.set().and(deal.dead.set()), Some(suit));
        let (stock, to_come) = (gone.others.left_of(3), BOARD - deal.board.len());
        let (has, mut blocks, mut places) = (ranks::size(board.suited), Vec::new(), Vec::new());
        for more in (3usize.saturating_sub(has)..=to_come).rev() {
            let sets = sets_without(gone.suited, more).into_iter().map(|set| set | board.suited);
            let (drawn, others) = RankDraw::all(board.others, &stock, to_come - more);
            let sets = sets.map(|set| set as u16).collect_vec();
            for others in others {
                places.extend(sets.iter().map(|&set| by_ranks.places[&others.with(set.into())]));
            }
            blocks.push(Block { size: has + more, sets, drawn });
        }
        let (rows, flushes) = (RowsByRanks::new(), RowsByRanks::new());
        Self { by_ranks, stock, blocks, places, rows, flushes }
    }

    /// Frees the rows, which take up to 7 MB.
    pub(super) fn forget_rows(&mut self) {
        self.rows = RowsByRanks::new();
    }

    fn row(&self, two: [usize; 2]) -> &[Packed] {
        self.rows.get(two, || {
            let scores = self.by_ranks.row(two);
            self.places.iter().map(|&place| scores[usize::from(place)]).collect()
        })
    }

    fn flush_row(&self, two: [usize; 2]) -> &[Packed] {
        let hole = (1 << two[0] | 1 << two[1]) % (1 << 13);
        let score = |&set: &u16| packed(self.by_ranks.rules.suited(hole, set.into()));
        self.flushes
            .get(two, || self.blocks.iter().flat_map(|block| &block.sets).map(score).collect())
    }

    /// The blocks on which somebody has a flush.
    fn in_play(&self, hands: &[Pattern]) -> &[Block] {
        let most = hands.iter().map(|hand| ranks::size(hand.suited)).max().unwrap_or(0);
        let needed = self.by_ranks.rules.flush_needs(most);
        &self.blocks[..self.blocks.partition_point(|block| block.size >= needed)]
    }

    /// The estimated cost of [`Self::correct`], in units of work.
    pub(super) fn work(&self, hands: &[Pattern]) -> f64 {
        let players = hands.len() as f64;
        // An Omaha player's scores are the best of six rows, which have to be merged first.
        let merging = (self.by_ranks.rules.hole() - 2) as f64 * 0.2 * players;
        let per_board =
            merging + if hands.len() <= 3 { 0.12 * players * players } else { 0.6 * players };
        let work = |block: &Block| {
            block.drawn.len() as f64 * (15.0 * players + block.sets.len() as f64 * per_board)
        };
        30.0 + self.in_play(hands).iter().map(|block| 150.0 + work(block)).sum::<f64>()
    }

    /// Corrects one matchup's tallies for the boards on which a flush in this suit changes the
    /// winners.
    pub(super) fn correct(&self, hands: &[Pattern], tallies: &mut Tallies) {
        let blocks = self.in_play(hands);
        if blocks.is_empty() {
            return;
        }
        let boards = blocks.iter().map(|block| block.sets.len() * block.drawn.len()).sum();
        let plain = each_row(hands, |hand| {
            best_row(hand.others.with(hand.suited).as_cards(), |two| &self.row(two)[..boards])
        });
        let flushes = each_row(hands, |hand| {
            best_row(CardSet::in_suit(hand.suited, 0), |two| self.flush_row(two))
        });
        let (mut plain, mut flushes) =
            (plain.each_ref().map(|row| &**row), flushes.each_ref().map(|row| &**row));
        let by_rank = ways_by_rank(&self.stock, hands);
        let held = hands.iter().fold(0, |held, hand| held | hand.suited as u16);
        for Block { sets, drawn, .. } in blocks {
            let pass = |rows: &mut [&[Packed]]| {
                rows[..hands.len()].iter_mut().for_each(|row| *row = &row[sets.len()..])
            };
            for drawn in drawn {
                if let ways @ 1.. = drawn.ways(&by_rank) {
                    tallies.shift(&plain, &flushes, sets, held, ways);
                }
                pass(&mut plain);
            }
            pass(&mut flushes);
        }
    }
}
