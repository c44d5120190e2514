//! Lotteries with balls, on the Lottery tab.

use super::{Driver, Folder};
use crate::tui::commands::Command::*;

pub(super) const POOL: &str =
    "A. 03 17 22 41 65  PB 09\nB. 01 02 04 05 06  PB 07\nC. 03 17 22 41 55 62  PB 02";
pub(super) const DRAWS: &str =
    "Powerball\n2024-12-28,11 12 26 36 64 06\n2024-12-30,03 17 22 41 60 09";

#[test]
fn balls_are_picked_on_a_slip_and_the_digits_stay_as_they_were() {
    let mut driver = Driver::after(&[LotteryPane]);
    driver.answer(Type, "12x").choose(Choose, "powerball").sees("292,201,338 tickets");
    driver.run_all(&[Switch, Right, Switch]).sees("[ 1][ 2]").sees("1,245,530 tickets");
    assert_eq!(driver.command(), "kombo lotto powerball 1 2");
    // Six main balls are a system entry, and not a ticket with its extra ball.
    (0..4).for_each(|_| _ = driver.run_all(&[Right, Switch]));
    assert!(driver.sees("156 tickets").command().ends_with("5 6 +"));
    driver.choose(AddRule, "has").enter("6").sees("130 tickets");
    driver.choose(Choose, "digit games").sees("Pattern 12x");
    driver.choose(Choose, "powerball").sees("130 tickets");
    driver.choose(Choose, "euromillions").sees("Lotto · 5/50+2/12").run(Undo).sees("130 tickets");
}

#[test]
fn dropped_tickets_and_draws_open_as_balls_and_are_checked() {
    let game = "version = 1\nname = 'Ours'\nballs = '3/9'";
    let folder = Folder::of(&[("pool.txt", POOL), ("draws.csv", DRAWS), ("ours.toml", game)]);
    let mut driver = Driver::after(&[LotteryPane]);
    driver.paste(folder.path("pool.txt")).sees("8 tickets · $16");
    driver.answer("drawn", "3 17 22 41 60 + 9").sees("7 wins · $50,228");
    driver
        .paste(folder.path("draws.csv"))
        .run(Accept)
        .sees("on each of 2 draws")
        .sees("7 wins · $50,228");
    assert_eq!(
        driver.command().replace(&folder.path(""), ""),
        "kombo lotto powerball --tickets pool.txt --history draws.csv"
    );
    driver.choose(Choose, "history").sees("History · 2 draws");
    assert!(driver.command().ends_with("draws.csv --game powerball --chart balls"));
    driver.run(HandPane).paste(folder.path("ours.toml")).sees("Ours").sees("84 tickets");
}

#[test]
fn a_table_of_tickets_shows_its_columns_and_finds_its_game() {
    let pool =
        "Who,Mine,Yours,Stars\nAnn,3 17 22 41 44,1 2 3 4 5,2 9\nBob,5 6 7 8 10,1 2 3 4 6,3 4";
    let mut driver = Driver::after(&[LotteryPane]);
    driver.choose(Choose, "powerball").paste(pool).sees("could be in columns");
    driver.run_all(&[Right, Down, Right, Right, Down]).sees("3 17 22 41 44 + 2 9");
    driver.run(Accept).sees("Lotto · 5/50+2/12").sees("2 tickets");
    assert!(driver.command().contains("--columns 2,4"));
    driver
        .run(AddRule)
        .types("has=3")
        .run(Accept)
        .sees("rules are about the slip")
        .sees("2 tickets");
}

#[test]
fn a_typed_multiplier_counts() {
    let mut driver = Driver::opening("lotto mega-millions --drawn '1 2 3 4 9 + 6'");
    driver.answer(Type, "1 2 3 4 5 + 6 x3").sees("$30,000");
}

#[test]
fn a_draw_marks_a_wheel_and_leaves_its_tickets() {
    let mut driver = Driver::opening("wheel 3 --range 1-7 --match 2 --effort 0");
    driver.answer("drawn", "1 2 30").sees("right");
    assert_eq!(driver.command(), "kombo wheel 3 --range 1-7 --match 2 --drawn '1 2 30' --effort 0");
}
