//! The interface without a terminal: keys go in, and frames come out.

mod behaviour;
mod faults;
mod screens;

use std::time::{Duration, Instant};

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use itertools::Itertools;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::events::Event;
use super::jobs::{Slot, Task};
use super::pane::{Apply, Effect};
use super::{Start, Theme};

struct Driver {
    app: App,
    size: (u16, u16),
    now: Instant,
    /// Jobs that have been asked for. They run only when the screen is read.
    tasks: Vec<Task<Apply>>,
}

impl Driver {
    fn new() -> Self {
        let app = App::new(
            Start { seed: Some(1), ..Start::default() },
            Theme { ascii: false, colour: true },
        )
        .unwrap();
        Self { app, size: (80, 24), now: Instant::now(), tasks: Vec::new() }
    }

    fn after(keys: &str) -> Self {
        let mut driver = Self::new();
        driver.keys(keys);
        driver
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.app.update(event, self.now);
        self
    }

    /// Letters as themselves, and signs for the other keys.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for sign in keys.chars() {
            let key = match sign {
                '↑' => KeyCode::Up.into(),
                '↓' => KeyCode::Down.into(),
                '←' => KeyCode::Left.into(),
                '→' => KeyCode::Right.into(),
                '⏎' => KeyCode::Enter.into(),
                '⎋' => KeyCode::Esc.into(),
                '⇥' => KeyCode::Tab.into(),
                '⇟' => KeyCode::PageDown.into(),
                '⌫' => KeyCode::Backspace.into(),
                '⌧' => KeyEvent::new(KeyCode::Char('u'), KeyModifiers::CONTROL),
                letter => KeyCode::Char(letter).into(),
            };
            self.send(Event::Input(Input::Key(key)));
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Input(Input::Paste(text.to_owned())))
    }

    fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.frame();
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(Event::Input(Input::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        })))
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.send(Event::Tick)
    }

    /// Runs the jobs, but not a copy, which would reach the real clipboard, nor those in `except`.
    fn finish_jobs(&mut self, except: &[Slot]) -> &mut Self {
        loop {
            let spawned = self.app.take_effects().into_iter();
            self.tasks.extend(spawned.filter_map(|effect| {
                if let Effect::Spawn(task) = effect { Some(task) } else { None }
            }));
            let Some(task) = self.tasks.pop() else { return self };
            if task.slot != Slot::Copy && !except.contains(&task.slot) {
                self.send(Event::Finished(task.id, task.run()));
            }
        }
    }

    fn frame(&mut self) -> String {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let frame = terminal.draw(|frame| self.app.show(frame)).unwrap();
        let line = |cells: &[ratatui::buffer::Cell]| {
            // A wide character covers the cell after it.
            let text = cells.iter().fold((String::new(), false), |(text, covered), cell| {
                if covered {
                    (text, false)
                } else {
                    (text + cell.symbol(), cell.symbol().width() > 1)
                }
            });
            text.0.trim_end().to_owned()
        };
        frame.buffer.content.chunks(self.size.0.max(1).into()).map(line).join("\n")
    }

    fn screen(&mut self) -> String {
        self.finish_jobs(&[]).frame()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.split_whitespace().join(" ").contains(text), "no {text:?} in\n{screen}");
        self
    }
}
