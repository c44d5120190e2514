//! What the keys do, pane by pane.

use super::Driver;

#[test]
fn a_bad_hand_is_named_and_the_hand_stays() {
    let mut driver = Driver::new();
    driver.paste("2c 2c").sees("2c is there twice").sees("A♠ K♠ Q♠");
    driver
        .keys("e⌧2c 3c 4c 1")
        .sees("\"1\" is not a card")
        .sees("2♣ 3♣ 4♣")
        .keys("⏎")
        .sees("Hand ›");
    driver.keys("⎋").sees("A♠ K♠ Q♠").keys("↓ ").sees("the hand is full");
}

#[test]
fn the_hand_is_a_row_of_all_hands() {
    let mut driver = Driver::after(":1⏎");
    driver
        .sees("hand 1 of 2,598,960")
        .sees("3♣ 2♠ 2♥")
        .keys("]")
        .sees("hand 2 of")
        .sees("3♦ 2♠ 2♥");
    driver.keys("p").wait(250).wait(250).sees("hand 5 of").keys("p").wait(250).sees("hand 5 of");
    driver
        .keys(":100%⏎]")
        .sees("This is the last hand")
        .keys(&"+".repeat(48))
        .sees("a hand has 1 to 52 cards");
    driver
        .keys("r")
        .sees("hand 1 of 1")
        .sees("row 1 of 22,100")
        .keys("2+s")
        .sees("sorting is off")
        .sees("row 1 of 270,725");
}

#[test]
fn the_chart_follows_each_pick() {
    // Of 48 cards, the A♠ and the J♠ make a straight flush with K♠ Q♠.
    Driver::after(" ")
        .sees("How it can end · 48 ways")
        .sees("straight flush ▆ 4.17%")
        .keys("d2")
        .sees("1 straight flush 4.17%");
    Driver::after("m-").sees("poker takes 5 to 7 cards");
    Driver::after("mmm+←←← ").sees("the crib is not").sees("row 1 of 15");
}

#[test]
fn a_cancelled_count_waits_to_be_asked_for() {
    Driver::after("⎋").sees("The count was cancelled").keys("d").sees("beats 99.82%");
}

#[test]
fn subsets_are_sorted_sifted_and_found() {
    Driver::after("2s")
        .sees("2 A♠ 7♥ 7♦ pair")
        .keys("f")
        .sees("row 1 of 4")
        .keys("/7d 7h Qs⏎")
        .sees("row 4 of 4");
    Driver::after("2/2c⏎").sees("2c is not in the hand");
}

#[test]
fn own_items_come_and_go() {
    let mut driver = Driver::after("2ea b c d");
    driver
        .sees("row 1 of 4")
        .keys("⏎o")
        .sees("row 1 of 24")
        .keys("t")
        .sees("4^3 = 64")
        .keys(":50%⏎")
        .sees("▶ 32 b d d");
    driver.keys("e⌧⏎").sees("Subsets · 3 of 5");
}

#[test]
fn a_list_shrinks_under_its_cursor() {
    Driver::after("2Gv1 ← ").sees("row 1 of 1").keys("← ").sees("No subset of 3 in 2 cards");
    Driver::after("3Ge⌧12x").sees("row 10 of 10").keys("⎋").sees("row 1,000 of 1,000");
}

#[test]
fn the_pattern_and_the_grid_are_one() {
    Driver::after("3 ↓→⏎")
        .sees("Pattern [^0]1x")
        .sees("row 1 of 90")
        .keys(" ")
        .sees("at least one digit");
    Driver::after("3e⌧E7[12]⏎").sees("1st ■ · ■ · ■ · ■ · ■ ·").keys("+").sees("Pattern E7[12]x");
    Driver::new().keys("3").click(11, 4).sees("Pattern [^1]xx");
}

#[test]
fn a_filter_is_added_switched_edited_and_removed() {
    let mut driver = Driver::after("3f⏎⏎");
    driver.sees("class needs a value").keys("triple⏎").sees("keep class triple −990");
    driver.keys("d").sees("drop class triple −10").keys(" ").sees("triple off");
    driver.keys("⏎⌧single⏎").sees("drop class single −720").keys("x").sees("row 1 of 1,000");
    driver
        .keys("f↑↑⏎12x⏎+")
        .sees("turned off the pattern filter")
        .keys(" ")
        .sees("not for 4 digits");
}

#[test]
fn lists_and_histories_come_into_the_pane() {
    Driver::after("3")
        .paste("617. 117. 51\nhello")
        .sees("restored the leading zeros")
        .sees("\"hello\"")
        .sees("1 051");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "01/02/2020,0000\n03/04/2020,0000\n").unwrap();
    let name = file.path().display().to_string();
    let mut driver = Driver::after("3o↓⏎");
    driver.paste(&name).keys("⏎").sees("--dates").keys("o↓⏎").paste(&name).keys(" --dates dmy⏎");
    driver.sees("2 2020-04-03").sees("2 draws: cost $20,000, paid $10,000");
}

