//! Putting the best rows first.

use super::Driver;
use crate::tui::commands::Command::*;

#[test]
fn the_menu_sorts_by_a_sum_and_undo_takes_it_back() {
    let mut driver = Driver::opening("choose 2 5 1 9 3");
    driver.choose(Sort, "highest sum").sees("First highest sum").sees("1 5 9 14");
    assert_eq!(driver.command(), "kombo choose 2 5 1 9 3 --sort sum --reverse");
    driver.choose(Sort, "sum nearest to …").enter("7.5").sees("1 5 3 8.0 0.5");
    assert_eq!(driver.command(), "kombo choose 2 5 1 9 3 --near 7.5");
    assert_eq!(driver.run(Undo).run(Undo).command(), "kombo choose 2 5 1 9 3");
}

#[test]
fn a_click_on_the_sums_sorts_by_them_and_then_turns_round() {
    let mut driver = Driver::opening("choose 2 a b c --values 5,1,9");
    driver.click_on("sum").sees("First lowest sum").sees("1 a b 6").sees("2 b c 10");
}

#[test]
fn a_copied_command_keeps_teams_and_places() {
    for command in [
        "split a b c d --teams 2 --values 1,2,3,5 --sort spread",
        "arrange -k 3 a b c --keep cycle=3 --places",
    ] {
        let words = |text: &str| {
            let mut words = shlex::split(text).unwrap();
            words.sort();
            words
        };
        assert_eq!(words(&Driver::opening(command).command()), words(&format!("kombo {command}")));
    }
}

#[test]
fn more_rows_are_found_as_the_cursor_nears_the_last() {
    let mut driver = Driver::opening("choose 10 1-60 --sort sum");
    driver.sees("1 2 3 4 5 6 7 8 9 10 55");
    assert!(driver.shows("of at least 512"));
    driver.run(LastRow).sees("row 512 of at least 1,024");
}

#[test]
fn a_list_that_is_still_being_found_can_be_jumped_in_and_drawn_from() {
    let mut driver = Driver::opening("choose 10 1-60 --sort sum");
    driver.sees("of at least 512").answer(GoToRow, "20").sees("row 20 of");
    driver.answer(GoToRow, "9999").sees("give a row up to 512").run(Back);
    let first = driver.run(Random).sees("row 1 of 1").command();
    assert!(first.contains("--sample 1"));
    assert_ne!(driver.run(Random).command(), first);
}
