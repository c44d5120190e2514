//! Stepping, seeking and printing, against other programs.

use std::hint::black_box;
use std::process::Stdio;

use itertools::Itertools;
use kombo::generate::{Combinations, Generator};

use crate::measure::{KOMBO, command, heading, process, time, timed, verdict};

const PYTHON_SEEK: &str = "
import timeit, math
from more_itertools import nth_combination
items, rank = tuple(range(100)), math.comb(100, 6) // 2
print(sorted(timeit.repeat(lambda: nth_combination(items, 6, rank), number=5000, repeat=9))[4] / 5000)";

const PYTHON_HANDS: &str = r#"
import sys
from itertools import combinations, islice
rows = map(" ".join, combinations([r + s for r in "23456789TJQKA" for s in "cdhs"], 5))
while batch := list(islice(rows, 4096)):
    sys.stdout.write("\n".join(batch) + "\n")"#;

fn row(work: &str, ours: f64, peer: &str, theirs: Option<f64>, target: Option<f64>) {
    let Some(theirs) = theirs else {
        return println!("| {work} | {} | {peer}: not installed | | |", time(ours));
    };
    let target = target
        .map_or(String::new(), |target| verdict(&format!("{target}x"), theirs / ours >= target));
    println!(
        "| {work} | {} | {peer}: {} | {:.1}x | {target} |",
        time(ours),
        time(theirs),
        theirs / ours
    );
}

/// The interpreter itself: `python3` may be a script that takes a while to find it.
pub(crate) fn python() -> String {
    let output = command("python3", "-c 'import sys; print(sys.executable)'")
        .stdout(Stdio::piped())
        .output();
    output.map_or("python3".into(), |output| {
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    })
}

pub(crate) fn run() {
    heading(&["Work", "kombo", "Peer", "Faster by", "Target"]);
    let ours = timed(|| {
        let mut rows = Combinations::new(black_box(52), black_box(7));
        while let Some(row) = rows.next() {
            black_box(row);
        }
    });
    let vectors = timed(|| {
        (0..black_box(52usize)).combinations(black_box(7)).for_each(|row| drop(black_box(row)))
    });
    let arrays = timed(|| {
        (0..black_box(52usize)).array_combinations::<7>().for_each(|row| _ = black_box(row))
    });
    row("Step through C(52,7)", ours, "itertools `combinations`", Some(vectors), Some(6.0));
    row("Step through C(52,7)", ours, "itertools `array_combinations`", Some(arrays), Some(2.0));

    let middle = Combinations::new(100, 6).len() / 2u32;
    // Like the peer, each seek starts from nothing and must count the list first.
    let ours = timed(|| {
        (0..10_000).for_each(|_| {
            _ = black_box(Combinations::new(black_box(100), black_box(6)).seek(black_box(&middle)))
        })
    }) / 1e4;
    let output = command(&python(), "-c").arg(PYTHON_SEEK).stdout(Stdio::piped()).output().ok();
    let theirs =
        output.and_then(|output| String::from_utf8_lossy(&output.stdout).trim().parse().ok());
    row(
        "Seek to the middle of C(100,6)",
        ours,
        "more-itertools `nth_combination`",
        theirs,
        Some(10.0),
    );

    for (piped, to) in [(false, "to /dev/null"), (true, "through a pipe")] {
        let ours = |args| process(command(KOMBO, args), piped).unwrap();
        let mut hands = command(&python(), "-c");
        hands.arg(PYTHON_HANDS);
        row(
            &format!("`choose 5 --deck` {to}"),
            ours("choose 5 --deck"),
            "Python itertools",
            process(hands, piped),
            (!piped).then_some(25.0),
        );
        let (pins, theirs) = (
            "arrange -k 8 --repeat --chars 0123456789",
            process(command("mp64", &"?d".repeat(8)), piped),
        );
        row(&format!("`{pins}` {to}"), ours(pins), "`mp64`", theirs, (!piped).then_some(3.0));
    }
}
