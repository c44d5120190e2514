//! The lines of a form that are rules, and the menu and the prompt that add one. They are the same
//! for every subject.

use std::path::PathBuf;

use super::line::{Line, Room};
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::show::fitted;
use crate::named::Named;
use crate::read::input::Input;
use crate::rule::sentences::advice;
use crate::rule::{Rule, Test, Word};
use crate::tui::commands::Command;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Derived, View, answer, file_prompt};
use crate::tui::paths::shown_path;
use crate::tui::theme::{ACCENT, FAINT, MARK, PLAIN};
use crate::tui::widgets::{span, spread};
use crate::tui::workspace::{FormPlace, LineName};

/// The columns of `keep` or `drop`, with which a rule's line starts.
pub(super) const VERB_WIDTH: u16 = 4;

/// A pane whose form has rules.
pub(crate) trait HasRules: Derived + Sized {
    type Word: Word;
    /// The columns that a rule's word is padded to.
    const WORD_WIDTH: usize = 5;

    fn rules<'a>(pane: &'a mut View<Self>) -> (&'a mut Vec<Rule<Self::Word>>, &'a mut FormPlace);

    /// Takes up the rule that has just been typed, or says why not.
    fn take_up(_pane: &mut View<Self>, _at: usize) -> Result<()> {
        Ok(())
    }

    /// Starts a new rule, which will be at `at`.
    fn add(pane: &mut View<Self>, word: Self::Word, at: usize, ctx: &mut Ctx) -> Result<()> {
        ask(pane, word, at, ctx)
    }

    /// Reads the file that the rule at `at` is to have.
    fn open(_pane: &mut View<Self>, _path: PathBuf, _at: usize, _ctx: &mut Ctx) {}
}

/// What a rule does to the list.
pub(crate) enum Effect {
    Removes(BigUint),
    /// Why there is no such figure.
    Unknown(&'static str),
    /// Why the rule is not in force.
    Idle(&'static str),
}

pub(crate) fn menu<D: HasRules>(
    title: &'static str,
    fits: impl Fn(D::Word) -> bool,
) -> Menu<Answer> {
    let entry = |word: D::Word| {
        let add = answer(move |pane: &mut View<D>, _, ctx| {
            let last = D::rules(pane).0.len();
            D::add(pane, word, last, ctx)
        });
        Entry::new(word.name(), word.about(), add)
    };
    Menu::new(title, D::Word::all().filter(|&word| fits(word)).map(entry))
        .noting("To forbid something, add its rule, and then switch that from keep to drop.".into())
}

/// Asks for the values of the rule at `at`, which may be a new last one.
pub(crate) fn ask<D: HasRules>(
    pane: &mut View<D>,
    word: D::Word,
    at: usize,
    ctx: &mut Ctx,
) -> Result<()> {
    let old = D::rules(pane).0.get(at).map(|old| match &old.file {
        Some(file) => file.path().map(shown_path).unwrap_or_default(),
        None => old.test.as_typed(),
    });
    let (label, hint) = (word.name(), advice(word));
    let keep =
        answer(move |pane: &mut View<D>, text, _| put(pane, Test::typed(word, text), None, at));
    let prompt = match word.reads_a_file() {
        true => file_prompt(label, &hint, move |pane, path, ctx| D::open(pane, path, at, ctx)),
        false => Prompt::new(label, &hint, keep).live(),
    };
    ctx.ask(prompt.prefilled(old.unwrap_or_default()));
    Ok(())
}

/// Turns on the rule at `at` with this test, and puts the cursor on it.
pub(crate) fn put<D: HasRules>(
    pane: &mut View<D>,
    test: Test<D::Word>,
    file: Option<Input>,
    at: usize,
) -> Result<()> {
    let (rules, place) = D::rules(pane);
    let at = at.min(rules.len());
    let keep = rules.get(at).is_none_or(|old| old.keep);
    rules.splice(at..rules.len().min(at + 1), [Rule { keep, on: true, test, file }]);
    (place.line, place.has_focus) = (LineName::Rule(at), true);
    D::take_up(pane, at)
}

/// A line on which Space and `x` act on the rule at `at`.
pub(crate) fn line_of<'a, D: HasRules>(name: LineName, about: &'static str, at: usize) -> Line<'a> {
    let change = move |change: fn(&mut Vec<Rule<D::Word>>, usize)| {
        move |pane: &mut View<D>, _, _: &mut Ctx| {
            change(D::rules(pane).0, at);
            Ok(())
        }
    };
    Line::new(name, "", about)
        .on(Command::Switch, "keep/drop/off", change(|rules, at| step(&mut rules[at])))
        .on(Command::Remove, "remove", change(|rules, at| _ = rules.remove(at)))
}

/// Goes from keep to drop to off. A rule that kombo turned off comes on again as it was.
fn step<W: Word>(rule: &mut Rule<W>) {
    (rule.on, rule.keep) = match (rule.on, rule.keep) {
        (true, true) => (true, false),
        (true, false) => (false, true),
        (false, keep) => (true, keep),
    };
}

/// The line of the rule at `at`, with these `values`. `effect` is asked only while it is on.
pub(crate) fn line<'a, D: HasRules>(
    (at, rule): (usize, &'a Rule<D::Word>),
    values: &str,
    effect: impl Fn(&Room) -> Effect + 'a,
) -> Line<'a> {
    let (word, text) = (rule.test.word, rule.sentence(values, D::WORD_WIDTH));
    let about = match (rule.on, rule.keep) {
        (true, true) => format!("{} · Space, or a click on keep, drops these", word.about()),
        (true, false) => format!("Dropped: {}", word.about().to_lowercase()),
        (false, _) => "This rule is off: Space turns it on".to_owned(),
    };
    let line = line_of::<D>(LineName::Rule(at), word.about(), at).explained(about);
    line.on(Command::Accept, "edit", move |pane: &mut View<D>, _, ctx| ask(pane, word, at, ctx))
        .drawn(move |room| {
            let (style, effect) = match if rule.on { effect(room) } else { Effect::Idle("off") } {
                Effect::Removes(rows) => {
                    (PLAIN, span(format!("−{}", fitted(rows, room.width / 3)), MARK))
                }
                Effect::Unknown(why) => (PLAIN, span(why, FAINT)),
                Effect::Idle(why) => (FAINT, span(why, FAINT)),
            };
            let (verb, rest) = text.split_at(VERB_WIDTH.into());
            let rest = spread(span(rest, style), effect, room.width.saturating_sub(verb.len()));
            vec![[vec![span(verb, ACCENT.patch(style))], rest.spans].concat()]
        })
}
