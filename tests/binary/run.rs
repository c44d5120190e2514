//! Runs the binary on a command line.

use std::path::Path;

pub(crate) const KOMBO: &str = env!("CARGO_BIN_EXE_kombo");

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Outcome {
    fn of(command: &mut assert_cmd::Command) -> Self {
        // The tests measure pages of A4, wherever they run.
        command.env_remove("LC_ALL").env("LC_PAPER", "C");
        let output = command.timeout(std::time::Duration::from_secs(120)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn lines(&self) -> Vec<String> {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out.lines().map(str::to_owned).collect()
    }

    #[track_caller]
    pub(crate) fn refuses(&self, cause: &str) {
        assert!(
            self.status == 2 && self.out.is_empty() && self.err.contains(cause),
            "wanted {cause:?}: {self:?}"
        );
    }
}

pub(crate) fn run_in(folder: &Path, line: &str, input: &[u8]) -> Outcome {
    Outcome::of(
        assert_cmd::Command::new(KOMBO)
            .args(shlex::split(line).unwrap())
            .current_dir(folder)
            .write_stdin(input),
    )
}

pub(crate) fn run_with_stdin(line: &str, input: impl AsRef<[u8]>) -> Outcome {
    run_in(&std::env::temp_dir(), line, input.as_ref())
}

pub(crate) fn run(line: &str) -> Outcome {
    run_with_stdin(line, "")
}

#[track_caller]
pub(crate) fn lines(line: &str) -> Vec<String> {
    run(line).lines()
}

/// A PATH on which `kombo` is the binary under test.
#[cfg(unix)]
pub(crate) fn path() -> String {
    format!("{}:{}", Path::new(KOMBO).parent().unwrap().display(), std::env::var("PATH").unwrap())
}

#[cfg(unix)]
pub(crate) fn shell(folder: &Path, script: &str) -> Outcome {
    Outcome::of(
        assert_cmd::Command::new("bash")
            .args(["-c", script])
            .env("PATH", path())
            .current_dir(folder),
    )
}

pub(crate) fn files_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Whether these programs are installed. Without them a test is skipped, but never under CI.
#[track_caller]
pub(crate) fn installed(programs: &[&str]) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let Some(missing) = programs.iter().find(|program| {
        !std::env::split_paths(&folders).any(|folder| folder.join(program).is_file())
    }) else {
        return true;
    };
    assert!(std::env::var_os("CI").is_none(), "{missing} is not installed");
    // Written directly, as the test harness hides `eprintln!`.
    let note = format!(
        "skipped {}: {missing} is not installed\n",
        std::thread::current().name().unwrap_or("a test")
    );
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    false
}
