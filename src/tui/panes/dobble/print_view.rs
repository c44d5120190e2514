//! Draws the print form, and the page that it gives.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::press::{Leaf, Sheaf};
use super::print_form::PrintLine;
use super::{DobblePane, SLOT};
use crate::dobble::design::Design;
use crate::flags::{Reader, error_text};
use crate::io::show::{counted, grouped};
use crate::named::Named;
use crate::query::dobble::PrintSpec;
use crate::tui::jobs::Jobs;
use crate::tui::theme::{BAD, CURSOR, FAINT, KEY, PLAIN, STRONG};
use crate::tui::widgets::sketch::{Exhibit, Sketch};
use crate::tui::widgets::{Canvas, Click, cut_left, paper, row_of, span};
use crate::tui::workspace::PaneId;

impl DobblePane {
    /// The pages that were last counted, and the spec that they are for.
    pub(super) fn sheaf(&self) -> Option<(&Arc<PrintSpec>, &Sheaf)> {
        let (spec, sheaf) = self.imposition.as_ref()?.counted.as_ref()?;
        Some((spec, sheaf.as_ref().ok()?))
    }

    fn value(&self, line: PrintLine) -> String {
        let (design, print) = (self.design(), &self.state.print);
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let switch = |on: bool| if on { "yes" } else { "no" }.to_owned();
        match line {
            PrintLine::Print => {
                self.sheaf().map_or("…".into(), |(_, Sheaf { cards, pages, .. })| {
                    format!("{} on {}", counted(*cards, "card"), counted(pages.len(), "page"))
                })
            }
            PrintLine::File => name(&self.file()),
            PrintLine::Cards => if print.only_missing { "the missing ones" } else { "all" }.into(),
            PrintLine::Symbols => {
                if print.with_symbols { self.shown_symbols().name() } else { "as named" }.into()
            }
            PrintLine::Paper => design.paper.unwrap_or_default().label().into(),
            PrintLine::Size => format!("{} mm", design.card_size),
            PrintLine::Shape => design.shape.name().into(),
            PrintLine::Margin => format!("{} mm", design.margin),
            PrintLine::Upright => switch(design.upright),
            PrintLine::Ink => design.ink.name().into(),
            PrintLine::CutLines => switch(!design.no_cut_lines),
            PrintLine::Backs => switch(design.backs),
            PrintLine::BackPicture => design.back.as_deref().map_or("none".into(), name),
            PrintLine::Legend => switch(design.legend),
            PrintLine::Font => design.fonts.first().map_or("built in".into(), |font| name(font)),
        }
    }

    pub(super) fn draw_form(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let width = (area.width * 2 / 5).clamp(38, 50);
        let inner = canvas.panel(cut_left(&mut area, width), "Dobble · print", true);
        let (lines, current) = (self.lines(), self.line());
        let place = lines.iter().position(|&line| line == current).unwrap_or(0);
        let first = (place + 1).saturating_sub(inner.height.into());
        for (row, (at, &line)) in inner.rows().zip(lines.iter().enumerate().skip(first)) {
            let (gap, name, value) =
                if line == PrintLine::Print { (6, KEY, KEY) } else { (14, PLAIN, STRONG) };
            let sign = span(if line == current { "▶ " } else { "  " }, KEY);
            canvas.line(
                row,
                vec![
                    sign,
                    span(format!("{:gap$}", line.name()), name),
                    span(self.value(line), value),
                ],
            );
            if line == current {
                canvas.restyle(Rect { x: row.x + 1, width: row.width - 1, ..row }, CURSOR);
            }
            canvas.clickable(row, Click::Cell(0, at));
        }
        if lines.len() > first + usize::from(inner.height) {
            canvas.caption(inner, "↓ for more");
        }

        let inner = canvas.panel(area, "Preview", false);
        match self.imposition.as_ref().and_then(|imposition| imposition.counted.as_ref()) {
            None if jobs.fault(PaneId::Dobble).is_some() => canvas.waiting(inner, jobs, SLOT),
            None => _ = canvas.paragraph(inner, "Working…", FAINT),
            Some((_, Err(error))) => {
                _ = canvas.paragraph(
                    inner,
                    &format!("✗ {}", error_text(error, Reader::Screen)),
                    BAD,
                )
            }
            Some((spec, Ok(Sheaf { pages, has_photos, .. }))) => {
                let page = self.state.place.page.min(pages.len().saturating_sub(1));
                let Some(&leaf) = pages.get(page) else { return };
                let holds = draw_outline(canvas, inner, &spec.design, leaf);
                canvas.caption(
                    inner,
                    &format!("page {} of {}: {holds}", grouped(page + 1), grouped(pages.len())),
                );
                canvas.hang(
                    inner,
                    Some(Sketch {
                        spec: spec.clone(),
                        exhibit: Exhibit::Page(page),
                        has_photos: *has_photos,
                    }),
                );
            }
        }
    }
}

/// Returns what the page holds, in words.
fn draw_outline(canvas: &mut Canvas, area: Rect, design: &Design, leaf: Leaf) -> String {
    let (page, outline) = (design.page(), design.outline(0.0));
    let (count, holds) = match leaf {
        Leaf::Cards(count) => (count, counted(count, "card")),
        Leaf::Backs(count) => (count, counted(count, "back")),
        Leaf::Legend(_) => (0, "the legend".to_owned()),
    };
    let card = |[x, y]: [f32; 2]| {
        let x = if matches!(leaf, Leaf::Backs(_)) { page[0] - x } else { x };
        outline.iter().map(|point| [x + point[0], y + point[1]]).collect()
    };
    let cards = design.middles().into_iter().take(count).map(card).collect_vec();
    let area = paper::draw(canvas, area, page, &cards).inner(Margin::new(1, 0));
    if let Leaf::Legend(symbols) = leaf {
        canvas.line(
            row_of(area, (area.height / 2).into()),
            Line::from(span(counted(symbols, "symbol"), FAINT)).centered(),
        );
    }
    holds
}
