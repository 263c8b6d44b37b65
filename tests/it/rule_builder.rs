//! The rule builder: whatever it makes is read with no doubt, as what was chosen.

use proptest::prelude::*;
use proptest::sample::Index;
use vfsheet::ide::{Edit, RuleDraft};

use crate::support::{load, seeded, sentences_of};

const SHEET: &str = "CLUB\nFoot = Line Infantry\n\nSPECIAL RULES\nFire and Sword\nThis unit gets +1 Melee.  # old\n";

fn draft(answers: &[&str]) -> RuleDraft {
    load(SHEET).rule_draft(answers).unwrap()
}

fn edited(text: &str, edit: &Edit) -> String {
    [&text[..edit.range.start], &edit.text, &text[edit.range.end..]].concat()
}

/// What a sheet's last sentence does, as the JSON has it.
fn meaning(sheet: &str) -> serde_json::Value {
    let sentence = sentences_of(sheet).pop().unwrap();
    assert!(!sentence.assumed && sentence.reading == vfsheet::Reading::Compiled, "{sentence:?}");
    serde_json::to_value(sentence.effects).unwrap()
}

/// The same choices in an author's words, which share nothing with the builder's code.
fn by_hand([who, what, how, when]: [&str; 4]) -> String {
    let owner = match who {
        "This unit" => "this unit",
        "The enemy" => "the enemy unit",
        _ => "its brigade",
    };
    let what = what.to_lowercase().replace("both fire and melee", "attack value");
    let effect = match (&*what, how) {
        ("formations", _) => format!("{owner} {}", how.replace("be in", "form")),
        ("special rules", _) => format!("{owner} has the {} rule", &how["has ".len()..]),
        ("losses suffered", _) if how.starts_with("save") => format!("{owner} saves each loss on a {}", &how[13..]),
        ("losses suffered", _) => format!("{owner} suffers {how}"),
        (_, "reroll failures") => format!("{owner} rerolls failed {what}"),
        (_, "reroll 1s") => format!("{owner} rerolls 1s to hit"),
        (_, "reroll misses" | "reroll hits") => format!("{owner} must {how}"),
        (_, "halved" | "doubled") => format!("the {what} of {owner} is {how}"),
        _ => format!("{owner} gets {how} to its {what}"),
    };
    let when = match when {
        "Always" => return format!("{}.", capitalised(&effect)),
        "If every unit in it has this rule" => "If every unit in its brigade has this rule".to_owned(),
        "Within 6\"" | "Beyond half range" => format!("If the enemy is {}", when.to_lowercase()),
        _ => when.replace("Against", "If the enemy is"),
    };
    format!("{when}, {effect}.")
}

fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_rule_reads_back_as_sure_and_as_chosen(picks: [Index; 4]) {
        let (sheet, mut answers) = (load(SHEET), Vec::<String>::new());
        let draft = |answers: &[String]| sheet.rule_draft(&answers.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        for (at, pick) in picks.iter().enumerate() {
            let choices = draft(&answers).questions.swap_remove(at).choices;
            // The later parties have fewer choices, and are picked less often.
            let weighted = if at == 0 { vec![0, 0, 0, 0, 1, 1, 1, 2] } else { (0..choices.len()).collect() };
            answers.push(choices[*pick.get(&weighted)].clone());
        }
        let RuleDraft { sentence, questions, .. } = draft(&answers);
        prop_assert!(questions.iter().map(|question| &question.answer).eq(&answers));

        let wanted = meaning(&format!("{SHEET}\nTrait\n{}\n", by_hand([0, 1, 2, 3].map(|at| &*answers[at]))));
        prop_assert_eq!(&meaning(&edited(SHEET, &sheet.adding_rule("Trait", &sentence).unwrap())), &wanted, "{:?}", answers);

        let stuck = format!("{SHEET}\nTrait\nThey strike like 2 regiments.\n");
        let mended = edited(&stuck, &load(&stuck).adding_meaning(stuck.len() - 5, &sentence).unwrap().edit);
        prop_assert_eq!(&meaning(&mended), &wanted);
    }
}

