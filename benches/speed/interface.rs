//! The real binary in a pseudo-terminal of 80x24.

use std::time::Duration;

use crate::measure::{self, KOMBO, heading, median, seconds, time, verdict, within};
use crate::pty::{Terminal, command};

const HUGE: &str = "choose 50 --range 1-100 -i";

fn open(args: &str) -> Terminal {
    let mut terminal = Terminal::start(command(KOMBO, args));
    terminal.sees("q quit");
    terminal
}

fn first_frame(program: &str, args: &str, last_text: &str) -> f64 {
    let once = |_| {
        let mut terminal = None;
        let took = seconds(|| {
            _ = terminal.insert(Terminal::start(command(program, args))).sees(last_text)
        });
        terminal.unwrap().send("q").status();
        took
    };
    median((0..41).map(once).collect())
}

/// Presses `keys` in turn five times over, and gives the median wait for the slowest one's frame.
fn slowest_key(args: &str, keys: &str) -> f64 {
    let mut waits = vec![Vec::new(); keys.chars().count()];
    for _ in 0..5 {
        let mut terminal = open(args);
        for (key, waits) in keys.chars().zip(&mut waits) {
            // Frames for jobs must not be taken for this key's.
            while terminal.read(Duration::from_millis(15)) {}
            let before = terminal.raw.len();
            // A frame ends by hiding the cursor, or by placing it.
            let has_frame = |terminal: &Terminal| {
                terminal.raw[before..].windows(5).any(|end| end == b"[?25l" || end == b"[?25h")
            };
            waits.push(seconds(|| _ = terminal.send(&key.to_string()).wait("a frame", has_frame)));
        }
    }
    waits.into_iter().map(median).fold(0.0, f64::max)
}

/// The processor time of all its threads so far.
fn busy_seconds(process: u32) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let stats = threads
        .map(|thread| std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap());
    stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum()
}

pub(crate) fn run() {
    heading(&["In the interface", "Measured", "Target"]);
    let ours = first_frame(KOMBO, HUGE, "q quit");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hands").display().to_string();
    assert!(measure::command(KOMBO, "choose 5 --deck -o").arg(&file).status().unwrap().success());
    if measure::command("less", "--version").status().is_ok() {
        let theirs = first_frame("less", &file, &file);
        println!(
            "| First frame of `{HUGE}` | {}; `less` on 39 MB: {} | {} |",
            time(ours),
            time(theirs),
            verdict("within 2x", ours < 2.0 * theirs)
        );
    } else {
        println!("| First frame of `{HUGE}` | {}; `less` is not installed | |", time(ours));
    }

    let lottery = "jjjjjj\r\r\re\x7f1 \x7f\rfj\r10-19\rd f\rsingle\rbt";
    within("Slowest key on that list, `G` included", slowest_key(HUGE, "Gkgjr:50%\r+-otG??"), 16);
    within("Slowest key in Hand and Subsets", slowest_key("", "r]  ++rmmmmm2sf+-Gd"), 16);
    within(
        "Slowest key with 22,100 subsets scored",
        slowest_key(&format!("cards subsets three-card {} -i", deck()), "ssffG1r"),
        16,
    );
    within("Slowest key in Dobble", slowest_key("", "4j-+++++++x[]mmmlll   -----mGd1"), 16);
    within(
        "Slowest lottery edit, 4 digits",
        slowest_key("lottery 1xxx --any-order --one-off --mirror -i", &format!("sj {lottery}")),
        5,
    );
    within(
        "Slowest lottery edit, 6 digits",
        slowest_key("lottery 1xxxxx --any-order --one-off --mirror -i", &format!("sj jj{lottery}")),
        50,
    );

    let mut terminal = open(HUGE);
    terminal
        .send(&format!("G{}:50%\r{}g", "k".repeat(500), "r\x1b[6~".repeat(500)))
        .send("+")
        .sees("51 of 100");
    let process = terminal.child.process_id().unwrap();
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let peak = status
        .split("VmHWM:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next())
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0;
    println!(
        "| Peak memory after 1,500 moves on that list | {peak:.1} MiB | {} |",
        verdict("under 12 MiB", peak < 12.0)
    );
    while terminal.read(Duration::from_millis(100)) {}
    let before = busy_seconds(process);
    std::thread::sleep(Duration::from_secs(10));
    let idle = (busy_seconds(process) - before) * 10.0;
    println!(
        "| Idle processor use over 10 s | {idle:.3}% | {} |",
        verdict("under 0.1%", idle < 0.1)
    );

    for (signalled, name) in [(true, "with"), (false, "without")] {
        let mut command = command(KOMBO, HUGE);
        command.set_controlling_tty(signalled);
        let mut terminal = Terminal::start(command);
        terminal.sees("q quit").close();
        within(
            &format!("Exit after the terminal closes, {name} SIGHUP"),
            seconds(|| _ = terminal.status()),
            2000,
        );
    }
}

fn deck() -> String {
    itertools::iproduct!("23456789TJQKA".chars(), "cdhs".chars())
        .flat_map(|(rank, suit)| [rank, suit])
        .collect()
}
