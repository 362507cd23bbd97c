import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pdf } from "@quorate/sources/testing";
import { expect, onTestFinished, test } from "vitest";
import { launch, scratch } from "../support/binary.ts";
import { about, failure, given, home, json, newAddress, run } from "../support/shared.ts";

function newFolder() {
  const { path, remove } = scratch();
  onTestFinished(remove);
  return path;
}

test("a folder is added, granted, read, recovered, put in the ledger and revoked", async () => {
  const folder = newFolder();
  const original = pdf(["Invoice for walnut desks", `Pay 0.5 ETH to ${newAddress()}`]);
  writeFileSync(join(folder, "May 1.pdf"), original);
  await given("name: clerk\ntools: [read_authorized_message]");

  expect(await json("source", "add", "Bills", folder)).toMatchObject({ messageIds: ["bills/May 1.pdf"] });
  const granted = await json("source", "grant", "bills", "clerk", "--purpose", "Pay | <b>", "--for", "2d");
  expect(granted).toMatchObject({ status: "live", askers: "agent", txHashes: [expect.any(String)] });
  expect((await json("ask", "clerk", "Read bills/may 1.pdf")).sources).toEqual(["bills/May 1.pdf"]);
  expect((await run("history", "clerk", "--trace")).stdout).toMatch(/Read data: .*under grant \d+ .*walnut/);

  const copy = join(newFolder(), "copy.pdf");
  expect((await json("source", "show", "bills/May 1.pdf", "clerk", "--save", copy)).text).toContain("walnut");
  expect(readFileSync(copy)).toEqual(original);

  const { stdout } = await run("source", "list", "--markdown");
  expect(stdout).toContain(
    `| bills | ${about.owner} | clerk.quorate.eth | whoever may ask the agent | Pay \\| \\<b\\> | At most 5 minutes old | Grant ${granted.grantId} expires`,
  );
  expect(stdout).toMatch(/## About to expire\n\n- The grant of bills to clerk/);

  expect((await failure("source", "remove", "bills")).code).toBe("conflict");
  expect(await json("source", "revoke", "bills", "clerk")).toMatchObject({ status: "revoked" });
  expect((await failure("source", "show", "bills/May 1.pdf", "clerk")).code).toBe("not_found");
});

test("someone else's source is granted only once the agent's owner accepts it", async () => {
  await given("name: borrower");
  await json("source", "add", "hers", newFolder(), "--as", "alice");
  const grant = ["source", "grant", "hers", "borrower", "--purpose", "Look", "--for", "1h"];
  expect((await failure(...grant)).message).toMatch(/has not accepted "hers".*quorate source accept/);
  await json("source", "accept", "hers", "borrower", "--from", "alice");
  expect(await json(...grant)).toMatchObject({ owner: about.keys.alice, status: "live" });

  const server = launch(home.folder, ["source", "serve", "--port", "0", "--json"]);
  const { url } = JSON.parse(await server.prints("stdout", /\n/));
  expect((await fetch(`${url}/v1/sources/query`, { method: "POST", body: "{}" })).status).toBe(401);
  expect((await server.stop()).code).toBe(0);
});
