//! The game's length and its patterns, as they are typed or pasted.

use itertools::Itertools;

use super::LotteryPane;
use crate::error::{Result, bail};
use crate::io::show::first_few;
use crate::lottery::balls::are_balls;
use crate::lottery::number::Digits;
use crate::lottery::pattern::{self, Pattern};
use crate::lottery::tickets::are_ticket_lines;
use crate::named::Named;
use crate::tui::overlay::Prompt;
use crate::tui::pane::{Ctx, answer};

impl LotteryPane<'_> {
    /// Sets the game's length, and turns off the filters that were for another. Says which.
    pub(super) fn set_digits(&mut self, digits: Digits) -> Vec<String> {
        if std::mem::replace(&mut self.state.spec.digits, digits) == digits {
            return Vec::new();
        }
        self.state.spec.drawn = None;
        let unit = self.unit();
        self.state.spec.use_a_usual_bet(unit);
        // A list was read for the old length, and gives no condition.
        let unfit = self
            .state
            .spec
            .filters
            .iter_mut()
            .filter(|filter| filter.on && filter.test.condition(digits).is_err());
        let turn_off = unfit.map(|filter| {
            filter.on = false;
            format!(
                "turned off the {} filter, which is not for {digits} digits",
                filter.test.word.name()
            )
        });
        turn_off.collect()
    }

    /// The patterns to keep when numbers of `digits` digits are added. `xxx` is dropped, because it
    /// would already match them all.
    pub(super) fn patterns_to_keep(&self, digits: Digits) -> Vec<Pattern> {
        let stays =
            |pattern: &Pattern| pattern.digits() == digits && *pattern != Pattern::any(digits);
        self.state.spec.patterns.iter().copied().filter(stays).collect()
    }

    pub(super) fn fate_of_patterns(&self, digits: Digits) -> Option<String> {
        let typed = self.patterns_to_keep(self.state.spec.digits);
        let named = first_few(&typed, typed.len());
        match (digits == self.state.spec.digits, typed.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("beside {named}")),
            (false, true) => Some(format!("as a game of {digits} digits")),
            (false, false) => Some(format!("as a game of {digits} digits, in place of {named}")),
        }
    }

    pub(super) fn set_patterns(
        &mut self,
        patterns: Vec<Pattern>,
        said: Option<String>,
        ctx: &mut Ctx,
    ) {
        let changes =
            self.set_digits(patterns.first().map_or(self.state.spec.digits, Pattern::digits));
        self.state.spec.patterns = patterns;
        self.state.spec.start_somewhere();
        ctx.say(said.into_iter().chain(changes).join("; "));
    }

    fn parse_patterns(&self, text: &str) -> Result<Vec<Pattern>> {
        pattern::parse_line(text, self.state.spec.list.as_ref().map(|_| self.state.spec.digits))
    }

    pub(super) fn ask_for_patterns(&self, ctx: &mut Ctx) -> Result<()> {
        self.refuse_with_tickets()?;
        let hint = "7 a digit, x any, E even, O odd, L low, H high, [0-4] a set, ABBA a shape";
        let keep = answer(|pane: &mut LotteryPane, text, ctx| {
            pane.parse_patterns(text).map(|patterns| pane.set_patterns(patterns, None, ctx))
        });
        ctx.ask(
            Prompt::new("Pattern", hint, keep)
                .prefilled(self.state.spec.patterns.iter().join(" "))
                .live(),
        );
        Ok(())
    }

    pub(super) fn resize(&mut self, by: isize, ctx: &mut Ctx) -> Result<()> {
        self.refuse_with_tickets()?;
        if self.state.spec.list.is_some() {
            bail!(
                "your list has {} digits: remove it first, with x on its line",
                self.state.spec.digits
            );
        }
        let (digits, old) = (
            Digits::new(self.state.spec.digits.get().saturating_add_signed(by))?,
            &self.state.spec.patterns,
        );
        let is_cut =
            old.iter().any(|&pattern| pattern.resized(digits).resized(pattern.digits()) != pattern);
        let said = is_cut.then(|| {
            format!("Cut the last position off {}: u undoes it", first_few(old, old.len()))
        });
        self.set_patterns(old.iter().map(|pattern| pattern.resized(digits)).collect(), said, ctx);
        Ok(())
    }

    /// A short paste may be patterns. Any other is read as a file would be.
    pub(super) fn take_paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        let is_short = text.trim().len() <= 30 && !text.trim().contains(['\r', '\n']);
        if is_short {
            pattern::refuse_balls(&text)?;
        }
        // Check for tickets first, because `box` is also a valid pattern: a shape's letter, an odd
        // digit and any digit.
        let is_patterns = is_short && !are_ticket_lines(&text) && !are_balls(&text);
        match is_patterns.then(|| self.parse_patterns(&text)) {
            Some(Ok(patterns)) if !patterns.is_empty() => {
                self.refuse_with_tickets()?;
                self.state.chart = None;
                let digits = patterns[0].digits();
                let fate = self.fate_of_patterns(digits).unwrap_or("onto the Pattern line".into());
                let said = Some(format!("Pasted {fate}"));
                let kept = self.patterns_to_keep(digits);
                self.set_patterns(kept.into_iter().chain(patterns).unique().collect(), said, ctx);
            }
            _ => self.paste_table(text, ctx),
        }
        Ok(())
    }
}
