//! What an opener costs, and why it can lose, in words.

use super::{qualifier, quick_wins};
use crate::game::{Limit, Mode, Rules, Word};
use crate::phrase::{counted, percent, some_of};
use crate::play::{HardPlay, PerfectPlay};
use crate::solver::{Defeat, Obstacle};

impl PerfectPlay {
    /// What opening with `words` takes, and in a second line how that compares with the best.
    pub fn describe(&self, words: &[Word], rules: Rules) -> String {
        let mode = match rules.mode {
            Mode::Normal => String::new(),
            mode => format!(" in {} mode", mode.name()),
        };
        let weighted = if self.weighted { ", weighted" } else { "" };
        let quick =
            rules.goal.guesses().and_then(|k| quick_wins(self.figure, k, self.for_the_average));
        let own = match self.figure.average().zip(self.total_guesses) {
            _ if let Some(quick) = quick => {
                format!("With perfect play{mode} it {quick}{weighted}.")
            }
            Some((average, total)) => {
                let (after, total) = match words.len() {
                    1 => ("", String::new()),
                    _ => (" after it,", format!(", and {total} in total")),
                };
                let how = if self.figure.is_exact() { "exactly " } else { qualifier(self.figure) };
                format!(
                    "With perfect play{mode}{after} it takes {how}{average:.3} guesses on average{weighted}{total}."
                )
            }
            None => format!(
                "No strategy from it always wins{mode}, so it has no exact average.{}",
                enough(self.wins_within)
            ),
        };
        let Some(best) = &self.best else { return own };
        let free = if words.len() > 1 { "free play from " } else { "" };
        let average = format!("{:.3}", best.figure.average().unwrap_or_default());
        let rival =
            format!("{free}{} ({})", best.word, best.figure.won_within().map_or(average, percent));
        let comparison = match self.extra_guesses_a_year() {
            _ if words == std::slice::from_ref(&best.word) => "It is".into(),
            Some(_) if self.figure.won_within() < best.figure.won_within() => {
                format!("That is less often than {rival},")
            }
            Some(_) if self.figure.won_within() > best.figure.won_within() => {
                format!("That is more often than {rival},")
            }
            Some(extra) if extra > 0.0 => {
                format!("That is {extra:.1} more guesses a year than {rival},")
            }
            Some(_) => format!("That is no worse than {rival},"),
            None => format!("To always win, use {rival},"),
        };
        let kind = match best.figure.is_exact() {
            true => "the proven best",
            false => "the best of a shortlist, which is no proof",
        };
        format!("{own}\n{comparison} {kind}.")
    }
}

impl HardPlay {
    /// Whether the opener `word` can lose in hard mode, and on what.
    pub fn describe(&self, word: &Word, rules: Rules) -> String {
        match &self.defeat {
            Some(Defeat { obstacle: Some(obstacle), wins_within }) => {
                format!(
                    "In hard mode it can lose: {}.{}",
                    obstacle.describe(Some(word)),
                    enough(*wins_within)
                )
            }
            Some(_) => "In hard mode it can lose.".into(),
            None => {
                format!("In hard mode, perfect play from it always wins within {}.", rules.limit)
            }
        }
    }
}

fn enough(limit: Option<usize>) -> String {
    limit
        .map(|limit| format!(" With {}, it always wins.", counted(limit, "guess")))
        .unwrap_or_default()
}

impl Obstacle {
    /// A clause that says what defeats `guess`, or every guess.
    pub fn describe(&self, guess: Option<&Word>) -> String {
        let who = match &self.family {
            Some(family) => format!("the {} words of the family {family}", self.answers.len()),
            None => counted(self.answers.len(), "answer"),
        };
        let when =
            guess.zip(self.pattern).map(|(guess, pattern)| format!("after {guess} {pattern}, "));
        let (when, words) = (when.unwrap_or_default(), some_of(&self.answers, 8));
        match self.guesses_left {
            Limit::Guesses(0) => format!("{when}no guess is left for {who}: {words}"),
            left => format!("{when}{who} cannot all be found in {left}: {words}"),
        }
    }
}
