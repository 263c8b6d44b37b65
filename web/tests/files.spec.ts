import { editorUrl } from "../scripts/browser.js";
import { Editor, expect, test, vfsheet } from "./support";

const HEADER = ["INFANTRY UNITS", "Figures", "Weapon (Range)", "Fire", "Melee", "Tenacity", "Special Rules", "Points"];
const ROW = ["Fusiliers", "24-36", 'Musket (12")', "3", "4", "3", "Skirmishers, Square", "10"];

test("keeps the text through a reload, and for the next window", async ({ editor, page, context }) => {
  await editor.write("MY ARMY\nJägers = Light Infantry");
  await page.reload();
  await expect(editor.paper).toContainText("Jägers");

  const next = new Editor(await context.newPage());
  await next.page.goto(editorUrl);
  await expect(next.text).toContainText("Jägers");

  await next.write("ANOTHER ARMY");
  await page.reload();
  await expect(editor.text).toContainText("Jägers");
});

test("warns when the browser will not keep the text", async ({ editor, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await editor.write("MY ARMY");
  await expect(page.getByRole("alert")).toContainText("not keeping your changes");
});

for (const [encoding, mark] of [
  ["utf16le", "\ufeff"],
  ["latin1", ""],
] as const) {
  test(`opens a file saved as ${encoding}`, async ({ editor }) => {
    await editor.open("old.txt", Buffer.from(`${mark}OLD\r\nJägers = Light Infantry\r\n`, encoding));
    await expect(editor.paper).toContainText("Jägers");
    expect(await editor.save()).toEqual({ name: "old.txt", text: "OLD\nJägers = Light Infantry\n" });
  });
}

test("says how to get the text out of a PDF", async ({ editor, page }) => {
  await editor.open("sheet.pdf", "%PDF-1.7");
  await expect(page.getByRole("alert")).toContainText("sheet.pdf is a PDF");
  await expect(page).toHaveTitle(/brunswick/);
});

test("asks before it replaces changes that are not saved", async ({ editor, page }) => {
  await editor.write("MINE");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await editor.open("brunswick.vfs", "THEIRS");
  await asked;
  expect((await editor.save()).text).toBe("MINE");
});

test("opens a base beside the sheet that names it", async ({ editor, page }) => {
  await editor.write("MINE\nBased on: ../shared/club.vfs\nOld Guard = Guards + Elite\n");
  await editor.open("club.vfs", "CLUB\nGuards = Line Infantry + Guard\n", "Open the file");
  await expect(editor.verdict).toHaveText("No problems");
  await expect(editor.text).toContainText("Old Guard");

  await editor.press("club.vfs");
  await editor.write("CLUB\nGuards = Line Infantry + Gaurd\n");
  await editor.press("brunswick.vfs");
  await editor.press("club.vfs, line 2");
  await expect(page).toHaveTitle(/club/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Gaurd");
});

test("opens a file dropped on the text or on the printed page", async ({ editor, page }) => {
  for (const [name, target] of Object.entries({ Foot: editor.text, Horse: editor.paper })) {
    await target.evaluate((element, name) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([`DROPPED\n${name} = Militia\n`], `${name}.vfs`));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, name);
    await expect(page).toHaveTitle(`${name}.vfs - vfsheet`);
    await expect(editor.paper).toContainText(name);
  }
});

const wordRow = (cells: string[]) =>
  `<tr>\n${cells.map((cell) => `<td>\n<p>${cell.replace(", ", ",</p><p>")}<o:p></o:p></p>\n</td>`).join("")}</tr>`;
const clipboards = {
  Word: { "text/html": `<style>p {}</style><p>MY ARMY</p><table>${wordRow(HEADER)}${wordRow(ROW)}</table>` },
  "a spreadsheet": { "text/plain": `MY ARMY\r\n${HEADER.join("\t")}\r\n${ROW.join("\t")}\r\n` },
};

for (const [source, clipboard] of Object.entries(clipboards)) {
  test(`takes a table pasted from ${source}, and formats it as the command line does`, async ({ editor }) => {
    await editor.text.press("ControlOrMeta+a");
    await editor.text.evaluate((element, clipboard) => {
      const clipboardData = new DataTransfer();
      for (const [type, data] of Object.entries(clipboard)) clipboardData.setData(type, data);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, clipboard);
    await expect(editor.verdict).toHaveText("No problems");
    await expect(editor.paper).toContainText("Fusiliers");

    const pasted = (await editor.save()).text;
    expect(pasted).toContain(ROW.join("\t"));
    await editor.press("Format");
    expect((await editor.save()).text).toBe(vfsheet(["fmt", "-"], pasted));
  });
}

test("will not format a sheet with an error", async ({ editor, page }) => {
  await editor.write("MINE\nGuards = Line Infantry + Gaurd\n");
  await editor.press("Format");
  await expect(page.getByRole("alert")).toContainText("Gaurd");
});

test("prints the page as the text now stands, from any view", async ({ editor, page }) => {
  await editor.view("Odds");
  await editor.paper.evaluate(() => {
    window.print = () => {
      parent.document.body.dataset.printed = document.body.textContent;
    };
  });
  await editor.write("MINE\nLast Minute = Militia\n");
  await page.keyboard.press("ControlOrMeta+p");
  await expect(page.locator("body")).toHaveAttribute("data-printed", /Last Minute/);
});
