use super::*;

fn answers(folder: &Folder, options: &str) -> String {
    folder.ok(&format!("matrix --words w.txt {options}"));
    folder.read("output/matrix-answers.txt").replace('\n', " ")
}

#[test]
fn the_built_in_lists_need_no_files() {
    assert_has(&Folder::new().ok("suggest --lists nyt"), &["14,855 guesses", "2,357 answers"]);
}

#[test]
fn line_ends_and_byte_order_marks_change_nothing() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 3] = [
        "\u{feff}CIGAR \r\nFALSE\r\n\r\n".into(),
        "cigar\rfalse".into(),
        utf_16("\u{feff}cigar\r\nfalse"),
    ];
    for file in files {
        assert_eq!(answers(&Folder::with("w.txt", file), ""), "cigar false ");
    }
}

#[test]
fn another_encoding_must_be_named() {
    let folder = Folder::with("w.txt", b"cigar\ngr\xf6\xdfe\n");
    folder.fails("matrix --words w.txt", 1, &["w.txt", "not UTF-8", "--encoding"]);
    assert_eq!(answers(&folder, "--encoding windows-1252"), "cigar größe ");
}

#[test]
fn an_encoding_never_garbles_a_file_in_utf_8() {
    let folder = Folder::with("old.txt", b"cigar\ngr\xf6\xdfe\n");
    folder.write("new.txt", "kürzt\nrebut\n");
    let run = "matrix --answers old.txt --guesses new.txt --length 5 --encoding";
    folder.fails(&format!("{run} windows-1252"), 1, &["new.txt", "UTF-8", "--encoding answers="]);
    folder.ok(&format!("{run} answers=windows-1252"));
    assert_eq!(folder.read("output/matrix-guesses.txt"), "cigar\ngröße\nkürzt\nrebut\n");
}

#[test]
fn a_workbook_is_to_be_saved_as_csv() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.ok("rank-openers --words w.txt --format xlsx");
    let message = folder.fails("matrix --words output/openers.xlsx", 1, &["save the list as CSV"]);
    assert!(!message.contains("--encoding"));
}

#[test]
fn a_column_that_no_file_has_is_an_error() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.write("some.csv", "entry\ncigar\nrebut\n");
    folder.fails("matrix --words w.txt --column entyr", 1, &["--column", "entyr"]);
    folder.fails("solve --words w.txt --openers w.txt --column entyr", 1, &["entyr"]);
    assert_has(
        &folder.ok("solve --words w.txt --openers some.csv --column entry"),
        &["the 2 guesses"],
    );
}

#[test]
fn words_that_fit_two_games_need_a_choice_of_tiles() {
    let jamo = "\u{1109}\u{1161}\u{1105}\u{1161}\u{11b7}\n\u{1112}\u{1161}\u{1102}\u{1173}\u{11af}";
    for (words, typed) in [(jamo, "사람"), ("किताब\nसरकार\nनेपाल\n", "किताब")]
    {
        let folder = Folder::with("w.txt", words);
        for options in ["", "--length 3", "--length 5"] {
            folder.fails(&format!("matrix --words w.txt {options}"), 1, &["--tiles code-points"]);
        }
        assert_eq!(
            folder.json(&format!("suggest {typed}:ggggg --words w.txt --tiles code-points"))["won"],
            true
        );
    }
    let folder = Folder::with("w.txt", jamo);
    assert_eq!(answers(&folder, "--tiles graphemes"), "사람 하늘 ");
    folder.write("w.txt", "사람\n하늘\n");
    assert_eq!(answers(&folder, ""), "사람 하늘 ");
    folder.write("w.txt", "cafe\u{301}s\npapa\u{301}s\n");
    assert_eq!(answers(&folder, ""), "cafés papás ");
}

#[test]
fn digraphs_fill_one_tile() {
    let folder = Folder::with("w.txt", "chull\nobang\nmlai\nbechi\n");
    folder.fails("matrix --words w.txt", 1, &["--digraphs"]);
    assert_eq!(answers(&folder, "--digraphs ch,ng"), "bechi chull mlai obang ");
    let advice = folder.ok("suggest chull:ybbb --words w.txt --digraphs ch,ng");
    assert_has(&advice, &["(CH) U  L  L ", "fits: bechi"]);
}

#[test]
fn symbols_are_offered_and_then_read() {
    for words in ["al·lè\ncotxe\nporta\n", "-1+3=2\n28/7=4\n4*7=28\n", "10007\n12953\n99991\n"] {
        let folder = Folder::with("w.txt", words);
        folder.fails("matrix --words w.txt", 1, &["line 1", "--symbols"]);
        assert_eq!(answers(&folder, "--symbols"), words.replace('\n', " "));
    }
}

