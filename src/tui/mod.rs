//! The interface. Events arrive on one channel, `App::update` changes the state, and the loop
//! here carries out the effects that it asks for.

mod app;
mod clipboard;
mod draw;
mod events;
mod jobs;
mod keys;
mod listing;
mod pane;
mod panes;
mod prompt;
mod sharing;
mod terminal;
mod theme;
mod widgets;

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use self::app::App;
pub(crate) use self::clipboard::{HOLD_CLIPBOARD, hold_clipboard};
use self::events::{Event, Events};
use self::pane::Effect;
use self::terminal::Screen;
use self::theme::Theme;
use crate::error::{Error, Result};
use crate::generate::BigUint;
use crate::query::Query;
use crate::query::export::Style;

/// What the interface opens on.
#[derive(Default)]
pub(crate) struct Start {
    pub(crate) query: Option<Query>,
    pub(crate) row: Option<BigUint>,
    /// How many rows from there on start as a range.
    pub(crate) marked: Option<BigUint>,
    pub(crate) style: Style,
    pub(crate) notes: Vec<String>,
    /// For deals, random rows and games.
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) ascii: bool,
    pub(crate) mouse: bool,
}

/// Returns the exit status.
pub(crate) fn run(start: Start, options: Options) -> Result<u8> {
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut app = App::new(start, Theme { ascii: options.ascii, colour })?;
    let mut events = Events::new()?;
    let mut screen = Screen::enter(options.mouse)?;
    let outcome = event_loop(&mut app, &mut screen, &mut events);
    let unfinished = events.wind_down(app.into_ctx(), |effect| drop(screen.perform(effect)));
    drop(screen);
    match (outcome, unfinished) {
        // The terminal has gone, and there is nobody to tell.
        (Err(Error::Write(_)), _) => Ok(129),
        (Ok(0), Some(error)) => Err(error),
        (outcome, _) => outcome,
    }
}

fn event_loop(app: &mut App, screen: &mut Screen, events: &mut Events) -> Result<u8> {
    screen.draw(|frame| app.show(frame))?;
    events.listen();
    // The only way to test a panic of the real binary. Release builds do not have it.
    #[cfg(debug_assertions)]
    assert!(std::env::var_os("KOMBO_TEST_PANIC").is_none(), "a panic was asked for");
    let mut changed = false;
    loop {
        if changed {
            screen.draw(|frame| app.show(frame))?;
        }
        changed = false;
        let mut wait = Some(app.wake_in().unwrap_or(Duration::from_secs(1)));
        let drawn = Instant::now();
        // Drains the channel, but a flood of keys still gets a frame now and then.
        loop {
            for effect in app.take_effects() {
                match effect {
                    Effect::Spawn(task) => events.spawn(task),
                    Effect::Quit(status) => return Ok(status),
                    effect => screen.perform(effect)?,
                }
            }
            let event = match wait.take() {
                Some(wait) => Some(events.next(wait)),
                None if drawn.elapsed() < Duration::from_millis(50) => events.ready(),
                None => None,
            };
            let Some(event) = event else { break };
            if matches!(event, Event::Tick) {
                screen.check_alive()?;
            }
            changed |= app.update(event, Instant::now());
        }
    }
}
