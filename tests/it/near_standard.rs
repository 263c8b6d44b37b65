//! Words that the grammar parses, and that a careless reading would get wrong.

use serde_json::Value;
use vfsheet::{Attack, Document, Reading};

use crate::support::{codes, json, load, sentences_of};

const RULE: &str = "SPECIAL RULES\nTrait\n";
const OPTION: &str = "UNIT OPTIONS\nTrait: ";
const CARD: &str = "FATE CARDS\nAce - Trait. ";

/// `Foot` has the rule, if the item is one.
fn sheet(kind: &str, text: &str) -> Document {
    let rows =
        "Foot = Line Infantry + Trained\nUNIT OPTIONS\nTrained: Any unit may take the Trait rule for 2 points.\n";
    load(&format!("X\nBased on: allies\n{}{kind}{text}\n", if kind == RULE { rows } else { "" }))
}

/// An item's canonical words, and whether they are a guess.
fn reading(kind: &str, text: &str) -> (String, bool) {
    let sentences = sentences_of(&format!("X\nBased on: allies\n{kind}{text}\n"));
    let says: Vec<_> = sentences.iter().flat_map(|it| &it.effects).map(|effect| effect.says.as_str()).collect();
    (says.join(" "), sentences.iter().any(|it| it.assumed))
}

fn odds(sheet: &Document, attack: &Attack<'_>) -> Value {
    json(&sheet.attack(attack))
}

#[test]
fn these_are_a_guess_and_the_first_is_the_likely_one() {
    let melee_phase = |text: &str| format!("Play this card at the start of a melee phase. {text}");
    let bought = |text: &str| format!("Any unit may take this option for 2 points. {text}");
    for (kind, text, meant) in [
        (
            RULE,
            "Cavalry that attack it get -1 to hit if they charged.",
            "Its attacker gets -1 to hit if its attacker is cavalry and its attacker charged.",
        ),
        (
            RULE,
            "Its attacker gets -1 to hit. If this unit is in cover, it gets -2 to hit instead.",
            "Its attacker gets -1 to hit unless this unit is in cover. Its attacker gets -2 to hit if this unit is in cover.",
        ),
        (
            RULE,
            "Its attacker gets -1 to hit. This does not apply if it is artillery.",
            "Its attacker gets -1 to hit unless its attacker is artillery.",
        ),
        (
            CARD,
            &melee_phase("Enemy units get -1 Melee. Roll a D6. On a 4+, they reroll hits."),
            &melee_phase("Enemy units get -1 Melee. Roll a D6. On a 4+, enemy units reroll hits."),
        ),
        (
            OPTION,
            &bought("Cavalry get +1 Melee. They get +1 Tenacity."),
            &bought("Cavalry get +1 Melee. Cavalry get +1 Tenacity."),
        ),
        (
            RULE,
            "It gets -1 Fire and -1 Melee for each loss it has.",
            "It gets -1 Fire for each loss it has. It gets -1 Melee for each loss it has.",
        ),
        (
            RULE,
            "If it is infantry:\n• It gets +1 Fire.\n• If it is in line:\n  - It gets +1 Melee.\nOtherwise it gets -1 Melee.",
            "It gets +1 Fire if it is infantry. It gets +1 Melee if it is infantry and it is in line. \
             It gets -1 Melee unless it is infantry.",
        ),
        (
            RULE,
            "If it is in line:\n• It gets +1 Fire.\nIf it is in square:\n• It gets +2 Melee.\nOtherwise:\n• It gets -1 Melee.",
            "It gets +1 Fire if it is in line. It gets +2 Melee if it is in square. \
             It gets -1 Melee unless it is in line or square.",
        ),
        (RULE, "It rerolls a miss.", "It rerolls 1 miss."),
        (RULE, "It passes a valour test.", "It passes valour tests."),
        (
            CARD,
            "Play this card when an enemy unit fires. Its target counts as in cover.",
            "Play this card when an enemy unit fires. This unit counts as in cover.",
        ),
        (RULE, "It gets +1 to hit if it did not charge or fire.", "It gets +1 to hit unless it charged or it fires."),
        (
            RULE,
            "It gets +1 Melee. If it charged, it gets +2 Melee instead. If it is shaken, it gets -1 Melee instead.",
            "It gets +1 Melee unless it charged or it is shaken. It gets +2 Melee if it charged unless it is shaken. \
             It gets -1 Melee if it is shaken.",
        ),
        (
            RULE,
            "It saves each loss on a 5+. If it is in cover, it saves each loss on a 4+.",
            "It saves each loss on a 5+ unless it is in cover. It saves each loss on a 4+ if it is in cover.",
        ),
    ] {
        let (meant, is_guess) = reading(kind, meant);
        assert!(!is_guess, "{meant}");
        assert_eq!(reading(kind, text), (meant, true), "{text}");
    }
    for (kind, text) in [
        (RULE, "It gets +1 Melee if it has no losses or supports."),
        (RULE, "It gets +1 Melee against infantry. This does not apply if they are in square."),
        (RULE, "Its attacker gets -1 to hit. If this unit is in cover, they get -2 to hit."),
        (RULE, "It has a range of 2'."),
        (RULE, "It gets +1 to hit if it did not charge or lend support."),
        (RULE, "It gets +1 Melee if it charged, or if it is in cover unless it is shaken."),
        (OPTION, "Infantry other than militia in line get +1 Fire."),
        (OPTION, "Infantry may take this option for 2 points, or 4 points if it is cavalry."),
        (OPTION, "Cavalry get +2 Melee against infantry unless they are in square."),
    ] {
        let sentences = sentences_of(&format!("X\n{kind}{text}\n"));
        assert!(sentences.iter().any(|it| it.assumed || it.reading == Reading::Unread), "{text}");
    }
}

