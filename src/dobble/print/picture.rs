//! Reads a PNG, JPEG, WebP or SVG file as art.

use std::io::Cursor;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
};
use resvg::usvg::{Options, Tree};

use super::art::{self, Art};
use super::fonts::Fonts;
use crate::error::{Error, Result, bail, fault};
use crate::io::format::extension;
use crate::io::show::quoted;
use crate::io::text::{read_bytes, reason};

const MAX_PIXELS: u64 = 100_000_000;

/// `pixels` is the most that is kept along a side.
pub(super) fn read(path: &Path, name: &str, pixels: u32, fonts: &Fonts) -> Result<Art> {
    let tree = if extension(path) == "svg" {
        drawing(&read_bytes(path)?, fonts)
    } else {
        photo(path, pixels)
    };
    Ok(Art::new(name, tree?))
}

fn drawing(bytes: &[u8], fonts: &Fonts) -> Result<Tree> {
    let linked = Mutex::new(None);
    let mut options = Options::default();
    // Left alone, the library would read any file that a picture names, and pass over a lost one.
    options.image_href_resolver.resolve_string = Box::new(|target, _| {
        *linked.lock().ok()? = Some(quoted(target));
        None
    });
    if bytes.windows(5).any(|window| window == b"text>") {
        options.fontdb = fonts.database();
    }
    let tree = Tree::from_data(bytes, &options)
        .map_err(|error| fault!("cannot read it as SVG ({error}): save it again, or remove it"))?;
    drop(options);
    match linked.into_inner().ok().flatten() {
        Some(target) => bail!("it links to {target}: embed that picture in it, or save it as PNG"),
        None => Ok(tree),
    }
}

fn photo(path: &Path, pixels: u32) -> Result<Tree> {
    let unreadable = |error: ImageError| {
        fault!(
            "cannot read it as a picture ({}): save it again, or remove it",
            error.to_string().trim()
        )
    };
    let picture = shrunk(path, pixels, unreadable)?;
    let mut bytes = Vec::new();
    let kind = if picture.color().has_alpha() {
        picture.write_to(Cursor::new(&mut bytes), ImageFormat::Png).map(|()| "png")
    } else {
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 88)).map(|()| "jpeg")
    };
    let (width, height) = picture.dimensions();
    let image = format!(
        r#"<image width="{width}" height="{height}" href="data:image/{};base64,{}"/>"#,
        kind.map_err(unreadable)?,
        STANDARD.encode(bytes)
    );
    art::tree([width as f32, height as f32], &image)
}

/// The picture upright, without a clear border, and with at most `pixels` along a side.
fn shrunk(
    path: &Path,
    pixels: u32,
    unreadable: impl Fn(ImageError) -> Error + Copy,
) -> Result<DynamicImage> {
    // However many cores there are, only this many whole pictures are in memory.
    static TURNS: [Mutex<()>; 4] = [const { Mutex::new(()) }; _];
    static HUGE: Mutex<()> = Mutex::new(());
    let _turn = TURNS[rayon::current_thread_index().unwrap_or(0) % TURNS.len()]
        .lock()
        .unwrap_or_else(PoisonError::into_inner);

    let opened = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
    let mut reader = opened.map_err(|error| fault!("cannot read it: {}", reason(&error)))?;
    reader.no_limits();
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    let count = u64::from(width) * u64::from(height);
    if count > MAX_PIXELS {
        bail!("it has {width}×{height} pixels, over the limit of 100 megapixels: scale it down");
    } else if is_jpeg && std::fs::read(path).is_ok_and(|bytes| is_cut_short(&bytes)) {
        bail!("the picture is cut short: copy it again, or remove it");
    }
    let _alone = (count > MAX_PIXELS / 4).then(|| HUGE.lock());
    let orientation = decoder.orientation().map_err(unreadable)?;
    let whole = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    let mut picture = if whole.color().has_alpha() {
        shrunk_clear(whole.into_rgba8(), pixels)
    } else {
        fit(whole, pixels).into_rgb8().into()
    };
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn fit(picture: DynamicImage, pixels: u32) -> DynamicImage {
    if picture.width().max(picture.height()) > pixels {
        picture.thumbnail(pixels, pixels)
    } else {
        picture
    }
}

/// Colours are weighted by their opacity, or those of clear pixels would tint the edges.
fn shrunk_clear(mut picture: RgbaImage, pixels: u32) -> DynamicImage {
    let (mut low, mut high, mut is_opaque) = ([u32::MAX; 2], [0; 2], true);
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let [colour @ .., alpha] = &mut pixel.0;
        if *alpha > 0 {
            (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
        }
        is_opaque &= *alpha == 255;
        *colour = colour.map(|part| (u16::from(part) * u16::from(*alpha) / 255) as u8);
    }
    let low = [low[0].min(high[0]), low[1].min(high[1])];
    let inked = DynamicImage::from(picture).crop(
        low[0],
        low[1],
        high[0] - low[0] + 1,
        high[1] - low[1] + 1,
    );
    let mut small = fit(inked, pixels).into_rgba8();
    for pixel in small.pixels_mut() {
        let [colour @ .., alpha] = &mut pixel.0;
        *colour = colour.map(|part| {
            (u16::from(part) * 255)
                .checked_div((*alpha).into())
                .map_or(255, |part| part.min(255) as u8)
        });
    }
    if is_opaque { DynamicImage::from(small).into_rgb8().into() } else { small.into() }
}

/// The decoder fills the lost part of a JPEG with grey, and says nothing.
fn is_cut_short(jpeg: &[u8]) -> bool {
    // Segments are passed over by their length, as a thumbnail in one has its own end mark.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && !matches!(marker, 0xda | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|mark| mark == [0xff, 0xd9])
}
