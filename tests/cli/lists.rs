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
    for command in ["solve", "solve --all", "rank-pairs"] {
        folder.fails(&format!("{command} --words many.txt"), 1, &["200000 answers"]);
    }
}