#[test]
fn these_are_sure() {
    for (kind, text, meant) in [
        (
            RULE,
            "Once per battle, it gets +1 Fire. If it is in line, it gets +2 Fire instead.",
            "Once per battle, it gets +1 Fire unless it is in line. Once per battle, it gets +2 Fire if it is in line.",
        ),
        (
            CARD,
            "Play this card at any time. Enemy units get -1 Melee. They reroll hits.",
            "Play this card at any time. Enemy units get -1 Melee. Enemy units reroll hits.",
        ),
        (
            CARD,
            "Play this card at any time. Friendly cavalry get +1 Melee. This does not apply if they are shaken.",
            "Play this card at any time. Friendly cavalry get +1 Melee unless it is shaken.",
        ),
        (
            OPTION,
            "They get +1 Melee against cavalry. They get +1 Fire.",
            "It gets +1 Melee against cavalry. It gets +1 Fire.",
        ),
        (
            RULE,
            "If it is infantry:\n• If it is in cover:\n• It gets +1 Fire.\n• If it charged:\n• It gets +1 Melee.",
            "It gets +1 Fire if it is infantry and it is in cover. It gets +1 Melee if it is infantry and it charged.",
        ),
        (RULE, "It rerolls a hit roll of 1.", "It rerolls hit rolls of 1."),
        (OPTION, "Cavalry get +1 Melee and they get +1 Tenacity.", "Cavalry get +1 Melee. Cavalry get +1 Tenacity."),
        (OPTION, "Cavalry get +1 Melee unless they are shaken.", "Cavalry get +1 Melee unless it is shaken."),
    ] {
        assert_eq!(reading(kind, text), (reading(kind, meant).0, false), "{text}");
    }
}

#[test]
fn a_cards_timing_holds_for_a_state_or_a_rule_that_it_gives() {
    let (own, played) = ("Line Infantry", "Line Infantry, playing Trait");
    let cover = sheet(CARD, "Play this card when a friendly unit is fired at. It counts as in cover.");
    let losses = |attack| odds(&cover, &attack)["mean_losses"].as_f64().unwrap();
    assert_eq!(losses(Attack::melee(own, played)), losses(Attack::melee(own, own)));
    assert!(losses(Attack::fire(own, played)) < losses(Attack::fire(own, own)));

    let guard = sheet(CARD, "Play this card when a friendly unit fires. It has the Guard rule.");
    let needed = [Attack::fire(played, own), Attack::melee(played, own)].map(|it| odds(&guard, &it)["hit_on"].clone());
    assert_eq!(needed, [3, 4]);
}

#[test]
fn a_card_that_is_played_on_a_test_helps_that_test_only() {
    let routs = |timing: &str| {
        let sheet = sheet(CARD, &format!("Play this card {timing}. It gets +2 on valour tests."));
        odds(&sheet, &Attack::fire("Line Infantry", "Line Infantry, shaken, playing Trait"))["routs"].as_f64().unwrap()
    };
    // Three dice that hit on 4+, and a test for each loss.
    let expected = |later: f64| 7.0 / 8.0 - 5.0 / 6.0 * (3.0 + 3.0 * later + later * later) / 8.0;
    assert!((routs("before a friendly unit takes a valour test") - expected(0.5)).abs() < 1e-12);
    assert!((routs("when a friendly unit is fired at") - expected(5.0 / 6.0)).abs() < 1e-12);
}

