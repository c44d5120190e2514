//! The lines of a game's hands. Each hand has a row, and one can be open to show its own lines.

use std::sync::Arc;

use super::HandPane;
use crate::error::{Result, bail, fault};
use crate::game::{Design, HandDesign, Scoring, by_rarity};
use crate::io::show::{clip, counted, parse_count, quoted};
use crate::resolver::Resolver;
use crate::tui::commands::Command::{self, Accept, Remove};
use crate::tui::form::rules::{self, Effect};
use crate::tui::form::{Line, Room, Typing};
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Prompt};
use crate::tui::pane::{Answer, Ctx, answer};
use crate::tui::panes::hand::HandLists;
use crate::tui::theme::{ACCENT, FAINT, STRONG};
use crate::tui::widgets::span;
use crate::tui::workspace::LineName;

fn row_name(hand: usize) -> LineName {
    LineName::Setting(format!("hand-{}", hand + 1).into())
}

/// A line of the open hand, whose text is typed.
fn part<'a>(
    (line, hint): (Line<'a>, &'static str),
    at: usize,
    old: fn(&HandDesign) -> String,
    set: fn(&mut HandDesign, &str) -> Result<()>,
) -> Line<'a> {
    let set = move |pane: &mut HandPane, text: &str, _: &mut Ctx| {
        set(&mut pane.design_mut().hands[at], text.trim())
    };
    line.typed((Typing::AtEachKey, hint), move |pane| old(&pane.design().hands[at]), set)
}

