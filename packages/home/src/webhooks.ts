// The webhooks of whoever runs a home's node. No agent's definition can add one.
import { schema } from "@quorate/protocol";
import { z } from "zod";
import { paths, readHomeJson, writePrivateJson } from "./files.ts";
import { withLock } from "./lock.ts";

const Webhook = z.object({
  id: z.string().describe("What commands and logs call it."),
  url: z.url().describe("Where notices are posted."),
  secret: z
    .string()
    .regex(/^whsec_[\w+/]+=*$/)
    .describe("What signs them. To change it, remove the webhook and add it again."),
  agentId: schema.positive
    .optional()
    .describe("The one agent that it hears of. Without it, it hears of all that the node serves."),
  consoleUrl: z.url().optional().describe("The console that its links lead to."),
  after: z
    .object({
      number: schema.count.describe("That block's number."),
      timestamp: schema.timestamp.describe("That block's time."),
    })
    .describe("The latest block when it was added. It hears of nothing older."),
});
export type Webhook = z.output<typeof Webhook>;

/** `quorate webhook add` and `remove` write this file, and a running node follows it. */
export const WebhooksFile = z.object({
  version: z.literal(1).describe("The file's format."),
  webhooks: z.array(Webhook).describe("The home's webhooks."),
});

export function readWebhooks(home: string): Webhook[] {
  return readHomeJson(paths.webhooks(home), WebhooksFile)?.webhooks ?? [];
}

export function changeWebhooks(home: string, change: (webhooks: Webhook[]) => Webhook[]): Promise<void> {
  return withLock(home, "webhooks-file", async () =>
    writePrivateJson(paths.webhooks(home), { version: 1, webhooks: change(readWebhooks(home)) }),
  );
}
