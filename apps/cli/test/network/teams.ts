import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { paths } from "@quorate/home/files";
import { openHome } from "@quorate/home/open";
import { createLogger, openDatabase } from "@quorate/host";
import { orchestratorKey } from "@quorate/node/teams/options";
import { challengeTypedData, createChallenge, encodeChallenge, TeamSettings } from "@quorate/orchestrator";
import { startSlack } from "@quorate/orchestrator/slack";
import { randomHash } from "@quorate/protocol";
import { afterAll, beforeAll, expect } from "vitest";
import { createAgent } from "../../src/agents/apply.ts";
import { readAgentFile } from "../../src/agents/file.ts";
import { SIGNING_SECRET, startWorkspace } from "../support/slack.ts";
import { eventually } from "./harness.ts";

/** The Slack app on a test's network, in a workspace of three people. */
export function useSlack(net) {
  const team = { skewMs: 0, settings: {}, logs: [] };
  let running = null;

  async function start() {
    const database = openDatabase(paths.store(net.home, "slack"));
    const app = await startSlack({
      connection: net.connection,
      account: team.key,
      database,
      blocks: net.blocks,
      log: createLogger("info", { write: (line) => team.logs.push(JSON.parse(line)) }),
      settings: TeamSettings.parse(team.settings),
      consoleUrl: net.url,
      tokens: net.tokens,
      now: () => Date.now() + team.skewMs,
      access: { ...team.slack.access, signingSecret: SIGNING_SECRET, port: 0, host: "127.0.0.1" },
    });
    team.slack.url = app.url;
    running = { app, database };
  }
  async function stop() {
    await running?.app.stop();
    await running?.database.destroy();
  }
  beforeAll(async () => {
    team.home = await openHome({ folder: net.home });
    team.key = orchestratorKey(team.home);
    team.slack = await startWorkspace(["dana", "bob", "eve"]);
    await start();
  });
  afterAll(async () => {
    await stop();
    await team.slack?.close();
  });

  return Object.assign(team, {
    async restart(changes = {}) {
      await stop();
      Object.assign(team, changes);
      await start();
    },
    createFrom: async (path, owner) =>
      (await createAgent(team.home, readAgentFile(path), { owner, unsigned: false })).agent,
    create(role, fields = {}) {
      const path = join(net.home, "agent.json");
      writeFileSync(path, JSON.stringify({ name: `${role}-${randomHash().slice(2, 8)}`, role, ...fields }));
      return team.createFrom(path);
    },
    /** The line that `quorate team pair`, `add` or `link-wallet` prints. */
    async sign(action, person, { account = net.owner, at = Date.now() + team.skewMs, ...terms }) {
      const common = {
        action,
        orchestrator: team.key.address,
        signer: account.address,
        user: team.slack.ids[person],
      };
      const challenge = createChallenge({ ...common, ...terms }, at);
      const signature = await account.signTypedData(challengeTypedData(net.connection.deployment, challenge));
      return `/quorate accept ${encodeChallenge(challenge)} ${signature}`;
    },
    async channelOf(agents, invited) {
      const channel = await team.slack.createChannel(invited);
      for (const agent of agents) {
        expect(
          await team.slack.command("dana", channel, await team.sign("add", "dana", { agent, channel })),
        ).toMatch(/added/);
      }
      return channel;
    },
    /** Waits until a thread has at least so many posts. */
    posts: (thread, count) =>
      eventually(async () => {
        const posts = await team.slack.postsIn(thread);
        expect(
          posts.length,
          JSON.stringify([posts.map(({ text }) => text), team.logs.slice(-3)]),
        ).toBeGreaterThanOrEqual(count);
        return posts;
      }),
  });
}
