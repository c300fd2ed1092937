// `dap`, driven by the client that VS Code's own adapters are tested with.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";

const adapter = spawn(process.env.XTASK ?? "", ["dap"], { stdio: ["pipe", "pipe", "inherit"] });

class Client extends DebugClient {
  constructor() {
    super("", "", "psxtask");
    this.defaultTimeout = 600_000;
    this.connect(adapter.stdout, adapter.stdin);
  }
}
const client = new Client();
const thread = { threadId: 1 };
const clerk = resolve("assets/scripts/Clerk.lua");
const lamp = resolve("assets/blueprints/Lamp.toml");

let received = "";
adapter.stdout.on("data", (bytes) => {
  received += bytes;
});
let printed = "";
client.on("output", (event) => {
  printed += event.body.output;
});

/** @param {string} path @param {string} mark */
function lineOf(path, mark) {
  const lines = readFileSync(path, "utf8").split("\n");
  return (
    lines.findIndex((line) => line.endsWith(`-- ${mark}`) || line.startsWith(`${mark} = `)) + 1
  );
}

/** Sends a request, and gives the innermost frame at the stop that follows.
 * @param {() => Promise<unknown>} request @param {string} reason */
async function stopped(request, reason) {
  const [event] = await Promise.all([client.waitForEvent("stopped"), request()]);
  assert.equal(event.body.reason, reason, event.body.text);
  const [top] = (await client.stackTraceRequest(thread)).body.stackFrames;
  assert.ok(top);
  return top;
}

/** @param {() => Promise<unknown>} request @param {string} reason @param {string} mark */
async function stoppedAt(request, reason, mark, path = clerk) {
  const top = await stopped(request, reason);
  assert.deepEqual([top.source?.path, top.line], [path, lineOf(path, mark)]);
  return top;
}

/** @param {string} expression @param {number} [frameId] */
async function evaluate(expression, frameId, context = "repl") {
  return (await client.evaluateRequest({ expression, frameId, context })).body.result;
}

/** @param {number} variablesReference @param {string} name */
async function variable(variablesReference, name) {
  const { variables } = (await client.variablesRequest({ variablesReference })).body;
  const found = variables.find((each) => each.name === name);
  assert.ok(found, `${name} in ${JSON.stringify(variables)}`);
  return found;
}

/** @param {string} path @param {{line: number, condition?: string}[]} breakpoints */
async function setBreakpoints(path, breakpoints) {
  return (await client.setBreakpointsRequest({ source: { path }, breakpoints })).body.breakpoints;
}

const [initialized] = await Promise.all([client.initializeRequest(), once(client, "initialized")]);
assert.equal(initialized.body?.supportsStepBack, true);

