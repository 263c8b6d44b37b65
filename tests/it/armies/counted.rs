//! Every line of a list is counted or refused. Lines are parted by "; ", and `FOOT` stands for a brigade of 20 points.

use vfsheet::Document;
use vfsheet::muster::{self, Action};

use super::support::{found, list, priced};
use crate::support::load;

fn typed(lines: &str) -> Document {
    list("", &format!("\n{}", lines.replace("FOOT", "; BRIGADE: Foot; 2 x Line Infantry").replace("; ", "\n")))
}

#[test]
fn these_are_counted() {
    for (lines, points) in [
        ("1st Brigade, led by Marshal Ney; 2 x Line Infantry", 30),
        ("1st Brigade with its battery; Line Infantry; Field Artillery", 20),
        ("1st Brigade (Line and Rifles); 2 x Militia", 8),
        ("2nd Brigade (Ligny, June 16); 2 x Militia", 8),
        ("Allies: portuguese; Anglo-Portuguese Brigade; 2 x Militia", 8),
        ("5th Division as at Waterloo; 1st Brigade; 2 x Militia", 8),
        ("Strength: 4,000 men, 12 guns; Maximilian 1809; Max 4 players; FOOT", 20),
        ("FOOT; Commander: Marshal Ney and staff", 30),
        ("Scale: 1 base = 1 battalion; FOOT", 20),
        ("FOOT; Commander: Marshal the Prince of Thurn and Taxis", 30),
        ("1st Brigade led by Marshal Ney; 2 x Line Infantry", 30),
        ("1st Brigade under Marshal Ney; 2 x Line Infantry", 30),
        ("BRIGADE: Foot under the command of Marshal Ney; 2 x Line Infantry", 30),
        ("1st Brigade (Commander: Marshal Ney); 2 x Line Infantry", 30),
        ("1st Brigade (Ney, Marshal); 2 x Line Infantry", 30),
        ("1st Brigade (French) - Field Marshal Ney - 30 pts; 2 x Line Infantry", 30),
        ("1st Brigade (Marshal Ney, 10 pts); 2 x Line Infantry", 30),
        ("1st Brigade (Marshal Ney, 30 pts); 2 x Line Infantry", 30),
        ("1st Brigade: Marshal Ney (10 pts); 2 x Line Infantry", 30),
        ("1st Brigade (led by Bob, 5 pts) - 25 pts; 2 x Line Infantry", 25),
        ("Brigade Marshal Ney; 2 x Line Infantry", 30),
        ("1st Brigade (Marshal Ney); Commander: Marshal Ney; 2 x Line Infantry", 30),
        ("1st Brigade (Marshal Ney); Commander: General of Brigade Roguet; 2 x Line Infantry", 30),
        ("Marshal Ney's Brigade; Commander: Marshal Ney; 2 x Line Infantry", 30),
        ("1st Division, led by Marshal Ney; 1st Brigade; 2 x Line Infantry", 30),
        ("General: Marshal Ney; FOOT", 30),
        ("General: Wellington, 10 points; FOOT", 30),
        ("FOOT; General: Marshal Ney", 30),
        ("FOOT; Commander: Bob +10 pts", 30),
        ("FOOT; Commander: Bob = 10", 30),
        ("FOOT; Commander: Marshal Ney (1815)", 30),
        ("FOOT; Commander: Marshal \"Ney and his 2 x Militia\"", 30),
        ("1st Brigade; Leader: General of Brigade Pacthod; 2 x Militia; FOOT", 28),
        ("1st Brigade; Leader: Marshal Ney; Militia; Militia; FOOT", 38),
        ("1st Brigade; Player: Anna; Arrives: turn 2; Militia; Militia; FOOT", 28),
        ("BRIGADE: A; 1. Militia; 2) 2 x Militia; 10. Line Infantry", 22),
        ("BRIGADE: A; 3 - Militia; 2 - Line Infantry", 32),
        ("BRIGADE: A; 1 Field Artillery; 2 Militia", 18),
        ("BRIGADE: A; 1 Field Artillery; 2 Militia; 3 Line Infantry; Total: 48", 48),
        ("By Anna Smith; Round: 2; FOOT", 20),
        ("BRIGADE: Heavy Cavalry; 2 x Line Infantry", 20),
        ("2 Heavy Cavalry Brigade; 2 x Heavy Cavalry", 24),
        ("2nd Brigade (Light Cavalry); 2 x Heavy Cavalry", 24),
        ("2nd Brigade: Militia; 2 x Militia", 8),
        ("2nd Brigade (Guard); 2 x Line Infantry + Guard", 32),
        ("2nd Brigade (Reserve); 2 x Line Infantry", 20),
        ("2nd Brigade (Guard); Line Infantry + Guard; Field Artillery", 26),
        ("Week: 3; By John Marshall; Expanded from my 15 point list.; FOOT; ; NOTES; A 10 point game needs less.", 20),
        ("Guard Brigade; 2 x Line Infantry", 20),
        ("BRIGADE: \"The Marshal's Own\"; 2 x Line Infantry", 20),
        ("My 150 point list, for a 6 x 4 table.; The Militia were raised in 1813.; FOOT", 20),
        ("FOOT; # 2 x Heavy Cavalry; #2 x Militia; ; NOTES; I would like a Marshal and some Heavy Cavalry.", 20),
    ] {
        let list = typed(lines);
        assert_eq!((found(&list), &priced(&list)["points"]), (vec![], &points.into()), "{lines}");
    }
}

