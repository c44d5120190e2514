//! A card player's questions, in the Hand pane.

use super::{Driver, Folder};
use crate::cards::games::GameId;
use crate::cards::machine::Machine;
use crate::named::Named;
use crate::tui::commands::Command::*;
use crate::tui::workspace::file;

fn playing(game: &str) -> Driver {
    let mut driver = Driver::new();
    driver.choose("game", game);
    driver
}

#[test]
fn a_showdown_is_typed_row_by_row() {
    let mut driver = playing("holdem");
    driver.sees("You A♠ K♠").sees("▶ Them random").sees("Board Q♠ 7♥ 7♦ __ __");
    driver.run(Next).answer(Type, "Qh Jh 2c").run(Previous).answer(Type, "Qs Qd");
    driver.run(Previous).answer(Type, "Ah Kh").sees("33.84%").sees("66.16%");
    driver.sees("▶ 1 T♥ royal flush 100.00%").sees("exact · 990 showdowns");
    assert!(driver.command().ends_with("--board QhJh2c --next"));
    driver.run(SubsetsPane).choose(Choose, "equity");
    assert_eq!(driver.command(), "kombo cards equity holdem AhKh QsQd --board QhJh2c");
    driver.run_all(&[HandPane, Type]).enter("Qs").sees("Qs is both with player 1 and");
    driver.run(Back).sees("You A♥ K♥").run(Larger).answer(Type, "9c");
    assert_eq!(driver.command(), "kombo cards equity holdem AhKh QsQd 9cXx --board QhJh2c");
    driver.run(Smaller).sees("33.84%").run(Smaller).sees("2 to 9 players");
}

#[test]
fn picked_cards_fill_the_rows_in_turn_and_the_bars_follow() {
    let mut driver = Driver::opening("cards equity holdem random KsKh");
    driver.run(Switch).sees("▶ You A♠ __").run_all(&[Down, Switch]);
    driver.sees("82.64%").sees("▶ Board").run(Random).sees("row 1 of 45");
    driver.run(Random).sees("row 1 of 44").run(Random).sees("exact · 1 showdown");
    driver.run(Switch).sees("▶ You A♠ __");
}

#[test]
fn a_range_is_edited_in_its_grid() {
    let mut driver = Driver::opening("cards equity holdem JsJd KK+");
    driver.sees("AA 6/6 · 12 hands in range").sees("A2 K2 Q2 J2");
    driver.run_all(&[Right, Switch, Down, Down, Right, Switch]);
    assert_eq!(driver.command(), "kombo cards equity holdem JsJd QQ+,AKs");
    driver.choose("game", "omaha").sees("The range QQ+,AKs is now a random hand");
}

#[test]
fn weights_show_in_the_grid_and_are_kept() {
    let mut driver = Driver::opening("cards equity holdem AhKh QQ --board QhJh2c");
    driver.answer(Type, "QQ,JJ,22,AQs,KQs,QJs,[25]T9s[/25]").sees("44.01%").sees("TT T9▂T8");
    driver.repeat(4, Down).repeat(5, Right).sees("T9s 4/4 at 25% · 22 hands, 19 by weight");
    let command =
        "kombo cards equity holdem AhKh QQ,JJ,22,AQs,KQs,QJs,T9s:0.25 --board QhJh2c --next";
    assert_eq!(driver.command().replace('\'', ""), command);
    let stored = toml::to_string(driver.app.workspace()).unwrap();
    Driver::on(toml::from_str(&stored).unwrap()).sees("44.01%").sees("T9s 4/4 at 25%");
    driver.run_all(&[Left, Switch]).sees("T9▂T8").run_all(&[Right, Switch]).sees("T9 T8");
}

#[test]
fn a_stored_range_keeps_its_hands() {
    let opened = |range: &str| {
        let deal = format!("[hand.deal]\nplayers = [\"9h 9d\", \"{range}\"]");
        let stored = format!("version = 1\n[hand]\ngame = \"holdem\"\n{deal}");
        let folder = Folder::of(&[("a.kombo", &stored)]);
        Driver::on(file::open(folder.path("a").as_ref()).unwrap().0)
    };
    let mut driver = opened("QQ+,76s+,A2s+");
    assert_eq!(driver.command(), "kombo cards equity holdem 9h9d QQ+,76s,A2s+");
    driver.run(Next).answer(Type, "76s+").sees("28 hands in range");
    let stored = toml::to_string(driver.app.workspace()).unwrap();
    Driver::on(toml::from_str(&stored).unwrap()).sees("28 hands in range");
}

