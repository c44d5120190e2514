//! The lines of the form that designs a game: first its deal and its deck.

use super::HandPane;
use crate::error::{Result, bail};
use crate::game::{DeckDesign, Design, Scoring, list_of, list_text};
use crate::io::show::{counted, parse_count};
use crate::named::Named;
use crate::tui::commands::Command::{self, Accept, Remove};
use crate::tui::form::{Line, Typing, general_lines};
use crate::tui::pane::{Ctx, file_prompt};
use crate::tui::paths::file_name;
use crate::tui::workspace::file::absolute;

/// A line for a number that is typed or stepped.
fn number<'a>(
    line: Line<'a>,
    hint: &'static str,
    field: fn(&mut Design) -> &mut usize,
) -> Line<'a> {
    let old = move |pane: &HandPane| field(&mut pane.design().clone()).to_string();
    let set = move |pane: &mut HandPane, text: &str, _: &mut Ctx| {
        parse_count(text).map(|number| *field(pane.design_mut()) = number)
    };
    line.typed((Typing::AtEnter, hint), old, set).stepping(move |pane: &mut HandPane, by, _| {
        let number = field(pane.design_mut());
        *number = number.saturating_add_signed(by);
        Ok(())
    })
}

/// A line for a list of words, which `x` empties.
fn list<'a>(
    (line, hint): (Line<'a>, &'static str),
    deck: &DeckDesign,
    old: fn(&DeckDesign) -> &[String],
    set: fn(&mut DeckDesign, Vec<String>) -> Result<Option<String>>,
) -> Line<'a> {
    let take = move |pane: &mut HandPane, text: &str, ctx: &mut Ctx| {
        set(&mut pane.design_mut().deck, list_of(text)?)
            .map(|said| ctx.say(said.unwrap_or_default()))
    };
    line.showing_or(Some(list_text(old(deck))), "none")
        .typed((Typing::AtEachKey, hint), move |pane| list_text(old(&pane.design().deck)), take)
        .on(Remove, "remove", move |pane: &mut HandPane, _, ctx| take(pane, "", ctx))
}

/// Each rank keeps its value. A new one is worth its number, or else as much as the one before it.
fn set_ranks(deck: &mut DeckDesign, ranks: Vec<String>) -> Result<Option<String>> {
    let (mut said, mut values) = (None, Vec::<String>::new());
    for rank in ranks.iter().filter(|_| !deck.values.is_empty()) {
        let old = deck.ranks.iter().zip(&deck.values).find(|old| old.0 == rank).map(|old| old.1);
        let value = old.or(rank.parse::<i64>().ok().map(|_| rank)).cloned().unwrap_or_else(|| {
            let value = values.last().cloned().unwrap_or("0".into());
            said = Some(format!("{rank} is worth {value}: the line Values changes that"));
            value
        });
        values.push(value);
    }
    deck.also_low.take_if(|low| !ranks.iter().any(|rank| rank.eq_ignore_ascii_case(low)));
    (deck.ranks, deck.values, deck.file) = (ranks, values, None);
    Ok(said)
}

