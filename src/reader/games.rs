//! A file of games: one a line, with the answer last, or a table with headings.

use std::path::Path;

use super::dates::{DATE_HEADINGS, all_in_one_order, month, readings};
use super::layout::TOP_ROWS;
use super::list::{FAULTS_KEPT, Reader};
use super::options::{ListOptions, Role};
use super::sheet::{Cell, Sheet, rows, shown};
use super::text::{bare, without_comment};
use super::top::is_one_of;
use crate::error::{Error, Fault, Problem, Result, WordFault};
use crate::game::{Limit, MAX_LENGTH, Mode, Pattern};
use crate::lists::Lists;
use crate::phrase::{counted, some_of};
use crate::play::GameRecord;

const ANSWER_HEADINGS: &str = "answer solution secret target";
/// With a number, these head one guess each. So does a number alone.
const TURN_HEADINGS: &str = "guess word try turn attempt g";

/// One game, still as text.
#[derive(Default)]
struct Row<'s> {
    line: u32,
    /// Each guess, with any colours.
    turns: Vec<String>,
    answer: Option<&'s str>,
    mode: Option<&'s Cell<'s>>,
    date: Option<String>,
}

impl Lists {
    /// Reads games for [`Lab::review_games`](crate::Lab::review_games), with notes on what was skipped. The words need
    /// not be listed. Where a game's words run past the `limit`, the last is its answer and no guess.
    pub fn read_games(
        &self,
        path: &Path,
        options: &ListOptions,
        limit: Limit,
    ) -> Result<(Vec<GameRecord>, Vec<String>)> {
        let reader = Reader::new(options)?;
        let text = reader.text(path, Role::Games)?;
        let games = GameReader { lists: self, symbols: options.tiling.symbols, limit };
        let (name, mut skipped) = (path.display(), Vec::new());
        let mut read = || {
            let (sheet, _) = reader.sheet(&text, None)?;
            let rows = match games.header(&sheet) {
                Some((header, body)) => games.table(&sheet, header, body, &mut skipped)?,
                None => games.lines(&text, &mut skipped)?,
            };
            games.records(&rows)
        };
        let games = read().map_err(|problem| problem.of(&name))?;
        Ok((games, skipped.iter().map(|what| format!("{name}: skipped {what}")).collect()))
    }
}

struct GameReader<'a> {
    lists: &'a Lists,
    symbols: bool,
    limit: Limit,
}

