//! The choices that make a question about a lotto game.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::chart::BallChart;
use super::check::Check;
use super::game::{Game, GameSource, Jackpot};
use super::list::TicketList;
use crate::error::{Note, Result, bail, fault};
use crate::io::show::counted;
use crate::items::ItemRule;
use crate::lottery::read_once;
use crate::lottery::window::Window;
use crate::named::named_enum;
use crate::read::draws::{DateColumns, DateOrder, Hints, LottoDraw, read_lotto};
use crate::read::input::Input;
use crate::read::lotto::{Entry, Slip, Written, read_tickets};
use crate::resolver::{Cost, Resolver};

named_enum! {
    pub(crate) enum LottoView as "view" {
        Tickets = "tickets": "The tickets, or those that win on a draw",
        Odds = "odds": "Each prize with its chance",
        Chart = "history": "How often each ball has fallen, beside what chance gives",
        Draws = "draws": "The past draws, as they were read",
        Summary = "summary": "The cost of the tickets, and what they won",
    }
}

impl LottoView {
    /// Whether it shows a history by itself.
    pub(crate) fn is_of_draws(self) -> bool {
        matches!(self, Self::Chart | Self::Draws)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LottoHistory {
    pub(crate) from: Input,
    pub(crate) dates: Option<DateOrder>,
    pub(crate) date_columns: Option<DateColumns>,
}

impl LottoHistory {
    pub(crate) fn new(from: Input, Hints { dates, date_columns, .. }: Hints) -> Self {
        Self { from, dates, date_columns }
    }

    pub(crate) fn hints(&self) -> Hints {
        Hints { digits: None, dates: self.dates, date_columns: self.date_columns.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LottoSpec {
    pub(crate) game: GameSource,
    pub(crate) view: LottoView,
    /// The numbers on the play slip, as in `3 17 + 9`.
    pub(crate) picks: String,
    /// They are about the main balls.
    pub(crate) rules: Vec<ItemRule>,
    /// They take the place of the main picks and the rules.
    pub(crate) tickets: Option<Input>,
    /// A draw to check the tickets against. It takes the place of the history in that.
    pub(crate) drawn: Option<String>,
    pub(crate) history: Option<LottoHistory>,
    pub(crate) window: Window,
    pub(crate) jackpot: Option<Jackpot>,
    /// The name of a column of the chart.
    pub(crate) sort: Option<String>,
}

impl LottoSpec {
    /// With nothing else chosen.
    pub(crate) fn of(game: GameSource) -> Self {
        Self { game, ..Self::default() }
    }

    /// The same spec without the choices that have no effect in its view.
    pub(crate) fn in_force(&self) -> Self {
        let mut spec = Self { view: self.view, ..Self::of(self.game.clone()) };
        let Self { picks, rules, tickets, drawn, history, window, jackpot, sort, .. } =
            self.clone();
        match self.view {
            LottoView::Odds => spec.jackpot = jackpot,
            LottoView::Chart => (spec.history, spec.window, spec.sort) = (history, window, sort),
            LottoView::Draws => (spec.history, spec.window) = (history, window),
            LottoView::Tickets | LottoView::Summary => {
                spec.rules =
                    rules.into_iter().filter(|rule| rule.on && tickets.is_none()).collect();
                spec.history = history.filter(|_| drawn.is_none());
                spec.window = if spec.history.is_some() { window } else { Window::default() };
                (spec.picks, spec.tickets, spec.drawn) = (picks, tickets, drawn);
            }
        }
        spec
    }

    pub(crate) fn picked(&self, game: &Game) -> Result<Slip> {
        Written::picks(&self.picks, game.drums).map_err(|error| fault!("in your numbers, {error}"))
    }

    pub(crate) fn draw(&self, game: &Game) -> Result<Option<Slip>> {
        let draw = self.drawn.as_ref().map(|text| Written::draw(text, game.drums));
        draw.transpose().map_err(|error| fault!("in the draw, {error}"))
    }

    /// Whether its rows are particular tickets, and not a list of those that could be played.
    pub(crate) fn is_a_check(&self) -> bool {
        self.tickets.is_some() || self.drawn.is_some() || self.history.is_some()
    }

    pub(crate) fn list(&self, resolver: &Resolver) -> Result<TicketList> {
        let game = self.game.read(resolver)?;
        TicketList::new(game.clone(), self.picked(&game)?, &self.rules, resolver)
    }

    fn entries(&self, game: &Game, resolver: &Resolver) -> Result<Arc<Vec<Entry>>> {
        let (picks, drums) = (self.picked(game)?, game.drums);
        let times = Written::times_in(&self.picks);
        let Some(from) = &self.tickets else {
            if game.tickets_in(picks) == 0 || self.rules.iter().any(|rule| rule.on) {
                bail!(
                    "a draw is checked against a file of tickets, or against the numbers of a whole ticket with no rules: give one of those"
                );
            }
            game.refuse_multiplier(times, "your ticket")?;
            return Ok(Arc::new(vec![Entry { line: 1, slip: picks, times, ..Entry::default() }]));
        };
        if picks.main.len() > 0 || times.is_some() {
            bail!(
                "beside a file of tickets, numbers can only give the extra balls that it lacks, as in + 9: leave out the others"
            );
        }
        let entries = read_once(from, (from.clone(), drums, picks.extra), resolver, |reading| {
            read_tickets(reading, drums, picks.extra)
        })?;
        for Entry { line, times, .. } in entries.iter() {
            let refused = game.refuse_multiplier(*times, format_args!("line {line}"));
            refused.map_err(|error| from.blame(error))?;
        }
        Ok(entries)
    }

    /// The history's draws within the window, the oldest first.
    pub(crate) fn draws(&self, game: &Game, resolver: &Resolver) -> Result<Arc<Vec<LottoDraw>>> {
        let Some(history @ LottoHistory { from, .. }) = &self.history else {
            return Ok(Arc::default());
        };
        let (drums, since) = (game.drums, game.since.map(|it| it.0));
        let all = read_once(from, (history.clone(), drums, since), resolver, |reading| {
            read_lotto(reading, &history.hints(), drums, since)
        })?;
        if self.window.is_whole() {
            return Ok(all);
        }
        let (first, kept) = self
            .window
            .start(all.len(), all.iter().map(|draw| draw.date).enumerate())
            .map_err(|error| from.blame(error))?;
        let assumed = all[0]
            .date
            .is_none()
            .then(|| "it has no dates, so its last row is taken for the latest draw".to_owned());
        resolver.note(from.own([kept].into_iter().chain(assumed).map(Note::from).collect()));
        Ok(Arc::new(all[first..].to_vec()))
    }

    pub(crate) fn check(&self, resolver: &Resolver) -> Result<Arc<Check>> {
        let game = self.game.read(resolver)?;
        let draw =
            self.draw(&game)?.map(|slip| Arc::new(vec![LottoDraw { line: 1, date: None, slip }]));
        let entries = self.entries(&game, resolver)?;
        let draws = draw.map_or_else(|| self.draws(&game, resolver), Ok)?;
        let cost = Cost::Long.moment_or(entries.len() * (draws.len() + 1000) <= 1_000_000);
        let key = Self { view: LottoView::Tickets, ..self.clone() }.in_force();
        let check = resolver.cached(key, cost, || {
            Check::new(game.clone(), entries.clone(), draws, resolver.progress)
        })?;
        let lacking = entries.iter().filter(|entry| entry.times.is_none()).count();
        if lacking > 0 && game.multipliers.len() > 1 && !check.draws.is_empty() {
            let (lines, least) = (counted(lacking, "line"), game.multiplier_range().0);
            resolver.note([format!("no multiplier is on {lines}, so {least} is counted: write each ticket's own after it, as in x3")]);
        }
        Ok(check)
    }

    pub(crate) fn chart(&self, resolver: &Resolver) -> Result<BallChart> {
        let game = self.game.read(resolver)?;
        let draws = self.draws(&game, resolver)?;
        resolver.afford(Cost::Long.moment_or(draws.len() <= 20_000))?;
        Ok(BallChart::of(game.drums, &draws))
    }

    pub(crate) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let game = if let GameSource::File(from) = &mut self.game { Some(from) } else { None };
        let files = game
            .into_iter()
            .chain(&mut self.tickets)
            .chain(self.history.as_mut().map(|it| &mut it.from));
        files.filter_map(Input::path_mut).collect()
    }
}
