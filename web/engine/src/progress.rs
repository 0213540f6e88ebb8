//! Telling the page how far the work has come. To cancel it, the page ends the worker.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;
use wordlab::Progress;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

/// Sends news of a question that is not answered yet.
pub fn post(news: &Value) {
    post_message(&news.to_string());
}

#[derive(Default)]
pub struct Posted {
    steps: AtomicU64,
    done: AtomicU64,
}

impl Progress for Posted {
    fn start(&self, task: &str, steps: u64) {
        self.steps.store(steps, Relaxed);
        self.done.store(0, Relaxed);
        post(&json!({"task": task}));
    }

    fn advance(&self, steps: u64) {
        let percent = |done: u64| 100 * done / self.steps.load(Relaxed).max(1);
        let before = self.done.fetch_add(steps, Relaxed);
        if percent(before + steps) > percent(before) {
            post(&json!({"percent": percent(before + steps)}));
        }
    }
}
