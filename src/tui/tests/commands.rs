//! The palette, the menus, the key bar, and the command that `c` copies.

use itertools::Itertools;

use super::screens::SCREENS;
use super::{Driver, Folder};
use crate::cards::games::GameId;
use crate::named::Named;
use crate::tui::commands::Command::*;
use crate::tui::commands::{Scope, TABLE};
use crate::tui::keys::bindings;
use crate::tui::palette::EXAMPLES;

#[test]
fn no_key_is_bound_twice_in_one_scope() {
    for group in TABLE.chunk_by(|a, b| a.scope == b.scope) {
        let keys = group.iter().flat_map(|binding| binding.keys).map(|key| key.name());
        assert_eq!(keys.duplicates().collect_vec(), [""; 0], "{:?}", group[0].scope);
    }
}

#[test]
fn the_palette_finds_every_command_that_applies_by_its_name() {
    for (_, reach) in SCREENS {
        let mut driver = Driver::new();
        let scopes = reach(&mut driver).app.scopes();
        if !scopes.contains(&Scope::Everywhere) {
            continue;
        }
        for binding in bindings(&scopes).into_iter().filter(|binding| binding.command != Palette) {
            let name = binding.command.name();
            let (found, _) = driver.run(Palette).paste(&name).app.menu().unwrap();
            assert_eq!(found[0], name);
            driver.run(Back);
        }
    }
}

#[test]
fn the_palette_is_fuzzy_shows_keys_and_lists_only_what_applies() {
    let mut driver = Driver::new();
    driver
        .sees("Ctrl-P commands")
        .run(Palette)
        .types("clrhnd")
        .sees("▶ Clear hand Put all the cards back x");
    driver.run(Accept).sees("Hand · 0 of 5").run(Undo).sees("Hand · 5 of 5");
    driver.run(Palette).enter("set stake").sees("Nothing here matches");
}

#[test]
fn every_game_and_view_is_in_the_palette_of_any_pane() {
    for game in GameId::all() {
        let mut driver = Driver::after(&[LotteryPane]);
        driver
            .answer(Palette, &format!("game: {}", game.name()))
            .sees_at_once(&game.usual_rules().title());
    }
    Driver::new().answer(Palette, "matrix").sees("Matrix · cards by symbols");
    Driver::new().answer(Palette, "view result").sees("Subsets · the score");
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
    driver.choose(ChooseGame, "niuniu").run(ChooseGame).sees_at_once("▶ ● niuniu");
}

#[test]
fn the_key_bar_of_every_list_has_copy_all_and_write() {
    for (name, reach) in SCREENS {
        let mut driver = Driver::new();
        if reach(&mut driver).app.scopes().contains(&Scope::Sharing) {
            let frame = driver.frame();
            assert!(frame.ends_with("y copy  Y copy all  w write  q quit"), "{name}:\n{frame}");
        }
    }
}

#[test]
fn the_hand_gives_its_own_command() {
    let mut driver = Driver::new();
    assert_eq!(driver.command(), "kombo cards score three-card As Ks Qs 7h 7d");
    assert_eq!(driver.run(PickCard).command(), "kombo cards odds three-card Ks Qs 7h 7d --size 5");
    driver.answer(GoToRow, "3").run_all(&[MarkRange, NextHand]);
    assert_eq!(driver.command(), "kombo choose 5 --deck --skip 2 --limit 2");
    driver.run(Back).choose(ChooseGame, "cribbage").answer(TypeHand, "Ac 2d 3h 4s 5c 6d");
    assert_eq!(driver.command(), "kombo cards keep cribbage Ac 2d 3h 4s 5c 6d --dealer");
}

#[test]
fn the_command_has_every_choice_and_none_that_clash() {
    let folder = Folder::of(&[("p.toml", "[digits.3]\nstraight = 900")]);
    let mut driver = Driver::opening("lottery 43x --sep -");
    driver.choose(ChooseBet, "box").answer(SetStake, "0.50").paste(folder.path("p.toml"));
    let command =
        format!("kombo lottery 43x --bet box --stake 0.5 --prizes {}", folder.path("p.toml"));
    assert_eq!(driver.command(), format!("{command} --sep -"));
    assert_eq!(driver.choose(CopyFormat, "CSV").command(), format!("{command} --format csv"));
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
