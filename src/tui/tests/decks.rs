//! Editing a deck's symbols, choosing its size, and reading a report on it.

use itertools::Itertools;

use super::{Driver, Folder};
use crate::tui::commands::Command::*;

fn with_symbols(symbols: &str) -> Driver {
    let mut driver = Driver::after(&[DobblePane]);
    driver.answer(Type, symbols).run((Choose, "symbols"));
    driver
}

/// The symbols, as the copied command gives them.
fn listed(driver: &mut Driver) -> String {
    shlex::split(&driver.command()).unwrap().into_iter().skip(5).step_by(2).join("|")
}

#[test]
fn one_emoji_is_swapped_by_typing_a_name() {
    let mut driver = Driver::after(&[DobblePane]);
    driver.choose(Choose, "symbols").run(Down);
    driver.choose(Accept, "emoji").enter("unicorn").sees("Replaced 🐱 with 🦄");
    assert!(listed(&mut driver).starts_with("🍎|🦄|⚓|"));
    driver.choose(Accept, "emoji").types("anchor").sees("in the deck already");
    driver.run(Accept).sees("is there twice").run(Back).sees("57 cards on 57 symbols");
    assert_eq!(driver.run(Undo).run(Undo).command(), "kombo dobble symbols 8 --symbols emoji");
}

#[test]
fn symbols_are_added_moved_and_removed_and_the_size_follows() {
    let mut driver = with_symbols("a b c d e f");
    driver
        .choose("add-symbol", "word")
        .enter("g / G")
        .sees("Per card 3")
        .sees("Every symbol is used");
    driver.choose("add-symbol", "word").enter("polar bear").sees("1 symbol is unused");
    assert_eq!(listed(driver.answer((Accept, "move"), "7")), "a|b|c|d|e|f|polar bear|g / G");
    driver.run_all(&[MarkRange, Down]).choose(Accept, "move").run(Accept);
    assert_eq!(listed(&mut driver), "polar bear|g / G|a|b|c|d|e|f");
    driver
        .choose((Accept, "second face"), "word")
        .enter("Eisbär")
        .run(Down)
        .choose((Accept, "second face"), "none");
    driver.run_all(&[Down, MarkRange, Down, Down, Remove]).sees("Removed 3 symbols");
    assert_eq!(listed(&mut driver), "polar bear / Eisbär|g|d|e|f");
    driver.run_all(&[MarkRange, FirstRow, Remove]).sees("needs 3 symbols").sees("of 5");
}

#[test]
fn a_word_is_typed_straight_into_the_menu() {
    let mut driver = with_symbols("a b c");
    driver.answer(Accept, "ice").sees("Replaced a with ice");
    driver.answer(Accept, "mo").sees("Move to ›");
}

#[test]
fn photos_stay_photos_when_the_symbols_are_edited() {
    let names = ["ann.png", "bo.png", "cy.png"].map(|name| (name, ""));
    let (class, other) = (Folder::of(&names), Folder::of(&[("di.jpg", "")]));
    let mut driver = Driver::after(&[DobblePane]);
    driver.run("pictures");
    driver.paste(class.path("")).sees("Read 3 symbols");
    driver.answer(Type, "cy, ann / Anna, 🦊").run((Choose, "symbols")).paste(other.path("di.jpg"));
    let [cy, ann, di] = [class.path("cy.png"), class.path("ann.png"), other.path("di.jpg")];
    assert_eq!(listed(&mut driver), format!("cy={cy}|ann={ann} / Anna|🦊|di={di}"));
    driver.choose("add-symbol", "picture").enter(&class.path("")).sees("Added bo");
}

#[test]
fn several_dropped_pictures_make_a_deck_or_join_the_listed_symbols() {
    let names = ["a.png", "b.png", "c.png", "d.png", "e.png"];
    let folder = Folder::of(&names.map(|name| (name, "")));
    let dropped = |names: &[&str]| names.iter().map(|name| folder.path(name)).join(" ");
    let mut driver = Driver::after(&[DobblePane]);
    driver.run("pictures").run(HandPane);
    driver.paste(dropped(&names[..3])).sees("Read 3 symbols");
    driver.run((Choose, "symbols")).paste(dropped(&names[2..])).sees("Added 2 pictures");
}

#[test]
fn a_table_with_a_column_of_notes_opens_as_two_faces() {
    let table = "English,German,Notes\ndog,der Hund,a pet\ncat,die Katze,\nbee,die Biene,stings";
    let folder = Folder::of(&[("words.csv", table)]);
    let mut driver = Driver::after(&[DobblePane]);
    driver.choose(Open, "symbols").enter(&folder.path("words.csv"));
    driver.sees("second face").sees("3 symbols: dog / der Hund");
    driver.run(Accept).sees("3 cards on 3 symbols");
}

#[test]
fn editing_a_built_in_set_says_that_it_replaces_the_spare_symbols() {
    let mut driver = with_symbols("a b c");
    driver
        .choose("symbol-set", "words")
        .answer((Accept, "move"), "2")
        .sees("replace the symbols that you gave");
}

#[test]
fn what_is_left_out_is_named_and_another_deck_can_be_picked() {
    let mut driver = Driver::after(&[DobblePane]);
    driver.answer(Type, &(1..=29).map(|at| format!("p{at}")).join(" "));
    driver.sees("8 symbols are unused; 2 more make a deck of 31 cards. Left out: p22, p23");
    driver.run(Down).sees("a deck of 31 cards");
    driver.choose("decks", "13 cards of 4").sees("16 symbols are unused");
    driver.answer(Type, "dog Dog cat").sees(r#""dog" beside "Dog""#);
}

#[test]
fn a_report_starts_with_the_cause_and_scrolls_to_the_last_fault() {
    let mut driver = Driver::after(&[DobblePane]);
    driver.paste("a b c\na d e\na f g\nb d f\nb e gg\nc d g\nc e f");
    driver.sees(r#"card 5: "gg" is on no other card; "g" would"#).sees("mend both faults");
    driver.paste((0..40).map(|at| format!("x y z{at}")).join("\n"));
    driver.run(LastRow).sees("cards 39 and 40");
}

#[test]
fn one_line_takes_the_search_to_where_it_finishes() {
    let mut driver = Driver::after(&[DobblePane]);
    driver.choose(Choose, "search").sees("use a size that finishes").run("small");
    // The second card has one of the first card's four symbols, and three of the other nine.
    driver.sees("choices left 715").run(Right).sees("choices left 336");
    driver.run(Next).sees("depth 13 of 13").sees("The path's cards 11 to 13");
}
