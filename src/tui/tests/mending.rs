//! A question that no longer fits its files stays whole until the person mends it.

use std::path::Path;

use super::{Driver, Folder};
use crate::tui::commands::Command::*;
use crate::tui::workspace::file;

const RULES: &str = "--drop together=Ann,Bob --drop together=Cy,Di --keep together=Ann,Cy";

/// Six names in pairs under three rules, opened again after their file was changed.
fn pairs_after(change: impl FnOnce(&Folder)) -> (Folder, Driver) {
    let folder = Folder::of(&[("names.txt", "Ann\nBob\nCy\nDi\nEve\nFlo")]);
    let mut driver =
        Driver::opening(&format!("split --from {} --size 2 {RULES}", folder.path("names.txt")));
    let left = driver.sees("3 of 15").app.workspace().clone();
    change(&folder);
    let mut driver = Driver::on(left.clone());
    driver.sees("✗").run_all(&[Left, Down]).answer(SaveWorkspace, &folder.path("w"));
    assert!(file::open(Path::new(&folder.path("w"))).unwrap().0.has_same_choices(&left));
    (folder, driver)
}

#[test]
fn every_line_that_does_not_fit_is_marked_and_mended_in_any_order() {
    let names = "Anna\nBob\nCy\nDi\nEve\nFlo\nGil";
    let (_folder, mut driver) =
        pairs_after(|folder| std::fs::write(folder.path("names.txt"), names).unwrap());
    driver
        .sees("Groups of 2 - +✗")
        .sees("Ann and Bob share a group ✗")
        .sees("Ann and Cy share a group ✗");
    assert!(
        driver
            .sees("7 items do not make groups")
            .sees("Anna Bob Cy")
            .shows("Cy and Di share a group │")
    );
    driver
        .run_all(&[Down, Down, Down])
        .sees(r#"Bob: "Ann" is not an item"#)
        .answer(Accept, "Anna,Bob")
        .sees("Anna and Bob share a group │");
    driver.answer("size", "3,2,2").sees(r#""Ann" is not an"#);
    driver.run_all(&[Down, Down]).answer(Accept, "Anna,Cy").sees("of 105");
    // Now that it fits, a change that breaks it is refused again.
    driver.answer("size", "2").sees("do not make groups of 2").run(Back).sees("of 105");
    driver.run(Undo).sees("Ann and Cy share a group ✗").run(Redo).sees("of 105");
}

#[test]
fn a_file_that_has_moved_is_opened_under_the_same_question() {
    let elsewhere = Folder::of(&[]);
    let moved = elsewhere.path("names.txt");
    let (_folder, mut driver) =
        pairs_after(|folder| std::fs::rename(folder.path("names.txt"), &moved).unwrap());
    driver.sees("Items names.txt ✗").answer(Open, &moved).sees("3 of 15");
    assert_eq!(driver.command(), format!("kombo split --from {moved} --size 2 {RULES}"));
}

#[test]
fn a_table_that_has_moved_keeps_its_columns_and_copies() {
    let table = "no,card,cost,power\n1,imp,1,5\n2,elk,2,7\n3,ox,3,9";
    let (folder, elsewhere) = (Folder::of(&[]), Folder::of(&[("cards.csv", table)]));
    let flags = "--item card --value power --copies 4,2,1 --keep sum=10";
    let mut driver =
        Driver::opening(&format!("choose 2 --from {} {flags}", folder.path("cards.csv")));
    driver.sees("cards.csv ✗").paste(elsewhere.path("cards.csv")).run(Accept).sees("imp imp 10");
    assert!(driver.command().ends_with(flags));
}

#[test]
fn every_pane_marks_what_its_file_no_longer_allows_and_keeps_it() {
    let pays = include_str!("../../../assets/pays/jacks-8-5.toml");
    let singapore = include_str!("../../../assets/prizes/singapore-4d.toml");
    for (command, before, after, marked) in [
        ("cards keep video-poker Ts Js Qs Ks 2h --pays FILE", pays, "[pays", "f.toml ▾ ✗"),
        ("lottery --from FILE --keep sum=6", "123\n456", "", "f.toml ✗"),
        ("lottery 1xx --drop list=FILE", "123\n456", "\0", "f.toml …✗"),
        ("lottery --from FILE", "123\n456", "1234\n4567", "from f.toml ✗"),
        ("lottery --tickets FILE", "123 box\n456 straight", "", "Tickets f.toml ✗"),
        ("lottery 1234 --prizes FILE --bet big", singapore, "[digits.4]\nstraight = 9", " ✗│"),
        ("dobble deck 3 --pool 7 --symbols FILE", "a\nb\nc\nd\ne\nf\ng", "a\nb\nc", "Use 7 - +✗"),
    ] {
        let folder = Folder::of(&[("f.toml", before)]);
        let mut driver = Driver::opening(&command.replace("FILE", &folder.path("f.toml")));
        assert!(!driver.screen().contains('✗'), "{command}");
        let left = driver.app.workspace().clone();
        std::fs::write(folder.path("f.toml"), after).unwrap();
        let mut driver = Driver::on(left.clone());
        assert!(driver.sees(marked).app.workspace().has_same_choices(&left), "{command}");
    }
}