#[test]
fn the_menus_follow_the_answers_before_them() {
    let choices = |answers: &[&str]| draft(answers).questions.swap_remove(answers.len()).choices;
    assert_eq!(choices(&["This unit"]).len(), 13);
    assert_eq!(choices(&["Its brigade"]), ["Fortitude tests"]);
    assert_eq!(choices(&["This unit", "Range"]), ["+3\"", "+6\"", "-3\"", "-6\"", "halved", "doubled"]);
    assert!(choices(&["This unit", "Special rules"]).contains(&"has Fire and Sword".to_owned()));
    assert_eq!(choices(&["The enemy", "Hit rolls", "-1"]).len(), 41);
    assert!(!choices(&["This unit", "Melee value", "+1"]).iter().any(|when| when.starts_with("In ")));

    let stale = draft(&["Its brigade", "Range", "-1", "In melee"]);
    assert_eq!(stale.sentence, "Subtract 1 from the fortitude tests of its brigade.");
    assert!(load("X\nGame: Fate of Battle\n").rule_draft(&[]).is_none());
}

#[test]
fn the_sample_is_an_attack_in_which_the_rule_counts() {
    let sample = |answers: [&str; 4]| {
        let sample = draft(&answers).sample?;
        Some((sample.after.attack, sample.before.mean_losses, sample.after.mean_losses))
    };
    let (attack, before, after) = sample(["This unit", "Fire value", "+1", "If this unit is in square"]).unwrap();
    assert!(attack.starts_with("Your Infantry") && attack.contains("in square"), "{attack}");
    assert_eq!((before, after), (1.5, 2.0));

    let (attack, before, after) = sample(["The enemy", "Melee value", "halved", "Against cavalry"]).unwrap();
    assert!(attack.starts_with("Enemy Cavalry"), "{attack}");
    assert_eq!((before, after), (2.0, 1.0));

    assert_eq!(sample(["This unit", "Special rules", "has Fire and Sword", "Always"]).unwrap().2, 2.5);
    assert_eq!(sample(["This unit", "Move", "+3\"", "Always"]), None);
}

#[test]
fn a_rule_is_added_after_the_others_or_under_a_new_heading() {
    let added =
        |text: &str, name: &str| load(text).adding_rule(name, "It gets +1 Fire.").map(|edit| edited(text, &edit));
    let list = "BRIGADE: One\n2 x Foot\n";
    assert_eq!(added(&format!("{SHEET}\n{list}"), "keen"), Ok(format!("{SHEET}\nKeen\nIt gets +1 Fire.\n\n{list}")));
    assert_eq!(
        added("X\r\nARMY RULES\r\nOld: +1 Melee.", "Keen").unwrap(),
        "X\r\nARMY RULES\r\nOld: +1 Melee.\r\n\r\nSPECIAL RULES\r\nKeen\r\nIt gets +1 Fire."
    );
    for (name, why) in
        [("", "Give the rule"), ("square", "already a rule called Square"), ("It is, you see.", "six words")]
    {
        assert!(added(SHEET, name).unwrap_err().contains(why), "{name}");
    }
}

#[test]
fn a_meaning_keeps_the_effects_of_the_other_sentences() {
    let rule =
        "X\nSPECIAL RULES\nTrait\nIt gets +1 Fire. They strike like 2 regiments. They lose 2 dice of 3 at whim.\n";
    let first = load(rule).adding_meaning(rule.find("Trait").unwrap(), "It gets +2 Melee.").unwrap();
    assert_eq!((&*first.item, first.replaces.as_deref()), ("Trait", Some("They strike like 2 regiments.")));
    let once = edited(rule, &first.edit);
    let twice = edited(&once, &load(&once).adding_meaning(once.len() - 1, "It hits on 3+.").unwrap().edit);
    assert_eq!(
        &twice[rule.len()..],
        "Means: Add 1 to the Fire value of this unit. The players apply (They lose 2 dice of 3 at whim). It gets +2 Melee. \
         It hits on 3+.\n"
    );
    assert!(load(rule).adding_meaning(0, "It gets +2 Melee.").is_none());
}
