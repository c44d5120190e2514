//! The interface in a real pseudo-terminal.

use rand::{Rng, SeedableRng};

use crate::pty::{Terminal, command, signal};
use crate::run::{KOMBO, files_in, path};

fn open(args: &str) -> Terminal {
    let mut terminal = Terminal::start(command(KOMBO, args));
    terminal.sees("q quit");
    terminal
}

fn in_shell(args: &str) -> Terminal {
    let mut shell = command("bash", args);
    shell.env("PATH", path());
    shell.env("HISTFILE", "/dev/null");
    Terminal::start(shell)
}

#[test]
fn all_four_panes_answer_the_keyboard() {
    let mut terminal = open("");
    terminal.sees("beats 99.82%").send(" ").sees("Hand · 4 of 5").sees("row 3 of 4");
    terminal.send("2-⇲").sees("row 6 of 6");
    terminal.send("3e\x1543x\r").sees("row 1 of 10");
    terminal.send("4+").sees("73 cards on 73 symbols");
}

#[test]
fn the_terminal_is_restored_on_every_way_out() {
    let signals = [("TERM", 143), ("INT", 130), ("HUP", 129), ("QUIT", 131), ("ALRM", 142)];
    let signals = signals.into_iter().chain(cfg!(target_os = "linux").then_some(("USR1", 138)));
    let signals = signals.map(|(name, status)| ("", name, status));
    for (key, name, status) in [("q", "", 0), ("e\x03", "", 0)].into_iter().chain(signals) {
        let mut terminal = open("");
        assert!(!terminal.send(key).is_restored());
        if !name.is_empty() {
            signal(terminal.child.process_id().unwrap(), name);
        }
        assert_eq!((terminal.status(), terminal.is_restored()), (status, true), "{key:?} {name}");
    }
}

