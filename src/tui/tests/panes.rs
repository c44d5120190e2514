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
    driver.choose(ChooseView, "search");
    driver
}

#[test]
fn a_bad_hand_is_named_and_the_hand_stays() {
    let mut driver = Driver::new();
    driver.paste("2c 2c").sees("2c is there twice").sees("A♠ K♠ Q♠");
    driver.run(TypeHand).types("2c 3c 4c 1").sees("\"1\" is not a card").sees("♣[2][3][4]");
    driver.run(Accept).sees("Hand ›").run(Back).sees("A♠ K♠ Q♠");
}

#[test]
fn the_hand_is_a_row_of_all_hands() {
    let mut driver = Driver::new();
    driver.answer(GoToRow, "1").sees("hand 1 of 2,598,960").sees("3♣ 2♠ 2♥");
    driver.run(NextHand).sees("hand 2 of").sees("3♦ 2♠ 2♥");
    driver.run(Play).wait(250).wait(250).sees("hand 5 of").run(Play).wait(250).sees("hand 5 of");
    driver.answer(GoToRow, "100%").run(NextHand).sees("This is the last hand");
    driver.repeat(48, LargerHand).sees("a hand has 1 to 52 cards");
    driver.run(DealHand).sees("hand 1 of 1").sees("of 22,100");
    driver
        .run_all(&[SubsetsPane, LargerSubsets, SortByScore])
        .sees("sorting is off")
        .sees("row 1 of 270,725");
}

#[test]
fn the_chart_follows_each_pick() {
    // Of 48 cards, the A♠ and the J♠ make a straight flush with K♠ Q♠.
    let mut driver = Driver::after(&[PickCard]);
    driver.sees("How it can end · 48 ways").sees("straight flush ▆ 4.17%");
    driver.run_all(&[ShowOdds, SubsetsPane]).sees("1 straight flush 2 4.17%");
    Driver::new().choose(ChooseGame, "poker").run(SmallerHand).sees("poker takes 5 to 7 cards");
    let mut driver = Driver::new();
    driver.choose(ChooseGame, "cribbage").run(LargerHand).repeat(3, Left).run(PickCard);
    driver.sees("as dealer").sees("row 1 of 15");
}

#[test]
fn a_cancelled_count_waits_to_be_asked_for() {
    Driver::after(&[Back]).sees("Cancelled: any key").run(ShowOdds).sees("beats 99.82%");
}

#[test]
fn subsets_are_sorted_sifted_and_found() {
    let mut driver = Driver::after(&[SubsetsPane, SortByScore]);
    driver.sees("2 A♠ 7♥ 7♦ pair").run(OnlyScoring).sees("row 1 of 4");
    driver.answer(FindRow, "7d 7h Qs").sees("row 4 of 4");
    driver.answer(FindRow, "2c").sees("2c is not in the hand");
}

#[test]
fn own_items_come_and_go() {
    let mut driver = Driver::after(&[SubsetsPane, TypeItems]);
    driver.types("a b c d").sees("row 1 of 4").run_all(&[Accept, OrderMatters]).sees("row 1 of 24");
    driver.run(RepeatItems).sees("4^3").sees("64 rows").answer(GoToRow, "50%").sees("▶ 32 b d d");
    driver.run(TypeItems).press(KeyCode::Backspace).run(Accept).sees("Subsets · 3 of 5");
    driver.paste("x y z").sees("3 of 3 items").run(RemoveItems).sees("Subsets · 3 of 5");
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
        Driver::after(&[SubsetsPane, LastRow, MarkRange, HandPane, PickCard, Left, PickCard]);
    driver.sees("row 1 of 1").run_all(&[Left, PickCard]).sees("No subset of 3 in 2 cards");
    let mut driver = Driver::after(&[LotteryPane, LastRow, TypePatterns]);
    driver.types("12x").sees("row 10 of 10").run(Back).sees("row 1,000 of 1,000");
}

