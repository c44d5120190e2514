//! Finds the parts and styles that an SVG takes from other files. The library draws it without them.

use resvg::usvg::roxmltree::Node;

use crate::error::{Result, bail};
use crate::io::show::quoted;

/// The elements that draw what their `href` names. Linked pictures are caught as they are loaded.
const LINKING_ELEMENTS: &str =
    "use linearGradient radialGradient pattern filter textPath tref font-face-uri include";
/// The attributes in which `url()` names something to draw with.
const STYLES: &str = "style fill stroke filter clip-path mask marker-start marker-mid marker-end";

pub(super) fn refuse_outside(node: Node) -> Result<()> {
    let name = node.tag_name().name();
    let refuse = |part: &str, link: &str| {
        let link = quoted(link);
        bail!("{part} comes from another file, {link}: copy that into it, or save it as PNG")
    };
    if let Some(instruction) = node.pi().filter(|it| it.target == "xml-stylesheet") {
        let value = instruction.value.and_then(|value| value.split_once("href"));
        let link = value.map(|value| link_at(value.1.trim_start_matches([' ', '='])));
        if let Some(link) = link.filter(|link| is_outside(link)) {
            return refuse("its style sheet", link);
        }
    } else if name == "style" {
        let css: String = node.children().filter_map(|child| child.text()).collect();
        if let Some(link) = link_in(&css) {
            return refuse("a part of its <style>", &link);
        }
    }
    for attribute in node.attributes() {
        let (key, value) = (attribute.name(), attribute.value().trim());
        let is_sheet = name == "link" && node.attribute("rel") == Some("stylesheet");
        if key == "href" && is_sheet {
            return refuse("its style sheet", value);
        } else if key == "href" && is_among(name, LINKING_ELEMENTS) && is_outside(value) {
            return refuse(&format!("its <{name}>"), value);
        } else if let Some(link) = is_among(key, STYLES).then(|| link_in(value)).flatten() {
            return refuse(&format!("the {key} of its <{name}>"), &link);
        }
    }
    Ok(())
}

fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

fn is_outside(link: &str) -> bool {
    !link.is_empty() && !link.starts_with('#') && !link.starts_with("data:")
}

/// The first other file that CSS names, with `@import` or `url()`.
fn link_in(css: &str) -> Option<String> {
    let lower = css.to_ascii_lowercase();
    let mut at = 0;
    loop {
        let marks = ["/*", "@namespace", "@import", "url("];
        let is_mark = |at: usize| {
            marks.into_iter().find(|mark| lower.as_bytes()[at..].starts_with(mark.as_bytes()))
        };
        let (start, mark) = (at..css.len()).find_map(|at| Some((at, is_mark(at)?)))?;
        at = start + mark.len();
        match mark {
            "/*" => at += css[at..].find("*/")?,
            // The address of a namespace is only a name.
            "@namespace" => at += css[at..].find(';')?,
            "@import" if lower[at..].trim_start().starts_with("url(") => {}
            _ => match link_at(&css[at..]) {
                link if is_outside(link) => return Some(link.to_owned()),
                link => at += css[at..].find(link)? + link.len(),
            },
        }
    }
}

/// The link that `text` starts with, in quotes or up to a bracket.
fn link_at(text: &str) -> &str {
    let text = text.trim_start();
    let link = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].split(quote).next(),
        _ => text.split(')').next(),
    };
    link.unwrap_or_default().trim()
}
