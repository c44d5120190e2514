//! Charts, filters and orders that come from past draws, against brute force.

use itertools::Itertools;

use crate::run::{Outcome, run_with_stdin};

/// Sixty draws, the oldest first.
fn draws() -> Vec<String> {
    let states = std::iter::successors(Some(7u64), |state| Some(state * 48_271 % 2_147_483_647));
    states.skip(3).take(60).map(|state| format!("{:03}", state % 1000)).collect()
}

/// Two a day, in a file that has the latest first.
fn on_history(line: &str) -> Outcome {
    let draws = draws();
    let rows = draws.chunks(2).enumerate().rev();
    let mut rows = rows.map(|(day, two)| format!("2021-03-{:02},{},{}", day + 1, two[1], two[0]));
    run_with_stdin(line, format!("Date,Evening,Midday\n{}", rows.join("\n")))
}

fn skip(draws: &[String], test: impl Fn(&str) -> bool) -> Option<usize> {
    draws.iter().rev().position(|draw| test(draw))
}

fn or_blank(skip: Option<usize>) -> String {
    skip.iter().join("")
}

fn sum(number: &str) -> usize {
    number.bytes().map(|digit| usize::from(digit - b'0')).sum()
}

fn boxed(number: &str) -> String {
    number.chars().sorted().collect()
}

fn all() -> impl Iterator<Item = String> {
    (0..1000).map(|number| format!("{number:03}"))
}

#[test]
fn charts_count_what_fell() {
    let (draws, chart) =
        (draws(), |name| on_history(&format!("draws - --chart {name} --format csv")).lines());
    let count = |test: &dyn Fn(&str) -> bool| draws.iter().filter(|draw| test(draw)).count();
    let digit = |digit: char| {
        let places = (0..3).map(|at| count(&|draw| draw[at..].starts_with(digit))).join(",");
        let holds = |draw: &str| draw.contains(digit);
        format!("{digit},{places},{},{}", count(&holds), or_blank(skip(&draws, holds)))
    };
    let header = "digit,position1,position2,position3,draws,skip".to_owned();
    assert_eq!(chart("digits"), [header].into_iter().chain(('0'..='9').map(digit)).collect_vec());

    let row = |label: String, test: &dyn Fn(&str) -> bool| {
        let expected = (all().filter(|number| test(number)).count() * 60) as f64 / 1000.0;
        format!("{label},{},{expected},{}", count(test), or_blank(skip(&draws, test)))
    };
    let sums = (0..=27).map(|wanted| row(wanted.to_string(), &|draw| sum(draw) == wanted));
    assert_eq!(chart("sums")[1..], sums.collect_vec());
    let boxes = all().filter(|number| boxed(number) == *number);
    assert_eq!(
        chart("boxes")[1..],
        boxes.map(|it| row(it.clone(), &|draw| boxed(draw) == it)).collect_vec()
    );

    let pairs_of =
        |draw: &str| [[0, 1], [0, 2], [1, 2]].map(|at| at.map(|at| &draw[at..=at]).concat());
    let pair = |pair: String| {
        let places = [0, 1, 2].map(|at| count(&|draw| pairs_of(draw)[at] == pair));
        let last = or_blank(skip(&draws, |draw| pairs_of(draw).contains(&pair)));
        format!("{pair},{},{},1.8,{last}", places.iter().join(","), places.iter().sum::<usize>())
    };
    assert_eq!(chart("pairs")[0], "pair,front,split,back,hits,expected,skip");
    assert_eq!(chart("pairs")[1..], (0..100).map(|at| pair(format!("{at:02}"))).collect_vec());
}

#[test]
fn plain_charts_say_what_chance_gives() {
    let plain = on_history("draws - --chart digits").lines();
    assert!(plain[0].contains("(expected 6.0 each)") && plain[0].contains("(expected 16.3)"));
    assert!(plain[10].starts_with("Consistent with fair draws"), "{plain:?}");
    assert!(on_history("draws - --chart sums --format csv").err.contains("with fair draws"));
    assert!(on_history("draws - --chart digits --last 49").out.contains("Too few draws"));
    // Each position has every digit equally often, so only the other charts can show the fault.
    let triples = (0..100).map(|at| format!("{},{:03}", 5000 + at, at * 7 % 10 * 111)).join("\n");
    for (chart, verdict) in
        [("digits", "\nConsistent"), ("pairs", "\nNot consistent"), ("boxes", "\nNot consistent")]
    {
        let out = run_with_stdin(&format!("draws - --chart {chart}"), &triples).out;
        assert!(out.contains(verdict), "{chart}: {out}");
    }
}

