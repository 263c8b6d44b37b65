//! Any query gets an answer or a reason. The lines of the input are the attacker, the target, a distance and supports.

#![no_main]

use vfsheet::{Attack, Document};
use vfsheet_fuzz::{inspect, load};

thread_local! {
    static DOCUMENTS: [Document; 2] =
        [load(include_bytes!("../../sheets/brunswick.vfs")), load(include_bytes!("../../examples/roster.vfs"))];
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let attacker = lines.next().unwrap_or_default();
    let target = lines.next().unwrap_or(attacker);
    let distance = lines.next().and_then(|inches| inches.parse().ok());
    let supports: Vec<_> = lines.take(5).collect();

    let shot = Attack::fire(attacker, target);
    let attacks = [distance.into_iter().fold(shot, Attack::distance), Attack::melee(attacker, target)]
        .map(|attack| supports.iter().copied().fold(attack, Attack::support));
    DOCUMENTS.with(|documents @ [sheet, roster]| {
        inspect(&sheet.unit(attacker), 80);
        inspect(&roster.charge(attacker), 80);
        for document in documents {
            attacks.iter().for_each(|attack| inspect(&document.attack(attack), 80));
            inspect(&document.attack(&attacks[0].clone().times(3)), 80);
            inspect(&document.fight(&attacks[1]), 80);
        }
    });
});
