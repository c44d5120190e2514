//! The pictures that people give to `dobble print`: each is drawn right, or refused by name.

use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::png::PngEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use resvg::usvg;
use tempfile::TempDir;

use crate::print::{pages, print};
use crate::run::{Outcome, files_in, installed};

const TEAL: [u8; 3] = [0, 160, 160];

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(64, 64, Rgb(TEAL)).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn svg(body: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#).into()
}

fn embedding(bytes: &[u8]) -> String {
    format!(
        r#"<image width="100" height="100" href="data:image/png;base64,{}"/>"#,
        BASE64_STANDARD.encode(bytes)
    )
}

/// Prints a deck of the picture and two words.
fn printed(name: &str, bytes: &[u8], output: &str) -> (TempDir, Outcome) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let outcome = print(
        folder.path(),
        &format!("--symbol {name} --symbol a --symbol b --ink black -o {output}"),
    );
    (folder, outcome)
}

fn shows(folder: &Path, colour: [u8; 3]) -> bool {
    let is_near = |pixel: &&Rgb<u8>| pixel.0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 4);
    pages(folder, "a.pdf")[0].pixels().filter(is_near).count() > 10_000
}

#[track_caller]
fn is_drawn_in(name: &str, bytes: &[u8], colour: [u8; 3]) {
    let (folder, outcome) = printed(name, bytes, "a.pdf");
    outcome.lines();
    assert!(!installed(&["pdftoppm"]) || shows(folder.path(), colour), "{name}");
}

#[track_caller]
fn is_refused(name: &str, bytes: &[u8], cause: &str) {
    let (folder, outcome) = printed(name, bytes, "a.pdf");
    outcome.refuses(cause);
    outcome.refuses(name);
    assert_eq!(files_in(folder.path()), [name]);
}

const SQUARE: &str = r#"<rect width="90" height="90" fill="rgb(0,160,160)"/>"#;

#[test]
fn gif_bmp_and_a_mislabelled_part_of_an_svg_are_drawn() {
    is_drawn_in("a.gif", &encoded(ImageFormat::Gif), TEAL);
    is_drawn_in("a.bmp", &encoded(ImageFormat::Bmp), TEAL);
    is_drawn_in("a.svg", &svg(&embedding(&encoded(ImageFormat::Jpeg))), TEAL);
}

/// The Adobe RGB value is from Little CMS, and the Display P3 one from the published matrix.
#[test]
fn wide_colours_are_converted() {
    use moxcms::ColorProfile;
    for (profile, expected) in [
        (ColorProfile::new_adobe_rgb(), [227, 100, 42]),
        (ColorProfile::new_display_p3(), [215, 93, 31]),
    ] {
        let mut png = Vec::new();
        let mut encoder = PngEncoder::new(&mut png);
        encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
        RgbImage::from_pixel(64, 64, Rgb([200, 100, 50])).write_with_encoder(encoder).unwrap();
        is_drawn_in("a.png", &png, expected);
    }
}