#[test]
fn any_list_is_reversed_and_sampled() {
    let mut driver = Driver::opening("choose 2 a b c d --reverse");
    driver.sees("▶ 1 c d").sees("reversed").answer(FindRow, "a b").sees("row 6 of 6");
    driver.run(ReverseList).sees("1 a b").answer(SampleRows, "4").sees("of 4 · sample");
    driver.run(LongerRows).run(LongerRows).sees("row 1 of 1 · sample");
    assert!(driver.command().starts_with("kombo choose 4 a b c d --sample 1 --seed "));
    Driver::opening("lottery 12x --reverse --skip 2").sees("▶ 3 127");
    Driver::opening("dobble search 2 --pool 4 --reverse --symbols numbers")
        .sees("▶ 1 2 3 | 2 4 | 3 4");
}

#[test]
fn the_pattern_and_the_grid_are_one() {
    let mut driver = Driver::after(&[LotteryPane, Switch, Down, Right, EditLine]);
    driver.sees("Pattern [^0]1x").sees("row 1 of 90").run(Switch).sees("at least one digit");
    driver.answer(TypePatterns, "E7[12]").sees("1st ■ · ■ · ■ · ■ · ■ ·");
    driver.run(MoreDigits).sees("Pattern E7[12]x");
    in_lottery().click(11, 4).sees("Pattern [^1]xx");
}

#[test]
fn a_filter_is_added_switched_edited_and_removed() {
    let mut driver = in_lottery();
    driver.choose(AddFilter, "sum").run(Accept).sees("sum needs a value");
    driver.enter("1").sees("keep sum 1 −997");
    driver.run(KeepOrDrop).sees("drop sum 1 −3").run(SwitchFilter).sees("sum 1 off");
    driver.answer(EditFilter, "13").sees("drop sum 13 −75");
    driver.run(RemoveFilter).sees("row 1 of 1,000");
    driver
        .choose(AddFilter, "pattern")
        .enter("12x")
        .run(MoreDigits)
        .sees("turned off the pattern filter");
    driver.run(SwitchFilter).sees("not for 4 digits");
}

#[test]
fn slow_edits_are_jobs_that_can_be_cancelled() {
    let mut driver = Driver::opening("lottery xxxxxx");
    driver.holds_jobs = true;
    driver
        .answer(TypePatterns, "ABCxxx")
        .wait(300)
        .sees_at_once("Pattern ABCxxx")
        .sees_at_once("working");
    driver.run(CopyAll).sees_at_once("still being made").sees("row 1 of 720,000");
    driver
        .answer(TypePatterns, "AAxxxx")
        .wait(300)
        .run(Back)
        .sees("Pattern ABCxxx")
        .sees("of 720,000");
    driver.run(Undo).sees("Pattern xxxxxx");
}

#[test]
fn a_key_waits_a_moment_for_the_rows_that_it_needs() {
    let mut driver = Driver::opening("lottery xxxxxx");
    driver.holds_jobs = true;
    driver.paste("123456\n234567").press(KeyCode::Char('G')).sees("row 2 of 2");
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
        .choose(OpenFile, "history")
        .enter(&folder.path("draws.csv"))
        .sees("day and month cannot be told apart")
        .run_all(&[Down, Accept]);
    driver.sees("2 2020-04-03").sees("2 draws: cost $20,000, paid $10,000");
}

#[test]
fn a_file_that_is_opened_again_is_read_again() {
    let (folder, mut driver) = (Folder::of(&[("list.txt", "123")]), in_lottery());
    driver.choose(OpenFile, "list").enter(&folder.path("list.txt")).sees("row 1 of 1");
    std::fs::write(folder.path("list.txt"), "123 456").unwrap();
    driver.choose(OpenFile, "list").run_all(&[EarlierEntry, Accept]).sees("row 1 of 2");
}

#[test]
fn a_pattern_is_never_lost_in_silence() {
    let mut driver = in_lottery();
    driver.answer(TypePatterns, "12E").paste("456 789").sees("Pattern 12E 456 789");
    driver.run(FewerDigits).sees("Cut the last position off 12E, 456, 789");
    driver.paste("1234\n5678").sees("in place of 12, 45, 78");
    // Terminals paste a line end as a carriage return.
    driver.paste("1111\r2222").sees("in place of the last list");
}

#[test]
fn the_three_numbers_are_adjustable() {
    in_dobble().run(SmallerCards).sees("impossible").answer(TypeDeck, "13").sees("open problem");
    let mut driver = in_dobble();
    driver.run(SmallerPool).sees("49 cards on 56 symbols").run(MoreCards).sees("the most is 49");
    driver.run(FewerCards).sees("48 cards").answer(TypeDeck, "6 30").sees("25 cards");
    in_dobble()
        .answer(TypeDeck, "40 5")
        .sees("a card of 40 needs 40 symbols")
        .run(Back)
        .sees("57 cards on 57");
}