#[test]
fn filters_ask_the_history() {
    let draws = draws();
    let shared = |number: &str| {
        let counts = draws[59].chars().counts();
        let both =
            |(digit, count): (char, usize)| counts.get(&digit).map_or(0, |&it| it.min(count));
        number.chars().counts().into_iter().map(both).sum::<usize>()
    };
    let since = |number: &str| skip(&draws, |draw| draw == number);
    type Test<'a> = &'a dyn Fn(&str) -> bool;
    let filters: [(&str, Test); 8] = [
        ("hits=0", &|number| since(number).is_none()),
        ("skip=20..", &|number| since(number).is_none_or(|skip| skip >= 20)),
        ("skip=0,50-70", &|number| matches!(since(number), Some(0 | 50..))),
        ("repeat=1", &|number| shared(number) == 1),
        ("repeat@13=2", &|number| shared(&[&number[..1], &number[2..]].concat()) == 2),
        ("hits=1.. --last 7", &|number| since(number).is_some_and(|skip| skip < 7)),
        ("hits=0 --box", &|number| {
            boxed(number) == number && skip(&draws, |it| boxed(it) == number).is_none()
        }),
        ("skip=9.. --bet box", &|number| {
            let skip = skip(&draws, |it| boxed(it) == number);
            boxed(number) == number && skip.is_none_or(|skip| skip >= 9)
        }),
    ];
    for (filter, test) in filters {
        let kept = on_history(&format!("lottery --history - --keep {filter}")).lines();
        assert_eq!(kept, all().filter(|number| test(number)).collect_vec(), "{filter}");
    }
}

#[test]
fn a_pair_counts_the_draws_that_it_wins_on() {
    let draws = draws();
    let row = |pair: String| {
        let hits = draws.iter().filter(|draw| draw.starts_with(&pair)).count();
        let skip = skip(&draws, |draw| draw.starts_with(&pair))?;
        Some(format!("{pair}x,{},{hits},{skip}", sum(&pair)))
    };
    let rows = on_history("lottery --history - --bet front-pair --keep hits=1.. --format csv");
    let some_cells =
        |row: &String| [0, 1, 6, 8].map(|at| row.split(',').nth(at).unwrap()).join(",");
    assert_eq!(
        rows.lines()[1..].iter().map(some_cells).collect_vec(),
        (0..100).filter_map(|pair| row(format!("{pair:02}"))).collect_vec()
    );
}

#[test]
fn winnings_in_hindsight_are_called_that() {
    let said = |flags| on_history(&format!("lottery --history - --summary {flags}")).err;
    assert!(said("--keep hits=1..").contains("says nothing of the next"));
    assert!(!said("--keep sum=9").contains("says nothing"));
}

#[test]
fn a_window_narrows_every_use_of_a_history() {
    let draws = draws();
    let latest = |count: usize| draws[60 - count..].iter().cloned().sorted().dedup().collect_vec();
    assert_eq!(on_history("lottery --from - --last 3").lines(), latest(3));
    assert_eq!(on_history("lottery xxx --keep list=- --since 2021-03-29").lines(), latest(4));
    assert_eq!(on_history("draws - --last 1").lines(), [format!("2021-03-30 {}", draws[59])]);
    assert_eq!(on_history("draws - --since 3/29/2021 --last 9 --count").lines(), ["4"]);
    assert!(on_history("lottery 123 --history - --last 10 --summary").out.contains("draws 10\n"));
    on_history("draws - --since 2022-01-01").refuses("up to 2021-03-30");
    on_history("draws - --since 3/4/2021").refuses("could be swapped");
    on_history("lottery 123 --last 5").refuses("--history");

    let last = |history| run_with_stdin("draws - --last 1", history);
    assert_eq!(last("6433,407\n6432,052\n6431,918\n6430,663").lines(), ["407"]);
    assert_eq!(last("Date,Draw,Number\n2021-03-02,Night,407\n2021-03-02,Day,052\n2021-03-03,Night,918\n2021-03-03,Day,663").lines(), ["2021-03-03 918"]);
    let two_a_day = |early: &str, late: &str| {
        let rows = format!(
            "3/14/2021,{early},509\n3/14/2021,{late},800\n3/13/2021,{early},055\n3/13/2021,{late},659"
        );
        run_with_stdin("draws - --last 1", format!("Date,Time,Number\n{rows}"))
    };
    for (early, late) in [("12:29 PM", "6:59 PM"), ("M", "E"), ("11am", "7pm"), ("09:30", "21:30")]
    {
        assert_eq!(two_a_day(early, late).lines(), ["2021-03-14 800"], "{late}");
    }
    assert!(two_a_day("one", "two").err.contains("top row is taken for its latest"));
    let unnumbered = last("407\n052\n918");
    assert!(unnumbered.lines() == ["918"] && unnumbered.err.contains("taken for the latest"));
}

