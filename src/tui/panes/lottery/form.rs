//! The editor's lines, and the keys that change them.

use super::Lottery;
use crate::error::{Result, bail};
use crate::lottery::filter::{Filter, FilterKind, KINDS};
use crate::lottery::number::DigitSet;
use crate::lottery::pattern::{self, Pattern};
use crate::lottery::selection::Recipe;
use crate::tui::jobs::Slot;
use crate::tui::keys::{Action, around};
use crate::tui::pane::{Answer, Ctx, answer};
use crate::tui::prompt::{Menu, Prompt, typed_path};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Patterns,
    Listed,
    Position(usize),
    Pool,
    Widen,
    Filter(usize),
    AddFilter,
}

/// Each widening's name and explanation, in the order of [`widenings`].
pub(super) const WIDENINGS: [(&str, &str); 3] = [
    ("any order", "Adds every order of each number's digits"),
    ("one-off", "Adds the numbers with each digit within one; 9 is next to 0"),
    ("mirror", "Adds each number with 5 added to every digit: 123 adds 678"),
];

fn widenings(recipe: &mut Recipe) -> [&mut bool; 3] {
    [&mut recipe.any_order, &mut recipe.one_off, &mut recipe.mirror]
}

impl Field {
    pub(super) fn columns(self) -> usize {
        match self {
            Self::Position(_) | Self::Pool => 10,
            Self::Widen => WIDENINGS.len(),
            _ => 1,
        }
    }
}

pub(super) fn filter_menu() -> Menu<Answer> {
    let entry = |kind: &'static FilterKind| {
        let ask = answer(move |pane: &mut Lottery, _, ctx| {
            pane.edit_filter(kind, pane.recipe().filters.len(), ctx);
            Ok(())
        });
        (kind.name, kind.explanation, ask)
    };
    Menu::new("Add a filter", KINDS.iter().map(entry).collect())
}

impl Lottery {
    pub(super) fn fields(&self) -> Vec<Field> {
        let recipe = self.recipe();
        let mut fields = vec![Field::Patterns];
        fields.extend(recipe.listed.as_ref().map(|_| Field::Listed));
        fields.extend(
            (0..recipe.digits.get()).filter(|_| !recipe.patterns.is_empty()).map(Field::Position),
        );
        fields.extend([Field::Pool, Field::Widen]);
        fields.extend((0..recipe.filters.len()).map(Field::Filter).chain([Field::AddFilter]));
        fields
    }

    /// The cursor's column on its line. The column that it came from is remembered.
    pub(super) fn column(&self) -> usize {
        self.column.min(self.field.columns() - 1)
    }

    pub(super) fn explanation(&self) -> String {
        match self.field {
            Field::Patterns => {
                "Enter types patterns, such as 43x or ABBA; a paste brings in a list".into()
            }
            Field::Listed => "The numbers that you pasted or opened; x removes them".into(),
            Field::Position(_) => {
                "The digits at this position: Space turns one on or off, Enter keeps it alone"
                    .into()
            }
            Field::Pool => "The digits that may appear at all: Space turns one on or off".into(),
            Field::Widen => WIDENINGS[self.column()].1.into(),
            Field::Filter(at) => self.recipe().filters[at].kind.explanation.into(),
            Field::AddFilter => "Enter adds a filter: sums, repeats, key digits and more".into(),
        }
    }

