//! The reader of one sheet's limits, and its verdict on each.

use super::advice;
use super::judge::{MOST_OFFERED, said};
use crate::diagnostic::{Code, Fix, Problem, nearest};
use crate::model::{Allowance, Bound, Limit, Restriction, Sheet, Within};
use crate::reader::limits::{self, Resolver, TroopNames};
use crate::reader::scope::{COLOUR, Doubt, Place, Scope};
use crate::reader::stop::{Meant, Stop};
use crate::source::{Name, Slice, Span, text};
use crate::syntax::ast::{self, Passage, SectionKind};
use crate::syntax::english::limit::{Amount, Holder, Part, Phrase, Signal};
use crate::syntax::english::parse_limit;
use crate::wording;

pub struct LimitReader<'s> {
    sheet: &'s Sheet,
    names: TroopNames<'s>,
    /// The brigades that the last sentence spoke of.
    subject: Option<Within>,
}

/// One way to read a sentence.
struct Reading {
    meaning: Meant<Vec<Restriction>>,
    doubts: Vec<Doubt>,
    /// The first words that name nothing on the sheet.
    unknown: Option<Span>,
    subject: Option<Within>,
}

impl Reading {
    fn restrictions(&self) -> Option<&[Restriction]> {
        self.meaning.as_deref().ok().filter(|_| self.unknown.is_none())
    }
}

impl<'s> LimitReader<'s> {
    pub fn new(sheet: &'s Sheet) -> Self {
        Self { sheet, names: TroopNames::new(sheet), subject: None }
    }

    /// `None` for a sentence that only introduces the limits.
    pub fn read(&mut self, written: &ast::Limit<'_>, problems: &mut Vec<Problem>) -> Option<Limit> {
        let lead_in = written.lead_in.as_ref().filter(|lead_in| !self.introduces(lead_in));
        if written.means.is_empty() && lead_in.is_none() && self.introduces(&written.text) {
            return None;
        }
        let own =
            Passage { pieces: lead_in.into_iter().chain([&written.text]).flat_map(|it| it.pieces.clone()).collect() };
        let means = (!written.means.is_empty()).then(|| wording::joined(written.means.iter().map(Passage::tidy), " "));
        let mut limit =
            Limit { text: own.tidy(), means, span: written.text.span(), restrictions: Vec::new(), assumption: None };
        let mut is_read = true;
        for sentence in if written.means.is_empty() { std::slice::from_ref(&own) } else { &written.means } {
            let at = if written.means.is_empty() { limit.span } else { sentence.span() };
            let (restrictions, assumption, problem) = self.judge(sentence, at, written);
            problems.extend(problem.map(|problem| Problem { sentence: Some(limit.span), ..problem }));
            is_read &= !restrictions.is_empty();
            limit.restrictions.extend(restrictions);
            limit.assumption = limit.assumption.or(assumption);
        }
        limit.restrictions.retain(|_| is_read);
        Some(limit)
    }

    /// Whether a sentence that stands among other prose is meant to limit an army.
    pub fn sounds_like_one(&self, sentence: &Passage<'_>) -> bool {
        use Signal::{Be, Can, Field, Least, Most, Must, Needs, Not, Only, Over, Spend, Under};
        let Some(phrases) = self.phrases(sentence) else { return false };
        let has = |signals: &[Signal]| phrases.iter().any(|phrase| phrase.is(signals));
        let has_part = |is_wanted: fn(&Part) -> bool| phrases.iter().any(|phrase| is_wanted(&phrase.part));
        let is_rate = has_part(|part| matches!(part, Part::Per { .. } | Part::Holder(Holder { link: Some(_), .. })));
        let is_bound = has(&[Most, Least, Only]) || (has(&[Not]) && has(&[Over, Under]));
        let is_order = has(&[Can, Must, Needs]) || (!has(&[Be, Field]) && (is_bound || is_rate)) || has(&[Most]);
        let binds = |it: &Restriction| (it.quota.bound, &it.quota.allowance) != (Bound::Least, &Allowance::Fixed(0));
        match self.follow(&phrases, None).restrictions() {
            Some(restrictions) => {
                let is_range = has_part(|part| matches!(part, Part::Amount(Amount::Range(0, _))));
                restrictions.iter().any(binds) && (is_order || is_range)
            }
            None => {
                let names_army = has_part(|part| matches!(part, Part::Holder(_) | Part::Purse { owner: Some(_), .. }));
                let has_amount = has_part(|part| matches!(part, Part::Amount(_)));
                has(&[Can, Must]) && is_bound && has_amount && names_army && has(&[Field, Spend])
            }
        }
    }

