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
