//! Typing: old text, earlier entries, file names and dropped paths.

use crossterm::event::KeyCode;

use super::{Driver, Folder};
use crate::tui::commands::Command::*;

#[test]
fn typing_or_pasting_replaces_the_old_text_and_an_arrow_keeps_it() {
    let mut driver = Driver::after(&[LotteryPane]);
    driver.answer(Type, "4xx").sees("Pattern 4xx │");
    driver.run(Type).press(KeyCode::Right).enter("1").sees("Pattern 4xx1");
    driver.run(Type).press(KeyCode::Left).enter("2").sees("Pattern 24xx1");
    driver.run(Type).paste("99").run(Accept).sees("Pattern 99 │");
    Driver::new().answer(Type, "Ah Kh").sees("Hand · 2 of 5");
}

#[test]
fn earlier_entries_are_recalled_for_their_own_prompt() {
    let mut driver = Driver::after(&[LotteryPane]);
    driver.answer(Type, "1xx").answer(Type, "22x").answer(GoToRow, "7").answer(Type, "333");
    driver.run_all(&[Type, Up]).sees("Pattern › 22x").sees("of 10");
    driver.repeat(5, Up).sees("Pattern › 1xx").repeat(2, Down).sees("Pattern › 333");
}

#[test]
fn a_refused_entry_stays_even_when_a_job_refuses_it() {
    let folder = Folder::of(&[("list.txt", "123")]);
    let mut driver = Driver::after(&[LotteryPane]);
    driver
        .answer(GoToRow, "1001")
        .sees("has 1,000 rows")
        .press(KeyCode::Backspace)
        .run(Accept)
        .sees("row 100 of");
    driver.answer(FindRow, "12").sees("Find › 12").enter("3").sees("row 124 of");
    driver
        .choose(AddRule, "list")
        .enter(&folder.path("list.tx"))
        .sees("cannot read it")
        .enter("t")
        .sees("row 1 of 1");
    driver.answer(Write, &folder.path("none/a.csv")).sees("make its folder").sees("Write to ›");
}

#[test]
fn tab_completes_a_name_and_lists_the_matches() {
    let folder = Folder::of(&[("my list.txt", "123"), ("my lists.txt", "456"), ("other", "")]);
    let mut driver = Driver::after(&[LotteryPane]);
    driver.choose(Open, "list").types(&folder.path("m")).run(OtherSide);
    driver
        .sees("2 match: my list.txt my lists.txt")
        .types("s")
        .run_all(&[OtherSide, Accept])
        .sees("1 456");
    driver.choose(Open, "list").types(&folder.path("z")).run(OtherSide).sees("No file or folder");
}

#[test]
fn a_dropped_path_opens_as_what_it_holds() {
    let folder = Folder::of(&[
        ("my hand.txt", "2c 3c 4c 5c 7d"),
        ("items.txt", "New York\nOslo\nRome"),
        ("list.txt", "123 456"),
        ("draws.csv", "2020-01-31,123"),
        ("unclear.csv", "01/02/2020,123"),
        ("prizes.toml", "[digits.3]\nstraight = 900"),
        ("deck.txt", "a b\nb c\nc a"),
    ]);
    let drop = |name| format!("'{}' ", folder.path(name));
    let mut driver = Driver::new();
    driver.paste(drop("my hand.txt")).sees("2♣ 3♣ 4♣");
    driver.run(SubsetsPane).paste(drop("items.txt")).sees("3 of 3 items");
    driver.run(LotteryPane).paste(drop("list.txt")).sees("2 numbers from list.txt");
    driver
        .paste(drop("draws.csv"))
        .run(Accept)
        .paste(drop("prizes.toml"))
        .sees("1 draw: cost $2, paid $900");
    driver
        .paste(drop("unclear.csv"))
        .sees("dates ‹auto›")
        .run_all(&[Down, Accept])
        .sees("2020-02-01");
    driver.paste(drop("gone.txt")).sees("gone.txt: cannot read it");
    driver.paste(drop("list.txt") + &drop("deck.txt")).sees("one file at a time");
    driver.run(DobblePane).paste(drop("deck.txt")).sees("valid: 3 cards");
    driver.paste(drop("items.txt")).sees("Read 3 symbols");
    let photos = Folder::of(&[("ann.png", ""), ("bo.png", ""), ("cy.png", "")]);
    driver.run(HandPane).paste(photos.path("")).sees("Read 3 symbols").sees("ann bo");
}
