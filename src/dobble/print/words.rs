//! Turns a name into art. It is shaped once, and the same glyphs are packed and printed.

use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;
use krilla::text::KrillaGlyph;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::art::{self, Art, EM, Run, ShapedText};
use super::fonts::{Font, Fonts};
use super::upside_down::DeckWords;
use crate::dobble::design::Ink;
use crate::dobble::symbols::FaceId;
use crate::error::{Result, bail, fault};
use crate::io::show::quoted;

/// Dark enough to read on white. Their number is prime, so that no card is all of one colour.
const COLOURS: [[u8; 3]; 11] = [
    [0xd3, 0x2f, 0x2f],
    [0x15, 0x65, 0xc0],
    [0x2e, 0x7d, 0x32],
    [0xef, 0x6c, 0x00],
    [0x7b, 0x1f, 0xa2],
    [0x00, 0x83, 0x8f],
    [0xd8, 0x1b, 0x80],
    [0x6d, 0x4c, 0x41],
    [0x28, 0x35, 0x93],
    [0x82, 0x77, 0x17],
    [0x26, 0x32, 0x38],
];
const LONGEST: usize = 80;
const LINE_HEIGHT: f32 = 1.15 * EM;
/// Around the text, for marks that stack above and below.
const PADDING: f32 = 0.8 * EM;

/// How a word is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lettering {
    colour: [u8; 3],
    is_underlined: bool,
}

impl Lettering {
    pub(super) fn of(name: &str, face: FaceId, ink: Ink, deck: &DeckWords) -> Self {
        let colour = if ink == Ink::Black { [0; 3] } else { colour_of(face) };
        Self { colour, is_underlined: deck.can_be_misread(name) }
    }

    pub(super) fn draw(self, name: &str, fonts: &Fonts) -> Result<Art> {
        if let Some(drawing) = art::emoji(name, [0.0; 2], EM) {
            return Ok(Art { has_emoji: true, ..Art::new(name, art::tree([EM; 2], &drawing)?) });
        } else if name.graphemes(true).nth(LONGEST).is_some() {
            bail!("{} is too long for a card: the limit is {LONGEST} letters", quoted(name));
        }
        write(name, &lines_of(name), self.colour, self.is_underlined, fonts)
    }
}

/// The colour of one face says nothing of the other's: in 11 × 11 symbols, each pair of colours
/// comes once.
fn colour_of(FaceId { symbol, is_second }: FaceId) -> [u8; 3] {
    let (round, place) = (symbol / COLOURS.len(), symbol % COLOURS.len());
    COLOURS[if is_second { (2 * place + 5 * round + 1) % COLOURS.len() } else { place }]
}

/// A long name is broken at spaces, as a compact shape can be printed larger.
fn lines_of(name: &str) -> Vec<String> {
    let widest = (name.width() * 5).isqrt().max(8);
    let join = |line: String, word: String| match line.width() + word.width() < widest {
        true => Ok(format!("{line} {word}")),
        false => Err((line, word)),
    };
    name.split_whitespace().map(str::to_owned).coalesce(join).collect()
}

/// One line of dark text, for a legend or a credit.
pub(super) fn caption(text: &str, fonts: &Fonts) -> Result<Art> {
    write(text, &[text.to_owned()], [0x44; 3], false, fonts)
}

enum Piece {
    Glyphs(Run),
    Emoji(String),
}

impl Piece {
    fn width(&self) -> f32 {
        match self {
            Self::Glyphs(run) => run.glyphs.iter().map(|glyph| glyph.x_advance * EM).sum(),
            Self::Emoji(_) => 1.1 * EM,
        }
    }
}

