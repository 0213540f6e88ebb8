//! The reader, on lists as people save them.

use proptest::prelude::*;

use super::list::Reader;
use super::options::{ListOptions, Role};
use crate::game::Tiling;
use crate::testing::{seeded, words};

const WORDS: &str = "blush cigar false heath rebut sissy";

fn file(content: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::with_prefix("list").unwrap();
    std::fs::write(&file, content).unwrap();
    file
}

fn options(column: Option<&str>, length: Option<usize>) -> ListOptions {
    ListOptions {
        columns: column.into_iter().map(String::from).collect(),
        length,
        ..Default::default()
    }
}

/// The words, sorted and joined, with the notes; or the error.
fn read_with(content: &str, options: &ListOptions) -> Result<(String, String), String> {
    let mut reader = Reader::new(options).unwrap();
    let words = reader.words(file(content).path(), Role::Answers);
    let (_, words) = words.map_err(|error| error.to_string())?;
    let mut words: Vec<_> = words.iter().map(ToString::to_string).collect();
    words.sort();
    Ok((words.join(" "), reader.notes.concat()))
}

fn read(content: &str) -> Result<String, String> {
    Ok(read_with(content, &ListOptions::default())?.0)
}

fn weights(content: &str) -> Result<Vec<f64>, String> {
    let options = ListOptions::default();
    let numbers = Reader::new(&options).unwrap().numbers(file(content).path(), Role::Weights, 5);
    Ok(numbers
        .map_err(|error| error.to_string())?
        .1
        .into_iter()
        .map(|(_, number)| number)
        .collect())
}

