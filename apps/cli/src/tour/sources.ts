import { fileURLToPath } from "node:url";
import {
  DEFAULT_FRESHNESS,
  type HomeSource,
  readSources,
  removeSource,
  saveSource,
} from "@quorate/home/sources/catalog";
import { toolCallsOf } from "@quorate/protocol";
import type { Interaction } from "@quorate/sdk";
import { awaitFollowUps } from "../agents/follow-ups.ts";
import { describeFollowUp } from "../output/follow-ups.ts";
import { describeReceipts } from "../output/receipts.ts";
import { formatTime } from "../output/sources.ts";
import { grantSource } from "../sources/grants.ts";
import type { Narrator } from "./narrator.ts";
import { askAloud, type Treasury } from "./opening.ts";

/** Not plain "invoices", which is left free for the home's own. */
const SOURCE_ID = "tour-invoices";
const FOLDER = fileURLToPath(new URL("../../../../examples/invoices", import.meta.url));
/** A read marks the rest of its session, so it has its own. */
const SESSION = "reading";
const UNGRANTED = "payroll/salaries.txt";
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

async function payWhatIsDue(treasury: Treasury, tour: Narrator): Promise<void> {
  const { home, hasModel } = treasury;
  const interaction = await askAloud(treasury, tour, "Pay what is due.", SESSION);
  const followUps = await awaitFollowUps(home, interaction);
  const decisions = followUps.flatMap((it) => ("error" in it ? [] : (it.decision ?? [])));
  for (const { terms, status, txHashes } of decisions) {
    tour.note({ status, txHashes });
    tour.brief(`It reads the folder, and proposes "${terms.summary}": ${status}.`);
  }
  for (const followUp of followUps) tour.detail(...(await describeFollowUp(home, followUp)));
  if (!hasModel) tour.expect("the drafted payment's status", decisions[0]?.status, "executed");
  else if (decisions.length === 0) tour.say("The model paid nothing, where builtin:rules pays invoice 44.");
}

async function tryUngranted(treasury: Treasury, tour: Narrator): Promise<void> {
  const outcome = firstRead(await askAloud(treasury, tour, `Read ${UNGRANTED}`, SESSION));
  if (!treasury.hasModel) tour.expect(`the read of ${UNGRANTED}`, outcome, "permission_denied");
  tour.say(
    `It has no grant for payroll, so the read is ${outcome === "permission_denied" ? "denied" : outcome}.`,
  );
}

export async function payFromFolder(treasury: Treasury, tour: Narrator): Promise<void> {
  tour.begin("Grant it a folder of invoices");
  const { grant, sent } = await grantSource(treasury, await addExample(treasury), CONSENT);
  const txHashes = sent.map(({ txHash }) => txHash);
  tour.note({ txHashes });
  tour.detail(
    `Its owner grants it examples/invoices as ${SOURCE_ID}, for "${grant?.purpose}", until ${formatTime(grant?.expires ?? 0)}.`,
    ...(await describeReceipts(treasury.connection, txHashes)),
  );
  await payWhatIsDue(treasury, tour);
  await tryUngranted(treasury, tour);
}
