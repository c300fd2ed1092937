// The socket to the xtask: requests with their answers, and notices.

import type { Diagnostic, Notices, Requests } from "./protocol";

/** A request that the xtask refused, with the places that stand in its way. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}

interface Incoming {
  id?: number;
  result?: unknown;
  error?: { message: string; diagnostics: Diagnostic[] };
  notice?: keyof Notices;
}

type Listener = (notice: never, bytes: ArrayBuffer) => void;

const NO_BYTES = new ArrayBuffer(0);
const CLOSED = "The editor has stopped, so nothing was saved.";
const listeners = new Map<keyof Notices, Set<Listener>>();
const pending = new Map<number, (answer: Incoming, bytes: ArrayBuffer) => void>();
let socket: WebSocket | undefined;
let lastId = 0;

export function connect(): void {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
    if (typeof data === "string") return receive(JSON.parse(data), NO_BYTES);
    const end = 4 + new DataView(data).getUint32(0, true);
    receive(JSON.parse(new TextDecoder().decode(data.slice(4, end))), data.slice(end));
  };
  socket.onclose = () => {
    for (const id of pending.keys())
      receive({ id, error: { message: CLOSED, diagnostics: [] } }, NO_BYTES);
    receive({ notice: "closed" }, NO_BYTES);
  };
}

function receive(message: Incoming, bytes: ArrayBuffer): void {
  if (message.notice) {
    for (const listener of listeners.get(message.notice) ?? []) listener(message as never, bytes);
  } else if (message.id) {
    pending.get(message.id)?.(message, bytes);
    pending.delete(message.id);
  }
}

/** Gives the answer, and the bytes that come with it. */
export function askForBytes<M extends keyof Requests>(
  method: M,
  parameters: Requests[M][0],
): Promise<[Requests[M][1], ArrayBuffer]> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(new Failure(CLOSED));
    lastId += 1;
    pending.set(lastId, ({ result, error }, bytes) =>
      error
        ? reject(new Failure(error.message, error.diagnostics))
        : resolve([result as Requests[M][1], bytes]),
    );
    socket.send(JSON.stringify({ ...parameters, id: lastId, method }));
  });
}

export async function ask<M extends keyof Requests>(
  method: M,
  parameters: Requests[M][0],
): Promise<Requests[M][1]> {
  return (await askForBytes(method, parameters))[0];
}

/** Listens until the function that it gives is called. */
export function on<N extends keyof Notices>(
  name: N,
  listener: (notice: Notices[N], bytes: ArrayBuffer) => void,
): () => void {
  const set = listeners.get(name) ?? new Set();
  listeners.set(name, set.add(listener));
  return () => void set.delete(listener);
}
