//! The changes that a person can make to a draft: a column's role, and the settings beside those.

use itertools::Itertools;

use super::Preview;
use super::roles::{Purpose, Role};
use crate::digits::Digits;
use crate::error::{Error, Setting};
use crate::named::{Named, named_enum};
use crate::read::amount::DecimalMark;
use crate::read::amount::is_amount;
use crate::read::draws::{DateColumns, DateOrder};
use crate::read::encoding::Charset;
use crate::read::items::{NO_COPIES, TableColumns};
use crate::read::{ColumnGroup, ColumnList, FaceColumns, Schema};
use crate::ring::stepped;

named_enum! {
    /// A setting for the whole table.
    pub(crate) enum TableSetting as "setting" {
        Purpose = "open as": "What the table holds",
        Sheet = "sheet": "Which of the file's tables is read",
        Digits = "digits": "How many digits a number has, which picks the game and restores lost zeros",
        Dates = "dates": "Whether 3/4 is the third of April or the fourth of March",
        Header = "first row": "Whether the first row names the columns",
        Decimal = "decimal mark": "Whether 1.250 is more than a thousand, as it is with a decimal comma",
        Encoding = "encoding": "How the file's bytes stand for letters",
    }
}

/// `None` for "as the file shows", and then each choice.
fn or_guessed<T>(choices: impl Iterator<Item = T>) -> Vec<Option<T>> {
    [None].into_iter().chain(choices.map(Some)).collect()
}

/// A sheet's name, or its number if another has that name too.
pub(super) fn sheet_name(sheets: &[String], at: usize) -> String {
    let is_unique = sheets.iter().filter(|name| **name == sheets[at]).count() == 1;
    if is_unique { sheets[at].clone() } else { (at + 1).to_string() }
}

impl Preview {
    /// The settings that apply, each with its value in words.
    pub(crate) fn settings(&self) -> Vec<(TableSetting, String)> {
        let (draft, guessed) = (&self.draft, || "auto".to_owned());
        let value = |setting| match setting {
            TableSetting::Purpose if draft.purposes.len() > 1 => {
                Some(draft.purpose.name().to_owned())
            }
            TableSetting::Sheet if self.sheets.len() > 1 => Some(self.sheets[self.sheet].clone()),
            // A draft for a filter has no `game`, because its numbers must have the current length.
            TableSetting::Digits if draft.game.is_some() => {
                Some(draft.hints.digits.map_or_else(guessed, |digits| digits.to_string()))
            }
            TableSetting::Dates if draft.purpose.has_dates() => {
                Some(draft.hints.dates.map_or_else(guessed, |order| order.in_words().to_owned()))
            }
            TableSetting::Header if self.may_switch_header() => {
                Some(if self.names_columns() { "header" } else { "an item" }.into())
            }
            TableSetting::Decimal if self.has_a_decimal_mark() => {
                Some(draft.from.how.decimal.map_or_else(guessed, |mark| mark.name().to_owned()))
            }
            TableSetting::Encoding if self.has_an_encoding => {
                Some(draft.from.how.encoding.map_or_else(guessed, |name| name.to_string()))
            }
            _ => None,
        };
        TableSetting::all().filter_map(|setting| Some((setting, value(setting)?))).collect()
    }

    /// The setting that would settle what is wrong, if one would.
    pub(crate) fn setting_at_fault(&self) -> Option<TableSetting> {
        let setting = match self.outcome.as_ref().err()?.setting()? {
            Setting::Digits => TableSetting::Digits,
            Setting::DateOrder | Setting::DayFirst | Setting::MonthFirst => TableSetting::Dates,
            Setting::Decimal => TableSetting::Decimal,
            Setting::Encoding => TableSetting::Encoding,
            _ => return None,
        };
        self.settings().iter().any(|shown| shown.0 == setting).then_some(setting)
    }

    /// Whether the decimal mark was given, or is in doubt.
    fn has_a_decimal_mark(&self) -> bool {
        let at_fault = self.outcome.as_ref().err().map(Error::setting);
        let mut asked = self.notes.iter().map(|note| note.setting).chain(at_fault);
        self.draft.from.how.decimal.is_some() || asked.contains(&Some(Setting::Decimal))
    }

    /// Whether the items' columns go by name, which makes the row with those names the header.
    fn names_columns(&self) -> bool {
        let columns = &self.draft.columns;
        !columns.is_lines()
            && columns.item.as_ref().is_some_and(|item| item.parse::<usize>().is_err())
    }

    /// Whether the person may say if the first row is a header. Amounts, markup or a usual heading
    /// settle that without asking.
    fn may_switch_header(&self) -> bool {
        let TableColumns { item, value, .. } = &self.draft.columns;
        let is_open = !self.schema.is_header_sure && !self.draft.columns.is_lines();
        is_open
            && item.is_some()
            && value.is_none()
            && (self.names_columns() || self.schema.names.is_empty())
    }

