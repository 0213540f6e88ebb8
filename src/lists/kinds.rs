//! Weights from a history: each kind of answer gets the share that it has had of late.

use std::collections::HashSet;
use std::fmt;

use jiff::civil::Date;

use super::{History, Lists, Origin};
use crate::error::{Problem, Result};
use crate::game::{Letter, Word, distinct, to_lowest_terms};
use crate::phrase::counted;

/// The shares are those of this many of the history's last days.
pub(super) const RECENT_DAYS: usize = 200;
/// The NYT's percentages from 2026-02-02, when it began to repeat answers, to 2026-08-21.
const NYT_PERCENTAGES: [u64; 3] = [81, 11, 8];

#[derive(Clone, Copy)]
enum Kind {
    Fresh,
    Repeat,
    Outsider,
}

/// The answers of one kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    /// How many there are.
    pub words: usize,
    /// The chance that the secret is one of them.
    pub chance: f64,
}

/// What was made of a [`History`]. It prints as one line.
#[derive(Clone, Debug)]
pub struct Kinds {
    /// How many of its days were counted.
    pub days: usize,
    /// The last of those, if it has dates.
    pub last_day: Option<Date>,
    /// Whether it was alphabetical, so that the shares are the NYT's.
    pub is_alphabetical: bool,
    /// On the editor's list, and never played.
    pub fresh: Share,
    /// Played before.
    pub repeats: Share,
    /// Never played, and not on the editor's list.
    pub outsiders: Share,
}

impl Lists {
    /// The lists as they stood on `day`, weighted by what was played before it, in place of any other
    /// weights. A played word that they lack joins the answers, unless it was excluded. So to replay
    /// several days, start each from the same lists, and not from another day's.
    ///
    /// ```
    /// use wordlab::lists::{Date, History};
    /// use wordlab::Lists;
    ///
    /// let lists = Lists::from_words(&["crane"], &["cigar", "rebut", "sissy"])?;
    /// let june = |day| Date::constant(2021, 6, day);
    /// let history = History::dated(&lists, &[(june(19), "cigar"), (june(20), "rebut")])?;
    /// let kinds = lists.on_day(&history, june(20))?.origin().history.clone().unwrap();
    /// assert_eq!((kinds.fresh.words, kinds.repeats.words), (2, 1));
    /// # Ok::<(), wordlab::Error>(())
    /// ```
    pub fn on_day(&self, history: &History, day: Date) -> Result<Self> {
        let (past, last_day) = history.before(day);
        let needs = self.word_length();
        if let Some(has) = past.iter().map(Word::length).find(|&has| has != needs) {
            return Err(Problem::OtherLength { has, needs }.of(&history.name));
        }
        let answers = self.answers().iter().map(|&answer| &self[answer]);
        let outsiders = set_of(&self.outsiders);
        let mut listed = set_of(answers.clone().chain(&self.excluded));
        let mut joining =
            Vec::from_iter(past.iter().filter(|word| !listed.contains(word.letters())).cloned());
        listed.retain(|word| !outsiders.contains(word));
        let kind = |word: &Word, played: &HashSet<&[Letter]>| match word.letters() {
            letters if played.contains(letters) => Kind::Repeat,
            letters if listed.contains(letters) => Kind::Fresh,
            _ => Kind::Outsider,
        } as usize;

        // One extra day of each, so that no kind is ever ruled out.
        let (mut days, mut played) = ([1; 3], HashSet::new());
        for (index, word) in past.iter().enumerate() {
            days[kind(word, &played)] += u64::from(index + RECENT_DAYS >= past.len());
            played.insert(word.letters());
        }
        let is_alphabetical = history.is_alphabetical();
        let missing = RECENT_DAYS.saturating_sub(past.len()) as u64;
        let hundredths = [0, 1, 2].map(|kind| 100 * days[kind] + missing * NYT_PERCENTAGES[kind]);
        let days = if is_alphabetical { NYT_PERCENTAGES } else { hundredths };

        joining.extend(answers.cloned());
        let mut lists = self.with_answers(distinct(joining))?;
        let kinds = Vec::from_iter(lists.guesses().iter().map(|word| kind(word, &played)));
        let mut words = [0; 3];
        lists.answers().iter().for_each(|&answer| words[kinds[answer]] += 1);
        let weights = whole_shares(days, words);
        std::sync::Arc::make_mut(&mut lists.words)
            .set_weights(|answer| weights[kinds[answer]] as f64);

        let masses = [0, 1, 2].map(|kind| (weights[kind] * words[kind]) as f64);
        let all: f64 = masses.iter().sum();
        let [fresh, repeats, outsiders] =
            [0, 1, 2].map(|k| Share { words: words[k] as usize, chance: masses[k] / all });
        let kinds =
            Kinds { days: past.len(), last_day, is_alphabetical, fresh, repeats, outsiders };
        lists.origin =
            Origin { weights: Some(history.name.clone()), history: Some(kinds), ..lists.origin };
        let sign = history.sign_of_a_part(|| self.english_uses().is_some());
        lists.origin.notes.extend(sign.map(|sign| {
            let name = &history.name;
            format!("{name} seems to be a part of a history, since {sign}; the answers that it lacks pass for fresh words")
        }));
        Ok(lists)
    }
}

