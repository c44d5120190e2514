//! The pane for a person's own items, and rules on a hand's subsets.

use super::{Driver, Folder};
use crate::tui::commands::Command::*;
use crate::tui::jobs::JobSlot;

fn with_items(text: &str) -> Driver {
    let mut driver = Driver::new();
    driver.sees("For your own items").answer([SubsetsPane, Type], text);
    driver
}

#[test]
fn a_rule_counts_as_it_is_typed_and_says_what_it_removed() {
    let mut driver = with_items("1-49");
    driver.answer("size", "6").choose(AddRule, "sum").types("115").sees("115 −13,885,492");
    driver
        .enter("-185")
        .sees("keep sum is 115 to 185 −4,011,238")
        .sees("9,972,578 of 13,983,816 · 71.32%");
    driver.sees("chance 71.32% · 1 in 1.40").sees("─ sums ─").sees("115 185");
    driver.run(Switch).sees("drop sum is 115 to 185 −9,972,578");
    driver.run([Switch, Switch]).sees("115 to 185 off");
    assert_eq!(driver.command(), "kombo choose 6 --range 1-49");
    driver.repeat(3, Undo).answer(GoToRow, "5,000,000").sees("6 7 19 27 32 35 126");
    assert_eq!(driver.command(), "kombo choose 6 --range 1-49 --keep sum=115-185");
    driver.choose(AddRule, "has").enter("50").sees(r#""50" is not an item"#).run(Back);
    driver.sees("row 5,000,000 of 9,972,578");
}

#[test]
fn pasted_invoices_add_up_to_a_payment() {
    let bills = "Invoice\tAmount\nAcme Ltd\t1,250.00\nBirch\t980.50\nCole\t310.25\nDunn\t670.25";
    let folder = Folder::of(&[("bills.tsv", bills)]);
    let (mut pasted, mut typed, mut dropped) = (
        Driver::after(&[SubsetsPane]),
        Driver::after(&[SubsetsPane, Type]),
        Driver::after(&[SubsetsPane]),
    );
    pasted.paste(bills).sees("Read 4 names with amounts");
    typed.paste(bills).run(Accept);
    dropped.paste(folder.path("bills.tsv")).sees("4 items: Acme Ltd (1250.00)").run(Accept);
    for mut driver in [pasted, typed, dropped] {
        driver.answer("size", "all").choose(AddRule, "sum").enter("2,230.50").sees("row 1 of 2");
        driver.sees("Acme Ltd, Birch").sees("2230.50");
        // Editing the items keeps their amounts.
        driver
            .run([SubsetsPane, Type])
            .press(crossterm::event::KeyCode::End)
            .enter(", Eze: 2230.5")
            .sees("row 1 of 3");
    }
}

#[test]
fn a_file_that_cannot_be_read_another_way_stays_open() {
    let folder =
        Folder::of(&[("bills.csv", "Bills\nNo,Amount Due,Days\nA,1.50,7\nB,2.25,30\nC,4.00,9")]);
    let mut driver = Driver::after(&[SubsetsPane]);
    driver
        .paste(folder.path("bills.csv"))
        .run(Accept)
        .sees("Columns 1, 2")
        .choose(AddRule, "sum")
        .enter("7..");
    let before = driver.command();
    driver.run("columns").enter("1, 9").sees("there is no column 9").run(Back);
    driver.run("columns").enter("2, No").sees("line 3: \"A\"").run(Back);
    assert_eq!(driver.command(), before);
    driver.run("columns").enter("No, Days").sees("A B C 46").sees("keep sum is at least 7");
}

#[test]
fn each_shape_is_chosen_or_typed() {
    let mut driver = with_items("a b c d e f");
    driver.choose(Choose, "split").sees("row 1 of 203").run(Larger).sees("a b | c d | e f");
    driver.answer("size", "4").sees("do not make groups of 4").run(Back);
    driver.answer("size", "2 groups").choose(AddRule, "together").enter("a,f").sees("15 of 31");
    assert_eq!(driver.command(), "kombo split a b c d e f --groups 2 --keep together=a,f");
    driver
        .choose(Choose, "cross")
        .enter("os=linux,mac db=pg,lite")
        .sees("Turned off the rule together");
    driver.sees("os db").sees("1 linux pg");
    assert_eq!(driver.command(), "kombo cross os=linux,mac db=pg,lite");
    driver.answer([SubsetsPane, Type], "x y z").sees("Shape choose").sees("3 of 3 items");
    driver.answer([SubsetsPane, Type], "1-5").choose(Choose, "arrange").sees("5 of 5 items");
}

#[test]
fn what_does_not_fit_new_items_stays_and_is_marked() {
    let mut driver = Driver::opening("split a b c d --size 2 --drop together=a,d");
    driver
        .answer([SubsetsPane, Type], "a b c")
        .sees("Groups of 2 - +✗")
        .sees("drop a and d share a group ✗");
    driver.answer([SubsetsPane, Type], "a b c d e f").sees("12 of 15");
    let mut driver = Driver::opening("choose 7 X other --copies 4,56 --keep count=2..:X");
    driver.sees("3 of 5 rows").sees("chance 6.32% · 1 in 15.82");
    driver.run(Larger).sees("X×2 other×6").run(Smaller);
    driver.answer([SubsetsPane, Type], "X Y other").sees("Copies 4 56 ✗");
    driver.run("copies").enter("4 4 52").sees("chance 6.32%");
}

const DECK: &str =
    "name,copies,type,cost\nEmber Dart,4,spell,1\nForge Drake,32,creature,4\nRed Peak,24,land,0";

#[test]
fn a_rule_is_made_from_a_column_and_its_values_and_is_then_given() {
    let folder = Folder::of(&[("deck.csv", DECK)]);
    let mut driver = Driver::opening(&format!("choose 7 --from {}", folder.path("deck.csv")));
    driver
        .sees("ED×4 FD×2 RP")
        .choose(AddRule, "by type")
        .sees("24 cards")
        .pick("land")
        .enter("2-4");
    driver.run([Switch, Switch]).sees("given 2 to 4 are of type land");
    // Enter alone takes the number that is proposed.
    driver.choose(AddRule, "by name").pick("Ember Dart").run(Accept);
    driver.sees("keep at least 1 is Ember Dart").sees("chance 39.47%");
    let command = driver.command();
    assert!(command.contains("--given 'count=2-4:type=land' --keep"), "{command}");
    driver.answer(SaveWorkspace, &folder.path("deck"));
    let mut reopened = Driver::new();
    assert_eq!(reopened.answer(OpenWorkspace, &folder.path("deck.kombo")).command(), command);
    driver.choose(AddRule, "and, or, not").enter("same=5..:type or not has=cost=4");
    driver.sees("at least 5 cards share a type").sees("not holds one of cost 4");
}

#[test]
fn a_whole_rule_can_be_typed_into_the_menu() {
    let mut driver = Driver::opening("choose 3 --range 1-9");
    driver.run(AddRule).types("sum=15 and has=9").run(Accept).sees("row 1 of 2");
    driver.choose(AddRule, "odd").enter("odd=1..").sees("row 1 of 2");
    driver.run(AddRule).types("sun=15").run(Accept).sees("\"sun\" is not").sees("row 1 of 2");
}

#[test]
fn a_deal_is_a_real_hand_of_the_size_under_the_cursor() {
    let mut driver = Driver::opening("choose 1-3 rare usual --copies 1,9999");
    for _ in 0..5 {
        driver.run(Random).sees("row 2 of 6");
    }
}

#[test]
fn each_size_has_its_own_chance() {
    let mut driver = Driver::opening("choose 7-9 X other --copies 4,56 --keep has=X");
    driver.sees("chance by size").sees("▶ 7 ▆▆").sees("39.95%").sees("44.48%").sees("48.75%");
}

#[test]
fn a_sample_of_real_draws_may_be_longer_than_the_list() {
    let mut driver = Driver::opening("choose 1 rare usual --copies 1,9");
    driver.answer("sample", "500").sees("of 500 · sample").answer(FindRow, "rare");
    let command = driver.command();
    assert!(command.contains("--sample 500") && !driver.screen().contains('✗'), "{command}");
}

#[test]
fn a_word_becomes_letters_on_request_and_stays_so() {
    let mut driver = with_items("STARE");
    driver
        .run("letters")
        .sees("row 1 of 120")
        .answer([SubsetsPane, Type], "LISTEN")
        .sees("row 1 of 720");
    let mut driver = Driver::opening("choose 2 --chars ab");
    driver.run([SubsetsPane, Type]).press(crossterm::event::KeyCode::End).enter("c");
    assert_eq!(driver.command(), "kombo choose 2 --chars abc");
}

#[test]
fn a_part_of_a_row_finds_the_next_row_that_holds_it() {
    let mut driver = Driver::opening("choose 3 --range 1-9 --keep sum=15");
    for row in [4, 7, 8, 1] {
        driver.answer(FindRow, "5").sees(&format!("row {row} of 8"));
    }
    driver.answer(FindRow, "8 3 4").sees("row 6 of 8").answer(FindRow, "1 2").sees("no row holds");
    let mut driver = Driver::opening("choose 3 --range 1-9 --keep sum=15 --reverse");
    driver.answer(FindRow, "8").sees("▶ 3 3 4 8").answer(FindRow, "8").sees("▶ 5 2 5 8");
    let mut driver = Driver::opening("choose 50 --range 1-100");
    driver.answer(FindRow, "99 100").sees("row 1,326 of");
    Driver::opening("split a b c d --size 2").answer(FindRow, "b d").sees("▶ 2 a c | b d");
    Driver::opening("cross x=a,b y=a,c")
        .answer(FindRow, "a")
        .sees("row 2")
        .answer(FindRow, "a")
        .sees("row 3");
    Driver::after(&[SubsetsPane])
        .answer(FindRow, "7h 7d")
        .sees("row 6 of")
        .answer(FindRow, "7d")
        .sees("row 8 of");
}

#[test]
fn a_search_shows_its_first_rows_until_it_has_been_counted() {
    // Powers of two have 2^40 different sums, and this one in only one way.
    let amounts =
        (0..40).map(|power| (1u64 << (power * 7 % 40)).to_string()).collect::<Vec<_>>().join(" ");
    let mut driver =
        Driver::opening(&format!("choose all {amounts} --keep sum=733007751850-733007752850"));
    driver.finish_jobs(|slot| !matches!(slot, JobSlot::Figures(_))).sees_at_once("at least ");
    driver.sees("row 1 of 1,001").run(LastRow).sees("row 1,001 of 1,001");
}

#[test]
fn rules_apply_to_a_hands_subsets_and_wait_for_their_cards() {
    let mut driver = Driver::after(&[SubsetsPane]);
    driver.choose(AddRule, "has").enter("2c").sees("not an item").run(Back);
    driver.choose(AddRule, "has").enter("7h").sees("keep holds 7h −4").sees("6 of 10 pass");
    driver.run(Switch).sees("row 1 of 4").run_all(&[OtherSide, Down]).sees("row 2 of 4");
    assert_eq!(driver.command(), "kombo cards subsets three-card As Ks Qs 7h 7d --drop has=7h");
    driver.run(HandPane).answer(Type, "2c 3c 4c 5c 6c").sees("not this hand").sees("of 10");
    driver
        .run(("deck", Remove))
        .sees("not this hand")
        .run_all(&[Undo, Undo, HandPane, Remove])
        .sees("of 10");
}
