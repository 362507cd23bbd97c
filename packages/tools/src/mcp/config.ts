/** What a server's name means on this node. Only its operator says so. */
export type ToolServer = {
  /** The only tools that definitions may name. Without it, they may name any that is read-only. */
  tools?: readonly string[] | undefined;
  /** How long one call may take, starting the server included. It is 20 if left out. */
  seconds?: number | undefined;
} & (
  | {
      command: string;
      args?: readonly string[];
      cwd?: string;
      env?: Readonly<Record<string, string>>;
      /** Variables too, whose values no result may hold. */
      secrets?: Readonly<Record<string, string>>;
    }
  | { url: string; token?: string | undefined }
);

/** A server that is badly set up. It fails only the agents that name it. */
export type UnusableToolServer = { problem: string };
