// `run --web` and `site`, in a project of their own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  COMMAND,
  picture,
  ROOT,
  SCRATCH,
  SPECIMEN,
  started,
  TARGET,
  ti89,
  until,
  writeProgram,
} from "./support.js";
import { assertSamePixels, Tab } from "./tab.js";

/** @import { TestContext } from "node:test" */

const TITLE = '</title></script><!--<script> {{script}} & "é" <img src=x>';
const PROJECT = join(SCRATCH, "project");
const IN_PROJECT = ["--manifest-path", join(PROJECT, "Cargo.toml"), "--target-dir", TARGET];
const MANIFEST = `[package]
name = "webgame"
description = '${TITLE}!'
edition = "2024"
metadata.ti89.title = '${TITLE}'

[dependencies]
ti89.path = '${join(ROOT, "firmware/ti89")}'

[workspace]
`;
const SOURCE = `#![no_std]
#![no_main]
// </script><b>
mod greeting;

use ti89::{Calculator, Key, Rect, Shade, Step, defmt, storage::Variable};

const RUNS: Variable = Variable::new("runs", "RUNS", 1);

#[ti89::main]
fn main(calc: Calculator) {
    let mut runs = [0u8];
    let _ = RUNS.load(&calc, &mut runs);
    let _ = RUNS.save(&calc, &[runs[0] + 1]);
    defmt::println!("{=str} after {=u8} runs", greeting::TEXT, runs[0]);
    calc.display().run(&mut (), step, |_, frame, _| {
        frame.clear(Shade::White);
        frame.fill_rect(Rect::new(9, 9, 50, 50), Shade::Dark);
    });
}

fn step(_: &mut (), step: &mut Step<()>) {
    assert!(!step.keys.pressed(Key::Enter));
}
`;

/** @param {Record<string, string>} files */
function edit(files) {
  mkdirSync(join(PROJECT, "src"), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(PROJECT, name), text);
}

/** @param {string} text */
function greeting(text) {
  return `pub const TEXT: &str = "${text}";`;
}

edit({ "Cargo.toml": MANIFEST, "src/main.rs": SOURCE, "src/greeting.rs": greeting("hello") });
for (const name of ["Cargo.lock", "rust-toolchain.toml"]) {
  copyFileSync(join(ROOT, name), join(PROJECT, name));
}

/**
 * Starts `run --web`, until the test ends.
 * @param {TestContext} context
 * @param {string[]} words
 */