// What is malformed, unknown or too early gets an error, and the adapter goes on.
adapter.stdin.write("Content-Length: 5\r\n\r\n{oops");
adapter.stdin.write("Content-Length: many\r\n\r\n{}");
await assert.rejects(client.send("dance", {}), /no request `dance`/);
await assert.rejects(client.send("scopes", { frameId: "top" }), /arguments of `scopes`/);
await assert.rejects(client.nextRequest(thread), /no game is running/);
assert.equal(received.match(/"message":"the message is not JSON/g)?.length, 2);
await assert.rejects(
  client.send("launch", { headless: true, scene: "mian" }),
  /did you mean `main`/,
);

// A breakpoint that is set before the launch is pending until then.
const [pending] = await setBreakpoints(clerk, [{ line: lineOf(clerk, "call") }]);
assert.equal(pending?.verified, false);
writeFileSync("run.txt", "10 0 Cross\n11 0\n20 0 Up\n21 0 Triangle\n22 0\n300 0 Circle\n");
const launch = { headless: true, scene: "main", input: "run.txt" };
const [[changed]] = await Promise.all([once(client, "breakpoint"), client.send("launch", launch)]);
assert.deepEqual(
  [changed.body.breakpoint.id, changed.body.breakpoint.verified],
  [pending?.id, true],
);

await stoppedAt(() => client.configurationDoneRequest(), "breakpoint", "call");
await stoppedAt(() => client.stepInRequest(thread), "step", "callee");
const inner = await stoppedAt(() => client.nextRequest(thread), "step", "loop");
const rest = (await client.stackTraceRequest({ ...thread, startFrame: 1, levels: 5 })).body;
assert.deepEqual([rest.totalFrames, rest.stackFrames.map((it) => it.name)], [2, ["Clerk:tick"]]);
assert.equal(await evaluate("offset.x", rest.stackFrames[0]?.id, "hover"), "0.5");
await assert.rejects(evaluate("self:add(1)", inner.id, "hover"), /could change the game/);

const { scopes } = (await client.scopesRequest({ frameId: inner.id })).body;
assert.deepEqual(
  scopes.map((scope) => scope.name),
  ["Locals", "Actors", "Waiting", "Game"],
);
const locals = scopes[0]?.variablesReference ?? 0;
const self = await variable(locals, "self");
assert.equal((await variable(self.variablesReference, "position")).value, "(1.0, 2.0, 3.0)");
const amount = { variablesReference: locals, name: "amount" };
await assert.rejects(client.setVariableRequest({ ...amount, value: "true" }), /Int32/);
assert.equal((await client.setVariableRequest({ ...amount, value: "50 * 2" })).body.value, "100");
const outer = await stoppedAt(() => client.stepOutRequest(thread), "step", "move");
assert.equal(await evaluate("sum", outer.id), "600");
await stoppedAt(() => client.stepBackRequest(thread), "step", "call");

const placed = await setBreakpoints(clerk, [
  { line: lineOf(clerk, "nothing"), condition: "self.ticks == 15" },
  { line: lineOf(clerk, "count"), condition: "self.tocks == 1" },
  { line: 1000 },
]);
assert.deepEqual(
  placed.map((it) => it.verified),
  [true, false, false],
);
assert.equal(placed[0]?.line, lineOf(clerk, "test"));
await setBreakpoints(lamp, [{ line: lineOf(lamp, "raise") }]);
await stoppedAt(() => client.continueRequest(thread), "breakpoint", "test");
await setBreakpoints(clerk, []);
const node = await stoppedAt(() => client.continueRequest(thread), "breakpoint", "raise", lamp);
assert.equal(node.name, "Lamp:tick (tick.raise)");

const vandal = resolve("assets/scripts/Vandal.lua");
await stoppedAt(() => client.continueRequest(thread), "exception", "assert", vandal);
assert.match((await client.exceptionInfoRequest(thread)).body.description ?? "", /not calm/);
assert.match(printed, /a coin of 5\n/);
await stoppedAt(() => client.reverseContinueRequest(thread), "breakpoint", "raise", lamp);
await setBreakpoints(lamp, []);

await stoppedAt(() => evaluate(":changed clerk.total"), "goto", "store");
assert.match(printed, /clerk.total became 600 at assets\/scripts\/Clerk.lua:\d+ on tick 10\n/);
assert.equal((await stopped(() => evaluate(":tick 400"), "step")).name, "after tick 400");
await client.continueRequest(thread);
await stopped(() => client.pauseRequest(thread), "pause");
await stopped(() => evaluate(":tick 30"), "step");

// The new run lacks the change that was made above.
const text = readFileSync(clerk, "utf8");
writeFileSync(clerk, text.replace("amount * index", "oops"));
await assert.rejects(evaluate(":replay"), /Unknown variable oops/);
writeFileSync(clerk, text.replace("amount * index", "amount"));
await stopped(() => evaluate(":replay"), "goto");
assert.match(printed, /first differ on tick 10: clerk.total was 60, and is now 30/);
assert.match(await evaluate(":save recorded"), /tests\/recorded.rs$/);

await Promise.all([once(client, "terminated"), client.terminateRequest()]);
const [[status]] = await Promise.all([once(adapter, "exit"), client.disconnectRequest()]);
assert.equal(status, 0);
const numbers = [...received.matchAll(/"seq":(\d+)/g)].map((match) => Number(match[1]));
assert.deepEqual(
  numbers,
  numbers.map((_, index) => index + 1),
);
