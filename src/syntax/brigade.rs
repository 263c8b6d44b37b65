//! The lines of an army list.

use super::ast::{Brigade, Commander, Entry, Figure, Opening, Post, Total};
use super::grammar::{self, Rule};
use super::reference::Order;
use super::table::cell;
use super::{heading, marker};
use crate::bounds;
use crate::diagnostic::{Code, Problem};
use crate::source::{Slice, text};

const LONGEST_HEADING: usize = 160;
const BRIGADES: [&str; 5] = ["brigade", "bde", "brig", "brigada", "brygada"];
const DIVISIONS: [&str; 4] = ["division", "div", "corps", "dywizja"];

/// Whether a word is "Brigade", "Division" or the like.
pub fn is_formation(word: &str) -> bool {
    let key = text::key(word.trim_end_matches([',', ':']));
    BRIGADES.contains(&&*key) || DIVISIONS.contains(&&*key)
}

/// What follows `keyword:`. A number may stand before the colon, as in "Brigade 2:".
fn after_keyword<'a>(line: Slice<'a>, keyword: &str) -> Option<Slice<'a>> {
    let (name, rest) = line.split_once(b':').filter(|(name, _)| name.text.len() < 30)?;
    let key = text::key(name.text);
    let is_numbered = key.ends_with(|c: char| c.is_ascii_digit());
    let rest = if rest.is_empty() && is_numbered { name } else { rest };
    (key.trim_end_matches(|c: char| c.is_ascii_digit()) == keyword).then(|| after_cell_mark(rest))
}

