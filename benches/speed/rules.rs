//! Counting, seeking and printing under rules.

use itertools::Itertools;

use crate::measure::{KOMBO, command, heading, process, within};

const LOTTO: &str = "choose 6 --range 1-49 --keep sum=115-185";

/// Forty amounts up to 5,000.00, and a sum in the middle, where the most rows are.
pub(crate) fn invoices() -> String {
    let cents = std::iter::successors(Some(1u64), |last| Some(last * 48_271 % 2_147_483_647));
    let cents = cents.skip(2).map(|number| 1 + number % 500_000).take(40).collect_vec();
    let amount = |cents: u64| format!("{}.{:02}", cents / 100, cents % 100);
    let total = amount(cents.iter().sum::<u64>() / 2);
    format!("choose all {} --keep sum={total}", cents.into_iter().map(amount).join(" "))
}

/// With its address space limited to so many MiB. A run that needs more fails the benchmark.
fn cramped(args: &str, mebibytes: u32) -> f64 {
    let script = format!(r#"-c 'ulimit -v {} && exec "$0" {args}'"#, mebibytes << 10);
    let mut shell = command("sh", &script);
    shell.arg(KOMBO);
    process(shell).unwrap_or_else(|| panic!("kombo {args} failed in {mebibytes} MiB"))
}

pub(crate) fn run() {
    heading(&["Command", "Measured", "Target"]);
    let kombo = |args: &str| process(command(KOMBO, args)).unwrap();
    let both = |name: &str, args: &str, middle: &str, target, run: &dyn Fn(&str) -> f64| {
        within(&format!("{name}: count"), run(&format!("{args} --count")), target);
        let seek = run(&format!("{args} --skip {middle} --limit 1"));
        within(&format!("{name}: count and seek"), seek, target);
    };
    both(&format!("`{LOTTO}`"), LOTTO, "4999999", 16, &kombo);
    let more = "--keep has=7 --keep odd=3 --keep gap=2..";
    within(
        &format!("The same with `{more}`: count"),
        kombo(&format!("{LOTTO} {more} --count")),
        50,
    );
    let half = "choose 50 --range 1-100 --keep sum=2525";
    let middle = "138109707614438579661593713";
    both(&format!("`{half}` in 512 MiB"), half, middle, 500, &|args| cramped(args, 512));
    let partitions = "choose all --repeat --range 1-100 --keep sum=100";
    within(&format!("`{partitions}`: count"), kombo(&format!("{partitions} --count")), 100);
    for (what, flags, target) in [("first row", "--limit 1", 1000), ("count", "--count", 5000)] {
        let took = cramped(&format!("{} {flags}", invoices()), 1024);
        within(
            &format!("`choose all` of 40 amounts with an exact sum, in 1 GiB: {what}"),
            took,
            target,
        );
    }
    for (args, middle) in [
        ("arrange --range 1-20 --keep fixed=0", "447507315596451060"),
        ("split --range 1-16 --size 4", "1313812"),
    ] {
        both(&format!("`{args}`"), args, middle, 16, &kombo);
    }
}
