//! Wheels at the usual effort, beside the smallest on record.

use std::process::Stdio;

use itertools::Itertools;

use crate::measure::{KOMBO, command, heading, median, seconds, time, verdict};

struct Outcome {
    tickets: usize,
    record: usize,
    took: f64,
}

impl Outcome {
    fn over(&self) -> f64 {
        (self.tickets as f64 / self.record as f64 - 1.0) * 100.0
    }
}

/// It makes the wheel, and tries it against every draw by itself.
fn compare(line: &str) -> Outcome {
    let numbers = line.split_whitespace().map(|number| number.parse::<usize>().unwrap());
    let [items, size, matched, drawn, record] = numbers.collect_array().unwrap();
    let args = format!("wheel {size} --range 0-{} --match {matched} --if {drawn}", items - 1);
    let mut text = Vec::new();
    let took =
        seconds(|| text = command(KOMBO, &args).stdout(Stdio::piped()).output().unwrap().stdout);
    let bits = |ticket: &str| ticket.split(' ').map(|item| 1 << item.parse::<u32>().unwrap()).sum();
    let tickets: Vec<u64> = String::from_utf8(text).unwrap().lines().map(bits).collect();
    let mut draws = (0..items).map(|item| 1 << item).combinations(drawn).map(|at| at.iter().sum());
    let is_covered =
        |draw: u64| tickets.iter().any(|at| (at & draw).count_ones() as usize >= matched);
    assert!(tickets.iter().all(|ticket| ticket.count_ones() as usize == size), "{args}");
    assert!(draws.all(is_covered), "{args}");
    let outcome = Outcome { tickets: tickets.len(), record, took };
    println!(
        "| {items}, {size}, {matched} if {drawn} | {} | {record} | {:+.1}% | {} |",
        outcome.tickets,
        outcome.over(),
        time(took)
    );
    outcome
}

pub(crate) fn run() {
    heading(&["Items, size, guarantee", "Tickets", "Record", "Over", "Time"]);
    let records = include_str!("wheel-records.tsv").lines().filter(|line| !line.starts_with('#'));
    let all = records.map(compare).collect_vec();
    let mean = all.iter().map(Outcome::over).sum::<f64>() / all.len() as f64;
    let equal = all.iter().filter(|at| at.tickets == at.record).count();
    let smaller = all.iter().filter(|at| at.tickets < at.record).count();
    let beyond_two = all.iter().filter(|at| at.tickets > at.record + 2);
    let worst = beyond_two.map(Outcome::over).fold(0.0, f64::max);
    let times = all.iter().map(|at| at.took).collect_vec();
    let longest = times.iter().copied().fold(0.0, f64::max);

    println!();
    heading(&[&format!("{} wheels", all.len()), "Measured", "Target"]);
    println!(
        "| Over the record, on average | {mean:.2}% | {} |",
        verdict("within 4%", mean <= 4.0)
    );
    let half = verdict("half", equal * 2 >= all.len());
    println!("| Equal to the record; smaller | {equal}; {smaller} | {half} |");
    let fifth = verdict("within 20%", worst <= 20.0);
    println!("| The worst of those more than two tickets over | {worst:.1}% | {fifth} |");
    println!(
        "| The median time; the longest | {}; {} | about 3 s |",
        time(median(times)),
        time(longest)
    );
}