impl GameReader<'_> {
    /// A table's headings, and the cells below them.
    fn header<'s>(&self, sheet: &'s Sheet<'s>) -> Option<(&'s [Cell<'s>], &'s [Cell<'s>])> {
        if let Some(keys) = &sheet.keys {
            return Some((keys, &sheet.cells));
        }
        sheet.separator?;
        let is_heading = |cell: &Cell| {
            let names = [ANSWER_HEADINGS, DATE_HEADINGS, "mode guesses"];
            let is_turn = turn_of(cell).is_some() && cell.text.contains(char::is_alphabetic);
            (is_turn || names.iter().any(|names| is_one_of(names, &cell.text)))
                && self.lists.word(&cell.text).is_err()
        };
        // `Date,2026-03-01` belongs to a title.
        let is_header = |row: &&[Cell]| {
            row.len() > 1 && row.iter().any(is_heading) && row.iter().all(|c| !is_date(&c.text))
        };
        let header = rows(&sheet.cells).take(TOP_ROWS).find(is_header)?;
        Some((header, &sheet.cells[sheet.cells.partition_point(|c| c.row <= header[0].row)..]))
    }

    fn table<'s>(
        &self,
        sheet: &Sheet,
        header: &[Cell],
        body: &'s [Cell<'s>],
        skipped: &mut Vec<String>,
    ) -> Result<Vec<Row<'s>>, Problem> {
        let headed = |names| header.iter().find(|c| is_one_of(names, &c.text)).map(|c| c.column);
        let mut turns = Vec::from_iter(header.iter().filter_map(|c| Some((turn_of(c)?, c.column))));
        turns.sort_unstable();
        if turns.first().is_some_and(|&(first, _)| first > 1) {
            return Err(Problem::NoGames(self.lists.word_length()));
        }
        let mut guesses = Vec::from_iter(turns.iter().map(|&(_, column)| column));
        if turns.is_empty() {
            // `guesses` is a count where `words` has them.
            guesses.extend(headed("words").or(headed("guesses")));
        }
        let answer = headed(ANSWER_HEADINGS).or(headed("word").filter(|c| !guesses.contains(c)));
        let (mode, date) = (headed("mode"), headed(DATE_HEADINGS));
        let is_read =
            |column| guesses.contains(&column) || [answer, mode, date].contains(&Some(column));
        let others = Vec::from_iter(header.iter().filter(|c| !is_read(c.column)).map(Cell::quoted));
        skipped
            .extend((!others.is_empty()).then(|| format!("what is under {}", some_of(&others, 5))));

        let mut games = Vec::new();
        for row in rows(body) {
            let (line, has) = (row[0].line, row[row.len() - 1].column + 1);
            let cell = |column| row.iter().find(|cell| Some(cell.column) == column);
            let mut played = Vec::from_iter(guesses.iter().filter_map(|&c| cell(Some(c))));
            if turns.is_empty() {
                played.extend(row.iter().filter(|c| header.iter().all(|h| h.column != c.column)));
            } else if sheet.keys.is_none() && has > sheet.width_of(header) {
                return Err(Problem::Ragged { line, has, most: sheet.width_of(header) });
            }
            let pieces = Vec::from_iter(played.iter().flat_map(|cell| self.pieces(&cell.text)));
            games.push(Row {
                line,
                turns: self.turns(&pieces),
                answer: cell(answer).map(|cell| &*cell.text),
                mode: cell(mode),
                date: cell(date).map(|cell| cell.text.to_string()),
            });
        }
        let empty = games.extract_if(.., |game| game.turns.is_empty()).count();
        skipped.extend((empty > 0).then(|| counted(empty, "row") + " without a guess"));
        Ok(games)
    }

    /// Lines differ in length and have no columns, so any usual separator parts two words.
    fn lines(&self, text: &str, skipped: &mut Vec<String>) -> Result<Vec<Row<'static>>, Problem> {
        // A tree from the middle of a game has the earlier clues only in its label.
        let label = text.lines().find(|line| line.starts_with("# Rules: "));
        let start = label.and_then(|label| label.split_once(" after ")?.1.strip_suffix('.'));
        let start = self.pieces(start.unwrap_or_default());

        let mut games = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            // Unlike in a list, several words may follow a puzzle's number.
            let rest = text.strip_prefix('#').filter(|rest| rest.starts_with(char::is_numeric));
            let text = rest.filter(|_| !self.symbols).unwrap_or(text);
            let pieces = self.pieces(without_comment(text, self.symbols));
            let (label, played) = pieces.split_at(self.label_length(&pieces));
            if !played.is_empty() {
                let date = Some(label.join(" ")).filter(|label| is_date(label));
                let turns = self.turns(&[&start, played].concat());
                games.push(Row { line, turns, date, ..Row::default() });
            }
        }
        let (lone, longer): (Vec<_>, Vec<_>) = games.iter().partition(|game| game.turns.len() == 1);
        let longer = longer.iter().filter(|game| !self.is_title(&game.turns, &[]));
        let openers = Vec::from_iter(longer.map(|game| game.turns[0].clone()));
        if openers.is_empty() && lone.iter().filter(|game| self.is_turn(&game.turns[0])).count() > 1
        {
            return Err(Problem::WordsForGames);
        }
        for title in games.extract_if(.., |game| self.is_title(&game.turns, &openers)) {
            skipped.push(match &title.turns[..] {
                [word] if self.lists.word(word).is_ok() => {
                    let green = "g".repeat(self.lists.word_length());
                    format!("line {} as a title; a win in one is {word}:{green}", title.line)
                }
                _ => format!("line {} as a title", title.line),
            });
        }
        Ok(games)
    }

    /// A word alone is a win in one if it opens other games, or is an answer that is written as they are.
    fn is_title(&self, turns: &[String], openers: &[String]) -> bool {
        let is_answer = |text| self.lists.word(text).is_ok_and(|word| self.lists.has_answer(&word));
        let is_capitalised = |text: &String| {
            text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase)
        };
        let (words, others): (Vec<_>, Vec<_>) = turns.iter().partition(|turn| self.is_turn(turn));
        let may_be_typo =
            |text: &&String| text.chars().count().abs_diff(self.lists.word_length()) < 2;
        match words[..] {
            _ if others.iter().any(may_be_typo) && !is_capitalised(&turns[0]) => false,
            [] => true,
            [word] if word.ends_with(':') => true,
            [word] if self.lists.word(word).is_ok() => {
                let stands_out = is_capitalised(word) && !openers.iter().any(is_capitalised);
                !openers.iter().any(|opener| opener.eq_ignore_ascii_case(word))
                    && (stands_out || month(word).is_some() || !is_answer(word))
            }
            [.., last] => is_one_of("game word", last) && !is_answer(last),
        }
    }

    /// How many of a line's pieces are a label, such as `12.`, `Day 12:` or `March 1, 2026`.
    fn label_length(&self, pieces: &[&str]) -> usize {
        let is_number = |piece: &&str| {
            piece.trim_start_matches(['#', '(']).starts_with(char::is_numeric)
                && piece.matches(char::is_alphabetic).count() <= "st".len()
                && (!self.symbols || piece.ends_with(['.', ')', ':']))
        };
        let first_guess =
            pieces.iter().position(|piece| self.is_turn(piece) && month(piece).is_none());
        pieces[..first_guess.unwrap_or(0)].iter().rposition(is_number).map_or(0, |last| last + 1)
    }

    /// Cuts at separators, but not within a word that has one for a letter.
    fn pieces<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let mut pieces = Vec::new();
        for mut rest in text.split_whitespace() {
            while !rest.is_empty() {
                let ends = rest.match_indices([',', ';', '|', '"']).map(|(end, _)| end);
                let mut ends = ends.chain([rest.len()]).take(MAX_LENGTH + 1).peekable();
                let first = ends.peek().copied().unwrap_or(rest.len());
                let end = ends.find(|&end| self.lists.word(&rest[..end]).is_ok()).unwrap_or(first);
                pieces.push(bare(&rest[..end], self.symbols, !self.symbols));
                rest = rest.get(end + 1..).unwrap_or_default();
            }
        }
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    /// Joins colours to the word before them, and drops arrows, dashes and scores.
    fn turns(&self, pieces: &[&str]) -> Vec<String> {
        let mut turns = Vec::<String>::new();
        for &piece in pieces {
            let is_allowed = || self.lists.word(piece).is_ok_and(|w| self.lists.find(&w).is_some());
            let is_colours = piece.parse().is_ok_and(|pattern: Pattern| pattern.tiles().len() > 1);
            match turns.last_mut() {
                Some(guess) if is_colours && !is_allowed() => *guess += &format!(" {piece}"),
                _ if self.symbols || piece.contains(char::is_alphabetic) => {
                    turns.push(piece.into())
                }
                _ => {}
            }
        }
        turns
    }

    fn is_turn(&self, text: &str) -> bool {
        self.lists.word(text).is_ok() || self.lists.guess_and_colours(text).is_ok()
    }

    fn records(&self, rows: &[Row]) -> Result<Vec<GameRecord>, Problem> {
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        for row in rows {
            match self.record(row) {
                Ok(game) => {
                    games.push(GameRecord { mode: row.mode.map(mode).transpose()?, ..game })
                }
                Err(Error::Word { text, fault }) => {
                    let (line, text) = (row.line as usize, shown(&text));
                    faults.push(Fault { line, text, fault, may_be_header: false });
                }
                Err(cause) => return Err(Problem::BadGame { line: row.line, cause: cause.into() }),
            }
        }
        if let count @ 1.. = faults.len() {
            faults.truncate(FAULTS_KEPT);
            return Err(Problem::Faults { faults, count, has_mixed_lengths: false });
        } else if games.is_empty() {
            return Err(Problem::NoGames(self.lists.word_length()));
        }
        let dates =
            Vec::from_iter(rows.iter().filter_map(|row| Some((row.line, row.date.clone()?))));
        let dated = games.iter_mut().zip(rows).filter(|(_, row)| row.date.is_some());
        dated.zip(all_in_one_order(&dates)?).for_each(|((game, _), date)| game.date = Some(date));
        Ok(games)
    }

    fn record(&self, row: &Row) -> Result<GameRecord> {
        let turns = Vec::from_iter(row.turns.iter().map(String::as_str));
        let (mut guesses, answer) = self.lists.typed_game(&turns, row.answer)?;
        if guesses[..guesses.len() - 1].contains(&answer) {
            return Err(Error::Word { text: answer.to_string(), fault: WordFault::WinsEarlier });
        }
        if row.answer.is_none() && !self.limit.allows(guesses.len()) {
            guesses.pop();
        }
        Ok(GameRecord { line: Some(row.line), ..GameRecord::new(guesses, answer) })
    }
}

/// The number in a heading such as `Guess 1`, `guess_1`, `1st guess` or `1`.
fn turn_of(heading: &Cell) -> Option<u32> {
    if is_one_of("opener", &heading.text) {
        return Some(1);
    }
    let number = String::from_iter(heading.text.matches(char::is_numeric)).parse().ok()?;
    let mut names =
        heading.text.split(|c: char| !c.is_alphabetic()).filter(|name| !name.is_empty());
    names
        .all(|name| is_one_of(TURN_HEADINGS, name) || is_one_of("st nd rd th", name))
        .then_some(number)
}

fn is_date(text: &str) -> bool {
    readings(text) != [None; 3]
}

fn mode(cell: &Cell) -> Result<Mode, Problem> {
    match cell.text.to_lowercase().trim_end_matches(" mode") {
        "normal" | "easy" => Ok(Mode::Normal),
        "hard" => Ok(Mode::Hard),
        "strict" => Ok(Mode::Strict),
        _ => Err(Problem::NotAMode { line: cell.line, text: cell.shown() }),
    }
}
