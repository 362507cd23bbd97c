import { once } from "node:events";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { createAgent } from "../../src/agents/apply.ts";
import { readAgentFile } from "../../src/agents/file.ts";
import { launch, root } from "../support/binary.ts";
import { about, balanceOf, failure, home, json, newAddress } from "../support/shared.ts";
import { startWorkspace } from "../support/slack.ts";

const clone = "finance-clone.quorate.eth";
const authorsOf = ({ messages }) => messages.map(({ author }) => author.replace(".quorate.eth", ""));

beforeAll(async () => {
  for (const name of ["finance-lead", "colleague", "finance-clone", "chair", "bookkeeper"]) {
    const file = readAgentFile(join(root, `examples/finance-lead/${name}.yaml`));
    await createAgent(home, file, {
      owner: name === "finance-lead" ? about.keys.alice : undefined,
      unsigned: false,
    });
  }
  await json("agent", "fund", "finance-clone", "50000 EURC");
});

test("a facilitator calls on an expert, ends the conversation and concludes", async () => {
  const result = await json(
    "team",
    "run",
    "chair",
    "bookkeeper",
    "finance-clone",
    "--say",
    "When do the books close?",
  );
  expect([result.status, ...authorsOf(result)]).toEqual([
    "closed",
    "You (guest)",
    "chair",
    "bookkeeper",
    "chair",
    "chair",
  ]);
  expect(result.messages[2].text).toContain("fifth working day");
});

test("a large payment calls in the finance lead, with a command that pays it", async () => {
  const payee = newAddress();
  const say = `@${clone} pay 7500 EURC to ${payee} for INV-43`;
  const run = launch(home.folder, [
    "team",
    "run",
    "finance-clone",
    "--from",
    "colleague",
    "--say",
    say,
    "--wait",
  ]);
  onTestFinished(() => run.stop());
  const shown = await run.prints("stdout", /Or sign in a browser/);
  expect(shown).toContain("│ finance-lead.quorate.eth, this needs your signature");
  expect(await balanceOf(payee, about.tokens.EURC)).toBe(0n);

  const { txHashes } = await json(.../`quorate (.*)`/.exec(shown)[1].split(" "));
  expect(await run.ended).toMatchObject({ code: 0, stdout: expect.stringContaining(txHashes.at(-1)) });
  expect(await balanceOf(payee, about.tokens.EURC)).toBe(7_500_000_000n);
});

test("only its person withdraws and gives a clone's consent", async () => {
  expect((await failure("agent", "consent", "finance-clone", "--withdraw", "--as", "owner")).code).toBe(
    "forbidden",
  );
  await json("agent", "consent", "finance-clone", "--withdraw");
  expect((await failure("ask", "finance-clone", "Hello.")).message).toContain("quorate agent consent");
  expect((await json("agent", "consent", "finance-clone")).consentLapsed).toBeUndefined();
});

test.each([
  [["run", "chair"], /nothing to say/],
  [["run", "chair", "--say", "Hi", "--from", "finance-lead", "--as", "owner"], /whose key is not in use/],
  [["pair", "chair", "--user", "U1"], /Name a human agent/],
  [["pair", "colleague", "--user", "@bob"], /not a Slack user's ID/],
])("team %j is refused", async (args, reason) => {
  expect((await failure("team", ...args)).message).toMatch(reason);
});

test("in Socket Mode, a person is paired from the command line and has an invoice paid", async () => {
  const slack = await startWorkspace(["bob"]);
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  await once(server, "listening");
  const url = `ws://127.0.0.1:${server.address().port}`;
  slack.faults["apps.connections.open"] = [() => Response.json({ ok: true, url })];
  server.on("connection", (socket) => {
    socket.send(JSON.stringify({ type: "hello" }));
    slack.send = async (body) => {
      const isCommand = body instanceof URLSearchParams;
      const [type, payload] = isCommand ? ["slash_commands", Object.fromEntries(body)] : ["events_api", body];
      socket.send(JSON.stringify({ type, payload, envelope_id: crypto.randomUUID() }));
      await once(socket, "message");
    };
  });
  const env = {
    SLACK_API_URL: slack.access.apiUrl,
    SLACK_BOT_TOKEN: slack.access.botToken,
    SLACK_APP_TOKEN: "xapp-1",
  };
  const app = launch(home.folder, ["team", "slack"], [], env);
  onTestFinished(async () => {
    await app.stop("SIGKILL");
    server.close();
    await slack.close();
  });
  await app.prints("stdout", /Socket Mode/);

  const channel = await slack.createChannel();
  for (const words of ["add finance-clone", `pair <@${slack.ids.bob}> colleague`]) {
    const [, line] = /```quorate (.*)```/.exec(await slack.command("bob", channel, `/quorate ${words}`));
    expect(await slack.command("bob", channel, (await json(...line.split(" "))).command)).toMatch(
      /added|You are paired/,
    );
  }
  const wallet = home.signer(about.keys.alice);
  const linking = ["--user", slack.ids.bob, "--wallet", wallet.address, "--unsigned"];
  const { command, typedData } = await json("team", "link-wallet", ...linking);
  const signed = command.replace(/SIGNATURE$/, await wallet.signTypedData(typedData));
  expect(await slack.command("bob", channel, signed)).toContain(`linked to ${wallet.address}`);

  const payee = newAddress();
  const thread = await slack.say("bob", channel, `${clone} pay 1200 EURC to ${payee} for INV-42`);
  await vi.waitFor(async () => expect((await slack.postsIn(thread))[1].text).toMatch(/is executed/), {
    timeout: 90_000,
    interval: 100,
  });
  expect(await balanceOf(payee, about.tokens.EURC)).toBe(1_200_000_000n);

  const { code, stdout, stderr } = await app.stop();
  expect([code, /xoxb|xapp/.test(stdout + stderr)]).toEqual([0, false]);
});