#[test]
fn these_are_refused() {
    for lines in [
        "Reserve: 2 batteries; FOOT",
        "Reserve: two Rifles; FOOT",
        "A 15-point list; FOOT",
        "Game size: 15; FOOT",
        "Max 15; FOOT",
        "FOOT; Brigade battery",
        "FOOT; 2nd Brigade - as 1st Brigade",
        "2nd Brigade with attached battery; 2 x Militia",
        "2nd Brigade + gun; 2 x Militia",
        "Allies: portuguese; Portuguese Brigade; 2 x Line Infantry",
        "FOOT; Commander: Marshal Bob, ten points",
        "FOOT; Commander: Marshal Ney & Davout",
        "Army reserve: 2 x Heavy Cavalry; FOOT",
        "Reserve: 2 x Hevy Cavlry; FOOT",
        "ARMY RESERVE: 2 X HEAVY CAVALRY; FOOT",
        "Reserve - Heavy Cavalry; FOOT",
        "I also have two Heavy Cavalry in reserve.; FOOT",
        "The army was led by Marshal Ney.; FOOT",
        "MARSHAL NEY; FOOT",
        "HQ: Marshal Ney; FOOT",
        "Commanders: Marshal Ney, Marshal Davout; FOOT",
        "Baggage train, 20 points; FOOT",
        "Max points: 10; FOOT",
        "All infantry are Elite.; FOOT",
        "Upgrades: Elite; FOOT",
        "Left wing; Militia; FOOT",
        "Unit\tQty\tCost; Militia\t2\t8; Heavy Cavalry\t1\t12; FOOT",
        "FOOT; ; NOTES; Plus 2 x Heavy Cavalry, which come on later in the game.",
        "FOOT; ; SPECIAL RULES; Steady; It gets +1 Melee.; ; 2nd Brigade; 2 x Militia",
        "FOOT; ; SPECIAL RULES; Steady; It gets +1 Melee.; ; 2nd Brigade; Militia",
        "2nd Brigade: 3 x Heavy Cavalry; 2 x Line Infantry",
        "2nd Brigade - 3 Heavy Cavalry; 2 x Heavy Cavalry",
        "2nd Brigade: Militia, Militia; 2 x Militia",
        "2nd Brigade: Heavy Cavalry; 2 x Line Infantry",
        "FOOT; Brigade 2: Heavy Cavalry",
        "FOOT; BRIGADE: 2 x Heavy Cavalry",
        "FOOT; Corps Horse Artillery; 2 x Field Artillery",
        "FOOT; 2 Militia attached to brigade; 2 x Militia",
        "Infantry Brigade x2; 2 x Line Infantry",
        "1st Brigade (all Elite); 2 x Line Infantry",
        "1st Brigade (Bob, 10 pts); 2 x Line Infantry",
        "1st Brigade (Bob 10 pts) - 30 pts; 2 x Line Infantry",
        "1st Brigade (Marshal Ney) (Marshal Davout); 2 x Line Infantry",
        "1st Brigade, led by Bob; 2 x Line Infantry",
        "Marshal Ney's Brigade; 2 x Line Infantry",
        "FOOT; #1 Heavy Cavalry",
        "FOOT; #2. Marshal Ney",
        "FOOT; ; ## 2nd Brigade; 2 x Militia",
        "FOOT; ; # 2nd Brigade (Marshal Ney); 2 x Militia",
        "FOOT; Commander: Margrave",
        "FOOT; Commander: Bob (10 points, mounted)",
        "FOOT; Commander: Bob (10pts, mounted), 0 points",
        "FOOT; Commander: Marshal Ney and Marshal Davout",
        "FOOT; Commander: Marshals Ney and Davout",
        "FOOT; Commander: 2 x Marshal",
        "FOOT; Commander: Marshal Ney with Light Cavalry",
        "FOOT; Marshal Ney, 2 Militia",
        "1st Brigade (Marshall Ney); 2 x Line Infantry",
        "HQ: Marshall Ney; FOOT",
        "Wellington (10); FOOT",
        "Wellington: 10; FOOT",
        "2nd Brigade (Guard); 2 x Line Infantry",
        "2nd Brigade - Understrength; 2 x Line Infantry",
        "2nd Brigade (two of these); 2 x Line Infantry",
        "A 15pt list for Saturday.; FOOT",
        "By Marshal Ney; FOOT",
        "Heavy Cavalary; FOOT",
        "Staff: Bob, 10; FOOT",
        "1st Brigade: Line Infantry; Line Infantry; Militia",
        "1st Division: Field Artillery; 1st Brigade; 2 x Line Infantry",
        "1st and 2nd Brigade, each:; 2 x Line Infantry",
        "FOOT; 2nd Brigade: as above",
        "FOOT; Militia Brigade",
        "FOOT; Player: Bob, 2 x Militia",
        "FOOT; ; Options; Line Infantry: Elite",
        "FOOT; 24 Militia",
        "BRIGADE: A; 1 - Marshal Ney; 2 - Militia; 3 - Line Infantry",
        "BRIGADE: A; 1 - Militia; 2 - Militia; Field Artillery",
        "BRIGADE: A; 1 Militia; 2 Militia",
        "FOOT; Militia (3)",
        "FOOT; Heavy Cavalry - 2",
        "BRIGADE: A; 1 - Line Infantry; 2 - Militia",
        "BRIGADE: A; 1 Line Infantry; 2 Militia; 3 Militia",
        "BRIGADE: A; 1 Line Infantry; 2 Militia; BRIGADE: B; 3 Militia; 4 Militia",
    ] {
        assert!(found(&typed(lines)).contains(&"not-counted"), "{lines}");
    }
}

