//! What no command shows by itself: the chart, and the ways round a table that is too large.

use std::sync::Arc;

use itertools::Itertools;

use super::dealing::by_trial;
use super::search::ItemSearch;
use super::{Figures, ItemRule, ItemSet, ItemsSpec};
use crate::generate::{Generator, Rule, Sieve, Sifted};
use crate::items::ItemWord;
use crate::progress::Progress;
use crate::random::Seed;
use crate::resolver::{Cache, Cost, Resolver};
use crate::rule::{Test, Verb};
use crate::source::{Sample, Stream};

fn searched(sieve: Sieve) -> Arc<ItemSearch> {
    let problem = sieve.checked().unwrap();
    let Sifted::Uncounted(search) = problem.sift(0, &Progress::default()).unwrap() else {
        panic!()
    };
    Arc::new(ItemSearch::new(sieve, problem, search, false))
}

#[test]
fn a_sample_by_trial_is_uniform_and_has_no_row_twice() {
    let sieve = Sieve::arrange(&[1; 4], 4..=4).keep(Rule::fixed(0, 0..4)).keep(Rule::at(0, [2, 3]));
    let (rows, progress) =
        (sieve.generator().unwrap().into_iter().collect_vec(), &Progress::default());
    let search = searched(sieve);
    let draw = |rows, seed| search.sample(rows, Seed(seed), progress).unwrap();
    assert_eq!(draw(6, 1).unwrap().into_iter().sorted().collect_vec(), rows);
    assert_eq!(draw(7, 1), None);
    let times = (0..1200).flat_map(|seed| draw(1, seed).unwrap()).counts();
    assert!(rows.iter().all(|row| (160..240).contains(&times[row])), "{times:?}");
}

#[test]
fn a_search_opens_on_its_first_rows_and_can_be_cancelled() {
    let sieve =
        Sieve::arrange(&[1; 40], 40..=40).keep(Rule::fixed(0, 0..40)).keep(Rule::at(39, [0]));
    let (search, progress) = (searched(sieve), Progress::default());
    let rows = search.more(&[], 1000, false, &progress).unwrap().rows;
    assert!(rows.len() == 1000 && rows.is_sorted() && rows.iter().all_unique());
    assert!(
        rows.iter().all(|row| row[39] == 0 && row.iter().zip(0..).all(|(&item, at)| item != at))
    );
    progress.cancel();
    assert!(search.finish(&progress).map(Generator::len).is_err());
}

/// A deck can have too many states for a table, and is then dealt until a draw passes.
#[test]
fn draws_by_trial_pass_the_rules_as_often_as_real_ones() {
    let rule = ItemRule::new(Verb::Drop, Test::typed(ItemWord::Count, "2:c"));
    let plain = ItemsSpec::choose(2, ItemSet::Chars("abc".into()));
    let spec = ItemsSpec { copies: vec![1, 2, 3], rules: vec![rule], ..plain };
    let (cache, progress) = (Cache::default(), Progress::default());
    let resolver = Resolver::new(&cache, Cost::Long, &progress);
    let sample = Sample { rows: 2400, seed: Seed(1) };
    let mut dealt = by_trial(&spec.prepare(&resolver).unwrap(), sample, &resolver).unwrap();
    let times = std::iter::from_fn(|| Some(dealt.next()?.to_vec())).counts();
    let ways = [([0, 1], 2), ([0, 2], 3), ([1, 1], 1), ([1, 2], 6)];
    assert_eq!(times.len(), ways.len());
    assert!(ways.iter().all(|(row, ways)| times[&row[..]].abs_diff(ways * 200) < 70), "{times:?}");
}

#[test]
fn the_chart_of_two_dice_peaks_at_seven() {
    let spec = ItemsSpec { repeat: true, ..ItemsSpec::choose(2, ItemSet::Range("1-6".into())) };
    let (cache, progress) = (Cache::default(), Progress::default());
    let resolver = Resolver::new(&cache, Cost::Long, &progress);
    let figures = Figures::new(&spec.prepare(&resolver).unwrap(), 21u32.into(), &resolver).unwrap();
    assert_eq!(figures.chart.unwrap().bars, [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
}
