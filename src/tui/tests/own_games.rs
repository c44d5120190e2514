//! A card game of one's own: playing it, designing it, and its file.

use super::{Driver, Folder};
use crate::tui::commands::Command::*;
use crate::tui::events::Event;
use crate::tui::workspace::file;

const COLOURS: &str = r#"version = 1
name = "Colours"
deal = 3

[deck]
ranks = "1-4"
suits = ["red", "blue", "green"]

[[hands]]
name = "flush"
cards = 3
when = "same=3:suit"

[[hands]]
name = "triple"
cards = 3
when = "same=3:rank"
"#;

fn designing() -> Driver {
    let mut driver = Driver::new();
    driver.paste(COLOURS).run("change-game").sees("exact · 220 deals");
    driver
}

#[test]
fn a_dropped_game_opens_from_any_pane_with_the_grid_of_its_deck() {
    let folder =
        Folder::of(&[("c.toml", COLOURS), ("bad.toml", &COLOURS.replace("= 3\n\n", "= 30\n\n"))]);
    for pane in [HandPane, SubsetsPane, LotteryPane, DobblePane] {
        let mut driver = Driver::after(&[pane]);
        driver.paste(folder.path("c.toml")).sees("Game Colours").sees("green 1 2 3 4");
        driver.run_all(&[Switch, Down, Switch, Down, Switch]).sees("1red 1blue 1green ★triple");
        driver.sees("triple · beats 92.73%");
        let command =
            format!("kombo cards subsets {} 1red 1blue 1green -k 3", folder.path("c.toml"));
        assert_eq!(driver.command(), command);
    }
    Driver::new()
        .paste(folder.path("bad.toml"))
        .sees("line 3: a deal has")
        .sees("Three-card poker");
}

#[test]
fn the_grid_takes_copies_and_jokers_and_scrolls_to_its_cursor() {
    let mut driver = Driver::new();
    driver.paste(COLOURS.replace("\"1-4\"", "\"1-40\"\ncopies = 2\nwild = 1"));
    driver.run(Left).sees("39 40").repeat(2, Switch).sees("[40]2");
    driver.repeat(3, Down).run(Switch).sees("[joker]").sees("40red 40red joker ★flush");
    driver.repeat(3, Up).run(Switch).sees("Hand · 1 of 3").sees("How it can end · 28,680 ways");
    driver
        .answer(Type, "5 blue 6blue")
        .sees("1 card to pick")
        .run(Type)
        .types(" 41red")
        .sees("not in this deck");
}

#[test]
fn the_odds_follow_each_edit_with_their_change() {
    let mut driver = designing();
    driver.sees("5.45%").sees("\"flush\" ranks above \"triple\"");
    // With a joker, 30 of 286 deals are a flush and 16 a triple.
    driver.run(("jokers", Larger)).sees("10.49% +5.03").sees("5.59% +3.78");
    driver.run(Undo).sees("5.45% −5.03");
    // Half-typed text is never what the change is taken from.
    driver.run("suits").types("r b g a").sees("2.86% −2.60").types(" z").sees("1.75% −3.70");
    driver.run(Accept).sees("1.75% −3.70").sees("20 cards");
    driver.run("ranks").types("x y").run(Back).sees("Ranks 1-4");
    driver.answer("deal", "2").sees("the hand takes 3 cards and a deal has 2");
}

#[test]
fn a_hand_is_added_with_the_rule_editor_and_moved_or_sorted() {
    let mut driver = designing();
    driver.answer("add-hand", "pair").run(Smaller).choose(AddRule, "same").enter("2:rank");
    driver.sees("keep 2 cards share a rank").sees("49.09%");
    driver.run(Switch).sees("drop 2 cards share a rank").repeat(2, Switch).run(Back);
    driver.run(Previous).sees("\"triple\" can never be made");
    driver.choose(Sort, "by rarity").sees("in the order of their rarity");
    let names = |driver: &Driver| {
        let hands = &driver.app.workspace().hand.own.design.hands;
        hands.iter().map(|hand| hand.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&driver), ["triple", "flush", "pair"]);
    assert_eq!(names(driver.run(Undo)), ["flush", "pair", "triple"]);
    driver
        .run(("hand-1", Remove))
        .run("score")
        .sees("the total of points")
        .sees("The mean is 0.563636 points");
}

