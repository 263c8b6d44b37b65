import { expect, test, vfsheet } from "./support";

/** The command line's heading, and the chances that it prints beside its bars. */
function ask(args: string[], input?: string): { attack: string; chances: string[]; text: string } {
  const { attack } = JSON.parse(vfsheet([...args, "--format", "json"], input));
  const text = vfsheet(args, input);
  const bars = text.split("\n").filter((line) => /^ +(\d+ loss|\w+ hits)/.test(line));
  return { attack, text, chances: bars.flatMap((line) => line.match(/[<>]?[\d.]+%/) ?? []) };
}

test.beforeEach(({ editor }) => editor.view("Odds"));

test("gives the command line's odds for a melee", async ({ editor, page }) => {
  await page.getByLabel("Attack", { exact: true }).selectOption("melee");
  const [attacker, target] = [editor.side("Attacker"), editor.side("Target")];
  const waterloo = await attacker.locator("optgroup[label^=WATERLOO] option", { hasText: "Uhlans" }).elementHandle();
  await attacker.getByLabel("Unit", { exact: true }).selectOption(waterloo);
  await attacker.getByLabel("Elite").check();
  await attacker.getByLabel("assaulting").check();
  await target.getByLabel("Unit", { exact: true }).selectOption({ label: "Lieb Infantry" });
  await target.getByLabel("Formation").selectOption("in square");

  const odds = ask(["melee", "brunswick", "Waterloo: Uhlans + Elite, assaulting", "Lieb Infantry, in square"]);
  await expect(page.getByRole("heading", { name: odds.attack })).toBeVisible();
  await expect(editor.chances).toHaveText(odds.chances);
  const shaken = await page.locator(".figures li", { hasText: "shaken" }).locator("strong").textContent();
  expect(odds.text).toContain(`): ${shaken}`);
});

test("gives the command line's odds for a supported shot at another sheet", async ({ editor, page }) => {
  await page.getByLabel("Target from").selectOption("allies");
  await page.getByLabel("Inches").pressSequentially("7.5");
  await editor.press("Add support");
  for (const [side, label] of Object.entries({
    Attacker: "Lieb Infantry",
    Target: "Militia",
    "Support 1": "Field Artillery",
  })) {
    await editor.side(side).getByLabel("Unit", { exact: true }).selectOption({ label });
  }
  await editor.side("Target").getByLabel("in cover").check();

  const flags = ["--distance", "7.5", "--enemy", "allies", "--support", "Field Artillery"];
  const odds = ask(["fire", "brunswick", "Lieb Infantry", "Militia, in cover", ...flags]);
  await expect(page.getByRole("heading", { name: odds.attack })).toBeVisible();
  await expect(editor.chances).toHaveText(odds.chances);
});

test("offers a unit only the options that it may take, and follows the text", async ({ editor }) => {
  const sheet = (who: string) =>
    `MINE\nFoot = Line Infantry\nUNIT OPTIONS\nKeen: ${who} may add 1 to their Melee for 1 point.\n`;
  const keen = editor.side("Attacker").getByLabel("Keen");
  await editor.write(sheet("Infantry"));
  await expect(keen).toBeVisible();
  await editor.write(sheet("Cavalry"));
  await expect(keen).toHaveCount(0);
});

test("says why an attack cannot be made", async ({ page }) => {
  await page.getByLabel("Inches").fill("100");
  await expect(page.getByRole("tabpanel")).toContainText("out-of-range");
});

test("gives the command line's odds for Fate of Battle", async ({ editor, page }) => {
  await editor.press("New");
  await editor.press("A short Fate of Battle roster");
  await page.getByLabel("Attack", { exact: true }).selectOption("melee");
  await editor.side("Attacker").getByLabel("Formation").selectOption("in square");
  await editor.side("Target").getByLabel("Cover", { exact: true }).selectOption("in heavy cover");

  const odds = ask(["melee", "-", "Fusiliers, in square", "Hussars, in heavy cover"], (await editor.save()).text);
  await expect(editor.chances).toHaveText(odds.chances);
});
