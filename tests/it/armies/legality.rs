//! Lists against limits.

use serde_json::json;

use super::support::{army, club, found, list, priced, says_in};
use crate::support::{codes, load};

/// The limit, brigades that just keep it, and brigades that just break it.
const CASES: &[(&str, &str, &str)] = &[
    ("No more than 2 Guard units.", "2 Line Infantry + Guard", "2 Line Infantry + Guard | Heavy Cavalry + Guard"),
    ("0-1 Horse Artillery.", "Horse Artillery; Field Artillery", "2 Horse Artillery"),
    ("It must include at least 2 Line Infantry.", "Line Infantry | Line Infantry + Elite", "Line Infantry; Militia"),
    ("One artillery unit per brigade.", "Field Artillery | Field Artillery", "Field Artillery; Horse Artillery"),
    ("Cavalry and infantry cannot be in the same brigade.", "Militia | Light Cavalry", "Militia; Light Cavalry"),
    ("Cavalry must be in their own brigades.", "Light Cavalry; Heavy Cavalry", "Light Cavalry; Horse Artillery"),
    ("One artillery unit for every full 50 points.", "2 Field Artillery", "3 Field Artillery"),
    ("One artillery unit per 50 points or part thereof.", "3 Field Artillery", "4 Field Artillery"),
    ("One artillery unit per 20 points spent.", "Field Artillery; Line Infantry", "Field Artillery; 2 Militia"),
    ("One Rifle Detachment for every 3 Militia.", "6 Militia; 2 Rifle Detachment", "5 Militia; 2 Rifle Detachment"),
    ("At most 25% of the army's points on allies.", "3 Militia; portuguese: Militia", "2 Militia; portuguese: Militia"),
    ("At most 10% of the points limit on allies.", "portuguese: Caçadores", "4 x portuguese: Militia"),
    ("At most 1 Portuguese unit.", "Militia; portuguese: Militia", "2 x portuguese: Militia"),
    ("At least half of its units must be infantry.", "2 Militia | 2 Light Cavalry", "2 Militia | 3 Light Cavalry"),
    ("More than half of its units must be infantry.", "3 Militia | 2 Light Cavalry", "2 Militia | 2 Light Cavalry"),
    ("No more than 20 points of cavalry per brigade.", "Light Cavalry | Light Cavalry", "2 Light Cavalry"),
    ("Militia may not be taken.", "Line Infantry", "Line Infantry; Militia"),
    ("Only Line Infantry may be Guard.", "Line Infantry + Guard; Light Cavalry", "Light Cavalry + Guard"),
    ("At most 1 cavalry unit other than Lancers.", "Heavy Cavalry; Light Cavalry + Lancers", "2 Light Cavalry"),
    ("No unit may be taken more than twice.", "2 Militia; 2 Light Cavalry", "2 Militia | Militia + Unpredictable"),
    (
        "An army may have only one Marshal.",
        "Marshal; Militia | General of Brigade; Militia",
        "Marshal; Militia | Marshal; Militia",
    ),
    ("Each brigade must have a commander.", "Commander: Bob, 0; Militia", "Commander: Bob, 0; Militia | Militia"),
    (
        "At most 1 cavalry brigade.",
        "Light Cavalry | 2 Militia; Light Cavalry",
        "Light Cavalry | Militia; Light Cavalry",
    ),
    ("An infantry brigade may have one gun.", "2 Field Artillery; Light Cavalry", "2 Field Artillery; 2 Militia"),
    ("Guns may only join cavalry brigades.", "Light Cavalry; Horse Artillery | Militia", "Militia; Horse Artillery"),
    ("The army commander must be a Marshal.", "C-in-C: Marshal; Militia", "C-in-C: General of Brigade; Militia"),
    (
        "No unit may be both Elite and Lancers.",
        "Light Cavalry + Elite; Light Cavalry + Lancers",
        "Light Cavalry + Elite + Lancers",
    ),
    ("The army commander must be a Marshal.", "C-in-C: Marshal; Militia", "Militia"),
    (
        "No more than half of the infantry may be elite.",
        "Line Infantry | 2 Heavy Cavalry + Elite",
        "Line Infantry + Elite | 2 Heavy Cavalry",
    ),
    (
        "At least half of the infantry must be elite.",
        "Line Infantry; Line Infantry + Elite",
        "2 Line Infantry | 2 Heavy Cavalry + Elite",
    ),
    ("At most 50% of its infantry may be artillery.", "2 Militia; Field Artillery", "2 Militia; 2 Field Artillery"),
    ("Guard units require a Marshal.", "Marshal; Militia | Line Infantry + Guard", "Line Infantry + Guard"),
    ("Guard may only be taken in armies of 150 points or more.", "Militia", "Line Infantry + Guard"),
];

