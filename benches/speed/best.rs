//! The best rows first, and draws of teams and of Secret Santa.

use std::path::Path;
use std::process::Stdio;

use itertools::Itertools;

use crate::measure::{
    KOMBO, command, heading, kombo_in, median, pseudo_random, seconds, time, within,
};
use crate::peers::{python, row};

const LINE_UP: &str = "choose 11 --from players.csv --item name --keep count=1:position=GK \
    --keep count=4:position=DF --keep count=4:position=MF --keep count=2:position=FW \
    --keep sum=..80000:salary --sort sum:points --reverse";
const TEAMS: &str = "split --from roster.csv --item name --value skill --teams 4 --sort spread";

/// The start and the end of each model. It prints its proved best, and the time of the solver alone.
const MODEL: [&str; 2] = [
    "import csv, sys
from ortools.sat.python import cp_model
rows, model = list(csv.DictReader(open(sys.argv[1]))), cp_model.CpModel()
def pick(): return [model.new_bool_var('') for _ in rows]
def total(picked, column): return sum(int(row[column].replace('.', '')) * it for row, it in zip(rows, picked))",
    "solver = cp_model.CpSolver()
solver.parameters.max_time_in_seconds = 60
assert solver.solve(model) == cp_model.OPTIMAL
print(round(solver.objective_value), solver.wall_time)",
];
const LINE_UP_MODEL: &str = "picked = pick()
for position, count in dict(GK=1, DF=4, MF=4, FW=2).items():
    model.add(sum(it for row, it in zip(rows, picked) if row['position'] == position) == count)
model.add(total(picked, 'salary') <= 80000)
model.maximize(total(picked, 'points'))";
const INVOICES_MODEL: &str = "picked = pick()
model.add(total(picked, 'amount') == 3213923)
model.minimize(sum(picked))";
const TEAMS_MODEL: &str = "teams = [pick() for _ in range(4)]
low, high = (model.new_int_var(0, 9999, '') for _ in range(2))
model.add(teams[0][0] == 1)
for places in zip(*teams): model.add_exactly_one(places)
for team in teams:
    model.add(sum(team) == 6)
    model.add(total(team, 'skill') >= low)
    model.add(total(team, 'skill') <= high)
model.minimize(high - low)";

/// Each range is its own seed, so that two columns differ.
fn numbers(end: u64) -> impl Iterator<Item = u64> {
    pseudo_random(end, end)
}

fn write_tables(folder: &Path) {
    let write = |name: &str, header: &str, rows: &mut dyn Iterator<Item = String>| {
        let rows = rows.enumerate().map(|(at, row)| format!("P{at},{row}\n")).join("");
        std::fs::write(folder.join(name), format!("{header}\n{rows}")).unwrap();
    };
    let positions = ["GK", "DF", "DF", "DF", "MF", "MF", "MF", "FW", "FW"].into_iter().cycle();
    let player = |(position, salary, luck)| {
        format!("{position},{},{}", 4000 + 100 * salary, 40 + salary * 5 / 4 + luck)
    };
    let players = itertools::izip!(positions, numbers(90), numbers(70));
    write("players.csv", "name,position,salary,points", &mut players.take(300).map(player));
    for count in [100, 200, 1000] {
        let amount = |cents| format!("{}.{:02}", 20 + cents / 100, cents % 100);
        let mut amounts = numbers(498_000).take(count).map(amount);
        write(&format!("invoices-{count}.csv"), "invoice,amount", &mut amounts);
    }
    write("roster.csv", "name,skill", &mut numbers(70).take(24).map(|it| (30 + it).to_string()));
    for (people, size) in [(8, 2), (20, 2), (40, 4)] {
        let mut families = (0..people).map(|person| format!("F{}", person / size));
        write(&format!("people-{people}.csv"), "name,family", &mut families);
    }
}

fn invoices(count: usize) -> String {
    format!("choose all --from invoices-{count}.csv --keep sum=32139.23")
}

