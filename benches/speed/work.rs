//! Whole commands for the lottery and Dobble, and how their time grows with their input.

use std::path::Path;

use itertools::Itertools;

use crate::measure::{heading, kombo_in, time, within};

/// A history with two draws a day and lost zeros.
pub(crate) fn write_history(path: &Path, draws: usize, digits: u32) {
    let space = 10usize.pow(digits);
    let row = |day: usize| {
        format!(
            "{}/{}/{},{},{}",
            day / 28 % 12 + 1,
            day % 28 + 1,
            1950 + day / 336 % 70,
            (day * 7919 * 53) % space,
            (day * 6007 * 67) % space
        )
    };
    std::fs::write(path, format!("Date,Midday,Evening\n{}\n", (0..draws / 2).map(row).join("\n")))
        .unwrap();
}

pub(crate) fn run() {
    heading(&["Command", "Measured", "Target"]);
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    write_history(&folder.join("250000-draws.csv"), 250_000, 4);
    kombo_in(folder, "draws 250000-draws.csv -o 250000-draws.xlsx --force");
    let commands = [
        ("draws 250000-draws.csv", 500),
        ("draws 250000-draws.xlsx", 3000),
        ("dobble search 4 --count", 1000),
    ];
    for (args, target) in commands {
        within(&format!("`{args}`"), kombo_in(folder, args), target);
    }
    let both =
        kombo_in(folder, "dobble deck 102 -o deck --force") + kombo_in(folder, "dobble check deck");
    within("`dobble deck 102`, then `dobble check`", both, 1000);
    #[cfg(feature = "print")]
    printing(folder);
}

#[cfg(feature = "print")]
fn printing(folder: &Path) {
    use crate::measure::{KOMBO, command, seconds, verdict};
    use std::process::Stdio;

    within("`dobble print`", kombo_in(folder, "dobble print -o deck.pdf --force"), 1000);
    let size = || folder.join("deck.pdf").metadata().unwrap().len() as f64 / 1e6;
    println!("| Its file | {:.2} MB | {} |", size(), verdict("under 1 MB", size() < 1.0));
    let said = command(KOMBO, "dobble print -o deck.pdf --force")
        .current_dir(folder)
        .stderr(Stdio::piped())
        .output()
        .unwrap()
        .stderr;
    let share: f64 = String::from_utf8(said)
        .unwrap()
        .split("cover ")
        .nth(1)
        .and_then(|rest| rest.split('%').next())
        .unwrap()
        .parse()
        .unwrap();
    println!("| Its cards' mean cover | {share}% | {} |", verdict("over 45%", share > 45.0));

    std::fs::create_dir(folder.join("photos")).unwrap();
    for photo in 0..57 {
        let pixel = |x: u32, y: u32| {
            image::Rgb([
                (x * (photo + 1) / 90) as u8,
                (y / 12) as u8,
                ((x / 8 * 7919) ^ (y / 8 * 6007)) as u8 / 4,
            ])
        };
        image::RgbImage::from_fn(4000, 3000, pixel)
            .save(folder.join(format!("photos/{photo}.jpg")))
            .unwrap();
    }
    let mut photos = command(
        "sh",
        r#"-c 'ulimit -v 1048576 && exec "$0" dobble print --symbols photos -o deck.pdf --force'"#,
    );
    let mut fits = false;
    let took = seconds(|| {
        fits = photos.arg(KOMBO).current_dir(folder).status().is_ok_and(|status| status.success())
    });
    println!(
        "| 57 photos of 12 megapixels, under `ulimit -v` | {}, {:.1} MB | {} |",
        time(took),
        size(),
        verdict("within 1 GiB", fits)
    );
}

pub(crate) fn scaling() {
    heading(&["Ten times the input", "Usual", "Ten times", "Ratio"]);
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for (name, times) in [("1", 1), ("10", 10)] {
        let lines =
            |count: usize, line: fn(usize) -> String| (0..count * times).map(line).join("\n");
        write_history(&folder.join(format!("draws{name}")), 250_000 * times, 4);
        std::fs::write(
            folder.join(format!("list{name}")),
            lines(100_000, |at| format!("{:06}", at * 7919 % 1_000_000)),
        )
        .unwrap();
        std::fs::write(
            folder.join(format!("items{name}")),
            lines(10_000, |at| format!("item {at}")),
        )
        .unwrap();
    }
    kombo_in(folder, "dobble deck 48 -o deck1 --force");
    kombo_in(folder, "dobble deck 104 -o deck10 --force");
    let cases = [
        ("10^8 rows printed", "choose 50 --range 1-100 --limit {}", "10000000", "100000000"),
        ("10^6 rows of CSV", "choose 5 --deck --format csv --limit {}", "100000", "1000000"),
        ("a sample of 10^5", "choose 6 --range 1-49 --sample {}", "10000", "100000"),
        ("100,000 items", "choose 3 --reverse --limit 1 --from items{}", "1", "10"),
        (
            "100,000 items under a rule",
            "choose 3 --range 1-{} --keep has=7 --count",
            "10000",
            "100000",
        ),
        ("a list of 10^6 numbers", "lottery --count --from list{}", "1", "10"),
        ("2,500,000 draws", "draws draws{}", "1", "10"),
        ("a deck of 1.1 million symbols, checked", "dobble check deck{}", "1", "10"),
        #[cfg(feature = "print")]
        ("130 cards printed", "dobble print 12 -o deck.pdf --force --cards {}", "13", "130"),
    ];
    for (name, args, small, large) in cases {
        let [small, large] = [small, large].map(|size| kombo_in(folder, &args.replace("{}", size)));
        println!("| Up to {name} | {} | {} | {:.1}x |", time(small), time(large), large / small);
    }
}
