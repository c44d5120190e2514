//! A web page as the tree that a browser builds, within limits on time and memory.

use ego_tree::NodeId;
use html5ever::tendril::TendrilSink;
use scraper::{Html, HtmlTreeSink};

use crate::error::{Result, bail};
use crate::progress::Progress;

/// This many elements, attributes and runs of text take about half a gigabyte.
const MOST_PARTS: usize = 4_000_000;
/// The parser compares a tag with every open element, and an attribute with every other of its
/// tag. This many comparisons take about a second.
const MOST_STEPS: usize = 100_000_000;

pub(super) struct Tree {
    pub(super) html: Html,
    /// The last node that was made on each line.
    lines: Vec<(NodeId, usize)>,
}

impl Tree {
    /// The parser is given one tag at a time, because it has no limits and keeps no line numbers.
    pub(super) fn parse(start: &str, page: &str, progress: &Progress) -> Result<Self> {
        let sink = HtmlTreeSink::new(Html::new_document());
        let mut parser = html5ever::parse_document(sink, Default::default());
        parser.process(start.into());
        let (mut lines, mut line) = (Vec::new(), 1);
        let (mut seen, mut parts, mut depth, mut steps) = (0, 0, 0, 0usize);
        for piece in progress.over(page.matches('>').count(), page.split_inclusive('>')) {
            let piece = piece?;
            steps = steps.saturating_add(depth).saturating_add(attributes(piece).saturating_pow(2));
            if steps > MOST_STEPS || parts > MOST_PARTS {
                let cause = match parts > MOST_PARTS {
                    true => "it has more than the limit of 4,000,000 tags, attributes and texts",
                    false => "its tags are nested too deeply, or have too many attributes",
                };
                bail!("{cause}: copy its table from a browser, and paste that");
            }
            parser.process(piece.into());
            line += piece.matches('\n').count();
            let html = parser.tokenizer.sink.sink.0.borrow();
            let nodes = html.tree.nodes();
            let count = nodes.len() - std::mem::replace(&mut seen, nodes.len());
            let new = nodes.rev().take(count);
            let elements = new.clone().filter_map(|node| node.value().as_element());
            parts += count + elements.map(|element| element.attrs.len()).sum::<usize>();
            if let Some(last) = new.clone().find(|node| node.value().is_element()) {
                depth = last.ancestors().count();
                lines.pop_if(|latest: &mut (NodeId, usize)| latest.1 == line);
                lines.push((last.id(), line));
            }
        }
        Ok(Self { html: parser.finish(), lines })
    }

    pub(super) fn line_of(&self, element: NodeId) -> usize {
        let at = self.lines.partition_point(|line| line.0 < element);
        self.lines.get(at).map_or(1, |line| line.1)
    }
}

/// About how many attributes a long tag at the end of `piece` has.
fn attributes(piece: &str) -> usize {
    let tag = piece.rsplit_once('<').map_or("", |parts| parts.1);
    if tag.len() < 1000 || !tag.starts_with(char::is_alphabetic) {
        return 0;
    }
    tag.split(['"', '\'']).step_by(2).flat_map(str::split_ascii_whitespace).count()
}