#[cfg(dev_profile)]
#[test]
fn a_panic_restores_the_terminal_and_shows_its_message() {
    let mut command = command(KOMBO, "");
    command.env("KOMBO_TEST_PANIC", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut terminal = Terminal::start(command);
    assert_eq!((terminal.status(), terminal.is_restored()), (101, true));
    assert!(
        String::from_utf8_lossy(&terminal.raw).contains("\x1b[?2004h")
            && terminal.text().contains("a panic was asked for")
    );
}

#[test]
fn a_closed_terminal_ends_it_with_or_without_a_signal() {
    for signalled in [true, false] {
        let mut command = command(KOMBO, "");
        command.set_controlling_tty(signalled);
        let mut terminal = Terminal::start(command);
        terminal.sees("beats").close();
        assert_eq!(terminal.status(), 129);
    }
}

#[test]
fn it_suspends_and_resumes_alone_and_in_a_pipeline() {
    for line in ["kombo\n", "kombo | cat\n"] {
        let mut terminal = in_shell("--norc --noediting -i");
        terminal.send(line).sees("q quit").send("2⇲").sees("row 10 of 10");
        assert!(terminal.send("\x1a").sees("Stopped").is_restored());
        terminal.send("fg; exit\n").sees("row 10 of 10").send("↑").sees("row 9 of 10");
        assert_eq!(terminal.send("q").status(), 0);
    }
}

#[test]
fn with_no_shell_to_return_to_it_does_not_suspend() {
    for (program, args) in [(KOMBO, String::new()), ("sh", format!("-c '{KOMBO}; true'"))] {
        let mut terminal = Terminal::start(command(program, &args));
        terminal.sees("q quit").send("\x1a").sees("no shell here").send("2⇲").sees("row 10 of 10");
        assert_eq!(terminal.send("q").status(), 0);
    }
}

#[test]
fn the_screen_is_drawn_again_on_request() {
    let mut terminal = open("");
    terminal
        .send("2e")
        .sees("Items ›")
        .parser
        .process(b"\x1b[2J\x1b[5;5Hsomething else wrote here");
    terminal.send("\x0c").sees("4 Dobble").sees("Items ›");
    assert!(!terminal.text().contains("something"));
}

#[test]
fn a_locale_without_unicode_gets_ascii() {
    for (locale, is_ascii) in [("C", true), ("de_DE.ISO-8859-1", true), ("en_GB.utf8", false)] {
        let mut command = command(KOMBO, "");
        command.env("LC_ALL", locale);
        assert_eq!(Terminal::start(command).sees("q quit").raw.is_ascii(), is_ascii, "{locale}");
    }
}

#[test]
fn an_escape_sequence_in_a_bad_argument_is_only_shown() {
    for args in ["'\x1b]0;x\x07'", "choose '\x1b]0;x\x07' a", "choose 1 a '--\x1b]0;x\x07'"] {
        let mut terminal = Terminal::start(command(KOMBO, args));
        assert_eq!(terminal.status(), 2);
        let said = String::from_utf8_lossy(&terminal.raw);
        assert!(
            said.contains("␛]0;x") && !said.contains("\x1b]") && !said.contains('\x07'),
            "{said}"
        );
    }
}

#[test]
fn small_windows_get_a_note_and_keep_the_state() {
    for (keys, shown) in
        [("", "row 10 of 10"), ("?", "Keys"), ("m", "type to narrow"), (":123", "Go to › 123")]
    {
        let mut terminal = open("");
        terminal.send("2⇲").sees("row 10 of 10").send(keys).sees(shown);
        for (cols, rows) in
            [(0, 0), (1, 1), (0, 24), (80, 0), (2, 60), (300, 2), (59, 16), (60, 16), (59, 15)]
        {
            terminal.resize(cols, rows);
        }
        terminal.sees("too small").sees("59x15").resize(80, 24).sees(shown);
    }
}

#[test]
fn a_list_shrinks_under_its_cursor() {
    let mut terminal = open("choose 50 --range 1-100 -i");
    terminal
        .send(&format!("⇲v{}", "+".repeat(49)))
        .sees("row 100 of 100")
        .send("-")
        .sees("98 of 100")
        .send("e\x151-9\r")
        .sees("No row of 98");
    terminal.send("↓⇲y-").sees("row 1 of 1");
}

#[test]
fn random_keys_pastes_and_resizes_never_stop_it() {
    let keys: Vec<&str> = "\t|\r|\x1b[A|\x1b[B|\x1b[C|\x1b[D|\x1b[6~|\x7f|\x15|\x1b[<0;20;9M|\x1b[<65;60;9M|\x1b[27u|\x1b[27u|\x1b[27u".split('|').collect();
    let letters: Vec<char> = "1234 +-[]:/?abdefmoprsuvxy⇱⇲".chars().collect();
    let pastes = ["As Kd 2c", "617. 117. 177", "a b\nb c\nc a", "1-60", "q\x03\x1b[2J日本"];
    for seed in 0..4 {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let mut terminal = open(&format!("choose 3 --range 1-9 -i --seed {seed}"));
        for _ in 0..1200 {
            match below(40) {
                0 => terminal.resize(below(130) as u16, below(45) as u16),
                1 => terminal.paste(pastes[below(pastes.len())]),
                2..16 => terminal.send(keys[below(keys.len())]),
                _ => terminal.send(&letters[below(letters.len())].to_string()),
            };
        }
        // Whatever is open or running, Ctrl-C still gets through.
        terminal.resize(80, 24).send("\x03");
        assert!(
            matches!(terminal.status(), 0 | 2 | 130) && terminal.is_restored(),
            "seed {seed}: {}",
            terminal.text()
        );
        assert!(!String::from_utf8_lossy(&terminal.raw).contains("panicked"), "seed {seed}");
    }
}

#[test]
fn a_running_search_holds_up_no_key() {
    let mut terminal = open("dobble search 8 -i");
    let at_rest = "best depth               0";
    terminal
        .sees(at_rest)
        .send("]")
        .wait("progress", |terminal| !terminal.text().contains(at_rest));
    terminal.sees("Esc cancels").send("3").sees("row 1 of 1,000").send("\x1b").sees("Cancelled");
}

#[test]
fn the_selection_shows_without_colour_and_in_ascii() {
    let mut command = command(KOMBO, "--ascii");
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::start(command);
    for (key, shown) in
        [("1", "beats"), ("2", "s sort"), ("3", "prizes differ"), ("4", "pictures printed")]
    {
        terminal.sees("q quit").send(key).sees(shown).sees("q quit");
        let cells = || {
            itertools::iproduct!(1..24, 0..80)
                .filter_map(|(row, column)| terminal.parser.screen().cell(row, column))
        };
        assert!(cells().any(|cell| cell.inverse()), "pane {key}");
        assert!(cells().all(|cell| cell.fgcolor() == vt100::Color::Default
            && cell.bgcolor() == vt100::Color::Default));
    }
    assert!(terminal.raw.is_ascii());
}

#[test]
fn pasted_text_stays_text_and_columns_stay_straight() {
    let mut terminal = open("");
    terminal
        .send("2")
        .paste("q\n日本語\ne\u{301}\u{323}x\n\x1b]0;t\x07\x1b[5m\n3")
        .sees("3 of 5 items")
        .sees("row 1 of 10")
        .sees("e type items");
    assert!(!String::from_utf8_lossy(&terminal.raw).contains("\x1b]0;"));
    for row in 2..21 {
        assert_eq!(
            terminal.parser.screen().cell(row, 79).unwrap().contents(),
            "│",
            "{}",
            terminal.text()
        );
    }
    let threes = itertools::iproduct!(2..13, 46..79).filter(|&(row, column)| {
        terminal.parser.screen().cell(row, column).unwrap().contents() == "3"
    });
    assert_eq!(
        itertools::Itertools::counts(threes.map(|(_, column)| column))
            .into_values()
            .collect::<Vec<_>>(),
        [6]
    );
}

#[test]
fn escape_sequences_do_not_reach_a_terminal_from_the_command_line() {
    let mut terminal = Terminal::start(command(KOMBO, "choose 1 '\x1b[2Jx'"));
    assert_eq!(terminal.status(), 0);
    assert_eq!(String::from_utf8_lossy(&terminal.raw), "␛[2Jx\r\n");
}

#[test]
fn items_come_from_a_pipe_while_keys_come_from_the_terminal() {
    let mut terminal = in_shell("-c 'seq 100 | kombo choose 50 --from - -i | cat'");
    terminal.sees("50 of 100 items").send("⇲").sees("51 52 53").send("q");
    assert_eq!(terminal.status(), 0);
}

#[test]
fn a_list_is_written_from_the_pane() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = open("");
    terminal
        .send("2v↓w")
        .paste(&folder.path().join("a.csv").display().to_string())
        .send("\r")
        .sees("Wrote 2 rows");
    assert_eq!(
        std::fs::read_to_string(folder.path().join("a.csv")).unwrap(),
        "cards,score\nAs Ks Qs,straight flush\nAs Ks 7h,high card\n"
    );
    if cfg!(feature = "print") {
        terminal
            .send("4-----wlist\r")
            .paste(&folder.path().join("b.pdf").display().to_string())
            .send("\r")
            .sees("Wrote 7 cards");
        assert_eq!(files_in(folder.path()), ["a.csv", "b.pdf"]);
    }
}
