//! What the commands do, pane by pane.

use crossterm::event::KeyCode;

use super::{Driver, Folder};
use crate::tui::commands::Command::*;

fn in_lottery() -> Driver {
    Driver::after(&[LotteryPane])
}

fn in_dobble() -> Driver {
    Driver::after(&[DobblePane])
}

fn in_search() -> Driver {
    let mut driver = in_dobble();
    driver.choose(Choose, "search");
    driver
}

#[test]
fn a_bad_hand_is_named_and_the_hand_stays() {
    let mut driver = Driver::new();
    driver.paste("2c 2c").sees("2c is there twice").sees("A♠ K♠ Q♠");
    driver.run(Type).types("2c 3c 4c 1").sees("\"1\" is not a card").sees("♣[2][3][4]");
    driver.run(Accept).sees("Hand ›").run(Back).sees("A♠ K♠ Q♠");
}

#[test]
fn the_hand_is_a_row_of_all_hands() {
    let mut driver = Driver::new();
    driver.answer(GoToRow, "1").sees("hand 1 of 2,598,960").sees("3♣ 2♠ 2♥");
    driver.run(Next).sees("hand 2 of").sees("3♦ 2♠ 2♥");
    driver.run(Play).wait(250).wait(250).sees("hand 5 of").run(Play).wait(250).sees("hand 5 of");
    driver.answer(GoToRow, "100%").run(Next).sees("This is the last hand");
    driver.repeat(48, Larger).sees("a hand has 1 to 52 cards");
    driver.run(Random).sees("hand 1 of 1").sees("of 22,100");
    driver
        .run(SubsetsPane)
        .run(Larger)
        .run("sorted")
        .sees("sorting is off")
        .sees("row 1 of 270,725");
}

#[test]
fn the_chart_follows_each_pick() {
    // Of 48 cards, the A♠ and the J♠ make a straight flush with K♠ Q♠.
    let mut driver = Driver::after(&[Switch]);
    driver.sees("How it can end · 48 ways").sees("straight flush ▆ 4.17%");
    driver.run(("list", "odds")).run(SubsetsPane).sees("1 straight flush 2 4.17%");
    Driver::new().choose("game", "poker").run(Smaller).sees("poker takes 5 to 7 cards");
    let mut driver = Driver::new();
    driver.choose("game", "cribbage").run(Larger).repeat(3, Left).run(Switch);
    driver.sees("As dealer").sees("row 1 of 15");
}

#[test]
fn a_cancelled_count_waits_to_be_asked_for() {
    Driver::after(&[Back]).sees("Cancelled: any key").run(("list", "odds")).sees("beats 99.82%");
}

#[test]
fn subsets_are_sorted_sifted_and_found() {
    let mut driver = Driver::after(&[SubsetsPane]);
    driver.choose(Sort, "best first").sees("2 A♠ 7♥ 7♦ pair").run("scoring").sees("row 1 of 4");
    driver.answer(FindRow, "7d 7h Qs").sees("row 4 of 4");
    driver.answer(FindRow, "2c").sees("2c is not in the hand");
}

#[test]
fn own_items_come_and_go() {
    let mut driver = Driver::after(&[SubsetsPane, Type]);
    driver
        .types("a b c d")
        .sees("row 1 of 4")
        .run(Accept)
        .choose(Choose, "arrange")
        .run(Smaller)
        .sees("row 1 of 24");
    driver.run("repeat").sees("4^3").sees("64 rows").answer(GoToRow, "50%").sees("▶ 32 b d d");
    driver.run([SubsetsPane, Type]).press(KeyCode::Backspace).run(Accept).sees("Subsets · 3 of 5");
    driver.paste("x y z").sees("3 of 3 items").run(("items", Remove)).sees("Subsets · 3 of 5");
}

#[test]
fn a_paste_over_the_limit_changes_nothing() {
    for gap in [" ", ",", "\n", "\t"] {
        let items =
            |count: usize| (0..count).map(|item| format!("{item}{gap}")).collect::<String>();
        let mut driver = Driver::after(&[SubsetsPane]);
        driver.paste(items(100_000)).sees("3 of 100,000 items");
        driver.paste(items(100_001)).sees("limit of 100,000 items").sees("3 of 100,000 items");
    }
    in_lottery().paste("123 ".repeat(1_000_001)).sees("limit of 1,000,000 words");
    Driver::new().paste("As ".repeat(5000)).sees("too long for a hand");
}

#[test]
fn a_list_shrinks_under_its_cursor() {
    let mut driver =
        Driver::after(&[SubsetsPane, LastRow, MarkRange, HandPane, Switch, Left, Switch]);
    driver.sees("row 1 of 1").run_all(&[Left, Switch]).sees("No subset of 3 in 2 cards");
    let mut driver = Driver::after(&[LotteryPane, LastRow, Type]);
    driver.types("12x").sees("row 10 of 10").run(Back).sees("row 1,000 of 1,000");
}

