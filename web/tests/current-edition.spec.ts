import type { Balance, Fight } from "../src/answers";
import { percent } from "../src/numbers";
import { Player } from "./builder-support";
import { answerTo, example, expect, test } from "./support";

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test("a fresh page gives a legal French army of 300 points, with an elite unit and a general", async ({
    editor,
    page,
  }) => {
    const player = new Player(page);
    await expect(page.locator(".offers button").first()).toContainText("FRENCH");
    await player.tap("300", /^NAPOLEONIC FRENCH/);
    await player.add("French", "Old Guard", "Grenadiers", "Line Infantry", "Line Infantry", "Field Artillery");
    await player.tap("New brigade");
    await player.add("French", "Light Infantry", "Line Infantry", "Marie Louise", "Heavy Artillery");
    await player.tap("New brigade");
    await player.add("French", "Cuirassiers and Carabineers", "Dragoons", "Horse Artillery");
    await player.tap("Done", player.button("Grenadiers", "1st Brigade"));
    await player.tap(player.option("Elite Fire"), player.option("Elite Tenacity"), "Done");
    await player.tap(player.button("Dragoons", "3rd Brigade"));
    await expect(player.option("Elite Fire")).toBeDisabled();
    await player.tap(player.option("Elite Melee"), player.option("Elite Tenacity"), "Done", "Add army commander");
    await page.getByRole("textbox", { name: "Name" }).fill("Marshal Davout");
    await player.tap("Add");

    await expect(player.total).toHaveText("300 of 300 points");
    await expect(player.verdict).toHaveText("Legal");
    expect(await player.printed(() => player.tap("Print list"))).toMatch(/Marshal Davout.*Elite Fire/s);
    const [download] = await Promise.all([page.waitForEvent("download"), player.command("Save")]);
    expect(answerTo(["army", await download.path()])).toMatchObject({ points: 300, diagnostics: [] });
    await expect(editor.text).toBeHidden();
  });

  test("a general buys a rule, and raises the points limit", async ({ editor, page }) => {
    const player = new Player(page);
    await player.open("civil-war.vfs", example("civil-war.vfs"));
    await player.command("Build an army");
    await player.tap("100", /^AMERICAN CIVIL WAR/);
    await player.add("Civil War", "Volunteers", "Volunteers");
    await player.tap("Done", "Add army commander");
    await page.getByRole("textbox", { name: "Name" }).fill("Butler");
    await player.tap("Add", /^Butler/, player.option("Audacious"), player.option("Political Appointee"));
    await expect(player.option("Organiser")).toBeDisabled();
    await expect(player.total).toHaveText("74 of 120 points");
    await expect(editor.text).toBeHidden();
  });
});

test("the Balance tab shows the price list, and a unit's sum", async ({ editor, page }) => {
  const text = example("saxons.vfs");
  await editor.write(text);
  await editor.view("Balance");
  const { price_list } = answerTo<Balance>(["balance", "-"], text);
  await expect(editor.cells("Price list")).toHaveText(price_list.map(({ points }) => String(points)));
  await page.getByRole("button", { name: /^Life Grenadiers/ }).click();
  await expect(page.getByRole("region", { name: "Life Grenadiers" })).toContainText(
    "Musketeers 22 + 1 Melee (2) + 1 Tenacity (4) = 28",
  );
});

test("the Balance tab opens with the guesses that its prices rest on", async ({ editor, page }) => {
  await editor.write(`${example("saxons.vfs")}\nARMY RULES\n\nFury\nTwo extra dice in melee when they charge.\n`);
  await editor.view("Balance");
  await expect(page.locator("#worths").getByRole("list", { name: "Guesses" })).toContainText("Fury");
});

test("the odds are played under house rules, or say what is wrong with them", async ({ editor, page }) => {
  await editor.open("house.vfs", "OUR CLUB\n\nCORE RULES\nHit on: 3+\n");
  await editor.open("faulty.vfs", "OUR CLUB\n\nCORE RULES\nHit on: 9+\n");
  await editor.open("saxons.vfs", example("saxons.vfs"));
  await editor.view("Odds");
  const [answer, menu] = [page.locator("#answer"), page.getByRole("combobox", { name: "House rules" })];
  await expect(answer).toContainText("hitting on 4+");
  await menu.selectOption("house.vfs");
  await expect(answer).toContainText("hitting on 3+");
  await menu.selectOption("faulty.vfs");
  await expect(answer).toContainText("a roll from 2+ to 6+");
  await menu.selectOption("none");
  await expect(answer).toContainText("hitting on 4+");
});

test("a fight says how often a square drives cavalry off", async ({ editor, page }) => {
  const text = example("saxons.vfs");
  await editor.write(text);
  await editor.view("Odds");
  const [attacker, target] = ["Attacker", "Target"].map((name) => page.getByRole("group", { name, exact: true }));
  await attacker?.getByRole("combobox", { name: "Unit" }).selectOption({ label: "Cuirassiers" });
  await target?.getByRole("combobox", { name: "Formation" }).selectOption({ label: "in square" });
  await page.getByRole("combobox", { name: "Attack", exact: true }).selectOption("fight");
  const { driven_off } = answerTo<Fight>(["fight", "-", "Cuirassiers", "Life Grenadiers, in square"], text);
  await expect(page.locator("#answer .figures")).toContainText(`${percent(driven_off)} driven off`);
});
