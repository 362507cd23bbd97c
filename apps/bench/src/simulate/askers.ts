// Model askers. What members' words prove is decided by the SDK's own rule.
import { type Action, type ErrorOutcome, isQuorateError, type Request } from "@quorate/protocol";
import { outcomeOf, refusalsIn, type Word } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { requestIdOf } from "./chain.ts";
import type { Script } from "./executors.ts";
import { statusFrom } from "./liars.ts";
import type { Network, Node } from "./node.ts";
import { AGENT_ID, ASKER, BLOCK_MS, STORM_MS, STRANGER, type World } from "./world.ts";

export type Asked = {
  request: Request;
  /** Whether nothing that its asker did or asked for could keep it out of history. */
  mustLand: boolean;
  /** The honest members that said they had taken it. */
  takenBy: Set<Node>;
  told?: ErrorOutcome;
};

const REQUESTS = 4;
/** Past the end of any run, so that a stall counts as lost and not as expired. */
const FAR_SECONDS = 3_600;

/** Sends a seed's requests, adds each to `asked`, and resolves once every asker has stopped. */
export async function ask(world: World, { chain, nodes }: Network, asked: Asked[]): Promise<void> {
  const { time, dice, committee, liars } = world;
  const conclude = (words: Map<Address, Word>): ErrorOutcome =>
    (world.planted.outcomeOf ?? outcomeOf)(committee, [...words.values()]);

  function sign(fields: Partial<Request>, mustLand: boolean): Asked {
    const deadline = Math.floor(time.now() / 1_000) + (mustLand ? FAR_SECONDS : dice.between(4, 40));
    const request: Request = {
      version: 1,
      agentId: AGENT_ID,
      asker: ASKER,
      session: `0x${dice.between(1, 3)}`,
      text: "agree",
      deadline,
      nonce: `0x${asked.length + 1}`,
      seenBlock: chain.head().pin.number,
      origin: { kind: "signed", signature: "0x" },
      ...fields,
    };
    world.note(
      "asked",
      `${request.nonce} ${request.text} ${request.proposal?.key ?? "-"} ${request.session} by ${deadline}`,
    );
    asked.push({ request, mustLand, takenBy: new Set() });
    return asked.at(-1) as Asked;
  }

  const statusAt = (node: Node, { request }: Asked, withdraws = false): Promise<Word> =>
    node.call(async ({ member }) => {
      if (withdraws) await member.withdraw(request, ASKER);
      return statusFrom(world, node.account, (await member.statusOf(AGENT_ID, requestIdOf(request))).status);
    });

  async function offer(node: Node, { request, takenBy }: Asked): Promise<Word> {
    try {
      await node.call(
        async ({ member }) => world.lies(node.account, "swallows a request") || member.submit(request),
      );
      if (!liars.has(node.account)) takenBy.add(node);
      return { status: "pending", votes: [] };
    } catch (error) {
      if (!isQuorateError(error) || error.code === "unavailable") throw error;
      return { status: "turned-away", code: error.code, reason: error.message };
    }
  }

  /** Gives it to one honest member, and never repeats it once that has answered. */
  async function sendOnce(it: Asked): Promise<void> {
    const honest = nodes.filter(({ account }) => !liars.has(account));
    while (!(await offer(dice.pick(honest), it).catch(() => undefined))) await time.sleep(500);
  }

  /** Keeps each member's last word, as the SDK does. It withdraws when its patience ends or enough members refuse. */
  async function watch(it: Asked, patienceMs: number): Promise<ErrorOutcome> {
    const words = new Map<Address, Word>();
    const withdrawAt = time.now() + patienceMs;
    const isOver = (): boolean => it.told !== undefined || time.now() > (it.request.deadline + 30) * 1_000;
    const watching = nodes.map(async (node) => {
      while (!isOver()) {
        const withdraws = time.now() > withdrawAt || refusalsIn(words.values()).length >= committee.threshold;
        if (withdraws) it.mustLand = false;
        const hearing = statusAt(node, it, withdraws).then((word) =>
          word.status === "unknown" ? offer(node, it) : word,
        );
        await hearing.then(
          (word) => words.set(node.account, word),
          () => {},
        );
        const outcome = conclude(words);
        if (outcome !== "may-still" && !it.told) {
          it.told = outcome;
          world.note(`told ${outcome}`, it.request.nonce);
        }
        if (!it.told) await time.sleep(BLOCK_MS + dice.between(0, BLOCK_MS));
      }
    });
    await Promise.all(watching);
    return it.told ?? "may-still";
  }

  /** An action is only its invoice's number. One that is said not to have been paid is proposed under a new key. */
  async function pay(invoice: number): Promise<void> {
    const text = dice.pick<Script>(["agree", "agree", "agree", "reject", "waver"]);
    const under = (key: string): Partial<Request> => ({
      text,
      proposal: { key, attempt: 1, action: { data: `0x${invoice}` } as Action, toleranceBps: 0 },
    });
    if (dice.chance(0.2))
      return void (await Promise.all([1, 2].map(() => watch(sign(under(`${invoice}`), false), Infinity))));
    const isHasty = dice.chance(0.5);
    const first = sign(under(`${invoice}`), !isHasty && text !== "waver");
    if ((await watch(first, isHasty ? dice.between(0, 8_000) : Infinity)) !== "did-not") return;
    await sendOnce(sign(under(`${invoice} again`), false));
  }

  const kinds: ((index: number) => unknown)[] = [
    pay,
    pay,
    pay,
    () => sendOnce(sign({}, true)),
    () => sendOnce(sign({ text: "disagree" }, true)),
    () => watch(sign({}, true), Infinity),
    () =>
      watch(
        sign(dice.pick([{}, { text: "fail" }, { expectedHead: chain.head().history.head }]), false),
        Infinity,
      ),
    () => chain.send({ request: sign({ asker: dice.pick([ASKER, STRANGER]) }, true).request }),
  ];
  const sending = Array.from({ length: REQUESTS }, async (_, index) => {
    await time.sleep(dice.between(0, STORM_MS / 2));
    await dice.pick(kinds)(index + 1);
  });
  await Promise.all(sending);
}
