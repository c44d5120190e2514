//! Goes between drawings and pixels.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbaImage};
use resvg::tiny_skia::{Pixmap, Rect, Transform};
use resvg::usvg::Tree;

use crate::error::{Result, fault};

/// The part of a drawing's page that it draws on. None if it draws nothing there.
pub(super) fn drawn_part(tree: &Tree) -> Option<Rect> {
    let page = tree.size().to_rect(0.0, 0.0)?;
    let part = tree.root().abs_layer_bounding_box().to_rect().intersect(&page)?;
    part.to_non_zero_rect().map(|part| part.to_rect())
}

/// A part of a drawing, with `pixels` along its longer side.
pub(super) fn render(tree: &Tree, part: Rect, pixels: u32) -> Option<Pixmap> {
    let zoom = pixels as f32 / part.width().max(part.height());
    let [width, height] = [part.width(), part.height()].map(|side| (side * zoom).round().max(1.0));
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    let scale = Transform::from_scale(width / part.width(), height / part.height());
    resvg::render(tree, scale.pre_translate(-part.x(), -part.y()), &mut pixmap.as_mut());
    Some(pixmap)
}

/// Draws a square of a drawing, given by its top left corner and its side, over all of `pixmap`.
pub(super) fn draw_square(tree: &Tree, [left, top]: [f32; 2], side: f32, pixmap: &mut Pixmap) {
    let zoom = pixmap.width() as f32 / side;
    let transform = Transform::from_scale(zoom, zoom).pre_translate(-left, -top);
    resvg::render(tree, transform, &mut pixmap.as_mut());
}

/// A pixmap weights its colours by their opacity, and a picture does not.
pub(super) fn to_picture(pixmap: Pixmap) -> RgbaImage {
    let (width, height) = (pixmap.width(), pixmap.height());
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap_or_default()
}

pub(super) fn png(picture: &DynamicImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    picture.write_to(Cursor::new(&mut bytes), ImageFormat::Png).map_err(unstorable)?;
    Ok(bytes)
}

/// The picture as an SVG element of this size: a JPEG, unless some of it is clear.
pub(super) fn element(picture: &DynamicImage, [width, height]: [f32; 2]) -> Result<String> {
    let (kind, bytes) = if picture.color().has_alpha() {
        ("png", png(picture)?)
    } else {
        let mut bytes = Vec::new();
        let encoder = JpegEncoder::new_with_quality(&mut bytes, 88);
        picture.write_with_encoder(encoder).map_err(unstorable)?;
        ("jpeg", bytes)
    };
    let data = STANDARD.encode(bytes);
    Ok(format!(
        r#"<image width="{width}" height="{height}" href="data:image/{kind};base64,{data}"/>"#
    ))
}

fn unstorable(error: image::ImageError) -> crate::error::Error {
    fault!("it cannot be stored ({error}): save it as PNG or JPEG")
}
