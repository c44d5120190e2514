//! The print form's lines.

use std::path::{Path, PathBuf};

use super::DobblePane;
use super::pages::Pages;
use crate::dobble::design::{Design, millimetres};
use crate::error::{Result, bail, fault};
use crate::io::format::is_picture;
use crate::io::show::counted;
use crate::named::Named;
use crate::ring::around;
use crate::tui::commands::Command::{self, Accept, Remove};
use crate::tui::form::{Line, Typing};
use crate::tui::pane::{Action, Ctx};
use crate::tui::paths::{file_name, shown_path, typed_path};
use crate::tui::sharing;
use crate::tui::theme::KEY;
use crate::tui::workspace::DobbleState;
use crate::tui::writing::is_for_cards;

fn design(state: &mut DobbleState) -> &mut Design {
    &mut state.print.design
}

impl DobblePane<'_> {
    pub(super) fn print_lines(&self) -> Vec<Line<'_>> {
        let print = &self.state.print;
        let pages = self.pages().map_or("…".into(), |Pages { cards, pages, .. }| {
            format!("{} on {}", counted(cards.len(), "card"), counted(pages.len(), "page"))
        });
        let about = "Enter writes the file; print it at 100%, not fitted to the page";
        let mut lines = vec![
            Line::new("print", "", about).styled(format!("▸ Print {pages}"), KEY).asking_app(
                Accept,
                "print",
                || Action::Run(Command::Write),
            ),
            file(
                ["file", "File", "A .pdf, or .svg for a file a page"],
                Some(&self.file()),
                set_file,
            )
            .resets(|state: &mut DobbleState| &mut state.print.file),
        ];
        if self.state.check.is_some() {
            let about = "All of the checked deck, or only the cards that complete it";
            let line = Line::new("cards", "Cards", about)
                .switch(print.only_missing, |state: &mut DobbleState| {
                    &mut state.print.only_missing
                });
            lines.push(line.showing(if print.only_missing { "the missing ones" } else { "all" }));
            let about = "The deck's names as they stand, or the pane's symbols of those names";
            let line = Line::new("symbols", "Symbols", about)
                .switch(print.with_symbols, |state: &mut DobbleState| {
                    &mut state.print.with_symbols
                });
            let symbols = if print.with_symbols { self.shown_symbols().name() } else { "as named" };
            lines.push(line.showing(symbols));
        }
        lines.extend(self.design_lines());
        lines
    }

    /// How the cards look, on paper and as pictures.
    pub(super) fn design_lines(&self) -> Vec<Line<'_>> {
        let now = self.design();
        let (paper, backs) = (now.paper.unwrap_or_default(), now.backs);
        let font = now.fonts.first().map_or("built in".into(), |font| file_name(font));
        vec![
            Line::new("paper", "Paper", "A4, or US Letter")
                .after_a_gap(true)
                .showing(paper.label())
                .changing(Accept, "switch", move |state, _| {
                    design(state).paper = Some(paper.following())
                })
                .resets(|state| &mut design(state).paper),
            length(
                ["size", "Card size", "A card's width; for a hexagon, from corner to corner"],
                now.card_size,
                |state| &mut design(state).card_size,
            ),
            Line::new("shape", "Shape", "Round, square, or hexagons that share their cuts")
                .choice(now.shape, |state| &mut design(state).shape),
            length(["margin", "Margin", "The empty rim of a card"], now.margin, |state| {
                &mut design(state).margin
            }),
            Line::new("upright", "Upright", "Turn no symbol, for those who are learning to read")
                .switch(now.upright, |state| &mut design(state).upright),
            Line::new(
                "ink",
                "Ink",
                "Words in colour, or in black so that no colour gives the match away",
            )
            .choice(now.ink, |state| &mut design(state).ink),
            Line::new("cut-lines", "Cut lines", "A line around each card")
                .switch(!now.no_cut_lines, |state| &mut design(state).no_cut_lines),
            Line::new("backs", "Backs", "After each page its backs, for printing on both sides")
                .yes_or_no(backs)
                .changing(Accept, "switch", move |state, _| set_backs(state, !backs, None))
                .changing(Remove, "reset", |state, _| set_backs(state, false, None)),
            file(
                ["back-picture", "Back picture", "Your own picture on the backs"],
                now.back.as_deref(),
                set_back,
            )
            .resets(|state| &mut design(state).back),
            Line::new("legend", "Legend", "End with every symbol and its name")
                .switch(now.legend, |state| &mut design(state).legend),
            file(
                ["font", "Font", "A TTF or OTF file to try first for words"],
                now.fonts.first().map(PathBuf::as_path),
                set_font,
            )
            .showing(font)
            .resets(|state| &mut design(state).fonts),
        ]
    }

    pub(super) fn in_print(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        use Command::{Down, Next, Previous, Right, Up};
        match command {
            Previous | Next | Right | Up | Down => self.turn_page(command.step()),
            Command::Write => self.print(self.file(), ctx)?,
            Command::CopyCommand => {
                let command =
                    self.print_command(ctx).map_err(|why| fault!("nothing was copied: {why}"))?;
                sharing::copy_text(command, "the command".into(), ctx);
            }
            Command::Back => (self.state.panel, self.place.form.has_focus) = (None, false),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn turn_page(&mut self, by: isize) {
        let pages = self.pages().map_or(1, |counted| counted.pages.len());
        self.place.page = around(self.place.page.min(pages.saturating_sub(1)), by, pages);
    }
}

/// A line for a length in millimetres. An empty text gives the default.
fn length<'a>(
    [name, label, about]: [&'static str; 3],
    now: f32,
    field: fn(&mut DobbleState) -> &mut f32,
) -> Line<'a> {
    let set = move |pane: &mut DobblePane, text: &str, _: &mut Ctx| {
        let usual = *field(&mut DobbleState::default());
        *field(pane.state) = if text.trim().is_empty() { usual } else { millimetres(text)? };
        if text.trim().is_empty() { Ok(()) } else { pane.design().check_lengths() }
    };
    let line = Line::new(name, label, about).showing(format!("{now} mm")).resets(field);
    line.typed((Typing::AtEnter, about), move |_| now.to_string(), set)
}

