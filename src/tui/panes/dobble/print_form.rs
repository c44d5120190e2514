//! The print form's lines, and what a key does on each.

use std::path::PathBuf;

use super::DobblePane;
use super::press::is_for_cards;
use crate::dobble::design::{Design, millimetres};
use crate::dobble::symbols::is_picture;
use crate::error::{Result, bail, fault};
use crate::named::{Named, named_enum};
use crate::ring::around;
use crate::ring::stepped;
use crate::tui::commands::Command;
use crate::tui::overlay::Prompt;
use crate::tui::pane::{Ctx, answer};
use crate::tui::paths::{shown_path, typed_path};
use crate::tui::sharing;
use crate::tui::workspace::PrintState;

named_enum! {
    pub(super) enum PrintLine as "line" {
        Print = "Print": "Enter writes the file; print it at 100%, not fitted to the page",
        File = "File": "A .pdf, or .svg for a file a page",
        Cards = "Cards": "All of the checked deck, or only the cards that complete it",
        Symbols = "Symbols": "The deck's names as they stand, or the pane's symbols of those names",
        Paper = "Paper": "A4, or US Letter",
        Size = "Size": "A card's width; for a hexagon, from corner to corner",
        Shape = "Shape": "Round, square, or hexagons that share their cuts",
        Margin = "Margin": "The empty rim of a card",
        Upright = "Upright": "Turn no symbol, for those who are learning to read",
        Ink = "Ink": "Words in colour, or in black so that no colour gives the match away",
        CutLines = "Cut lines": "A line around each card",
        Backs = "Backs": "After each page its backs, for printing on both sides",
        BackPicture = "Back picture": "Your own picture on the backs",
        Legend = "Legend": "End with every symbol and its name",
        Font = "Font": "A TTF or OTF file to try first for words",
    }
}

fn next<T: Named>(current: T) -> T {
    stepped(&Vec::from_iter(T::all()), &current, 1)
}

impl DobblePane {
    pub(super) fn lines(&self) -> Vec<PrintLine> {
        let is_for_a_check =
            |line: &PrintLine| matches!(line, PrintLine::Cards | PrintLine::Symbols);
        PrintLine::all()
            .filter(|line| self.state.check.is_some() || !is_for_a_check(line))
            .collect()
    }

    pub(super) fn line(&self) -> PrintLine {
        self.lines().get(self.state.place.line).copied().unwrap_or(PrintLine::Print)
    }

