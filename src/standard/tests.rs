//! The two properties that make "sure" true, and the manual's examples.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Genre, Names, Reading, TroopNames, read_limit};
use crate::logic::Logic;
use crate::model::{
    Catalogue, Category, Change, Condition, Effect, Extent, Fact, Leader, Modifier, Party, Rerolled, Sheet, Test, Uses,
};
use crate::source::Name;
use crate::terms::{Amount, AttackKind, Faces, Length, Quantity, Role, Rounding, State};

/// The allies sheet, with a leader. It is not read from a text, which would bring half the crate into this build.
static SHEET: LazyLock<Sheet> = LazyLock::new(|| {
    let mut sheet = Sheet::clone(crate::precompiled::sheet("allies").unwrap());
    let (rules, cells, name_span, group) = Default::default();
    sheet.leaders.insert(Leader { name: Name::new("Marshal"), points: 10, rules, cells, name_span, group });
    sheet
});

fn formation(name: &str) -> State {
    SHEET.vocabulary.state(name).unwrap()
}

/// A text's timing and modifiers, if the grammar is sure of it.
fn surely(genre: Genre, text: &str) -> Option<(Option<String>, Vec<Modifier>)> {
    let [rules, options] =
        [&SHEET.rules, &SHEET.options].map(|all| all.iter().map(|it| it.name.clone()).collect::<Vec<_>>());
    let name = Name::new("Trait");
    let mut reading = Reading::new(Names { sheet: &SHEET, rules: &rules, options: &options }, genre, &name);
    for (at, sentence) in text.split(" • ").enumerate() {
        reading = reading.then(sentence, (at > 0).then_some(0)).ok()?;
    }
    reading.sure()?;
    Some((reading.timing().map(str::to_owned), reading.modifiers().map(|(_, modifier)| modifier).collect()))
}

/// What a text says, in canonical words. With no genre, it is an army limit.
fn meaning(genre: Option<Genre>, text: &str) -> Option<String> {
    let Some(genre) = genre else {
        let limit = read_limit(text, &TroopNames::new(Catalogue::new(&SHEET))).ok()?;
        return limit.sure.map(|_| crate::wording::joined(&limit.restrictions, " "));
    };
    surely(genre, text).map(|(timing, modifiers)| crate::reader::canonical(timing.as_deref(), &modifiers))
}

/// Each example in the tables of the manual's two pages, as whole sentences.
fn examples() -> Vec<(Option<Genre>, String)> {
    let pages = [include_str!("../../docs/standard-words.md"), include_str!("../../docs/standard-options.md")];
    let (mut all, mut genre, mut frame) = (Vec::new(), Some(Genre::Rule), ["", ""]);
    for line in pages.iter().flat_map(|page| page.lines()) {
        match line {
            "## Options" => genre = Some(Genre::Option),
            "## Fate cards" => genre = Some(Genre::Card),
            "## Army limits" => genre = None,
            _ if line.ends_with("| Example |") => frame = ["", ""],
            _ if line.ends_with("after who |") => frame = ["It ", "."],
            _ if line.ends_with("after \"if it\" |") => frame = ["It gets +1 Melee if it ", "."],
            _ => {}
        }
        let cell = line.split(" | ").nth(1).unwrap_or_default();
        all.extend(cell.split('`').skip(1).step_by(2).map(|words| (genre, format!("{}{words}{}", frame[0], frame[1]))));
    }
    all
}

#[test]
fn every_example_in_the_manual_is_sure_and_so_is_its_canonical_form() {
    let all = examples();
    assert!(all.len() > 130);
    for (genre, example) in all {
        let meant = meaning(genre, &example).unwrap_or_else(|| panic!("not sure: {example}"));
        assert_eq!(meaning(genre, &meant).as_ref(), Some(&meant), "{example}");
    }
}

#[test]
fn words_that_could_be_taken_two_ways_are_not_sure() {
    for rule in [
        "It gets +1 Melee if its target is cavalry and it is shaken.",
        "It gets +1 Melee and it rerolls misses if it charged.",
        "It gets +1 Melee if it charged and it is in line or it is in cover.",
        "It gets +1 Melee if its attacker is cavalry.",
        "It gets +1 Melee unless it is shaken if it is in cover.",
        "It gets +1 Melee if a unit is in cover.",
        "It gets +1 Melee if it is square.",
        "It gets +1 Melee against light or heavy cavalry.",
        "It gets +1 Melee for each loss it has, to a maximum of 2.",
        "It gets +1 Fire and +1 Melee. If it is in line, it gets +2 Fire instead.",
        "It gets +1 Fire. It gets +1 Melee. This does not apply in melee.",
        "It gets +1 to hit in melee if it charged. Otherwise it gets -1 to hit.",
        "If it charged, it gets +1 Melee; it gets +1 to hit.",
        "Cavalry get +1 Melee.",
        "The attacker gets +1 Melee.",
        "Subtract 1 from hit rolls if it is in cover.",
        "It can fire twice.",
        "While it is in square:",
    ] {
        assert_eq!(meaning(Some(Genre::Rule), rule), None, "{rule}");
    }
    for option in [
        "Any unit may take this option for 2 points. This option costs 4 points if it is cavalry.",
        "Infantry may take this option for 2 points if it charged.",
        "Infantry may take this option. It costs 12 points.",
        "Non-militia infantry may take this option.",
    ] {
        assert_eq!(meaning(Some(Genre::Option), option), None, "{option}");
    }
}

