//! A snapshot of each screen, and the page of keys.

use super::Driver;
use crate::tui::keys::TABLE;

#[test]
fn each_screen_looks_as_it_did() {
    let screens = [
        ("hand", ""),
        ("hand_unfinished", "m ← "),
        ("subsets", "2s↓"),
        ("cribbage", "mmme⌧5c 5d 5h Js 5s⏎2"),
        ("advice", "mmmme⌧Ts Js Qs Ks 2h⏎2"),
        ("items", "2e1-100⏎++++++G"),
        ("lottery", "3e⌧[0-4]xE⏎f⏎single⏎f↓⏎10-15⏎"),
        ("lottery_fault", "3e⌧[5-2]xx"),
        ("dobble", "4"),
        ("dobble_matrix", "4m↓→"),
        ("dobble_primes", "4mm"),
        ("dobble_search", "4-----sssmmmn"),
        ("dobble_game", "4d"),
        ("help", "?"),
    ];
    for (name, keys) in screens {
        insta::assert_snapshot!(name, Driver::after(keys).screen());
    }
}

#[test]
fn the_page_of_keys_matches_the_key_table() {
    let mut expected = String::new();
    for group in TABLE.chunk_by(|a, b| a.scope == b.scope) {
        expected += &format!("\n## {}\n\n| Keys | |\n|---|---|\n", group[0].scope.title());
        for binding in group {
            expected += &format!(
                "| `{}` | {} |\n",
                binding.keys(usize::MAX).replace(' ', "` `"),
                binding.help
            );
        }
    }
    let page = include_str!("../../../docs/keys.md").replace('\r', "");
    assert!(page.ends_with(&expected), "docs/keys.md should end with:\n{expected}");
}
