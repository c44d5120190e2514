//! The search tree, walked by hand or played.

use std::sync::Arc;

use itertools::Itertools;
use num_traits::ToPrimitive;
use ratatui::layout::Rect;

use super::deck::spell;
use super::{Dobble, Mode};
use crate::dobble::search::Effort;
use crate::dobble::search::tree::{Fate, Happened, Move, Tally, Tree};
use crate::error::{Error, Result, bail, fault};
use crate::generate::{BigUint, binomial};
use crate::io::show::{counted, fitted, parse_whole};
use crate::progress::Progress;
use crate::query::dobble::SearchRows;
use crate::tui::jobs::{Jobs, Slot};
use crate::tui::keys::Action;
use crate::tui::pane::{Ctx, answer};
use crate::tui::prompt::Prompt;
use crate::tui::theme::{BAD, CURSOR, FAINT, GOOD, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, cut_top, span};

/// The steps that a move may take on the drawing thread: about a millisecond's worth.
const AT_ONCE: u64 = 60_000;

#[derive(Clone)]
pub(super) struct Search {
    pub(super) rows: Arc<SearchRows>,
    tree: Tree,
    /// Whether a job was started from this tree.
    waiting: bool,
}

impl Search {
    pub(super) fn new(rows: SearchRows) -> Self {
        Self { tree: Tree::new(rows.goal), rows: Arc::new(rows), waiting: false }
    }

    /// Keeps the walk if only the symbols' names change.
    pub(super) fn retarget(&mut self, rows: SearchRows) {
        if rows.goal == self.rows.goal {
            self.rows = Arc::new(rows)
        } else {
            *self = Self::new(rows)
        }
    }

    /// Stops a job that is no longer wanted, and keeps the figures of one that was cancelled.
    pub(super) fn sync(&mut self, ctx: &mut Ctx) {
        if !self.waiting {
            ctx.jobs.stop(Slot::Tree);
        } else if ctx.jobs.get(Slot::Tree).is_none() {
            self.tree.tally = Tally { sets: self.tree.tally.sets, ..self.tree.live_tally() };
        }
    }

    pub(super) fn act(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        let next = match action {
            Action::Horizontal(1..) => Move::Open,
            Action::Horizontal(_) => Move::Close,
            Action::Vertical(by) | Action::Scroll(by) => Move::Along(by),
            Action::Page(by) => Move::Along(by * ctx.page as isize / 2),
            Action::First => Move::Root,
            Action::Step => Move::Steps(1),
            Action::NextSet => Move::NextSet(1),
            Action::GoTo => {
                let go = answer(|pane: &mut Dobble, text, ctx| match &mut pane.mode {
                    Mode::Search(search) => search.go_to_set(&parse_whole(text)?, ctx),
                    _ => Ok(()),
                });
                ctx.prompt = Some(Prompt::new(
                    "Go to set",
                    "the number of a complete set, from 1; the search runs up to it",
                    go,
                ));
                return Ok(true);
            }
            Action::Last | Action::Find | Action::Random | Action::Range => {
                bail!(
                    "a search has no end in sight: n finds the next set, and : goes to one by number"
                )
            }
            _ => return Ok(false),
        };
        self.walk(next, ctx);
        Ok(true)
    }

    pub(super) fn go_to_set(&mut self, number: &BigUint, ctx: &mut Ctx) -> Result<()> {
        let number = number.to_u64().filter(|&number| number > 0);
        let number = number
            .ok_or_else(|| fault!("sets are counted from 1, and no search gets past 10^19"))?;
        self.tree = Tree::new(self.rows.goal);
        self.walk(Move::NextSet(number), ctx);
        Ok(())
    }

    /// Returns false once the search is over.
    pub(super) fn play(&mut self, steps: isize, ctx: &mut Ctx) -> Result<bool> {
        if ctx.jobs.get(Slot::Tree).is_none() {
            self.walk(Move::Steps(steps.unsigned_abs()), ctx);
        }
        Ok(self.tree.happened != Happened::Finished)
    }

    /// Makes a quick move at once, and a slow one in a job.
    fn walk(&mut self, next: Move, ctx: &mut Ctx) {
        let room = ctx.page.max(3);
        match self.tree.after(next, room, &mut Effort::limited(&Progress::default(), AT_ONCE)) {
            Err(Error::Cancelled) => self.waiting = true,
            quick => return quick.into_iter().for_each(|tree| self.arrive(tree)),
        }
        let tree = self.tree.clone();
        let work =
            move |progress: &Progress| tree.after(next, room, &mut Effort::unlimited(progress));
        ctx.start(Slot::Tree, "searching", work, |pane: &mut Dobble, tree, _| {
            match &mut pane.mode {
                Mode::Search(search) if search.waiting => search.arrive(tree),
                _ => {}
            }
            Ok(())
        });
    }

    fn arrive(&mut self, tree: Tree) {
        (self.tree, self.waiting) = (tree, false);
    }

    /// The path, a card a line, and what to call it.
    pub(super) fn path_text(&self) -> (String, String) {
        let path = self.tree.path();
        (
            path.iter().map(|card| self.rows.line(card)).join("\n"),
            format!("the path, {}", counted(path.len(), "row")),
        )
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut left: Rect, right: Rect, jobs: &Jobs) {
        let is_searching = jobs.get(Slot::Tree).is_some();
        let tally = if is_searching { self.tree.live_tally() } else { self.tree.tally };
        let (goal, path) = (self.rows.goal, self.tree.path());
        let figures = [
            ("depth", format!("{} of {}", path.len(), goal.cards)),
            ("best depth", tally.best_depth.to_string()),
            ("nodes visited", fitted(tally.nodes, 12)),
            ("dead ends", fitted(tally.dead_ends, 12)),
            ("complete sets", fitted(tally.sets, 12)),
        ];
        for (name, value) in figures {
            canvas.line(
                cut_top(&mut left, 1),
                vec![span(format!("{name:14}"), PLAIN), span(format!("{value:>12}"), STRONG)],
            );
        }
        cut_top(&mut left, 1);
        if let Some(warning) = goal.warning() {
            canvas.flow(&mut left, &format!("The {warning}. Here m shows the deck."), MARK);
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
        self.draw_tree(canvas, inner, &path);
    }

    fn draw_tree(&self, canvas: &mut Canvas, mut area: Rect, path: &[Vec<usize>]) {
        let (goal, Tree { level, place, more, .. }) = (self.rows.goal, &self.tree);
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
                spans.extend(spell(&self.rows.query.symbols, card, None, width));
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
                    Action::Horizontal(1)
                } else {
                    Action::Scroll(at as isize - *place as isize)
                },
            );
        }
        if *more {
            canvas
                .line(cut_top(&mut area, 1), span(format!("    {}┆", indent(above.len())), FAINT));
        }
    }
}