fn faces() -> impl Strategy<Value = Faces> {
    prop::collection::btree_set(1..=6_u32, 1..4).prop_map(Faces::from_iter)
}

fn change() -> impl Strategy<Value = Change> {
    let rounding = select(vec![None, Some(Rounding::Up), Some(Rounding::Down)]);
    let amount = || (1..9_i64).prop_map(Amount::of);
    prop_oneof![
        select(vec![-3, -1, 1, 2]).prop_map(|amount| Change::Add(Amount::of(amount))),
        amount().prop_map(Change::Set),
        amount().prop_map(Change::Cap),
        amount().prop_map(Change::Floor),
        (select(vec![(1, 2), (2, 1), (3, 1), (2, 3), (3, 2)]), rounding)
            .prop_map(|((over, under), rounding)| Change::Scale { over, under, rounding }),
    ]
}

fn effect() -> impl Strategy<Value = Effect> {
    use Quantity::*;
    let rolls = || select(SHEET.vocabulary.unit_tests().chain([HitRolls]).collect::<Vec<_>>());
    let which = prop_oneof![faces().prop_map(Rerolled::Faces), select(vec![Rerolled::Failures, Rerolled::Successes])];
    let (rule, one) = (Name::new("Light Infantry"), Amount::of(1));
    let others = vec![
        Effect::Change(HitRolls, Change::Set(Amount::of(3))),
        Effect::Change(Cover, Change::Set(Amount(0))),
        Effect::PerLoss(Melee, one),
        Effect::Automatic(2),
        Effect::Grant(rule.clone()),
        Effect::Ignore { rule: rule.clone(), only: None, extent: Extent::Whole },
        Effect::Ignore { rule, only: Some(HitRolls), extent: Extent::Penalties },
        Effect::AddValue { from: Fire, to: Melee, over: 1, under: 2, rounding: Some(Rounding::Down) },
        Effect::AddNoValue { from: Fire, to: Melee },
        Effect::Pass(Valour),
        Effect::Markers(1),
        Effect::Markers(-2),
        Effect::MostSupports(5),
        Effect::Rout,
        Effect::DrivenOff,
        Effect::HoldFire,
        Effect::Allow(formation("square")),
        Effect::Forbid(State::Assaulting),
        Effect::CountAs(State::Garrison),
    ];
    prop_oneof![
        3 => (select(vec![Fire, Melee, Attack, Tenacity, Range, Move, Support, Losses, Cover]), change())
            .prop_map(|(quantity, change)| Effect::Change(quantity, change)),
        1 => (rolls(), select(vec![-2, 1])).prop_map(|(rolls, by)| Effect::Change(rolls, Change::Add(Amount::of(by)))),
        1 => (rolls(), which, select(vec![None, Some(1), Some(2)])).prop_map(|(rolls, which, most)| Effect::Reroll { rolls, which, most }),
        1 => (faces().prop_filter("a 1 never hits", |it| it.iter().any(|face| face > 1)), select(vec![Change::Add(one), Change::Set(Amount::of(2))])).prop_map(|(faces, losses)| Effect::PerHit { faces, losses }),
        1 => faces().prop_map(Effect::Save),
        3 => select(others),
    ]
}

fn condition() -> impl Strategy<Value = Condition> {
    let category = |name, known| Fact::Category(Category { name: Name::new(name), known });
    let mut facts = vec![category("light cavalry", true), category("infantry", true), category("cossacks", false)];
    facts.extend([
        Fact::HasRule(Name::new("Open Order")),
        Fact::HasOwnRule,
        Fact::Losses(1),
        Fact::Losses(3),
        Fact::Hits(2),
    ]);
    facts.extend([
        Fact::Beaten,
        Fact::Supporting,
        Fact::Supports(1),
        Fact::Supports(2),
        Fact::Testing(SHEET.vocabulary.test("rally").unwrap()),
    ]);
    facts.extend(
        [formation("line"), formation("square"), State::Cover, State::Garrison, State::Assaulting, State::Flanked]
            .map(Fact::State),
    );
    let lengths = select(vec![Length::Inches(Amount(650)), Length::OfRange(1, 2), Length::OfRange(2, 3)]);
    let others = vec![
        Test::Judged("the moon (or the sun) is up".to_owned()),
        Test::Attack(AttackKind::Fire),
        Test::Attack(AttackKind::Melee),
        Test::Role(Role::Target),
        Test::Brigade { every: true, fact: Fact::HasOwnRule },
        Test::Brigade { every: false, fact: Fact::State(State::Shaken) },
        Test::Chosen,
    ];
    let test = prop_oneof![
        6 => (select(vec![Party::This, Party::Opponent]), select(facts)).prop_map(|(party, fact)| Test::Is(party, fact)),
        1 => (lengths, any::<bool>()).prop_map(|(length, inclusive)| Test::Within { length, inclusive }),
        1 => faces().prop_map(|faces| Test::Rolled { sides: 6, faces }),
        2 => select(others),
    ];
    let leaf = (test, any::<bool>()).prop_map(|(test, is_negated)| Logic::Is(test).negated_if(is_negated));
    leaf.prop_recursive(2, 6, 3, |part| {
        prop_oneof![
            prop::collection::vec(part.clone(), 0..4).prop_map(Logic::All),
            prop::collection::vec(part, 2..4).prop_map(Logic::Any)
        ]
    })
}

