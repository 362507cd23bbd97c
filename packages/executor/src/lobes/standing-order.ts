import type { Lobe } from "./lobe.ts";

/** Drafts a standing order's run in place of the agent's own lobe, which then judges the run as it would any other. */
export const standingOrderLobe: Lobe = async ({ call }) => {
  const read = await call("read_table", {});
  const drafted = read.ok ? await call("pay_table", {}) : read;
  return { text: drafted.ok ? String(Object(drafted.output).note) : `Nothing is paid. ${drafted.message}` };
};