    fn phrases(&self, sentence: &Passage<'_>) -> Option<Vec<Phrase>> {
        parse_limit(&sentence.pieces, &self.sheet.source, &|words| self.names.get(&text::stems(words)).is_some())
    }

    /// "The following limits apply:"
    fn introduces(&self, sentence: &Passage<'_>) -> bool {
        let phrases = self.phrases(sentence).unwrap_or_default();
        let says_more = |phrase: &Phrase| match &phrase.part {
            Part::Signal(_) => phrase.is(&[Signal::Not, Signal::Only, Signal::If, Signal::Unless]),
            Part::Holder(_) => self.follow(std::slice::from_ref(phrase), None).subject.is_some(),
            part => !matches!(part, Part::Troops(_) | Part::Stray),
        };
        phrases.iter().any(|phrase| phrase.is(&[Signal::TheseLimits])) && !phrases.iter().any(says_more)
    }

    fn follow(&self, phrases: &[Phrase], flipped: Option<Doubt>) -> Reading {
        let item = Name::new("");
        let place =
            Place { source: &self.sheet.source, section: SectionKind::Limits, item: &item, is_army_wide: false };
        let scope = Scope::new(place, flipped);
        let resolver = Resolver::new(&scope, &self.names);
        let meaning = limits::read(phrases, self.subject.as_ref(), &resolver);
        let lacks = meaning.iter().flatten().any(|restriction| self.names.catalogue.lacking(restriction).is_some());
        let whole = || phrases.iter().map(|phrase| phrase.span).reduce(Span::to);
        let unknown = lacks.then(|| resolver.first_unknown().or_else(whole)).flatten();
        let doubts = scope.take_notes().0;
        Reading { meaning, doubts, unknown, subject: limits::subject(phrases, &resolver) }
    }

    /// Its restrictions, what was taken for granted, and what to ask. `at` is the sentence, less any lead-in.
    fn judge(
        &mut self,
        sentence: &Passage<'_>,
        at: Span,
        written: &ast::Limit<'_>,
    ) -> (Vec<Restriction>, Option<String>, Option<Problem>) {
        let Some(all) = self.phrases(sentence) else {
            return (Vec::new(), None, Some(self.unread(at, "it is too long", None, written)));
        };
        let (phrases, reading) = self.best(&all);
        let (mut premises, mut offers) = (Vec::new(), Vec::new());
        let said = |at, reading| said(&self.sheet.source, at, reading);
        for doubt in reading.doubts.iter().take(MOST_OFFERED) {
            let other = doubt.other.map(|words| (said(doubt.at, words), self.follow(phrases, Some(*doubt)).meaning));
            match other {
                Some((_, Ok(other))) if reading.meaning.as_ref().is_ok_and(|chosen| *chosen == other) => continue,
                Some((premise, Ok(other))) => offers.push((premise, other)),
                Some(_) if !doubt.stands_alone => continue,
                _ => {}
            }
            premises.push((doubt.at, said(doubt.at, doubt.likely)));
        }
        let assumption = (!premises.is_empty()).then(|| wording::listed(premises.iter().map(|it| &it.1), "and"));
        let problem = match (&reading.meaning, reading.unknown, &assumption) {
            (&Err(Stop::Unread { at: stuck, why }), ..) => {
                Some(self.unread(advice::within(stuck, sentence.span()), why, self.without_remark(&all), written))
            }
            (Err(Stop::Wrong(problem)), ..) => Some((**problem).clone()),
            (_, Some(unknown), _) => (!self.sheet.is_partial).then(|| self.names_nothing(unknown)),
            (Ok(chosen), _, Some(premise)) => {
                let offers = [(premise.clone(), chosen.clone())].into_iter().chain(offers);
                let problem = advice::assumed(advice::within(premises[0].0, at), premise);
                Some(offers.fold(problem, |problem, offer| self.offering(problem, &offer, written)))
            }
            _ => None,
        };
        self.subject =
            reading.subject.or(self.subject.take().filter(|_| all.first().is_some_and(|it| it.is(&[Signal::It]))));
        (reading.meaning.unwrap_or_default(), assumption, problem)
    }

