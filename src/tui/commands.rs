//! Everything that a person can ask for, by name. The keys, the palette, the key bar, the help
//! and `docs/keys.md` all read the one table here.

use crossterm::event::KeyCode::{self, *};

/// A variant's name is the command's name in the palette, so it should read as plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
#[expect(clippy::enum_variant_names, reason = "one command copies a shell command")]
pub(super) enum Command {
    // Hand and Subsets.
    PickCard, DealHand, TypeHand, LargerHand, SmallerHand, ClearHand, ShareCard,
    TypeRow, DealRow, ClearRow, ClearDeal, AddOpponent, RemoveOpponent, RowAbove, RowBelow,
    LargerSubsets, SmallerSubsets, SortByScore, OnlyScoring,
    ChooseGame, PreviousHand, NextHand, ShowScore, ShowAdvice, ShowOdds, ShowReturn, GameOption,
    // A person's own items.
    TypeItems, OpenItems, LongerRows, ShorterRows, OrderMatters, RepeatItems, RemoveItems,
    ChooseShape, SetSize, MoreOptions, AddRule, EditRule, SwitchRule, RemoveRule,
    SetGuarantee, SearchHarder, CheckWheel,
    // Lottery.
    EditFilter, SwitchFilter, KeepOrDrop, RemoveFilter, Switch, EditLine, ResetLine,
    TypePatterns, AddFilter, OpenFile, ListBoxes, OtherSide, MoreDigits, FewerDigits,
    PreviousPattern, NextPattern, ChooseBet, SetStake, TypeDigits, CheckTickets, SortRows,
    NarrowHistory,
    // Dobble.
    OpenNode, CloseNode, NextSet, RestartSearch, GoToSet, PinCard, PlayDobble, ShuffleDeck,
    LargerCards, SmallerCards, ChooseView, ChooseSymbols, TypeSymbols, TypeDeck,
    SmallerPool, LargerPool, FewerCards, MoreCards, CloseReport, SkipPair, EndGame,
    ChooseDeck, EditSymbols, PrintCards, SwitchPictures, SmallSearch,
    AddSymbol, ReplaceSymbol, SecondFace, RemoveSymbol, MoveSymbolUp, MoveSymbolDown, MoveSymbolToTop,
    // Lists.
    Step, GoToRow, FindRow, RandomRow, MarkRange, FirstRow, LastRow, PageUp, PageDown,
    Play, Slower, Faster, ReverseList, SampleRows,
    Copy, CopyAll, Write, CopyCommand, CopyFormat,
    // Everywhere.
    Undo, Redo, Palette, Help, SaveWorkspace, OpenWorkspace, EarlierWorkspaces, StartAfresh,
    HandPane, SubsetsPane, LotteryPane, DobblePane, NextPane, PreviousPane,
    Left, Down, Up, Right, Back, Redraw, Suspend, Quit,
    // Prompts, menus and tables.
    Accept, EarlierEntry, LaterEntry, CompleteName, NextSetting,
}

impl Command {
    /// Whether it moves among the rows or marks them. Such a command takes the cursor out of an
    /// editor, so that its effect can be seen.
    pub(super) fn is_about_rows(self) -> bool {
        use Command::*;
        matches!(
            self,
            PageUp | PageDown | FirstRow | LastRow | GoToRow | FindRow | RandomRow | MarkRange
        )
    }

    /// `DealHand` is `Deal hand`.
    pub(super) fn name(self) -> String {
        let mut name = String::new();
        for letter in format!("{self:?}").chars() {
            match letter.is_uppercase() && !name.is_empty() {
                true => name.extend([' ', letter.to_ascii_lowercase()]),
                false => name.push(letter),
            }
        }
        name
    }
}

/// Where a command applies. Several scopes are in force at once, the most particular first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Scope {
    Hand, Showdown, Seats, Subsets, Cards, Rule, Question, Wheel, Items, Filter,
    PatternLine, Editor, Lottery, History, Tree, Deck, Symbols, Dobble, Print, Check, Game,
    List, Playing, Sharing, Everywhere, Typing, FileName, Table, Menu, Palette, Help, Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Plain(KeyCode),
    Control(char),
}