#[test]
fn any_list_is_reversed_and_sampled() {
    let mut driver = Driver::opening("choose 2 a b c d --reverse");
    driver.sees("▶ 1 c d").sees("reversed").answer(FindRow, "a b").sees("row 6 of 6");
    driver.run("reverse").sees("1 a b").answer("sample", "4").sees("of 4 · sample");
    driver.run(Larger).run(Larger).sees("row 1 of 1 · sample");
    assert!(driver.command().starts_with("kombo choose 4 a b c d --sample 1 --seed "));
    Driver::opening("lottery 12x --reverse --skip 2").sees("▶ 3 127");
    Driver::opening("dobble search 2 --pool 4 --reverse --symbols numbers")
        .sees("▶ 1 2 3 | 2 4 | 3 4");
}

#[test]
fn the_pattern_and_the_grid_are_one() {
    let mut driver = Driver::after(&[LotteryPane, Down, Down, Switch, Down, Right, Accept]);
    driver.sees("Pattern [^0]1x").sees("row 1 of 90").run(Switch).sees("at least one digit");
    driver.answer(Type, "E7[12]").sees("1st 0 · 2 · 4 · 6 · 8 ·");
    driver.run(Larger).sees("Pattern E7[12]x");
    in_lottery().click(11, 4).sees("Pattern 1xx");
}

#[test]
fn a_filter_is_added_switched_edited_and_removed() {
    let mut driver = in_lottery();
    driver.choose(AddRule, "sum").run(Accept).sees("sum needs a value");
    driver.enter("1").sees("keep sum is 1 −997");
    driver.run(Switch).sees("drop sum is 1 −3").run(Switch).sees("sum is 1 off");
    driver.answer(Accept, "13").sees("keep sum is 13 −925");
    driver.run(Remove).sees("row 1 of 1,000");
    driver
        .choose(AddRule, "pattern")
        .enter("12x")
        .run(Larger)
        .sees("turned off the pattern filter");
    driver.run(Switch).sees("not for 4 digits");
}

#[test]
fn slow_edits_are_jobs_that_can_be_cancelled() {
    let mut driver = Driver::opening("lottery xxxxxx");
    driver.holds_jobs = true;
    driver.answer(Type, "ABCxxx").wait(300).sees_at_once("Pattern ABCxxx").sees_at_once("working");
    driver.run(CopyAll).sees_at_once("still being made").sees("row 1 of 720,000");
    driver.answer(Type, "AAxxxx").wait(300).run(Back).sees("Pattern ABCxxx").sees("of 720,000");
    driver.run(Undo).sees("Pattern xxxxxx");
}

#[test]
fn a_key_waits_a_moment_for_the_rows_that_it_needs() {
    let mut driver = Driver::opening("lottery xxxxxx");
    driver.holds_jobs = true;
    driver.paste("123456\n234567").press(KeyCode::End).sees("row 2 of 2");
}

#[test]
fn lists_and_histories_come_into_the_pane() {
    in_lottery()
        .paste("617. 117. 51\nhello")
        .sees("leading zeros of 1 number")
        .sees("\"hello\"")
        .sees("1 051");
    let folder = Folder::of(&[("draws.csv", "01/02/2020,0000\n03/04/2020,0000\n")]);
    let mut driver = in_lottery();
    driver
        .choose(Open, "history")
        .enter(&folder.path("draws.csv"))
        .sees("day and month cannot be told apart")
        .run_all(&[Down, Accept]);
    driver.sees("2 2020-04-03").sees("2 draws: cost $20,000, paid $10,000");
}

#[test]
fn a_file_that_is_opened_again_is_read_again() {
    let (folder, mut driver) = (Folder::of(&[("list.txt", "123")]), in_lottery());
    driver.choose(Open, "list").enter(&folder.path("list.txt")).sees("row 1 of 1");
    std::fs::write(folder.path("list.txt"), "123 456").unwrap();
    driver.choose(Open, "list").run_all(&[Up, Accept]).sees("row 1 of 2");
}

#[test]
fn a_pattern_is_never_lost_in_silence() {
    let mut driver = in_lottery();
    driver.answer(Type, "12E").paste("456 789").sees("Pattern 12E 456 789");
    driver.run(Smaller).sees("Cut the last position off 12E, 456, 789");
    driver.paste("1234\n5678").sees("in place of 12, 45, 78");
    // Terminals paste a line end as a carriage return.
    driver.paste("1111\r2222").sees("in place of the last list");
}

