import { parsePort } from "@quorate/home/parse/port";
import { readModelsConfig } from "@quorate/home/settings/models";
import { DEFAULT_EMBEDDING_MODEL } from "@quorate/memory";
import { DEFAULT_PORT, describeNetwork, startInForeground, stayUp } from "../foreground.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { options }: Input<[], { port?: string; embedding?: string | true }>,
): Promise<void> {
  const port = options.port === undefined ? DEFAULT_PORT : parsePort(options.port);
  const models = readModelsConfig(context.folder);
  const embedding =
    options.embedding === true ? DEFAULT_EMBEDDING_MODEL : (options.embedding ?? models.embedding);
  const network = await startInForeground(context, port, { ...models, embedding });
  try {
    await stayUp(network, () => context.output.result(network.about, describeNetwork(network)));
  } finally {
    await network.stop();
  }
}
