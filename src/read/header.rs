//! The one way to find a table's header, and the titles above it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::columns::row_numbers;
use super::remarks::{Kind, is_remark, is_rule, is_summary};
use super::table::{Row, SAMPLE, Table, WIDEST};
use super::words::Words;

/// A header is within this many rows of the top, as a bank's statement has many lines above it.
pub(super) const REACH: usize = 40;
/// A list has at most this many lines of titles.
const MOST_TITLES: usize = 3;
/// The words that head a column in a table of any kind.
pub(super) const NAMES: &str = "name item word symbol emoji term label title first last full list";

/// What a reader expects of a table. Each list of words has spaces between them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted<'a> {
    /// One cell that has only such words makes its row a header.
    pub(crate) headings: &'a [&'a str],
    /// It takes two cells of these.
    pub(crate) hints: &'a [&'a str],
    /// The names that the person gave for columns.
    pub(crate) named: &'a [&'a str],
    pub(crate) layout: Layout,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Layout {
    /// Each row is one thing.
    #[default]
    Records,
    /// Each row is a word and its translations, so a header's words could as well be data.
    Vocabulary,
    /// Each column is a list under its name, and they may differ in length.
    Lists,
}

#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub(super) row: Row<'a>,
    /// Otherwise the row only looks unlike the others, and a person may overrule that.
    pub(super) is_sure: bool,
}

/// The first rows of a table, without its rules.
struct Top<'a, 'w> {
    rows: Vec<Row<'a>>,
    width: usize,
    wanted: Wanted<'w>,
    headings: String,
    hints: String,
}

/// Goes by the best evidence that there is: the person's word, the format's, words over figures,
/// known headings, and last a row's looks.
pub(super) fn find<'a>(table: &'a Table, wanted: Wanted) -> Option<Header<'a>> {
    let rows = table.rows().take(SAMPLE).filter(|&row| !is_rule(row)).collect_vec();
    let (headings, hints) = (wanted.headings.join(" "), wanted.hints.join(" "));
    let top = Top { rows, width: table.usual_width(), wanted, headings, hints };
    let near = || top.rows.iter().copied().take(REACH);
    let names = |row| wanted.named.iter().filter(|name| place_of(name, row).is_some()).count();
    let named = near().filter(|&row| names(row) > 0);
    let named = named.min_by_key(|&row| Reverse((names(row), row.filled().count().min(top.width))));
    let sure = |row| Header { row, is_sure: true };
    match named.or_else(|| near().find(Row::is_marked_header)) {
        Some(row) => Some(sure(row)),
        None if table.is_one_list() => None,
        None if wanted.layout == Layout::Lists => top.of_lists(titles(table)).map(sure),
        None if top.width == 1 => top.of_one_column(titles(table)).map(sure),
        None => top.over_figures().map(sure).or_else(|| top.of_words()),
    }
}

/// The column of a row that has this name, in any letter case.
pub(super) fn place_of(name: &str, row: Row) -> Option<usize> {
    let exact = row.cells().position(|cell| cell == name);
    exact.or_else(|| row.cells().position(|cell| cell.to_lowercase() == name.to_lowercase()))
}

/// Whether a blank line stands above a row.
pub(super) fn follows_a_gap(row: Row) -> bool {
    row.above().is_some_and(|above| above.line + 1 < row.line)
}

