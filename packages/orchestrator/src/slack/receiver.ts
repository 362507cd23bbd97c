import type { AddressInfo } from "node:net";
import { QuorateError } from "@quorate/protocol";
import { HTTPReceiver, type Logger, type Receiver, SocketModeReceiver } from "@slack/bolt";

/** How to reach Slack, and how it reaches us: over a socket that we open, or with signed HTTP requests. */
export type SlackAccess = { apiUrl: string; botToken: string } & (
  | { appToken: string }
  | { signingSecret: string; port: number; host: string }
);

const PATH = "/slack/events";

/** `start` gives the URL that Slack must call, if there is one. */
export type Listener = { receiver: Receiver; start(): Promise<string | undefined>; stop(): Promise<void> };

export function createListener(access: SlackAccess, logger: Logger): Listener {
  if ("appToken" in access) {
    const installerOptions = { clientOptions: { slackApiUrl: access.apiUrl } };
    const receiver = new SocketModeReceiver({ appToken: access.appToken, logger, installerOptions });
    return {
      receiver,
      start: async () => void (await receiver.start()),
      stop: () => receiver.client.disconnect(),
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
