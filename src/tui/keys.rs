//! The one key table. Dispatch, the footer, the help and `docs/keys.md` all come from it.

use crossterm::event::KeyCode::{self, *};
use crossterm::event::{KeyEvent, KeyModifiers};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Focus(usize),
    Cycle(isize),
    /// Up is negative.
    Vertical(isize),
    Horizontal(isize),
    Page(isize),
    First,
    Last,
    /// Moves through a list wherever the focus is: the wheel, a click on a row, `[` and `]`.
    Scroll(isize),
    Step,
    Play,
    Speed(isize),
    Size(isize),
    Edit,
    GoTo,
    Find,
    Random,
    Range,
    Copy,
    CopyAll,
    CopyCommand,
    Separator,
    Write,
    Help,
    Back,
    Quit,
    Suspend,
    Accept,
    Toggle,
    Remove,
    Mode,
    Open,
    /// A click on a grid: column and row.
    Cell(usize, usize),
    Hands(isize),
    Starter,
    Crib,
    Sort,
    Scoring,
    Score,
    Advice,
    Odds,
    Order,
    Repeat,
    Side,
    AddFilter,
    KeepOrDrop,
    Pattern(isize),
    Boxes,
    Bet,
    Stake,
    Pool(isize),
    Cards(isize),
    SymbolSet,
    OwnSymbols,
    Shuffle,
    Game,
    NextSet,
    /// The key or the click that names a symbol in a game.
    Guess(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Everywhere,
    List,
    Hand,
    Subsets,
    Cards,
    Items,
    Filter,
    Editor,
    Lottery,
    Deck,
    Tree,
    Dobble,
    Check,
    Game,
    Typing,
    Menu,
    Help,
    /// Even while text is typed.
    Always,
}

/// The place `by` steps from `place` in a ring of `len`.
pub(super) fn around(place: usize, by: isize, len: usize) -> usize {
    (place as isize + by).rem_euclid(len as isize) as usize
}

impl Scope {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Everywhere => "Everywhere",
            Self::List => "Lists",
            Self::Hand => "Hand",
            Self::Subsets => "Subsets",
            Self::Cards => "Hand and Subsets",
            Self::Items => "Your own items",
            Self::Filter => "Lottery filter",
            Self::Editor => "Lottery editor",
            Self::Lottery => "Lottery",
            Self::Deck => "Dobble deck",
            Self::Tree => "Dobble search",
            Self::Dobble => "Dobble",
            Self::Check => "Dobble check",
            Self::Game => "Dobble game",
            Self::Typing => "While typing",
            Self::Menu => "In a menu",
            Self::Help => "In the help",
            Self::Always => "Always",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Plain(KeyCode),
    Control(char),
}

pub(super) struct Binding {
    pub(super) scope: Scope,
    keys: &'static [(Key, Action)],
    /// A word or two for the footer; empty if it is not shown there.
    pub(super) footer: &'static str,
    pub(super) help: &'static str,
}

macro_rules! key {
    ($letter:literal) => {
        Key::Plain(Char($letter))
    };
    ((ctrl $letter:literal)) => {
        Key::Control($letter)
    };
    ($code:tt) => {
        Key::Plain($code)
    };
}

macro_rules! table {
    ($($scope:ident { $([$($key:tt => $action:expr),+] $footer:literal $help:literal)+ })+) => {
        &[$($(Binding {
            scope: Scope::$scope,
            keys: &[$((key!($key), { use Action::*; $action })),+],
            footer: $footer,
            help: $help,
        }),+),+]
    };
}

const F1: KeyCode = F(1);

