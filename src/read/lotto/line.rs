//! The numbers on one line, such as `A. 03 17 22 41 65  PB 09`.

use itertools::Itertools;

use super::balls::{Drums, Slip};
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::read::amount::is_currency;
use crate::read::date::WrittenDate;
use crate::read::text::plain_text;
use crate::read::words::Words;

/// The words that lotteries put before the extra balls, or over their columns.
pub(in crate::read) const EXTRAS: &str = "pb powerball mb mega megaball bonus bb star lucky ls extra \
    supp supplementary etoile étoile estrella stern sterne sz superzahl zusatzzahl chance complementaire";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Word {
    Number(u32),
    /// The extra balls follow.
    Plus,
    /// A multiplier, such as `3X`.
    Times(u32),
    Other,
}

/// A number before one of these counts something.
const UNITS: &str = "ticket share draw week line right play dollar";
pub(super) const MULTIPLIERS: &str = "multiplier megaplier mult";

/// Dates, times, prices, serial numbers and labels such as `#2` are other words.
pub(in crate::read) fn words_in(text: &str) -> Vec<Word> {
    let text = plain_text(text).to_lowercase();
    let is_a_date = |word: &str| {
        word.split(['/', '-', '.']).count() == 3
            && word.len() > 7
            && WrittenDate::parse(word).is_some()
    };
    let is_a_time = |word: &str| {
        word.split_once(':').is_some_and(|it| is_digits(it.0) && it.1.starts_with(char::is_numeric))
    };
    let is_long =
        |word: &str| word.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 4);
    let (mut words, all) = (Vec::new(), text.split_whitespace().collect_vec());
    for (place, &word) in all.iter().enumerate() {
        let is_beside = |at: usize, list| {
            all.get(at).is_some_and(|it| it.len() > 3 && Words::of(it).has_only(list))
        };
        let is_a_count = is_digits(word.trim_start_matches('(')) && is_beside(place + 1, UNITS);
        if is_a_count
            || word.starts_with('#')
            || word.contains(is_currency)
            || is_a_time(word)
            || is_long(word)
            || is_a_date(word.trim_end_matches([',', ':']))
        {
            words.push(Word::Other);
            continue;
        }
        let kind = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
        let runs = word.strip_suffix(".0").unwrap_or(word).chars().chunk_by(kind);
        let runs = runs.into_iter().map(|run| String::from_iter(run.1)).collect_vec();
        for (at, run) in runs.iter().enumerate() {
            let is_x = |at: usize| runs.get(at).is_some_and(|it| it == "x" || it == "×");
            // In `6O` the letter is a slip. kombo's own `6B` marks a bonus ball.
            let is_a_slip = |it: &String| {
                it.starts_with(char::is_alphabetic) && it != "b" && !Words::of(it).has(EXTRAS)
            };
            let number = run.parse().unwrap_or(u32::MAX);
            words.extend(match is_digits(run) {
                true if is_x(at + 1)
                    || is_x(at.wrapping_sub(1))
                    || is_beside(place.wrapping_sub(1), MULTIPLIERS) =>
                {
                    Some(Word::Times(number))
                }
                true if runs.get(at + 1).is_some_and(is_a_slip) => Some(Word::Other),
                true => Some(Word::Number(number)),
                // A receipt marks quick picks among the numbers.
                false if is_x(at) || ["qp", "ep"].contains(&&**run) || (run == "b" && at > 0) => {
                    None
                }
                false if run.starts_with(char::is_alphabetic) => {
                    Some(if Words::of(run).has(EXTRAS) { Word::Plus } else { Word::Other })
                }
                false => run.contains(['+', '★', '☆', '⭐']).then_some(Word::Plus),
            });
        }
    }
    words
}

pub(in crate::read) fn numbers_in(text: &str) -> impl Iterator<Item = u32> + use<> {
    let number = |word| if let Word::Number(number) = word { Some(number) } else { None };
    words_in(text).into_iter().filter_map(number)
}

/// With each range such as `1-8` written out. In `03-17-22` and `02-05` the dashes only part numbers.
pub(super) fn with_ranges(text: &str) -> String {
    let words = || text.split_inclusive([' ', ',', '+']);
    let range = |word: &str| {
        let bare = word.trim_end_matches([' ', ',', '+']);
        let (low, high) =
            bare.split_once('-').filter(|it| !it.0.starts_with('0') || it.0 == "0")?;
        let (low, high) = (low.parse::<u8>().ok()?, high.parse::<u8>().ok()?);
        (low < high).then(|| (low..=high).join(" ") + &word[bare.len()..])
    };
    let has_chains = words().any(|word| word.matches('-').count() > 2);
    words().map(|word| range(word).filter(|_| !has_chains).unwrap_or(word.into())).collect()
}