    pub(super) fn in_form(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let by = if matches!(command, Command::Down | Command::Right) { 1 } else { -1 };
        match command {
            Command::Up | Command::Down => {
                let count = self.lines().len();
                self.state.place.line = around(self.state.place.line.min(count), by, count)
            }
            Command::Left | Command::Right => self.turn_page(by),
            Command::EditLine => self.edit_line(ctx)?,
            Command::ResetLine => self.reset_line(),
            Command::Write => self.print(self.file(), ctx)?,
            Command::CopyCommand => {
                let command =
                    self.print_command(ctx).map_err(|why| fault!("nothing was copied: {why}"))?;
                sharing::copy_text(command, "the command".into(), ctx);
            }
            Command::Back => self.state.workshop = None,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn turn_page(&mut self, by: isize) {
        let pages = self.sheaf().map_or(1, |(_, sheaf)| sheaf.pages.len());
        self.state.place.page =
            around(self.state.place.page.min(pages.saturating_sub(1)), by, pages);
    }

    pub(super) fn click_line(&mut self, line: usize, ctx: &mut Ctx) -> Result<()> {
        self.state.place.line = line;
        self.edit_line(ctx)
    }

    fn edit_line(&mut self, ctx: &mut Ctx) -> Result<()> {
        let (line, shown, file) = (self.line(), self.design(), self.file());
        let PrintState { design, only_missing, with_symbols, .. } = &mut self.state.print;
        let path = |path: Option<&PathBuf>| path.map(|path| shown_path(path)).unwrap_or_default();
        let prompt = |old: String| {
            let keep = answer(move |pane: &mut Self, text, ctx| pane.type_line(line, text, ctx));
            Prompt::new(line.name(), line.about(), keep).prefilled(old)
        };
        match line {
            PrintLine::Print => self.print(file, ctx)?,
            PrintLine::File => ctx.ask(prompt(shown_path(&file)).for_a_file()),
            PrintLine::Cards => *only_missing ^= true,
            PrintLine::Symbols => *with_symbols ^= true,
            PrintLine::Paper => design.paper = shown.paper.map(next),
            PrintLine::Size => ctx.ask(prompt(design.card_size.to_string())),
            PrintLine::Shape => design.shape = next(design.shape),
            PrintLine::Margin => ctx.ask(prompt(design.margin.to_string())),
            PrintLine::Upright => design.upright ^= true,
            PrintLine::Ink => design.ink = next(design.ink),
            PrintLine::CutLines => design.no_cut_lines ^= true,
            PrintLine::Backs => (design.backs, design.back) = (!design.backs, None),
            PrintLine::BackPicture => ctx.ask(prompt(path(design.back.as_ref())).for_a_file()),
            PrintLine::Legend => design.legend ^= true,
            PrintLine::Font => ctx.ask(prompt(path(design.fonts.first())).for_a_file()),
        }
        Ok(())
    }

    fn type_line(&mut self, line: PrintLine, text: &str, _: &mut Ctx) -> Result<()> {
        if text.trim().is_empty() {
            self.reset_line();
            return Ok(());
        }
        let mut print = self.state.print.clone();
        match line {
            PrintLine::Size => print.design.card_size = millimetres(text)?,
            PrintLine::Margin => print.design.margin = millimetres(text)?,
            PrintLine::File => {
                let path = typed_path(text)?;
                print.file = Some(match path.extension() {
                    _ if text.trim_end().ends_with(std::path::is_separator) => {
                        bail!("that is a folder: add a name, such as deck.pdf")
                    }
                    None => path.with_extension("pdf"),
                    Some(_) if is_for_cards(&path) => path,
                    Some(_) => {
                        bail!("cards are printed as .pdf or .svg: end the name in one of those")
                    }
                });
            }
            PrintLine::BackPicture => {
                let path = Some(typed_path(text)?).filter(|path| is_picture(path));
                let path = path
                    .ok_or_else(|| fault!("that is not a picture: name a file such as logo.png"))?;
                (print.design.backs, print.design.back) = (true, Some(path));
            }
            _ => print.design.fonts = vec![typed_path(text)?],
        }
        if matches!(line, PrintLine::Size | PrintLine::Margin) {
            Design { paper: self.design().paper, ..print.design.clone() }.check_lengths()?;
        }
        self.state.print = print;
        Ok(())
    }

    fn reset_line(&mut self) {
        let (line, usual) = (self.line(), Design::default());
        let PrintState { design, file, only_missing, with_symbols } = &mut self.state.print;
        match line {
            PrintLine::Print => {}
            PrintLine::File => *file = None,
            PrintLine::Cards => *only_missing = false,
            PrintLine::Symbols => *with_symbols = false,
            PrintLine::Paper => design.paper = usual.paper,
            PrintLine::Size => design.card_size = usual.card_size,
            PrintLine::Shape => design.shape = usual.shape,
            PrintLine::Margin => design.margin = usual.margin,
            PrintLine::Upright => design.upright = usual.upright,
            PrintLine::Ink => design.ink = usual.ink,
            PrintLine::CutLines => design.no_cut_lines = usual.no_cut_lines,
            PrintLine::Backs => (design.backs, design.back) = (usual.backs, usual.back),
            PrintLine::BackPicture => design.back = usual.back,
            PrintLine::Legend => design.legend = usual.legend,
            PrintLine::Font => design.fonts = usual.fonts,
        }
    }
}