#[test]
fn a_supports_own_bonus_is_lent() {
    let sheet = sheet(RULE, "It gets +1 Fire when it supports.");
    let dice = |attack: Attack<'_>| odds(&sheet, &attack.support("Foot"))["dice"].clone();
    assert_eq!([Attack::fire, Attack::melee].map(|attack| dice(attack("Line Infantry", "Militia"))), [5, 5]);
}

#[test]
fn a_price_goes_by_the_narrowest_case_and_by_the_other_options() {
    let points = |cases: &str, unit: &str| {
        let sheet = sheet(OPTION, &format!("Any unit may take this option for 2 points, {cases}. It gets +1 Melee."));
        json(&sheet.unit(unit))["unit"]["points"].clone()
    };
    let (narrow, wide) = ("or 6 points if it is heavy cavalry", "or 4 points if it is cavalry");
    for cases in [format!("{narrow}, {wide}"), format!("{wide}, {narrow}"), format!("{narrow}, {wide} or artillery")] {
        assert_eq!(["Heavy Cavalry + Trait", "Light Cavalry + Trait"].map(|unit| points(&cases, unit)), [18, 16]);
    }
    let units = ["Line Infantry + Trait", "Line Infantry + Elite + Trait", "Line Infantry + Trait + Elite"];
    assert_eq!(units.map(|unit| points("or 1 point if it is elite", unit)), [12, 14, 14]);
}

#[test]
fn an_option_that_needs_another_arms_weapon_is_refused() {
    for (option, armed) in [
        ("Any unit may swap its sabres for lances for 1 point.", "Heavy Cavalry + Trait"),
        ("Any unit may take this option for 2 points per cannon. It gets +1 Melee.", "Field Artillery + Trait"),
    ] {
        let sheet = sheet(OPTION, option);
        assert_eq!(codes(&sheet.unit(armed)), []);
        assert_eq!(sheet.unit("Line Infantry + Trait").diagnostics[0].code, "ineligible-option");
    }
}

#[test]
fn a_fight_sees_the_supports_of_the_unit_that_is_attacked() {
    let sheet = sheet(RULE, "It gets +1 Melee if its target has no supports.");
    let (alone, plain) = (Attack::melee("Foot", "Militia"), Attack::melee("Line Infantry", "Militia"));
    let wins = |attack: Attack<'_>| json(&sheet.fight(&attack))["attacker"]["wins"].as_f64().unwrap();
    assert!(wins(alone.clone()) > wins(plain.clone()));
    assert_eq!(wins(alone.target_support("Militia")), wins(plain.target_support("Militia")));
}

#[test]
fn a_roll_can_be_modified_for_each_loss() {
    let sheet =
        sheet(RULE, "Roll a D6 before it fires. Add 1 to the roll for each loss it has. On a 5+, it gets -1 Fire.");
    let losses = odds(&sheet, &Attack::fire("Foot, with 2 losses", "Militia"))["mean_losses"].as_f64().unwrap();
    assert!((losses - (3.0 - 4.0 / 6.0) / 2.0).abs() < 1e-12);
}

#[test]
fn what_the_army_commander_gives_to_friendly_units_reaches_each_brigade() {
    let fortitude = |who: &str| {
        let option = format!("The army leader may take this option for 5 points. {who} +1 on fortitude tests.");
        let list = format!(
            "X\nArmy Commander: Ney + Trait\nBRIGADE: One\n2 x Militia\nBRIGADE: Two\n2 x Heavy Cavalry\n{OPTION}{option}"
        );
        json(&load(&list).army())["brigades"][1]["fortitude"].clone()
    };
    assert_eq!(["Friendly units get", "Its brigade gets"].map(fortitude), [1, 0]);
}

#[test]
fn fair_prices_name_the_guesses_that_they_rest_on() {
    let report = sheet(RULE, "Two extra dice in melee on the turn that they charge.").balance(&["Foot"]);
    assert_eq!(json(&report)["rests_on"][0]["name"], "Trait");
    assert!(report.answer.unwrap().to_text(100).starts_with("If Trait means: Add 2 to the Melee value"));
}