#[test]
fn each_kind_is_enforced_at_its_edge() {
    for (limit, keeps, breaks) in CASES {
        let limits = format!("ARMY LIMITS\n{limit}");
        assert_eq!(found(&army(&limits, keeps)), [""; 0], "{limit}");
        assert_eq!(found(&army(&limits, breaks)), ["army-limit"], "{limit}");
        assert_eq!(priced(&army(&limits, keeps))["checked"], json!([limit]));
    }
}

#[test]
fn the_error_quotes_the_limit_gives_the_count_and_stands_where_it_is_passed() {
    let list = list("RESTRICTIONS\n0-2 Militia", "BRIGADE: A\n2 Militia\nMilitia\n2 Militia");
    assert_eq!(codes(&list.check()), [("army-limit", 5)]);
    assert_eq!(list.diagnostics()[0].message, "This army has 5 Militia units, which breaks the limit \"0-2 Militia\"");
    assert_eq!(list.diagnostics()[0].help, "It may have 2. Take out 3.");
}

#[test]
fn a_list_keeps_its_own_limits_and_those_of_its_sheet() {
    let list =
        list("ARMY LIMITS\nAt least 1 Marshal.", "ARMY LIMITS\nAt least 1 artillery unit.\n\n1st Brigade\n2 Militia");
    assert_eq!(found(&list), ["army-limit"; 2]);
}

#[test]
fn an_entry_with_an_error_may_be_what_is_lacking() {
    let limits = "ARMY LIMITS\nAt least 2 Line Infantry.\n0-1 Militia.";
    assert_eq!(found(&army(limits, "2 Line Infantri; 2 Militia")), ["unknown-unit", "army-limit"]);
}

#[test]
fn the_title_of_a_list_makes_no_unit_portuguese() {
    let text = "PORTUGUESE\nAllies: portuguese\nARMY LIMITS\nNo Portuguese units.\nBRIGADE: A\n2 Militia\n";
    assert_eq!(found(&crate::support::load(text)), [""; 0]);
}

#[test]
fn a_limit_that_is_not_enforced_is_named() {
    for (before, limit, code) in [
        ("ARMY LIMITS", "No more than 2 units that the umpire frowns upon.", "unread-sentence"),
        ("ARMY LIMITS", "No more than 2 Zouaves.", "unknown-category"),
        ("ARMY LIMITS", "No more than 2 heavy infantry units.", "unknown-category"),
        ("ARMY LIMITS", "Only one Emperor.", "unknown-category"),
        ("NOTES\nThe Guard was small.", "An army may have no more than 2 Guard units.", "stray-limit"),
        ("NOTES", "You may only field one of these in an army.", "stray-limit"),
        ("SPECIAL RULES\nRare\nAdd 1 to its Melee value.", "Each brigade must include a commander.", "stray-limit"),
    ] {
        let rest = format!("{before}\n{limit}");
        // In a rule, the sentence is a guess as well.
        let guess = before.starts_with("SPECIAL").then_some("assumed-reading");
        assert_eq!(found(&club(&rest)), guess.into_iter().chain([code]).collect::<Vec<_>>(), "{limit}");
        let list = priced(&army(&rest, "3 Line Infantry + Guard"));
        assert_eq!((&list["not_checked"], &list["diagnostics"]), (&json!([limit]), &json!([])));
    }
}

#[test]
fn history_is_no_limit() {
    for prose in ["The army had only two Guard units.", "Each brigade had one battery.", "An army may include Militia."]
    {
        assert_eq!(found(&club(&format!("NOTES\n{prose}"))), [""; 0], "{prose}");
    }
}

