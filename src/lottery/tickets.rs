//! Reads tickets that each have their own bet and stake: `123 box`, or `456 straight $2`.

use itertools::Itertools;

use super::amount::Stake;
use super::bet::BetName;
use super::number::{DigitSet, Digits};
use super::pattern::{Slot, parse_slots};
use super::play::Play;
use crate::error::{Result, bail, fault};
use crate::io::format::is_digits;
use crate::io::show::{Skipped, counted, quoted};
use crate::io::text::{Text, plain_text};
use crate::table::header::Words;
use crate::table::{
    ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, Sheet, WIDEST, data_lines, labels,
};

const MOST_TICKETS: usize = 100_000;
/// A header stands within so many rows of the top.
const TOP: usize = 10;
const NUMBERS: &str = "number ticket pick";
const DETAILS: &str = "bet type play stake wager cost amount fireball $";
/// What players call each of the usual bets, with a dash for a space or a slash.
const SPELLINGS: [(&str, &str); 5] = [
    ("straight", "s st str exact exact-order"),
    ("box", "b bx boxed any any-order"),
    ("straight-box", "sb s-b str-box exact-any"),
    ("front-pair", "fp front"),
    ("back-pair", "bp back"),
];

/// A ticket as it was written. What it leaves unsaid is as for any other list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WrittenTicket {
    pub(crate) line: usize,
    pub(crate) number: usize,
    pub(crate) bet: Option<BetName>,
    pub(crate) stake: Option<Stake>,
    pub(crate) fireball: bool,
    /// The pair that its wildcards leave, as in `12x`.
    pub(crate) pair: Option<Play>,
}

impl WrittenTicket {
    pub(crate) fn spelled(&self, digits: Digits) -> String {
        let parts = [
            Some(self.pair.unwrap_or_default().spell(digits, self.number)),
            self.bet.as_ref().map(BetName::to_string),
            self.stake.map(|stake| format!("${stake}")),
            self.fireball.then(|| "fb".into()),
        ];
        parts.into_iter().flatten().join(" ")
    }
}

#[derive(Debug)]
pub(crate) struct TicketList {
    pub(crate) digits: Digits,
    pub(crate) tickets: Vec<WrittenTicket>,
}

/// A ticket whose number has not been checked against the game's length.
type Unchecked = (Vec<Slot>, WrittenTicket);

/// Whether most of its first numbers have a bet or a stake after them.
pub(crate) fn are_tickets(sheet: &Sheet) -> bool {
    let start = sheet.start();
    let mut reading = Reading::new(start.as_ref().unwrap_or(sheet), None);
    lines(&mut reading).is_ok_and(|text| are_ticket_lines(text.body()))
}

pub(crate) fn are_ticket_lines(text: &str) -> bool {
    let lines = text.lines().take(SAMPLE).filter(|line| starts_a_ticket(line));
    let (mut all, mut with_bets) = (0, 0);
    for line in lines.map(|line| &line[..line.floor_char_boundary(1000)]) {
        let is_known = |name: &BetName| {
            name.is_usual() || Words::of(&name.to_string()).has_only("big small ibet")
        };
        let has_a_bet = |(_, ticket): &Unchecked| match &ticket.bet {
            Some(name) => is_known(name),
            None => ticket.stake.is_some() && line.contains('$'),
        };
        let tickets = on_line(0, line).unwrap_or_default();
        (all, with_bets) = (all + 1, with_bets + usize::from(tickets.iter().any(has_a_bet)));
    }
    with_bets > 0 && with_bets * 3 >= all
}

