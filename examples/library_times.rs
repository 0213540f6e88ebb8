//! Times the library's main calls for the benchmark, and prints the rows of a Markdown table.
//!
//! usage: `library_times [GUESSES ANSWERS]`

use std::time::Instant;

use wordlab::matrix::Matrix;
use wordlab::play::{SimulationOptions, Strategy};
use wordlab::ranking::rank_openers;
use wordlab::reader::ListOptions;
use wordlab::{Clue, Game, Lab, Lists, Position, Rules, Solver};

fn timed<T>(name: &str, call: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = call();
    println!("| {name} | {:.1} ms |", start.elapsed().as_secs_f64() * 1e3);
    result
}

fn main() -> anyhow::Result<()> {
    let mut files = std::env::args_os().skip(1).map(Into::into);
    let options =
        ListOptions { guesses: files.next(), answers: files.next(), ..ListOptions::default() };
    let lists = timed("`Lists::load`", || Lists::load(&options))?;
    timed("`Matrix::build`", || Matrix::new(&lists).build::<u8>())?;
    timed("`rank_openers`", || rank_openers(&lists, &()));

    let (start, crane) = (Position::new(&lists, Rules::default(), &[]), lists.word("crane")?);
    let solve = || -> wordlab::Result<u64> {
        let solver = Solver::new(&lists, Solver::DEFAULT_MEMORY)?;
        solver.total(&start, &crane, &())?;
        Ok(solver.positions_searched())
    };
    timed("`Solver::total`, crane", solve)?;
    let positions = rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(solve)?;
    println!("| Positions that it searches on one thread | {positions} |");

    let game =
        Game::new(&lists, Rules::default(), &[Clue { guess: crane, pattern: "bbbbb".parse()? }])?;
    let lab = Lab::new(lists.clone());
    timed("`Lab::advise`, crane:bbbbb", || lab.advise(&game, 5, &()))?;
    timed("`Lab::simulate`, entropy", || {
        lab.simulate(Strategy::Entropy, &SimulationOptions::default(), &())
    })?;
    Ok(())
}
