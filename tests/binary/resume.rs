//! The state file and named workspaces, through the real binary.

use std::path::{Path, PathBuf};

use crate::pty::{Terminal, command, signal, until};
use crate::run::{KOMBO, files_in, path, run_in};

/// A state folder that several runs share.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn state(&self) -> PathBuf {
        self.folder().join("kombo/state.kombo")
    }

    fn write_state(&self, text: &str) {
        std::fs::create_dir_all(self.folder().join("kombo")).unwrap();
        std::fs::write(self.state(), text).unwrap();
    }

    fn start(&self, program: &str, args: &str) -> Terminal {
        let mut command = command(program, args);
        command.env("XDG_STATE_HOME", self.folder());
        command.env("PATH", path());
        command.cwd(self.folder());
        let mut terminal = Terminal::start(command);
        terminal.sees("q quit");
        terminal
    }

    fn open(&self, args: &str) -> Terminal {
        self.start(KOMBO, args)
    }

    /// Leaves a lottery pattern as the remembered state.
    fn leave(&self, args: &str, pattern: &str) {
        assert_eq!(self.open(args).send(&format!("3e{pattern}\rq")).status(), 0);
    }

    /// The texts of the files that were set aside.
    fn set_aside(&self) -> Vec<String> {
        let folder = self.folder().join("kombo");
        let names = files_in(&folder).into_iter().filter(|name| name.starts_with("set-aside-"));
        names.map(|name| std::fs::read_to_string(folder.join(name)).unwrap()).collect()
    }
}

#[test]
fn the_panes_come_back_after_every_way_out() {
    let home = Home::new();
    for (digit, way) in ["q", "TERM", "HUP", "closed", "KILL"].into_iter().enumerate() {
        let mut terminal = home.open("");
        terminal
            .send(&format!("3e{digit}xx\r:57\r"))
            .sees(&format!("Pattern  {digit}xx"))
            .sees("row 57 of");
        let process = terminal.child.process_id().unwrap();
        match way {
            "q" => _ = terminal.send("q"),
            "closed" => terminal.close(),
            "KILL" => {
                let is_stored =
                    || std::fs::read_to_string(home.state()).unwrap().contains("\"4xx\"");
                until("the state to be stored", is_stored);
                signal(process, way);
            }
            _ => signal(process, way),
        }
        terminal.status();
        home.open("").send("3").sees(&format!("Pattern  {digit}xx")).sees("row 57 of 100");
    }
    assert_eq!(home.set_aside(), [""; 0]);
}

#[test]
fn a_fresh_run_and_a_list_from_the_command_line_leave_the_state_alone() {
    let home = Home::new();
    home.leave("", "1xx");
    let state = std::fs::read(home.state()).unwrap();
    home.open("--fresh").sees("Hand · 5 of 5").send("3").sees("row 1 of 1,000");
    home.leave("--fresh", "2xx");
    home.leave("choose 2 a b c -i", "3xx");
    assert_eq!(
        home.start("bash", "-c 'echo secret | kombo choose 1 --from - -i'")
            .sees("secret")
            .send("+q")
            .status(),
        0
    );
    assert_eq!(std::fs::read(home.state()).unwrap(), state);
}

#[test]
fn a_damaged_or_newer_state_is_set_aside_whole() {
    for (text, cause) in [
        ("version = 1\n[hand", "line 2"),
        ("version = 9\nwheels = 4", "upgrade"),
        ("", "workspace"),
    ] {
        let home = Home::new();
        home.write_state(text);
        assert_eq!(home.open("").sees("aside").sees(cause).send("xq").status(), 0);
        home.open("").sees("Hand · 0 of 5");
        assert_eq!(home.set_aside(), [text]);
    }
}

#[test]
fn two_at_once_harm_nothing() {
    let home = Home::new();
    let (mut idle, mut busy) = (home.open(""), home.open(""));
    home.leave("", "1xx");
    assert_eq!(idle.send("q").status(), 0);
    home.open("").sees("Pattern  1xx");
    // A newer kombo has stored its state meanwhile.
    home.write_state("version = 4");
    assert_eq!(busy.send("xq").status(), 0);
    home.open("").sees("Hand · 0 of 5");
    assert_eq!(home.set_aside(), ["version = 4"]);
}

#[test]
fn a_move_never_overwrites_the_change_of_another_run() {
    let home = Home::new();
    let mut idle = home.open("");
    assert_eq!(home.open("").send("2eant bee cat\rq").status(), 0);
    assert_eq!(idle.send("\x1b[C3q").status(), 0);
    home.open("").sees("ant bee cat");
}

#[test]
fn the_palette_offers_what_another_run_or_a_file_replaced() {
    let home = Home::new();
    let mut other = home.open("");
    assert_eq!(home.open("").send("2eant bee cat\rq").status(), 0);
    assert_eq!(other.send("3e7xx\r\x13w\r").sees("to w.kombo").send("q").status(), 0);
    let mut terminal = home.open("");
    terminal.sees("Pattern  7xx").send("\x10earlier\r").sees("choose ant bee cat");
    assert_eq!(terminal.send("\r").sees("3 of 3 items").send("eowl elk\rq").status(), 0);

    assert_eq!(home.open("open w.kombo").send("q").status(), 0);
    home.open("").send("\x10earlier\r").sees("choose owl elk").sees("lottery 7xx");
}

