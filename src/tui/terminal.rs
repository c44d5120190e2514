//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, BufWriter, IsTerminal, Stderr, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::Print;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use super::pane::Effect;
use crate::error::{Result, fault};
use crate::io::contained::on_real_panics;

/// Whether kombo has taken the terminal over. It is global because the panic hook needs it on any
/// thread.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Draws on stderr, which leaves stdin and stdout free to be pipes.
pub(super) struct Screen {
    /// Never dropped: ratatui would report a dead terminal with `eprintln!`, which then aborts.
    terminal: std::mem::ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stderr>>>>,
    mouse: bool,
}

impl Screen {
    pub(super) fn enter(mouse: bool) -> Result<Self> {
        let missing = || {
            fault!(
                "the interface needs a terminal: run it in one, or print a list instead (see kombo --help)"
            )
        };
        if !io::stderr().is_terminal()
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        {
            return Err(missing());
        }
        on_real_panics(restore);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stderr()));
        let terminal = std::mem::ManuallyDrop::new(Terminal::new(backend).map_err(|_| missing())?);
        let mut screen = Self { terminal, mouse };
        screen.take().map_err(|_| missing())?;
        Ok(screen)
    }

    fn take(&mut self) -> io::Result<()> {
        enable_raw_mode()?;
        TAKEN.store(true, SeqCst);
        queue!(self.terminal.backend_mut(), EnterAlternateScreen, EnableBracketedPaste)?;
        if self.mouse {
            queue!(self.terminal.backend_mut(), EnableMouseCapture)?;
        }
        self.clear()
    }

    /// The next frame is then drawn whole.
    fn clear(&mut self) -> io::Result<()> {
        // ratatui's `clear` would ask for the cursor's position through stdout, which may be a
        // pipe.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        if TAKEN.load(SeqCst) { self.terminal.draw(paint).map(drop) } else { Ok(()) }
    }

    /// A closed terminal may send no signal, but it fails even a write of nothing.
    pub(super) fn check_alive(&self) -> io::Result<()> {
        io::stderr().write(&[]).map(drop)
    }

    pub(super) fn send(&mut self, text: &str) -> io::Result<()> {
        execute!(self.terminal.backend_mut(), Print(text))
    }

    pub(super) fn perform(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::SendToTerminal(text) if is_in_gnu_screen() => self.send(&through_screen(&text)),
            Effect::SendToTerminal(text) => {
                execute!(self.terminal.backend_mut(), CopyToClipboard::to_clipboard_from(text))
            }
            Effect::Redraw => self.clear(),
            #[cfg(unix)]
            Effect::Suspend => {
                // The shell comes back only when a whole pipeline stops. Our own share of the
                // signal returns as `Effect::Stop`.
                restore();
                Ok(rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?)
            }
            #[cfg(unix)]
            Effect::Stop => {
                restore();
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                self.take()
            }
            _ => Ok(()),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

pub(super) fn has_a_shell() -> bool {
    #[cfg(unix)]
    return crate::io::signals::can_be_resumed();
    #[cfg(not(unix))]
    false
}

/// Over ssh `STY` is not set, so only `TERM` reveals GNU screen, and tmux may use the same name.
fn is_in_gnu_screen() -> bool {
    let [session, tmux, name] =
        ["STY", "TMUX", "TERM"].map(|name| std::env::var(name).unwrap_or_default());
    !session.is_empty() || (tmux.is_empty() && name.starts_with("screen"))
}

/// GNU screen drops OSC 52, and prints whatever is too long for its buffer. It does pass on short
/// device control strings, so the sequence goes in pieces inside those.
fn through_screen(text: &str) -> String {
    let sequence = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    let wrapped = |piece: &[u8]| format!("\x1bP{}\x1b\\", String::from_utf8_lossy(piece));
    sequence.as_bytes().chunks(200).map(wrapped).collect()
}

/// Errors are ignored: the terminal may be gone.
fn restore() {
    if TAKEN.swap(false, SeqCst) {
        // Some terminals would keep a picture over the shell.
        let _ = execute!(io::stderr(), Clear(ClearType::All));
        let _ = execute!(io::stderr(), DisableBracketedPaste, LeaveAlternateScreen, cursor::Show);
        let _ = execute!(io::stderr(), DisableMouseCapture);
        let _ = disable_raw_mode();
    }
}