impl HandPane<'_> {
    pub(in super::super) fn design_lines(&self) -> Vec<Line<'_>> {
        let Design { name, deal, score, .. } = self.design();
        let rename = |pane: &mut HandPane, text: &str, _: &mut Ctx| match text.trim() {
            "" => bail!("a game needs a name"),
            name => {
                pane.design_mut().name = name.into();
                Ok(())
            }
        };
        let name = Line::new("name", "Name", "What the game is called")
            .titled("name the game")
            .showing(name);
        let deal = Line::new("deal", "Deal", "The number of cards that a player gets")
            .showing(counted(deal, "card"));
        let about = "Score only the best hand of a deal, or add up the points of every subset";
        let score = Line::new("score", "Score", about).showing(match score {
            Scoring::Best => "the best hand",
            Scoring::Total => "the total of points",
        });
        let mut lines = vec![
            name.typed((Typing::AtEnter, "any words"), |pane| pane.design().name.clone(), rename),
            number(deal, "from 1 to 13", |design| &mut design.deal),
            score.on(Accept, "switch", |pane: &mut HandPane, _, ctx| pane.switch_score(ctx)),
        ];
        lines.extend(self.deck_lines());
        lines.extend(self.hand_lines());
        let write = Line::button("write-game", "▸ write the file", "Write the game to a file");
        let play =
            Line::button("play-game", "▸ back to the cards", "Deal and score hands of this game");
        lines.extend([
            write.running(Command::Write),
            play.on(Accept, "open", |pane: &mut HandPane, _, _| {
                pane.leave_design();
                Ok(())
            }),
        ]);
        lines.push(self.count_line());
        lines.extend(general_lines(self.state.order, self.general));
        lines
    }

    pub(super) fn leave_design(&mut self) {
        self.set_view(None);
        self.place.form.go_to("deck");
    }

    fn switch_score(&mut self, ctx: &mut Ctx) -> Result<()> {
        let design = self.design_mut();
        design.score = design.score.following();
        if design.score == Scoring::Total && design.hands.iter().any(|hand| hand.points.is_none()) {
            design.hands.iter_mut().for_each(|hand| _ = hand.points.get_or_insert(1));
            ctx.say("A hand that had no points now has 1: Enter on it shows its lines");
        }
        Ok(())
    }

    fn deck_lines(&self) -> [Line<'_>; 7] {
        let deck = &self.design().deck;
        let has_ranks = deck.file.is_none();
        let line = |name, label, about, hint| (Line::new(name, label, about), hint);
        let ranks = line(
            "ranks",
            "Ranks",
            "The ranks, from low to high",
            "from low to high, such as 1-9 or A 2-10 J Q K",
        );
        let suits = line(
            "suits",
            "Suits",
            "The deck has each rank in each suit",
            "such as c d h s, or red blue green",
        );
        let values = line(
            "values",
            "Values",
            "What each rank adds to a sum",
            "one for each rank, such as 1-10 10 10 10",
        );
        let low = line(
            "also-low",
            "Also low",
            "A rank that may also stand below the lowest in a run",
            "one rank, such as A",
        );
        let copies = Line::new("copies", "Copies", "How many of each card the deck has")
            .showing(deck.copies);
        let about = "A joker stands for the card that serves the deal best";
        let jokers = Line::new("jokers", "Jokers", about).showing(deck.wild);
        let about = "A table of cards with their copies and columns, in place of ranks and suits";
        let table = Line::new("table", "Table", about).titled("deck from a table");
        let ask = |_: &mut HandPane, _, ctx: &mut Ctx| {
            ctx.ask(file_prompt(
                "Table",
                "a file with a row for each card",
                |pane: &mut HandPane, path, ctx| {
                    ctx.reread_files();
                    let deck = &mut pane.design_mut().deck;
                    *deck = DeckDesign {
                        file: Some(absolute(&path)),
                        wild: deck.wild,
                        ..Default::default()
                    };
                },
            ));
            Ok(())
        };
        let set_low = |deck: &mut DeckDesign, mut ranks: Vec<String>| {
            if ranks.len() > 1 {
                bail!("only one rank can also be low");
            }
            deck.also_low = ranks.pop();
            Ok(None)
        };
        [
            list(ranks, deck, |deck| &deck.ranks, set_ranks).shown_if(has_ranks).after_a_gap(true),
            list(
                suits,
                deck,
                |deck| &deck.suits,
                |deck, suits| {
                    deck.suits = suits;
                    Ok(None)
                },
            )
            .shown_if(has_ranks),
            list(
                values,
                deck,
                |deck| &deck.values,
                |deck, values| {
                    deck.values = values;
                    Ok(None)
                },
            )
            .shown_if(!deck.values.is_empty()),
            list(low, deck, |deck| deck.also_low.as_slice(), set_low)
                .shown_if(deck.also_low.is_some()),
            table
                .showing_or(deck.file.as_deref().map(file_name), "none")
                .on(Accept, "open", ask)
                .shown_if(!has_ranks),
            number(copies, "of each card", |design| &mut design.deck.copies)
                .shown_if(deck.copies != 1),
            number(jokers, "from 0 to 8", |design| &mut design.deck.wild),
        ]
    }
}
