//! The money of a list: what it costs, what it returns, and what it won.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::bet::{Bet, BetName};
use super::files::{ListedSpec, PrizeSource};
use super::history::History;
use super::money::{Quote, Ticket, Wager};
use super::prizes::Prizes;
use super::selection::{Selection, read_lists};
use super::spec::LotterySpec;
use super::written::WrittenTicket;
use crate::digits::Digits;
use crate::error::{Note, Result, Setting, bail, fault};
use crate::io::show::counted;
use crate::named::{Named, column_named};
use crate::resolver::{Cost, Resolver};

/// A winning ticket, with its prize if that is known.
type Winner = (Ticket, Option<Decimal>);

pub(crate) struct Account {
    /// None for tickets that have bets of their own.
    pub(crate) selection: Option<Arc<Selection>>,
    pub(crate) tickets: Vec<Ticket>,
    /// How many different numbers and patterns the list file gave.
    pub(crate) listed: usize,
    pub(crate) prizes: Arc<Prizes>,
    pub(crate) bet: Arc<Bet>,
    pub(crate) quote: Quote,
    /// The chosen bet and those that it is compared with.
    pub(crate) compared: Vec<(BetName, Quote)>,
    pub(crate) past: Option<PastWinnings>,
    /// The tickets that win, if there is a draw to check.
    pub(crate) winners: Option<Vec<Winner>>,
    /// Caveats about the prize table.
    pub(crate) notes: Vec<Note>,
}

/// The same tickets on every draw of a history.
pub(crate) struct PastWinnings {
    pub(crate) history: Arc<History>,
    pub(crate) cost: Decimal,
    /// What they would have won, or why that is not known.
    pub(crate) paid: Result<Decimal, &'static str>,
    /// Whether the numbers were chosen by looking at past draws.
    pub(crate) is_hindsight: bool,
    /// Caveats about these figures.
    pub(crate) notes: Vec<Note>,
}

fn about_prizes(text: &str) -> Note {
    Note { setting: Some(Setting::Prizes), ..text.to_owned().into() }
}