impl TicketList {
    /// Lost zeros are restored only if `known` gives the length.
    pub(crate) fn read(reading: &mut Reading, known: Option<Digits>) -> Result<Self> {
        let text = lines(reading)?;
        let (span, notes) = data_lines(&text, |_, line| starts_a_ticket(line));
        let (mut written, mut headings) = (Vec::new(), Skipped::default());
        for (line, text) in text.lines().filter(|line| span.contains(&line.0)) {
            match starts_a_ticket(text) {
                true => written
                    .extend(on_line(line, text).map_err(|error| fault!("line {line}: {error}"))?),
                false => headings.add(line, text),
            }
            if written.len() > MOST_TICKETS {
                bail!("it has more than the limit of 100,000 tickets: give fewer");
            }
        }
        reading.note(notes.into_iter().chain(headings.note("line", "with no ticket at the start")));
        let digits = known.map_or_else(|| length_of(&written), Ok)?;
        // Beside `007`, a short number is another game's.
        let pads =
            known.is_some() && written.iter().all(|(slots, _)| digit_of(slots[0]) != Some(0));
        let (mut tickets, mut others, mut restored) = (Vec::new(), Skipped::default(), 0);
        for (mut slots, ticket) in written {
            let missing = digits.get().saturating_sub(slots.len());
            match named_pair(&slots, &ticket) {
                Some(Play::FrontPair) => slots.resize(digits.get(), Slot::ANY),
                Some(_) => _ = slots.splice(..0, vec![Slot::ANY; missing]),
                None if pads && missing > 0 && !slots.contains(&Slot::ANY) => {
                    slots.splice(..0, vec![Slot::Set(DigitSet::only(0)); missing]);
                    restored += 1;
                }
                None => {}
            }
            match slots.len() == digits.get() {
                true => tickets.push(numbered(&slots, ticket)?),
                false => others.add(ticket.line, &slots.iter().join("")),
            }
        }
        let others = others.note("ticket", &format!("that cannot have {digits} digits"));
        if tickets.is_empty() {
            let why = others.unwrap_or("write one a line, as in 123 box $2".into());
            bail!("there is no {digits}-digit ticket: {why}");
        }
        let restored = (restored > 0)
            .then(|| format!("restored the leading zeros of {}", counted(restored, "ticket")));
        reading.note(restored.into_iter().chain(others));
        Ok(Self { digits, tickets })
    }
}

/// The bet of `12 front-pair`, whose two digits suit a game of any length.
fn named_pair(slots: &[Slot], ticket: &WrittenTicket) -> Option<Play> {
    let play = ticket.bet.as_ref()?.play()?;
    (slots.len() == 2 && matches!(play, Play::FrontPair | Play::BackPair)).then_some(play)
}

fn length_of(written: &[Unchecked]) -> Result<Digits> {
    let whole = written.iter().filter(|(slots, ticket)| named_pair(slots, ticket).is_none());
    let place = |(slots, ticket): &Unchecked| {
        format!("{} (line {})", quoted(&slots.iter().join("")), ticket.line)
    };
    match whole.unique_by(|one| one.0.len()).take(2).collect_vec()[..] {
        [] => Ok(Digits::THREE),
        [one] if one.0.len() == 1 => {
            bail!(Digits => "{} has one digit: give the length", place(one))
        }
        [one] => Digits::new(one.0.len()).map_err(|error| fault!("{}: {error}", place(one))),
        [one, other, ..] => bail!(
            Digits => "{} and {} differ in length: say which game to check", place(one), place(other)
        ),
    }
}

fn digit_of(slot: Slot) -> Option<usize> {
    slot.digits().digits().exactly_one().ok()
}

fn numbered(slots: &[Slot], ticket: WrittenTicket) -> Result<WrittenTicket> {
    let known = slots.iter().positions(|&slot| digit_of(slot).is_some()).collect_vec();
    let pair = match known[..] {
        _ if known.len() == slots.len() => None,
        [0, 1] => Some(Play::FrontPair),
        [first, _] if first + 2 == slots.len() => Some(Play::BackPair),
        _ => bail!(
            "line {}: {} is neither one number nor a pair such as 12x: write each of its tickets",
            ticket.line,
            slots.iter().join("")
        ),
    };
    let number = slots.iter().fold(0, |number, &slot| number * 10 + digit_of(slot).unwrap_or(0));
    Ok(WrittenTicket { number, pair, ..ticket })
}