/// A command as it stands in one scope.
pub(super) struct Binding {
    pub(super) scope: Scope,
    pub(super) command: Command,
    /// A binding with no keys can be run only from the palette.
    pub(super) keys: &'static [Key],
    /// A word or two for the key bar, or empty. Neighbours with the same words share a place there.
    pub(super) bar: &'static str,
    pub(super) sentence: &'static str,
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
    ($($scope:ident $title:literal { $($command:ident [$($key:tt)*] $bar:literal $sentence:literal)+ })+) => {
        pub(super) static TABLE: &[Binding] = &[$($(Binding {
            scope: Scope::$scope,
            command: Command::$command,
            keys: &[$(key!($key)),*],
            bar: $bar,
            sentence: $sentence,
        }),+),+];

        impl Scope {
            pub(super) fn title(self) -> &'static str {
                match self { $(Self::$scope => $title),+ }
            }
        }
    };
}

const F1: KeyCode = F(1);

table! {
    Hand "Hand" {
        PickCard [' '] "pick" "Pick or unpick the card under the cursor"
        DealHand ['r'] "deal" "Deal a random hand"
        TypeHand ['e'] "type" "Type a hand, such as As 10h Kd"
        LargerHand ['+'] "" "One more card in the hand"
        SmallerHand ['-'] "" "One card fewer in the hand"
        ClearHand ['x'] "" "Put all the cards back"
        ShareCard ['t'] "" "Make this the shared card, as in cribbage"
        TypeItems ['i'] "" "Type your own items, or a range: 1-49"
    }
    Showdown "Hold'em and Omaha" {
        PickCard [' '] "pick" "Pick or unpick a card, or a range's square"
        TypeRow ['e'] "type" "Type this row: cards, random or a range"
        DealRow ['r'] "" "Deal this row at random, or the next street"
        ClearRow ['x'] "" "Put this row's cards back"
        ClearDeal ['X'] "" "Put every row's cards back"
        AddOpponent ['+'] "" "Add an opponent"
        RemoveOpponent ['-'] "" "Remove this opponent, or else the last"
        TypeItems ['i'] "" "Type your own items, or a range: 1-49"
    }
    Seats "The players and the board" {
        RowAbove ['['] "row" "Fill the row above"
        RowBelow [']'] "row" "Fill the row below"
    }
    Rule "A rule for items or subsets" {
        SwitchRule [' '] "on/off" "Turn the rule off, or on"
        KeepOrDrop ['d'] "keep/drop" "Switch between keep and drop"
        RemoveRule ['x' Delete] "remove" "Remove the rule"
        EditRule [Enter] "edit" "Edit the rule's values"
    }
    Subsets "Subsets" {
        LargerSubsets ['+'] "size" "One more card in each subset"
        SmallerSubsets ['-'] "size" "One card fewer in each subset"
        SortByScore ['s'] "sort" "Put the best subsets first, or back"
        OnlyScoring ['f'] "" "Show only the subsets that score, or all"
        TypeItems ['i' 'e'] "own items" "Type your own items, or a range: 1-49"
        AddRule ['F'] "rule" "Add a rule, such as a sum or a card to hold"
        OpenItems ['O'] "" "Open a file of your own items"
    }
    Cards "Hand and Subsets" {
        ChooseGame ['m'] "game" "Choose the card game from a menu"
        PreviousHand ['['] "hands" "Go to the previous of all hands"
        NextHand [']'] "hands" "Go to the next of all hands"
        ShowScore ['S'] "" "View the result and what earns it, or back"
        ShowAdvice ['a'] "" "View what to keep, or back"
        ShowOdds ['d'] "" "View the chart's odds as a list, or back"
        ShowReturn ['R'] "" "View a video-poker machine's return, or back"
        GameOption ['b'] "" "Change the game's option, or its pay table"
    }
    Question "The question about your items" {
        EditLine [Enter ' '] "edit" "Edit this line"
        ResetLine ['x' Delete] "" "Remove this option, or the items"
    }
    Wheel "A wheel" {
        SetGuarantee ['M'] "match" "Type the guarantee, such as 4 if 5"
        SearchHarder ['H'] "harder" "Search harder for a smaller wheel"
        CheckWheel ['D'] "" "Check a file of tickets against the guarantee"
        AddRule ['f' 'F'] "" "Say why a wheel takes no rules"
    }
    Items "Your own items" {
        TypeItems ['e' 'i'] "items" "Edit the items"
        AddRule ['f' 'F'] "rule" "Add a rule, such as a sum"
        ChooseShape ['m'] "shape" "Choose, arrange, cross, split or wheel"
        SetSize ['n'] "size" "Type the size: 3, 2-4 or all; or the groups"
        MoreOptions ['a'] "" "Set repeats, values, copies, letters or ways"
        LongerRows ['+'] "" "One more item in each row"
        ShorterRows ['-'] "" "One item fewer in each row"
        OrderMatters ['o'] "" "Switch whether order matters"
        RepeatItems ['t'] "" "Switch whether an item may be taken again"
        OpenItems ['O'] "open" "Open a file of items, or a table"
        OtherSide ['s'] "" "Go between the question and the rows"
        RemoveItems ['x'] "hand" "Go back to the subsets of the hand"
    }
    Filter "Lottery filter" {
        SwitchFilter [' '] "on/off" "Turn the filter off, or on"
        KeepOrDrop ['d'] "keep/drop" "Switch between keep and drop"
        RemoveFilter ['x' Delete] "remove" "Remove the filter"
        EditFilter [Enter] "edit" "Edit the filter's values"
    }
    PatternLine "On the lottery's Pattern line" {
        TypeDigits ['0' '1' '2' '3' '4' '5' '6' '7' '8' '9'] "" "Start a new pattern with this digit"
    }
    Editor "Lottery editor" {
        Switch [' '] "on/off" "Turn the digit or the switch on or off"
        EditLine [Enter] "" "Edit this line, or allow this digit alone"
        ResetLine ['x' Delete] "" "Reset this line, or remove the list"
    }
    Lottery "Lottery" {
        TypePatterns ['e'] "pattern" "Type patterns, such as 43x ABBA"
        AddFilter ['f'] "filter" "Add a filter from a menu"
        OpenFile ['o'] "open" "Open a list, tickets, a history or prizes"
        CheckTickets ['D'] "drawn" "Type a drawn number, to see which tickets win"
        ChooseView ['m'] "view" "Choose the table, the grid or the history"
        ListBoxes ['b'] "boxes" "List and bet on boxes, or on straights again"
        SortRows ['S'] "sort" "Sort the rows by a column"
        NarrowHistory ['n'] "" "Use only the latest draws of the history"
        OtherSide ['s'] "" "Go between the editor and the results"
        MoreDigits ['+'] "" "One more digit in each number"
        FewerDigits ['-'] "" "One digit fewer in each number"
        PreviousPattern ['['] "" "Show the previous pattern in the grid"
        NextPattern [']'] "" "Show the next pattern in the grid"
        ChooseBet ['t'] "bet" "Choose the bet, such as box or front pair"
        SetStake ['$'] "" "Set the money on each ticket"
    }
    History "Lottery history" {
        Left [Left 'h'] "chart" "Show the previous chart"
        Right [Right 'l'] "chart" "Show the next chart"
        NarrowHistory ['n'] "narrow" "Use only the latest draws of the history"
        CloseReport [Esc] "back" "Go back to the numbers"
        SortRows ['S'] "sort" "Sort the rows by a column"
        ChooseView ['m'] "" "Choose the table, the grid or the history"
        OpenFile ['o'] "" "Open a list, tickets, a history or prizes"
    }
    Tree "Dobble search" {
        OpenNode [Right 'l' Enter] "open" "Go down to a node's first child"
        CloseNode [Left 'h'] "" "Go up to a node's parent"
        Step [' '] "step" "Make one move of the depth-first search"
        NextSet ['n'] "next set" "Jump to the next complete set"
        SmallSearch ['f'] "" "Go to a size where the search finishes"
        ChooseView ['m'] "view" "Choose a view, such as matrix or search"
        RestartSearch ['g' Home] "" "Start again at the root"
        GoToSet [':'] "" "Go to a complete set by its number"
        PageUp [PageUp] "" "Go back half a page of siblings"
        PageDown [PageDown] "" "Go on half a page of siblings"
        Copy ['y'] "copy" "Copy the path"
    }
    Symbols "Dobble symbols" {
        AddSymbol ['a'] "add" "Add an emoji, a word or pictures"
        ReplaceSymbol [Enter] "replace" "Put another symbol in this one's place"
        RemoveSymbol ['x' Delete] "remove" "Remove this symbol, or the range"
        SecondFace ['f'] "" "Give this symbol a second face, or none"
        MoveSymbolUp ['K'] "" "Move it up: symbols are used from the top"
        MoveSymbolDown ['J'] "" "Move it down"
        MoveSymbolToTop ['T'] "" "Move it, or the range, to the top"
        Back [Esc] "" "Go back to the cards"
    }
    Dobble "Dobble" {
        LargerCards ['+'] "size" "One more symbol on each card"
        SmallerCards ['-'] "size" "One symbol fewer on each card"
        ChooseView ['m'] "view" "Choose a view, such as matrix or search"
        ChooseSymbols ['s'] "symbols" "Choose emoji, words, numbers or your own"
        EditSymbols ['S'] "" "List the symbols, to add, replace or remove"
        PrintCards ['P'] "" "Print the cards as a PDF or SVG, from a form"
        ChooseDeck ['D'] "" "Choose among the decks that the symbols allow"
        TypeSymbols ['t'] "" "Type your own symbols"
        OpenFile ['o'] "" "Open symbols, pictures, or a deck to check"
        TypeDeck ['e'] "" "Type the three numbers, as in 6 30 21"
        SmallerPool ['['] "" "One symbol fewer to use"
        LargerPool [']'] "" "One more symbol to use"
        FewerCards ['{'] "" "One card fewer in the deck"
        MoreCards ['}'] "" "One more card in the deck"
        SwitchPictures ['i'] "" "Show cards as pictures, or as text"
    }
    Deck "Dobble deck" {
        PlayDobble ['d'] "game" "Play a game: find the shared symbol"
        PinCard [Enter] "" "Pin this card as the second of the pair"
        ShuffleDeck ['x'] "" "Shuffle cards and symbols, or back"
        Left [Left 'h'] "" "Previous second card, or matrix column"
        Right [Right 'l'] "" "Next second card, or matrix column"
        Write ['w'] "write" "Write the list, or print to .pdf or .svg"
    }
    Print "Dobble print form" {
        EditLine [Enter ' '] "change" "Print, or change this line"
        Left [Left 'h'] "page" "Show the previous page"
        Right [Right 'l'] "page" "Show the next page"
        Write ['w'] "print" "Print to the file"
        Back [Esc] "back" "Go back to the cards"
        ResetLine ['x' Delete] "" "Reset this line"
        CopyCommand ['c'] "" "Copy the command that prints these pages"
        SwitchPictures ['i'] "" "Show the page as a picture, or as an outline"
    }
    Check "Dobble check" {
        CloseReport [Esc] "back" "Go back to the deck"
        OpenFile ['o'] "open" "Open another deck, or symbols"
        PrintCards ['P'] "print" "Print this deck, or only its missing cards"
    }
    Game "Dobble game" {
        SkipPair [Enter] "skip" "Deal another pair"
        EndGame [Esc] "stop" "End the game"
        SwitchPictures ['i'] "" "Show cards as pictures, or as text"
        Palette [(ctrl 'p')] "commands" "Find any command by typing"
    }
    List "Lists" {
        GoToRow [':'] "go to" "Go to a row number of any size, or to 50%"
        FindRow ['/'] "find" "Find a row by its contents, or some of them"
        MarkRange ['v'] "range" "Start or end a range of rows"
        RandomRow ['r'] "" "Jump to a random row"
        Step [' '] "" "Go on by one row"
        FirstRow ['g' Home] "" "Go to the first row"
        LastRow ['G' End] "" "Go to the last row"
        PageUp [PageUp] "" "Go up a page"
        PageDown [PageDown] "" "Go down a page"
        ReverseList [] "" "Put the last row first, or back"
        SampleRows [] "" "Show only some rows, drawn at random"
    }
    Playing "Playing a list" {
        Play ['p'] "play" "Play through the rows, or pause"
        Slower ['<'] "" "Play slower"
        Faster ['>'] "" "Play faster"
    }
    Sharing "Copying and writing" {
        Copy ['y'] "copy" "Copy the row, or the range"
        CopyAll ['Y'] "copy all" "Copy the whole list"
        Write ['w'] "write" "Write the list or the range to a file"
        CopyCommand ['c'] "" "Copy the command that prints the list"
        CopyFormat [','] "" "Choose how rows are copied: commas, CSV…"
    }
    Everywhere "Everywhere" {
        Undo ['u'] "undo" "Take back the last change"
        Redo ['U'] "" "Make an undone change again"
        Palette [(ctrl 'p')] "commands" "Find any command by typing"
        SaveWorkspace [(ctrl 's')] "" "Save all four panes to a .kombo file"
        OpenWorkspace [(ctrl 'o')] "" "Open a .kombo file"
        EarlierWorkspaces [] "" "Bring back remembered panes that something replaced"
        StartAfresh [] "" "Reset all four panes to the demo"
        HandPane ['1'] "" "Go to the hand"
        SubsetsPane ['2'] "" "Go to the subsets, or your own items"
        LotteryPane ['3'] "" "Go to the lottery"
        DobblePane ['4'] "" "Go to Dobble, to make a deck and print a PDF"
        NextPane [Tab] "" "Go to the next pane"
        PreviousPane [BackTab] "" "Go to the previous pane"
        Left [Left 'h'] "" "Move left"
        Down [Down 'j'] "" "Move down"
        Up [Up 'k'] "" "Move up"
        Right [Right 'l'] "" "Move right"
        Back [Esc] "" "End a range, pause, or cancel a job"
        Suspend [(ctrl 'z')] "" "Go to the shell, until fg"
        Help ['?'] "help" "List the keys of this pane"
        Quit ['q'] "quit" "Leave kombo"
    }
    Typing "While typing" {
        Accept [Enter] "keep" "Keep what was typed"
        Back [Esc] "cancel" "Restore what was there"
        EarlierEntry [Up] "earlier" "Recall an earlier entry"
        LaterEntry [Down] "" "Recall a later entry"
    }
    FileName "While typing a file's name" {
        CompleteName [Tab] "complete" "Complete the name, and list the matches"
    }
    Table "While opening a table" {
        Left [Left 'h'] "column" "Go to the previous column, or setting"
        Right [Right 'l'] "column" "Go to the next column, or setting"
        Down [Down 'j' ' '] "change" "Give it the next role, or value"
        Up [Up 'k'] "change" "Give it the previous role, or value"
        NextSetting [Tab] "settings" "Go to the next setting, or back to the columns"
        Accept [Enter] "open" "Open the table as it is shown"
        Back [Esc] "cancel" "Leave the pane as it was"
    }
    Menu "In a menu" {
        Down [Down 'j'] "move" "Move down"
        Up [Up 'k'] "move" "Move up"
        Accept [Enter ' '] "choose" "Choose"
        Back [Esc] "cancel" "Close the menu"
    }
    Palette "In the palette, and the list of emoji" {
        Down [Down (ctrl 'n')] "move" "Move down"
        Up [Up (ctrl 'p')] "move" "Move up"
        PageDown [PageDown] "" "Move down a page"
        PageUp [PageUp] "" "Move up a page"
        Accept [Enter] "choose" "Run the command, or take the emoji"
        Back [Esc] "cancel" "Close it"
    }
    Help "In the help" {
        Down [Down 'j'] "scroll" "Scroll down"
        Up [Up 'k'] "scroll" "Scroll up"
        PageDown [PageDown] "" "Scroll down a page"
        PageUp [PageUp] "" "Scroll up a page"
        Back [Esc '?'] "close" "Close the help"
        Quit ['q'] "quit" "Leave kombo"
    }
    Always "Always" {
        Help [F1] "" "List the keys"
        Redraw [(ctrl 'l')] "" "Draw the whole screen again"
        Quit [(ctrl 'c')] "" "Leave kombo"
    }
}
