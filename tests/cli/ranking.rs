use calamine::{Data, Reader, Xlsx};
use sha2::{Digest, Sha256};

use super::*;

#[test]
fn the_classic_lists_give_the_known_best_and_worst() {
    let folder = Folder::new();
    let summary = folder.ok("rank-openers");
    assert_has(
        &summary,
        &[
            "12,972 guesses",
            "2,315 answers",
            "Open with salet. Perfect play then takes 3.421 guesses a game",
            "salet 3.508",
            "best   soare 5.886",
            "worst  immix 967.403",
            "report.html",
        ],
    );
    assert!(summary.lines().count() <= 24 && !summary.contains("added"));

    let rows = folder.rows("openers.csv");
    assert_eq!(rows.len(), 12_972);
    let soare = "1,soare,no,5.885960,62.301080,183,127,2.428078,0.660043,1,4,15,186,1,5,3.4";
    assert!(rows[0].starts_with(soare) && rows[0].ends_with(",,,yes,no"), "{}", rows[0]);
    let leaders = |name| Vec::from_iter(folder.rows(name).into_iter().step_by(25));
    assert_eq!(
        leaders("best-openers.csv"),
        [
            "entropy_bits,1,soare,5.885960",
            "expected_remaining,1,roate,60.424622",
            "worst_case,1,arise,168",
            "patterns,1,trace,150",
            "tile_score,1,soare,2.428078",
            "expected_greens,1,saree,0.680346",
            "average_guesses,1,salet,3.421166",
            "hard_average_guesses,1,salet,3.508423",
        ]
    );
    assert_eq!(
        leaders("worst-openers.csv")[..6],
        [
            "entropy_bits,12972,qajaq,1.891836",
            "expected_remaining,12972,immix,967.402592",
            "worst_case,12972,immix,1429",
            "patterns,12972,qajaq,18",
            "tile_score,12972,immix,0.570194",
            "expected_greens,12972,imshi,0.082505",
        ]
    );
}

#[test]
fn ties_share_a_rank_and_put_answers_first() {
    let folder = Folder::new();
    folder.ok("rank-openers --by worst-case --format csv");
    let top = folder.rows("openers.csv").into_iter().take(6).map(|row| row[..7].to_owned());
    let top: Vec<_> = top.collect();
    assert_eq!(top[..5], ["1,arise", "1,raise", "1,aesir", "1,reais", "1,serai"]);
    assert!(top[5].starts_with("6,"));
    assert!(!folder.path("output/report.html").exists());
}

#[test]
fn a_tile_score_leaves_out_the_guess_itself() {
    let ranking = Folder::with("w.txt", "idiom strop donor")
        .json("rank-openers --words w.txt --by tile-score");
    let scores = ranking["openers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {}", row["word"], row["tile_score"]));
    assert_eq!(Vec::from_iter(scores), ["\"donor\" 3.0", "\"idiom\" 2.5", "\"strop\" 2.5"]);

    let alone = Folder::with("w.txt", "idiom");
    alone.ok("rank-openers --words w.txt");
    assert_eq!(
        alone.rows("openers.csv"),
        [
            "1,idiom,yes,0.000000,1.000000,1,1,0.000000,5.000000,1,1,1,1,1,1,1.000000,1,1.000000,1,no,yes"
        ]
    );
}

#[test]
fn weights_make_some_answers_likelier() {
    let folder = Folder::with("w.txt", "fight 2\nlight 1\nmight 1\n");
    folder.ok("rank-openers --words w.txt --weights w.txt");
    let rows = folder.rows("openers.csv");
    assert!(rows[0].starts_with("1,fight,yes,1.000000,1.500000,2,2,8.000000,4.500000"), "{rows:?}");
    assert!(rows[1].starts_with("2,light,yes,0.811278,1.750000,2,2,8.000000,4.250000"), "{rows:?}");
    folder.write("few.txt", "fight 2\nlight 1\n");
    folder.fails("rank-openers --words w.txt --weights few.txt", 1, &["few.txt", "might"]);
}

#[test]
fn equal_weights_change_nothing() {
    let answers = include_str!("../../data/classic/answers.txt");
    let folder = Folder::with("w.txt", answers.replace('\n', " 0.1\n"));
    let [plain, weighted] = ["", "--weights w.txt"].map(|weights| {
        folder.ok(&format!("rank-openers --words w.txt --format csv {weights}"));
        folder.rows("openers.csv")
    });
    assert!(plain == weighted);
}

#[test]
fn results_do_not_depend_on_threads_cpu_or_file_order() {
    let answers: Vec<_> = include_str!("../../data/nyt/answers.txt").lines().collect();
    let run = |words: &[&str], threads: u32, level: &str| {
        let folder = Folder::with("w.txt", words.join("\n"));
        let mut command =
            folder.command(&format!("rank-openers --words w.txt --threads {threads}"));
        assert!(command.env("WORDLAB_SIMD", level).output().unwrap().status.success());
        folder.results()
    };
    let reversed: Vec<_> = answers.iter().rev().copied().collect();
    let first = run(&answers, 1, "baseline");
    assert!(first == run(&reversed, 3, "best") && first == run(&answers, 2, "avx2"));
}

