//! The interface as a value. A [`Workspace`] holds everything that the person chose, and where
//! each cursor stands. Undo, resuming, saving and `-i` all work on this value and nothing else.
//!
//! These types are also the format of a workspace file, which users keep. A new field needs a
//! default, and any other change needs a new version and a migration.

mod dobble;
pub(super) mod file;
mod hand;
mod items;
mod lottery;
pub(super) mod memory;
mod migrate;
mod place;
mod questions;
pub(super) mod state;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(super) use self::dobble::{DobbleState, PrintState, Workshop};
pub(super) use self::hand::{DealRow, HandState, HandView, usual_subsets};
pub(super) use self::items::{ItemLine, ItemOption, ItemsState};
pub(super) use self::lottery::{ChartState, FormLine, LotteryPlace, LotteryState};
pub(super) use self::place::Place;
use crate::error::{Error, Result, bail};
use crate::io::versioned::UpTo;
use crate::named::Named;
use crate::progress::Progress;
use crate::query::cards::Question;
use crate::query::items::Shape;
use crate::query::sink::Style;
use crate::query::{Cache, Cost, Request, Resolver, Spec};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tab {
    #[default]
    Hand,
    Subsets,
    Lottery,
    Dobble,
}

impl Tab {
    pub(crate) const ALL: [Self; 4] = [Self::Hand, Self::Subsets, Self::Lottery, Self::Dobble];
}

/// The Hand pane draws both the hand and its subsets. A person's own items, when there are any,
/// take the Subsets tab from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PaneId {
    Hand,
    Items,
    Lottery,
    Dobble,
}

impl PaneId {
    pub(crate) const ALL: [Self; 4] = [Self::Hand, Self::Items, Self::Lottery, Self::Dobble];

    pub(crate) fn tab(self) -> Tab {
        match self {
            Self::Hand => Tab::Hand,
            Self::Items => Tab::Subsets,
            Self::Lottery => Tab::Lottery,
            Self::Dobble => Tab::Dobble,
        }
    }
}

/// The values of all four panes. The default is the demo.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a workspace")]
pub(crate) struct Workspace {
    version: UpTo<2>,
    #[serde(default)]
    pub(crate) tab: Tab,
    /// How rows are copied.
    #[serde(default)]
    pub(crate) copying: Style,
    #[serde(default)]
    pub(crate) hand: HandState,
    #[serde(default)]
    pub(crate) items: ItemsState,
    #[serde(default)]
    pub(crate) lottery: LotteryState,
    #[serde(default)]
    pub(crate) dobble: DobbleState,
}

impl Workspace {
    /// Whether the two differ at most in where the focus and the cursors are.
    pub(crate) fn has_same_choices(&self, other: &Self) -> bool {
        let mut moved = self.clone();
        moved.tab = other.tab;
        moved.hand.place.clone_from(&other.hand.place);
        moved.items.place.clone_from(&other.items.place);
        (moved.items.line, moved.items.searching) = (other.items.line, other.items.searching);
        moved.lottery.place.clone_from(&other.lottery.place);
        moved.dobble.place.clone_from(&other.dobble.place);
        moved == *other
    }

    pub(crate) fn has_same_choices_in(&self, pane: PaneId, other: &Self) -> bool {
        let mut mixed = other.clone();
        mixed.take_pane(pane, self);
        mixed.has_same_choices(other)
    }

    /// Whether a file that suits this pane in one would suit it in the other.
    pub(crate) fn reads_alike(&self, pane: PaneId, other: &Self) -> bool {
        match pane {
            PaneId::Items => self.items.reads_alike(&other.items),
            PaneId::Lottery => self.lottery.reads_alike(&other.lottery),
            PaneId::Hand | PaneId::Dobble => true,
        }
    }

    pub(crate) fn take_pane(&mut self, pane: PaneId, from: &Self) {
        match pane {
            PaneId::Hand => self.hand.clone_from(&from.hand),
            PaneId::Items => self.items.clone_from(&from.items),
            PaneId::Lottery => self.lottery.clone_from(&from.lottery),
            PaneId::Dobble => self.dobble.clone_from(&from.dobble),
        }
    }

