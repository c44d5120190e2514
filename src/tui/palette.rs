//! The command palette: everything that can be done from here, in one menu that is searched.

use itertools::Itertools;

use super::commands::{Command, Scope, TABLE};
use super::keys::bindings;
use super::overlay::{Entry, Menu};
use super::pane::{Action, Answer, Menus, asking_app};
use super::workspace::{PaneId, Tab};

/// Each example's name, and the command that fills its pane.
pub(super) const EXAMPLES: &[(&str, &str)] = &[
    ("Kakuro: three digits that sum to 15", "kombo choose 3 --range 1-9 --keep sum=15"),
    (
        "Invoices: which add up to a payment",
        "kombo choose all Acme Birch Cole Dunn Eze --values 1250.00,980.50,310.25,669.75,42.00 --keep sum=2230.00",
    ),
    ("Test matrix: every setup but one", "kombo cross os=linux,mac db=pg,lite --drop has=mac,lite"),
    (
        "Teams: pairs, with two kept apart",
        "kombo split Ann Bob Cy Di Eve Flo --size 2 --drop together=Ann,Bob",
    ),
    ("Secret Santa: nobody draws themselves", "kombo arrange Ann Bob Cy Di Eve --keep fixed=0"),
    ("Dice: the chance of each roll of three", "kombo choose 3 --repeat --range 1-6 --ways"),
    ("Lotto: every ticket of 6 from 49", "kombo choose 6 --range 1-49"),
    ("Wheel: 4 right if 5 of 12 are drawn", "kombo wheel 6 --range 1-12 --match 4 --if 5"),
    ("Anagrams: every way to spell STARE", "kombo arrange --chars STARE"),
    ("Hold'em: a flush draw against a set", "kombo cards equity holdem AhKh QsQd --board QhJh2c"),
    ("Hold'em: a hand against a range", "kombo cards equity holdem JsJd QQ+,AK,KQs"),
    ("Cribbage: what the dealer throws", "kombo cards keep cribbage Ac 2d 3h 4s 5c 6d --dealer"),
    ("Gin: what to discard", "kombo cards keep gin 3s 4s 5s 3c 6c 3d 4d 6d 5h 6h Kc"),
    ("Cribbage: the best hand there is", "kombo cards score cribbage 5c 5d 5h Js 5s"),
    ("Video poker: what to hold", "kombo cards keep video-poker Ts Js Qs Ks 2h"),
    ("Pick 4: every order of 8174", "kombo lottery 8174 --any-order"),
    ("Pick 3: which tickets win on 321", "kombo lottery 123 456 --box --drawn 321"),
    ("Pick 3: what a Fireball returns", "kombo lottery 123 --prizes texas --fireball"),
    ("4D: a Big bet in Singapore", "kombo lottery 1234 --prizes singapore-4d --bet big"),
    ("Dobble: a small deck of words", "kombo dobble deck 4 --symbols words"),
];

/// The commands of `scopes`, the entries of the menus that they open, and the examples. Games
/// and Dobble's views are offered from any pane, and turn to their own.
pub(super) fn palette(
    menus: [(PaneId, Menus); 4],
    front: PaneId,
    scopes: &[Scope],
) -> Menu<Answer> {
    let commands = bindings(scopes).into_iter().unique_by(|binding| binding.command as u8);
    let commands =
        commands.filter(|binding| binding.command != Command::Palette).map(|binding| Entry {
            keys: binding.keys.first().map(|key| key.name()).unwrap_or_default(),
            ..Entry::new(
                binding.command.name(),
                binding.sentence,
                asking_app(|| Action::Run(binding.command)),
            )
        });

    let choices =
        menus.into_iter().sorted_by_key(|menus| menus.0 != front).flat_map(|(pane, menus)| {
            let is_offered = move |command: &Command| {
                pane == front || matches!(command, Command::ChooseGame | Command::ChooseView)
            };
            let menus = menus.into_iter().filter(move |(command, _)| is_offered(command));
            menus.flat_map(move |(command, menu)| {
                let (title, keys) =
                    (menu.title, keys_of(command, (pane != front).then(|| pane.tab())));
                menu.entries.into_iter().map(move |entry| Entry {
                    name: format!("{title}: {}", entry.name),
                    keys: keys.clone(),
                    is_current: false,
                    pane: Some(pane),
                    ..entry
                })
            })
        });

    let examples = EXAMPLES.iter().map(|&(name, command)| {
        Entry::new(name, "An example", asking_app(move || Action::Show(command)))
    });
    Menu::new("Commands", commands.chain(choices).chain(examples))
        .searchable("Nothing here matches. Other panes have commands of their own.")
        .noting("Type to find a command, a game or a view. \"example\" lists things to try.".into())
}

/// The key that opens a menu, after that of its tab if it is on another.
fn keys_of(command: Command, tab: Option<Tab>) -> String {
    let key = TABLE
        .iter()
        .filter(|binding| binding.command == command)
        .find_map(|binding| binding.keys.first());
    tab.map(|tab| (tab as usize + 1).to_string())
        .into_iter()
        .chain(key.map(|key| key.name()))
        .join(" ")
}
