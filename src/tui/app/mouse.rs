//! Clicks, drags and the wheel.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::App;
use crate::error::Result;
use crate::tui::commands::{Command, bindings};
use crate::tui::pane::step_list;
use crate::tui::widgets::{Click, Hit};
use crate::tui::{form, listing, opening};

impl App {
    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        let place = Position::new(mouse.column, mouse.row);
        let under = |hits: &[Hit]| -> Vec<Hit> {
            hits.iter().copied().filter(|hit| hit.area.contains(place)).collect()
        };
        match mouse.kind {
            MouseEventKind::ScrollUp => self.wheel(Command::Up, &under(&self.shown.hits)),
            MouseEventKind::ScrollDown => self.wheel(Command::Down, &under(&self.shown.hits)),
            // The hits belong to the last frame, which this click may change, so use them only once.
            MouseEventKind::Down(MouseButton::Left) if !self.shown.hits.is_empty() => {
                let hits = under(&std::mem::take(&mut self.shown.hits));
                self.begin_input();
                self.click_on(&hits)?;
                self.drag_to(place.y)
            }
            MouseEventKind::Drag(MouseButton::Left) => self.drag_to(place.y),
            _ => {
                self.dragged = None;
                Ok(())
            }
        }
    }

    fn wheel(&mut self, command: Command, hits: &[Hit]) -> Result<()> {
        match self.ctx.overlays.last() {
            Some(layer) if layer.is_prompt() => Ok(()),
            Some(_) => self.run(command),
            None if hits.iter().any(|hit| matches!(hit.click, Click::LongForm)) => {
                self.with(self.front(), |pane, ctx| {
                    pane.form_place().has_focus = true;
                    form::go(pane, command, ctx)
                });
                Ok(())
            }
            None => self.click(Click::Rows(3 * command.step())),
        }
    }

    /// Of several hits in one place the last lies on top. It counts, and so does its side.
    fn click_on(&mut self, hits: &[Hit]) -> Result<()> {
        let top = hits.last();
        let is_for_overlay = match top.map(|hit| hit.click) {
            Some(Click::Overlay | Click::Entry(_) | Click::Column(_) | Click::TableSetting(_)) => {
                true
            }
            Some(Click::Run(command)) => {
                bindings(&self.scopes()).iter().any(|binding| binding.command == command)
            }
            _ => false,
        };
        if !is_for_overlay && !self.ctx.overlays.is_empty() {
            self.close_overlays()?;
        }
        if let Some(side) = hits.iter().rfind(|hit| matches!(hit.click, Click::Side { .. }))
            && self.ctx.overlays.is_empty()
        {
            self.click(side.click)?;
        }
        self.dragged = top.filter(|hit| matches!(hit.click, Click::ScrollBar)).map(|hit| hit.area);
        top.map_or(Ok(()), |hit| self.click(hit.click))
    }

    fn drag_to(&mut self, y: u16) -> Result<()> {
        let Some(bar) = self.dragged.filter(|_| self.ctx.overlays.is_empty()) else {
            return Ok(());
        };
        let last = bar.height - 1;
        let row = y.saturating_sub(bar.y).min(last);
        self.with(self.front(), |pane, ctx| listing::scroll(pane, row, last, ctx))
    }

    pub(super) fn click(&mut self, click: Click) -> Result<()> {
        match click {
            Click::Entry(place) => return self.choose(Some(place)),
            Click::Column(_) | Click::TableSetting(_) => opening::click(click, &mut self.ctx),
            Click::Run(command) => return self.press(command),
            Click::Overlay | Click::ScrollBar | Click::LongForm => {}
            Click::Side { is_form } => self.front_pane().form_place().has_focus = is_form,
            Click::Line(line, column, command) => {
                form::click(&mut *self.front_pane(), line, column);
                return command.map_or(Ok(()), |command| self.press(command));
            }
            Click::Heading(at) => {
                self.doing = "Sort the rows".into();
                let mut pane = self.front_pane();
                let columns = pane.list().and_then(|(list, _)| Some(list.rows()?.columns()));
                let column = columns.and_then(|columns| columns.into_iter().nth(at));
                return column.map_or(Ok(()), |column| pane.sort_by(&column.name));
            }
            _ => {
                self.doing = "Click".into();
                return self.with(self.front(), |pane, ctx| {
                    if let (false, Click::Rows(rows)) = (pane.click(click, ctx)?, click) {
                        step_list(pane, rows, ctx);
                    }
                    Ok(())
                });
            }
        }
        Ok(())
    }
}