#[test]
fn symbols_stay_text_in_results_and_their_names() {
    let folder = Folder::with("w.txt", "-1+3=2\n28/7=4\n8:2=04\n<b>1+1\n");
    let run = |command: &str| folder.ok(&format!("{command} --words w.txt --symbols"));
    run("rank-openers");
    assert_has(&run("rank-openers"), &["No word or rank has changed"]);
    assert_has(&folder.read("output/openers.csv"), &[",'-1+3=2,"]);
    assert!(!folder.read("output/report.html").contains("<b>"));
    run("solve 28/7=4 --tree");
    run("opener 28/7=4");
    assert_has(&folder.read("output/tree-28%2F7=4.txt"), &["28/7=4 GGGGGG"]);
    assert_has(&folder.read("output/second-guesses-28%2F7=4.csv"), &["GGGGGG"]);
    assert_has(&run("suggest 8:2=04:gggggg"), &["Solved in 1"]);
}

#[test]
fn a_turkish_i_keeps_its_dot_on_a_tile() {
    let folder = Folder::with("w.txt", "İZMİR\nKIRIK\n");
    let advice = folder.ok("suggest izmir:ggggg --words w.txt --same-letters I=ı,İ=i");
    assert_has(&advice, &["[İ][Z][M][İ][R]"]);
}

#[test]
fn an_absurd_file_is_refused_before_it_is_cut_into_cells() {
    for (start, entry) in [("", "a,"), ("[", "0,"), ("[", "{\"a\":1},")] {
        let folder =
            Folder::with("w.txt", format!("{start}{}", entry.repeat(40_000_000 / entry.len())));
        folder.fails("matrix --words w.txt", 1, &["far more entries"]);
    }
}

#[test]
fn words_print_as_spelled_but_match_by_their_letters() {
    let folder = Folder::with("w.txt", "ΛΟΓΟΣ\nσοφια\n");
    assert_eq!(folder.json("suggest λογοσ:bgbby --words w.txt")["answers"][0], "σοφια");
    assert_eq!(answers(&folder, ""), "λογος σοφια ");

    folder.write("w.txt", "cafés\npapás\n");
    assert_eq!(
        folder.json("suggest papas:ggggg --words w.txt --same-letters á=a,é=e")["answers"][0],
        "papás"
    );
}

#[test]
fn a_missing_empty_or_malformed_list_is_one_line_that_names_it() {
    let folder = Folder::with("empty.txt", "");
    folder.write("typo.txt", "cigar\nblsh\nrebut\n");
    folder.write("long.txt", "marine\n");
    for name in ["missing.txt", "empty.txt", "typo.txt", "long.txt"] {
        for command in [
            "rank-openers",
            "matrix",
            "solve",
            "opener crane",
            "rank-pairs",
            "suggest",
            "review crane",
            "simulate",
        ] {
            assert_eq!(
                folder.fails(&format!("{command} --answers {name}"), 1, &[name]).lines().count(),
                1
            );
        }
    }
}

#[test]
fn each_limit_is_named() {
    let folder = Folder::with("many.txt", made_up_words(200_001, 5));
    folder.fails("rank-openers --words many.txt", 1, &["200,000"]);
    folder.write("long.txt", "twelveletter\n");
    folder.fails("rank-openers --words long.txt", 1, &["2 to 11"]);
    std::fs::File::create(folder.path("huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.fails("rank-openers --words huge.txt", 1, &["64 MiB"]);
}

#[test]
fn an_exact_search_that_cannot_fit_is_refused() {
    let folder = Folder::with("many.txt", made_up_words(200_000, 5));
    for command in ["solve", "solve --all", "rank-pairs", "rank-pairs --by guesses", "rank-triples"]
    {
        folder.fails(&format!("{command} --words many.txt"), 1, &["200000 answers"]);
    }
}

#[test]
fn the_built_in_commonness_serves_english_lists_only() {
    let first =
        |words| Folder::with("w.txt", words).json("suggest --words w.txt")["answers"][0].clone();
    assert_eq!(first("abend blume first katze pferd"), "abend");
    assert_eq!(first("abbey bloom first katze horse"), "first");
}

#[test]
fn an_exclusion_does_not_change_which_words_are_familiar() {
    let lists = || wordlab::Lists::built_in(wordlab::BuiltIn::Nyt).unwrap();
    let familiar = |lists: wordlab::Lists| {
        Vec::from_iter((0..lists.guesses().len()).filter(|&guess| lists.is_familiar(guess)))
    };
    let played = Vec::from_iter(include_str!("../../data/nyt/answers.txt").lines().take(1800));
    assert_eq!(familiar(lists().excluding(&played).unwrap()), familiar(lists()));
}

#[test]
fn purple_is_nerdle_s_yellow() {
    let folder = Folder::with("w.txt", "4*7=28\n28/7=4\n9+8=17\n");
    for clue in ["4*7=28:🟪⬛🟪🟪🟪🟪", "4*7=28🟪⬛🟪🟪🟪🟪"] {
        let advice = folder.json(&format!("suggest {clue} --words w.txt --symbols"));
        assert_eq!(advice["answers"][0], "28/7=4");
    }
}

#[test]
fn weights_that_add_up_to_infinity_are_refused() {
    let folder = Folder::with("w.txt", "papá 1e308\npapa 1e308\nmama 1\n");
    let run = "suggest --words w.txt --weights w.txt --same-letters á=a";
    folder.fails(run, 1, &["papa", "finite"]);
}
