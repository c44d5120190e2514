//! How often each ball has fallen, beside what chance alone would give.

use itertools::Itertools;

use crate::lottery::charts::Frequency;
use crate::lottery::fairness::{ChiSquared, Fairness};
use crate::read::draws::LottoDraw;
use crate::read::lotto::{Balls, Drums, Pool};

pub(crate) struct BallChart {
    pub(crate) draws: usize,
    /// The main balls, and then the extra ones, whose labels start with a plus.
    pub(crate) rows: Vec<Frequency>,
    pub(crate) fairness: Fairness,
}

impl BallChart {
    pub(super) fn of(drums: Drums, draws: &[LottoDraw]) -> Self {
        let rows_of = |pool: Pool, sign: &str, fallen: fn(&LottoDraw) -> Balls| {
            let row = |ball: usize| Frequency {
                label: format!("{sign}{ball}"),
                in_place: Vec::new(),
                count: draws.iter().filter(|draw| fallen(draw).has(ball)).count(),
                expected: (draws.len() * pool.pick) as f64 / pool.all().len() as f64,
                skip: draws.iter().rev().position(|draw| fallen(draw).has(ball)),
            };
            pool.all().iter().map(row).collect_vec()
        };
        let mut rows = rows_of(drums.main, "", |draw| draw.slip.main);
        let test_of = |rows: &[Frequency], pool: Pool| {
            ChiSquared::of(rows.iter().map(|row| (row.count, row.expected)))
                .without_replacement(pool.pick, rows.len())
        };
        let mut test = test_of(&rows, drums.main);
        if let Some(pool) = drums.drawn_extras() {
            let extras = rows_of(pool, "+", |draw| draw.slip.extra);
            // A bonus ball depends on the main balls, so it is no test of its own.
            if drums.own_extras().is_some() {
                test = test.and(test_of(&extras, pool));
            }
            rows.extend(extras);
        }
        let fairness = Fairness::of(draws.len() * drums.main.pick, test);
        Self { draws: draws.len(), rows, fairness }
    }
}