#[test]
fn what_would_not_show_is_refused() {
    let mut white = Cursor::new(Vec::new());
    RgbaImage::from_fn(64, 64, |x, _| Rgba([255, 255, 255, x as u8 * 4]))
        .write_to(&mut white, ImageFormat::Png)
        .unwrap();
    is_refused("a.png", white.get_ref(), "blank or white");
    for (part, cause) in [
        ("<flowRoot><flowPara>Rex</flowPara></flowRoot>", r#""Rex" is in a <flowRoot>"#),
        ("<text y=\"50\">\u{10fffd}</text>", "no font has"),
        (r#"<image width="9" height="9" href="dog.png"/>"#, r#"links to "dog.png""#),
        (&embedding(b"no picture"), "a picture is embedded in it"),
    ] {
        is_refused("a.svg", &svg(&format!("{SQUARE}{part}")), cause);
    }
}

#[test]
fn an_svg_that_needs_another_file_is_refused_and_the_part_is_named() {
    for (part, cause) in [
        (r#"<use href="parts.svg#ear"/>"#, r#"<use> comes from another file, "parts.svg#ear""#),
        (r#"<use xmlns:x="http://www.w3.org/1999/xlink" x:href="b.svg#c"/>"#, r#""b.svg#c""#),
        (r#"<linearGradient id="a" href="b.svg#c"/>"#, "its <linearGradient>"),
        (r#"<circle r="9" fill="url(b.svg#c)"/>"#, "the fill of its <circle>"),
        (r##"<g style="fill: url(#a); mask: URL( 'b.svg#c' )"/>"##, r#""b.svg#c""#),
        (r#"<style>@import "theme.css";</style>"#, r#""theme.css""#),
        ("<style><![CDATA[/* é */ @import url(theme.css);]]></style>", r#""theme.css""#),
        ("<style>@font-face { src: url(hand.woff) }</style>", r#""hand.woff""#),
        (r#"<link rel="stylesheet" href="theme.css"/>"#, "its style sheet"),
        (
            r#"<filter id="f"><feImage href="b.png"/></filter><circle r="9" filter="url(#f)"/>"#,
            "b.png",
        ),
        (&embedding(&svg(r#"<use href="b.svg#c"/>"#)), r#""b.svg#c""#),
    ] {
        is_refused("a.svg", &svg(&format!("{SQUARE}{part}")), cause);
    }
    let styled = [br#"<?xml-stylesheet type="text/css" href="theme.css"?>"#.to_vec(), svg(SQUARE)];
    is_refused("a.svg", &styled.concat(), r#"style sheet comes from another file, "theme.css""#);

    let whole = format!(
        r##"<style>/* url(old.css) */ @namespace s url(urn:s); g {{ mask: url( "#m" ) }}</style>
        <defs><a id="a" href="page.html">{SQUARE}</a></defs><use href="#a"/>"##
    );
    is_drawn_in("a.svg", &svg(&whole), TEAL);
}

#[test]
fn an_svg_has_a_limit_to_its_depth_and_its_pixels() {
    let nested = |depth| {
        svg(&format!("{}{SQUARE}{}", r#"<g opacity=".99999">"#.repeat(depth), "</g>".repeat(depth)))
    };
    assert_eq!(printed("a.svg", &nested(98), "a.pdf").1.status, 0);
    for depth in [99, 50_000] {
        is_refused("a.svg", &nested(depth), "limit of 100 deep");
    }
    let mut huge = encoded(ImageFormat::Gif);
    huge[6..10].copy_from_slice(&[0xff; 4]);
    is_refused("a.svg", &svg(&embedding(&huge)), "100 megapixels");
}

#[test]
fn an_odd_id_leaves_the_page_well_formed_and_a_filter_is_drawn_once() {
    let odd = r#"<linearGradient id="a&amp;b"><stop stop-color="red"/><stop offset="1"/></linearGradient><rect width="90" height="90" fill="url(#a&amp;b)"/>"#;
    let shadow = format!(
        r#"<filter id="f"><feDropShadow stdDeviation="3"/></filter><g filter="url(#f)">{SQUARE}</g>"#
    );
    for body in [odd, &shadow] {
        let (folder, outcome) = printed("a.svg", &svg(body), "out.svg");
        outcome.lines();
        let page = std::fs::read_to_string(folder.path().join("out.svg")).unwrap();
        assert!(usvg::roxmltree::Document::parse(&page).is_ok() && !page.contains("<filter"));
    }
}

#[cfg(unix)]
fn install(program: &Path, script: &str) {
    use std::os::unix::fs::PermissionsExt;

    std::fs::write(program, format!("#!/bin/sh\nPATH=/bin:/usr/bin\n{script}\n")).unwrap();
    std::fs::set_permissions(program, PermissionsExt::from_mode(0o755)).unwrap();
}

/// Prints a HEIC photo with one program on the PATH, which writes `jpeg` or `png` as it is asked.
#[cfg(unix)]
fn converted(program: &str, heic: &[u8], jpeg: &[u8], png: &[u8]) -> (String, Outcome) {
    let folder = tempfile::tempdir().unwrap();
    let (here, kombo) = (folder.path().display(), crate::run::KOMBO);
    for (name, bytes) in [("a.heic", heic), ("out.jpg", jpeg), ("out.png", png)] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    install(&folder.path().join(program), &format!("for last; do :; done; cp '{here}'/$last ."));
    let flags = "dobble print --symbol a.heic --symbol a --symbol b -o a.svg";
    let outcome = crate::run::shell(folder.path(), &format!("PATH='{here}' '{kombo}' {flags}"));
    (std::fs::read_to_string(folder.path().join("a.svg")).unwrap_or_default(), outcome)
}

/// libheif turns the pixels and leaves the tag, and sips leaves both as the camera stored them.
#[cfg(unix)]
#[test]
fn a_portrait_heic_is_turned_once() {
    for (program, [width, height]) in [
        ("heif-convert", [40, 80]),
        ("magick", [40, 80]),
        ("convert", [40, 80]),
        ("sips", [80, 40]),
    ] {
        let mut jpeg = Vec::new();
        let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
        encoder.set_exif_metadata(crate::print::QUARTER_TURN.to_vec()).unwrap();
        encoder.encode_image(&RgbImage::from_pixel(width, height, Rgb(TEAL))).unwrap();
        let (page, outcome) = converted(program, b"\0\0\0\x18ftypheic", &jpeg, b"");
        assert!(page.contains(r#"<svg width="40" height="80""#), "{program}: {outcome:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_heic_keeps_its_transparency_or_is_refused() {
    let heic = b"\0\0\0\x18ftypheic auxC urn:mpeg:hevc:2015:auxid:1";
    let (jpeg, mut clear) = (encoded(ImageFormat::Jpeg), Cursor::new(Vec::new()));
    RgbaImage::from_fn(64, 64, |x, y| Rgba([0, 160, 160, if x < y { 0 } else { 255 }]))
        .write_to(&mut clear, ImageFormat::Png)
        .unwrap();
    let (page, outcome) = converted("heif-convert", heic, &jpeg, clear.get_ref());
    let data = page.split("base64,").nth(1).unwrap_or_else(|| panic!("{outcome:?}"));
    let bytes = BASE64_STANDARD.decode(data.split('"').next().unwrap().trim()).unwrap();
    let kept = image::load_from_memory(&bytes).unwrap().into_rgba8();
    assert_eq!([kept[(5, 60)][3], kept[(60, 5)][3]], [0, 255]);

    let flattened = converted("convert", heic, &jpeg, &encoded(ImageFormat::Png)).1;
    flattened.refuses("convert loses its transparency: save it as PNG");
}

#[cfg(unix)]
#[test]
fn heic_goes_through_a_converter_that_can_be_stopped() {
    use crate::pty::{Terminal, command, until};
    use crate::run::{KOMBO, shell};

    let folder = tempfile::tempdir().unwrap();
    let (here, tool) = (folder.path().display(), folder.path().join("magick"));
    std::fs::write(folder.path().join("a.heic"), b"\0\0\0\x18ftypheic").unwrap();
    std::fs::write(folder.path().join("real.jpg"), encoded(ImageFormat::Jpeg)).unwrap();
    let flags = "dobble print --symbol a.heic --symbol a --symbol b -o a.pdf";
    let run = || shell(folder.path(), &format!("PATH='{here}' '{KOMBO}' {flags}"));
    let install = |script: String| install(&tool, &script);
    run().refuses("install libheif or ImageMagick, or save it as JPEG");

    install(format!("touch '{here}/started'; exec sleep 600"));
    let mut stuck = command(KOMBO, flags);
    stuck.env("PATH", folder.path());
    stuck.cwd(folder.path());
    let mut terminal = Terminal::start(stuck);
    until("the converter to start", || folder.path().join("started").exists());
    assert_ne!(terminal.send("\x03").sees("interrupted").status(), 0);
    assert!(!folder.path().join("a.pdf").exists());

    install(format!("cp '{here}/real.jpg' out.jpg"));
    run().lines();
    assert!(!installed(&["pdftoppm"]) || shows(folder.path(), TEAL));
}
