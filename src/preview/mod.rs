//! A table that is being opened: how it would be read, and the ways that a person can change that.

mod draft;
mod roles;
mod settings;

use itertools::Itertools;

pub(crate) use self::draft::{Draft, Lotto};
pub(crate) use self::roles::{Purpose, Role};
pub(crate) use self::settings::TableSetting;
use crate::dobble::listed::ListedDeck;
use crate::dobble::symbols::Symbols;
use crate::error::{Error, Note, Result, Setting, bail, fault};
use crate::io::show::{counted, first_few};
use crate::lottery::{TicketList, game};
use crate::named::Named;
use crate::read::draws::{Dates, Draws, read_lotto};
use crate::read::input::Contents;
use crate::read::items::{TableColumns, ValueUse};
use crate::read::lists;
use crate::read::lotto::read_tickets;
use crate::read::numbers::NumberList;
use crate::read::{Attempt, FaceColumns, Reading, Schema};
use crate::resolver::Resolver;

/// A draft, and the result of reading the table that way.
pub(crate) struct Preview {
    pub(crate) draft: Draft,
    pub(crate) schema: Schema,
    /// One for each column.
    pub(crate) roles: Vec<Role>,
    /// What would be read, in a line, or why nothing would.
    pub(crate) outcome: Result<String>,
    pub(crate) notes: Vec<Note>,
    /// The names of the document's sheets, and the place of the one that is shown.
    sheets: Vec<String>,
    sheet: usize,
    /// Whether to offer the encoding as a setting, because one was given or the bytes are not
    /// UTF-8.
    has_an_encoding: bool,
    /// Whether there is anything to choose. A plain list has nothing.
    pub(crate) is_worth_showing: bool,
}

impl Preview {
    /// The first look at a file, with the likeliest choices.
    pub(crate) fn first(draft: Draft, resolver: &Resolver) -> Result<Self> {
        // A model has a list on each line, and so no columns to choose among.
        if draft.purposes.contains(&Purpose::Lists) && draft.from.is_a_model(resolver) {
            let lists = Self::of(Draft { purpose: Purpose::Lists, ..draft }, resolver)?;
            return Ok(Self { is_worth_showing: false, ..lists });
        }
        let mut first = Self::of(draft, resolver)?;
        // Name the sheet that was guessed. The person can see which it is, so no note about a guess
        // is needed.
        if first.sheets.len() > 1 {
            first.draft.from.how.sheet = Some(settings::sheet_name(&first.sheets, first.sheet));
            first = Self::of(first.draft, resolver)?;
        }
        let mut draft = first.draft.clone();
        // If the length of the numbers is in doubt, try that of the game on the screen. It picks
        // one of several games in a file, and restores lost zeros.
        match (&first.outcome, draft.game) {
            (Err(error), Some(game)) if error.setting() == Some(Setting::Digits) => {
                draft.hints.digits = Some(game);
                Self::of(draft, resolver)
                    .map(|second| if second.outcome.is_ok() { second } else { first })
            }
            _ => Ok(first),
        }
    }

