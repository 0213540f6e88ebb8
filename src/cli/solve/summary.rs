//! What `solve` prints.

use std::io;

use wordlab::game::Goal;
use wordlab::phrase::{capitalised, counted, thousands};
use wordlab::report::Table;
use wordlab::solver::{Defeat, Scope, Solution, SolvedOpener, Tree};
use wordlab::wording::quick_wins;
use wordlab::{Game, Word};

use super::Args;
use crate::cli::console::Console;
use crate::cli::trees;

/// The most rows that are printed; the file has them all.
const SHOWN: usize = 25;

/// The terminal gets only the columns that say something.
pub fn rows(solution: &Solution, count: usize, in_full: bool) -> Table<'_> {
    let rows = &solution.openers[..count];
    // An exact row of an unfinished job would otherwise pass for a proven place.
    let mut table = Table::of(rows)
        .column("rank", |row| {
            (solution.undecided == 0 || !row.figure.is_proven()).then_some(row.rank)
        })
        .column("word", |row| &row.word)
        .column("total_guesses", |row| row.total_guesses)
        .column("average_guesses", |row| row.figure.average());
    if in_full || rows.iter().any(|row| !row.figure.is_proven()) {
        table = table
            .column("method", |row| row.method())
            .column("at_least", |row| row.at_least)
            .column("behind_best", |row| row.behind_best);
    }
    if solution.goal != Goal::Average {
        table = table.column("won_within", |row| row.figure.won_within());
    }
    for guesses in (1..=solution.guesses_left.at_most(usize::MAX)).filter(|_| in_full) {
        let games = move |tree: &Tree| tree.distribution().get(&guesses).copied().unwrap_or(0);
        table =
            table.column(format!("games_in_{guesses}"), move |row| row.tree.as_ref().map(games));
    }
    table.done()
}

impl Args {
    pub(super) fn describe(
        &self,
        solution: &Solution,
        game: &Game,
        guesses: usize,
        file: &str,
        console: &Console,
    ) -> io::Result<()> {
        let (answers, mode) = (counted(solution.answers, "answer"), game.position().mode().name());
        let weighted = if solution.weighted { ", totals and averages weighted" } else { "" };
        let within = solution.goal.guesses();
        let goal = within.map(|k| format!(", for the most wins within {k}")).unwrap_or_default();
        let rules =
            format!("{answers}, {mode} mode, at most {}{goal}{weighted}", solution.guesses_left);
        let field = match (self.shard, &self.openers) {
            (Some(_), _) => format!("this worker's {}", counted(guesses, "guess")),
            (None, Some(file)) => {
                format!("the {} in {}", counted(guesses, "guess"), file.display())
            }
            (None, None) if self.familiar.familiar => {
                format!("the {} that are familiar", counted(guesses, "guess"))
            }
            (None, None) => format!("all {}", counted(guesses, "guess")),
        };
        let openers = &solution.openers;
        console.say(&match self.scope() {
            _ if solution.undecided > 0 && self.width.is_some() => format!(
                "Real strategies, not proven best{} ({rules}):",
                if within.is_none() { "; each exact total is at most this" } else { "" }
            ),
            _ if solution.undecided > 0 => {
                format!("Interrupted, so only the best found so far ({rules}):")
            }
            Scope::Each => format!("Exact totals under perfect play ({rules}):"),
            Scope::Best(_) if openers.is_empty() => {
                format!("No strategy always wins, proven over {field} ({rules}).")
            }
            Scope::Best(_) => format!("The best, proven over {field} ({rules}):"),
        })?;
        if !openers.is_empty() {
            let shown = SHOWN.max(self.named.len()).min(openers.len());
            let rest = if self.shard.is_some() { "the progress file" } else { file };
            console.first_rows(&rows(solution, shown, false), openers.len(), rest)?;
        }

        let mut lines = Vec::new();
        if let Some((word, Defeat { obstacle, wins_within })) = &solution.defeat {
            lines.extend(obstacle.iter().map(|why| capitalised(&why.describe(None)) + "."));
            lines.extend(wins_within.map(|limit| self.enough(limit, word)));
        }
        if let Some(least) = solution.at_least.filter(|_| solution.undecided > 0) {
            let (decided, all) =
                (thousands(guesses - solution.undecided), counted(guesses, "guess"));
            lines.push(format!(
                "The best total is at least {least}; {decided} of {all} are solved or ruled out."
            ));
        } else if !openers.is_empty()
            && self.top.is_some_and(|top| openers.len() < top.min(guesses))
        {
            lines.push("No other guess has a strategy that always wins.".into());
        }
        for row @ SolvedOpener { word, tree, defeat: Defeat { obstacle, wins_within }, .. } in
            openers
        {
            let quick = within
                .filter(|_| tree.is_some())
                .and_then(|k| quick_wins(row.figure, self.after.len() + k, row.for_the_average));
            lines.extend(quick.map(|quick| format!("{word} {quick}.")));
            lines.extend(tree.iter().map(|tree| format!("{word} wins {}.", trees::wins(tree))));
            lines.extend(obstacle.iter().map(|why| {
                format!("{word}: no strategy always wins; {}.", why.describe(Some(word)))
            }));
            lines.extend(wins_within.map(|limit| self.enough(limit, word)));
        }
        lines.iter().try_for_each(|line| console.say(line))
    }

    fn enough(&self, guesses_left: usize, word: &Word) -> String {
        let limit = guesses_left + self.after.len();
        format!("With --max-guesses {limit}, a strategy from {word} always wins.")
    }
}
