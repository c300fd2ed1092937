// An MCP client at work on the cube example, which is the current folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { appendFile, readFile } from "node:fs/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { PNG } from "pngjs";

const [xtask = "", url = "", tokenFile = ""] = process.argv.slice(2);
const SCENE = "assets/scenes/main.toml";
const WALKER = `local Walker = epok.Actor3D:extend()
Walker.steps = epok.Int32(0)
function Walker:tick(dt)
    if epok.input.held(epok.Button.Right) then self.steps = self.steps + 1 end
    if self.steps == 5 then epok.log("five") end
end
return Walker
`;

/** @param {import("@modelcontextprotocol/sdk/shared/transport.js").Transport} transport */
async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  const { tools } = await client.listTools();
  /**
   * Calls a tool with arguments that its schema accepts.
   * @param {string} name
   * @param {Record<string, unknown>} input
   * @param {AbortSignal} [signal]
   */
  const call = async (name, input = {}, signal = undefined) => {
    const schema = /** @type {object} */ (tools.find((tool) => tool.name === name)?.inputSchema);
    assert.equal(new AjvJsonSchemaValidator().getValidator(schema)(input).errorMessage, undefined);
    const result = await client.callTool({ name, arguments: input }, undefined, {
      timeout: 600_000,
      signal,
    });
    const [first, image] = /** @type {{ text: string, data: string }[]} */ (result.content);
    if (result.isError) throw new Error(first?.text);
    return first?.text.startsWith("{")
      ? { ...JSON.parse(first.text), image: image?.data }
      : first?.text;
  };
  return { client, call, tools };
}

/** @typedef {Awaited<ReturnType<typeof connect>>} Connection */

const write = (/** @type {string} */ path, /** @type {string} */ text, replaces = undefined) => ({
  command: "write",
  path,
  contents: { text },
  replaces,
});
const place = (/** @type {string} */ name) => ({
  command: "actors",
  file: SCENE,
  edit: { action: "add", class: name },
});

/** @param {Connection} connection */
async function edit({ client, call, tools }) {
  assert.deepEqual(
    tools.map((tool) => tool.name),
    ["inspect", "api", "read", "apply", "undo", "build", "play"],
  );
  const { revision, diagnostics } = await call("inspect");
  assert.deepEqual(diagnostics, []);
  assert.match(
    (await call("api", { search: "input.held" })).matches.join(),
    /function epok.input.held\(/,
  );
  await assert.rejects(call("read", { path: "../outside" }), /not one of the game's sources/);
  await assert.rejects(client.callTool({ name: "format" }), /no tool named format/);
  assert.equal(
    (await client.callTool({ name: "apply", arguments: { revision: "x" } })).isError,
    true,
  );

  const script = write("assets/scripts/Walker.lua", WALKER);
  const before = await readFile(SCENE, "utf8");
  await assert.rejects(
    call("apply", { revision, label: "failed", commands: [script, place("Nobody")] }),
    /Nobody/,
  );
  await appendFile(SCENE, "# Mine.\n");
  await assert.rejects(
    call("apply", { revision, label: "stale", commands: [script] }),
    /was made for revision/,
  );
  assert.ok(!existsSync(script.path));

  const batch = {
    revision: (await call("inspect")).revision,
    label: "walk",
    commands: [script, place("Walker")],
  };
  const applied = await call("apply", batch);
  assert.deepEqual([applied.added, applied.diagnostics], [["walker"], []]);
  const undone = await call("undo", { revision: applied.revision });
  assert.deepEqual(
    [await readFile(SCENE, "utf8"), existsSync(script.path)],
    [`${before}# Mine.\n`, false],
  );

  // So long a batch is still being planned when the word to cancel it comes.
  const stop = new AbortController();
  const many = Array.from({ length: 40 }, (_, at) =>
    write(`assets/scripts/W${at}.lua`, WALKER.replaceAll("Walker", `W${at}`)),
  );
  const cancelled = call(
    "apply",
    { revision: undone.revision, label: "cancelled", commands: many },
    stop.signal,
  );
  stop.abort();
  await assert.rejects(cancelled);
  await call("undo", { revision: undone.revision, redo: true });
  assert.ok(!existsSync("assets/scripts/W0.lua"));
  const whole = await call("apply", {
    revision: (await call("inspect")).revision,
    label: "many",
    commands: many,
  });
  assert.ok(existsSync("assets/scripts/W39.lua"));
  await call("undo", { revision: whole.revision });
}

/** @param {Connection} connection */
async function play({ call }) {
  const steps = async (/** @type {Record<string, unknown>} */ input) => {
    const { tick, state, log } = await call("play", { ...input, state: true });
    return [tick, Number(JSON.stringify(state).match(/"steps":(\d+)/)?.[1]), log.length];
  };
  assert.deepEqual(await steps({ start: "main", ticks: 9 }), [10, 0, 0]);
  assert.deepEqual(await steps({ hold: ["Right"], ticks: 8 }), [18, 8, 1]);
  assert.deepEqual(await steps({ rewind_to: 13, ticks: 2 }), [15, 3, 0]);
  await assert.rejects(call("play", { hold: ["Jump"] }), /not a button/);

  const path = "assets/scripts/Walker.lua";
  const { text, hash, revision } = await call("read", { path });
  await call("apply", {
    revision,
    label: "run",
    commands: [write(path, text.replace("+ 1", "+ 10"), hash)],
  });
  assert.deepEqual(await steps({ hold: ["Right"], ticks: 2 }), [17, 23, 0]);

  const { width, data } = PNG.sync.read(
    Buffer.from((await call("play", { screenshot: true })).image, "base64"),
  );
  const [corner, middle] = [0, 4 * (120 * width + 160)].map((at) => data.readUInt32BE(at));
  assert.ok(width === 320 && corner !== middle);
  assert.ok((await call("build")).budgets[0].used > 0);
  assert.ok(existsSync(`${await call("build", { export: "project" })}/Makefile`));
}

const env = /** @type {Record<string, string>} */ (process.env);
const stdio = await connect(new StdioClientTransport({ command: xtask, args: ["mcp"], env }));
await edit(stdio);
await play(stdio);
await stdio.client.close();

const input = '{ not JSON\n{"jsonrpc":"2.0","id":7,"method":"ping"}\n';
const answers = spawnSync(xtask, ["mcp"], { input })
  .stdout.toString()
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
assert.deepEqual(
  answers.map(({ id, error }) => [id, error?.code]),
  [
    [null, -32700],
    [7, undefined],
  ],
);

const Authorization = `Bearer ${await readFile(tokenFile, "utf8")}`;
const status = async (/** @type {Record<string, string>} */ headers) =>
  (await fetch(url, { method: "POST", headers })).status;
assert.deepEqual(
  [
    await status({}),
    await status({ Authorization: "Bearer " }),
    await status({ Authorization, Origin: "http://game.example" }),
  ],
  [401, 401, 403],
);
const http = await connect(
  new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { Authorization } } }),
);
const { revision } = await http.call("inspect");
assert.deepEqual(
  (await http.call("apply", { revision, label: "more", commands: [place("Walker")] })).added,
  ["walker2"],
);
await http.client.close();
