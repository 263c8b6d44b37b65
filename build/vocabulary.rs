//! Reads grammar/vocabulary.txt, whose first lines describe its format.

use std::collections::BTreeSet;

use crate::terms;

/// The lexer looks a word up by its bytes, as one number.
const LONGEST_WORD: usize = size_of::<u128>() - 1;

/// The forms of this class start with a word that no text has, so the lexer finds them only when it asks for them.
const LIMITS: (&str, &str) = ("Limits", "^");

/// One line: what its forms are read as, and the words of each.
pub struct Entry {
    pub senses: Vec<Sense>,
    pub forms: Vec<Vec<String>>,
    /// The forms that are one word and no more, as written.
    pub lone_words: Vec<String>,
}

pub struct Sense {
    pub term: String,
    /// The name of a `Class` in Rust.
    pub class: String,
    pub number: (u32, u32),
}

pub fn read(text: &str) -> Result<Vec<Entry>, String> {
    let (mut entries, mut class) = (Vec::new(), String::new());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            class = terms::name(heading);
        } else {
            entries.push(entry(line, &class).map_err(|fault| format!("{fault}: {line}"))?);
        }
    }
    check_for_repeats(&entries).map(|()| entries)
}

fn entry(line: &str, class: &str) -> Result<Entry, &'static str> {
    let (terms, forms) = line.split_once(": ").ok_or("this is no comment, class or entry")?;
    if forms.split([',', ' ', '|']).any(|word| word.len() > LONGEST_WORD) {
        return Err("a word is too long");
    }
    if forms.contains(|c: char| c.is_uppercase() || c == '-') {
        return Err("a form must be in lower case, with a space for a hyphen");
    }
    let is_for_limits = class == LIMITS.0;
    let class = if is_for_limits { "Plain" } else { class };
    let marked = |form: &str| if is_for_limits { format!("{} {form}", LIMITS.1) } else { form.to_owned() };
    let forms: Vec<_> = forms.split(", ").map(marked).collect();
    Ok(Entry {
        senses: terms.split(' ').map(|term| sense(term, class)).collect::<Option<_>>().ok_or("a number is misspelt")?,
        forms: forms.iter().flat_map(|form| spelt_out(form)).collect(),
        lone_words: forms.into_iter().filter(|form| !form.contains([' ', '|'])).collect(),
    })
}

/// A term that is written in digits is a number: `2`, `2s`, `1/2`.
fn sense(term: &str, class: &str) -> Option<Sense> {
    let (term, class, number) = match (term.split_once('/'), term.strip_suffix('s')) {
        _ if !term.starts_with(|c: char| c.is_ascii_digit()) => (term, class, (0, 0)),
        (Some((over, under)), _) => ("%", "Operation", (over.parse().ok()?, under.parse().ok()?)),
        (None, Some(face)) => ("#s", "Number", (face.parse().ok()?, 1)),
        (None, None) => ("#", "Number", (term.parse().ok()?, 1)),
    };
    Some(Sense { term: term.to_owned(), class: class.to_owned(), number })
}

/// "a|b c" as "a c" and "b c".
fn spelt_out(form: &str) -> Vec<Vec<String>> {
    form.split(' ').fold(vec![Vec::new()], |starts, choices| {
        let longer =
            |word: &str| starts.iter().map(|start| [&start[..], &[word.to_owned()]].concat()).collect::<Vec<_>>();
        choices.split('|').flat_map(longer).collect()
    })
}

fn check_for_repeats(entries: &[Entry]) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    let repeats = entries.iter().flat_map(|entry| &entry.forms).filter(|form| !seen.insert(*form));
    let faults: Vec<_> = repeats.map(|form| format!("\"{}\" is listed twice", form.join(" "))).collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}
