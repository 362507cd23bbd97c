import { readFile } from "node:fs/promises";
import type { TableFault, TablePayment } from "@quorate/bills";
import { readPaymentsIn } from "@quorate/forms/payments-file";
import type { AgentScope } from "@quorate/forms/scope";
import { QuorateError } from "@quorate/protocol";

const SHOWN_FAULTS = 5;

function describeFaults(faults: readonly TableFault[]): string {
  const shown = faults
    .slice(0, SHOWN_FAULTS)
    .map(({ row, message }) => (row ? `Row ${row}: ${message}` : message));
  const rest = faults.slice(SHOWN_FAULTS).map(({ row }) => row);
  return [...shown, ...(rest.length > 0 ? [`There are also errors in rows ${rest.join(", ")}.`] : [])].join(
    " ",
  );
}

/** The payments in a CSV or XLSX file, or an error that names its bad rows. */
export async function readPaymentsFile(
  opened: AgentScope,
  path: string,
  defaultAsset: string | undefined,
): Promise<{ payments: TablePayment[]; notes: string[] }> {
  const refuse = (why: string): QuorateError =>
    new QuorateError("invalid_input", `${path} was not used, and nothing was sent. ${why}`, {
      outcome: "did-not",
    });
  const bytes = await readFile(path).catch(({ code }) => {
    throw refuse(`It cannot be read (${code}). Check the path.`);
  });
  const reading = await readPaymentsIn(opened, { name: path, bytes }, defaultAsset);
  if ("faults" in reading) throw refuse(describeFaults(reading.faults));
  return reading;
}