/// A line for a file's name. `set` is given no path if the text is empty.
fn file<'a>(
    [name, label, about]: [&'static str; 3],
    now: Option<&Path>,
    set: fn(&mut DobbleState, Option<PathBuf>) -> Result<()>,
) -> Line<'a> {
    let set = move |pane: &mut DobblePane, text: &str, _: &mut Ctx| {
        if name == "file" && text.trim_end().ends_with(std::path::is_separator) {
            bail!("that is a folder: add a name, such as deck.pdf");
        }
        let path = (!text.trim().is_empty()).then(|| typed_path(text)).transpose()?;
        if name != "file" && path.as_ref().is_some_and(|path| !path.is_file()) {
            bail!("there is no such file: Tab completes a name");
        }
        set(pane.state, path)
    };
    let old = now.map(shown_path).unwrap_or_default();
    let line = Line::new(name, label, about).showing(now.map_or("none".into(), file_name));
    line.typed((Typing::FileName, about), move |_| old.clone(), set)
}

fn set_file(state: &mut DobbleState, path: Option<PathBuf>) -> Result<()> {
    state.print.file = match path {
        Some(path) if path.extension().is_none() => Some(path.with_extension("pdf")),
        Some(path) if !is_for_cards(&path) => {
            bail!("cards are printed as .pdf or .svg: end the name in one of those")
        }
        path => path,
    };
    Ok(())
}

fn set_backs(state: &mut DobbleState, backs: bool, picture: Option<PathBuf>) {
    (design(state).backs, design(state).back) = (backs, picture);
}

fn set_back(state: &mut DobbleState, path: Option<PathBuf>) -> Result<()> {
    if path.as_ref().is_some_and(|path| !is_picture(path)) {
        bail!("that is not a picture: name a file such as logo.png");
    }
    set_backs(state, state.print.design.backs || path.is_some(), path);
    Ok(())
}

fn set_font(state: &mut DobbleState, path: Option<PathBuf>) -> Result<()> {
    design(state).fonts = Vec::from_iter(path);
    Ok(())
}
