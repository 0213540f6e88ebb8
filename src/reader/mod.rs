//! From the bytes of a list file to its words and numbers. Each file uses only those before it:
//! `options`, `sheet`, `json` and `source_code`, `shape`, `top`, `layout`, `numbers`, `list`, `load`.

mod json;
mod layout;
mod list;
mod load;
mod numbers;
mod options;
mod shape;
mod sheet;
mod source_code;
#[cfg(test)]
mod tests;
mod top;

pub use options::ListOptions;
