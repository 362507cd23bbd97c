import { settingsFor } from "@quorate/deploy";
import { parse, schema } from "@quorate/protocol";
import { formatReport } from "../report.ts";
import { measureRpc, type RpcReport } from "./measure.ts";

const rows: [field: Exclude<keyof RpcReport, "details">, meaning: string, target: string][] = [
  ["idleCallsPerMinute", "Calls a minute by an idle node", "at most 20"],
  ["answerCalls", "Calls by the node for an answer", "at most 25"],
  ["paymentCalls", "Calls by the node for a payment", "at most 35"],
  ["pickUpSeconds", "Seconds for an idle node to notice a request on chain", "at most 15"],
  ["ageRatio", "Calls by a command on an old chain, against a new one", "at most 1.5"],
];

export async function runRpc(
  options: Record<"blockMs" | "agents", string> & {
    confirmations?: string;
    triggers?: boolean;
    json?: boolean;
  },
): Promise<string> {
  const blockMs = parse(schema.positive.min(50), Number(options.blockMs), "--block-ms");
  const { confirmations = settingsFor(blockMs).confirmations } = options;
  const report = await measureRpc({
    blockMs,
    agents: parse(schema.positive, Number(options.agents), "--agents"),
    confirmations: parse(schema.positive, Number(confirmations), "--confirmations"),
    hasTriggers: options.triggers === true,
    say: (step) => console.error(`${step}…`),
  });
  return formatReport(report, rows, options.json);
}
