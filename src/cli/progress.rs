//! The progress bar, which appears only for work that is long enough to wait for.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use wordlab::Progress;

const SHOW_AFTER: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(200);
/// A task's pace means little before this.
const JUDGE_AFTER: Duration = Duration::from_secs(10);
const LONG: Duration = Duration::from_secs(60 * 60);
/// The slowest single steps of the jobs that end within minutes take about half this.
const STUCK_AFTER: Duration = Duration::from_secs(60);
/// A log gets a line this often in place of the bar, and sooner if there is a new best.
const LOG_EVERY: Duration = Duration::from_secs(30);

pub struct Bar(ProgressBar);

impl Bar {
    pub fn show_during<T>(advice: Option<&str>, work: impl FnOnce(&dyn Progress) -> T) -> T {
        let bar = Self(ProgressBar::hidden());
        let (working, done) = channel::<()>();
        std::thread::scope(|scope| {
            let bar = &bar;
            // If memory is too short for a thread, the work goes on without a bar.
            _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                bar.watch(advice, |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout))
            });
            let result = work(bar);
            drop(working);
            result
        })
    }

    fn watch(&self, mut advice: Option<&str>, still_working_after: impl Fn(Duration) -> bool) {
        if !still_working_after(SHOW_AFTER) {
            return;
        }
        let bar = &self.0;
        let style = ProgressStyle::with_template(
            "{spinner} {prefix} {bar:20} {percent}% {elapsed} {wide_msg}",
        );
        bar.set_style(style.expect("the template is valid"));
        bar.set_draw_target(ProgressDrawTarget::stderr());
        let say = |line: String| drop(bar.suspend(|| writeln!(io::stderr(), "{line}")));

        let (mut logged, mut best) = (Instant::now(), String::new());
        let mut last_step = (0, Instant::now());
        while still_working_after(TICK) {
            bar.tick();
            let (done, steps) = (bar.position(), bar.length().unwrap_or(0));
            let projected = bar.elapsed().mul_f64(steps as f64 / done.max(1) as f64);
            if done != last_step.0 {
                last_step = (done, Instant::now());
            }
            // One step that never seems to end says more than the pace of those before it.
            let is_stuck = last_step.1.elapsed() > STUCK_AFTER;
            let is_slow = bar.elapsed() > JUDGE_AFTER && done > 0 && projected > LONG;
            if let Some(advice) = advice.take_if(|_| is_slow || is_stuck) {
                let time = if is_stuck {
                    "hours".into()
                } else {
                    format!("about {}", HumanDuration(projected))
                };
                say(format!("note: at this pace the job may take {time}; {advice}"));
            }
            let has_news =
                bar.message() != best && (best.is_empty() || logged.elapsed() > LOG_EVERY / 6);
            if (has_news || logged.elapsed() > LOG_EVERY) && !io::stderr().is_terminal() {
                (logged, best) = (Instant::now(), bar.message());
                say(format!("{}: {}% {}", bar.prefix(), 100 * done / steps.max(1), bar.message()));
            }
        }
        bar.finish_and_clear();
    }
}

impl Progress for Bar {
    fn start(&self, task: &str, steps: u64) {
        self.0.reset();
        self.0.set_length(steps);
        self.0.set_prefix(task.to_owned());
    }

    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    fn spend(&self, work: u64) -> Result<(), wordlab::budget::Stopped> {
        super::interrupt::BUDGET.spend(work)
    }

    fn best_so_far(&self, description: &str) {
        self.0.set_message(format!("best so far: {description}"));
    }
}
