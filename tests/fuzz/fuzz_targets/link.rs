#![no_main]

use base::Budget;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few changes to a compressed payload would get as far as its parser.
    let packed = lz_str::compress_to_base64(text);
    let links = ["fpuz", "scl", "sudokumaker.app/?puzzle="].map(|it| format!("{it}{packed}"));
    for link in links.into_iter().chain([text.into(), format!("scf{text}")]) {
        let import = |budget: &Budget| sudoku::link::import(&link, budget);
        if let Ok(imported) = Budget::unlimited().within(100_000, import) {
            assert!(!imported.text().is_empty());
        }
    }
});
