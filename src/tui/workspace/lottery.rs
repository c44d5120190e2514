//! The value behind the Lottery pane.

use serde::{Deserialize, Serialize};

use super::place::{FormPlace, LineName, Place};
use crate::digits::pattern::Pattern;
use crate::lottery::charts::Chart;
use crate::lottery::{ChartSpec, DrawsSpec, LotterySpec};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LotteryState {
    pub(crate) spec: LotterySpec,
    pub(crate) order: Order,
    /// Whether the numbers stand side by side, and not in a table.
    pub(crate) grid: bool,
    /// The History view, which covers the rest while it is open.
    pub(crate) chart: Option<ChartState>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChartState {
    pub(crate) chart: Chart,
    pub(crate) sort: Option<String>,
    pub(crate) order: Order,
}

/// The editor's line for a position, which is counted from 0.
pub(crate) fn position_line(position: usize) -> LineName {
    LineName::Setting(format!("position-{}", position + 1).into())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LotteryPlace {
    pub(crate) form: FormPlace,
    /// The pattern that the grid shows.
    pub(crate) pattern: usize,
    pub(crate) list: Place,
    pub(crate) chart: Place,
}

impl Default for LotteryPlace {
    fn default() -> Self {
        let (pattern, list, chart) = Default::default();
        Self { form: FormPlace::on("patterns"), pattern, list, chart }
    }
}

impl LotteryState {
    pub(super) fn of_chart(ChartSpec { draws, chart }: ChartSpec, order: Order) -> Self {
        let DrawsSpec { history, window, sort } = draws;
        let (digits, history) = (history.digits, Some(history));
        let patterns = vec![Pattern::any(digits)];
        Self {
            spec: LotterySpec { digits, patterns, history, window, ..LotterySpec::default() },
            chart: Some(ChartState { chart, sort, order }),
            ..Self::default()
        }
    }

    pub(crate) fn numbers(&self) -> ListSpec {
        ListSpec { spec: Spec::Lottery(self.spec.clone()), order: self.order }
    }

    /// The list that is shown.
    pub(crate) fn list(&self) -> ListSpec {
        let (Some(state), Some(history)) = (self.chart.clone(), self.spec.history.clone()) else {
            return self.numbers();
        };
        let draws = DrawsSpec { history, window: self.spec.window, sort: state.sort };
        ListSpec { spec: Spec::Chart(ChartSpec { draws, chart: state.chart }), order: state.order }
    }

    /// Whether the two agree in every choice that can make a file fail. For example, a history can
    /// be too short for a window, and tickets can name a bet that a prize table lacks.
    pub(super) fn reads_alike(&self, other: &Self) -> bool {
        let way =
            |spec: &LotterySpec| (spec.window, spec.prizes.clone(), spec.fireball, spec.digits);
        way(&self.spec) == way(&other.spec)
    }
}