    /// Reads the table as the draft says. A fault that another choice could cure goes in `outcome`,
    /// and only the others fail this call.
    pub(crate) fn of(mut draft: Draft, resolver: &Resolver) -> Result<Self> {
        let is_unsettled =
            draft.purpose == Purpose::Items && draft.roles.is_none() && draft.columns.is_empty();
        if is_unsettled && draft.from.document(resolver).is_ok() {
            draft.columns = guessed_columns(&draft, resolver)?;
        }
        let mut preview = Self {
            has_an_encoding: draft.from.how.encoding.is_some(),
            draft,
            schema: Schema::default(),
            roles: Vec::new(),
            outcome: Ok(String::new()),
            notes: Vec::new(),
            sheets: Vec::new(),
            sheet: 0,
            is_worth_showing: true,
        };
        let draft = &preview.draft;
        let needs_no_table = || match draft.purpose {
            // A folder of pictures is no table.
            Purpose::Symbols => draft.from.path().is_some_and(|path| path.is_dir()),
            // Items may be any lines at all, even those of broken JSON.
            Purpose::Items => matches!(draft.from.contents(resolver), Ok(Contents::Text(_))),
            _ => false,
        };
        let document = match draft.from.document(resolver) {
            Err(error) if error.setting() == Some(Setting::Encoding) => {
                return Ok(Self { outcome: Err(error), has_an_encoding: true, ..preview });
            }
            Err(_) if needs_no_table() => return Ok(Self { is_worth_showing: false, ..preview }),
            document => document?,
        };
        let is_text = matches!(draft.from.contents(resolver)?, Contents::Text(_));
        let Attempt { outcome, mut schema, notes, sheet, .. } =
            draft.from.attempt(resolver, |reading| describe(draft, reading, is_text))?;
        if let Err(Error::Cancelled) = outcome {
            return Err(Error::Cancelled);
        }
        let shown = &document.sheets()[sheet];
        let is_table = match draft.purpose {
            Purpose::History | Purpose::BallDraws | Purpose::Lists => true,
            Purpose::Numbers => !schema.used.0.is_empty() || Dates::of(shown).is_some(),
            Purpose::Tickets | Purpose::BallTickets => !schema.used.0.is_empty(),
            Purpose::Items => {
                shown.is_a_table()
                    || !draft.columns.is_empty()
                    || notes.len() > shown.text().map_or(0, |text| text.notes.len())
            }
            Purpose::Symbols | Purpose::Deck | Purpose::Primes => shown.is_a_table(),
        };
        let needs_a_choice = outcome.as_ref().is_err_and(|error| error.setting().is_some());
        let guessed_encoding = notes.iter().any(|note| note.setting == Some(Setting::Encoding));
        preview.has_an_encoding |= draft.from.path().is_some() && guessed_encoding;
        preview.sheets = document.names().map(str::to_owned).collect();
        preview.is_worth_showing =
            is_table || preview.sheets.len() > 1 || needs_a_choice || preview.has_an_encoding;
        if schema.rows.is_empty() && preview.is_worth_showing {
            schema.show(&[], shown.top().table().rows());
        }
        let mut roles = draft.roles.clone().unwrap_or_else(|| Role::all_of(&schema, draft.purpose));
        roles.resize(schema.width(), Role::of(draft.purpose)[0]);
        Ok(Self { schema, roles, outcome, notes, sheet, ..preview })
    }
}

fn guessed_columns(draft: &Draft, resolver: &Resolver) -> Result<TableColumns> {
    let guess = |reading: &mut Reading| {
        reading.is_doubtful = reading.sheet.top().upright().len() < 2;
        TableColumns::guess(reading)
    };
    let attempt = draft.from.attempt(resolver, guess)?;
    Ok(attempt.outcome.unwrap_or_default())
}

