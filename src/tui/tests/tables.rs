//! Opening a table: its roles and settings, and the command that follows from them.

use super::*;
use crate::tui::commands::Command::*;

const TEXAS: &str =
    "Pick 3 Day,4,13,2019,2,6,9,17\nPick 3 Day,4,14,2019,1,6,5,12\nPick 3 Day,4,15,2019,9,8,0,17";

fn dropping(pane: Command, folder: &Folder, name: &str) -> Driver {
    let mut driver = Driver::after(&[pane]);
    driver.paste(folder.path(name));
    driver
}

#[test]
fn a_pasted_history_is_recognised_and_esc_leaves_the_pane_alone() {
    let mut driver = Driver::after(&[LotteryPane]);
    let before = driver.app.workspace().clone();
    driver.paste(TEXAS).sees("‹left out› ‹date› ‹date› ‹date› ‹digit› ‹digit› ‹digit› ‹left out›");
    driver.sees("3 draws: 2019-04-13 269, 2019-04-14 165").run(Back);
    assert_eq!(driver.app.workspace().clone(), before);
    driver.paste(TEXAS).run(Accept).sees("3 draws: cost $3,000");
    assert_eq!(driver.run(Undo).app.workspace().clone(), before);
    driver.paste(TEXAS).run_all(&[OtherSide, Down]).sees("3 different numbers: 269, 165, 980");
    driver.run(Accept).sees("row 1 of 3");
    driver.paste("Pick 4, Dec 25, 2026\n1234").sees("row 1 of 1");
}

#[test]
fn a_changed_role_is_read_at_once_and_reaches_the_command() {
    let folder = Folder::of(&[("texas.csv", TEXAS)]);
    let mut driver = dropping(LotteryPane, &folder, "texas.csv");
    driver.repeat(6, Right).run_all(&[Up, Up]).sees("3 draws: 2019-04-13 26,");
    driver.repeat(3, Left).run(Down).sees("a date is in one column, or in three");
    driver.run(Accept).sees("it cannot be opened like this");
    driver.run_all(&[Left, Down, Left, Down]).sees("3 draws: 26, 16, 98").run(Accept);
    let command = driver.command();
    assert!(command.ends_with("texas.csv --columns 5+6 --date-column none"), "{command}");
    assert_eq!(Driver::opening(&command["kombo ".len()..]).command(), command);
}

#[test]
fn a_click_picks_a_column_and_another_changes_it() {
    let mut driver = Driver::after(&[LotteryPane]);
    driver.paste("2019-04-13,269,165\n2019-04-14,980,407").sees("4 draws");
    driver.click(23, 6).sees("4 draws").click(23, 6).sees("‹draw› ‹digit›");
}

#[test]
fn a_sheet_and_an_encoding_are_chosen_without_flags() {
    let book = r#"{"Pets": [["dog"], ["cat"], ["owl"]], "Trees": [["oak"], ["elm"], ["fir"]]}"#;
    let folder = Folder::of(&[("book.json", book)]);
    let mut driver = Driver::after(&[DobblePane]);
    driver
        .choose(Open, "symbols")
        .enter(&folder.path("book.json"))
        .sees("3 symbols: dog, cat, owl");
    driver.run_all(&[OtherSide, OtherSide, Down]).sees("sheet ‹Trees›").run(Accept).sees("oak elm");
    assert!(driver.command().ends_with("book.json --sheet Trees"));

    std::fs::write(folder.path("old.txt"), b"caf\xe9\nth\xe9\nno\xebl").unwrap();
    driver.paste(folder.path("old.txt")).sees("3 symbols: café, thé, noël");
    driver.run_all(&[OtherSide, OtherSide, Down]).sees("this is not wholly UTF-8");
    driver.repeat(8, Down).sees("‹windows-1251›").sees("cafй").run(Accept);
    assert!(driver.command().ends_with("old.txt --encoding windows-1251"));
}

#[test]
fn items_come_from_any_column_or_from_whole_lines() {
    let folder = Folder::of(&[
        ("guests.csv", "Name,Town\nAnn,Oslo\nBo,Rome\nCy,Bern"),
        ("pets.csv", "pet,food\ncat,fish\nowl,mice"),
        ("lines.txt", "Lee, Ann\nRay, Bo\nFox, Cy"),
    ]);
    let mut driver = dropping(SubsetsPane, &folder, "guests.csv");
    driver
        .sees("3 items: Ann, Bo, Cy")
        .run_all(&[Right, Down])
        .sees("3 items: Ann Oslo, Bo Rome, Cy Bern");
    driver.run_all(&[Left, Up]).sees("3 items: Oslo, Rome, Bern");
    assert!(driver.run(Accept).command().ends_with("guests.csv --item Town"));
    driver.paste(folder.path("pets.csv")).sees("3 items: pet, cat, owl");
    driver.run_all(&[OtherSide, OtherSide, Down]).sees("2 items: cat, owl").run(Accept);
    assert!(driver.command().ends_with("pets.csv --item pet"));
    driver.paste(folder.path("lines.txt")).sees("3 items: Lee, Ann, Ray, Bo").run(Accept);
    assert!(driver.command().ends_with("lines.txt"));
    driver.paste(folder.path("pets.csv")).run(Up).sees("Each whole line is an item").run(Accept);
    assert!(driver.sees("cat,fish").command().ends_with("pets.csv --item lines"));
    driver
        .paste(folder.path("guests.csv"))
        .run_all(&[OtherSide, Down])
        .sees("2 lists: Name (3), Town (3)");
    driver.run(Accept).sees("row 1 of 9");
}

#[test]
fn a_column_of_a_deck_can_be_left_out() {
    let mut driver = Driver::after(&[DobblePane]);
    driver.paste("a,b,torn\nb,c,torn\nc,a,torn").sees("3 cards, the first with a, b, torn");
    driver.run_all(&[Right, Right, Down, Accept]).sees("valid: 3 cards of 2");
    assert!(driver.command().ends_with("dobble check - --columns 1,2 --all"));
}

#[test]
fn a_wide_table_scrolls_to_the_cursor_in_the_smallest_window() {
    let row = |day| {
        format!("2031-03-{day},{}", (0..30).map(|at| format!("note {at}")).join(",")) + ",407"
    };
    let mut driver = Driver::after(&[LotteryPane]);
    driver.size = (60, 16);
    driver.paste([row(14), row(15)].join("\n").replacen("407", "052", 1)).sees("columns 1-4 of 32");
    driver.repeat(31, Right).sees("note 29 407").sees("of 32");
}

#[test]
fn writing_csv_that_excel_would_change_points_to_xlsx() {
    let (folder, mut driver) = (Folder::of(&[]), Driver::opening("lottery 00x"));
    driver.answer(Write, &folder.path("a.csv")).sees("so for Excel write .xlsx");
    driver.answer(Write, &folder.path("a.xlsx")).sees("Wrote 10 rows");
    assert!(!driver.shows("Excel"));
    driver.choose("copy-as", "CSV, BOM").answer(Write, &folder.path("b.csv")).sees("Wrote");
    assert!(std::fs::read_to_string(folder.path("b.csv")).unwrap().starts_with("\u{feff}number,"));
    assert!(driver.choose("copy-as", "TSV").command().ends_with("--format tsv"));
}
