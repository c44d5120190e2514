//! A pay table, and its file.

use std::collections::BTreeMap;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::Deserialize;

use super::lines::{self, LINES, Made, Need};
use crate::cards::{CardSet, Score, poker};
use crate::error::{Result, bail};
use crate::io::show::{clip, grouped, quoted};
use crate::io::versioned::{self, UpTo};

/// Pays are held in hundredths of a coin.
pub(crate) const CENTS: u64 = 100;
const MOST_PAID: u64 = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a pay table")]
struct PayFile {
    version: Option<UpTo<1>>,
    name: Option<String>,
    #[serde(default)]
    deuces_wild: bool,
    pays: BTreeMap<String, toml::Value>,
}

/// What a machine pays. Result 0 is a hand that pays nothing, and result n is the table's nth line.
#[derive(Debug, PartialEq)]
pub(crate) struct PayTable {
    name: String,
    deuces_wild: bool,
    /// Each line's place in [`LINES`] and its pay in cents, the worst hand first.
    lines: Vec<(usize, u64)>,
    /// Each line's bit and result, the highest pay first. A hand gets the first that it makes.
    by_pay: Vec<(u16, usize)>,
}

impl PayTable {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if !text.contains("pays") {
            bail!("there is no line [pays]: put one above the hands and what they pay");
        }
        let PayFile { version, name, deuces_wild, pays } = versioned::parse::<_, 1>(text)?;
        if version.is_none() {
            bail!("the version is missing: start the file with version = 1");
        } else if let Some(key) =
            ["name", "deuces-wild"].into_iter().find(|&key| pays.contains_key(key))
        {
            bail!("{key} is not a hand: move it above [pays]");
        }
        let need = |line: &lines::PayLine| line.need[usize::from(deuces_wild)];
        let allowed = LINES.iter().enumerate().filter(|(_, line)| need(line) != Need::Never);
        if let Some(key) = pays.keys().find(|key| allowed.clone().all(|line| line.1.key != *key)) {
            if LINES.iter().any(|line| line.key == key) {
                bail!("{key} is only for a table with deuces-wild = {}", !deuces_wild);
            }
            let keys = allowed.map(|line| line.1.key).join(", ");
            bail!("{} is not a hand that pays: choose from {keys}", quoted(key));
        }
        let mut lines = Vec::new();
        for (at, line) in allowed {
            let cents = match pays.get(line.key) {
                Some(toml::Value::Integer(pay)) => *pay as f64 * CENTS as f64,
                Some(pay) => pay.as_float().unwrap_or(f64::NAN) * CENTS as f64,
                None if need(line) == Need::May => continue,
                None => bail!("{0} is missing under [pays]: add its pay, or {0} = 0", line.key),
            };
            let is_whole = (cents - cents.round()).abs() < 1e-6;
            if !is_whole || !(0.0..=(MOST_PAID * CENTS) as f64).contains(&cents) {
                let most = grouped(MOST_PAID);
                bail!(
                    "{} must pay a bare number from 0 to {most}, with at most two decimals",
                    line.key
                );
            }
            lines.push((at, cents.round() as u64));
        }
        let by_pay = lines.iter().zip(1..).sorted_by_key(|(line, _)| line.1).rev();
        let by_pay = by_pay.map(|(line, result)| (1 << line.0, result)).collect();
        let name = name.map_or("Video poker".into(), |name| clip(&name, 60).into());
        Ok(Self { name, deuces_wild, lines, by_pay })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn results(&self) -> usize {
        self.lines.len() + 1
    }

    fn line(&self, result: usize) -> Option<(usize, u64)> {
        Some(self.lines[result.checked_sub(1)?])
    }

    pub(crate) fn result_name(&self, result: usize) -> &'static str {
        match self.line(result) {
            Some((line, _)) if line == Made::Royal as usize && self.deuces_wild => "natural royal",
            Some((line, _)) => LINES[line].name,
            None => "nothing",
        }
    }

    pub(crate) fn cents(&self, result: usize) -> u64 {
        self.line(result).map_or(0, |line| line.1)
    }

    /// In coins for each coin bet.
    pub(crate) fn pay(&self, result: usize) -> Decimal {
        (Decimal::from(self.cents(result)) / Decimal::from(CENTS)).normalize()
    }

    /// What a player must do to be paid as the table says.
    pub(crate) fn proviso(&self) -> String {
        match self.pay(self.lines.len()) {
            // A usual royal is 800 a coin, which the machine shows as 4,000.
            royal if royal >= 2500.into() => {
                format!(
                    "each pay is for one coin, so if the royal's {royal} is for five, divide by five"
                )
            }
            royal => format!("the royal's {royal} needs five coins"),
        }
    }

    #[inline(always)]
    pub(crate) fn score(&self, cards: CardSet) -> Score {
        if self.deuces_wild {
            return Score::new(self.best_of(lines::with_deuces(cards)), 0);
        }
        let score = poker::evaluate(cards);
        let made = lines::natural(cards, score);
        let result = self.best_of(made);
        // The tie-break says something only about the best line that the hand makes.
        let is_best = self.line(result).is_none_or(|(line, _)| made >> line == 1);
        Score::new(result, if is_best { lines::tie_break(score, result > 0) } else { NO_TIE_BREAK })
    }

    #[inline]
    fn best_of(&self, made: u16) -> usize {
        match made {
            0 => 0,
            _ => self.by_pay.iter().find(|line| made & line.0 != 0).map_or(0, |line| line.1),
        }
    }

    /// Ways to name a score, the fullest first.
    pub(crate) fn phrases(&self, score: Score) -> Vec<String> {
        let is_plain = !self.deuces_wild && score.tie_break() != NO_TIE_BREAK;
        let line = self.line(score.result()).filter(|_| is_plain);
        let in_poker = line.and_then(|(line, _)| lines::in_poker(line, score.tie_break()));
        in_poker.map_or_else(|| vec![self.result_name(score.result()).into()], poker::phrases)
    }
}

/// Marks a score that has no tie-break. It is above every tie-break of poker.
const NO_TIE_BREAK: usize = 4095;
