//! The lines of the question, and what Enter and `x` do on each.

use std::sync::Arc;

use itertools::Itertools;

use super::ItemsPane;
use crate::error::{Result, bail};
use crate::named::Named;
use crate::query::items::{ItemSet, Shape, TableColumns, WheelSpec, parse_copies, split_values};
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Wish, answer};
use crate::tui::panes::rules;
use crate::tui::workspace::{ItemLine, ItemOption};

impl ItemsPane {
    /// An option has a line only while it is set.
    pub(super) fn lines(&self) -> Vec<ItemLine> {
        let mut lines = vec![ItemLine::Items, ItemLine::Shape];
        lines.extend((self.spec.shape != Shape::Cross).then_some(ItemLine::Size));
        let is_wheel = self.is_wheel();
        if is_wheel {
            lines.extend([ItemLine::Guarantee, ItemLine::Keys, ItemLine::Effort]);
        }
        let set = self.options().filter(|&option| self.option_text(option).is_some());
        lines.extend(set.map(ItemLine::Option).chain((!is_wheel).then_some(ItemLine::MoreOptions)));
        let rules = (0..self.spec.rules.len()).map(ItemLine::Rule);
        lines.extend(rules.chain((!is_wheel).then_some(ItemLine::AddRule)));
        lines
    }

    /// Moves the cursor off a line that has gone.
    pub(super) fn keep_cursor_in_form(&mut self) {
        self.line = self.line.map(|line| match line {
            line if self.lines().contains(&line) => line,
            _ if self.is_wheel() => ItemLine::Shape,
            ItemLine::Rule(_) => ItemLine::AddRule,
            _ => ItemLine::MoreOptions,
        });
    }

    /// The options that this shape and these items have a use for.
    fn options(&self) -> impl Iterator<Item = ItemOption> {
        let (shape, items) = (self.spec.shape, &self.spec.items);
        ItemOption::all().filter(move |option| match option {
            ItemOption::Repeat | ItemOption::Copies => shape.takes_some(),
            ItemOption::Values => shape.has_sums(),
            ItemOption::Ways => shape != Shape::Wheel,
            _ if shape == Shape::Cross => false,
            ItemOption::Letters => matches!(items, ItemSet::Words(_) | ItemSet::Chars(_)),
            ItemOption::Columns => matches!(items, ItemSet::From(_)),
        })
    }

