// The page's speed in Chromium, as a multiple of real time, and how soon it starts.

import { passTime, takeOverFrames } from "./clock.js";
import { DEMO, launch, until, visit } from "./support.js";

const TARGET_SPEED = 15;
const SCENES = { metaballs: 1, aquarium: 5, runner: 7 };
const SLICE_SECONDS = 2;
const SLICES = 15;
const STARTS = 3;
/** The fewest pictures at which the page loses no time. */
const HERTZ = 4;

const browser = await launch();

/**
 * The least of several times is what a quiet machine would give, once the browser has optimised
 * the WebAssembly.
 * @param {number} tries
 * @param {() => Promise<number>} measure
 */
async function least(tries, measure) {
  let best = Infinity;
  for (let done = 0; done < tries; done++) best = Math.min(best, await measure());
  return best;
}

for (const [scene, key] of Object.entries(SCENES)) {
  const page = await browser.newPage();
  await page.addInitScript(takeOverFrames);
  await visit(page, `${DEMO.url}#keys=wait:0.5 ${key}`);
  await passTime(page, SLICE_SECONDS, HERTZ);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const processorTime = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN;
  };
  const seconds = await least(SLICES, async () => {
    const before = await processorTime();
    await passTime(page, SLICE_SECONDS, HERTZ);
    return (await processorTime()) - before;
  });
  const speed = SLICE_SECONDS / seconds;
  console.log(`${scene.padEnd(10)} ${speed.toFixed(1)} times real time (target ${TARGET_SPEED})`);
  if (!(speed >= TARGET_SPEED)) process.exitCode = 1;
  await page.close();
}

const start = await least(STARTS, async () => {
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
