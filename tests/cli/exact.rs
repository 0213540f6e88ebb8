//! Solved tables: making them, finding them, and the built-in ones.

use calamine::{Data, Reader, Xlsx};
use wordlab::solver::Scope;
use wordlab::{BuiltIn, Effort, Lab, Lists, Mode, Position, Rules};

use super::*;

/// flame tells the four answers apart, and fight leaves three, which cost 1 + 2 + 3 in hard mode.
fn with_a_family() -> Folder {
    let folder = Folder::with("data/answers.txt", "fight light might night");
    folder.write("data/guesses.txt", "flame qajaq");
    folder
}

/// Every so many of the classic answers, as both lists.
fn with_every(step: usize) -> Folder {
    let words = include_str!("../../data/classic/answers.txt").lines().step_by(step);
    Folder::with("w.txt", Vec::from_iter(words).join("\n"))
}

/// Each row of `openers.csv` as its word and the six columns that follow the measures' ranks.
fn exact_columns(folder: &Folder) -> Vec<String> {
    let shorten = |row: &String| {
        let cells = Vec::from_iter(row.split(','));
        format!("{} {}", cells[1], cells[15..].join(","))
    };
    folder.rows("openers.csv").iter().map(shorten).collect()
}

fn with_table(text: &str) -> Lab {
    let lists = Lists::from_words(&["flame", "qajaq"], &["fight", "light", "might", "night"]);
    Lab::new(lists.unwrap()).with_tables([text])
}

fn start(lists: &Lists, mode: Mode) -> Position<'_> {
    Position::new(lists, Rules { mode, ..Rules::default() }, &[])
}

#[test]
fn a_sample_of_each_built_in_table_is_what_a_search_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    for built_in in BuiltIn::ALL {
        let lab = Lab::new(Lists::built_in(built_in).unwrap());
        let costs = lab.costs(Effort::Quick, &[], &()).unwrap();
        for (mode, costs) in [Mode::Normal, Mode::Hard].into_iter().zip(costs) {
            let is_partial = (built_in, mode) == (BuiltIn::Today, Mode::Hard);
            let scope = if is_partial { Scope::Best(100) } else { Scope::Each };
            let (start, name) = (start(&lab, mode), format!("{}-{}", built_in.name(), mode.name()));
            let is_whole = lab.table(&start).unwrap().reaches(&lab.openers(), scope);
            assert!(is_whole, "{name} is missing or stale; run scripts/make_tables.py");

            let best = lab.best(&start, 100, Effort::Prompt, &()).unwrap().choices;
            let place = |row: usize| lab.find(&best[row].word).unwrap();
            let mut sample = vec![place(0), place(random.usize(..best.len()))];
            sample.extend((0..3).map(|_| random.usize(..lab.guesses().len())));
            for guess in sample {
                // A job searches, and finds it wrong if the table then says otherwise. Where the table has only a
                // bound, the last of its best is the one to beat.
                let job = match costs.can_lose(guess) {
                    Some(_) => lab.job(&start, vec![guess], Scope::Each),
                    None => lab.job(&start, vec![place(best.len() - 1), guess], Scope::Best(1)),
                };
                let job = job.unwrap();
                job.prove(None, &()).unwrap();
                let found = &job.solution(0, &()).unwrap().openers[0];
                let stored =
                    lab.cost(&start, std::slice::from_ref(&found.word), Effort::Prompt, &());
                assert_eq!(found.figure, stored.unwrap(), "{name}: {}", lab[guess]);
                assert!(
                    job.table()
                        .read(&lab.table(&start).unwrap().finished_text(scope, &[]))
                        .unwrap()
                );
            }
        }
    }
}

#[test]
fn built_in_tables_follow_the_words_and_not_their_source() {
    let answers = include_str!("../../data/classic/answers.txt");
    let folder = Folder::with("data/answers.txt", answers.to_uppercase());
    assert_has(&folder.ok("rank-openers --format csv"), &["Open with salet"]);
    assert_has(&folder.ok("rank-openers --format csv --quick --afresh"), &["an estimate"]);
    folder.write("data/answers.txt", answers.replace("cigar", "guano"));
    let summary = folder.ok("rank-openers --format csv --quick");
    assert_has(&summary, &["an estimate", "--exact 100", "minutes"]);
}

