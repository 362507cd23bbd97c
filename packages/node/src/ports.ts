import { isQuorateError } from "@quorate/protocol";

/** Opens something `offset` ports above `base`, or on a free port if that one is taken or `base` is 0. */
export async function openNear<Opened>(
  base: number,
  offset: number,
  open: (port: number) => Promise<Opened>,
): Promise<Opened> {
  if (base === 0 || base + offset > 65_535) return open(0);
  try {
    return await open(base + offset);
  } catch (error) {
    if (isQuorateError(error, "port_in_use")) return open(0);
    throw error;
  }
}