/// Reads the sheet as the draft says, and tells in a line what it gives.
fn describe(draft: &Draft, reading: &mut Reading, is_text: bool) -> Result<String> {
    let listed = |count: usize, noun: &str, first: &mut dyn Iterator<Item = String>| {
        format!("{}: {}", counted(count, noun), first_few(first, count))
    };
    let has_no_column = draft.roles.is_some()
        && reading.columns.is_none()
        && (draft.columns.is_empty() || draft.columns.is_lines())
        && draft.from.how.faces.is_none_or(|faces| faces == FaceColumns::WholeLines);
    let is_whole_lines = match draft.purpose {
        Purpose::Items => is_text && draft.from.how.sheet.is_none(),
        Purpose::Symbols | Purpose::Numbers | Purpose::Tickets => reading.sheet.plain().is_some(),
        _ => false,
    };
    let with_role = |role| draft.roles.iter().flatten().filter(|&&given| given == role).count();
    let lotto = || draft.lotto.ok_or_else(|| fault!("choose a game with balls first"));
    let outcome = match draft.purpose {
        Purpose::BallTickets => lotto().and_then(|Lotto { drums, usual, .. }| {
            let entries = read_tickets(reading, drums, usual)?;
            Ok(format!("{drums}, {}", listed(entries.len(), "line", &mut entries.iter().map(|it| it.slip.to_string()))))
        }),
        Purpose::BallDraws => lotto().and_then(|Lotto { drums, since, .. }| {
            let draws = read_lotto(reading, &draft.hints, drums, since)?;
            Ok(format!("{drums}, {}", listed(draws.len(), "draw", &mut draws.iter().map(|it| it.slip.to_string()))))
        }),
        Purpose::History => Draws::read(reading, &draft.hints).map(|read| {
            let format = |&(date, number): &(Option<jiff::civil::Date>, usize)| {
                date.iter().map(ToString::to_string).chain([read.digits.format(number)]).join(" ")
            };
            format!("{}: {}", read.size(), first_few(read.draws.iter().map(format), read.draws.len()))
        }),
        Purpose::Numbers => NumberList::read(reading, game(draft.hints.digits)).and_then(|list| {
            if list.too_long > list.patterns.len() {
                bail!(Digits => "the numbers differ in length, and most have over {} digits: give their length", list.digits);
            }
            Ok(listed(list.patterns.len(), "different number", &mut list.patterns.iter().map(ToString::to_string)))
        }),
        Purpose::Tickets => TicketList::read(reading, game(draft.hints.digits)).map(|list| {
            listed(list.tickets.len(), "ticket", &mut list.tickets.iter().map(|one| one.to_text(list.digits)))
        }),
        Purpose::Items if draft.columns.is_lines() && is_whole_lines => {
            Ok("Each whole line is an item. To take one column, give it the role item.".to_owned())
        }
        Purpose::Items => draft.columns.read(reading, ValueUse::Shown).map(|listing| {
            let value = |at: usize| listing.values.as_ref().map(|values| format!(" ({})", values[at]));
            let mut items = listing.names.iter().enumerate().map(|(at, name)| name.to_owned() + &value(at).unwrap_or_default());
            listed(listing.copies.iter().copied().reduce(usize::saturating_add).unwrap_or(listing.names.len()), "item", &mut items)
        }),
        Purpose::Lists => lists::read(reading).map(|listing| {
            listed(listing.lists.len(), "list", &mut listing.lists.iter().map(|(name, count)| format!("{name} ({count})")))
        }),
        Purpose::Symbols => Symbols::read(reading, &draft.from).map(|symbols| {
            let count = symbols.count().unwrap_or(0);
            let hint = if with_role(Role::Symbol) == 2 { "To pair two columns, give one the role second face. " } else { "" };
            hint.to_owned() + &listed(count, "symbol", &mut (0..count).map(|at| symbols.name(at).into_owned()))
        }),
        Purpose::Deck | Purpose::Primes => ListedDeck::read(reading, draft.purpose == Purpose::Primes).map(|deck| {
            let first = deck.cards[0].1.iter().take(20).map(|&symbol| &deck.names[symbol]).join(", ");
            format!("{}, the first with {first}", counted(deck.cards.len(), "card"))
        }),
    };
    let roles = draft.roles.iter().flatten();
    let single = roles.filter(|role| matches!(role, Role::Value | Role::Copies | Role::SecondFace));
    if let Some(role) = single.map(|role| role.name()).duplicates().next() {
        bail!(Columns => "two columns have the role {role}: leave one out");
    }
    if with_role(Role::SecondFace) == 1 && with_role(Role::Symbol) != 1 {
        bail!(Columns => "a second face goes with one column of symbols: give exactly one that role");
    } else if has_no_column && !is_whole_lines {
        bail!(Columns => "every column is left out: give one the role {}", Role::of(draft.purpose)[1].name());
    }
    outcome
}