/// A line for each row. Under a header, only the columns that say something of a ticket count.
fn lines(reading: &mut Reading) -> Result<Text> {
    let (sheet, start) = (reading.sheet, reading.sheet.start());
    let is_header = |row: &Row| {
        let names = || row.filled().take(WIDEST).map(Words::of);
        names().any(|name| name.has_only(NUMBERS))
            && (row.is_marked_header() || names().count() > 1)
    };
    let has_header =
        start.as_ref().unwrap_or(sheet).table().rows().take(TOP).any(|row| is_header(&row));
    if let Some(text) = sheet.plain().filter(|_| !has_header && reading.columns.is_none()) {
        let unlabelled = labels::counting_up(text);
        reading.note(unlabelled.as_ref().map(|_| "left out the label before each line".to_owned()));
        return Ok(unlabelled.map_or_else(|| Text::of_lines(text.lines()), |found| found.text));
    }
    let table = sheet.upright();
    let frame = Frame::under(&table, table.rows().take(TOP).find(is_header));
    reading.frame(&frame)?;
    let is_number = |at: &usize| Words::of(frame.name(*at)).has_only(NUMBERS);
    let is_used =
        |at: &usize| !has_header || is_number(at) || Words::of(frame.name(*at)).has(DETAILS);
    let used = reading.columns.cloned();
    let used = used
        .unwrap_or_else(|| ColumnList::each(frame.filled_columns().into_iter().filter(is_used)));
    reading.schema.used = used.clone();
    reading.account_for(&frame, LeftOut::default());
    let groups = used.0.iter().map(|group| {
        let is_detail = has_header && !is_number(&group.first()) && group.0.len() == 1;
        (is_detail, Words::of(frame.name(group.first())).has("fireball"), group)
    });
    let groups = groups.sorted_by_key(|group| group.0).collect_vec();
    let spell = |row: Row| {
        let mut cells = groups.iter().map(|&(is_detail, is_fireball, group)| {
            match group.0.iter().map(|&at| row.get(at)).join("") {
                cell if is_fireball && Words::of(&cell).has_only("no n false 0") => String::new(),
                cell if is_fireball && !cell.is_empty() => "fireball".to_owned(),
                cell if is_detail && is_digits(&cell) => format!("${cell}"),
                cell => cell,
            }
        });
        (row.line, cells.join(" "))
    };
    Ok(Text::of_lines(frame.body().map(spell)))
}

/// `123box` is two words, and `1 2 3` one.
fn words(line: &str) -> Vec<String> {
    let line = plain_text(line).to_lowercase().replace("$ ", "$");
    let all = line.split(|c: char| c.is_whitespace() || ",;|@\"'()".contains(c));
    let all = all.map(|word| word.trim_matches(['-', '–', ':'])).filter(|word| !word.is_empty());
    let mut words = Vec::new();
    for word in all.map(|word| word.trim_end_matches('.')) {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_joined =
            rest.len() + 2 <= word.len() && usual_bet(&rest.replace('/', "-")).is_some();
        let cut = if is_joined { word.len() - rest.len() } else { word.len() };
        words.extend(
            [&word[..cut], &word[cut..]]
                .into_iter()
                .filter(|part| !part.is_empty())
                .map(str::to_owned),
        );
    }
    let lone = words.iter().take_while(|word| word.len() == 1 && is_digits(word)).count();
    if lone > 1 {
        let number = words[..lone].concat();
        words.splice(..lone, [number]);
    }
    words
}

fn usual_bet(words: &str) -> Option<&'static str> {
    let is_meant =
        |(name, others): &&(&str, &str)| *name == words || others.split(' ').contains(&words);
    SPELLINGS.iter().find(is_meant).map(|found| found.0)
}

/// Digits, with `x` for those that a pair leaves open.
fn number_in(word: &str) -> Option<Vec<Slot>> {
    let is_plain = word.contains(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || "x*?-–".contains(c));
    is_plain.then(|| parse_slots(word).ok())?
}

fn starts_a_ticket(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(100)];
    words(start).first().is_some_and(|word| number_in(word).is_some())
}

/// `$2`, `0.50` or `50c`.
fn stake_in(word: &str) -> Option<Result<Stake>> {
    match word.strip_suffix(['c', '¢']).and_then(|cents| cents.parse::<u8>().ok()) {
        Some(cents) => Some(format!("{}.{:02}", cents / 100, cents % 100).parse()),
        None if word.starts_with(char::is_alphabetic) => None,
        None => Some(word.trim_end_matches('$').parse()),
    }
}

