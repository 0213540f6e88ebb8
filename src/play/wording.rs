//! Reviews and scorecards, in the sentences that the command and the app share.

use super::{Flaw, HardPlay, PerfectPlay, Review, Turn};
use crate::game::{Mode, Rules, Word};
use crate::lists::Lists;
use crate::phrase::counted;

impl Turn {
    /// `0.120 guesses more than the best, salet (exact)`, unless no allowed word fitted.
    pub fn skill_in_words(&self) -> Option<String> {
        let (best, cost) = self.best.as_ref().zip(self.cost)?;
        let verdict = match (*best == self.word, cost < 5e-4) {
            (true, _) => "the best guess".into(),
            (false, true) => format!("no worse on average than the best, {best}"),
            (false, false) => format!("{cost:.3} guesses more than the best, {best}"),
        };
        let method = match self.method {
            "at-most" => "between real strategies, not proven",
            method => method,
        };
        let risk = if self.risks_losing { "; it gave up a sure win" } else { "" };
        Some(format!("{verdict} ({method}){risk}"))
    }

    /// `lucky: 82 out of 100`, or why it is not judged.
    pub fn luck_in_words(&self) -> String {
        let Some(luck) = self.luck else {
            return "not judged: no word in play would have given these colours".into();
        };
        let level = usize::from(luck > 0.35) + usize::from(luck > 0.65);
        format!("{}: {:.0} out of 100", ["unlucky", "about average", "lucky"][level], 100.0 * luck)
    }
}

impl Review {
    /// The result, and what the choices cost.
    pub fn summary(&self) -> String {
        let outcome = self.outcome();
        let result = match self.won {
            true => format!("Won in {}", counted(outcome.guesses, "guess")),
            false => format!("Not won; the answer was {}", self.answer),
        };
        let about = if outcome.is_exact { "" } else { "about " };
        format!(
            "{result}. Your choices cost {about}{:.2} guesses against the best ones.",
            outcome.cost
        )
    }

    /// A warning, if the answer is not one that `lists` expect, or a guess is not one that they allow.
    pub fn note(&self, lists: &Lists) -> Option<String> {
        let answer = &self.answer;
        let unlisted = (!lists.has_answer(answer)).then(|| {
            format!(
                "{answer} is not a listed answer; turns are judged by the listed ones while any fit"
            )
        });
        let unknown = self.turns.iter().filter(|turn| lists.find(&turn.word).is_none());
        let unknown = unknown.map(|turn| Flaw::NotAllowed { word: turn.word.clone() }.to_string());
        unknown.chain(unlisted).reduce(|notes, note| format!("{notes}; {note}"))
    }

    /// Lines to show to people who have yet to play: squares, skill and luck, and no word.
    pub fn spoiler_free(&self, is_high_contrast: bool) -> String {
        let squares =
            if is_high_contrast { ['⬛', '🟦', '🟧'] } else { ['⬛', '🟨', '🟩'] };
        let result = if self.won { "won in" } else { "not won after" };
        let mut text = format!("wordlab: {result} {}", counted(self.turns.len(), "guess"));
        for turn in &self.turns {
            let about = if turn.is_exact { "" } else { "about " };
            text.push('\n');
            text.extend(turn.pattern.tiles().map(|tile| squares[tile as usize]));
            text.extend(turn.cost.map(|cost| format!("  cost {about}{cost:.2}")));
            text.extend(turn.luck.map(|luck| format!("  luck {:.0}", 100.0 * luck)));
        }
        text
    }
}

impl PerfectPlay {
    /// What opening with `words` takes, and in a second line how that compares with the best.
    pub fn describe(&self, words: &[Word], rules: Rules) -> String {
        let mode = match rules.mode {
            Mode::Normal => String::new(),
            mode => format!(" in {} mode", mode.name()),
        };
        let weighted = if self.weighted { ", weighted" } else { "" };
        let own = match self.average_guesses.zip(self.total_guesses) {
            Some((average, total)) => {
                let (after, total) = match words.len() {
                    1 => ("", String::new()),
                    _ => (" after it,", format!(", and {total} in total")),
                };
                format!(
                    "With perfect play{mode}{after} it takes exactly {average:.3} guesses on average{weighted}{total}."
                )
            }
            None => format!(
                "No strategy from it always wins{mode}, so it has no exact average.{}",
                enough(self.wins_within)
            ),
        };
        let Some(best) = &self.shortlist_best else { return own };
        let free = if words.len() > 1 { "free play from " } else { "" };
        let rival = format!("{free}{} ({:.3})", best.word, best.average_guesses);
        let comparison = match self.extra_guesses_a_year {
            _ if words == std::slice::from_ref(&best.word) => "It is".into(),
            Some(extra) if extra > 0.0 => {
                format!("That is {extra:.1} more guesses a year than {rival},")
            }
            Some(_) => format!("That is no worse than {rival},"),
            None => format!("To always win, use {rival},"),
        };
        let kind = match best.proven {
            true => "the proven best",
            false => "the best of a shortlist, which is no proof",
        };
        format!("{own}\n{comparison} {kind}.")
    }
}

impl HardPlay {
    /// Whether the opener `word` can lose in hard mode, and on what.
    pub fn describe(&self, word: &Word, rules: Rules) -> String {
        match &self.obstacle {
            Some(obstacle) => format!(
                "In hard mode it can lose: {}.{}",
                obstacle.describe(Some(word)),
                enough(self.wins_within)
            ),
            None if self.can_lose => "In hard mode it can lose.".into(),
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
