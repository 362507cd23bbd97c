import { openHome, reach } from "@quorate/home/open";
import { readText } from "@quorate/home/parse/document";
import { invalidInput, parse, QuorateError } from "@quorate/protocol";
import { createNodeClient, getAgent, HistoryExport, importHistory } from "@quorate/sdk";
import { count } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

export function readExport(file: string): HistoryExport {
  const text = readText(file);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw invalidInput(`${file} is not JSON, or is cut short. Make it again with: quorate export`);
  }
  if (Object(value).version > 1) {
    throw new QuorateError(
      "unsupported_version",
      `${file} is from a later version of Quorate. Upgrade Quorate.`,
    );
  }
  return parse(HistoryExport, value, "export");
}

export async function run(context: Context, { args: [file] }: Input<[string]>): Promise<void> {
  const exported = readExport(file);
  const home = await openHome(context);
  const { connection } = home;
  // An agent that this chain lacks is reported by the import, as one from another deployment.
  const agent = await getAgent(connection, exported.agentId).catch(() => undefined);
  const nodes = agent ? reach(home, agent).nodes : createNodeClient(connection.deployment, home.signer());
  const { interactions, members } = await importHistory(connection, nodes, exported);

  const lacking = Math.min(...members.map((member) => member.lacking));
  context.output.result({ agentId: exported.agentId, name: agent?.name, interactions, members }, [
    `Checked ${count(interactions, "interaction")} of ${agent?.name} against the chain.`,
    `${count(members.length, "member")} of its committee now hold them.`,
    ...(lacking > 0 ? [`The chain has ${count(lacking, "more interaction")} that no member holds.`] : []),
  ]);
}