#[test]
fn a_pattern_is_never_lost_in_silence() {
    let mut driver = Driver::after("3e⌧12E⏎");
    driver
        .paste("456 789")
        .sees("Pattern 12E 456 789")
        .keys("-")
        .sees("Cut the last position off 12E, 456, 789");
    driver.paste("1234\n5678").sees("in place of 12, 45, 78");
}

#[test]
fn the_three_numbers_are_adjustable() {
    Driver::after("4-").sees("impossible").keys("++++++").sees("open problem");
    Driver::after("4[")
        .sees("49 cards on 56 symbols")
        .keys("}")
        .sees("the most is 49")
        .keys("{")
        .sees("48 cards")
        .keys("e⌧6 30⏎")
        .sees("25 cards");
    Driver::after("4e⌧40 5⏎").sees("a card of 40 needs 40 symbols").sees("57 cards on 57");
}

#[test]
fn the_search_is_walked_and_played() {
    let mut driver = Driver::after("4mmm");
    driver
        .sees("1,652,411,475")
        .keys("→→↓←")
        .sees("depth 1 of 57")
        .sees("best depth 2")
        .sees("nodes visited 3");
    driver
        .keys("e⌧3⏎n")
        .sees("complete sets 1")
        .keys(" ")
        .sees("backtracked")
        .keys(":30⏎")
        .sees("complete sets 30")
        .keys("n")
        .sees("the search is over");
    driver.keys("g>>>>>>p");
    (0..400).for_each(|_| _ = driver.wait(20));
    driver.sees("the search is over").sees("complete sets 30");
}

#[test]
fn a_paste_is_symbols_or_a_deck() {
    Driver::after("4")
        .paste("ant bee cat dog eel fox gnu")
        .sees("7 cards on 7 symbols")
        .sees("ant bee cat");
    Driver::after("4")
        .paste("a b\nb c\nc a")
        .sees("valid: 3 cards of 2")
        .keys("⎋")
        .sees("57 cards");
    Driver::after("4").paste("6 15 35").sees("What was pasted?").keys("↑⏎").sees("cards 1 and 3");
    Driver::after("4ua b a⏎").sees("\"a\" is there twice");
}

#[test]
fn a_game_counts_time_and_streak() {
    let mut driver = Driver::after("4------dq");
    driver.sees("Press the key").wait(1500);
    // One of the two keys is right, and a right one deals again.
    if driver.keys("1").screen().contains("not on both") {
        driver.keys("2");
    }
    driver
        .sees("streak 1")
        .keys("⏎")
        .sees("streak 0 best 1")
        .keys("⎋")
        .sees("Found 1 in 1.5 s each");
}

#[test]
fn a_change_of_view_keeps_the_numbers() {
    Driver::after("4e⌧8 57 55⏎mmmm").sees("55 cards on 57 symbols");
    Driver::after("4mmme⌧7 43 40⏎m").sees("Back to the most cards").sees("25 cards on");
}

#[test]
fn the_starter_stays_the_starter() {
    Driver::after("mmm/5c 5d 5h Js 5s⏎").sees("29 points").keys("][").sees("29 points");
    Driver::after("/5c 5d⏎").sees("has 5 cards, not 2");
}

#[test]
fn the_grid_does_not_break_a_shape() {
    Driver::after("3e⌧ABBA⏎ ")
        .sees("a letter of a shape")
        .sees("row 1 of 90")
        .keys("x")
        .sees("xBBA");
}

#[test]
fn the_cursor_stays_with_its_number() {
    Driver::after("3/321⏎")
        .sees("row 322 of")
        .keys("b")
        .sees("▶ 66 123")
        .keys("b")
        .sees("▶ 124 123");
}

#[test]
fn a_list_of_longer_numbers_is_not_cut_down_to_its_short_ones() {
    let (mut driver, list) = (Driver::after("3"), "5081\n403\n4035");
    driver.paste(list).sees("nothing was taken").keys("+").paste(list).sees("1 0403");
    Driver::after("3+").paste("617 117").sees("as a game of 3 digits");
}

#[test]
fn a_jump_counts_dead_ends_and_a_stuck_search_is_not_copied() {
    // Before the fifth set, 13 14 34, only the path 12 24 has no later card.
    Driver::after("4mmme⌧2 4 3⏎:5⏎").sees("complete sets 5").sees("dead ends 1");
    Driver::after("4mmmY").sees("there is no complete set to take");
}

#[cfg(feature = "print")]
#[test]
fn a_range_of_cards_is_printed_with_flags() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lost.svg");
    let mut driver = Driver::after("4-----vjw");
    driver
        .paste(&path.display().to_string())
        .keys(" --paper letter⏎")
        .sees("Wrote 2 cards on 1 page");
    assert!(std::fs::read_to_string(path).unwrap().contains("215.9"));
}