impl HandPane<'_> {
    fn open_hand(&self) -> Option<usize> {
        self.place.own.open.filter(|&hand| hand < self.design().hands.len())
    }

    /// The hand whose row the cursor is on, or else the open one.
    pub(in super::super) fn current_hand(&self) -> Option<usize> {
        let pointed =
            (0..self.design().hands.len()).find(|&hand| row_name(hand) == self.place.form.line);
        pointed.or(self.open_hand()).filter(|_| self.is_designing())
    }

    /// Opens the hand that a rule is for, if a game is being designed.
    pub(in super::super) fn open_current_hand(&mut self) -> Option<usize> {
        self.current_hand()
            .inspect(|&hand| (self.place.own.open, self.place.own.is_edited) = (Some(hand), true))
    }

    pub(super) fn run_in_design(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match (command, self.current_hand()) {
            (Command::Previous | Command::Next, Some(hand)) => {
                self.move_hand(hand, hand.saturating_add_signed(command.step()))?
            }
            (Command::Previous | Command::Next, None) => {
                bail!("put the cursor on the hand to move")
            }
            (Command::AddRule, _) => ask_for_hand(ctx),
            (Command::Larger | Command::Smaller, _) => self.resize_deal(command.step(), ctx),
            (Command::Open, _) => self.ask_for_file(ctx),
            (Command::Back, _) if self.place.form.shows_all => return Ok(false),
            (Command::Back, _) => match self.open_hand() {
                Some(hand) => (self.place.own.open, self.place.form.line) = (None, row_name(hand)),
                None => self.leave_design(),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn move_hand(&mut self, from: usize, to: usize) -> Result<()> {
        let hands = self.design().hands.len();
        if to >= hands || to == from {
            bail!("the hand is there already: the places are from 1 to {hands}");
        }
        let hands = &mut self.design_mut().hands;
        let hand = hands.remove(from);
        hands.insert(to, hand);
        self.place.own.open = self.open_hand().filter(|&open| open == from).map(|_| to);
        if self.place.form.line == row_name(from) {
            self.place.form.line = row_name(to);
        }
        Ok(())
    }

    pub(in super::super) fn hand_sorts(&self) -> Vec<Entry<Answer>> {
        let sort = answer(|pane: &mut HandPane, _, ctx| pane.sort_by_rarity(ctx));
        vec![Entry::new("by rarity", "Rank the game's hands, the rarest first", sort)]
    }

    fn sort_by_rarity(&mut self, ctx: &mut Ctx) -> Result<()> {
        let (design, method) = (self.state.own.design.clone(), self.state.method);
        let before = design.clone();
        let sort = move |resolver: &Resolver| by_rarity(design, method, resolver);
        ctx.start(
            JobSlot::Load,
            "sorting",
            sort,
            move |pane: &mut HandPane, (sorted, holds): (Arc<Design>, _), ctx| {
                if pane.state.own.design != before {
                    bail!("the game changed while it was being sorted: sort it again");
                }
                ctx.say(match holds {
                    true => "The hands rank in the order of their rarity",
                    false => "No order was found that holds: a hand that moves up takes more deals",
                });
                pane.design_mut().hands.clone_from(&sorted.hands);
                pane.place.own.open = None;
                Ok(())
            },
        );
        Ok(())
    }

    pub(super) fn hand_lines(&self) -> Vec<Line<'_>> {
        let mut lines = Vec::new();
        for (at, hand) in self.design().hands.iter().enumerate() {
            lines.push(self.hand_row(at, hand).after_a_gap(at == 0));
            lines.extend(
                (self.open_hand() == Some(at))
                    .then(|| self.lines_of(at, hand))
                    .into_iter()
                    .flatten(),
            );
        }
        let add = Line::button("add-hand", "+ add a hand", "Add a hand below the others");
        lines.push(add.after_a_gap(true).on(Accept, "add", |_: &mut HandPane, _, ctx| {
            ask_for_hand(ctx);
            Ok(())
        }));
        let sort =
            Line::button("by-rarity", "▸ sort by rarity", "Rank the hands, the rarest first");
        let sort = sort.on(Accept, "sort", |pane: &mut HandPane, _, ctx| pane.sort_by_rarity(ctx));
        lines.extend((self.design().score == Scoring::Best).then_some(sort));
        lines
    }

    fn hand_row<'a>(&self, at: usize, hand: &'a HandDesign) -> Line<'a> {
        let is_open = self.open_hand() == Some(at);
        let row = move |_: &Room| {
            let rule = hand.formula().map_or("any cards".into(), |rule| rule.to_string());
            let points = hand.points.map_or(String::new(), |points| format!(" {points}"));
            let gist = if is_open {
                String::new()
            } else {
                format!("  {}: {}", hand.cards, clip(&rule, 200))
            };
            let name = span(format!("{}{points}", clip(&hand.name, 200)), STRONG);
            vec![vec![span(if is_open { "▾ " } else { "▸ " }, ACCENT), name, span(gist, FAINT)]]
        };
        let switch = move |pane: &mut HandPane, _, _: &mut Ctx| {
            pane.place.own.open = (!is_open).then_some(at);
            Ok(())
        };
        let remove = move |pane: &mut HandPane, _, _: &mut Ctx| {
            pane.design_mut().hands.remove(at);
            pane.place.own.open = None;
            pane.place.form.line = row_name(at.min(pane.design().hands.len().saturating_sub(1)));
            Ok(())
        };
        Line::new(
            row_name(at),
            "",
            "A deal counts for the first hand that it makes · [ and ] move this one",
        )
        .drawn(row)
        .on(Accept, if is_open { "close" } else { "open" }, switch)
        .on(Remove, "remove", remove)
    }

    fn lines_of<'a>(&'a self, at: usize, hand: &'a HandDesign) -> Vec<Line<'a>> {
        let line =
            |name, label, title, about, hint| (Line::new(name, label, about).titled(title), hint);
        let name =
            line("hand-name", "  Name", "name the hand", "What the hand is called", "any words");
        let cards = line(
            "hand-cards",
            "  Cards",
            "cards in the hand",
            "So many of the deal's cards must pass the rules below",
            "a number, or a range such as 2-5",
        );
        let rest = line(
            "hand-rest",
            "  Rest",
            "rule for the other cards",
            "A rule that the deal's other cards must pass",
            "a rule such as sum=10, or nothing",
        );
        let points = line(
            "hand-points",
            "  Points",
            "points of the hand",
            "What the hand earns",
            "a whole number, or nothing",
        );
        let step_cards = move |pane: &mut HandPane, by, _: &mut Ctx| {
            let deal = pane.design().deal;
            let hand = &mut pane.design_mut().hands[at];
            let sizes = hand.sizes(deal)?;
            let most = sizes[sizes.len() - 1].saturating_add_signed(by);
            hand.cards = if sizes.len() > 1 && most > sizes[0] {
                format!("{}-{most}", sizes[0])
            } else {
                most.to_string()
            };
            Ok(())
        };
        let mut lines = vec![
            part(
                name,
                at,
                |hand| hand.name.clone(),
                |hand, name| {
                    hand.name = name.into();
                    Ok(())
                },
            )
            .showing(&hand.name),
            part(
                cards,
                at,
                |hand| hand.cards.clone(),
                |hand, cards| {
                    hand.cards = cards.into();
                    Ok(())
                },
            )
            .showing(&hand.cards)
            .stepping(step_cards),
        ];
        let rule = |rule| rules::line::<HandLists>(rule, ("card", None), |_| Effect::Unknown(""));
        lines.extend(hand.when.iter().enumerate().map(rule));
        let about = "Enter adds a rule that those cards must pass";
        lines.push(
            Line::button(LineName::AddRule, "  + add a rule", about).running(Command::AddRule),
        );

        let old_rest =
            |hand: &HandDesign| hand.rest.as_ref().map(ToString::to_string).unwrap_or_default();
        let rest = part(rest, at, old_rest, |hand, text| {
            hand.rest = Some(text).filter(|text| !text.is_empty()).map(str::parse).transpose()?;
            Ok(())
        });
        let old_points =
            |hand: &HandDesign| hand.points.map(|it| it.to_string()).unwrap_or_default();
        let points = part(points, at, old_points, |hand, text| {
            let points = Some(text).filter(|text| !text.is_empty()).map(str::parse).transpose();
            hand.points =
                points.map_err(|_| fault!("{} is not a whole number of points", quoted(text)))?;
            Ok(())
        });
        let change = |change: fn(&mut HandDesign, isize)| {
            move |pane: &mut HandPane, by, _: &mut Ctx| {
                change(&mut pane.design_mut().hands[at], by);
                Ok(())
            }
        };
        let (no_rest, no_points) =
            (change(|hand, _| hand.rest = None), change(|hand, _| hand.points = None));
        let place =
            Line::new("hand-place", "  Place", "Where the hand ranks: the first is the best")
                .titled("move the hand")
                .showing(format!("{} of {}", at + 1, counted(self.design().hands.len(), "hand")))
                .typed(
                    (Typing::AtEnter, "counted from 1, which is the best"),
                    |_| String::new(),
                    move |pane: &mut HandPane, text, _| {
                        pane.move_hand(at, parse_count(text)?.wrapping_sub(1))
                    },
                )
                .stepping(move |pane: &mut HandPane, by, _| {
                    pane.move_hand(at, at.saturating_add_signed(by))
                });
        lines.extend([
            rest.showing_or(Some(old_rest(hand)), "any cards").on(
                Remove,
                "remove",
                move |pane, _, ctx| no_rest(pane, 0, ctx),
            ),
            points
                .showing_or(hand.points, "none")
                .stepping(change(|hand, by| {
                    hand.points = Some(hand.points.unwrap_or(0).saturating_add(by as i64))
                }))
                .on(Remove, "remove", move |pane, _, ctx| no_points(pane, 0, ctx)),
            place,
        ]);
        lines
    }
}

/// A new hand comes last and takes any cards, until it is given rules.
fn ask_for_hand(ctx: &mut Ctx) {
    let add = answer(|pane: &mut HandPane, name, _| {
        if name.contains('=') {
            bail!("that is a rule: name the hand first, and then give it its rules");
        }
        let design = pane.design_mut();
        let (cards, at) =
            (design.subset_size().unwrap_or(design.deal).to_string(), design.hands.len());
        let points = (design.score == Scoring::Total).then_some(1);
        design.hands.push(HandDesign {
            name: name.trim().into(),
            cards,
            points,
            ..Default::default()
        });
        pane.place.own.open = Some(at);
        pane.place.form.go_to("hand-cards");
        Ok(())
    });
    ctx.ask(Prompt::new("New hand", "its name, such as flush", add));
}
