import type { RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Logger } from "@quorate/host";
import { QuorateError } from "@quorate/protocol";
import { HTTPReceiver, type Receiver, SocketModeReceiver } from "@slack/bolt";
import { boltLoggerOf, clientOptionsOf } from "./api.ts";
import { keepConnected } from "./socket.ts";

/** How to reach Slack, and how it reaches us: over a socket that we open, or with signed HTTP requests. */
export type SlackAccess = { apiUrl: string; botToken: string } & (
  | { appToken: string }
  | { signingSecret: string; port: number; host: string }
);

/**
 * Takes Slack's events and commands, when the app is given a port.
 * @route POST /slack/events
 * @caller Slack, which signs each request with the app's signing secret.
 * @body What Slack sends, up to 1 MiB.
 * @reply An acknowledgement.
 */
const PATH = "/slack/events";

export type Listener = {
  receiver: Receiver;
  /** Gives the URL that Slack must call, if there is one. `onRefused` is told if Slack later refuses the app token. */
  start(onRefused: (cause: unknown) => void): Promise<string | undefined>;
  stop(): Promise<void>;
};

export function createListener(access: SlackAccess, log: Logger): Listener {
  const logger = boltLoggerOf(log);
  if ("appToken" in access) {
    const receiver = new SocketModeReceiver({
      appToken: access.appToken,
      logger,
      autoReconnectEnabled: false,
      installerOptions: { clientOptions: clientOptionsOf(access.apiUrl) },
    });
    const stopping = new AbortController();
    return {
      receiver,
      async start(onRefused) {
        await receiver.start();
        keepConnected(receiver.client, { log, signal: stopping.signal }).catch(onRefused);
        return undefined;
      },
      stop() {
        stopping.abort();
        return receiver.client.disconnect();
      },
    };
  }

  const { signingSecret, port, host } = access;
  const receiver = new HTTPReceiver({ signingSecret, endpoints: PATH, logger });
  receiver.requestListener = limitBodies(receiver.requestListener);
  return {
    receiver,
    async start() {
      const server = await receiver.start({ port, host }).catch((cause) => {
        if (cause.code !== "EADDRINUSE") throw cause;
        const message = `Port ${port} is in use. Stop what is using it, or choose another with --port.`;
        throw new QuorateError("port_in_use", message, { cause });
      });
      return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}${PATH}`;
    },
    stop: () => receiver.stop(),
  };
}

/** Far more than any event. */
const MAX_BODY_BYTES = 2 ** 20;

/** Bolt holds a whole body, of any size, before it checks the signature. */
function limitBodies(listener: RequestListener): RequestListener {
  return (request, response) => {
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) {
      response.writeHead(413, { connection: "close" }).end();
      return;
    }
    listener(request, response);
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) request.destroy();
    });
  };
}
