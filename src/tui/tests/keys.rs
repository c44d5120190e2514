//! What holds on every screen: one meaning for each key, a line for each setting, and a way out.

use crossterm::event::KeyCode;
use itertools::Itertools;

use super::Driver;
use super::screens::SCREENS;
use crate::tui::commands::Command::*;
use crate::tui::commands::{Scope, TABLE, bindings};
use crate::tui::keys::{KEYS, Key};
use crate::tui::workspace::Tab;

/// Each screen that no prompt or menu covers.
fn screens() -> impl Iterator<Item = (&'static str, Driver)> {
    SCREENS.iter().filter_map(|(name, reach)| {
        let mut driver = Driver::new();
        reach(&mut driver).app.scopes().contains(&Scope::Everywhere).then_some((*name, driver))
    })
}

#[test]
fn there_are_at_most_45_keys_and_each_has_one_command() {
    assert!(KEYS.len() <= 45, "{}", KEYS.len());
    assert_eq!(KEYS.iter().map(|key| key.0).duplicates().collect_vec(), []);
    for (key, command) in KEYS {
        assert!(TABLE.iter().any(|binding| binding.command == *command), "{key:?} is not used");
    }
    for scope in TABLE.chunk_by(|a, b| a.scope == b.scope) {
        assert_eq!(scope.iter().map(|it| it.command).duplicates().collect_vec(), []);
    }
    let keyless = TABLE.iter().filter(|binding| binding.command.key().is_none());
    keyless.for_each(|it| assert!(!it.about.is_empty(), "{} is not in the palette", it.name));
}

#[test]
fn no_guess_in_a_game_is_a_commands_key() {
    let mut driver = Driver::opening("dobble deck 32 --symbols numbers");
    driver.size = (250, 70);
    let screen = driver.choose(Choose, "game").screen();
    let first_card = screen.lines().skip(3).take(64).flat_map(|line| line.split_whitespace());
    let guesses = first_card.filter_map(|word| word.parse::<char>().ok());
    let guesses = guesses.filter(char::is_ascii_alphabetic).collect_vec();
    assert!(guesses.len() > 20, "{screen}");
    assert!(guesses.iter().all(|&guess| Key::Plain(KeyCode::Char(guess)).command().is_none()));
}

#[test]
fn the_page_of_keys_names_every_key_in_few_words() {
    let page = include_str!("../../../docs/keys.md");
    for (key, _) in KEYS {
        assert!(page.contains(&format!("`{}`", key.name())), "{key:?}");
    }
    assert!(page.split_whitespace().count() <= 900);
}

#[test]
fn digits_go_to_their_pane_from_every_line_of_every_screen() {
    for (name, mut driver) in screens() {
        let home = driver.app.workspace().tab as usize + 1;
        for _ in 0..=driver.app.lines().0.len() {
            let before = driver.app.workspace().clone();
            assert_eq!(driver.types("3").app.workspace().tab, Tab::Lottery, "{name}");
            assert_eq!(driver.types("4").app.workspace().tab, Tab::Dobble, "{name}");
            assert!(driver.types(&home.to_string()).app.workspace().has_same_choices(&before));
            driver.run(Up);
        }
    }
}

#[test]
fn tab_lights_the_other_side_and_the_arrows_reach_every_line() {
    for (name, mut driver) in screens().filter(|screen| screen.0 != "dobble_game") {
        let was_on_form = driver.app.lines().1.is_some();
        assert_ne!(driver.run(OtherSide).app.lines().1.is_some(), was_on_form, "{name}");
        if was_on_form {
            // The side that is not lit names the key that leads to it.
            let (column, _) = driver.place_of("Tab ");
            assert!(column < 44 || name.starts_with("lottery_"), "{name}");
        }
        if name != "settings" {
            driver.run(Settings);
        }
        let lines = driver.run_all(&[OtherSide, OtherSide]).app.lines().0;
        if driver.app.lines().1.is_none() {
            driver.run(OtherSide);
        }
        let reached = (0..lines.len() + 13).filter_map(|_| driver.run(Up).app.lines().1);
        assert_eq!(reached.unique().count(), lines.len(), "{name}");
    }
}

#[test]
fn the_help_of_every_screen_fits_at_the_usual_size() {
    for (name, mut driver) in screens() {
        let in_force = bindings(&driver.app.scopes());
        let screen = driver.run(Help).frame();
        for binding in in_force.iter().filter(|it| it.command.key().is_some() && it.command != Help)
        {
            assert!(screen.contains(binding.name), "{name} lacks {:?}:\n{screen}", binding.name);
        }
    }
}

#[test]
fn the_footer_has_what_people_come_for_and_follows_the_cursor() {
    let footer = |driver: &mut Driver| driver.frame().lines().last().unwrap().to_owned();
    let mut driver = Driver::new();
    for (step, words) in [
        (HandPane, ["Space pick", "e type cards", "m game", "Y copy all"]),
        (Up, ["Enter choose", "e type cards", "m game", "Y copy all"]),
        (SubsetsPane, ["e own items", "m view", "f add rule", "w write"]),
        (LotteryPane, ["e pattern", "f add filter", "o open file", "m view"]),
        (DobblePane, ["w print", "e type symbols", "o open file", "Y copy all"]),
    ] {
        let footer = footer(driver.run(step));
        assert!(words.iter().all(|words| footer.contains(words)), "{footer}");
    }
}

#[test]
fn the_hand_reaches_its_list_while_items_have_the_second_tab() {
    let mut driver = Driver::opening("choose 2 a b c");
    driver.sees("2 Items").run_all(&[HandPane, OtherSide, Down]).sees("row 2 of 10");
    driver.run(SubsetsPane).sees("2 of 3 items").run(("items", Remove)).sees("2 Subsets");
}

#[test]
fn a_key_with_no_use_says_so() {
    Driver::new().types("S").sees("S does nothing here");
    Driver::after(&[LotteryPane]).press(KeyCode::Delete).sees("x removes or resets");
}

#[test]
fn a_large_window_shows_every_setting_more_cards_and_columns() {
    let mut driver = Driver::new();
    driver.size = (200, 56);
    driver.sees("Copy as new line");
    assert_eq!(driver.screen().matches("high card, ace").count(), 2 * 4);
    driver.run(DobblePane).sees(" 57 ");
    driver.run(LotteryPane).sees("100 099");
    // Five is in four of the eight ways to make 15.
    driver.answer(Palette, "kakuro").sees("rows that hold each item").sees("4 rows");
}

#[cfg(feature = "print")]
#[test]
fn the_preview_has_the_symbols_as_text() {
    Driver::opening("dobble deck 3 --symbol ant --symbol bee --symbol cat --symbol dog --symbol eel --symbol fox --symbol gnu")
        .choose(Choose, "print")
        .sees("page 1 of 2")
        .sees("gnu");
}
