import { once } from "node:events";
import { openHome } from "@quorate/home/open";
import { stringify } from "@quorate/protocol";
import { type FeedItem, followEvents, resolveAgent } from "@quorate/sdk";
import { parseWhole } from "../input/request.ts";
import type { Context, Input } from "./command.ts";

type Options = { follow?: boolean; cursor?: string; fromBlock?: string; confirmations?: string };

export async function run(
  context: Context,
  { args: [name], options }: Input<[string | undefined], Options>,
): Promise<void> {
  const { output } = context;
  const { follow = false, cursor } = options;
  const fromBlock =
    options.fromBlock === undefined ? undefined : parseWhole(options.fromBlock, "a block number", 0);
  const depth =
    options.confirmations === undefined ? undefined : parseWhole(options.confirmations, "a depth");
  const { connection, config } = await openHome(context);
  const agentId = name === undefined ? undefined : (await resolveAgent(connection, name.trim())).agentId;

  const stop = new AbortController();
  const { signal } = stop;
  // A reader such as `head` closes the pipe once it has enough.
  process.stdout.on("error", () => stop.abort());
  if (follow) for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => stop.abort());

  const isOneValue = output.isJson && !follow;
  const items: FeedItem[] = [];
  const print = (item: FeedItem): void =>
    isOneValue ? void items.push(item) : output.result(item, [stringify(item)]);
  let last: FeedItem | undefined;
  let said = "";
  for await (const item of followEvents(connection, {
    agentId,
    cursor,
    fromBlock,
    follow,
    signal,
    confirmations: depth ?? config.settings.confirmations,
    onWait({ message }) {
      if (message !== said) output.progress(`Waiting. ${message}`);
      said = message;
    },
  })) {
    [last, said] = [item, ""];
    // There is one for every block, so only the last is printed.
    if (item.type !== "checkpoint") print(item);
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain", { signal }).catch(() => {});
  }
  if (isOneValue) output.result({ items, cursor: last?.cursor ?? cursor ?? null }, []);
  else if (last?.type === "checkpoint" && process.stdout.writable) print(last);
}
