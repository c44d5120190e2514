//! One sheet as an SVG file that stands alone.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use quick_xml::escape::partial_escape;
use resvg::usvg::{Indent, Transform, WriteOptions};

use super::sheets::PrintedPage;
use crate::io::show::visible;

fn escaped(text: &str) -> String {
    partial_escape(visible(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}

pub(super) fn page([width, height]: [f32; 2], PrintedPage { marks, .. }: &PrintedPage) -> String {
    let mut ids = HashMap::new();
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#
        ),
        "<defs>".to_owned(),
    ];
    for (id, art) in
        marks.iter().map(|mark| &mark.art).unique_by(|art| Arc::as_ptr(art)).enumerate()
    {
        ids.insert(Arc::as_ptr(art), id);
        let options = WriteOptions {
            id_prefix: Some(format!("art{id}-")),
            indent: Indent::None,
            coordinates_precision: 4,
            ..WriteOptions::default()
        };
        lines.push(format!(r#"<g id="art{id}">{}</g>"#, art.tree.to_string(&options)));
    }
    lines.push("</defs>".to_owned());
    for mark in marks {
        let Transform { sx, ky, kx, sy, tx, ty } = mark.transform;
        let card = mark.card.map_or(String::new(), |card| format!(r#" data-card="{card}""#));
        let title = escaped(&mark.art.name);
        lines.push(format!(r##"<use xlink:href="#art{}" transform="matrix({sx} {ky} {kx} {sy} {tx} {ty})"{card}><title>{title}</title></use>"##, ids[&Arc::as_ptr(&mark.art)]));
    }
    lines.join("\n") + "\n</svg>\n"
}
