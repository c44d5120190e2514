//! The search tree, walked by hand or played.

use num_traits::ToPrimitive;

use super::DobblePane;
use crate::dobble::Search;
use crate::dobble::search::Effort;
use crate::dobble::search::tree::{Bookmark, Happened, Move, Tally, Tree};
use crate::dobble::size::Size;
use crate::error::{Result, fault};
use crate::io::show::parse_whole;
use crate::progress::Progress;
use crate::resolver::Resolver;
use crate::tui::commands::Command;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::Prompt;
use crate::tui::pane::{Ctx, answer};

/// The steps that a move may take on the drawing thread: about a millisecond's worth.
const AT_ONCE: u64 = 60_000;

/// The tree at the pane's bookmark.
pub(super) struct TreeWalk {
    pub(super) tree: Tree,
    /// Whether a job was started from this tree.
    waiting: bool,
}

impl DobblePane<'_> {
    /// Moves the tree to the bookmark in the pane's state. Stops a job that is no longer wanted,
    /// and keeps the counts of one that was cancelled.
    pub(super) fn sync_tree(&mut self, ctx: &mut Ctx) {
        let is_shown = self.shows_the_tree();
        let goal = self.list.ready_as::<Search>().filter(|_| is_shown).map(|rows| rows.goal);
        let place = &mut *self.place;
        self.derived
            .walk
            .take_if(|walk| Some(walk.tree.goal()) != goal || walk.tree.bookmark() != place.tree);
        let Some(goal) = goal else { return ctx.jobs.stop(JobSlot::Tree) };
        let TreeWalk { tree, waiting } = self.derived.walk.get_or_insert_with(|| TreeWalk {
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
            Command::Right | Command::Accept => Move::Open,
            Command::Left if self.walk.as_ref().is_none_or(|walk| walk.tree.path().is_empty()) => {
                return Ok(false);
            }
            Command::Left => Move::Close,
            Command::Up => Move::Along(-1),
            Command::Down => Move::Along(1),
            Command::PageUp => Move::Along(-half_page),
            Command::PageDown => Move::Along(half_page),
            Command::FirstRow => Move::Root,
            Command::Switch => Move::Steps(1),
            Command::Next => Move::NextSet(1),
            Command::GoToRow => {
                let hint = "the number of a complete set, from 1; the search runs up to it";
                let go = answer(|pane: &mut DobblePane, text, _| pane.go_to_set(text));
                ctx.ask(Prompt::new("Go to set", hint, go));
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.walk(next, ctx);
        Ok(true)
    }

    pub(super) fn use_a_small_size(&mut self, ctx: &mut Ctx) -> Result<()> {
        let own = self.list.rows_as::<Search>().and_then(|rows| rows.writer.symbols.count());
        let small = Size::all().take_while(|size| size.get() <= 4);
        let size = small.filter(|size| own.is_none_or(|own| size.full() <= own)).last();
        let size = size.ok_or_else(|| fault!("the smallest search needs 3 symbols"))?;
        self.set_numbers(size, None, None);
        self.place.form.has_focus = false;
        ctx.say(format!(
            "With {size} on a card the search finishes: ] finds a complete set, and p plays"
        ));
        Ok(())
    }

    fn go_to_set(&mut self, text: &str) -> Result<()> {
        let number = parse_whole(text)?.to_u64().filter(|&number| number > 0);
        let number = number
            .ok_or_else(|| fault!("sets are counted from 1, and no search gets past 10^19"))?;
        (self.place.tree, self.place.wanted_set) = (Bookmark::default(), Some(number));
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
    pub(super) fn walk(&mut self, next: Move, ctx: &mut Ctx) {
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
        ctx.start(JobSlot::Tree, "searching", work, |pane: &mut DobblePane, tree, _| {
            if pane.walk.as_ref().is_some_and(|walk| walk.waiting) {
                pane.arrive(tree);
            }
            Ok(())
        });
    }

    fn arrive(&mut self, tree: Tree) {
        self.place.tree = tree.bookmark();
        self.walk = Some(TreeWalk { tree, waiting: false });
    }
}