#[test]
fn a_range_has_its_own_size_and_odds() {
    let wide = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo";
    let mut driver = Driver::opening(&format!("cards equity holdem {wide} random --board Kh9h4c"));
    driver.sees("189 hands in range, 16.07%").run(Right).sees("AKs 3/3");
    driver.answer(Type, "AA").run(("list", "odds")).run(SubsetsPane).sees("pair 51.62%");
    let command = "cards odds holdem AA --board Kh9h4c --size 7";
    assert_eq!(driver.command(), format!("kombo {command}"));
    Driver::opening(command)
        .sees("pair 51.62%")
        .run(("list", "score"))
        .sees("A range has no one score");
}

#[test]
fn an_impossible_deal_says_why_and_can_be_mended() {
    let mut driver = Driver::opening("cards equity holdem AA AA");
    driver.run(Larger).answer(Type, "AA").sees("these players need the same").sees("Them 2 AA");
    driver.answer(Type, "AsAh").answer(Type, "KK").sees("exact ·");
}

#[test]
fn the_board_that_plays_beats_nobody() {
    let mut driver = playing("poker");
    driver.answer(Type, "2c 3d Ks Kd Qh Qc 9d").sees("beats 80.71%").sees("choose the game holdem");
    driver.choose("game", "holdem").sees("You have two pair, kings and queens").sees("2c3d 0.00%");
    driver.choose("game", "poker").sees("Hand · 7 of 7");
}

#[test]
fn a_deal_waits_while_another_game_is_played() {
    let mut driver = Driver::opening("cards equity holdem AhKh QQ+ --board QhJh2c");
    driver.choose("game", "cribbage").answer(Type, "5c 5d Jh Qs 4c 9d").choose("game", "holdem");
    assert_eq!(driver.command(), "kombo cards equity holdem AhKh QQ+ --board QhJh2c --next");
    driver.run(ClearDeal).sees_at_once("▶ You random").choose("game", "cribbage");
    assert_eq!(driver.command(), "kombo cards keep cribbage 5c 5d Jh Qs 4c 9d --dealer");
}

#[test]
fn cancelling_an_endless_count_gives_the_estimate() {
    let mut driver = Driver::opening("cards equity holdem AsAh random random random --exact");
    driver.sees_at_once("Esc settles for an estimate").run(Back).sees("estimate ±0.07%");
    assert!(!driver.command().contains("--exact"));
}

#[test]
fn cribbage_starts_as_dealer_and_a_line_switches() {
    let mut driver = playing("cribbage");
    driver.answer(Type, "Ac 2d 3h 4s 5c 6d").sees("▶ 1 2♦ 3♥ 8.96 6.72 ★ 15.678");
    driver.sees("as pone, throw Ac 2d: 5.680");
    driver.run("option").sees("▶ 1 A♣ 2♦ 9.85 4.17 ★ 5.680").sees("As pone");
    driver.sees("as dealer, throw 2d 3h: 15.678");
    driver.answer(Type, "2h 4h 6h 8h Ks").sees("4 points").run("option").sees("0 points");
    driver.answer(Type, "Ac 2d 3h 4s 5c 6d").sees("As pone");
}

#[test]
fn the_chart_shows_how_the_selected_hold_can_end() {
    let mut driver = Driver::opening("cards keep video-poker Ts Js Qs Ks 2h");
    driver.sees("This hold's 47 draws").sees("royal flush ▆ 2.13%").sees("returns 99.543904%");
    driver.run(Down).sees("This hold's 1,081 draws");
    driver.choose("pays", "deuces-full").sees("▶ 1 T♠ J♠ Q♠ K♠ 2♥ ★ 25.00");
    assert!(driver.run(HandPane).command().starts_with("kombo cards keep video-poker"));
    assert_eq!(driver.run(("list", "return")).command(), "kombo cards return --pays deuces-full");
}