#[test]
fn limits_that_no_army_can_keep_are_reported() {
    for (limits, is_impossible) in [
        ("At least 3 Militia.\nAt most 2 Militia.", true),
        ("At most 2 infantry units.\nAt least 3 Line Infantry.", true),
        ("No Marshal.\nThe army must include a Marshal.", true),
        ("At least 2 artillery units per brigade.\nAt most 1 artillery unit.", true),
        ("At least half of its units must be cavalry.\nAt most 1/3 of its units may be cavalry.", true),
        ("An army must have 3-2 Militia.", true),
        ("At least 2 Militia.\nAt most 2 Militia.", false),
        ("At least 3 infantry units.\nAt most 2 Line Infantry.", false),
        ("At least 3 artillery units.\nAt most 1 artillery unit per brigade.", false),
        ("At least 3 Line Infantry.\nAt most 2 Guard units.", false),
        ("At least 3 commanders.\nAt most 1 Marshal.", false),
    ] {
        let expected = Vec::from_iter(is_impossible.then_some("impossible-limits"));
        assert_eq!(found(&club(&format!("ARMY LIMITS\n{limits}"))), expected, "{limits}");
    }
}

#[test]
fn an_option_may_be_one_to_a_brigade() {
    for option in [
        "One infantry unit per brigade may be veterans for 2 points.",
        "One infantry unit in each brigade, apart from militia, may be veterans for 2 points.",
        "Infantry may be veterans for 2 points, but only one per brigade.",
        "Infantry may be veterans for 2 points. Only one unit per brigade may take this option.",
    ] {
        let rest = format!("UNIT OPTIONS\nVeterans: {option}");
        assert_eq!(found(&army(&rest, "Line Infantry + Veterans | Line Infantry + Veterans")), [""; 0], "{option}");
        assert_eq!(found(&army(&rest, "2 Line Infantry + Veterans")), ["option-limit"], "{option}");
        assert_eq!(found(&army(&rest, "Light Cavalry + Veterans")), ["ineligible-option"], "{option}");
    }
}

#[test]
fn a_brigade_is_of_the_arm_that_its_name_gives() {
    let limit = "ARMY LIMITS\nEach infantry brigade may have at most 1 artillery unit.";
    let codes = |name: &str| found(&list(limit, &format!("BRIGADE: {name}\n2 x Line Infantry\n3 x Field Artillery")));
    assert_eq!((codes("1st Infantry Brigade"), codes("Guns")), (vec!["army-limit"], vec![]));
}

#[test]
fn a_limit_with_two_meanings_is_a_guess() {
    for (base, limit, meant) in [
        ("french", "No more than one battery per brigade.", "at most 1 artillery unit"),
        ("allies", "Each brigade may have one artillery unit for every 50 points.", "for every 50 points spent"),
        ("allies", "An army may have 2-4 Heavy Cavalry.", "at least 2 Heavy Cavalry"),
    ] {
        let sheet = load(&format!("X\nBased on: {base}\nARMY LIMITS\n{limit}\n"));
        assert_eq!(found(&sheet), ["assumed-reading"], "{limit}");
        assert!(says_in(&sheet).contains(meant), "{limit}");
        assert!(sheet.show(200).contains(&format!("GUESSED   {limit}")), "{limit}");
    }
}

#[test]
fn a_terse_limit_under_another_heading_is_named() {
    for rest in ["FORCE SELECTION\nMax 1 Heavy Cavalry", "HOUSE RULES\nNo Militia", "CAVALRY NOTES\nHeavy Cavalry 0-1"]
    {
        let limit = rest.lines().last().unwrap();
        assert_eq!(priced(&army(rest, "2 Line Infantry"))["not_checked"], json!([limit]));
    }
}

#[test]
fn a_name_without_its_bracket_keeps_its_spelling() {
    let sheet = club("Krakus (1813) = Light Cavalry\nARMY LIMITS\n0-1 Krakus.");
    assert_eq!(says_in(&sheet), "An army may have at most 1 Krakus unit.");
}
