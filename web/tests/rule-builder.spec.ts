// The rule builder's dialog.

import type { Locator } from "@playwright/test";
import { type Editor, expect, test } from "./support";

const SHEET = "JÄGER 🎺\nFoot = Line Infantry\n";

async function build(editor: Editor, answers: Record<string, string>): Promise<Locator> {
  await editor.press("Build a rule");
  const dialog = editor.page.getByRole("dialog", { name: "Build a rule" });
  for (const [question, answer] of Object.entries(answers)) {
    await dialog.getByLabel(question, { exact: true }).selectOption(answer);
  }
  return dialog;
}

test("menus make a sentence, show its effect and add it as a rule", async ({ editor }) => {
  await editor.write(SHEET);
  const answers = { Who: "The enemy", "By how much": "halved", When: "If this unit is in square" };
  const dialog = await build(editor, answers);
  const sentence = "Halve the Melee value of its attacker if this unit is in square.";
  await expect(dialog.getByRole("blockquote")).toHaveText(sentence);
  const figures = (row: string) => dialog.getByRole("row", { name: row }).getByRole("cell");
  await expect(figures("Without the rule")).toContainText(["4", "4+", "2.00"]);
  await expect(figures("With it")).toContainText(["2", "4+", "1.00"]);

  await dialog.getByLabel("Name").fill("square");
  await editor.press("Add as a new rule");
  await expect(dialog.getByRole("alert")).toContainText("already a rule called Square");
  await dialog.getByLabel("Name").fill("Hedgehog");
  await dialog.getByLabel("Name").press("Enter");
  await expect(editor.text).toBeFocused();
  expect((await editor.save()).text).toBe(`${SHEET}\nSPECIAL RULES\nHedgehog\n${sentence}\n`);

  await editor.press("Undo");
  expect((await editor.save()).text).toBe(SHEET);
});

test("a sentence that was not understood is given its meaning", async ({ editor }) => {
  const stuck = `${SHEET}\nARMY RULES\nBlood Up\nOnce roused, they strike twice as hard as any 2 regiments.`;
  await editor.write(stuck);
  await expect(editor.problems).toContainText("unread-sentence");
  const dialog = await build(editor, { "By how much": "+2", When: "If this unit is assaulting" });
  await expect(dialog).toContainText("stands for “Once roused");
  await editor.press("Add to Blood Up as a Means: line");
  await expect(editor.problems).not.toContainText("unread-sentence");
  const means = "Means: Add 2 to the Melee value of this unit if it is assaulting.";
  expect((await editor.save()).text).toBe(`${stuck}\n${means}`);
});

test("a choice that no longer fits gives way, and the others stay", async ({ editor }) => {
  await editor.write(SHEET);
  const dialog = await build(editor, { "By how much": "doubled", When: "Against cavalry", "What changes": "Move" });
  await expect(dialog.getByRole("blockquote")).toHaveText("Double the move of this unit.");
  await expect(dialog).toContainText("does not change the odds");
  await expect(dialog.getByRole("button", { name: "Means:" })).toHaveCount(0);
});

test("a roster has no rules to build", async ({ editor }) => {
  await editor.write("X\nGame: Fate of Battle\n");
  await editor.press("Build a rule");
  await expect(editor.page.getByRole("alert")).toContainText("Valour & Fortitude sheet");
});
