//! The Symbols view: every symbol, used or not, and the commands that change the list.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::deck::full_name;
use super::picking::{self, Target};
use super::view::DobbleView;
use super::{DobblePane, numbers_in};
use crate::dobble::plan;
use crate::dobble::symbols::OwnSymbol;
use crate::dobble::{PictureOf, SymbolSet};
use crate::error::{Result, fault};
use crate::io::show::counted;
use crate::query::dobble::SymbolRows;
use crate::tui::commands::Command;
use crate::tui::pane::{Ctx, Tone};
use crate::tui::paths::shown_path;
use crate::tui::theme::{FAINT, MARK, PLAIN};
use crate::tui::widgets::picture::Picture;
use crate::tui::widgets::{Canvas, cut_top, span, spread};
use crate::tui::workspace::Place;

/// With more symbols than this, finding the best card size would hold up a frame.
const MOST_PLANNED: usize = 500;

impl DobblePane<'_> {
    pub(super) fn symbol_rows(&self) -> Result<&SymbolRows> {
        self.list
            .ready_as()
            .ok_or_else(|| fault!("the symbols are not listed yet: try again in a moment"))
    }

    pub(super) fn in_symbols(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match command {
            Command::Back => self.set_view(DobbleView::Cards, ctx),
            Command::Accept => {
                let at = self.list.current().map_or(0, |row| row[0]);
                picking::ask(Target::Replace(at), self.symbol_rows()?, ctx)
            }
            Command::Remove => self.move_symbols(None, ctx)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Moves the marked symbols, or the cursor's, to a place that is counted from 0. With no place
    /// it removes them.
    pub(super) fn move_symbols(&mut self, to: Option<usize>, ctx: &mut Ctx) -> Result<()> {
        let list = self.symbol_rows().and_then(|_| self.list.ready())?;
        let marked = numbers_in(&list, &self.derived.list.take_selection(&mut self.place.list))?;
        self.change_symbols(ctx, |all| {
            let mut is_marked = (0..).map(|at| marked.binary_search(&at).is_ok());
            let taken: Vec<_> = all.extract_if(.., |_| is_marked.next() == Some(true)).collect();
            let what = match &taken[..] {
                [only] => only.label(),
                several => counted(several.len(), "symbol"),
            };
            let Some(to) = to.map(|to| to.min(all.len())) else {
                let first = marked.first().copied().unwrap_or(0);
                return Ok((first, format!("Removed {what} · u undoes it")));
            };
            all.splice(to..to, taken);
            Ok((to, format!("Moved {what} to place {}", to + 1)))
        })
    }

    /// Makes the listed symbols the pane's own, and changes them. No file is changed. `change`
    /// returns where the cursor goes, and what to say.
    pub(super) fn change_symbols(
        &mut self,
        ctx: &mut Ctx,
        change: impl FnOnce(&mut Vec<OwnSymbol>) -> Result<(usize, String)>,
    ) -> Result<()> {
        let rows = self.symbol_rows()?;
        let mut all =
            (0..rows.len()).map(|at| rows.symbols().get(at).into_owned()).collect::<Vec<_>>();
        let before = all.len();
        let (cursor, message) = change(&mut all)?;
        let (count, spec) = (all.len(), &self.state.deck);
        if count == before {
            self.state.deck.pool = spec.pool.filter(|&pool| pool <= count);
        } else {
            // If the size was the best one for the old symbols, change it to the best for the new.
            let follows = before.max(count) <= MOST_PLANNED
                && plan::largest(before).is_ok_and(|size| size == spec.size);
            let size = if follows { plan::largest(count)? } else { spec.size };
            self.set_numbers(size, None, None);
        }
        let had_spare = self.state.spare_symbols.is_some();
        self.set_symbols(SymbolSet::Typed(Arc::new(all)));
        self.start_other_list();
        self.place.list = Place::new(cursor.into(), None);
        ctx.say(message);
        if had_spare {
            ctx.add(Tone::Note, "These now replace the symbols that you gave · u undoes it".into());
        }
        Ok(())
    }

    pub(super) fn draw_symbols(
        &self,
        canvas: &mut Canvas,
        mut left: Rect,
        right: Rect,
        rows: &SymbolRows,
    ) {
        match rows.deck.unused() {
            Some(unused) => canvas.flow(&mut left, &format!("{unused}."), MARK),
            None => canvas.flow(&mut left, "Every symbol is used.", PLAIN),
        }
        if let Some(&[symbol]) = self.list.current() {
            cut_top(&mut left, 1);
            let own = rows.symbols().get(symbol);
            for path in own.faces().filter_map(|face| face.picture.as_deref()) {
                canvas.footnote(&mut left, &shown_path(path), FAINT);
            }
            // In half blocks a word or an emoji is clearer as text.
            let picture = self.picture(PictureOf::Symbol(symbol));
            canvas.picture(
                left,
                picture.map(|picture| Picture { has_photos: own.has_a_picture(), ..picture }),
            );
        }

        let inner = self.right_side(canvas, right, "Symbols");
        canvas.caption(inner, &self.list.position("symbol", inner.width));
        let columns = self.list.columns(inner, 44);
        self.list.draw_after(
            self.list.gutter(),
            canvas,
            &columns,
            self.is_on_list(),
            |row, width| {
                let kind =
                    if rows.symbols().get(row[0]).has_a_picture() { "picture · " } else { "" };
                let uses = match rows.cards_with(row[0]) {
                    0 => span(format!("{kind}unused"), MARK),
                    cards => span(format!("{kind}{}", counted(cards, "card")), FAINT),
                };
                spread(span(full_name(rows.symbols(), row[0]), PLAIN), uses, width).spans
            },
        );
    }
}
