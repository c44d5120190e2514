//! A snapshot of each screen, and the page of keys.

use super::Driver;
use crate::tui::commands::Command::*;
use crate::tui::commands::TABLE;

type Script = fn(&mut Driver) -> &mut Driver;

/// Each screen's name, and how to reach it.
pub(super) const SCREENS: &[(&str, Script)] = &[
    ("hand", |at| at),
    ("hand_unfinished", |at| at.choose(ChooseGame, "poker").run_all(&[PickCard, Left, PickCard])),
    ("subsets", |at| at.run_all(&[SubsetsPane, SortByScore, Down])),
    ("cribbage", |at| {
        at.choose(ChooseGame, "cribbage").answer(TypeHand, "5c 5d 5h Js 5s").run(SubsetsPane)
    }),
    ("advice", |at| {
        at.choose(ChooseGame, "video-poker").answer(TypeHand, "Ts Js Qs Ks 2h").run(SubsetsPane)
    }),
    ("throw", |at| at.answer(Palette, "what the dealer throws")),
    ("holdem", |at| at.answer(Palette, "a flush draw against")),
    ("range", |at| at.answer(Palette, "a hand against a range")),
    ("gin", |at| at.answer(Palette, "gin: what to discard")),
    ("odds", |at| at.run_all(&[ShowOdds, SubsetsPane])),
    ("games", |at| at.run(ChooseGame)),
    ("items", |at| {
        at.run(SubsetsPane).answer(TypeItems, "1-100").repeat(6, LongerRows).run(LastRow)
    }),
    ("items_rules", |at| {
        at.answer(TypeItems, "1-49").answer(SetSize, "6").choose(AddRule, "sum").enter("115-185");
        at.choose(AddRule, "has").enter("7").run(KeepOrDrop)
    }),
    ("items_split", |at| at.answer(Palette, "teams")),
    ("items_wheel", |at| at.answer(Palette, "wheel: 4 right")),
    ("subsets_rules", |at| at.run(SubsetsPane).choose(AddRule, "has").enter("7h")),
    ("lottery", |at| {
        at.run(LotteryPane).answer(TypePatterns, "[0-4]xE");
        at.choose(AddFilter, "class").enter("single").choose(AddFilter, "sum").enter("10-15")
    }),
    ("lottery_history", |at| super::lottery::with_history(at).choose(ChooseView, "history")),
    ("lottery_pairs", |at| {
        super::lottery::with_history(at).choose(ChooseView, "history").run(Right)
    }),
    ("lottery_grid", |at| {
        at.run(LotteryPane).choose(AddFilter, "root").run(Switch).choose(ChooseView, "grid")
    }),
    ("lottery_winners", |at| {
        at.run(LotteryPane).paste("123 box\n32x $2").answer(CheckTickets, "321")
    }),
    ("lottery_fault", |at| at.run_all(&[LotteryPane, TypePatterns]).types("[5-2]xx")),
    ("dobble", |at| at.run(DobblePane)),
    ("dobble_matrix", |at| at.run(DobblePane).choose(ChooseView, "matrix").run_all(&[Down, Right])),
    ("dobble_primes", |at| at.run(DobblePane).choose(ChooseView, "primes")),
    ("dobble_search", |at| {
        at.run(DobblePane).answer(TypeDeck, "3").choose(ChooseView, "search").run(NextSet)
    }),
    ("dobble_stuck", |at| at.run(DobblePane).choose(ChooseView, "search").repeat(3, OpenNode)),
    ("dobble_symbols", |at| {
        at.run(DobblePane).answer(TypeSymbols, "a b c d e f g 🦊 i").run_all(&[EditSymbols, Down])
    }),
    ("dobble_emoji", |at| {
        at.run_all(&[DobblePane, EditSymbols]).choose(AddSymbol, "emoji").types("cat")
    }),
    #[cfg(feature = "print")]
    ("dobble_print", |at| {
        at.run_all(&[DobblePane, PrintCards]).repeat(4, Down).run(EditLine).run(EditLine)
    }),
    ("dobble_game", |at| at.run_all(&[DobblePane, PlayDobble])),
    ("dobble_check", |at| at.run(DobblePane).paste("a b\nb c\nc a")),
    ("palette", |at| at.run(Palette).types("crib")),
    ("help", |at| at.run(Help)),
];

#[test]
fn each_screen_looks_as_it_did() {
    for (name, reach) in SCREENS {
        let screen = reach(&mut Driver::new()).screen();
        insta::assert_snapshot!(*name, screen);
    }
}

#[test]
fn the_page_of_keys_matches_the_command_table() {
    let mut expected = String::new();
    for group in TABLE.chunk_by(|a, b| a.scope == b.scope) {
        expected +=
            &format!("\n## {}\n\n| Keys | Command | |\n|---|---|---|\n", group[0].scope.title());
        for binding in group {
            let keys =
                binding.keys.iter().map(|key| format!("`{}` ", key.name())).collect::<String>();
            expected += &format!("| {keys}| {} | {} |\n", binding.command.name(), binding.sentence);
        }
    }
    let page = include_str!("../../../docs/keys.md").replace('\r', "");
    assert!(page.ends_with(&expected), "docs/keys.md should end with:\n{expected}");
}