impl Account {
    /// Selects the numbers and prices them. Every fault is found before the selecting, which may be
    /// slow.
    pub(crate) fn of(spec: &LotterySpec, resolver: &Resolver) -> Result<Self> {
        let (digits, selects) = (spec.digits, spec.tickets.is_none());
        if selects {
            spec.check_typed()?;
        }
        spec.sort.iter().try_for_each(|name| column_named(&spec.sortable(), name).map(drop))?;
        if let Some(drawn) = spec.drawn.as_ref().filter(|drawn| drawn.digits != digits) {
            bail!(
                "the draw {drawn} is not of {digits} digits, as the tickets are: give a {digits}-digit draw"
            );
        }
        let lists = if selects { read_lists(spec, resolver)? } else { Vec::new() };
        if selects && spec.drawn.is_some() {
            spec.list.iter().try_for_each(|list| list.refuse_own_bets(resolver))?;
        }
        let history = spec.own_history().map(|file| file.read(spec.window, resolver));
        let history = history.transpose()?;
        let lists_draws = lists.iter().any(|list| list.1.were_drawn);
        if !spec.in_force().window.is_whole() && history.is_none() && !lists_draws {
            let text = "no list here has past draws, so the limit on draws was not used";
            resolver.note([text.to_owned()]);
        }
        let prizes = PrizeSource::read(spec.prizes.as_ref(), resolver)?;
        let bet = Arc::new(prizes.bet(digits, &spec.bet)?);
        let model =
            Ticket { number: 0, bet: bet.clone(), stake: spec.stake, fireball: spec.fireball };
        let tickets = match &spec.tickets {
            Some(file) => own_tickets(file, spec, &model, &prizes, resolver)?,
            None => refuse_fireball(&model, spec, &prizes).map(|()| Vec::new())?,
        };
        let has_fireball = spec.fireball || tickets.iter().any(|ticket| ticket.fireball);
        let tiers = prizes.tiers(digits);
        let result = spec.drawn.as_ref().map(|drawn| drawn.result(has_fireball, tiers, resolver));
        let result = result.transpose()?;

        let select = || Selection::of(spec, &lists, bet.unit(), history.as_deref(), resolver);
        let cost = Cost::Long.moment_or(digits.space() * (spec.filters.len() + 4) <= 1_000_000);
        let key = (spec.selection_key(), spec.filters_by_history().then_some(bet.unit()));
        let selection = selects.then(|| resolver.cached(key, cost, select)).transpose()?;
        let visits_all = !selects || bet.unit().is_pair() || has_fireball || result.is_some();
        let steps = tickets.len() * 50 + if visits_all { digits.space() } else { 0 };
        resolver.afford(Cost::Long.moment_or(steps <= 100_000))?;
        let wager = match &selection {
            Some(selection) => Wager::on(selection, &model),
            None => Wager::of_tickets(digits, &tickets),
        };
        let quote = wager.quote();
        let compare = |other: Bet| match selection.as_ref()? {
            _ if other.name == bet.name => Some((other.name, quote.clone())),
            _ if other.unit().is_pair() => None,
            selection => {
                let fireball = spec.fireball && other.takes_fireball();
                let model = Ticket { bet: Arc::new(other), fireball, ..model.clone() };
                Some((model.bet.name.clone(), Wager::on(selection, &model).quote()))
            }
        };
        let offered = prizes.bets(digits).into_iter().chain([Bet::clone(&bet)]);
        let compared = offered.unique_by(|bet| bet.name.clone()).filter_map(compare).collect();
        let is_hindsight = lists_draws || (selects && spec.filters_by_history());
        let past =
            history.map(|history| PastWinnings::of(&wager, &quote, history, tiers, is_hindsight));
        let winners = result.map(|result| wager.winners(&result));

        if let Some(selection) = &selection
            && spec.list.is_some()
            && winners.is_some()
            && let removed @ 1.. =
                selection.removed_by_pool + selection.removed.iter().sum::<usize>()
        {
            let numbers = counted(removed, "number");
            resolver.note([format!("did not check {numbers} that the filters removed")]);
        }

        let mut notes = Vec::new();
        if selects && bet.name != spec.bet {
            notes.push(format!("in this prize table the {} bet is {}", spec.bet, bet.name).into());
        }
        if quote.expected_return.is_none() {
            let text = "the prize table has no prize for this bet and this number of digits, so there is no return: choose a table";
            notes.push(about_prizes(text));
        }
        notes.extend(match spec.prizes {
            None => Some(about_prizes("prizes differ by lottery: give your own")),
            Some(PrizeSource::Shipped(_)) => Some(about_prizes(
                "prizes change: check them with the lottery, and if they differ give your own",
            )),
            Some(PrizeSource::File(_)) => None,
        });
        let listed = spec.list.as_ref().and(lists.first()).map_or(0, |list| list.1.patterns.len());
        Ok(Self { selection, tickets, listed, prizes, bet, quote, compared, past, winners, notes })
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.past.as_ref().map(|past| &*past.history)
    }

    /// What the draw that is checked pays, if that is known.
    pub(crate) fn paid(&self) -> Option<Decimal> {
        let prizes = self.winners.as_ref()?.iter().map(|winner| winner.1);
        prizes.sum::<Option<Decimal>>().map(|paid| paid.normalize())
    }
}

