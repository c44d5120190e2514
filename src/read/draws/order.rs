//! Which comes first in a history's dates: the day, the month or the year.

use itertools::Itertools;
use jiff::civil::Date;

use super::column::nearly_all;
use crate::error::{Result, bail};
use crate::read::date::{DateOrder, WrittenDate};

/// The order that the file's dates prove, checked against the one `given`. None if the order makes
/// no difference. `place` names a row's date.
pub(super) fn of(
    written: &[Option<WrittenDate>],
    given: Option<DateOrder>,
    place: impl Fn(usize) -> String,
) -> Result<Option<DateOrder>> {
    let find = |test: fn([Option<Date>; 3]) -> bool| {
        written.iter().position(|date| date.is_some_and(|date| test(date.days))).map(&place)
    };
    let day_first = find(|[dmy, mdy, _]| dmy.is_some() && mdy.is_none());
    let month_first = find(|[dmy, mdy, _]| dmy.is_none() && mdy.is_some());
    let dates = written.iter().flatten();
    let ends_in_a_year = dates.clone().any(|it| !it.is_short && !it.days.iter().all_equal());
    match (day_first, month_first, given) {
        (.., Some(DateOrder::Ymd)) if ends_in_a_year => {
            bail!(DateOrder => "its dates end in a year of four digits: say which comes first")
        }
        (.., None) if !ends_in_a_year && have_the_year_first(dates.filter(|it| it.is_short)) => {
            Ok(Some(DateOrder::Ymd))
        }
        (Some(a), Some(b), None) => bail!(
            DateOrder => "{a} has the day first and {b} the month: correct one, or say which comes first"
        ),
        (Some(day_first), None, Some(DateOrder::Mdy)) => {
            bail!(DayFirst => "{day_first} has the day first: read all dates that way")
        }
        (None, Some(month_first), Some(DateOrder::Dmy)) => {
            bail!(MonthFirst => "{month_first} has the month first: read all dates that way")
        }
        (.., Some(given)) => Ok(Some(given)),
        (Some(_), None, None) => Ok(Some(DateOrder::Dmy)),
        (None, Some(_), None) => Ok(Some(DateOrder::Mdy)),
        (None, None, None) => match find(|[dmy, mdy, _]| dmy != mdy) {
            Some(date) => {
                bail!(DateOrder => "day and month cannot be told apart in {date}: say which is first")
            }
            None => Ok(None),
        },
    }
}

/// Whether dates such as `24/03/20` start with the year. The day changes far more often than the
/// year, so a last part that keeps changing is the day.
fn have_the_year_first<'a>(dates: impl Iterator<Item = &'a WrittenDate> + Clone) -> bool {
    let days = dates.clone().filter_map(|date| date.day(Some(DateOrder::Ymd)));
    let years = days.clone().map(Date::year).dedup().count();
    let changes = |part: fn(Date) -> i8| days.clone().map(part).dedup().count();
    let has_no_other = dates.clone().all(|date| date.days[..2] == [None; 2]);
    years > 0
        && nearly_all(days.clone().count(), dates.count())
        && (has_no_other || changes(Date::day) > years.max(changes(Date::month)) * 2)
}