async function serve(context, ...words) {
  const server = spawn(COMMAND, ["run", "--web", "--port=0", ...words], { cwd: ROOT });
  context.after(() => server.kill());
  const output = { stdout: "", stderr: "" };
  for (const stream of /** @type {const} */ (["stdout", "stderr"])) {
    server[stream].on("data", (text) => {
      output[stream] += text;
    });
  }
  /**
   * @param {"stdout" | "stderr"} stream
   * @param {RegExp} pattern
   */
  const says = (stream, pattern) =>
    until(`${pattern}`, () => {
      assert.equal(server.exitCode, null, output.stderr);
      assert.doesNotMatch(output.stderr, /no more logs/);
      return pattern.exec(output[stream]);
    });
  const [url] = await says("stderr", /http:\/\/127\.0\.0\.1:\d+\//);
  return { url, says };
}

test("a site has each program beside its source, and a project's text stays text", async (context) => {
  const out = join(SCRATCH, "site");
  mkdirSync(join(out, "manual"), { recursive: true });
  writeFileSync(join(out, "manual/index.html"), "kept");
  ti89("site", "--out", out, "--link", "<b>Manual=manual/index.html", ...IN_PROJECT);
  assert.equal(readFileSync(join(out, "manual/index.html"), "utf8"), "kept");

  const tab = await Tab.open(context);
  const { page } = tab;
  await page.goto(pathToFileURL(join(out, "index.html")).href);
  const texts = await page.locator("h1, nav a, h3, li p").allTextContents();
  assert.deepEqual(texts, [TITLE, "<b>Manual", TITLE, `${TITLE}!`]);
  await page.click("li a");
  await started(page);
  assert.deepEqual([await page.title(), await page.textContent("h1")], [TITLE, TITLE]);
  assert.equal(await page.getAttribute("[name=description]", "content"), `${TITLE}!`);
  assert.equal(await page.textContent(".code"), SOURCE);
  await page.selectOption("#source-file", "src/greeting.rs");
  assert.equal(await page.textContent(".code"), greeting("hello"));
  await tab.wait(2);
  assertSamePixels(await tab.screen(), await picture(page, join(out, "webgame.png")));
});

test("run --web prints logs and panics, and reloads each build with its saves", async (context) => {
  const { url, says } = await serve(context, ...IN_PROJECT);
  const tab = await (await Tab.open(context)).visit(url);
  await tab.wait(0.5);
  await says("stdout", /^hello after 0 runs\n$/);
  await tab.type("Enter");
  assert.match(await tab.page.innerText(".card"), /hit a bug/);
  await says("stderr", /error\[panic\].*src\/main\.rs:23\b.*assert!\(!step/s);

  // The file that mends this failure is one that no build has read.
  edit({ "src/main.rs": SOURCE.replaceAll("greeting", "welcome") });
  await says("stderr", /file not found for module `welcome`/);
  assert.match(await tab.page.innerText(".notice"), /The build failed/);
  const reloaded = tab.page.waitForEvent("load");
  edit({ "src/welcome.rs": greeting("welcome") });
  await reloaded;
  await started(tab.page);
  await tab.wait(0.5);
  await says("stdout", /^welcome after 1 runs$/m);
});

test("run --web takes a file and the calculator's options, and names a fault's line", async (context) => {
  const ODD_ADDRESS = "--argument=2";
  const { url, says } = await serve(context, SPECIMEN.file, "--hw=1", ODD_ADDRESS);
  const tab = await (await Tab.open(context)).visit(url);
  await tab.wait(0.5);
  assert.equal(await tab.page.textContent("#model :checked"), "TI-89, HW1");
  await says("stderr", /error\[odd-address\].*specimen\.rs:\d+.*line: read/s);
});

test("run --web --link joins two calculators by a cable that can be pulled", async (context) => {
  const ROM_CALL = [0x2078, 0x00c8, 0x2068];
  const [NGETCHX, LIO_RECV_DATA, JSR, RTS] = [4 * 0x51, 4 * 0x5b, 0x4e90, 0x4e75];
  const TO_LINK_PORT = [0x13c0, 0x0060, 0x000f];
  const ONE_BYTE_NO_TIMEOUT = [0x4267, 0x42a7, 0x4878, 1, 0x486f, 8];
  const PRINT_IT = [0x41ef, 12, 0x7001, 0x0c78, 0x8901, 0xfe, 0x4fef, 14];
  const sendKey = writeProgram("send.89z", [...ROM_CALL, NGETCHX, JSR, ...TO_LINK_PORT, RTS]);
  const receive = [...ONE_BYTE_NO_TIMEOUT, ...ROM_CALL, LIO_RECV_DATA, JSR];
  const print = writeProgram("print.89z", [...receive, ...PRINT_IT, RTS]);
  const { url, says } = await serve(
    context,
    sendKey,
    "--link",
    "--link-hw=1",
    "--link-file",
    print,
  );
  const tab = await (await Tab.open(context)).visit(url);
  await tab.wait(0.3);
  await tab.page.click("#unplug");
  await tab.type("3");
  assert.equal(await tab.page.locator(".card").count(), 1);
  await tab.restartBy(() => tab.page.click("#restart"));
  await tab.wait(0.3);
  await tab.type("7");
  assert.equal(await tab.page.locator(".card").count(), 2);
  await says("stdout", /^\[partner\] 7\n$/);
});

test("the server answers only its own page", async (context) => {
  const { url } = await serve(context, SPECIMEN.file);
  /**
   * @param {string} path
   * @param {Record<string, string>} headers
   * @param {string} [body]
   */
  const status = async (path, headers, body) => {
    const sent = request(url + path, { method: body ? "POST" : "GET", headers, agent: false });
    const [response] = await once(sent.end(body), "response");
    return response.resume().statusCode;
  };
  assert.equal(await status("", {}), 200);
  assert.equal(await status("", { Host: "games.invalid" }), 403);
  assert.equal(await status("report", { Origin: "http://games.invalid" }, "[]"), 403);
  assert.equal(await status("Cargo.toml", {}), 404);
  assert.equal(await status("report", {}, "not JSON"), 400);
  assert.equal(await status("report", {}, "[]"), 200);
});
