import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { invalidInput, readJson } from "@quorate/protocol";
import { toSafeBatch } from "@quorate/sdk";
import { z } from "zod";
import type { Unsigned } from "../agents/owner.ts";
import { count, type Output } from "./terminal.ts";

const Batch = z.object({ meta: z.object({}), transactions: z.array(z.unknown()) });

/** Commands are run again once a step has landed, so an earlier batch may be replaced. Nothing else may. */
function requireFree(file: string): void {
  if (!file || !existsSync(dirname(file)))
    throw invalidInput(`The folder of --safe-file ${JSON.stringify(file)} does not exist. Check the path.`);
  if (existsSync(file) && !(statSync(file).isFile() && readJson(Batch, readFileSync(file, "utf8"))))
    throw invalidInput(`${file} exists, and is not a Safe's batch. Give --safe-file another name.`);
}

/** An output that also writes the unsigned transactions of a command's result to `file`, for Safe's Transaction Builder. */
export function withSafeFile(output: Output, file: string): Output {
  requireFree(file);
  return {
    ...output,
    result(json, lines) {
      const { transactions = [] } = json as { transactions?: Unsigned[] };
      const [first] = transactions;
      if (!first) {
        const stale = existsSync(file) ? " It still holds an earlier batch: do not import that again." : "";
        const note = `There is nothing to sign, so ${file} was not written.${stale}`;
        return output.result({ ...Object(json), safeFile: null }, [...lines, note]);
      }
      const { chainId, from: safe } = first;
      if (transactions.some(({ from }) => from !== safe))
        throw invalidInput("These transactions are for more than one wallet. Print them with --unsigned.");
      writeFileSync(file, `${JSON.stringify(toSafeBatch({ chainId, safe, transactions }), null, 2)}\n`);
      output.result({ ...Object(json), safeFile: file }, [
        ...lines,
        "",
        `Wrote ${count(transactions.length, "transaction")} to ${file}. Import it in the Transaction Builder of ${safe}, on chain ${chainId}.`,
      ]);
    },
  };
}