#[test]
fn a_fix_counts_what_was_refused() {
    for (lines, points) in [
        ("2nd Brigade: 3 x Heavy Cavalry\n2 x Militia", 44),
        ("BRIGADE: A\n#1 Heavy Cavalry\n2 x Militia", 20),
        ("BRIGADE: A\n1 - Heavy Cavalry\n2 - Militia", 16),
    ] {
        let text = format!("ARMY\n\n{lines}\n");
        let report = priced(&load(&text));
        let fix = &report["diagnostics"][0]["fixes"][0];
        let number = |key: &str| fix[key].as_u64().unwrap() as usize - 1;
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        lines[number("line")].replace_range(number("column")..number("end_column"), fix["text"].as_str().unwrap());
        let mended = load(&lines.join("\n"));
        assert_eq!((found(&mended), &priced(&mended)["points"]), (vec![], &points.into()), "{text}");
    }
}

#[test]
fn a_list_needs_no_title() {
    for (text, points) in [
        ("1st Brigade\n2 x Militia\n2nd Brigade\n2 x Militia", 16),
        ("Commander: Bob, 5 pts\nBRIGADE: A\n2 x Militia", 13),
    ] {
        assert_eq!(priced(&load(text))["points"], points, "{text}");
    }
    assert_eq!(found(&load("2 x Militia\nBRIGADE: A\n2 x Militia")), ["not-counted"]);
    assert_eq!(found(&load("ARMY\nBRIGADE: A\nCommander: Bob 10\n2 x Militia")), ["not-counted"]);
}

