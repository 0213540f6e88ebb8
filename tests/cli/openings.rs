use super::*;

#[test]
fn fixed_sequences_get_their_known_scores() {
    for (words, scores) in [
        ("soare clint", "9.632906 4.36933 25"),
        ("carse doilt", "9.566036 4.295896 17"),
        ("riant coles", "9.530452 4.47473 16"),
        ("ginch robed spalt", "10.832909 1.417279 7"),
    ] {
        let result = Folder::new().json(&format!("opener {words}"));
        let last = result["steps"].as_array().unwrap().last().unwrap();
        assert_eq!(
            format!(
                "{} {} {}",
                last["entropy_bits"], last["expected_remaining"], last["worst_case"]
            ),
            scores
        );
    }
}

#[test]
fn openings_cost_their_published_totals() {
    let folder = Folder::new();
    for (words, total) in [
        ("parse clint", 8325),
        ("adieu,story", 8902),
        ("dance morph blist", 9618),
        ("ginch robed spalt", 9635),
    ] {
        let card = folder.json(&format!("opener {words}"));
        assert_eq!(card["total_guesses"], total);
        let extra = 365.0 * f64::from(total - 7920) / 2315.0;
        assert!((card["extra_guesses_a_year"].as_f64().unwrap() - extra).abs() < 1e-5);
    }
    assert_has(&folder.ok("opener parse clint"), &["3.596", "8325", "free play from salet"]);
}

#[test]
fn a_simulation_plays_an_opening_however_it_is_typed() {
    let folder = Folder::new();
    for opening in ["parse,clint", "parse clint", "parse --opener clint"] {
        let run =
            &folder.json(&format!("simulate --opener {opening} --strategy optimal,entropy"))[0];
        assert_eq!((&run["total_guesses"], &run["opening"][1]), (&8325.into(), &"clint".into()));
        for row in folder.rows("games.csv") {
            assert!(row.contains(",parse clint ") || row.ends_with(",parse,1,parse"), "{row}");
        }
    }
    folder.fails("simulate --opener parse,clin", 2, &["clin", "4 letters"]);
}

#[test]
fn hard_mode_leaves_an_opening_where_it_must() {
    let folder = Folder::with("w.txt", "fight light might cigar rebut sissy blush");
    let options = "cigar sissy --hard --words w.txt";
    let runs = folder.json(&format!("simulate --strategy optimal,entropy --opener {options}"));
    assert_eq!(
        runs[0]["total_guesses"],
        folder.json(&format!("opener {options}"))["total_guesses"]
    );
    let kept =
        Vec::from_iter(folder.rows("games.csv").into_iter().filter(|r| r.contains(" sissy")));
    let games = ["sissy,2,cigar sissy", "blush,3,cigar sissy blush"];
    assert_eq!(kept.len(), 4);
    assert!(kept.iter().all(|row| games.iter().any(|game| row.ends_with(game))), "{kept:?}");
}

#[test]
fn the_best_pairs_are_the_published_ones() {
    let folder = Folder::new();
    folder.ok("rank-pairs");
    assert_eq!(
        folder.rows("pairs.csv")[0],
        "1,soare,clint,9.632906,4.369330,25,1104,8351,3.607343"
    );
    assert_eq!(folder.rows("pairs.csv").len(), 100);
    folder.ok("rank-pairs --by worst-case --top 1");
    assert_has(&folder.read("output/pairs.csv"), &["\n1,riant,coles,9.530452,4.474730,16,"]);
    folder.ok("rank-pairs --by expected-remaining --with carse --top 1");
    let total = &folder.json("opener carse doilt")["total_guesses"];
    assert_has(
        &folder.rows("pairs.csv")[0],
        &[&format!("1,carse,doilt,9.566036,4.295896,17,1048,{total},")],
    );
}

#[test]
fn a_file_limits_the_words_paired() {
    let folder = Folder::with("some.txt", "adieu clint soare");
    assert_eq!(folder.json("rank-pairs --openers some.txt").as_array().unwrap().len(), 3);
    folder.write("some.txt", "adieu zzzzz");
    folder.fails("rank-pairs --openers some.txt", 1, &["some.txt", "zzzzz"]);
}

