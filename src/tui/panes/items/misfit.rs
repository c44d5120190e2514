//! A question whose lines no longer fit its items. It stays as it is, with those lines marked.

use std::sync::Arc;

use super::ItemsPane;
use crate::error::{Error, Setting};
use crate::query::items::{Items, ItemsSpec, Shape, WheelSpec};
use crate::tui::pane::Ctx;
use crate::tui::workspace::{ItemLine, ItemOption};

#[derive(Default)]
pub(super) struct Misfit {
    pub(super) lines: Vec<ItemLine>,
    /// The items, if they can be read. There are no rows to take them from.
    pub(super) items: Option<Arc<Items>>,
}

/// The spec without the choices that must match its items one for one.
pub(super) fn bare(spec: &ItemsSpec) -> ItemsSpec {
    ItemsSpec { values: Arc::default(), copies: Vec::new(), ..spec.clone() }
}

impl ItemsPane {
    /// The rules and the keys that name something which these items or this size do not have.
    pub(super) fn stale_lines(&self, items: &Items) -> Vec<ItemLine> {
        let ItemsSpec { rules, wheel, size, .. } = &self.spec;
        let keyless = WheelSpec { keys: String::new(), ..wheel.clone() };
        let has_stale_keys = self.is_wheel()
            && wheel.terms(items, *size).is_err()
            && keyless.terms(items, *size).is_ok();
        let is_stale =
            |&at: &usize| rules[at].on && self.spec.check_rule(items, &rules[at].rule).is_err();
        let stale = (0..rules.len()).filter(is_stale).map(ItemLine::Rule);
        stale.chain(has_stale_keys.then_some(ItemLine::Keys)).collect()
    }

    /// Why the rule under the cursor is marked, if it is.
    pub(super) fn why_stale(&self) -> Option<String> {
        let ItemLine::Rule(at) = self.line.filter(|line| self.misfit.lines.contains(line))? else {
            return None;
        };
        let error = self
            .spec
            .check_rule(self.misfit.items.as_ref()?, &self.spec.rules.get(at)?.rule)
            .err()?;
        Some(error.to_string())
    }

    /// Every line that is at fault, although `error` is about only the first.
    pub(super) fn misfit(&self, error: &Error, ctx: &Ctx) -> Misfit {
        let whole = self.read_items(ctx);
        let mut lines = whole.as_ref().map_or(Vec::new(), |items| self.stale_lines(items));
        let is_split = self.spec.shape == Shape::Split;
        if whole.as_ref().is_some_and(|items| is_split && self.spec.groups.of(items.len()).is_err())
        {
            lines.push(ItemLine::Size);
        }
        let blamed = match error.setting() {
            Some(Setting::Values) => ItemLine::Option(ItemOption::Values),
            Some(Setting::Copies) => ItemLine::Option(ItemOption::Copies),
            Some(Setting::ItemColumn | Setting::ValueColumn) => {
                ItemLine::Option(ItemOption::Columns)
            }
            _ if whole.is_some() && self.spec.shape != Shape::Split => ItemLine::Size,
            _ => ItemLine::Items,
        };
        if lines.is_empty() {
            lines.push(if self.lines().contains(&blamed) { blamed } else { ItemLine::Items });
        }
        let items =
            whole.or_else(|| ctx.at_once(|resolver| bare(&self.spec).read_items(resolver)).ok());
        Misfit { lines, items }
    }
}
