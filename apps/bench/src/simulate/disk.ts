// A model of what a member keeps through a crash. Each write is whole, and comes after `io` has let it.
import type { RequestStore } from "@quorate/committer";
import type { Candidate } from "@quorate/protocol";
import type { Hash } from "viem";
import type { Block } from "./chain.ts";
import { AGENT_ID, ASKER } from "./world.ts";

type Event = Parameters<RequestStore["save"]>[0];
type Ending = Parameters<RequestStore["bar"]>[2];

export type Disk = {
  /** By request, those since its admission. */
  events: Map<Hash, Event[]>;
  endings: Map<Hash, Ending>;
  signings: Map<Hash, Parameters<RequestStore["putSigning"]>[2]>;
  entries: Block["entries"];
  bodies: Map<Hash, Candidate>;
};

export function createDisk(): Disk {
  return { events: new Map(), endings: new Map(), signings: new Map(), entries: [], bodies: new Map() };
}

export function requestsOn({ events, endings, signings }: Disk, io: () => Promise<void>): RequestStore {
  const unused = (): never => {
    throw new Error("The model never asks for this.");
  };
  return {
    load: async () => [...events].flatMap(([id, all]) => (endings.has(id) ? [] : all)),
    async save(event) {
      await io();
      const { requestId: id } = event;
      if (event.type === "ended") endings.set(id, event.ending);
      else events.set(id, [...(events.get(id) ?? []), event]);
    },
    async reopen(id) {
      await io();
      events.get(id)?.splice(1);
      return endings.delete(id);
    },
    async settled() {
      await io();
      return [...endings].flatMap(([id, ending]) => {
        const [admitted] = events.get(id) ?? [];
        return admitted?.type === "admitted" ? { admitted, ending } : [];
      });
    },
    bar: (id, _, ending) => io().then(() => void endings.set(id, ending)),
    countBarred: async () => endings.size,
    async endingOf(id) {
      await io();
      const ending = endings.get(id);
      return ending && { agentId: AGENT_ID, askers: [ASKER], ending };
    },
    signingOf: (id) => io().then(() => signings.get(id)),
    putSigning: (id, _, signing) => io().then(() => void signings.set(id, signing)),
    endedUnder: unused,
    requestOf: unused,
    remove: unused,
    erase: unused,
    prune: unused,
  };
}
