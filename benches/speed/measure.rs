//! Timing, and the tables that the figures are printed in.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) const KOMBO: &str = env!("CARGO_BIN_EXE_kombo");

pub(crate) fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median of at least three runs, and of as many more as fit in a second.
pub(crate) fn timed(mut work: impl FnMut()) -> f64 {
    let mut runs = Vec::new();
    while runs.len() < 3 || (runs.iter().sum::<f64>() < 1.0 && runs.len() < 201) {
        runs.push(seconds(&mut work));
    }
    median(runs)
}

pub(crate) fn command(program: &str, args: &str) -> Command {
    let mut command = Command::new(program);
    command
        .args(shlex::split(args).unwrap())
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// A whole process, from its start to its end. None if it cannot be run.
pub(crate) fn process(mut command: Command, piped: bool) -> Option<f64> {
    if piped {
        command.stdout(Stdio::piped());
    }
    let mut chunk = vec![0; 1 << 17];
    let mut once = || {
        let Ok(mut child) = command.spawn() else { return false };
        while child.stdout.as_mut().is_some_and(|out| out.read(&mut chunk).unwrap() > 0) {}
        child.wait().unwrap().success()
    };
    once().then(|| timed(|| assert!(once())))
}

pub(crate) fn kombo_in(folder: &Path, args: &str) -> f64 {
    let mut command = command(KOMBO, args);
    command.current_dir(folder);
    process(command, false).unwrap_or_else(|| panic!("kombo {args} failed"))
}

pub(crate) fn time(seconds: f64) -> String {
    let (unit, scale) = [("s", 1.0), ("ms", 1e3), ("µs", 1e6)]
        .into_iter()
        .find(|unit| seconds * unit.1 >= 1.0)
        .unwrap_or(("ns", 1e9));
    let figure = seconds * scale;
    format!("{figure:.*} {unit}", usize::from(figure < 100.0) + usize::from(figure < 10.0))
}

pub(crate) fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub(crate) fn verdict(target: &str, met: bool) -> String {
    if met { target.to_owned() } else { format!("{target}: NOT MET") }
}

/// A row of a table of work, time and target.
pub(crate) fn within(work: &str, seconds: f64, milliseconds: u32) {
    println!(
        "| {work} | {} | {} |",
        time(seconds),
        verdict(&format!("under {milliseconds} ms"), seconds * 1e3 < milliseconds.into())
    );
}
