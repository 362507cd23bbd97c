import { readFileSync } from "node:fs";
import * as contracts from "@quorate/contracts";
import { decisionStatuses, errorCodes, holds, requestOutcomes, roles } from "@quorate/protocol";
import { expect, test } from "vitest";

const page = readFileSync(new URL("../../../../docs/events.md", import.meta.url), "utf8");

/** Nobody who uses a deployment meets the first two, and the last only repeats the others. */
const unlisted = ["probeAbi", "deploymentFactoryAbi", "errorsAbi"];

function rowsUnder(heading) {
  const section = page.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`)) ?? "";
  const rows = [...section.matchAll(/^\| (`.*) \|$/gm)].map(([, row]) =>
    row.replaceAll("`", "").split(" | "),
  );
  for (const row of rows) expect(row.at(-1), row[0]).toMatch(/\w/);
  return rows;
}

function signatureOf({ name, inputs }) {
  const typeOf = ({ internalType }) =>
    internalType.replace(/^(struct|enum|contract) (\w+\.)?| payable$/g, "");
  return `${name}(${inputs.map((it) => `${typeOf(it)}${it.indexed ? " indexed" : ""} ${it.name}`).join(", ")})`;
}

function declared(type) {
  return Object.entries(contracts)
    .filter(([key]) => key.endsWith("Abi") && !unlisted.includes(key))
    .flatMap(([key, abi]) =>
      abi
        .filter((item) => item.type === type && item.name !== "EIP712DomainChanged")
        .map((item) => `${key.slice(0, -3).toLowerCase()} ${signatureOf(item)}`),
    )
    .sort();
}

test("docs/events.md lists every event under its contract, and no other", () => {
  const listed = [...page.matchAll(/^### (\w+)$/gm)].flatMap(([, contract]) =>
    rowsUnder(contract).map(([event]) => `${contract.toLowerCase()} ${event}`),
  );
  expect(listed.sort()).toEqual(declared("event"));
});

test("docs/events.md lists every error with its contracts, and no other", () => {
  const listed = rowsUnder("Errors of the contracts").flatMap(([error, names]) =>
    names.split(", ").map((contract) => `${contract.toLowerCase()} ${error}`),
  );
  expect(listed.sort()).toEqual(declared("error"));
});

test("docs/events.md lists every enum's values and every error code", () => {
  expect(Object.fromEntries(rowsUnder("Events"))).toEqual({
    Role: roles.join(", "),
    Outcome: `0 for none, then ${requestOutcomes.join(", ")}`,
    Status: `0 for none, then ${decisionStatuses.join(", ")}`,
    Hold: holds.join(", "),
  });
  expect(rowsUnder("Errors of the SDK and the command line").map(([code]) => code)).toEqual(errorCodes);
});