#[rustfmt::skip]
pub(super) static TABLE: &[Binding] = table! {
    Hand {
        [' ' => Toggle] "pick" "Pick or unpick the card under the cursor"
        ['r' => Random] "deal" "Deal a random hand"
        ['e' => Edit] "type" "Type a hand, such as As 10h Kd"
        ['+' => Size(1), '-' => Size(-1)] "" "More or fewer cards in the hand"
        ['x' => Remove] "" "Put all the cards back"
        ['t' => Starter] "" "Make this card the cribbage starter"
    }
    Subsets {
        ['+' => Size(1), '-' => Size(-1)] "size" "Larger or smaller subsets"
        ['s' => Sort] "sort" "Sort by score, or back"
        ['f' => Scoring] "scoring" "Show only the subsets that score, or all"
        ['e' => Edit] "own items" "Type your own items, or a range such as 1-49"
    }
    Cards {
        ['m' => Mode] "game" "Next game"
        ['[' => Hands(-1), ']' => Hands(1)] "hands" "Previous or next hand"
        ['S' => Score] "" "List the result and what earns it, or back"
        ['a' => Advice] "" "List what to keep (cribbage, video poker), or back"
        ['d' => Odds] "" "List the chart's odds, to copy or write, or back"
        ['b' => Crib] "" "Score a cribbage hand as the crib, or back"
    }
    Items {
        ['e' => Edit] "edit" "Edit the items; an empty line returns to the hand"
        ['+' => Size(1), '-' => Size(-1)] "size" "More or fewer items in a row"
        ['o' => Order] "order" "Whether order matters"
        ['t' => Repeat] "repeat" "Whether an item may be taken again"
    }
    Filter {
        [Enter => Accept] "edit" "Edit the filter's values"
        [' ' => Toggle] "on/off" "Turn the filter off, or on"
        ['d' => KeepOrDrop] "keep/drop" "Switch between keep and drop"
        ['x' => Remove, Delete => Remove] "remove" "Remove the filter"
    }
    Editor {
        [' ' => Toggle] "on/off" "Turn the digit or the switch on or off"
        [Enter => Accept] "" "Edit this line; in the grid, allow this digit alone"
        ['x' => Remove, Delete => Remove] "" "Reset this line, or remove the list"
    }
    Lottery {
        ['e' => Edit] "pattern" "Type patterns, such as 43x ABBA"
        ['f' => AddFilter] "filter" "Add a filter from a menu"
        ['s' => Side] "" "Go between the editor and the results"
        ['b' => Boxes] "boxes" "List straights or boxes"
        ['+' => Size(1), '-' => Size(-1)] "" "More or fewer digits"
        ['[' => Pattern(-1), ']' => Pattern(1)] "" "Which pattern the grid shows"
        ['t' => Bet] "" "The bet that is played on the history"
        ['$' => Stake] "" "Set the stake"
        ['o' => Open] "open" "Open a list, a draw history or a prize table"
    }
    Tree {
        [Right => Horizontal(1), Left => Horizontal(-1), Enter => Horizontal(1)] "open, close" "Open a node, or go up to its parent"
        [' ' => Step] "step" "One move of the depth-first search"
        ['n' => NextSet] "next set" "Jump to the next complete set"
        ['m' => Mode] "deck" "Back to the deck"
        ['g' => First] "" "Start again at the root"
        ['G' => Last, '/' => Find, 'r' => Random, 'v' => Range] "" "Not here: a search has no end in sight"
        [':' => GoTo] "" "Go to a complete set by its number"
        ['y' => Copy] "copy" "Copy the path"
    }
    Deck {
        [Enter => Accept] "" "Pin this card as the second of the pair"
        [Left => Horizontal(-1), Right => Horizontal(1)] "" "Change the second card; in the matrix, scroll"
        ['d' => Game] "game" "Play: find the shared symbol"
        ['x' => Shuffle] "" "Shuffle cards and symbols, or back"
    }
    Dobble {
        ['+' => Size(1), '-' => Size(-1)] "size" "More or fewer symbols on a card"
        ['m' => Mode] "view" "Next view: cards, matrix, primes, search"
        ['[' => Pool(-1), ']' => Pool(1)] "" "Fewer or more symbols to draw on"
        ['{' => Cards(-1), '}' => Cards(1)] "" "Fewer or more cards"
        ['e' => Edit] "" "Type the three numbers, as in 6 30 21"
        ['s' => SymbolSet] "symbols" "Emoji, words or numbers"
        ['u' => OwnSymbols] "" "Type your own symbols"
        ['o' => Open] "open" "Open symbols or pictures, or a deck to check"
    }
    Check {
        [Esc => Back] "back" "Back to the deck"
        ['o' => Open] "open" "Open another deck, or symbols"
    }
    Game {
        [Enter => Accept] "skip" "Another pair"
        [Esc => Back] "stop" "End the game"
    }
    List {
        [' ' => Step] "" "Step the generator once"
        ['y' => Copy] "copy" "Copy the row, or the range"
        [':' => GoTo] "go to" "Go to a row number of any size, or to 50%"
        ['/' => Find] "find" "Find a row by its contents"
        ['r' => Random] "" "Jump to a random row"
        ['v' => Range] "range" "Start or end a range of rows"
        ['w' => Write] "write" "Write .txt, .csv or .json; a deck also .pdf or .svg"
        ['p' => Play] "play" "Play or pause: the generator steps by itself"
        ['<' => Speed(-1), '>' => Speed(1)] "" "Play slower or faster"
        ['Y' => CopyAll] "copy all" "Copy the whole list"
        ['c' => CopyCommand] "command" "Copy the command that prints the list, or the range"
        [',' => Separator] "" "How rows are copied: a separator, or CSV"
    }
    Everywhere {
        ['1' => Focus(0), '2' => Focus(1), '3' => Focus(2), '4' => Focus(3)] "" "Focus a pane"
        [Tab => Cycle(1), BackTab => Cycle(-1)] "" "Next or previous pane"
        [Left => Horizontal(-1), Down => Vertical(1), Up => Vertical(-1), Right => Horizontal(1)] "" "Move"
        ['h' => Horizontal(-1), 'j' => Vertical(1), 'k' => Vertical(-1), 'l' => Horizontal(1)] "" "Move"
        [PageUp => Page(-1), PageDown => Page(1)] "" "A page up or down"
        ['g' => First, Home => First] "" "First row"
        ['G' => Last, End => Last] "" "Last row"
        [Esc => Back] "" "Back out: end a range, pause, cancel a job"
        [(ctrl 'z') => Suspend] "" "Suspend"
        ['?' => Help] "help" "This help"
        ['q' => Quit] "quit" "Quit"
    }
    Typing {
        [Enter => Accept] "keep" "Keep what was typed"
        [Esc => Back] "cancel" "Restore what was there"
    }
    Menu {
        [Down => Vertical(1), Up => Vertical(-1), 'j' => Vertical(1), 'k' => Vertical(-1)] "move" "Move"
        [Enter => Accept, ' ' => Accept] "choose" "Choose"
        [Esc => Back] "cancel" "Close the menu"
    }
    Help {
        [Down => Vertical(1), Up => Vertical(-1), 'j' => Vertical(1), 'k' => Vertical(-1)] "scroll" "Scroll"
        [PageUp => Page(-1), PageDown => Page(1)] "" "Scroll a page"
        [Esc => Back, '?' => Back] "close" "Close the help"
        ['q' => Quit] "quit" "Quit"
    }
    Always {
        [F1 => Help] "" "Help"
        [(ctrl 'c') => Quit] "" "Quit"
    }
};

