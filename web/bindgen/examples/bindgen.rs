//! Writes the engine's JavaScript bindings. wasm-bindgen's own command must match the crate's version
//! exactly, and takes minutes to install; this gets its version from the same lock file.
//!
//! It is an example because a second binary would make `cargo install --git` ask which to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").typescript(true).remove_name_section(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
