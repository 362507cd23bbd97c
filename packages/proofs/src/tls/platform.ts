// TLSNotary is built for browsers. These are the parts of one that it uses.
import { Worker as Thread } from "node:worker_threads";
import type { Frame } from "@quorate/protocol";

const MAX_FRAME_BYTES = 2 ** 19;

class Worker extends EventTarget {
  readonly #thread: Thread;

  constructor(url: string | URL) {
    super();
    this.#thread = new Thread(new URL("./thread.ts", import.meta.url), { workerData: String(url) });
    this.#thread.on("message", (data) => this.dispatchEvent(new MessageEvent("message", { data })));
  }

  postMessage(message: unknown): void {
    this.#thread.postMessage(message);
  }
}

/** Makes this thread's global scope look like a web worker's, and returns its event target. */
export function installScope(extras: object = {}): EventTarget {
  const scope = new EventTarget();
  const addEventListener = scope.addEventListener.bind(scope);
  Object.assign(globalThis, { self: globalThis, Worker, addEventListener, ...extras });
  return scope;
}

/**
 * Replaces `WebSocket` with one that carries frames to `send`, and takes a channel's name for its URL. So the
 * library reaches no network but through the node. Gives the function that delivers a frame to it.
 */
export function installSockets(send: (frame: Frame) => void): (frame: Frame) => void {
  const sockets = new Map<string, Socket>();
  const held: Record<Frame["channel"], Frame[]> = { mpc: [], server: [] };

  class Socket {
    readyState = 0;
    onopen?: (() => void) | null;
    onclose?: ((event: object) => void) | null;
    #onmessage?: ((event: object) => void) | null;
    readonly url: Frame["channel"];

    constructor(url: Frame["channel"]) {
      this.url = url;
      sockets.set(url, this);
      setImmediate(() => {
        this.readyState = 1;
        this.onopen?.();
      });
    }

    // It is set some ticks after the socket opens, and frames must wait for it.
    set onmessage(listener: ((event: object) => void) | null) {
      this.#onmessage = listener;
      setImmediate(() => this.deliver());
    }

    deliver(): void {
      if (!this.#onmessage) return;
      for (const { data } of held[this.url].splice(0)) {
        if (data === undefined) this.#end();
        else this.#onmessage?.({ data: new Uint8Array(Buffer.from(data, "base64")).buffer });
      }
    }

    send(message: ArrayBuffer): void {
      const bytes = Buffer.from(message);
      for (let start = 0; start < bytes.length; start += MAX_FRAME_BYTES) {
        const data = bytes.toString("base64", start, start + MAX_FRAME_BYTES);
        send({ channel: this.url, data });
      }
    }

    close(): void {
      if (this.readyState > 1) return;
      this.readyState = 2;
      send({ channel: this.url });
      setImmediate(() => this.#end());
    }

    #end(): void {
      if (this.readyState === 3) return;
      this.readyState = 3;
      this.onclose?.({ code: 1_000, reason: "", wasClean: true });
    }
  }

  Object.assign(globalThis, { WebSocket: Socket });
  return (frame) => {
    held[frame.channel].push(frame);
    sockets.get(frame.channel)?.deliver();
  };
}