pub(crate) fn run() {
    let folder = tempfile::tempdir().unwrap();
    write_tables(folder.path());
    heading(&["Work", "Measured", "Target"]);
    let time = |work: &str, args: &str, flags: &str, target| {
        within(work, kombo_in(folder.path(), &format!("{args} {flags}")), target)
    };
    let eight = "choose all 1250.00 980.50 310.25 670.25 415.80 2204.10 88.99 1543.75";
    time("The three sets of 8 amounts nearest to a sum", eight, "--near 3000 --limit 3", 16);
    time("The best 11 of 300 players, by position and under a cap", LINE_UP, "--limit 1", 300);
    time("The best 150 of those line-ups", LINE_UP, "--limit 150", 1000);
    time("The first set of 200 invoices with an exact sum", &invoices(200), "--limit 1", 100);
    time("The first 100 of those sets", &invoices(200), "--limit 100", 500);
    time("The first such set of 1,000 invoices", &invoices(1000), "--limit 1", 250);
    #[cfg(target_os = "linux")]
    in_the_pane(folder.path());
    let twelve = "split 1-12 --values 91,85,78,74,69,66,60,57,52,48,41,34 --teams 4 --sort spread";
    time("The fairest four teams of three", twelve, "--limit 1", 50);
    time("The fairest four teams of six", TEAMS, "--limit 1", 300);
    let santa = |people| format!("arrange --from people-{people}.csv --keep fixed=0:family");
    time("Secret Santa for four couples: count", &santa(8), "--count", 16);
    time("The same with `cycle=3..`", &santa(8), "--keep cycle=3.. --count", 100);
    time("For ten families of four: a draw", &santa(40), "--sample 1 --places", 200);
    let last_year = (0..20).map(|giver| format!(" --drop at=P{giver}:P{}", (giver * 7 + 4) % 20));
    let barred = santa(20) + &last_year.collect::<String>();
    time("For ten couples, without last year's receivers: a draw", &barred, "--sample 1", 100);
    time("The same: count", &barred, "--count", 2000);
    let pairs = numbers(30).tuples().filter(|(a, b)| a != b).take(20);
    let apart = pairs.map(|(a, b)| format!("--keep apart={},{}", a + 1, b + 1)).join(" ");
    time(
        "Six teams of five with 20 pairs apart: a draw",
        "split 1-30 --teams 6 --sample 1",
        &apart,
        200,
    );
    println!();
    beside_a_solver(folder.path());
}

#[cfg(target_os = "linux")]
fn in_the_pane(folder: &Path) {
    use crate::pty::{Terminal, command};

    for (count, target) in [(200, 100), (1000, 250)] {
        let open = |_| {
            let (mut command, mut running) = (command(KOMBO, &(invoices(count) + " -i")), None);
            command.cwd(folder);
            let took = seconds(|| _ = running.insert(Terminal::start(command)).sees("row 1 of"));
            running.unwrap().send("q").status();
            took
        };
        let work = format!("The first rows of {count} invoices in the interface");
        within(&work, median((0..5).map(open).collect()), target);
    }
}

fn beside_a_solver(folder: &Path) {
    heading(&["The first proved row", "kombo", "Peer", "Faster by", "Target"]);
    let output = |program: &str, args: &str, more: &[&str]| {
        let mut command = command(program, args);
        let output = command.args(more).current_dir(folder).stdout(Stdio::piped()).output().ok()?;
        let text = String::from_utf8_lossy(&output.stdout);
        output.status.success().then(|| text.split_whitespace().map(String::from).collect_vec())
    };
    let python = python();
    let of_invoices = |count| {
        let work = format!("The fewest of {count} invoices with a sum");
        (work, invoices(count), format!("invoices-{count}.csv"), INVOICES_MODEL)
    };
    for (work, args, file, model) in [
        ("The best line-up".into(), LINE_UP.into(), "players.csv".into(), LINE_UP_MODEL),
        of_invoices(100),
        of_invoices(1000),
        ("The fairest four teams of six".into(), TEAMS.into(), "roster.csv".into(), TEAMS_MODEL),
    ] {
        let args = args + " --limit 1";
        let first = output(KOMBO, &args, &[]).unwrap();
        let best = match model {
            INVOICES_MODEL => first.len().to_string(),
            _ => first[first.len() - 1].clone(),
        };
        let solve = |_| {
            let (model, mut solved) = (
                MODEL.join(&format!(
                    "
{model}
"
                )),
                None,
            );
            let whole = seconds(|| solved = output(&python, "-c", &[&model, &file]));
            assert_eq!(solved.as_ref()?[0], best, "CP-SAT disagrees about {args}");
            Some((whole, solved?[1].parse::<f64>().ok()?))
        };
        let runs: Option<(Vec<_>, Vec<_>)> = (0..3).map(solve).collect();
        let (whole, alone) = runs.map(|runs| (median(runs.0), median(runs.1))).unzip();
        let alone =
            alone.map_or(String::new(), |alone| format!(" (its solver alone, {})", time(alone)));
        row(&work, kombo_in(folder, &args), &format!("CP-SAT{alone}"), whole, Some(5.0));
    }
}