#[test]
fn the_search_is_walked_and_played() {
    let mut driver = in_search();
    driver.sees("1,652,411,475").run_all(&[OpenNode, OpenNode, Down, CloseNode]);
    driver.sees("depth 1 of 57").sees("best depth 2").sees("nodes visited 3");
    driver.answer(TypeDeck, "3").run(NextSet).sees("complete sets 1").run(Step).sees("backtracked");
    driver.answer(GoToSet, "30").sees("complete sets 30").run(NextSet).sees("the search is over");
    driver.run(RestartSearch).repeat(6, Faster).run(Play);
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
    in_dobble()
        .paste("a b\nb c\nc a")
        .sees("valid: 3 cards of 2")
        .run(CloseReport)
        .sees("57 cards");
    in_dobble().paste("6 15 35").sees("What was pasted?").pick("primes").sees("cards 1 and 3");
    in_dobble().answer(TypeSymbols, "a b a").sees("\"a\" is there twice");
}

#[test]
fn own_symbols_are_kept_while_another_set_is_used() {
    let mut driver = in_dobble();
    driver
        .answer(TypeSymbols, "ant bee cat")
        .choose(ChooseSymbols, "numbers")
        .sees("Dobble · numbers");
    driver.choose(ChooseSymbols, "your own").sees("ant bee");
}

#[test]
fn a_game_counts_time_and_streak() {
    let mut driver = in_dobble();
    driver.answer(TypeDeck, "2").run(PlayDobble).types("q").sees("Press the key").wait(1500);
    // One of the two keys is right, and a right one deals again.
    if driver.types("1").screen().contains("not on both") {
        driver.types("2");
    }
    driver.sees("streak 1").run(SkipPair).sees("streak 0 best 1");
    driver.run(EndGame).sees("Found 1 in 1.5 s each");
}

#[test]
fn a_change_of_view_keeps_the_numbers() {
    let mut driver = in_dobble();
    driver.answer(TypeDeck, "8 57 55").choose(ChooseView, "search").choose(ChooseView, "cards");
    driver.sees("55 cards on 57 symbols");
    in_search()
        .answer(TypeDeck, "7 43 40")
        .choose(ChooseView, "cards")
        .sees("Back to the most cards")
        .sees("25 cards on");
}

#[test]
fn the_starter_stays_the_starter() {
    let mut driver = Driver::new();
    driver.choose(ChooseGame, "cribbage").answer(FindRow, "5c 5d 5h Js 5s").sees("29 points");
    driver.run_all(&[NextHand, PreviousHand]).sees("29 points");
    driver.answer(FindRow, "5c 5d").sees("has 5 cards, not 2");
}

#[test]
fn the_grid_does_not_break_a_shape() {
    let mut driver = in_lottery();
    driver.answer(TypePatterns, "ABBA").run(Switch).sees("a letter of a shape").sees("row 1 of 90");
    driver.run(ResetLine).sees("xBBA");
}

#[test]
fn the_cursor_stays_with_its_number() {
    let mut driver = in_lottery();
    driver.answer(FindRow, "321").sees("row 322 of");
    driver.run(ListBoxes).sees("▶ 66 123").run(ListBoxes).sees("▶ 124 123");
}

#[test]
fn a_list_of_longer_numbers_is_not_cut_down_to_its_short_ones() {
    let list = "5081\n403\n4035";
    in_lottery()
        .paste(list)
        .sees("differ in length")
        .run(Back)
        .run(MoreDigits)
        .paste(list)
        .sees("1 0403");
    in_lottery().run(MoreDigits).paste("617 117").sees("as a game of 3 digits");
}

#[test]
fn a_jump_counts_dead_ends_and_a_stuck_search_is_not_copied() {
    // Before the fifth set, 13 14 34, only the path 12 24 has no later card.
    in_search()
        .answer(TypeDeck, "2 4 3")
        .answer(GoToSet, "5")
        .sees("complete sets 5")
        .sees("dead ends 1");
    in_search().run(CopyAll).sees("there is no row to take");
}
