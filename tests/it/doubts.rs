//! Guesses, and the fixes that settle them.

use serde_json::Value;
use vfsheet::{Answer, Attack, Reading};

use crate::support::{codes, fixed, json, load, says, sentences, with_rule};

fn advice(sheet: &str) -> Vec<Value> {
    let report = json(&load(sheet).check());
    report["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] == "advice").cloned().collect()
}

/// The `Means:` text of each fix for a rule that draws one piece of advice.
fn offered(code: &str, rule: &str) -> Vec<String> {
    let [advice] = &advice(&with_rule(rule))[..] else { panic!("not one piece of advice: {rule}") };
    assert_eq!(advice["code"], code, "{rule}");
    let means = |fix: &Value| fix["text"].as_str().unwrap().trim_start_matches("\nMeans: ").to_owned();
    advice["fixes"].as_array().unwrap().iter().map(means).collect()
}

#[test]
fn a_guess_is_applied_and_each_reading_is_offered() {
    for (rule, likely, other) in [
        ("The French get -1 Melee.", "-1 Melee.", "Enemies get -1 Melee."),
        ("Artillery get +1 to hit.", "+1 to hit if it is artillery.", "Enemy artillery get +1 to hit."),
        ("It may halve its Melee value.", "It can choose to halve its Melee value.", "Halve its Melee value."),
        ("It gets 1 die in melee.", "+1 Melee.", "Set its Melee value to 1."),
        ("Shooting at this unit is at -1.", "Enemies are at -1 to hit it when shooting.", "Enemies get -1 Fire."),
        ("+1 Melee when the moon is full.", "+1 Melee if the players confirm (the moon is full).", "+1 Melee."),
        (
            "In cover it gets +1 Tenacity and +1 Melee when it charges.",
            "+1 Tenacity and +1 Melee if it is in cover and it charged.",
            "+1 Tenacity in cover. +1 Melee if it is in cover and it charged.",
        ),
    ] {
        let readings: Vec<_> = offered("assumed-reading", rule).iter().map(|means| says(means)).collect();
        assert_eq!(readings, [says(likely), says(other)], "{rule}");
        assert!(says(rule) == says(likely) && sentences(rule)[0].assumed, "{rule}");
    }
}

#[test]
fn a_slip_is_read_as_its_word_except_in_an_exception() {
    assert_eq!(offered("assumed-reading", "+1 Melee against cavalary."), says("+1 Melee against cavalry."));
    assert_eq!(
        offered("unread-sentence", "+1 Melee unless it is in sqaure.")[0],
        says("+1 Melee unless in square.")[0]
    );
}

#[test]
fn no_word_that_might_matter_goes_in_silence() {
    for rule in [
        "It gets +1 Melee until it rallies.",
        "It gets +1 Fire per battalion in its brigade.",
        "Heavy mist: -1 Fire.",
        "For example, it gets +1 Melee.",
        "It gets +1 Melee. For example, it also gets +1 Fire.",
        "Both sides get +1 Melee.",
        "Against cavalry. +1 Melee.",
        "+1 Melee. When charging.",
        "It loses all special rules while in square.",
        "Lancers get no bonus against it.",
        "It routs as soon as it becomes shaken.",
        "Its Melee is the same as its Fire.",
        "It cannot lend support to units that have the Militia rule.",
        "It can only lend support to militia units.",
        "It never counts as being shaken in a melee.",
        "Attacks on its flank do not receive any bonus.",
        "+1 to hit. Within 6\".",
        "It has the edge over cavalry. +1 Melee against them.",
        "Condition: in square.\nEffect: +1 Melee.",
        "It always hits.",
        "Walls are no protection from its fire.",
        "+1 to hit when it is the one doing the shooting.",
        "+1 Melee. Not if the wibble wobbles by 2.",
    ] {
        assert!(!advice(&with_rule(rule)).is_empty(), "{rule}");
    }
}

#[test]
fn a_fact_of_the_table_top_is_judged_in_the_authors_whole_words() {
    for words in ["it has 3 or 4 ranks", "attacking or defending a village", "it did not move or retreat"] {
        let rule = format!("Halve its Fire value if {words}.");
        assert_eq!(says(&rule), [format!("Halve the Fire value of this unit if {words}.")]);
        assert!(advice(&with_rule(&rule)).is_empty() && sentences(&rule)[0].reading == Reading::Judged, "{rule}");
    }
}

#[test]
fn history_is_no_mistake() {
    let rule = "Its guns date from the Seven Years War. It is at -1 to hit when it fires.";
    assert_eq!(codes(&load(&with_rule(rule)).check()), []);
}

#[test]
fn a_hint_keeps_each_number_and_negation_or_names_the_words_that_stopped_it() {
    assert_eq!(
        offered("unread-sentence", "Reroll hit rolls of 1 with gusto and vim.")[0],
        "Reroll hit rolls of 1 for this unit."
    );
    for rule in ["Its Fire value wobbles by 2.", "Never add 1 to its Fire value.", "It bleeds 1 loss of sorts or 2."] {
        let advice = &advice(&with_rule(rule))[0];
        let help = advice["help"].as_str().unwrap();
        assert!(advice["fix"].is_null() && help.starts_with("Reading stopped at") && !help.contains("Add 1"), "{help}");
    }
}

#[test]
fn a_fix_leaves_an_unread_sentence_to_the_players_and_the_odds_say_so() {
    let text = with_rule("The French get -1 Melee. Its Fire value wobbles by 2.");
    let caveats = |text: &str| match load(text).attack(&Attack::melee("Foot", "Plain Foot")).answer {
        Some(Answer::Odds(odds)) => (odds.caveats, odds.assumed[0].clone()),
        _ => panic!("refused"),
    };
    let (before, assumed) = caveats(&text);
    assert_eq!(assumed, "In Trait, \"The French\" means this unit");
    assert_eq!(
        before,
        [
            "These odds rest on a guess at the meaning of Trait.",
            "These odds leave out what was not understood in Trait."
        ]
    );
    let answered = fixed(&text, &advice(&text)[0]["fix"]);
    assert!(answered.ends_with("The players apply (Its Fire value wobbles by 2).\n") && advice(&answered).is_empty());
    assert_eq!(caveats(&answered).0, ["These odds leave out what the players must judge in Trait."]);
}

#[test]
fn a_fix_replaces_means_text_and_keeps_the_line_ends_and_comments() {
    let text = with_rule("They are brave.\nMeans: The French get -1 Melee.");
    assert!(
        fixed(&text, &advice(&text)[0]["fix"])
            .ends_with("brave.\nMeans: Subtract 1 from the Melee value of this unit.\n")
    );
    let text = with_rule("The French get -1 Melee. # ask Tom").replace('\n', "\r\n");
    assert!(
        fixed(&text, &advice(&text)[0]["fix"])
            .ends_with("# ask Tom\r\nMeans: Subtract 1 from the Melee value of this unit.\r\n")
    );
}

#[test]
fn a_price_beside_a_name_that_disagrees_with_the_text_is_asked_about() {
    let sheet =
        |price| format!("X\nUNIT OPTIONS\nOld (+{price} pts): Infantry may be old for 3 points. They get +1 Melee.\n");
    let points = |text: &str| json(&load(text).unit("Line Infantry + Old"))["unit"]["points"].clone();
    assert!(advice(&sheet(3)).is_empty());
    let (text, fixes) = (sheet(2), &advice(&sheet(2))[0]["fixes"]);
    assert_eq!([points(&text), points(&fixed(&text, &fixes[0])), points(&fixed(&text, &fixes[1]))], [13, 13, 12]);
}

#[test]
fn a_rule_that_spells_its_own_name_otherwise_is_not_fixed_unasked() {
    let text = "X\nSPECIAL RULES\nGrappe\nIf it has the grape rule, it gets +1 Fire.\n";
    let report = json(&load(text).check());
    let slip = report["diagnostics"].as_array().unwrap().iter().find(|found| found["code"] == "misspelt-rule").unwrap();
    assert_eq!(slip["fix"]["certain"], false);
}
