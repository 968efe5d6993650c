#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| puzzle_ls::internals::exercise(text, false));
