//! Results as tables, and tables as CSV, JSON, a workbook and a web page.

mod comparison;
mod criterion;
pub mod csv;
pub mod json;
mod names;
#[cfg(feature = "binary-formats")]
pub mod npy;
mod openers;
pub mod page;
mod previous;
mod rounding;
pub mod strategy;
mod summary;
mod table;
#[cfg(feature = "binary-formats")]
pub mod workbook;

pub use comparison::Comparison;
pub use criterion::Criterion;
pub use names::in_file_name;
pub use openers::Openers;
pub use previous::Previous;
pub use summary::{Highlight, Highlights, Recommendation};
pub use table::{Cell, Table, TableOf};
