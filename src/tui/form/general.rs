//! The lines that every list has, at the end of its pane's form.

use super::Line;
use crate::io::show::counted;
use crate::query::order::Order;
use crate::tui::commands::Command;
use crate::tui::pane::{Action, General};
use crate::tui::{listing, sharing};

pub(crate) fn general_lines<'a>(order: Order, general: General) -> [Line<'a>; 4] {
    let reverse = Line::new("reverse", "Reverse", "Put the last row first")
        .yes_or_no(order.reverse)
        .after_a_gap(!order.reverse)
        .acting(Command::Accept, "switch", |pane, _, _| {
            pane.order().reverse ^= true;
            Ok(())
        })
        .acting(Command::Remove, "", |pane, _, _| {
            pane.order().reverse = false;
            Ok(())
        });
    let rows = order.sample.map(|sample| counted(sample.rows, "random row"));
    let sample = Line::new("sample", "Sample", "Show only some rows, drawn at random")
        .showing_or(rows, "no")
        .acting(Command::Accept, "type", |pane, _, ctx| {
            ctx.ask(listing::sample_prompt(pane));
            Ok(())
        })
        .acting(Command::Remove, "all rows", |pane, _, _| {
            pane.order().sample = None;
            Ok(())
        });
    let about = "How rows are copied: on lines, with commas, or as CSV, TSV or JSON";
    let copying = Line::new("copy-as", "Copy as", about)
        .showing(general.copying)
        .choosing(move || sharing::format_menu(general.copying));
    let speed = Line::new("speed", "Speed", "How fast p plays through the rows")
        .showing(format!("{} a second", general.speed))
        .asking_app(Command::Accept, "change", || Action::Speed(0))
        .asking_app(Command::Larger, "speed", || Action::Speed(1))
        .asking_app(Command::Smaller, "speed", || Action::Speed(-1));
    [
        reverse.shown_if(order.reverse),
        sample.shown_if(order.sample.is_some()),
        copying.shown_if(false),
        speed.shown_if(false),
    ]
}
