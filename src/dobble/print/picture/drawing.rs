//! Reads an SVG picture. The library passes over what it cannot draw, so that is looked for here.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use resvg::usvg::roxmltree::{self, Document, ParsingOptions};
use resvg::usvg::{self, Fill, Group, ImageKind, Node, Options, Paint, Stroke, Tree};

use super::links;
use super::photo::{self, MAX_PIXELS, Turn};
use crate::dobble::print::fonts::Fonts;
use crate::dobble::print::pixels;
use crate::error::{Error, Result, bail, fault};
use crate::io::contained::contained;
use crate::io::show::quoted;

/// The limit on nested elements, because drawing takes room on the stack for each level.
const DEEPEST: usize = 100;
/// How far SVG pictures may be embedded in each other.
const MOST_EMBEDDINGS: usize = 4;
/// The most pixels that a drawing is ever given along a side.
const LARGEST: f32 = 4000.0;

pub(super) struct Drawing {
    pub(super) tree: Tree,
    /// Whether it must be turned into pixels: a PDF would work out a filter anew for each card and
    /// keep a photo at its full size, and an SVG page would not escape an id.
    pub(super) needs_pixels: bool,
    pub(super) has_photos: bool,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    fonts: &'a Fonts,
    /// How many pictures this one is embedded in.
    embeddings: usize,
    /// The pixels of all the photos in the outermost file, so far.
    photo_pixels: &'a AtomicU64,
}

pub(super) fn read(bytes: &[u8], fonts: &Fonts) -> Result<Drawing> {
    read_within(bytes, Context { fonts, embeddings: 0, photo_pixels: &AtomicU64::new(0) })
}

fn unreadable(why: impl std::fmt::Display) -> Error {
    fault!("cannot read it as SVG ({why}): save it again, or remove it")
}

fn too_deep() -> Error {
    fault!("its parts are nested over the limit of {DEEPEST} deep: ungroup them, or save it as PNG")
}

fn read_within(bytes: &[u8], context: Context) -> Result<Drawing> {
    let unzipped = bytes.starts_with(&[0x1f, 0x8b]).then(|| usvg::decompress_svgz(bytes));
    let unzipped = unzipped.transpose().map_err(unreadable)?;
    let text = str::from_utf8(unzipped.as_deref().unwrap_or(bytes))
        .map_err(|_| unreadable("it is not UTF-8"))?;
    // The depth is known only after parsing, which therefore gets a stack for the worst case.
    let stack = (32 << 20) + text.matches('<').count().min(100_000) * (16 << 10);
    std::thread::scope(|scope| {
        let parse = || contained(|| parse(text, context));
        let thread = std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, parse);
        let outcome = thread.map_err(|_| fault!("it has too many parts: save it as PNG"))?.join();
        outcome.ok().flatten().unwrap_or_else(|| Err(unreadable("it is damaged")))
    })
}

fn parse(text: &str, context: Context) -> Result<Drawing> {
    let with_entities = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    if nesting(text) > 10 * DEEPEST {
        return Err(too_deep());
    }
    let document = Document::parse_with_options(text, with_entities).map_err(unreadable)?;
    let elements = || document.descendants().filter(roxmltree::Node::is_element);
    elements().try_for_each(check_element)?;
    document.descendants().try_for_each(links::refuse_outside)?;

    let (first_fault, mut options) = (OnceLock::new(), Options::default());
    // Left alone, the library would read any file that a picture names, and pass over a lost one.
    options.image_href_resolver.resolve_string = Box::new(|target, _| {
        let target = quoted(target);
        _ = first_fault
            .set(fault!("it links to {target}: embed that picture in it, or save it as PNG"));
        None
    });
    // It would also trust the label of an embedded picture, which is often wrong.
    options.image_href_resolver.resolve_data = Box::new(|_, bytes, _| {
        let named = |error| _ = first_fault.set(fault!("a picture is embedded in it, and {error}"));
        embedded(&bytes, context).map_err(named).ok()
    });
    if elements().any(|element| element.has_tag_name("text")) {
        options.fontdb = context.fonts.database();
    }
    let tree = Tree::from_xmltree(&document, &options).map_err(unreadable)?;
    drop(options);
    first_fault.into_inner().map_or(Ok(()), Err)?;

    let mut has_photos = false;
    let zoom = LARGEST / tree.size().width().max(tree.size().height());
    check_group(tree.root(), 0, zoom, &mut has_photos)?;
    let mut ids = elements().filter_map(|element| element.attribute("id"));
    let has_odd_ids = ids.any(|id| id.contains(['&', '<', '>', '"', '\'']));
    let needs_pixels = has_photos || has_odd_ids || !tree.filters().is_empty();
    Ok(Drawing { tree, needs_pixels, has_photos })
}

