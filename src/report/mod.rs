//! Results as tables, and tables as files and text.

pub mod checkpoint;
pub mod csv;
pub mod folder;
pub mod npy;
pub mod openers;
pub mod page;
pub mod previous;
pub mod strategy;
pub mod table;
pub mod text;
pub mod workbook;
