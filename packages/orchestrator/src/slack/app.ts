import { createBackground, createLocks } from "@quorate/host";
import { describeError, QuorateError } from "@quorate/protocol";
import { App, type ReceiverEvent, webApi } from "@slack/bolt";
import { createOrchestrator, type OrchestratorOptions } from "../orchestrator.ts";
import { boltLoggerOf, clientOptionsOf } from "./api.ts";
import { tellApprovers } from "./approvers.ts";
import { runCommand } from "./commands.ts";
import { createDirectory } from "./directory.ts";
import { createInbox } from "./inbox.ts";
import { createListener, type SlackAccess } from "./receiver.ts";
import { createRoster } from "./roster.ts";
import { createSurface } from "./surface.ts";
import { openSlackStore, type SlackStore } from "./tables.ts";
import type { Workspace } from "./workspace.ts";

export type SlackOptions = Omit<OrchestratorOptions, "surface"> & { access: SlackAccess };

export type Slack = {
  workspace: string;
  /** Where it listens, unless it is in Socket Mode. */
  url: string | undefined;
  /** Resolves, with the cause, if it stops because Slack has refused its app token. */
  crashed: Promise<QuorateError>;
  /** Throws if it has so stopped, or if Slack does not take its bot token. */
  check(): Promise<void>;
  stop(): Promise<void>;
};

/** Bolt acknowledges an event before its listeners run. Slack sends again only what was not acknowledged. */
class DurableApp extends App {
  override async processEvent(event: ReceiverEvent): Promise<void> {
    if (event.body.type !== "event_callback") return super.processEvent(event);
    await super.processEvent({ ...event, ack: async () => {} });
    await event.ack();
  }
}

/** Runs an orchestrator for one workspace, and resolves once Slack can reach it. */
export async function startSlack({ access, ...options }: SlackOptions): Promise<Slack> {
  const { connection, account, database, log, now = Date.now } = options;
  const logger = boltLoggerOf(log);
  const client = new webApi.WebClient(access.botToken, { ...clientOptionsOf(access.apiUrl), logger });
  const identify = () =>
    client.auth.test().catch((cause) => {
      throw refusedToken("SLACK_BOT_TOKEN", cause);
    });
  const { team_id: team = "", user_id: botUser = "", bot_id: botId } = await identify();
  const store = await openSlackStore(database);
  await requireWorkspace(store, team);

  const stopping = new AbortController();
  const { signal } = stopping;
  const [roster, directory] = [createRoster(connection, store), createDirectory(client, signal)];
  const workspace: Workspace = {
    connection,
    orchestrator: account.address,
    client,
    botUser,
    store,
    roster,
    directory,
    log,
    now,
  };
  const orchestrator = await createOrchestrator({ ...options, surface: createSurface(workspace) });
  const inbox = createInbox(workspace, orchestrator);
  const background = createBackground(log);

  const listener = createListener(access, log);
  const app = new DurableApp({
    receiver: listener.receiver,
    authorize: async () => ({ botToken: access.botToken, botUserId: botUser, botId }),
    clientOptions: clientOptionsOf(access.apiUrl),
    convoStore: false,
    ignoreSelf: false,
    logger,
  });
  app.event("message", async ({ event }) => {
    if (/^(channel|group)_(topic|purpose)$/.test(event.subtype ?? "")) directory.forget(event.channel);
    await inbox.receive(event);
  });
  app.event("member_joined_channel", async ({ event }) => directory.forget(event.channel));
  app.event("member_left_channel", async ({ event }) => directory.forget(event.channel));

  const inOrder = createLocks<string>();
  app.command("/quorate", async ({ command: { user_id: user, channel_id: channel, text }, ack, respond }) => {
    await ack();
    background.start("answering a command", async () => {
      const reply = await inOrder(channel, () => runCommand(workspace, { user, channel }, text));
      await respond({ text: reply.text, response_type: reply.forAll ? "in_channel" : "ephemeral" });
    });
  });

  const crash = Promise.withResolvers<QuorateError>();
  let failure: QuorateError | undefined;
  function onRefused(cause: unknown): void {
    const { message } = refusedToken("SLACK_APP_TOKEN", cause);
    failure = new QuorateError("unauthenticated", `The Slack app has stopped. ${message} Then restart.`);
    log.error(failure.message);
    crash.resolve(failure);
    stopOnce().catch((error) => log.warn({ reason: describeError(error) }, "could not stop Slack"));
  }
  const url = await listener.start(onRefused).catch((cause) => {
    throw "appToken" in access ? refusedToken("SLACK_APP_TOKEN", cause) : cause;
  });
  background.start("orchestrating", () => orchestrator.run(signal));
  background.start("reading Slack's messages", () => inbox.run(signal));
  background.start("telling approvers", () => tellApprovers(workspace, options, signal));

  let stopped: Promise<void> | undefined;
  async function stop(): Promise<void> {
    await listener.stop();
    stopping.abort();
    await background.settled();
  }
  const stopOnce = (): Promise<void> => (stopped ??= stop());
  async function check(): Promise<void> {
    if (failure) throw failure;
    await identify();
  }
  return { workspace: team, url, crashed: crash.promise, check, stop: stopOnce };
}

function refusedToken(name: string, cause: unknown): QuorateError {
  return cause instanceof webApi.WebAPIPlatformError
    ? new QuorateError(
        "unauthenticated",
        `Slack refused ${name} (${cause.data.error}). Copy it again from the app's settings.`,
      )
    : new QuorateError(
        "unavailable",
        `Slack did not answer (${describeError(cause ?? "the socket closed")}). Check the network, and try again.`,
      );
}

/** Challenges name an account and an orchestrator, so an orchestrator keeps to one workspace. */
async function requireWorkspace(store: SlackStore, id: string): Promise<void> {
  const known = await store.selectFrom("slack_workspace").select("id").executeTakeFirst();
  if (!known) await store.insertInto("slack_workspace").values({ id }).execute();
  else if (known.id !== id) {
    throw new QuorateError(
      "conflict",
      `This store belongs to the Slack workspace ${known.id}. Use its token, or another home.`,
    );
  }
}