#[track_caller]
fn assert_mentions<T: std::fmt::Debug>(result: Result<T, String>, parts: &[&str]) {
    let message = result.unwrap_err();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// What comes before the words, the template of each, and what comes after. In a template, `W` is
/// the word and `N` its number.
const FORMS: [[&str; 3]; 38] = [
    ["[Daily words]\n", "W\n", ""],
    ["Five-letter words\n", "W\n", ""],
    ["token,word_count\n", "W,N\n", ""],
    ["```json\n[", "\"W\",", "]\n```\n"],
    ["{", "\"W\": {\"date\": \"2021-07-10\", \"number\": N},", "}"],
    ["{\"days\": {", "\"2021-07-N\": \"W\",", "}}"],
    ["export const days = [\n", "  { day: N, word: 'W', on: new Date(2021, 5, N) },\n", "];"],
    ["", "{\"id\": N, \"word\": \"W\"}\n", ""],
    ["WORDS: list[str] = [", "'W',", "]\nfirst = ROW['word']"],
    ["Wordle answers\nword count\n", "W N\n", ""],
    ["day,answer\n", "#REF!,W\n", ""],
    ["", "W\n", ""],
    ["# a comment, with 'quotes'\n\n", "  W \t\n\n", "#2023 added words"],
    ["", "W ", ""],
    ["", "W,", ""],
    ["", "\"W\", ", ""],
    ["", "'W',\n", ""],
    ["", "W # a remark\n", ""],
    ["", "N. W\n", ""],
    ["", "W N\n", ""],
    ["", "W N,5\n", ""],
    ["", "#N,W\n", ""],
    ["", "Jun N 2021 N W\n", ""],
    ["Solutions:\n", "W\n", ""],
    ["My favourite Wordle openers\n\n", "W\n", ""],
    ["day,answer\n", "N,W\n", ""],
    [",0\n", "N,W\n", ""],
    ["Entry\tCount\n", "W\tN\n", ""],
    ["sep=;\nMy list;;\n;;\nWord;Count;First seen\n", "W;N,5;01.06.2021\n", ";;\n"],
    ["rank,word,is_answer\n", "N,W,yes\n", ""],
    ["| word | uses |\n|---|---|\n", "| W | N |\n", ""],
    ["[", "\"W\",", "]"],
    ["{", "\"W\": Ne-7,", "}"],
    ["[", "{\"id\": N, \"solution\": \"W\", \"date\": \"2021-06-19\"},", "]"],
    ["{\"name\": \"daily\", \"meta\": {\"version\": 2}, \"words\": [", "\"W\",", "]}"],
    [
        "// it's daily\nimport x from 'y';\nconst words: string[] = [\n",
        "  'W', // N\n",
        "];\nexport default words;",
    ],
    ["\"\"\"The game's words.\"\"\"\nWORDS = (\n", "  \"W\",  # N\n", ")\nprint(\"a\", \"b\")"],
    ["var a=", "", ""],
];

fn written(words: &[&str], [before, each, after]: [&str; 3]) -> String {
    if each.is_empty() {
        return format!("{before}{words:?};");
    }
    let line =
        |(word, number): (&&str, u32)| each.replace('N', &number.to_string()).replace('W', word);
    let body: String = words.iter().zip(1..).map(line).collect();
    let is_json = before.starts_with(['[', '{']);
    format!("{before}{}{after}", if is_json { body.trim_end_matches(',') } else { &body })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_list_in_any_form_reads_back_the_same(
        mut list in (4..=11_usize).prop_flat_map(|length| words("bcdéñλж", length, 4..150)),
        form in prop::sample::select(&FORMS[..]),
        capitals: bool,
    ) {
        let cased: Vec<_> = list.iter().map(|w| if capitals { w.to_uppercase() } else { w.clone() }).collect();
        let content = written(&cased.iter().map(String::as_str).collect::<Vec<_>>(), form);
        list.sort();
        list.dedup();
        prop_assert_eq!(read(&content), Ok(list.join(" ")), "{}", content);
    }
}

/// Words that a header's rules might mistake, and some that they would not.
const TRICKY: [&str; 12] = [
    "crank", "probe", "dated", "numbs", "fuses", "count", "score", "index", "total", "words",
    "cigar", "false",
];

/// Ways in which one row may differ from the others.
const ODD_ROWS: [&str; 12] = [
    "W",
    "W,today",
    "W,n/a",
    "W (repeat)",
    "W - a favourite",
    "new: W",
    "W,1,5",
    "W 1 234",
    ",W",
    "W,",
    "W,\"1",
    "W\tnice",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_word_of_the_file_is_silently_lost(
        list in prop::sample::subsequence(&TRICKY[..], 3..=12).prop_shuffle(),
        top in prop::sample::select(&["", "", "word\n", "word,n\n", "n,word\n", "My list\n"][..]),
        usual in prop::sample::select(&["W", "W,N", "N,W", "W N", "W\t2021-06-N"][..]),
        odd in prop::sample::select(&ODD_ROWS[..]),
        odd_row in prop_oneof![Just(0_usize), 0..12_usize],
    ) {
        // Over a column of numbers, `words,today` has two signs of a header. And where the second
        // column is the list, today is that row's word.
        let has_text = ["W,today", "W\tnice"].contains(&odd);
        prop_assume!(!has_text || list[odd_row.min(list.len() - 1)] != "words" && usual != "N,W");
        let line = |(row, word): (usize, &&str)| {
            let form = if row == odd_row { odd } else { usual };
            form.replace('N', &(row + 10).to_string()).replace('W', word) + "\n"
        };
        let content = format!("{top}{}", String::from_iter(list.iter().enumerate().map(line)));
        if let Ok(words) = read(&content) {
            prop_assert!(list.iter().all(|word| words.contains(word)), "{} from\n{}", words, content);
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_input_panics(
        pieces in prop::collection::vec(prop::sample::select(&[
            "cigar", "rebut", "word", "guess", "é", "\u{301}", "1", "1,5", "1.234", "-", "\n", "\n", "\n", " ", "\t", ",", ";", "|",
            ":", "#", "\"", "'", "[", "]", "{", "}", "(", "=", "/*", "null", "\u{feff}", "%",
        ][..]), 0..24),
        column in prop::option::of(prop::sample::select(&["word", "1", "2", "0"][..])),
        length in prop::option::of(4..6_usize),
    ) {
        let content = pieces.concat();
        let _ = weights(&content);
        if let Ok((words, _)) = read_with(&content, &options(column, length)) {
            prop_assert!(!words.is_empty());
        }
    }
}

#[test]
fn every_form_gives_the_same_english_words() {
    for form in FORMS {
        let content = written(&WORDS.to_uppercase().split(' ').rev().collect::<Vec<_>>(), form);
        assert_eq!(read(&content).as_deref(), Ok(WORDS), "{content}");
    }
    assert_eq!(read("cigar rebut sissy\nfalse heath\nblush").as_deref(), Ok(WORDS));
}

#[test]
fn whatever_is_skipped_is_noted() {
    let content = "My list;\nWord;Count\ncigar;1\nrebut;2\nCigar;3\n;4\n";
    let (_, notes) = read_with(content, &ListOptions::default()).unwrap();
    for part in ["1 title line", "header on line 2", "1 repeat", "1 row without a word"] {
        assert!(notes.contains(part), "{notes}");
    }
}

#[test]
fn a_fault_is_named_with_its_line_wherever_it_is() {
    assert_mentions(
        read("cigar\nrebut\nblsh\nsissy\n=1+23\n"),
        &["list", "line 3: 'blsh'", "line 5: '=1+23'"],
    );
    assert_mentions(read("blsh\ncigar\nrebut\n"), &["line 1: 'blsh'"]);
    assert_mentions(read("blsh,1\ncigar,2\nrebut,3\n"), &["line 1: 'blsh'"]);
    assert_mentions(read("word,n\n\n\ncigar,1\n\nblsh,2\nrebut,3\n"), &["line 6: 'blsh'"]);
    assert_mentions(read("cigar, rebut, bl5h, sissy"), &["line 1: 'bl5h'"]);
    assert_mentions(read("cigar\n#N/A\nrebut\n"), &["line 2"]);
    assert_mentions(read("cigar\nshave\"\n],Ta=[\nrebut\nsissy\n"), &["line 2", "line 3"]);
    assert_mentions(read("[\n\"cigar\",\n\"blsh\",\n\"rebut\"]"), &["line 3: 'blsh'"]);
    assert_mentions(read("x = [\n'cigar',\nrebut,\n]"), &["line 3"]);
    assert_mentions(read("[\"cigar\", \"rebut\""), &["JSON"]);
    assert_mentions(read("cigar\nrebut\ndictionary"), &["line 3", "most have 5"]);
    assert_mentions(read("# nothing\n"), &["no words"]);
    assert_mentions(read("word,weight\n,1\n,2\n,3\n"), &["line 2"]);
}

#[test]
fn what_is_ambiguous_is_refused_until_a_column_is_chosen() {
    let chosen = |content, column| read_with(content, &options(Some(column), None)).unwrap().0;
    let two_columns = "guess,answer\ncigar,rebut\nsissy,heath\n";
    assert_mentions(read(two_columns), &["ambiguous"]);
    assert_eq!(chosen(two_columns, "Answer"), "heath rebut");
    assert_eq!(chosen(two_columns, "answers=1"), "cigar sissy");

    for more_guesses in [3, 500] {
        let uneven = format!("guesses,answers\ncigar,rebut\n{}", "sissy,\n".repeat(more_guesses));
        assert_mentions(read(&uneven), &["ambiguous", "'guesses', 'answers'"]);
    }

    for heading in ["words", "guess"] {
        let content = format!("{heading}\ncigar\nrebut\n");
        assert_mentions(read(&content), &["line 1", "ambiguous"]);
        assert_eq!(read_with(&content, &options(Some(heading), None)).unwrap().0, "cigar rebut");
        assert_eq!(read_with(&content, &options(Some("1"), None)).unwrap().0.len(), 17);
    }
    assert_eq!(chosen("cigar\nguess\nrebut\n", "guess"), "cigar guess rebut");

    for two_lists in [r#"{"a": ["cigar"], "b": ["rebut"]}"#, "var a=['cigar'],b=['rebut'];"] {
        assert_mentions(read(two_lists), &["ambiguous", "a, b"]);
        assert_eq!(chosen(two_lists, "b"), "rebut");
    }
}

#[test]
fn no_other_column_or_list_is_taken_for_the_words() {
    assert_eq!(
        read("Word,Day\ncigar,Monday\nrebut,Friday\nsissy,Sunday").unwrap(),
        "cigar rebut sissy"
    );
    assert_mentions(read("Item,Day\ncigar,Monday\nrebut,Friday\nsissy,Sunday"), &["which column"]);
    assert!(read("Word,Solver\ncigar,Alice\nrebu,Brian\nsissy,Carol").is_err());
    assert_eq!(read("cigar,FALSE\nrebut,FALSE\nsissy,FALSE").unwrap(), "cigar rebut sissy");
    let meanings = "word,meaning\ngato,feline\nperro,hound\nsol,light\nagua,water\nlibro,book";
    assert_eq!(read_with(meanings, &options(None, Some(5))).unwrap().0, "libro perro");

    let split = "const answers = 'cigar rebut'.split(' ');\n";
    assert_eq!(read(split).unwrap(), "cigar rebut");
    assert_mentions(
        read(&format!("{split}const state = ['empty', 'wrong'];")),
        &["answers, state"],
    );
}

#[test]
fn a_first_word_with_a_remark_is_not_dropped_as_a_header() {
    for word in ["cigar", "crank", "probe", "dated", "numbs", "fuses", "count"] {
        let content = format!("{word},today\nrebut,2024-01-02\nsissy,2024-01-03");
        assert_mentions(read(&content), &["ambiguous", word]);
        let kept = read_with(&content, &options(Some("1"), None)).unwrap().0;
        assert_eq!(kept, format!("{word} rebut sissy"));
    }
    assert_mentions(read("cigar (repeat)\nrebut\nsissy\nhumph"), &["line 1", "remark"]);
    assert_eq!(read("Valid guesses so far\nrebut\nsissy\nhumph").unwrap(), "humph rebut sissy");
}

#[test]
fn a_row_with_more_cells_than_its_table_is_refused() {
    for (content, line) in [
        ("word,weight\ncigar,0,5\nrebut,0,3\nsissy,1,2\n", "line 2 has 3 cells"),
        ("Eintrag,Gewicht\ncigar,0,5\nrebut,0,3\nsissy,1,2\n", "line 2 has 3 cells"),
        ("word,count\ncigar,1,234\nrebut,999\nsissy,12\n", "line 2 has 3 cells"),
        ("cigar 1 234\nrebut 999\nsissy 12\n", "line 1 has 3 cells"),
        ("cigar,999\nrebut,1,234\nsissy,12,000\n", "line 2 has 3 cells"),
    ] {
        assert_mentions(weights(content), &[line]);
    }
    assert_eq!(weights("word,count,\ncigar,1,\nrebut,2,a remark\n"), Ok(vec![1.0, 2.0]));
    assert_mentions(read("n,word\n1,cigar\nrebut\n3,sissy\n4,blush"), &["line 3", "'rebut'"]);
    assert_mentions(read("word,note\ncigar,\"a\nrebut,b\nsissy,c"), &["line 2", "never closed"]);
}

#[test]
fn with_symbols_the_words_are_still_told_from_what_is_beside_them() {
    let tiling = Tiling { symbols: true, ..Tiling::default() };
    let read = |content| {
        Ok(read_with(content, &ListOptions { tiling: tiling.clone(), ..Default::default() })?.0)
    };
    for (content, words) in [
        ("12953\n10007\n99991\n", "10007 12953 99991"),
        ("const primes = [12953, 10007];", "10007 12953"),
        ("prime,count\n12953,7\n10007,120\n99991,3\n", "10007 12953 99991"),
        ("date,word\n2021-06-19,4*7=28\n2021-06-20,'-1+3=2\n", "-1+3=2 4*7=28"),
        ("al·lè 1000\nporta 2000\ntaula 3000\n", "al·lè porta taula"),
        ("'ejo'\nqapla\n#abcd\n# a comment\n", "#abcd 'ejo' qapla"),
    ] {
        assert_eq!(read(content), Ok::<_, String>(words.into()), "{content}");
    }
    assert_mentions(read("prime\n12953\n10007\n"), &["ambiguous", "'prime'"]);
    assert_mentions(read("2021-06-19,4*7=28\n2021-06-20,9+8=17\n"), &["line 1"]);
}

#[test]
fn a_long_line_and_deep_brackets_are_read_in_one_pass() {
    for separator in [" ", ",", "\t"] {
        assert_eq!(
            read(&["cigar", "rebut"].repeat(100_000).join(separator)).unwrap(),
            "cigar rebut"
        );
    }
    assert_mentions(read(&["[", "]"].map(|mark| mark.repeat(200_000)).concat()), &["list"]);
}

#[test]
fn length_picks_words_out_of_a_dictionary() {
    let dictionary =
        "A\nAA's\nAaron\nabc's\nabandoned\ncigar\nice cream\nsissy (adj)\nincomprehensible\n";
    assert_mentions(read(dictionary), &["line 1"]);
    assert_eq!(read_with(dictionary, &options(None, Some(5))).unwrap().0, "aaron cigar");
}

#[test]
fn weights_are_read_in_any_notation() {
    for content in [
        "cigar 1.5\nrebut 2000",
        "# uses\n{\"cigar\": 1.5, \"rebut\": 2000}",
        "n;word;weight\n1;cigar;1,5\n2;rebut;2.000",
        "1,cigar,1.5\n2,rebut,\"2,000\"",
        "cigar\t150%\nrebut\t2e3",
        r#"{"cigar": 1.5, "rebut": 2000, "longer": 1}"#,
    ] {
        assert_eq!(weights(content), Ok(vec![1.5, 2000.0]), "{content}");
    }
    assert_eq!(weights("cigar 9000000000"), Ok(vec![9e9]));
}

#[test]
fn a_bad_weight_names_its_word() {
    for bad in ["-1", "NaN", "inf", "1e999"] {
        assert_mentions(weights(&format!("rebut,{bad}\ncigar,1\nsissy,2\n")), &["rebut"]);
    }
    assert_mentions(weights("1,cigar\n2,rebut\n3,sissy\n"), &["index"]);
    assert_mentions(weights("cigar 1\ncigar 2\n"), &["cigar", "two weights"]);
    assert_mentions(weights("cigar;1.234\nrebut;5\n"), &["line 1", "ambiguous"]);
    assert_mentions(weights("cigar,4,7\nrebut,9,2\n"), &["which column holds the weights"]);
}

/// Each day with its word, or the words alone if there are no dates.
fn history(content: &str) -> Result<String, String> {
    let options = ListOptions::default();
    let history = Reader::new(&options).unwrap().history(file(content).path());
    let history = history.map_err(|error| error.to_string())?;
    Ok(match history.days() {
        Ok(days) => Vec::from_iter(days.map(|(date, word)| format!("{date} {word}"))).join(" "),
        Err(_) => {
            Vec::from_iter(history.before(crate::lists::Date::MAX).0.iter().map(|w| w.as_str()))
                .join(" ")
        }
    })
}

#[test]
fn a_history_s_dates_are_read_in_any_usual_spelling_and_order() {
    // `D` is the day of the month.
    for [top, each] in [
        ["date,word\n", "2021-06-D,W"],
        ["", "2021-06-D W"],
        ["", "W\t2021/6/D"],
        ["", "202106D,W"],
        ["Datum;Wort\n", "D.06.2021;W"],
        ["", "D.6.21;W"],
        ["", "6/D/2021,W"],
        ["", "D/06/21,W"],
        ["", "21/06/D,W"],
        ["", "D-Jun-21,W"],
        ["", "Jun D, 2021 - W"],
        ["", "Saturday, June D, 2021: W"],
        ["Timestamp,Date,Word\n", "2021-07-D 09:00:00,2021-06-D,W"],
        ["", "2021-06-D,D June 2021,W"],
        ["", "Sat Jun D 2021 #D W"],
        ["", "Dth June 2021: W"],
        ["n,day,answer\n", "D,\"Saturday, June D, 2021\",W"],
        ["", "June D, 2021, W"],
        ["year,month,day,word\n", "2021,6,D,W"],
        ["", "2021-06-DT00:00:00.000Z,W"],
        ["", "6/D/2021 12:00:00 AM,W"],
        [
            "",
            "{\"id\": D, \"solution\": \"W\", \"print_date\": \"2021-06-D\", \"editor\": \"A B\"}",
        ],
    ] {
        let mut rows = [("19", "sissy"), ("20", "cigar"), ("21", "sissy"), ("23", "rebut")]
            .map(|(day, word)| each.replace('D', day).replace('W', word));
        for _ in 0..2 {
            let content = format!("{top}{}", rows.join("\n"));
            let days = "2021-06-19 sissy 2021-06-20 cigar 2021-06-21 sissy 2021-06-23 rebut";
            assert_eq!(history(&content).as_deref(), Ok(days), "{content}");
            rows.reverse();
        }
    }
    for content in [
        "44366,sissy\n44367,cigar",
        "1624086000 sissy\n1624172400 cigar *",
        r#"{"2021-06-20": "cigar", "2021-06-19": "sissy"}"#,
    ] {
        assert_eq!(history(content).unwrap(), "2021-06-19 sissy 2021-06-20 cigar");
    }
}

#[test]
fn a_history_without_dates_is_oldest_first_unless_its_numbers_count_down() {
    for content in
        ["sissy\ncigar\nrebut", "#1 sissy\n#2 cigar\n#3 rebut", "12,rebut\n11,cigar\n10,sissy"]
    {
        assert_eq!(history(content).unwrap(), "sissy cigar rebut", "{content}");
    }
    for slip in ["11", "12", "91"] {
        let content = format!("13,rebut\n12,cigar\n{slip},heath\n10,sissy");
        assert_eq!(history(&content).unwrap(), "sissy heath cigar rebut", "{content}");
    }
}

#[test]
fn a_doubtful_date_is_never_guessed() {
    assert_mentions(
        history("01/01/2024,cigar\n01/02/2024,rebut"),
        &["line 2", "ambiguous", "01/02/2024"],
    );
    assert_mentions(history("13/01/2024,cigar\n01/14/2024,rebut"), &["line 2", "not a date"]);
    assert_mentions(history("2024-02-28,cigar\n2024-02-30,rebut\n2024-03-01,sissy"), &["line 2"]);
    assert_mentions(history("2024-02-28,cigar\n,rebut\n2024-03-01,sissy"), &["line 2"]);
    let late = String::from_iter((1..=30).map(|day| format!("2024-03-{day},rebut\n")));
    assert_mentions(history(&(",cigar\n".repeat(50) + &late)), &["line 1", "not a date"]);
    assert_mentions(history("26/06/23,cigar\n26/08/01,rebut\n26/11/02,sissy"), &["ambiguous"]);
    let two_dates = "Saved,Played,Word\n2024-01-02,2024-01-01,cigar\n2024-01-03,2024-01-02,rebut";
    assert_mentions(history(two_dates), &["ambiguous", "'Saved' or 'Played'"]);
    assert_mentions(history("Jun 19,cigar\nJun 20,rebut"), &["line 1", "not a date"]);
    assert_mentions(history("2024-02-28,cigar\n2024-02-28,rebut"), &["two answers: cigar, rebut"]);
}
