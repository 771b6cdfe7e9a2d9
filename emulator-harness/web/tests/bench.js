// The page's speed in Chromium, as a multiple of real time, and how soon it starts.

import { DEMO, launch, until, visit } from "./support.js";

const TARGET_SPEED = 15;
const SECONDS = 30;
const SCENES = { metaballs: 1, aquarium: 5, runner: 7 };
const TRIES = 3;

const browser = await launch();

/**
 * The processor time of the page's thread while it does `work`. Unlike the clock, it hardly depends
 * on what else the machine is doing.
 * @param {(page: import("playwright-core").Page) => Promise<unknown>} work
 */
async function busySeconds(work) {
  const page = await browser.newPage();
  await page.goto(`${DEMO.url}#seconds=0`);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await work(page);
  const { metrics } = await session.send("Performance.getMetrics");
  await page.close();
  return metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
}

/** @param {() => Promise<number>} measure */
async function least(measure) {
  let best = Infinity;
  for (let tries = 0; tries < TRIES; tries++) best = Math.min(best, await measure());
  return best;
}

for (const [scene, key] of Object.entries(SCENES)) {
  const url = `${DEMO.url}#keys=wait:0.5 ${key}&seconds=${SECONDS}`;
  const speed = SECONDS / (await least(() => busySeconds((page) => visit(page, url))));
  console.log(`${scene.padEnd(10)} ${speed.toFixed(1)} times real time (target ${TARGET_SPEED})`);
  if (!(speed >= TARGET_SPEED)) process.exitCode = 1;
}

const start = await least(async () => {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    new MutationObserver(() => performance.mark("started")).observe(document, {
      subtree: true,
      attributeFilter: ["aria-busy"],
    });
  });
  await page.goto(DEMO.url);
  const startTime = () =>
    page.evaluate(() => performance.getEntriesByName("started")[0]?.startTime);
  const milliseconds = await until("the start", startTime);
  await page.close();
  return milliseconds;
});
console.log(`playing ${start.toFixed(0)} ms after the page is opened`);
await browser.close();
