//! Card commands, and equity beside the crate `pokers`.

use std::process::{Command, Stdio};

use crate::measure::{
    KOMBO, command, heading, median, process, seconds, time, timed, verdict, within,
};

fn kombo(args: &str) -> f64 {
    process(command(KOMBO, args)).unwrap_or_else(|| panic!("kombo {args} failed"))
}

/// The first player's equity, and the process's peak memory in MiB if GNU time is there to tell.
fn answer(args: &str) -> (f64, Option<f64>) {
    let run = |program: &str, args: &str| {
        command(program, args).stdout(Stdio::piped()).stderr(Stdio::piped()).output().ok()
    };
    let table =
        String::from_utf8(run(KOMBO, &format!("{args} --format csv")).unwrap().stdout).unwrap();
    let mut table = csv::Reader::from_reader(table.as_bytes());
    let column = table.headers().unwrap().iter().position(|name| name == "equity").unwrap();
    let equity = table.records().next().unwrap().unwrap()[column].parse().unwrap();
    let said = run("/usr/bin/time", &format!("-f %M {KOMBO} {args}"));
    let peak = said
        .and_then(|said| String::from_utf8(said.stderr).ok()?.lines().last()?.parse::<f64>().ok());
    (equity, peak.map(|kib| kib / 1024.0))
}

fn memory(peak: Option<f64>) -> String {
    peak.map_or("no GNU time".into(), |peak| verdict(&format!("{peak:.0} MiB"), peak < 64.0))
}

/// With this set, the benchmark only runs `pokers` on those players, so that it too can be timed
/// as a process.
pub(crate) const PEER: &str = "KOMBO_BENCH_POKERS";

/// The first player's equity.
pub(crate) fn peer(players: &str) -> f64 {
    let ranges = pokers::HandRange::from_strings(players.split(' ').map(Into::into).collect());
    pokers::exact_equity(&ranges, 0, 0, 1, Default::default(), |_| {}).unwrap().equities[0]
}

fn on_one_thread(args: &str) -> Command {
    let mut command = command(KOMBO, args);
    command.env("RAYON_NUM_THREADS", "1");
    command
}

/// Each command's median time. They take turns, so that a busy spell slows them all alike.
fn in_turn<const N: usize>(mut commands: [Command; N], rounds: usize) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(seconds(|| assert!(command.status().unwrap().success())));
        }
    }
    times.map(median)
}

fn beside_pokers(players: &str, target: f64) {
    let args = format!("cards equity holdem {players}");
    let (equity, peak) = answer(&args);
    let first =
        seconds(|| assert!((peer(players) - equity).abs() < 1e-9, "they disagree on {players}"));
    let peak = memory(peak);
    let report = |what: &str, ours: f64, theirs: f64| {
        let (ratio, [ours, theirs]) = (theirs / ours, [ours, theirs].map(time));
        let target = verdict(&format!("{target}x"), ratio >= target);
        println!("| `{players}`{what} | {ours} | {peak} | {theirs} | {ratio:.1}x | {target} |");
    };
    if first > 1.0 {
        return report("", process(on_one_thread(&args)).unwrap(), first);
    }
    // Here starting a program takes about as long as the count.
    let mut theirs = command(std::env::current_exe().unwrap().to_str().unwrap(), "");
    theirs.env(PEER, players);
    let nothing_to_count = on_one_thread(&format!("{args} --board 2c3c4c5c6d"));
    let [ours, start, theirs] = in_turn([on_one_thread(&args), nothing_to_count, theirs], 201);
    report(", the count alone", ours - start, timed(|| _ = peer(players)));
    report(", each as a process", ours, theirs);
}

pub(crate) fn run() {
    heading(&[
        "Hold'em, one thread each",
        "kombo",
        "Its memory",
        "`pokers`",
        "Faster by",
        "Target",
    ]);
    beside_pokers("AsKs QdQc", 1.5);
    beside_pokers("AsAh random", 15.0);
    beside_pokers("QQ+,AK 22+,A2s+,KTs+,ATo+,KQo", 50.0);

    println!();
    heading(&["`cards equity`, on all cores", "Measured", "Memory"]);
    let deals = [
        "holdem random random",
        "holdem AsAh random random",
        "holdem AhKh QQ+,AK --board QhJh2c --next",
        "holdem QQ+,AK:0.5 22+:0.75,A2s+,KTs+,ATo+:0.333,KQo",
        "omaha AsAhKsKh JdTd9c8c",
        "omaha AsAhKsKh random",
        "holdem AsAh random random random",
        "omaha AsAhKsKh random random",
    ];
    for deal in deals {
        let args = format!("cards equity {deal}");
        println!("| `{deal}` | {} | {} |", time(kombo(&args)), memory(answer(&args).1));
    }

    println!();
    heading(&["Command", "Measured", "Target"]);
    let commands = [
        ("cards odds poker --size 7", 30),
        ("cards odds three-card --size 7", 30),
        ("cards keep cribbage Ac 2d 3h 4s 5c 6d --dealer", 16),
        ("cards keep video-poker Ts Js Qs Ks 2h", 100),
        ("cards return --pays jacks-9-6", 500),
        ("cards return --pays deuces-full", 500),
        ("cards odds tests/games/five-colours.toml", 100),
        ("cards odds tests/games/fifteens.toml", 100),
        ("cards odds niuniu-specials", 100),
        ("cards odds jokers", 300),
        ("cards odds short-deck", 1000),
    ];
    for (args, target) in commands {
        within(&format!("`{args}`"), kombo(args), target);
    }
}