#[test]
fn the_three_numbers_are_adjustable() {
    in_dobble().run(Smaller).sees("impossible").answer("per-card", "13").sees("open problem");
    let mut driver = in_dobble();
    driver
        .run(("pool", Smaller))
        .sees("49 cards on 56 symbols")
        .run(("card-count", Larger))
        .sees("the most is 49");
    driver
        .run(("card-count", Smaller))
        .sees("48 cards")
        .answer("per-card", "6 30")
        .sees("25 cards");
    in_dobble()
        .answer("per-card", "40 5")
        .sees("a card of 40 needs 40 symbols")
        .run(Back)
        .sees("57 cards on 57");
}

#[test]
fn the_search_is_walked_and_played() {
    let mut driver = in_search();
    driver.sees("1,652,411,475").run_all(&[Right, Right, Down, Left]);
    driver.sees("depth 1 of 57").sees("best depth 2").sees("nodes visited 3");
    driver
        .answer("per-card", "3")
        .run(Next)
        .sees("complete sets 1")
        .run(Switch)
        .sees("backtracked");
    driver.answer(GoToRow, "30").sees("complete sets 30").run(Next).sees("the search is over");
    driver.run(FirstRow).run(Play).repeat(6, Larger);
    (0..400).for_each(|_| _ = driver.wait(20));
    driver.sees("the search is over").sees("complete sets 30");
    Driver::opening("dobble search 3 --skip 4").sees("complete sets 5");
}

#[test]
fn a_paste_is_symbols_or_a_deck() {
    in_dobble()
        .paste("ant bee cat dog eel fox gnu")
        .sees("7 cards on 7 symbols")
        .sees("ant bee cat");
    in_dobble().paste("a b\nb c\nc a").sees("valid: 3 cards of 2").run(Back).sees("57 cards");
    in_dobble().paste("6 15 35").sees("What was pasted?").pick("primes").sees("cards 1 and 3");
    in_dobble().answer(Type, "a b a").sees("\"a\" is there twice");
}

#[test]
fn own_symbols_are_kept_while_another_set_is_used() {
    let mut driver = in_dobble();
    driver.answer(Type, "ant bee cat").choose("symbol-set", "numbers").sees("Symbols numbers");
    driver.choose("symbol-set", "your own").sees("ant bee");
}

#[test]
fn a_game_counts_time_and_streak() {
    let mut driver = in_dobble();
    driver
        .answer("per-card", "2")
        .run((Choose, "game"))
        .types("Z")
        .sees("Press the key")
        .wait(1500);
    // One of the two keys is right, and a right one deals again.
    if driver.types("b").screen().contains("not on both") {
        driver.types("d");
    }
    driver.sees("streak 1").run(Next).sees("streak 0 best 1");
    driver.run(Back).sees("Found 1 in 1.5 s each");
}

#[test]
fn a_change_of_view_keeps_the_numbers() {
    let mut driver = in_dobble();
    driver.answer("per-card", "8 57 55").choose(Choose, "search").choose(Choose, "cards");
    driver.sees("55 cards on 57 symbols");
    in_search()
        .answer("per-card", "7 43 40")
        .choose(Choose, "cards")
        .sees("Back to the most cards")
        .sees("25 cards on");
}

#[test]
fn the_starter_stays_the_starter() {
    let mut driver = Driver::new();
    driver.choose("game", "cribbage").answer(FindRow, "5c 5d 5h Js 5s").sees("29 points");
    driver.run_all(&[Next, Previous]).sees("29 points");
    driver.answer(FindRow, "5c 5d").sees("has 5 cards, not 2");
}

#[test]
fn the_grid_does_not_break_a_shape() {
    let mut driver = in_lottery();
    driver
        .answer(Type, "ABBA")
        .repeat(2, Down)
        .run(Switch)
        .sees("a letter of a shape")
        .sees("row 1 of 90");
    driver.run(Remove).sees("xBBA");
}

#[test]
fn the_cursor_stays_with_its_number() {
    let mut driver = in_lottery();
    driver.answer(FindRow, "321").sees("row 322 of");
    driver.run(("bet", "box")).sees("▶ 66 123").choose("bet", "straight").sees("▶ 124 123");
}

#[test]
fn a_list_of_longer_numbers_is_not_cut_down_to_its_short_ones() {
    let list = "5081\n403\n4035";
    in_lottery()
        .paste(list)
        .sees("differ in length")
        .run(Back)
        .run(Larger)
        .paste(list)
        .sees("1 0403");
    in_lottery().run(Larger).paste("617 117").sees("as a game of 3 digits");
}

#[test]
fn a_jump_counts_dead_ends_and_a_stuck_search_is_not_copied() {
    // Before the fifth set, 13 14 34, only the path 12 24 has no later card.
    in_search()
        .answer("per-card", "2 4 3")
        .answer(GoToRow, "5")
        .sees("complete sets 5")
        .sees("dead ends 1");
    in_search().run(CopyAll).sees("there is no row to take");
}
