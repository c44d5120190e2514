//! The lines of a form that are rules, and the menu and the prompt that add one. They are the same
//! for every subject.

use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::line::{Line, Room};
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::show::{clip, fitted, visible};
use crate::named::Named;
use crate::read::input::Input;
use crate::rule::sentences::{advice, first_example};
use crate::rule::{Formula, Rule, Test, Verb, Word};
use crate::tui::commands::Command;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Derived, View, answer, file_prompt};
use crate::tui::paths::{short_name, shown_path, typed_path};
use crate::tui::theme::{ACCENT, FAINT, MARK, PLAIN};
use crate::tui::widgets::{span, spread, wrapped};
use crate::tui::workspace::{FormPlace, LineName};

/// The columns of `keep`, `drop` or `given`, with which a rule's line starts.
pub(super) const VERB_WIDTH: u16 = 5;
/// A form of so many columns has room to show a rule in two ways.
const WIDE: usize = 44;
const WHOLE: &str = "Type a whole rule, or several joined";
const JOINS: &str = "Join rules with and, or, not and brackets";

/// A pane whose form has rules.
pub(crate) trait HasRules: Derived + Sized {
    type Word: Word;
    /// Whether its list has a chance, so that a rule can be given.
    const HAS_CHANCE: bool = false;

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
    let words = D::Word::all().filter(|&word| fits(word)).map(entry).collect::<Vec<_>>();
    let whole = answer(|pane: &mut View<D>, text, ctx| {
        let last = D::rules(pane).0.len();
        if !text.is_empty() {
            return put_typed(pane, text, last);
        }
        ctx.ask(whole_prompt::<D>(last));
        Ok(())
    });
    let whole = Entry {
        takes: |text| text.contains(|c: char| "=<>".contains(c) || c.is_ascii_digit()),
        ..Entry::new("and, or, not", WHOLE, whole)
    };
    let whole = Some(whole).filter(|_| !words.is_empty());
    Menu::new(title, words.into_iter().chain(whole))
        .noting("To forbid something, add its rule, and then switch that from keep to drop.".into())
}

/// Asks for the values of the rule at `at`, which may be a new last one.
pub(crate) fn ask<D: HasRules>(
    pane: &mut View<D>,
    word: D::Word,
    at: usize,
    ctx: &mut Ctx,
) -> Result<()> {
    let old = D::rules(pane).0.get(at).map(|old| match (&old.file, old.formula.single()) {
        (None, Some(test)) => test.as_typed(),
        _ => file_of(old),
    });
    let (label, hint) = (word.name(), advice(word));
    let keep = answer(move |pane: &mut View<D>, text, _| {
        put_typed(pane, &Test::typed(word, text).to_string(), at)
    });
    let prompt = match word.reads_a_file() {
        true => file_prompt(label, &hint, move |pane, path, ctx| D::open(pane, path, at, ctx)),
        false => Prompt::new(label, &hint, keep).live(),
    };
    ctx.ask(prompt.prefilled(old.unwrap_or_default()));
    Ok(())
}

fn file_of<W>(rule: &Rule<W>) -> String {
    rule.file.as_ref().and_then(Input::path).map(shown_path).unwrap_or_default()
}

/// Asks for the rule at `at` as it is written on the command line.
fn whole_prompt<D: HasRules>(at: usize) -> Prompt<Answer> {
    let [a, b] = [0, 1].map(|at| D::Word::all().nth(at).map(first_example).unwrap_or_default());
    let keep = answer(move |pane: &mut View<D>, text, _| put_typed(pane, text, at));
    Prompt::new("Rule", &format!("{JOINS}. Try {a} or not {b}"), keep).live()
}

/// Like [`put`], for a rule as it is written on the command line.
pub(crate) fn put_typed<D: HasRules>(pane: &mut View<D>, text: &str, at: usize) -> Result<()> {
    let mut rule = Rule::new(Verb::Keep, text.parse::<Formula<D::Word>>()?);
    rule.open_file(|name| typed_path(name).map(Input::file))?;
    put(pane, rule.formula, rule.file, at)
}

/// Turns on the rule at `at` with this formula, and puts the cursor on it.
pub(crate) fn put<D: HasRules>(
    pane: &mut View<D>,
    formula: impl Into<Formula<D::Word>>,
    file: Option<Input>,
    at: usize,
) -> Result<()> {
    let (rules, place) = D::rules(pane);
    let at = at.min(rules.len());
    let verb = rules.get(at).map_or(Verb::Keep, |old| old.verb);
    rules.splice(at..rules.len().min(at + 1), [Rule { file, ..Rule::new(verb, formula) }]);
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
    let turns = if D::HAS_CHANCE { "drop/given/off" } else { "keep/drop/off" };
    Line::new(name, "", about)
        .on(Command::Switch, turns, change(|rules, at| step(&mut rules[at], D::HAS_CHANCE)))
        .on(Command::Remove, "remove", change(|rules, at| _ = rules.remove(at)))
}

