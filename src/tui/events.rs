//! The one channel, and the threads that feed it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self as input, MouseEventKind};
#[cfg(unix)]
use signal_hook::{consts::*, iterator::Signals};

use super::jobs::Task;
use super::pane::{Apply, Ctx, Effect};
use crate::error::{Error, Result};

pub(super) enum Event {
    Input(input::Event),
    /// Nothing came for as long as was asked.
    Tick,
    Finished(u64, Result<Apply>),
    /// Something that went wrong in the background.
    Notice(String),
    #[cfg_attr(not(unix), expect(dead_code))]
    Stop,
    /// Leave, with this exit status.
    End(u8),
}

pub(super) struct Events {
    sender: Sender<Event>,
    receiver: Receiver<Event>,
    /// Caught from the start, and kept until they are listened for.
    #[cfg(unix)]
    signals: Option<Signals>,
}

impl Events {
    pub(super) fn new() -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        Ok(Self {
            sender,
            receiver,
            #[cfg(unix)]
            signals: Some(Signals::new([
                SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
            ])?),
        })
    }

    /// Starts the threads for signals and for input.
    pub(super) fn listen(&mut self) {
        #[cfg(unix)]
        if let Some((mut signals, sender)) =
            self.signals.take().map(|signals| (signals, self.sender.clone()))
        {
            thread::spawn(move || {
                signals.forever().try_for_each(|signal| match signal {
                    // Handled, the file size limit becomes a failed write.
                    SIGXFSZ => Some(()),
                    // crossterm misses a resize that comes before its first read.
                    SIGWINCH => sender.send(Event::Input(input::Event::Resize(0, 0))).ok(),
                    SIGTSTP => sender.send(Event::Stop).ok(),
                    _ => sender.send(Event::End(128 + signal as u8)).ok(),
                })
            });
        }
        // Reads blocking: with `use-dev-tty`, crossterm's `poll` misses input.
        let sender = self.sender.clone();
        thread::spawn(move || {
            loop {
                let event = match input::read() {
                    Ok(input::Event::Mouse(mouse))
                        if matches!(
                            mouse.kind,
                            MouseEventKind::Moved | MouseEventKind::Drag(_)
                        ) =>
                    {
                        continue;
                    }
                    Ok(event) => Event::Input(event),
                    Err(_) => return drop(sender.send(Event::End(129))),
                };
                let _ = sender.send(event);
            }
        });
    }

    pub(super) fn spawn(&self, task: Task<Apply>) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            let id = task.id;
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| task.run()));
            // After a panic the hook has already left the screen.
            let _ = sender
                .send(outcome.map_or(Event::End(101), |outcome| Event::Finished(id, outcome)));
        });
    }

    /// A way for another thread to put a message on the status line.
    pub(super) fn teller(&self) -> impl Fn(String) + Send + 'static {
        let sender = self.sender.clone();
        move |text| drop(sender.send(Event::Notice(text)))
    }

    pub(super) fn next(&self, wait: Duration) -> Event {
        self.receiver.recv_timeout(wait).unwrap_or(Event::Tick)
    }

    pub(super) fn ready(&self) -> Option<Event> {
        self.receiver.try_recv().ok()
    }

    /// Gives a copy or a write that was asked for just before quitting a moment to finish, and then
    /// a moment to clear up. Returns what the user should be told.
    pub(super) fn wind_down(&self, mut ctx: Ctx, mut perform: impl FnMut(Effect)) -> Option<Error> {
        let mut failure = None;
        for patience in [900, 600] {
            let deadline = Instant::now() + Duration::from_millis(patience);
            while ctx.jobs.has_output()
                && let Ok(event) =
                    self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                if let Event::Finished(id, outcome) = event
                    && ctx.jobs.finish(id).is_some_and(|job| job.slot.is_output())
                {
                    failure = outcome.and_then(|apply| apply.without_pane(&mut ctx)).err();
                    ctx.effects.drain(..).for_each(&mut perform);
                }
            }
            ctx.jobs.ask_all_to_stop();
        }
        failure.or(ctx.jobs.has_output().then_some(Error::Cancelled))
    }
}
