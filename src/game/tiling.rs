//! What a letter is, and how a word is cut into its tiles.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// What one tile holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiles {
    /// What a reader sees as one character: a letter with its marks, or a Korean syllable.
    Graphemes,
    /// One code point, such as a Devanagari vowel sign or a Korean jamo.
    CodePoints,
}

impl Tiles {
    /// Every choice.
    pub const ALL: [Self; 2] = [Self::Graphemes, Self::CodePoints];

    /// Its short name.
    pub fn name(self) -> &'static str {
        ["graphemes", "code-points"][self as usize]
    }
}

/// How a game cuts words into tiles. By default a tile is a grapheme, and must be a letter.
#[derive(Clone, Debug, Default)]
pub struct Tiling {
    /// `None` means graphemes, and that a file which reads as well by code points is refused.
    pub tiles: Option<Tiles>,
    /// Groups of letters that fill one tile, such as `ch`. The longest is taken, from the left.
    pub digraphs: Vec<String>,
    /// Whether digits and punctuation are letters too.
    pub symbols: bool,
}

impl Tiling {
    /// Whether `text` is letters throughout, with their marks and the joiners that some scripts need.
    pub(crate) fn is_letters(&self, text: &str) -> bool {
        let starts = |c: char| {
            c.is_alphabetic()
                || self.symbols && !(c.is_whitespace() || c.is_control() || is_combining_mark(c))
        };
        let continues = |c: char| is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}');
        text.starts_with(starts) && text.chars().all(|c| starts(c) || continues(c))
    }

    /// Unless the tiles were chosen, refuses words that are of one length by code points at least as
    /// much as by graphemes. Each comes with its number of those.
    #[cfg(feature = "reader")]
    pub(crate) fn check(&self, words: &[(&str, usize)]) -> Result<(), crate::error::Problem> {
        let written = |&(word, graphemes): &(&str, usize)| written_length(word, graphemes);
        let most_alike = |length: &dyn Fn(&(&str, usize)) -> usize| {
            let mut lengths = Vec::from_iter(words.iter().map(length));
            lengths.sort_unstable();
            lengths.chunk_by(usize::eq).map(<[_]>::len).max().unwrap_or(0)
        };
        let fits = || most_alike(&written) >= most_alike(&|word| word.1).max(words.len() * 3 / 4);
        match words.iter().find(|word| written(word) != word.1) {
            Some(word @ &(text, graphemes)) if self.tiles.is_none() && fits() => {
                let (text, code_points) = (text.chars().take(40).collect(), written(word));
                Err(crate::error::Problem::WhichTiles { text, graphemes, code_points })
            }
            _ => Ok(()),
        }
    }

    /// In lower case and composed, but with Korean syllables as jamo where those are the tiles.
    pub(super) fn normalised(&self, text: &str) -> String {
        let mut normal = String::with_capacity(text.len());
        for c in text.to_lowercase().nfc() {
            match self.tiles == Some(Tiles::CodePoints) && is_korean_syllable(c) {
                true => normal.extend(c.nfd()),
                false => normal.push(c),
            }
        }
        normal
    }

    /// The tiles of [`normalised`](Self::normalised) text.
    pub(super) fn cut<'t>(&self, mut rest: &'t str) -> impl Iterator<Item = &'t str> {
        let unit = |text: &str| match self.tiles {
            Some(Tiles::CodePoints) => text.chars().next().map(char::len_utf8),
            _ => text.graphemes(true).next().map(str::len),
        };
        std::iter::from_fn(move || {
            // The n and g of `ng̃` are no digraph, since the g has a mark of its own.
            let ends = std::iter::successors(unit(rest), |&end| Some(end + unit(&rest[end..])?));
            let fits = |digraph: &&String| {
                rest.starts_with(*digraph)
                    && ends.clone().find(|&end| end >= digraph.len()) == Some(digraph.len())
            };
            let longest = self.digraphs.iter().filter(fits).map(String::len).max();
            let tile;
            (tile, rest) = rest.split_at(longest.or(unit(rest))?);
            Some(tile)
        })
    }
}

fn is_korean_syllable(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// The code points that a word of `graphemes` tiles is written in, apart from those that are never
/// tiles in any game: accents, and the jamo within a syllable that is written whole.
#[cfg(feature = "reader")]
fn written_length(word: &str, graphemes: usize) -> usize {
    if word.contains(is_korean_syllable) {
        return graphemes;
    }
    let is_accent = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}');
    word.chars().filter(|c| !is_accent(c)).count()
}
