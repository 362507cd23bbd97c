import { parsePort } from "@quorate/home/parse/port";
import { readModelsConfig } from "@quorate/home/settings/models";
import { DEFAULT_EMBEDDING_MODEL } from "@quorate/memory";
import { invalidInput } from "@quorate/protocol";
import { DEFAULT_PORT, describeNetwork, startInForeground, stayUp } from "../foreground.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { options }: Input<[], { port?: string; embedding?: string | true; facilitator?: string }>,
): Promise<void> {
  const port = options.port === undefined ? DEFAULT_PORT : parsePort(options.port);
  const { facilitator } = options;
  if (facilitator !== undefined && !/^https?:$/.test(URL.parse(facilitator)?.protocol ?? ""))
    throw invalidInput("--facilitator is not an http or https URL. Give one, or leave it out.");
  const models = readModelsConfig(context.folder);
  const embedding =
    options.embedding === true ? DEFAULT_EMBEDDING_MODEL : (options.embedding ?? models.embedding);
  const network = await startInForeground(context, port, { ...models, embedding }, facilitator);
  try {
    await stayUp(network, () => context.output.result(network.about, describeNetwork(network)));
  } finally {
    await network.stop();
  }
}