#[test]
fn a_new_game_starts_from_the_current_one() {
    let mut driver = Driver::new();
    driver
        .choose("game", "new game")
        .sees("My three-card poker")
        .sees("Deal 5 cards")
        .sees("2.09%");
    driver
        .answer("ranks", "2-9 T J Q K A 1")
        .sees("3,819,816 deals")
        .run(Back)
        .sees("A♠ K♠ Q♠ ★straight flush");
    assert!(driver.command().contains("| kombo cards subsets - As Ks Qs 7h 7d"));
    driver
        .choose("game", "cribbage")
        .sees("Game Cribbage")
        .choose("game", "My three-card poker")
        .sees("Game My three-card poker");
    driver.choose("game", "jokers").sees("My three-card poker is in no file");
    assert_eq!(driver.command(), "kombo cards subsets jokers As Ks Qs 7h 7d --scoring");
    driver.choose("game", "My three-card poker").sees("28.66%").choose("game", "jokers");
    driver.choose("game", "new game").sees("Jokers 2").sees("five of a kind");
}

#[test]
fn the_pane_writes_its_game_and_follows_the_file() {
    let (folder, mut driver) = (Folder::of(&[]), designing());
    let path = folder.path("colours.toml");
    driver.run(Write).sees("colours.toml").enter(&path).sees("Wrote the game");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), COLOURS);
    assert_eq!(driver.command(), format!("kombo cards odds {path}"));

    let change = |driver: &mut Driver, text: String| {
        std::fs::write(&path, text).unwrap();
        driver.send(Event::FileChanged);
    };
    driver.run(("jokers", Larger)).sees("colours.toml, changed");
    assert!(driver.command().starts_with("printf"));
    change(&mut driver, COLOURS.to_owned() + "# Only a comment.");
    driver.sees("Jokers 1");
    change(&mut driver, COLOURS.replace("1-4", "1-5"));
    driver.sees("u brings back your changes").sees("exact · 455 deals");
    change(&mut driver, COLOURS.replace("deal", "dael"));
    driver.sees("✗ colours.toml: line 3:").sees("exact · 455 deals");
    assert!(driver.command().starts_with("printf"));
    change(&mut driver, COLOURS.replace("1-4", "1-5"));
    driver.run(Undo).sees("Jokers 1").sees("Ranks 1-4").sees("colours.toml, changed");

    // A later run keeps changes that were not written, and otherwise takes the file as it is then.
    for wanted in ["Ranks 1-4", "Ranks 1-6"] {
        file::save(driver.app.workspace(), folder.path("w.kombo").as_ref(), true).unwrap();
        let mut later = Driver::on(file::open(folder.path("w.kombo").as_ref()).unwrap().0);
        change(&mut later, COLOURS.replace("1-4", "1-6"));
        later.sees(wanted);
        driver.run(Redo);
    }
}

#[test]
fn a_deck_in_a_table_is_followed_too() {
    let game = "version = 1\ndeal = 2\n[deck]\nfile = 'd.csv'\n[[hands]]\nname = 'lands'\ncards = 2\nwhen = 'count=2:type=land'";
    let cards = "name,copies,type\nDeep Forest,3,land\nOx,2,beast\n";
    let (folder, mut driver) = (Folder::of(&[("g.toml", game), ("d.csv", cards)]), Driver::new());
    driver.paste(folder.path("g.toml")).sees("Deep Forest Ox").sees("30.00%");
    std::fs::write(folder.path("d.csv"), cards.replace('2', "1")).unwrap();
    driver.send(Event::FileChanged).sees("50.00%").repeat(2, Switch).sees("lands · beats 50.00%");
}

#[test]
fn the_throws_are_ranked_by_the_aim() {
    let mut driver = Driver::new();
    driver.paste(COLOURS).answer(Type, "1red 1blue 2red").run(("list", "keep"));
    driver.run(("draw", Smaller)).run(("draw", Smaller));
    driver
        .sees("1red 2red 1blue ★22.22%")
        .sees("2red 11.11%")
        .run(("aim", "flush"))
        .sees("2red 0.00%");
    assert!(driver.command().ends_with("keep - 1red 1blue 2red --draw 1 --make flush"));
}
