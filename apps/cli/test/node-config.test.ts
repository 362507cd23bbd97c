import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FinalError } from "@quorate/executor";
import { encryptSecret } from "@quorate/home/keys/keystore";
import { createLogger, openDailyCap, openDatabase } from "@quorate/host";
import { NodeConfig, rolesOf } from "@quorate/node/operator/config";
import { readNodeConfig } from "@quorate/node/operator/file";
import { capTokens } from "@quorate/node/roles/tokens";
import { isServed } from "@quorate/node/serve";
import { randomHash } from "@quorate/protocol";
import * as OxKeystore from "ox/Keystore";
import { parseEther, parseGwei } from "viem";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import {
  createInvitation,
  formatInvitation,
  parseInvitation,
  parseMember,
} from "../src/committee/invitation.ts";
import { root, scratch } from "./support/binary.ts";

const folder = scratch();
afterAll(folder.remove);
afterEach(() => vi.unstubAllEnvs());

const ALICE = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const BOB = "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC";

function read(text) {
  const file = join(folder.path, "node.yaml");
  writeFileSync(file, text);
  return readNodeConfig(file);
}

describe("a node's config", () => {
  test("reads addresses and amounts as typed, and secrets from the environment", () => {
    vi.stubEnv("SPARE_RPC", "https://rpc.example/key");
    const config = read(
      `version: 1\nexecutor:\nrelayer: { feeCeilingGwei: 0.5 }\nserve: { owners: ${ALICE} }\ncaps: { ethPerDay: 0.00000011 }\nrpc: $SPARE_RPC`,
    );
    expect(rolesOf(config)).toEqual(["executor", "relayer"]);
    expect(config).toMatchObject({
      relayer: { feeCeilingGwei: parseGwei("0.5") },
      serve: { owners: [ALICE] },
      caps: { ethPerDay: parseEther("0.00000011") },
      rpc: ["https://rpc.example/key"],
    });
  });

  test.each([
    [
      "caps:\n  tokenPerDay: 5",
      /line 3: caps: "tokenPerDay" is not a setting. The nearest is "tokensPerDay"/,
    ],
    ["settings: { confirmation: 2 }", /line 2: settings: .* The nearest is "confirmations"/],
    ["settings: { confirmations: 0 }", /line 2: settings.confirmations/],
    ["caps: { ethPerDay: '1,5' }", /caps.ethPerDay: expected an amount of ETH/],
    ["rpc: [wss://rpc.example/secret]", /rpc.0: expected an http or https URL/],
    [
      "database: &it postgres://db.example/secret\ncommitter: { database: *it }",
      /line 3: A committer cannot share/,
    ],
    ["rpc: $NO_SUCH_VARIABLE", /expected NO_SUCH_VARIABLE to hold/],
    ["database: mysql://user:secret@db.example", /database: expected a postgres:\/\/ URL/],
    ["caps:\n  https://rpc.example/secret: 1", /line 3: caps: this is not a setting/],
    ["committer: { endpoint: 'https://user:secret@a.example' }", /committer.endpoint: .* no password/],
    ["models: { providers: { groq: { keyVariable: sk-secret } } }", /never a key/],
  ])("refuses %j with its line, and shows no secret", (text, message) => {
    expect(() => read(`version: 1\n${text}`)).toThrow(message);
    expect(() => read(`version: 1\n${text}`)).not.toThrow(/secret/);
  });

  test("from a later version asks for an upgrade", () => {
    expect(() => read("version: 2\nnews: true")).toThrow(/Upgrade/);
  });

  test("as the manual gives it is valid", () => {
    for (const name of ["RPC_URL", "SPARE_RPC_URL"]) vi.stubEnv(name, "https://rpc.example");
    const [, example] = /```yaml\n(version: 1.*?)```/s.exec(
      readFileSync(join(root, "docs/guides/operator.md"), "utf8"),
    );
    expect(rolesOf(read(example))).toEqual(["committer", "executor", "relayer"]);
  });
});

test.each([
  [undefined, false],
  [{ owners: [BOB] }, false],
  [{ owners: [ALICE.toLowerCase()] }, true],
  [{ agents: [3] }, true],
  [{ agents: ["3"] }, true],
  [{ agents: ["7"] }, false],
  [{ agents: ["7.Quorate.eth"] }, true],
  [{ everyone: true }, true],
])("serve %j works for Alice's agent 3, named 7: %s", (serve, expected) => {
  const agent = { agentId: 3, label: "7", name: "7.quorate.eth", owner: ALICE };
  expect(isServed(NodeConfig.parse({ version: 1, serve }).serve, agent)).toBe(expected);
});

test("the token cap counts what models report, and then refuses calls with the reason", async () => {
  const lines = [];
  const cap = await openDailyCap(await openDatabase(":memory:"), { name: "tokens", limit: 1_000 });
  const { beforeCall, onUsage } = capTokens(cap, createLogger("info", { write: (line) => lines.push(line) }));
  await beforeCall({ estimatedInputTokens: 400 });
  await onUsage({ inputTokens: 500, outputTokens: 200 });
  await expect(beforeCall({ estimatedInputTokens: 400 })).rejects.toBeInstanceOf(FinalError);
  expect(await cap.today()).toMatchObject({ used: 700, isReached: true });
  expect(lines.join()).toContain("caps.tokensPerDay");
});

test("a keystore opens with another implementation of scrypt", () => {
  const [secret, password] = [randomHash(), "correct horse"];
  const keystore = encryptSecret(secret, password);
  expect(OxKeystore.decrypt(keystore, OxKeystore.toKey(keystore, { password }))).toBe(secret);
});

describe("an invitation", () => {
  const deployment = { chainId: 1, startBlockHash: randomHash(), contracts: { Committees: BOB } };
  const members = [`${ALICE}@https://a.example/`, `${BOB.toLowerCase()}@http://[::1]:4800`].map(parseMember);
  const invitation = createInvitation(deployment, members);
  const code = formatInvitation(invitation);

  test("survives being wrapped, and is refused if cut short or for another deployment", () => {
    expect(parseInvitation(code.replace(/.{60}/g, "$&\r\n"), deployment)).toEqual(invitation);
    expect(() => parseInvitation(code.slice(0, -5), deployment)).toThrow(/cut short/);
    expect(() => parseInvitation(code, { ...deployment, startBlockHash: randomHash() })).toThrow(
      /another deployment/,
    );
  });

  test("needs distinct members, a majority, and endpoints that may be public", () => {
    expect(() => createInvitation(deployment, members, 1)).toThrow(/over half/);
    expect(() => createInvitation(deployment, [members[0], members[0]])).toThrow(/listed twice/);
    expect(() => parseMember(`${ALICE}@https://user:password@a.example`)).toThrow(/no password/);
  });
});
