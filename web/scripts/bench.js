// Times re-checking a sheet in Chromium, beside the native command. Run web/build first.
//
//   node web/scripts/bench.js SHEET target/release/vfsheet

import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { editorUrl, launchOptions } from "./browser.js";

const RUNS = 30;
/** Milliseconds: longer than the page ever waits before it checks and draws. */
const SETTLED = 2500;
const [sheet, native] = process.argv.slice(2);
if (!sheet || !native) {
  console.error("Usage: node web/scripts/bench.js SHEET NATIVE_BINARY");
  process.exit(2);
}

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;

/** @param {string} command @param {string[]} args */
function timeCommand(command, args) {
  const once = () => {
    const start = performance.now();
    const { error } = spawnSync(command, args, { stdio: "ignore" });
    if (error) throw error;
    return performance.now() - start;
  };
  return median(Array.from({ length: RUNS }, once));
}

/** Types at the end of the sheet, and gives the page's own timing of each check, and all the script that a key sets off. @param {string} path */
async function timeEditor(path) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    await page.goto(editorUrl);
    const text = page.getByRole("textbox", { name: "Sheet text" });
    await text.waitFor();
    await page.locator("#file-input").setInputFiles(path);
    await page.locator("#files li").nth(1).waitFor();
    await text.press("ControlOrMeta+End");
    const profiler = await page.context().newCDPSession(page);
    await profiler.send("Performance.enable");
    const scriptTime = async () => {
      const { metrics } = await profiler.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? Number.NaN);
    };
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      await page.evaluate(() => performance.clearMeasures("check"));
      const before = await scriptTime();
      await page.keyboard.press("Enter");
      await page.waitForTimeout(SETTLED);
      const key = (await scriptTime()) - before;
      const check = await page.evaluate(() => performance.getEntriesByName("check")[0]?.duration ?? Number.NaN);
      runs.push({ key, check });
    }
    return { check: median(runs.map((run) => run.check)), key: median(runs.map((run) => run.key)) };
  } finally {
    await browser.close();
  }
}

const [check, startUp] = [timeCommand(native, ["check", sheet]), timeCommand(native, ["--version"])];
const editor = await timeEditor(sheet);
console.log(`Medians of ${RUNS} runs`);
console.log(`native check     ${check.toFixed(1)} ms, of which ${startUp.toFixed(1)} ms is starting the process`);
console.log(`editor re-check  ${editor.check.toFixed(1)} ms`);
console.log(
  `whole keystroke  ${editor.key.toFixed(1)} ms of script, with the colours, the problems and the printed page`,
);
console.log(
  `ratio            ${(editor.check / check).toFixed(1)}, or ${(editor.check / (check - startUp)).toFixed(1)} without the start`,
);
