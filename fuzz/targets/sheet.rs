//! Any bytes can be checked, compiled, shown, printed, priced and fixed.

#![no_main]

use std::hint::black_box;

use vfsheet_fuzz::{assert_plain, inspect, load};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (document, width) = (load(bytes), 20 + bytes.len() % 120);
    inspect(&document.check(), width);
    assert_plain(&document.show(width));
    black_box(document.to_html());
    for mut report in [document.compile(), document.army()] {
        // These repeat the check's diagnostics, which have been drawn.
        if report.answer.is_some() {
            report.diagnostics.clear();
        }
        inspect(&report, width);
    }
    if let Some(fixed) = document.fixed() {
        black_box(load(&fixed));
    }
});
