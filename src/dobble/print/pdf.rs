//! The sheets as one PDF, with each piece of art stored once.

use std::collections::HashMap;
use std::sync::Arc;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Point, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::Font;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::art::{Art, EM};
use super::sheets::PrintedPage;
use crate::dobble::design::Design;
use crate::error::{Result, fault};
use crate::io::show::quoted;
use crate::progress::Progress;

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// Fonts by the address of their data, which is loaded only once for each font.
type EmbeddedFonts = HashMap<*const Vec<u8>, Option<Font>>;

pub(super) fn document(
    design: &Design,
    pages: &[PrintedPage],
    progress: &Progress,
) -> Result<Vec<u8>> {
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title("Cards to cut".into()).creator("kombo".into()));
    let (mut graphics, mut fonts) = (HashMap::new(), EmbeddedFonts::new());
    for PrintedPage { marks, .. } in pages {
        progress.check()?;
        let [width, height] = design.page().map(|side| side * POINTS_PER_MM);
        let mut page =
            document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
        let mut surface = page.surface();
        for mark in marks {
            let art = &mark.art;
            let graphic = graphics.entry(Arc::as_ptr(art));
            let graphic = graphic.or_insert_with(|| record(art, &mut surface, &mut fonts));
            let graphic = graphic.clone().ok_or_else(|| {
                fault!("{} cannot be put in a PDF: try another font or picture", quoted(&art.name))
            })?;
            let at = mark.transform.post_scale(POINTS_PER_MM, POINTS_PER_MM);
            surface.push_transform(&Transform::from_row(at.sx, at.ky, at.kx, at.sy, at.tx, at.ty));
            surface.draw_graphic(graphic);
            surface.pop();
        }
    }
    let pdf = document
        .finish()
        .map_err(|error| fault!("the PDF cannot be made ({error}): try .svg, or another font"))?;
    // The backs are mirrored from left to right, on a page that is taller than wide.
    let duplex = if design.backs { "/Duplex/DuplexFlipLongEdge" } else { "" };
    with_in_catalog(pdf, &format!("/ViewerPreferences<</PrintScaling/None{duplex}>>"))
        .ok_or_else(|| fault!("the PDF cannot be finished, which is a fault in kombo: try .svg"))
}

/// Adds entries that krilla cannot write. The catalog is its last object, so that only the table of
/// offsets moves, and the file's last lines say where that is.
fn with_in_catalog(mut pdf: Vec<u8>, entries: &str) -> Option<Vec<u8>> {
    let after_last = |mark: &[u8]| {
        pdf.windows(mark.len()).rposition(|bytes| bytes == mark).map(|at| at + mark.len())
    };
    let (catalog, end) = (after_last(b"/Type/Catalog")?, after_last(b"startxref\n")?);
    let table: usize = str::from_utf8(&pdf[end..]).ok()?.lines().next()?.parse().ok()?;
    pdf.truncate(end);
    pdf.extend(format!("{}\n%%EOF", table + entries.len()).bytes());
    pdf.splice(catalog..catalog, entries.bytes());
    Some(pdf)
}

fn record(art: &Art, page: &mut Surface, fonts: &mut EmbeddedFonts) -> Option<Graphic> {
    let mut builder = page.stream_builder();
    let mut surface = builder.surface();
    let [width, height] = art.size();
    let tree = art.text.as_ref().map_or(&art.tree, |text| &text.rest);
    let settings = SvgSettings { embed_text: false, ..SvgSettings::default() };
    surface.draw_svg(tree, Size::from_wh(width, height)?, settings)?;
    if let Some(text) = &art.text {
        let [red, green, blue] = text.colour;
        let paint = rgb::Color::new(red, green, blue).into();
        surface.set_fill(Some(Fill { paint, ..Fill::default() }));
        for run in &text.runs {
            let font = fonts
                .entry(Arc::as_ptr(&run.font.data))
                .or_insert_with(|| Font::new(run.font.data.clone().into(), run.font.index));
            let origin = Point::from_xy(run.origin[0], run.origin[1]);
            surface.draw_glyphs(origin, &run.glyphs, font.clone()?, &run.text, EM, false);
        }
    }
    surface.finish();
    Some(Graphic::new(builder.finish(), false))
}
