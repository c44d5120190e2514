//! Cards as pictures, and the print form.

use itertools::{Itertools, iproduct};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::{Driver, Folder};
use crate::tui::commands::Command::*;
use crate::tui::events::Event;
use crate::tui::graphics::{Graphics, Protocol};

/// Each with its number among a terminal's 256 colours.
const COLOURS: [([u8; 3], u8); 7] = [
    ([255, 0, 0], 196),
    ([0, 255, 0], 46),
    ([0, 0, 255], 21),
    ([255, 0, 255], 201),
    ([0, 255, 255], 51),
    ([0, 95, 0], 22),
    ([95, 0, 0], 52),
];

fn with_photos() -> (Folder, Driver) {
    let (folder, mut driver) = (Folder::of(&[]), Driver::after(&[DobblePane]));
    for (at, (colour, _)) in COLOURS.into_iter().enumerate() {
        image::RgbImage::from_pixel(40, 40, image::Rgb(colour))
            .save(folder.path(&format!("p{at}.png")))
            .unwrap();
    }
    driver.size = (120, 36);
    driver.paste(folder.path(""));
    (folder, driver)
}

fn painted(driver: &mut Driver) -> Buffer {
    driver.screen();
    driver.screen();
    let mut terminal = Terminal::new(TestBackend::new(driver.size.0, driver.size.1)).unwrap();
    terminal.draw(|frame| driver.app.show(frame)).unwrap().buffer.clone()
}

/// The photos that are in the left and in the right half of the cards, each with a cell of it.
fn photos(driver: &mut Driver, middle: u16) -> [Vec<(usize, (u16, u16))>; 2] {
    let buffer = painted(driver);
    [0..middle, middle..buffer.area.width].map(|columns| {
        let cells_of = |(at, ([red, green, blue], index)): (usize, ([u8; 3], u8))| {
            let is_it =
                |colour| colour == Color::Rgb(red, green, blue) || colour == Color::Indexed(index);
            let cells = iproduct!(columns.clone(), 0..buffer.area.height);
            let cells = cells
                .filter(|&cell| is_it(buffer[cell].fg) && is_it(buffer[cell].bg))
                .collect_vec();
            (cells.len() > 5).then(|| (at, cells[cells.len() / 2]))
        };
        COLOURS.into_iter().enumerate().filter_map(cells_of).collect()
    })
}

#[test]
fn photos_are_half_blocks_until_they_are_switched_off() {
    let (_folder, mut driver) = with_photos();
    let shown = |driver: &mut Driver| {
        photos(driver, 78).map(|card| card.iter().map(|photo| photo.0).collect_vec())
    };
    assert_eq!(shown(&mut driver), [[0, 1, 2], [0, 3, 4]]);
    assert_eq!(shown(driver.run(Down)), [[0, 3, 4], [0, 5, 6]]);
    assert_eq!(shown(driver.run("pictures")), [[0; 0]; 2]);
    driver.sees("[p0]");
}

#[test]
fn the_game_takes_a_click_on_the_shared_photo_alone() {
    let (_folder, mut driver) = with_photos();
    driver.run((Choose, "game"));
    for round in 0..4 {
        let cards = photos(&mut driver, 60);
        let (this, other) = (&cards[round % 2], &cards[1 - round % 2]);
        let pick = |is_shared| {
            *this.iter().find(|photo| other.iter().any(|it| it.0 == photo.0) == is_shared).unwrap()
        };
        let ((photo, right), (_, wrong)) = (pick(true), pick(false));
        driver.click(wrong.0, wrong.1).sees("not on both cards");
        painted(&mut driver);
        driver.click(right.0, right.1).sees(&format!("✓ p{photo}"));
    }
}

#[test]
fn each_protocol_sends_two_cards_and_none_under_a_menu() {
    let kitty = Protocol::Kitty { compresses: true, is_in_tmux: false };
    for (protocol, start) in
        [(kitty, "\x1b_Gq=2"), (Protocol::Sixel, "\x1bP"), (Protocol::Iterm2, "\x1b]1337;File")]
    {
        let mut driver = Driver::after(&[DobblePane]);
        driver.send(Event::Answered(Graphics {
            protocol: Some(protocol),
            reported_cell: Some([6, 12]),
        }));
        let sent = |driver: &mut Driver| {
            painted(driver).content.iter().filter(|cell| cell.symbol().contains(start)).count()
        };
        assert_eq!(
            [sent(&mut driver), sent(driver.run(Palette)), sent(driver.run(Back))],
            [2, 0, 2]
        );
        assert_eq!(
            [
                sent(driver.run((Choose, "symbols"))),
                sent(driver.run((Choose, "print"))),
                sent(driver.run(HandPane))
            ],
            [1, 1, 0]
        );
    }
}

#[test]
fn a_picture_that_cannot_be_drawn_is_named_in_its_place() {
    let (folder, mut driver) = with_photos();
    std::fs::write(folder.path("p3.png"), "not a picture").unwrap();
    painted(&mut driver);
    assert!(driver.frame().contains("p3.png") && driver.shows("Pictures"));
}

#[test]
fn the_form_counts_its_pages_and_prints_them() {
    let (folder, mut driver) = (Folder::of(&[]), Driver::after(&[DobblePane]));
    driver
        .answer("per-card", "4")
        .run((Choose, "print"))
        .sees("13 cards on 3 pages")
        .sees("deck.pdf");
    driver.run(Down).answer(Accept, &folder.path("a.svg")).run(Down).run(Accept).sees("Letter");
    driver.run(Down).answer(Accept, "900").sees("20 to 199 mm").run(Back).answer(Accept, "60 mm");
    driver.sees("13 cards on 2 pages").repeat(6, Down).run(Accept).sees("13 cards on 4 pages");
    driver.run(Next).sees("page 2 of 4: 12 backs").run(Write).sees("Wrote 13 cards on 4 pages");
    assert!(std::fs::read_to_string(folder.path("a-4.svg")).unwrap().contains("215.9"));
    driver.run(Write).sees("That file exists").run(Back).run(Remove).sees("on 2 pages");
}

#[test]
fn a_range_or_the_lost_cards_are_printed_alone() {
    let (folder, mut driver) = (Folder::of(&[]), Driver::after(&[DobblePane]));
    driver.answer("per-card", "3").run_all(&[MarkRange, Down]);
    driver.answer((Write, "list"), &folder.path("two.pdf")).sees("Wrote 2 cards on 1 page");
    driver
        .run((Choose, "print"))
        .sees("2 cards on 1 page")
        .run(CopyCommand)
        .sees("only some cards");
    driver
        .paste("a b c\na d e\na f g\nb d f\nb e g\nc d g")
        .run((Choose, "print"))
        .sees("6 cards on 1 page");
    driver
        .repeat(2, Down)
        .run(Accept)
        .sees("1 card on 1 page")
        .run(Back)
        .sees("Your deck, checked");
}
