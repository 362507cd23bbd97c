import { fileURLToPath } from "node:url";
import {
  DEFAULT_FRESHNESS,
  type HomeSource,
  readSources,
  removeSource,
  saveSource,
} from "@quorate/home/sources/catalog";
import { toolCallsOf } from "@quorate/protocol";
import { ask, type Interaction } from "@quorate/sdk";
import { describeAnswer } from "../output/interaction.ts";
import { describeReceipts } from "../output/receipts.ts";
import { formatTime } from "../output/sources.ts";
import { grantSource } from "../sources/grants.ts";
import type { Narrator } from "./narrator.ts";
import type { Treasury } from "./opening.ts";

/** Not plain "invoices", which is left free for the home's own. */
const SOURCE_ID = "tour-invoices";
const FOLDER = fileURLToPath(new URL("../../../../examples/invoices", import.meta.url));
const CONSENT = { purpose: "Pay suppliers", seconds: 30 * 86_400, unsigned: false };

async function addExample({ home, agent: { owner } }: Treasury): Promise<HomeSource> {
  // The installation may have moved since an earlier tour.
  const earlier = readSources(home.folder).find(({ id }) => id === SOURCE_ID);
  if (earlier && (earlier.folder !== FOLDER || earlier.owner !== owner))
    await removeSource(home.folder, SOURCE_ID);
  const source = {
    id: SOURCE_ID,
    folder: FOLDER,
    owner,
    freshness: DEFAULT_FRESHNESS,
    onFailure: "stop",
  } as const;
  await saveSource(home.folder, source);
  return source;
}

/** What came of an interaction's first try at a source. */
function firstRead({ record }: Interaction): string {
  const call = toolCallsOf(record).find(({ name }) => name === "read_authorized_message");
  if (!call) return "not tried";
  return call.observation.ok ? "permitted" : call.observation.error;
}

export async function readTwice(treasury: Treasury, tour: Narrator): Promise<void> {
  const { connection, nodes, agent, hasModel } = treasury;
  tour.begin("Have it read a source that it was granted, and one that it was not");
  const { grant, sent } = await grantSource(treasury, await addExample(treasury), CONSENT);
  const granted = sent.map(({ txHash }) => txHash);
  tour.note({ txHashes: granted });
  tour.say(
    `Its owner grants it examples/invoices as ${SOURCE_ID}, for "${grant?.purpose}", until ${formatTime(grant?.expires ?? 0)}.`,
    ...(await describeReceipts(connection, granted)),
  );

  const reads = { [`${SOURCE_ID}/44.txt`]: "permitted", "payroll/salaries.txt": "permission_denied" };
  for (const [id, expected] of Object.entries(reads)) {
    const text = `Read ${id}`;
    tour.say(`> ${text}`);
    // A read marks the rest of its session, so it has its own.
    const interaction = await ask(connection, nodes, { agentId: agent.agentId, text, session: "reading" });
    const txHashes = [interaction.txHash];
    tour.note({ txHashes });
    tour.say(...describeAnswer(interaction), ...(await describeReceipts(connection, txHashes)));
    const outcome = firstRead(interaction);
    if (!hasModel) tour.expect(`the read of ${id}`, outcome, expected);
    else if (outcome !== expected)
      tour.say(`The model's read was ${outcome}, where the rules' is ${expected}.`);
  }
}