    /// Steps a setting to another value. The rest of the preview is out of date until the draft is
    /// read again.
    pub(crate) fn turn(&mut self, setting: TableSetting, by: isize) {
        let draft = &mut self.draft;
        match setting {
            TableSetting::Purpose => {
                draft.purpose = stepped(draft.purposes, &draft.purpose, by);
                draft.hints.dates = None;
                draft.forget_roles();
            }
            TableSetting::Sheet => {
                self.sheet = stepped(&(0..self.sheets.len()).collect_vec(), &self.sheet, by);
                draft.from.how.sheet = Some(sheet_name(&self.sheets, self.sheet));
                draft.forget_roles();
            }
            TableSetting::Digits => {
                let lengths =
                    or_guessed((0..=Digits::MOST).filter_map(|count| Digits::new(count).ok()));
                draft.hints.digits = stepped(&lengths, &draft.hints.digits, by);
                if draft.roles.is_some() {
                    self.follow_roles(self.names_columns());
                }
            }
            TableSetting::Dates => {
                draft.hints.dates = stepped(&or_guessed(DateOrder::all()), &draft.hints.dates, by)
            }
            TableSetting::Header => self.follow_roles(!self.names_columns()),
            TableSetting::Decimal => {
                let marks = or_guessed(DecimalMark::all());
                draft.from.how.decimal = stepped(&marks, &draft.from.how.decimal, by);
            }
            TableSetting::Encoding => {
                // A guessed header was decoded in the old encoding.
                if draft.roles.is_none() {
                    draft.columns = TableColumns::default();
                }
                draft.from.how.encoding =
                    stepped(&or_guessed(Charset::common()), &draft.from.how.encoding, by);
            }
        }
    }

    /// Gives a column its next role, or its previous one.
    pub(crate) fn change_role(&mut self, column: usize, by: isize) {
        let Some(old) = self.roles.get(column) else { return };
        let role = stepped(Role::of(self.draft.purpose), old, by);
        self.roles[column] = role;
        // Remember the guessed date columns. They need naming only if the person's roles differ
        // from them.
        if self.draft.roles.is_none() {
            self.draft.guessed_dates = self.schema.beside.iter().copied().sorted().collect();
        }
        let dates =
            Some(self.columns(Role::Date)).filter(|dates| *dates != self.draft.guessed_dates);
        self.draft.hints.date_columns =
            dates.filter(|_| self.draft.purpose.has_dates()).map(DateColumns);
        self.follow_roles(self.names_columns());
    }

    fn columns(&self, role: Role) -> Vec<usize> {
        self.roles.iter().positions(|&given| given == role).collect()
    }

    /// Updates the draft to match the roles. With `by_name`, the columns of items are named by
    /// their headers instead of their numbers.
    fn follow_roles(&mut self, by_name: bool) {
        self.draft.roles = Some(self.roles.clone());
        if self.draft.purpose == Purpose::Items {
            let Schema { names, rows, .. } = &self.schema;
            let top = rows.first().filter(|_| names.is_empty()).unwrap_or(names);
            let name = |at: usize| top.get(at).filter(|name| by_name && !name.is_empty()).cloned();
            let column = |role| {
                let names = self
                    .columns(role)
                    .into_iter()
                    .map(|at| name(at).unwrap_or((at + 1).to_string()));
                Some({ names }.join("+")).filter(|names| !names.is_empty())
            };
            let columns = TableColumns {
                item: column(Role::Item).or(column(Role::Value)),
                value: column(Role::Value),
                copies: match self.columns(Role::Copies).first() {
                    Some(&at) => Some(
                        names
                            .get(at)
                            .filter(|it| !is_amount(it) && !it.is_empty())
                            .cloned()
                            .unwrap_or(format!("#{}", at + 1)),
                    ),
                    None => (self.schema.copies.is_some() || self.draft.columns.copies.is_some())
                        .then(|| NO_COPIES.into()),
                },
            };
            self.draft.columns = if columns.is_empty() { TableColumns::lines() } else { columns };
            return;
        }
        if self.draft.purpose == Purpose::Symbols {
            let faces = match (&self.columns(Role::Symbol)[..], &self.columns(Role::SecondFace)[..])
            {
                ([], _) => Some(FaceColumns::WholeLines),
                (&[only], []) => Some(FaceColumns::One(only)),
                (&[first], &[second]) => Some(FaceColumns::Two(first, second)),
                _ => None,
            };
            (self.draft.from.how.faces, self.draft.from.how.columns) = (faces, None);
            if faces.is_some() {
                return;
            }
        }
        let digits = self.columns(Role::Digit);
        let guessed =
            self.schema.used.0.iter().filter(|group| group.0.len() > 1).cloned().collect_vec();
        let length = self.draft.hints.digits.map(Digits::get);
        let is_as_guessed = guessed.iter().flat_map(|group| &group.0).sorted().eq(&digits)
            && guessed.iter().all(|group| length.is_none_or(|length| length == group.0.len()));
        let joined = match length.unwrap_or(Digits::MOST) {
            _ if is_as_guessed => guessed,
            length => digits.chunks(length).map(|draw| ColumnGroup(draw.to_vec())).collect(),
        };
        let whole = ColumnList::each(self.columns(Role::of(self.draft.purpose)[1])).0;
        let groups =
            whole.into_iter().chain(joined).sorted_by_key(ColumnGroup::first).collect_vec();
        self.draft.from.how.columns = (!groups.is_empty()).then_some(ColumnList(groups));
    }
}
