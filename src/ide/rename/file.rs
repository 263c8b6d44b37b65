//! Keeps a file pointing at another whose name changes.

use crate::ide::edit::Edit;
use crate::ide::view::View;
use crate::interpret;
use crate::small_sort::SmallSort;
use crate::source::{Name, Slice, text};
use crate::syntax::setting::sheet_name;
use crate::workspace::Document;

/// What must change in this file if the one that was found as `old` is now called `new`: the settings that name it, and
/// the prefix of a unit such as `club: Guards`. There is an edit for each, even if the name is the same.
///
/// ```
/// # use vfsheet::{Document, Finder, Found};
/// # struct Club;
/// # impl Finder for Club {
/// #     fn find(&self, _: &str, _: &str) -> Result<Found, String> {
/// #         Ok(Found::new("club.vfs", b"CLUB\nGuards = Line Infantry + Guard\n".to_vec()))
/// #     }
/// # }
/// let list = Document::load("list.vfs", b"MINE\nBased on: sheets/club.vfs\n", &Club);
/// assert_eq!(vfsheet::ide::renaming_file(&list, "club.vfs", "ours.vfs")[0].text, "sheets/ours.vfs");
/// ```
pub fn renaming_file(document: &Document, old: &str, new: &str) -> Vec<Edit> {
    let Some(sheet) = document.sheet() else { return Vec::new() };
    let mut homes = sheet.chain().skip(1).chain(sheet.allies.iter().map(|ally| &**ally));
    let home = homes.find(|home| home.source.name == old);
    if home.is_none() && sheet.named.values().all(|named| named.source.name != old) {
        return Vec::new();
    }
    let outline = View::new(document).outline;

    let names = outline.settings.iter().flat_map(|setting| setting.sheets());
    let is_old = |name: &Slice<'_>| {
        sheet.named.get(sheet_name::unquoted(*name).text).is_some_and(|named| named.source.name == old)
    };
    let in_settings = names.filter(is_old).map(|name| {
        let path = sheet_name::read(name.text);
        let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        Edit::new(name.span(), sheet_name::written(&format!("{folder}{new}")))
    });

    let brigades = interpret::settle(sheet, &outline).brigades;
    let entries = brigades.iter().flat_map(|brigade| &brigade.entries).map(|entry| &entry.order);
    let orders = outline.recipes.iter().map(|recipe| &recipe.order).chain(entries);
    let in_prefixes = orders
        .filter_map(|order| order.prefix)
        .filter(|prefix| home.is_some_and(|home| home.name == Name::new(prefix.text)))
        .map(|prefix| Edit::new(prefix.span(), text::escaped(sheet_name::prefix(new).as_str())));

    let mut edits: Vec<_> = in_settings.chain(in_prefixes).collect();
    edits.sort_small_by_key(|edit| edit.range.start);
    edits
}
