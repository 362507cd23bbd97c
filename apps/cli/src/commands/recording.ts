// `history --recording`: an interaction's browser session, as a file to watch.
import { openAgent } from "@quorate/home/open";
import { hashRecording, QuorateError, recordingIn, toolCallsOf } from "@quorate/protocol";
import { getHistory } from "@quorate/sdk";
import { parseSeq } from "../input/seq.ts";
import { writeNewFile } from "../output/file.ts";
import { recordingPage } from "../output/recording.ts";
import { count } from "../output/terminal.ts";
import type { Context } from "./command.ts";

const attestations = {
  tdx: "Its committee checked a TDX quote over it.",
  none: "It is not attested: it rests on the executor's word.",
};

export async function exportRecording(
  context: Context,
  name: string,
  options: { recording?: string | undefined; out?: string | undefined },
): Promise<void> {
  const seq = parseSeq(options.recording ?? "", "Give --recording its number.");
  const { connection, agent, nodes } = await openAgent(context, name);
  const title = `Interaction ${seq} of ${agent.name}`;
  const [entry] = await getHistory(connection, nodes, { agentId: agent.agentId, from: seq, to: seq });
  if (!entry) throw new QuorateError("not_found", `${title} does not exist. See quorate history.`);
  if (!entry.record) {
    throw new QuorateError(
      "forbidden",
      `No member gave ${title} to ${nodes.signer.address}. Ask as a reader.`,
    );
  }

  const steps = recordingIn(toolCallsOf(entry.record));
  const seal = steps.at(-1)?.frame.seal;
  if (!seal || seal.recording !== hashRecording(steps)) {
    const why = entry.record.parts.includes(null)
      ? "is partly withheld, since a grant has ended"
      : "has no browser session";
    throw new QuorateError("not_found", `${title} ${why}. Choose another with quorate history --trace.`);
  }
  const attestation = seal.attestation === "none" ? "none" : "tdx";
  const facts = [`The recording's hash is ${seal.recording}.`, attestations[attestation]];
  const { out: file = `${agent.label || agent.agentId}-${seq}.html` } = options;
  writeNewFile(file, recordingPage(title, facts, steps));
  context.output.result({ seq, file, steps: steps.length, recording: seal.recording, attestation }, [
    `Wrote ${count(steps.length, "step")} to ${file}. Open it in a browser.`,
    ...facts,
  ]);
}