#[test]
fn the_classic_matrix_has_the_known_hash() {
    let folder = Folder::new();
    folder.ok("matrix");
    let file = &folder.results()["matrix.npy"];
    let (header, codes) = file.split_at(file.len() - 12_972 * 2_315);
    assert_has(&String::from_utf8_lossy(header), &["NUMPY", "'|u1'", "(12972, 2315)"]);
    let hash: String = Sha256::digest(codes).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hash, "718b305dae9c30175e2fce137ba91c899455300c7fbd84d16a0c375c3ecfc585");
    assert_eq!(
        folder.read("output/matrix-answers.txt"),
        include_str!("../../data/classic/answers.txt")
    );
}

#[test]
fn codes_of_six_letters_do_not_overflow_a_byte() {
    let folder = Folder::with("w.txt", "marine\nnature\n");
    folder.ok("matrix --words w.txt");
    let file = &folder.results()["matrix.npy"];
    let (header, codes) = file.split_at(10 + usize::from(file[8]));
    assert_has(&String::from_utf8_lossy(header), &["NUMPY", "'<u2'", "(2, 2)", " \n"]);
    assert_eq!(codes[..4], *[728, 582].map(u16::to_le_bytes).as_flattened());
}

#[test]
fn the_workbook_keeps_false_as_text_and_scores_as_numbers() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.ok("rank-openers --words w.txt --format xlsx");
    let mut workbook: Xlsx<_> =
        calamine::open_workbook(folder.path("output/openers.xlsx")).unwrap();
    assert_eq!(workbook.sheet_names(), ["By guesses", "Best", "Worst", "All openers", "About"]);
    let sheet = workbook.worksheet_range("All openers").unwrap();
    let row = sheet.rows().find(|row| row[1] == Data::String("false".into())).unwrap();
    assert_eq!(row[3], Data::Float(2.584963));
}

#[test]
fn a_rerun_shows_what_changed() {
    let folder = Folder::with("data/answers.txt", SIX_WORDS);
    folder.write("data/guesses.txt", "crane\nqajaq\nslate\n");
    assert_has(&folder.ok("rank-openers"), &["data/answers.txt", "6 answers added to the guesses"]);
    assert_has(&folder.ok("rank-openers --by tile-score"), &["No word or rank has changed"]);

    folder.write("data/answers.txt", SIX_WORDS.replace("sissy", "guano"));
    folder.write("past.txt", "cigar\n");
    let summary = folder.ok("rank-openers --exclude past.txt");
    assert_has(
        &summary,
        &[
            "Answers added: guano; removed: sissy, cigar",
            "Guesses added: guano; removed: sissy",
            "top 10 moved",
        ],
    );
    assert_has(
        &folder.read("output/changes.csv"),
        &["\nguano,added,,", "\nsissy,removed,", "\ncigar,moved,"],
    );
    assert_has(&folder.read("output/openers.csv"), &[",cigar,no,"]);
    assert_has(&folder.read("output/report.html"), &["Since the last run"]);
}

#[test]
fn a_switch_of_lists_is_told_as_one() {
    let folder = Folder::with("a.txt", made_up_words(300, 3));
    folder.write("b.txt", made_up_words(500, 3));
    folder.ok("rank-openers --words a.txt");
    let named = folder.ok("rank-openers --words b.txt --format csv");
    assert_has(&named, &["The lists were switched from a.txt to b.txt."]);
    let unnamed = folder.ok("rank-openers --words a.txt --format csv");
    assert_has(&unnamed, &["other lists: the last run had 500 openers, this one 300"]);
}

#[test]
fn where_all_words_tie_none_is_the_worst() {
    let summary = Folder::with("w.txt", "fight light").ok("rank-openers --words w.txt --exact");
    assert_has(&summary, &["as do all 2 openers", "all tie at 1.000"]);
    assert!(!summary.contains("worst  "), "{summary}");
}

#[test]
fn an_old_ranking_that_a_spreadsheet_rewrote_is_noted_and_replaced() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    folder.write("output/openers.csv", "rank;word;entropy_bits\n1;FALSCH;2,5\n");
    let output = folder.run("rank-openers --words w.txt");
    assert_has(&output.stderr, &["cannot compare"]);
    assert_eq!(
        (output.code, folder.rows("openers.csv").len(), folder.rows("changes.csv").len()),
        (Some(0), 6, 0)
    );
}

#[test]
fn the_workbook_has_the_cells_of_the_csv_whatever_the_words_hold() {
    let words = made_up_words(700, 3).replace('a', "<").replace('b', "&").replace('c', "é");
    let folder = Folder::with("w.txt", words);
    folder.ok("rank-openers --words w.txt --symbols --format csv,xlsx");
    let mut workbook: Xlsx<_> =
        calamine::open_workbook(folder.path("output/openers.xlsx")).unwrap();
    let (sheet, csv) =
        (workbook.worksheet_range("All openers").unwrap(), folder.rows("openers.csv"));
    assert_eq!(sheet.height(), 701);
    for (cells, line) in sheet.rows().skip(1).zip(csv) {
        let typed = line.split(',').map(|text| match text.parse() {
            Ok(number) => Data::Float(number),
            Err(_) if text.is_empty() => Data::Empty,
            Err(_) => Data::String(text.into()),
        });
        assert_eq!(cells, Vec::from_iter(typed));
    }
}
