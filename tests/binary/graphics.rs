//! The interface in a pseudo-terminal that answers as a sixel terminal does, or not at all.

use itertools::Itertools;

use crate::pty::{Terminal, command};
use crate::run::KOMBO;

fn asked() -> Terminal {
    let mut terminal = Terminal::start(command(KOMBO, ""));
    assert_eq!(terminal.sees("q quit").questions(), 0, "the first screen needs no picture");
    terminal.send("4").wait("the question", |terminal| terminal.questions() == 1);
    terminal
}

#[test]
fn a_sixel_terminal_gets_the_cards_and_keeps_the_keys_between_its_answers() {
    let mut terminal = asked();
    terminal.answer_as_sixel("↓").sees("card 3 of 57");
    for picture in
        terminal.wait("two cards", |terminal| terminal.pictures(0).len() >= 2).pictures(0)
    {
        // The raster attributes end in the width and the height.
        let size = picture.split(['"', '#']).nth(1).unwrap().split(';').skip(2).collect_vec();
        assert_eq!(size, ["220", "216"]);
        assert!(picture.matches('#').count() > 100, "a card has many colours");
    }
    terminal.wait("the text to go", |terminal| !terminal.text().contains('⡇'));

    terminal.send("m").sees("Dobble view");
    let before = terminal.raw.len();
    terminal.send("\r").wait("the cards again", |terminal| terminal.pictures(before).len() >= 2);
    terminal.send("\x10pictures\r").sees("Cards are shown as text").sees("⡇");
    assert_eq!(
        (terminal.send("q").status(), terminal.is_restored(), terminal.questions()),
        (0, true, 1)
    );
    let raw = String::from_utf8_lossy(&terminal.raw);
    assert!(raw.rsplit("\x1bP").next().unwrap().contains("\x1b[2J"), "the pictures are wiped");
}

#[test]
fn a_terminal_that_never_answers_loses_no_key() {
    let mut terminal = asked();
    terminal.send("↓↓\x1b[6~⇱↓↓↓").sees("card 4 of 57");
    terminal.send("e").paste("ä b c").send("\r").sees("3 cards on 3 symbols");
    terminal
        .send("m")
        .sees("Dobble view")
        .send("\x1b")
        .wait("the menu to close", |terminal| !terminal.text().contains("Dobble view"));
    terminal.send("\x1b[<0;4;1M\x1b[<0;4;1m").sees("beats 99.82%").send("4").sees("3 cards on 3");
    assert_eq!(
        (terminal.send("q").status(), terminal.is_restored(), terminal.pictures(0).len()),
        (0, true, 0)
    );
}

#[test]
fn three_settings_keep_text_and_ask_nothing() {
    for (args, no_color) in [("--no-pictures", ""), ("--ascii", ""), ("", "1")] {
        let mut command = command(KOMBO, args);
        command.env("NO_COLOR", no_color);
        let mut terminal = Terminal::start(command);
        terminal.sees("q quit").send("4").sees("card 1 of 57").send("↓").sees("card 2 of 57");
        assert_eq!((terminal.send("q").status(), terminal.questions()), (0, 0), "{args}");
    }
}

#[test]
fn the_form_starts_on_the_paper_of_the_locale_and_its_command_prints_the_same() {
    let folder = tempfile::tempdir().unwrap();
    for (locale, paper) in [("en_US.UTF-8", "Letter"), ("es_MX", "Letter"), ("en_GB.UTF-8", "A4")] {
        let mut command = command(
            KOMBO,
            "dobble deck 3 --symbol a --symbol b --symbol c --symbol 'd / D' --symbol e --symbol f --seed 5 -i",
        );
        command.env("LC_ALL", locale);
        command.cwd(folder.path());
        let mut terminal = Terminal::start(command);
        // Each switch of the form is turned, from Shape down to Legend.
        terminal
            .sees("q quit")
            .send("w\r")
            .sees(paper)
            .send("↓↓↓↓\r↓↓\r↓\r↓\r↓\r↓↓\rw")
            .sees("Wrote 4 cards");
        terminal.send("c").sees("sent the command");
        let file = folder.path().join("deck.pdf");
        let from_form = std::fs::read(&file).unwrap();
        std::fs::remove_file(&file).unwrap();
        crate::run::shell(folder.path(), &terminal.copied()).lines();
        assert!(std::fs::read(&file).unwrap() == from_form, "{}", terminal.copied());
        std::fs::remove_file(&file).unwrap();
    }
}