/// The numbers of a ticket or a draw, before they are checked against a game.
#[derive(Debug, Default)]
pub(crate) struct Written {
    pub(super) main: Vec<u32>,
    /// None if nothing sets any apart. A plus at the very end says that there are none.
    pub(super) extra: Option<Vec<u32>>,
    pub(super) times: Option<u32>,
    pub(super) has_words: bool,
    /// The most numbers in any other run on its line.
    pub(super) strays: usize,
}

impl Written {
    /// The longest run of numbers that no word breaks. Others belong to labels and remarks.
    pub(super) fn of(text: &str) -> Self {
        let (mut runs, mut is_open) = (Vec::<Self>::new(), false);
        let (mut times, mut has_words) = (None, false);
        for word in words_in(text) {
            // A game's name may stand before the numbers, as well as before the extra ball.
            let takes_a_plus =
                runs.last().is_some_and(|it| is_open || (it.extra.is_none() && it.main.len() > 2));
            match word {
                Word::Number(number) => {
                    runs.extend((!std::mem::replace(&mut is_open, true)).then(Self::default));
                    runs.last_mut()
                        .into_iter()
                        .for_each(|it| it.extra.as_mut().unwrap_or(&mut it.main).push(number));
                }
                Word::Plus
                    if takes_a_plus || (runs.is_empty() && text.trim_start().starts_with('+')) =>
                {
                    runs.extend(runs.is_empty().then(Self::default));
                    runs.last_mut().into_iter().for_each(|it| _ = it.extra.get_or_insert_default());
                    is_open = true;
                }
                Word::Times(number) => times = Some(number),
                Word::Plus | Word::Other => (has_words, is_open) = (true, false),
            }
        }
        let len = |it: &Self| it.main.len() + it.extra.as_ref().map_or(0, Vec::len);
        runs.reverse();
        runs.sort_by_key(len);
        let mut written = runs.pop().unwrap_or_default();
        written.extra.take_if(|extra| extra.is_empty() && !text.ends_with('+'));
        Self { times, has_words, strays: runs.last().map_or(0, len), ..written }
    }

    fn typed(text: &str) -> Result<Self> {
        let written = Self::of(text);
        let is_empty = written.main.is_empty() && written.extra.is_none();
        let has_a_slip = words_in(text).last() == Some(&Word::Other);
        if written.strays > 0 || has_a_slip || (is_empty && written.has_words) {
            bail!("{} is not only numbers: write them like 3 17 22 41 60 + 9", quoted(text));
        }
        Ok(written)
    }

    /// With no plus, the numbers of just one whole ticket or draw end in its `extras`.
    pub(super) fn split(&self, main: usize, extras: usize) -> (&[u32], &[u32]) {
        match &self.extra {
            None if self.main.len() == main + extras => self.main.split_at(main),
            extra => (&self.main, extra.as_deref().unwrap_or_default()),
        }
    }

    pub(super) fn slip((main, extra): (&[u32], &[u32]), drums: Drums) -> Result<Slip> {
        let extra = match drums.own_extras() {
            Some(pool) => pool.balls(extra, "extra ball")?,
            None if extra.is_empty() => Default::default(),
            None => {
                bail!("a ticket of {drums} has no extra ball: remove it, or choose another game")
            }
        };
        Ok(Slip { main: drums.main.balls(main, "ball")?, extra })
    }

    /// Any balls of a game, as a person marks them on a play slip.
    pub(crate) fn picks(text: &str, drums: Drums) -> Result<Slip> {
        let written = Self::typed(&with_ranges(text))?;
        Self::slip(written.split(drums.main.pick, drums.extras_on_a_ticket()), drums)
    }

    /// The multiplier that is typed after a ticket's numbers.
    pub(crate) fn times_in(text: &str) -> Option<u32> {
        Self::of(text).times
    }

    pub(crate) fn draw(text: &str, drums: Drums) -> Result<Slip> {
        let written = Self::typed(text)?;
        let (main, extra) = written.split(drums.main.pick, drums.extras_in_a_draw());
        drums.draw(main, extra)
    }
}
