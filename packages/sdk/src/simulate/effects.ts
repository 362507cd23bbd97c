import { type Approval, type Movement, type Simulation, toJson } from "@quorate/protocol";
import { type Address, decodeEventLog, parseAbi, size, toEventSelector, zeroAddress } from "viem";
import type { Log, Trail } from "./trail.ts";

// A hostile contract can log a megabyte, and a simulation goes into prompts and into history.
const MAX_MOVEMENTS = 48;
const MAX_APPROVALS = 16;
const MAX_EVENTS = 64;
const MAX_EVENT_BYTES = 8_192;
/** Enough for a token that takes a fee or logs its shares, and for a wallet that logs what it sends or receives. */
const PER_LINE = { movements: 2, events: 3, eventBytes: 192 };

/** ERC-20 and ERC-721 share two signatures, and differ in how many arguments they index. */
const standardEvents = parseAbi([
  "event Transfer(address indexed from, address indexed to, uint256 value)",
  "event Transfer(address indexed from, address indexed to, uint256 indexed tokenId)",
  "event TransferSingle(address indexed operator, address indexed from, address indexed to, uint256 id, uint256 value)",
  "event TransferBatch(address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] values)",
  "event Approval(address indexed owner, address indexed spender, uint256 value)",
  "event Approval(address indexed owner, address indexed approved, uint256 indexed tokenId)",
  "event ApprovalForAll(address indexed owner, address indexed operator, bool approved)",
  "event Approval(address indexed owner, address indexed token, address indexed spender, uint160 amount, uint48 expiration)",
  "event Permit(address indexed owner, address indexed token, address indexed spender, uint160 amount, uint48 expiration, uint48 nonce)",
]);

const eventsByShape = new Map(
  standardEvents.map((event) => {
    const topics = 1 + event.inputs.filter((input) => "indexed" in input).length;
    return [`${toEventSelector(event)}/${topics}`, event];
  }),
);

type Decoded = ReturnType<typeof decodeEventLog<typeof standardEvents>>;

export type Effects = Pick<Simulation, "movements" | "approvals" | "events" | "unseen">;

/** Everything that a trail shows. ETH comes first, since RPCs differ in where they put it among the logs. */
export function effectsOf(account: Address, { logs, payments }: Trail): Effects {
  const effects: Effects = { movements: [...payments], approvals: [], events: [], unseen: [] };
  // Only the last event for each approval counts, so the allowance that is zeroed after the call drops out.
  const rights = new Map<string, Approval | undefined>();
  for (const log of logs) {
    const event = decode(log);
    effects.events.push(event ? { ...log, name: event.eventName, args: toJson(event.args) } : log);
    if (!event) continue;
    for (const movement of movementsIn(log.address, event)) effects.movements.push(movement);
    const right = rightIn(account, log.address, event);
    if (right) rights.set(right.key, right.stands ? right.approval : undefined);
  }
  effects.approvals = [...rights.values()].filter((approval) => approval !== undefined);
  return effects;
}

/**
 * Cuts each list to its limit, and says what was cut. The account's own movements go last of all. A run has more
 * room for each of its `lines`.
 */
export function limitEffects(
  account: Address,
  { movements, approvals, events, unseen }: Effects,
  lines = 0,
): Effects {
  const isOwn = ({ from, to }: Movement): number => Number(from === account || to === account);
  const kept = new Set(
    movements.toSorted((a, b) => isOwn(b) - isOwn(a)).slice(0, MAX_MOVEMENTS + lines * PER_LINE.movements),
  );
  let bytes = 0;
  const shown = events.slice(0, MAX_EVENTS + lines * PER_LINE.events).filter(({ data }) => {
    if (bytes + size(data) > MAX_EVENT_BYTES + lines * PER_LINE.eventBytes) return false;
    bytes += size(data);
    return true;
  });
  const cut = Object.entries({
    movements: movements.length - kept.size,
    approvals: approvals.length - MAX_APPROVALS,
    events: events.length - shown.length,
  }).filter(([, count]) => count > 0);
  return {
    movements: movements.filter((movement) => kept.has(movement)),
    approvals: approvals.slice(0, MAX_APPROVALS),
    events: shown,
    unseen: [
      ...unseen,
      ...cut.map(([kind, count]) => `${count} of its ${kind}, which do not fit in a report`),
    ],
  };
}

function decode({ topics: [signature, ...indexed], data }: Log): Decoded | undefined {
  const event = eventsByShape.get(`${signature}/${1 + indexed.length}`);
  if (!event || !signature) return undefined;
  try {
    return decodeEventLog({ abi: [event], topics: [signature, ...indexed], data }) as Decoded;
  } catch {
    return undefined;
  }
}

function movementsIn(asset: Address, { eventName, args }: Decoded): Movement[] {
  if (eventName === "Transfer") {
    const { from, to } = args;
    return "tokenId" in args
      ? [{ kind: "erc721", asset, from, to, amount: 1n, tokenId: args.tokenId }]
      : [{ kind: "erc20", asset, from, to, amount: args.value }];
  }
  if (eventName === "TransferSingle") {
    return [{ kind: "erc1155", asset, from: args.from, to: args.to, amount: args.value, tokenId: args.id }];
  }
  if (eventName !== "TransferBatch") return [];
  const { from, to, ids, values } = args;
  return ids.map((tokenId, index) => ({
    kind: "erc1155",
    asset,
    from,
    to,
    amount: values[index] ?? 0n,
    tokenId,
  }));
}

/** A right over the account's assets that an event grants or takes away. */
function rightIn(
  account: Address,
  asset: Address,
  { args }: Decoded,
): { key: string; stands: boolean; approval: Approval } | undefined {
  if (!("owner" in args) || args.owner !== account) return undefined;
  if ("token" in args) {
    const { token, spender, amount } = args;
    const approval: Approval = { kind: "permit2", asset: token, spender, amount };
    return { key: `${asset}/${token}/${spender}`, stands: amount > 0n, approval };
  }
  if ("operator" in args) {
    const approval: Approval = { kind: "operator", asset, spender: args.operator };
    return { key: `${asset}/all/${args.operator}`, stands: args.approved, approval };
  }
  if ("tokenId" in args) {
    const approval: Approval = { kind: "erc721", asset, spender: args.approved, tokenId: args.tokenId };
    return { key: `${asset}/${args.tokenId}`, stands: args.approved !== zeroAddress, approval };
  }
  const approval: Approval = { kind: "erc20", asset, spender: args.spender, amount: args.value };
  return { key: `${asset}/${args.spender}`, stands: args.value > 0n, approval };
}
