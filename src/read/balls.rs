//! Tells the files of lotto games, which draw numbered balls, from those of digit games. Read as
//! digits, `03 17 22 41 65` would pass for five tickets of a 2-digit game.

use itertools::Itertools;

use crate::digits::{Digits, named_length};
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::read::text::plain_text;
use crate::read::words::Words;
use crate::read::{Reading, Row, SAMPLE, TOP, WIDEST};

/// No lotto has a higher ball.
pub(super) const HIGHEST_BALL: u8 = 90;
/// So many different balls side by side are a lotto ticket or a draw.
const BALLS: usize = 5;
/// Keno draws 20 balls. A longer line is a list.
const MOST_BALLS: usize = 25;
/// With fewer lines, the shape of lotto balls may come about by chance.
const ENOUGH: usize = 3;
const GAMES: &str = "powerball pb mega megaball megamillions mb millions euromillions eurojackpot \
    keno thunderball";
const COUNTS: &str = "winner count sold prize payout";

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    /// A few lines, or unsorted ones, that a 2-digit game could have too.
    Likely,
    Sure,
}

/// Refuses a sheet of lotto tickets or draws. If columns are named, only those count.
pub(super) fn refuse(reading: &mut Reading, known: Option<Digits>) -> Result<()> {
    let rows = reading.sheet.top().table().rows().take(SAMPLE).collect_vec();
    // A digit game's history may have several columns that count its winners.
    let is_a_count = |name: &str| Words::of(name).has(COUNTS);
    let header = rows.iter().take(TOP).find(|row| row.cells().take(WIDEST).any(is_a_count));
    let counts =
        header.map_or(Vec::new(), |row| row.cells().take(WIDEST).positions(is_a_count).collect());
    let text = |row: Row| match reading.columns {
        Some(columns) => {
            columns.0.iter().map(|it| it.0.iter().map(|&at| row.get(at)).join("")).join(" ")
        }
        None => {
            let is_body = header.is_some_and(|header| header.len() > BALLS && row.at > header.at);
            let cells = row.cells().enumerate().filter(|(at, _)| !(is_body && counts.contains(at)));
            cells.map(|cell| cell.1).filter(|cell| !cell.is_empty()).take(WIDEST).join(" ")
        }
    };
    let lines = rows.iter().map(|&row| text(row)).collect_vec();
    let Some((at, verdict)) = find(&lines) else { return Ok(()) };
    let cause = format!("line {} holds lotto balls, {}", rows[at].line, quoted(&lines[at]));
    match verdict {
        Verdict::Likely if known == Some(Digits::TWO) => Ok(()),
        Verdict::Likely => {
            reading.is_doubtful = true;
            bail!(Digits => "{cause}, and this is for digit games such as Pick 3: if they are 2-digit numbers, give that length")
        }
        Verdict::Sure => bail!(
            "{cause}, and this is for digit games such as Pick 3: kombo cannot price or check a game such as Powerball"
        ),
    }
}

/// Whether one line of text looks like a lotto ticket.
pub(crate) fn are_balls(line: &str) -> bool {
    find(&[line.to_owned()]).is_some()
}

/// The place of the first line of balls, if that is what the lines hold.
fn find(lines: &[String]) -> Option<(usize, Verdict)> {
    let is_named = lines.iter().any(|line| Words::of(line).has(GAMES));
    let numbers = lines.iter().map(|line| numbers_in(line)).collect_vec();
    let runs = numbers.iter().enumerate().filter_map(|(at, line)| Some((at, short_run(line)?)));
    let (places, runs): (Vec<usize>, Vec<Vec<u8>>) = runs.unzip();
    // A file of several games is left to the reader, which picks out the digit game.
    let names_digits = |(at, line): (usize, &String)| {
        let length = || {
            named_length(&line.to_lowercase().replace("power play", "").replace("powerplay", ""))
        };
        !places.contains(&at) && length().is_some_and(|length| length < BALLS)
    };
    if lines.iter().enumerate().any(names_digits) {
        return None;
    }
    let Some(&first) = places.first() else {
        // A web page may put each ball on a line of its own.
        let first = lines.iter().position(|line| is_named && line.len() <= 2 && is_digits(line))?;
        return find(&[lines.join(" ")]).map(|found| (first, found.1));
    };
    let is_few = runs.len() < ENOUGH;
    // A printed ticket has many other lines, but a history may have one lotto's banner.
    let with_digits = lines.iter().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
    let are_rare = runs.len() * if is_named { 10 } else { 3 } < with_digits.count();
    let has_pick_3 = is_few && numbers.iter().flatten().flatten().any(|number| number.len() == 3);
    // A list runs on from line to line, where each ticket starts low again.
    let all = runs.concat();
    let is_a_list = all.len() >= 2 * BALLS && all.is_sorted();
    if are_rare || (!is_named && (has_pick_3 || is_a_list)) {
        return None;
    }
    // A row's number or the parts of its date may stand before the balls.
    let verdict_from = |offset: usize| {
        let are_balls = |balls: &&[u8]| {
            balls.iter().all(|ball| (1..=HIGHEST_BALL).contains(ball)) && balls.iter().all_unique()
        };
        let draws = runs.iter().filter_map(|run| run.get(offset..offset + BALLS));
        let draws = draws.filter(are_balls).collect_vec();
        // A digit game's places never pass 9.
        let low = (0..BALLS).filter(|&at| draws.iter().all(|balls| balls[at] < 10)).count();
        let are_sorted = draws.iter().all(|balls| balls.is_sorted());
        match () {
            () if draws.len() * 10 < runs.len() * 9 => None,
            () if is_named && (is_few || low <= 3) => Some(Verdict::Sure),
            () if are_sorted && !is_few && low <= 2 => Some(Verdict::Sure),
            () if low <= if are_sorted { 3 } else { is_few.into() } => Some(Verdict::Likely),
            () => None,
        }
    };
    let verdicts = (0..MOST_BALLS).filter_map(verdict_from);
    verdicts.max_by_key(|&verdict| verdict == Verdict::Sure).map(|verdict| (first, verdict))
}

/// Each word's digits, or None for a word that is no whole number.
fn numbers_in(line: &str) -> Vec<Option<String>> {
    let (line, mut numbers) = (plain_text(line), Vec::new());
    let words = line.split(|c: char| c.is_whitespace() || ",;|+[](){}\"'*•·".contains(c));
    for word in words.filter(|word| word.contains(char::is_alphanumeric)) {
        let word = word.strip_suffix(".0").unwrap_or(word);
        let pieces = word.split(['-', '–', '.', '/']).filter(|piece| !piece.is_empty());
        // `03-17-22-41-65` is five numbers, but a date is none.
        let pieces = if pieces.clone().count() >= BALLS { pieces.collect() } else { vec![word] };
        numbers.extend(pieces.into_iter().map(|piece| is_digits(piece).then(|| piece.to_owned())));
    }
    numbers
}

/// The longest run of numbers with one or two digits, if it is as long as a lotto ticket.
fn short_run(numbers: &[Option<String>]) -> Option<Vec<u8>> {
    let short = |number: &Option<String>| number.as_ref().filter(|it| it.len() <= 2)?.parse().ok();
    let numbers: Vec<Option<u8>> = numbers.iter().map(short).collect();
    let run = numbers.split(Option::is_none).max_by_key(|run| run.len())?;
    (BALLS..=MOST_BALLS).contains(&run.len()).then(|| run.iter().flatten().copied().collect())
}
