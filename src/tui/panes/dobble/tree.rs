//! The search tree, walked by hand or played.

use itertools::Itertools;
use num_traits::ToPrimitive;
use ratatui::layout::Rect;

use super::DobblePane;
use crate::dobble::search::Effort;
use crate::dobble::search::tree::{Bookmark, Fate, Happened, Move, Tally, Tree};
use crate::error::{Result, fault};
use crate::generate::binomial;
use crate::io::show::{counted, fitted, parse_whole};
use crate::progress::Progress;
use crate::query::Resolver;
use crate::query::dobble::SearchRows;
use crate::tui::commands::Command;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Prompt;
use crate::tui::pane::{Ctx, answer};
use crate::tui::theme::{BAD, CURSOR, FAINT, GOOD, KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, Click, cut_top, span, values};

/// The steps that a move may take on the drawing thread: about a millisecond's worth.
const AT_ONCE: u64 = 60_000;

/// The tree at the pane's bookmark.
pub(super) struct TreeWalk {
    tree: Tree,
    /// Whether a job was started from this tree.
    waiting: bool,
}

impl DobblePane {
    /// Brings the tree to the bookmark. Stops a job that is no longer wanted, and keeps the
    /// figures of one that was cancelled.
    pub(super) fn sync_tree(&mut self, ctx: &mut Ctx) {
        let is_shown = self.shows_the_tree();
        let goal = self.list.ready_as::<SearchRows>().filter(|_| is_shown).map(|rows| rows.goal);
        let place = &mut self.state.place;
        self.walk
            .take_if(|walk| Some(walk.tree.goal()) != goal || walk.tree.bookmark() != place.tree);
        let Some(goal) = goal else { return ctx.jobs.stop(JobSlot::Tree) };
        let TreeWalk { tree, waiting } = self.walk.get_or_insert_with(|| TreeWalk {
            tree: Tree::at(goal, &place.tree, ctx.page.max(3)),
            waiting: false,
        });
        if !*waiting {
            ctx.jobs.stop(JobSlot::Tree);
        } else if ctx.jobs.get(JobSlot::Tree).is_none() {
            tree.tally = Tally { sets: tree.tally.sets, ..tree.live_tally() };
        }
        place.tree = tree.bookmark();
        if let Some(number) = place.wanted_set.take() {
            self.walk(Move::NextSet(number), ctx);
        }
    }

    pub(super) fn in_tree(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let half_page = ctx.page as isize / 2;
        let next = match command {
            Command::OpenNode => Move::Open,
            Command::CloseNode => Move::Close,
            Command::Up => Move::Along(-1),
            Command::Down => Move::Along(1),
            Command::PageUp => Move::Along(-half_page),
            Command::PageDown => Move::Along(half_page),
            Command::RestartSearch => Move::Root,
            Command::Step => Move::Steps(1),
            Command::NextSet => Move::NextSet(1),
            Command::GoToSet => {
                let hint = "the number of a complete set, from 1; the search runs up to it";
                ctx.ask(Prompt::new("Go to set", hint, answer(Self::go_to_set)));
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.walk(next, ctx);
        Ok(true)
    }

    pub(super) fn move_along(&mut self, siblings: isize, ctx: &mut Ctx) {
        self.walk(Move::Along(siblings), ctx);
    }

    fn go_to_set(&mut self, text: &str, _: &mut Ctx) -> Result<()> {
        let number = parse_whole(text)?.to_u64().filter(|&number| number > 0);
        let number = number
            .ok_or_else(|| fault!("sets are counted from 1, and no search gets past 10^19"))?;
        (self.state.place.tree, self.state.place.wanted_set) = (Bookmark::default(), Some(number));
        Ok(())
    }

    /// Returns false once the search is over.
    pub(super) fn play_tree(&mut self, steps: isize, ctx: &mut Ctx) -> bool {
        if ctx.jobs.get(JobSlot::Tree).is_none() {
            self.walk(Move::Steps(steps.unsigned_abs()), ctx);
        }
        self.walk.as_ref().is_some_and(|walk| walk.tree.happened != Happened::Finished)
    }

    /// Makes a quick move at once, and a slow one in a job.
    fn walk(&mut self, next: Move, ctx: &mut Ctx) {
        let (Some(walk), room) = (&mut self.walk, ctx.page.max(3)) else { return };
        if let Ok(tree) =
            walk.tree.after(next, room, &mut Effort::limited(&Progress::default(), AT_ONCE))
        {
            return self.arrive(tree);
        }
        walk.waiting = true;
        let tree = walk.tree.clone();
        let work = move |resolver: &Resolver| {
            tree.after(next, room, &mut Effort::unlimited(resolver.progress))
        };
        ctx.start(JobSlot::Tree, "searching", work, |pane: &mut Self, tree, _| {
            if pane.walk.as_ref().is_some_and(|walk| walk.waiting) {
                pane.arrive(tree);
            }
            Ok(())
        });
    }

    fn arrive(&mut self, tree: Tree) {
        self.state.place.tree = tree.bookmark();
        self.walk = Some(TreeWalk { tree, waiting: false });
    }
}

impl TreeWalk {
    /// The path, a card a line, and what to call it.
    pub(super) fn path_text(&self, rows: &SearchRows) -> (String, String) {
        let path = self.tree.path();
        (
            path.iter().map(|card| rows.speller.line(card)).join("\n"),
            format!("the path, {}", counted(path.len(), "row")),
        )
    }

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
            canvas.flow(&mut left, &format!("The {warning}. Here m leads back to the deck."), MARK);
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
                    card.iter().map(|&symbol| search.speller.symbols.name(symbol)).collect_vec();
                spans.extend(values::symbols(&names, search.speller.sep, None, width));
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
