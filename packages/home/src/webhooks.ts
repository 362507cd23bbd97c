// The webhooks of whoever runs a home's node. No agent's definition can add one.
import { schema } from "@quorate/protocol";
import { z } from "zod";
import { paths, readHomeJson, writePrivateJson } from "./files.ts";
import { withLock } from "./lock.ts";

const Webhook = z.object({
  id: z.string(),
  url: z.url(),
  secret: z.string().regex(/^whsec_[\w+/]+=*$/),
  agentId: schema.positive.optional(),
  consoleUrl: z.url().optional(),
  after: z.object({ number: schema.count, timestamp: schema.timestamp }),
});
export type Webhook = z.output<typeof Webhook>;

const File = z.object({ version: z.literal(1), webhooks: z.array(Webhook) });

export function readWebhooks(home: string): Webhook[] {
  return readHomeJson(paths.webhooks(home), File)?.webhooks ?? [];
}

export function changeWebhooks(home: string, change: (webhooks: Webhook[]) => Webhook[]): Promise<void> {
  return withLock(home, "webhooks-file", async () =>
    writePrivateJson(paths.webhooks(home), { version: 1, webhooks: change(readWebhooks(home)) }),
  );
}