fn write(
    name: &str,
    lines: &[String],
    colour: [u8; 3],
    underline: bool,
    fonts: &Fonts,
) -> Result<Art> {
    let missing = |letter: String| fault!(Font => "no font has {} of the word {}: name one", quoted(&letter), quoted(name));
    let lines: Vec<Vec<Piece>> =
        lines.iter().map(|line| pieces(line, fonts).map_err(missing)).try_collect()?;
    let width_of = |line: &[Piece]| line.iter().map(Piece::width).sum::<f32>();
    let width = lines.iter().map(|line| width_of(line)).fold(0.0, f32::max);
    let size = [width + 2.0 * PADDING, lines.len() as f32 * LINE_HEIGHT + 2.0 * PADDING];

    let (mut runs, mut outlines, mut rest, mut y) =
        (Vec::new(), String::new(), String::new(), PADDING - 0.25 * EM);
    for line in lines {
        let mut x = (size[0] - width_of(&line)) / 2.0;
        y += LINE_HEIGHT;
        for piece in line {
            let step = piece.width();
            match piece {
                Piece::Emoji(text) => {
                    rest.extend(art::emoji(&text, [x + 0.05 * EM, y - 0.85 * EM], EM))
                }
                Piece::Glyphs(run) => runs.push(Run { origin: [x, y], ..run }),
            }
            x += step;
        }
    }
    runs.iter().for_each(|run| trace(run, &mut outlines));
    let (has_emoji, fill) = (!rest.is_empty(), format!("rgb({})", colour.iter().join(",")));
    if underline {
        let drop = if name.contains(['g', 'j', 'p', 'q', 'y', ',', '(', ')']) { 0.27 } else { 0.1 };
        rest += &format!(
            r#"<rect x="{PADDING}" y="{}" width="{width}" height="{}" fill="{fill}"/>"#,
            y + drop * EM,
            0.11 * EM
        );
    }
    let tree = art::tree(size, &format!(r#"<path d="{outlines}" fill="{fill}"/>{rest}"#))?;
    let text = Some(ShapedText { runs, colour, rest: art::tree(size, &rest)? });
    Ok(Art { text, has_emoji, ..Art::new(name, tree) })
}

/// A line from left to right, or the letter that no font has.
fn pieces(line: &str, fonts: &Fonts) -> Result<Vec<Piece>, String> {
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut all = Vec::new();
    for run in runs {
        let (is_rtl, start) = (levels[run.start].is_rtl(), all.len());
        for (script, text) in stretches(&line[run]) {
            if script.is_none() {
                all.push(Piece::Emoji(text));
                continue;
            }
            for (font, text) in with_fonts(&text, fonts)? {
                all.push(Piece::Glyphs(shape(font, text, is_rtl)));
            }
        }
        if is_rtl {
            all[start..].reverse();
        }
    }
    Ok(all)
}

/// Stretches of one script, and each emoji alone with no script.
fn stretches(text: &str) -> impl Iterator<Item = (Option<Script>, String)> {
    let script_of = |letter: &str| {
        let is_emoji = letter.width() > 1 && art::emoji(letter, [0.0; 2], EM).is_some();
        letter.chars().next().filter(|_| !is_emoji).map(|c| c.script())
    };
    text.graphemes(true).map(move |letter| (script_of(letter), letter.to_owned())).coalesce(
        |first, next| match (first.0, next.0) {
            (Some(Script::Common), Some(script))
            | (Some(script), Some(Script::Common | Script::Inherited)) => {
                Ok((Some(script), first.1 + &next.1))
            }
            (Some(script), Some(other)) if script == other => Ok((Some(script), first.1 + &next.1)),
            _ => Err((first, next)),
        },
    )
}

/// One font for all of `text` if there is one, and else one for each letter.
fn with_fonts(text: &str, fonts: &Fonts) -> Result<Vec<(Font, String)>, String> {
    if let Some(font) = fonts.covering(text) {
        return Ok(vec![(font, text.to_owned())]);
    }
    let letters: Vec<_> = text
        .graphemes(true)
        .map(|letter| fonts.covering(letter).map(|font| (font, letter.to_owned())).ok_or(letter))
        .try_collect()?;
    let join = |a: (Font, String), b: (Font, String)| {
        if Arc::ptr_eq(&a.0.data, &b.0.data) { Ok((a.0, a.1 + &b.1)) } else { Err((a, b)) }
    };
    Ok(letters.into_iter().coalesce(join).collect())
}

fn shape(font: Font, text: String, is_rtl: bool) -> Run {
    let mut glyphs = Vec::new();
    if let Some(face) = Face::from_slice(&font.data, font.index) {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = rustybuzz::shape(&face, &[], buffer);
        let ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let starts = shaped.glyph_infos().iter().map(|info| info.cluster as usize);
        for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let cluster =
                start..starts.clone().filter(|&other| other > start).min().unwrap_or(text.len());
            let id = krilla::text::GlyphId::new(info.glyph_id);
            let [advance, right, up] = [place.x_advance, place.x_offset, place.y_offset].map(ems);
            glyphs.push(KrillaGlyph::new(id, advance, right, up, 0.0, cluster, None));
        }
    }
    Run { font, text, origin: [0.0; 2], glyphs }
}

/// Adds a run's outlines to SVG path data.
fn trace(run: &Run, data: &mut String) {
    let Some(face) = Face::from_slice(&run.font.data, run.font.index) else { return };
    let mut x = run.origin[0];
    for glyph in &run.glyphs {
        let origin = [x + glyph.x_offset * EM, run.origin[1] - glyph.y_offset * EM];
        let mut writer = PathWriter { data, origin, scale: EM / face.units_per_em() as f32 };
        face.outline_glyph(GlyphId(glyph.glyph_id.to_u32() as u16), &mut writer);
        x += glyph.x_advance * EM;
    }
}

/// Writes a glyph's outline as SVG path data.
struct PathWriter<'a> {
    data: &'a mut String,
    origin: [f32; 2],
    scale: f32,
}

impl PathWriter<'_> {
    fn add(&mut self, verb: char, points: &[[f32; 2]]) {
        self.data.push(verb);
        for [x, y] in points {
            let (x, y) = (self.origin[0] + x * self.scale, self.origin[1] - y * self.scale);
            let _ = write!(self.data, " {x:.2} {y:.2}");
        }
    }
}

impl OutlineBuilder for PathWriter<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add('L', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add('Q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add('C', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.add('Z', &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_faces_of_a_symbol_have_independent_colours() {
        let both = |symbol| [false, true].map(|is_second| colour_of(FaceId { symbol, is_second }));
        assert!((0..COLOURS.len().pow(2)).map(both).all_unique());
        for count in [3, 7, 13, 21, 31, 57] {
            let alike = (0..count).map(both).filter(|[first, second]| first == second).count();
            assert!(alike * 10 <= count, "{alike} of {count}");
        }
    }

    #[test]
    fn right_to_left_words_run_from_the_right() {
        let pieces = pieces("שלום abc", &Fonts::new(&[]).unwrap()).unwrap();
        let [Piece::Glyphs(left), Piece::Glyphs(right)] = &pieces[..] else { panic!("two runs") };
        assert_eq!(left.text, "abc");
        assert_eq!(
            right.glyphs.iter().map(|glyph| &right.text[glyph.text_range.clone()]).join(""),
            " םולש"
        );
    }
}
