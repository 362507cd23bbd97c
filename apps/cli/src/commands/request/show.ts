import { openHome } from "@quorate/home/open";
import { resolveRequest } from "../../input/request.ts";
import { reportRequest } from "../../output/request.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [id] }: Input<[string]>): Promise<void> {
  const home = await openHome(context);
  await reportRequest(context.output, home, await resolveRequest(home.connection, id));
}