#[test]
fn a_pay_table_is_dropped_or_pasted_and_may_go_missing() {
    let table = include_str!("../../../assets/pays/jacks-8-5.toml").replace("8/5 Jacks", "Mine");
    let folder = Folder::of(&[("mine.toml", &table), ("bad.toml", "version = 1\n[pays]")]);
    let mut driver = Driver::new();
    driver.paste(folder.path("bad.toml")).sees("is missing").sees("Three-card poker");
    driver.paste(folder.path("mine.toml")).sees("Mine or Better").sees("row 1 of 32");
    let workspace = driver.app.workspace().clone();
    Driver::on(workspace.clone()).sees("Mine or Better").sees("row 1 of 32");
    std::fs::remove_file(folder.path("mine.toml")).unwrap();
    let mut driver = Driver::on(workspace);
    driver.sees("mine.toml ▾ ✗").run("pays").run(Down).run(Accept).sees("row 1 of 32");
    Driver::new().paste(table).sees("Mine or Better");
}

#[test]
fn every_game_starts_at_a_size_that_it_accepts() {
    for (from, to) in
        itertools::iproduct!(["three-card", "gin", "omaha"], Vec::from_iter(GameId::all()))
    {
        let mut driver = playing(from);
        let hand = driver.choose("game", to.name()).app.workspace().hand.clone();
        assert!(hand.showdown().is_some() || hand.rules().accepts(hand.size), "{from} {to:?}");
    }
    let mut driver = Driver::new();
    driver.answer(Type, "Qs 6h 4d").sees("Hand · 3 of 3").sees("play ★-0.993378");
    driver.choose("game", "poker").sees("Hand · 3 of 5").sees("Subsets · 5 cards each");
    Driver::opening("choose 5 a b --repeat").sees("Rows · 5 each, from 2 items");
    playing("gin").run(Random).sees("too many to count");
}

#[test]
fn the_cursor_starts_on_the_best_row_and_then_stays_where_it_is_put() {
    let mut driver = Driver::new();
    driver.answer(Type, "2c 9d Qs Ks As").sees("▶ 10 Q♠ K♠ A♠");
    driver.run_all(&[SubsetsPane, Up, HandPane, Left]).sees("row 9 of 10");
    Driver::on(driver.app.workspace().clone()).sees("row 9 of 10");
    Driver::opening("cards subsets three-card 2c 9d Qs Ks As").sees("row 10 of 10");
    Driver::opening("cards subsets three-card 2c 9d Qs Ks As --skip 2").sees("row 3 of 10");
}

#[test]
fn a_pick_on_a_full_hand_replaces_the_oldest_card() {
    let mut driver = Driver::after(&[Down, Switch]);
    assert_eq!(
        driver.sees("Ah takes the place of As").command(),
        "kombo cards subsets three-card Ks Qs 7h 7d Ah"
    );
    driver.choose("game", "cribbage").run_all(&[Left, Switch]);
    assert_eq!(driver.command(), "kombo cards score cribbage Qs 7h 7d Kh Ah");
    assert_eq!(
        driver.answer("shared", "Qh").command(),
        "kombo cards score cribbage Qs 7h 7d Kh Qh"
    );
}

#[test]
fn every_bar_shows_at_the_usual_size() {
    let machines = Machine::all().map(|machine| {
        let table = machine.table();
        let names = (0..table.results()).map(|result| table.result_name(result)).collect();
        (format!("cards keep video-poker Ts Js Qs Ks 9h --pays {}", machine.name()), names)
    });
    let niuniu = (
        "cards subsets niuniu Kc Qd Jh 4s 6c".to_owned(),
        vec!["no bull", "bull 5", "▶ bull bull"],
    );
    for (command, names) in machines.chain([niuniu]) {
        let mut driver = Driver::opening(&command);
        names.into_iter().for_each(|name| _ = driver.sees(&format!("│ {name} ")));
    }
    Driver::opening("cards subsets poker Ks Kd Qh Qc 9d 2c 3d").sees("K♠ K♦ Q♥ Q♣ 9♦ ★two pair");
}