#[test]
fn a_game_that_is_already_won_cannot_break_hard_mode() {
    let folder = Folder::with("w.txt", "fight light might");
    assert_eq!(folder.json("opener fight light --hard --words w.txt")["legal_in_hard_mode"], 1.0);
}

/// The words of the best published pairs and triples, and every fortieth guess.
fn some_openers() -> Folder {
    let best =
        "parse clint crane spilt crine spalt slant price robed ginch chimp plast compt sarge blind";
    let others = include_str!("../../data/classic/guesses.txt").lines().step_by(40);
    Folder::with("some.txt", Vec::from_iter(best.split(' ').chain(others)).join("\n"))
}

#[test]
fn pairs_by_guesses_have_selby_s_totals_in_their_better_order() {
    let folder = some_openers();
    folder.write("gone.txt", "agora pupal lynch fibre slave wench");
    folder.ok("rank-pairs --by guesses --top 4 --openers some.txt --exclude gone.txt");
    let pairs = folder.rows("pairs.csv");
    let pairs = pairs.iter().map(|row| Vec::from_iter(row.split(',')));
    let pairs = Vec::from_iter(pairs.map(|row| format!("{} {} {}", row[1], row[2], row[7])));
    assert_eq!(pairs[..2], ["parse clint 8302", "crane spilt 8313"]);
    assert!(pairs[2].ends_with("8316") && pairs[3].ends_with("8321"), "{pairs:?}");
    let best = &folder.json("rank-pairs --by guesses --with clint --openers some.txt")[0];
    assert_eq!((&best["second"], &best["total_guesses"]), (&"parse".into(), &8326.into()));
}

#[test]
fn the_best_triple_is_the_published_one() {
    let folder = some_openers();
    assert_has(&folder.ok("rank-triples --openers some.txt --top 2"), &["The best of all"]);
    assert_eq!(
        Vec::from_iter(folder.read("output/triples.csv").lines().take(2)),
        [
            "rank,first,second,third,entropy_bits,expected_remaining,worst_case,patterns,total_guesses,average_guesses",
            "1,spalt,robed,ginch,10.832909,1.417279,7,1959,9635,4.161987"
        ]
    );
    let best = &folder.json("rank-triples --with ginch --top 1")[0];
    assert_eq!(["first", "second", "third"].map(|key| &best[key]), ["ginch", "spalt", "robed"]);
}

#[test]
fn a_ranking_that_is_not_proven_says_so_everywhere() {
    let folder = some_openers();
    for (command, file) in
        [("rank-triples", "triples.csv"), ("rank-pairs --by guesses", "pairs.csv")]
    {
        let shown = folder.ok(&format!("{command} --best-found --top 3 --openers some.txt"));
        assert_has(&shown, &["best found", "no proof"]);
        assert!(folder.rows(file).iter().all(|row| row.ends_with(",best-found")));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_best_triples_found() {
    let folder = Folder::new();
    let output = folder.interrupt("rank-triples --json --threads 1 --top 3");
    let best = &serde_json::from_str::<Value>(&output.stdout).unwrap()[0];
    assert_eq!((output.code, &best["method"]), (Some(130), &"best-found".into()));
    assert!(best["total_guesses"].is_u64() && !folder.rows("partial-triples.csv").is_empty());
    assert!(!folder.path("output/triples.csv").exists());
}

#[test]
fn too_few_words_or_guesses_are_explained() {
    let folder = Folder::with("two.txt", "fight light");
    folder.fails("rank-triples --words two.txt", 1, &["3 different words"]);
    folder.write("w.txt", "fight light might night right sight tight");
    folder.fails("rank-pairs --by guesses --words w.txt --max-guesses 4", 1, &["within 4 guesses"]);
    let output = folder.run("rank-triples --words w.txt --max-guesses 4");
    assert_has(&output.stderr, &["the total is empty", "within 4 guesses"]);
    assert!(folder.rows("triples.csv")[0].ends_with(",,"));
}