    /// What an option is set to, if it is set.
    pub(super) fn option_text(&self, option: ItemOption) -> Option<String> {
        let spec = &self.spec;
        let text = match option {
            ItemOption::Repeat if spec.repeat => "an item may come again".to_owned(),
            ItemOption::Letters if matches!(spec.items, ItemSet::Chars(_)) => {
                "each is an item".to_owned()
            }
            ItemOption::Ways if spec.ways => "shown for each row".to_owned(),
            ItemOption::Values => spec.values.iter().take(60).join(" "),
            ItemOption::Copies => spec.copies.iter().take(60).join(" "),
            ItemOption::Columns => {
                let TableColumns { item, value } = &spec.columns;
                [item.as_deref().unwrap_or_default()].into_iter().chain(value.as_deref()).join(", ")
            }
            _ => String::new(),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    pub(super) fn option_menu(&self) -> Menu<Answer> {
        let entry = |option: ItemOption| {
            let edit = answer(move |pane: &mut Self, _, ctx| pane.edit_option(option, ctx));
            let state = if self.option_text(option).is_some() { " (set)" } else { "" };
            Entry::new(option.name(), format!("{}{state}", option.about()), edit)
        };
        Menu::new("Option", self.options().map(entry))
    }

    fn edit_option(&mut self, option: ItemOption, ctx: &mut Ctx) -> Result<()> {
        let spec = &mut self.spec;
        let (label, hint, old) = match option {
            ItemOption::Repeat | ItemOption::Letters | ItemOption::Ways => {
                return self.set_option(option, "", ctx);
            }
            ItemOption::Values => (
                "Values",
                "one for each item, in order, such as 3 5 8",
                spec.values.iter().join(" "),
            ),
            ItemOption::Copies => (
                "Copies",
                "how many of each item, such as 4 56, or one number for all",
                spec.copies.iter().join(" "),
            ),
            ItemOption::Columns => (
                "Columns",
                "the column of the items, then that of any values: names, or numbers as in 1, 3",
                self.option_text(option).unwrap_or_default(),
            ),
        };
        let keep = answer(move |pane: &mut Self, text, ctx| pane.set_option(option, text, ctx));
        ctx.ask(Prompt::new(label, hint, keep).prefilled(old).live());
        Ok(())
    }

    /// Turns a switch over, or gives any other option its text.
    fn set_option(&mut self, option: ItemOption, text: &str, ctx: &mut Ctx) -> Result<()> {
        let spec = &mut self.spec;
        match option {
            ItemOption::Repeat => spec.repeat ^= true,
            ItemOption::Ways => spec.ways ^= true,
            ItemOption::Letters => self.switch_letters(ctx),
            ItemOption::Values => spec.values = Arc::new(split_values(text)),
            ItemOption::Copies => spec.copies = parse_copies(text)?,
            ItemOption::Columns => {
                let mut names = text.split(',').map(str::trim);
                let mut name = || names.next().filter(|name| !name.is_empty()).map(String::from);
                spec.columns = TableColumns { item: name(), value: name() };
                if names.next().is_some() {
                    bail!("name two columns at most: the items, and their values");
                }
            }
        }
        self.fit_the_rest(ctx);
        Ok(())
    }

    fn ask_for_size(&self, ctx: &mut Ctx) {
        let keep = answer(|pane: &mut Self, text, ctx| {
            match pane.spec.shape {
                Shape::Split => pane.spec.groups = text.parse()?,
                _ => pane.spec.size = text.parse()?,
            }
            // `fit_the_rest` would change a size that no wheel can have, so refuse a typed one
            // first.
            if let Some(items) = pane.read_items(ctx).filter(|_| pane.is_wheel()) {
                WheelSpec { matched: 1, ..WheelSpec::default() }.terms(&items, pane.spec.size)?;
            }
            pane.fit_the_rest(ctx);
            Ok(())
        });
        let prompt = match self.spec.shape {
            Shape::Split => {
                let hint = "2 for pairs, sizes such as 3,3,2, a number such as 3 groups, or any";
                Prompt::new("Groups", hint, keep).prefilled(&self.spec.groups)
            }
            Shape::Wheel => {
                Prompt::new("Size", "the items on a ticket", keep).prefilled(self.spec.size)
            }
            _ => {
                let hint = "the items in a row: a number, a range such as 2-4, or all";
                Prompt::new("Size", hint, keep).prefilled(self.spec.size)
            }
        };
        ctx.ask(prompt.live());
    }

    pub(super) fn explanation(&self) -> &'static str {
        let is_one_word = matches!(&self.spec.items, ItemSet::Words(words) if words.len() == 1);
        match self.line {
            None if is_one_word && self.spec.shape.takes_some() => {
                "That is one item: for its letters, press a and choose letters"
            }
            None if self.searched.is_some() => {
                "Searching for a smaller wheel: Esc stops at this one"
            }
            None => "← or s goes to the question",
            Some(ItemLine::Items) => {
                "Enter types the items; a paste or a dropped file replaces them"
            }
            Some(ItemLine::Shape) => self.spec.shape.about(),
            Some(ItemLine::Size) if self.spec.shape == Shape::Split => {
                "Enter sets the sizes or the number of the groups"
            }
            Some(ItemLine::Size) if self.is_wheel() => "Enter sets the items on a ticket",
            Some(ItemLine::Guarantee) => "Enter sets the guarantee, such as 4 right if 5 are drawn",
            Some(ItemLine::Keys) => "Enter names items that go on every ticket",
            Some(ItemLine::Effort) => "Enter sets how hard to search: 100 takes about 3 seconds",
            Some(ItemLine::Size) => "Enter sets the items in a row: 3, 2-4 or all",
            Some(ItemLine::Option(option)) => option.about(),
            Some(ItemLine::MoreOptions) => "Enter offers repeats, values, copies and more",
            Some(ItemLine::Rule(at)) => {
                self.spec.rules.get(at).map_or("", |rule| rule.rule.kind.about())
            }
            Some(ItemLine::AddRule) => "Enter adds a rule that every row must pass",
        }
    }

    pub(super) fn in_form(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let (Some(line), lines) = (self.line, self.lines()) else { return Ok(false) };
        let place = lines.iter().position(|&other| other == line).unwrap_or(0);
        let mut run = |command| ctx.wishes.push(Wish::Run(command));
        match (command, line) {
            (Command::Up, _) => self.line = Some(lines[around(place, -1, lines.len())]),
            (Command::Down, _) => self.line = Some(lines[around(place, 1, lines.len())]),
            (Command::Right | Command::OtherSide, _) => self.line = None,
            (Command::Left, _) => {}
            (_, ItemLine::Rule(at)) => return Ok(rules::run(self, command, at, ctx)),
            (Command::EditLine, ItemLine::Items) => run(Command::TypeItems),
            (Command::EditLine, ItemLine::Shape) => run(Command::ChooseShape),
            (Command::EditLine, ItemLine::MoreOptions) => run(Command::MoreOptions),
            (Command::EditLine, ItemLine::AddRule) => run(Command::AddRule),
            (Command::EditLine, ItemLine::Guarantee) => run(Command::SetGuarantee),
            (Command::EditLine, ItemLine::Keys) => self.ask_for_keys(ctx),
            (Command::EditLine, ItemLine::Effort) => self.ask_for_effort(ctx),
            (Command::ResetLine, ItemLine::Keys) => self.set_keys(""),
            (Command::EditLine, ItemLine::Size) => self.ask_for_size(ctx),
            (Command::EditLine, ItemLine::Option(option)) => self.edit_option(option, ctx)?,
            (Command::ResetLine, ItemLine::Items) => run(Command::RemoveItems),
            (Command::ResetLine, ItemLine::Option(option)) => self.set_option(option, "", ctx)?,
            (Command::ResetLine, _) => bail!("x removes a rule, an option or the items"),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn on_either_side(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let shape = self.spec.shape;
        match command {
            Command::TypeItems => self.ask_for_items(ctx),
            Command::OpenItems => self.ask_for_file(ctx),
            Command::RemoveItems => {
                self.remove_items(ctx);
                ctx.say("Back to the hand's subsets: u brings your items back");
            }
            Command::Left | Command::OtherSide => self.line = Some(ItemLine::Items),
            Command::SetSize if shape == Shape::Cross => {
                bail!("a row has one value from each list: e edits them")
            }
            Command::SetSize => self.ask_for_size(ctx),
            Command::LongerRows => self.resize(1, ctx)?,
            Command::ShorterRows => self.resize(-1, ctx)?,
            Command::OrderMatters | Command::RepeatItems if !shape.takes_some() => {
                bail!("that is for choose and arrange: m changes the shape")
            }
            Command::OrderMatters => self.set_shape(
                if shape == Shape::Choose { Shape::Arrange } else { Shape::Choose },
                ctx,
            ),
            Command::RepeatItems => self.set_option(ItemOption::Repeat, "", ctx)?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}
