//! One sheet as an SVG file that stands alone.

use itertools::Itertools;
use resvg::usvg::{Indent, Transform, WriteOptions};

use super::sheets::Sheets;
use crate::io::show::visible;

fn escaped(text: &str) -> String {
    visible(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub(super) fn page(sheets: &Sheets, page: usize) -> String {
    let ([width, height], marks) = (sheets.size, &sheets.pages[page]);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#
        ),
        "<defs>".to_owned(),
    ];
    for art in marks.iter().map(|mark| mark.art).unique() {
        let options = WriteOptions {
            id_prefix: Some(format!("art{art}-")),
            indent: Indent::None,
            coordinates_precision: 4,
            ..WriteOptions::default()
        };
        lines
            .push(format!(r#"<g id="art{art}">{}</g>"#, sheets.arts[art].tree.to_string(&options)));
    }
    lines.push("</defs>".to_owned());
    for mark in marks {
        let Transform { sx, ky, kx, sy, tx, ty } = mark.transform;
        let card = mark.card.map_or(String::new(), |card| format!(r#" data-card="{card}""#));
        let title = escaped(&sheets.arts[mark.art].name);
        lines.push(format!(r##"<use xlink:href="#art{}" transform="matrix({sx} {ky} {kx} {sy} {tx} {ty})"{card}><title>{title}</title></use>"##, mark.art));
    }
    lines.join("\n") + "\n</svg>\n"
}