/// The bet and the stake after some numbers are those of them all.
fn on_line(line: usize, text: &str) -> Result<Vec<Unchecked>> {
    let words = words(text);
    let (mut tickets, mut rest) = (Vec::new(), &words[..]);
    while let Some(first) = rest.first().and_then(|word| number_in(word)) {
        // A short number is a stake, as in `123 box 2`.
        let is_number =
            |word: &String| number_in(word).is_some_and(|slots| slots.len() >= first.len().min(3));
        let (numbers, after) =
            rest.split_at(rest.iter().take_while(|word| is_number(word)).count());
        let (details, after) =
            after.split_at(after.iter().take_while(|word| !is_number(word)).count());
        let has_stake = details.iter().any(|word| stake_in(word).is_some());
        let unclear = match (after, details) {
            ([last], _) if tickets.is_empty() && !has_stake => Some(last),
            (_, [short, ..]) if numbers.len() > 1 && is_digits(short) => Some(short),
            _ => None,
        };
        if let Some(word) = unclear {
            bail!(
                "{word} could be a stake or a ticket: write ${word}, or give it a line of its own"
            );
        }
        let ticket = detailed(WrittenTicket { line, ..WrittenTicket::default() }, details)?;
        tickets.extend(numbers.iter().filter_map(|word| Some((number_in(word)?, ticket.clone()))));
        rest = after;
    }
    Ok(tickets)
}

fn detailed(mut ticket: WrittenTicket, words: &[String]) -> Result<WrittenTicket> {
    let mut name = Vec::new();
    for word in words {
        match stake_in(word).transpose()? {
            Some(_) if ticket.stake.is_some() => bail!("it has two stakes: keep one"),
            Some(stake) => ticket.stake = Some(stake),
            None if ["fireball", "fb"].contains(&&**word) => ticket.fireball = true,
            None => name.push(word.replace(['/', '_'], "-")),
        }
    }
    let name = name.join("-");
    ticket.bet =
        (!name.is_empty()).then(|| usual_bet(&name).unwrap_or(&name).parse()).transpose()?;
    Ok(ticket)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::tests::read_text;

    fn read(text: &str, digits: Option<usize>) -> Result<String> {
        let digits = digits.map(|digits| Digits::new(digits).unwrap());
        let list = read_text(text, None, |reading| TicketList::read(reading, digits))?.0;
        Ok(list.tickets.iter().map(|ticket| ticket.spelled(list.digits)).join(", "))
    }

    #[test]
    fn tickets_read_however_players_write_them() {
        for text in [
            "123 box\n056 straight $2",
            "123 box, 056 straight $2",
            "Pick 3 for 12/25\n1. 123 BX\n2. 056 - exact - $2.00\nGood luck",
            "1-2-3 any order\n0 5 6 $ 2 str",
            "123box\nEvening\n056s 2",
            "123,box\n056,straight,2",
            "Who,Stake,Number,Type\nAnn,,123,Box\nBob,2,056,Straight",
            r#"[{"number":"123","bet":"box"},{"number":"056","bet":"straight","stake":2}]"#,
        ] {
            let read = read(text, None).map_err(|error| error.to_string());
            assert_eq!(read, Ok("123 box, 056 straight $2".into()), "{text}");
            assert!(
                read_text(text, None, |reading| Ok(are_tickets(reading.sheet))).unwrap().0,
                "{text}"
            );
        }
        for (text, digits, expected) in [
            ("123 456 s/b 50c fb", None, "123 straight-box $0.5 fb, 456 straight-box $0.5 fb"),
            ("12 front pair\n34 bp\nx56\n789", None, "12x front-pair, x34 back-pair, x56, 789"),
            ("1234 iBet Big $1", None, "1234 ibet-big $1"),
            ("7 box\n123", Some(3), "007 box, 123"),
            ("007 box\n1234 box", Some(4), "1234 box"),
        ] {
            assert_eq!(read(text, digits).unwrap(), expected);
        }
    }

    #[test]
    fn what_is_unclear_is_refused_by_its_line() {
        for (text, cause) in [
            ("123 box\n456 box 100", "line 2: 100 could be a stake or a ticket"),
            ("x56\n7890", "differ in length"),
            ("617 117 51", "51 could be a stake"),
            ("123 $1 $2", "two stakes"),
            ("1x3 box", "neither one number nor a pair"),
            ("123 box $0", "is not a stake"),
            ("Hello", "no 3-digit ticket"),
        ] {
            let error = read(text, None).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_plain_list_has_no_bets() {
        for text in ["123 456\n789", "123 Ann\n456 Bob", "number,sum\n123,6", "12x 4x6", "150 51"] {
            assert!(
                !read_text(text, None, |reading| Ok(are_tickets(reading.sheet))).unwrap().0,
                "{text}"
            );
        }
    }
}