    /// The whole sentence, or else what follows a label that names no troops: "Rare: at most 2 Guard units."
    fn best<'p>(&self, phrases: &'p [Phrase]) -> (&'p [Phrase], Reading) {
        let whole = self.follow(phrases, None);
        let label = phrases.iter().position(|phrase| phrase.is(&[Signal::Break])).filter(|&at| at > 0);
        let is_name = |&at: &usize| {
            phrases[..at].iter().all(|it| matches!(it.part, Part::Troops(_) | Part::Stray) || it.is(&[Signal::Most]))
        };
        let Some(at) = label.filter(|at| whole.restrictions().is_none() && is_name(at)) else {
            return (phrases, whole);
        };
        let mut rest = self.follow(&phrases[at + 1..], None);
        rest.doubts.insert(0, Doubt::alone(phrases[0].span.to(phrases[at - 1].span), COLOUR));
        let has_troops = |it: &Restriction| it.quota.tally.troops().is_none_or(|troops| !troops.is_every_unit());
        if rest.restrictions().is_some_and(|all| all.iter().all(has_troops)) {
            (&phrases[at + 1..], rest)
        } else {
            (phrases, whole)
        }
    }

    /// What the sentence would mean if its last words were only a remark. That is never taken for granted.
    fn without_remark(&self, phrases: &[Phrase]) -> Option<(String, Vec<Restriction>)> {
        let is_pause = |it: &Phrase| it.is(&[Signal::Break, Signal::Comma, Signal::Stop, Signal::As, Signal::Because]);
        let pauses = (1..phrases.len().saturating_sub(1)).filter(|&at| is_pause(&phrases[at]));
        pauses.rev().take(MOST_OFFERED).find_map(|at| {
            let remark = &phrases[at..];
            let is_plain =
                !remark.iter().any(|it| matches!(it.part, Part::Amount(_) | Part::Except(_) | Part::Per { .. }));
            let restrictions = self.follow(&phrases[..at], None).restrictions().filter(|_| is_plain)?.to_vec();
            Some((said(&self.sheet.source, remark[0].span.to(remark[remark.len() - 1].span), COLOUR), restrictions))
        })
    }

    fn unread(
        &self,
        at: Span,
        why: &str,
        near: Option<(String, Vec<Restriction>)>,
        written: &ast::Limit<'_>,
    ) -> Problem {
        let help = format!(
            "Reading stopped at \"{}\". Say how many of which troops an army or a brigade may have, for example:\nAn army may \
             have at most 2 Guard units.\nTo keep your own wording, put that on the next line, after \"Means:\". If it is for \
             the players to check, put \"# allow: unread-sentence\" above it.",
            wording::clip(&self.sheet.source.slice(at).tidy(), 60)
        );
        let message = "This limit was not understood, so no list is checked against it";
        let problem = Problem::new(Code::UnreadSentence, at, message, help).labelled(why);
        near.iter().fold(problem, |problem, offer| self.offering(problem, offer, written))
    }

    fn names_nothing(&self, at: Span) -> Problem {
        let written = self.sheet.source.slice(at);
        let shown = wording::clip(&written.tidy(), 60);
        let message = format!("Nothing on this sheet is \"{shown}\", so this limit is not checked");
        let advice = "Name a unit, a leader, an option, a rule or an arm. For an ally's troops, name its sheet under the title, \
                      after \"Allies:\".";
        let names: Vec<_> = self.names.all().take(1_000).collect();
        let name = without_noun(written);
        let is_slip = |meant: &&str| {
            text::stems(meant).len() == text::stems(name.text).len() && text::key(meant) != text::key(name.text)
        };
        match nearest(name.text, names.iter().map(Name::as_str)).into_iter().find(is_slip) {
            Some(meant) => {
                let help =
                    format!("Did you mean {meant}?\n{}\n{advice}", self.sheet.source.line_with(name.span(), meant));
                Problem::new(Code::UnknownCategory, name.span(), message, help).suggesting(meant)
            }
            None => Problem::new(Code::UnknownCategory, at, message, advice),
        }
    }

    /// The `Means:` goes after the sentence, or in place of the one that it has.
    fn offering(
        &self,
        problem: Problem,
        (premise, restrictions): &(String, Vec<Restriction>),
        written: &ast::Limit<'_>,
    ) -> Problem {
        let (source, sentences, end) =
            (&self.sheet.source, wording::joined(restrictions, " "), written.text.span().end);
        let line_end = source.line(source.line_of(end)).span().end;
        let rest = source.slice(Span::new(end, line_end.max(end))).trim();
        let (span, text) = match &written.means[..] {
            [only] => (only.span(), sentences.clone()),
            [_, ..] => return problem,
            [] if rest.is_empty() || rest.text.starts_with('#') => {
                (Span::new(line_end, line_end), format!("{}Means: {sentences}", source.line_end()))
            }
            [] => (Span::new(end, rest.start), format!("{0}Means: {sentences}{0}", source.line_end())),
        };
        advice::offer(
            problem,
            premise,
            &sentences,
            Fix { title: wording::capitalised(premise), span, text, certain: false },
        )
    }
}

/// "Gaurd" of "Gaurd units".
fn without_noun(written: Slice<'_>) -> Slice<'_> {
    let noun =
        written.words().next_back().filter(|last| last.start > written.start && text::stems(last.text) == ["unit"]);
    noun.map_or(written, |noun| written.before(noun.start - written.start).trim())
}