/// How many lone cells at the top of a table are its titles. In a list any line could be an entry,
/// so a title must be underlined, be a comment, end in a colon, or be a sentence above a gap.
pub(super) fn titles(table: &Table) -> usize {
    let rows = table.rows().take(REACH).collect_vec();
    let words = |row: &Row| row.first().split(' ').take(20).count();
    let is_end_of_titles = |&count: &usize| {
        let (titles, rest) = rows.split_at(count);
        let (last, is_wide) = (titles[count - 1], table.usual_width() > 1);
        let is_set_off = follows_a_gap(rest[0])
            && (is_wide || !rest[1..].iter().any(|&row| follows_a_gap(row) && !is_remark(row)));
        let is_marked = |row: &Row| row.first().starts_with("# ") || row.first().ends_with(':');
        let is_longer = titles.iter().map(words).max() > rest.iter().map(words).max().max(Some(2));
        let has_figures = rest[0].filled().any(|cell| Kind::of(cell).is_some_and(Kind::is_figure));
        let has_digits = |row: &Row| row.first().contains(char::is_numeric);
        let is_numbered = count == 1
            && has_digits(&last)
            && !rest.iter().any(|row| has_digits(row) && !is_remark(*row));
        // Under a heading such as `Boys:` stand entries, and no more titles.
        let mut under = titles.iter().skip_while(|row| !row.first().ends_with(':'));
        let has_entries = !is_wide && under.any(|row| !is_marked(row) && !is_rule(*row));
        titles.iter().all(|&row| row.filled().count() == 1 || is_rule(row))
            && !has_entries
            && ((count > 1 && is_rule(last) && !rest.iter().any(|&row| is_rule(row)))
                || (is_marked(&last) && !rest.iter().any(is_marked))
                || (is_set_off && (is_wide || is_longer || is_numbered || is_remark(titles[0])))
                || (is_wide && rest[0].filled().count() > 1 && (is_longer || has_figures)))
    };
    (1..rows.len().saturating_sub(1).min(MOST_TITLES + 2)).rfind(is_end_of_titles).unwrap_or(0)
}

