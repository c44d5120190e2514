//! Odds against published tables, and checks against trying every ticket.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rust_decimal::Decimal;

use super::*;
use crate::progress::Progress;
use crate::random::Random;
use crate::read::draws::LottoDraw;
use crate::read::lotto::{Balls, Drums, Entry, Extra, Pool, Slip};
use crate::resolver::{Cache, Cost, Resolver};

fn game(name: &str) -> Arc<Game> {
    let (cache, progress) = (Cache::default(), Progress::default());
    name.parse::<GameSource>().unwrap().read(&Resolver::new(&cache, Cost::Long, &progress)).unwrap()
}

fn some(count: usize, among: Balls, random: &mut Random) -> Balls {
    let mut left = among.iter().collect_vec();
    (0..count).map(|_| left.swap_remove(random.below(left.len()))).collect()
}

fn any_draw(drums: Drums, random: &mut Random) -> LottoDraw {
    let main = some(drums.main.pick, drums.main.all(), random);
    let taken = if let Extra::Bonus(_) = drums.extra { main } else { Balls::default() };
    let extra = drums.drawn_extras().map(|pool| some(pool.pick, pool.all().without(taken), random));
    LottoDraw { line: 1, date: None, slip: Slip { main, extra: extra.unwrap_or_default() } }
}

fn tickets_of(drums: Drums, entry: Slip) -> Vec<Slip> {
    let each =
        |balls: Balls, pick| balls.iter().combinations(pick).map(Balls::from_iter).collect_vec();
    let extras = each(entry.extra, drums.own_extras().map_or(0, |pool| pool.pick));
    iproduct!(each(entry.main, drums.main.pick), extras)
        .map(|(main, extra)| Slip { main, extra })
        .collect()
}

/// The name of a ticket's tier, found from the names alone.
fn tier_of(game: &Game, ticket: Slip, draw: Slip) -> Option<usize> {
    let main = ticket.main.and(draw.main).len();
    let best = match game.drums.extra {
        Extra::Bonus(_) if ticket.main.and(draw.extra).len() > 0 => format!("{main}+B"),
        _ => format!("{main}+{}", ticket.extra.and(draw.extra).len()),
    };
    [best, main.to_string()]
        .iter()
        .find_map(|name| game.tiers.iter().position(|it| it.name == *name))
}

#[test]
fn the_ways_are_those_that_lotteries_publish() {
    for (name, tickets, ways) in [
        (
            "powerball",
            292_201_338,
            &[1, 25, 320, 8000, 20_160, 504_000, 416_640, 3_176_880, 7_624_512][..],
        ),
        ("6/49+bonus", 13_983_816, &[1, 6, 252, 13_545, 246_820, 172_200, 1_678_950]),
        (
            "euromillions",
            139_838_160,
            &[
                1, 20, 45, 225, 4500, 9900, 10_125, 141_900, 198_000, 445_500, 744_975, 2_838_000,
                6_385_500,
            ],
        ),
    ] {
        let game = game(name);
        assert_eq!(
            (game.tickets(), &game.tiers.iter().map(|it| it.ways).collect_vec()[..]),
            (tickets, ways)
        );
    }
    assert_eq!(game("Mega Millions").tickets(), 290_472_336);
}

#[test]
fn odds_and_wins_are_those_of_every_ticket_tried_in_turn() {
    let mut random = Random::new(5);
    for name in ["4/9", "4/10+bonus", "3/9+2bonus", "3/8+1/4", "3/0-7+2/5"] {
        let game = game(name);
        let drums = game.drums;
        let extras = drums.own_extras().unwrap_or(Pool { pick: 0, low: 1, high: 0 });
        let draws = (0..6).map(|_| any_draw(drums, &mut random)).collect_vec();
        let all = tickets_of(drums, Slip { main: drums.main.all(), extra: extras.all() });
        let ways = all.iter().filter_map(|&it| tier_of(&game, it, draws[0].slip)).counts();
        for (at, tier) in game.tiers.iter().enumerate() {
            assert_eq!(
                tier.ways as usize,
                ways.get(&at).copied().unwrap_or(0),
                "{name} {}",
                tier.name
            );
        }

        let entry = |line: usize| {
            let main = some(drums.main.pick + line % 4, drums.main.all(), &mut random);
            let extra = some(extras.pick + extras.pick.min(line % 2), extras.all(), &mut random);
            Entry { line, slip: Slip { main, extra }, ..Entry::default() }
        };
        let entries = (1..30).map(entry).collect_vec();
        let tickets = entries
            .iter()
            .flat_map(|it| tickets_of(drums, it.slip).into_iter().map(|one| (it.line, one)))
            .collect_vec();
        let wins = iproduct!(&tickets, &draws).filter_map(|(&(line, ticket), draw)| {
            Some((line, ticket, draw.slip, tier_of(&game, ticket, draw.slip)?))
        });
        let check =
            Check::new(game.clone(), entries.into(), draws.clone().into(), &Progress::default())
                .unwrap();
        let rows = (0..check.len()).rev().map(|at| check.row(at));
        let rows = rows.map(|Win { entry, ticket, won }| {
            (entry.line, ticket, won.unwrap().0.slip, won.unwrap().1)
        });
        assert_eq!(check.tickets as usize, tickets.len());
        assert!(check.len() > 50 && check.by_tier.iter().sum::<u64>() == check.len());
        assert_eq!(rows.counts(), wins.counts(), "{name}");
    }
}

#[test]
fn the_expected_return_is_the_sum_of_the_published_prizes() {
    let fixed = 25 * 1_000_000 + 320 * 50_000 + 28_160 * 100 + 920_640 * 7 + 10_801_392 * 4;
    let wanted = Decimal::from(fixed + 100_000_000) / Decimal::from(292_201_338);
    assert_eq!(
        game("powerball").expected_return("$100 million".parse().unwrap()),
        wanted.round_dp(6)
    );
}

/// Without the correction, draws of half the balls would almost never give a p-value under a half.
#[test]
fn fair_draws_give_even_p_values_and_a_loaded_drum_a_tiny_one() {
    let (drums, mut random) = ("10/20".parse().unwrap(), Random::new(3));
    let mut history = || (0..60).map(|_| any_draw(drums, &mut random)).collect_vec();
    let test = |draws: Vec<_>| BallChart::of(drums, &draws).fairness;
    let low = (0..300).filter(|_| test(history()).p_value < 0.5).count();
    assert!((125..175).contains(&low), "{low}");
    let loaded = (0..4).flat_map(|_| history()).filter(|draw| draw.slip.main.has(7));
    assert!(test(loaded.collect()).is_unusual());
}
