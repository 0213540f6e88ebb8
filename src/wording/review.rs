//! Reviews in words.

use crate::lists::Lists;
use crate::phrase::counted;
use crate::play::{Flaw, Review, Turn};
use crate::solver::Figure;

impl Turn {
    /// `0.120 guesses more than the best, salet (exact)`, unless no allowed word fitted.
    pub fn skill_in_words(&self) -> Option<String> {
        let (best, cost) = self.best.as_ref().zip(self.cost.average())?;
        let verdict = match (*best == self.word, cost < 5e-4) {
            (true, _) => "the best guess".into(),
            (false, true) => format!("no worse on average than the best, {best}"),
            (false, false) => format!("{cost:.3} guesses more than the best, {best}"),
        };
        let method = match self.cost {
            Figure::AtMost(_) => "between real strategies, not proven",
            figure => figure.method(),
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
    /// The result, and what the choices cost: a sentence each.
    pub fn summary(&self) -> [String; 2] {
        let outcome = self.outcome();
        let result = match self.won {
            true => format!("Won in {}", counted(outcome.guesses, "guess")),
            false => format!("Not won; the answer was {}", self.answer),
        };
        let about = if outcome.is_exact { "" } else { "about " };
        [
            result + ".",
            format!("Your choices cost {about}{:.2} guesses against the best ones.", outcome.cost),
        ]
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
            let about = if turn.cost.is_exact() { "" } else { "about " };
            text.push('\n');
            text.extend(turn.pattern.tiles().map(|tile| squares[tile as usize]));
            let cost = turn.best.as_ref().and(turn.cost.average());
            text.extend(cost.map(|cost| format!("  cost {about}{cost:.2}")));
            text.extend(turn.luck.map(|luck| format!("  luck {:.0}", 100.0 * luck)));
        }
        text
    }
}