/// Goes from keep to drop, to given, to off. A rule that kombo turned off comes on again as it was.
fn step<W: Word>(rule: &mut Rule<W>, has_chance: bool) {
    (rule.on, rule.verb) = match (rule.on, rule.verb) {
        (false, verb) => (true, verb),
        (true, Verb::Keep) => (true, Verb::Drop),
        (true, Verb::Drop) if has_chance => (true, Verb::Given),
        (true, _) => (false, Verb::Keep),
    };
}

/// The line of the rule at `at`. It reads as a sentence about each `noun`, unless it has a `label`.
/// `effect` is asked only while it is on.
pub(crate) fn line<'a, D: HasRules>(
    (at, rule): (usize, &'a Rule<D::Word>),
    (noun, label): (&'static str, Option<String>),
    effect: impl Fn(&Room) -> Effect + 'a,
) -> Line<'a> {
    let word = rule.formula.single().map(|test| test.word);
    let about = word.map_or(JOINS, Named::about);
    let explained = match (rule.on, rule.verb) {
        (true, Verb::Keep) => format!("{about} · Space, or a click on keep, drops these"),
        (true, Verb::Drop) if D::HAS_CHANCE => {
            "These rows are dropped · Space takes the rule as given".into()
        }
        (true, Verb::Drop) => format!("Dropped: {}", about.to_lowercase()),
        (true, Verb::Given) => "The chance is taken among only the draws that pass this".into(),
        (false, _) => "This rule is off: Space turns it on".to_owned(),
    };
    let edit = move |pane: &mut View<D>, _, ctx: &mut Ctx| match word {
        Some(word) => ask(pane, word, at, ctx),
        None => {
            let old = &D::rules(pane).0[at];
            ctx.ask(whole_prompt::<D>(at).prefilled(old.with_file(&file_of(old))));
            Ok(())
        }
    };
    let line = line_of::<D>(LineName::Rule(at), about, at).explained(explained);
    line.on(Command::Accept, "edit", edit).drawn(move |room| {
        let (style, effect) = match if rule.on { effect(room) } else { Effect::Idle("off") } {
            Effect::Removes(rows) => {
                (PLAIN, span(format!("−{}", fitted(rows, room.width / 3)), MARK))
            }
            Effect::Unknown(why) => (PLAIN, span(why, FAINT)),
            Effect::Idle(why) => (FAINT, span(why, FAINT)),
        };
        let formula = rule.with_file(&rule.file.as_ref().map(short_name).unwrap_or_default());
        let [sentence, typed] = [formula.sentence(noun), formula.to_string()]
            .map(|text| visible(&clip(label.as_ref().unwrap_or(&text), 400)).into_owned());
        let (verb, indent) = (rule.verb.name(), rule.verb.name().len() + 1);
        let width = room.width.saturating_sub(indent).max(1);
        // A long rule takes more rows while there are some to spare. Its effect ends the last.
        let most = 1 + (room.spare / 3).min(3);
        // Where the sentence would be cut off, the rule as it is typed is the shorter.
        let fits = |text: &str, rows| text.width() + effect.width() < rows * width;
        let text = if fits(&sentence, most) { &sentence } else { &typed };
        let mut rows =
            if most == 1 || fits(text, 1) { vec![text.clone()] } else { wrapped(text, width) };
        let rest = rows.split_off(rows.len().clamp(1, most) - 1).join(" ");
        // A wide window also has the rule as it is typed, which shows how to write one.
        let is_taught = room.width >= WIDE && *text != typed && fits(&typed, 1);
        let is_apart = is_taught || rest.width() + effect.width() >= width;
        let last = if is_apart && rows.len() + 1 < most {
            rows.push(rest);
            span(if is_taught { typed.clone() } else { String::new() }, FAINT)
        } else {
            span(rest, style)
        };
        let rows = rows.into_iter().map(|row| vec![span(row, style)]);
        let rows = rows.chain([spread(last, effect, width).spans]).enumerate();
        let start =
            |at| span(format!("{:indent$}", if at == 0 { verb } else { "" }), ACCENT.patch(style));
        rows.map(|(at, row)| [vec![start(at)], row].concat()).collect()
    })
}
