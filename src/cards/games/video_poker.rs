//! Video poker: five cards, one draw, and a pay table.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::game::{Game, GameRef, Info, Switch};
use crate::cards::advice::{Advice, Choice, Detail};
use crate::cards::machine::{CENTS, Machine, PayTable};
use crate::cards::{Card, CardSet, Hand, Score};
use crate::io::ratio::Mean;
use crate::io::show::counted;

/// The usual table is read only when it is first needed.
#[derive(Default)]
pub(super) struct VideoPoker(OnceLock<Arc<PayTable>>);

impl VideoPoker {
    fn table(&self) -> &Arc<PayTable> {
        self.0.get_or_init(|| Arc::new(Machine::default().table()))
    }
}

impl Game for VideoPoker {
    fn info(&self) -> &Info {
        &Info {
            name: "video-poker",
            about: "What to hold, and what a machine returns",
            ..Info::PLAIN
        }
    }

    fn title(&self) -> Cow<'_, str> {
        self.table().name().into()
    }

    fn results(&self) -> usize {
        self.table().results()
    }

    fn result_name(&self, result: usize) -> Cow<'static, str> {
        self.table().result_name(result).into()
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        self.table().phrases(score)
    }

    #[inline]
    fn score(&self, cards: CardSet, _: CardSet) -> Score {
        self.table().score(cards)
    }

    fn pays(&self) -> Option<&Arc<PayTable>> {
        Some(self.table())
    }

    fn with_options(&self, _: &[&Switch], table: Option<Arc<PayTable>>) -> Option<GameRef> {
        Some(Arc::new(Self(table?.into())))
    }

    fn advice(&self) -> Option<Advice> {
        let meaning = "expected return for each coin bet, over every draw";
        let meaning = format!("{meaning}; {}", self.table().proviso());
        Some(Advice { hand_size: 5, question: "what to hold", meaning })
    }

    fn choices(&self, hand: &Hand) -> Vec<Choice> {
        let (table, stock) = (self.table(), hand.set().others());
        let hold = |kept: Vec<Card>| {
            let mut ends = vec![0; table.results()];
            CardSet::from_iter(&kept).each_draw(&stock, 5 - kept.len(), &mut |cards| {
                ends[table.score(cards).result()] += 1;
            });
            let total: u64 = ends.iter().enumerate().map(|(end, n)| table.cents(end) * n).sum();
            let draws: u64 = ends.iter().sum();
            let worth = Mean { total: total as i64, outcomes: draws * CENTS };
            let details =
                vec![("keep", Detail::Cards(kept.clone())), ("expected", Detail::Mean(worth, 2))];
            let chart = (self as &dyn Game).chart(&ends, None);
            let outlook = (format!("This hold's {}", counted(draws, "draw")), Some(chart));
            Choice { worth, kept, details, outlook }
        };
        (0..=5).rev().flat_map(|size| hand.iter().copied().combinations(size)).map(hold).collect()
    }
}