impl<'a> Top<'a, '_> {
    fn below(&self, row: Row) -> impl Iterator<Item = Row<'a>> + Clone {
        let at = row.at;
        self.rows.iter().copied().filter(move |&other| other.at > at && !is_summary(other))
    }

    /// Counts two for each of a row's known headings, and one for each hint.
    fn known(&self, row: Row) -> usize {
        let next = self.below(row).next();
        let weight = |(column, cell): (usize, &str)| {
            let words = Words::of(cell);
            // `Player 1` over `Player 2` is data.
            let is_one_of_many = (self.width == 1 || words.has_a_number())
                && next.is_some_and(|next| Words::of(next.get(column)).has(&self.headings));
            match () {
                () if is_one_of_many => 0,
                () if words.has_only(&self.headings) => 2,
                () => usize::from(words.has_only(&self.hints)),
            }
        };
        row.cells().take(WIDEST).enumerate().map(weight).sum()
    }

    /// Lists always have a header. A row with several cells is it, even if it lacks a name.
    fn of_lists(&self, titles: usize) -> Option<Row<'a>> {
        let mut rows = self.rows.iter().copied().take(REACH);
        let is_title = |row: &Row| {
            let mut below = self.below(*row).take(MOST_TITLES);
            below.any(|it| follows_a_gap(it) && it.filled().count() > row.filled().count())
        };
        let wide = rows.clone().find(|row| row.filled().count() > 1 && !is_title(row));
        // Names of groups may stand over the lists' own, which figures under those show.
        let has_figures = |row: Row| row.filled().filter_map(Kind::of).any(Kind::is_figure);
        let own = wide.filter(|wide| wide.filled().count() < wide.len()).and_then(|wide| {
            let (next, data) = self.below(wide).next_tuple()?;
            (next.filled().count() >= wide.len() && !has_figures(next) && has_figures(data))
                .then_some(next)
        });
        let wide = own.or(wide);
        wide.or_else(|| rows.find(|row| row.at >= titles))
    }

    fn of_one_column(&self, titles: usize) -> Option<Row<'a>> {
        let is_figure = |row: Row| matches!(Kind::of(row.first()), Some(Kind::Amount | Kind::Date));
        let is_header = |&row: &Row| {
            let (mut below, name) = (self.below(row), Words::of(row.first()));
            let is_over_figures = self.wanted.layout == Layout::Records
                && row.first().chars().nth(1).is_some()
                && Kind::of(row.first()).is_some_and(|kind| !kind.is_figure())
                && below.clone().nth(1).is_some()
                && below.clone().all(is_figure);
            // `First name` is a heading, but `first` alone starts a list of ordinals.
            let is_named = name.has(&self.headings)
                && name.has_only(&format!("{} first last full", self.headings))
                && below.next().is_some_and(|next| !Words::of(next.first()).has(&self.headings));
            // In a list of words, `name` is a word like any other.
            let is_a_word = self.wanted.layout == Layout::Vocabulary && !self.stands_out(row);
            is_over_figures || (is_named && !is_a_word)
        };
        let first = self.rows.iter().position(|row| row.at >= titles)?;
        let set_off = self.rows.iter().take(MOST_TITLES + 1).filter(|&&row| follows_a_gap(row));
        [&self.rows[first]].into_iter().chain(set_off).copied().find(is_header)
    }

    /// The row that has the most words over columns of amounts or dates. Lines such as
    /// `Account,12345` above it, and a row with one mistyped amount below it, have fewer.
    fn over_figures(&self) -> Option<Row<'a>> {
        let rows = &self.rows[..self.rows.len().min(REACH * 2)];
        let kinds = |row: &Row| row.cells().take(WIDEST).map(Kind::of).collect_vec();
        let kinds = rows.iter().map(kinds).collect_vec();
        let is_figure = |row: usize, at: usize| Some((*kinds[row].get(at)?)?.is_figure());
        let mut best: Option<(usize, Row)> = None;
        for (at, &row) in rows.iter().enumerate().take(REACH) {
            let has_figures = |&column: &usize| {
                let below = (at + 1..rows.len()).filter_map(|row| is_figure(row, column));
                let (figures, all) = (below.clone().filter(|&is| is).count(), below.count());
                match self.wanted.layout {
                    Layout::Vocabulary => figures == all && all > 2,
                    _ => figures > 0 && figures * 2 >= all,
                }
            };
            let columns = (0..kinds[at].len()).filter(has_figures);
            let (headed, clashes): (Vec<usize>, Vec<usize>) = columns
                .filter(|&column| kinds[at][column].is_some())
                .partition(|&column| is_figure(at, column) == Some(false));
            let (filled, known) = (row.filled().count(), self.known(row));
            let is_like_data = |row: usize| headed.iter().all(|&c| is_figure(row, c) == Some(true));
            let data_above = (0..at).filter(|&row| is_like_data(row)).count();
            let is_possible = !headed.is_empty()
                && filled * 2 > self.width
                && (clashes.is_empty() || known > 1)
                && (data_above == 0 || (known > 0 && data_above < rows.len() - at));
            let score = headed.len() + known;
            let is_better = |(old, _): (usize, Row)| {
                score > old || (score == old && data_above == 0 && follows_a_gap(row))
            };
            if is_possible && best.is_none_or(is_better) {
                best = Some((score, row));
            }
        }
        best.map(|best| best.1)
    }

    /// In a table of words only titles stand above the header, and those are narrower.
    fn of_words(&self) -> Option<Header<'a>> {
        let row = *self.rows.iter().take(REACH).find(|row| row.filled().count() >= self.width)?;
        // `name,der Name` and `A,a` are vocabulary.
        let is_a_pair = self.wanted.layout == Layout::Vocabulary
            && (row.filled().all(|cell| cell.len() < 2)
                || (self.width == 2
                    && row.filled().any(|cell| cell.contains(' '))
                    && self.known(row) == 2));
        let numbered = self.below(row).take_while(|&row| !is_remark(row));
        let is_sure = (self.known(row) > 1 && !is_a_pair)
            || (row_numbers(numbered.clone()) && !row_numbers([row].into_iter().chain(numbered)));
        (is_sure || self.stands_out(row)).then_some(Header { row, is_sure })
    }

    /// Whether a row lacks the digits that all below it have in some column, or has another letter
    /// case than they do.
    fn stands_out(&self, top: Row) -> bool {
        let usual = |column, look: fn(&str) -> [bool; 2]| {
            let cells = self.below(top).map(move |row| row.get(column)).filter(|it| !it.is_empty());
            let least = if self.wanted.layout == Layout::Vocabulary { 3 } else { 2 };
            let usual = cells.clone().map(look).all_equal_value().ok();
            usual.filter(|&usual| cells.count() >= least && usual != look(top.get(column)))
        };
        let is_code = |cell: &str| [Kind::of(cell) != Some(Kind::Word); 2];
        let case = |it: &str| [it.starts_with(char::is_uppercase), it.contains(char::is_lowercase)];
        let mut columns = top.cells().take(WIDEST).positions(|cell| !cell.is_empty());
        let is_capitalised = top.filled().all(|cell| cell.starts_with(char::is_uppercase));
        columns.clone().any(|at| usual(at, is_code) == Some([true; 2]))
            || (self.wanted.layout != Layout::Vocabulary
                && columns.clone().all(|at| usual(at, case).is_some()))
            || (is_capitalised && columns.any(|at| usual(at, case) == Some([false, true])))
    }
}
