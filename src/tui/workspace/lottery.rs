//! The value behind the Lottery pane.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::place::Place;
use crate::lottery::charts::Chart;
use crate::lottery::pattern::Pattern;
use crate::lottery::play::Play;
use crate::query::lottery::{ChartSpec, DrawsSpec, LotterySpec};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LotteryState {
    #[serde(deserialize_with = "with_boxed_as_the_bet")]
    pub(crate) spec: LotterySpec,
    pub(crate) order: Order,
    /// Whether the numbers stand side by side, and not in a table.
    pub(crate) grid: bool,
    /// The History view, which covers the rest while it is open.
    pub(crate) chart: Option<ChartState>,
    pub(crate) place: LotteryPlace,
}

/// A stored spec may have `boxed` beside its bet. That makes a list's straight bet a box. Any other
/// bet was chosen on purpose and stays, and tickets never heeded `boxed`.
fn with_boxed_as_the_bet<'de, D: Deserializer<'de>>(stored: D) -> Result<LotterySpec, D::Error> {
    let mut table = toml::Table::deserialize(stored)?;
    let fault =
        |error: toml::de::Error| D::Error::custom(error.to_string().trim().replace('\n', " "));
    let boxed = table.remove("boxed").map_or(Ok(false), toml::Value::try_into).map_err(fault)?;
    let mut spec: LotterySpec = table.try_into().map_err(fault)?;
    if boxed && spec.tickets.is_none() && spec.bet.play() == Some(Play::Straight) {
        spec.bet = Play::Box.into();
    }
    Ok(spec)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChartState {
    pub(crate) chart: Chart,
    pub(crate) sort: Option<String>,
    pub(crate) order: Order,
}

/// A line of the lottery editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FormLine {
    Drawn,
    Tickets,
    Patterns,
    Listed,
    Position(usize),
    Pool,
    Widen,
    Filter(usize),
    /// The values of that filter, if they are few.
    Toggles(usize),
    AddFilter,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LotteryPlace {
    pub(crate) in_editor: bool,
    /// The editor's cursor.
    pub(crate) line: FormLine,
    pub(crate) column: usize,
    /// The pattern that the grid shows.
    pub(crate) pattern: usize,
    pub(crate) list: Place,
    pub(crate) chart: Place,
}

impl Default for LotteryPlace {
    fn default() -> Self {
        Self {
            in_editor: true,
            line: FormLine::Position(0),
            column: 0,
            pattern: 0,
            list: Place::default(),
            chart: Place::default(),
        }
    }
}

impl LotteryState {
    pub(super) fn of(spec: LotterySpec, order: Order, list: Place) -> Self {
        let place =
            LotteryPlace { in_editor: false, line: FormLine::Patterns, list, ..Default::default() };
        Self { spec, order, place, ..Self::default() }
    }

    pub(super) fn of_chart(
        ChartSpec { draws, chart }: ChartSpec,
        order: Order,
        place: Place,
    ) -> Self {
        let DrawsSpec { history, window, sort } = draws;
        let (digits, history) = (history.digits, Some(history));
        let patterns = vec![Pattern::any(digits)];
        Self {
            spec: LotterySpec { digits, patterns, history, window, ..LotterySpec::default() },
            chart: Some(ChartState { chart, sort, order }),
            place: LotteryPlace { chart: place, ..LotteryPlace::default() },
            ..Self::default()
        }
    }

    pub(crate) fn numbers(&self) -> ListSpec {
        ListSpec { spec: Spec::Lottery(self.spec.clone()), order: self.order }
    }

    /// The list that is shown.
    pub(crate) fn list(&self) -> ListSpec {
        let Some((ChartState { chart, sort, order }, history)) =
            self.chart.clone().zip(self.spec.history.clone())
        else {
            return self.numbers();
        };
        let draws = DrawsSpec { history, window: self.spec.window, sort };
        ListSpec { spec: Spec::Chart(ChartSpec { draws, chart }), order }
    }

    /// Whether the two agree in every choice that can make a file fail. For example, a history can
    /// be too short for a window, and tickets can name a bet that a prize table lacks.
    pub(super) fn reads_alike(&self, other: &Self) -> bool {
        let way =
            |spec: &LotterySpec| (spec.window, spec.prizes.clone(), spec.fireball, spec.digits);
        way(&self.spec) == way(&other.spec)
    }
}