pub(super) fn set_of<'w>(words: impl IntoIterator<Item = &'w Word>) -> HashSet<&'w [Letter]> {
    words.into_iter().map(Word::letters).collect()
}

/// The smallest whole numbers in the proportions of each kind's days over its words.
fn whole_shares(days: [u64; 3], words: [u64; 3]) -> [u64; 3] {
    let multiple: u64 = words.iter().filter(|&&count| count > 0).product();
    let mut weights =
        [0, 1, 2].map(|kind| days[kind] * multiple.checked_div(words[kind]).unwrap_or(0));
    to_lowest_terms(&mut weights);
    weights
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = match (self.last_day, self.days, self.is_alphabetical) {
            (Some(last), ..) => format!(" up to {last}"),
            (None, 0, _) => String::new(),
            (None, _, true) => " in alphabetical order, so with the NYT's shares".into(),
            (None, _, false) => " without dates".into(),
        };
        let kinds =
            [(self.fresh, "fresh word"), (self.repeats, "repeat"), (self.outsiders, "outsider")];
        let [fresh, repeats, outsiders] = kinds.map(|(share, noun)| {
            format!("{} ({:.1}%)", counted(share.words, noun), 100.0 * share.chance)
        });
        write!(
            f,
            "History: {}{span}; {fresh}, {repeats}, {outsiders}.",
            counted(self.days, "day")
        )?;
        if self.days < RECENT_DAYS && !self.is_alphabetical {
            write!(f, " The rest of the last {RECENT_DAYS} days count with the NYT's shares.")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lists::BuiltIn;

    fn day(number: usize) -> Date {
        Date::constant(2024, 1, 1) + jiff::Span::new().days(number as i64)
    }

    fn history(lists: &Lists, words: &[&str]) -> History {
        let days = Vec::from_iter(words.iter().enumerate().map(|(i, word)| (day(i), word)).rev());
        History::dated(lists, &days).unwrap()
    }

    /// Each answer's weight, as a multiple of the least.
    fn weights(lists: &Lists) -> Vec<(&str, f64)> {
        let weight = |&answer: &usize| lists.weights().unwrap()[answer] as f64;
        let least = lists.answers().iter().map(weight).fold(f64::MAX, f64::min);
        lists.answers().iter().map(|a| (lists[*a].as_str(), weight(a) / least)).collect()
    }

    fn six_words() -> Lists {
        Lists::from_words(&["guano"], &["blush", "cigar", "heath", "rebut", "sissy"]).unwrap()
    }

    #[test]
    fn each_kind_spreads_its_share_and_later_days_are_never_used() {
        let lists = six_words();
        let history = history(&lists, &["cigar", "rebut", "cigar", "snafu", "heath", "guano"]);
        let lists = lists.on_day(&history, day(4)).unwrap();
        // 2 + 1 fresh days and 81% of the 196 missing ones, against 1 + 1 repeats and 11%.
        let fresh = 16_176.0 / 2_356.0;
        let expected = [
            ("blush", fresh),
            ("cigar", 1.0),
            ("heath", fresh),
            ("rebut", 1.0),
            ("sissy", fresh),
            ("snafu", 1.0),
        ];
        assert_eq!(weights(&lists), expected);
        assert_eq!(
            lists.origin().history.as_ref().unwrap().to_string(),
            "History: 4 days up to 2024-01-04; 3 fresh words (87.3%), 3 repeats (12.7%), 0 outsiders (0.0%). \
             The rest of the last 200 days count with the NYT's shares."
        );
    }

    #[test]
    fn only_the_last_200_days_set_the_shares() {
        let lists = six_words();
        let played = [vec!["rebut", "heath"], vec!["cigar"; 200]].concat();
        let lists = lists.on_day(&history(&lists, &played), day(999)).unwrap();
        assert_eq!(lists.origin().history.as_ref().unwrap().fresh.chance, 2.0 / 202.0);
    }

    #[test]
    fn exclusions_and_commonness_outlast_a_history() {
        let lists = six_words().excluding(&["cigar", "guano"]).unwrap();
        let lists = lists.with_commonness(&[("sissy", 7.0)]).unwrap();
        let lists = lists.on_day(&history(&lists, &["cigar", "guano", "aargh"]), day(9)).unwrap();
        let answers = Vec::from_iter(weights(&lists).into_iter().map(|(word, _)| word));
        assert_eq!(answers, ["aargh", "blush", "heath", "rebut", "sissy"]);
        assert_eq!(lists.commonness(), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 7.0]);
    }

    #[test]
    fn today_favours_the_editor_s_list_and_an_alphabetical_history_takes_the_nyt_s_shares() {
        let lists = Lists::built_in(BuiltIn::Today).unwrap();
        let weights = weights(&lists);
        assert_eq!(weights.iter().filter(|(_, weight)| *weight == 4.0).count(), 2309);
        assert!(weights.contains(&("guano", 1.0)));

        let history = History::undated(&lists, &["cigar", "guano", "rebut"]).unwrap();
        let kinds = lists.on_day(&history, day(0)).unwrap().origin.history.unwrap();
        let shares = [kinds.fresh, kinds.repeats, kinds.outsiders].map(|s| (s.words, s.chance));
        assert_eq!(shares, [(2307, 0.81), (3, 0.11), (weights.len() - 2310, 0.08)]);
    }
}
