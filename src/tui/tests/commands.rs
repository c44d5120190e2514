//! The palette, the menus, the key bar, and the command that `c` copies.

use super::screens::SCREENS;
use super::{Driver, Folder};
use crate::cards::games::GameId;
use crate::named::Named;
use crate::tui::commands::Command::*;
use crate::tui::commands::{Scope, bindings};
use crate::tui::palette::EXAMPLES;

#[test]
fn the_palette_finds_every_command_that_applies_by_its_name() {
    for (screen, reach) in SCREENS {
        let mut driver = Driver::new();
        let scopes = reach(&mut driver).app.scopes();
        if !scopes.contains(&Scope::Everywhere) {
            continue;
        }
        for binding in bindings(&scopes).into_iter().filter(|binding| !binding.about.is_empty()) {
            let (found, _) = driver.run(Palette).paste(binding.name).app.menu().unwrap();
            assert_eq!(found[0], binding.name, "{screen}");
            driver.run(Back);
        }
    }
}

#[test]
fn the_palette_is_fuzzy_shows_keys_and_goes_to_the_pane_that_it_needs() {
    let mut driver = Driver::new();
    driver.sees("Ctrl-P menu").run(Palette).types("ptcrdsbck");
    driver.sees("▶ Put all the cards back Clear the hand x");
    driver.run(Accept).sees("Hand · 0 of 5").run(Undo).sees("Hand · 5 of 5");
    driver.answer(Palette, "stake").enter("2").sees("Stake $2").sees("$2,000");
    driver.answer(Palette, "paper").sees("Paper Letter").sees("Cards 1 and 2 share");
    driver.answer(Palette, "search again").sees("Search tree");
    driver.answer(Palette, "larger subsets").sees("Subsets · 4 of 5");
    driver.answer(Palette, "permutations").enter("a b c d").sees("Shape arrange").sees("24 rows");
    driver.answer(Palette, "deal a random").sees("Hand · 5 of 5");
    driver.run(Palette).enter("zzzz").sees("Nothing matches");
}

#[test]
fn the_palette_knows_peoples_words_in_every_pane() {
    for (word, wanted) in [
        ("export", "rite the"),
        ("save", "Save the workspace"),
        ("csv", "rite the"),
        ("excel", "rite the"),
        ("pdf", "rint"),
        ("print", "rint"),
        ("random", "random"),
        ("shuffle", "Shuffle"),
        ("filter", "Add a"),
        ("odds", "odds"),
        ("comma", "format: comma"),
        ("teams", "Shape: split"),
        ("permutations", "Shape: arrange"),
    ] {
        for pane in [HandPane, SubsetsPane, LotteryPane, DobblePane] {
            let (found, _) = Driver::after(&[pane, Palette]).types(word).app.menu().unwrap();
            assert!(found.iter().take(4).any(|name| name.contains(wanted)), "{word}: {found:?}");
        }
    }
}

#[test]
fn typing_narrows_a_menu_and_the_help() {
    let mut driver = Driver::new();
    assert_eq!(driver.run(Choose).types("crib").app.menu().unwrap().0, ["cribbage"]);
    driver.sees("› crib").run(Accept).sees("Game Cribbage");
    assert_eq!(driver.run(Help).types("redo").app.menu().unwrap().0[0], "Redo");
    driver.run(Back).run(Help).enter("undo").sees("Undid: Game: cribbage");
}

#[test]
fn every_game_and_view_is_in_the_palette_of_any_pane() {
    for game in GameId::all() {
        let mut driver = Driver::after(&[LotteryPane]);
        driver.answer(Palette, &format!("game: {}", game.name())).sees_at_once("Hand ·");
        assert_eq!(driver.app.workspace().hand.game, game);
    }
    Driver::new().answer(Palette, "matrix").sees("Matrix · cards by symbols");
    Driver::new().answer(Palette, "list: score").sees("Subsets · the score");
}

#[test]
fn every_example_fills_a_pane_and_can_be_undone() {
    for (name, command) in EXAMPLES {
        let mut driver = Driver::new();
        let before = driver.app.workspace().clone();
        let copied = driver.answer(Palette, name).command();
        assert_eq!(copied, Driver::opening(&command["kombo ".len()..]).command());
        assert_eq!(driver.run(Undo).app.workspace().clone(), before);
    }
    Driver::new()
        .answer(Palette, "kakuro")
        .sees("row 1 of 8")
        .sees("1 1 5 9 15")
        .sees("8 4 5 6 15");
}

#[test]
fn a_menu_opens_on_the_current_choice() {
    let mut driver = Driver::new();
    driver.choose("game", "niuniu").run("game").sees_at_once("▶ ● niuniu");
}

#[test]
fn the_hand_gives_the_command_of_the_list_beside_it() {
    let mut driver = Driver::new();
    assert_eq!(driver.command(), "kombo cards subsets three-card As Ks Qs 7h 7d");
    driver.run(Switch).choose("list", "odds");
    assert_eq!(driver.command(), "kombo cards odds three-card Ks Qs 7h 7d --size 5");
    driver.answer(GoToRow, "3").run_all(&[MarkRange, Next]);
    assert_eq!(driver.command(), "kombo choose 5 --deck --skip 2 --limit 2");
    driver.run(Back).choose("game", "cribbage").answer(Type, "Ac 2d 3h 4s 5c 6d");
    assert_eq!(driver.command(), "kombo cards keep cribbage Ac 2d 3h 4s 5c 6d --dealer");
}

#[test]
fn the_command_has_every_choice_and_none_that_clash() {
    let folder = Folder::of(&[("p.toml", "[digits.3]\nstraight = 900")]);
    let mut driver = Driver::opening("lottery 43x --sep -");
    driver.choose("bet", "box").answer("stake", "0.50").paste(folder.path("p.toml"));
    let command =
        format!("kombo lottery 43x --bet box --stake 0.5 --prizes {}", folder.path("p.toml"));
    assert_eq!(driver.command(), format!("{command} --sep -"));
    assert_eq!(driver.choose("copy-as", "CSV").command(), format!("{command} --format csv"));
    assert_eq!(
        Driver::opening("choose 1 a --sep - --format csv").command(),
        "kombo choose 1 a --format csv"
    );
}

#[test]
fn where_no_command_gives_the_list_it_can_be_saved() {
    let (folder, mut driver) = (Folder::of(&[]), Driver::after(&[DobblePane]));
    assert_eq!(
        driver.paste("a b\nb c\nc a").command(),
        r"printf '%s\n' 'a b' 'b c' 'c a' | kombo dobble check - --all"
    );
    driver
        .run_all(&[MarkRange, CopyCommand])
        .sees("No command gives this list")
        .sees("only its whole report");
    driver.pick("write the list").enter(&folder.path("part.txt")).sees("Wrote 1 row");
    driver.run(CopyCommand).pick("save the workspace").enter(&folder.path("deck")).sees("Saved");
}

#[test]
fn the_palette_prefers_what_is_for_the_pane_on_the_screen() {
    for (word, wanted) in [("shuffle", "Sort: sample"), ("teams", "Shape: split")] {
        let mut driver = Driver::opening("choose 2 Ann Bob Cy Di");
        assert_eq!(driver.run(Palette).types(word).app.menu().unwrap().0[0], wanted);
    }
}