impl Key {
    fn of(event: KeyEvent) -> Option<Self> {
        // Shift is already in the character, and Windows sends AltGr as Ctrl with Alt.
        let (control, alt) = (
            event.modifiers.contains(KeyModifiers::CONTROL),
            event.modifiers.contains(KeyModifiers::ALT),
        );
        match event.code {
            Char(letter) if control && !alt => Some(Self::Control(letter)),
            Char(_) if alt && !control => None,
            // The same key as `+`, without Shift.
            Char('=') => Some(Self::Plain(Char('+'))),
            code => Some(Self::Plain(code)),
        }
    }

    fn name(self) -> String {
        let name = match self {
            Self::Control(letter) => return format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Plain(Char(' ')) => "Space",
            Self::Plain(Left) => "←",
            Self::Plain(Right) => "→",
            Self::Plain(Up) => "↑",
            Self::Plain(Down) => "↓",
            Self::Plain(BackTab) => "Shift-Tab",
            Self::Plain(PageUp) => "PgUp",
            Self::Plain(PageDown) => "PgDn",
            Self::Plain(Enter) => "Enter",
            Self::Plain(Delete) => "Del",
            Self::Plain(code) => return code.to_string(),
        };
        name.to_owned()
    }
}

impl Binding {
    /// The names of its first `most` keys.
    pub(super) fn keys(&self, most: usize) -> String {
        self.keys.iter().take(most).map(|(key, _)| key.name()).join(" ")
    }

    /// Whether the footer shows it however narrow the window is.
    pub(super) fn is_essential(&self) -> bool {
        self.scope == Scope::Everywhere || self.keys[0].1 == Action::Copy
    }

    /// For the footer: the keys that do different things.
    pub(super) fn short_keys(&self) -> String {
        self.keys(self.keys.iter().take(2).map(|key| key.1).dedup().count())
    }
}

/// The bindings in force, the most particular first, without those that an earlier one hides.
pub(super) fn bindings(scopes: &[Scope]) -> Vec<&'static Binding> {
    let mut found: Vec<&Binding> = Vec::new();
    for binding in
        scopes.iter().flat_map(|&scope| TABLE.iter().filter(move |binding| binding.scope == scope))
    {
        let is_hidden = |key: &(Key, Action)| {
            found.iter().flat_map(|earlier| earlier.keys).any(|other| other.0 == key.0)
        };
        if !binding.keys.iter().all(is_hidden) {
            found.push(binding);
        }
    }
    found
}

pub(super) fn action(scopes: &[Scope], event: KeyEvent) -> Option<Action> {
    let key = Key::of(event)?;
    let bound =
        bindings(scopes).into_iter().flat_map(|binding| binding.keys).find(|entry| entry.0 == key);
    bound.map(|entry| entry.1).or(match key {
        Key::Plain(Char(letter)) if scopes.contains(&Scope::Game) => Some(Action::Guess(letter)),
        _ => None,
    })
}
