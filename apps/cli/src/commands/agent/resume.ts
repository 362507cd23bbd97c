import { setPaused } from "../../agents/pausing.ts";
import type { Context, Input } from "../command.ts";

export function run(context: Context, { args: [name] }: Input<[string]>): Promise<void> {
  return setPaused(context, name, false);
}
