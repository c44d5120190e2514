//! Hands text to the desktop's clipboard, or failing that to tmux or the terminal. Everything
//! here can block, and runs in a job.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use super::pane::{Apply, Effect, Tone};
use crate::error::{Error, Result, bail, fault};
use crate::flags::HOLD_CLIPBOARD;
use crate::progress::Progress;

/// X11 silently loses a text of some 17 MB.
pub(super) const MAX_BYTES: usize = 10_000_000;
/// Terminals drop an OSC 52 sequence of over about 100,000 characters of base64.
const MAX_TERMINAL_BYTES: usize = 74_000;
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// On X11 and Wayland the text lives in the program that copied it.
const NEEDS_HOLDER: bool = cfg!(all(unix, not(target_os = "macos")));

pub(super) fn too_large() -> Error {
    fault!(
        "nothing was copied: that is over the clipboard's limit of 10 MB; press w to write a file"
    )
}

/// Copies `text`. The status line then calls it `what`, and ends with `warning`.
pub(super) fn deliver(
    text: String,
    what: &str,
    warning: &str,
    progress: &Progress,
) -> Result<Apply> {
    if text.len() > MAX_BYTES {
        return Err(too_large());
    }
    // Two quick copies must land in order.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    progress.check()?;
    let has = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let copied = if NEEDS_HOLDER {
        (has("DISPLAY") || has("WAYLAND_DISPLAY")) && to_holder(&text)
    } else {
        arboard::Clipboard::new().and_then(|mut clipboard| clipboard.set_text(&text)).is_ok()
    };
    let (status, unsent) = if copied {
        (format!("Copied {what} to the clipboard"), None)
    } else if has("TMUX") && to_tmux(&text) {
        (format!("No clipboard here: copied {what} to tmux's paste buffer"), None)
    } else if text.len() <= MAX_TERMINAL_BYTES {
        // OSC 52 has no reply.
        let status =
            format!("No clipboard here: sent {what} to the terminal, which may not accept it");
        (status, Some(text))
    } else {
        bail!(
            "nothing was copied: no clipboard answers, and a terminal takes only 74 KB; press w to write a file"
        );
    };
    let status = status + warning;
    Ok(Apply::to_ctx(move |ctx| {
        ctx.effects.extend(unsent.map(Effect::SendToTerminal));
        ctx.status = Some((Tone::Done, status));
    }))
}

fn to_holder(text: &str) -> bool {
    // After an upgrade the program's file is gone, but Linux can still start it through /proc.
    let program = std::env::current_exe().ok().filter(|program| program.exists());
    let mut command = Command::new(program.unwrap_or("/proc/self/exe".into()));
    command.arg(HOLD_CLIPBOARD).current_dir("/");
    // In a process group of its own, the holder survives Ctrl-C and the closing of the terminal.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let Some((mut holder, answer)) = converse(command, text) else { return false };
    std::thread::spawn(move || holder.wait());
    answer.is_some()
}

/// A default tmux drops OSC 52, but `-w` (from 3.2) makes it pass its own buffer on.
fn to_tmux(text: &str) -> bool {
    [&["load-buffer", "-w", "-"][..], &["load-buffer", "-"]].into_iter().any(|args| {
        let mut command = Command::new("tmux");
        command.args(args);
        converse(command, text)
            .is_some_and(|(mut tmux, _)| tmux.wait().is_ok_and(|status| status.success()))
    })
}

/// Feeds `text` to a program, and waits for the first byte of its answer or the end of its output.
/// One that does neither in time, as under a frozen X server, is ended.
fn converse(mut command: Command, text: &str) -> Option<(Child, Option<u8>)> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (mut stdin, mut stdout) = child.stdin.take().zip(child.stdout.take())?;
    let (sender, receiver) = mpsc::channel();
    let text = text.to_owned();
    std::thread::spawn(move || {
        let mut byte = [0];
        let sent = stdin.write_all(text.as_bytes());
        drop((stdin, text));
        sender.send(sent.and_then(|()| stdout.read_exact(&mut byte)).ok().map(|()| byte[0]))
    });
    match receiver.recv_timeout(LONGEST_WAIT) {
        Ok(answer) => Some((child, answer)),
        Err(_) => child.kill().and_then(|()| child.wait()).ok().and(None),
    }
}

/// Puts stdin on the clipboard, says so, and serves it until another program copies or the
/// display closes.
pub(crate) fn hold_clipboard() -> Result<()> {
    let failed = |error: arboard::Error| fault!("cannot reach the clipboard: {error}");
    let mut text = String::new();
    std::io::stdin().take(MAX_BYTES as u64).read_to_string(&mut text)?;
    let mut clipboard = arboard::Clipboard::new().map_err(failed)?;
    // The call that waits, below, cannot report success, so set the text once without waiting.
    clipboard.set_text(&text).map_err(failed)?;
    let _ = writeln!(std::io::stdout(), "copied");
    #[cfg(all(unix, not(target_os = "macos")))]
    {
        // The wait goes on even after the display has closed. To notice that, keep asking for HTML,
        // which was never copied: the error changes once the display is gone.
        let mut probe = arboard::Clipboard::new().map_err(failed)?;
        std::thread::spawn(move || {
            while matches!(probe.get().html(), Ok(_) | Err(arboard::Error::ContentNotAvailable)) {
                std::thread::sleep(LONGEST_WAIT);
            }
            std::process::exit(0)
        });
        arboard::SetExtLinux::wait(clipboard.set()).text(text).map_err(failed)?;
    }
    Ok(())
}
