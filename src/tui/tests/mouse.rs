//! Whole jobs with the mouse and typing alone.

use crossterm::event::{MouseButton, MouseEventKind};

use super::Driver;
use crate::tui::commands::Command::*;

#[test]
fn tabs_the_footer_menus_and_lines_take_clicks() {
    let mut driver = Driver::new();
    driver.click_on("Three-card poker").click_on("cribbage").click_on("type cards");
    driver.types("Ac 2d 3h 4s 5c 6d").click_on("Enter keep").click_on("dealer");
    assert_eq!(driver.command(), "kombo cards keep cribbage Ac 2d 3h 4s 5c 6d --pone");
    driver.click_on("Lottery").click_on("Bet  ").click_on("  box ").sees("Boxes");
    driver.click_on("Drawn").types("321").click_on("Enter keep").sees("Winners on 321");
    driver.click_on("more settings").click_on("Reverse").sees("Reverse yes");
    driver.click_on("u undo").sees("Undid: Reverse");
}

#[test]
fn a_click_elsewhere_keeps_a_live_edit_and_closes_a_menu() {
    let mut driver = Driver::after(&[LotteryPane]);
    driver.click_on("xxx").types("12x").click_on("Stake").sees("Pattern 12x").sees("Stake ›");
    driver.types("5").click_on("Dobble").sees("Cards 1 and 2").run(Choose).click(0, 20);
    assert!(driver.app.menu().is_none());
    driver.click_on("Lottery").sees("Stake $5").run(Undo).sees("Stake $1").sees("Pattern 12x");
    // A name that is half typed writes no file, and can be recalled.
    driver.run(Write).types("half").click_on("Hand").run_all(&[Write, Up]).sees("Write to › half");
}

#[test]
fn a_rule_is_switched_by_its_verb_and_edited_by_its_values() {
    let mut driver = Driver::opening("choose 3 --range 1-9 --keep sum=15");
    driver.click_on("keep").sees("drop sum is 15").sees("76 of 84");
    driver.click_on("drop").sees("given sum is 15").click_on("given").sees("15 off");
    driver.click_on("keep").sees("8 of 84").click_on("sum is 15").enter("6").sees("1 of 84");
    driver.click_on("+ │").sees("Size 4").click_on("- +").sees("Size 3");
}

#[test]
fn a_heading_sorts_and_sorts_back() {
    let mut driver = Driver::opening("lottery 123 900 555");
    driver.click_on("sum root").sees("▶ 1 123").sees("2 900").click_on("sum root").sees("▶ 1 555");
    assert!(driver.command().ends_with("--sort sum --reverse"));
    super::lottery::with_history(&mut driver).choose(Choose, "history").click_on("skip");
    assert!(driver.command().contains("--sort skip"));
    Driver::opening("cross x=a,b y=c,d").click_on("x  ").sees("▶ 1 b d");
}

#[test]
fn the_scroll_bar_is_clicked_and_dragged() {
    let mut driver = Driver::opening("choose 1 --range 1-181");
    driver.click(79, 11).sees("row 91 of 181");
    let drag = MouseEventKind::Drag(MouseButton::Left);
    driver.mouse(drag, (60, 23)).sees("row 181 of").mouse(drag, (79, 0)).sees("row 1 of");
    driver.click(50, 3).mouse(drag, (79, 15)).sees("row 2 of");
}

#[test]
fn a_showdown_is_filled_by_its_rows_and_its_grids() {
    let mut driver = Driver::opening("cards equity holdem JsJd KK+");
    driver.click_on("QQ QJ").click_on("Board").sees("▶ Board").click_on("Board").enter("2c 3c 4d");
    assert!(driver.command().starts_with("kombo cards equity holdem JsJd QQ+ --board 2c3c4d"));
}

#[test]
fn the_wheel_moves_through_a_form_that_does_not_fit() {
    let mut driver = Driver::after(&[DobblePane, Settings]);
    assert!(!driver.shows("Copy as"));
    (0..19).for_each(|_| _ = driver.mouse(MouseEventKind::ScrollDown, (5, 8)));
    driver.sees("Copy as");
}

#[test]
fn a_click_on_one_of_ten_digits_keeps_it_and_the_next_adds_one() {
    let mut driver = Driver::after(&[LotteryPane]);
    driver.click_on("7  8  9").sees("Pattern 7xx").click_on("·  7").sees("Pattern [67]xx");
}
