//! The line of tabs above the panes, and the key bar below them.

use std::time::Duration;

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::tui::commands::{Binding, Command, Scope};
use crate::tui::jobs::JobSlot;
use crate::tui::keys::bindings;
use crate::tui::pane::Ctx;
use crate::tui::theme::{CURSOR, FAINT, KEY, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, Click, cut_left, span, spans_width};
use crate::tui::workspace::Tab;

const TABS: [(&str, Command); 4] = [
    ("Hand", Command::HandPane),
    ("Subsets", Command::SubsetsPane),
    ("Lottery", Command::LotteryPane),
    ("Dobble", Command::DobblePane),
];

/// Whether a binding is shown beside the tabs, which leaves the key bar for the pane's own
/// commands.
fn stands_on_top(binding: &Binding) -> bool {
    binding.scope == Scope::Everywhere && binding.command != Command::Quit
}

/// The bindings that have words for a bar. Neighbours with the same words are one group.
fn groups(scopes: &[Scope]) -> Vec<Vec<&'static Binding>> {
    let shown =
        bindings(scopes).into_iter().filter(|binding| !binding.bar.is_empty()).collect_vec();
    shown.chunk_by(|a, b| a.bar == b.bar).map(<[_]>::to_vec).collect()
}

fn spans_of(group: &[&Binding]) -> [Span<'static>; 2] {
    let keys =
        group.iter().filter_map(|binding| binding.keys.first()).map(|key| key.name()).join(" ");
    [span(format!(" {keys}"), KEY), span(format!(" {} ", group[0].bar), PLAIN)]
}

/// `playing` is in rows a second.
pub(super) fn tabs(
    canvas: &mut Canvas,
    mut area: Rect,
    front: Tab,
    ctx: &Ctx,
    scopes: &[Scope],
    playing: Option<u32>,
) {
    cut_left(&mut area, 1);
    for (at, (name, command)) in TABS.into_iter().enumerate() {
        let place = cut_left(&mut area, name.len() as u16 + 4);
        let [key, rest] =
            if at == front as usize { [CURSOR.patch(STRONG); 2] } else { [KEY, PLAIN] };
        canvas
            .line(place, vec![span(format!(" {}", at + 1), key), span(format!(" {name} "), rest)]);
        canvas.clickable(place, Click::Run(command));
    }
    // A job that is over in a blink would only flicker.
    let job = ctx.jobs.latest().filter(|job| ctx.now - job.started > Duration::from_millis(90));
    let mut top = groups(scopes).into_iter().filter(|group| stands_on_top(group[0])).collect_vec();
    let activity = match (job, playing) {
        (Some(job), _) => {
            let share = job
                .progress
                .read()
                .or(job.progress.percent())
                .map_or("…".to_owned(), |percent| format!(" {percent}%"));
            let verb = if job.slot == JobSlot::Wheel { "stops" } else { "cancels" };
            vec![span(format!("{}{share} · Esc {verb} ", job.label), KEY)]
        }
        (None, Some(speed)) => vec![span(format!("▶ playing {speed}/s · < > speed "), KEY)],
        (None, None) if top.is_empty() => vec![span("kombo ", FAINT)],
        (None, None) => {
            // In a narrow window the palette stays, because it leads to the others.
            let width = |group: &Vec<&Binding>| spans_width(&spans_of(group));
            if top.iter().map(width).sum::<usize>() > area.width.into() {
                top.retain(|group| group[0].command == Command::Palette);
            }
            top.iter().flat_map(|group| spans_of(group)).collect()
        }
    };
    canvas.line(area, Line::from(activity).right_aligned());
}

/// As many of the pane's keys as fit, and then always those that copy, write and quit.
pub(super) fn keys(canvas: &mut Canvas, area: Rect, scopes: &[Scope]) {
    const LAST: [Command; 4] = [Command::Copy, Command::CopyAll, Command::Write, Command::Quit];
    let place = |group: &Vec<&Binding>| LAST.iter().position(|&last| last == group[0].command);
    let shown = groups(scopes).into_iter().filter(|group| !stands_on_top(group[0]));
    let (last, first): (Vec<_>, Vec<_>) = shown.partition(|group| place(group).is_some());
    let mut ending = last
        .iter()
        .sorted_by_key(|group| place(group))
        .flat_map(|group| spans_of(group))
        .collect_vec();
    // Drop the trailing space, so that the last word can reach the edge.
    ending.last_mut().into_iter().for_each(|end| _ = end.content.to_mut().pop());
    let mut spans = Vec::new();
    for entry in first.iter().map(|group| spans_of(group)) {
        if spans_width(&spans) + spans_width(&entry) + spans_width(&ending)
            <= usize::from(area.width)
        {
            spans.extend(entry);
        }
    }
    canvas.line(area, [spans, ending].concat());
}