#[test]
fn exact_fills_the_columns_and_later_runs_find_them_until_the_lists_change() {
    let folder = with_a_family();
    assert_has(&folder.ok("rank-openers --quick"), &["It takes about 2.00", "solved exactly: 0"]);
    assert_eq!(exact_columns(&folder)[0], "flame ,,,,,no");
    folder.fails("rank-openers --quick --by hard-guesses", 1, &["leave out --quick"]);

    let solved = folder.run("rank-openers --exact --format csv");
    assert_has(&solved.stdout, &["Open with flame", "2.000 guesses a game"]);
    assert_has(&solved.stderr, &["earlier ranking: openers.xlsx, report.html"]);
    let expected = exact_columns(&folder);
    assert_eq!(
        expected[..2],
        ["flame 2.000000,1,2.000000,1,no,no", "fight 2.500000,2,2.500000,2,no,yes"]
    );
    assert_eq!(expected[5], "qajaq 3.000000,6,3.000000,6,no,no");
    assert_has(
        &folder.read("output/worst-openers.csv"),
        &["\nhard_average_guesses,6,qajaq,3.000000"],
    );

    let later = folder.json("rank-openers");
    assert_eq!(exact_columns(&folder), expected);
    assert_eq!(later["recommendation"]["proven"], true);
    assert_eq!(later["highlights"][4]["extra_guesses_a_year"], 365.0);
    let mut workbook: Xlsx<_> =
        calamine::open_workbook(folder.path("output/openers.xlsx")).unwrap();
    assert_eq!(workbook.worksheet_range("All openers").unwrap()[(1, 15)], Data::Float(2.0));

    folder.write("data/answers.txt", "fight light might night sight");
    assert_has(&folder.ok("rank-openers --quick"), &["solved exactly: 0"]);
    assert_has(
        &folder.read("output/changes.csv"),
        &["qajaq,moved,6,7,no,no,3.000000,,3.000000,\n"],
    );
}

#[test]
fn changes_carry_the_exact_figures() {
    let folder = with_a_family();
    folder.ok("rank-openers --exact --by guesses");
    folder.write("data/answers.txt", "fight light might night sight");
    let summary = folder.ok("rank-openers --exact --by guesses");
    assert_has(&summary, &["still flame, which now takes 2.200"]);
    assert_has(
        &folder.read("output/changes.csv"),
        &["\nflame,moved,1,1,no,no,2.000000,2.200000,2.000000,2.200000"],
    );
}

#[test]
fn an_opener_that_can_lose_has_no_average_and_comes_last() {
    let folder = Folder::with("data/answers.txt", "fight light might night right sight tight");
    folder.write("data/guesses.txt", "forms");
    assert_has(
        &folder.ok("rank-openers --exact --by hard-guesses"),
        &["In hard mode, 7 of the 8 openers can lose"],
    );
    let rows = exact_columns(&folder);
    assert!(
        rows[0].starts_with("forms ") && rows[1..].iter().all(|row| row.ends_with(",,,yes,yes")),
        "{rows:?}"
    );
    assert!(folder.rows("openers.csv")[1].starts_with(','));
}

#[test]
fn the_best_few_are_those_of_the_whole_table_whatever_the_threads() {
    let [one, three, whole] =
        ["--exact 5 --threads 1", "--exact 5 --threads 3", "--exact"].map(|options| {
            let folder = with_every(5);
            folder.ok(&format!(
                "rank-openers --words w.txt --by guesses --format csv,table {options}"
            ));
            folder
        });
    assert!(one.results() == three.results());
    let normal = |folder: &Folder| {
        let rows = exact_columns(folder).into_iter();
        Vec::from_iter(
            rows.map(|row| Vec::from_iter(row.split(',').take(2)).join(","))
                .filter(|row| !row.ends_with(',')),
        )
    };
    let few = normal(&one);
    assert!(few.len() >= 5 && normal(&whole).starts_with(&few), "{few:?}");

    assert_has(&one.run("rank-openers --words w.txt --exact --format table").stderr, &["resuming"]);
    assert_eq!(one.read("output/solved-hard.txt"), whole.read("output/solved-hard.txt"));
}

#[test]
fn the_progress_files_of_solve_are_taken_up() {
    let folder = with_a_family();
    folder.ok("solve --all");
    assert_has(&folder.ok("rank-openers --quick"), &["Open with flame", "solved in hard mode: 0"]);
    let notes = folder.run("rank-openers --exact").stderr;
    assert!(notes.contains("hard mode") && !notes.contains("normal mode"), "{notes}");
}

