//! Formatting keeps a file's meaning, and a second pass changes nothing.

#![no_main]

use serde_json::Value;
use vfsheet::Document;
use vfsheet_fuzz::load;

/// All that was understood, less where it was written.
fn meaning(document: &Document) -> (Value, Vec<&'static str>) {
    let report = document.compile();
    let mut answer = serde_json::to_value(&report.answer).expect("an answer is JSON");
    forget_lines(&mut answer);
    let mut codes: Vec<_> = report.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    codes.sort_unstable();
    (answer, codes)
}

fn forget_lines(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_lines),
        Value::Object(fields) => {
            fields.remove("line");
            fields.values_mut().for_each(forget_lines);
        }
        _ => {}
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let before = load(bytes);
    let Ok(tidy) = before.formatted() else { return };
    let after = load(&tidy);
    assert_eq!(meaning(&before), meaning(&after), "the meaning changed");
    let again = after.formatted().expect("a tidy file can be formatted");
    assert!(again == tidy, "{:?} became {:?}", String::from_utf8_lossy(&tidy), String::from_utf8_lossy(&again));
});
