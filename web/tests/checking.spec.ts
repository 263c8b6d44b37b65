import type { Checked } from "../src/answers";
import { answerTo, expect, test } from "./support";

test("opens on Brunswick, with its warning in view", async ({ editor, page }) => {
  await expect(editor.problems.getByText("unexplained-profile").first()).toBeInViewport();
  await expect(page.locator(".cm-lintRange-warning")).toContainText("Avante-Garde");
  await expect(page.locator(".cm-lintRange-warning")).toBeInViewport();
  await expect(editor.paper).toContainText("Gelernte Jager");
});

test("underlines a mistake as it is typed, and fixes it in one click", async ({ editor, page }) => {
  await editor.write("MY ARMY\n");
  // The drum takes two UTF-16 units, and one of the library's columns.
  await editor.text.pressSequentially("Drums 🥁 = Line Infantry + Gaurd");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Gaurd");
  await expect(editor.problems).toContainText("Did you mean Guard?");

  await editor.press("Change to Guard");
  await expect(editor.verdict).toHaveText("No problems");
  expect((await editor.save()).text).toBe("MY ARMY\nDrums 🥁 = Line Infantry + Guard");

  await editor.text.press("ControlOrMeta+z");
  await expect(editor.verdict).toHaveText("1 error");
});

test("offers a button for each of several fixes", async ({ editor }) => {
  const sheet = "MINE\nFoot = Line Infantry + Hated\nSPECIAL RULES\nHated\nThe French get -1 Melee.\n";
  const { diagnostics } = answerTo<Checked>(["check", "-"], sheet);
  const fixes = diagnostics.find((problem) => problem.code === "assumed-reading")?.fixes ?? [];
  await editor.write(sheet);
  const buttons = editor.problems.getByRole("listitem").filter({ hasText: "assumed-reading" }).locator(".remedy");
  await expect(buttons).toHaveCount(2);
  await expect(buttons).toHaveText(fixes.map((fix) => fix.title));

  await buttons.last().click();
  await expect(buttons).toHaveCount(0);
  expect((await editor.save()).text).toBe(`${sheet.trimEnd()}${fixes[1]?.text}\n`);
});

test("offers the help and the fix over the underlined word", async ({ editor, page }) => {
  await editor.write("MY ARMY\nGuards = Line Infantry + Gaurd\n");
  await page.locator(".cm-lintRange-error").hover();
  const tooltip = page.locator(".cm-tooltip-lint");
  await expect(tooltip).toContainText("unknown-option");
  await tooltip.getByRole("button", { name: "Change to Guard" }).click();
  await expect(editor.verdict).toHaveText("No problems");
});

test("colours the text as the library read it", async ({ editor, page }) => {
  await editor.write("MY ARMY\nGuards = Line Infantry + Guard # for now\n");
  await expect(page.locator(".as-name")).toHaveText(["Guards"]);
  await expect(page.locator(".as-comment")).toHaveText(["# for now"]);
});

test("shows how each sentence was read", async ({ editor, page }) => {
  await editor.write("MY ARMY\nSPECIAL RULES\nSteady\nAdd 1 to valour tests for this unit. They wore green coats.\n");
  await editor.view("How it was read");
  const rule = page.getByRole("article").filter({ has: page.getByRole("button", { name: "Steady" }) });
  await expect(rule.locator(".badge")).toHaveText(["compiled", "text"]);
  await expect(rule.locator(".effect")).toContainText("valour");
});

test("shows markup in a unit's name as text, everywhere", async ({ editor, page }) => {
  const name = "<img><b>Bold</b>";
  await editor.write(`MY ARMY\n${name} = Line Infantry\nOthers = ${name}s\n`);
  await expect(editor.problems).toContainText(name);
  await expect(editor.paper).toContainText(name);
  await expect(editor.paper.locator("img")).toHaveCount(0);
  await editor.view("How it was read");
  await expect(page.getByRole("tabpanel")).toContainText(name);
  await editor.view("Odds");
  await expect(editor.side("Attacker").locator("option:checked").first()).toHaveText(name);
  await editor.view("Balance");
  await page.getByRole("button", { name: `${name} costs` }).click();
  await expect(page.getByRole("region", { name })).toContainText(name);
  await expect(page.locator("main img:not(.cm-widgetBuffer), main b")).toHaveCount(0);
});

test("has something to say of an empty file in every view", async ({ editor, page }) => {
  await editor.press("New");
  await editor.press("An empty file, to paste into");
  await expect(editor.problems).toContainText("empty-sheet");
  await expect(editor.paper).toHaveText("There is nothing to print yet.");
  await editor.view("How it was read");
  await expect(page.getByRole("tabpanel")).toContainText("no rule sentences");
  await editor.view("Odds");
  await expect(page.getByRole("tabpanel")).toContainText("Once this file has a unit");
  await editor.view("Balance");
  await expect(page.getByRole("tabpanel")).toContainText("Once this file has a unit of its own");
});