/// How deep the elements go, found without recursion.
fn nesting(text: &str) -> usize {
    use quick_xml::events::Event;
    let (mut reader, mut depth, mut deepest) = (quick_xml::Reader::from_str(text), 0usize, 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return deepest,
            Ok(_) => {}
        }
        deepest = deepest.max(depth);
    }
}

fn check_element(element: roxmltree::Node) -> Result<()> {
    let name = element.tag_name().name();
    let has_fallback = element.parent_element().is_some_and(|parent| parent.has_tag_name("switch"));
    let link = element.attributes().find(|attribute| attribute.name() == "href");
    if element.ancestors().nth(DEEPEST + 1).is_some() {
        return Err(too_deep());
    } else if matches!(name, "flowRoot" | "foreignObject") && !has_fallback {
        let texts = element.descendants().filter(roxmltree::Node::is_text);
        let text: String = texts.filter_map(|text| text.text()).collect();
        if !text.trim().is_empty() {
            let text = quoted(text.trim());
            bail!(
                "the text {text} is in a <{name}>, which cannot be drawn: convert it to plain text or to paths, or save it as PNG"
            );
        }
    } else if let ("image", Some((_, data))) =
        (name, link.and_then(|link| link.value().split_once(";base64,")))
    {
        let data =
            percent_encoding::percent_decode_str(data).filter(|byte| !byte.is_ascii_whitespace());
        let data: Vec<u8> = data.filter(|&byte| byte != b'=').collect();
        let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
        if data.len() % 4 == 1 || !data.iter().all(is_digit) {
            bail!("a picture that is embedded in it is damaged: save it again, or remove it");
        }
    }
    Ok(())
}

fn embedded(bytes: &[u8], context: Context) -> Result<ImageKind> {
    let is_markup =
        bytes.trim_ascii_start().starts_with(b"<") || bytes.starts_with("\u{feff}".as_bytes());
    if is_markup && context.embeddings == MOST_EMBEDDINGS {
        bail!("pictures are nested more than {MOST_EMBEDDINGS} deep: save it as PNG");
    } else if is_markup {
        let inner = Context { embeddings: context.embeddings + 1, ..context };
        return Ok(ImageKind::SVG(read_within(bytes, inner)?.tree));
    }
    let picture = photo::decode(bytes, None, Turn::ByExif)?;
    let count = u64::from(picture.width()) * u64::from(picture.height());
    if context.photo_pixels.fetch_add(count, Relaxed) + count > MAX_PIXELS {
        bail!("together they are over the limit of 100 megapixels: scale them down");
    }
    Ok(ImageKind::PNG(Arc::new(pixels::png(&picture)?)))
}

/// Checks the parts as they are drawn, with every reference followed. `zoom` is pixels to a unit.
fn check_group(group: &Group, depth: usize, zoom: f32, has_photos: &mut bool) -> Result<()> {
    // The library adds a few groups of its own.
    if depth > DEEPEST + 5 {
        return Err(too_deep());
    }
    for node in group.children() {
        match node {
            Node::Group(inner) => check_group(inner, depth + 1, zoom, has_photos)?,
            Node::Image(_) => *has_photos = true,
            Node::Text(text) => {
                let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                if let Some(missing) = glyphs.find(|glyph| glyph.id.0 == 0) {
                    bail!(Font => "no font has {} of its text: convert the text to paths, or name a font", quoted(&missing.text));
                }
            }
            Node::Path(path) => {
                for paint in [path.fill().map(Fill::paint), path.stroke().map(Stroke::paint)] {
                    let Some(Paint::Pattern(tile)) = paint else { continue };
                    let (across, down) =
                        path.abs_transform().pre_concat(tile.transform()).get_scale();
                    let area = tile.rect().width() * across * tile.rect().height() * down;
                    if area * zoom * zoom > MAX_PIXELS as f32 {
                        bail!(
                            "a tile of one of its patterns is over the limit of 100 megapixels: save it as PNG"
                        );
                    }
                }
            }
        }
        let mut outcome = Ok(());
        node.subroots(|root| {
            if outcome.is_ok() {
                outcome = check_group(root, depth + 1, zoom, has_photos);
            }
        });
        outcome?;
    }
    Ok(())
}
