import { quote } from "@quorate/home/parse/typed";
import { changeWebhooks, readWebhooks } from "@quorate/home/webhooks";
import { QuorateError } from "@quorate/protocol";
import type { Context, Input } from "../command.ts";

export async function run({ folder, output }: Context, { args: [typed] }: Input<[string]>): Promise<void> {
  const webhook = readWebhooks(folder).find(({ id }) => id === typed.trim());
  if (!webhook)
    throw new QuorateError("not_found", `The home has no webhook ${quote(typed)}. See: quorate webhook list`);
  const { id, url } = webhook;
  await changeWebhooks(folder, (webhooks) => webhooks.filter((it) => it.id !== id));
  output.result({ id, url }, [`Removed webhook ${id}.`]);
}
