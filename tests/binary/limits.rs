//! Limits, full disks, signals and closed pipes.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::pty::{Terminal, command, signal, until};
use crate::run::{KOMBO, Outcome, files_in, shell};

/// With 400 MB of address space, of which each thread reserves some.
fn cramped(script: &str) -> Outcome {
    shell(
        tempfile::tempdir().unwrap().path(),
        &format!("ulimit -v 400000; export RAYON_NUM_THREADS=2; {script}"),
    )
}

#[test]
fn each_limit_refuses_and_just_below_it_runs() {
    let limits = [
        ("seq N | kombo choose 2 --from - --count", 100_000, "100,000 items"),
        ("kombo choose 1 --range 1-N --reverse --limit 1", 100_000, "100,000 items"),
        ("kombo choose N --range 1-2000 --reverse --limit 1", 1000, "1,000 items"),
        ("kombo arrange -k N --repeat a b --limit 1", 1000, "1,000 items"),
        (
            "(echo 1; seq N) | head -n N | kombo arrange -k 9 --from - --reverse --limit 1",
            10_000,
            "10,000 items",
        ),
        ("kombo split --range 1-N --size 1", 1000, "1,000 items"),
        ("kombo split --range 1-N --groups 2 --reverse --limit 1", 300, "300 items"),
        ("kombo lottery --digits N --any-order --one-off --count", 6, "2 to 6 digits"),
        ("kombo dobble deck N --count", 130, "2 to 130 symbols"),
        ("kombo dobble search N --cards 2 --limit 1", 12, "2 to 12 symbols"),
        ("(echo a; yes '       ') | head -c N | kombo choose 1 --from -", 64 << 20, "64 MiB"),
    ];
    for (script, limit, name) in limits {
        assert_eq!(cramped(&script.replace('N', &limit.to_string())).lines().len(), 1, "{script}");
        cramped(&script.replace('N', &(limit + 1).to_string())).refuses(name);
    }
}

#[test]
fn endless_input_is_refused_by_every_reader() {
    let readers = [
        "choose 1 --from",
        "cross --from",
        "lottery --from",
        "lottery --prizes",
        "lottery --history",
        "draws",
        "dobble check",
        "dobble deck 3 --symbols",
    ];
    for reader in readers {
        cramped(&format!("yes 123 | kombo {reader} -")).refuses("64 MiB");
    }
    cramped("kombo choose 1 --from /dev/zero").refuses("64 MiB");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for list in ["choose 50 --range 1-100", "arrange --deck --format json", "dobble search 5"] {
        let outcome = cramped(&format!("set -o pipefail; kombo {list} | head -n 1"));
        assert_eq!((outcome.lines().len(), &*outcome.err), (1, ""));
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    shell(folder.path(), "echo old > out; ulimit -f 100; kombo choose 5 --deck -o out --force")
        .refuses("cannot write");
    assert_eq!(
        (shell(folder.path(), "cat out").out, files_in(folder.path())),
        ("old\n".into(), vec!["out".into()])
    );
    shell(folder.path(), "kombo choose 5 --deck > /dev/full").refuses("no space left");
    shell(folder.path(), "kombo choose 50 --range 1-100 > out").refuses("--limit");
}

/// Starts a write that takes hours, with the signals as a terminal would leave them.
fn endless_write(folder: &Path, before: &[&str]) -> Child {
    std::fs::write(folder.join("out.json"), "old").unwrap();
    let child = Command::new("env")
        .arg("--default-signal")
        .args(before)
        .arg(KOMBO)
        .args("choose 8 --deck --ways -o out.json --force".split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    until("the write to start", || files_in(folder).len() == 2);
    child
}

#[test]
fn an_interrupted_write_leaves_the_old_file_whole() {
    let dies_of = |number| (None, Some(number));
    for (name, end) in [
        ("INT", dies_of(2)),
        ("QUIT", dies_of(3)),
        ("ALRM", dies_of(14)),
        ("TERM", (Some(130), None)),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut child =
            endless_write(folder.path(), &["sh", "-c", r#"ulimit -c 0; exec "$@""#, "sh"]);
        signal(child.id(), name);
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), end);
        assert_eq!(
            (shell(folder.path(), "cat out.json").out, files_in(folder.path())),
            ("old".into(), vec!["out.json".into()])
        );
    }
}

#[test]
fn under_nohup_a_write_outlasts_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = endless_write(folder.path(), &["nohup"]);
    signal(child.id(), "HUP");
    let temporary = folder.path().join(&files_in(folder.path())[0]);
    let size = || temporary.metadata().expect("the write goes on").len();
    let before = size();
    until("the file to grow", || size() > before + 1_000_000);
    signal(child.id(), "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn ctrl_c_during_a_write_ends_a_shell_loop() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        format!("for n in 1 2; do {KOMBO} choose 8 --deck --ways -o out.json; touch next; done");
    let mut bash = command("bash", &format!("-c '{script}'"));
    bash.cwd(folder.path());
    let mut terminal = Terminal::start(bash);
    until("the write to start", || files_in(folder.path()).len() == 1);
    terminal.send("\x03").sees("nothing was written").status();
    assert_eq!(files_in(folder.path()), [""; 0]);
}
