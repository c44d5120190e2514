//! Draws the search tree, the cards on its path, and the choices that are left.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::tree::TreeWalk;
use crate::dobble::Search;
use crate::dobble::search::tree::{Children, Fate, Happened, Siblings};
use crate::generate::binomial;
use crate::io::show::{counted, fitted};
use crate::source::Stream;
use crate::tui::commands::Command;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::theme::{BAD, CURSOR, FAINT, GOOD, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::round::{self, RoundCard, Symbol};
use crate::tui::widgets::{Canvas, Click, cut_bottom, cut_top, span, values};

impl TreeWalk {
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        [mut left, mut right]: [Rect; 2],
        is_lit: bool,
        rows: &Search,
        jobs: &Jobs,
    ) {
        let is_searching = jobs.get(JobSlot::Tree).is_some();
        let tally = if is_searching { self.tree.live_tally() } else { self.tree.tally };
        let (goal, path) = (self.tree.goal(), self.tree.path());
        let Children { first, count, is_exact } = &self.tree.next;
        let choices = match () {
            () if path.is_empty() => fitted(binomial(goal.pool, goal.size.get()), 12),
            () if *is_exact => fitted(*count, 12),
            () if *count == 0 => "not known".to_owned(),
            () => format!("{}+", fitted(*count, 11)),
        };
        let figures = [
            ("depth", format!("{} of {}", path.len(), goal.cards)),
            ("best depth", tally.best_depth.to_string()),
            ("nodes visited", fitted(tally.nodes, 12)),
            ("dead ends", fitted(tally.dead_ends, 12)),
            ("complete sets", fitted(tally.sets, 12)),
            ("choices left", choices),
        ];
        for (name, value) in figures {
            let (name, value) = (format!("{name:14}"), format!("{value:>12}"));
            canvas.line(cut_top(&mut left, 1), vec![span(name, PLAIN), span(value, STRONG)]);
        }
        if let Some(warning) = goal.warning() {
            let cause = warning.split(';').next().unwrap_or_default();
            canvas.flow(&mut left, &format!("The {cause}."), MARK);
        }
        for (row, card) in left.rows().zip(first) {
            canvas.line(row, card_spans(rows, card, row.width.into()));
        }

        if right.height >= 18 {
            let height = (right.height * 2 / 5).clamp(9, 14);
            self.draw_cards(canvas, cut_bottom(&mut right, height), rows, &path);
        }
        let inner = canvas.side(right, "Search tree", false, is_lit);
        let fate = self.tree.siblings.cards.get(self.tree.siblings.place).map(|card| card.1);
        canvas.caption(
            inner,
            match (self.tree.happened, fate) {
                _ if is_searching => "searching…",
                (Happened::Finished, _) => "the search is over: Home starts again",
                (Happened::Backtracked, _) => "backtracked: all below is done",
                (_, Some(Fate::Complete)) => "a complete set: y copies it",
                (_, Some(Fate::DeadEnd)) => "a dead end: no later card fits",
                (Happened::Blocked, _) => "nothing lies that way",
                (Happened::Moved, _) => "→ opens, Space steps, p plays",
            },
        );
        self.draw_tree(canvas, inner, rows, &path);
    }

    /// The last cards of the path, with the symbols marked that the newest shares with the others.
    fn draw_cards(&self, canvas: &mut Canvas, area: Rect, rows: &Search, path: &[Vec<usize>]) {
        let room = usize::from(area.width.saturating_sub(4) / (2 * (area.height - 2))).max(1);
        let start = path.len().saturating_sub(room);
        let (title, cards) = match path.len() {
            0 => ("The first choices".to_owned(), &self.tree.next.first[..]),
            1 => ("The path's first card".to_owned(), path),
            depth => (format!("The path's cards {} to {depth}", start + 1), &path[start..]),
        };
        let cards = &cards[..cards.len().min(room)];
        let newest = cards.last().filter(|_| !path.is_empty());
        let round_card = |(at, card): (usize, &Vec<usize>)| {
            let is_shared = |symbol: &usize| {
                newest.is_some_and(|newest| newest.contains(symbol))
                    && cards.iter().filter(|card| card.contains(symbol)).count() > 1
            };
            let symbol = |symbol: &usize| Symbol {
                text: rows.writer.symbols.get(*symbol).label(),
                marked: is_shared(symbol),
                ..Symbol::default()
            };
            let symbols = card.iter().map(symbol).collect();
            RoundCard { symbols, turn: start + at, picture: None }
        };
        let inner = canvas.panel(area, &title, false);
        let cards = cards.iter().enumerate().map(round_card).collect();
        if let Some(no_room) = round::draw_all(canvas, inner, cards) {
            canvas.caption(inner, &no_room);
        }
    }

    fn draw_tree(&self, canvas: &mut Canvas, mut area: Rect, search: &Search, path: &[Vec<usize>]) {
        let (goal, Siblings { cards: level, place, more }) =
            (self.tree.goal(), &self.tree.siblings);
        canvas.page = Some(area.height.into());
        let root = cut_top(&mut area, 1);
        let children =
            format!(" · {} first cards", fitted(binomial(goal.pool, goal.size.get()), 22));
        let name = if path.is_empty() { "▸ root" } else { "▾ root" };
        canvas.line(root, vec![span(name, STRONG), span(children, PLAIN)]);
        let Some((_, above)) = path.split_last() else {
            canvas.restyle(root, CURSOR);
            canvas.clickable(root, Click::Run(Command::Accept));
            cut_top(&mut area, 1);
            let about = "A node is a card. Its children are the later cards that share exactly one symbol with every card above it, so a path is a set of cards.";
            canvas.paragraph(area, about, FAINT);
            return;
        };

        let room = usize::from(area.height);
        let most = room.saturating_sub(level.len().min(room / 2) + 1);
        let hidden = if above.len() > most { above.len() + 1 - most.max(1) } else { 0 };
        if hidden > 0 {
            let more = format!("┆ {} above", counted(hidden, "more card"));
            canvas.line(cut_top(&mut area, 1), span(more, FAINT));
        }
        let deepest = usize::from(area.width).saturating_sub(goal.size.get() * 2 + 16).min(24);
        let shown = above.len() - hidden;
        let indent = |depth| " ".repeat((depth - hidden) * deepest.min(shown) / shown.max(1));
        let width = usize::from(area.width);
        let line = |depth: usize, branch: &str, sign, card: &[usize], note: &str| {
            let mut spans =
                vec![span(format!("{:>3} {}{branch}", depth + 1, indent(depth)), FAINT), sign];
            let used = spans[0].width() + 2 + note.len();
            spans.extend(card_spans(search, card, width.saturating_sub(used.max(deepest + 7))));
            spans.extend((!note.is_empty()).then(|| span(note, FAINT)));
            spans
        };
        for (depth, card) in above.iter().enumerate().skip(hidden) {
            let row = cut_top(&mut area, 1);
            canvas.line(row, line(depth, "╰", span("▾ ", KEY), card, ""));
            canvas.clickable(row, Click::Run(Command::Left));
        }
        let room = usize::from(area.height).saturating_sub(usize::from(*more)).max(1);
        let first = (place + 1).saturating_sub(room);
        for (at, (card, fate)) in level.iter().enumerate().skip(first).take(room) {
            let (sign, note) = match fate {
                Fate::Opens => (span("▸ ", KEY), ""),
                Fate::DeadEnd => (span("✗ ", BAD), " dead end"),
                Fate::Complete => (span("★ ", GOOD), " complete"),
            };
            let branch = if at + 1 == level.len() && !more { "╰" } else { "├" };
            let row = cut_top(&mut area, 1);
            canvas.line(row, line(above.len(), branch, sign, card, note));
            if at == *place {
                canvas.restyle(row, CURSOR);
                canvas.clickable(row, Click::Run(Command::Accept));
            } else {
                canvas.clickable(row, Click::Rows(at as isize - *place as isize));
            }
        }
        if *more {
            canvas
                .line(cut_top(&mut area, 1), span(format!("    {}┆", indent(above.len())), FAINT));
        }
    }
}

fn card_spans(search: &Search, card: &[usize], width: usize) -> Vec<Span<'static>> {
    let names = card.iter().map(|&symbol| search.writer.symbols.name(symbol)).collect_vec();
    values::symbols(&names, search.writer.sep, None, width)
}
