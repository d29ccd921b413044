//! The commands, for JavaScript. The package's public face is written in TypeScript.
#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::wasm_bindgen;

/// Takes a call as JSON, and gives its reply as JSON.
#[wasm_bindgen]
pub fn call(text: &str) -> String {
    gridpuzzle::commands::call(text)
}
