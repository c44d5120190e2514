//! Every size of window, and random use.

use itertools::{Itertools, iproduct};

use super::Driver;
use crate::random::Random;
use crate::tui::jobs::Slot;

#[test]
fn every_screen_survives_every_size_and_keeps_its_state() {
    let screens = [
        "",
        "mmm+r2",
        "2e1-100⏎+++++G",
        "3+++f⏎single⏎",
        "4",
        "4m",
        "4mm",
        "4mmm→→→→→→→→→→→→→→",
        "4d",
        "?",
        "3f",
        "3e[",
        "w",
    ];
    let widths = [0, 1, 2, 3, 30].into_iter().chain(59..=70).chain([79, 99, 136, 250]);
    let sizes = iproduct!(widths, [0, 1, 2, 15, 16, 17, 18, 20, 23, 31, 70]).collect_vec();
    for keys in screens {
        let mut driver = Driver::after(keys);
        let before = driver.screen();
        for &size in &sizes {
            driver.size = size;
            let is_small = size.0 < 60 || size.1 < 16;
            assert!(
                driver.frame().contains("too small") == is_small || size.0 < 30 || size.1 == 0,
                "{keys} at {size:?}"
            );
        }
        driver.size = (80, 24);
        assert_eq!(driver.frame(), before);
    }
}

#[test]
fn random_use_never_panics_or_shows_a_control_character() {
    let keys = "1234123456789 +++--[]{}<>:/$?,%abdefgGhjklmmnoprsStuvxyYc↑↓↓←→→⏎⏎⏎⏎⎋⎋⎋⎋⎋⎋⎋⎋⇥⇟⌫⌧"
        .chars()
        .collect_vec();
    let pastes = [
        "As Kd 2c",
        "AsKsQsJsTs9s",
        "617. 117. 177",
        "12x ABA",
        "a b\nb c\nc a",
        "1-60",
        "a a b",
        "q\x03\x1b[2J日本 e\u{301}",
        "6 10 15",
        "\u{202e}",
        ",",
    ];
    let rounds = std::env::var("KOMBO_FUZZ_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let (mut random, mut driver) = (Random::new(seed), Driver::new());
        for _ in 0..700 {
            match random.below(50) {
                0 => driver.size = (50 + random.below(100) as u16, 12 + random.below(40) as u16),
                1 | 2 => _ = driver.paste(pastes[random.below(pastes.len())]),
                3 | 4 => _ = driver.click(random.below(100) as u16, random.below(30) as u16),
                5..8 => _ = driver.wait(300),
                // These may never end, and the keys must work without them.
                8..16 => _ = driver.finish_jobs(&[Slot::Tree, Slot::Find]),
                _ => _ = driver.keys(&keys[random.below(keys.len())].to_string()),
            }
            assert!(
                !driver.frame().contains(|c| c != '\n' && crate::io::show::is_control(c)),
                "seed {seed}"
            );
        }
    }
}