#[test]
fn the_last_ten_that_were_replaced_are_kept() {
    let home = Home::new();
    let mut terminal = home.open("");
    for number in 10..22 {
        terminal.send(&format!("2ea{number} b\r\x10start afresh\r")).sees("Back to the demo");
    }
    assert_eq!(terminal.send("q").status(), 0);
    let folder = home.folder().join("kombo");
    let texts =
        files_in(&folder).into_iter().map(|name| std::fs::read_to_string(folder.join(name)));
    let texts = texts.collect::<Result<String, _>>().unwrap();
    let kept = (10..22).filter(|number| texts.contains(&format!("\"a{number}\"")));
    assert!(kept.eq(12..22), "{texts}");
}

#[test]
fn a_change_is_stored_while_keys_keep_coming_and_a_kill_leaves_nothing_behind() {
    let home = Home::new();
    std::fs::create_dir(home.folder().join("kombo")).unwrap();
    std::fs::write(home.folder().join("kombo/.kombo-a1B2c3.tmp"), "half a fi").unwrap();
    let mut terminal = home.open("");
    terminal.send("2eant bee cat dog\r");
    until("the state to be stored", || {
        terminal.send("\x1b[B");
        std::fs::read_to_string(home.state()).is_ok_and(|state| state.contains("bee"))
    });
    signal(terminal.child.process_id().unwrap(), "KILL");
    terminal.status();
    assert_eq!(home.open("").sees("ant bee cat dog").send("q").status(), 0);
    assert_eq!(files_in(&home.folder().join("kombo")), ["state.kombo"]);
}

#[test]
fn a_state_that_cannot_be_stored_is_only_told() {
    // A file where the folder should be stops even root.
    let home = Home::new();
    std::fs::write(home.folder().join("kombo"), "mine").unwrap();
    let mut terminal = home.open("");
    assert_eq!(terminal.send("xq").status(), 0);
    assert!(terminal.text().contains("will not be remembered"), "{}", terminal.text());
    assert_eq!(std::fs::read_to_string(home.folder().join("kombo")).unwrap(), "mine");
}

#[test]
fn a_saved_workspace_holds_piped_text_and_opens_from_the_command_line() {
    let home = Home::new();
    let mut terminal = home.start("bash", "-c 'seq 9 | kombo choose 2 --from - -i'");
    assert_eq!(terminal.send("⇲\x13pairs\r").sees("to pairs.kombo").send("q").status(), 0);
    assert_eq!(home.open("open pairs.kombo").sees("row 36 of 36").send("q").status(), 0);
    home.open("").sees("2 of 9 items");
    // What was remembered is one step back.
    home.leave("", "7xx");
    home.open("open pairs").sees("row 36 of 36").send("u").sees("Pattern  7xx");
    run_in(home.folder(), "pairs.kombo", b"").refuses("kombo open pairs.kombo");

    run_in(home.folder(), "open gone.kombo", b"").refuses("gone.kombo: cannot read it");
    run_in(home.folder(), "open -", b"version = 1").refuses("not a file");
    std::fs::File::create(home.folder().join("huge.kombo"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    run_in(home.folder(), "open huge.kombo", b"").refuses("64 MiB");
}

#[test]
fn a_remembered_file_is_found_from_any_folder_or_named_when_it_has_gone() {
    let home = Home::new();
    std::fs::write(home.folder().join("list.txt"), "123 456").unwrap();
    assert_eq!(home.open("").send("3o\rli\t\r").sees("from list.txt").send("1xq").status(), 0);
    home.start("bash", "-c 'cd / && kombo'").send("3").sees("2 numbers from list.txt");
    std::fs::remove_file(home.folder().join("list.txt")).unwrap();
    let mut terminal = home.open("");
    terminal.sees("list.txt: cannot read").send("1").sees("Hand · 0 of 5");
    assert_eq!(terminal.send("rq").status(), 0);
    // It was away only for that run, in which another pane was changed.
    std::fs::write(home.folder().join("list.txt"), "789").unwrap();
    home.open("").sees("Hand · 5 of 5").send("3").sees("1 number from list.txt");
}

#[test]
fn the_copied_command_prints_what_the_pane_writes() {
    let home = Home::new();
    for line in [
        "printf '123\\n45\\n' | kombo lottery 1xx 045 --keep list=- --reverse",
        "printf 'ant\\nbig bee\\ncat\\n' | kombo dobble deck 2 --symbols - --format csv",
        "kombo choose 5 --deck --sample 4 --reverse",
    ] {
        let mut terminal =
            home.start("bash", &format!("-c {}", shlex::try_quote(&format!("{line} -i")).unwrap()));
        let [rows, command] = [("Y", "rows) to the terminal"), ("c", "command to the terminal")]
            .map(|(key, sent)| terminal.send(key).sees(sent).copied());
        assert_eq!(crate::run::shell(home.folder(), &command).out.trim_end(), rows, "{command}");
    }
}
