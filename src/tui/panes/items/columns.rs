//! The entries of the menu of rules that offer the items' columns, and each column's values.

use itertools::Itertools;

use super::{ItemLists, ItemsPane};
use crate::error::Result;
use crate::io::show::{clip, counted, visible};
use crate::items::{Column, ItemWord, Shape};
use crate::named::Named;
use crate::read::typed::as_typed;
use crate::tui::form::rules::put_typed;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, answer};

/// A menu offers so many of a column's values. Any other can be typed in a rule.
const MOST_VALUES: usize = 2000;

impl ItemsPane<'_> {
    /// An entry for each column, which opens the menu of what can be asked about it.
    pub(super) fn column_entries(&self) -> Vec<Entry<Answer>> {
        let entry = |column: Column| {
            let name = column.name.to_owned();
            let open = answer(move |pane: &mut ItemsPane, _, ctx| pane.offer_column(&name, ctx));
            let values = column.first_values().map(|value| clip(value, 20)).join(", ");
            Entry::new(
                format!("by {}", visible(&clip(column.name, 24))),
                visible(&clip(&values, 48)),
                open,
            )
        };
        let items = self.items().filter(|items| items.lists.is_empty());
        // With no other column, names are as quickly typed into a rule.
        let items = items.filter(|items| items.has_copies || items.columns().nth(1).is_some());
        items.iter().flat_map(|items| items.columns()).take(50).map(entry).collect()
    }

    fn offer_column(&self, name: &str, ctx: &mut Ctx) -> Result<()> {
        let (Some(items), shape) = (self.items(), self.state.spec.shape) else { return Ok(()) };
        let (column, at) = (items.column(name)?, self.state.spec.rules.len());
        let (typed, name) = (as_typed(name), visible(name));
        let is_shared = !column.is_distinct() || items.counts.is_some() || self.state.spec.repeat;
        let words = [
            (ItemWord::Same, is_shared, format!("The most that share one {name}"), "5.., or ..2"),
            (
                ItemWord::Class,
                is_shared,
                format!("The sizes of the groups that share a {name}"),
                "3+2, or single",
            ),
            (
                ItemWord::Fixed,
                is_shared,
                format!("How many stand in a place of their own {name}"),
                "0",
            ),
            (
                ItemWord::Run,
                column.has_runs(),
                format!("The longest run of consecutive {name} values"),
                "5, or 3..",
            ),
            (
                ItemWord::Sum,
                column.has_numbers(),
                format!("The sum of {name}"),
                "15, 10-15 or ..500",
            ),
        ];
        let words = words.into_iter().filter(|word| word.1 && word.0.fits(shape));
        let words = words.map(|(word, _, about, example)| {
            let prompt = numbers_prompt(&about, example, (word, typed.to_string()), at);
            Entry::new(word.name(), about, prompt)
        });
        let values = column.values().into_iter().take(MOST_VALUES).map(|(value, having)| {
            let named = format!("{typed}={}", as_typed(value));
            let label = visible(&clip(value, 30)).into_owned();
            let add = numbers_prompt(
                &format!(
                    "How many are {label}{}",
                    if shape == Shape::Split { ", in every group" } else { "" }
                ),
                "1.. for at least one, 2-4, or 0",
                (ItemWord::Count, named),
                at,
            );
            Entry::new(
                label,
                counted(
                    having.iter().map(|&item| items.copies_of(item)).sum::<usize>(),
                    items.noun(),
                ),
                add,
            )
        });
        let note = format!("Choose a {name} to count, or a rule about the whole column.");
        ctx.ask(Menu::new("Column", words.chain(values)).noting(note));
        Ok(())
    }
}

/// Asks for the numbers of the rule at `at`, which has this word and this text after its colon.
fn numbers_prompt(
    label: &str,
    example: &str,
    (word, end): (ItemWord, String),
    at: usize,
) -> Answer {
    let (label, hint) = (label.to_owned(), format!("Try {example}"));
    answer(move |_: &mut ItemsPane, _, ctx| {
        let end = end.clone();
        let keep = answer(move |pane: &mut ItemsPane, text, _| {
            put_typed::<ItemLists>(pane, &format!("{}={text}:{end}", word.name()), at)
        });
        let start = if word == ItemWord::Count { "1.." } else { "" };
        ctx.ask(Prompt::new(&label, &hint, keep).proposing(start).live());
        Ok(())
    })
}