    pub(super) fn in_form(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        let (fields, column) = (self.fields(), self.column());
        match (action, self.field) {
            (Action::Vertical(by), _) => {
                let line = fields.iter().position(|&field| field == self.field).unwrap_or(0);
                self.field = fields[around(line, by, fields.len())];
            }
            (Action::Horizontal(1..), field) if column + 1 == field.columns() => {
                self.in_editor = false
            }
            (Action::Horizontal(by), _) => self.column = column.saturating_add_signed(by),
            (Action::Cell(column, line), _) => {
                (self.field, self.column) =
                    (fields.get(line).copied().unwrap_or(self.field), column);
                return self.in_form(Action::Toggle, ctx);
            }
            (Action::Toggle | Action::Accept, Field::Patterns) => self.edit_patterns(ctx),
            (Action::Toggle | Action::Accept, Field::AddFilter) => ctx.menu = Some(filter_menu()),
            (Action::Toggle | Action::Accept, Field::Widen) => {
                self.change(|query| *widenings(&mut query.recipe)[column] ^= true)
            }
            (Action::Toggle | Action::Accept, Field::Position(at))
                if matches!(
                    self.recipe().patterns[self.pattern].slots()[at],
                    pattern::Slot::Shape(_)
                ) =>
            {
                bail!("this position is a letter of a shape: x frees it, and e edits the pattern")
            }
            (Action::Toggle, Field::Position(_) | Field::Pool) => {
                self.set_digits(self.digits_of(self.field).toggled(column))?
            }
            (Action::Accept, Field::Position(_) | Field::Pool) => {
                self.set_digits(DigitSet::only(column))?
            }
            (Action::Remove, Field::Position(_) | Field::Pool) => self.set_digits(DigitSet::ALL)?,
            (Action::Remove, Field::Patterns) => self.set_patterns(Vec::new(), None, ctx),
            (Action::Remove, Field::Widen) => self.change(|query| {
                widenings(&mut query.recipe).into_iter().for_each(|on| *on = false)
            }),
            (Action::Remove, Field::Listed) => self.change(|query| {
                (query.recipe.listed, query.from) = (None, None);
                if query.recipe.patterns.is_empty() {
                    query.recipe.patterns.push(Pattern::any(query.recipe.digits));
                }
            }),
            (Action::Toggle, Field::Filter(at))
                if !self.recipe().filters[at].fits(self.recipe().digits) =>
            {
                bail!("this filter is not for {} digits: Enter edits it", self.recipe().digits)
            }
            (Action::Toggle, Field::Filter(at)) => {
                self.change(|query| query.recipe.filters[at].on ^= true)
            }
            (Action::KeepOrDrop, Field::Filter(at)) => {
                self.change(|query| query.recipe.filters[at].keep ^= true)
            }
            (Action::Accept, Field::Filter(at)) => {
                self.edit_filter(self.recipe().filters[at].kind, at, ctx)
            }
            (Action::Remove, Field::Filter(at)) => {
                self.change(|query| drop(query.recipe.filters.remove(at)))
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The digits that are on in a line of the grid.
    pub(super) fn digits_of(&self, field: Field) -> DigitSet {
        match field {
            Field::Position(position) => {
                self.recipe().patterns[self.pattern].slots()[position].digits()
            }
            _ => self.recipe().pool,
        }
    }

    fn set_digits(&mut self, digits: DigitSet) -> Result<()> {
        if digits == DigitSet::NONE {
            bail!("at least one digit must stay on: turn another on first, or press x for all");
        }
        let (field, pattern) = (self.field, self.pattern);
        self.change(|query| match field {
            Field::Position(position) => query.recipe.patterns[pattern].set(position, digits),
            _ => query.recipe.pool = digits,
        });
        Ok(())
    }

    /// Asks for the values of the filter at `at`, which may be a new last one.
    fn edit_filter(&self, kind: &'static FilterKind, at: usize, ctx: &mut Ctx) {
        let (hint, digits) =
            (format!("{}. Try {}", kind.explanation, kind.example), self.recipe().digits);
        let prompt = if kind.reads_a_file() {
            Prompt::new(
                kind.name,
                &hint,
                answer(move |_: &mut Self, text, ctx| {
                    let path = typed_path(text)?.display().to_string();
                    ctx.start(
                        Slot::Load,
                        "reading",
                        move |_| kind.with(&path, digits),
                        move |pane: &mut Self, (filter, notes), ctx| {
                            pane.put_filter(filter, at);
                            ctx.say(notes.join("; "));
                            Ok(())
                        },
                    );
                    Ok(())
                }),
            )
        } else {
            let keep = answer(move |pane: &mut Self, text, _| {
                kind.with(text, digits).map(|(filter, _)| pane.put_filter(filter, at))
            });
            Prompt::new(kind.name, &hint, keep).live()
        };
        ctx.prompt =
            Some(prompt.holding(self.recipe().filters.get(at).map_or("", |filter| &filter.values)));
    }

    /// The filters and the digits may have changed while its file was read.
    fn put_filter(&mut self, filter: Filter, at: usize) {
        let at =
            if self.recipe().filters.get(at).is_some_and(|old| old.kind.name == filter.kind.name) {
                at
            } else {
                self.recipe().filters.len()
            };
        self.change_game(self.recipe().digits, |query| match query.recipe.filters.get_mut(at) {
            Some(old) => *old = Filter { keep: old.keep, ..filter },
            None => query.recipe.filters.push(filter),
        });
        (self.field, self.in_editor) = (Field::Filter(at), true);
    }
}
