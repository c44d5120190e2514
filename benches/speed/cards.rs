//! Card commands, and equity beside the crate `pokers`.

use std::process::Stdio;

use crate::measure::{KOMBO, command, heading, process, seconds, time, timed, verdict, within};

fn kombo(args: &str) -> f64 {
    process(command(KOMBO, args), false).unwrap_or_else(|| panic!("kombo {args} failed"))
}

/// The first player's equity, and the process's peak memory in MiB if GNU time is there to tell.
fn answer(args: &str) -> (f64, Option<f64>) {
    let run = |program: &str, args: &str| {
        command(program, args).stdout(Stdio::piped()).stderr(Stdio::piped()).output().ok()
    };
    let table =
        String::from_utf8(run(KOMBO, &format!("{args} --format csv")).unwrap().stdout).unwrap();
    let equity = table.lines().nth(1).and_then(|row| row.rsplit(',').next()?.parse().ok()).unwrap();
    let said = run("/usr/bin/time", &format!("-f %M {KOMBO} {args}"));
    let peak = said
        .and_then(|said| String::from_utf8(said.stderr).ok()?.lines().last()?.parse::<f64>().ok());
    (equity, peak.map(|kib| kib / 1024.0))
}

fn memory(peak: Option<f64>) -> String {
    peak.map_or("no GNU time".into(), |peak| verdict(&format!("{peak:.0} MiB"), peak < 64.0))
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
    for (players, target) in
        [("AsKs QdQc", 1.5), ("AsAh random", 15.0), ("QQ+,AK 22+,A2s+,KTs+,ATo+,KQo", 50.0)]
    {
        let args = format!("cards equity holdem {players}");
        let mut one_thread = command(KOMBO, &args);
        one_thread.env("RAYON_NUM_THREADS", "1");
        let (ours, (equity, peak)) = (process(one_thread, false).unwrap(), answer(&args));
        let peer = || {
            let ranges =
                pokers::HandRange::from_strings(players.split(' ').map(Into::into).collect());
            let found = pokers::exact_equity(&ranges, 0, 0, 1, Default::default(), |_| {}).unwrap();
            assert!((found.equities[0] - equity).abs() < 1e-9, "the two disagree on {players}");
        };
        let theirs = Some(seconds(peer)).filter(|&once| once > 1.0).unwrap_or_else(|| timed(peer));
        let (ratio, peak) = (theirs / ours, memory(peak));
        let target = verdict(&format!("{target}x"), ratio >= target);
        println!(
            "| `{players}` | {} | {peak} | {} | {ratio:.1}x | {target} |",
            time(ours),
            time(theirs)
        );
    }

    println!();
    heading(&["`cards equity`, on all cores", "Measured", "Memory"]);
    let deals = [
        "holdem random random",
        "holdem AsAh random random",
        "holdem AhKh QQ+,AK --board QhJh2c --next",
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
    ];
    for (args, target) in commands {
        within(&format!("`{args}`"), kombo(args), target);
    }
}
