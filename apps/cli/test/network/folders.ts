import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { paths } from "@quorate/home/files";
import { openHome, reach } from "@quorate/home/open";
import { saveSource } from "@quorate/home/sources/catalog";
import { randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { grantSource, revokeSource } from "../../src/sources/grants.ts";
import { newAccount } from "./harness.ts";

export const tools = ["chain_query", "decision", "read_authorized_message", "read_source", "list_messages"];

/** One lower-case word, so that an index would hold it as it is, or with its last letters cut. */
export const newMarker = () =>
  `zq${randomHash()
    .slice(2, 14)
    .replace(/\d/g, (digit) => "ghjkmnpqrt"[digit])}x`;

/** A folder on the network's home, granted to a new agent as `source add` and `source grant` do it. */
export async function givenSource(net, files, { fields, policy, declared, ...consent } = {}) {
  const home = await openHome({ folder: net.home });
  const agent = await net.createAgent({ tools, ...fields }, policy);
  const id = `mail-${agent.agentId}`;
  mkdirSync(join(net.home, "folders"), { recursive: true });
  const folder = mkdtempSync(join(net.home, "folders", id));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const owner = net.owner.address;
  const source = { id, folder, owner, freshness: 300, onFailure: "stop", ...declared };
  await saveSource(net.home, source);

  const terms = { purpose: "Pay suppliers", seconds: 86_400, unsigned: false };
  const grant = async (changes) =>
    (await grantSource(reach(home, agent), source, { ...terms, ...changes })).grant;
  const revoke = () => revokeSource(reach(home, agent), { sourceId: id, owner, unsigned: false });
  return { agent, id, folder, granted: await grant(consent), grant, revoke };
}

export function invoice(words, amount = "0.5") {
  const payee = newAccount().address;
  return { payee, text: `Invoice for ${words}.\nAmount due: ${amount} ETH\nPay to: ${payee}` };
}

/** Waits for the one request that an interaction set off. */
export async function followUp(net, interaction, nodes = net.nodes) {
  const [request] = await sdk.getFollowUps(net.connection, interaction);
  return sdk.sendRequest(net.connection, nodes, request);
}

/** The files among the nodes' stores, their logs and the chain whose bytes hold `text`. */
export function filesHolding(net, text) {
  const folder = paths.data(net.home);
  return readdirSync(folder).filter((name) => {
    try {
      return readFileSync(join(folder, name)).includes(text);
    } catch ({ code }) {
      return code !== "ENOENT";
    }
  });
}
