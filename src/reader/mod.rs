//! From the bytes of a list file to its words and numbers. Each file uses only those before it:
//! options, sheet, text, tokens, literals, shape, top, layout, numbers, dates, list, load, games.

mod dates;
mod games;
mod layout;
mod list;
mod literals;
mod load;
mod numbers;
mod options;
mod shape;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod top;

pub use dates::read_date;
pub use options::ListOptions;