#[test]
fn rows_sort_by_any_column() {
    for flags in ["", "--box", "--bet back-pair"] {
        let list = format!("lottery --history - --keep skip=0.. {flags} --format csv");
        let rows = on_history(&list).lines();
        for (at, column) in rows[0].split(',').enumerate() {
            let key = |row: &&String| {
                let cell = row.split(',').nth(at).unwrap().to_owned();
                let class = ["single", "double", "triple"].iter().position(|name| *name == cell);
                (cell.is_empty(), class.or(cell.parse().ok()), cell)
            };
            let sorted = on_history(&format!("{list} --sort {column}")).lines();
            assert!(sorted[1..].iter().eq(rows[1..].iter().sorted_by_key(key)), "{column} {flags}");
        }
    }
    let first = on_history("lottery --history - --sort skip --limit 1").lines();
    assert_eq!(first, draws()[59..]);
    assert_eq!(
        on_history(&format!("lottery --history - --sort skip --find {}", first[0])).lines(),
        ["1"]
    );
    assert_eq!(
        on_history("draws - --sort date --limit 1").lines(),
        [format!("2021-03-01 {}", draws()[1])]
    );
    assert!(on_history("draws - --chart sums --sort expected --reverse").out.starts_with("14\t"));
    run_with_stdin("lottery --sort hits", "").refuses("choose from number, sum");
}

#[test]
fn a_4d_row_is_one_draw_with_prizes_in_tiers() {
    let number = |day: usize, place: usize| format!("{:04}", (day * 23 + place) * 7919 % 10_000);
    let places =
        |day, range: std::ops::Range<usize>, sep| range.map(|at| number(day, at)).join(sep);
    let rows = |row: &dyn Fn(usize) -> String| {
        (1..=30).map(|day| format!("2021-03-{day:02},{}", row(day))).join("\n")
    };
    let named = |name, count| (1..=count).map(|at| format!("{name} {at}")).join(",");
    let long = |day| {
        let prize = |at| {
            ["1st", "2nd", "3rd"].get(at).unwrap_or(if at < 13 {
                &"Starter"
            } else {
                &"Consolation"
            })
        };
        (0..23).map(|at| format!("2021-03-{day:02},{},{}", prize(at), number(day, at))).join("\n")
    };
    let wide = rows(&|day| places(day, 0..23, ","));
    // The oldest row has an eleventh consolation, and the next only nine starters.
    let lists = rows(&|day| {
        let (starters, last) =
            (places(day, 3 + usize::from(day == 2)..13, "|"), if day == 1 { "|0000" } else { "" });
        format!("{},{starters},{}{last}", places(day, 0..3, ","), places(day, 13..23, "|"))
    });
    let tickets = [0, 2, 12, 13].map(|place| number(9, place)).join(" ");
    for history in [
        format!(
            "Date,1st Prize,2nd Prize,3rd Prize,{},{}\n{wide}",
            named("Starter", 10),
            named("Consolation", 10)
        ),
        wide.clone(),
        format!("Date,First,Second,Third,Special,Consolation\n{lists}"),
        format!("Date,Prize A,Prize B,Prize C,Starter,Consolation\n{lists}"),
        format!("Date,Numbers\n{}", rows(&|day| places(day, 0..23, "|"))),
        format!("Date,Prize,Number\n{}", (1..=30).map(long).join("\n")),
    ] {
        let summary = |flags| {
            run_with_stdin(&format!("lottery {tickets} --history - --summary {flags}"), &history)
        };
        assert_eq!(
            summary("--prizes singapore-4d --bet big").lines()[6..],
            ["draws 30", "history cost 120", "history paid 2800"],
            "{history}"
        );
        assert!(summary("--prizes singapore-4d --bet small").out.ends_with("history paid 3800\n"));
        let untiered = summary("");
        assert!(!untiered.out.contains("history paid") && untiered.err.contains("no 4D tiers"));
        assert_eq!(run_with_stdin("draws - --last 2 --count", &history).lines(), ["46"]);
    }
    let thrice =
        format!("Date,1st draw,2nd draw,3rd draw\n{}", rows(&|day| places(day, 0..3, ",")));
    assert!(run_with_stdin("lottery --history - --summary", &thrice).out.contains("draws 90"));
}