    /// Fills the pane that shows `request`, and turns to it. Its stretch becomes the cursor and
    /// a range.
    pub(crate) fn show(&mut self, request: Request) -> Result<()> {
        let (order, place) = (request.list.order, Place::of(&request.stretch));
        self.tab = match request.list.spec {
            Spec::Items(spec) | Spec::ItemsSummary(spec) => {
                let searching = spec.shape == Shape::Wheel;
                self.items = ItemsState { spec: Some(spec), order, place, line: None, searching };
                Tab::Subsets
            }
            Spec::Cards(spec) => {
                let is_on_bars = matches!(spec.question, Question::Equity(_));
                (self.hand, self.items) =
                    (HandState::of(spec, order, place), ItemsState::default());
                if is_on_bars && self.hand.view.is_none() { Tab::Hand } else { Tab::Subsets }
            }
            Spec::Lottery(spec) | Spec::Summary(spec) => {
                self.lottery = LotteryState::of(spec, order, place);
                Tab::Lottery
            }
            Spec::Chart(spec) => {
                self.lottery = LotteryState::of_chart(spec, order, place);
                Tab::Lottery
            }
            Spec::Deck(deck) => {
                self.dobble = DobbleState::of(deck, false, order, place);
                Tab::Dobble
            }
            Spec::Symbols(deck) => {
                self.dobble = DobbleState::of(deck, false, order, place);
                self.dobble.workshop = Some(Workshop::Symbols);
                Tab::Dobble
            }
            Spec::Search(deck) => {
                self.dobble = DobbleState::of(deck, true, order, place);
                Tab::Dobble
            }
            Spec::Check(_) | Spec::Draws(_) | Spec::Plan(_) => bail!("no pane opens on that list"),
        };
        Ok(())
    }

    /// The files and folders that a pane refers to.
    pub(crate) fn paths_mut(&mut self, pane: PaneId) -> Vec<&mut PathBuf> {
        match pane {
            PaneId::Hand => self.hand.path_mut().into_iter().collect(),
            PaneId::Items => self.items.path_mut().into_iter().collect(),
            PaneId::Lottery => self.lottery.spec.paths_mut(),
            PaneId::Dobble => self.dobble.paths_mut(),
        }
    }

    pub(crate) fn change_paths(&mut self, change: impl Fn(&Path) -> PathBuf) {
        for pane in PaneId::ALL {
            self.paths_mut(pane).into_iter().for_each(|path| *path = change(path));
        }
    }

    /// A few words on each pane that differs from the demo, to tell one workspace from another.
    pub(crate) fn gist(&self) -> String {
        let (demo, mut own) = (Self::default(), self.clone());
        let changed = [PaneId::Items, PaneId::Lottery, PaneId::Hand, PaneId::Dobble];
        let mut gists = changed
            .into_iter()
            .filter(|&pane| !self.has_same_choices_in(pane, &demo))
            .map(|pane| {
                let words = match pane {
                    PaneId::Items => self.items.gist(),
                    PaneId::Lottery => {
                        format!("lottery {}", self.lottery.spec.patterns.iter().take(9).join(" "))
                    }
                    PaneId::Hand => {
                        format!("{} {}", self.hand.game.name(), self.hand.own_deal().cards())
                    }
                    PaneId::Dobble => format!("Dobble {}", self.dobble.deck.size.get()),
                };
                let files =
                    own.paths_mut(pane).into_iter().filter_map(|path| path.file_name()).take(3);
                files.fold(words.trim().to_owned(), |words, file| {
                    format!("{words} {}", file.display())
                })
            });
        Some(gists.join(" · ")).filter(|gist| !gist.is_empty()).unwrap_or("the demo".into())
    }

    /// Refuses choices that contradict each other, as a file edited by hand may have. It reads no
    /// file and makes no list.
    pub(crate) fn check(&self) -> Result<()> {
        self.hand.check()?;
        self.dobble.check()?;
        let (cache, progress) = (Cache::default(), Progress::default());
        let resolver = Resolver::new(&cache, Cost::Nothing, &progress);
        let specs = [self.items.list(), Some(self.lottery.numbers()), Some(self.dobble.list())];
        specs.into_iter().flatten().try_for_each(|list| match list.spec.resolve(&resolver) {
            Ok(_) | Err(Error::TooSlow) => Ok(()),
            Err(error) => Err(error),
        })
    }
}
