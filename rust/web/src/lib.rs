//! The engine for the page. A worker writes a request as JSON into `room`, calls `ask`, and reads the
//! answer from `room` again. web/src/protocol.js has the requests and their answers.
#![allow(unsafe_code)]

mod answers;
mod game;
mod json;
mod rules;
mod wire;
mod worker;

use std::cell::RefCell;

use serde_json::{Value, json};
use worker::Worker;

thread_local! {
    static ROOM: RefCell<Vec<u8>> = RefCell::default();
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// Where a text of so many bytes goes, or where the last answer is.
#[unsafe(no_mangle)]
pub extern "C" fn room(bytes: usize) -> *mut u8 {
    ROOM.with_borrow_mut(|room| {
        room.resize(bytes, 0);
        room.as_mut_ptr()
    })
}

/// Returns the length of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn ask() -> usize {
    ROOM.with_borrow_mut(|room| {
        let request: Value = serde_json::from_slice(room).unwrap_or_default();
        let answer = WORKER.with_borrow_mut(|worker| worker.answer(&request));
        *room =
            answer.unwrap_or_else(|error| json!({ "error": error.to_string() })).to_string().into();
        room.len()
    })
}
