//! Decodes a picture that is made of pixels.

use std::io::Cursor;
use std::sync::Mutex;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

use crate::error::{Result, bail, fault};

pub(super) const MAX_PIXELS: u64 = 100_000_000;

/// What is left to do to stand a picture upright.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    ByExif,
    Done,
}

pub(super) fn has_alpha(bytes: &[u8]) -> bool {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let decoder = reader.ok().and_then(|reader| reader.into_decoder().ok());
    decoder.is_some_and(|decoder| decoder.color_type().has_alpha())
}

/// The picture upright and in sRGB. With `pixels` it also loses a clear border, and has at most so
/// many along a side.
pub(super) fn decode(bytes: &[u8], pixels: Option<u32>, turn: Turn) -> Result<DynamicImage> {
    static HUGE: Mutex<()> = Mutex::new(());
    let unreadable = |error: ImageError| {
        let why = error.to_string();
        fault!("cannot read it as a picture ({}): save it again, or remove it", why.trim())
    };
    let format = image::guess_format(bytes).map_err(unreadable)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    let count = u64::from(width) * u64::from(height);
    if count > MAX_PIXELS {
        bail!("it has {width}×{height} pixels, over the limit of 100 megapixels: scale it down");
    } else if count == 0 {
        bail!("it has no pixels: save it again, or remove it");
    } else if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        bail!("the picture is cut short: copy it again, or remove it");
    }
    let _alone = (count > MAX_PIXELS / 4).then(|| HUGE.lock());
    let (orientation, profile) =
        (decoder.orientation().map_err(unreadable)?, profile(&mut decoder));
    let whole = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    let mut picture = match pixels {
        None => whole.into_rgba8().into(),
        Some(pixels) if whole.color().has_alpha() => shrunk_clear(whole.into_rgba8(), pixels),
        Some(pixels) => fit(whole, pixels).into_rgb8().into(),
    };
    if turn == Turn::ByExif {
        picture.apply_orientation(orientation);
    }
    profile.inspect(|profile| to_srgb(&mut picture, profile));
    Ok(picture)
}

/// The picture's RGB colour profile, if it has one.
fn profile(decoder: &mut impl ImageDecoder) -> Option<ColorProfile> {
    match decoder.icc_profile().ok().flatten() {
        Some(bytes) => ColorProfile::new_from_slice(&bytes)
            .ok()
            .filter(|it| it.color_space == DataColorSpace::Rgb),
        // A camera marks Adobe RGB only by the value R03 in its EXIF data.
        None => {
            let exif = decoder.exif_metadata().ok()??;
            exif.windows(4).any(|value| value == b"R03\0").then(ColorProfile::new_adobe_rgb)
        }
    }
}

fn to_srgb(picture: &mut DynamicImage, profile: &ColorProfile) {
    let (layout, values): (_, &mut [u8]) = match picture {
        DynamicImage::ImageRgb8(picture) => (Layout::Rgb, picture),
        DynamicImage::ImageRgba8(picture) => (Layout::Rgba, picture),
        _ => return,
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let mut converted = vec![0; values.len()];
    let transform = profile.create_transform_8bit(layout, &srgb, layout, options);
    // As in a browser, a damaged profile leaves the colours as they are.
    if transform.and_then(|transform| transform.transform(values, &mut converted)).is_ok() {
        values.copy_from_slice(&converted);
    }
}

fn fit(picture: DynamicImage, pixels: u32) -> DynamicImage {
    if picture.width().max(picture.height()) > pixels {
        picture.thumbnail(pixels, pixels)
    } else {
        picture
    }
}

/// Crops a clear border, and shrinks the picture to `pixels` along a side. Colours are weighted by
/// their opacity, or those of clear pixels would tint the edges.
pub(super) fn shrunk_clear(mut picture: RgbaImage, pixels: u32) -> DynamicImage {
    let (mut low, mut high, mut is_opaque) = ([u32::MAX; 2], [0; 2], true);
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let [colour @ .., alpha] = &mut pixel.0;
        if *alpha > 0 {
            (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
        }
        is_opaque &= *alpha == 255;
        *colour = colour.map(|part| (u16::from(part) * u16::from(*alpha) / 255) as u8);
    }
    let (left, top) = (low[0].min(high[0]), low[1].min(high[1]));
    let inked = DynamicImage::from(picture).crop(left, top, high[0] - left + 1, high[1] - top + 1);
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

/// Whether a JPEG lacks its end. The decoder would silently fill the lost part with grey.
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
