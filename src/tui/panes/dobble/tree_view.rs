//! Draws the search tree, the cards on its path, and the choices that are left.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::tree::TreeWalk;
use crate::dobble::search::tree::{Children, Fate, Happened, Tree};
use crate::generate::binomial;
use crate::io::show::{counted, fitted};
use crate::query::dobble::SearchRows;
use crate::tui::commands::Command;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::theme::{BAD, CURSOR, FAINT, GOOD, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::round::{self, RoundCard, Symbol};
use crate::tui::widgets::{Canvas, Click, cut_bottom, cut_top, span, values};

impl TreeWalk {
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        mut left: Rect,
        right: Rect,
        rows: &SearchRows,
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
            canvas.line(
                cut_top(&mut left, 1),
                vec![span(format!("{name:14}"), PLAIN), span(format!("{value:>12}"), STRONG)],
            );
        }
        if let Some(warning) = goal.warning() {
            let cause = warning.split(';').next().unwrap_or_default();
            canvas.footnote(&mut left, "f goes to a size where it finishes.", KEY);
            canvas.footnote(&mut left, &format!("The {cause}."), MARK);
            cut_bottom(&mut left, 1);
        }
        for (row, card) in left.rows().zip(first) {
            let names = card.iter().map(|&symbol| rows.writer.symbols.name(symbol)).collect_vec();
            canvas.line(row, values::symbols(&names, rows.writer.sep, None, row.width.into()));
        }

        let mut right = right;
        if right.height >= 18 {
            let height = (right.height * 2 / 5).clamp(9, 14);
            self.draw_cards(canvas, cut_bottom(&mut right, height), rows, &path);
        }
        let inner = canvas.panel(right, "Search tree", false);
        let fate = self.tree.level.get(self.tree.place).map(|node| node.fate);
        canvas.caption(
            inner,
            match (self.tree.happened, fate) {
                _ if is_searching => "searching…",
                (Happened::Finished, _) => "the search is over: g starts again",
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
    fn draw_cards(&self, canvas: &mut Canvas, area: Rect, rows: &SearchRows, path: &[Vec<usize>]) {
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
                vital: is_shared(symbol),
                ..Symbol::default()
            };
            RoundCard {
                symbols: card.iter().map(symbol).collect(),
                turn: start + at,
                picture: None,
            }
        };
        let inner = canvas.panel(area, &title, false);
        match round::draw_all(canvas, inner, cards.iter().enumerate().map(round_card).collect()) {
            0 => {}
            hidden => {
                canvas.caption(inner, &format!("no room here for {}", counted(hidden, "symbol")))
            }
        }
    }

    fn draw_tree(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        search: &SearchRows,
        path: &[Vec<usize>],
    ) {
        let (goal, Tree { level, place, more, .. }) = (self.tree.goal(), &self.tree);
        canvas.page = Some(area.height.into());
        let root = cut_top(&mut area, 1);
        let children =
            format!(" · {} first cards", fitted(binomial(goal.pool, goal.size.get()), 22));
        canvas.line(
            root,
            vec![
                span(if path.is_empty() { "▸ root" } else { "▾ root" }, STRONG),
                span(children, PLAIN),
            ],
        );
        let Some((_, above)) = path.split_last() else {
            canvas.restyle(root, CURSOR);
            cut_top(&mut area, 1);
            let about = "A node is a card. Its children are the later cards that share exactly one symbol with every card above it, so a path is a set of cards.";
            canvas.paragraph(area, about, FAINT);
            return;
        };

        let room = usize::from(area.height);
        let most = room.saturating_sub(level.len().min(room / 2) + 1);
        let hidden = if above.len() > most { above.len() + 1 - most.max(1) } else { 0 };
        if hidden > 0 {
            canvas.line(
                cut_top(&mut area, 1),
                span(format!("┆ {} above", counted(hidden, "more card")), FAINT),
            );
        }
        let deepest = usize::from(area.width).saturating_sub(goal.size.get() * 2 + 16).min(24);
        let indent = |depth: usize| {
            " ".repeat(
                (depth - hidden) * deepest.min(above.len() - hidden)
                    / (above.len() - hidden).max(1),
            )
        };
        let mut line =
            |area: &mut Rect, depth: usize, branch: &str, sign, card: &[usize], note: &str| {
                let row = cut_top(area, 1);
                let mut spans =
                    vec![span(format!("{:>3} {}{branch}", depth + 1, indent(depth)), FAINT), sign];
                let used = spans[0].width() + 2 + note.len();
                let width = usize::from(row.width).saturating_sub(used.max(deepest + 7));
                let names =
                    card.iter().map(|&symbol| search.writer.symbols.name(symbol)).collect_vec();
                spans.extend(values::symbols(&names, search.writer.sep, None, width));
                spans.extend((!note.is_empty()).then(|| span(note, FAINT)));
                canvas.line(row, spans);
                row
            };
        for (depth, card) in above.iter().enumerate().skip(hidden) {
            line(&mut area, depth, "╰", span("▾ ", KEY), card, "");
        }
        let room = usize::from(area.height).saturating_sub(usize::from(*more)).max(1);
        let first = (place + 1).saturating_sub(room);
        let mut rows = Vec::new();
        for (at, node) in level.iter().enumerate().skip(first).take(room) {
            let (sign, note) = match node.fate {
                Fate::Opens | Fate::Unknown => (span("▸ ", KEY), ""),
                Fate::DeadEnd => (span("✗ ", BAD), " dead end"),
                Fate::Complete => (span("★ ", GOOD), " complete"),
            };
            let branch = if at + 1 == level.len() && !more { "╰" } else { "├" };
            rows.push((at, line(&mut area, above.len(), branch, sign, &node.symbols, note)));
        }
        for (at, row) in rows {
            if at == *place {
                canvas.restyle(row, CURSOR);
            }
            canvas.clickable(
                row,
                if at == *place {
                    Click::Run(Command::OpenNode)
                } else {
                    Click::Rows(at as isize - *place as isize)
                },
            );
        }
        if *more {
            canvas
                .line(cut_top(&mut area, 1), span(format!("    {}┆", indent(above.len())), FAINT));
        }
    }
}