/// A value without the comma or semicolon before it. A spreadsheet puts the value in the next cell.
fn after_cell_mark(value: Slice<'_>) -> Slice<'_> {
    value.part(value.text.trim_start_matches([',', ';'])).trim()
}

/// The brigade that a line such as `BRIGADE: First` opens.
pub fn open(line: Slice<'_>) -> Option<Brigade<'_>> {
    let name = after_keyword(line, "brigade")
        .filter(|_| !heading::starts_in_lower_case(line.text) || !line.text.ends_with('.'))?;
    Some(Brigade::new(line, name, Opening::Keyword))
}

/// The brigade that a line such as "1st Brigade (Sokolnicki) - 39 pts" would open. The caller must check from the
/// lines around it that it is not another kind of heading.
pub fn named(line: Slice<'_>) -> Option<Brigade<'_>> {
    let words = Some(undecorated(line)).filter(|words| words.text.len() <= LONGEST_HEADING)?;
    let head = head(words);
    let keys: Vec<_> = head.words().map(|word| text::key(word.text)).take(9).collect();
    let at = keys.iter().rposition(|key| is_formation(key))?;
    // "General of Brigade" and "Brigade Commander" are commanders, and "Brigade total" is a sum.
    let is_other = (at > 0 && matches!(&*keys[at - 1], "of" | "de" | "di" | "per" | "each" | "every"))
        || keys.iter().any(|key| is_commander_word(key) || matches!(&**key, "total" | "size" | "x" | "×"));
    let is_sentence = keys.len() > 8
        || heading::small_words(head.text) > 3
        || (heading::is_finished(head.text) && heading::small_words(head.text) > 1);
    let opening = if BRIGADES.contains(&&*keys[at]) { Opening::Brigade } else { Opening::Division };
    (!is_other && !is_sentence).then(|| Brigade::new(line, words, opening))
}

/// A line without the bullet, BBCode or rows of marks that a forum post puts round a heading.
fn undecorated(line: Slice<'_>) -> Slice<'_> {
    let mut words = marker::bullet(line).unwrap_or(line).text;
    for (open, close) in [("[b]", "[/b]"), ("[u]", "[/u]"), ("[B]", "[/B]")] {
        words = words.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)).unwrap_or(words);
    }
    line.part(words.trim_matches(|c| matches!(c, '=' | '+' | '*' | '_' | '~') || text::is_dash(c) || text::is_space(c)))
}

/// The words before any bracket, comma, colon or spaced dash.
pub fn head(line: Slice<'_>) -> Slice<'_> {
    let is_mark = |&(at, c): &(usize, char)| {
        matches!(c, '(' | '[' | ':' | ',' | '=') || (text::is_dash(c) && line.text[..at].ends_with(text::is_space))
    };
    line.before(line.text.char_indices().find(is_mark).map_or(line.text.len(), |(at, _)| at)).trim()
}

/// What a heading says after the brigade's own name: "(Marshal Ney)", ", led by Ney" or ": 2 x Militia".
pub fn details<'a>(brigade: &Brigade<'a>) -> Slice<'a> {
    let (name, head) = (brigade.name, head(brigade.name));
    let from = |word: Slice| name.after(word.start - name.start);
    let led = head
        .words()
        .skip(1)
        .find(|&word| !is_commander_word(&text::key(word.text)) && after_lead_in(from(word)).is_some());
    let own = led.map_or(head, |led| head.before(led.start - head.start).trim());
    let last = own.words().rfind(|word| is_formation(word.text)).unwrap_or(own);
    // "Brigade 2: Heavy Cavalry" has its name before the colon.
    let is_numbered = brigade.opening == Opening::Keyword
        && text::has_digit(brigade.line.before(name.start - brigade.line.start).text);
    if is_numbered && brigade.entries.is_empty() { name } else { name.after(last.span().end - name.start) }
}

/// What follows "led by", "under" or "Commander:" at the start of these words.
pub fn after_lead_in(words: Slice<'_>) -> Option<Slice<'_>> {
    let first: Vec<_> = words.words().take(4).collect();
    let keys: Vec<_> = first.iter().map(|word| text::key(word.text.trim_end_matches(':'))).collect();
    let taken = match keys.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["under", "the", "command", "of"] => 4,
        ["under", "command", "of", ..] => 3,
        ["led" | "commanded", "by", ..] => 2,
        ["under", ..] => 1,
        [word, ..] if is_commander_word(word) => 1,
        _ => return None,
    };
    Some(words.after(first[taken - 1].span().end - words.start).trim()).filter(|rest| !rest.is_empty())
}

fn is_commander_word(key: &str) -> bool {
    matches!(key, "commander" | "leader" | "cinc" | "cmdr" | "cdr")
}

/// What follows "Commander:", "Army Commander:" or "C-in-C -", and the post that this names.
fn after_commander(line: Slice<'_>) -> Option<(Slice<'_>, Option<Post>)> {
    if let Some(rest) = after_keyword(line, "commander") {
        return Some((rest, None));
    }
    let label = Some(head(line)).filter(|label| label.text.len() < 30 && !label.is_empty())?;
    let rest = line.after(label.span().end - line.start).trim();
    let rest = after_cell_mark(rest.part(rest.text.strip_prefix(|c| c == ':' || text::is_dash(c))?));
    let post = match &*text::key(label.text) {
        "armycommander" | "armygeneral" | "armyleader" | "overallcommander" | "corpscommander" | "commanderinchief"
        | "cinc" => Some(Post::Army),
        "divisioncommander" | "divisionalcommander" | "divisionleader" => Some(Post::Division),
        "brigadecommander" | "brigadeleader" | "brigadegeneral" => Some(Post::Brigade),
        "general" | "commandinggeneral" | "commandingofficer" if heading::small_words(rest.text) < 2 => None,
        key if is_commander_word(key) || matches!(key, "ledby" | "commandedby") => None,
        _ => return None,
    };
    // These labels could also start a line of prose, so what follows must look like a name.
    let name = grammar::parse(Rule::commander, rest)?.first(Rule::commander_name)?;
    (heading::small_words(name.text) < if heading::is_finished(name.text) { 1 } else { 3 }).then_some((rest, post))
}

pub fn commander(line: Slice<'_>) -> Option<Result<Commander<'_>, Problem>> {
    let (rest, post) = after_commander(marker::bullet(line).unwrap_or(line))?;
    Some(commander_named(rest, line).map(|commander| Commander { post, ..commander }))
}

/// Reads a commander from a name, and perhaps options and a price.
pub fn commander_named<'a>(words: Slice<'a>, line: Slice<'a>) -> Result<Commander<'a>, Problem> {
    let Some(matched) = grammar::parse(Rule::commander, words) else {
        let help = "Give a name, and a price if there is one:\nCommander: Colonel Adler, 5 points";
        return Err(Problem::new(Code::BadRow, line.span(), "This commander has no name", help));
    };
    let whole = matched.first(Rule::commander_name).unwrap_or(words).trim();
    let is_outside_quotes = |&at: &usize| at > 0 && whole.text[..at].matches(text::is_quote).count().is_multiple_of(2);
    let plus = whole.text.match_indices('+').map(|(at, _)| at).find(is_outside_quotes).unwrap_or(whole.text.len());
    let (name, added) = (whole.before(plus).trim(), whole.after(plus));
    Ok(Commander { name, added, price: matched.first(Rule::price).map(limited).transpose()?, post: None })
}

/// The number in "Max points: 30", which would be the army's limit if it were written another way.
pub fn stray_limit(line: Slice<'_>) -> Option<Slice<'_>> {
    let parted = line
        .split_once(b':')
        .or_else(|| line.split_once(b' ').filter(|(first, _)| matches!(&*text::key(first.text), "max" | "maximum")));
    let (label, value) = parted.filter(|(label, _)| heading::has_at_most(3, label.text))?;
    let (label, words) = (text::key(label.text), ["point", "pts", "limit", "max", "gamesize", "armysize"]);
    let is_limit = !label.contains("total") && words.iter().any(|word| label.contains(word));
    grammar::parse(Rule::count, value).filter(|_| is_limit).map(|_| value)
}

impl<'a> Brigade<'a> {
    /// `words` are its name, and perhaps its price.
    fn new(line: Slice<'a>, words: Slice<'a>, opening: Opening) -> Self {
        let priced = if words.text.len() <= LONGEST_HEADING { grammar::parse(Rule::brigade, words) } else { None };
        let priced = priced.and_then(|matched| {
            let (name, digits) = (matched.first(Rule::brigade_name)?.trim(), matched.first(Rule::price)?);
            // The number of "Brigade - 2" and "Guard (1815)" is part of a name.
            let is_bare = matched.first(Rule::in_points).is_none();
            let is_price = !is_bare
                || (opening != Opening::Keyword && !cell::is_year(digits.text) && !heading::has_at_most(1, name.text));
            let is_cut = name.text.matches('(').count() > name.text.matches(')').count();
            Some((if is_cut { words } else { name }, stated(digits).filter(|_| is_price)?))
        });
        let (name, price) = priced.unzip();
        let name = name.unwrap_or(words);
        Self {
            line,
            name: if opening == Opening::Keyword { name } else { name.part(name.text.trim_end_matches(':')) },
            opening,
            price,
            player: None,
            arrives: None,
            commanders: Vec::new(),
            entries: Vec::new(),
            totals: Vec::new(),
            broken: false,
        }
    }

    pub(super) fn read(&mut self, line: Slice<'a>) -> Result<(), Problem> {
        match note(line) {
            Some(Note::Player(name)) if name.is_empty() => {
                return Err(Problem::new(
                    Code::BadSetting,
                    line.span(),
                    "\"Player\" needs a name",
                    "For example:\nPlayer: Anna",
                ));
            }
            Some(Note::Player(name)) => return set_once(&mut self.player, name, line),
            Some(Note::Arrives(turn)) => return set_once(&mut self.arrives, self::turn(turn, line)?, line),
            None => {}
        }
        // "68/100" needs no label.
        let is_number = line.text.starts_with(|c: char| c.is_ascii_digit()) && line.text.contains('/');
        let bare = if is_number { sum(line).filter(|sum| sum.out_of.is_some()) } else { None };
        match (commander(line), total(line).transpose()?.or(bare)) {
            (Some(commander), _) => self.commanders.push(commander?),
            (_, Some(total)) if self.price.is_none() && text::key(line.text).starts_with("brigade") => {
                self.price = Some(total.points)
            }
            (_, Some(total)) => self.totals.push(total),
            (None, None) => self.entries.push(entry(line)?),
        }
        Ok(())
    }
}

/// A line under a brigade's heading that adds nothing to its price.
pub enum Note<'a> {
    Player(Slice<'a>),
    Arrives(Slice<'a>),
}

pub fn note(line: Slice<'_>) -> Option<Note<'_>> {
    let line = undecorated(line);
    let value = |keywords: &[&str]| {
        let value = keywords.iter().find_map(|keyword| after_keyword(line, keyword))?;
        Some(value.part(value.text.trim_start_matches('*')).trim())
    };
    let without_colon =
        || line.words().next().filter(|it| it.text.eq_ignore_ascii_case("arrives")).map(|it| line.after(it.text.len()));
    (value(&["player", "playedby"]).map(Note::Player))
        .or_else(|| value(&["arrives", "arrive", "arrival"]).or_else(without_colon).map(Note::Arrives))
}

/// Reads "turn 3", "on turn 3", "3rd turn" or "3"
fn turn(value: Slice<'_>, line: Slice<'_>) -> Result<Figure, Problem> {
    let digits = grammar::parse(Rule::turn, value.trim()).and_then(|matched| stated(matched.first(Rule::whole)?));
    digits.filter(|turn| (1..=bounds::TURNS.into()).contains(&turn.value)).ok_or_else(|| {
        let message = format!("\"Arrives\" needs a turn from 1 to {}", bounds::TURNS);
        Problem::new(Code::BadSetting, line.span(), message, "For example:\nArrives: turn 3")
    })
}

fn set_once<T>(place: &mut Option<T>, value: T, line: Slice<'_>) -> Result<(), Problem> {
    if place.is_some() {
        return Err(Problem::new(
            Code::BadSetting,
            line.span(),
            "This brigade has such a line already",
            "Delete one of the two.",
        ));
    }
    *place = Some(value);
    Ok(())
}

/// Reads a line such as "Total: 104 points" or "Army total 32/150".
pub fn total(line: Slice<'_>) -> Option<Result<Total, Problem>> {
    #[rustfmt::skip]
    const LABELS: [&str; 10] = [
        "total", "totalpoints", "totalpts", "totalcost", "pointstotal", "subtotal", "brigadetotal", "armytotal", "grandtotal",
        "points",
    ];
    let line = undecorated(line);
    let (label, value) = line.split_once(b':').or_else(|| {
        let at = line.text.find(|c: char| c.is_ascii_digit())?;
        Some((line.before(at), line.after(at)))
    })?;
    let label = Some(label.text).filter(|label| label.len() < 30)?;
    if !LABELS.contains(&&*text::key(label.trim_end_matches(|c: char| !c.is_alphabetic()))) {
        return None;
    }
    let needs_number =
        || Problem::new(Code::BadSetting, line.span(), "\"Total\" needs a number", "For example:\nTotal: 100 points");
    Some(sum(after_cell_mark(value)).ok_or_else(needs_number))
}

/// Reads "104", "1,200 points" or "32/150".
pub fn sum(value: Slice<'_>) -> Option<Total> {
    let matched = grammar::parse(Rule::count, value).or_else(|| grammar::parse(Rule::sum, value))?;
    let mut figures = matched.all(Rule::whole).chain(matched.all(Rule::price)).map(stated);
    Some(Total { points: figures.next()??, out_of: figures.next().flatten() })
}

fn limited(digits: Slice<'_>) -> Result<Figure, Problem> {
    stated(digits).filter(|figure| figure.value <= bounds::NUMBER.into()).ok_or_else(|| cell::too_large(digits))
}

pub fn stated(digits: Slice<'_>) -> Option<Figure> {
    Some(Figure { value: digits.text.replace(',', "").parse().ok()?, span: digits.span() })
}

/// What follows the "12." or "(a)" of a numbered line.
pub fn after_number(line: Slice<'_>) -> Option<Slice<'_>> {
    let long = || {
        let rest = line.text[text::run_end(line.text, 0, b'0'..=b'9')..].strip_prefix(['.', ')'])?;
        (line.text.starts_with(|c: char| c.is_ascii_digit()) && rest.starts_with(text::is_space))
            .then(|| line.part(rest).trim())
    };
    marker::count(line).or_else(long)
}

pub fn entry(line: Slice<'_>) -> Result<Entry<'_>, Problem> {
    let line = marker::bullet(line).unwrap_or(line);
    // In "1. Militia" the number may be part of a name, but not in "1. 2 x Militia".
    let line = after_number(line).filter(|rest| rest.text.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(line);
    let unclear = |what: &str| {
        let help = "Write one kind of unit a line, or start the line with # to make it a comment:\n2 x Line Infantry + Elite \"The Old Thirty\"";
        Problem::new(Code::UnknownUnit, line.span(), format!("This entry {what}"), help)
    };
    let matched = grammar::parse(Rule::entry, line).ok_or_else(|| unclear("cannot be read"))?;
    if [Rule::times, Rule::price, Rule::nickname].iter().any(|&part| matched.all(part).count() > 1) {
        return Err(unclear("has two counts, prices or nicknames"));
    }
    let count = matched.first(Rule::times).map(limited);
    let price = matched.first(Rule::price).map(|digits| stated(digits).ok_or_else(|| cell::too_large(digits)));
    Ok(Entry {
        line,
        count: count.transpose()?,
        order: Order::from_match(&matched).ok_or_else(|| unclear("names no unit"))?,
        nickname: matched.first(Rule::nickname),
        price: price.transpose()?,
    })
}
