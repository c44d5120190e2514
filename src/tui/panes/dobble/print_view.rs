//! Draws the print form, and the page that it gives.

use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::pages::{Page, Pages};
use super::{DobblePane, SLOT};
use crate::dobble::design::Design;
use crate::flags::{Reader, error_text};
use crate::io::show::{counted, grouped};
use crate::query::dobble::PrintSpec;
use crate::tui::form::HasForm;
use crate::tui::jobs::Jobs;
use crate::tui::theme::{BAD, FAINT};
use crate::tui::widgets::picture::{Picture, PictureOf};
use crate::tui::widgets::{Canvas, cut_left, paper, row_of, span};
use crate::tui::workspace::PaneId;

impl DobblePane<'_> {
    /// The pages that were last counted, and the spec that they are for.
    pub(super) fn pages_of(&self) -> Option<(&Arc<PrintSpec>, &Pages)> {
        let (spec, pages_of) = self.page_count.as_ref()?.counted.as_ref()?;
        Some((spec, pages_of.as_ref().ok()?))
    }

    pub(super) fn draw_form(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let width = (area.width * 2 / 5).clamp(38, 50);
        let mut inner = canvas.panel(cut_left(&mut area, width), "Dobble · print", true);
        self.form().with_a_pointer().draw(canvas, &mut inner, jobs, &[]);

        let inner = canvas.panel(area, "Preview", false);
        match self.page_count.as_ref().and_then(|page_count| page_count.counted.as_ref()) {
            None if jobs.fault(PaneId::Dobble).is_some() => canvas.waiting(inner, jobs, SLOT),
            None => _ = canvas.paragraph(inner, "Working…", FAINT),
            Some((_, Err(error))) => {
                _ = canvas.paragraph(
                    inner,
                    &format!("✗ {}", error_text(error, Reader::Screen)),
                    BAD,
                )
            }
            Some((spec, Ok(Pages { pages, has_photos, .. }))) => {
                let page = self.place.page.min(pages.len().saturating_sub(1));
                let Some(&contents) = pages.get(page) else { return };
                let holds = draw_outline(canvas, inner, &spec.design, contents);
                canvas.caption(
                    inner,
                    &format!("page {} of {}: {holds}", grouped(page + 1), grouped(pages.len())),
                );
                canvas.picture(
                    inner,
                    Some(Picture {
                        spec: spec.clone(),
                        of: PictureOf::Page(page),
                        has_photos: *has_photos,
                    }),
                );
            }
        }
    }
}

/// Returns what the page holds, in words.
fn draw_outline(canvas: &mut Canvas, area: Rect, design: &Design, contents: Page) -> String {
    let (page, outline) = (design.page(), design.outline(0.0));
    let (count, holds) = match contents {
        Page::Cards(count) => (count, counted(count, "card")),
        Page::Backs(count) => (count, counted(count, "back")),
        Page::Legend(_) => (0, "the legend".to_owned()),
    };
    let card = |[x, y]: [f32; 2]| {
        let x = if matches!(contents, Page::Backs(_)) { page[0] - x } else { x };
        outline.iter().map(|point| [x + point[0], y + point[1]]).collect()
    };
    let cards = design.middles().into_iter().take(count).map(card).collect_vec();
    let area = paper::draw(canvas, area, page, &cards).inner(Margin::new(1, 0));
    if let Page::Legend(symbols) = contents {
        canvas.line(
            row_of(area, (area.height / 2).into()),
            Line::from(span(counted(symbols, "symbol"), FAINT)).centered(),
        );
    }
    holds
}
