//! A snapshot of each screen.

use super::Driver;
use crate::tui::commands::Command::*;

type Script = fn(&mut Driver) -> &mut Driver;

/// Each screen's name, and how to reach it.
pub(super) const SCREENS: &[(&str, Script)] = &[
    ("hand", |at| at),
    ("hand_unfinished", |at| at.choose("game", "poker").run_all(&[Switch, Left, Switch])),
    ("subsets", |at| at.run(SubsetsPane).run("sorted").run(Down)),
    ("cribbage", |at| {
        at.choose("game", "cribbage").answer(Type, "5c 5d 5h Js 5s").run(SubsetsPane)
    }),
    ("advice", |at| {
        at.choose("game", "video-poker").answer(Type, "Ts Js Qs Ks 2h").run(SubsetsPane)
    }),
    ("throw", |at| at.answer(Palette, "what the dealer throws")),
    ("holdem", |at| at.answer(Palette, "a flush draw against")),
    ("range", |at| at.answer(Palette, "a hand against a range")),
    ("gin", |at| at.answer(Palette, "gin: what to discard")),
    ("odds", |at| at.run(("list", "odds")).run(SubsetsPane)),
    ("games", |at| at.run("game")),
    ("own_game", |at| {
        at.choose("game", "seasons").answer(Type, "1spring 2summer joker 4winter 2winter 7autumn")
    }),
    ("own_design", |at| {
        at.choose("game", "new game")
            .sees("2.09%")
            .run(("jokers", Larger))
            .repeat(7, Down)
            .run(Accept)
    }),
    ("items", |at| {
        at.run(SubsetsPane).answer([SubsetsPane, Type], "1-100").repeat(6, Larger).run(LastRow)
    }),
    ("items_rules", |at| {
        at.answer([SubsetsPane, Type], "1-49")
            .answer("size", "6")
            .choose(AddRule, "sum")
            .enter("115-185");
        at.choose(AddRule, "has").enter("7").run(Switch)
    }),
    ("items_split", |at| at.answer(Palette, "teams")),
    ("items_suite", |at| at.answer(Palette, "test suite: every")),
    ("items_rounds", |at| at.answer(Palette, "rounds: nine")),
    ("items_wheel", |at| at.answer(Palette, "wheel: 4 right")),
    ("subsets_rules", |at| at.run(SubsetsPane).choose(AddRule, "has").enter("7h")),
    ("lottery", |at| {
        at.run(LotteryPane).answer(Type, "[0-4]xE");
        at.choose(AddRule, "class").run(Accept).choose(AddRule, "sum").enter("10-15")
    }),
    ("lottery_history", |at| super::lottery::with_history(at).choose(Choose, "history")),
    ("lottery_pairs", |at| super::lottery::with_history(at).choose(Choose, "history").run(Right)),
    ("lottery_grid", |at| {
        at.run(LotteryPane).choose(AddRule, "root").run(Switch).choose(Choose, "grid")
    }),
    ("lottery_winners", |at| at.run(LotteryPane).paste("123 box\n32x $2").answer("drawn", "321")),
    ("lottery_fault", |at| at.run_all(&[LotteryPane, Type]).types("[5-2]xx")),
    ("lotto", |at| at.run(LotteryPane).choose(Choose, "powerball").answer(Type, "3 17 22 41 + 9")),
    ("lotto_odds", |at| at.answer(Palette, "powerball: the odds")),
    ("lotto_wins", |at| {
        at.run(LotteryPane).paste(super::lotto::POOL).answer("drawn", "3 17 22 41 60 + 9")
    }),
    ("lotto_history", |at| at.run(LotteryPane).paste(super::lotto::DRAWS).run(Accept)),
    ("dobble", |at| at.run(DobblePane)),
    ("dobble_matrix", |at| at.run(DobblePane).choose(Choose, "matrix").run_all(&[Down, Right])),
    ("dobble_primes", |at| at.run(DobblePane).choose(Choose, "primes")),
    ("dobble_search", |at| {
        at.run(DobblePane).answer("per-card", "3").choose(Choose, "search").run(Next)
    }),
    ("dobble_stuck", |at| at.run(DobblePane).choose(Choose, "search").repeat(3, Right)),
    ("dobble_symbols", |at| {
        at.run(DobblePane).answer(Type, "a b c d e f g 🦊 i").run((Choose, "symbols")).run(Down)
    }),
    ("dobble_emoji", |at| {
        at.run(DobblePane).run((Choose, "symbols")).choose("add-symbol", "emoji").types("cat")
    }),
    #[cfg(feature = "print")]
    ("dobble_print", |at| {
        at.run(DobblePane).run((Choose, "print")).repeat(4, Down).run(Accept).run(Accept)
    }),
    ("dobble_game", |at| at.run(DobblePane).run((Choose, "game"))),
    ("dobble_check", |at| at.run(DobblePane).paste("a b\nb c\nc a")),
    ("settings", |at| at.run_all(&[LotteryPane, Settings])),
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