impl PastWinnings {
    fn of(
        wager: &Wager,
        quote: &Quote,
        history: Arc<History>,
        tiers: &[usize],
        is_hindsight: bool,
    ) -> Self {
        let hindsight = "the list was chosen by looking at past draws, so what it paid on them says nothing of the next";
        let mut notes = Vec::from_iter(is_hindsight.then(|| hindsight.to_owned().into()));
        let unknown = |why| format!("what the history would have paid is not known, since {why}");
        let paid = if history.has_tiers() && tiers.len() == 1 {
            let why = "the table has no 4D tiers";
            let cure = ": choose a table with 4D tiers, such as singapore-4d,";
            notes.push(about_prizes(&(unknown(why) + cure)));
            Err(why)
        } else if quote.expected_return.is_none() {
            Err("the table has no prize")
        } else if quote.has_fireball && history.fireballs() == 0 {
            let why = "the history has no Fireballs";
            notes.push(unknown(why).into());
            Err(why)
        } else {
            Ok(wager.paid(&history))
        };
        if tiers.len() > 1 && !history.has_tiers() {
            let text = "the history has one number a draw, so only first prizes count";
            notes.push(text.to_owned().into());
        }
        let without = history.draws().saturating_sub(history.fireballs());
        let without = if quote.has_fireball && paid.is_ok() { without } else { 0 };
        notes.extend((without > 0).then(|| {
            format!(
                "the Fireball is neither charged nor paid in {} with none",
                counted(without, "draw")
            )
            .into()
        }));
        let unplayed = wager.fireball_cost() * Decimal::from(without);
        let cost = (quote.cost * Decimal::from(history.draws()) - unplayed).normalize();
        Self { history, cost, paid, is_hindsight, notes }
    }
}

fn refuse_fireball(ticket: &Ticket, spec: &LotterySpec, prizes: &Prizes) -> Result<()> {
    if !ticket.fireball || ticket.bet.takes_fireball() {
        return Ok(());
    }
    let (name, digits) = (&ticket.bet.name, spec.digits);
    match prizes.has_fireball(digits) {
        true => bail!("the prize table has no Fireball for {name}: play that bet without one"),
        false if digits == Digits::THREE => {
            bail!(Prizes => "the prize table has no Fireball: choose a table with one, such as texas,")
        }
        false => {
            bail!(Prizes => "the prize table has no Fireball for {digits} digits: write one that has, and give it")
        }
    }
}

/// Reads a person's own tickets. `model` gives the bet, stake and Fireball where a ticket has none.
fn own_tickets(
    file: &ListedSpec,
    spec: &LotterySpec,
    model: &Ticket,
    prizes: &Prizes,
    resolver: &Resolver,
) -> Result<Vec<Ticket>> {
    let (list, digits) = (file.read_tickets(resolver)?, spec.digits);
    if list.digits != digits {
        let found = list.digits;
        return Err(file.from.blame(
            fault!(Digits => "its tickets have {found} digits, not {digits}: give their length"),
        ));
    }
    resolver.afford(Cost::Short.moment_or(list.tickets.len() <= 10_000))?;
    let mut bets = HashMap::from([(spec.bet.clone(), model.bet.clone())]);
    let has_fireball = prizes.has_fireball(digits);
    let mut ticket = |written: &WrittenTicket| {
        let name = written.bet.clone().or(written.pair.map(Into::into)).unwrap_or(spec.bet.clone());
        if !bets.contains_key(&name) {
            bets.insert(name.clone(), Arc::new(prizes.bet(digits, &name)?));
        }
        let (bet, stake) = (bets[&name].clone(), written.stake.unwrap_or(model.stake));
        if let Some(pair) = written.pair.filter(|&pair| pair != bet.unit()) {
            let (number, pair) = (pair.format(digits, written.number), pair.name());
            bail!("{number} is a {pair}, and cannot be played {name}: give all its digits");
        }
        // A Fireball for all tickets skips the bets that cannot have one.
        let fireball =
            written.fireball || (model.fireball && (bet.takes_fireball() || !has_fireball));
        let ticket = Ticket { number: written.number, bet, stake, fireball };
        refuse_fireball(&ticket, spec, prizes).map(|()| ticket)
    };
    let on_its_line =
        |written: &WrittenTicket| ticket(written).map_err(|error| error.on_line(written.line));
    list.tickets.iter().map(on_its_line).try_collect().map_err(|error| file.from.blame(error))
}
