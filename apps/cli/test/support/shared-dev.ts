import { join } from "node:path";
import { scratch, startDev } from "./binary.ts";

export default async function setUp({ provide }) {
  const folder = scratch();
  const home = join(folder.path, "home");
  const dev = await startDev(home);
  provide("dev", { folder: folder.path, home, about: dev.about });
  return async () => {
    await dev.stop();
    folder.remove();
  };
}
