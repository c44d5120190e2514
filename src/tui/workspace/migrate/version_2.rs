//! Versions 1 and 2 keep each cursor among its pane's choices, and write some choices otherwise.

use toml::{Table, Value};

use crate::card::Card;
use crate::lottery::bet::BetName;
use crate::lottery::play::Play;

/// The keys that have only moved, in the order in which they are moved.
const MOVED: [(&str, &str); 10] = [
    ("hand.place", "places.hand"),
    ("items.place", "places.items.list"),
    ("items.searching", "places.items.searching"),
    ("items.spec.wheel", "items.wheel"),
    ("lottery.place", "places.lottery"),
    ("places.lottery.column", "places.lottery.form.column"),
    ("lottery.spec.history.columns", "lottery.spec.history.from.columns"),
    ("dobble.place", "places.dobble"),
    ("dobble.workshop", "dobble.panel"),
    ("places.hand.rule", "places.hand.form.line.rule"),
];
/// The print form's cursor was a number. Only a checked deck has the third and the fourth line.
const PRINT_LINES: &str = "print file cards symbols paper size shape margin upright ink cut-lines \
    backs back-picture legend font";

pub(crate) fn from_version_2(old: Table) -> Value {
    let mut file = Keys(old.into());
    for (from, to) in MOVED {
        file.take(from).into_iter().for_each(|value| file.put(to, value));
    }
    move_form_cursors(&mut file);
    // A switch was a key of its own, such as `crib = true`.
    if let Some(Value::Table(hand)) = file.get("hand") {
        let on = hand.iter().filter(|key| *key.1 == true.into()).map(|key| key.0.clone());
        let switches: Vec<String> = on.collect();
        hand.retain(|_, value| !value.is_bool());
        hand.insert("switches".into(), switches.into());
    }
    for player in file.each("hand.deal.players") {
        *player = player.as_str().map_or(player.clone(), |text| without_climbs(text).into());
    }
    // A wheel was a shape.
    if let Some(shape) = file.get("items.spec.shape") {
        let is_wheel = shape.as_str().is_some_and(|shape| shape.eq_ignore_ascii_case("wheel"));
        *shape = if is_wheel { "choose".into() } else { shape.clone() };
        file.put("items.asked", if is_wheel { "wheel" } else { "list" });
    }
    for filter in file.each("lottery.spec.filters").filter_map(Value::as_table_mut) {
        let mut test = Keys(filter.remove("test").unwrap_or(false.into()));
        filter.insert("rule".into(), test.take("values").unwrap_or("list=".into()));
        filter.extend(test.take("list").map(|list| ("file".into(), list)));
    }
    // `boxed` made a list's straight bet a box. Any other bet was chosen on purpose and stays, and
    // tickets never heeded `boxed`.
    let is_boxed = file.take("lottery.spec.boxed") == Some(true.into());
    let bet = file.get("lottery.spec.bet").map_or(Some("straight"), |bet| bet.as_str());
    let is_straight =
        bet.and_then(|bet| bet.parse::<BetName>().ok()) == Some(Play::Straight.into());
    if is_boxed && is_straight && file.get("lottery.spec.tickets").is_none() {
        file.put("lottery.spec.bet", "box");
    }
    file.0
}

/// Each form had a cursor of its own kind.
fn move_form_cursors(file: &mut Keys) {
    let is_on_a_rule = file.get("places.hand.form").is_some();
    file.put("places.hand.form.has_focus", is_on_a_rule);
    if let Some(line) = file.take("items.line") {
        file.put("places.items.form.line", line.get("option").unwrap_or(&line).clone());
        file.put("places.items.form.has_focus", true);
    }
    let in_editor = file.take("places.lottery.in_editor").unwrap_or(true.into());
    file.put("places.lottery.form.has_focus", in_editor);
    let line = file.take("places.lottery.line").unwrap_or("position-1".into());
    let number = |key| line.get(key).and_then(Value::as_integer);
    match (number("position"), number("filter"), number("toggles")) {
        (Some(at), ..) => file.put("places.lottery.form.line", format!("position-{}", at % 6 + 1)),
        (_, Some(at), _) => file.put("places.lottery.form.line.rule", at),
        (.., Some(at)) => file.put("places.lottery.form.line.rule-values", at),
        _ if line == "add-filter".into() => file.put("places.lottery.form.line", "add-rule"),
        _ => file.put("places.lottery.form.line", line),
    }
    if let Some(Value::Integer(at)) = file.take("places.dobble.line") {
        let skipped = if at > 1 && file.get("dobble.check").is_none() { 2 } else { 0 };
        let line = PRINT_LINES.split(' ').skip(skipped).nth(at as usize);
        file.put("places.dobble.form.line", line.unwrap_or("print"));
    }
}

/// A plus after two ranks in a row, as in `76s+`, added no hand.
fn without_climbs(range: &str) -> String {
    let is_connector = |before: &str| {
        let term = before.rsplit([',', ' ']).next().unwrap_or("").to_uppercase().replace("10", "T");
        let ranks: Vec<usize> = term.chars().filter_map(|rank| Card::RANKS.find(rank)).collect();
        matches!(ranks[..], [high, low] if high.abs_diff(low) == 1)
    };
    let pieces = range.split_inclusive('+');
    pieces
        .map(|piece| piece.strip_suffix('+').filter(|it| is_connector(it)).unwrap_or(piece))
        .collect()
}

/// A TOML table whose values are named by dotted keys, such as `hand.place`.
struct Keys(Value);

impl Keys {
    fn get(&mut self, key: &str) -> Option<&mut Value> {
        key.split_terminator('.').try_fold(&mut self.0, Value::get_mut)
    }

    fn each(&mut self, key: &str) -> impl Iterator<Item = &mut Value> {
        self.get(key).and_then(Value::as_array_mut).into_iter().flatten()
    }

    fn take(&mut self, key: &str) -> Option<Value> {
        let (table, key) = key.rsplit_once('.').unwrap_or(("", key));
        self.get(table)?.as_table_mut()?.remove(key)
    }

    /// If something else is where a table should be, it stays, and is refused when it is read.
    fn put(&mut self, key: &str, value: impl Into<Value>) {
        let place = key.split('.').try_fold(&mut self.0, |table, key| {
            Some(table.as_table_mut()?.entry(key).or_insert(Table::new().into()))
        });
        if let Some(place) = place {
            *place = value.into();
        }
    }
}
