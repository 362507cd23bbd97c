import {
  DEFAULT_PORT,
  describeNetwork,
  parsePort,
  startInForeground,
  stayUp,
} from "../network/foreground.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { options: { port } }: Input<[], { port?: string }>,
): Promise<void> {
  const network = await startInForeground(context, port === undefined ? DEFAULT_PORT : parsePort(port));
  try {
    await stayUp(network, () => context.output.result(network.about, describeNetwork(network)));
  } finally {
    await network.stop();
  }
}