fn modifier() -> impl Strategy<Value = Modifier> {
    let subject =
        select(vec![Party::This, Party::This, Party::Opponent, Party::Friend, Party::Supporter, Party::Supported]);
    let uses = select(vec![Uses::Usual, Uses::Usual, Uses::OncePerTurn, Uses::OncePerBattle]);
    (subject, effect(), condition(), uses)
        .prop_map(|(subject, effect, when, uses)| Modifier { uses, ..Modifier::new(subject, effect, &when) })
        .prop_filter("it could never hold", |modifier| !modifier.when.is_never())
}

/// The manual lists these, under "Words that make no difference". A first word "" is one that may be left out.
const SYNONYMS: &[&[&str]] = &[
    &["", "a", "an", "the", "any", "all", "each", "one", "1"],
    &["if", "while", "when"],
    &["", "get", "gain"],
    &["", "can", "may", "must"],
    &["", "it", "they"],
    &["", "its", "their", "the", "army's"],
    &["", "value", "test", "marker", "unit", "point"],
    &["", "on", "full", "only", "away", "starting"],
    &["", "friendly", "this"],
    &["assault", "charge", "charged"],
    &["roll", "test"],
    &["loss", "losses"],
    &["is", "are"],
    &["you", "army"],
    &["this", "that"],
    &["has", "have", "include", "take", "field"],
    &["target", "attacker", "opponent"],
];

/// To put one in place of a word is to leave that word out, which is tried anyway.
fn is_article(word: &str) -> bool {
    ["a", "an", "the"].iter().any(|article| article.eq_ignore_ascii_case(word))
}

fn are_synonyms(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(|word| crate::source::text::stems(word).join(" "));
    let is_among = |group: &[&str], word: &str| group.iter().any(|it| crate::source::text::stems(it).join(" ") == word);
    old == new || SYNONYMS.iter().any(|group| is_among(group, &old) && is_among(group, &new))
}

/// Every text that is one word away, with the word that went and the one that came.
fn mutants<'t>(text: &'t str, word: &'t str) -> Vec<(String, &'t str, &'t str)> {
    let words: Vec<_> = text.split(' ').collect();
    let spliced = |at: usize, gone: usize, new: &'t str| {
        let all = words[..at].iter().chain([&new]).chain(&words[at + gone..]).filter(|word| !word.is_empty());
        (crate::wording::joined(all, " "), if gone == 0 { "" } else { words[at] }, new)
    };
    (0..words.len()).flat_map(|at| [spliced(at, 0, word), spliced(at, 1, word), spliced(at, 1, "")]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1815), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_modifier_prints_and_reads_back_as_itself(modifier in modifier()) {
        let said = modifier.to_string();
        prop_assert_eq!(surely(Genre::Rule, &said), Some((None, vec![modifier])), "{}", said);
    }
}

#[test]
fn no_word_of_a_sure_text_can_change_unseen() {
    let all = examples();
    let mut words: Vec<_> =
        all.iter().flat_map(|(_, text)| text.split(' ')).filter(|word| !word.contains(['.', ',', '•'])).collect();
    words.extend(["sometimes", "never", "again", "second", "mounted", "twice", "only"]);
    words.sort_unstable();
    words.dedup();
    let mut unseen = Vec::new();
    for (at, (genre, text)) in all.iter().enumerate() {
        let meant = meaning(*genre, text);
        // Each example gets its own few words, so that between them they try them all.
        for word in words.iter().skip(at % 60).step_by(60) {
            let changed =
                mutants(text, word).into_iter().filter(|(_, old, new)| !are_synonyms(old, new) && !is_article(new));
            unseen.extend(
                changed
                    .filter(|(mutant, ..)| meaning(*genre, mutant) == meant)
                    .map(|(mutant, old, new)| format!("{old} > {new}: {mutant}")),
            );
        }
    }
    unseen.sort();
    unseen.dedup();
    assert!(unseen.is_empty(), "{}", unseen.join("\n"));
}