#[test]
fn a_finished_table_in_the_output_folder_is_found_like_a_progress_file() {
    let folder = with_a_family();
    folder.ok("rank-openers --exact --format table");
    let progress = folder.results().into_keys().filter(|name| name.ends_with(".progress"));
    progress.for_each(|name| std::fs::remove_file(folder.path(&format!("output/{name}"))).unwrap());
    assert_has(&folder.run("solve --all --hard").stderr, &["resuming with 6 openers"]);
}

#[test]
fn familiar_and_openers_narrow_the_ranking_and_the_search() {
    let folder = with_a_family();
    folder.ok("rank-openers --familiar --exact");
    assert_eq!(folder.rows("openers.csv").len(), 4);
    assert_has(
        &folder.ok("rank-openers --quick"),
        &["solved exactly: 4", "(some openers only) to"],
    );
    assert_eq!(exact_columns(&folder)[..2], ["flame ,,,,,no", "fight 2.500000,,2.500000,,no,yes"]);

    folder.write("mine.txt", "qajaq night");
    folder.ok("rank-openers --openers mine.txt --exact --by guesses");
    assert_eq!(
        exact_columns(&folder),
        ["night 2.500000,1,2.500000,1,no,yes", "qajaq 3.000000,2,3.000000,2,no,no"]
    );
    assert!(folder.rows("openers.csv")[0].contains(",1,1,1,1,1,1,2.5"));
    folder.write("mine.txt", "qajaq");
    folder.fails("rank-openers --openers mine.txt --familiar", 1, &["--familiar leaves none"]);
    assert!(!folder.ok("rank-pairs --familiar").contains("qajaq"));
}

#[test]
fn everyday_words_are_familiar() {
    let lists = Lists::built_in(BuiltIn::Classic).unwrap();
    let is_familiar = |word| lists.is_familiar(lists.find(&lists.word(word).unwrap()).unwrap());
    assert_eq!(["tears", "rates", "parer"].map(is_familiar), [true; 3]);
    assert_eq!(["salet", "soare", "kilps", "tares"].map(is_familiar), [false; 4]);
}

#[test]
fn a_finished_table_of_version_3_is_read_unless_it_is_damaged() {
    const TABLE: &str = "wordlab-solve 3 8ff090580784a1246ce8de5506fecc2961e1253ae182426ca3630a8d0dbe2703 6 4 5fe1cc35\n\
        flame 8\n* >=9\n";
    let best = |text: &str, mode| {
        let lab = with_table(text);
        let table = lab.table(&start(&lab, mode)).unwrap();
        table
            .reaches(&lab.openers(), Scope::Best(1))
            .then(|| table.finished_text(Scope::Best(1), &[]))
    };
    assert_eq!(best(TABLE, Mode::Normal).unwrap(), TABLE);
    assert_eq!(best(TABLE, Mode::Hard), None);
    assert_eq!(best(&TABLE.replace("flame 8", "flame 7"), Mode::Normal), None);
}

#[test]
fn a_finished_table_of_every_opener_has_totals_alone() {
    const TABLE: &str = "wordlab-solve 3 8ff090580784a1246ce8de5506fecc2961e1253ae182426ca3630a8d0dbe2703 6 4 aa78835e\n\
        10\n8\n10\n10\n10\n12\n";
    let lab = with_table(TABLE);
    let table = lab.table(&start(&lab, Mode::Normal)).unwrap();
    let [costs, _] = lab.costs(Effort::Quick, &[], &()).unwrap();
    let average = |word| costs.exact_average(lab.find(&lab.word(word).unwrap()).unwrap());
    assert_eq!(["fight", "flame", "qajaq"].map(average), [Some(2.5), Some(2.0), Some(3.0)]);
    assert_eq!(table.finished_text(Scope::Each, &[]), TABLE);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_progress_and_writes_no_ranking() {
    use std::process::Stdio;

    let folder = with_every(1);
    let mut command = folder.command("rank-openers --words w.txt --exact --threads 1");
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let files = || std::fs::read_dir(folder.path("output")).into_iter().flatten().flatten();
    let has_a_total = |file: std::fs::DirEntry| file.metadata().is_ok_and(|file| file.len() > 90);
    while !files().any(has_a_total) && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
    let output = run.wait_with_output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), &["the same command resumes"]);
    assert_eq!((output.status.code(), files().count()), (Some(130), 1));
    folder.ok("rank-openers --words w.txt --format csv --quick");
    assert_has(&folder.read("output/openers-by-guesses.csv"), &[",exact,", ",estimate,"]);
}
