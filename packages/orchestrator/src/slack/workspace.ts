import type { Logger } from "@quorate/host";
import type { Connection } from "@quorate/sdk";
import type { webApi } from "@slack/bolt";
import type { Address } from "viem";
import type { Directory } from "./directory.ts";
import type { Roster } from "./roster.ts";
import type { SlackStore } from "./tables.ts";

/** What the parts of the Slack app share. */
export type Workspace = {
  connection: Connection;
  /** The address that signs turns, and that challenges must name. */
  orchestrator: Address;
  client: webApi.WebClient;
  /** The app's own account. */
  botUser: string;
  store: SlackStore;
  roster: Roster;
  directory: Directory;
  log: Logger;
  now(): number;
};
