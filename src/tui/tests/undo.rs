//! What counts as a step, and what taking one back restores.

use super::{Driver, Folder};
use crate::tui::commands::Command::*;

#[test]
fn a_typed_hand_comes_back_after_whatever_destroyed_it() {
    for commands in [&[Random][..], &[Remove], &[LastRow], &[Smaller, Larger]] {
        let mut driver = Driver::new();
        let typed = driver.answer(Type, "2c 3d 4h 5s 9c").app.workspace().clone();
        let destroyed = driver.run_all(commands).app.workspace().clone();
        assert_ne!(destroyed.hand.cards, typed.hand.cards);
        assert_eq!(driver.repeat(commands.len(), Undo).app.workspace().clone(), typed);
        assert_eq!(driver.repeat(commands.len(), Redo).app.workspace().clone(), destroyed);
    }
}

#[test]
fn cut_numbers_come_back() {
    let mut driver = Driver::after(&[LotteryPane]);
    driver.answer(Type, "123 456").run_all(&[Smaller, Larger]).sees("12x 45x");
    driver.repeat(2, Undo).sees("Pattern 123 456").sees("Undid: One digit fewer");
}

#[test]
fn a_typed_edit_is_one_step_and_a_cancelled_one_is_none() {
    let mut driver = Driver::after(&[SubsetsPane]);
    driver.answer([SubsetsPane, Type], "a b c d").run([SubsetsPane, Type]).types("x y z").run(Back);
    driver.run(Undo).sees("Subsets · 3 of 5").run(Undo).sees("nothing to undo");
    driver.run(Redo).sees("3 of 4 items").run(Redo).sees("nothing to redo");
}

#[test]
fn a_spell_of_playing_is_one_step() {
    for pane in [HandPane, SubsetsPane, LotteryPane, DobblePane] {
        let mut driver = Driver::after(&[pane]);
        let before = driver.app.workspace().clone();
        driver.run(Play).wait(250).run(Larger).wait(250).wait(250).run(Play);
        assert_ne!(driver.app.workspace().clone(), before);
        assert_eq!(driver.run(Undo).app.workspace().clone(), before);
        driver.run(Undo).sees("nothing to undo");
    }
}

#[test]
fn moving_is_no_step_and_undo_turns_to_the_pane_that_changed() {
    let mut driver = Driver::after(&[DobblePane]);
    driver.run(("pool", Smaller)).run_all(&[Down, LastRow, HandPane, Left]);
    driver.run(Undo).sees("57 cards on 57").run(Undo).sees("nothing to undo");
    driver.run_all(&[HandPane, Redo]).sees("49 cards on 56");
}

#[test]
fn a_refused_change_is_no_step() {
    let (folder, mut driver) = (Folder::of(&[]), Driver::after(&[LotteryPane]));
    driver.choose(Open, "prizes").enter(&folder.path("gone.toml")).sees("cannot read it").run(Back);
    driver
        .run(DobblePane)
        .run(("card-count", Larger))
        .sees("the most is 57")
        .run(Undo)
        .sees("nothing to undo");
}

#[test]
fn hundreds_of_steps_are_kept_and_a_new_one_ends_redo() {
    let mut driver = Driver::new();
    let first = driver.app.workspace().clone();
    assert_eq!(driver.repeat(300, Random).repeat(300, Undo).app.workspace().clone(), first);
    driver.run_all(&[Remove, Redo]).sees("nothing to redo");
}

#[test]
fn undo_goes_on_past_a_file_that_has_gone() {
    let (folder, mut driver) =
        (Folder::of(&[("a.txt", "123"), ("b.txt", "456")]), Driver::after(&[LotteryPane]));
    driver
        .run(("bet", "box"))
        .paste(folder.path("a.txt"))
        .paste(folder.path("b.txt"))
        .sees("from b.txt");
    std::fs::remove_file(folder.path("a.txt")).unwrap();
    // Opening any file makes the pane forget what it has read.
    driver.paste(folder.path("b.txt"));
    driver.run(Undo).sees("a.txt: cannot read it").repeat(2, Undo).sees("Straights");
}