#[test]
fn a_label_that_is_a_leaders_name_prices_him() {
    let list = list("LEADERS  Points\nGeneral  7", "\nGeneral: Wellington\n\nBRIGADE: A\n2 x Militia");
    assert_eq!((found(&list), &priced(&list)["points"]), (vec![], &15.into()));
}

#[test]
fn a_player_and_an_arrival_are_given_once() {
    for lines in ["Player:", "Player: A; Player: B", "Arrives: later", "Arrives: turn 0", "Arrives: 2; Arrives: 3"] {
        assert_eq!(found(&typed(&format!("FOOT; {lines}"))), ["bad-setting"], "{lines}");
    }
}

#[test]
fn what_the_whole_army_lacks_is_blamed_on_no_brigade() {
    let list = list("ARMY LIMITS\nIt must include at least 2 Militia.", "\nBRIGADE: A\n2 x Line Infantry");
    assert_eq!(
        list.diagnostics().iter().map(|found| (found.code, found.line)).collect::<Vec<_>>(),
        [("army-limit", 1)]
    );
}

#[test]
fn a_leader_in_a_heading_has_a_row_in_the_builder() {
    for heading in ["1st Brigade (Marshal Ney)", "1st Brigade, led by Marshal Ney", "1st Brigade: Marshal Ney (10 pts)"]
    {
        let list = typed(&format!("{heading}; 2 x Militia; FOOT"));
        let muster = muster::contents(&list).unwrap();
        let (brigade, leader) = (&muster.brigades[0], &muster.brigades[0].members[0]);
        assert_eq!((&*brigade.name, &*leader.name, leader.points), ("1st Brigade", "Marshal Ney", Some(10)));
        let after =
            |action| muster::edited(&list, &action).unwrap().text.split_once("\n\n").unwrap().1.replace('\n', "; ");
        let foot = "; BRIGADE: Foot; ";
        assert_eq!(
            after(Action::Rename { line: brigade.line, name: "Old Brigade".to_owned() }),
            format!("Old Brigade; Commander: Marshal Ney; 2 x Militia; {foot}2 x Line Infantry; ")
        );
        assert_eq!(
            after(Action::Remove { line: leader.line }),
            format!("1st Brigade; 2 x Militia; {foot}2 x Line Infantry; ")
        );
        assert_eq!(
            after(Action::Move { line: leader.line, brigade: Some(muster.brigades[1].line) }),
            format!("1st Brigade; 2 x Militia; {foot}Commander: Marshal Ney; 2 x Line Infantry; ")
        );
    }
}

#[test]
fn a_size_in_the_title_and_a_struck_entry_are_refused() {
    let army = |title: &str, entry: &str| {
        found(&load(&format!("{title}\nBased on: allies\n\n1st Brigade\n{entry}\n2 x Militia\n")))
    };
    assert_eq!(army("Prussians (15 pts)", "Line Infantry"), ["not-counted"]);
    assert_eq!(army("Prussians (100 pts)", "Line Infantry"), [""; 0]);
    assert_eq!(army("Prussians", "~~Line Infantry~~"), ["not-counted"]);
}

#[test]
fn a_leaders_option_is_no_part_of_his_name() {
    let sheet = "X\nBased on: allies\n\nUNIT OPTIONS\nAudacious: A leader may take this option for 20 points.\n\n\
                 BRIGADE: A\nCommander: Audacious Bob, 0 points\n2 x Militia\n";
    assert_eq!(found(&load(sheet)), ["not-counted"]);
}

#[test]
fn a_limit_in_a_footnote_is_named() {
    for note in ["*At most 1 per army.", "*0-1 per army.", "*Maximum of one per brigade"] {
        assert_eq!(
            found(&load(&format!("X\nGrenadiers* = Line Infantry + Elite\n\n{note}\n"))),
            ["stray-limit"],
            "{note}"
        );
    }
}
